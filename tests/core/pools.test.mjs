// Plays that share a pool, and whose looks are derived, give the same bits as plays with a slab of their own.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Effect, World } from 'emberwake';
import { BUSY, addScenery } from '../support/busy-scene.mjs';
import { hashOf } from '../support/columns.mjs';
import { BLACK_TO_WHITE, GRAVITY, link, ramp, rgba } from '../support/descriptions.mjs';
import { STEP, assertNear, seededRandom, times } from '../support/simulation.mjs';

const PLAYS = 12;
const FADE = { type: 'ColorOverLife', color: BLACK_TO_WHITE };
const SHRINK = { type: 'SizeOverLife', size: ramp(1, 0) };
const MODES = { Rotation3DOverLife: 'mesh', WidthOverLength: 'trail', ColorOverLength: 'trail' };
const BEHAVIORS = [
  GRAVITY,
  FADE,
  SHRINK,
  { type: 'ForceOverLife', x: ramp(0, 3), y: [-1, 1] },
  { type: 'GravityForce', center: [0, 3, 0], magnitude: 2 },
  { type: 'SpeedOverLife', speed: ramp(1, 0.2) },
  { type: 'LimitSpeedOverLife', speed: 1, dampen: 0.3 },
  { type: 'Drag' },
  { type: 'OrbitOverLife', orbitSpeed: [0.5, 2] },
  { type: 'VelocityOverLife', linearY: 1, orbitalZ: 0.3, radial: 1 },
  { type: 'VelocityOverLife', linearY: 1, space: 'world' },
  { type: 'InheritVelocity' },
  { type: 'InheritVelocity', mode: 'current' },
  { type: 'ChangeEmitDirection', angle: [0, 1] },
  { type: 'Noise', frequency: [1, 3], power: 0.2, rotationAmount: 1 },
  { type: 'TurbulenceField', octaves: 2, timeScale: 1 },
  { type: 'ApplySequences', sequencers: [{ range: [0.1, 0.3], sequencer: { locations: [[1, 2]] } }] },
  { type: 'ColorOverLife', color: { type: 'RandomColor', a: rgba(1, 1, 1), b: rgba(0, 0, 0) } },
  { type: 'ColorBySpeed', color: BLACK_TO_WHITE, speedRange: [0, 5] },
  { type: 'SizeBySpeed', size: ramp(0.5, 2), speedRange: [0, 5] },
  { type: 'RotationOverLife', angularVelocity: [-2, 2] },
  { type: 'RotationBySpeed', angularVelocity: ramp(0, 2), speedRange: [0, 5] },
  { type: 'Rotation3DOverLife', angularVelocity: { type: 'Euler', angleX: [1, 4] } },
  { type: 'FrameOverLife', frame: ramp(0, 9) },
  { type: 'FrameOverLife', fps: [20, 40], startFrame: [0, 4], frameCount: 4, random: true },
  { type: 'ColorOverLength', color: BLACK_TO_WHITE },
  { type: 'WidthOverLength', width: ramp(0.2, 0) },
  { type: 'Homing', target: [1, 2, 0], speed: [20, 40] },
  { type: 'FollowPath', points: times(3, (index) => [index, index % 2, 0]), start: [0, 0.5] },
  { type: 'ConformToSphere', radius: [1, 2] },
  { type: 'VectorField', resolution: 2, size: 30, vectors: times(24, (index) => index % 5) },
  { type: 'KillVolume', center: [1, 0, 0] },
  { type: 'Wrap', size: 2, around: 'emitter' },
  { type: 'ApplyFields' },
  { type: 'ApplyCollision', bounce: 0.5 },
  link('child', 'death'),
];

const sprayWith = (behaviors, more) => [
  { emissionOverTime: 90, startLife: [0.1, 0.3], startSpeed: [1, 5], behaviors, ...more },
  { name: 'child', onlyUsedByOther: true, duration: 0.05, emissionOverTime: 40, startLife: 0.1, behaviors: [FADE] },
];

/** Neighbours differ in their turn, scale and place, and every third moves. */
function matrixOf(index, frame) {
  const [sin, cos] = [Math.sin(index >> 1), Math.cos(index >> 1)];
  const x = index + (index % 3 ? 0 : frame / 10);
  return [cos, sin, 0, 0, -sin, cos, 0, 0, 0, 0, 1 + (index >> 2), 0, x, 0, 0, 1];
}

/** Taking a view gives an emitter a slab of its own. */
const view = (instance) => instance.emitters.map(({ store }) => store.position);

/** Plays staggered copies, and returns each one's hash. */
function run(description, { isPrivate, seconds = STEP, during = () => {} }) {
  const world = new World({ seed: 1 });
  addScenery(world);
  const effect = new Effect(description);
  const plays = [];
  for (let frame = 0; frame < 40; frame++) {
    for (let born = 0; born < 3 && plays.length < PLAYS; born++) {
      const instance = world.play(effect, { matrix: matrixOf(plays.length, frame), autoDispose: false });
      if (isPrivate) view(instance);
      if (plays.length % 4 === 1) Object.assign(instance, { tint: [0.5, 1, 2, 0.5], sizeScale: 3 });
      plays.push(instance);
    }
    plays.forEach((instance, index) => instance.disposed || instance.setMatrix(matrixOf(index, frame)));
    during({ world, plays, frame });
    world.update(seconds);
  }
  const hashes = plays.filter(({ disposed }) => !disposed).map((instance) => hashOf(instance));
  assert.ok(world.count > PLAYS);
  world.dispose();
  return hashes;
}

const assertSameBits = (description, options) =>
  assert.deepEqual(run(description, options), run(description, { ...options, isPrivate: true }));

test('the list below has every behaviour that can be pooled', () => {
  const schema = readFileSync(new URL('../../js/schema.json', import.meta.url), 'utf8');
  const { oneOf } = JSON.parse(schema).definitions['behaviour-object'];
  const all = oneOf.map(({ $ref }) => $ref.split('/').pop()).filter((name) => name !== 'Script');
  assert.deepEqual(new Set(BEHAVIORS.map(({ type }) => type)), new Set(all));
});

for (const [index, behavior] of BEHAVIORS.entries()) {
  test(`${behavior.type} (${index}) gives the same bits pooled as private`, () => {
    for (const worldSpace of [true, false]) {
      assertSameBits(sprayWith([behavior], { worldSpace, renderMode: MODES[behavior.type] }), {});
    }
  });
}

const CALLS = {
  'nothing else': () => () => {},
  'a view in mid-life':
    () =>
    ({ plays, frame }) =>
      frame === 20 && view(plays[4]),
  seeks:
    () =>
    ({ plays, frame }) =>
      frame % 7 === 6 && plays[frame % PLAYS].seek(frame % 2 ? 0.1 : 1),
  'a new tint and size':
    () =>
    ({ plays, frame }) =>
      frame > 30 && Object.assign(plays[frame % PLAYS], { tint: [frame / 8, 0, 1, 1], sizeScale: frame % 3 }),
  'births by hand':
    () =>
    ({ plays, frame }) =>
      frame > 5 && plays[frame % 5].emitters[0].emit(frame * 3),
  'neighbours that leave':
    () =>
    ({ plays, frame }) =>
      frame > 10 && frame < 15 && plays[2 * frame - 21].dispose(),
  'pauses and slow motion':
    () =>
    ({ plays, frame }) => {
      if (frame === 12) plays[3].pause();
      if (frame === 9) plays[4].timeScale = 0.3;
    },
  'a snapshot and a restore': () => {
    let saved;
    return ({ world, frame }) => {
      if (frame === 15) saved = world.snapshot();
      if (frame === 25 || frame === 33) world.restore(saved);
    };
  },
};

for (const [name, makeCalls] of Object.entries(CALLS)) {
  test(`pooled and private plays agree with ${name}`, () => {
    for (const description of [
      BUSY,
      sprayWith([GRAVITY, FADE, SHRINK, link('child', 'birth')], { worldSpace: true }),
    ]) {
      for (const seconds of [STEP, 1 / 144, 1 / 25]) assertSameBits(description, { seconds, during: makeCalls() });
    }
  });
}

test('a derived look is drawn as a stored one is, for few rows and for many', () => {
  for (const emissionOverTime of [90, 30_000]) {
    const effect = new Effect(sprayWith([GRAVITY, FADE, SHRINK], { emissionOverTime })[0]);
    const [derived, stored] = [false, true].map((isPrivate) => {
      const world = new World({ seed: 1 });
      const list = world.createDrawList();
      const batch = list.addBatch(effect.looks[0]);
      for (const instance of times(3, () => world.play(effect))) {
        if (isPrivate) view(instance);
        instance.tint = [1, 0.5, 2, 0.5];
        list.route(instance, 0, batch);
      }
      for (let frame = 0; frame < 20; frame++) world.update(STEP * (frame ? 1 : 0.75));
      const records = Array.from(batch.records.subarray(0, batch.count * batch.layout.stride));
      world.dispose();
      return records;
    });
    assert.ok(stored.length > emissionOverTime && stored.length === derived.length);
    stored.forEach((value, index) => assertNear(derived[index], value));
  }
});

test('a pool gives its memory back as its plays end', () => {
  const random = seededRandom(3);
  const world = new World({ seed: 1 });
  const effect = new Effect(sprayWith([FADE]));
  const plays = times(2000, () => world.play(effect));
  world.update(8 * STEP);
  const { bytes } = world.stats;
  for (const instance of plays) if (random() > 0.01) instance.dispose();
  for (let step = 0; step < 600; step++) world.update(STEP);
  assert.ok(world.count > 0 && world.stats.bytes < bytes / 30);
  world.dispose();
});
