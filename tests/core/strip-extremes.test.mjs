// Strips with extreme settings, under random calls: nothing panics, and bounds hold what is drawn.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { Effect, World, init } from 'emberwake';
import { pose, valuesOf } from '../support/records.mjs';

await init();

const { boolean, constantFrom, record, tuple } = fc;
const some = (keys) => record(keys, { requiredKeys: [] });
const amount = constantFrom(0, 1e-30, 1e-3, 0.1, 1, 7, 1e16);
const point = constantFrom([0, 0, 0], [1, 2, 3], [0, 1e-30, 0], [1e16, -1e16, 0]);
const space = constantFrom('local', 'world', 'particle');
const width = { type: 'WidthOverLength', width: [0, 2], includesHead: false };

const each = (keys, kind) => Object.fromEntries(keys.map((key) => [key, kind]));

const settings = some({
  ...each(['lifetime', 'maxLength', 'minVertexDistance', 'textureScale'], amount),
  ...each(['sag', 'noise', 'noiseFrequency', 'noiseSpeed'], amount),
  ...each(['hilt', 'tip', 'from', 'to', 'sideAxis'], point),
  ...each(['fromSpace', 'toSpace'], space),
  ...each(['dieWithParticle', 'colorFromParticle', 'recordWorldSpace'], boolean()),
  ...each(['followLocalOrigin', 'attachToEmitter'], boolean()),
  noiseOctaves: constantFrom(1, 16),
  startLength: constantFrom(0, 1, 2, 3.5, [0, 9]),
  segments: constantFrom(1, 5),
  tessellation: constantFrom(0, 1, 16),
  textureMode: constantFrom('stretch', 'tile', 'repeatPerSegment'),
});
const emitter = record({
  name: fc.constant('strip'),
  renderMode: constantFrom('trail', 'blade', 'ribbon', 'beam'),
  rendererEmitterSettings: settings,
  worldSpace: boolean(),
  sortMode: constantFrom('none', 'oldestInFront'),
  emissionOverTime: constantFrom(20, 400),
  startLife: constantFrom(0, 0.02, [0.05, 0.3]),
  behaviors: constantFrom([], [width, { type: 'ColorOverLength' }]),
});
const parent = {
  emissionOverTime: 30,
  startLife: 0.1,
  behaviors: [{ type: 'EmitSubParticleSystem', subParticleSystem: 'strip', mode: 'birth' }],
};
const effect = tuple(emitter, boolean()).map(([strip, isChild]) =>
  isChild ? [{ ...strip, duration: 0.1 }, parent] : [strip],
);

const CALLS = {
  wait() {},
  move: ({ play }, frame) => play.setMatrix(pose([frame], frame, frame % 3)),
  teleport: ({ play }, frame) => play.teleport(pose([-frame])),
  stop: ({ play }) => play.stop(),
  seek: ({ play }) => play.seek(0.2),
  edit: ({ play, other }) => play.setEffect(other),
  shift: ({ world }) => world.shiftOrigin([5, 0, 0]),
  rollBack: ({ world, snapshot }) => world.restore(snapshot),
};
const frames = fc.array(tuple(constantFrom(...Object.keys(CALLS)), constantFrom(0, 1 / 144, 1 / 20)), { minLength: 8 });

test('strips stand extreme settings and any order of calls', () => {
  let checked = 0;
  const property = fc.property(effect, effect, frames, boolean(), (first, second, calls, progress) => {
    const world = new World({ seed: 1 });
    const list = world.createDrawList();
    const play = world.play(new Effect(first), { autoDispose: false });
    const set = { world, play, other: new Effect(second), snapshot: world.snapshot() };
    list.setView({ sortAlong: [0, 0, 1] });
    for (const [frame, [call, seconds]] of calls.entries()) {
      CALLS[call](set, frame);
      const batch = list.addBatch(play.effect.looks[0], { progress });
      list.route(play, 0, batch);
      world.update(seconds);
      const { min, max } = play.getBounds();
      for (const [x] of valuesOf(batch, 'trailStart').filter((start) => start.every(Number.isFinite))) {
        assert.ok(!(x < min.x || x > max.x), `${x} lies outside ${min.x} to ${max.x}`);
        checked++;
      }
      batch.dispose();
    }
    world.dispose();
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 200) });
  assert.ok(checked > 10_000, `only ${checked} segments were drawn`);
});
