import { BoxGeometry, DirectionalLight, HemisphereLight } from 'three';
import { cabin, ground, pines, solid } from '../kit/props';
import {
  ANY_ANGLE,
  DOWN,
  UP,
  alphaOverLife,
  sizeOverLife,
  spin,
} from '../kit/shorthand';
import { flake, glow, smoke } from '../kit/textures';
import type { Demo } from '../stage/demo';

const falling = {
  position: [-2, 5, 1],
  rotation: DOWN,
  worldSpace: true,
  shape: { type: 'box', width: 22, height: 20, depth: 9 },
  startLife: [3, 5],
  startSpeed: [0.6, 1.2],
  startRotation: ANY_ANGLE,
  behaviors: [
    { type: 'ApplyFields' },
    { type: 'Noise', frequency: 0.5, power: 0.25 },
    spin(1.5),
    alphaOverLife(0, 1, 1, 1, 1, 0),
  ],
} as const;

export default {
  emitters: [
    {
      ...falling,
      name: 'powder',
      emissionOverTime: 3000,
      startSize: [0.025, 0.07],
      material: { map: glow },
    },
    {
      ...falling,
      name: 'crystals',
      emissionOverTime: 170,
      startSize: [0.1, 0.2],
      material: { map: flake },
    },
    {
      name: 'chimney',
      position: [-0.8, 3.3, 0.4],
      rotation: UP,
      worldSpace: true,
      shape: { type: 'cone', radius: 0.08, angle: 0.2 },
      emissionOverTime: 12,
      startLife: 3,
      startSpeed: 1.5,
      startRotation: ANY_ANGLE,
      startColor: '#a8b4d4',
      material: { map: smoke, blending: 'normal' },
      behaviors: [
        { type: 'ApplyFields' },
        spin(0.8),
        sizeOverLife(0.3, 0.9, 1.4, 2),
        alphaOverLife(0.5, 0.2, 0),
      ],
    },
  ],
  camera: { from: [4.4, 2.2, 10], at: [0, 2, 0] },
  sky: ['#16224a', '#56699c'],
  opensAt: 4,
  setUp({ scene, world }) {
    world.addField({ type: 'wind', velocity: [0.9, -0.9, 0], strength: 0.5 });
    world.addField({
      type: 'curlNoise',
      scale: 5,
      strength: 0.3,
      scroll: [1, 0, 0],
    });
    const moon = new DirectionalLight('#b8ccff', 0.9);
    moon.position.set(4, 5, 1);
    scene.add(
      ground('#dce6ff', 24),
      cabin('#eef3ff'),
      pines('#8aa8b4', 5.5, 11),
      moon,
    );
    scene.add(solid(new BoxGeometry(0.4, 1, 0.4), '#6a5454', [-0.8, 2.8, 0.4]));
    scene.add(new HemisphereLight('#7890e0', '#303858', 0.9));
  },
} satisfies Demo;
