// The objects of three.quarks in a description: its own classes are read, and a game's code is named in a warning.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ConstantValue, Effect, Vector3Function } from 'emberwake';
import { PlaneGeometry } from 'three';
import '../support/simulation.mjs';
import { quarks } from '../support/upstream.mjs';

const { Vector3, Vector4 } = quarks;
const two = new quarks.ConstantValue(2);
const range = new quarks.IntervalValue(1, 3);
const curveOf = (piece) => new quarks.PiecewiseBezier([[piece, 0]]);
const curve = curveOf(new quarks.Bezier(1, 2, 3, 4));
const axis = new Vector3(0, 0, 1);
const [red, blue] = [new Vector4(1, 0, 0, 0.5), new Vector4(0, 0, 1, 1)];
const gradient = new quarks.Gradient(
  [
    [axis, 0],
    [new Vector3(1, 0, 0), 1],
  ],
  [
    [1, 0],
    [0, 1],
  ],
);
const turn = new quarks.AxisAngleGenerator(axis, two);

function sequences(sequencer) {
  sequencer.locations.push(new quarks.Vector2(1, 2));
  const behavior = new quarks.ApplySequences(0.1);
  behavior.appendSequencer(range, sequencer);
  return behavior;
}

const shapes = ['Cone', 'Circle', 'Donut', 'Point', 'Sphere', 'Hemisphere', 'Grid', 'Rectangle'];
const DESCRIPTIONS = [
  ...shapes.map((name) => ({ shape: new quarks[`${name}Emitter`]() })),
  ...[two, range, curve, new quarks.Vector3Function(two, range, curve)].map((startSize) => ({ startSize })),
  ...[
    new quarks.ConstantColor(red),
    new quarks.ColorRange(red, blue),
    new quarks.RandomColor(red, blue),
    gradient,
    new quarks.RandomColorBetweenGradient(gradient, gradient),
  ].map((startColor) => ({ startColor })),
  ...[turn, new quarks.RandomQuatGenerator(), new quarks.EulerGenerator(two, range, two, 'ZYX')].map(
    (startRotation) => ({ renderMode: 'mesh', startRotation }),
  ),
  ...[
    new quarks.ApplyForce(axis, two),
    new quarks.ChangeEmitDirection(two),
    new quarks.ColorBySpeed(gradient, range),
    new quarks.ColorOverLife(gradient),
    new quarks.ForceOverLife(two, range, curve),
    new quarks.FrameOverLife(curve),
    new quarks.GravityForce(axis, 3),
    new quarks.LimitSpeedOverLife(curve, 0.5),
    new quarks.Noise(two, range),
    new quarks.OrbitOverLife(two, axis),
    new quarks.Rotation3DOverLife(turn),
    new quarks.RotationBySpeed(curve, range),
    new quarks.RotationOverLife(range),
    new quarks.SizeBySpeed(curve, range),
    new quarks.SizeOverLife(curve),
    new quarks.SpeedOverLife(curve),
    new quarks.TurbulenceField(new Vector3(1, 2, 3), 2, axis, axis),
    sequences(new quarks.TextureSequencer(1, 1, axis)),
  ].map((behavior) => ({ renderMode: 'mesh', behaviors: [behavior] })),
  { renderMode: 'trail', behaviors: [new quarks.WidthOverLength(curve)] },
];

test('each class of three.quarks is read as its JSON, without a warning', () => {
  for (const description of DESCRIPTIONS) {
    const [effect, text] = [new Effect(description), JSON.stringify(description)];
    assert.deepEqual(effect.warnings, [], text);
    assert.deepEqual(effect.toJSON(), new Effect(JSON.parse(text)).toJSON());
  }
});

test('its mesh surface keeps its mesh', () => {
  const effect = new Effect({ shape: new quarks.MeshSurfaceEmitter(new PlaneGeometry(2, 2)) });
  assert.deepEqual([effect.warnings, effect.toJSON().emitters[0].shape.triangles.length], [[], 18]);
});

test('its vectors and quaternions place an emitter', () => {
  const rotation = new quarks.Quaternion().setFromAxisAngle(axis, Math.PI / 2);
  const settled = (place) => new Effect(place).toJSON().emitters[0];
  assert.deepEqual(
    settled({ position: axis, rotation }),
    settled({ position: [0, 0, 1], rotation: rotation.toArray() }),
  );
});

/** An instance of a subclass that replaces one method. It can be read back, as the classes of a plugin can. */
function overriding(Base, method, ...parameters) {
  class Own extends Base {
    static fromJSON() {}
    [method]() {}
  }
  return new Own(...parameters);
}

const own = { type: 'value', genValue: () => 25, toJSON: () => two.toJSON() };
const patched = Object.assign(new quarks.ConstantColor(red), { genColor() {} });
const surface = overriding(quarks.MeshSurfaceEmitter, 'initialize', new PlaneGeometry());
const sequencer = overriding(quarks.TextureSequencer, 'transform');

for (const [start, description] of Object.entries({
  'emissionOverTime has its own genValue()': { emissionOverTime: own },
  '[1].emissionBursts[0].count has its own genValue()': [{}, { emissionBursts: [{ count: own }] }],
  'startColor has its own genColor()': { startColor: patched },
  'startLife has its own genValue()': { startLife: overriding(ConstantValue, 'genValue', 1) },
  'startSize.y has its own genValue()': { startSize: new Vector3Function(two, own, two) },
  'startSpeed.functions[0].function has its own genValue()': {
    startSpeed: curveOf(overriding(quarks.Bezier, 'genValue', 1, 1, 1, 1)),
  },
  'shape has its own update()': { shape: overriding(quarks.ConeEmitter, 'update') },
  'shape has its own initialize()': { shape: surface },
  'behaviors[0] has its own frameUpdate()': { behaviors: [overriding(quarks.SizeOverLife, 'frameUpdate', curve)] },
  'behaviors[0].x has its own genValue()': { behaviors: [new quarks.ForceOverLife(own, two, two)] },
  'behaviors[0].sequencers[0].sequencer has its own transform()': { behaviors: [sequences(sequencer)] },
  'behaviors[0].resolver is never called': { behaviors: [new quarks.ApplyCollision({ resolve: () => true }, 0.5)] },
})) {
  test(`it warns that ${start}`, () => {
    const starts = new Effect(description).warnings.map((warning) => warning.slice(0, start.length));
    assert.deepEqual(starts, [start]);
  });
}
