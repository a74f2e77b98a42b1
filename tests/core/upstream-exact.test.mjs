// Files without randomness, compared with three.quarks particle by particle after every step.
import { describe, test } from 'node:test';
import { Effect } from 'emberwake';
import { Euler, Matrix4, Quaternion, Vector3 } from 'three';
import {
  BLACK_TO_WHITE,
  GRAVITY,
  RING,
  burst,
  constant,
  curve,
  emitterNode,
  fileOf,
  gradient,
  group,
  idle,
  interval,
  link,
  quarksFile,
  ramp,
  solid,
} from '../support/descriptions.mjs';
import { assertNear, play } from '../support/simulation.mjs';
import { assertSameParticles, playUpstream, quarks } from '../support/upstream.mjs';

const WAVE = curve([0, 0.5, 2, 0.2, 1.5], [0.37, 2, 1, 3, 0.4], [0.81, 0.4, 0.4, 1, 1]);
const FIRE = gradient(
  [
    [0, 1, 1, 0.5],
    [0.3, 1, 0.4, 0],
    [1, 0.2, 0, 0],
  ],
  [
    [0, 0],
    [0.13, 1],
    [1, 0.1],
  ],
);
const PLACE = new Matrix4()
  .compose(new Vector3(1, 2, -3), new Quaternion().setFromEuler(new Euler(0.4, -0.9, 0.2)), new Vector3(2, 0.5, 1.5))
  .toArray();
const SWEPT = { radius: 1.5, arc: 5, thickness: 0, mode: 1, speed: constant(0.83) };

const stream = (more) =>
  idle({
    duration: 0.71,
    shape: { type: 'cone', angle: 0.6, ...SWEPT },
    emissionOverTime: constant(23),
    startLife: constant(0.91),
    startSpeed: ramp(1, 4),
    startColor: solid(0.9, 0.8, 0.7, 0.6),
    ...more,
  });
const placed = (ps, matrix = PLACE) => fileOf(emitterNode('a', ps, { matrix }));
const trail = (startLength, more) => ({ renderMode: 3, rendererEmitterSettings: { startLength, ...more } });

describe('a shape sweeps as in three.quarks', () => {
  const shapes = [{ type: 'circle' }, { type: 'cone', angle: 0.7 }, { type: 'rectangle', width: 3, height: 1 }];
  const sweeps = {
    loop: { mode: 1 },
    'loop backwards': { mode: 1, speed: constant(-0.83) },
    'loop at a changing speed': { mode: 1, speed: WAVE },
    'loop with spread': { mode: 1, spread: 0.13 },
    'ping-pong': { mode: 2, speed: constant(2.3) },
    'ping-pong with spread': { mode: 2, spread: 0.17, speed: constant(2.3) },
    burst: { mode: 3 },
    'burst with spread': { mode: 3, spread: 0.23 },
  };
  const emissionBursts = [{ time: 0.11, count: constant(7) }];
  for (const shape of shapes) {
    for (const [name, sweep] of Object.entries(sweeps)) {
      test(`${shape.type}, ${name}`, () =>
        assertSameParticles(quarksFile(stream({ shape: { ...SWEPT, ...shape, ...sweep }, emissionBursts }))));
    }
  }
});

describe('emission and start values are those of three.quarks', () => {
  const cases = {
    'a rate on a curve': { emissionOverTime: curve([0, 3, 90, 10, 40]) },
    'a rate below one a second': { emissionOverTime: constant(0.3) },
    'one pass': { looping: false },
    prewarm: { prewarm: true },
    'prewarm for a duration that is a hair over whole steps': { prewarm: true, duration: 4.15 },
    'prewarm without looping': { prewarm: true, looping: false },
    'looping bursts': { emissionBursts: [0, 0.21, 0.52].map((time) => ({ time, count: constant(2.2) })) },
    'unsorted bursts': { emissionBursts: [0.41, 0.11].map((time) => ({ time, count: constant(2) })) },
    'burst cycles, which do nothing': { emissionBursts: [{ time: 0.11, count: 2, cycle: 3, interval: 0.1 }] },
    'a burst count on a curve': { duration: 3, emissionBursts: [{ time: 0.52, count: ramp(0, 11) }] },
    'a burst that never happens': { emissionBursts: [{ time: 0, count: 5, probability: 0 }] },
    curves: { startLife: ramp(0.21, 0.83), startSize: WAVE, startRotation: WAVE, startTileIndex: WAVE },
    'a size per axis': { startSize: { type: 'Vector3Function', x: WAVE, y: constant(2), z: ramp(1, 0) } },
    'a start gradient': { startColor: FIRE, duration: 3 },
    'a rotation generator on a sprite': { startRotation: { type: 'RandomQuat' } },
  };
  for (const [name, ps] of Object.entries(cases))
    test(name, () => assertSameParticles(quarksFile(stream(ps)), { steps: 110 }));
  test('a mirrored emitter', () =>
    assertSameParticles(
      placed(
        stream({ worldSpace: true }),
        new Matrix4()
          .fromArray(PLACE)
          .scale(new Vector3(1, -1, 1))
          .toArray(),
      ),
    ));
  test('nested nodes', () => {
    const node = emitterNode('a', stream({ worldSpace: true }), { matrix: PLACE });
    assertSameParticles(
      fileOf(group([node], { position: [1, 0, 2], rotation: [0.3, 0.2, 1, 'XYZ'], scale: [2, 2, 2] })),
    );
  });
  for (const order of ['YXZ', 'ZXY', 'ZYX', 'YZX', 'XZY']) {
    test(`a node turned in ${order} order`, () =>
      assertSameParticles(fileOf(emitterNode('a', stream({ worldSpace: true }), { rotation: [0.3, 0.7, 1, order] }))));
  }
});

describe('a behaviour acts as in three.quarks', () => {
  const speedRange = interval(1.5, 3.1);
  const cases = {
    ApplyForce: [{ type: 'ApplyForce', direction: [1, -2, 0.5], magnitude: WAVE }],
    ForceOverLife: [{ type: 'ForceOverLife', x: WAVE, y: constant(-3), z: ramp(2, -2) }],
    GravityForce: [{ type: 'GravityForce', center: [0, 9, 1], magnitude: 90 }],
    SpeedOverLife: [{ type: 'SpeedOverLife', speed: WAVE }],
    LimitSpeedOverLife: [{ type: 'LimitSpeedOverLife', speed: WAVE, dampen: 0.4 }],
    OrbitOverLife: [{ type: 'OrbitOverLife', orbitSpeed: WAVE, axis: [0.6, 0, 0.8] }],
    ColorOverLife: [{ type: 'ColorOverLife', color: FIRE }],
    ColorBySpeed: [GRAVITY, { type: 'ColorBySpeed', color: FIRE, speedRange }],
    SizeOverLife: [{ type: 'SizeOverLife', size: WAVE }],
    'SizeOverLife per axis': [
      { type: 'SizeOverLife', size: { type: 'Vector3Function', x: WAVE, y: ramp(1, 0), z: constant(3) } },
    ],
    SizeBySpeed: [GRAVITY, { type: 'SizeBySpeed', size: WAVE, speedRange }],
    RotationOverLife: [{ type: 'RotationOverLife', angularVelocity: WAVE }],
    RotationBySpeed: [{ type: 'RotationBySpeed', angularVelocity: WAVE, speedRange }],
    FrameOverLife: [{ type: 'FrameOverLife', frame: ramp(0, 16) }],
    'FrameOverLife without a curve': [{ type: 'FrameOverLife', frame: constant(3) }],
    'a behaviour listed twice': [
      GRAVITY,
      GRAVITY,
      { type: 'SizeOverLife', size: WAVE },
      { type: 'SizeOverLife', size: ramp(1, 2) },
    ],
    'unsorted curve pieces': [
      { type: 'SizeOverLife', size: curve([0.5, 1, 2, 3, 4], [0, 5, 6, 7, 8], [0.7, 2, 2, 1, 1], [0.2, 3, 1, 1, 3]) },
    ],
    'a curve that starts late': [{ type: 'SizeOverLife', size: curve([0.3, 1, 2, 3, 4]) }],
    'gradient keys that do not span 0 to 1': [
      {
        type: 'ColorOverLife',
        color: gradient(
          [
            [0.2, 1, 0, 0],
            [0.7, 0, 0, 1],
          ],
          [
            [0.4, 0.5],
            [0.6, 1],
          ],
        ),
      },
    ],
    'gradient keys beyond 0 and 1': [
      {
        type: 'ColorOverLife',
        color: gradient([
          [-0.5, 1, 0, 0],
          [1.5, 0, 0, 1],
        ]),
      },
    ],
    'unsorted gradient keys': [
      {
        type: 'ColorOverLife',
        color: gradient([
          [0, 1, 0, 0],
          [0.8, 0, 1, 0],
          [0.3, 0, 0, 1],
          [1, 1, 1, 1],
        ]),
      },
    ],
  };
  for (const [name, behaviors] of Object.entries(cases)) {
    for (const worldSpace of [false, true]) {
      test(`${name}, in ${worldSpace ? 'world' : 'local'} space`, () =>
        assertSameParticles(placed(stream({ worldSpace, behaviors }))));
    }
  }

  test('ApplySequences', () => {
    const locations = [
      { x: 1, y: 2 },
      { x: -1, y: 0.5 },
      { x: 3, y: 0 },
    ];
    const sequencers = [
      [0.11, 0.42],
      [0.61, 0.93],
    ].map(([a, b], index) => ({
      range: interval(a, b),
      sequencer: { scaleX: 2, scaleY: 0.5 + index, position: { x: 0, y: 1, z: index }, locations },
    }));
    // The loader of three.quarks drops this behaviour, so it is put back by hand.
    const prepare = ([system]) => {
      const behavior = new quarks.ApplySequences(0.013);
      for (const { range, sequencer } of sequencers) {
        const pattern = new quarks.TextureSequencer(
          sequencer.scaleX,
          sequencer.scaleY,
          new Vector3().copy(sequencer.position),
        );
        pattern.locations = locations;
        behavior.appendSequencer(range, pattern);
      }
      system.behaviors = [behavior];
    };
    const behaviors = [{ type: 'ApplySequences', delay: 0.013, sequencers }];
    assertSameParticles(quarksFile(burst(5, { shape: RING, behaviors })), { prepare });
    const looping = burst(5, { shape: RING, behaviors, looping: true, duration: 1.09 });
    assertSameParticles(quarksFile(looping), { prepare, steps: 130 });
  });
});

describe('a sub-emitter bears as in three.quarks', () => {
  const parent = (behaviors, more) =>
    burst(3, {
      shape: { ...RING, type: 'cone', angle: 0.7 },
      startLife: constant(0.41),
      startSpeed: constant(2),
      startRotation: constant(0.5),
      behaviors: [GRAVITY, ...behaviors],
      ...more,
    });
  const child = (more) =>
    burst(2, {
      onlyUsedByOther: true,
      duration: 0.11,
      shape: { ...RING, type: 'cone', angle: 0.3, arc: 3 },
      emissionOverTime: constant(17),
      startLife: constant(0.11),
      worldSpace: true,
      ...more,
    });

  for (const [mode, name] of ['death', 'birth', 'every step'].entries()) {
    for (const worldSpace of [false, true]) {
      for (const useVelocityAsBasis of [false, true]) {
        test(`on ${name}, from ${worldSpace ? 'world' : 'local'} space, ${useVelocityAsBasis ? 'along the velocity' : 'turned with the sprite'}`, () => {
          // three.quarks reads the parent partway through its behaviours, so a force would put it a step apart.
          const behaviors = [...(useVelocityAsBasis ? [] : [GRAVITY]), link('b-id', mode, { useVelocityAsBasis })];
          const nodes = [
            emitterNode('a', parent([], { worldSpace, behaviors }), { matrix: PLACE }),
            emitterNode('b', child()),
          ];
          assertSameParticles(fileOf(group(nodes)), { steps: 45 });
        });
      }
    }
  }
  test('with local-space children', () =>
    assertSameParticles(quarksFile(parent([link('b-id', 1)]), child({ worldSpace: false }))));
  test('with the target listed first', () =>
    assertSameParticles(
      quarksFile(child({ behaviors: [{ type: 'ColorOverLife', color: BLACK_TO_WHITE }] }), parent([link('a-id', 1)])),
    ));
  test('with a target that also emits alone', () =>
    assertSameParticles(quarksFile(parent([link('b-id', 0)]), child({ onlyUsedByOther: undefined }))));
  test('from a trail', () =>
    assertSameParticles(
      quarksFile(
        parent([], { ...trail(constant(5)), startRotation: constant(0), behaviors: [link('b-id', 1), GRAVITY] }),
        child(),
      ),
      { steps: 24 },
    ));
  test('two levels deep', () =>
    assertSameParticles(
      quarksFile(
        parent([link('b-id', 1)]),
        child({ emissionOverTime: constant(0), startLife: constant(0.31), behaviors: [link('c-id', 0)] }),
        child(),
      ),
    ));

  // A store has no quaternion column to read, but children are born in their parent's orientation.
  const axisAngle = { type: 'AxisAngle', axis: { x: 0.6, y: 0.8, z: 0 }, angle: WAVE };
  const euler = (eulerOrder) => ({
    type: 'Euler',
    angleX: constant(0.4),
    angleY: ramp(1, 3),
    angleZ: constant(-2),
    eulerOrder,
  });
  const meshes = {
    'a start angle': {},
    AxisAngle: { startRotation: axisAngle },
    'the shape': { startRotation: constant(0), shape: { ...RING, type: 'rectangle', width: 2, height: 3 } },
    'RotationOverLife, which does nothing': { turn: { type: 'RotationOverLife', angularVelocity: constant(3) } },
    'Rotation3DOverLife with AxisAngle': { turn: { type: 'Rotation3DOverLife', angularVelocity: axisAngle } },
    'Rotation3DOverLife with Euler': { turn: { type: 'Rotation3DOverLife', angularVelocity: euler('ZXY') } },
    ...Object.fromEntries(
      ['XYZ', 'YXZ', 'ZXY', 'ZYX', 'YZX', 'XZY'].map((order) => [`Euler ${order}`, { startRotation: euler(order) }]),
    ),
  };
  for (const [name, { turn, ...ps }] of Object.entries(meshes)) {
    test(`from a mesh turned by ${name}`, () => {
      const mesh = parent([link('b-id', 1), turn ?? GRAVITY], { renderMode: 2, worldSpace: true, ...ps });
      assertSameParticles(fileOf(group([emitterNode('a', mesh, { matrix: PLACE }), emitterNode('b', child())])), {
        steps: 20,
      });
    });
  }
});

describe('a trail is that of three.quarks', () => {
  const cases = {
    plain: trail(constant(9)),
    'with a length on a curve': trail(ramp(3, 14)),
    'with SizeOverLife': { ...trail(constant(9)), behaviors: [GRAVITY, { type: 'SizeOverLife', size: WAVE }] },
    'with WidthOverLength': { ...trail(constant(9)), behaviors: [{ type: 'WidthOverLength', width: ramp(0.2, 2) }] },
  };
  for (const [name, ps] of Object.entries(cases)) {
    test(`${name}: the same box holds its samples`, () => {
      const file = quarksFile(stream({ worldSpace: true, looping: false, ...ps }));
      const [ours, theirs] = [play(Effect.parse(file)).step(10), playUpstream(file).step(10)];
      for (let step = 10; step < 110; step++) {
        ours.step();
        theirs.step();
        assertNear(ours.emitter.count, theirs.live(0).length);
        // One sample alone makes no ribbon.
        const samples = theirs.live(0).flatMap(({ previous }) => (previous.length > 1 ? [...previous.values()] : []));
        if (samples.length === 0) continue;
        const reach = (side) =>
          ['x', 'y', 'z'].map(
            (axis) => side * Math.max(...samples.map(({ position, size }) => side * position[axis] + size / 2)),
          );
        const { min, max } = ours.emitter.getBounds();
        assertNear([Object.values(min), Object.values(max)], [reach(-1), reach(1)], 1e-3);
      }
    });
  }
});
