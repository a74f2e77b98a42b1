// One scene that uses most of the engine at once. It runs in browsers too.
import { hashOf } from './columns.mjs';
import { GRAVITY, curve, gradient, interval, link, ramp, rgba } from './descriptions.mjs';

export const BUSY = [
  {
    name: 'rockets',
    worldSpace: true,
    rotation: [-1.4, 0.1, 0],
    shape: { type: 'cone', radius: 0.3, angle: 0.5 },
    emissionOverTime: 40,
    emissionOverDistance: 2,
    emissionBursts: [{ time: 0.1, count: [2, 6], cycle: 3, interval: 0.2, probability: 0.8 }],
    startLife: [0.4, 1.6],
    startSpeed: [3, 7],
    startColor: ['#ff8800', '#2266ff'],
    renderMode: 'trail',
    rendererEmitterSettings: { startLength: [4, 12] },
    behaviors: [
      GRAVITY,
      { type: 'Noise', frequency: [1, 3], power: 0.2 },
      { type: 'WidthOverLength', width: ramp(0.2, 0) },
      { type: 'ApplyCollision', bounce: 0.6, friction: 0.1 },
      link('sparks', 'death'),
      link('chips', 'collision'),
    ],
  },
  {
    name: 'sparks',
    worldSpace: true,
    duration: 0.1,
    shape: { type: 'sphere', radius: 0.1 },
    emissionOverTime: 0,
    emissionBursts: [{ count: 8 }],
    startLife: [0.2, 0.7],
    startSize: [[0.1, 0.2], 0.1, ramp(1, 2)],
    renderMode: 'stretched',
    behaviors: [
      { type: 'TurbulenceField', scale: 2, octaves: 2, velocityMultiplier: 6 },
      { type: 'ApplyFields' },
      { type: 'LimitSpeedOverLife', speed: 2, dampen: 0.3 },
      {
        type: 'ColorOverLife',
        color: gradient(
          [
            [0, 1, 1, 1],
            [0.4, 1, 0.5, 0],
            [1, 0.2, 0, 0],
          ],
          [
            [0, 1],
            [1, 0],
          ],
        ),
      },
      { type: 'SizeBySpeed', size: ramp(0.5, 2), speedRange: [0, 3] },
    ],
  },
  {
    name: 'chips',
    duration: 0.1,
    shape: { type: 'hemisphere', radius: 0.05 },
    emissionOverTime: 30,
    startLife: 0.5,
    renderMode: 'mesh',
    startRotation: { type: 'RandomQuat' },
    behaviors: [
      { type: 'Rotation3DOverLife', angularVelocity: { type: 'Euler', angleX: [1, 4], angleY: 2, angleZ: ramp(0, 3) } },
      { type: 'ForceOverLife', y: -4, x: [-1, 1] },
      { type: 'ApplyCollision', bounce: 0.3 },
    ],
  },
  {
    name: 'smoke',
    prewarm: true,
    shape: { type: 'donut', mode: 'loop', speed: 0.7 },
    emissionOverTime: interval(50, 70),
    startLife: { type: 'RandomBetweenCurves', curve1: ramp(0.5, 1), curve2: ramp(1, 2) },
    startRotation: [0, 6],
    behaviors: [
      { type: 'OrbitOverLife', orbitSpeed: [0.5, 2] },
      { type: 'VelocityOverLife', linearY: 1, orbitalZ: 0.3, radial: ramp(0, 1) },
      { type: 'GravityForce', center: [0, 3, 0], magnitude: 2 },
      { type: 'SpeedOverLife', speed: ramp(1, 0.2) },
      { type: 'RotationOverLife', angularVelocity: [-2, 2] },
      { type: 'FrameOverLife', frame: curve([0, 0, 2, 4, 6], [0.5, 8, 9, 10, 11]) },
      { type: 'ColorOverLife', color: { type: 'RandomColor', a: rgba(1, 1, 1), b: rgba(0.5, 0.5, 0.5) } },
    ],
  },
];

export function addScenery(world) {
  world.addCollider({ type: 'plane', position: [0, -0.5, 0] });
  world.addCollider({ type: 'sphere', position: [1, 1, 0], radius: 0.5 });
  world.addCollider({ type: 'box', position: [-1, 1, 0], size: [1, 0.05, 1], rotation: [0.3, 0, 0.4] });
  const heights = [0, 0.4, 0.1, 0.3, -0.2, 0.2, 0, 0.5, 0];
  world.addCollider({ type: 'heightField', position: [0, -0.4, 2], heights, columns: 3, rows: 3, width: 3, depth: 3 });
  world.addField({ type: 'curlNoise', strength: 3, scroll: [0, 1, 0] });
  world.addField({ type: 'vortex', radius: 5, pull: 1 });
}

/** Plays the scene from a moving emitter, and reports its hash and how much happened. */
export function runBusyScene({ Effect, World }, steps, seed = 11) {
  const world = new World({ seed });
  addScenery(world);
  const instance = world.play(new Effect(BUSY));
  let collisions = 0;
  instance.on('collision', ({ count }) => (collisions += count));
  for (let step = 0; step < steps; step++) {
    // No Math.sin here: browsers round it differently.
    instance.setMatrix([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, Math.abs((step % 120) - 60) / 40, 0, 0, 1]);
    world.update(1 / 60);
  }
  const counts = instance.emitters.map(({ count }) => count);
  const report = { hash: hashOf(instance), bounds: instance.getBounds(), counts, collisions };
  world.dispose();
  return report;
}
