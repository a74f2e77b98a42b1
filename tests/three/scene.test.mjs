// What three.js and its tools do to any object in a scene.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect, World } from 'emberwake';
import { ParticlePoints } from 'emberwake/three';
import { Box3, BoxGeometry, Group, Mesh, MeshBasicMaterial, ObjectLoader, Vector3 } from 'three';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';
import { OBJExporter } from 'three/addons/exporters/OBJExporter.js';
import { PLYExporter } from 'three/addons/exporters/PLYExporter.js';
import { STLExporter } from 'three/addons/exporters/STLExporter.js';
import { assertNear } from '../support/simulation.mjs';
import { batchesOf, drawn, setUp, still } from './support.mjs';

const dot = new Effect(still());
const centers = (particles) => batchesOf(particles).map(({ geometry }) => geometry.boundingSphere.center.toArray());
const orders = (particles) =>
  batchesOf(particles).map(({ renderOrder, layers, geometry }) => [renderOrder, layers.mask, geometry.instanceCount]);

for (const walk of ['traverse', 'traverseVisible']) {
  for (const rendererIsFirst of [true, false]) {
    test(`${walk} disposes of everything, with the renderer ${rendererIsFirst ? 'first' : 'last'}`, (t) => {
      const { particles, scene, advance } = setUp(t);
      const ship = new Group();
      scene.add(ship);
      if (!rendererIsFirst) scene.add(particles);
      const nodes = [ship, ship, scene, particles].map((parent) => particles.play(dot, { parent }));
      particles.play(dot, { parent: nodes[0] });
      const meshes = [ship, scene, particles].map((parent) => parent.add(new Mesh()).children.at(-1));
      advance();
      const heard = [];
      for (const object of [...nodes, ...meshes, particles]) {
        object.addEventListener('dispose', () => heard.push(object));
      }
      scene[walk]((object) => object.dispose());
      assert.ok([...meshes, particles].every((object) => heard.includes(object)));
      assert.equal(new Set(heard).size, heard.length);
      assert.deepEqual([scene.children, ship.children], [[ship, meshes[1]], [meshes[0]]]);
      assert.ok(nodes.every(({ instance }) => instance.disposed));
    });
  }
}

test('a walk disposes of the plays under its root, and of no others', (t) => {
  const { particles, scene, advance } = setUp(t);
  const ship = new Group();
  scene.add(ship);
  let heard = 0;
  for (let play = 0; play < 3; play++) particles.play(dot, { parent: ship }).addEventListener('dispose', () => heard++);
  particles.play(dot, { position: [1, 2, 3] });
  ship.traverse((object) => object.dispose());
  advance();
  assert.deepEqual([heard, ship.children, drawn(particles)], [3, [], [[1, 2, 3]]]);
});

test('clear ends the renderer’s own plays, and other and later ones are drawn', (t) => {
  const { particles, scene, advance } = setUp(t);
  particles.play(dot, { position: [1, 0, 0] });
  particles.spawn(dot, { position: [2, 0, 0] });
  particles.play(dot, { position: [3, 0, 0], parent: scene });
  const mesh = new Mesh();
  particles.add(mesh);
  advance();
  particles.clear().play(dot, { position: [4, 0, 0] });
  advance();
  assert.deepEqual(drawn(particles).flat(), [3, 0, 0, 4, 0, 0]);
  assert.deepEqual([particles.world.stats.instances, mesh.parent], [2, null]);
});

test('a batch that is removed comes back', (t) => {
  const { particles, advance } = setUp(t);
  particles.play(dot);
  particles.remove(...batchesOf(particles));
  advance();
  assert.equal(drawn(particles).length, 1);
});

test('a scene’s box holds the particles where they are now', (t) => {
  for (const renderMode of ['billboard', 'stretched', 'mesh', 'trail']) {
    const { particles, scene, advance } = setUp(t);
    const node = particles.play(new Effect(still({ renderMode, startSpeed: 1, startSize: 0.1 })));
    assert.ok(new Box3().setFromObject(scene).isEmpty());
    for (const x of [100, -50]) {
      node.position.x = x;
      advance(5);
      const box = new Box3().setFromObject(scene);
      assertNear(
        [box.min.toArray(), box.max.toArray()],
        Object.values(node.getBounds(new Box3()))
          .slice(1)
          .map((corner) => corner.toArray()),
        1e-3,
      );
      assert.ok(
        box.containsPoint(new Vector3(...drawn(particles, renderMode === 'trail' ? 'trailEnd' : undefined)[0])),
      );
    }
  }
});

test('exporters write a scene as they would without its particles', async (t) => {
  globalThis.FileReader = class {
    readAsDataURL() {
      setImmediate(() => this.onloadend());
    }
  };
  t.after(() => delete globalThis.FileReader);
  const { particles, scene, advance } = setUp(t);
  scene.add(new Mesh(new BoxGeometry(), new MeshBasicMaterial()));
  const exported = async () => {
    const { meshes, accessors } = await new GLTFExporter().parseAsync(scene);
    const faces = new OBJExporter().parse(scene).match(/^[vf] .*/gm);
    return [meshes, accessors, faces, new STLExporter().parse(scene), new PLYExporter().parse(scene, null)];
  };
  const without = await exported();
  particles.play(new Effect([{}, { renderMode: 'trail' }]));
  advance(20);
  scene.updateMatrixWorld();
  assert.deepEqual(await exported(), without);
  scene.updateMatrixWorld();
  assert.equal(batchesOf(particles)[0].geometry.index.count, 6);
});

test('toJSON and clone keep the user’s objects under the renderer, and no batch', (t) => {
  const { particles, scene, advance } = setUp(t);
  particles.play(dot).name = 'play';
  particles.add(Object.assign(new Mesh(), { name: 'mesh' }));
  advance();
  for (const copy of [scene.clone(), new ObjectLoader().parse(JSON.parse(JSON.stringify(scene)))]) {
    const children = copy.children[0].children.map(({ name, type }) => `${type} ${name}`);
    assert.deepEqual(children, ['Object3D play', 'Mesh mesh']);
  }
});

test('a clone of points draws the same emitter', (t) => {
  const world = new World();
  t.after(() => world.dispose());
  const points = new ParticlePoints(world.play(dot).emitters[0]);
  const [copy] = new Group().add(points).clone().children;
  world.update(0.1);
  assert.deepEqual([copy.emitter === points.emitter, copy.geometry.drawRange.count], [true, 1]);
});

test('a node’s render order stands for the renderer’s, and an emitter’s is added', (t) => {
  const { particles, advance } = setUp(t);
  const effect = new Effect(still({ renderOrder: 1 }));
  const [node] = [particles.play(effect), particles.play(effect), particles.spawn(effect)];
  particles.renderOrder = 10;
  node.renderOrder = 20;
  advance();
  assert.deepEqual(orders(particles), [
    [11, 1, 2],
    [21, 1, 1],
  ]);
  node.renderOrder = 0;
  advance();
  assert.deepEqual(orders(particles), [[11, 1, 3]]);
});

test('layer 0 of a node stands for its emitter’s layers, and theirs for the renderer’s', (t) => {
  const { particles, advance } = setUp(t);
  particles.layers.set(1);
  particles.play(dot);
  particles.play(dot).layers.enable(2);
  particles.play(dot).layers.set(3);
  particles.play(new Effect(still({ layers: 16 })));
  advance();
  const masks = orders(particles).map(([, mask]) => mask);
  assert.deepEqual(new Set(masks), new Set([2, 6, 8, 16]));
});

test('a restored play is drawn in its node’s order', (t) => {
  const { particles, advance } = setUp(t);
  const node = particles.play(new Effect(still({ startLife: 0.1, duration: 0.1 })));
  node.renderOrder = 5;
  advance();
  const snapshot = particles.world.snapshot();
  advance(20);
  assert.deepEqual(orders(particles), []);
  particles.world.restore(snapshot);
  advance();
  assert.deepEqual(orders(particles), [[5, 1, 1]]);
});

test('a large cloud is sorted near its middle, at a point that does not jitter', (t) => {
  const { particles, advance } = setUp(t);
  const cloud = { emissionOverTime: 5000, startLife: 0.2, startSpeed: 0, shape: { type: 'sphere', radius: 2 } };
  particles.play(new Effect(cloud), { position: [30, 0, -40] });
  advance(20);
  const seen = new Set();
  for (let frame = 0; frame < 60; frame++) {
    advance();
    assert.ok(new Vector3(...centers(particles)[0]).distanceTo(new Vector3(30, 0, -40)) < 1);
    seen.add(String(centers(particles)));
  }
  assert.ok(seen.size <= 3, `it moved ${seen.size} times`);
});

test('emitters of one effect are sorted as one where they overlap, and apart where they do not', (t) => {
  const { particles, advance } = setUp(t);
  const at = (z, opacity) => still({ position: [0, 0, z], material: { opacity } });
  const wide = { ...at(-12, 0.4), renderMode: 'mesh', instancingGeometry: new BoxGeometry(5, 5, 5) };
  particles.play(new Effect([at(0, 0.1), at(-0.5, 0.2), at(-9, 0.3), wide]));
  advance();
  assert.deepEqual(
    centers(particles).map(([, , z]) => z),
    [0, 0, -9, -9],
  );
});
