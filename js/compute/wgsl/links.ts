// Sub-emitters. A step's firings of one link are a cohort: runs that lie together in their target's ring `runs`, and
// share a clock in the core. The twins of src/emitter/sub_emitters.rs and heritage.rs.
import { Act } from '../../core/generated/emberwake.js';
import type { Draft } from './draft.js';
import { keyOf } from './maths.js';
import type { Setting } from './setting.js';
import { Status, statusAt } from './state.js';
import { type Fields, float, packed, struct, toWords, when } from './text.js';

/** In the order of their bits. */
const TRAITS = ['color', 'size', 'rotation', 'velocity', 'lifetime'];
const RUN = packed({ matrix: 'mat4x3f', velocity: 'vec3f' });
const HERITAGE = packed({ color: 'vec4f', size: 'vec3f', angle: 'f32', orientation: 'vec4f', lifeLeft: 'f32' });

/** In the state, a cohort is its first run and its size. */
export const COHORT_WORDS = 2;

export interface Link {
  readonly behavior: Setting;
  /** Its place in the family. */
  readonly target: number;
  /** Whether the target's runs hold a heritage. */
  readonly inherits: boolean;
  /** Where its cohorts lie in the state. It keeps those of so many steps, a power of two. */
  readonly cohortsAt: number;
  readonly cohorts: number;
}

export const runWords = (inherits: boolean): number => RUN.length + (inherits ? HERITAGE.length : 0);

export function traitsOf(link: Setting): number {
  return link.items('inherit').reduce((bits, { json }) => bits | (1 << TRAITS.indexOf(json as string)), 0);
}

const hasTrait = (trait: string): string => `(traits & ${1 << TRAITS.indexOf(trait)}u) != 0u`;
const cohortAt = ({ cohortsAt, cohorts }: Link, serial: string): string =>
  `${cohortsAt}u + ${serial} % ${cohorts}u * ${COHORT_WORDS}u`;

export function declareRuns(draft: Draft): void {
  const { isMesh, isTrail, worldSpace, worldPositions, mirrors } = draft;
  const turn = `let undo = conjugate(rotationOf(act.matrix));
    p.orientation = times(unitTurn(${worldSpace ? 'times(heritage.orientation, undo)' : 'times(undo, heritage.orientation)'}), p.orientation);`;
  const meshAxes = `matrixOf(p.orientation) * ${worldSpace && mirrors ? 'signum(largest(p.startSize))' : '1.0'}`;
  const spriteAxes = 'mat3x3f(spokeAt(p.rotation), spokeAt(p.rotation + PI / 2.0), Z)';
  draft.library.add(/* wgsl */ `
${struct('Run', 'runs', RUN.fields)}
${struct('Heritage', 'runs', HERITAGE.fields)}
// The ring holds a power of two of them.
fn runAt(number: u32, words: u32) -> u32 {
  return number % (arrayLength(&runs.value) / words) * words;
}
fn ownRunAt(number: u32) -> u32 {
  return runAt(number, ${runWords(draft.role.inherits)}u);
}
// How many of a cohort's first runs later ones have overwritten.
fn lostOf(cohort: u32) -> u32 {
  let capacity = ${draft.role.isTarget ? `arrayLength(&runs.value) / ${runWords(draft.role.inherits)}u` : 'NONE'};
  return min(max(state.value[RUN_HEAD] - state.value[cohort], capacity) - capacity, state.value[cohort + 1u]);
}
fn inherit(at: u32, traits: u32) {
  let heritage = readHeritage(at + ${RUN.length}u);
  if (${hasTrait('color')}) { p.startColor *= heritage.color; }
  if (${hasTrait('size')}) { p.startSize = bounded(p.startSize * heritage.size); }
  if (${hasTrait('rotation')}) { ${isMesh ? turn : 'p.rotation += heritage.angle;'} }
  if (${hasTrait('velocity')}) { p.velocity += localised(births.velocity); }
  if (${hasTrait('lifetime')}) { p.life *= heritage.lifeLeft; }
}

// Z is the velocity itself, so a fast parent stretches its children.
fn basisAlong(velocity: vec3f) -> mat3x3f {
  if (all(velocity == ZERO)) { return IDENTITY; }
  let side = unitOr(cross(Z, velocity), X);
  return mat3x3f(side, unitOr(cross(velocity, side), Y), velocity);
}
fn basisAbout(normal: vec3f) -> mat3x3f {
  let side = signum(normal.z);
  let a = -1.0 / (side + normal.z);
  let b = normal.x * normal.y * a;
  return mat3x3f(vec3f(1.0 + side * normal.x * normal.x * a, side * b, -side * normal.x), vec3f(b, side + normal.y * normal.y * a, -normal.y), normal);
}
fn ownBasis() -> mat3x3f {
  return ${isTrail ? 'basisAlong(p.velocity / lengthScale())' : isMesh ? meshAxes : spriteAxes};
}
fn runFrom(basis: mat3x3f, point: vec3f) -> Run {
  let space = spaceOf();
  let axes = axesOf(space) * basis * lengthScale();
  return Run(mat4x3f(bounded(axes[0]), bounded(axes[1]), bounded(axes[2]), bounded(placed(space, point))), axesOf(space) * p.velocity);
}
fn heritageOf(lifeLeft: f32) -> Heritage {
  let orientation = ${isMesh ? 'p.orientation' : 'about(Z, p.rotation)'};
  return Heritage(colorNow(), abs(sizeNow()) / widthScale(), p.rotation, ${worldPositions ? 'orientation' : 'times(rotationOf(sourceMatrix()), orientation)'}, lifeLeft);
}`);
}

/** Whether the running step's particle fires it. */
export function fires({ behavior }: Link): string {
  const isDeath = behavior.word('mode') === 'death';
  const chance = `sample(subkey(${keyOf(behavior.path)}, ${isDeath ? '0u' : 'act.step'}))`;
  return `${isDeath ? 'hasDied' : 'hasHit'} && ${chance} < ${float(behavior.number('emitProbability'))}`;
}

/** For `settleKernel`: notes the step's cohort. */
export function opening(link: Link): string {
  const head = `state.value[${statusAt(link.target) + Status.RunHead}]`;
  return `let at = ${cohortAt(link, `tape.value[entry.order + ${Act.serial}u]`)};
    state.value[at] = ${head};
    state.value[at + 1u] = total;
    ${head} += total;`;
}

function write(fields: Fields, name: string, start: number): string {
  const field = ([key, [type, offset]]: [string, Fields[string]]): string =>
    toWords(type, `${name}.${key}`, (place) => `runs.value[at + ${start + offset + place}u]`);
  return Object.entries(fields).map(field).join('\n    ');
}

/** Writes the runs of the latest cohort. It comes before the dead rows are removed. */
export function fireKernel(link: Link, place: number): string {
  const { behavior, inherits } = link;
  const isHit = behavior.word('mode') === 'collision';
  const looking = 'basisAlong(unitOr(p.velocity, -Z)) * diagonal(vec3f(1.0, -1.0, -1.0))';
  const along = behavior.flag('lookAlongVelocity')
    ? looking
    : when(behavior.flag('useVelocityAsBasis'), 'basisAlong(p.velocity / lengthScale())');
  const onSurface = `let axes = ${along ? 'axesOf(run.matrix)' : 'basisAbout(p.impactNormal) * act.motionScale'};
    run.matrix = mat4x3f(axes[0], axes[1], axes[2], p.impactPoint + p.impactNormal * 1e-4);`;
  return /* wgsl */ `
fn kernel(thread: u32) {
  beginAct(state.value[LATEST_ORDER]);
  let cohort = ${cohortAt(link, 'act.serial')};
  let size = state.value[cohort + 1u];
  let first = size - min(size, arrayLength(&runs.value) / ${runWords(inherits)}u);
  for (var rank = first + thread; rank < size; rank += STRIDE) {
    load(nthRow(${place + 1}u, rank, true));
    // A particle that dies is last seen where the step began.
    var run = runFrom(${along || 'ownBasis()'}, p.previous);
    ${when(isHit, onSurface)}
    let at = runAt(state.value[cohort] + rank, ${runWords(inherits)}u);
    ${write(RUN.fields, 'run', 0)}
    ${when(inherits, `let heritage = heritageOf(${isHit ? '1.0 - progressAt(ageAt(p.steps - 1u))' : '1.0'});`)}
    ${when(inherits, write(HERITAGE.fields, 'heritage', RUN.length))}
  }
}`;
}
