// A stable radix sort of rows by 24-bit keys, a byte at a time. Each workgroup takes one batch of rows.
//
// `sorting` holds each digit's total, its tally in each batch, and two lists of keys with their rows.
import type { Draft } from './draft.js';
import { Start } from './orders.js';
import { THREADS } from './state.js';

export const DIGITS = 256;
export const PASSES = 3;
/** Rows per thread. */
export const ROUNDS = 16;
export const BATCH = ROUNDS * THREADS;
const BATCH_WORDS = DIGITS + 4 * BATCH;

export const sortingWords = (rows: number): number => DIGITS + Math.ceil(rows / BATCH) * BATCH_WORDS;

export const SORT = /* wgsl */ `
const DIGITS = ${DIGITS}u;
const BATCH = ${BATCH}u;
const LAST_KEY = 0xffffffu;
var<workgroup> tallies: array<atomic<u32>, DIGITS>;
// For each digit, a bit for each thread whose row has it.
var<workgroup> holders: array<array<atomic<u32>, BLOCK_WORDS>, DIGITS>;

fn batches() -> u32 {
  return (arrayLength(&sorting.value) - DIGITS) / ${BATCH_WORDS}u;
}
fn tallyAt(digit: u32, batch: u32) -> u32 {
  return DIGITS + digit * batches() + batch;
}
fn itemAt(list: u32, place: u32) -> u32 {
  return DIGITS + batches() * DIGITS + (list * batches() * BATCH + place) * 2u;
}
fn sortedRow(place: u32) -> u32 {
  return sorting.value[itemAt(${PASSES % 2}u, place) + 1u];
}
// The furthest has the lowest. A float's bits rise with it, once those of a negative one are inverted.
fn depthKey() -> u32 {
  let bits = bitcast<u32>(dot(positionDrawn() - tapeVector(${Start.Eye}u), tapeVector(${Start.Forward}u)));
  return ~select(bits | 0x80000000u, ~bits, bits >= 0x80000000u) >> 8u;
}
fn ageKey() -> u32 {
  return min(state.value[NEXT_ID] - p.id, LAST_KEY);
}`;

function keyKernel({ emitter }: Draft): string {
  const key = { oldestInFront: 'ageKey()', youngestInFront: 'LAST_KEY - ageKey()' }[emitter.word('sortMode')];
  return /* wgsl */ `
fn kernel(row: u32) {
  if (row >= state.value[COUNT]) { return; }
  beginFrame();
  load(row);
  sorting.value[itemAt(0u, row)] = ${key ?? 'depthKey()'};
  sorting.value[itemAt(0u, row) + 1u] = row;
}`;
}

const digitOf = (pass: number, place: string): string =>
  `(sorting.value[itemAt(${pass % 2}u, ${place})] >> ${8 * pass}u) % DIGITS`;

const tallyKernel = (pass: number): string => /* wgsl */ `
fn kernel(index: u32) {
  let batch = index / THREADS;
  let end = min((batch + 1u) * BATCH, state.value[COUNT]);
  for (var place = batch * BATCH + index % THREADS; place < end; place += THREADS) { atomicAdd(&tallies[${digitOf(pass, 'place')}], 1u); }
  workgroupBarrier();
  for (var digit = index % THREADS; digit < DIGITS && batch * BATCH < end; digit += THREADS) {
    sorting.value[tallyAt(digit, batch)] = atomicLoad(&tallies[digit]);
  }
}`;

/** A workgroup for each digit turns its tallies into running sums. */
const SUM_KERNEL = /* wgsl */ `
fn kernel(index: u32) {
  let digit = index / THREADS;
  let thread = index % THREADS;
  let used = (state.value[COUNT] + BATCH - 1u) / BATCH;
  let each = (used + THREADS - 1u) / THREADS;
  let end = min((thread + 1u) * each, used);
  var own = 0u;
  for (var batch = thread * each; batch < end; batch++) { own += sorting.value[tallyAt(digit, batch)]; }
  var sum = sumBefore(thread, own);
  for (var batch = thread * each; batch < end; batch++) {
    let tally = sorting.value[tallyAt(digit, batch)];
    sorting.value[tallyAt(digit, batch)] = sum;
    sum += tally;
  }
  if (thread == THREADS - 1u) { sorting.value[digit] = sum; }
}`;

const scatterKernel = (pass: number): string => /* wgsl */ `
fn kernel(index: u32) {
  let batch = index / THREADS;
  let thread = index % THREADS;
  let count = state.value[COUNT];
  // Each thread looks after two digits. Their tallies become the next free places.
  let low = 2u * thread;
  let first = sumBefore(thread, sorting.value[low] + sorting.value[low + 1u]);
  atomicStore(&tallies[low], first + sorting.value[tallyAt(low, batch)]);
  atomicStore(&tallies[low + 1u], first + sorting.value[low] + sorting.value[tallyAt(low + 1u, batch)]);
  for (var turn = 0u; turn < ${ROUNDS}u; turn++) {
    let place = batch * BATCH + turn * THREADS + thread;
    let digit = ${digitOf(pass, 'min(place, count)')};
    if (place < count) { atomicOr(&holders[digit][thread / 32u], 1u << (thread % 32u)); }
    workgroupBarrier();
    var to = atomicLoad(&tallies[digit]) + countOneBits(atomicLoad(&holders[digit][thread / 32u]) & ((1u << (thread % 32u)) - 1u));
    for (var word = 0u; word < thread / 32u; word++) { to += countOneBits(atomicLoad(&holders[digit][word])); }
    workgroupBarrier();
    if (place < count) {
      for (var word = 0u; word < 2u; word++) { sorting.value[itemAt(${1 - (pass % 2)}u, to) + word] = sorting.value[itemAt(${pass % 2}u, place) + word]; }
      atomicAdd(&tallies[digit], 1u);
      atomicStore(&holders[digit][thread / 32u], 0u);
    }
    workgroupBarrier();
  }
}`;

export interface SortKernel {
  code: string;
  /** The threads that it needs for so many rows. */
  threadsFor(rows: number): number;
}

/** In the order in which they run. */
export function sortKernels(draft: Draft): SortKernel[] {
  const perBatch = (rows: number): number => Math.ceil(rows / BATCH) * THREADS;
  const passes = Array.from({ length: PASSES }, (_, pass): SortKernel[] => [
    { code: tallyKernel(pass), threadsFor: perBatch },
    { code: SUM_KERNEL, threadsFor: () => DIGITS * THREADS },
    { code: scatterKernel(pass), threadsFor: perBatch },
  ]);
  return [{ code: keyKernel(draft), threadsFor: (rows) => rows }, ...passes.flat()];
}
