import { Gradient } from 'emberwake';
import { HemisphereLight } from 'three';
import { noise } from '../kit/maps';
import { paving, sconce, wall } from '../kit/masonry';
import {
  ANY_ANGLE,
  UP,
  alphaOverLife,
  bright,
  gravity,
  sizeOverLife,
} from '../kit/shorthand';
import { flame, glow, smoke } from '../kit/textures';
import type { Demo } from '../stage/demo';

const rising = {
  position: [0, 1.72, 0.45],
  rotation: UP,
  worldSpace: true,
  shape: { type: 'cone', radius: 0.05, angle: 0.15 },
} as const;
const churning = {
  map: noise,
  tiling: [0.6, 0.5],
  scroll: [0, -0.9],
  randomOffset: true,
};

export default {
  emitters: [
    {
      ...rising,
      name: 'heat',
      emissionOverTime: 6,
      startLife: 1.4,
      startSpeed: 0.9,
      startSize: 0.9,
      refraction: { ...churning, scroll: [0, -0.3], strength: 0.035 },
      renderOrder: -2,
      behaviors: [alphaOverLife(0, 1, 0.7, 0)],
    },
    {
      ...rising,
      name: 'smoke',
      position: [0, 2.1, 0.45],
      emissionOverTime: 8,
      startLife: [1.5, 2.2],
      startSpeed: [0.5, 0.7],
      startSize: [0.5, 0.8],
      startRotation: ANY_ANGLE,
      startColor: '#555',
      material: { map: smoke },
      lit: { translucency: 0.5 },
      softParticles: true,
      softFarFade: 0.3,
      renderOrder: -1,
      behaviors: [
        sizeOverLife(0.3, 0.8, 1.2, 1.5),
        alphaOverLife(0, 0.3, 0.2, 0),
      ],
    },
    {
      ...rising,
      name: 'flame',
      position: [0, 1.82, 0.45],
      emissionOverTime: 22,
      startLife: [0.4, 0.8],
      startSpeed: [0.05, 0.3],
      startSize: [0.34, 0.5],
      startRotation: [-0.2, 0.2],
      startColor: '#ffb070',
      material: { map: flame },
      uvDistortion: { ...churning, strength: 0.14 },
      colorRamp: {
        from: 'a',
        color: new Gradient(
          [
            ['#e81400', 0],
            ['#ff6a10', 0.5],
            ['#ffd070', 1],
          ],
          [
            [0, 0],
            [1, 0.6],
          ],
        ),
      },
      intensity: 2,
      light: { intensity: [0.1, 0.65], merged: true },
      behaviors: [
        gravity(-2),
        sizeOverLife(0.6, 1.2, 0.9, 0.35),
        alphaOverLife(0, 0.9, 0.7, 0),
      ],
    },
    {
      ...rising,
      name: 'embers',
      shape: { type: 'cone', radius: 0.06, angle: 0.5 },
      emissionOverTime: 9,
      startLife: [0.8, 2],
      startSpeed: [0.5, 1.1],
      startSize: [0.015, 0.03],
      startColor: bright('#ff7020', 10),
      material: { map: glow },
      behaviors: [
        { type: 'TurbulenceField', scale: 0.6, velocityMultiplier: 2.5 },
        alphaOverLife(1, 1, 0),
      ],
    },
  ],
  camera: { from: [1.7, 1.9, 3.9], at: [0, 1.85, 0.2] },
  sky: ['#06070e', '#0a0b12'],
  opensAt: 3,
  setUp({ scene }) {
    scene.add(wall('#6c6c70', 15, 15), sconce(0, 1.7), paving('#68625c', 4));
    scene.add(new HemisphereLight('#4860b0', '#101018', 0.7));
  },
} satisfies Demo;
