// The twins of src/emitter/spawn.rs, orient.rs and by_hand.rs.
import { BirthOrder, Heading } from '../../core/generated/emberwake.js';
import type { Draft } from './draft.js';
import { ROTATIONS, color, size, value } from './generators.js';
import { onMesh } from './on-mesh.js';
import { GROUP } from './orders.js';
import { launchOf } from './shapes.js';
import { when } from './text.js';

/** Where the leg of a birth order lies, if it has one. */
const LEG = Heading.LENGTH + BirthOrder.LENGTH;

const FUNCTIONS = /* wgsl */ `
var<private> births: Births;
// The birth's place within its order, and its moment within the step.
var<private> birthNumber: u32;
var<private> birthMoment: f32;
// The part of the step that its source has moved before it.
var<private> stepBeforeBirth: f32;
var<private> startSpeed: f32;
// Where its source's leg and its run lie, or NONE, and what that run hands on.
var<private> legAt = NONE;
var<private> birthRunAt = NONE;
var<private> birthTraits: u32;

// A direction or place this near to the Z axis gives no axis of rotation.
fn acrossZ(vector: vec3f, otherwise: vec3f) -> vec3f {
  let side = vec3f(-vector.y, vector.x, 0.0);
  return select(otherwise, unitOr(side, otherwise), dot(side, side) >= 0.01);
}
fn groupAt(entry: Entry, place: u32) -> Group {
  return readGroup(entry.groups + place * ${GROUP.length}u);
}
// No sum of these overflows.
fn birthsOf(group: Group, earlier: u32) -> u32 {
  let room = 0x7fffffffu - earlier;
  if (group.cohort == 0u) { return min(group.count, room); }
  return min(state.value[group.cohort + 1u] - lostOf(group.cohort), room / group.count) * group.count;
}
// An override is a length and so many numbers, which start over if they run out.
fn overriding(at: u32, width: u32) -> u32 {
  return at + 1u + birthNumber * width % tape.value[at];
}
fn nextOverride(at: u32) -> u32 {
  return at + 1u + tape.value[at];
}`;

function startRotation(draft: Draft): string {
  const rotation = draft.emitter.at('startRotation');
  const turn = ROTATIONS[rotation.type];
  if (turn) return when(draft.isMesh, turn(draft, rotation, 'x', '1.0'));
  if (draft.isMesh) return when(rotation.json !== 0, `turnBy(Z, ${value(draft, rotation, 'x')});`);
  return when(draft.constant('startRotation') === undefined, `p.rotation = ${value(draft, rotation, 'x')};`);
}

/** Turns a mesh by the way that its shape sends it. */
function orient({ emitter, isMesh, isAligned }: Draft, facing: string | undefined): string {
  if (!isMesh) return '';
  const tumbles = `p.rotationAxis = acrossZ(unitOr(heading, ZERO), acrossZ(place, Y));
  ${when(!ROTATIONS[emitter.at('startRotation').type], 'p.orientation = vec4f(p.rotationAxis * p.orientation.z, p.orientation.w);')}`;
  // The shortest turn from -Z is about the vector half way.
  const aligns = `let halfway = unitOr(unitOr(heading, ZERO) - Z, X);
  p.orientation = times(vec4f(halfway.y, -halfway.x, 0.0, -halfway.z), p.orientation);`;
  const faces = `if (all(p.orientation == UNTURNED)) { p.orientation = facing(p.${facing}); }`;
  return `${when(emitter.word('rotationAxis') === 'emission', tumbles)}
  ${when(emitter.flag('alignToDirection'), aligns)}
  ${when(facing && !isAligned && !emitter.has('alignToDirection'), faces)}`;
}

function intoWorld({ worldSpace, worldPositions, mirrors, isMesh, isAligned }: Draft): string {
  const turns = isMesh && !isAligned;
  const placing = `var leg: Leg;
  if (legAt != NONE) { leg = readLeg(legAt); }
  let beyond = beyondEnd(leg, birthMoment);
  p.position = bounded(select(placedOnLeg(leg, p.position, beyond), placed(act.matrix, p.position), legAt == NONE));`;
  const turning = `p.startSize = bounded(abs(p.startSize * scaleOf(act.matrix)));
  if (${mirrors} && isMirrored(act.matrix)) {
    p.velocity.x = -p.velocity.x;
    ${when(turns, 'p.startSize = -p.startSize; p.orientation = times(HALF_TURN_ABOUT_X, p.orientation);')}
  }
  p.velocity = headingAxesOf(act.matrix) * bounded(p.velocity * act.motionScale);
  ${when(turns, 'p.orientation = times(rotationOf(act.matrix), p.orientation);')}
  // From how the source faces at the end of the step to how it did at this birth.
  if (leg.turns == 1u) {
    let angle = (beyond - beyondEnd(leg, 1.0)) * leg.angle;
    p.velocity = turned(p.velocity, leg.axis, angle);
    ${when(turns, 'p.orientation = times(about(leg.axis, angle), p.orientation);')}
  }
  if (leg.turns == 1u || any(leg.displacement != ZERO)) { stepBeforeBirth = birthMoment; }`;
  return when(worldPositions, placing) + when(worldSpace, turning);
}

function overrides(draft: Draft): string {
  const mirrors = draft.isMesh && draft.worldSpace && draft.mirrors;
  return /* wgsl */ `
fn takeOverrides(first: u32) {
  var at = first;
  if (tape.value[at] > 0u) { p.position = tapeVector(overriding(at, 3u)); }
  at = nextOverride(at);
  if (tape.value[at] > 0u) {
    p.velocity = tapeVector(overriding(at, 3u));
    ${when(draft.columns.has('birthSpeed'), 'p.birthSpeed = length(p.velocity);')}
  }
  at = nextOverride(at);
  if (tape.value[at] > 0u) { p.startSize = tapeVector(overriding(at, 3u))${when(mirrors, ' * signum(scaleOf(act.matrix).x)')}; }
  at = nextOverride(at);
  if (tape.value[at] > 0u) { p.startColor = vec4f(tapeVector(overriding(at, 4u)), tapeNumber(overriding(at, 4u) + 3u)); }
  at = nextOverride(at);
  if (tape.value[at] > 0u) { p.life = tapeNumber(overriding(at, 1u)); }
}`;
}

/**
 * Declares `launch(id)`, which makes `p` a newborn in simulation space; `equip(row)`, which adds its heritage, its trail
 * and the twins' `behaviors`; and `present()`, which readies it to be drawn, with their `looks`.
 */
export function declareBirth(draft: Draft, behaviors: string, looks: string): void {
  const { emitter, isTrail, isAnchored, worldSpace } = draft;
  const read = (key: string, x = 'x'): string => value(draft, emitter.at(key), x);
  const { code, facing } = launchOf(draft);
  const trail = `let ring = rows.value[rowStart(row) + RING_WORD];
  p.ring = select(ring, row + 1u, ring == 0u);
  p.trailLength = ${isTrail && value(draft, emitter.at('rendererEmitterSettings').at('startLength'), 'x')};`;
  const anchoring = `if (birthRunAt != NONE) {
    p.isAnchored = 1u;
    p.anchor = act.matrix;
    ${when(!worldSpace, 'p.startSize = bounded(p.startSize * act.motionScale);')}
  }`;
  draft.library.add(FUNCTIONS + overrides(draft));
  draft.library.add(/* wgsl */ `
fn launch(id: u32) {
  blank();
  p.id = id;
  let x = births.fraction;
  p.life = ${read('startLife')};
  p.startColor = ${color(draft, emitter.at('startColor'), 'births.startX', '0u')};
  ${when(draft.constant('startTileIndex') === undefined, `p.startTile = ${read('startTileIndex', '0.0')};`)}
  ${startRotation(draft)}
  p.startSize = ${size(draft, emitter.at('startSize'), 'x')};
  startSpeed = ${read('startSpeed')};
  ${when(draft.columns.has('birthSpeed'), 'p.birthSpeed = startSpeed;')}
  var place = ZERO;
  var heading = Z;
  { ${code} }
  p.position = bounded(place);
  p.velocity = bounded(heading * startSpeed);
  ${orient(draft, facing)}
  ${when(draft.isPinned, `${draft.column('localOrigin', 'vec3f')} = p.position;`)}
  ${when(isAnchored, anchoring)}
  stepBeforeBirth = 0.0;
  ${intoWorld(draft)}
}
fn equip(row: u32) {
  let x = births.fraction;
  ${when(draft.role.inherits, 'if (birthTraits != 0u) { inherit(birthRunAt, birthTraits); }')}
  ${when(isTrail, trail)}
  let t = 0.0;
  ${behaviors}
}
fn present() {
  let t = 0.0;
  keepPrevious();
  ${looks}
}`);
}

export function bearKernel(draft: Draft): string {
  const { role, emitter } = draft;
  const ofRun = `if (group.cohort != 0u) {
    birthRunAt = ownRunAt(state.value[group.cohort] + lostOf(group.cohort) + within / group.count);
    birthTraits = group.traits;
    let run = readRun(birthRunAt);
    births.matrix = run.matrix;
    births.velocity = run.velocity;
  }`;
  return /* wgsl */ `
// Finds the order of the entry's nth birth, of so many that there is room for.
fn findBirth(entry: Entry, nth: u32, room: u32) {
  var earlier = 0u;
  var group = groupAt(entry, 0u);
  for (var place = 1u; nth - earlier >= birthsOf(group, earlier); place++) {
    earlier += birthsOf(group, earlier);
    group = groupAt(entry, place);
  }
  let within = nth - earlier;
  var at = group.first;
  births = readBirths(at);
  for (birthNumber = within % group.count; birthNumber >= births.count; births = readBirths(at)) {
    birthNumber -= births.count;
    at += births.length;
  }
  // When some are dropped, the rest still cover the whole way.
  let kept = min(births.count, room - (nth - birthNumber));
  birthMoment = births.firstMoment + births.stride * (f32(births.count) / f32(kept)) * f32(birthNumber);
  legAt = select(NONE, at + ${LEG}u, births.length > ${LEG}u);
  birthRunAt = NONE;
  birthTraits = 0u;
  ${when(role.isTarget, ofRun)}
  act.matrix = births.matrix;
}
fn kernel(thread: u32) {
  let entry = runningEntry();
  beginAct(entry.order);
  var wanted = 0u;
  var lost = 0u;
  for (var place = 0u; place < entry.groupCount; place++) {
    let group = groupAt(entry, place);
    wanted += birthsOf(group, wanted);
    if (group.cohort != 0u) { lost += lostOf(group.cohort) * group.count; }
  }
  let count = state.value[COUNT];
  let room = min(wanted, min(arrayLength(&rows.value) / ROW_WIDTH, MAX_PARTICLES) - count);
  if (thread == 0u) {
    state.value[BIRTHS] = room;
    state.value[DROPPED] += wanted - room + lost;
    state.value[OVERRUNS] += u32(lost > 0u);
  }
  for (var nth = thread; nth < room; nth += STRIDE) {
    findBirth(entry, nth, room);
    launch(entry.born + state.value[ID_OFFSET] + nth);
    ${emitter.at('shape').type === 'mesh' ? onMesh(draft) : ''}
    equip(count + nth);
    if (entry.overrides != 0u) { takeOverrides(entry.overrides); }
    present();
    storeAll(count + nth);
  }
}`;
}
