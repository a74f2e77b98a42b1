// The Object3D that `play` returns.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect } from 'emberwake';
import { ParticleRenderer } from 'emberwake/three';
import { Group } from 'three';
import { batchesOf, drawn, setUp, still } from './support.mjs';

const dot = new Effect(still());
const brief = new Effect(still({ duration: 0.1, startLife: 0.1 }));
const manual = new Effect(still({ worldSpace: true, looping: true, emissionBursts: [] }));
const tracks = new Effect(still({ worldSpace: true, looping: true, emissionBursts: [], emissionOverDistance: 1 }));

test('a node follows its own and its ancestors’ moves in the same frame', (t) => {
  const { particles, scene, advance } = setUp(t);
  const [outer, inner] = [new Group(), new Group()];
  inner.matrixAutoUpdate = false;
  scene.add(outer.add(inner));
  const node = particles.play(dot, { parent: inner, position: [1, 0, 0] });
  const moves = [
    [() => {}, [1, 0, 0]],
    [() => (outer.position.y = 2), [1, 2, 0]],
    [() => (node.position.z = 3), [1, 2, 3]],
    [() => outer.scale.setScalar(2), [2, 2, 6]],
    [() => scene.add(node), [1, 0, 3]],
    [() => Object.assign(node, { matrixAutoUpdate: false }).matrix.setPosition(7, 8, 9), [7, 8, 9]],
  ];
  for (const [move, place] of moves) {
    move();
    advance();
    assert.deepEqual(drawn(particles), [place]);
  }
});

test('hiding or removing a node or an ancestor hides its particles, which go on (Q27)', (t) => {
  const { particles, scene, advance } = setUp(t);
  const [outer, inner] = [new Group(), new Group()];
  scene.add(outer.add(inner));
  const node = particles.play(dot, { parent: inner });
  const shown = () => (advance(), drawn(particles).length);
  for (const object of [node, inner, outer]) {
    const { parent } = object;
    assert.equal(shown(), 1);
    object.visible = false;
    assert.equal(shown(), 0);
    object.visible = true;
    assert.equal(shown(), 1);
    object.removeFromParent();
    assert.equal(shown(), 0);
    assert.equal(node.count, 1);
    parent.add(object);
  }
});

test('a copy of an effect keeps prewarm and the orbit axis (Q27)', (t) => {
  const behaviors = [{ type: 'OrbitOverLife', orbitSpeed: 3, axis: [1, 0, 0] }];
  const effect = new Effect({ prewarm: true, emissionOverTime: 20, behaviors });
  const [original, copy] = [effect, Effect.parse(effect)].map((played) => {
    const { particles, advance } = setUp(t);
    particles.play(played);
    advance();
    return drawn(particles);
  });
  assert.ok(original.length >= 20);
  assert.deepEqual(copy, original);
});

test('a finished node leaves the scene, with its batch', async (t) => {
  const { particles, advance } = setUp(t);
  const node = particles.play(brief);
  const { ended } = node;
  advance(20);
  await ended;
  assert.equal(node.finished, true);
  assert.deepEqual(particles.children, []);
});

test('where a node is placed before its first step, or its restart, is no journey', (t) => {
  const { particles, advance } = setUp(t);
  const node = particles.play(tracks, { position: [50, 0, 0] });
  node.position.x = 100;
  advance(3);
  assert.equal(node.count, 0);
  node.restart();
  node.position.x = 200;
  advance(3);
  assert.equal(node.count, 0);
  node.teleport();
  node.position.x = 300;
  advance(3);
  assert.equal(node.count, 0);
  node.position.x = 310.5;
  advance(3);
  assert.equal(node.count, 10);
});

test('emit bears particles where the node has just been moved to', (t) => {
  const { particles, advance } = setUp(t);
  const node = particles.play(manual);
  for (const x of [1, 2, 3]) {
    node.position.x = x;
    node.emitters[0].emit(1);
    if (x !== 2) advance();
  }
  assert.deepEqual(drawn(particles).flat(), [1, 0, 0, 2, 0, 0, 3, 0, 0]);
});

test('a play from a script or a listener starts at its place', (t) => {
  const { particles, advance } = setUp(t);
  const burst = new Effect(still({ worldSpace: true }));
  let hasPlayed = false;
  const script = () => (hasPlayed ||= Boolean(particles.play(burst, { position: [4, 0, 0] })));
  particles.play(new Effect(still({ visible: false, behaviors: [script] })));
  particles.play(brief).on('end', () => particles.play(burst, { position: [5, 0, 0] }));
  advance(10, 4 / 60);
  assert.deepEqual(drawn(particles).flat(), [4, 0, 0, 5, 0, 0]);
});

test('a detached node stays in place without its parent, plays out and frees itself', (t) => {
  const { particles, scene, advance } = setUp(t);
  const ship = new Group().translateX(3);
  scene.add(ship);
  const exhaust = new Effect(still({ looping: true, emissionOverTime: 60, startLife: 0.5 }));
  const node = particles.play(exhaust, { parent: ship, autoDispose: false });
  advance(10);
  const { count } = node;
  node.detach();
  ship.removeFromParent().translateX(100);
  advance(5);
  assert.deepEqual(
    drawn(particles),
    Array.from({ length: count }, () => [3, 0, 0]),
  );
  advance(40);
  assert.deepEqual(particles.children, []);
});

test('detaching a node that has already finished frees it', (t) => {
  const { particles, advance } = setUp(t);
  const node = particles.play(brief, { autoDispose: false });
  advance(20);
  assert.equal(node.parent, particles);
  node.detach();
  advance();
  assert.deepEqual(particles.children, []);
});

test('restore revives ended nodes under their parents, and removes later ones', (t) => {
  const { particles, scene, advance } = setUp(t);
  const parent = new Group().translateY(2);
  scene.add(parent);
  const early = particles.play(new Effect({ duration: 0.2, looping: false, startLife: 0.2, emissionOverTime: 99 }), {
    parent,
  });
  advance(5);
  const snapshot = particles.world.snapshot();
  advance(3);
  const expected = drawn(particles);
  advance(60);
  assert.equal(early.parent, null);
  const late = particles.play(new Effect(still({ renderMode: 'mesh' })));
  advance();
  particles.world.restore(snapshot);
  snapshot.dispose();
  assert.deepEqual([early.parent, early.finished, late.parent], [parent, false, null]);
  advance(3);
  assert.ok(expected.length > 5);
  assert.deepEqual(drawn(particles), expected);
  assert.equal(batchesOf(particles).length, 1);
});

test('restore keeps a node as hidden or shown as it is now', (t) => {
  const { particles, advance } = setUp(t);
  const node = particles.play(dot);
  advance();
  const snapshot = particles.world.snapshot();
  node.visible = false;
  advance();
  particles.world.restore(snapshot);
  snapshot.dispose();
  advance();
  assert.deepEqual(drawn(particles), []);
});

test('shiftOrigin moves nodes and particles, with no distance births', (t) => {
  const { particles, scene, advance } = setUp(t);
  const [moved, left] = [new Group(), new Group()];
  scene.add(moved, left);
  particles.play(dot, { position: [1, 0, 0] });
  Object.assign(particles.play(dot), { matrixAutoUpdate: false }).matrix.setPosition(2, 0, 0);
  particles.play(dot, { parent: moved, position: [3, 0, 0] });
  particles.play(dot, { parent: left, position: [4, 0, 0] });
  const walkers = [particles, moved, left].map((parent) => particles.play(tracks, { parent }));
  advance(2);
  particles.world.shiftOrigin([-100, 0, 0]);
  moved.position.x -= 100;
  advance(3);
  assert.deepEqual(
    drawn(particles).map(([x]) => x),
    [-99, -98, -97, 4],
  );
  for (const walker of walkers) walker.position.y += 2.5;
  advance(3);
  assert.deepEqual(
    walkers.map(({ count }) => count),
    [2, 2, 2],
  );
});

test('tint and size scale reach live particles of one node only', (t) => {
  const { particles, advance } = setUp(t);
  const [node] = [particles.play(dot), particles.play(dot)];
  advance();
  Object.assign(node, { tint: [1, 0.5, 0, 1], sizeScale: 3 });
  advance();
  assert.deepEqual(drawn(particles, 'particleColor').flat(), [1, 0.5, 0, 1, 1, 1, 1, 1]);
  assert.deepEqual(drawn(particles, 'particleSize').flat(), [3, 3, 3, 1, 1, 1]);
});

test('a node with a broken matrix is an error, and the others go on', (t) => {
  const { particles, advance } = setUp(t);
  const [broken, sound] = [particles.play(dot), particles.play(dot)];
  advance();
  broken.position.x = NaN;
  sound.position.x = 1;
  assert.throws(advance, /matrix/);
  assert.deepEqual(drawn(particles).flat(), [0, 0, 0, 1, 0, 0]);
});

test('a listener may dispose of the renderer', (t) => {
  const { particles, scene, advance } = setUp(t);
  particles.play(dot);
  particles.play(brief).on('end', () => particles.dispose());
  while (particles.parent) advance();
  assert.deepEqual([scene.children, particles.children], [[], []]);
  assert.throws(advance, /disposed/);
  assert.throws(() => particles.play(dot), /disposed/);
});

test('cloning a scene starts no second world', (t) => {
  const { particles, scene, advance } = setUp(t);
  particles.play(dot, { parent: scene });
  advance();
  const copies = scene.clone().children.map((copy) => [copy.constructor.name, copy.children.length]);
  assert.deepEqual(copies.flat(), ['Object3D', 0, 'Object3D', 0]);
});

test('bad input is refused by name, and nothing starts', (t) => {
  const { particles } = setUp(t);
  const withMaterial = (material) => () => particles.play(new Effect({ material }));
  const refusals = [
    [() => new ParticleRenderer({ sorted: true }), /sorted/],
    [() => new ParticleRenderer({ cull: 1 }), /cull/],
    [() => particles.play({}), /effect/],
    [() => particles.play(dot, { parent: {} }), /parent.*Object3D/],
    [() => particles.play(dot, { position: [NaN, 0, 0] }), /position/],
    [() => particles.update(-1), /seconds/],
    [() => Object.assign(particles, { sort: true }).update(0), /camera/],
    [withMaterial({ colour: 1 }), /material\.colour/],
    [withMaterial({ blending: 'screen' }), /material\.blending.*additive/],
    [withMaterial({ map: 'smoke.png' }), /material\.map.*Texture/],
    [() => particles.play(new Effect({ instancingGeometry: {} })), /instancingGeometry/],
  ];
  for (const [call, message] of refusals) assert.throws(call, message);
  assert.deepEqual([particles.children, particles.world.stats.instances], [[], 0]);
});

test('a node can be disposed of while it is being added', (t) => {
  const { particles, scene, advance } = setUp(t);
  scene.addEventListener('childadded', ({ child }) => child.dispose());
  const node = particles.play(new Effect(still()), { parent: scene });
  advance();
  assert.deepEqual([node.finished, particles.world.count], [true, 0]);
});

test("a node's world matrix is true after updateMatrixWorld, whatever came since the update", (t) => {
  const changes = {
    nothing: () => {},
    'a move': ({ node }) => node.translateY(2),
    "its parent's move": ({ parent }) => parent.rotateZ(1),
    'another parent': ({ node, scene }) => scene.add(node),
    'a move there and back': ({ node }) => [node.translateX(1).updateWorldMatrix(true, false), node.translateX(-1)],
  };
  for (const [name, change] of Object.entries(changes)) {
    const { particles, scene, advance } = setUp(t);
    const parent = new Group().translateX(3);
    scene.add(parent);
    const node = particles.play(new Effect(still()), { parent, position: [1, 0, 0] });
    advance();
    change({ node, parent, scene });
    scene.updateMatrixWorld();
    const found = node.matrixWorld.clone();
    node.updateWorldMatrix(true, false);
    assert.deepEqual(found, node.matrixWorld, name);
  }
});
