// The twins of src/collision/hit.rs, heights.rs and solid.rs: where a moving ball first meets a solid.
import { SolidKind } from '../../core/generated/emberwake.js';

export const SOLIDS = /* wgsl */ `
struct Hit { fraction: f32, point: vec3f, normal: vec3f }
const MISS = Hit(2.0, ZERO, ZERO);

fn sweepPlane(normal: vec3f, start: vec3f, travel: vec3f, radius: f32) -> Hit {
  let gap = dot(start, normal) - radius;
  let approach = -dot(travel, normal);
  if (gap < 0.0) { return Hit(0.0, start - normal * gap, normal); }
  if (approach <= gap) { return MISS; }
  return Hit(gap / approach, start + travel * (gap / approach), normal);
}
fn sweepSphere(radius: f32, start: vec3f, travel: vec3f) -> Hit {
  var fraction = 0.0;
  if (dot(start, start) >= radius * radius) {
    let approach = -dot(start, travel);
    if (approach <= 0.0) { return MISS; }
    let speed = dot(travel, travel);
    let closest = start + travel * (approach / speed);
    let depth = radius * radius - dot(closest, closest);
    if (depth <= 0.0) { return MISS; }
    fraction = approach / speed - sqrt(depth / speed);
  }
  let normal = unitOr(start + travel * fraction, Y);
  return Hit(max(fraction, 0.0), normal * radius, normal);
}
fn sweepBox(halves: vec3f, start: vec3f, travel: vec3f) -> Hit {
  let depths = halves - abs(start);
  var enter = 0.0;
  var leave = 1.0;
  var face = select(select(2, 1, depths.y <= depths.z), 0, depths.x <= min(depths.y, depths.z));
  for (var axis = 0; axis < 3 && any(depths <= ZERO); axis++) {
    let inward = -travel[axis] * signum(start[axis]);
    if (depths[axis] <= 0.0) {
      if (inward <= 0.0) { return MISS; }
      if (-depths[axis] / inward >= enter) {
        enter = -depths[axis] / inward;
        face = axis;
      }
    }
    if (travel[axis] != 0.0) { leave = min(leave, (halves[axis] * signum(travel[axis]) - start[axis]) / travel[axis]); }
  }
  if (enter > leave) { return MISS; }
  var hit = Hit(enter, start + travel * enter, ZERO);
  hit.normal[face] = signum(start[face]);
  hit.point[face] = halves[face] * hit.normal[face];
  return hit;
}
// The distance is convex along the path, so Newton's steps never pass the touch.
fn sweepCapsule(reach: f32, radius: f32, start: vec3f, travel: vec3f) -> Hit {
  var fraction = 0.0;
  for (var advances = 0; fraction <= 1.0; advances++) {
    let point = start + travel * fraction;
    let offset = point - Y * clamp(point.y, -reach, reach);
    let normal = unitOr(offset, vec3f(sqrt(1.0 / 3.0)));
    let gap = length(offset) - radius;
    let approach = -dot(travel, normal);
    if (gap < 0.0 || (approach > 0.0 && (gap < 1e-6 * radius || advances == 32))) { return Hit(fraction, point - normal * gap, normal); }
    if (approach <= 0.0) { break; }
    fraction += gap / approach;
  }
  return MISS;
}

// The slopes along X and Z, with the height between them, under a point of the field whose samples begin at 'first'.
fn groundAt(field: Obstacle, first: u32, point: vec3f) -> vec3f {
  let spot = clamp(point.xz * field.cellsPerUnit + field.cells / 2.0, vec2f(), field.cells);
  let corner = min(floor(spot), field.cells - 1.0);
  let within = spot - corner;
  let columns = u32(field.cells.x) + 1u;
  let at = first + u32(corner.y) * columns + u32(corner.x);
  let left = vec2f(heights.value[at], heights.value[at + columns]);
  let rises = vec2f(heights.value[at + 1u], heights.value[at + columns + 1u]) - left;
  let edges = left + rises * within.x;
  let slope = vec2f(lerp(rises.x, rises.y, within.y), edges.y - edges.x) * field.cellsPerUnit;
  return vec3f(slope.x, lerp(edges.x, edges.y, within.y), slope.y);
}
fn isBelow(field: Obstacle, first: u32, point: vec3f) -> bool {
  return point.y - field.radius < groundAt(field, first, point).y;
}
fn sweepHeights(field: Obstacle, first: u32, start: vec3f, travel: vec3f) -> Hit {
  if (min(start.y, start.y + travel.y) - field.radius > field.highest) { return MISS; }
  let spot = start.xz * field.cellsPerUnit + field.cells / 2.0;
  let crossed = travel.xz * field.cellsPerUnit;
  let way = select(crossed, vec2f(1e-20), abs(crossed) < vec2f(1e-20));
  let enters = min(-spot / way, (field.cells - spot) / way);
  let leaves = max(-spot / way, (field.cells - spot) / way);
  let enter = max(0.0, max(enters.x, enters.y));
  let leave = min(1.0, min(leaves.x, leaves.y));
  if (enter > leave) { return MISS; }
  // Four probes per cell find the crossing, and halving pins it down.
  let probes = clamp(ceil(max(abs(crossed.x), abs(crossed.y)) * (leave - enter) * 4.0), 1.0, 4096.0);
  let stride = (leave - enter) / probes;
  var probe = 0.0;
  while (probe <= probes && !isBelow(field, first, start + travel * (enter + stride * probe))) { probe += 1.0; }
  if (probe > probes) { return MISS; }
  var below = enter + stride * probe;
  var above = max(below - stride, enter);
  for (var halving = 0; halving < 12; halving++) {
    let middle = (above + below) / 2.0;
    if (isBelow(field, first, start + travel * middle)) { below = middle; } else { above = middle; }
  }
  let point = start + travel * above;
  let ground = groundAt(field, first, point);
  return Hit(above, vec3f(point.x, max(point.y, ground.y + field.radius), point.z), unitOr(vec3f(-ground.x, 1.0, -ground.z), Y));
}

// The way is in the world, and so is the hit.
fn sweep(obstacle: Obstacle, pose: Pose, firstHeight: u32, worldStart: vec3f, worldTravel: vec3f) -> Hit {
  let start = rotated(conjugate(pose.rotation), worldStart - pose.position);
  let travel = rotated(conjugate(pose.rotation), worldTravel);
  let radius = obstacle.radius;
  var hit = MISS;
  switch (obstacle.solid) {
    case ${SolidKind.Plane}u: { hit = sweepPlane(pose.extent, start, travel, radius); }
    case ${SolidKind.Sphere}u: { hit = sweepSphere(pose.extent.x + radius, start, travel); }
    case ${SolidKind.Box}u: { hit = sweepBox(pose.extent + radius, start, travel); }
    case ${SolidKind.Capsule}u: { hit = sweepCapsule(pose.extent.y - pose.extent.x, pose.extent.x + radius, start, travel); }
    case ${SolidKind.Heights}u: { hit = sweepHeights(obstacle, firstHeight, start, travel); }
    default: {}
  }
  return Hit(hit.fraction, rotated(pose.rotation, hit.point) + pose.position, rotated(pose.rotation, hit.normal));
}
// How far a change of pose takes a point that moves along with the obstacle.
fn carried(obstacle: Obstacle, before: Pose, after: Pose, point: vec3f) -> vec3f {
  let slide = after.position - before.position;
  if (all(before.rotation == after.rotation) && all(before.extent == after.extent)) { return slide; }
  let offset = point - before.position;
  if (obstacle.solid == ${SolidKind.Plane}u) {
    let turn = unitTurn(vec4f(cross(before.extent, after.extent), 1.0 + dot(before.extent, after.extent)));
    return slide + (rotated(turn, offset) - offset);
  }
  let growth = min((after.extent + obstacle.radius + 1e-30) / (before.extent + obstacle.radius + 1e-30), vec3f(1e3));
  return slide + (rotated(after.rotation, rotated(conjugate(before.rotation), offset) * growth) - offset);
}
`;
