import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect } from 'emberwake';
import { ParticleRenderer } from 'emberwake/three';
import { BUSY, addScenery } from '../support/busy-scene.mjs';
import { hashOf } from '../support/columns.mjs';
import { GRAVITY, burst, idle, ramp } from '../support/descriptions.mjs';
import { assertNear, hashAfter, particlesOf, play, translation } from '../support/simulation.mjs';

const BRIEF = burst(2, { looping: false, duration: 0.01, startLife: 0.04 });
const STREAM = idle({ emissionOverTime: 60, startLife: 0.5 });

test('pause freezes, resume goes on, and restart plays the same again', () => {
  const { instance, step } = play(BUSY).step(10);
  instance.pause();
  step(10);
  instance.resume();
  assert.equal(hashOf(step(10).instance), hashAfter(20, BUSY));
  instance.restart();
  assert.equal(hashOf(step(20).instance), hashAfter(20, BUSY));
});

test('clearParticles lets births go on; stop lets particles finish, and the end is told once', async () => {
  const { instance, step } = play(STREAM).step(10);
  let ends = 0;
  instance.on('end', () => ends++);
  const { ended } = instance;
  instance.clearParticles();
  step(3);
  instance.stop();
  assert.deepEqual([step(9).instance.count, ends, step(40).instance.finished, ends], [3, 0, true, 1]);
  await ended;
});

test('a finished instance frees itself, stays readable, and ignores control but for seek and restart', () => {
  const { world, instance } = play(BRIEF, { autoDispose: true }).step(9);
  instance.pause();
  assert.deepEqual(
    [world.stats.instances, instance.finished, instance.count, instance.emitters[0].count],
    [0, true, 0, 0],
  );
  for (const rewind of [() => instance.seek(0), () => instance.restart()]) assert.throws(rewind, /autoDispose: false/);
});

test('detach frees an instance once it has played out, also if it already has', () => {
  for (const steps of [1, 9]) {
    const { world, instance, step } = play(BRIEF);
    let ends = 0;
    instance.on('end', () => ends++);
    step(steps).instance.detach();
    step(9);
    assert.deepEqual([world.stats.instances, ends], [0, 1]);
  }
});

test('an instance that a script refills in its last update lives on', () => {
  const { world, instance, emitter, step } = play(BRIEF, { autoDispose: true });
  world.play(new Effect(idle({ behaviors: [() => instance.finished && emitter.emit(5, { life: 9 })] })));
  step(9);
  assert.deepEqual([instance.count, world.count], [5, 5]);
});

test('dispose is repeatable, and use after it throws', () => {
  const { world, instance } = play(burst(3)).step();
  instance.dispose();
  instance[Symbol.dispose]();
  assert.equal(world.count, 0);
  assert.throws(() => instance.pause(), /this instance was disposed/);
  world.dispose();
  world[Symbol.dispose]();
  assert.throws(() => world.update(0), /this world was disposed/);
});

test('rate scale, tint and size scale act live, also back from zero', () => {
  const { instance, emitter, step } = play({ ...STREAM, name: 'jet' }).step(2);
  Object.assign(instance, { sizeScale: 0, tint: [0, 0, 0, 0] });
  Object.assign(instance, { sizeScale: 2, tint: [1, 0.5, 0, 1], rateScale: 3 });
  const particles = particlesOf(step(2).instance.emitter('jet'));
  assert.equal(emitter.count, 5);
  for (const { size, color } of particles) assertNear([size[0], color], [2, [1, 0.5, 0, 1]]);
  assert.throws(() => instance.emitter('jat'), /name is "jat"; use one of "jet"/);
});

test('emit takes one value or one per particle, and two calls stay at their places', () => {
  const { instance, emitter } = play(idle({ worldSpace: true }));
  emitter.emit(2, {
    position: Float32Array.of(1, 0, 0, 2, 0, 0),
    life: Float32Array.of(3, 4),
    size: 5,
    color: 0xff0000,
    velocity: [0, 6, 0],
  });
  for (const x of [7, 8]) {
    instance.setMatrix(translation(x));
    emitter.emit(1);
  }
  const rows = particlesOf(emitter).map(({ position, life, size, color, velocity }) => [
    position[0],
    life,
    size[2],
    color[1],
    velocity[1],
  ]);
  assertNear(rows, [
    [1, 3, 5, 0, 6],
    [2, 4, 5, 0, 6],
    [7, 100, 1, 1, 0],
    [8, 100, 1, 1, 0],
  ]);
  assert.throws(() => emitter.emit(3, { position: new Float32Array(6) }), /position is a list of 6; give 3/);
});

test("an update's deaths arrive in one call, until the listener is removed", () => {
  const { world, emitter } = play(idle());
  const calls = [];
  const stop = emitter.on('death', ({ id, position }) => calls.push([...id, position[2], position[5]]));
  emitter.emit(3, { life: Float32Array.of(0.01, 0.04, 0.09) });
  world.update(4 / 60);
  stop();
  world.update(4 / 60);
  assertNear(calls, [[0, 1, 1 / 60, 3 / 60]]);
});

test("a script's columns and generators move with their rows", () => {
  const update = ({ heat, id }, count, dt) => id.subarray(0, count).forEach((own, row) => (heat[row] += own * dt));
  const script = { type: 'Script', update, columns: { heat: 1 }, generators: { glow: ramp(0, 1) } };
  const { store, emitter } = play(burst(50, { startLife: [0.1, 1], behaviors: [script] })).step(30);
  assert.ok(emitter.count > 5 && emitter.count < 50);
  for (let row = 0; row < emitter.count; row++) {
    assertNear([store.heat[row], store.column('glow')[row]], [store.id[row] / 2, 29 / 60 / store.particle(row).life]);
  }
});

test("a script's calls wait for the end of the step, and if it throws the world stays usable", () => {
  const counts = [];
  const script = () => {
    emitter.emit(1);
    if (counts.push(emitter.count) === 2) throw new Error('mine');
  };
  const { emitter, step } = play(idle({ behaviors: [script] }));
  assert.throws(() => step(2), /mine/);
  step();
  assert.deepEqual(counts, [0, 1, 2]);
});

test('seek lands on the same bits as playing there, in both directions', () => {
  const { instance } = play(BUSY);
  for (const seconds of [1.5, 0.5, 1]) {
    instance.seek(seconds);
    assert.equal(hashOf(instance), hashAfter(seconds * 60, BUSY));
  }
});

test('restore replays the same bits, revives what ended and disposes what began', () => {
  const { world, instance, step } = play(BUSY);
  addScenery(world);
  step(30);
  const brief = world.play(new Effect(BRIEF));
  const snapshot = world.snapshot();
  const replay = () => {
    const later = world.play(new Effect(BUSY));
    world.addCollider({ type: 'sphere', position: [0, 2, 0] });
    step(40);
    return { later, hash: hashOf(instance, later) };
  };
  const first = replay();
  assert.equal(brief.finished, true);
  world.restore(snapshot);
  assert.deepEqual([brief.finished, first.later.disposed], [false, true]);
  assert.equal(replay().hash, first.hash);
  snapshot.dispose();
  assert.throws(() => world.restore(snapshot), /this snapshot was disposed/);
});

test('shiftOrigin moves particles, trails and colliders with no streak and no distance births', () => {
  const run = (offset) => {
    const { world, instance, step } = play(
      burst(1, {
        worldSpace: true,
        renderMode: 'trail',
        emissionOverDistance: 1,
        behaviors: [GRAVITY, { type: 'ApplyCollision' }],
      }),
    );
    world.addCollider({ type: 'plane', position: [0, -0.3, 0] });
    step(10).world.shiftOrigin([0, offset, 0]);
    const { min, max } = step(10).instance.getBounds();
    return [instance.count, min.y - offset, max.y - offset];
  };
  assertNear(run(50), run(0), 1e-3);
});

test('stats count particles, drops, steps, time and bytes', () => {
  const { world } = play(burst(1500), { maxParticles: 1000 });
  world.update(3 / 60);
  const { milliseconds, bytes, ...counts } = world.stats;
  assert.deepEqual(counts, {
    particles: 1000,
    instances: 1,
    dropped: 500,
    steps: 3,
    asleep: 0,
    thinned: 0,
    birthShare: 1,
    orphans: 0,
  });
  assert.ok(Number.isFinite(milliseconds) && bytes > 100_000);
});

test("an emitter's bounds follow a node that has moved since the last update", () => {
  const particles = new ParticleRenderer();
  const node = particles.play(new Effect(burst(1)));
  particles.update(1 / 60);
  node.position.x = 100;
  const { min, max } = node.emitters[0].getBounds();
  assertNear((min.x + max.x) / 2, 100);
});
