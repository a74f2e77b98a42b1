import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as ember from 'emberwake';
import { Euler, Quaternion, Vector3, Vector4 } from 'three';
import { assertNear } from '../support/simulation.mjs';

const { Bezier, ConstantValue, Gradient, IntervalValue, PiecewiseBezier, Vector3Function } = ember;
const [RED, BLUE] = [
  [1, 0, 0, 1],
  [0, 0, 1, 0],
];
const rising = new PiecewiseBezier();
const steps = new PiecewiseBezier([
  [new Bezier(2, 2, 2, 2), 0],
  [new Bezier(0, 0, 0, 8), 0.5],
]);
const fade = new Gradient(
  [
    [RED, 0],
    [BLUE, 1],
  ],
  [
    [1, 0],
    [0, 1],
  ],
);
const unit = new IntervalValue(0, 1);
const value = (generator, memory) => generator.genValue(memory, 0.75);
const color = (generator, memory) => generator.genColor(memory, new Vector4(), 0.75).toArray();
const vector = (generator, memory) => generator.genValue(memory, [], 0.75);
const rotation = (generator, memory) => generator.genValue(memory, new Quaternion(), 2, 0.75).toArray();

const cases = [
  [new ConstantValue(3), value, 0, 3],
  [new IntervalValue(2, 6), value, 1, 3],
  [steps, value, 0, 1],
  [new ember.RandomBetweenCurves(rising, steps), value, 1, 0.8125],
  [new ember.ConstantColor('#ff8000'), color, 0, [1, 0.21586, 0, 1]],
  [new ember.ColorRange(RED, BLUE), color, 1, [0.75, 0, 0.25, 0.75]],
  [fade, color, 0, [0.25, 0, 0.75, 0.25]],
  [new ember.RandomColorBetweenGradient(fade, new Gradient()), color, 1, [0.4375, 0.25, 0.8125, 0.4375]],
  [new Vector3Function(unit, rising, unit), vector, 2, [0.25, 0.75, 0.5]],
  [new ember.AxisAngleGenerator(new Vector3(0, 1, 0), unit), rotation, 1, [0, Math.sin(0.25), 0, Math.cos(0.25)]],
  [
    new ember.EulerGenerator(unit, rising, unit, 'ZYX'),
    rotation,
    2,
    new Quaternion().setFromEuler(new Euler(0.5, 1.5, 1, 'ZYX')).toArray(),
  ],
];
for (const [generator, read, slots, expected] of cases) {
  test(`${generator.constructor.name} alone claims ${slots} slots and gives its formula's value`, () => {
    const memory = [9];
    generator.startGen(memory, () => memory.length / 4);
    assert.equal(memory.length, 1 + slots);
    assertNear(read(generator, memory), expected);
  });
}

test('indexCount is the slot, and each memory keeps its own sample', () => {
  const [first, second] = [[0], [0]];
  unit.startGen(first, () => 0.5);
  unit.startGen(second, () => 0.125);
  assert.deepEqual([unit.indexCount, unit.genValue(first), unit.genValue(second)], [1, 0.5, 0.125]);
});

test('RandomColor keeps nothing and changes on every read; RandomQuatGenerator keeps one unit quaternion', () => {
  const [flicker, turn, memory] = [new ember.RandomColor(RED, BLUE), new ember.RandomQuatGenerator(), []];
  flicker.startGen(memory);
  assert.deepEqual(memory, []);
  assert.notDeepEqual(color(flicker, memory), color(flicker, memory));
  turn.startGen(memory, () => 0.3);
  assert.deepEqual(rotation(turn, memory), rotation(turn, memory));
  assertNear(Math.hypot(...rotation(turn, memory)), 1);
});

test('misuse of a generator is refused with a remedy', () => {
  assert.throws(() => new IntervalValue(0, 1).genValue([]), /call startGen/);
  assert.throws(() => unit.genValue(), /call startGen/);
  assert.throws(() => unit.startGen([], 3), /random is 3; pass a function/);
  assert.throws(() => rising.genValue([], NaN), /t is NaN; use a number/);
  assert.throws(() => fade.genColor([]), /out is undefined; pass/);
  assert.throws(
    () => new Vector3Function(1, 2, 3).genValue([], []),
    /a part of Vector3Function is 1; use a value generator/,
  );
});
