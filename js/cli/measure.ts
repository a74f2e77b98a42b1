// Plays an effect without drawing it.
import { type Effect, World } from '../core/index.js';

export interface Figures {
  /** The most that were alive at once. */
  peakParticles: number;
  /** Of simulating and of filling the draw list, while the effect played. */
  meanMsPerFrame: number;
  /** All but the slowest frame in a hundred took no longer. */
  slowMsPerFrame: number;
  /** How long it played. */
  seconds: number;
}

const FRAMES_PER_SECOND = 60;
/** The first play is there to have the wasm compiled and its memory grown. */
const WARM_UP_FRAMES = 60;

function play(effect: Effect, frames: number): { peak: number; times: number[] } {
  const world = new World({ seed: 1 });
  try {
    const list = world.createDrawList();
    const instance = world.play(effect, { autoDispose: false });
    effect.looks.forEach((look, index) => list.route(instance, index, list.addBatch(look)));
    const times: number[] = [];
    let peak = 0;
    do {
      const start = performance.now();
      world.update(1 / FRAMES_PER_SECOND);
      times.push(performance.now() - start);
      peak = Math.max(peak, instance.count);
    } while (times.length < frames && !instance.finished);
    return { peak, times };
  } finally {
    world.dispose();
  }
}

export function measure(effect: Effect, seconds: number): Figures {
  const frames = Math.ceil(seconds * FRAMES_PER_SECOND);
  play(effect, Math.min(frames, WARM_UP_FRAMES));
  const { peak, times } = play(effect, frames);
  times.sort((a, b) => a - b);
  return {
    peakParticles: peak,
    meanMsPerFrame: times.reduce((sum, time) => sum + time) / times.length,
    slowMsPerFrame: times[Math.floor((times.length - 1) * 0.99)],
    seconds: times.length / FRAMES_PER_SECOND,
  };
}
