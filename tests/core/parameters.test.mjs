// Parameters: declaring them, what refers to them, and setting them on a play.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Color, Vector3 } from 'three';
import { Effect, Gradient, World } from 'emberwake';
import { hashOf } from '../support/columns.mjs';
import { BLACK_TO_WHITE, burst, idle, link, ramp } from '../support/descriptions.mjs';
import { STEP, assertFinite, assertNear, particlesOf, play, times } from '../support/simulation.mjs';

const p = (name, more) => ({ type: 'Parameter', name, ...more });
const DECLARED = {
  power: { default: 1, min: 0, max: 10 },
  wind: { default: [1, 0, 0] },
  team: { default: '#ffffff' },
};
const SET = { power: 2, wind: [0.5, -2, 4], team: [0.5, 0.25, 2, 0.5] };

function particlesWith(description, values, steps = 20) {
  const { instance, emitter, step, world } = play({ emissionOverTime: 60, startLife: 1, ...description });
  for (const [name, value] of Object.entries(values)) instance.set(name, value);
  step(steps);
  const particles = particlesOf(emitter).flatMap((particle) => Object.values(particle).flat());
  world.dispose();
  return particles;
}

const NUMBER = [p('power'), 2];
const VECTOR = [p('wind'), SET.wind];
const COLOR = [p('team'), SET.team];
const behavior = (type, key, more) => (value) => ({ behaviors: [{ type, [key]: value, ...more }] });
const shape = (type, key, more) => (value) => ({ shape: { type, [key]: value, ...more } });
const PLACES = {
  ...Object.fromEntries(
    ['startLife', 'startSpeed', 'startSize', 'startRotation', 'startTileIndex'].map((key) => [
      key,
      [(value) => ({ [key]: value }), NUMBER],
    ]),
  ),
  'a rate': [(value) => ({ emissionOverTime: value }), [p('power', { scale: 50 }), 100]],
  'a burst': [(value) => ({ emissionBursts: [{ time: 0.1, count: value }] }), NUMBER],
  'a scaled interval': [(value) => ({ startSpeed: value }), [p('power', { scale: [1, 3] }), [2, 6]]],
  'a scaled curve': [behavior('SizeOverLife', 'size'), [p('power', { scale: ramp(1, 0) }), ramp(2, 0)]],
  'a blend of values': [(value) => ({ startSpeed: value }), [p('power', { from: [0, 1], to: [10, 21] }), [2, 5]]],
  'one parameter times another': [(value) => ({ startSpeed: value }), [p('power', { scale: p('wind.z') }), 8]],
  'a part of a vector': [behavior('ForceOverLife', 'y'), [p('wind.y'), -2]],
  'a size per axis': [(value) => ({ startSize: value }), [p('team.r', { scale: 3 }), 1.5]],
  startColor: [(value) => ({ startColor: value }), COLOR],
  'a colour over life': [behavior('ColorOverLife', 'color'), COLOR],
  'a colour by speed': [behavior('ColorBySpeed', 'color'), COLOR],
  'a blend of colours': [
    (value) => ({ startColor: value }),
    [p('power', { from: [0, 0, 5], to: [5, 0, 0] }), [1, 0, 4]],
  ],
  'a scaled colour': [(value) => ({ startColor: value }), [p('team', { scale: [2, 2, 0] }), [1, 0.5, 0, 0.5]]],
  'a direction': [behavior('ApplyForce', 'direction'), VECTOR],
  'a magnitude': [behavior('ApplyForce', 'magnitude'), NUMBER],
  'a number times a vector': [behavior('ApplyForce', 'direction'), [p('power', { scale: [0, 1, 2] }), [0, 2, 4]]],
  'a blend of vectors': [behavior('GravityForce', 'center'), [p('power', { from: 0, to: [10, 20, 0] }), [2, 4, 0]]],
  'the pull of gravity': [behavior('GravityForce', 'magnitude', { center: [0, 5, 0] }), NUMBER],
  'an axis': [behavior('OrbitOverLife', 'axis'), VECTOR],
  'an orbital offset': [behavior('VelocityOverLife', 'orbitalOffset', { orbitalY: 1 }), VECTOR],
  turbulence: [behavior('TurbulenceField', 'velocityMultiplier'), VECTOR],
  'the scale of turbulence': [behavior('TurbulenceField', 'scale'), VECTOR],
  braking: [behavior('LimitSpeedOverLife', 'dampen', { speed: 0.1 }), NUMBER],
  'a sphere': [shape('sphere', 'radius'), NUMBER],
  'an arc': [shape('circle', 'arc'), NUMBER],
  'a donut and its tube': [shape('donut', 'radius'), NUMBER],
  'a cone': [shape('cone', 'angle'), [p('power', { from: 0, to: 5 }), 1]],
  'a box': [shape('box', 'depth'), NUMBER],
  'a rectangle': [shape('rectangle', 'width'), NUMBER],
  'an edge': [shape('edge', 'radius'), NUMBER],
  'a grid': [shape('grid', 'height'), NUMBER],
  'a sweep': [shape('circle', 'speed', { mode: 'loop' }), NUMBER],
};

for (const [name, [describe, [reference, constant]]] of Object.entries(PLACES)) {
  test(`in ${name}, a parameter plays as the constant does`, () => {
    const driven = { parameters: DECLARED, ...describe(reference) };
    const set = particlesWith(driven, SET);
    assertNear(set, particlesWith(describe(constant), {}));
    assert.notDeepEqual(set, particlesWith(driven, {}));
    const stored = Effect.parse(JSON.stringify(new Effect(driven)));
    assert.deepEqual(stored.toJSON(), new Effect(driven).toJSON());
  });
}

test('a vector gives a size for each axis', () => {
  const { instance, step } = play(burst(1, { parameters: DECLARED, startSize: p('wind', { scale: 2 }) }));
  instance.set('wind', new Vector3(1, 2, 3));
  assert.deepEqual(particlesOf(step().emitter)[0].size, [2, 4, 6]);
});

test('the type follows from the default, and from standing for a colour', () => {
  const effect = new Effect({
    parameters: {
      a: 2,
      b: [1, 2, 3],
      c: '#ff0000',
      d: 0xff0000,
      e: new Color(0, 1, 0),
      f: { type: 'color' },
      g: { min: 3 },
    },
    startColor: p('d', { scale: p('e') }),
  });
  assert.deepEqual(effect.parameters, [
    { name: 'a', type: 'number', default: 2 },
    { name: 'b', type: 'vector', default: [1, 2, 3] },
    { name: 'c', type: 'color', default: [1, 0, 0, 1] },
    { name: 'd', type: 'color', default: [1, 0, 0, 1] },
    { name: 'e', type: 'color', default: [0, 1, 0, 1] },
    { name: 'f', type: 'color', default: [1, 1, 1, 1] },
    { name: 'g', type: 'number', default: 3, min: 3 },
  ]);
  assert.deepEqual(Effect.parse(effect).parameters, effect.parameters);
});

test('values are limited, read back, and kept through restart and seek', () => {
  const { instance, step } = play({ parameters: DECLARED });
  assert.deepEqual([instance.get('power'), instance.get('wind'), instance.get('team')], [1, [1, 0, 0], [1, 1, 1, 1]]);
  instance.set('power', 11);
  instance.set('team', new Color(0.5, 0, 2));
  step(5);
  instance.restart();
  instance.seek(1);
  assert.deepEqual([instance.get('power'), instance.get('team')], [10, [0.5, 0, 2, 1]]);
  instance.set('power', -1);
  instance.set('team', 0x00ff00);
  assert.deepEqual([instance.get('power'), instance.get('team')], [0, [0, 1, 0, 1]]);
});

test('all emitters share a parameter, whichever declares it, and other plays do not', () => {
  const effect = new Effect([
    burst(1, { startSize: p('power'), behaviors: [link('child', 'birth')] }),
    burst(1, { name: 'child', parameters: DECLARED, startSize: p('power') }),
  ]);
  const world = new World();
  const plays = [world.play(effect, { parameters: { power: 3, wind: undefined } }), world.play(effect)];
  times(3, () => world.update(STEP));
  const sizes = plays.map(({ emitters }) => emitters.map((emitter) => particlesOf(emitter)[0].size[0]));
  assert.deepEqual(sizes, [
    [3, 3],
    [1, 1],
  ]);
});

test('the options hold during the prewarm', () => {
  const effect = new Effect({ parameters: DECLARED, prewarm: true, emissionOverTime: p('power', { scale: 10 }) });
  const world = new World();
  const instance = world.play(effect, { parameters: { power: 10 } });
  world.update(STEP);
  assertNear(instance.count, 100, 0.03);
});

test('a restore takes back a value, and the replay has the same bits', () => {
  const { world, instance, step } = play({ parameters: DECLARED, emissionOverTime: 100, startSpeed: p('power') });
  instance.set('power', 2);
  step(10);
  const saved = world.snapshot();
  const expected = hashOf(step(10).instance);
  instance.set('power', 9);
  step(3);
  world.restore(saved);
  assert.equal(instance.get('power'), 2);
  assert.equal(hashOf(step(10).instance), expected);
});

test("a script's set waits for the end of the step", () => {
  const seen = [];
  const script = () => {
    instance.set('power', seen.length + 2);
    seen.push(instance.get('power'));
  };
  const { world, instance } = play(burst(1, { parameters: DECLARED, behaviors: [script] }));
  world.update(3 * STEP);
  assert.deepEqual(seen, [1, 2, 3]);
});

test('pooled plays each follow their own values, in their columns and their records', () => {
  const effect = new Effect({
    parameters: DECLARED,
    emissionOverTime: 60,
    startLife: 0.3,
    behaviors: [
      { type: 'ApplyForce', magnitude: p('power') },
      { type: 'SizeOverLife', size: p('power', { scale: ramp(1, 0) }) },
      { type: 'ColorOverLife', color: p('power', { from: BLACK_TO_WHITE, to: p('team') }) },
    ],
  });
  const run = (isPrivate) => {
    const world = new World({ seed: 1 });
    const list = world.createDrawList();
    const batch = list.addBatch(effect.looks[0]);
    const plays = times(9, () => world.play(effect));
    for (const instance of plays) list.route(instance, 0, batch);
    if (isPrivate) plays.forEach(({ emitters }) => emitters[0].store.position);
    for (let frame = 0; frame < 30; frame++) {
      plays.forEach((instance, index) => instance.set('power', (index >> 1) + frame / 10));
      world.update(STEP);
    }
    plays[0].set('team', '#ff0000');
    list.fill();
    const records = [...batch.records.subarray(0, batch.count * batch.layout.stride)];
    return { records, hashes: plays.map((instance) => hashOf(instance)) };
  };
  const [pooled, alone] = [run(false), run(true)];
  assert.deepEqual(pooled.hashes, alone.hashes);
  assertNear(pooled.records, alone.records);
});

test('the largest values leave every column finite', () => {
  const huge = p('free', { scale: p('free', { scale: 1e16 }) });
  const { instance, step } = play({
    parameters: { free: 1e16, team: [1e16, 1e16, 1e16] },
    shape: { type: 'sphere', radius: p('free', { scale: 1e16 }) },
    emissionOverTime: 60,
    startSize: huge,
    startColor: p('team', { scale: p('team', { scale: p('team') }) }),
    behaviors: [
      { type: 'SizeOverLife', size: huge },
      { type: 'ColorOverLife', color: p('team', { scale: p('team') }) },
    ],
  });
  step(5);
  assert.ok(instance.count > 0);
  assertFinite(instance);
});

const nested = (depth) => (depth === 0 ? 1 : p('power', { scale: nested(depth - 1) }));
const many = Object.fromEntries(times(65, (index) => [`p${index}`, 0]));
const REFUSED = [
  [{ startSpeed: p('pwr') }, /startSpeed\.name is "pwr"; use one of power, wind, team/],
  [{ parameters: {}, startSpeed: p('power') }, /startSpeed\.name is "power"; declare it/],
  [{ startSpeed: p() }, /startSpeed\.name is missing; use one of power/],
  [{ startSpeed: p('wind') }, /that is a vector and not a number; name one of its parts/],
  [{ startSpeed: p('wind.a') }, /a vector has no such part/],
  [{ startSpeed: p('power'), startColor: p('power') }, /that is a (number|color) and not a (color|number)/],
  [{ behaviors: [{ type: 'ApplyForce', direction: p('power') }] }, /direction\.name.*give from and to/],
  [{ startSpeed: p('power', { from: 1 }) }, /startSpeed\.to is missing; give both/],
  [{ startSpeed: p('power', { from: 1, to: 2, scale: 3 }) }, /startSpeed\.scale is 3; from and to are given too/],
  [{ startSpeed: nested(9) }, /too deep; references may nest 8 deep/],
  [{ duration: p('power') }, /duration is a parameter; this key takes none/],
  [{ startColor: [p('team'), '#fff'] }, /startColor\.a is a parameter; this key takes none/],
  [{ parameters: { a: { default: 5, max: 2 } } }, /parameters\.a\.default is 5; use a number from -1e16 to 2/],
  [{ parameters: { a: { min: 5, max: 2 } } }, /parameters\.a\.max is 2; use a number that is not below min/],
  [{ parameters: { a: { defualt: 1 } } }, /parameters\.a\.defualt is not a known key; did you mean "default"/],
  [{ parameters: { a: 'red' } }, /parameters\.a\.default is "red"; use a colour/],
  [{ parameters: { 'a.b': 1 } }, /parameters\.a\.b is not a usable name/],
  [{ parameters: [] }, /parameters is .*; use an object/],
  [{ parameters: many }, /parameters\.p64 is one too many; an effect may have 64/],
  [
    { parameters: { n: 5 }, renderMode: 'trail', rendererEmitterSettings: { startLength: p('n') } },
    /startLength is without a bound; give the parameter a max/,
  ],
];

test('a description that cannot work is refused, with the field and the remedy', () => {
  for (const [description, message] of REFUSED) {
    assert.throws(() => new Effect({ parameters: DECLARED, ...description }), message);
  }
  assert.throws(
    () => new Effect([{ parameters: { a: 1 } }, { parameters: { a: 2 } }]),
    /\[1\]\.parameters\.a is not as/,
  );
  assert.equal(new Effect([{ parameters: DECLARED }, { parameters: DECLARED }]).parameters.length, 3);
  assert.throws(() => new Gradient([[p('team'), 0]]).genColor([], [0, 0, 0, 0], 0), /a parameter; this key takes none/);
});

test('a curve that a parameter scales is still warned of where it is read at 0', () => {
  const delayed = (scale) => new Effect({ parameters: DECLARED, startDelay: p('power', { scale }) }).warnings;
  assert.deepEqual(delayed(2), []);
  assert.match(delayed(ramp(0, 1)).join(), /startDelay\.scale is a curve/);
});

test('a wrong name lists the right ones, and a wrong value changes nothing', () => {
  const { world, instance } = play(idle({ parameters: DECLARED }));
  assert.throws(() => instance.set('pwr', 1), /"pwr"; use one of "power", "wind", "team"/);
  assert.throws(() => instance.get('constructor'), /use one of "power"/);
  assert.throws(() => instance.set('power', NaN), /power is NaN; use a number/);
  assert.throws(() => instance.set('wind', 3), /wind is 3; use \[x, y, z\]/);
  assert.throws(() => instance.set('team', 'red'), /team is "red"; use a colour/);
  assert.throws(() => world.play(instance.effect, { parameters: { pwr: 1 } }), /use one of "power"/);
  assert.throws(() => world.play(new Effect(), { parameters: { power: 1 } }), /declares no `parameters`/);
  assert.deepEqual([instance.get('power'), world.stats.instances], [1, 1]);
});
