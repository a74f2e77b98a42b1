import { Fog } from 'three';
import {
  UP,
  alphaOverLife,
  bright,
  colorOverLife,
  gravity,
  sizeOverLife,
} from '../kit/shorthand';
import { flame, glow } from '../kit/textures';
import { TORCHES, valley } from '../kit/valley';
import type { Demo } from '../stage/demo';

const rising = { rotation: UP, prewarm: true, duration: 1.5 };

export default {
  emitters: [
    {
      ...rising,
      name: 'flame',
      shape: { type: 'cone', radius: 0.08, angle: 0.1 },
      emissionOverTime: 26,
      startLife: [0.45, 0.75],
      startSpeed: [0.3, 0.7],
      startSize: [0.5, 0.8],
      startRotation: [-0.3, 0.3],
      material: { map: flame },
      behaviors: [
        gravity(-2.2),
        sizeOverLife(0.6, 1.3, 0.9, 0.3),
        colorOverLife(
          [bright('#ffa030', 1.5), bright('#ff5a0c', 1.5), '#e02404'],
          [0, 0.8, 0.7, 0.5, 0],
        ),
      ],
    },
    {
      ...rising,
      name: 'halo',
      shape: { type: 'point' },
      position: [0, 0.25, 0],
      emissionOverTime: 5,
      startLife: 1,
      startSpeed: 0,
      startSize: [1.4, 2],
      startColor: '#ff6a18',
      material: { map: glow },
      behaviors: [alphaOverLife(0, 0.1, 0)],
    },
    {
      ...rising,
      name: 'embers',
      shape: { type: 'cone', radius: 0.1, angle: 0.4 },
      emissionOverTime: 6,
      startLife: [0.8, 1.5],
      startSpeed: [0.8, 1.8],
      startSize: [0.04, 0.08],
      startColor: bright('#ff8a2c', 8),
      material: { map: glow },
      behaviors: [{ type: 'Noise', power: 0.25 }, alphaOverLife(1, 1, 0)],
    },
  ],
  camera: { from: [7.5, 6.5, 15], at: [4.5, 4.6, 0] },
  sky: ['#1c2c64', '#4a5490'],
  opensAt: 1,
  setUp({ scene, anchor, spawn }) {
    scene.add(valley()).fog = new Fog('#2c3868', 30, 230);
    const [first, ...others] = TORCHES;
    anchor.position.copy(first);
    for (const position of others) {
      spawn({
        position,
        whenUnseen: 'sleep',
        rateFalloff: { near: 25, far: 120, least: 0.4 },
      });
    }
  },
} satisfies Demo;
