import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect } from 'emberwake';
import { BUSY } from '../support/busy-scene.mjs';
import { hashOf } from '../support/columns.mjs';
import { burst, gradient, ramp } from '../support/descriptions.mjs';
import {
  STEP,
  assertNear,
  countsOver,
  hashAfter,
  particlesAfter,
  play,
  seededRandom,
  times,
} from '../support/simulation.mjs';

test('a life of 0.5 lasts 31 steps and a life of 1 lasts 60', () => {
  assert.deepEqual(
    [0.5, 1].map((startLife) => countsOver(70, burst(1, { startLife })).indexOf(0) + 1),
    [31, 60],
  );
});

test("a balanced emitter's count is constant for ten minutes", () => {
  assert.deepEqual(new Set(countsOver(36_000, { emissionOverTime: 60, startLife: 1 }).slice(70)), new Set([59]));
});

test('30, 60 and 144 Hz and jittered frames give the same bits at the same step', () => {
  const random = seededRandom(1);
  for (const frame of [() => 1 / 30, () => 1 / 144, () => random() / 20]) {
    const { world, instance } = play(BUSY);
    while (instance.time < 2) world.update(frame());
    assert.equal(hashOf(instance), hashAfter(Math.round(instance.time / STEP - instance.stepFraction), BUSY));
  }
});

test('an instance depends on its seed and not on its neighbours', () => {
  const { world, instance, step } = play(BUSY);
  world.play(new Effect(BUSY));
  step(60);
  assert.equal(hashOf(instance), hashAfter(60, BUSY));
  assert.notEqual(hashOf(instance), hashAfter(60, BUSY, { seed: 2 }));
});

test('an update takes the nearest number of steps, and at most 8 times the time scale', () => {
  const { world, instance } = play({});
  const take = (steps) => {
    world.update(steps * STEP);
    return [world.stats.steps, instance.stepFraction];
  };
  assertNear([0.6, 1.3, 0.4, 1000].map(take), [
    [1, -0.4],
    [1, -0.1],
    [0, 0.3],
    [8, 0.3],
  ]);
  instance.timeScale = 2;
  assert.equal(take(1000)[0], 16);
});

test('drawn position and a 0.2 s fade advance evenly at 144 Hz', () => {
  const behaviors = [
    {
      type: 'ColorOverLife',
      color: gradient(
        [],
        [
          [0, 1],
          [1, 0],
        ],
      ),
    },
  ];
  const { world, instance, store } = play(burst(1, { startLife: 0.2, behaviors })).step(2);
  const drawn = (now, before, index) => now[index] + instance.stepFraction * (now[index] - before[index]);
  const frames = times(20, () => {
    world.update(1 / 144);
    return [drawn(store.position, store.previousPosition, 2), drawn(store.color, store.previousColor, 3)];
  });
  frames
    .slice(1)
    .forEach(([z, alpha], index) =>
      assertNear([z - frames[index][0], alpha - frames[index][1]], [1 / 144, -5 / 144], 1e-5),
    );
});

test("a newborn's previous look is its first computed one, and its previous place its birthplace", () => {
  const behaviors = [
    { type: 'SizeOverLife', size: ramp(0.25, 1) },
    {
      type: 'ColorOverLife',
      color: gradient(
        [],
        [
          [0, 0],
          [1, 1],
        ],
      ),
    },
  ];
  const [particle] = particlesAfter(1, burst(1, { worldSpace: true, position: [1, 2, 3], behaviors }));
  assertNear([particle.previousPosition, particle.previousSize[0], particle.previousColor[3]], [[1, 2, 3], 0.25, 0]);
});
