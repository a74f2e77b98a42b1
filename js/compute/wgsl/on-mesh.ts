// The twin of src/emitter/on_mesh.rs and src/shape/posed.rs: births on the mesh that a play has been given.
//
// The buffer `model` holds lists, each after its length: lots, vertices, triangles, morphs, and three for each map.
import { PoseOrder } from '../../core/generated/emberwake.js';
import { NO_MAP, Vertex } from '../../core/model.js';
import type { Draft } from './draft.js';
import { number, sampleOf } from './generators.js';
import { keyOf } from './maths.js';
import { packed, struct, when } from './text.js';

const POSE_ENTRY = packed({ now: 'vec4f', anchor: 'vec4f', change: 'vec4f' });
const MORPH = packed({ offset: 'vec3f', place: 'f32' });
const MAP = packed({ size: 'vec2f', periods: 'vec2f' });
/** Three corners, and the material and the map in a half each. */
const TRIANGLE_WORDS = 4;

const ON_MESH = /* wgsl */ `
${struct('PoseEntry', 'tape', POSE_ENTRY.fields)}
${struct('Morph', 'model', MORPH.fields)}
${struct('MeshMap', 'model', MAP.fields)}
${struct('Vertex', 'model', {
  position: ['vec3f', Vertex.Position],
  firstMorph: ['u32', Vertex.FirstMorph],
  weights: ['vec4f', Vertex.Weights],
  joints: ['vec2u', Vertex.Joints],
  uv: ['vec2f', Vertex.Uv],
  color: ['vec4f', Vertex.Color],
})}
// A point and its change per step.
struct Moving { place: vec3f, motion: vec3f }
struct Spot { position: vec3f, motion: vec3f, normal: vec3f, color: vec4f }
var<private> poseAt: u32;

// Where the items of a list begin.
fn listAt(place: u32) -> u32 {
  var at = 1u;
  for (var passed = 0u; passed < place; passed++) { at += model.value[at - 1u] + 1u; }
  return at;
}
fn poseEntry(place: u32) -> PoseEntry {
  return readPoseEntry(poseAt + ${PoseOrder.LENGTH}u + place * ${POSE_ENTRY.length}u);
}
fn skinned(vertex: Vertex, point: vec3f) -> Moving {
  var world: Moving;
  for (var lane = 0u; lane < 4u; lane++) {
    let joint = extractBits(vertex.joints[lane / 2u], lane % 2u * 16u, 16u);
    for (var column = 0u; column < 4u && vertex.weights[lane] != 0.0; column++) {
      let entry = poseEntry(joint * 4u + column);
      let share = vec4f(point, 1.0)[column] * vertex.weights[lane];
      world = Moving(world.place + entry.now.xyz * share, world.motion + entry.change.xyz * share);
    }
  }
  return world;
}
// Morphs and then skins, as three.js does.
fn posed(vertex: Vertex) -> Moving {
  if (vertex.firstMorph == 0u) { return skinned(vertex, vertex.position); }
  var own = Moving(vertex.position, ZERO);
  for (var at = listAt(3u) + vertex.firstMorph * ${MORPH.length}u; readMorph(at).place > 0.0; at += ${MORPH.length}u) {
    let morph = readMorph(at);
    let influence = poseEntry(u32(morph.place));
    own = Moving(own.place + morph.offset * influence.now.x, own.motion + morph.offset * influence.change.x);
  }
  let now = skinned(vertex, own.place);
  let before = skinned(vertex, own.place - own.motion);
  return Moving(now.place, now.place - before.place + before.motion);
}
fn texelOf(place: u32, uv: vec2f) -> vec4f {
  let map = readMeshMap(listAt(4u + place * 3u));
  let wrapped = select(uv, uv - floor(uv / map.periods) * map.periods, map.periods > vec2f());
  let shares = select(wrapped, 1.0 - abs(wrapped - 1.0), map.periods > vec2f(1.0));
  let pixel = vec2u(clamp(shares * map.size, vec2f(), map.size - 1.0));
  let bytes = model.value[listAt(6u + place * 3u) + pixel.y * u32(map.size.x) + pixel.x];
  let levels = listAt(5u + place * 3u) + ((vec3u(bytes) >> vec3u(0u, 8u, 16u)) & vec3u(255u));
  return vec4f(bitcast<vec3f>(vec3u(model.value[levels.r], model.value[levels.g], model.value[levels.b])), f32(bytes >> 24u) / 255.0);
}
fn spotOnMesh() -> Spot {
  let bits = bitsOf(p.id, ${keyOf('shape.mesh')});
  let lots = model.value[0] / 2u;
  let lot = lotOf(bits, lots);
  let isKept = unitFrom(bits * lots) < bitcast<f32>(model.value[listAt(0u) + lot * 2u]);
  let triangle = listAt(2u) + select(model.value[listAt(0u) + lot * 2u + 1u], lot, isKept) * ${TRIANGLE_WORDS}u;
  let reach = sqrt(${sampleOf('shape.mesh.reach')});
  let side = ${sampleOf('shape.mesh.across')} * reach;
  let shares = vec3f(1.0 - reach, reach - side, side);
  var corners: mat3x3f;
  var spot: Spot;
  var uv = vec2f();
  for (var corner = 0u; corner < 3u; corner++) {
    let vertex = readVertex(listAt(1u) + model.value[triangle + corner] * ${Vertex.Length}u);
    let moving = posed(vertex);
    corners[corner] = moving.place;
    spot.motion += moving.motion * shares[corner];
    spot.color += vertex.color * shares[corner];
    uv += vertex.uv * shares[corner];
  }
  let paint = model.value[triangle + 3u];
  let material = 4u * tape.value[poseAt + ${PoseOrder.joint_count}u] + 2u * (paint & 0xffffu);
  // Which way its faces point, and its least alpha.
  let faces = poseEntry(material + 1u).now;
  spot.color *= poseEntry(material).now;
  if (paint >> 16u != ${NO_MAP}u) { spot.color *= texelOf(paint >> 16u, uv); }
  spot.color.a = max(spot.color.a, faces.y);
  spot.position = corners * shares;
  spot.normal = cross(corners[1] - corners[0], corners[2] - corners[0]) * faces.x;
  return spot;
}`;

/** The statements that take a launched particle there, for the running `entry`. */
export function onMesh(draft: Draft): string {
  const { worldSpace, isPinned } = draft;
  const shape = draft.emitter.at('shape');
  const intoOwnSpace = `let inward = inverseOrZero(axesOf(act.matrix));
    ${isPinned ? 'p.localOrigin' : 'spot.position'} = bounded(inward * (spot.position - act.matrix[3]));
    inherited = inward * (inherited - births.velocity);
    spot.normal = inward * spot.normal;`;
  draft.library.add(ON_MESH);
  return `poseAt = entry.pose;
    var spot = spotOnMesh();
    // A burst is on the pose that is drawn. Others are each on that of their own moment.
    if (births.burst == 0.0 && tape.value[poseAt + ${PoseOrder.is_steady}u] == 1u) {
      spot.position += spot.motion * clamp(${worldSpace ? 'birthMoment' : '1.0'} + tapeNumber(poseAt + ${PoseOrder.step_start}u), -8.0, 8.0);
    }
    var inherited = spot.motion / DT;
    ${when(!worldSpace, intoOwnSpace)}
    p.position = bounded(spot.position);
    let speed = startSpeed${when(worldSpace, ' * act.motionScale')};
    p.velocity = bounded(unitOr(spot.normal, ZERO) * speed + inherited * ${number(draft, shape, 'inheritVelocity')});
    ${when(shape.flag('inheritColor'), 'p.startColor *= spot.color;')}`;
}
