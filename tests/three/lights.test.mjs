// The pool of lights: who gets one, and that none pops.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect, PiecewiseBezier } from 'emberwake';
import { ParticleRenderer } from 'emberwake/three';
import { Vector3 } from 'three';
import { STEP, setUp, still } from './support.mjs';

const poolOf = (particles) => particles.children.filter((child) => child.isPointLight);
const rounded = (number) => Math.round(number * 1000) / 1000;
/** `[x, intensity]` of each light that is on, from left to right. */
const shining = (particles) =>
  poolOf(particles)
    .filter(({ intensity }) => intensity > 0)
    .map((light) => [light.getWorldPosition(new Vector3()).x, light.intensity].map(rounded))
    .toSorted(([a], [b]) => a - b);
const lamp = (intensity, description) => new Effect(still({ light: { intensity }, ...description }));

test('there is no pool until an effect needs one, and it then keeps its size', (t) => {
  const { particles, advance } = setUp(t);
  particles.play(new Effect());
  advance();
  assert.equal(poolOf(particles).length, 0);
  particles.play(lamp(1));
  assert.equal(poolOf(particles).length, 4);
  particles.clear();
  advance(10);
  assert.deepEqual([poolOf(particles).length, shining(particles)], [4, []]);
  assert.deepEqual([particles.clone().children, particles.toJSON().object.children], [[], undefined]);
  assert.throws(() => new ParticleRenderer({ lights: 17 }), /lights is 17; use a whole number from 0 to 16/);
});

test('the brightest and nearest particles get the lights, in world space', (t) => {
  const { particles, advance } = setUp(t, { lights: 2 });
  particles.position.x = 1;
  particles.spawn(lamp(1), { position: [-2, 0, 0] });
  particles.spawn(lamp(4, { startColor: [0.5, 0.25, 0, 0.75], renderMode: 'trail' }), { position: [0, 0, 0] });
  particles.spawn(lamp(3, { visible: false, renderMode: 'mesh' }), { position: [1, 0, 0] });
  particles.spawn(lamp(20), { position: [2, 0, -90] });
  particles.play(lamp(99)).visible = false;
  advance(20);
  assert.deepEqual(shining(particles), [
    [1, 1.5],
    [2, 3],
  ]);
  assert.deepEqual(
    poolOf(particles)
      .find(({ intensity }) => intensity === 1.5)
      .color.toArray(),
    [1, 0.5, 0],
  );
});

test('a merged emitter takes one light, with the sum at the weighted middle', (t) => {
  const { particles, advance } = setUp(t);
  const node = particles.play(
    new Effect(still({ emissionBursts: [], looping: true, light: { intensity: 2, merged: true } })),
  );
  node.emitters[0].emit(300, { position: [0, 0, 0] });
  node.emitters[0].emit(200, { position: [4, 0, 0], color: [0.5, 0.5, 0.5] });
  advance(10);
  assert.deepEqual(shining(particles), [[1, 800]]);
});

test('among many short lives no light jumps or steps, at any frame rate', (t) => {
  for (const seconds of [1 / 144, STEP, 1 / 30]) {
    const { particles, advance } = setUp(t, { lights: 3 });
    const crowd = { shape: { type: 'sphere', radius: 5 }, emissionOverTime: 200, startLife: [0.8, 1.2], startSpeed: 0 };
    const node = particles.play(new Effect({ ...crowd, light: { intensity: [0.5, 1], fade: 0.2 } }));
    let moves = 0;
    let total = 0;
    for (let frame = 0; frame < 4 / seconds; frame++) {
      if (frame === Math.round(3.5 / seconds)) node.dispose();
      const before = poolOf(particles).map(({ position, intensity }) => ({ place: position.clone(), intensity }));
      advance(1, seconds);
      poolOf(particles).forEach(({ position, intensity }, index) => {
        const { place, intensity: earlier } = before[index];
        // The particle's own fade and that of the light may run together.
        assert.ok(Math.abs(intensity - earlier) <= (2 * seconds) / 0.2 + 1e-3, `from ${earlier} to ${intensity}`);
        if (!place.equals(position)) assert.equal(earlier, 0, `light ${index} moved in frame ${frame}`);
        moves += Number(!place.equals(position));
        total += intensity * seconds;
      });
    }
    assert.ok(moves > 8 && total > 3, `${moves} moves and ${total} candela seconds`);
    assert.deepEqual(shining(particles), []);
  }
});

test('lights stand still in a pause, and follow a seek and a restore at once', (t) => {
  const { particles, advance } = setUp(t, { lights: 1 });
  const node = particles.play(new Effect([lampAt(1, 0), lampAt(2, 2)]));
  advance(30);
  const snapshot = particles.world.snapshot();
  assert.deepEqual(shining(particles), [[1, 0.5]]);
  node.pause();
  advance(30);
  assert.deepEqual(shining(particles), [[1, 0.5]]);
  node.seek(2.75);
  advance(1, 0);
  assert.deepEqual(
    shining(particles).map(([x, intensity]) => [x, intensity.toFixed(2)]),
    [[2, '0.75']],
  );
  particles.world.restore(snapshot);
  advance(1, 0);
  assert.deepEqual(shining(particles), [[1, 0.5]]);
});

function lampAt(x, startDelay) {
  return still({ position: [x, 0, 0], startDelay, startLife: 1, light: { intensity: new PiecewiseBezier() } });
}
