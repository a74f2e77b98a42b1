// Births that thin out with distance, and under a budget.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect } from 'emberwake';
import { setUp } from './support.mjs';

const fountain = (life = 1) => new Effect({ emissionOverTime: 1000 / life, startLife: life, startSpeed: 0 });
const rateFalloff = { near: 10, far: 50, least: 0.2 };
const assertCounts = (plays, counts) =>
  plays.forEach(({ count }, index) => assert.ok(Math.abs(count - counts[index]) < 25, `${index} has ${count}`));

test('rates fall evenly from near to far, by the nearest camera, on top of rateScale', (t) => {
  const { particles, camera, advance } = setUp(t, { rateFalloff });
  const at = (distance, options) => particles.play(fountain(), { position: [0, 0, 10 - distance], ...options });
  const plays = [at(5), at(30), at(90), at(30, { rateFalloff: null }), at(30, { rateFalloff: { near: 0, far: 20 } })];
  plays.push(Object.assign(at(30), { rateScale: 0.5 }));
  advance(90);
  assertCounts(plays, [1000, 600, 200, 1000, 0, 300]);
  assert.deepEqual([plays[1].rateScale, plays[1].birthShare], [1, Math.fround(0.6)]);
  assert.deepEqual([plays[1].rateFalloff, plays[3].rateFalloff], [rateFalloff, null]);
  particles.otherCameras = [camera.clone().translateZ(-90)];
  advance(90);
  assertCounts(plays, [1000, 600, 1000, 1000, 0, 300]);
  particles.rateFalloff = null;
  advance(90);
  assertCounts(plays, [1000, 1000, 1000, 1000, 0, 500]);
});

test('a sleeper that the camera comes near fills up before it is seen', (t) => {
  const { particles, camera, advance } = setUp(t, { rateFalloff, whenUnseen: 'sleep' });
  const node = particles.play(fountain(), { position: [0, 0, 100] });
  advance(90);
  assertCounts([node], [200]);
  camera.position.z = 92;
  advance(90);
  assert.ok(node.asleep);
  assertCounts([node], [1000]);
});

/** Gives the world a clock by which an update takes `cost()` milliseconds. */
function fakeClock(t, cost) {
  let readings = 0;
  performance.now = () => (readings++ % 2) * cost();
  t.after(() => delete performance.now);
}

for (const life of [0.3, 2, 5]) {
  test(`a budget holds the cost of particles that live ${life} s, by priority, and lets go again`, (t) => {
    const { particles, advance } = setUp(t, { budget: 2 });
    const plays = [0, 0.5, 0.75, 1].map((priority) => particles.spawn(fountain(life), { priority }));
    let count = 0;
    let perParticle = 1e-3;
    fakeClock(t, () => count * perParticle);
    const costsOver = (frames) =>
      Array.from({ length: frames }, () => advance() ?? (count = particles.world.count) * perParticle);
    costsOver(1200);
    for (const cost of costsOver(300)) assert.ok(Math.abs(cost - 2) < 0.1, `an update costs ${cost}`);
    const [least, usual, high, all] = plays.map((play) => play.count);
    assert.ok(least < usual / 4 && usual < high / 2 && high < all && all > 940, `${[least, usual, high, all]}`);
    const { thinned, birthShare } = particles.world.stats;
    assert.deepEqual([thinned, birthShare], [3, plays[1].birthShare]);
    perParticle /= 10;
    costsOver(120);
    assert.deepEqual([particles.world.stats.thinned, particles.world.stats.birthShare], [0, 1]);
  });
}

test('one slow update thins nothing, and a budget that cannot be met leaves some', (t) => {
  const { particles, advance } = setUp(t, { budget: 2 });
  const play = particles.spawn(fountain());
  let cost = 1;
  fakeClock(t, () => cost);
  for (let frame = 0; frame < 100; frame++) {
    cost = frame === 50 ? 500 : 1;
    advance();
    assert.equal(play.birthShare, 1);
  }
  cost = 100;
  advance(300);
  assertCounts([play], [50]);
  particles.budget = null;
  advance();
  assert.equal(play.birthShare, 1);
});
