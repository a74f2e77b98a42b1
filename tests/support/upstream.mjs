// Plays a file in three.quarks itself, and compares its particles with ours.
import assert from 'node:assert/strict';
import { Effect } from 'emberwake';
import { Scene } from 'three';
import { STEP, isNear, particlesOf, play, seededRandom } from './simulation.mjs';

// three.quarks shuffles its noise tables with Math.random and greets the console when it is imported.
Math.random = seededRandom(1);
const { log } = console;
console.log = () => {};
export const quarks = await import('three.quarks');
console.log = log;

export function playUpstream(file, seed = 1) {
  Math.random = seededRandom(seed);
  const root = new quarks.QuarksLoader().parse(structuredClone(file));
  const scene = new Scene().add(root);
  scene.updateMatrixWorld();
  const systems = scene.getObjectsByProperty('type', 'ParticleEmitter').map(({ system }) => system);
  const live = (index) => systems[index].particles.slice(0, systems[index].particleNum);
  return {
    systems,
    live,
    step(steps = 1) {
      for (let step = 0; step < steps; step++) for (const system of systems) system.update(STEP);
      return this;
    },
    particles: (index = 0) =>
      live(index).map((particle) => ({
        age: particle.age,
        life: particle.life,
        position: [...particle.position],
        velocity: [...particle.velocity],
        size: [...particle.size],
        color: [...particle.color],
        rotation: typeof particle.rotation === 'number' ? particle.rotation : 0,
        uvTile: particle.uvTile,
      })),
  };
}

const FIELDS = ['age', 'life', 'position', 'velocity', 'size', 'color', 'rotation', 'uvTile'];
const valuesOf = (particle) => FIELDS.flatMap((field) => particle[field]);

/** For a file with no randomness: after every step, both hold the same particles, in any order. */
export function assertSameParticles(file, { steps = 75, tolerance = 5e-4, prepare } = {}) {
  const [ours, theirs] = [play(Effect.parse(file)), playUpstream(file)];
  prepare?.(theirs.systems);
  const seen = ours.instance.emitters.map(() => 0);
  for (let step = 1; step <= steps; step++) {
    ours.step();
    theirs.step();
    ours.instance.emitters.forEach((emitter, index) => {
      const wanted = theirs.particles(index).map(valuesOf);
      assert.equal(emitter.count, wanted.length, `the count of emitter ${index} at step ${step}`);
      for (const values of particlesOf(emitter).map(valuesOf)) {
        const match = wanted.findIndex((other) => isNear(values, other, tolerance));
        if (match < 0) assert.fail(`step ${step}, emitter ${index}: ${values}\nis not among\n${wanted.join('\n')}`);
        wanted.splice(match, 1);
      }
      seen[index] += emitter.count;
    });
  }
  ours.world.dispose();
  assert.ok(seen.every(Boolean), 'an emitter bore nothing, so nothing was compared');
}

/** The most by which one sample's cumulative share runs ahead of the other's. Rounding alone gives 0. */
function lead(sample, other) {
  let [behind, most] = [0, 0];
  sample.forEach((value, index) => {
    while (other[behind] <= value + 2e-4 * Math.max(1, Math.abs(value))) behind++;
    most = Math.max(most, (index + 1) / sample.length - behind / other.length);
  });
  return most;
}

/** A two-sample Kolmogorov-Smirnov test that chance fails once in ten million times. */
export function assertSameDistribution(ours, theirs, label) {
  assert.ok(Math.min(ours.length, theirs.length) >= 1000, `too few values of ${label} to compare`);
  const [a, b] = [ours, theirs].map((values) => Float64Array.from(values).toSorted());
  const [gap, allowed] = [Math.max(lead(a, b), lead(b, a)), 2.9 * Math.sqrt(1 / a.length + 1 / b.length)];
  assert.ok(gap <= allowed, `${label} is distributed differently: a gap of ${gap}, where chance allows ${allowed}`);
}

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** Each value, and some mixtures that show whether two values share a sample. */
const MEASURES = {
  ...Object.fromEntries(
    ['position', 'velocity', 'size', 'color'].flatMap((field) =>
      [0, 1, 2].map((part) => [`${field}[${part}]`, (particle) => particle[field][part]]),
    ),
  ),
  ...Object.fromEntries(['life', 'rotation', 'uvTile'].map((field) => [field, (particle) => particle[field]])),
  alpha: ({ color }) => color[3],
  reach: ({ position }) => Math.hypot(...position),
  speed: ({ velocity }) => Math.hypot(...velocity),
  outward: ({ position, velocity }) => dot(position, velocity),
  'x - y': ({ position }) => position[0] - position[1],
  'width - height': ({ size }) => size[0] - size[1],
  'red - alpha': ({ color }) => color[0] - color[3],
  'size - life': ({ size, life }) => size[0] - life,
};

/** For a file with randomness: after some steps, one emitter's particles are distributed alike in both. */
export function assertSameStatistics(file, { steps = 2, emitter = 0, upstreamFile = file } = {}) {
  const ours = particlesOf(play(Effect.parse(file)).step(steps).instance.emitters[emitter]);
  const theirs = playUpstream(upstreamFile).step(steps).particles(emitter);
  const allowed = 6 * Math.sqrt(theirs.length);
  assert.ok(Math.abs(ours.length - theirs.length) <= allowed, `${ours.length} particles, upstream ${theirs.length}`);
  for (const [label, measure] of Object.entries(MEASURES)) {
    assertSameDistribution(ours.map(measure), theirs.map(measure), label);
  }
}
