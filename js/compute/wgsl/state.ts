// The buffer `state`: what the GPU keeps count of for a family of emitters. Its head is read back.

/** Threads in a workgroup: the most that every device allows. */
export const THREADS = 128;
/** A kernel whose amount of work only the GPU knows has so many threads at most, and each takes every so-manyth item. */
export const STRIDE = 512 * THREADS;

/** Records that a frame copies out for sorting the draw call, and the words that each may take. */
export const SAMPLES = 64;
const LONGEST_RECORD = 40;

/** The first word is the place of the running entry. Each member's status follows. */
const CURSOR = 0;

export const enum Status {
  Count,
  /** Rows past the count that the running entry has borne. */
  Births,
  /** From the core's ids to the particles'. The core knows neither of dropped births nor of a cohort's size. */
  IdOffset,
  NextId,
  /** The id of its latest loop's first birth: the core's, and the particle's. */
  LoopStart,
  FirstOfLoop,
  /** Of the latest step's births: the first one's id, in the core and as a particle; how many were ordered, and borne. */
  StepStart,
  FirstOfStep,
  Ordered,
  Borne,
  Dropped,
  /** Of the latest entry: its order, and its rows before any were removed. */
  LatestOrder,
  Before,
  /** Counts the runs that were opened on it. */
  RunHead,
  /** Counts the times that its ring of runs was too short. */
  Overruns,
  Sampled,
  Samples,
  Length = Samples + SAMPLES * LONGEST_RECORD,
}

export const statusAt = (member: number): number => CURSOR + 1 + member * Status.Length;

export function declareState(member: number): string {
  const at = statusAt(member);
  return /* wgsl */ `
const THREADS = ${THREADS}u;
const STRIDE = ${STRIDE}u;
const MEMBER = ${member}u;
const CURSOR = ${CURSOR}u;
const COUNT = ${at + Status.Count}u;
const BIRTHS = ${at + Status.Births}u;
const ID_OFFSET = ${at + Status.IdOffset}u;
const NEXT_ID = ${at + Status.NextId}u;
const DROPPED = ${at + Status.Dropped}u;
const LATEST_ORDER = ${at + Status.LatestOrder}u;
const BEFORE = ${at + Status.Before}u;
const RUN_HEAD = ${at + Status.RunHead}u;
const OVERRUNS = ${at + Status.Overruns}u;
const SAMPLED = ${at + Status.Sampled}u;
const SAMPLES = ${at + Status.Samples}u;
const LOOP_START = ${at + Status.LoopStart}u;
const FIRST_OF_LOOP = ${at + Status.FirstOfLoop}u;
const STEP_START = ${at + Status.StepStart}u;
const FIRST_OF_STEP = ${at + Status.FirstOfStep}u;
const ORDERED = ${at + Status.Ordered}u;
const BORNE = ${at + Status.Borne}u;
// A particle's place among some of the latest step's births, which the core names by its own ids; or -1. Where some were
// dropped, the others are spread over the places of all.
fn placeAmong(first: u32, count: u32) -> f32 {
  let number = p.id - state.value[FIRST_OF_STEP];
  let spread = max(f32(state.value[ORDERED]) / f32(max(state.value[BORNE], 1u)), 1.0);
  let place = f32(number) * spread - f32(first - state.value[STEP_START]);
  return select(-1.0, place, number < state.value[BORNE] && place < f32(count));
}
fn firstOfLoop(loopStart: u32) -> u32 {
  return select(loopStart + state.value[ID_OFFSET], state.value[FIRST_OF_LOOP], loopStart == state.value[LOOP_START]);
}
fn runningEntry() -> Entry {
  return entryAt(state.value[CURSOR]);
}`;
}
