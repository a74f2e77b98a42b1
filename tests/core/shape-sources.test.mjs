// Shapes from images and curves, a cone's volume, and a shape's own transform.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect } from 'emberwake';
import { BoxGeometry, DataTexture, EllipseCurve, Euler, Texture, Vector3 } from 'three';
import { assertNear, hashAfter, mean, particlesOf, play, times } from '../support/simulation.mjs';

function born(shape, count = 4000, others = {}) {
  const { world, emitter } = play({ shape, emissionOverTime: 0, ...others });
  emitter.emit(count);
  const particles = particlesOf(emitter);
  world.dispose();
  return particles;
}

const shareOf = (particles, holds) => mean(particles.map((particle) => Number(holds(particle))));

/** Red and a hole above; blue at a third of the opacity and grey below. */
const image = {
  width: 2,
  height: 2,
  data: new Uint8Array([255, 0, 0, 255, 9, 9, 9, 0, 0, 0, 255, 85, 128, 128, 128, 255]),
};
const SHAPES = [
  ...['point', 'sphere', 'hemisphere', 'circle', 'cone', 'donut', 'rectangle', 'edge', 'grid', 'box'].map((type) => ({
    type,
  })),
  { type: 'cone', length: 2 },
  { type: 'mesh_surface', geometry: new BoxGeometry() },
  { type: 'image', image, inheritColor: true },
  { type: 'curve', curve: new EllipseCurve(), radius: 0.1, heading: 'outward' },
];
const TRANSFORM = { position: [1, 2, 3], rotation: [0.3, 0.5, 0.9], scale: [2, -3, 0.5] };

test('a transform moves, turns and stretches any shape, and leaves speeds and sizes alone', () => {
  const turned = (vector, scale) =>
    new Vector3(...vector).multiply(new Vector3(...scale)).applyEuler(new Euler(...TRANSFORM.rotation));
  for (const shape of SHAPES) {
    const expected = born(shape, 9).flatMap(({ position, velocity, size }) => [
      turned(position, TRANSFORM.scale)
        .add(new Vector3(...TRANSFORM.position))
        .toArray(),
      turned(velocity, [1, -1, 1]).toArray(),
      size,
    ]);
    assertNear(
      born({ ...shape, ...TRANSFORM }, 9).flatMap(({ position, velocity, size }) => [position, velocity, size]),
      expected,
    );
  }
});

test('each of them is stored, and plays back to the same bits', () => {
  for (const shape of SHAPES) {
    const effect = new Effect({ shape: { ...shape, ...TRANSFORM }, emissionOverTime: 300 });
    const again = Effect.parse(JSON.stringify(effect));
    assert.equal(hashAfter(5, again), hashAfter(5, effect));
    assert.deepEqual([again.toJSON(), again.warnings], [effect.toJSON(), []]);
  }
});

test('parameters drive their sizes and transforms', () => {
  const size = { type: 'Parameter', name: 'size' };
  const place = { type: 'Parameter', name: 'place' };
  const parameters = { size: 3, place: [1, 2, 3] };
  for (const [shape, key] of [
    [{ type: 'image', image }, 'width'],
    [{ type: 'image', image }, 'height'],
    [SHAPES.at(-1), 'radius'],
    [{ type: 'cone' }, 'length'],
  ]) {
    assert.deepEqual(
      born({ ...shape, [key]: size, position: place, scale: place }, 9, { parameters }),
      born({ ...shape, [key]: 3, position: [1, 2, 3], scale: [1, 2, 3] }, 9),
    );
  }
});

test('a cone with a length is filled evenly', () => {
  for (const [radius, angle] of [
    [0, 0.5],
    [1, 0.3],
    [1, 0],
    [2, -0.3],
  ]) {
    const particles = born({ type: 'cone', radius, angle, length: 4 });
    const radiusAt = (z) => radius + z * Math.tan(angle);
    const volumeTo = (z) => z * (radius ** 2 + radius * radiusAt(z) + radiusAt(z) ** 2);
    const reach = ({ position: [x, y, z] }) => Math.hypot(x, y) / radiusAt(z);
    assert.ok(particles.every((particle) => reach(particle) < 1.001 && Math.abs(particle.position[2] - 2) < 2.001));
    assertNear(
      shareOf(particles, ({ position }) => position[2] < 2),
      volumeTo(2) / volumeTo(4),
      0.025,
    );
    assertNear(
      shareOf(particles, (particle) => reach(particle) < 0.5),
      0.25,
      0.025,
    );
  }
  assertNear(mean(born({ type: 'cone', radius: 0, angle: 0, length: 4 }).map(({ position }) => position[2])), 2, 0.03);
});

test('an image bears by opacity, the right way up, in its own linear colours', () => {
  const particles = born({ type: 'image', image, width: 4, inheritColor: true }, 7000, {
    startColor: [1, 1, 0.5, 0.5],
  });
  const quarters = [
    { signs: [-1, 1], share: 3 / 7, color: [1, 0, 0, 0.5] },
    { signs: [1, 1], share: 0 },
    { signs: [-1, -1], share: 1 / 7, color: [0, 0, 0.5, 0.5] },
    { signs: [1, -1], share: 3 / 7, color: [0.2159, 0.2159, 0.1079, 0.5] },
  ];
  for (const { signs, share, color } of quarters) {
    const within = particles.filter(({ position: [x, y] }) => x * signs[0] > 0 && y * signs[1] > 0);
    assertNear(within.length / 7000, share, share && 0.02);
    for (const particle of within) assertNear(particle.color, color);
  }
  assertNear(
    [0, 1].map((axis) => Math.max(...particles.map(({ position }) => Math.abs(position[axis])))),
    [2, 2],
    0.01,
  );
  assert.deepEqual(born({ type: 'image', image }, 1)[0].color, [1, 1, 1, 1]);
  assert.equal(
    shareOf(born({ type: 'image', image, threshold: 0.5 }), ({ position: [x, y] }) => x < 0 && y < 0),
    0,
  );
  const fromBottom = born({ type: 'image', image: new DataTexture(image.data, 2, 2) });
  assert.equal(
    shareOf(fromBottom, ({ position: [x, y] }) => x > 0 && y < 0),
    0,
  );
});

test('a large image is scaled down, and its clear pixels never bear', () => {
  const data = new Uint8Array(1024 * 512 * 4);
  for (let row = 0; row < 512; row++)
    for (let column = 0; column < 64; column++) data[(row * 1024 + column) * 4 + 3] = 1 + (row % 255);
  const particles = born({ type: 'image', image: { width: 1024, height: 512, data }, width: 16 }, 20_000);
  assert.ok(particles.every(({ position: [x, y] }) => x <= -7 && Math.abs(y) <= 4));
});

test('a curve bears evenly by length, along it or away from it', () => {
  const points = [
    [0, 0, 0],
    [1, 0, 0],
    [1, 0, 0],
    [1, 0, 3],
  ];
  const spaced = born({ type: 'curve', points, mode: 'burst' }, 8);
  assertNear(
    spaced.map(({ position }) => position),
    [[0, 0, 0], [0.5, 0, 0], ...times(6, (index) => [1, 0, index / 2])],
  );
  assertNear(
    [spaced[1].velocity, spaced[7].velocity],
    [
      [1, 0, 0],
      [0, 0, 1],
    ],
  );
  const tube = born({ type: 'curve', curve: new EllipseCurve(0, 0, 3, 3), radius: 0.2, heading: 'outward' });
  const offCentre = ({ position: [x, y, z] }) => Math.hypot(Math.hypot(x, y) - 3, z);
  for (const particle of tube) assertNear(particle.position[2], particle.velocity[2] * offCentre(particle), 1e-3);
  assertNear(
    [shareOf(tube, (particle) => offCentre(particle) < 0.1), Math.max(...tube.map(offCentre))],
    [0.25, 0.2],
    0.02,
  );
});

test('what is no image or curve is refused by name', () => {
  for (const [shape, message] of [
    [{ type: 'image' }, /shape\.pixels is missing; give an `image`/],
    [{ type: 'image', image: new Texture() }, /shape\.image is an object; .* has loaded/],
    [{ type: 'image', image: 'logo.png' }, /shape\.image is "logo.png"/],
    [{ type: 'image', columns: 2, pixels: [0, 0, 0, 255] }, /shape\.pixels is a list of 4; .*4 × columns × rows/],
    [{ type: 'image', pixels: [9, 9, 9, 0] }, /shape\.threshold is 0; no pixel is more opaque/],
    [{ type: 'image', columns: 513 }, /shape\.columns is 513/],
    [{ type: 'curve', points: [[0, 0, 0]] }, /shape\.points is a list of 1; give a `curve`, or two points/],
    [{ type: 'curve', points: times(4097, () => [0, 0, 0]) }, /shape\.points .* the limit is 4096/],
    [{ type: 'curve', curve: {} }, /shape\.curve is an object; use a three.js Curve/],
  ]) {
    assert.throws(() => new Effect({ shape }), message);
  }
});
