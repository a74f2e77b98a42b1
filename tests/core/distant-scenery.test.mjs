// Colliders and fields that are ruled out by their bounds, and only those, have no effect.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hashOf } from '../support/columns.mjs';
import { GRAVITY, burst, idle, link } from '../support/descriptions.mjs';
import { STEP, assertNear, facingX, particlesOf, play, seededRandom, times } from '../support/simulation.mjs';

const COLLIDE = { type: 'ApplyCollision' };
const FEEL = { type: 'ApplyFields' };

/** Adds a collider and a field of each kind about a point. */
function addEachKind(world, position) {
  const colliders = [
    { type: 'sphere' },
    { type: 'box', rotation: [1, 2, 3] },
    { type: 'heightField', heights: [0, 1, -1, 0], columns: 2, rows: 2, width: 3, depth: 3 },
    { type: 'plane', normal: position.map((part) => -part) },
  ];
  return [
    ...colliders.map((collider) => world.addCollider({ ...collider, position, bounce: 0.6 })),
    ...['wind', 'attractor', 'vortex', 'curlNoise'].map((type) => world.addField({ type, position, radius: 5 })),
  ];
}

test('distant colliders and fields change no bit, as they come, move and go', () => {
  const behaviors = [GRAVITY, FEEL, { ...COLLIDE, radius: 0.1 }];
  const spray = { shape: { type: 'sphere', radius: 0.3 }, startSpeed: [0, 9], behaviors };
  const effect = [
    burst(300, { ...spray, worldSpace: true }),
    burst(9, { ...spray, behaviors: [...behaviors, link('child', 'birth')] }),
    burst(9, { ...spray, name: 'child' }),
  ];
  const hashWith = (near, far) => {
    const { world, instance } = play(effect, { matrix: facingX(1.5) });
    const distant = [];
    const close = times(near, (index) => {
      for (let place = 0; place < far; place++) distant.push(...addEachKind(world, [500 + place, 0, 900]));
      return addEachKind(world, [3 * Math.cos(index), -2, 3 * Math.sin(index)]);
    }).flat();
    for (let frame = 0; frame < 90; frame++) {
      close[1]?.set({ position: [0, frame / 20 - 3, 0], rotation: [0, frame / 9, 0] });
      distant.at(-7)?.set({ position: [700, frame, 0] });
      distant.splice(0, 3).forEach((item) => item.dispose());
      world.update(1 / 75);
    }
    return hashOf(instance);
  };
  assert.equal(hashWith(6, 8), hashWith(6, 0));
  assert.notEqual(hashWith(6, 0), hashWith(0, 0));
});

test('a bounce that leads far outside all other paths still meets what is there', () => {
  const { world, emitter, step } = play(idle({ behaviors: [{ ...COLLIDE, bounce: 10 }] }));
  world.addCollider({ type: 'plane', bounce: 10 });
  world.addCollider({ type: 'box', position: [0, 40, 0], bounce: 0 });
  emitter.emit(1, { position: [0, 0.5, 0], velocity: [0, -60, 0] });
  assertNear(particlesOf(step().emitter)[0].position, [0, 39.5, 0]);
});

test('a ball meets the far corner of a turned box, and the foot of a height field', () => {
  const isKilled = (collider, position) => {
    const { world, emitter, step } = play(idle({ behaviors: [{ ...COLLIDE, radius: 1, kill: true }] }));
    world.addCollider(collider);
    emitter.emit(1, { position, velocity: [0, 0, 0] });
    return step().emitter.count === 0;
  };
  const box = { type: 'box', rotation: [0, 0, Math.PI / 4] };
  const ground = { type: 'heightField', heights: [-5, -5, -5, 7], columns: 2, rows: 2 };
  assert.deepEqual([isKilled(box, [2.1, 0, 0]), isKilled(box, [2.15, 0, 0])], [true, false]);
  assert.deepEqual([isKilled(ground, [0, -900, 0]), isKilled(ground, [0.499, 7.9, 0.499])], [true, true]);
});

test('each particle feels the sum of the fields that reach it, however many there are', () => {
  const random = seededRandom(1);
  const point = () => times(3, () => random() * 20 - 10);
  const centres = times(300, point);
  for (const count of [1, 600]) {
    const { world, emitter, step } = play(idle({ worldSpace: true, behaviors: [FEEL] }));
    centres.forEach((position) => world.addField({ type: 'attractor', position, radius: 4, strength: 60 }));
    world.shiftOrigin([30, 0, 0]);
    const places = times(count, point);
    for (const [x, y, z] of places) emitter.emit(1, { position: [x + 30, y, z], velocity: [0, 0, 0] });
    const pull = (place, axis) =>
      centres.reduce((sum, centre) => {
        const distance = Math.hypot(...centre.map((part, index) => part - place[index]));
        return sum + (Math.max(0, 1 - distance / 4) * 60 * STEP * (centre[axis] - place[axis])) / distance;
      }, 0);
    assertNear(
      particlesOf(step().emitter).map(({ velocity }) => velocity),
      places.map((place) => times(3, (axis) => pull(place, axis))),
    );
  }
});

test('removing most of many colliders leaves the others in place and changeable', () => {
  const { world, emitter, step } = play(idle({ worldSpace: true, behaviors: [COLLIDE] }));
  const balls = times(50, (x) => world.addCollider({ type: 'sphere', radius: 0.2, position: [x, 0, 0] }));
  balls.forEach((ball, x) => x % 10 !== 3 && ball.dispose());
  balls.forEach((ball, x) => x % 10 === 3 && ball.set({ kill: true }));
  times(50, (x) => emitter.emit(1, { position: [x, 0, 0] }));
  const left = new Set(particlesOf(step().emitter).map(({ id }) => id));
  assert.deepEqual(
    times(50, (x) => x).filter((x) => !left.has(x)),
    [3, 13, 23, 33, 43],
  );
});
