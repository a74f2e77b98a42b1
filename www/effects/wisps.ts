import {
  UP,
  alphaOverLife,
  bright,
  colorOverLife,
  curve,
  drag,
} from '../kit/shorthand';
import { star } from '../kit/textures';
import type { Demo } from '../stage/demo';

const adrift = { rotation: UP, worldSpace: true, startSpeed: 0 };

export default {
  emitters: [
    {
      ...adrift,
      name: 'ribbons',
      shape: { type: 'circle', radius: 0.5, thickness: 0.5 },
      emissionOverTime: 170,
      startLife: [3, 4.5],
      startSize: 0.03,
      renderMode: 'trail',
      rendererEmitterSettings: { startLength: 70 },
      behaviors: [
        { type: 'ApplyFields' },
        drag(2),
        { type: 'WidthOverLength', width: curve(0.03, 0.025, 0.01, 0) },
        colorOverLife(
          ['#20ffb0', '#10a8ff', '#7040ff', '#ff3c9a'].map((color) =>
            bright(color, 2.6),
          ),
          [0.1, 0.5, 0.6, 0.6, 0],
        ),
      ],
    },
    {
      ...adrift,
      name: 'motes',
      shape: { type: 'circle', radius: 2.2 },
      emissionOverTime: 40,
      startLife: [3, 5],
      startSize: [0.06, 0.22],
      startColor: bright('#b8f0ff', 3),
      material: { map: star },
      behaviors: [
        { type: 'ApplyFields' },
        drag(2),
        alphaOverLife(0, 1, 0.2, 1, 0.2, 1, 0),
      ],
    },
  ],
  camera: { from: [0, 4.6, 9], at: [0, 2.2, 0] },
  sky: ['#0b0a1e', '#0a1a26'],
  opensAt: 4.5,
  setUp({ world }) {
    world.addField({
      type: 'curlNoise',
      scale: 2.6,
      strength: 1.8,
      scroll: [0, 0.3, 0],
    });
    world.addField({ type: 'vortex', strength: 5, pull: 0.3 });
    world.addField({ type: 'wind', velocity: [0, 3.4, 0], strength: 0.8 });
  },
} satisfies Demo;
