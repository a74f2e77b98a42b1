// The tape: the core's orders, as src/emitter/orders.rs lays them out, and the entries that lead kernels through them.
import {
  Act,
  Amendment,
  BirthOrder,
  FieldOrder,
  Heading,
  LegOrder,
  ObstacleOrder,
} from '../../core/generated/emberwake.js';
import { packed, struct } from './text.js';

/** The tape's first words. */
export const enum Start {
  /** Where its entries begin. */
  Entries = 0,
  /** The camera's position and the way that it looks, for sorting. */
  Eye = 1,
  Forward = 4,
  /** Where each member's frame lies. */
  Frames = 7,
}

/** One thing to do to one emitter. Its `settle` kernel moves on to the next. */
export const ENTRY = packed({
  kind: 'u32',
  /** Where its order lies, past the heading. */
  order: 'u32',
  groups: 'u32',
  groupCount: 'u32',
  /** The core's next id, and how many more it has taken with these births. */
  born: 'u32',
  taken: 'u32',
  /** That of its last birth order. */
  firstOfLoop: 'u32',
  /** Where the overrides of births by hand lie, or 0. */
  overrides: 'u32',
  /** Where the pose of the play's mesh lies. */
  pose: 'u32',
  isLast: 'u32',
});

/** Birth orders in a row that are the emitter's own, or are those of each run of one cohort. */
export const GROUP = packed({
  first: 'u32',
  /** The sum of their counts. */
  count: 'u32',
  /** Where the cohort lies in the state, or 0. */
  cohort: 'u32',
  traits: 'u32',
});

export const ORDERS = /* wgsl */ `
${struct('Entry', 'tape', ENTRY.fields)}
${struct('Group', 'tape', GROUP.fields)}
${struct('Act', 'tape', {
  seed: ['vec2u', Act.seed],
  step: ['u32', Act.step],
  serial: ['u32', Act.serial],
  hasJumped: ['u32', Act.has_jumped],
  unborn: ['vec2u', Act.unborn],
  fieldCount: ['u32', Act.field_count],
  obstacleCount: ['u32', Act.obstacle_count],
  elapsed: ['f32', Act.elapsed],
  looped: ['f32', Act.looped],
  ahead: ['f32', Act.ahead],
  time: ['f32', Act.time],
  motionScale: ['f32', Act.motion_scale],
  sizeScale: ['f32', Act.size_scale],
  tint: ['vec4f', Act.tint],
  origin: ['vec3f', Act.origin],
  worldOrigin: ['vec3f', Act.world_origin],
  camera: ['vec3f', Act.camera],
  stepMove: ['vec3f', Act.step_move],
  matrix: ['mat4x3f', Act.matrix],
})}
${struct('Births', 'tape', {
  length: ['u32', Heading.length],
  count: ['u32', Heading.LENGTH + BirthOrder.count],
  firstOfLoop: ['u32', Heading.LENGTH + BirthOrder.first_of_loop],
  fraction: ['f32', Heading.LENGTH + BirthOrder.fraction],
  startX: ['f32', Heading.LENGTH + BirthOrder.start_x],
  burst: ['f32', Heading.LENGTH + BirthOrder.burst],
  swept: ['f32', Heading.LENGTH + BirthOrder.swept],
  firstMoment: ['f32', Heading.LENGTH + BirthOrder.first_moment],
  stride: ['f32', Heading.LENGTH + BirthOrder.stride],
  velocity: ['vec3f', Heading.LENGTH + BirthOrder.velocity],
  matrix: ['mat4x3f', Heading.LENGTH + BirthOrder.matrix],
})}
${struct('Amendment', 'tape', {
  firstId: ['u32', Amendment.first_id],
  count: ['u32', Amendment.count],
  firstMoment: ['f32', Amendment.first_moment],
  stride: ['f32', Amendment.stride],
})}
${struct('Leg', 'tape', {
  end: ['mat4x3f', LegOrder.end],
  displacement: ['vec3f', LegOrder.displacement],
  late: ['f32', LegOrder.late],
  duration: ['f32', LegOrder.duration],
  reach: ['f32', LegOrder.reach],
  turns: ['u32', LegOrder.turns],
  axis: ['vec3f', LegOrder.axis],
  angle: ['f32', LegOrder.angle],
  start: ['mat4x3f', LegOrder.start],
  centre: ['vec3f', LegOrder.centre],
  centreMove: ['vec3f', LegOrder.centre_move],
})}
${struct('Field', 'tape', {
  flow: ['u32', FieldOrder.flow],
  layers: ['u32', FieldOrder.layers],
  position: ['vec3f', FieldOrder.position],
  strength: ['f32', FieldOrder.strength],
  falloff: ['f32', FieldOrder.falloff],
  vector: ['vec3f', FieldOrder.vector],
  number: ['f32', FieldOrder.number],
})}
${struct('Obstacle', 'tape', {
  solid: ['u32', ObstacleOrder.solid],
  id: ['u32', ObstacleOrder.id],
  kills: ['u32', ObstacleOrder.kills],
  bounce: ['f32', ObstacleOrder.bounce],
  glide: ['f32', ObstacleOrder.glide],
  radius: ['f32', ObstacleOrder.radius],
  cells: ['vec2f', ObstacleOrder.cells],
  cellsPerUnit: ['vec2f', ObstacleOrder.cells_per_unit],
  highest: ['f32', ObstacleOrder.highest],
})}
${struct('Pose', 'tape', packed({ position: 'vec3f', rotation: 'vec4f', extent: 'vec3f' }).fields)}

var<private> act: Act;
var<private> actAt: u32;

fn beginAct(at: u32) {
  actAt = at;
  act = readAct(at);
}
fn entryAt(place: u32) -> Entry {
  return readEntry(tape.value[${Start.Entries}] + place * ${ENTRY.length}u);
}
fn tapeNumber(at: u32) -> f32 {
  return bitcast<f32>(tape.value[at]);
}
fn tapeVector(at: u32) -> vec3f {
  return vec3f(tapeNumber(at), tapeNumber(at + 1u), tapeNumber(at + 2u));
}
fn parameter(slot: u32) -> vec4f {
  let at = actAt + ${Act.LENGTH}u + slot * 4u;
  return vec4f(tapeVector(at), tapeNumber(at + 3u));
}
fn fieldAt(place: u32) -> u32 {
  return actAt + ${Act.LENGTH}u + PARAMETERS * 4u + place * ${FieldOrder.LENGTH}u;
}
fn obstacleAt(place: u32) -> u32 {
  return fieldAt(act.fieldCount) + place * ${ObstacleOrder.LENGTH}u;
}

// How far past its end a leg is at a moment of the step, in its own lengths.
fn beyondEnd(leg: Leg, moment: f32) -> f32 {
  return clamp((moment + leg.late) / leg.duration + 1.0, 0.0, leg.reach) - 1.0;
}
fn placedOnLeg(leg: Leg, point: vec3f, beyond: f32) -> vec3f {
  let end = placed(leg.end, point);
  if (leg.turns == 0u) { return end + leg.displacement * beyond; }
  let arm = end - leg.centre;
  return turned(arm + (arm - placed(leg.start, point)) * beyond, leg.axis, beyond * leg.angle) + leg.centre + leg.centreMove * beyond;
}
`;
