// Plays effects and reads their particles through the public API.
import assert from 'node:assert/strict';
import { Effect, World, init } from 'emberwake';
import { FLOAT_COLUMNS, hashOf, liveRows } from './columns.mjs';

await init();

export const STEP = 1 / 60;

/** Plays an effect or a description in a world of its own. `step(n)` takes n steps. */
export function play(source, { seed = 1, matrix, autoDispose = false, ...worldOptions } = {}) {
  const world = new World({ seed, ...worldOptions });
  const instance = world.play(source instanceof Effect ? source : new Effect(source), { seed, matrix, autoDispose });
  const [emitter] = instance.emitters;
  const playing = { world, instance, emitter, store: emitter.store };
  playing.step = (steps = 1) => {
    for (let step = 0; step < steps; step++) world.update(world.step);
    return playing;
  };
  return playing;
}

/** An emitter's live particles as plain objects, in the order of their birth. */
export function particlesOf({ store, count }) {
  const { id, scalars, rotation, uvTile } = store;
  const vectors = FLOAT_COLUMNS.filter(([, width]) => width > 1).map(([name, width]) => [name, width, store[name]]);
  return Array.from({ length: count }, (_, row) => {
    const [age, life, speedModifier] = scalars.subarray(row * 3, row * 3 + 3);
    const particle = { id: id[row], age, life, speedModifier, rotation: rotation[row], uvTile: uvTile[row] };
    for (const [name, width, column] of vectors) particle[name] = [...column.subarray(row * width, (row + 1) * width)];
    return particle;
  }).toSorted((a, b) => a.id - b.id);
}

/** The particles of one emitter after some steps. */
export function particlesAfter(steps, source, { emitter = 0, ...options } = {}) {
  const { world, instance } = play(source, options).step(steps);
  const particles = particlesOf(instance.emitters[emitter]);
  world.dispose();
  return particles;
}

/** One emitter's count after each step. */
export function countsOver(steps, source, { emitter = 0, ...options } = {}) {
  const { world, instance, step } = play(source, options);
  const counts = Array.from({ length: steps }, () => step() && instance.emitters[emitter].count);
  world.dispose();
  return counts;
}

export function hashAfter(steps, source, options) {
  const { world, instance } = play(source, options).step(steps);
  const hash = hashOf(instance);
  world.dispose();
  return hash;
}

export function assertFinite(instance) {
  for (const [index, emitter] of instance.emitters.entries()) {
    for (const [name, values] of liveRows(emitter)) {
      if (!values.every(Number.isFinite)) assert.fail(`${name} of emitter ${index} holds a value that is not finite`);
    }
  }
}

export function isNear(actual, expected, tolerance = 1e-4) {
  const [have, want] = [[actual].flat(2), [expected].flat(2)];
  return (
    have.length === want.length &&
    have.every((value, index) => Math.abs(value - want[index]) <= tolerance * Math.max(1, Math.abs(want[index])))
  );
}

/** Numbers or nested lists of them agree: absolutely below 1, relatively above. */
export function assertNear(actual, expected, tolerance) {
  assert.ok(isNear(actual, expected, tolerance), `${JSON.stringify(actual)} is not near ${JSON.stringify(expected)}`);
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const length = (vector) => Math.hypot(...vector);
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const translation = (x, y = 0, z = 0) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];
/** A quarter turn about Y, which takes +Z to +X, with a uniform scale. */
export const facingX = (scale = 1) => [0, 0, -scale, 0, 0, scale, 0, 0, scale, 0, 0, 0, 0, 0, 0, 1];

/** Numbers in [0, 1) that repeat for a seed. */
export function seededRandom(seed) {
  let counter = Math.imul(seed, 0x2545f491);
  return () => {
    let bits = (counter = (counter + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** The steps, counted from 1, at which a list of counts rises. */
export const risesIn = (counts) =>
  counts.flatMap((count, index) => (count > (counts[index - 1] ?? 0) ? [index + 1] : []));

/** Makes wasm memory grow from a world of its own. */
export function growMemory() {
  const { world, store } = play({ emissionOverTime: 0 });
  const { buffer } = store.position;
  for (let rows = 2 ** 14; buffer.byteLength > 0; rows *= 2) store.ensureCapacity(rows);
  world.dispose();
}
