// Sets up known rows for the kernels whose results only JavaScript can see: in samples, or in draw records.
import assert from 'node:assert/strict';
import { Effect } from 'emberwake';
import { Quaternion } from 'three';
import { curve } from '../support/descriptions.mjs';
import { isNear, particlesOf } from '../support/simulation.mjs';
import { drawn, setUp } from '../three/support.mjs';

/** More than a block, and not a whole number of groups. */
export const ROWS = 263;
export const LIFE = 4;

/** A curve with no jump, and its plain statement. */
export const ARCH = curve([0, 0.5, 3.5, 3.5, 0.5]);
export const arch = (x) => 0.5 + 9 * x * (1 - x);

/** A drawn emitter with `ROWS` particles of all ages. Nothing but the given keys keeps a sample. */
export function scatter(context, description) {
  const { particles, advance } = setUp(context);
  const effect = new Effect({ emissionOverTime: 0, startLife: LIFE, shape: { type: 'sphere' }, ...description });
  const [emitter] = particles.play(effect).emitters;
  emitter.emit(ROWS);
  for (let row = 0; row < ROWS; row++) emitter.store.particle(row).age = (0.9 * LIFE * row) / ROWS;
  advance(1, 0);

  /** Each particle as it is now, with `t`, its samples and, for a mesh, its drawn rotation. */
  function rows() {
    assert.equal(emitter.count, ROWS);
    const quaternions = description.renderMode === 'mesh' ? drawn(particles, 'particleQuaternion') : [];
    return particlesOf(emitter).map((particle, row) => ({
      ...particle,
      t: particle.age / particle.life,
      samples: emitter.store.particle(row).memory,
      quaternion: quaternions[row] && new Quaternion(...quaternions[row]),
    }));
  }

  /** Takes steps, and after each calls `check` with every row as it was and as it is. */
  function eachStep(steps, check) {
    for (let step = 0; step < steps; step++) {
      const before = rows();
      advance();
      rows().forEach((after, row) => check(before[row], after, row));
    }
  }
  return { particles, advance, rows, eachStep };
}

/** With one random key, no test depends on the order of samples. */
export function onlySample({ samples }) {
  assert.equal(samples.length, 1);
  return samples[0];
}

export function assertRow(row, actual, expected, tolerance = 2e-5) {
  if (!isNear(actual, expected, tolerance)) assert.fail(`row ${row} has ${actual}, not ${expected}`);
}
