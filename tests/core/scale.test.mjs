// Scaled, growing and mirrored emitters.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect } from 'emberwake';
import { Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { STEP, assertNear, isNear, length, particlesOf, play, times } from '../support/simulation.mjs';

const turn = new Quaternion().setFromEuler(new Euler(0.3, -0.5, 0.7));
const matrixOf = (scale, rotation = new Quaternion()) =>
  new Matrix4().compose(new Vector3(), rotation, new Vector3(...times(3, (axis) => scale[axis] ?? scale)));
const once = (count, keys) => ({
  looping: false,
  emissionOverTime: 0,
  emissionBursts: [{ count }],
  shape: { type: 'point' },
  startSpeed: 0,
  startLife: 99,
  ...keys,
});
const gravity = { type: 'ForceOverLife', y: -10 };
/** After this many steps from rest. */
const fall = (steps) => [0, -5 * steps * (steps + 1) * STEP * STEP, 0];

/** Returns the function that gives one emitter's records as they would be drawn now. */
function drawing({ world, instance }, index = 0) {
  const list = world.createDrawList();
  const batch = list.addBatch(instance.effect.looks[index]);
  list.route(instance, index, batch);
  const { stride, attributes } = batch.layout;
  const read = (record, { offset, size }) => times(size, (part) => batch.records[record * stride + offset + part]);
  return () => {
    list.fill();
    const entries = (record) => Object.entries(attributes).map(([name, place]) => [name, read(record, place)]);
    return times(batch.count, (record) => Object.fromEntries(entries(record)));
  };
}
const placesOf = (playing, index) => drawing(playing, index)().map(({ particlePosition }) => particlePosition);

const SPACES = {
  'an uneven scale and a turn': matrixOf([1, 4, 0.5], turn),
  'a mirror': matrixOf([2, -3, 1], turn),
  'a shear': matrixOf([1, 4, 1]).multiply(matrixOf(1, turn)),
  'a tiny scale': matrixOf(0.001, turn),
};

for (const [name, matrix] of Object.entries(SPACES)) {
  test(`a force keeps the world's axes and units under ${name}`, () => {
    const curved = { type: 'ForceOverLife', y: [-10, -10.00001] };
    for (const force of [gravity, curved]) {
      assertNear(placesOf(play(once(1, { behaviors: [force] }), { matrix }).step(60)), fall(60), 1e-3);
    }
  });

  test(`so do the forces on a sub-emitter's local particles under ${name}`, () => {
    const drift = { type: 'VelocityOverLife', space: 'world', linearX: 3 };
    for (const worldSpace of [true, false]) {
      const link = { type: 'EmitSubParticleSystem', subParticleSystem: 'child', mode: 'death' };
      const parent = once(5, { worldSpace, startLife: 0.01, startRotation: [0, 6], behaviors: [link] });
      const playing = play([parent, once(1, { name: 'child', behaviors: [gravity, drift] })], { matrix }).step(40);
      const steps = Math.round(particlesOf(playing.instance.emitters[1])[0].age / STEP);
      assertNear(placesOf(playing, 1), Array(5).fill([3 * steps * STEP, fall(steps)[1], 0]), 1e-3);
    }
  });
}

test('a force acts within the plane of an emitter that is flattened', () => {
  const playing = play(once(1, { behaviors: [gravity] }), { matrix: matrixOf([2, 2, 0]) }).step(60);
  assertNear(placesOf(playing), fall(60), 1e-3);
});

const fileOf = (ps) => Effect.parse({ object: { type: 'ParticleEmitter', ps } });

function storedWithout(description) {
  const stored = new Effect(description).toJSON();
  delete stored.emitters[0].mirrors;
  for (const behavior of stored.emitters[0].behaviors) delete behavior.skewed;
  return Effect.parse(stored);
}

test('a three.quarks file and an earlier stored effect keep their skewed force, and a new one its true force', () => {
  const description = once(1, { behaviors: [gravity] });
  const matrix = SPACES['an uneven scale and a turn'];
  const placeIn = (source) => placesOf(play(source, { matrix }).step(60));
  const skewed = new Vector3(...fall(60)).divide(new Vector3(1, 4, 0.5)).applyQuaternion(turn.clone().invert());
  const kept = [
    fileOf(description),
    storedWithout(description),
    once(1, { behaviors: [{ ...gravity, skewed: true }] }),
  ];
  for (const source of kept) assertNear(placeIn(source), skewed.clone().applyMatrix4(matrix).toArray(), 1e-3);
  assertNear(placeIn(Effect.parse(new Effect(description).toJSON())), fall(60), 1e-3);
});

/** The scale at each time. */
const GROWTHS = {
  'at once': (time) => (time < 0.5 ? 0.001 : 1),
  evenly: (time) => Math.min(0.001 + 2 * time, 1),
  'after a wait': (time) => Math.min(0.001 + Math.max(time - 0.2, 0) ** 2 * 4, 1),
  'from nothing': (time) => Math.min(2 * time, 1),
  'after shrinking': (time) => (time < 0.02 || time > 0.5 ? 1 : 0.001),
};

/** Plays for a second, and returns the places at its end and the furthest that any frame has drawn. */
function grow(description, scaleAt, { rate = 60, method = 'setMatrix', setUp } = {}) {
  const playing = play(description, { matrix: matrixOf(scaleAt(0), turn) });
  setUp?.(playing);
  const records = drawing(playing);
  const places = () => records().map((record) => record.particlePosition ?? record.trailStart.slice(0, 3));
  let furthest = 0;
  for (let frame = 1; frame <= rate; frame++) {
    playing.instance[method](matrixOf(scaleAt(frame / rate), turn));
    playing.world.update(1 / rate);
    furthest = Math.max(furthest, ...places().map(length));
  }
  const result = { places: places(), furthest };
  playing.world.dispose();
  return result;
}

for (const [name, scaleAt] of Object.entries(GROWTHS)) {
  test(`a play that grows ${name} has fallen as far as one that was always large`, () => {
    for (const rate of [15, 60, 144]) {
      for (const method of ['setMatrix', 'teleport']) {
        const { places, furthest } = grow(once(1, { behaviors: [gravity] }), scaleAt, { rate, method });
        // Shrinking takes along what had fallen before.
        assertNear(places, fall(60), name === 'after shrinking' ? 0.15 : 0.01);
        assert.ok(furthest < 5.2, `${furthest} at ${rate} Hz, by ${method}`);
      }
    }
  });
}

test('growing carries the launch of each particle, round a sweep too', () => {
  const rate = { emissionBursts: [], emissionOverTime: 30, duration: 0.4 };
  const shapes = [
    [{ type: 'sphere' }, {}],
    [{ type: 'circle', mode: 'burst' }, {}],
    [{ type: 'circle', mode: 'loop' }, rate],
  ];
  for (const [shape, keys] of shapes) {
    const description = once(12, { shape, startSpeed: [1, 3], behaviors: [{ ...gravity, y: -40 }], ...keys });
    const { places } = grow(description, GROWTHS['at once'], { method: 'teleport' });
    assertNear(places, grow(description, () => 1).places, 1e-2);
  }
});

test('nothing else of the world flings a growing play, nor its trails, nor a file', () => {
  const addField = ({ world }) => world.addField({ type: 'wind', velocity: [5, 0, 0], strength: 9 });
  const addFloor = ({ world }) => world.addCollider({ type: 'plane', normal: [1, 1, 0], position: [1, 1, 0] });
  const addScript = ({ world }) => world.play(new Effect({ behaviors: [() => {}] }));
  const cases = {
    field: [once(1, { behaviors: [{ type: 'ApplyFields' }] }), addField],
    collider: [once(1, { behaviors: [{ type: 'ApplyCollision' }] }), addFloor],
    velocity: [once(1, { behaviors: [{ type: 'VelocityOverLife', space: 'world', linearX: 5 }] })],
    drag: [once(1, { behaviors: [gravity, { type: 'Drag' }] })],
    trail: [once(1, { behaviors: [gravity], renderMode: 'trail', rendererEmitterSettings: { startLength: 60 } })],
    file: [fileOf(once(1, { behaviors: [gravity] }))],
    'beside a script': [once(1, { behaviors: [gravity] }), addScript],
  };
  for (const [name, [description, setUp]] of Object.entries(cases)) {
    for (const scaleAt of [GROWTHS['at once'], GROWTHS.evenly]) {
      const expected = grow(description, () => 1, { setUp, rate: 20 }).furthest;
      assert.ok(expected > 1, name);
      assertNear(grow(description, scaleAt, { setUp, rate: 20 }).furthest, expected, 0.05);
    }
  }
});

test('without the world’s forces, above a scale of 1, and in shrinking, the scale carries everything', () => {
  const push = { type: 'ApplyForce', magnitude: 10 };
  for (const [force, from, to] of [
    [push, 0.001, 1],
    [gravity, 1, 3],
    [gravity, 1, 0.1],
  ]) {
    const { instance, emitter } = play(once(1, { behaviors: [force] }), { matrix: matrixOf(from) }).step(30);
    const before = particlesOf(emitter);
    instance.teleport(matrixOf(to));
    assert.deepEqual(particlesOf(emitter), before);
  }
});

const spinning = once(6, {
  renderMode: 'mesh',
  shape: { type: 'cone', angle: 0.5 },
  startSpeed: [1, 2],
  startSize: { type: 'Vector3Function', x: 1, y: 2, z: 3 },
  startRotation: { type: 'RandomQuat' },
  behaviors: [
    { type: 'Rotation3DOverLife', angularVelocity: { type: 'AxisAngle', axis: [0, 0.6, 0.8], angle: 2 } },
    { type: 'VelocityOverLife', linearX: 1, orbitalY: 2, orbitalX: 1 },
    { type: 'SizeOverLife', size: [1, 2] },
  ],
});

/** Where a corner of each mesh is drawn. Nothing but the true image takes this one to the same place. */
function cornersOf(source, matrix, { index = 0, act } = {}) {
  const playing = play(source, { matrix });
  act?.(playing);
  playing.step(20).world.update(0.3 * STEP);
  const records = drawing(playing, index)();
  assert.ok(records.length > 0);
  return records.map(({ particlePosition, particleSize, particleQuaternion }) =>
    new Vector3(0.3, 0.5, 0.7)
      .multiply(new Vector3(...particleSize))
      .applyQuaternion(new Quaternion(...particleQuaternion))
      .add(new Vector3(...particlePosition)),
  );
}

function isImage(source, mirror, options) {
  const lists = (corners) => corners.map((corner) => corner.toArray());
  const expected = cornersOf(source, new Matrix4(), options).map((corner) => corner.applyMatrix4(mirror));
  return isNear(lists(cornersOf(source, mirror, options)), lists(expected), 1e-3);
}

const MIRRORS = [matrixOf([-1, 1, 1]), matrixOf([1, -1, 1], turn), matrixOf([1, 1, -1]), matrixOf(-1, turn)];

for (const worldSpace of [false, true]) {
  const space = worldSpace ? 'world' : 'local';

  test(`a negative scale gives the mirror image of spinning meshes in ${space} space`, () => {
    const act = ({ emitter }) => emitter.emit(2, { size: [3, 1, 2] });
    for (const mirror of MIRRORS) assert.ok(isImage({ ...spinning, worldSpace }, mirror, { act }));
  });

  test(`the sub-emitters of mirrored meshes in ${space} space are mirrored too`, () => {
    const link = { type: 'EmitSubParticleSystem', subParticleSystem: 'child', mode: 'death' };
    const parent = { ...spinning, worldSpace, startLife: 0.1, behaviors: [link] };
    for (const childInWorld of [false, true]) {
      const child = { ...spinning, name: 'child', worldSpace: childInWorld, behaviors: spinning.behaviors.slice(0, 1) };
      for (const mirror of MIRRORS) assert.ok(isImage([parent, child], mirror, { index: 1 }));
    }
  });

  test(`a three.quarks file and an earlier stored effect keep their unmirrored meshes in ${space} space`, () => {
    const description = once(1, { renderMode: 'mesh', worldSpace, shape: { type: 'cone' }, startSpeed: 1 });
    for (const source of [fileOf(description), storedWithout(description), { ...description, mirrors: false }]) {
      const [{ particleSize }] = drawing(play(source, { matrix: MIRRORS[0] }).step())();
      assert.deepEqual([particleSize, isImage(source, MIRRORS[0])], [[1, 1, 1], false]);
    }
  });
}
