// The limits that code can reach, and lists far beyond theirs. files.test.mjs has the limits of files.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect } from 'emberwake';
import { play } from '../support/simulation.mjs';

test('a surface with too many triangles is refused', () => {
  const shape = { type: 'mesh_surface', triangles: new Float32Array(9 * 500_001) };
  assert.throws(() => new Effect({ shape }), /shape\.triangles .* the limit is 500000/);
});

test('too many burst waves in a loop are refused', () => {
  const emissionBursts = [{ cycle: 10_001, interval: 0 }];
  assert.throws(() => new Effect({ emissionBursts }), /emissionBursts\[0\]\.cycle is 10001; .* 10000 times/);
});

const sequencing = (locations) => ({
  behaviors: [{ type: 'ApplySequences', sequencers: [{ range: [0, 1], sequencer: { locations } }] }],
});
const inFile = (ps, more) => ({ object: { type: 'ParticleEmitter', ps, ...more } });

for (const [name, limit, item, describe] of [
  ['locations', 500_000, { x: 1, y: 2 }, sequencing],
  ['emissionBursts', 10_000, { count: 1 }, (emissionBursts) => ({ emissionBursts })],
  ['behaviors', 64, { type: 'Drag' }, (behaviors) => ({ behaviors })],
  ['functions', 256, { start: 0 }, (functions) => ({ startSize: { type: 'PiecewiseBezier', functions } })],
  ['keys', 256, { pos: 0, value: 1 }, (keys) => ({ startColor: { type: 'Gradient', alpha: { keys } } })],
]) {
  test(`a far too long list of ${name} is refused by its length, with its end unread`, () => {
    const list = Array(Math.max(limit + 1, 20_000)).fill(item);
    list[list.length - 1] = { toJSON: () => assert.fail('the last item was read') };
    const message = new RegExp(`${name} is a list of ${list.length}; the limit is ${limit}`);
    assert.throws(() => new Effect(describe(list)), message);
    assert.throws(() => Effect.parse(inFile(describe(list))), message);
  });
}

test('a long list of the same name in userData is kept whole', () => {
  const userData = { keys: Array(20_000).fill(7) };
  assert.deepEqual(Effect.parse(inFile({}, { userData })).toJSON().object.userData, userData);
});

test('an effect takes 2,000 warnings and no more', () => {
  const effect = new Effect();
  for (let index = 0; index <= 2000; index++) effect.addWarning(String(index));
  assert.equal(effect.warnings.at(-1), '1999');
});

test('too many script columns are refused', () => {
  const columns = Object.fromEntries(Array.from({ length: 17 }, (_, index) => [`extra${index}`, 1]));
  assert.throws(() => new Effect({ behaviors: [{ type: 'Script', update() {}, columns }] }), /at most 16/);
});

test('a seek beyond an hour is refused, and the instance stays where it was', () => {
  const { instance } = play({}).step(6);
  assert.throws(() => instance.seek(3601), /seconds is 3601; use a number from 0 to 3600/);
  assert.equal(Math.round(instance.time * 60), 6);
});

test('a height field with too many samples along a side is refused', () => {
  const collider = { type: 'heightField', columns: 4097, rows: 2, heights: new Float32Array(2 * 4097) };
  assert.throws(() => play({}).world.addCollider(collider), /collider\.columns is 4097; .* to 4096/);
});

const LONG_TRAILS = { renderMode: 'trail', rendererEmitterSettings: { startLength: 2000 }, emissionOverTime: 0 };

test('births beyond the trail points of a world are dropped and counted', () => {
  const { world, instance, emitter } = play(LONG_TRAILS);
  const [other] = world.play(instance.effect).emitters;
  emitter.emit(3000);
  other.emit(2000);
  assert.deepEqual([emitter.count, other.count, world.stats.dropped], [3000, 1000, 1000]);
  world.dispose();
});

test('trails give their points back however they end', () => {
  const { world, instance, emitter, step } = play(LONG_TRAILS);
  const empty = world.snapshot();
  const endings = [
    () => step(9),
    () => instance.clearParticles(),
    () => instance.restart(),
    () => world.restore(empty),
  ];
  for (const end of [...endings, () => instance.dispose()]) {
    emitter.emit(4000, { life: 0.02 });
    end();
  }
  world.play(instance.effect).emitters[0].emit(4001);
  assert.deepEqual([world.count, world.stats.dropped], [4000, 1]);
  world.dispose();
});

test('cleared trails free their memory', () => {
  const { world, instance, emitter } = play(LONG_TRAILS);
  emitter.emit(1000);
  instance.clearParticles();
  assert.ok(world.stats.bytes < 1e6, `${world.stats.bytes} bytes`);
  world.dispose();
});

test('fast plays stop at the work of an update, and the steps they drop are counted', () => {
  const { world, instance, emitter, step } = play({ emissionOverTime: 0, startLife: 1000 });
  const ordinary = world.play(new Effect());
  emitter.emit(499_984);
  instance.timeScale = 100;
  // Each step counts as 500,000 particles, so the 33rd is the one that passes 16,000,000.
  for (const updates of [1, 2]) {
    world.update(8 * world.step);
    assert.deepEqual(
      [Math.round(instance.time * 60), world.stats.steps, world.stats.dropped, Math.round(ordinary.time * 60)],
      [33 * updates, 33, 767 * updates, 8 * updates],
    );
  }
  instance.seek(2);
  instance.clearParticles();
  step();
  assert.deepEqual([Math.round(instance.time * 60), world.stats.dropped], [220, 2 * 767]);
  world.dispose();
});

test('births that die within their step count as work', () => {
  const { world, instance } = play({ emissionOverTime: 1e16, startLife: 0, shape: { type: 'point' } });
  instance.timeScale = 100;
  world.update(1);
  assert.deepEqual([world.stats.steps, world.count], [9, 0]);
  world.dispose();
});
