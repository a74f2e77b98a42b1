// Files with randomness, whose particles must be distributed as those of three.quarks are.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { Effect } from 'emberwake';
import {
  BoxGeometry,
  BufferGeometry,
  CircleGeometry,
  ConeGeometry,
  CylinderGeometry,
  PlaneGeometry,
  RingGeometry,
  SphereGeometry,
  TorusGeometry,
} from 'three';
import {
  BLACK_TO_WHITE,
  burst,
  constant,
  gradient,
  interval,
  link,
  quarksFile,
  ramp,
  rgba,
} from '../support/descriptions.mjs';
import { mean, particlesAfter, times } from '../support/simulation.mjs';
import { assertSameStatistics, playUpstream } from '../support/upstream.mjs';

const crowd = (more) => burst(4000, more);

describe('a shape scatters as in three.quarks', () => {
  const round = { radius: 2, arc: 4, thickness: 0.6 };
  const shapes = [
    { type: 'point' },
    { type: 'grid', width: 3, height: 2, column: 4, row: 7 },
    ...['sphere', 'hemisphere', 'circle', 'cone', 'donut', 'rectangle', 'grid'].map((type) => ({ type })),
    ...['sphere', 'hemisphere', 'circle'].map((type) => ({ type, ...round })),
    { type: 'cone', ...round, angle: 1.1 },
    { type: 'donut', ...round, donutRadius: 0.7 },
    { type: 'rectangle', width: 3, height: 1, thickness: 0.4 },
    { type: 'circle', ...round, spread: 0.3 },
    ...['sphere', 'hemisphere', 'donut'].flatMap((type) =>
      [1, 2, 3].map((mode) => ({ type, ...round, mode, speed: constant(7) })),
    ),
  ];
  for (const shape of shapes) {
    const emissionBursts = [{ time: 0.04, count: 4000 }];
    test(JSON.stringify(shape), () => assertSameStatistics(quarksFile(crowd({ shape, emissionBursts })), { steps: 4 }));
  }

  const geometries = [
    new BufferGeometry().copy(new BoxGeometry(1, 2, 3).rotateX(0.4)),
    new PlaneGeometry(2, 3),
    new BoxGeometry(1, 2, 3),
    new SphereGeometry(2, 9, 5, 0.3, 4, 0.2, 2),
    new CircleGeometry(2, 7, 1, 4),
    new RingGeometry(1, 2, 7, 2, 1, 4),
    new CylinderGeometry(1, 2, 3, 7, 1, false, 1, 4),
    new ConeGeometry(1, 2, 5, 1, true),
    new TorusGeometry(2, 0.5, 5, 9, 4),
  ];
  for (const geometry of geometries) {
    test(`mesh_surface on a ${geometry.type}`, () => {
      const file = quarksFile(crowd({ shape: { type: 'mesh_surface', geometry: geometry.uuid } }));
      assertSameStatistics({ ...file, geometries: [geometry.toJSON()] });
    });
  }
});

describe('random generators and behaviours vary as in three.quarks', () => {
  const [a, b] = [rgba(1, 0.2, 0, 0.1), rgba(0, 0.6, 1, 1)];
  const between = {
    type: 'RandomColorBetweenGradient',
    gradient1: BLACK_TO_WHITE,
    gradient2: gradient(
      [
        [0, 1, 0, 0],
        [1, 0, 0, 1],
      ],
      [
        [0, 0],
        [1, 1],
      ],
    ),
  };
  const cases = {
    IntervalValue: {
      startLife: interval(1, 2),
      startSize: interval(1, 2),
      startSpeed: interval(0, 3),
      startRotation: interval(-1, 1),
      startTileIndex: interval(0, 8),
    },
    'IntervalValue with a above b': { startLife: interval(0.3, 0.1), startSize: interval(3, 1) },
    Vector3Function: { startSize: { type: 'Vector3Function', x: interval(1, 2), y: interval(1, 2), z: constant(3) } },
    ColorRange: { startColor: { type: 'ColorRange', a, b } },
    RandomColor: { startColor: { type: 'RandomColor', a, b } },
    RandomColorBetweenGradient: { startColor: between },
    'colours over life': { startLife: interval(0.3, 1), behaviors: [{ type: 'ColorOverLife', color: between }] },
    'RandomColor over life': { behaviors: [{ type: 'ColorOverLife', color: { type: 'RandomColor', a, b } }] },
    'intervals over life': {
      behaviors: [
        { type: 'ForceOverLife', x: interval(-9, 9), y: interval(-9, 9), z: constant(0) },
        { type: 'SizeOverLife', size: interval(1, 3) },
        { type: 'SpeedOverLife', speed: interval(1, 3) },
        { type: 'RotationOverLife', angularVelocity: interval(-4, 4) },
        { type: 'OrbitOverLife', orbitSpeed: interval(0, 5), axis: [1, 0, 0] },
        { type: 'LimitSpeedOverLife', speed: interval(0, 2), dampen: 0.5 },
      ],
    },
    ChangeEmitDirection: {
      shape: { type: 'cone', angle: 0.4, arc: 2 },
      behaviors: [{ type: 'ChangeEmitDirection', angle: constant(0.6) }],
    },
  };
  for (const [name, ps] of Object.entries(cases))
    test(name, () => assertSameStatistics(quarksFile(crowd(ps)), { steps: 12 }));

  const child = burst(1, { onlyUsedByOther: true, worldSpace: true, duration: 0.05 });
  const parents = {
    RandomQuat: { renderMode: 2, startRotation: { type: 'RandomQuat' } },
    ...Object.fromEntries(
      ['point', 'sphere', 'hemisphere', 'donut'].map((type) => [
        `a mesh facing out of a ${type}`,
        { renderMode: 2, shape: { type, arc: 2 } },
      ]),
    ),
  };
  for (const [name, ps] of Object.entries(parents)) {
    test(`${name}, seen in the heading of its children`, () =>
      assertSameStatistics(quarksFile(crowd({ ...ps, behaviors: [link('b-id', 1)] }), child), {
        steps: 3,
        emitter: 1,
      }));
  }
  test('emitProbability', () =>
    assertSameStatistics(quarksFile(crowd({ behaviors: [link('b-id', 1, { emitProbability: 0.4 })] }), child), {
      steps: 3,
      emitter: 1,
    }));
  test('burst probability', () => {
    const emissionBursts = times(5000, () => ({ time: 0, count: 1, probability: 0.3 }));
    assertSameStatistics(quarksFile(crowd({ emissionBursts })));
  });
});

describe('noise is as strong as in three.quarks', () => {
  /** The root mean square of a measure over several plays and moments, here and there. */
  function assertSameStrength(ps, moments, measure, { count = 300, seeds = 2 } = {}) {
    const file = quarksFile(burst(count, { startSpeed: constant(0), ...ps }));
    const effect = Effect.parse(file);
    const strength = (particles) =>
      Math.sqrt(
        mean(
          times(seeds, (seed) => moments.map((steps) => particles(steps, seed + 1)))
            .flat(2)
            .flatMap(measure)
            .map((value) => value ** 2),
        ),
      );
    const ours = strength((steps, seed) => particlesAfter(steps, effect, { seed }));
    const theirs = strength((steps, seed) => playUpstream(file, seed).step(steps).particles());
    assert.ok(Math.abs(ours / theirs - 1) < 0.15, `a strength of ${ours}, upstream ${theirs}`);
  }
  const noise = (more) => ({
    behaviors: [
      {
        type: 'Noise',
        frequency: constant(3),
        power: constant(2),
        positionAmount: constant(0.5),
        rotationAmount: constant(0),
        ...more,
      },
    ],
  });
  const position = (particle) => particle.position;

  test('Noise just after birth', () => assertSameStrength(noise(), [2, 3], position));
  test('Noise later on', () => assertSameStrength(noise(), [11, 17, 23, 31, 43], position));
  test('Noise with a power that varies', () =>
    assertSameStrength(
      { startLife: constant(1), ...noise({ power: ramp(0, 3), frequency: interval(1, 9) }) },
      [20, 40],
      position,
    ));
  test('Noise rotation', () =>
    assertSameStrength(noise({ rotationAmount: constant(0.02) }), [10, 25, 40], (particle) => particle.rotation));

  const turbulence = (octaves, scale) => ({
    shape: { type: 'sphere', radius: 60 },
    behaviors: [
      {
        type: 'TurbulenceField',
        scale: [scale, scale, scale],
        octaves,
        velocityMultiplier: [1, 2, 3],
        timeScale: [1, 1, 1],
      },
    ],
  });
  for (const [octaves, scale] of [
    [1, 1],
    [3, 4],
  ]) {
    for (const steps of [1, 60]) {
      test(`TurbulenceField of ${octaves} octaves, after ${steps} steps`, () =>
        assertSameStrength(turbulence(octaves, scale), [steps], (particle) => particle.velocity, {
          count: steps > 1 ? 150 : 600,
          seeds: 4,
        }));
    }
  }
});
