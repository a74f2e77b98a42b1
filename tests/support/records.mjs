// One play, and the records that a draw list makes of it.
import assert from 'node:assert/strict';
import { Effect, World } from 'emberwake';

export const STEP = 1 / 60;

/** The description of one particle that stands still at its emitter. */
export function still(description) {
  const once = { looping: false, emissionOverTime: 0, emissionBursts: [{ count: 1 }] };
  return { ...once, shape: { type: 'point' }, startSpeed: 0, startLife: 100, ...description };
}

/** The same, flying along +Z. */
export function flying(speed, description) {
  return still({ shape: { type: 'cone', angle: 0, radius: 0 }, startSpeed: speed, ...description });
}

/** A matrix that turns about Z, scales and then moves. */
export function pose([x = 0, y = 0, z = 0] = [], angle = 0, scale = 1) {
  const [cos, sin] = [Math.cos(angle) * scale, Math.sin(angle) * scale];
  return [cos, sin, 0, 0, -sin, cos, 0, 0, 0, 0, scale, 0, x, y, z, 1];
}

/** An attribute's value in each record. */
export function valuesOf({ records, count, layout }, name) {
  const { offset, size } = layout.attributes[name];
  const valueAt = (start) => Array.from(records.subarray(start, start + size));
  return Array.from({ length: count }, (_, record) => valueAt(record * layout.stride + offset));
}

export function assertNear(actual, expected, tolerance = 1e-4) {
  const [found, wanted] = [actual, expected].map((numbers) => [numbers].flat(2));
  const isNear = wanted.every((number, index) => Math.abs(number - found[index]) <= tolerance);
  assert.ok(isNear && found.length === wanted.length, `${JSON.stringify(actual)} is not ${JSON.stringify(expected)}`);
}

/** Plays a description, and routes its last emitter. */
export function drawn(t, description, { step = STEP, ...options } = {}) {
  const effect = new Effect(description);
  const world = new World({ seed: 1, step });
  t.after(() => world.dispose());
  const list = world.createDrawList();
  const batch = list.addBatch(effect.looks.at(-1));
  const start = (more) => {
    const instance = world.play(effect, { autoDispose: false, ...more });
    list.route(instance, effect.looks.length - 1, batch);
    return instance;
  };
  const play = start(options);
  return {
    effect,
    world,
    list,
    batch,
    play,
    start,
    read: (name) => valuesOf(batch, name),
    run(frames = 1, seconds = step, beforeEach) {
      for (let frame = 1; frame <= frames; frame++) {
        beforeEach?.(frame * seconds);
        world.update(seconds);
      }
    },
  };
}
