// Each sample is a hash of seed, particle and path: independent of all others, and unmoved by other keys.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { GRAVITY, burst, link, ramp } from '../support/descriptions.mjs';
import { assertEven, assertIndependent } from '../support/randomness.mjs';
import { countsOver, particlesAfter, play, risesIn, times } from '../support/simulation.mjs';

const UNIT = [0, 1];
const PROBE = {
  startSize: [UNIT, UNIT, UNIT],
  startTileIndex: UNIT,
  startRotation: UNIT,
  startSpeed: UNIT,
  shape: { type: 'box' },
};

/** By key, the samples of particles 0, 1, 2… of each emitter. Paths that differ in one letter are among them. */
function samplesOf(count, seed, emitters = 1) {
  const { world, instance } = play(
    times(emitters, () => burst(0, PROBE)),
    { seed },
  );
  const all = instance.emitters.map((emitter) => {
    emitter.emit(count);
    const { startSize, uvTile, rotation, velocity, position } = emitter.store;
    const part = (column, width, place, offset = 0) => times(count, (row) => column[row * width + place] + offset);
    return {
      'startSize.x': part(startSize, 3, 0),
      'startSize.y': part(startSize, 3, 1),
      'startSize.z': part(startSize, 3, 2),
      startTileIndex: part(uvTile, 1, 0),
      startRotation: part(rotation, 1, 0),
      startSpeed: part(velocity, 3, 2),
      'shape.width': part(position, 3, 0, 0.5),
      'shape.height': part(position, 3, 1, 0.5),
    };
  });
  world.dispose();
  return all;
}

describe('samples are even and independent', () => {
  const COUNT = 65_536;
  const [own, ofNextEmitter] = samplesOf(COUNT, 1, 2);
  const keys = Object.keys(own);

  test('for each key', () => keys.forEach((key) => assertEven(own[key], key)));

  test('between the keys of one particle', () => {
    for (const [index, key] of keys.entries())
      for (const other of keys.slice(0, index)) assertIndependent(own[key], own[other], `${key} and ${other}`);
  });

  test('between neighbouring ids', () => {
    for (const key of keys)
      for (const lag of [1, 2, 3, 4, 256])
        assertIndependent(own[key].slice(lag), own[key].slice(0, -lag), `${key}, ${lag} apart`);
  });

  test('between neighbouring seeds and emitters, also one particle apart', () => {
    const others = [...[0, 2, 1 + 2 ** 32, 1.5].map((seed) => samplesOf(COUNT, seed)[0]), ofNextEmitter];
    for (const other of others) {
      for (const key of keys) {
        assertIndependent(own[key], other[key], key);
        assertIndependent(own[key].slice(1), other[key].slice(0, -1), key);
        assertIndependent(own[key].slice(0, -1), other[key].slice(1), key);
      }
    }
  });

  test('for the first particle, from one seed to the next', () => {
    const firsts = times(6000, (seed) => samplesOf(1, seed)[0]['startSize.x'][0]);
    assertEven(firsts, 'first particles');
    assertIndependent(firsts.slice(1), firsts.slice(0, -1), 'first particles');
  });

  test('and these checks refuse samples that are not', () => {
    const lattice = times(COUNT, (id) => (id * 0.6180339887) % 1);
    assert.throws(() => assertIndependent(lattice.slice(1), lattice.slice(0, -1), 'a lattice'));
    const folded = own.startSpeed.map((sample) => Math.abs(2 * sample - 1) * 0.999);
    assert.throws(() => assertIndependent(own.startSpeed, folded, 'uncorrelated, yet dependent'));
    assert.throws(() => assertEven(lattice, 'too even'));
  });
});

describe('changing one key leaves the samples of the others', () => {
  const spin = { type: 'RotationOverLife', angularVelocity: 1 };
  const grow = { type: 'SizeOverLife', size: [1, 2] };
  const scatter = { type: 'ChangeEmitDirection', angle: 0.4 };
  const motion = [scatter, { type: 'Noise', power: [0.1, 0.4] }, { type: 'TurbulenceField' }];
  const BASE = {
    emissionOverTime: [200, 300],
    emissionBursts: [{ time: 0.1, count: [3, 9], probability: 0.5, cycle: 8, interval: 0.05 }],
    startLife: [0.2, 0.9],
    startSpeed: [1, 3],
    startSize: [0.5, 1],
    startColor: ['#f00', '#00f'],
    behaviors: [spin, grow, ...motion],
  };
  const ALL = ['id', 'life', 'position', 'velocity', 'size', 'color', 'rotation'];
  const cases = {
    'a constant that becomes random': [
      { behaviors: [{ ...spin, angularVelocity: [1, 2] }, grow, ...motion] },
      'rotation',
    ],
    'a random value that becomes constant': [{ startColor: '#fff' }, 'color'],
    'a random value that becomes a curve': [{ startSize: ramp(1, 2) }, 'size'],
    'a behaviour added in front': [{ behaviors: [{ type: 'FrameOverLife', frame: UNIT }, spin, grow, ...motion] }],
    'behaviours in another order': [{ behaviors: [...motion, grow, spin] }],
    'a behaviour removed': [{ behaviors: [spin, ...motion] }, 'size'],
    'another shape': [{ shape: { type: 'grid' } }, 'position', 'velocity'],
    'another mode': [{ renderMode: 'stretched' }],
    'another name': [{ name: 'embers' }],
    'a burst that never fires': [{ emissionBursts: [...BASE.emissionBursts, { probability: 1e-9, count: [1, 5] }] }],
  };
  const before = particlesAfter(45, BASE);
  const valuesOf = (particles, key) => particles.map((particle) => particle[key]);
  for (const [name, [change, ...dependents]] of Object.entries(cases)) {
    test(name, () => {
      const after = particlesAfter(45, { ...BASE, ...change });
      const same = ALL.filter((key) => JSON.stringify(valuesOf(after, key)) === JSON.stringify(valuesOf(before, key)));
      assert.deepEqual(
        same,
        ALL.filter((key) => !dependents.includes(key)),
      );
    });
  }

  test('a sub-emitter that fires by chance', () => {
    const linked = { ...BASE, behaviors: [link('b', 'frame', { emitProbability: 0.01 }), ...BASE.behaviors] };
    assert.deepEqual(particlesAfter(45, [linked, burst(1, { name: 'b' })]), before);
  });

  test('which particles fire it', () => {
    const parent = (more) => ({ ...BASE, behaviors: [...more, link('b', 'death', { emitProbability: 0.3 })] });
    const children = (more) => countsOver(60, [parent(more), burst(1, { name: 'b' })], { emitter: 1 });
    assert.ok(risesIn(children([])).length > 10);
    assert.deepEqual(children([GRAVITY, grow, scatter]), children([]));
  });
});

test('two behaviours of one type have their own samples', () => {
  const push = (direction) => ({ type: 'ApplyForce', direction, magnitude: [0, 60] });
  const particles = particlesAfter(1, burst(8000, { behaviors: [push([1, 0, 0]), push([0, 1, 0])] }));
  assertIndependent(...[0, 1].map((axis) => particles.map(({ velocity }) => velocity[axis] * 0.999)), 'the two');
});

test('a chance is rolled anew for each loop, run and step', () => {
  const share = (counts, chances) => counts.at(-1) / chances;
  const coin = { emissionBursts: [{ probability: 0.5 }] };
  const shares = [
    share(countsOver(2400, burst(0, { ...coin, duration: 0.05 })), 800),
    share(
      countsOver(3, [burst(800, { behaviors: [link('b', 'birth')] }), burst(0, { ...coin, name: 'b' })], {
        emitter: 1,
      }),
      800,
    ),
    share(
      countsOver(
        801,
        [burst(1, { behaviors: [link('b', 'frame', { emitProbability: 0.5 })] }), burst(1, { name: 'b' })],
        { emitter: 1 },
      ),
      800,
    ),
  ];
  assert.ok(
    shares.every((value) => Math.abs(value - 0.5) < 0.08),
    shares.join(),
  );
});

test('a particle whose age is held still gets a new chance on each step', () => {
  const hold = ({ scalars }) => scalars.fill(0.5, 0, 1);
  const parent = burst(1, { behaviors: [hold, link('b', 'frame', { emitProbability: 0.5 })] });
  const children = countsOver(401, [parent, burst(1, { name: 'b' })], { emitter: 1 }).at(-1);
  assert.ok(Math.abs(children - 200) < 50, String(children));
});
