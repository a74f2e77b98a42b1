import { HemisphereLight } from 'three';
import { ground, lamp } from '../kit/props';
import {
  ANY_ANGLE,
  UP,
  alphaOverLife,
  bright,
  burst,
  colorOverLife,
  curve,
} from '../kit/shorthand';
import { drag, gravity, sizeOverLife, spin } from '../kit/shorthand';
import { ring, smoke, star } from '../kit/textures';
import type { Demo } from '../stage/demo';

const duration = 3;
const layer = {
  duration,
  position: [0, 0.8, 0],
  rotation: UP,
  worldSpace: true,
  startRotation: ANY_ANGLE,
};
const single = {
  ...layer,
  ...burst(1),
  shape: { type: 'point' },
  startSpeed: 0,
} as const;
const cloud = { ...layer, material: { map: smoke, blending: 'normal' } };

export default {
  emitters: [
    {
      ...single,
      name: 'flash',
      startLife: 0.2,
      startSize: 16,
      startColor: bright('#ffe0b0', 8),
      material: { map: star },
      renderOrder: 3,
      behaviors: [alphaOverLife(1, 0.2, 0)],
    },
    {
      ...single,
      name: 'shock wave',
      position: [0, 0.05, 0],
      startLife: 0.9,
      startSize: 17,
      startColor: bright('#ff9450', 1.6),
      renderMode: 'horizontal',
      material: { map: ring },
      renderOrder: -1,
      behaviors: [sizeOverLife(0, 0.7, 0.95, 1), alphaOverLife(1, 0.5, 0)],
    },
    {
      ...cloud,
      ...burst(50),
      name: 'dust',
      shape: { type: 'circle', radius: 0.8 },
      startLife: [1.5, 2.6],
      startSpeed: [9, 13],
      startSize: [1.2, 2],
      behaviors: [
        drag(3),
        spin(1),
        colorOverLife(['#a85c2c', '#5c4c44', '#3a3a44'], [0.3, 0.25, 0]),
      ],
    },
    {
      ...cloud,
      ...burst(45),
      name: 'smoke',
      shape: { type: 'hemisphere', radius: 0.7 },
      startLife: [1.8, 2.9],
      startSpeed: [6, 14],
      startSize: [2, 3.2],
      renderOrder: 1,
      behaviors: [
        drag(4),
        gravity(-5),
        spin(0.7),
        sizeOverLife(0.5, 1.1, 1.2, 1.4),
        colorOverLife(
          ['#b04a18', '#6a4c40', '#64606a', '#585c6c'],
          [0.9, 0.9, 0.5, 0],
        ),
      ],
    },
    {
      ...cloud,
      ...burst(60),
      name: 'fireball',
      shape: { type: 'hemisphere', radius: 0.4 },
      startLife: [0.5, 1.5],
      startSpeed: [2, 11],
      startSize: [1.3, 2.4],
      renderOrder: 2,
      behaviors: [
        drag(4.5),
        gravity(-6),
        spin(1.5),
        sizeOverLife(0.4, 1.1, 1.1, 1),
        colorOverLife(
          [bright('#ffb848', 6), bright('#ff5c10', 2), '#a83c0c', '#3a2c28'],
          [1, 1, 0.8, 0],
        ),
      ],
    },
    {
      ...layer,
      ...burst(170),
      name: 'shrapnel',
      shape: { type: 'hemisphere' },
      startLife: [0.6, 2],
      startSpeed: [6, 20],
      startSize: 0.06,
      startColor: bright('#ff8a30', 4),
      renderMode: 'trail',
      rendererEmitterSettings: { startLength: 9 },
      renderOrder: 3,
      behaviors: [
        drag(1.3),
        gravity(9),
        { type: 'ApplyCollision' },
        { type: 'WidthOverLength', width: curve(0.06, 0.03, 0.01, 0) },
        alphaOverLife(1, 1, 0),
      ],
    },
  ],
  camera: { from: [0, 4.6, 15], at: [0, 2.3, 0] },
  sky: ['#0c1020', '#1e2030'],
  opensAt: 0.35,
  length: duration,
  onlyMovesScenery: true,
  setUp({ scene, world }) {
    const light = lamp('#ff8030', 0, [0, 2.5, 0]);
    world.addCollider({ type: 'plane', bounce: 0.35, friction: 0.3 });
    scene.add(
      ground('#57525a', 16),
      light,
      new HemisphereLight('#8090c0', '#000', 0.9),
    );
    return (time) =>
      (light.intensity = 700 * Math.exp(-3.5 * (time % duration)));
  },
} satisfies Demo;
