// Each formula of babylon.quarks 1.0, against a value worked out by hand. Z has the other sign in every result.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Quaternion, Vector3 } from 'three';
import { assertNear, countsOver, length, mean, particlesOf, play, risesIn } from '../support/simulation.mjs';
import * as support from './support.mjs';

const { QUARTER_ABOUT_Y, RAY, about, after, burst, cleanly, fileOf, group, interval, line, recordsAfter, system } =
  support;
const MANY = 4000;
const STEP = 1 / 60;

/** Births of a shape at a speed of 1, with the step that they have taken undone. */
function births(shape, ps, node) {
  return after(1, system({ shape, startSpeed: 1, ...burst(MANY), ...ps }, node)).map(({ position, velocity }) => ({
    position: position.map((part, axis) => part - velocity[axis] * STEP),
    velocity,
  }));
}
const share = (items, holds) => items.filter(holds).length / items.length;
const one = (steps, ps, node) => after(steps, system(ps, node))[0];
const drawn = (steps, ps, node) => recordsAfter(steps, system(ps, node))[0];
const turned = (vector, quaternion) => new Vector3(...vector).applyQuaternion(new Quaternion(...quaternion)).toArray();

test('a node is placed by its matrix, its quaternion or its angles, and its cone heads away from the viewer', () => {
  assertNear(drawn(60, { startSpeed: 2 }, { position: [1, 2, 3] }).particlePosition, [1, 2, -5]);
  const matrix = [0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 3, 1];
  for (const node of [{ quaternion: QUARTER_ABOUT_Y }, { rotation: [0, Math.PI / 2, 0] }, { matrix }]) {
    assertNear(drawn(60, { startSpeed: 2 }, { position: [0, 0, 3], ...node }).particlePosition, [2, 0, -3]);
  }
});

test('missing keys have the defaults of format 3', () => {
  const [emitter] = cleanly({ type: 'ParticleEmitter', ps: { shape: { type: 'circle' }, renderMode: 1 } }).toJSON()
    .emitters;
  const { startSpeed, startLife, emissionOverTime, softFarFade, shape, rendererEmitterSettings, looping } = emitter;
  assert.deepEqual(
    [startSpeed, startLife, emissionOverTime, softFarFade, shape.radius, rendererEmitterSettings.lengthFactor, looping],
    [0, 5, 10, 1, 10, 2, true],
  );
});

test('shapes are filled evenly, within their thickness', () => {
  // Within 3/4 of the radius, of a shell from 1/2: (27/64 - 1/8) / (7/8) of a ball, and (9/16 - 1/4) / (3/4) of a disc.
  const fromCentre = ({ position }) => length(position);
  const cases = [
    [{ type: 'sphere' }, fromCentre, 19 / 56],
    [{ type: 'hemisphere' }, fromCentre, 19 / 56],
    [{ type: 'circle' }, fromCentre, 5 / 12],
    [{ type: 'cone' }, fromCentre, 5 / 12],
    [
      { type: 'donut', radius: 4, donutRadius: 1 },
      ({ position: [x, y, z] }) => Math.hypot(Math.hypot(x, y) - 4, z),
      5 / 12,
    ],
    [{ type: 'rectangle', width: 2, height: 2 }, ({ position }) => Math.max(...position.map(Math.abs)), 5 / 12],
  ];
  for (const [shape, reachOf, expected] of cases) {
    const radius = shape.type === 'rectangle' ? {} : { radius: 1 };
    const reaches = births({ ...radius, ...shape, thickness: 0.5 }).map(reachOf);
    assertNear([Math.min(...reaches), Math.max(...reaches)], [0.5, 1], 0.01);
    assertNear(
      share(reaches, (reach) => reach < 0.75),
      expected,
      0.025,
    );
  }
  assert.equal(
    share(births({ type: 'hemisphere' }), ({ position }) => position[2] > 1e-4),
    0,
  );
});

test('a cone tilts by atan(r tan angle) at the whole speed, and its volume reaches its length along Z', () => {
  for (const { position, velocity } of births({ type: 'cone', radius: 2, angle: Math.PI / 3 })) {
    assertNear(length(velocity), 1);
    assertNear(Math.acos(-velocity[2]), Math.atan((length(position) / 2) * Math.sqrt(3)), 1e-3);
  }
  const depths = births({ type: 'cone', radius: 1, angle: 1, emitFrom: 1 }).map(({ position }) => -position[2]);
  assertNear([Math.max(...depths), mean(depths)], [5, 2.5], 0.03);
});

test('a point gives the whole speed in any direction', () => {
  const velocities = births({ type: 'point' }).map(({ velocity }) => velocity);
  assertNear(velocities.map(length), Array(MANY).fill(1));
  assertNear(
    share(velocities, ([, , z]) => z > 0.5),
    0.25,
    0.025,
  );
});

test("a box's faces are picked evenly, whatever their area, and a flat one still heads along Z", () => {
  const faces = births({ type: 'box', width: 10, emitFrom: 1 });
  assertNear(
    share(faces, ({ position }) => Math.abs(position[0]) > 4.9999),
    1 / 3,
    0.025,
  );
  assertNear(births({ type: 'box', depth: 0 })[0].velocity, [0, 0, -1]);
});

test('a grid has its births at the centres of its cells', () => {
  const places = births({ type: 'grid', width: 4, height: 2, column: 2, row: 1 }).map(({ position }) => position);
  assertNear(
    places.map(([x, y]) => [Math.abs(x), y]),
    places.map(() => [1, 0]),
  );
});

test("a shape's transform scales, turns and moves it, and bends its headings", () => {
  const transform = { position: [0, 1, 2], rotation: QUARTER_ABOUT_Y, scale: [1, 1, 3] };
  // The rim at +X, heading (1, 0, 1): scaled to (1, 0, 3), and turned to (3, 0, -1).
  const [birth] = births({ type: 'cone', radius: 1, thickness: 0, arc: 0, angle: Math.PI / 4, transform });
  assertNear(birth.position, [0, 1, -1]);
  assertNear(birth.velocity, [3 / Math.sqrt(10), 0, 1 / Math.sqrt(10)]);
});

test('a surface sends its births out of its front, which is that of (c - a) × (b - a)', () => {
  const geometries = [
    { uuid: 'g', type: 'QuarksGeometry', positions: [0, 0, 2, 1, 0, 2, 0, 1, 2], indices: [0, 2, 1] },
  ];
  const source = { type: 'Mesh', uuid: 'source', geometry: 'g', isVisible: false };
  const emitter = system({ shape: { type: 'mesh_surface', mesh: 'source' }, startSpeed: 1 });
  const [{ position, velocity }] = after(60, fileOf(group([emitter, source]), { geometries }));
  assertNear([position[2], ...velocity], [-3, 0, 0, -1]);
});

test('each scaling mode lets its own scale act, and format 1 knows only the hierarchy', () => {
  const shown = (ps, quarksFormat = 3) => {
    const emitter = system(
      { shape: { ...RAY, transform: { position: [1, 0, 0] } }, startSpeed: 1, ...ps },
      { scale: [3, 3, 3] },
    );
    const file = fileOf(group([emitter], { scale: [2, 2, 2] }), { metadata: { quarksFormat } });
    const [{ particlePosition, particleSize }] = recordsAfter(60, file);
    return [particlePosition[0], -particlePosition[2], particleSize[0]];
  };
  for (const worldSpace of [false, true]) {
    assertNear(shown({ worldSpace }), [3, 3, 3]);
    assertNear(shown({ worldSpace, scalingMode: 'hierarchy' }), [6, 6, 6]);
    assertNear(shown({ worldSpace, scalingMode: 'shape' }), [6, 1, 1]);
    assertNear(shown({ worldSpace, scalingMode: 'shape' }, 1), [6, 6, 6]);
  }
});

test('bursts repeat after the delay, which a prewarm skips, up to maxParticles', () => {
  // Off the steps' edges, where rounding would decide.
  const emissionBursts = [{ time: 0, count: 2, cycleCount: 3, interval: 0.245 }];
  const counts = countsOver(90, cleanly(system({ emissionBursts, startDelay: 0.5, maxParticles: 5 })));
  assert.deepEqual([risesIn(counts), counts.at(-1)], [[31, 46, 61], 5]);
  assert.equal(cleanly(system({ looping: true, prewarm: true, startDelay: 9 })).toJSON().emitters[0].startDelay, 0);
});

test('curves are read at the end of the step', () => {
  assertNear(one(15, { startLife: 1, behaviors: [{ type: 'SizeOverLife', size: line(0, 1) }] }).size[0], 0.25);
});

test("forces follow the world's axes unless they are local, and grow with the emitter unless told not to", () => {
  const node = { quaternion: QUARTER_ABOUT_Y, scale: [2, 2, 2] };
  // After 60 steps of 1/60 s, a force of 1 has moved it by 61/120.
  const pushed = (force, worldSpace) =>
    drawn(60, { worldSpace, behaviors: [force] }, node).particlePosition.map((part) => (part * 120) / 61);
  for (const force of [
    { type: 'ApplyForce', direction: [0, 0, 1], force: 1 },
    { type: 'ForceOverLife', z: 1 },
  ]) {
    for (const worldSpace of [false, true]) {
      assertNear(pushed(force, worldSpace), [0, 0, -2]);
      assertNear(pushed({ ...force, scaleWithEmitter: false }, worldSpace), [0, 0, -1]);
      assertNear(pushed({ ...force, space: 'local' }, worldSpace), [2, 0, 0]);
      assertNear(pushed({ ...force, space: 'local', scaleWithEmitter: false }, worldSpace), [1, 0, 0]);
    }
  }
});

test("a force's random magnitude keeps its direction", () => {
  const behaviors = [{ type: 'ApplyForce', direction: [1, 2, 0], magnitude: interval(1, 3) }];
  const velocities = after(60, system({ behaviors, ...burst(500) })).map(({ velocity }) => velocity);
  assertNear(
    velocities.map(([x, y]) => y / x),
    Array(500).fill(2),
  );
  assertNear([Math.min(...velocities.map(([x]) => x)), Math.max(...velocities.map(([x]) => x))], [1, 3], 0.03);
});

test('a speed limit takes 1 - (1 - dampen)^(30 dt) of the excess', () => {
  // Two steps are 1/30 s, and leave a quarter of the excess of 8.
  const behaviors = [{ type: 'LimitSpeedOverLife', speed: 2, dampen: 0.75 }];
  assertNear(length(one(2, { startSpeed: 10, behaviors }).velocity), 4);
});

test('orbits keep their sense, about the emitter in either space', () => {
  const shape = { ...RAY, transform: { position: [1, 0, 0] } };
  // A quarter turn about Y takes +X to Babylon's -Z, and the radial speed adds 1.
  const orbits = [
    [{ type: 'VelocityOverLife', orbitalY: Math.PI / 2, radial: 1, linearY: 0 }, 2],
    [{ type: 'OrbitOverLife', orbitSpeed: Math.PI / 2, axis: [0, 5, 0] }, 1],
  ];
  for (const [orbit, radius] of orbits) {
    for (const worldSpace of [false, true]) {
      const { particlePosition } = drawn(60, { shape, worldSpace, behaviors: [orbit] }, { position: [7, 0, 0] });
      assertNear(particlePosition, [7, 0, radius], 1e-3);
    }
  }
  assertNear(one(60, { behaviors: [{ type: 'VelocityOverLife', linearZ: 2 }] }).position, [0, 0, -2]);
});

test('RandomizeDirection blends toward a random heading and keeps the speed', () => {
  const headings = (amount) =>
    births(RAY, { behaviors: [{ type: 'RandomizeDirection', amount }] }).map((birth) => birth.velocity);
  assertNear(headings(0.5).map(length), Array(MANY).fill(1));
  // Half way, the angle is half of a random one, whose cosine has a mean of 2/3.
  assertNear(
    [0.5, 1].map((amount) => -mean(headings(amount).map(([, , z]) => z))),
    [2 / 3, 0],
    0.03,
  );
});

test('noise turns a sprite by at most π × power × rotationAmount, however long it lives', () => {
  const behaviors = [{ type: 'Noise', frequency: 1, power: 0.5, positionAmount: 0, rotationAmount: 0.2 }];
  const widest = Math.max(
    ...after(200, system({ behaviors, ...burst(300) })).map(({ rotation }) => Math.abs(rotation)),
  );
  assert.ok(widest > 0.1 && widest <= Math.PI * 0.1, `${widest}`);
});

test('speed curves are read at the present speed', () => {
  const behaviors = [
    { type: 'ForceOverLife', y: 3 },
    { type: 'SizeBySpeed', size: line(0, 1), speedRange: interval(1, 5) },
  ];
  assertNear(one(60, { behaviors }).size[0], 0.5);
});

test('a collision bounces, and then dampens the whole velocity', () => {
  const behaviors = [{ type: 'ApplyCollision', bounce: 0.5, dampen: 0.2 }];
  const node = { quaternion: about([0, 1, 0], Math.PI / 4) };
  const { world, emitter, step } = play(cleanly(system({ worldSpace: true, startSpeed: Math.SQRT2, behaviors }, node)));
  world.addCollider({ type: 'plane', position: [0, 0, -1], normal: [0, 0, 1] });
  // Its radius is half its size, so it hits after half a second.
  step(40);
  assertNear(particlesOf(emitter)[0].velocity, [0.8, 0, 0.4]);
});

test('a flipbook runs by fps within its row, and a frame curve by cycles', () => {
  const tile = (steps, keys) =>
    one(steps, { startLife: 1, uTileCount: 4, vTileCount: 4, behaviors: [{ type: 'FrameOverLife', ...keys }] }).uvTile;
  // 0.75 s × 8 + 1.5 = 7.5, which wraps at 4, in row 2.
  assert.equal(Math.floor(tile(45, { frame: 0, fps: 8, frameCount: 4, startFrame: 1.5, rowLength: 4, row: 2 })), 11);
  assertNear(tile(45, { frame: line(0, 16), cycles: 2 }), 8);
  assertNear(tile(45, { frame: 5 }), 5);
});

test('a stretched quad is size × lengthFactor + speed × speedFactor long, and its pivot is in sizes', () => {
  const ps = {
    renderMode: 1,
    startSize: 0.5,
    startSpeed: 6,
    rendererEmitterSettings: { speedFactor: 0.25, lengthFactor: 3 },
  };
  const { particleStretch, particlePosition } = drawn(60, { ...ps, pivot: [-1, 0, 0] });
  assertNear((length(particleStretch.slice(0, 3)) + particleStretch[3]) * 0.5, 3);
  // The quad's X runs from its head to its tail, and a pivot along it moves it the other way.
  assertNear(particlePosition, [0, 0, -6.5]);
  const carried = drawn(60, { ...ps, startSpeed: 0, behaviors: [{ type: 'VelocityOverLife', linearX: 4 }] });
  assertNear(carried.particleStretch, [2, 0, 0, 3], 1e-3);
});

test('a flip leaves the pivot where it is', () => {
  const file = system({ flip: [1, 0], pivot: [0.5, 0.25, 0] });
  const [{ particleSize }] = recordsAfter(1, file);
  assertNear(
    cleanly(file).looks[0].pivot.map((part, axis) => part * particleSize[axis]),
    [0.5, 0.25, 0],
  );
  assertNear(particleSize, [-1, 1, 1]);
});

test('no shape turns a mesh, unless it is aligned to its direction', () => {
  const shape = { type: 'circle', radius: 1, arc: 0 };
  const forward = (ps) => turned([0, 0, -1], drawn(1, { renderMode: 2, startSpeed: 1, ...ps }).particleQuaternion);
  assertNear(forward({ shape: { type: 'sphere' } }), [0, 0, -1]);
  assertNear(forward({ shape, alignToDirection: true }), [1, 0, 0]);
});

test('a mesh turns about Z, about Z × its heading, or by Euler angles', () => {
  const forward = (ps) => turned([0, 0, -1], drawn(60, { renderMode: 2, ...ps }).particleQuaternion);
  // Heading +X gives the axis +Y, and a quarter turn about that takes +Z to +X.
  const tumbling = {
    shape: { type: 'circle', radius: 1, arc: 0 },
    rotationAxis: 'emission',
    startRotation: Math.PI / 4,
  };
  assertNear(
    forward({ ...tumbling, behaviors: [{ type: 'RotationOverLife', angularVelocity: Math.PI / 4 }] }),
    [1, 0, 0],
  );
  const pitch = { type: 'Euler', angleX: Math.PI / 2, angleY: 0, angleZ: 0, eulerOrder: 'YXZ' };
  assertNear(forward({ startRotation: pitch }), [0, -1, 0]);
  assertNear(
    forward({ behaviors: [{ type: 'Rotation3DOverLife', angularVelocity: pitch, integration: 'angles' }] }),
    [0, -1, 0],
  );
  assertNear(one(1, { startRotation: { ...pitch, angleZ: 0.3 } }).rotation, 0.3);
});

test('a birth run loops until its parent dies, along a basis of unit length, with what it inherits', () => {
  const link = { type: 'EmitSubParticleSystem', subParticleSystem: 'child', mode: 1, useVelocityAsBasis: true };
  const parent = system(
    { worldSpace: true, startLife: 1, startSpeed: 5, startSize: 3, behaviors: [{ ...link, inherit: ['size'] }] },
    { quaternion: QUARTER_ABOUT_Y },
  );
  const child = system(
    { onlyUsedByOther: true, worldSpace: true, looping: true, duration: 0.3, startSpeed: 2, startSize: 0.5 },
    { uuid: 'child', name: 'Child' },
  );
  const children = after(120, group([parent, child]), { emitter: 1 });
  assert.equal(children.length, 4);
  assertNear([...children[0].velocity, children[0].size[0]], [2, 0, 0, 1.5]);
});

test('playbackSpeed runs a system that much faster', () => {
  const ps = {
    emissionOverTime: 10,
    duration: 2,
    startSpeed: 2,
    startLife: 4,
    behaviors: [
      { type: 'ForceOverLife', y: -1 },
      { type: 'RotationOverLife', angularVelocity: 1 },
      { type: 'SizeOverLife', size: line(0, 1) },
    ],
  };
  const figures = (particles) => [
    particles.length / 10,
    ...particles[0].position,
    particles[0].rotation,
    particles[0].size[0],
  ];
  assertNear(figures(after(90, system({ ...ps, playbackSpeed: 2 }))), figures(after(180, system(ps))), 0.01);
});

test("a prefab's tracks start its systems, at its time scale", () => {
  const animationData = [{ type: 'ps', targetUUID: 'spark', startTime: 1.02, duration: 3, loop: false }];
  const effect = cleanly(group([system()], { type: 'QuarksPrefab', timeScale: 2, animationData }));
  assertNear([...risesIn(countsOver(60, effect)), effect.toJSON().timelineDuration], [31, 2.01], 0.04);
});

test('a node that is switched off has no particles', () => {
  assert.deepEqual(countsOver(2, cleanly(group([system()], { visible: false }))), [0, 0]);
});

test("a trail's settings come through, with its own defaults", () => {
  const rendererEmitterSettings = { sideAxis: [0, 0, 1], lifetime: 2, tessellation: 3 };
  const behaviors = [{ type: 'WidthOverLength', width: 2 }];
  const [emitter] = cleanly(system({ renderMode: 3, rendererEmitterSettings, behaviors })).toJSON().emitters;
  const { sideAxis, lifetime, textureMode, startLength } = emitter.rendererEmitterSettings;
  assert.deepEqual([sideAxis, lifetime, textureMode, startLength], [[0, 0, -1], 2, 'stretch', 30]);
  assert.deepEqual([emitter.behaviors[0].absolute, emitter.behaviors[0].includesHead], [true, false]);
});
