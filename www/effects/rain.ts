import { HemisphereLight } from 'three';
import { ROOF_SLABS, cabin, ground, pines } from '../kit/props';
import {
  DOWN,
  alphaOverLife,
  bright,
  burst,
  gravity,
  sizeOverLife,
} from '../kit/shorthand';
import { glow, ring } from '../kit/textures';
import type { Demo } from '../stage/demo';

const child = { looping: false, duration: 0.05, worldSpace: true };

export default {
  emitters: [
    {
      name: 'drops',
      position: [0, 9, 0],
      rotation: DOWN,
      worldSpace: true,
      shape: { type: 'box', width: 15, height: 13, depth: 0.5 },
      emissionOverTime: 2600,
      startLife: 2,
      startSpeed: [9, 11],
      startSize: [0.015, 0.028],
      startColor: [0.5, 0.65, 1, 0.55],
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
      ],
    },
    {
      ...child,
      ...burst(7),
      name: 'splash',
      // A collision's run faces along the surface's normal, so the spray leans with the roof.
      shape: { type: 'cone', radius: 0.01, angle: 1 },
      startLife: [0.2, 0.45],
      startSpeed: [0.8, 2],
      startSize: [0.03, 0.07],
      startColor: bright('#a8c8ff', 1.6),
      material: { map: glow },
      behaviors: [gravity(9.8), alphaOverLife(1, 0.8, 0)],
    },
    {
      name: 'ripples',
      position: [0, 0.02, 0],
      rotation: DOWN,
      shape: { type: 'box', width: 13, height: 12, depth: 0 },
      emissionOverTime: 320,
      startLife: 0.7,
      startSpeed: 0,
      startSize: [0.3, 0.65],
      startColor: '#86a8e0',
      renderMode: 'horizontal',
      material: { map: ring },
      behaviors: [sizeOverLife(0, 0.6, 0.9, 1), alphaOverLife(1, 0.5, 0)],
    },
  ],
  camera: { from: [5.6, 3.8, 8.2], at: [0, 1.6, 0] },
  sky: ['#182238', '#2a3852'],
  opensAt: 2,
  setUp({ scene, world }) {
    world.addCollider({ type: 'plane' });
    for (const slab of ROOF_SLABS) world.addCollider({ type: 'box', ...slab });
    scene.add(ground('#38465c', 14), cabin('#6c7890'), pines('#386858', 5.5));
    scene.add(new HemisphereLight('#88a4e0', '#283044', 2));
  },
} satisfies Demo;
