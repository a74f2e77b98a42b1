import { HemisphereLight } from 'three';
import { farmhouse } from '../kit/farmhouse';
import { ground, pines } from '../kit/props';
import { DOWN, alphaOverLife, bright, burst, gravity } from '../kit/shorthand';
import { glow } from '../kit/textures';
import type { Demo } from '../stage/demo';

const child = { looping: false, duration: 0.05, worldSpace: true };

export default {
  emitters: [
    {
      name: 'drops',
      position: [-0.6, 8, 0.5],
      rotation: DOWN,
      worldSpace: true,
      shape: { type: 'box', width: 13, height: 11, depth: 0.5 },
      emissionOverTime: 7000,
      startLife: 2,
      startSpeed: [9, 11],
      startSize: [0.01, 0.02],
      startColor: [0.5, 0.65, 1, 0.4],
      renderMode: 'stretched',
      rendererEmitterSettings: { speedFactor: 2.6 },
      material: { map: glow },
      behaviors: [
        { type: 'ForceOverLife', x: 2 },
        { type: 'ApplyCollision', kill: true },
        {
          type: 'EmitSubParticleSystem',
          subParticleSystem: 'splash',
          mode: 'collision',
        },
        {
          type: 'EmitSubParticleSystem',
          subParticleSystem: 'runoff',
          mode: 'collision',
          emitProbability: 0.5,
        },
      ],
    },
    {
      ...child,
      ...burst(3),
      name: 'splash',
      shape: { type: 'cone', radius: 0.01, angle: 1 },
      startLife: [0.15, 0.35],
      startSpeed: [0.6, 1.6],
      startSize: [0.015, 0.04],
      startColor: bright('#a8c8ff', 1.4),
      material: { map: glow },
      behaviors: [gravity(9.8), alphaOverLife(1, 0.8, 0)],
    },
    {
      ...child,
      ...burst(1),
      // It slides down the roofs and drips from their eaves.
      name: 'runoff',
      shape: { type: 'cone', radius: 0 },
      startLife: 3,
      startSpeed: 0.1,
      startSize: [0.014, 0.028],
      startColor: bright('#b8d4ff', 1.3),
      renderMode: 'stretched',
      rendererEmitterSettings: { speedFactor: 2.5 },
      material: { map: glow },
      behaviors: [
        gravity(9.8),
        { type: 'ApplyCollision', bounce: 0, friction: 0.035, radius: 0.01 },
      ],
    },
  ],
  camera: { from: [6.4, 2.6, 7.8], at: [0, 1.8, 0.4] },
  sky: ['#141c30', '#28344c'],
  opensAt: 4,
  setUp({ scene, world }) {
    const { building, lights } = farmhouse();
    world.addCollider({ type: 'mesh', geometry: building.geometry });
    world.addCollider({ type: 'plane', kill: true });
    scene.add(building, lights, ground('#38465c', 14), pines('#386858', 6));
    scene.add(new HemisphereLight('#88a4e0', '#283044', 2));
  },
} satisfies Demo;
