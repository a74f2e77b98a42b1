// The records of a frame: batches, order, culling, bounds and smoothness.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AxisAngleGenerator, Bezier, ConstantValue, Effect, PiecewiseBezier } from 'emberwake';
import {
  Box3,
  BoxGeometry,
  MeshBasicMaterial,
  MeshStandardMaterial,
  OrthographicCamera,
  Plane,
  ShaderMaterial,
  Texture,
  Vector3,
} from 'three';
import { assertNear } from '../support/simulation.mjs';
import { batchesOf, drawn, setUp, still } from './support.mjs';

const dot = new Effect(still());

test('effects that look alike share a batch, which goes with its last user', (t) => {
  const { particles, advance } = setUp(t);
  const red = () => new Effect(still({ material: new MeshBasicMaterial({ color: 0xff0000 }) }));
  const nodes = [particles.play(red()), particles.play(red())];
  advance();
  const [batch, ...others] = batchesOf(particles);
  assert.deepEqual([batch.geometry.instanceCount, others], [2, []]);
  nodes[0].dispose();
  assert.equal(batchesOf(particles).length, 1);
  nodes[1].dispose();
  assert.equal(batchesOf(particles).length, 0);
});

const SETTINGS = {
  color: 0xff0000,
  opacity: 0.5,
  map: new Texture(),
  blending: 2,
  blendSrc: 201,
  blendDst: 201,
  blendEquation: 101,
  blendSrcAlpha: 201,
  premultipliedAlpha: true,
  transparent: true,
  side: 1,
  alphaTest: 0.5,
  depthTest: false,
  depthWrite: false,
  fog: false,
  toneMapped: false,
  visible: false,
  clippingPlanes: [new Plane()],
};

test('whatever changes the look splits the batch', (t) => {
  const { particles } = setUp(t);
  const descriptions = [
    {},
    ...Object.entries(SETTINGS).map(([key, value]) => ({ material: new MeshBasicMaterial({ [key]: value }) })),
    { material: { clippingPlanes: [new Plane()] } },
    { material: new MeshBasicMaterial() },
    ...['stretched', 'mesh', 'trail', 'horizontal', 'vertical'].map((renderMode) => ({ renderMode })),
    ...['renderOrder', 'layers', 'uTileCount', 'vTileCount', 'softNearFade', 'softFarFade'].map((key) => ({
      [key]: 2,
    })),
    ...['blendTiles', 'softParticles', 'colorAsAlpha', 'castShadow', 'receiveShadow'].map((key) => ({ [key]: true })),
    { instancingGeometry: new BoxGeometry() },
    // Q24: lit materials that differ only in what an unlit one does not have.
    ...[0.2, 0.8].map((roughness) => ({ renderMode: 'mesh', material: new MeshStandardMaterial({ roughness }) })),
  ];
  descriptions.forEach((description, index) => {
    particles.play(new Effect(still(description)));
    assert.equal(batchesOf(particles).length, index + 1, JSON.stringify(description));
  });
});

test('any edit of a material takes its effect out of a shared batch', (t) => {
  for (const [key, value] of Object.entries(SETTINGS)) {
    const { particles, advance } = setUp(t);
    const materials = [new MeshBasicMaterial(), new MeshBasicMaterial()];
    for (const material of materials) particles.play(new Effect(still({ material })));
    advance();
    materials[0].setValues({ [key]: value });
    advance();
    assert.equal(batchesOf(particles).length, 2, key);
  }
});

test('animating colour, opacity, alpha test or visibility keeps the shader', (t) => {
  const { particles, advance } = setUp(t);
  const material = new MeshBasicMaterial({ alphaTest: 0.1 });
  particles.play(new Effect(still({ material })));
  const used = new Set();
  for (const value of [0.2, 0.4, 0.6]) {
    material.setValues({ color: value * 1000, opacity: value, alphaTest: value, visible: value !== 0.4 });
    advance();
    used.add(batchesOf(particles)[0].material);
  }
  assert.equal(used.size, 1);
});

test('only live records are uploaded, from a view of wasm memory', (t) => {
  const { particles, advance } = setUp(t);
  const node = particles.play(new Effect(still({ emissionBursts: [{ count: 7 }] })));
  advance(3);
  const { data } = batchesOf(particles)[0].geometry.attributes.particlePosition;
  assert.equal(data.array.buffer, node.emitters[0].store.position.buffer);
  assert.deepEqual(data.updateRanges, [{ start: 0, count: 7 * data.stride }]);
});

for (const [renderMode, attribute] of [
  ['billboard', 'particlePosition'],
  ['trail', 'trailStart'],
]) {
  test(`${renderMode}: sorting draws the same records back to front, across emitters`, (t) => {
    const { particles, camera, advance } = setUp(t);
    const cloud = new Effect({ renderMode, emissionOverTime: 600, shape: { type: 'sphere', radius: 3 } });
    for (const x of [-1, 0, 1]) particles.play(cloud, { position: [x, 0, 0] });
    advance(12);
    const unsorted = drawn(particles, attribute);
    particles.sort = true;
    camera.position.set(20, 0, 0);
    camera.lookAt(0, 0, 0);
    advance(1, 0);
    const sorted = drawn(particles, attribute);
    assert.ok(sorted.length > 300);
    assert.deepEqual(sorted.map(String).toSorted(), unsorted.map(String).toSorted());
    // Depths are sorted in 16 bits.
    assert.ok(sorted.every(([x], index) => index === 0 || x >= sorted[index - 1][0] - 8 / 2 ** 15));
  });
}

test('culling is opt-in, follows the camera, and keeps what reaches into view', (t) => {
  const { particles, camera, advance } = setUp(t);
  for (const position of [
    [0, 0, 0],
    [30, 0, 40],
    [0, 0, 20],
  ])
    particles.play(dot, { position });
  particles.play(new Effect(still({ startSize: 8 })), { position: [7, 0, 0] });
  const shown = () => (advance(), drawn(particles).map(([x]) => x));
  assert.deepEqual(shown(), [0, 30, 0, 7]);
  particles.cull = true;
  assert.deepEqual(shown(), [0, 7]);
  camera.lookAt(30, 0, 40);
  assert.deepEqual(shown(), [30]);
  assert.equal(particles.world.count, 4);
});

test('culling uses all six sides of an orthographic view', (t) => {
  const { particles } = setUp(t, { cull: true });
  const camera = new OrthographicCamera(-5, 5, 5, -5, 1, 11).translateZ(6);
  for (const axis of [0, 1, 2])
    for (const place of [-6, -5.5, 5.5, 6]) particles.play(dot, { position: [0, 0, 0].with(axis, place) });
  particles.update(1 / 60, camera);
  assert.deepEqual(drawn(particles).flat().filter(Boolean), [-5.5, 5.5, -5.5, 5.5, -5.5, 5.5]);
});

test('bounds hold a mesh particle’s geometry, where the node is now', (t) => {
  const { particles, advance } = setUp(t);
  const instancingGeometry = new BoxGeometry(6, 8, 0);
  const node = particles.play(new Effect(still({ renderMode: 'mesh', startSize: 2, instancingGeometry })));
  assert.ok(node.getBounds(new Box3()).isEmpty());
  advance();
  node.position.x = 100;
  assert.deepEqual(node.getBounds(new Box3()), new Box3(new Vector3(90, -10, -10), new Vector3(110, 10, 10)));
});

test('a trail that follows its local origin is placed once (Q22)', (t) => {
  const { particles, advance } = setUp(t);
  const trail = still({ renderMode: 'trail', rendererEmitterSettings: { followLocalOrigin: true } });
  const node = particles.play(new Effect(trail));
  for (let x = 1; x <= 5; x++) {
    node.position.x = x;
    advance();
  }
  assert.deepEqual(drawn(particles, 'trailEnd').at(-1).slice(0, 3), [5, 0, 0]);
});

const growing = new PiecewiseBezier([[new Bezier(1, 2, 3, 4), 0]]);
const fade = { type: 'Gradient', alpha: { keys: [1, 0].map((value, pos) => ({ value, pos })) } };
const spin = new AxisAngleGenerator(new Vector3(0, 0, 1), new ConstantValue(0.2));
const SMOOTH = {
  position: ['particlePosition', 2, {}],
  size: ['particleSize', 0, { behaviors: [{ type: 'SizeOverLife', size: growing }] }],
  colour: ['particleColor', 3, { behaviors: [{ type: 'ColorOverLife', color: fade }] }],
  rotation: ['particleRotation', 0, { behaviors: [{ type: 'RotationOverLife', angularVelocity: 2 }] }],
  'a mesh’s turn': [
    'particleQuaternion',
    2,
    { renderMode: 'mesh', behaviors: [{ type: 'Rotation3DOverLife', angularVelocity: spin }] },
  ],
  stretch: [
    'particleStretch',
    0,
    {
      renderMode: 'stretched',
      rendererEmitterSettings: { speedFactor: 1 },
      behaviors: [{ type: 'ApplyForce', direction: [1, 0, 0], magnitude: 5 }],
    },
  ],
  'a trail’s head': ['trailEnd', 2, { renderMode: 'trail' }],
};

for (const [name, [attribute, part, description]] of Object.entries(SMOOTH)) {
  test(`${name} advances evenly at 144 Hz`, (t) => {
    const { particles, advance } = setUp(t);
    const shape = { type: 'cone', angle: 0, radius: 0 };
    particles.play(new Effect(still({ shape, startSpeed: 3, startLife: 1, ...description })));
    advance(10, 1 / 144);
    const values = Array.from({ length: 60 }, () => (advance(1, 1 / 144), drawn(particles, attribute).at(-1)[part]));
    const mean = (values.at(-1) - values[0]) / (values.length - 1);
    for (let frame = 1; frame < values.length; frame++) {
      const ratio = (values[frame] - values[frame - 1]) / mean;
      assert.ok(Math.abs(ratio - 1) < 0.01, `frame ${frame} moved ${ratio} times the mean`);
    }
  });
}

test('a camera whose canvas has no size is no error', (t) => {
  const { particles, camera, advance } = setUp(t, { sort: true, cull: true });
  particles.play(dot);
  camera.aspect = NaN;
  camera.updateProjectionMatrix();
  advance();
  assert.equal(particles.world.count, 1);
});

test('stepping the world by hand leaves the frame as it was', (t) => {
  const { particles, advance } = setUp(t);
  particles.play(new Effect(still({ startSpeed: 1 })));
  advance();
  const before = drawn(particles);
  particles.world.update(0.1);
  assert.deepEqual(drawn(particles), before);
});

test('every play of an edited material moves to its new batch', (t) => {
  const { particles, advance } = setUp(t);
  const material = new MeshBasicMaterial();
  const edited = new Effect(still({ material }));
  for (const effect of [edited, new Effect(still({ material: material.clone() })), edited]) particles.play(effect);
  advance();
  material.opacity = 0.5;
  advance();
  assert.deepEqual(
    batchesOf(particles).map(({ geometry }) => geometry.instanceCount),
    [1, 2],
  );
});

test('a tint or size scale multiplies whole trails, and a factor of 0 loses nothing of them', (t) => {
  const fading = {
    type: 'ColorOverLife',
    color: {
      type: 'Gradient',
      alpha: [
        [1, 0],
        [0, 1],
      ],
    },
  };
  const NAMES = ['trailStart', 'trailEnd', 'trailStartColor', 'trailEndColor'];
  for (const behaviors of [[], [fading, { type: 'WidthOverLength', width: [0.2, 0.4] }]]) {
    const effect = new Effect(still({ renderMode: 'trail', startSpeed: 1, startLife: 1, startSize: 0.5, behaviors }));
    const drawnAfter = (...settings) => {
      const { particles, advance } = setUp(t);
      const node = particles.play(effect);
      for (const controls of settings) {
        Object.assign(node, controls);
        advance(5);
      }
      return NAMES.map((name) => drawn(particles, name));
    };
    const plain = drawnAfter({}, {}, {});
    const neutral = { sizeScale: 1, tint: [1, 1, 1, 1] };
    assertNear(drawnAfter({}, { sizeScale: 0, tint: [1, 0, 3, 0] }, neutral).flat(), plain.flat());

    const factors = [...Array(2).fill([1, 1, 1, 2]), ...Array(2).fill([0.5, 0, 3, 0.25])];
    const scaled = plain.map((records, name) =>
      records.map((parts) => parts.map((part, lane) => part * factors[name][lane])),
    );
    assertNear(drawnAfter({}, { sizeScale: 2, tint: [0.5, 0, 3, 0.25] }, {}).flat(), scaled.flat());
  }
});

test("particleRandom differs with the play's seed", (t) => {
  const { particles, advance } = setUp(t);
  const effect = new Effect(still({ material: new ShaderMaterial() }));
  for (const seed of [1, 2, 1]) particles.play(effect, { seed });
  advance();
  const [first, second, again] = drawn(particles, 'particleRandom').flat();
  assert.deepEqual([first === second, first === again], [false, true]);
});
