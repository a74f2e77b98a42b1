// Mesh and capsule colliders. A closed mesh keeps every particle on its own side.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect, World } from 'emberwake';
import {
  BoxGeometry,
  ConeGeometry,
  Euler,
  IcosahedronGeometry,
  Matrix4,
  Plane,
  PlaneGeometry,
  Quaternion,
  TetrahedronGeometry,
  Vector3,
} from 'three';
import { hashOf } from '../support/columns.mjs';
import {
  STEP,
  assertNear,
  growMemory,
  particlesOf,
  play,
  seededRandom,
  times,
  translation,
} from '../support/simulation.mjs';

const colliding = (collision, others = []) => ({
  worldSpace: true,
  emissionOverTime: 0,
  startLife: 1000,
  behaviors: [...others, { type: 'ApplyCollision', ...collision }],
});
const FALL = { type: 'ForceOverLife', y: -9.8 };
const floor = (size = 10, segments = 1) => new PlaneGeometry(size, size, segments, segments).rotateX(-Math.PI / 2);

function cornersOf(geometry) {
  const { position } = (geometry.index ? geometry.toNonIndexed() : geometry).attributes;
  return times(position.count, (vertex) => new Vector3().fromBufferAttribute(position, vertex));
}

/** How many particles are within a convex geometry that has this matrix. */
function insideCounter(geometry) {
  const corners = cornersOf(geometry);
  const planes = times(corners.length / 3, (face) =>
    new Plane().setFromCoplanarPoints(...corners.slice(face * 3, face * 3 + 3)),
  );
  const faces = planes.filter(({ normal }) => normal.lengthSq() > 0.5);
  const point = new Vector3();
  return ({ store: { position }, count }, matrix) => {
    const inverse = matrix.clone().invert();
    let inside = 0;
    for (let row = 0; row < count; row++) {
      point.fromArray(position, row * 3).applyMatrix4(inverse);
      inside += faces.every((face) => face.distanceToPoint(point) < 0);
    }
    return inside;
  };
}

/** Directions at every corner, at the middle of every edge, and at random. */
function aimsAt(geometry) {
  const corners = cornersOf(geometry);
  const random = seededRandom(3);
  const middles = corners.map((corner, index) =>
    corner.clone().lerp(corners[index % 3 === 2 ? index - 2 : index + 1], 0.5),
  );
  return [...corners, ...middles, ...times(100, () => new Vector3(random() - 0.5, random() - 0.5, random() - 0.5))];
}

const poseOf = (position, angles = [0, 0, 0], scale = [1, 1, 1]) =>
  new Matrix4().compose(
    new Vector3(...position),
    new Quaternion().setFromEuler(new Euler(...angles)),
    new Vector3(...scale),
  );

const SOLIDS = {
  box: new BoxGeometry(2, 2, 2, 2, 2, 2),
  tetrahedron: new TetrahedronGeometry(2),
  ball: new IcosahedronGeometry(1, 1),
  // Its tip is below, where resting particles gather.
  spike: new ConeGeometry(0.4, 6, 5).rotateX(Math.PI),
};
const MOTIONS = {
  still: () => poseOf([0, 0, 0]),
  'stretched and mirrored': () => poseOf([1, 2, 3], [0.3, 0.7, 1.1], [-3, 0.4, 1]),
  'far from the origin': () => poseOf([10_000, -3000, 7000], [0.3, 0.7, 1.1]),
  shaken: (time) => poseOf([9 * Math.sin(time * 20), 3 * Math.sin(time * 31), 0]),
  'tumbling and breathing, far away': (time) =>
    poseOf(
      [2000 + time * 30, 0, 0],
      [time * 3, time * 5, time],
      [1.5 + Math.sin(time * 7), 1, 1.5 + Math.cos(time * 4)],
    ),
};

for (const [motion, poseAt] of Object.entries(MOTIONS)) {
  test(`nothing leaves a closed mesh that is ${motion}`, () => {
    for (const [name, geometry] of Object.entries(SOLIDS)) {
      const countInside = insideCounter(geometry);
      for (const collision of [{ bounce: 1 }, { bounce: 0 }, { bounce: 0.3, friction: 0.2, radius: 0.05 }]) {
        const { world, emitter } = play(colliding(collision, [FALL]));
        const collider = world.addCollider({ type: 'mesh', geometry, matrix: poseAt(0) });
        const centre = new Vector3().applyMatrix4(poseAt(0));
        world.update(STEP);
        const aims = aimsAt(geometry).map((aim) => aim.clone().transformDirection(poseAt(0)));
        for (const speed of [2, 300, 1e5]) {
          const velocity = Float32Array.from(aims.flatMap((aim) => aim.clone().multiplyScalar(speed).toArray()));
          emitter.emit(aims.length, { position: centre, velocity });
        }
        world.update(STEP);
        for (let step = 1; step <= 60; step++) {
          collider.set({ matrix: poseAt(step * STEP) });
          world.update(STEP);
          if (step % 10 > 0) continue;
          const what = `${name}, ${JSON.stringify(collision)}, step ${step}`;
          assert.equal(countInside(emitter, poseAt(step * STEP)), 3 * aims.length, what);
        }
        world.dispose();
      }
    }
  });

  test(`nothing enters a closed mesh that is ${motion}`, () => {
    for (const [name, geometry] of Object.entries(SOLIDS)) {
      const countInside = insideCounter(geometry);
      const { world, emitter } = play(colliding({ bounce: 0.2 }));
      const collider = world.addCollider({ type: 'mesh', geometry, matrix: poseAt(0) });
      const centre = new Vector3().applyMatrix4(poseAt(0));
      let hits = 0;
      emitter.on('collision', ({ count }) => (hits += count));
      const aims = aimsAt(geometry).map((aim) => aim.clone().transformDirection(poseAt(0)));
      const along = (start, length) =>
        Float32Array.from(aims.flatMap((aim) => start.clone().addScaledVector(aim, length).toArray()));
      for (const speed of [30, 1e3, 1e5])
        emitter.emit(aims.length, { position: along(centre, 8), velocity: along(new Vector3(), -speed) });
      for (let step = 0; step < 30; step++) {
        collider.set({ matrix: poseAt(step * STEP) });
        world.update(STEP);
        assert.equal(countInside(emitter, poseAt(step * STEP)), 0, `${name}, step ${step}`);
      }
      assert.ok(hits >= 2 * aims.length, `${name} was hit ${hits} times`);
      world.dispose();
    }
  });
}

test('what rests in a turning mesh stays within at any frame rate, and across shifts of the origin', () => {
  const { spike: geometry } = SOLIDS;
  const countInside = insideCounter(geometry);
  const random = seededRandom(5);
  for (const frame of [() => 1 / 144, () => 1 / 24, () => random() / 20]) {
    const { world, emitter } = play({ ...colliding({ bounce: 0 }, [FALL]), shape: { type: 'sphere', radius: 0.1 } });
    const collider = world.addCollider({ type: 'mesh', geometry });
    emitter.emit(200);
    let [time, x, pose] = [0, 0];
    while (time < 4) {
      const seconds = frame();
      if (Math.floor(time + seconds) > Math.floor(time)) {
        world.shiftOrigin([300, 0, 0]);
        x += 300;
      }
      time += seconds;
      collider.set({ matrix: (pose = poseOf([x, 0, 0], [0.3 * Math.sin(time), time, 0])) });
      world.update(seconds);
    }
    // The last step may have ended past its frame.
    times(5, () => world.update(STEP));
    assert.equal(countInside(emitter, pose), 200);
    world.dispose();
  }
});

test('a tessellated floor bounces, carries and reports as a plane does', () => {
  for (const collision of [
    { bounce: 0.5, friction: 0.1 },
    { bounce: 0, radius: 0.2 },
  ]) {
    const [onMesh, onPlane] = [{ type: 'mesh', geometry: floor(20, 50) }, { type: 'plane' }].map((collider) => {
      const { world, emitter, step } = play(colliding(collision, [FALL]));
      world.addCollider(collider);
      const normals = [];
      emitter.on('collision', ({ normal }) => normals.push([...normal]));
      emitter.emit(1, { position: [-3, 1, 0.1], velocity: [4, 0, 1] });
      step(65);
      const [{ position, velocity }] = particlesOf(emitter);
      return [position, velocity, normals[0]];
    });
    assertNear(onMesh, onPlane, 5e-3);
  }
});

test('the first triangle on the way is found among thousands', () => {
  const random = seededRandom(9);
  const tiles = times(3000, () => ({
    x: random() * 20,
    y: random() * 10,
    z: random() * 20,
    size: 0.1 + 4 * random() ** 8,
  }));
  const triangles = tiles.flatMap(({ x, y, z, size }) => [x, y, z, x + size, y, z, x, y, z + size]);
  const { world, emitter, step } = play(colliding({ bounce: 0, friction: 1 }));
  world.addCollider({ type: 'mesh', triangles });
  const drops = times(500, () => [random() * 20, 11, random() * 20]);
  emitter.emit(500, { position: Float32Array.from(drops.flat()), velocity: [0, -1200, 0] });
  step();
  const landing = ([x, , z], margin) => {
    const below = tiles.filter(
      (tile) => Math.min(x - tile.x, z - tile.z, tile.size - (x - tile.x) - (z - tile.z)) > -margin,
    );
    return Math.max(-9, ...below.map(({ y }) => y));
  };
  const heights = particlesOf(emitter).map(({ position }) => position[1]);
  drops.forEach((drop, index) => {
    if (landing(drop, 0) === landing(drop, 2e-3)) assertNear(heights[index], landing(drop, 0), 1e-3);
  });
  assert.ok(heights.filter((height) => height > 0).length > 300);
});

test('a mesh that keeps rising hands on its velocity', () => {
  const { world, emitter, step } = play(colliding({ bounce: 1 }));
  const bat = world.addCollider({ type: 'mesh', geometry: floor() });
  emitter.emit(1, { position: [0, 1, 0], velocity: [0, 0, 0] });
  for (let frame = 0; frame < 20; frame++) {
    bat.set({ position: [0, 6 * frame * STEP, 0] });
    step();
  }
  assertNear(particlesOf(emitter)[0].velocity, [0, 12, 0], 1e-3);
});

test('what is born on the surface leaves on the side that it heads for', () => {
  const geometry = new IcosahedronGeometry(1, 1);
  for (const [startSpeed, inside] of [
    [1, 0],
    [-1, 500],
  ]) {
    const { world, emitter, step } = play({
      ...colliding({ bounce: 0 }),
      shape: { type: 'mesh_surface', geometry },
      startSpeed,
    });
    world.addCollider({ type: 'mesh', geometry });
    emitter.emit(500);
    step(10);
    assert.equal(insideCounter(geometry)(emitter, new Matrix4()), inside);
    assertNear(
      particlesOf(emitter).map(({ velocity }) => Math.hypot(...velocity)),
      times(500, () => 1),
    );
  }
});

test('colliders share a geometry until it changes, and a restore brings back the old one', () => {
  const geometry = floor(2, 100);
  const { world, emitter, store, step } = play(colliding({ bounce: 0 }));
  const first = world.addCollider({ type: 'mesh', geometry });
  growMemory();
  const before = store.position.buffer.byteLength;
  const others = times(500, (index) => world.addCollider({ type: 'mesh', geometry, position: [3 + index * 3, 0, 0] }));
  assert.ok(store.position.buffer.byteLength - before < 20e6, 'the triangles were copied for each');
  first.dispose();
  const landings = () => {
    emitter.instance.clearParticles();
    emitter.emit(3, { position: new Float32Array([0, 5, 0, 3, 5, 0, 6, 5, 0]), velocity: [0, -600, 0] });
    step();
    return particlesOf(emitter).map(({ position }) => position[1]);
  };
  assertNear(landings(), [-5, 0, 0], 1e-3);
  const snapshot = world.snapshot();
  others[0].set({ geometry: geometry.translate(0, 1, 0) });
  others[1].teleport({ position: [6, 2, 0] });
  assertNear(landings(), [-5, 1, 2], 1e-3);
  world.restore(snapshot);
  others[0].set({ bounce: 0 });
  assertNear(landings(), [-5, 0, 0], 1e-3);
});

test('a replay against a moving mesh gives the same bits', () => {
  const { world, instance } = play({
    ...colliding({ bounce: 0.5 }, [FALL]),
    emissionOverTime: 300,
    shape: { type: 'point' },
  });
  const collider = world.addCollider({ type: 'mesh', geometry: SOLIDS.ball });
  const run = (from, to) => {
    for (let frame = from; frame < to; frame++) {
      collider.set({ rotation: [0, 0, frame / 20] });
      world.update(1 / 75);
    }
    return hashOf(instance);
  };
  run(0, 40);
  const snapshot = world.snapshot();
  const hash = run(40, 80);
  world.restore(snapshot);
  assert.equal(run(40, 80), hash);
});

test('a capsule stops particles at its side and its ends, and pushes out those within', () => {
  const { world, emitter, step } = play(colliding({ bounce: 0, friction: 1, radius: 0.1 }));
  world.addCollider({ type: 'capsule', radius: 0.4, height: 2, position: [0, 1, 0], rotation: [0, 0, Math.PI / 2] });
  const shots = [
    { position: [0.7, 5, 0], velocity: [0, -1e4, 0], ends: [0.7, 1.5, 0] },
    { position: [9, 1, 0], velocity: [-1e4, 0, 0], ends: [1.5, 1, 0] },
    { position: [-1.3, 5, 0], velocity: [0, -1e4, 0], ends: [-1.3, 1.4, 0] },
    { position: [-1.51, 5, 0], velocity: [0, -600, 0], ends: [-1.51, -5, 0] },
    { position: [0.5, 1, 0.1], velocity: [0, 0, 0], ends: [0.5, 1, 0.5] },
  ];
  for (const { position, velocity } of shots) emitter.emit(1, { position, velocity });
  step();
  assertNear(
    particlesOf(emitter).map(({ position }) => position),
    shots.map(({ ends }) => ends),
    1e-3,
  );
});

test('a capsule that is swung sweeps all that lies in its way', () => {
  const { world, emitter, step } = play(colliding({ bounce: 0 }));
  const arm = world.addCollider({ type: 'capsule', radius: 0.1, height: 2, position: [-5, 0, 0] });
  emitter.emit(1, { position: [0, 0.5, 0], velocity: [0, 0, 0] });
  step();
  arm.set({ position: [5, 0, 0] });
  step();
  assertNear(particlesOf(emitter)[0].position, [5.1, 0.5, 0], 1e-3);
});

test('bad triangles are refused by name, and odd ones are played', () => {
  const world = new World();
  for (const [keys, message] of [
    [{}, /collider\.geometry is missing; give a BufferGeometry/],
    [{ geometry: {} }, /collider\.geometry is an object; use a BufferGeometry with positions/],
    [{ geometry: 'floor' }, /collider\.geometry is "floor"; use a BufferGeometry/],
    [{ triangles: [1, 2, 3] }, /collider\.triangles is a list of 3; use nine/],
    [{ triangles: times(9, () => NaN) }, /collider\.triangles .* finite/],
    [{ triangles: new Float32Array(9 * 500_001) }, /the limit is 500000 triangles/],
    [{ geometry: floor(), matrix: translation(1), scale: 2 }, /collider\.scale .* matrix is given too/],
    [{ type: 'box', geometry: floor() }, /collider\.geometry is not a known key/],
  ]) {
    assert.throws(() => world.addCollider({ type: 'mesh', ...keys }), message);
  }
  const spreading = times(300, (index) => [0.9 ** index, 0, 0, 0, 0.9 ** index, 0, 0, 0, 0.9 ** index]).flat();
  for (const triangles of [new Float32Array(9 * 300), spreading, [9e15, 0, 0, -9e15, 0, 9e15, 0, 0, -9e15]]) {
    for (const scale of [0, 1, 1e16]) world.addCollider({ type: 'mesh', triangles, scale });
  }
  world.addCollider({ type: 'capsule', radius: 0, height: 0 });
  const { emitters } = world.play(new Effect({ ...colliding({}), shape: { type: 'point' }, emissionOverTime: 600 }));
  times(5, () => world.update(STEP));
  assert.ok(emitters[0].count > 0 && particlesOf(emitters[0]).every(({ position }) => position.every(Number.isFinite)));
});
