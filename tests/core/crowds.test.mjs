// Many plays, parents and queued calls at once. Their bookkeeping takes short cuts, which must change no result.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect, World } from 'emberwake';
import { hashOf } from '../support/columns.mjs';
import { burst, idle, link } from '../support/descriptions.mjs';
import { STEP, assertNear, particlesAfter, particlesOf, play, times } from '../support/simulation.mjs';

test('disposing of some plays leaves the others as they were, before the next update and across a snapshot', () => {
  const effect = new Effect({ emissionOverTime: 120 });
  const hashOfKept = (isDropped) => {
    const world = new World();
    const plays = times(40, (seed) => world.play(effect, { seed }));
    const list = world.createDrawList();
    const batch = list.addBatch(effect.looks[0]);
    for (const instance of plays) list.route(instance, 0, batch);
    world.update(3 * STEP);
    const each = { particles: plays[0].count, bytes: world.stats.bytes / 40 };
    const dropped = plays.filter((_, index) => isDropped(index));
    for (const instance of dropped) instance.dispose();
    const left = 40 - dropped.length;
    list.fill();
    assert.deepEqual(
      [world.count, batch.count, world.stats.bytes],
      [left * each.particles, world.count, left * each.bytes],
    );
    const saved = world.snapshot();
    world.update(STEP);
    world.restore(saved);
    let ends = 0;
    for (const instance of plays) if (!instance.disposed) instance.on('end', () => ends++);
    world.update(STEP);
    assert.deepEqual([world.stats.instances, batch.count, ends], [left, world.count, 0]);
    return hashOf(plays[3], plays[39]);
  };
  const whole = hashOfKept(() => false);
  assert.equal(
    hashOfKept((index) => index % 4 === 0),
    whole,
  );
  assert.equal(
    hashOfKept((index) => index % 4 < 3),
    whole,
  );
});

test('runs on one target follow their own parents, also in places that other parents have used', () => {
  const parent = (x, time) =>
    idle({
      position: [x, 0, 0],
      duration: 0.1,
      emissionBursts: [{ time }],
      startLife: 0.2,
      startSpeed: x,
      behaviors: [link('smoke', 'birth')],
    });
  const smoke = idle({
    name: 'smoke',
    duration: 0.08,
    emissionOverTime: 60,
    worldSpace: true,
    startSpeed: 0,
    behaviors: [{ type: 'InheritVelocity' }],
  });
  const parents = [parent(1, 0), parent(2, 0.03), parent(3, 0.07)];
  const children = (...emitters) =>
    particlesAfter(90, [...emitters, smoke], { emitter: emitters.length }).map(({ position }) => position.join());
  const apart = parents.flatMap((one) => children(one));
  assert.ok(apart.length > 100 && new Set(apart).size > 30, `${new Set(apart).size} of ${apart.length}`);
  assert.deepEqual(children(...parents).toSorted(), apart.toSorted());
});

test('the calls that a script queues are made once each, in order', () => {
  let steps = 0;
  const { emitter, step } = play(
    burst(0, {
      behaviors: [
        () => {
          if (steps++ < 2) times(20_000, (index) => emitter.emit(1, { life: steps * 1e5 + index }));
        },
      ],
    }),
  );
  step(4);
  assert.deepEqual(
    particlesOf(emitter).map(({ life }) => life),
    [1e5, 2e5].flatMap((first) => times(20_000, (index) => first + index)),
  );
});

test('emit takes typed arrays of any kind, and refuses a bad number in one', () => {
  const { emitter } = play(idle());
  emitter.emit(2, { size: Uint8Array.of(2, 3), life: BigInt64Array.of(4n, 5n), color: Float32Array.of(1, 0.5, 0) });
  assertNear(
    particlesOf(emitter).map(({ size, life, color }) => [...size, life, ...color]),
    [
      [2, 2, 2, 4, 1, 0.5, 0, 1],
      [3, 3, 3, 5, 1, 0.5, 0, 1],
    ],
  );
  assert.throws(() => emitter.emit(2, { size: Float32Array.of(1, NaN) }), /size is NaN; use a number/);
  assert.equal(emitter.count, 2);
});
