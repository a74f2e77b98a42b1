// Effects to start from. Each stands on the origin, is a few units large, and needs no scenery and no script.
import type { BehaviorDescription, EmitterDescription, ParameterReference } from 'emberwake';
import { DoubleSide } from 'three';
import {
  ANY_ANGLE,
  DOWN,
  UP,
  alphaOverLife,
  bright,
  burst,
  colorOverLife,
  curve,
  drag,
  gravity,
  sizeOverLife,
  spin,
} from '../kit/shorthand';
import { BUILT_IN_TEXTURES } from './textures';

type Emitters = EmitterDescription<ParameterReference>[];

/** The keys that draw a built-in texture. */
function look(name: string, blending = 'additive') {
  const { columns, rows, create } = BUILT_IN_TEXTURES.find((texture) => texture.name === name)!;
  const sheet = columns > 1 ? { uTileCount: columns, vTileCount: rows, blendTiles: true } : {};
  return { material: { map: create(), blending }, ...sheet };
}

/** Runs through a flipbook once in a life. */
function playFrames(count: number): BehaviorDescription {
  const last = count - 1;
  return { type: 'FrameOverLife', frame: curve(0, last / 3, (last * 2) / 3, last) };
}

const stretched = (speedFactor: number) =>
  ({ renderMode: 'stretched', rendererEmitterSettings: { speedFactor, lengthFactor: 1 } }) as const;

const rising = { rotation: UP, worldSpace: true };
const still = { shape: { type: 'point' }, startSpeed: 0 } as const;
const onTheGround = { ...still, position: [0, 0.02, 0], renderMode: 'horizontal' } as const;

const blank = (): Emitters => [
  {
    ...rising,
    name: 'particles',
    shape: { type: 'cone', radius: 0.2, angle: Math.PI / 9 },
    emissionOverTime: 30,
    startLife: 2,
    startSpeed: 1.5,
    startSize: 0.3,
    ...look('glow'),
    behaviors: [colorOverLife(['#fff', '#fff'], [1, 1, 0])],
  },
];

const fire = (): Emitters => [
  {
    ...rising,
    name: 'flames',
    position: [0, 0.65, 0],
    shape: { type: 'cone', radius: 0.3, angle: 0 },
    emissionOverTime: 9,
    startLife: [0.9, 1.3],
    startSpeed: [0.1, 0.3],
    startSize: [1.4, 2],
    startRotation: [-0.15, 0.15],
    ...look('fire flipbook'),
    behaviors: [
      playFrames(36),
      gravity(-0.8),
      sizeOverLife(0.7, 1.2, 1.1, 0.6),
      colorOverLife(['#ffe0b0', '#ffa050', '#ff4818'], [0, 0.5, 0.35, 0]),
    ],
  },
  {
    ...rising,
    name: 'smoke',
    position: [0, 1.4, 0],
    shape: { type: 'cone', radius: 0.15, angle: 0.15 },
    emissionOverTime: 6,
    startLife: [2, 2.8],
    startSpeed: [0.7, 1],
    startSize: [1.2, 1.8],
    startRotation: ANY_ANGLE,
    ...look('smoke flipbook', 'normal'),
    renderOrder: -1,
    behaviors: [playFrames(25), spin(0.5), colorOverLife(['#a05428', '#504848', '#44464e'], [0, 0.45, 0.35, 0.2])],
  },
  {
    ...rising,
    name: 'embers',
    position: [0, 0.3, 0],
    shape: { type: 'cone', radius: 0.35, angle: 0.3 },
    emissionOverTime: 30,
    startLife: [1, 2.2],
    startSpeed: [0.8, 1.8],
    startSize: [0.025, 0.05],
    startColor: [bright('#ff5a14', 6), bright('#ffa83c', 6)],
    ...stretched(1.2),
    ...look('glow'),
    behaviors: [{ type: 'TurbulenceField', scale: 0.8, velocityMultiplier: 3 }, alphaOverLife(1, 1, 0.3, 0.8, 0)],
  },
];

const smoke = (): Emitters => [
  {
    ...rising,
    name: 'smoke',
    position: [0, 0.2, 0],
    shape: { type: 'cone', radius: 0.12, angle: 0.2 },
    emissionOverTime: 14,
    startLife: [3, 4],
    startSpeed: [1, 1.4],
    startSize: [1.5, 2.2],
    startRotation: [-0.6, 0.6],
    startColor: ['#8c8e98', '#c4c4c8'],
    ...look('smoke flipbook', 'normal'),
    behaviors: [
      playFrames(25),
      drag(0.25),
      { type: 'ForceOverLife', x: 0.2 },
      spin(0.3),
      sizeOverLife(0.4, 0.8, 1.1, 1.4),
      alphaOverLife(0, 0.8, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3),
    ],
  },
];

const sparks = (): Emitters => [
  {
    ...rising,
    name: 'sparks',
    position: [0, 0.3, 0],
    shape: { type: 'cone', radius: 0.03, angle: 0.55 },
    emissionOverTime: 320,
    startLife: [0.5, 1.2],
    startSpeed: [3, 8],
    startSize: [0.025, 0.05],
    ...stretched(1.6),
    ...look('glow'),
    behaviors: [
      gravity(9.8),
      drag(0.6),
      colorOverLife([bright('#ffd890', 5), bright('#ff8a24', 5), bright('#ff3008', 3)], [1, 1, 1, 0]),
    ],
  },
  {
    ...still,
    name: 'flare',
    position: [0, 0.3, 0],
    emissionOverTime: 30,
    startLife: 0.1,
    startSize: [1, 2.2],
    startRotation: [-0.2, 0.2],
    startColor: bright('#ffc080', 1.5),
    ...look('flare'),
    behaviors: [alphaOverLife(1, 0)],
  },
];

function explosion(): Emitters {
  const blast = { ...rising, duration: 2.5, position: [0, 0.8, 0] };
  return [
    {
      ...blast,
      ...burst(12),
      name: 'fireball',
      shape: { type: 'hemisphere', radius: 0.3 },
      startLife: [1.1, 2],
      startSpeed: [1, 4.5],
      startSize: [1.8, 2.8],
      startRotation: [-0.7, 0.7],
      ...look('explosion flipbook', 'normal'),
      behaviors: [
        playFrames(36),
        drag(3.5),
        gravity(-2),
        spin(0.4),
        colorOverLife([bright('#ffd8b0', 1.8), '#ffe0d0', '#fff'], [1]),
      ],
    },
    {
      ...blast,
      ...still,
      ...burst(1),
      name: 'flash',
      startLife: 0.2,
      startSize: 8,
      startColor: bright('#ffd8a0', 3),
      ...look('rays'),
      renderOrder: 1,
      behaviors: [sizeOverLife(0.5, 1, 1, 1), alphaOverLife(1, 0.3, 0)],
    },
    {
      ...blast,
      ...onTheGround,
      ...burst(1),
      name: 'shock wave',
      startLife: 0.7,
      startSize: 8,
      startColor: bright('#ff9450', 1.5),
      ...look('shockwave'),
      renderOrder: -1,
      behaviors: [sizeOverLife(0.1, 0.75, 0.95, 1), alphaOverLife(1, 0.5, 0)],
    },
    {
      ...blast,
      ...burst(90),
      name: 'sparks',
      shape: { type: 'hemisphere', radius: 0.3 },
      startLife: [0.5, 1.2],
      startSpeed: [4, 13],
      startSize: [0.03, 0.06],
      startColor: bright('#ff9a38', 5),
      ...stretched(1.5),
      ...look('glow'),
      renderOrder: 1,
      behaviors: [drag(2.2), gravity(5), alphaOverLife(1, 1, 0)],
    },
  ];
}

function magic(): Emitters {
  const heart = { position: [0, 1.4, 0] };
  return [
    {
      ...heart,
      ...still,
      name: 'vortex',
      emissionOverTime: 3,
      startLife: 1.6,
      startSize: [1.8, 2.4],
      startRotation: ANY_ANGLE,
      startColor: [bright('#7a3cff', 1.4), bright('#3c8cff', 1.4)],
      ...look('swirl'),
      behaviors: [
        { type: 'RotationOverLife', angularVelocity: [2, 3] },
        sizeOverLife(1, 1, 0.8, 0.4),
        alphaOverLife(0, 0.8, 0),
      ],
    },
    {
      ...heart,
      name: 'wisps',
      shape: { type: 'sphere', radius: 1.1, thickness: 0.2 },
      emissionOverTime: 16,
      startLife: [1, 1.5],
      startSpeed: -0.5,
      startSize: 0.04,
      startColor: [bright('#c060ff', 3), bright('#50c8ff', 3)],
      renderMode: 'trail',
      rendererEmitterSettings: { startLength: 28 },
      behaviors: [
        { type: 'OrbitOverLife', orbitSpeed: [3, 5] },
        { type: 'WidthOverLength', width: curve(0.04, 0.04, 0.015, 0) },
        alphaOverLife(0, 1, 1, 0),
      ],
    },
    {
      ...heart,
      name: 'sparkles',
      shape: { type: 'sphere', radius: 1.2 },
      emissionOverTime: 35,
      startLife: [0.6, 1.3],
      startSpeed: [0.1, 0.4],
      startSize: [0.1, 0.3],
      startColor: [bright('#e0a0ff', 2.5), bright('#90e0ff', 2.5)],
      ...look('sparkle'),
      behaviors: [sizeOverLife(0, 1.8, 0.6, 0)],
    },
    {
      ...onTheGround,
      ...burst(1),
      name: 'circle',
      duration: 2,
      startLife: 4,
      startSize: 3.4,
      startColor: bright('#8c5cff', 2.5),
      ...look('runes'),
      behaviors: [{ type: 'RotationOverLife', angularVelocity: 0.524 }, alphaOverLife(0, 1, 0)],
    },
  ];
}

function rain(): Emitters {
  const area = { type: 'box', width: 6, height: 6, depth: 0 } as const;
  return [
    {
      name: 'drops',
      position: [0, 4.5, 0],
      rotation: DOWN,
      worldSpace: true,
      shape: area,
      emissionOverTime: 700,
      startLife: 0.5,
      startSpeed: 9,
      startSize: [0.015, 0.03],
      startColor: '#b0ccff',
      ...stretched(2.4),
      ...look('glow'),
      behaviors: [alphaOverLife(0, 0.7, 0.7, 0.7)],
    },
    {
      ...rising,
      name: 'splashes',
      position: [0, 0.12, 0],
      shape: area,
      emissionOverTime: 110,
      startLife: [0.3, 0.45],
      startSpeed: 0,
      startSize: 0.3,
      startColor: '#b0ccff',
      ...look('splash flipbook'),
      behaviors: [playFrames(16)],
    },
    {
      ...rising,
      ...onTheGround,
      name: 'ripples',
      shape: area,
      emissionOverTime: 90,
      startLife: 0.8,
      startSize: [0.35, 0.7],
      startColor: '#86a8e0',
      ...look('halo'),
      behaviors: [sizeOverLife(0, 0.6, 0.9, 1), alphaOverLife(0.9, 0.4, 0)],
    },
  ];
}

/** It fires along +X, in rounds of three shots. */
function muzzleFlash(): Emitters {
  const shots = (count: number) => ({
    duration: 0.7,
    position: [-0.8, 1, 0],
    rotation: [0, Math.PI / 2, 0],
    emissionOverTime: 0,
    emissionBursts: [{ count, cycle: 3, interval: 0.12 }],
  });
  return [
    {
      ...shots(1),
      ...still,
      name: 'flash',
      startLife: 0.09,
      startSize: [1, 1.4],
      startRotation: ANY_ANGLE,
      startColor: bright('#ffb050', 2),
      ...look('muzzle'),
      behaviors: [sizeOverLife(0.7, 1.1, 1, 0.8), alphaOverLife(1, 0.8, 0)],
    },
    {
      ...shots(14),
      name: 'flame',
      shape: { type: 'cone', radius: 0.02, angle: 0.07, length: 0.9 },
      startLife: [0.06, 0.11],
      startSpeed: [2, 10],
      startSize: [0.3, 0.6],
      startRotation: ANY_ANGLE,
      ...look('smoke'),
      behaviors: [colorOverLife([bright('#ffb050', 2), '#ff5010'], [0.7, 0.4, 0])],
    },
    {
      ...shots(12),
      name: 'sparks',
      worldSpace: true,
      shape: { type: 'cone', radius: 0.02, angle: 0.35 },
      startLife: [0.12, 0.35],
      startSpeed: [5, 13],
      startSize: 0.025,
      startColor: bright('#ffb050', 5),
      ...stretched(1.4),
      ...look('glow'),
      behaviors: [drag(4), alphaOverLife(1, 1, 0)],
    },
    {
      ...shots(3),
      name: 'smoke',
      worldSpace: true,
      shape: { type: 'cone', radius: 0.03, angle: 0.2 },
      startLife: [0.7, 1.1],
      startSpeed: [1, 5],
      startSize: [0.6, 1],
      startRotation: ANY_ANGLE,
      startColor: '#9a9aa266',
      ...look('smoke flipbook', 'normal'),
      renderOrder: -1,
      behaviors: [playFrames(25), drag(4), gravity(-1)],
    },
  ];
}

const heal = (): Emitters => [
  {
    ...rising,
    name: 'crosses',
    position: [0, 0.2, 0],
    shape: { type: 'cone', radius: 0.8, angle: 0 },
    emissionOverTime: 9,
    startLife: [1.4, 2],
    startSpeed: [0.8, 1.3],
    startSize: [0.25, 0.5],
    startColor: [bright('#40ff70', 1.8), bright('#c0ff80', 1.8)],
    ...look('plus'),
    behaviors: [sizeOverLife(0, 1.6, 0.9, 0.5), alphaOverLife(1, 1, 0)],
  },
  {
    ...rising,
    name: 'light',
    position: [0, 0.3, 0],
    shape: { type: 'cone', radius: 0.95, angle: 0, thickness: 0.1 },
    emissionOverTime: 45,
    startLife: [0.7, 1.2],
    startSpeed: [1, 2.2],
    startSize: [0.04, 0.1],
    startColor: bright('#50ffa0', 1.2),
    ...stretched(5),
    ...look('glow'),
    behaviors: [alphaOverLife(0, 0.8, 0.4, 0)],
  },
  {
    ...rising,
    name: 'motes',
    shape: { type: 'cone', radius: 0.9, angle: 0.05 },
    emissionOverTime: 40,
    startLife: [1.2, 2.2],
    startSpeed: [0.5, 1.3],
    startSize: [0.06, 0.16],
    startColor: bright('#f0ffa0', 3),
    ...look('sparkle'),
    behaviors: [{ type: 'VelocityOverLife', orbitalZ: 1.5 }, sizeOverLife(0, 1.6, 0.8, 0)],
  },
  {
    ...onTheGround,
    name: 'rings',
    emissionOverTime: 2,
    startLife: 1.5,
    startSize: 3,
    startColor: bright('#40ff90', 1.6),
    ...look('halo'),
    behaviors: [sizeOverLife(0.3, 0.8, 0.95, 1), alphaOverLife(0, 1, 0.6, 0)],
  },
];

function confetti(): Emitters {
  const colors = { warm: ['#ff2d78', '#ffd21e'], cool: ['#2878ff', '#28f0a0'] } as const;
  return Object.entries(colors).map(([name, [first, second]]) => ({
    ...rising,
    ...burst(140),
    name: `${name} paper`,
    duration: 3,
    shape: { type: 'cone', radius: 0.1, angle: 0.5 },
    startLife: [2.2, 3],
    startSpeed: [5, 14],
    startSize: [0.13, 0.07, 1],
    startRotation: { type: 'RandomQuat' },
    startColor: [first, second],
    renderMode: 'mesh',
    material: { side: DoubleSide },
    behaviors: [
      drag(3.2),
      gravity(3.5),
      {
        type: 'Rotation3DOverLife',
        angularVelocity: { type: 'Euler', angleX: [-3, 3], angleY: [-3, 3], angleZ: [-3, 3] },
      },
      { type: 'Noise', frequency: 1.2, positionAmount: 0.25 },
      sizeOverLife(1, 1.1, 1.4, 0),
    ],
  }));
}

const lightning = (): Emitters => [
  {
    ...still,
    name: 'bolts',
    position: [0, 1.7, 0],
    emissionOverTime: 9,
    startLife: [0.12, 0.25],
    startSize: 3.6,
    startTileIndex: [0, 8.99],
    startColor: bright('#90b4ff', 3),
    ...look('lightning flipbook'),
    blendTiles: false,
    behaviors: [alphaOverLife(1, 0.3, 0.8, 0)],
  },
  {
    ...rising,
    name: 'cloud',
    position: [0, 3.4, 0],
    shape: { type: 'circle', radius: 0.9 },
    emissionOverTime: 10,
    startLife: [2, 3],
    startSpeed: [0.05, 0.25],
    startSize: [1, 1.6],
    startRotation: [-0.5, 0.5],
    startColor: ['#404868', '#7884b0'],
    ...look('cloud', 'normal'),
    renderOrder: 1,
    behaviors: [sizeOverLife(0.6, 1, 1, 1.1), alphaOverLife(0, 0.9, 0.9, 0)],
  },
  {
    ...rising,
    name: 'sparks',
    shape: { type: 'cone', radius: 0.05, angle: 1.2 },
    emissionOverTime: 120,
    startLife: [0.2, 0.5],
    startSpeed: [1.5, 5],
    startSize: 0.03,
    startColor: bright('#a0c8ff', 4),
    ...stretched(1.5),
    ...look('glow'),
    behaviors: [gravity(9.8), alphaOverLife(1, 1, 0)],
  },
];

/** Each call of `emitters` gives a description, and textures, of its own. */
export const STARTERS: readonly { name: string; emitters(): Emitters }[] = [
  { name: 'Blank', emitters: blank },
  { name: 'Fire', emitters: fire },
  { name: 'Smoke', emitters: smoke },
  { name: 'Sparks', emitters: sparks },
  { name: 'Explosion', emitters: explosion },
  { name: 'Magic', emitters: magic },
  { name: 'Rain', emitters: rain },
  { name: 'Muzzle flash', emitters: muzzleFlash },
  { name: 'Heal', emitters: heal },
  { name: 'Confetti', emitters: confetti },
  { name: 'Lightning', emitters: lightning },
];
