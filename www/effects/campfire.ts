import { HemisphereLight } from 'three';
import { ground, lamp, logs, pines, stoneRing } from '../kit/props';
import {
  ANY_ANGLE,
  UP,
  alphaOverLife,
  bright,
  colorOverLife,
  gravity,
  sizeOverLife,
  spin,
} from '../kit/shorthand';
import { flame, glow, smoke } from '../kit/textures';
import type { Demo } from '../stage/demo';

const rising = { rotation: UP, worldSpace: true };

export default {
  emitters: [
    {
      ...rising,
      name: 'smoke',
      position: [0, 1.2, 0],
      shape: { type: 'cone', radius: 0.2, angle: 0.2 },
      emissionOverTime: 7,
      startLife: [3, 4],
      startSpeed: [0.6, 0.9],
      startSize: [1, 1.6],
      startRotation: ANY_ANGLE,
      material: { map: smoke, blending: 'normal' },
      renderOrder: -1,
      behaviors: [
        { type: 'ForceOverLife', x: 0.15 },
        spin(0.5),
        sizeOverLife(0.4, 0.9, 1.3, 1.8),
        colorOverLife(['#a85a2a', '#4c4448', '#333846'], [0, 0.35, 0.2, 0]),
      ],
    },
    {
      ...rising,
      name: 'flames',
      position: [0, 0.35, 0],
      shape: { type: 'cone', radius: 0.36, angle: 0 },
      emissionOverTime: 60,
      startLife: [0.55, 1.05],
      startSpeed: [0.2, 0.7],
      startSize: [0.6, 1.05],
      startRotation: [-0.3, 0.3],
      material: { map: flame },
      behaviors: [
        gravity(-2.2),
        { type: 'VelocityOverLife', radial: -0.25, orbitalOffset: [0, 0, 2] },
        spin(0.6),
        sizeOverLife(0.6, 1.3, 0.9, 0.3),
        colorOverLife(
          [bright('#ff9a30', 1.2), bright('#ff5a0c', 1.4), '#e02404'],
          [0, 0.55, 0.7, 0.6, 0],
        ),
      ],
    },
    {
      ...rising,
      name: 'embers',
      position: [0, 0.4, 0],
      shape: { type: 'cone', radius: 0.35, angle: 0.35 },
      emissionOverTime: 55,
      startLife: [1, 3],
      startSpeed: [0.8, 2],
      startSize: [0.02, 0.045],
      startColor: [bright('#ff5a14', 8), bright('#ffa83c', 8)],
      renderMode: 'stretched',
      rendererEmitterSettings: { speedFactor: 1.6, lengthFactor: 1 },
      material: { map: glow },
      behaviors: [
        { type: 'TurbulenceField', scale: 0.8, velocityMultiplier: 4 },
        alphaOverLife(1, 1, 0.3, 0.8, 0),
      ],
    },
  ],
  camera: { from: [2.4, 1.9, 4.6], at: [0, 1.15, 0] },
  sky: ['#182448', '#2c3860'],
  opensAt: 4,
  onlyMovesScenery: true,
  setUp({ scene }) {
    const light = lamp('#ff8434', 20, [0, 0.9, 0]);
    scene.add(
      ground('#54463a'),
      logs(),
      stoneRing(0.95, 14),
      pines('#4c7c5c', 5.5),
      light,
    );
    scene.add(new HemisphereLight('#5a78d0', '#000', 1.3));
    return (time) =>
      (light.intensity =
        14 + 2.5 * Math.sin(time * 11) + 2 * Math.sin(time * 17.3));
  },
} satisfies Demo;
