// The twin of src/emitter/succession.rs: rows are born anew under another description, and then take all that they had.
import type { RowLayout } from './columns.js';
import type { Draft } from './draft.js';
import { Status, statusAt } from './state.js';
import { when } from './text.js';

interface Generation {
  readonly draft: Draft;
  readonly member: number;
  readonly layout: RowLayout;
  readonly ringSize: number;
}

/** What belongs to a row's own ring, or follows from the description alone. */
const RENEWED = /^(ring|trail(Length|Count|Taken)|isAnchored|anchor)$/;

/** It reads the buffers `earlierState`, `earlierRows` and `earlierRings`. */
export function successionKernel(later: Generation, earlier: Generation): string {
  const { draft } = later;
  const { layout } = earlier;
  const shared = layout.stored.filter(({ name, type }) =>
    later.layout.columns.some((it) => it.name === name && it.type === type),
  );
  const load = (names: RegExp, isWanted = true): string =>
    layout.load(
      shared.filter(({ name }) => names.test(name) === isWanted),
      'earlierRows',
    );
  const isNew = (name: string): boolean => Boolean(later.layout.find(name)) && !layout.find(name);
  // What all particles had in common, they keep as their own.
  const kept = layout.columns.filter(({ name }) => /^(startTile|rotation)$/.test(name) && isNew(name));
  const previous = ['rotation', 'orientation', 'velocity'].map((name) =>
    when(isNew(`${name}Before`), `p.${name}Before = p.${name};`),
  );
  const status = (field: Status): string => `earlierState.value[${statusAt(earlier.member) + field}]`;
  const history = `let own = p.ring;
  ${load(/^(ring|trailCount|trailTaken)$/)}
  let old = vec3u(p.ring, p.trailCount, p.trailTaken);
  p.ring = own;
  p.trailCount = 0u;
  p.trailTaken -= old.y;
  while (p.trailTaken < old.z) {
    let sampled = ((old.x - 1u) * ${earlier.ringSize}u + p.trailTaken % ${earlier.ringSize}u) * 2u;
    let place = earlierRings.value[sampled];
    takeSample(Point(vec4f(placed(change, place.xyz), place.w), earlierRings.value[sampled + 1u]));
  }`;
  return /* wgsl */ `
fn kernel(row: u32) {
  let count = min(${status(Status.Count)}, min(arrayLength(&rows.value) / ROW_WIDTH, MAX_PARTICLES));
  if (row == 0u) {
    state.value[BIRTHS] = count;
    state.value[ID_OFFSET] = ${status(Status.IdOffset)} - count;
    state.value[LOOP_START] = ${status(Status.LoopStart)};
    state.value[FIRST_OF_LOOP] = ${status(Status.FirstOfLoop)};
  }
  if (row >= count) { return; }
  beginAct(runningEntry().order);
  let at = ${layout.start('row')};
  ${load(/^id$/)}
  launch(p.id);
  equip(row);
  present();
  ${load(RENEWED, false)}
  ${kept.map(({ name, initial }) => `p.${name} = ${initial};`).join(' ')}
  ${previous.join(' ')}
  // Into the space that it is now simulated in.
  ${load(/^(isAnchored|anchor)$/)}
  let before = ${earlier.draft.worldPositions ? 'mat4x3f(X, Y, Z, ZERO)' : 'anchorOr(act.matrix)'};
  ${when(!draft.isAnchored, 'p.isAnchored = 0u;')}
  let inward = inverseOrZero(axesOf(spaceOf()));
  var change = mat4x3f(X, Y, Z, ZERO);
  if (${earlier.draft.worldPositions !== draft.worldPositions || earlier.draft.isAnchored !== draft.isAnchored}) {
    change = mat4x3f(inward * before[0], inward * before[1], inward * before[2], inward * (before[3] - spaceOf()[3]));
  }
  p.position = placed(change, p.position);
  p.previous = placed(change, p.previous);
  p.velocity = axesOf(change) * p.velocity;
  ${when(later.ringSize > 0 && earlier.ringSize > 0, history)}
  storeAll(row);
}
fn anchorOr(matrix: mat4x3f) -> mat4x3f {
  if (p.isAnchored == 1u) { return p.anchor; }
  return matrix;
}`;
}
