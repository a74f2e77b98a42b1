// Effects written in code: their strictness, their own keys, and the natural meaning of the kept quirks.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect, World } from 'emberwake';
import { Color, Euler, Matrix4, PlaneGeometry } from 'three';
import { BLACK_TO_WHITE, GRAVITY, RING, burst, idle, link, ramp } from '../support/descriptions.mjs';
import {
  STEP,
  assertNear,
  countsOver,
  facingX,
  length,
  mean,
  particlesAfter,
  particlesOf,
  play,
  risesIn,
  times,
  translation,
} from '../support/simulation.mjs';

const births = (shape) => particlesAfter(1, burst(3000, { shape }));

test('a bad description is refused with the field, the value and the remedy', () => {
  const cases = [
    [{ shape: { type: 'cnoe' } }, /^shape.type is "cnoe"; did you mean "cone"\?/],
    [
      [{}, { behaviors: [{ type: 'Noise', powr: 1 }] }],
      /^\[1\].behaviors\[0\].powr is not a known key; did you mean "power"\?/,
    ],
    [null, /^emitter 0 is null; use an object/],
    [{ startSize: -1 }, /^startSize is -1; use a number from 0/],
    [{ duration: NaN }, /^duration is NaN; use a number/],
    [{ startSpeed: '2' }, /^startSpeed is "2"; use a number/],
    [{ startColor: 'red' }, /^startColor is "red"; use a colour/],
    [{ name: 'spark', behaviors: [link('sparc', 'death')] }, /subParticleSystem is "sparc"; did you mean "spark"\?/],
  ];
  for (const [description, message] of cases) assert.throws(() => new Effect(description), { message });
});

test('bad arguments are refused, and the world keeps running', () => {
  const { world, instance, step } = play(burst(2));
  for (const seconds of [NaN, -1, Infinity, '1'])
    assert.throws(() => world.update(seconds), /seconds is .+; pass the time/);
  assert.throws(() => instance.setMatrix(translation(NaN)), /matrix\[12\] is NaN; use a number/);
  assert.throws(() => world.play({}), /effect is an object; pass/);
  assert.throws(() => new World({ maxParticles: 1e12 }), /maxParticles is 1000000000000; use/);
  assert.equal(step().world.count, 2);
});

test('a rate or a burst of 1e12 stops at the cap at once, and the drops are counted', () => {
  assert.deepEqual(countsOver(3, { emissionOverTime: 1e12, maxParticles: 7 }), [0, 7, 7]);
  const { world } = play(burst(1e12)).step();
  assert.deepEqual([world.count, world.stats.dropped], [2e6, 1e12 - 2e6]);
  world.dispose();
});

test('an effect is a copy of its description', () => {
  const description = burst(1);
  const effect = new Effect(description);
  description.emissionBursts[0].count.value = 5;
  assert.deepEqual(countsOver(1, effect), [1]);
});

test('radius and speed default to 1, and hex colours are sRGB', () => {
  const [{ previousPosition, velocity, color }] = particlesAfter(2, {
    shape: { type: 'sphere', thickness: 0 },
    startColor: 0x336699,
  });
  assertNear([length(previousPosition), length(velocity), color], [1, 1, [...new Color(0x336699), 1]]);
});

test('a Euler of any order turns an emitter as three.js would', () => {
  const rotation = new Euler(0.3, 0.7, 1, 'YZX');
  assertNear([...play({ rotation }).emitter.matrix], new Matrix4().makeRotationFromEuler(rotation).elements);
});

for (const [walls, emitFrom] of ['volume', 'faces', 'edges'].entries()) {
  test(`a box bears evenly from its ${emitFrom}, heading along +Z`, () => {
    const particles = births({ type: 'box', width: 2, height: 4, depth: 6, emitFrom });
    const places = particles.map(({ previousPosition }) =>
      previousPosition.map((part, axis) => Math.abs(part) / (axis + 1)),
    );
    assert.ok(places.every((place) => Math.max(...place) <= 1 && place.filter((part) => part === 1).length === walls));
    const onX = [0, 24 / 44, 10 / 12][walls];
    assertNear(mean(places.map(([x]) => x)), onX + (1 - onX) / 2, 0.03);
    assertNear(particles[0].velocity, [0, 0, 1]);
  });
}

test('an edge bears along X, heading along +Y', () => {
  const particles = particlesAfter(1, burst(4, { shape: { type: 'edge', radius: 2, mode: 'burst' } }));
  assertNear(
    particles.map(({ previousPosition, velocity }) => [previousPosition[0], velocity[1]]),
    [
      [-2, 1],
      [-1, 1],
      [0, 1],
      [1, 1],
    ],
  );
});

test('mesh_surface takes a three.js geometry, indexed or not', () => {
  for (const geometry of [new PlaneGeometry(4, 2), new PlaneGeometry(4, 2).toNonIndexed()]) {
    assertNear(mean(births({ type: 'mesh_surface', geometry }).map(({ position }) => Math.abs(position[0]))), 1, 0.06);
  }
});

test('VelocityOverLife displaces, orbits and pushes outward', () => {
  const after = (keys, options) => {
    const behaviors = [{ type: 'VelocityOverLife', ...keys }];
    return particlesAfter(60, burst(1, { shape: RING, startSpeed: 0, worldSpace: true, behaviors }), options)[0]
      .position;
  };
  assertNear(after({ linearZ: 2 }, { matrix: facingX() }), [2, 0, -1]);
  assertNear(after({ linearZ: 2, space: 'world' }, { matrix: facingX() }), [0, 0, 1]);
  assertNear(after({ orbitalZ: Math.PI / 2 }), [0, 1, 0]);
  assertNear(after({ radial: 2 }), [3, 0, 0]);
});

/** Moves an emitter one unit along X on each of three steps. */
function moved(description) {
  const { instance, emitter, step } = play(idle({ worldSpace: true, startSpeed: 0, ...description })).step();
  for (const x of [1, 2, 3]) {
    instance.setMatrix(translation(x));
    step();
  }
  return particlesOf(emitter);
}

test("InheritVelocity adds the emitter's velocity at birth, or its motion on each step", () => {
  const inherit = (mode) =>
    moved({ emissionBursts: [{ time: 0.01 }], behaviors: [{ type: 'InheritVelocity', multiplier: 0.5, mode }] })[0];
  assertNear(
    [inherit('initial').velocity[0], inherit('current').velocity[0], inherit('current').position[0]],
    [30, 0, 1.5],
  );
});

test('births by distance and by time are spread along the path', () => {
  const places = (description) => moved(description).map(({ position }) => position[0]);
  assertNear(
    places({ emissionOverDistance: 4 }),
    times(12, (index) => (index + 1) / 4),
  );
  assertNear(
    places({ emissionOverTime: 240 }),
    times(12, (index) => (index + 1) / 4),
  );
});

test('a teleport bears nothing on the way', () => {
  const { instance, step } = play(idle({ emissionOverDistance: 4 })).step();
  instance.teleport(translation(9));
  assert.equal(step(2).instance.count, 0);
});

test('RandomBetweenCurves keeps one blend per particle', () => {
  const size = { type: 'RandomBetweenCurves', curve1: ramp(0, 1), curve2: ramp(1, 3) };
  const { emitter, store } = play(burst(9, { startLife: 1, behaviors: [{ type: 'SizeOverLife', size }] })).step(31);
  particlesOf(emitter).forEach((particle, row) =>
    assertNear(particle.size[0], 0.5 + 1.5 * store.particle(row).memory[0]),
  );
  assert.equal(emitter.count, 9);
});

test("startDelay holds back an emitter, and each of a target's runs", () => {
  assert.deepEqual(risesIn(countsOver(40, burst(1, { startDelay: 0.5 }))), [31]);
  const effect = [burst(1, { behaviors: [link('b', 'birth')] }), burst(1, { name: 'b', startDelay: 0.5 })];
  assert.deepEqual(risesIn(countsOver(40, effect, { emitter: 1 })), [32]);
});

test('bursts repeat by cycle and interval within the duration, in any order', () => {
  const emissionBursts = [{ time: 0.105, cycle: 9, interval: 0.2 }, { time: 0 }];
  assert.deepEqual(risesIn(countsOver(60, idle({ duration: 0.6, looping: false, emissionBursts }))), [1, 8, 20, 32]);
});

test('BySpeed reads the current speed, clamped to its range', () => {
  const behaviors = [GRAVITY, { type: 'SizeBySpeed', size: ramp(1, 2), speedRange: [0, 10] }];
  assertNear(
    [30, 90].map((steps) => particlesAfter(steps, burst(1, { startSpeed: 0, behaviors }))[0].size[0]),
    [1.5, 2],
  );
});

test('start colour and burst count are read at the fraction of the duration', () => {
  const particles = particlesAfter(
    62,
    idle({ duration: 4, startColor: BLACK_TO_WHITE, emissionBursts: [{ time: 0.99, count: ramp(0, 10) }] }),
  );
  assertNear([particles.length, particles[0].color[0]], [3, 0.25]);
});

test("a sub-emitter's target emits only for it", () => {
  assert.deepEqual(
    countsOver(2, [idle({ behaviors: [link('b', 'death')] }), burst(1, { name: 'b' })], { emitter: 1 }),
    [0, 0],
  );
});

test('an orbit in world space circles the emitter', () => {
  const behaviors = [{ type: 'OrbitOverLife', orbitSpeed: Math.PI, axis: [0, 0, 1] }];
  assertNear(
    particlesAfter(60, burst(1, { shape: RING, startSpeed: 0, worldSpace: true, position: [5, 0, 0], behaviors }))[0]
      .position,
    [4, 0, 0],
  );
});

test('FrameOverLife takes any generator, and RotationOverLife turns meshes', () => {
  assert.equal(particlesAfter(1, burst(1, { behaviors: [{ type: 'FrameOverLife', frame: 3 }] }))[0].uvTile, 3);
  const behaviors = [{ type: 'RotationOverLife', angularVelocity: Math.PI / 2 / STEP }, link('b', 'birth')];
  const effect = [burst(1, { renderMode: 'mesh', behaviors }), burst(1, { name: 'b', shape: RING, worldSpace: true })];
  assertNear(particlesAfter(2, effect, { emitter: 1 })[0].velocity, [0, 1, 0]);
});

test('WidthOverLength sets the width of the head too', () => {
  const behaviors = [{ type: 'WidthOverLength', width: 0.25 }];
  const { instance, store } = play({
    renderMode: 'trail',
    shape: { type: 'grid', width: 0, height: 0 },
    behaviors,
  }).step(20);
  assert.deepEqual([store.size[0], store.previousSize[0], instance.getBounds().max.x], [0.25, 0.25, 0.125]);
});
