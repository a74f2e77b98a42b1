import { ground, lamp } from '../kit/props';
import {
  ANY_ANGLE,
  alphaOverLife,
  bright,
  colorOverLife,
  curve,
  sizeOverLife,
} from '../kit/shorthand';
import { smoke, star } from '../kit/textures';
import type { Demo } from '../stage/demo';

const position = [0, 2.3, 0];
const axis = [0, 0, 1];

export default {
  emitters: [
    {
      name: 'rim',
      position,
      worldSpace: true,
      shape: { type: 'circle', radius: 1.7, thickness: 0.04 },
      emissionOverTime: 2600,
      startLife: [0.2, 1.5],
      startSpeed: [0, 0.9],
      startSize: [0.008, 0.022],
      renderMode: 'trail',
      rendererEmitterSettings: { startLength: 6 },
      behaviors: [
        { type: 'OrbitOverLife', axis, orbitSpeed: curve(4, 1.5, 0.5, 0) },
        { type: 'VelocityOverLife', radial: curve(0, 0, 1, 2) },
        { type: 'ForceOverLife', y: -2.5, z: [-1.5, 1.5] },
        { type: 'ApplyCollision' },
        colorOverLife(
          [bright('#ff9a38', 2.6), bright('#ff5a14', 2.6), '#c01a08'],
          [0.6, 0.6, 0.6, 0],
        ),
      ],
    },
    {
      name: 'whirl',
      position,
      shape: { type: 'circle', radius: 1.62, thickness: 0.05 },
      emissionOverTime: 130,
      startLife: 2,
      startSpeed: 0,
      startSize: [0.01, 0.035],
      startColor: [bright('#19c8ff', 2), bright('#7a3cff', 2.5)],
      renderMode: 'trail',
      rendererEmitterSettings: { startLength: 24 },
      behaviors: [
        {
          type: 'VelocityOverLife',
          orbitalZ: [1.6, 2.2],
          radial: [-0.8, -0.7],
        },
        alphaOverLife(0, 0.7, 0.6, 0.3, 0),
      ],
    },
    {
      name: 'haze',
      position,
      shape: { type: 'circle', radius: 1.3, thickness: 0.3 },
      emissionOverTime: 25,
      startLife: 2,
      startSpeed: -0.4,
      startSize: [1, 1.4],
      startRotation: ANY_ANGLE,
      startColor: ['#0c30e0', '#5414b0'],
      material: { map: smoke },
      behaviors: [
        { type: 'OrbitOverLife', axis, orbitSpeed: 1 },
        alphaOverLife(0, 0.22, 0),
      ],
    },
    {
      name: 'heart',
      position,
      shape: { type: 'point' },
      emissionOverTime: 4,
      startLife: 1,
      startSpeed: 0,
      startSize: [1.2, 2.2],
      startRotation: ANY_ANGLE,
      startColor: bright('#8fdcff', 2),
      material: { map: star },
      behaviors: [sizeOverLife(0, 1.3, 1.3, 0)],
    },
  ],
  camera: { from: [2.4, 2.2, 8], at: [0.1, 2.1, 0] },
  opensAt: 2.5,
  setUp({ scene, world }) {
    world.addCollider({ type: 'plane', bounce: 0.4 });
    scene.add(
      ground('#4a4650'),
      lamp('#ff7a2a', 22, [0, 1, 0.4]),
      lamp('#4a6bff', 30, [0, 2.3, -2]),
    );
  },
} satisfies Demo;
