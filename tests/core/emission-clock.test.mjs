// The edges of the emission clock: the ends of loops and runs, the first step, and long prewarms.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect } from 'emberwake';
import { GRAVITY, burst, constant, idle, link, quarksFile } from '../support/descriptions.mjs';
import { STEP, assertNear, countsOver, mean, particlesAfter, play } from '../support/simulation.mjs';

const countAfter = (...args) => particlesAfter(...args).length;
const asRun = (description) => [burst(1, { behaviors: [link('run', 'birth')] }), { ...description, name: 'run' }];

test('a burst fires on every loop, wherever in it and however short that is', () => {
  for (const duration of [1, 0.11, 0.02, STEP, 0.007, 0.0003]) {
    for (const share of [0, 0.5, 0.99, 1]) {
      const time = share * duration;
      const fired = countAfter(181, idle({ duration, emissionBursts: [{ time }] }));
      const due = Math.floor((3 - time) / duration) + 1;
      assert.ok(Math.abs(fired - due) <= 1, `${fired} of ${due} with a loop of ${duration} at ${time}`);
    }
  }
});

test('a run fires its last burst too', () => {
  for (const [duration, time] of [
    [0.11, 0.105],
    [0.1, 0.1],
    [0.001, 0.0005],
    [0, 0],
  ]) {
    assert.equal(countAfter(30, asRun(idle({ duration, emissionBursts: [{ time, count: 3 }] })), { emitter: 1 }), 3);
  }
});

test('a rate gives rate × duration, by itself and as a run', () => {
  for (const duration of [0.001, 0.01, STEP, 0.1, 0.123, 0.5]) {
    const description = idle({ looping: false, duration, emissionOverTime: 3000 });
    assert.equal(countAfter(60, description), Math.round(3000 * duration));
    assert.equal(countAfter(60, asRun(description), { emitter: 1 }), Math.round(3000 * duration));
  }
});

test('a loop shorter than a step keeps its rate, and reads its curves within them', () => {
  const flat = { type: 'PiecewiseBezier', functions: [{ function: { p0: 60, p1: 60, p2: 60, p3: 60 } }] };
  assert.equal(countAfter(61, idle({ duration: 0.003, emissionOverTime: flat })), 60);
});

test('loops too many for one step are counted as dropped', () => {
  const { world } = play(burst(1, { duration: 1e-9 })).step(2);
  assertNear(world.count + world.stats.dropped, STEP / 1e-9, 1e-6);
  assert.ok(world.count <= 10_001);
});

test("files and stored effects keep three.quarks' whole steps", () => {
  const short = { looping: false, duration: 0.1, emissionOverTime: constant(1000) };
  const imported = Effect.parse(quarksFile(short));
  const stored = new Effect(idle(short)).toJSON();
  assert.equal(countAfter(30, Effect.parse(stored)), 100);
  delete stored.emitters[0].wholeStepClock;
  for (const effect of [imported, Effect.parse(imported.toJSON()), Effect.parse(stored)]) {
    assert.equal(countAfter(30, effect), 117);
  }
});

test('a burst at time 0 shows on the first frame, at its own age, and the clock loses nothing', () => {
  for (const [timeScale, hertz] of [
    [0.05, 60],
    [1, 240],
  ]) {
    const { world, instance } = play(burst(4, { startSpeed: 60 }));
    instance.timeScale = timeScale;
    for (let frame = 1; frame <= 50; frame++) {
      world.update(1 / hertz);
      const time = (frame * timeScale) / hertz;
      const { min, max } = instance.getBounds();
      assert.equal(instance.count, 4);
      assertNear([instance.time, (min.z + max.z) / 2], [time, 60 * time]);
    }
  }
});

test('stop ends sub-emitters that lead back to themselves, and lets other chains finish', () => {
  const brief = (name, target, more) =>
    burst(1, {
      name,
      duration: 0.05,
      looping: false,
      startLife: 0.1,
      behaviors: target ? [link(target, 'death')] : [],
      ...more,
    });
  const first = { onlyUsedByOther: false };
  for (const cycle of [[brief('a', 'a', first)], [brief('a', 'b', first), brief('b', 'c'), brief('c', 'b')]]) {
    const { instance, step } = play(cycle).step(100);
    assert.ok(!instance.finished);
    instance.stop();
    assert.ok(step(20).instance.finished);
    instance.restart();
    assert.ok(!step(100).instance.finished);
  }
  const { instance, step } = play([brief('a', 'b'), brief('b', 'c'), brief('c')]).step();
  instance.stop();
  assert.equal(step(16).instance.emitters[2].count, 1);
});

test('a long prewarm leaves what playing the whole loop would', () => {
  const spray = { duration: 20, emissionOverTime: 50, startLife: [0.5, 2], behaviors: [GRAVITY, { type: 'Noise' }] };
  assert.deepEqual(particlesAfter(1, { ...spray, prewarm: true }), particlesAfter(1201, spray));

  const child = { name: 'child', duration: 1, startDelay: 1, emissionOverTime: 5, startLife: 3 };
  const family = (prewarm) => [{ ...spray, prewarm, behaviors: [link('child', 'death')] }, child];
  const agesOf = (particles) => particles.map(({ age }) => age);
  const [warmed, played] = [
    [1, true],
    [1201, false],
  ].map(([steps, prewarm]) => agesOf(particlesAfter(steps, family(prewarm), { emitter: 1 })));
  assert.ok(played.length > 500);
  assertNear([warmed.length, mean(warmed)], [played.length, mean(played)], 1e-9);
  assert.deepEqual(countsOver(5, family(true)), countsOver(1205, family(false)).slice(-5));
});
