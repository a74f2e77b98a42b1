// The twin of src/emitter/step.rs, and the kernels that correct rows between steps.
import { Amendment, LegOrder } from '../../core/generated/emberwake.js';
import { collide } from './collision.js';
import { assigns } from './columns.js';
import type { Draft } from './draft.js';
import { type Link, fires, runWords } from './links.js';
import { when } from './text.js';

/** Declares `keepPrevious()`, and how a frame reads what that keeps. `code` is all that a step does to a particle. */
export function declarePrevious(draft: Draft, code: string): void {
  const reached = code + draft.library.link(code);
  const smoothed = [
    { name: 'rotation', type: 'f32', changes: assigns(reached, 'rotation') },
    { name: 'orientation', type: 'vec4f', changes: assigns(reached, 'orientation') },
    { name: 'velocity', type: 'vec3f', changes: draft.emitter.word('renderMode') === 'stretched' },
  ] as const;
  const keeping = smoothed.map(({ name, type, changes }) => {
    const column = changes ? draft.column(`${name}Before`, type) : `p.${name}`;
    draft.library.add(`fn ${name}Before() -> ${type} {\n  return ${column};\n}`);
    return when(changes, `${column} = p.${name};`);
  });
  draft.library.add(
    `fn turnBefore(turn: vec4f) {\n  ${when(draft.columns.has('orientationBefore'), 'p.orientationBefore = times(turn, p.orientationBefore);')}\n}`,
  );
  draft.library.add(`fn keepPrevious() {\n  p.previous = p.position;\n  ${keeping.join(' ')}\n}`);
}

export function stepKernel(draft: Draft, behaviors: string, steering: string, links: readonly Link[]): string {
  const collides = draft.emitter.behaviors.some(({ type }) => type === 'ApplyCollision');
  const needsImpact = links.some(({ behavior }) => behavior.word('mode') === 'collision');
  const pinning = `p.position = placed(sourceMatrix(), p.localOrigin);
  // A live trail makes the jump too, as if it had always been there.
  if (act.hasJumped > 0u && isAlive()) {
    carryTrail(p.position - p.previous);
    p.previous = p.position;
  }`;
  if (needsImpact) for (const name of ['impactPoint', 'impactNormal']) draft.column(name, 'vec3f');
  return /* wgsl */ `
fn advance(row: u32) {
  keepPrevious();
  var t = progressAt(ageAt(p.steps + ${Number(draft.emitter.flag('readAtStepEnd'))}u));
  ${behaviors}
  p.position += p.velocity * (speedModifier * DT);
  let hasRunAway = !areFinite(p.position);
  p.position = select(p.position, p.previous, hasRunAway);
  t = progressAt(ageAt(p.steps));
  ${steering}
  ${when(draft.isPinned, pinning)}
  var hasHit = false;
  ${collides ? collide(draft, needsImpact) : ''}
  let wasAlive = isAlive();
  p.steps++;
  ${when(draft.isTrail, 'recordTrail();')}
  let hasDied = wasAlive && !isAlive();
  if (hasRunAway || (!isAlive()${when(draft.isTrail, ' && p.trailCount == 0u')})) { mark(0u, row); }
  ${links.map((link, place) => `if (${fires(link)}) { mark(${place + 1}u, row); }`).join('\n  ')}
}
fn kernel(row: u32) {
  let count = state.value[COUNT] + state.value[BIRTHS];
  if (row < count) {
    beginAct(runningEntry().order);
    load(row);
    advance(row);
    storeChanges(row);
  }
  writeMarks(row, count);
}`;
}

/** Moves all that is in the world. */
export function shiftKernel({ worldPositions, isAnchored, role }: Draft): string {
  const words = runWords(role.inherits);
  const origin = 9;
  const runs = `for (var at = thread * ${words}u + ${origin}u; at < arrayLength(&runs.value); at += STRIDE * ${words}u) {
    for (var axis = 0u; axis < 3u; axis++) { runs.value[at + axis] = bitcast<u32>(bitcast<f32>(runs.value[at + axis]) + offset[axis]); }
  }`;
  return /* wgsl */ `
fn kernel(thread: u32) {
  let offset = tapeVector(runningEntry().order);
  for (var row = thread; row < state.value[COUNT]; row += STRIDE) {
    load(row);
    ${when(worldPositions, 'p.position += offset; p.previous += offset; carryTrail(offset);')}
    ${when(isAnchored, 'p.anchor[3] += offset;')}
    storeChanges(row);
  }
  ${when(role.isTarget, runs)}
}`;
}

/** Takes the births that a forecast has placed to where their emitter truly was. */
export function amendKernel({ isMesh, isAligned }: Draft): string {
  return /* wgsl */ `
fn turnOnLeg(leg: Leg, moment: f32) -> vec4f {
  return times(about(leg.axis, leg.angle * beyondEnd(leg, moment)), rotationOf(leg.end));
}
fn kernel(row: u32) {
  if (row >= state.value[COUNT]) { return; }
  let at = runningEntry().order;
  let amendment = readAmendment(at);
  load(row);
  let number = placeAmong(amendment.firstId, amendment.count);
  if (number < 0.0) { return; }
  let moment = amendment.firstMoment + amendment.stride * number;
  let guessed = readLeg(at + ${Amendment.LENGTH}u);
  let found = readLeg(at + ${Amendment.LENGTH + LegOrder.LENGTH}u);
  let turn = times(turnOnLeg(found, moment), conjugate(turnOnLeg(guessed, moment)));
  let arm = p.previous - placedOnLeg(guessed, ZERO, beyondEnd(guessed, moment));
  let start = placedOnLeg(found, ZERO, beyondEnd(found, moment)) + rotated(turn, arm);
  let position = start + rotated(turn, p.position - p.previous);
  carryTrail(position - p.position);
  p.position = position;
  p.previous = start;
  p.velocity = rotated(turn, p.velocity);
  ${when(isMesh && !isAligned, 'p.orientation = times(turn, p.orientation); turnBefore(turn);')}
  storeChanges(row);
}`;
}
