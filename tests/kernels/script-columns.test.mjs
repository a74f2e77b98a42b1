// The columns that a script's generators fill, against scalar statements of those generators.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ColorRange, ConstantColor, Gradient, RandomColor, RandomColorBetweenGradient } from 'emberwake';
import { ramp } from '../support/descriptions.mjs';
import { ARCH, ROWS, arch, assertRow, onlySample, scatter } from './support.mjs';

const mix = (from, to, share) => from.map((part, index) => part + (to[index] - part) * share);

const [RED, BLUE] = [
  [1, 0, 0, 1],
  [0, 0.5, 2, 0.25],
];
const FADE = new Gradient(
  [RED, BLUE].map((color, t) => [color, t]),
  [RED, BLUE].map((color, t) => [color[3], t]),
);

/** Each kind of generator, and what it gives a particle. */
const TWINS = {
  ConstantValue: [3, () => [3]],
  IntervalValue: [[2, 6], (particle) => mix([2], [6], onlySample(particle))],
  PiecewiseBezier: [ARCH, ({ t }) => [arch(t)]],
  RandomBetweenCurves: [
    { type: 'RandomBetweenCurves', curve1: ARCH, curve2: ramp(0, -1) },
    (particle) => mix([arch(particle.t)], [-particle.t], onlySample(particle)),
  ],
  ConstantColor: [new ConstantColor(BLUE), () => BLUE],
  ColorRange: [new ColorRange(RED, BLUE), (particle) => mix(RED, BLUE, onlySample(particle))],
  Gradient: [FADE, ({ t }) => mix(RED, BLUE, t)],
  RandomColorBetweenGradient: [
    new RandomColorBetweenGradient(FADE, new Gradient()),
    (particle) => mix(mix(RED, BLUE, particle.t), [1, 1, 1, 1], onlySample(particle)),
  ],
};

/** Calls `check` with what the script saw in each row. The script then spoils the column, which is filled anew. */
function eachValueSeen(context, generator, width, check) {
  let seen;
  const update = (columns, count) => {
    seen = Array.from(columns.given.subarray(0, count * width));
    columns.given.fill(-9, 0, count * width);
  };
  const { eachStep } = scatter(context, { behaviors: [{ type: 'Script', update, generators: { given: generator } }] });
  eachStep(2, (before, _, row) => check(seen.slice(row * width, (row + 1) * width), before, row));
}

for (const [name, [generator, twin]] of Object.entries(TWINS)) {
  test(`a script sees its ${name} at each particle's age`, (t) => {
    const width = /Color|Gradient/.test(name) ? 4 : 1;
    eachValueSeen(t, generator, width, (value, particle, row) => assertRow(row, value, twin(particle)));
  });
}

test('a script sees its RandomColor blended anew for each particle and step', (t) => {
  const shares = new Set();
  eachValueSeen(t, new RandomColor(RED, BLUE), 4, (color, _, row) => {
    const share = 1 - color[0];
    assertRow(row, color, mix(RED, BLUE, Math.min(Math.max(share, 0), 1)));
    shares.add(share);
  });
  assert.ok(shares.size > 1.9 * ROWS);
});
