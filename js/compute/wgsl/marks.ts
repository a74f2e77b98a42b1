// Rows that a step has marked, and finding the nth of them. With that, rows are removed and runs are opened in the very
// order of the CPU, whichever thread comes first: so nothing flickers, and children get the same ids on either side.
//
// Channel 0 marks the rows to remove, and each link has one for those that fire it.
import { OrderKind } from '../../core/generated/emberwake.js';
import { TILE } from './columns.js';
import { when } from './text.js';

/** For so many rows and one channel, `marks` holds a bit each, their tally, and the tally of all earlier chunks. */
export const CHUNK = 4096;
export const CHUNK_WORDS = CHUNK / 32 + 2;

export function declareMarks(channels: number): string {
  return /* wgsl */ `
const CHANNELS = ${channels}u;
const CHUNK = ${CHUNK}u;
const TALLY = ${CHUNK / 32}u;
const EARLIER = TALLY + 1u;
const BLOCK_WORDS = THREADS / 32u;
var<workgroup> blockMarks: array<atomic<u32>, CHANNELS * BLOCK_WORDS>;
var<workgroup> sums: array<u32, THREADS>;

fn chunkAt(chunk: u32, channel: u32) -> u32 {
  return (chunk * CHANNELS + channel) * ${CHUNK_WORDS}u;
}
fn mark(channel: u32, row: u32) {
  atomicOr(&blockMarks[channel * BLOCK_WORDS + row % THREADS / 32u], 1u << (row % 32u));
}
// Every thread of the workgroup must get here.
fn writeMarks(row: u32, count: u32) {
  workgroupBarrier();
  let firstRow = row - row % THREADS;
  for (var word = row % THREADS; word < CHANNELS * BLOCK_WORDS && firstRow < count; word += THREADS) {
    let bits = atomicLoad(&blockMarks[word]);
    let at = chunkAt(row / CHUNK, word / BLOCK_WORDS);
    atomicStore(&marking.value[at + firstRow % CHUNK / 32u + word % BLOCK_WORDS], bits);
    if (bits != 0u) { atomicAdd(&marking.value[at + TALLY], countOneBits(bits)); }
  }
}
// What the workgroup's earlier threads have given. Every thread must get here.
fn sumBefore(thread: u32, own: u32) -> u32 {
  workgroupBarrier();
  sums[thread] = own;
  workgroupBarrier();
  var sum = 0u;
  for (var other = 0u; other < thread; other++) { sum += sums[other]; }
  return sum;
}
// Turns tallies into running sums, and clears them. The last thread gets the total.
fn addUp(thread: u32, channel: u32, count: u32) -> u32 {
  let chunks = (count + CHUNK - 1u) / CHUNK;
  let each = (chunks + THREADS - 1u) / THREADS;
  let end = min((thread + 1u) * each, chunks);
  var own = 0u;
  for (var chunk = thread * each; chunk < end; chunk++) { own += marks.value[chunkAt(chunk, channel) + TALLY]; }
  var sum = sumBefore(thread, own);
  for (var chunk = thread * each; chunk < end; chunk++) {
    let at = chunkAt(chunk, channel);
    marks.value[at + EARLIER] = sum;
    sum += marks.value[at + TALLY];
    marks.value[at + TALLY] = 0u;
  }
  return sum;
}
fn rankOfChunk(chunk: u32, channel: u32, isMarked: bool) -> u32 {
  let marked = marks.value[chunkAt(chunk, channel) + EARLIER];
  return select(chunk * CHUNK - marked, marked, isMarked);
}
// The row that so many others come before, among those that are marked or among the rest.
fn nthRow(channel: u32, rank: u32, isMarked: bool) -> u32 {
  var chunk = 0u;
  var end = (state.value[BEFORE] + CHUNK - 1u) / CHUNK;
  while (end - chunk > 1u) {
    let middle = (chunk + end) / 2u;
    if (rankOfChunk(middle, channel, isMarked) <= rank) { chunk = middle; } else { end = middle; }
  }
  var left = rank - rankOfChunk(chunk, channel, isMarked);
  for (var word = 0u; word < TALLY; word++) {
    var bits = marks.value[chunkAt(chunk, channel) + word] ^ select(NONE, 0u, isMarked);
    if (left < countOneBits(bits)) {
      for (; left > 0u; left--) { bits &= bits - 1u; }
      return chunk * CHUNK + word * 32u + countTrailingZeros(bits);
    }
    left -= countOneBits(bits);
  }
  return NONE;
}`;
}

/** Ends an entry, in one workgroup. `opening` has statements for each link, which find its firings in `total`. */
export function settleKernel(openings: string[]): string {
  const isLast = 'thread == THREADS - 1u';
  const open = (code: string, link: number): string => `
  total = addUp(thread, ${link + 1}u, before);
  if (${isLast} && entry.kind == ${OrderKind.Step}u) { ${code} }`;
  return /* wgsl */ `
fn kernel(thread: u32) {
  let entry = runningEntry();
  let births = state.value[BIRTHS];
  let before = state.value[COUNT] + births;
  storageBarrier();
  var total = 0u;
  ${openings.map(open).join('')}
  total = addUp(thread, 0u, before);
  if (${isLast}) {
    let isRewind = entry.kind == ${OrderKind.Rewind}u;
    state.value[COUNT] = select(before - total, 0u, isRewind || entry.kind == ${OrderKind.Clear}u);
    state.value[BIRTHS] = 0u;
    state.value[BEFORE] = before;
    state.value[LATEST_ORDER] = entry.order;
    if (entry.kind == ${OrderKind.Step}u) {
      state.value[STEP_START] = entry.born;
      state.value[FIRST_OF_STEP] = entry.born + state.value[ID_OFFSET];
      state.value[ORDERED] = entry.taken;
      state.value[BORNE] = births;
    }
    if (entry.groupCount > 0u || isRewind) {
      state.value[FIRST_OF_LOOP] = select(firstOfLoop(entry.firstOfLoop), 0u, isRewind);
      state.value[LOOP_START] = entry.firstOfLoop;
    }
    state.value[ID_OFFSET] = select(state.value[ID_OFFSET] + births - entry.taken, 0u, isRewind);
    state.value[NEXT_ID] = entry.born + entry.taken + state.value[ID_OFFSET];
    state.value[CURSOR] = select(state.value[CURSOR] + 1u, 0u, entry.isLast == 1u);
  }
}`;
}

/** Fills each gap with the last live row. A trail's ring goes along with its row, and the gap's is left there. */
export function compactKernel(hasRings: boolean): string {
  return /* wgsl */ `
fn kernel(thread: u32) {
  let count = state.value[COUNT];
  for (var rank = thread; rank < state.value[BEFORE] - count; rank += STRIDE) {
    let gap = nthRow(0u, rank, true);
    if (gap >= count) { return; }
    let to = rowStart(gap);
    let last = rowStart(nthRow(0u, count - 1u - rank, false));
    ${when(hasRings, 'let ring = rows.value[to + RING_WORD];')}
    for (var word = 0u; word < ROW_WIDTH; word++) { rows.value[to + word * ${TILE}u] = rows.value[last + word * ${TILE}u]; }
    ${when(hasRings, 'rows.value[last + RING_WORD] = ring;')}
  }
}`;
}
