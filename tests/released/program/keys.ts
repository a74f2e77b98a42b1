// Every key of a description, with every word that it takes.
import type { BehaviorDescription, BurstDescription, EmitterDescription, ShapeDescription } from 'emberwake';
import { expectKept, expectSame, settle } from './expect.js';

const expectRead = (description: EmitterDescription): void => expectKept(settle(description), description, 'emitter');

export function emitterKeys(): void {
  const burst: BurstDescription = { time: 0.5, count: [2, 3], probability: 0.5, cycle: 2, interval: 0.25 };
  expectRead({
    name: 'all',
    uuid: 'all-id',
    position: [1, 2, 3],
    rotation: [0.1, 0.2, 0.3],
    scale: [1, 2, 1],
    worldSpace: true,
    maxParticles: 50,
    duration: 2,
    looping: false,
    prewarm: true,
    prewarmSubEmitters: false,
    startDelay: [0, 1],
    emissionOverTime: [1, 2],
    emissionOverDistance: [2, 3],
    emissionBursts: [burst, {}],
    timeline: [{ startTime: 1, duration: 2 }, {}],
    onlyUsedByOther: true,
    readStartInSeconds: true,
    startLife: [1, 2],
    startSpeed: [-1, 2],
    startSize: [1, 2],
    startRotation: [1, 2],
    startColor: [1, 0.5, 0, 1],
    startTileIndex: [0, 3],
    material: { blending: 'normal', opacity: 0.5 },
    renderOrder: -2,
    layers: 6,
    visible: false,
    uTileCount: 2,
    vTileCount: 3,
    blendTiles: true,
    softParticles: true,
    softNearFade: 0.5,
    softFarFade: 2,
    colorAsAlpha: true,
    rawColor: true,
    castShadow: true,
    receiveShadow: true,
  });
  expectRead({ matrix: [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 1, 2, 3, 1] });
  expectRead({ renderMode: 'stretched', rendererEmitterSettings: { speedFactor: 0.5, lengthFactor: 3 } });
  expectRead({ renderMode: 'trail', rendererEmitterSettings: { startLength: [4, 8], followLocalOrigin: true } });
}

export function shapeKeys(): void {
  const swept = { spread: 0.25, speed: [1, 2] };
  const round = { ...swept, radius: 2, arc: 3, thickness: 0.5 };
  const shapes: ShapeDescription[] = [
    { type: 'point' },
    { type: 'sphere', mode: 'random', ...round },
    { type: 'hemisphere', mode: 'loop', ...round },
    { type: 'circle', mode: 'pingPong', ...round },
    { type: 'cone', mode: 'burst', angle: 0.2, ...round },
    { type: 'donut', mode: 'loop', donutRadius: 0.1, ...round },
    { type: 'rectangle', mode: 'loop', width: 2, height: 3, thickness: 0.5, ...swept },
    { type: 'edge', mode: 'loop', radius: 2, ...swept },
    { type: 'grid', width: 2, height: 3, column: 4, row: 5 },
    { type: 'mesh_surface', triangles: [0, 0, 0, 1, 0, 0, 0, 1, 0] },
    { type: 'box', width: 2, height: 3, depth: 4, emitFrom: 'faces', boxThickness: [0.1, 0.2, 0.3] },
  ];
  for (const shape of shapes) expectRead({ shape });
  for (const type of ['sphere', 'hemisphere', 'circle', 'cone', 'donut', 'rectangle', 'edge', 'grid', 'box'] as const) {
    expectRead({ shape: { type } });
  }
}

export function behaviorKeys(): void {
  const range = [1, 2];
  const behaviors: BehaviorDescription[] = [
    { type: 'ApplyForce', direction: [1, 2, 3], magnitude: range },
    { type: 'ForceOverLife', x: range, y: range, z: range },
    { type: 'GravityForce', center: [1, 2, 3], magnitude: 2 },
    { type: 'SpeedOverLife', speed: range },
    { type: 'LimitSpeedOverLife', speed: range, dampen: 0.5 },
    { type: 'OrbitOverLife', orbitSpeed: range, axis: [1, 0, 0], center: 'origin' },
    { type: 'OrbitOverLife', center: 'emitter' },
    { type: 'ChangeEmitDirection', angle: range },
    { type: 'ColorOverLife', color: [1, 0, 0, 1] },
    { type: 'ColorBySpeed', color: [1, 0, 0, 1], speedRange: [1, 2], speedSource: 'start' },
    { type: 'SizeOverLife', size: range },
    { type: 'SizeBySpeed', size: range, speedRange: [1, 2], speedSource: 'current' },
    { type: 'RotationOverLife', angularVelocity: range },
    { type: 'RotationBySpeed', angularVelocity: range, speedRange: [1, 2], speedSource: 'start' },
    { type: 'Rotation3DOverLife', angularVelocity: { type: 'AxisAngle', axis: [1, 0, 0], angle: range } },
    { type: 'FrameOverLife', frame: range },
    { type: 'Noise', frequency: range, power: range, positionAmount: range, rotationAmount: range },
    { type: 'TurbulenceField', scale: [1, 2, 3], octaves: 2, velocityMultiplier: [3, 2, 1], timeScale: [2, 1, 3] },
    {
      type: 'EmitSubParticleSystem',
      subParticleSystem: 'child',
      mode: 'birth',
      useVelocityAsBasis: true,
      emitProbability: 0.5,
      lateBirths: true,
    },
    { type: 'EmitSubParticleSystem', subParticleSystem: 'child' },
    { type: 'ApplyCollision', bounce: 0.5, friction: 0.25, kill: true, radius: 0.1, layers: 2 },
    { type: 'ApplyFields', strength: range, layers: 2 },
    {
      type: 'ApplySequences',
      delay: 0.1,
      sequencers: [{ range: [0, 2], sequencer: { scaleX: 2, scaleY: 3, position: [1, 2, 3], locations: [[1, 2]] } }],
    },
    { type: 'VelocityOverLife', linearX: range, linearY: range, linearZ: range, radial: range, space: 'world' },
    { type: 'VelocityOverLife', orbitalX: range, orbitalY: range, orbitalZ: range, orbitalOffset: [1, 2, 3] },
    { type: 'VelocityOverLife', space: 'local' },
    { type: 'InheritVelocity', multiplier: range, mode: 'current' },
    { type: 'InheritVelocity', mode: 'initial' },
  ];
  for (const behavior of behaviors) expectRead({ renderMode: 'mesh', behaviors: [behavior] });
  expectRead({ renderMode: 'trail', behaviors: [{ type: 'WidthOverLength', width: range, includesHead: false }] });
}

export function behaviorsThatNeedNoKey(): void {
  const motion = ['ApplyForce', 'ForceOverLife', 'GravityForce', 'SpeedOverLife', 'LimitSpeedOverLife'] as const;
  const paths = ['OrbitOverLife', 'ChangeEmitDirection', 'Noise', 'TurbulenceField', 'VelocityOverLife'] as const;
  const outside = ['InheritVelocity', 'ApplyCollision', 'ApplyFields'] as const;
  const looks = ['ColorOverLife', 'ColorBySpeed', 'SizeOverLife', 'SizeBySpeed', 'FrameOverLife'] as const;
  const turns = ['RotationOverLife', 'RotationBySpeed', 'WidthOverLength'] as const;
  for (const type of [...motion, ...paths, ...outside, ...looks, ...turns]) {
    expectRead({ renderMode: 'trail', behaviors: [{ type }] });
  }
}

/** Each `mode` here is a plain `number`, as from a file or a menu. */
export function modesAsWordsAndNumbers(): void {
  (['billboard', 'stretched', 'mesh', 'trail', 'horizontal', 'vertical'] as const).forEach((word, mode) => {
    expectRead({ renderMode: word });
    expectSame(settle({ renderMode: mode }), settle({ renderMode: word }));
  });
  (['random', 'loop', 'pingPong', 'burst'] as const).forEach((word, mode) => {
    expectSame(settle({ shape: { type: 'cone', mode } }), settle({ shape: { type: 'cone', mode: word } }));
  });
  (['volume', 'faces', 'edges'] as const).forEach((word, emitFrom) => {
    expectSame(settle({ shape: { type: 'box', emitFrom } }), settle({ shape: { type: 'box', emitFrom: word } }));
  });
  (['death', 'birth', 'frame', 'collision'] as const).forEach((word, mode) => {
    const link = { type: 'EmitSubParticleSystem', subParticleSystem: 'child' } as const;
    expectSame(settle({ behaviors: [{ ...link, mode }] }), settle({ behaviors: [{ ...link, mode: word }] }));
  });
}
