// What validation says about keys that are unknown, misplaced or without effect.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect, World } from 'emberwake';
import { burst, link, quarksFile, ramp } from '../support/descriptions.mjs';
import { countsOver } from '../support/simulation.mjs';

function errorOf(make) {
  try {
    make();
  } catch ({ message }) {
    return message;
  }
  return assert.fail('it was accepted');
}

const refusalOf = (description) => errorOf(() => new Effect(description));
const listedIn = (message) => message.split('use one of ').at(-1).split(', ');
const warningsOf = (description) => new Effect(description).warnings;

test('an unknown key lists each valid key once', () => {
  const ofEmitter = listedIn(refusalOf({ qqqqqqqq: 1 }));
  assert.deepEqual(ofEmitter, [...new Set(ofEmitter)]);
  const stored = Object.keys(new Effect({ name: 'a' }).toJSON().emitters[0]);
  assert.deepEqual(
    [...stored, 'matrix', 'material'].filter((key) => !ofEmitter.includes(key)),
    [],
  );
  const ofDrag = refusalOf({ behaviors: [{ type: 'Drag', qqqqqqqq: 1 }] });
  assert.equal(ofDrag, 'behaviors[0].qqqqqqqq is not a known key; use one of type, rate');
});

test('a misplaced key is pointed to where it belongs', () => {
  const cases = [
    [
      { speedFactor: 1 },
      /^speedFactor is not a known key; it belongs in rendererEmitterSettings; here, use one of name, /,
    ],
    [{ speed: 5 }, /^speed is not a known key; did you mean "startSpeed"\?$/],
    [{ count: 5 }, /it belongs in emissionBursts\[i\];/],
    [
      { shape: { type: 'cone', startSpeed: 1 } },
      /^shape.startSpeed .* it belongs in the emitter itself; here, .*angle, length, fromTip$/,
    ],
    [{ shape: { type: 'cone', donutRadius: 1 } }, /it belongs in shape of type "donut";/],
    [{ behaviors: [{ type: 'Drag', dampen: 1 }] }, /it belongs in behaviors\[i\] of type "LimitSpeedOverLife";/],
  ];
  for (const [description, message] of cases) assert.match(refusalOf(description), message);
  const world = new World();
  const ofPlane = errorOf(() => world.addCollider({ type: 'plane', radius: 1 }));
  assert.match(ofPlane, /it belongs in collider of type "sphere" or collider of type "capsule";/);
});

test('a sub-emitter without a target says that it is missing', () => {
  const description = { name: 'a', behaviors: [{ type: 'EmitSubParticleSystem' }] };
  assert.match(refusalOf(description), /^behaviors\[0\].subParticleSystem is missing; /);
});

test('a matrix excludes the keys that it stands for', () => {
  const matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  assert.match(refusalOf({ matrix, scale: 2 }), /^scale is 2; matrix is given too; leave one of them out/);
});

test("two emitters with a sub-emitter's target name get a warning, and the first is used", () => {
  const twins = [burst(2, { name: 'b' }), burst(3, { name: 'b', onlyUsedByOther: true })];
  const description = [burst(1, { behaviors: [link('b', 'birth')] }), ...twins];
  assert.match(warningsOf(description).join(), /^\[0\].behaviors\[0\].subParticleSystem is "b"; several emitters have/);
  assert.deepEqual(
    [1, 2].map((emitter) => countsOver(2, description, { emitter }).at(-1)),
    [2, 0],
  );
  assert.deepEqual(warningsOf(twins), []);
});

test('a curve that is read only at 0 gets a warning', () => {
  const places = {
    startDelay: (value) => ({ startDelay: value }),
    startTileIndex: (value) => ({ startTileIndex: value }),
    'behaviors[0].magnitude': (magnitude) => ({ behaviors: [{ type: 'ApplyForce', magnitude }] }),
    'behaviors[0].angle': (angle) => ({ behaviors: [{ type: 'ChangeEmitDirection', angle }] }),
    'behaviors[0].multiplier': (multiplier) => ({ behaviors: [{ type: 'InheritVelocity', multiplier }] }),
  };
  const blend = { type: 'RandomBetweenCurves', curve1: ramp(0, 1), curve2: ramp(1, 2) };
  for (const [path, make] of Object.entries(places)) {
    const warning = `${path} is a curve, but only its value at 0 is used; give a number or [a, b]`;
    assert.deepEqual(
      [ramp(0, 1), blend, 1, { type: 'IntervalValue', b: 1 }].map((value) => warningsOf(make(value))),
      [[warning], [warning], [], []],
    );
  }
  assert.deepEqual(
    warningsOf({ behaviors: [{ type: 'InheritVelocity', multiplier: ramp(0, 1), mode: 'current' }] }),
    [],
  );
  assert.match(
    Effect.parse(quarksFile({ startTileIndex: ramp(0, 1) })).warnings.join(),
    /^"a".startTileIndex is a curve/,
  );
});

test("another mode's setting gets a warning", () => {
  assert.deepEqual(warningsOf({ rendererEmitterSettings: { startLength: 5 } }), [
    'rendererEmitterSettings.startLength has no effect unless renderMode is "trail" or "blade"',
  ]);
});

test('a fault in a file is named by its place there, whatever was skipped before it', () => {
  const file = quarksFile({ behaviors: [{ type: 'Wobble' }, null, { type: 'GravityForce', magnitude: 'much' }] });
  assert.throws(() => Effect.parse(file), { message: /^"a".behaviors\[2\].magnitude is "much"; use a number/ });
});
