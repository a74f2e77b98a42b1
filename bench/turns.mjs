// Times one row on two builds of Emberwake in one page. This runs in the browser.

/** Short, so that a noisy moment spoils few rounds; long enough for a clock that ticks every 5 µs. */
const TURN_MILLISECONDS = 5;
const MIN_FRAMES_PER_TURN = 2;
const PAGE_MILLISECONDS = 1000;
const MIN_ROUNDS = 5;

/** The mean time of so many frames. */
function timeOf({ frame }, frames) {
  const start = performance.now();
  for (let index = 0; index < frames; index++) frame();
  return (performance.now() - start) / frames;
}

/**
 * `scripts` are the addresses of two bundles of rows.mjs, each with a build of its own. They are set up in that order.
 * Returns each round's milliseconds per frame, and the live counts, in the same order.
 */
export async function takeTurns(name, scripts) {
  const sides = [];
  for (const script of scripts) sides.push(await (await import(script)).warmedUp(name));
  const slowest = Math.max(...sides.map((side) => timeOf(side, 4)));
  const frames = Math.max(MIN_FRAMES_PER_TURN, Math.round(TURN_MILLISECONDS / Math.max(slowest, 0.01)));
  const rounds = [];
  const end = performance.now() + PAGE_MILLISECONDS;
  while (rounds.length < MIN_ROUNDS || performance.now() < end) {
    await new Promise((resume) => setTimeout(resume));
    const times = [0, 0];
    // Each side goes once before and once after the other, which cancels a steady drift in the machine's speed.
    for (const side of rounds.length % 2 === 0 ? [0, 1, 1, 0] : [1, 0, 0, 1]) {
      times[side] += timeOf(sides[side], frames) / 2;
    }
    rounds.push(times);
  }
  return { rounds, counts: sides.map(({ count }) => count?.()) };
}
