import type { EmitterDescription } from 'emberwake';
import { HemisphereLight } from 'three';
import { ground, lamp, pylon } from '../kit/props';
import {
  alphaOverLife,
  bright,
  burst,
  colorOverLife,
  drag,
  gravity,
} from '../kit/shorthand';
import { glow, ray } from '../kit/textures';
import type { Demo } from '../stage/demo';

const STOPS = [
  [-4, 3.2, -0.5],
  [-1, 1.5, 1.6],
  [1.2, 2.5, -1.6],
  [3.8, 1.4, 0.8],
];
/** Seconds between two strikes, and from one link of a strike to the next. */
const LOOP = 1.3;
const HOP = 0.08;

/** What plays at a stop as the bolt arrives there. */
function link(index: number): EmitterDescription[] {
  const arrival = (count: number) => ({
    position: STOPS[index],
    duration: LOOP,
    ...burst(count, index * HOP),
  });
  const bolt = {
    from: STOPS[index - 1],
    fromSpace: 'world',
    to: [0, 0, 0],
    segments: 40,
    noiseFrequency: 1.3,
    noiseOctaves: 5,
  } as const;
  const beam = { renderMode: 'beam', material: { map: ray } } as const;
  const flicker = alphaOverLife(1, 0.4, 1, 0.5, 0.9, 0.2, 0.6, 0);
  return [
    {
      ...arrival(1),
      ...beam,
      rendererEmitterSettings: {
        ...bolt,
        noise: 0.34,
        noiseSpeed: 14,
        sag: -0.25,
        taper: 0.3,
      },
      startLife: 0.8,
      startSize: 0.26,
      startColor: bright('#88b0ff', 7),
      behaviors: [flicker],
    },
    {
      ...arrival(3),
      ...beam,
      rendererEmitterSettings: { ...bolt, noise: 0.5, noiseSpeed: 20 },
      startLife: [0.4, 0.9],
      startSize: [0.05, 0.11],
      startColor: bright('#6860ff', 5),
      behaviors: [flicker],
    },
    {
      // Short forks, each to a particle that flies away from the stop.
      ...arrival(6),
      ...beam,
      rendererEmitterSettings: {
        to: [0, 0, 0],
        toSpace: 'particle',
        segments: 14,
        noise: 0.2,
        noiseFrequency: 3,
        noiseSpeed: 22,
        taper: 1,
      },
      shape: { type: 'sphere', radius: 0.6, thickness: 0 },
      startLife: [0.3, 0.8],
      startSize: 0.12,
      startColor: bright('#70a0ff', 5),
      behaviors: [flicker],
    },
    {
      ...arrival(1),
      shape: { type: 'point' },
      startSpeed: 0,
      startLife: 0.8,
      startSize: 1.5,
      pivot: [0, 0, 0.2],
      startColor: bright('#5080ff', 1.6),
      material: { map: glow },
      behaviors: [flicker],
    },
    {
      ...arrival(40),
      shape: { type: 'sphere', radius: 0.2 },
      startLife: [0.4, 1],
      startSpeed: [1, 5],
      startSize: [0.015, 0.035],
      renderMode: 'stretched',
      rendererEmitterSettings: { speedFactor: 2, lengthFactor: 1 },
      material: { map: glow },
      behaviors: [
        gravity(7),
        drag(1.5),
        colorOverLife([bright('#c0d8ff', 7), bright('#4060ff', 4)], [1, 1, 0]),
      ],
    },
  ];
}

export default {
  emitters: [1, 2, 3].flatMap(link),
  camera: { from: [0.6, 3.4, 11], at: [0, 1.7, 0] },
  opensAt: 0.36,
  onlyMovesScenery: true,
  setUp({ scene }) {
    const lamps = STOPS.map(([x, y, z]) =>
      lamp('#7090ff', 0, [x + 0.3, y + 0.6, z + 0.6]),
    );
    scene.add(
      ground('#4c5060'),
      new HemisphereLight('#8090c0', '#101020', 1),
      ...lamps,
    );
    scene.add(
      ...STOPS.map((stop, index) => pylon(stop, index === 0 ? 0.42 : 0.24)),
    );
    return (time) => {
      lamps.forEach((light, index) => {
        const since = (time % LOOP) - Math.max(index, 1) * HOP;
        light.intensity =
          since > 0
            ? Math.max(0.8 - since, 0) * (18 + 8 * Math.sin(time * 53))
            : 0;
      });
    };
  },
} satisfies Demo;
