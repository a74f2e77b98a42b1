// Where three.quarks goes wrong, a file gets the right result.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect } from 'emberwake';
import { PlaneGeometry } from 'three';
import {
  RING,
  burst,
  curve,
  emitterNode,
  fileOf,
  group,
  idle,
  interval,
  link,
  quarksFile,
  ramp,
} from '../support/descriptions.mjs';
import {
  assertFinite,
  assertNear,
  countsOver,
  hashAfter,
  length,
  particlesAfter,
  particlesOf,
  play,
  times,
  translation,
} from '../support/simulation.mjs';
import { hashOf } from '../support/columns.mjs';

const load = (...systems) => Effect.parse(quarksFile(...systems));
const child = (more) => burst(1, { onlyUsedByOther: true, worldSpace: true, duration: 0.05, startSpeed: 0, ...more });

test('a random rate survives a restart', () => {
  const { instance, step } = play(load(idle({ emissionOverTime: interval(50, 60) }))).step(9);
  instance.restart();
  assertNear(step(60).instance.count, 55, 0.11);
});

test('trails, per-step sub-emitters, noise spin and speed limits do not depend on the frame rate', () => {
  const behaviors = [
    link('b-id', 2),
    { type: 'Noise', rotationAmount: 1 },
    { type: 'LimitSpeedOverLife', speed: 0.1, dampen: 1 },
  ];
  const effect = load(burst(2, { behaviors }), child({ renderMode: 3 }));
  const { world, instance, store } = play(effect);
  times(5, () => world.update(0.1));
  assert.equal(hashOf(instance), hashAfter(30, effect));
  assertNear(store.velocity[2], 0.1);
});

test('a new system takes one step in its first frame', () =>
  assertNear(particlesAfter(1, load(burst(1)))[0].age, 1 / 60));

test('death effects stay where their parent died while rows are reused', () => {
  const effect = load(
    idle({ emissionOverTime: 60, startLife: 0.11, startSpeed: 10, behaviors: [link('b-id', 0)] }),
    child(),
  );
  assertNear(
    particlesAfter(20, effect, { emitter: 1 }).map(({ position }) => position[2]),
    times(12, () => 1),
  );
});

test('the last death effect plays, and then the instance finishes', () => {
  const { instance, step } = play(
    load(
      burst(1, { looping: false, duration: 0.01, startLife: 0.1, behaviors: [link('b-id', 0)] }),
      child({ startLife: 0.2 }),
    ),
  );
  assert.deepEqual(
    [step(12).instance.emitters[1].count, instance.finished, step(12).instance.finished],
    [1, false, true],
  );
});

test('a velocity basis along Z is finite and keeps its scale', () => {
  const effect = load(burst(1, { startSpeed: 3, behaviors: [link('b-id', 1, { useVelocityAsBasis: true })] }), child());
  assertNear(particlesAfter(2, effect, { emitter: 1 })[0].size, [1, 1, 3]);
});

test('looping bursts end with the emission', () => {
  const { instance, step } = play(load(burst(1, { duration: 0.1, startLife: 0.3 }))).step(20);
  instance.stop();
  assert.equal(step(20).instance.finished, true);
});

test('mesh_surface finds its geometry under either key, and through a Mesh node', () => {
  const geometries = [{ ...new PlaneGeometry(8, 8).toJSON(), uuid: 'g' }];
  for (const keys of [{ geometry: 'g' }, { mesh: 'g' }, { mesh: 'node' }]) {
    const nodes = [
      emitterNode('a', burst(99, { shape: { type: 'mesh_surface', ...keys } })),
      { type: 'Mesh', uuid: 'node', geometry: 'g' },
    ];
    assert.ok(
      particlesAfter(1, Effect.parse(fileOf(group(nodes), { geometries }))).some(({ position }) => position[0] > 3),
    );
  }
});

test("ApplyCollision is loaded, and scales the whole velocity off the world's colliders", () => {
  const { world, store, step } = play(load(burst(1, { behaviors: [{ type: 'ApplyCollision', bounce: 0.5 }] })));
  world.addCollider({ type: 'plane', position: [0, 0, 0.1], normal: [1, 0, -1] });
  step(10);
  assertNear([...store.velocity.subarray(0, 3)], [0.5, 0, 0]);
});

test('what makes three.quarks throw plays', () => {
  const after = (ps) => particlesAfter(30, load(burst(1, ps)))[0];
  assertNear(
    after({ behaviors: [{ type: 'ApplyForce', direction: [1, 0, 0], magnitude: interval(2, 2) }] }).velocity,
    [1, 0, 1],
  );
  assertNear(after({ behaviors: [{ type: 'ChangeEmitDirection', angle: interval(1, 1) }] }).velocity[2], Math.cos(1));
  assert.ok(length(after({ startSpeed: 0, behaviors: [{ type: 'Noise', frequency: 1.3, power: 1 }] }).position) > 0);
  assert.ok(
    length(after({ startSpeed: 0, renderMode: 3, behaviors: [{ type: 'Noise', rotationAmount: 1 }] }).position) > 0,
  );
  assertNear(length(after({ startSpeed: 0, shape: { type: 'blob', radius: 2, thickness: 0 } }).position), 2);
});

test('gravity at its centre, and pieces and ranges without width, stay finite', () => {
  const behaviors = [
    { type: 'GravityForce', center: [0, 0, 0], magnitude: 5 },
    { type: 'SizeOverLife', size: curve([0, 2, 2, 2, 2], [0, 2, 2, 2, 2]) },
    { type: 'RotationBySpeed', angularVelocity: ramp(0, 1), speedRange: interval(0, 0) },
  ];
  const { instance, emitter } = play(load(burst(1, { startSpeed: 0, behaviors }))).step(3);
  assertFinite(instance);
  assertNear(
    particlesOf(emitter).flatMap(({ position, size }) => [position, size[0]]),
    [[0, 0, 0], 2],
  );
});

test('distance births lie along the path', () => {
  const { instance, emitter, step } = play(load(idle({ worldSpace: true, emissionOverDistance: 1 }))).step();
  instance.setMatrix(translation(3));
  step(2);
  assertNear(
    particlesOf(emitter).map(({ position }) => position[0]),
    [1, 2, 3],
  );
});

test('followLocalOrigin applies the matrix once', () => {
  const effect = load(burst(1, { shape: RING, renderMode: 3, rendererEmitterSettings: { followLocalOrigin: true } }));
  const { min, max } = play(effect, { matrix: translation(10) })
    .step(5)
    .instance.getBounds();
  assertNear((min.x + max.x) / 2, 11);
});

test('every play of an effect keeps its prewarm', () => {
  const effect = load(idle({ duration: 1, prewarm: true, emissionOverTime: 9.5 }));
  assert.deepEqual([countsOver(1, effect), countsOver(1, effect)], [[10], [10]]);
});
