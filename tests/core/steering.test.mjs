// The behaviours that take particles somewhere.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect } from 'emberwake';
import { CatmullRomCurve3, Vector3 } from 'three';
import { hashOf } from '../support/columns.mjs';
import { GRAVITY, NOZZLE, burst, idle, link, ramp } from '../support/descriptions.mjs';
import {
  STEP,
  assertFinite,
  assertNear,
  facingX,
  length,
  particlesAfter,
  particlesOf,
  play,
  times,
  translation,
} from '../support/simulation.mjs';

const minus = (a, b) => a.map((part, axis) => part - b[axis]);
const spray = (more) => burst(50, { shape: { type: 'sphere', radius: 1 }, worldSpace: true, ...more });
const GOAL = { parameters: { goal: { default: [5, 0, 0] } } };
const TO_GOAL = { type: 'Homing', target: { type: 'Parameter', name: 'goal' } };

/** Collects the position of each event. */
function hear(source, type = 'arrival') {
  const positions = [];
  source.on(type, ({ count, position }) =>
    positions.push(...times(count, (i) => [...position.subarray(i * 3, i * 3 + 3)])),
  );
  return positions;
}

test('every particle arrives once, and never circles, at any speed, steering and step', () => {
  for (const step of [1 / 240, 1 / 60, 0.5]) {
    for (const [startSpeed, speed, steering] of [
      [0, 4, 5],
      [30, 4, 0],
      [1e4, 4, 1],
      [5, 1e4, 100],
      [50, 50, 0],
    ]) {
      const behaviors = [{ ...TO_GOAL, speed, steering }, ...(steering >= 5 ? [GRAVITY] : [])];
      const { instance, emitter, world } = play(spray({ ...GOAL, startSpeed, behaviors }), { step });
      const arrivals = hear(instance);
      const turned = new Map();
      do {
        world.update(step);
        for (const { id, position, previousPosition } of particlesOf(emitter)) {
          const [now, before] = [position, previousPosition].map((point) => new Vector3(...minus(point, [5, 0, 0])));
          turned.set(id, (turned.get(id) ?? 0) + now.angleTo(before));
        }
      } while (emitter.count > 0 && instance.time < 10);
      const setting = JSON.stringify({ step, startSpeed, speed, steering });
      assert.equal(arrivals.length, 50, setting);
      assertNear(arrivals, Array(50).fill([5, 0, 0]));
      assert.ok(Math.max(0, ...turned.values()) < Math.PI / 2, setting);
      world.dispose();
    }
  }
});

test('no frame shows a particle beyond its target', () => {
  for (const kill of [true, false]) {
    const homing = { type: 'Homing', target: [0, 0, 3], speed: [5, 40], steering: 1e4, kill };
    const { emitter, step } = play(burst(200, { behaviors: [homing] }));
    for (let frame = 0; frame < 60; frame++) {
      step();
      for (const { position, previousPosition } of particlesOf(emitter)) {
        assert.ok(position[2] + (position[2] - previousPosition[2]) / 2 < 3 + 1e-5);
      }
    }
    assert.equal(emitter.count, kill ? 0 : 200);
  }
});

test('it waits for its delay, catches a moving target at its radius, and can stay with it', () => {
  const homing = { ...TO_GOAL, speed: 8, delay: 0.5, radius: 0.25, kill: false };
  const { instance, emitter, step } = play(spray({ ...GOAL, behaviors: [homing] }));
  const arrivals = hear(instance);
  assertNear(
    particlesOf(step(29).emitter).map(({ position }) => position),
    particlesAfter(29, spray()).map(({ position }) => position),
  );
  let goal;
  for (let frame = 0; frame < 240; frame++) {
    instance.set('goal', (goal = [5 * Math.cos(frame * STEP), 5 * Math.sin(frame * STEP), 0]));
    step();
  }
  assert.equal(arrivals.length, 50);
  for (const { position } of particlesOf(emitter)) assert.ok(length(minus(position, goal)) < 0.2501);
});

test('a target in the world is found from a turned and scaled emitter, and from a run', () => {
  const homing = { type: 'Homing', target: [1, 2, 3], speed: 20 };
  const matrix = facingX(2).with(13, 7);
  const child = burst(3, { name: 'child', duration: 0.1, behaviors: [homing] });
  const cases = [
    [spray({ worldSpace: false, behaviors: [homing] }), [1, 2, 3], 50],
    [[spray({ behaviors: [link('child', 'birth')] }), child], [1, 2, 3], 150],
    [spray({ behaviors: [{ ...homing, space: 'local' }] }), [6, 11, -2], 50],
  ];
  for (const [description, target, count] of cases) {
    const { instance, step } = play(description, { matrix });
    const arrivals = hear(instance);
    step(120);
    assertNear(arrivals, Array(count).fill(target));
  }
});

test('an arrival starts a sub-emitter there, and a trail arrives once; an old particle dies without', () => {
  const behaviors = [{ type: 'Homing', target: [4, 0, 0] }, link('spark', 'arrival')];
  const spark = burst(1, { name: 'spark', duration: 0.1, worldSpace: true, startSpeed: 0 });
  for (const [more, count] of [
    [{}, 50],
    [{ renderMode: 'trail' }, 50],
    [{ renderMode: 'trail', startLife: 0.2 }, 0],
  ]) {
    const sparks = particlesAfter(200, [spray({ behaviors, ...more }), spark], { emitter: 1 });
    assertNear(
      sparks.map(({ position }) => position),
      Array(count).fill([4, 0, 0]),
    );
  }
});

test('a shift of the origin takes a written target along, and leaves a parameter to the game', () => {
  for (const [homing, x] of [
    [{ type: 'Homing', target: [5, 0, 0] }, 8],
    [TO_GOAL, 5],
  ]) {
    const { instance, world, step } = play(burst(1, { ...GOAL, behaviors: [homing] })).step(3);
    const arrivals = hear(instance);
    world.shiftOrigin([3, 0, 0]);
    step(200);
    assertNear(arrivals, [[x, 0, 0]]);
  }
});

const POINTS = [new Vector3(1, 0, 0), new Vector3(2, 3, 0), new Vector3(0, 4, 1), new Vector3(-4, 0, 2)];

test("a closed path is three.js' uniform Catmull-Rom curve, followed at an even speed", () => {
  const curve = Object.assign(new CatmullRomCurve3(POINTS, true, 'catmullrom'), { arcLengthDivisions: 2000 });
  const path = { type: 'FollowPath', points: POINTS, closed: true, speed: 6, start: 0.25 };
  const { emitter, step } = play(burst(1, { behaviors: [path, GRAVITY] }));
  for (let frame = 1; frame < 400; frame++) {
    const [{ position, velocity }] = particlesOf(step().emitter);
    assertNear(position, curve.getPointAt((0.25 + (6 * frame * STEP) / curve.getLength()) % 1).toArray(), 0.02);
    assertNear(length(velocity), 6, 0.05);
  }
  assert.equal(emitter.count, 1);
});

test('without a speed, each takes its life to the end of the path, keeps its offset and arrives', () => {
  for (const worldSpace of [true, false]) {
    const shape = { type: 'circle', radius: 0.5, thickness: 0 };
    const behaviors = [{ type: 'FollowPath', points: POINTS }];
    for (const startLife of [[0.5, 2], 1]) {
      const { instance, step } = play(burst(40, { worldSpace, shape, startLife, behaviors }), { matrix: facingX(2) });
      const arrivals = hear(instance);
      step(29);
      assert.equal(arrivals.length, 0);
      step(95);
      assertNear(
        arrivals.map((position) => length(minus(position, [4, 0, 8]))),
        Array(40).fill(1),
      );
    }
  }
});

test('particles close on a sphere at its rate, from both sides, and keep their speed along it', () => {
  const conform = { type: 'ConformToSphere', center: [0, 1, 0], radius: 2, rate: 3 };
  for (const x of [0.5, 6]) {
    const { emitter, step } = play(idle({ behaviors: [conform] }));
    emitter.emit(1, { position: [x, 1, 0], velocity: [7, 0, 5] });
    for (const seconds of [0.5, 1, 1.5]) {
      const [{ position }] = particlesOf(step(30).emitter);
      assertNear(length(minus(position, [0, 1, 0])), 2 + (x - 2) * Math.exp(-3 * seconds));
    }
    assertNear(length(particlesOf(step(300).emitter)[0].velocity), 5, 1e-3);
  }
});

test('a vector field is read between its samples, and only within its box', () => {
  // Trilinear reading gives such a function back exactly.
  const flow = (x, y, z) => [y * z, 2 * x, x - z];
  const vectors = times(4, (z) => times(3, (y) => times(2, (x) => flow(x * 2 - 1, y * 2 - 2, z * 2 - 3)))).flat(3);
  const field = { type: 'VectorField', resolution: [2, 3, 4], size: [2, 4, 6], center: [10, 0, 0], strength: 2 };
  for (const [mode, gain] of [
    ['force', 2 * STEP],
    ['velocity', 1 - Math.exp(-2 * STEP)],
  ]) {
    const { emitter, step } = play(idle({ behaviors: [{ ...field, mode, vectors: new Float32Array(vectors) }] }));
    const places = [
      [0.3, -1.2, 2.5],
      [-1, 2, 3],
      [0.9, 0.1, -0.4],
      [1.1, 0, 0],
    ];
    for (const [x, y, z] of places) emitter.emit(1, { position: [x + 10, y, z], velocity: [0, 0, 0] });
    assertNear(
      particlesOf(step().emitter).map(({ velocity }) => velocity.map((part) => part / gain)),
      places.map((place) => flow(...place)).with(3, [0, 0, 0]),
    );
  }
});

test('a kill volume takes a particle where it enters, however fast, and spares one that passes by', () => {
  for (const [volume, z] of [
    [{ size: [2, 2, 0] }, 5],
    [{ shape: 'sphere', size: 2 }, 4.2],
  ]) {
    const { emitter, step } = play(idle({ behaviors: [{ type: 'KillVolume', center: [0, 0, 5], ...volume }] }));
    const deaths = hear(emitter, 'death');
    for (const x of [0.6, 1.1]) emitter.emit(1, { position: [x, 0, 0], velocity: [0, 0, 1000] });
    assert.equal(step().emitter.count, 1);
    assertNear(deaths, [[0.6, 0, z]]);
  }
});

test('with `outside`, only those within the volume live on', () => {
  const free = particlesAfter(30, spray({ startSpeed: [0, 4] }));
  const reaches = { box: (position) => Math.max(...position.map(Math.abs)), sphere: length };
  for (const [shape, reach] of Object.entries(reaches)) {
    const behaviors = [{ type: 'KillVolume', shape, size: 3, outside: true }];
    const kept = particlesAfter(30, spray({ startSpeed: [0, 4], behaviors }));
    assert.deepEqual(
      kept,
      free.filter(({ position }) => reach(position) <= 1.5),
    );
    assert.ok(kept.length > 5 && kept.length < 45);
  }
});

const cameraAt = (world, position) => world.setCameras([{ position, frustum: translation(0) }]);

test('wrapped particles stay around the camera and stand still in the world, with no streak', () => {
  const weather = { shape: { type: 'box', width: 4, height: 4, depth: 4 }, startSpeed: 3, renderMode: 'trail' };
  const shaped = { rendererEmitterSettings: { lifetime: 0.5, startLength: 40, recordWorldSpace: true } };
  for (const more of [{ worldSpace: true }, {}, shaped]) {
    const wrap = { type: 'Wrap', size: [4, 0, 4], offset: [1, 0, 0] };
    const { world, emitter, step } = play(burst(40, { ...weather, ...more, behaviors: [wrap] }));
    const free = play(burst(40, weather));
    const list = world.createDrawList();
    const batch = list.addBatch(emitter.instance.effect.looks[0]);
    list.route(emitter.instance, 0, batch);
    for (let frame = 0; frame < 90; frame++) {
      const x = frame < 60 ? frame / 3 : -100;
      cameraAt(world, [x, 50, 0]);
      step();
      const unwrapped = particlesOf(free.step().emitter);
      for (const { id, position, previousPosition } of particlesOf(emitter)) {
        assert.ok(Math.abs(position[0] - x - 1) < 2.001 && Math.abs(position[2]) < 2.001);
        const boxes = minus(position, unwrapped[id].position).map((part) => part / 4);
        assertNear(boxes, [Math.round(boxes[0]), 0, Math.round(boxes[2])], 1e-3);
        assertNear(length(minus(position, previousPosition)), 3 * STEP, 1e-3);
      }
      const { stride, attributes } = batch.layout;
      const point = (record, { offset }) => batch.records.subarray(record * stride + offset).slice(0, 3);
      for (let record = 0; record < batch.count; record += 7) {
        assert.ok(length(minus(point(record, attributes.trailStart), point(record, attributes.trailEnd))) < 0.06);
      }
    }
    assert.ok(batch.count > 1000);
  }
});

test('a sub-emitter that follows a wrapped particle bears nothing across the box', () => {
  const flake = { startSpeed: 6, worldSpace: true };
  const dust = idle({ name: 'dust', worldSpace: true, emissionOverDistance: 10 });
  const countWith = (...behaviors) =>
    particlesAfter(120, [burst(1, { ...flake, behaviors: [...behaviors, link('dust', 'birth')] }), dust], {
      emitter: 1,
    }).length;
  assertNear(countWith({ type: 'Wrap', size: 2, around: 'emitter' }), countWith(), 0.02);
});

const ALL = [
  { ...TO_GOAL, speed: ramp(0, 9), kill: false },
  { type: 'FollowPath', points: POINTS, start: [0, 1] },
  { type: 'ConformToSphere', radius: [1, 2] },
  { type: 'VectorField', resolution: 2, size: 9, vectors: times(24, (index) => (index % 5) - 2) },
  { type: 'KillVolume', center: [1, 0, 0] },
  { type: 'Wrap', size: 2 },
];

test('each is stored, rolls back, seeks, and repeats at any display rate', () => {
  for (const behavior of ALL) {
    const effect = new Effect({ ...GOAL, emissionOverTime: 200, startLife: [0.3, 1], behaviors: [behavior] });
    const { world, instance, step } = play(effect).step(30);
    const snapshot = world.snapshot();
    const hash = hashOf(step(30).instance);
    world.restore(snapshot);
    assert.equal(hashOf(step(30).instance), hash, behavior.type);
    const stored = play(Effect.parse(JSON.stringify(effect)));
    for (let frame = 0; frame < 144; frame++) stored.world.update(1 / 144);
    assert.equal(hashOf(stored.instance), hash, behavior.type);
    step(9).instance.seek(1);
    assert.equal(hashOf(instance), hash, behavior.type);
  }
});

test('points, sizes and scales of nothing leave every number finite', () => {
  const empty = [
    { type: 'Homing', speed: 0, kill: false },
    { type: 'FollowPath', points: times(2, () => [0, 0, 0]), speed: 1, closed: true },
    { type: 'ConformToSphere', radius: 0 },
    { ...ALL[3], size: 0 },
    { type: 'KillVolume', size: 0, center: [1, 1, 1] },
    { type: 'Wrap', size: 0 },
  ];
  for (const behavior of [...empty, ...ALL]) {
    for (const scale of [0, 1, 1e16]) {
      for (const worldSpace of [true, false]) {
        const description = { ...GOAL, shape: NOZZLE, startSpeed: 0, worldSpace, behaviors: [behavior] };
        const { world, instance } = play(description, { matrix: facingX(scale) }).step(20);
        assertFinite(instance);
        world.dispose();
      }
    }
  }
});

test('bad keys are refused by name', () => {
  const cases = [
    [{ type: 'FollowPath' }, /points is .*; give at least 2 points/],
    [{ type: 'FollowPath', points: times(257, () => [0, 0, 0]) }, /points.*256/],
    [{ type: 'VectorField' }, /vectors is .*24 in all/],
    [{ ...ALL[3], resolution: [2, 2, 3] }, /vectors is a list of 24; give 3 numbers per sample, 36 in all/],
    [{ ...ALL[3], resolution: 2.5 }, /resolution.*whole numbers/],
    [{ ...ALL[3], resolution: [2, 1, 4] }, /resolution.*from 2 to 128/],
    [{ ...ALL[3], vectors: Array(24).fill(NaN) }, /vectors/],
    [{ type: 'KillVolume', shape: 'cone' }, /shape is "cone".*box.*sphere/],
    [{ type: 'Wrap', size: -1 }, /size is -1/],
    [{ type: 'Homing', speed: -1 }, /speed is -1/],
  ];
  for (const [behavior, message] of cases)
    assert.throws(() => play({ behaviors: [behavior] }), message, String(message));
});
