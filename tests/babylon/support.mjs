// Small babylon.quarks files, and what comes of playing them.
import assert from 'node:assert/strict';
import { Effect } from 'emberwake';
import { fromBabylon } from 'emberwake/babylon';
import { particlesAfter, play } from '../support/simulation.mjs';

/** Births at the origin that head along +Z. */
export const RAY = { type: 'cone', radius: 0, angle: 0 };
export const about = (axis, angle) => [...axis.map((part) => part * Math.sin(angle / 2)), Math.cos(angle / 2)];
/** It takes +Z to +X. */
export const QUARTER_ABOUT_Y = about([0, 1, 0], Math.PI / 2);
export const interval = (a, b) => ({ type: 'IntervalValue', a, b });
export const line = (from, to) => ({
  type: 'PiecewiseBezier',
  functions: [{ start: 0, function: { p0: from, p1: (2 * from + to) / 3, p2: (from + 2 * to) / 3, p3: to } }],
});
export const burst = (count) => ({ emissionBursts: [{ time: 0, count }] });

/** An emitter node with one long-lived particle, unless `ps` says otherwise. */
export function system(ps = {}, node = {}) {
  const usual = { looping: false, emissionOverTime: 0, ...burst(1), startLife: 100, shape: RAY };
  return { type: 'ParticleEmitter', name: 'Spark', uuid: 'spark', ...node, ps: { ...usual, ...ps } };
}

export const fileOf = (object, rest = {}) => ({ metadata: { quarksFormat: 3 }, object, ...rest });
export const group = (children, node = {}) => ({ type: 'Group', uuid: 'group', ...node, children });
export const read = (file, linked) => Effect.parse(fromBabylon(file, linked));

/** An effect that must have been read without a warning. */
export function cleanly(file) {
  const effect = read(file.object ? file : fileOf(file));
  assert.deepEqual(effect.warnings, []);
  return effect;
}

export const after = (steps, file, options) => particlesAfter(steps, cleanly(file), options);

/** The draw records of one emitter after some steps, each as its attributes by name. */
export function recordsAfter(steps, file, emitter = 0) {
  const effect = cleanly(file);
  const { world, instance, step } = play(effect);
  const list = world.createDrawList();
  const batch = list.addBatch(effect.looks[emitter]);
  list.route(instance, emitter, batch);
  step(steps);
  const { stride, attributes } = batch.layout;
  const recordAt = (first) =>
    Object.entries(attributes).map(([name, { offset, size }]) => [
      name,
      [...batch.records.subarray(first + offset, first + offset + size)],
    ]);
  const records = Array.from({ length: batch.count }, (_, row) => Object.fromEntries(recordAt(row * stride)));
  world.dispose();
  return records;
}
