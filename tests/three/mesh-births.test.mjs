// Births on a play's mesh, against three.js' own posing of it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect } from 'emberwake';
import {
  Bone,
  BoxGeometry,
  CylinderGeometry,
  DataTexture,
  Float32BufferAttribute,
  Group,
  Mesh,
  MeshBasicMaterial,
  MirroredRepeatWrapping,
  PlaneGeometry,
  RepeatWrapping,
  SRGBColorSpace,
  Skeleton,
  SkinnedMesh,
  Texture,
  Triangle,
  Vector2,
  Vector3,
} from 'three';
import { hashOf } from '../support/columns.mjs';
import { assertFinite, assertNear, growMemory, mean, particlesOf, times, translation } from '../support/simulation.mjs';
import { STEP, setUp } from './support.mjs';

const onMesh = (shape, others) =>
  new Effect({ worldSpace: true, emissionOverTime: 0, startSpeed: 0, shape: { type: 'mesh', ...shape }, ...others });

/** Only these are alive afterwards. */
function bear(play, count = 200) {
  play.clearParticles();
  play.emitters[0].emit(count);
  return particlesOf(play.emitters[0]);
}

/** A tube on two bones, with one morph target. Its bones lie beside it under an armature, as in a glTF file. */
function arm({ isRelative = true, bindMode = 'attached' } = {}) {
  const geometry = new CylinderGeometry(0.3, 0.3, 2, 5, 4).translate(0, 1, 0);
  const { position } = geometry.attributes;
  const heights = times(position.count, (vertex) => position.getY(vertex) / 2);
  geometry.setAttribute(
    'skinIndex',
    new Float32BufferAttribute(
      heights.flatMap(() => [0, 1, 0, 0]),
      4,
    ),
  );
  geometry.setAttribute(
    'skinWeight',
    new Float32BufferAttribute(
      heights.flatMap((share) => [1 - share, share, 0, 0]),
      4,
    ),
  );
  const bulge = position.array.map((part, index) => (index % 3 === 0 && part > 0 ? part : 0) + (isRelative ? 0 : part));
  geometry.morphAttributes.position = [new Float32BufferAttribute(bulge, 3)];
  geometry.morphTargetsRelative = isRelative;
  const mesh = Object.assign(new SkinnedMesh(geometry), { bindMode }).translateZ(0.5);
  const elbow = new Bone().translateY(1);
  const shoulder = new Bone().add(elbow);
  const root = new Group().add(mesh, shoulder);
  root.updateMatrixWorld();
  mesh.bind(new Skeleton([shoulder, elbow]));
  const pose = (time) => {
    elbow.rotation.z = Math.sin(time * 2);
    shoulder.rotation.x = time;
    root.position.x = time * 3;
    mesh.morphTargetInfluences[0] = time;
  };
  return { root, mesh, pose };
}

function posedTriangles(root, mesh) {
  root.updateMatrixWorld();
  const { index } = mesh.geometry;
  const corner = (at) => mesh.localToWorld(mesh.getVertexPosition(index.getX(at), new Vector3()));
  return times(index.count / 3, (face) => new Triangle(...times(3, (at) => corner(face * 3 + at))));
}

function nearestOf(triangles, position) {
  const point = new Vector3(...position);
  const gaps = triangles.map((triangle) => triangle.closestPointToPoint(point, new Vector3()).distanceTo(point));
  const gap = Math.min(...gaps);
  return { gap, face: gaps.indexOf(gap), point };
}

for (const options of [{}, { isRelative: false }, { bindMode: 'detached' }]) {
  test(`births lie on a skinned and morphed mesh, with its normals and velocity: ${JSON.stringify(options)}`, (t) => {
    const { particles, advance } = setUp(t);
    const { root, mesh, pose } = arm(options);
    root.scale.set(1, 2, 1.5);
    const node = particles.play(onMesh({ inheritVelocity: 0.5 }, { startSpeed: 2 }), { mesh, position: [7, 7, 7] });
    pose(0.6 - STEP);
    advance();
    const earlier = posedTriangles(root, mesh);
    pose(0.6);
    advance();
    growMemory();
    const born = bear(node);
    const triangles = posedTriangles(root, mesh);
    for (const { position, velocity } of born) {
      const { gap, face, point } = nearestOf(triangles, position);
      assert.ok(gap < 1e-5, `a birth is ${gap} off the surface`);
      const { a, b, c } = earlier[face];
      const before = triangles[face].getInterpolation(point, a, b, c, new Vector3());
      const expected = point
        .sub(before)
        .multiplyScalar(0.5 / STEP)
        .addScaledVector(triangles[face].getNormal(new Vector3()), 2);
      assertNear(velocity, expected.toArray(), 0.01);
    }
  });
}

test('the meshes under an object bear by their areas in the world, and hidden ones do not', (t) => {
  const { particles } = setUp(t);
  const long = new Mesh(new BoxGeometry()).translateX(10);
  long.scale.set(-4, 1, 1);
  const hidden = Object.assign(new Mesh(new BoxGeometry()).translateY(50), { visible: false });
  const mesh = Object.assign(new Group().add(new Mesh(new BoxGeometry()), long, hidden), { visible: false });
  const born = bear(particles.spawn(onMesh({}, { startSpeed: 1 }), { mesh }), 12_000);
  const shareOf = (holds) => mean(born.map(({ position }) => Number(holds(...position))));
  assertNear([shareOf((x) => x < 5), shareOf((x) => x > 11.9999), shareOf((_, y) => y > 1)], [6 / 24, 1 / 24, 0], 0.01);
  // A mirrored mesh's faces still point outward.
  for (const { position, velocity } of born) if (position[0] > 11.99999) assertNear(velocity, [1, 0, 0]);
});

test('a birth takes the colour of its material, map and vertices', (t) => {
  const { particles } = setUp(t);
  const map = new DataTexture(new Uint8Array([255, 0, 0, 0, 0, 255, 0, 255, 0, 0, 255, 255, 128, 128, 128, 255]), 2, 2);
  map.colorSpace = SRGBColorSpace;
  const texels = [
    [1, 0, 0, 0],
    [0, 1, 0, 1],
    [0, 0, 1, 1],
    [0.2159, 0.2159, 0.2159, 1],
  ];
  const geometry = new PlaneGeometry().translate(0.5, 0.5, 0);
  geometry.setAttribute('color', new Float32BufferAttribute([0, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1], 3));
  const material = new MeshBasicMaterial({ map, vertexColors: true, opacity: 0.1 });
  const mesh = new Mesh(geometry, material);
  const node = particles.play(onMesh({ inheritColor: true }, { startColor: [1, 1, 2, 0.5] }), { mesh });
  material.color.setRGB(1, 0.5, 1);
  const check = () => {
    for (const { position, color } of bear(node)) {
      const { x: u, y: v } = map.transformUv(new Vector2(...position));
      const [red, green, blue, alpha] = texels[Math.floor(v * 2) * 2 + Math.floor(u * 2)];
      assertNear(color, [red * position[0], green * 0.5, blue * 2, material.transparent ? alpha * 0.5 : 0.5]);
    }
  };
  check();
  material.transparent = true;
  Object.assign(map, { flipY: true, wrapS: RepeatWrapping, wrapT: MirroredRepeatWrapping }).repeat.set(3, -2);
  node.mesh = mesh;
  check();
});

test('each group has its own material, and a map that has not loaded is left out with a warning', (t) => {
  const { particles } = setUp(t);
  const materials = times(
    6,
    (side) => new MeshBasicMaterial({ color: side === 2 ? 'red' : 'blue', map: new Texture() }),
  );
  const effect = onMesh({ inheritColor: true });
  for (const { position, color } of bear(particles.play(effect, { mesh: new Mesh(new BoxGeometry(), materials) }))) {
    assertNear(color, position[1] === 0.5 ? [1, 0, 0, 1] : [0, 0, 1, 1]);
  }
  assert.match(effect.warnings.join(), /map .* has not loaded/);
});

test('a moving mesh leaves an even trail with its own velocity, at any frame rate', (t) => {
  for (const rate of [24, 60, 144]) {
    const { particles } = setUp(t);
    const mesh = new Mesh(new PlaneGeometry());
    const plays = [0, 1].map((inheritVelocity) =>
      particles.play(onMesh({ inheritVelocity }, { emissionOverTime: 600 }), { mesh }),
    );
    for (let frame = 1; frame <= rate; frame++) {
      mesh.position.z = (frame / rate) * 60;
      particles.update(1 / rate);
    }
    const [left, thrown] = plays.map(({ emitters }) => particlesOf(emitters[0]).slice(100));
    assertNear(
      left.slice(1).map(({ position }, index) => position[2] - left[index].position[2]),
      left.slice(1).map(() => 0.1),
      2e-3,
    );
    for (const { velocity } of thrown) assertNear(velocity, [0, 0, 60], 1e-3);
  }
});

test('a teleport, a pause, a shift of the origin and a seek are no motion, and one sudden move is not filled in', (t) => {
  const { particles, advance } = setUp(t);
  const mesh = new Mesh(new PlaneGeometry());
  const node = particles.play(onMesh({ inheritVelocity: 1 }, { emissionOverTime: 600 }), { mesh });
  const jumps = [
    () => node.teleport(),
    () => particles.world.shiftOrigin([0, 0, 10]),
    () => (node.pause(), advance(), node.resume()),
    () => node.seek(node.time + 0.1),
  ];
  for (const jump of jumps) {
    advance(3);
    node.clearParticles();
    mesh.position.z += 10;
    jump();
    advance();
    assert.ok(node.count >= 10);
    for (const { position, velocity } of particlesOf(node.emitters[0]))
      assertNear([position[2], velocity], [mesh.position.z, [0, 0, 0]]);
  }
  const plain = particles.play(onMesh({}, { emissionOverTime: 600 }), { mesh });
  advance(3);
  plain.clearParticles();
  mesh.position.z = -5;
  advance();
  assertNear(
    particlesOf(plain.emitters[0]).map(({ position }) => position[2]),
    times(10, () => -5),
  );
});

test('local particles are born on the mesh and ride along with a scaled parent', (t) => {
  const { particles, scene, advance } = setUp(t);
  const mesh = new Mesh(new PlaneGeometry()).rotateY(1);
  mesh.scale.set(2, 3, 4);
  scene.add(mesh);
  const node = particles.play(onMesh({ inheritVelocity: 1 }, { worldSpace: false, emissionOverTime: 600 }), {
    mesh,
    parent: mesh,
  });
  for (let frame = 0; frame < 20; frame++) {
    mesh.position.x = frame;
    advance();
  }
  const born = particlesOf(node.emitters[0]);
  assert.equal(born.length, 190);
  for (const { position } of born)
    assertNear(
      position.map((part, axis) => (axis < 2 ? Math.max(0.5, Math.abs(part)) : part)),
      [0.5, 0.5, 0],
      1e-3,
    );
});

test('a restore brings back the mesh and its motion, bit for bit', (t) => {
  const { particles, advance } = setUp(t);
  const { root, pose } = arm();
  const effect = Effect.parse(
    JSON.stringify(onMesh({ inheritVelocity: 1, inheritColor: true }, { emissionOverTime: 900 })),
  );
  const [node, late] = [particles.play(effect, { mesh: root }), particles.play(effect)];
  const run = (from, to) => {
    for (let frame = from; frame < to; frame++) {
      pose(frame / 50);
      advance(1, 1 / 50);
    }
    return hashOf(node.instance);
  };
  run(0, 10);
  const snapshot = particles.world.snapshot();
  const hash = run(10, 20);
  node.mesh = late.mesh = new Mesh(new BoxGeometry());
  run(20, 22);
  node.dispose();
  particles.world.restore(snapshot);
  assert.equal(run(10, 20), hash);
  assert.deepEqual([node.mesh === root, late.mesh, late.count], [true, null, 0]);
});

test('another effect goes on with the mesh, which stays where it was when it leaves its scene', (t) => {
  const { particles, scene, advance } = setUp(t);
  const map = new DataTexture(new Uint8Array([0, 255, 0, 255]), 1, 1);
  const mesh = new Mesh(new PlaneGeometry(), new MeshBasicMaterial({ map }));
  scene.add(new Group().translateZ(3).add(mesh));
  const node = particles.play(onMesh(), { mesh });
  node.setEffect(onMesh({ inheritColor: true }));
  mesh.removeFromParent();
  advance();
  const [{ position, color }] = bear(node);
  assertNear([position[2], color], [3, [0, 1, 0, 1]]);
});

test('with scaleMotion, a scaled play is faster on a mesh too', (t) => {
  const effect = onMesh({}, { scaleMotion: true, startSpeed: 1 });
  const instance = setUp(t).particles.spawn(effect, { mesh: new Mesh(new PlaneGeometry()), scale: 3 });
  assertNear(bear(instance)[0].velocity, [0, 0, 3]);
});

test('a script may start a play on a mesh, and a play without one has no births', (t) => {
  const { particles, advance } = setUp(t);
  const mesh = new Mesh(new PlaneGeometry()).translateZ(4);
  let started;
  particles.play(
    new Effect({
      emissionBursts: [{ count: 1 }],
      behaviors: [() => (started ??= particles.spawn(onMesh({}, { emissionOverTime: 600 }), { mesh }))],
    }),
  );
  advance(4);
  assert.ok(started.count > 0 && particlesOf(started.emitters[0]).every(({ position }) => position[2] === 4));
  started.mesh = null;
  assert.deepEqual(bear(started), []);
});

test('plain data is skinned and morphed too', (t) => {
  const { world } = setUp(t).particles;
  const mesh = {
    positions: [0, 0, 0, 1, 0, 0, 0, 1, 0],
    colors: times(3, () => [0, 1, 0, 0.5]).flat(),
    joints: times(3, () => [0, 1, 0, 0]).flat(),
    weights: times(3, () => [0.75, 0.25, 0, 0]).flat(),
    morphs: [[0, 0, 2, 0, 0, 2, 0, 0, 2]],
    matrices: [...translation(0), ...translation(0, 0, 4)],
    influences: [0],
  };
  const instance = world.play(onMesh({ inheritColor: true }), { mesh });
  mesh.influences[0] = 1;
  for (const { position, color } of bear(instance, 5)) assertNear([position[2], color], [3, [0, 1, 0, 0.5]]);
  mesh.matrices.fill(NaN);
  world.update(STEP);
  bear(instance);
  assertFinite(instance);
});

test('what is no mesh is refused by name, and nothing starts', (t) => {
  const { particles } = setUp(t);
  const triangle = { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], matrices: translation(0) };
  for (const [mesh, message] of [
    [new BoxGeometry(), /mesh is an object; use a three.js object/],
    ['hero', /mesh is "hero"; use a three.js object/],
    [new Group(), /number of triangles in mesh is 0; give it a visible Mesh/],
    [{ ...triangle, indices: [0, 1, 3] }, /mesh\.indices is 3; keep them below 3/],
    [{ ...triangle, joints: times(12, () => 1) }, /mesh\.joints is 1; keep them below 1/],
    [{ ...triangle, matrices: new Float32Array(16 * 4097) }, /bones and meshes in mesh is 4097; the limit is 4096/],
    [{ ...triangle, indices: new Uint8Array(3 * 500_001) }, /the limit is 500000/],
  ]) {
    assert.throws(() => particles.play(onMesh(), { mesh }), message);
  }
  assert.equal(particles.world.stats.instances, 0);
  const effect = new Effect();
  particles.play(effect, { mesh: triangle });
  assert.match(effect.warnings.join(), /mesh has no effect unless/);
});
