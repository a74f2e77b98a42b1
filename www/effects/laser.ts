import type { EmitterDescription } from 'emberwake';
import { HemisphereLight } from 'three';
import { ground, lamp, pylon } from '../kit/props';
import {
  ANY_ANGLE,
  UP,
  bright,
  colorOverLength,
  colorOverLife,
  drag,
  gravity,
  sizeOverLife,
} from '../kit/shorthand';
import { ray, smoke, star } from '../kit/textures';
import type { Demo } from '../stage/demo';

const MUZZLE = [-3.2, 3.2, -1];

// The play is where the beam lands, so each beam runs from a point of the world to its own origin.
const beam = (
  settings: EmitterDescription['rendererEmitterSettings'],
): EmitterDescription => ({
  renderMode: 'beam',
  rendererEmitterSettings: {
    from: MUZZLE,
    fromSpace: 'world',
    to: [0, 0, 0],
    ...settings,
  },
  material: { map: ray },
});

export default {
  emitters: [
    {
      name: 'halo',
      ...beam({ segments: 1, taper: 0.4 }),
      emissionOverTime: 40,
      startLife: 0.1,
      startSize: [0.5, 1.1],
      startColor: bright('#ff1830', 0.6),
    },
    {
      name: 'core',
      ...beam({ segments: 1 }),
      startSize: 0.22,
      minParticleSize: 0.015,
      startColor: bright('#ffb0a0', 5),
    },
    {
      name: 'wisps',
      ...beam({
        segments: 48,
        noise: 0.3,
        noiseOctaves: 1,
        noiseFrequency: 1.6,
        noiseSpeed: 7,
      }),
      emissionOverTime: 8,
      startLife: 0.5,
      startSize: 0.08,
      behaviors: [colorOverLife([bright('#ff4060', 4)], [0, 1, 0])],
    },
    {
      name: 'melt',
      position: [0, 0.02, 0],
      worldSpace: true,
      shape: { type: 'point' },
      emissionOverTime: 30,
      startLife: 3,
      startSpeed: 0,
      startSize: 0.8,
      renderMode: 'ribbon',
      rendererEmitterSettings: {
        attachToEmitter: true,
        sideAxis: [1, 0, 0],
        tessellation: 1,
      },
      material: { map: ray },
      behaviors: [
        colorOverLength(
          [
            bright('#ffc060', 6),
            bright('#ff5010', 3),
            bright('#c01000', 1),
            '#400000',
          ],
          [1, 1, 0.8, 0],
        ),
      ],
    },
    {
      name: 'sparks',
      rotation: UP,
      worldSpace: true,
      shape: { type: 'cone', radius: 0.04, angle: 1.1 },
      emissionOverTime: 220,
      startLife: [0.2, 0.7],
      startSpeed: [1.5, 6],
      startSize: [0.02, 0.05],
      renderMode: 'trail',
      rendererEmitterSettings: { lifetime: 0.07, startLength: 8, taper: 1 },
      behaviors: [
        gravity(9),
        drag(1),
        colorOverLife([bright('#ffd090', 6), bright('#ff4010', 4)], [1, 1, 0]),
      ],
    },
    {
      name: 'smoke',
      rotation: UP,
      worldSpace: true,
      shape: { type: 'cone', radius: 0.05, angle: 0.3 },
      emissionOverTime: 36,
      startLife: [1.2, 2],
      startSpeed: [0.4, 0.9],
      startRotation: ANY_ANGLE,
      flip: [0.5, 0.5],
      sortMode: 'youngestInFront',
      sortingFudge: 10,
      material: { map: smoke, blending: 'normal' },
      behaviors: [
        sizeOverLife(0.2, 0.8, 1, 1.3),
        colorOverLife(['#ff8060', '#584c58', '#383848'], [0, 0.3, 0.15, 0]),
      ],
    },
    {
      name: 'flare',
      shape: { type: 'point' },
      emissionOverTime: 40,
      startLife: 0.08,
      startSpeed: 0,
      startSize: [0.9, 1.8],
      startRotation: ANY_ANGLE,
      // Towards the camera, so that the floor does not cut it.
      pivot: [0, 0, 0.6],
      startColor: bright('#ff8060', 2),
      material: { map: star },
    },
  ],
  camera: { from: [1.3, 3.8, 8.4], at: [0, 1.3, 0] },
  opensAt: 3.4,
  setUp({ scene, anchor }) {
    anchor.add(lamp('#ff5030', 10, [0, 0.5, 0]));
    scene.add(
      ground('#54525c'),
      pylon(MUZZLE, 0.35),
      lamp('#ff2030', 5, [-2.5, 2.9, -0.6]),
      new HemisphereLight('#8090c0', '#301000', 1.3),
    );
    const place = (time: number) =>
      [
        1.3 + 2 * Math.sin(time * 1.1),
        0,
        0.6 + 1.5 * Math.sin(time * 2.2),
      ] as const;
    return (time, seconds) => {
      anchor.position.set(...place(time + seconds));
      // Its X axis lies across the way it goes, and so does the melted track's width.
      anchor.lookAt(...place(time + seconds + 0.01));
    };
  },
} satisfies Demo;
