import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GRAVITY, burst, link } from '../support/descriptions.mjs';
import { assertNear, facingX, length, particlesOf, play, translation } from '../support/simulation.mjs';

const COLLIDE = { type: 'ApplyCollision' };
const WALL = { type: 'plane', position: [0, 0, 0.51], normal: [0, 0, -1] };

function against(collider, description, options) {
  const playing = play(description, options);
  return { ...playing, collider: playing.world.addCollider(collider) };
}

test('bounce and friction scale the two parts of the velocity', () => {
  const { emitter, step } = against({ type: 'plane', bounce: 0.5, friction: 0.25 }, burst(0, { behaviors: [COLLIDE] }));
  emitter.emit(1, { position: [0, 0.1, 0], velocity: [4, -2, 0] });
  assertNear(particlesOf(step(9).emitter)[0].velocity, [3, 1, 0]);
});

test('kill ends a life; emitters opt in, by layer; a collider can move and go', () => {
  const left = (behaviors, change) => {
    const { collider, step } = against({ ...WALL, kill: true }, burst(1, { behaviors }));
    change?.(collider);
    return step(40).world.count;
  };
  assert.deepEqual([left([COLLIDE]), left([]), left([{ ...COLLIDE, layers: 2 }])], [0, 1, 1]);
  assert.deepEqual(
    [left([COLLIDE], (wall) => wall.set({ position: [0, 0, 9] })), left([COLLIDE], (wall) => wall.dispose())],
    [1, 1],
  );
});

test('each ApplyCollision acts on its own layers, and those that share a collider apply on top of each other', () => {
  const behaviors = [
    { ...COLLIDE, layers: 0b0011, bounce: 0.5 },
    { ...COLLIDE, layers: 0b0110, bounce: 0.25, friction: 0.5 },
    { ...COLLIDE, layers: 0b1000, kill: true },
  ];
  const after = (layers) => {
    const { emitter, step } = against({ type: 'plane', layers }, burst(0, { behaviors }));
    emitter.emit(1, { position: [0, 0.1, 0], velocity: [4, -8, 0] });
    return particlesOf(step(9).emitter)[0]?.velocity;
  };
  assertNear([0b1, 0b100, 0b10, 0b10000].map(after), [
    [4, 4, 0],
    [2, 2, 0],
    [2, 1, 0],
    [4, -8, 0],
  ]);
  assert.deepEqual([0b1000, 0b1001].map(after), [undefined, undefined]);
});

test('a particle meets the nearer collider first, whichever ApplyCollision names it', () => {
  const behaviors = [
    { ...COLLIDE, layers: 1, kill: true },
    { ...COLLIDE, layers: 2, radius: 0.25 },
  ];
  const { world, emitter, step } = against({ type: 'plane', layers: 1 }, burst(0, { behaviors }));
  world.addCollider({ type: 'box', layers: 2, bounce: 0 });
  emitter.emit(1, { position: [0, 2, 0], velocity: [0, -600, 0] });
  assertNear(particlesOf(step(2).emitter)[0].position, [0, 0.75, 0]);
});

test('a local-space emitter collides in the world, and the event is in world space', () => {
  const { instance, emitter, step } = against(
    { type: 'sphere', position: [2.01, 0, 0] },
    burst(1, { behaviors: [COLLIDE] }),
    { matrix: facingX(2) },
  );
  const hits = [];
  instance.on('collision', ({ id, position, velocity, normal }) =>
    hits.push([...id, ...position, ...velocity, ...normal]),
  );
  step(60);
  assertNear(
    [...hits, particlesOf(emitter)[0].velocity],
    [
      [0, 1.01, 0, 0, 2, 0, 0, -1, 0, 0],
      [0, 0, -1],
    ],
  );
});

test('a fast particle does not tunnel through a thin box', () => {
  const box = { type: 'box', position: [0, 0, 5], size: [99, 99, 1e-4], rotation: [0.2, 0, 0] };
  const description = burst(200, { shape: { type: 'cone' }, startSpeed: [100, 1e5], behaviors: [COLLIDE] });
  assert.equal(
    particlesOf(against(box, description).step(9).emitter).filter(({ velocity }) => velocity[2] < 0).length,
    200,
  );
});

const solids = [
  [{ type: 'plane', normal: [0, 1, 0] }, ([, y]) => y],
  [{ type: 'sphere', radius: 1.5 }, (point) => length(point) - 1.5],
  [{ type: 'box', size: 3 }, (point) => Math.max(...point.map(Math.abs)) - 1.5],
  [{ type: 'heightField', heights: [-9, 9, -9, 9], columns: 2, rows: 2, width: 90, depth: 90 }, ([x, y]) => y - x / 5],
];
for (const [solid, clearance] of solids) {
  test(`no frame draws a particle inside a ${solid.type}`, () => {
    const behaviors = [GRAVITY, { ...COLLIDE, bounce: 0.4 }];
    const { instance, emitter, step } = against(
      solid,
      burst(100, { worldSpace: true, shape: { type: 'point' }, startSpeed: [0, 9], behaviors }),
      { matrix: translation(0, 3) },
    );
    let [hits, least] = [0, Infinity];
    instance.on('collision', ({ count }) => (hits += count));
    for (let round = 0; round < 120; round++) {
      step();
      for (const { position, previousPosition } of particlesOf(emitter)) {
        for (const fraction of [-0.5, 0, 0.5])
          least = Math.min(
            least,
            clearance(position.map((now, axis) => now + fraction * (now - previousPosition[axis]))),
          );
      }
    }
    assert.ok(hits > 10 && least > -1e-5, `${hits} hits, down to ${least}`);
  });
}

test('a collision fires a sub-emitter once, facing out of the surface', () => {
  const effect = [
    burst(1, { behaviors: [COLLIDE, link('b', 'collision')] }),
    burst(1, { name: 'b', worldSpace: true }),
  ];
  assertNear(
    particlesOf(against(WALL, effect).step(40).instance.emitters[1]).map(({ velocity }) => velocity),
    [[0, 0, -1]],
  );
});

function pushed(field, behaviors = [{ type: 'ApplyFields' }]) {
  const { world, step } = play(burst(1, { startSpeed: 0, behaviors }), { matrix: translation(2, 0.3, 0) });
  world.addField({ strength: 6, position: [0, 0.3, 0], ...field });
  return particlesOf(step().emitter)[0].velocity;
}

test('wind brings particles to its own velocity and no further, however strongly they feel it', () => {
  const behaviors = [{ type: 'ApplyFields', strength: 500 }];
  assertNear(pushed({ type: 'wind', velocity: [0, 5, 0] }, behaviors), [0, 5, 0]);
});

test('fields push the emitters that opt in, within their reach', () => {
  assertNear(pushed({ type: 'wind', velocity: [0, 5, 0] }), [0, 0.5, 0]);
  assertNear(pushed({ type: 'attractor', radius: 4 }), [-0.05, 0, 0]);
  assertNear(pushed({ type: 'vortex', pull: 3 }), [-0.05, 0, -0.1]);
  assert.ok(length(pushed({ type: 'curlNoise', scale: 0.7 })) > 0);
  assertNear([pushed({ type: 'attractor' }, []), pushed({ type: 'attractor', radius: 1 })], [0, 0, 0, 0, 0, 0]);
});
