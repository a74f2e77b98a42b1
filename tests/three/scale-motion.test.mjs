// With `scaleMotion`, a scaled play draws the same picture, larger.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect } from 'emberwake';
import { BLACK_TO_WHITE, GRAVITY, link, ramp } from '../support/descriptions.mjs';
import { assertNear, times } from '../support/simulation.mjs';
import { batchesOf, drawn, setUp } from './support.mjs';

const SCALE = 4;
const PLACE = [3, 0, -2];
const TRAIL = { renderMode: 'trail', rendererEmitterSettings: { startLength: 4 } };
const STRETCHED = { renderMode: 'stretched', rendererEmitterSettings: { speedFactor: 0.5 } };
const SPRAY = { emissionOverTime: 20, emissionOverDistance: 3, startLife: 0.4, startSpeed: [1, 4], startSize: 0.3 };

/** How much of each attribute is a place, or else a length. */
const PLACES = ['particlePosition', 'trailStart', 'trailEnd'];
const LENGTHS = ['particleSize'];
const UNSCALED = ['particleColor', 'particleRotation', 'particleStretch'];

/** What a moving play draws, brought back to a scale of 1. */
function pictureOf(t, effect, scale, { moves = true, ...options } = {}) {
  const { particles, advance } = setUp(t);
  particles.world.addCollider({ type: 'plane', position: [0, -0.5 * scale, 0], bounce: 0.5 });
  const node = particles.play(effect, { position: PLACE, ...options });
  node.scale.setScalar(scale);
  node.rotation.y = 1;
  for (let frame = 0; frame < 40; frame++) {
    if (moves) node.position.x = PLACE[0] + (frame * scale) / 29.3;
    advance(1, 1 / 50);
  }
  const each = (names, undo) =>
    names.flatMap((name) => {
      const children = batchesOf(particles).filter(({ geometry }) => geometry.attributes[name]);
      return drawn({ children }, name).map((parts) => parts.map(undo));
    });
  return [
    ...each(PLACES, (part, axis) => (part - (PLACE[axis] ?? 0)) / scale),
    ...each(LENGTHS, (part) => part / scale),
    ...each(UNSCALED, (part) => part),
  ];
}

function assertSamePicture(t, description, options) {
  const effect = new Effect(description);
  const small = pictureOf(t, effect, 1, options);
  assert.ok(small.length > 10);
  const large = pictureOf(t, effect, SCALE, { ...options, scaleMotion: true });
  assert.equal(large.length, small.length);
  large.forEach((parts, index) => assertNear(parts, small[index], 2e-3));
}

const STANDING = { moves: false };
const CASES = [
  [GRAVITY],
  [{ type: 'ForceOverLife', y: ramp(-9, 3) }],
  [{ type: 'GravityForce', center: [3, 4, 0], magnitude: 40 }, {}, STANDING],
  [{ type: 'LimitSpeedOverLife', speed: 2, dampen: 0.3 }],
  [{ type: 'Drag' }, STRETCHED],
  [{ type: 'OrbitOverLife', center: 'origin' }, {}, STANDING],
  [{ type: 'VelocityOverLife', linearY: 1, orbitalZ: 2, radial: 1, orbitalOffset: [1, 0, 0] }],
  [{ type: 'VelocityOverLife', linearY: 2, space: 'world' }],
  [{ type: 'InheritVelocity' }],
  [{ type: 'Noise', frequency: 3 }],
  [{ type: 'TurbulenceField', velocityMultiplier: 20 }, {}, STANDING],
  [{ type: 'ApplySequences', sequencers: [{ range: [0, 1], sequencer: { locations: [[1, 2]] } }] }, {}, STANDING],
  [{ type: 'ColorBySpeed', color: BLACK_TO_WHITE, speedRange: [0, 5] }],
  [{ type: 'SizeBySpeed', size: ramp(0.5, 2), speedRange: [0, 5], speedSource: 'start' }],
  [{ type: 'RotationBySpeed', angularVelocity: ramp(0, 2), speedRange: [0, 5] }],
  [{ type: 'WidthOverLength', width: ramp(0.2, 0) }, TRAIL],
  ...[
    ['trail', { maxLength: 0.3, minVertexDistance: 0.07 }],
    ['trail', { maxLength: 0.3, recordWorldSpace: true }],
    ['ribbon', { maxLength: 11 }],
    ['beam', { sag: 0.5, noise: 0.2, segments: 4 }],
  ].map(([renderMode, rendererEmitterSettings]) => [
    { type: 'WidthOverLength', width: 0.2, absolute: true },
    { renderMode, rendererEmitterSettings },
  ]),
  [{ type: 'ApplyCollision', radius: 0.3 }],
  [{ type: 'Homing', space: 'local', target: [0, 2, 0] }],
  [{ type: 'FollowPath', points: times(3, (index) => [index, index ** 2, 0]), speed: 3 }],
  [{ type: 'ConformToSphere', radius: 2 }],
  [{ type: 'VectorField', resolution: 2, size: 9, vectors: times(24, (index) => index % 5) }],
  [{ type: 'KillVolume', size: 3, outside: true }],
  [{ type: 'Wrap', size: 2, around: 'emitter' }],
];

for (const [behavior, more, options] of CASES) {
  test(`${behavior.type} gives the same picture, larger`, (t) => {
    for (const worldSpace of [true, false]) {
      assertSamePicture(t, { ...SPRAY, ...more, worldSpace, behaviors: [behavior] }, options);
    }
  });
}

test('sub-emitters do, in every space and by every trigger', (t) => {
  const behaviors = [{ type: 'ForceOverLife', y: -5 }];
  const width = { ...TRAIL, behaviors: [{ type: 'WidthOverLength', width: 0.2 }] };
  const links = [
    link('child', 'death', { inherit: ['size', 'velocity'] }),
    link('child', 'birth', { useVelocityAsBasis: true }),
    link('child', 'collision'),
  ];
  for (const spaces of times(4, (index) => [index < 2, index % 2 === 0])) {
    for (const start of links) {
      for (const look of [{ behaviors }, width]) {
        const parent = { ...SPRAY, worldSpace: spaces[0], behaviors: [{ type: 'ApplyCollision' }, start] };
        assertSamePicture(t, [parent, { ...SPRAY, ...look, name: 'child', duration: 0.1, worldSpace: spaces[1] }]);
      }
    }
  }
});

test('one emitter turns it on for the effect, it is stored, and a play may say otherwise', (t) => {
  const emitters = times(2, () => ({ ...SPRAY, worldSpace: true, behaviors: [GRAVITY] }));
  const plain = new Effect(emitters);
  const scaling = Effect.parse(JSON.stringify(new Effect(emitters.with(1, { ...emitters[1], scaleMotion: true }))));
  assert.deepEqual(pictureOf(t, scaling, 1), pictureOf(t, plain, 1));
  assert.deepEqual(pictureOf(t, scaling, SCALE), pictureOf(t, plain, SCALE, { scaleMotion: true }));
  assert.deepEqual(pictureOf(t, scaling, SCALE, { scaleMotion: false }), pictureOf(t, plain, SCALE));
  assert.notDeepEqual(pictureOf(t, scaling, SCALE), pictureOf(t, plain, SCALE));
});

test('plays of several scales in one pool each keep their own', (t) => {
  const effect = new Effect({ ...SPRAY, worldSpace: true, behaviors: [GRAVITY] });
  const { particles, advance } = setUp(t);
  const scales = [1, 2, 1, 3];
  const plays = scales.map((scale) => particles.spawn(effect, { seed: 1, scale, scaleMotion: true }));
  advance(30);
  const lows = plays.map((play, index) => play.getBounds().min.y / scales[index]);
  assertNear(lows, Array(4).fill(lows[0]));
  assert.throws(() => particles.spawn(effect, { scaleMotion: 1 }), /scaleMotion is 1; use true or false/);
});
