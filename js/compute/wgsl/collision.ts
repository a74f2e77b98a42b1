// The twin of src/collision/flight.rs and src/emitter/contact.rs. The core has posed each obstacle for the step.
import { ObstacleOrder, SolidKind } from '../../core/generated/emberwake.js';
import type { Draft } from './draft.js';
import { when } from './text.js';

export const COLLISION = /* wgsl */ `
const MAX_BOUNCES = 4;
// The furthest that a frame continues a particle past its position, in steps.
const DRAWN_AHEAD = 0.5;

// The straight part of a flight from its start or latest bounce on, with the obstacle that it leaves, and from where.
struct Stretch { start: vec3f, travel: vec3f, time: f32, swept: f32, leaves: u32, clear: vec3f }
struct Meeting { at: u32, hit: Hit, travel: vec3f }
// A step in the world, and its first hit.
struct Bounce { previous: vec3f, position: vec3f, velocity: vec3f, isChanged: bool, isFatal: bool, collider: u32, hit: Hit }

fn firstMeeting(stretch: Stretch) -> Meeting {
  var first = Meeting(NONE, MISS, ZERO);
  var firstHeight = 0u;
  for (var place = 0u; place < act.obstacleCount; place++) {
    let at = obstacleAt(place);
    let obstacle = readObstacle(at);
    let pose = readPose(at + ${ObstacleOrder.pose}u);
    let moved = carried(obstacle, readPose(at + ${ObstacleOrder.earlier}u), pose, stretch.start);
    let start = select(stretch.start + moved * stretch.swept, stretch.clear, stretch.leaves == at);
    let travel = stretch.travel - (start - stretch.start);
    let hit = sweep(obstacle, pose, firstHeight, start, travel * (1.0 + DRAWN_AHEAD));
    if (hit.fraction <= 1.0 && hit.fraction < first.hit.fraction && areFinite(hit.point)) { first = Meeting(at, hit, travel); }
    if (obstacle.solid == ${SolidKind.Heights}u) { firstHeight += (u32(obstacle.cells.x) + 1u) * (u32(obstacle.cells.y) + 1u); }
  }
  return first;
}
fn reflected(obstacle: Obstacle, vector: vec3f, normal: vec3f) -> vec3f {
  let inward = dot(vector, normal);
  return select(vector, (vector - normal * inward) * obstacle.glide - normal * (inward * obstacle.bounce), inward < 0.0);
}
fn bounced(previous: vec3f, position: vec3f, velocity: vec3f) -> Bounce {
  var bounce = Bounce(previous, position, velocity, false, false, NONE, MISS);
  // A newborn was not there while the obstacles moved.
  let swept = f32(p.steps > 0u);
  var stretch = Stretch(previous, position - previous, 1.0, swept, NONE, ZERO);
  for (var bounces = 1; bounces <= MAX_BOUNCES; bounces++) {
    let meeting = firstMeeting(stretch);
    if (meeting.at == NONE) { break; }
    let hit = meeting.hit;
    let fraction = hit.fraction * (1.0 + DRAWN_AHEAD);
    bounce.isChanged = true;
    if (fraction > 1.0) {
      bounce.previous = stretch.start + meeting.travel * (1.0 - (fraction - 1.0) / DRAWN_AHEAD * 0.98);
      break;
    }
    let obstacle = readObstacle(meeting.at);
    let pose = readPose(meeting.at + ${ObstacleOrder.pose}u);
    let clear = hit.point + hit.normal * (1e-5 + 1e-6 * largest(max(abs(hit.point), abs(pose.position))));
    let moved = -carried(obstacle, pose, readPose(meeting.at + ${ObstacleOrder.earlier}u), clear);
    let steady = -carried(obstacle, pose, readPose(meeting.at + ${ObstacleOrder.steadily}u), clear);
    stretch.time *= 1.0 - fraction;
    stretch.swept *= 1.0 - fraction;
    let toCome = moved * stretch.swept;
    if (bounces == 1) {
      bounce.collider = obstacle.id;
      bounce.hit = hit;
    }
    stretch.start = clear - toCome;
    stretch.leaves = meeting.at;
    stretch.clear = clear;
    if (obstacle.kills == 1u) {
      bounce.isFatal = true;
      bounce.previous = stretch.start;
      bounce.position = stretch.start;
      break;
    }
    let rebound = reflected(obstacle, stretch.travel * (1.0 - fraction) - steady * stretch.time, hit.normal);
    let away = select(rebound - across(toCome - steady * stretch.time, hit.normal), ZERO, bounces == MAX_BOUNCES);
    stretch.travel = away + toCome;
    bounce.previous = clear - moved * swept;
    bounce.position = clear + away;
    bounce.velocity = reflected(obstacle, bounce.velocity - steady / DT, hit.normal) + steady / DT;
  }
  return bounce;
}`;

/** The statements that collide a particle. They set `hasHit`, and keep the hit if a sub-emitter `needsImpact`. */
export function collide(draft: Draft, needsImpact: boolean): string {
  const touching = draft.column('touching', 'u32', 'NONE');
  const point = draft.column('impactPoint', 'vec3f');
  const normal = draft.column('impactNormal', 'vec3f');
  return `if (isAlive() && act.obstacleCount > 0u) {
    let space = spaceOf();
    let bounce = bounced(placed(space, p.previous), placed(space, p.position), axesOf(space) * p.velocity);
    // A particle that rests on a surface touches it on every step; that is one hit.
    ${when(needsImpact, `hasHit = bounce.collider != NONE && bounce.collider != ${touching}; ${touching} = bounce.collider;`)}
    ${when(needsImpact, `${point} = bounce.hit.point; ${normal} = bounce.hit.normal;`)}
    if (bounce.isChanged) {
      let inward = inverseOrZero(axesOf(space));
      p.previous = inward * (bounce.previous - space[3]);
      p.position = inward * (bounce.position - space[3]);
      p.velocity = inward * bounce.velocity;
    }
    if (bounce.isFatal) { kill(); }
  }`;
}
