import type { EmitterDescription } from 'emberwake';
import {
  UP,
  alphaOverLife,
  bright,
  burst,
  colorOverLife,
  curve,
  drag,
  gravity,
} from '../kit/shorthand';
import { glow, star } from '../kit/textures';
import type { Demo } from '../stage/demo';

const child = {
  looping: false,
  worldSpace: true,
  shape: { type: 'point' },
} as const;

function firework(
  name: string,
  x: number,
  startDelay: number,
  colors: string[],
): EmitterDescription[] {
  return [
    {
      ...burst(1),
      name: `${name} shell`,
      duration: 2,
      startDelay,
      position: [x, 0, 0],
      rotation: UP,
      worldSpace: true,
      shape: { type: 'cone', radius: 1, angle: 0.15 },
      startLife: 1.3,
      startSpeed: [12, 15],
      startSize: 0.25,
      startColor: bright('#ffd9a0', 5),
      behaviors: [
        gravity(7),
        {
          type: 'EmitSubParticleSystem',
          subParticleSystem: 'tail',
          mode: 'birth',
        },
        {
          type: 'EmitSubParticleSystem',
          subParticleSystem: name,
          mode: 'death',
        },
        {
          type: 'EmitSubParticleSystem',
          subParticleSystem: 'crackle',
          mode: 'death',
        },
      ],
    },
    {
      ...child,
      ...burst(220),
      name,
      shape: { type: 'sphere', radius: 0.1 },
      startLife: [1.4, 2.2],
      startSpeed: [9, 12],
      startSize: 0.12,
      renderMode: 'trail',
      rendererEmitterSettings: { startLength: 40 },
      behaviors: [
        drag(2),
        gravity(1.6),
        { type: 'WidthOverLength', width: curve(0.12, 0.07, 0.04, 0) },
        colorOverLife(
          colors.map((color) => bright(color, 3.6)),
          [0.2, 0.7, 0.9, 0],
        ),
      ],
    },
  ];
}

export default {
  emitters: [
    ...firework('gold', 0, 0, ['#ffd27a', '#ff9a2e', '#ff4a12']),
    ...firework('ruby', -6, 0.4, ['#ff6c98', '#ff2060', '#8a1cff']),
    ...firework('azure', 6, 0.7, ['#50d8ff', '#1c8cff', '#2a3cff']),
    ...firework('jade', -1, 1.3, ['#b8ff60', '#36f08a', '#0aa0a0']),
    {
      ...child,
      name: 'tail',
      duration: 1.3,
      emissionOverTime: 200,
      startLife: [0.3, 0.9],
      startSpeed: 0.7,
      startSize: [0.06, 0.16],
      startColor: bright('#ffa040', 4),
      material: { map: glow },
      behaviors: [gravity(2), alphaOverLife(1, 0.4, 0)],
    },
    {
      ...child,
      ...burst(180),
      name: 'crackle',
      startLife: [1, 2.4],
      startSpeed: 10,
      startSize: [0.15, 0.4],
      startColor: bright('#fff0d0', 4),
      material: { map: star },
      behaviors: [
        drag(2),
        gravity(1.2),
        alphaOverLife(1, 0.3, 0, 1, 0, 1, 0, 1, 0, 0.6, 0),
      ],
    },
  ],
  camera: { from: [0, 5, 28], at: [0, 11.5, 0] },
  sky: ['#070918', '#241c40'],
  opensAt: 2.55,
} satisfies Demo;
