// What a system is made from, and how that is held while it plays.
import {
  AdditiveBlending,
  type Blending,
  type BufferGeometry,
  DoubleSide,
  Layers,
  type Material,
  MeshBasicMaterial,
  NormalBlending,
  PlaneGeometry,
  type Texture,
  Vector4,
} from 'three';
import { ConstantColor } from './colors.js';
import { copyOf } from './part.js';
import { SphereEmitter } from './shapes.js';
import {
  type AnyColor,
  type AnyValue,
  type Behavior,
  type EmitterShape,
  RenderMode,
  type RendererEmitterSettings,
  type RotationGenerator,
  type Untyped,
  type ValueGenerator,
  type Vector3Generator,
} from './types.js';
import { ConstantValue } from './values.js';

/** A set of births at one moment of each loop. */
export interface BurstParameters {
  time: number;
  /** A plain number will do too. */
  count: AnyValue;
  /** As in three.quarks, a burst fires once per loop whatever this says. */
  cycle: number;
  interval: number;
  probability: number;
}

/** The arguments of a `ParticleSystem`. Only `material` is needed. */
export interface ParticleSystemParameters {
  /** Disposes of the system when it has finished. Default false. */
  autoDestroy?: boolean;
  /** Default true. */
  looping?: boolean;
  prewarm?: boolean;
  /** Seconds per loop. Default 1. */
  duration?: number;
  /** By default a sphere of radius 10. */
  shape?: EmitterShape;
  /** Default 5. */
  startLife?: AnyValue;
  /** Default 0. */
  startSpeed?: AnyValue;
  startRotation?: AnyValue | RotationGenerator;
  /** Default 1. */
  startSize?: AnyValue | Vector3Generator;
  /** Older versions' place for that of `rendererEmitterSettings`. */
  startLength?: AnyValue;
  startColor?: AnyColor;
  /** Default 10. */
  emissionOverTime?: AnyValue;
  emissionOverDistance?: AnyValue;
  emissionBursts?: (Omit<BurstParameters, 'count'> & { count: AnyValue | number })[];
  onlyUsedByOther?: boolean;
  behaviors?: Behavior[];
  instancingGeometry?: BufferGeometry;
  renderMode?: RenderMode;
  rendererEmitterSettings?: RendererEmitterSettings;
  /** Older versions' place for that of `rendererEmitterSettings`. */
  speedFactor?: number;
  material?: Material;
  /** With `blending` and `transparent`, what older versions took in place of a material. */
  texture?: Texture | null;
  blending?: Blending;
  transparent?: boolean;
  layers?: Layers;
  startTileIndex?: ValueGenerator;
  uTileCount?: number;
  vTileCount?: number;
  blendTiles?: boolean;
  softParticles?: boolean;
  softFarFade?: number;
  softNearFade?: number;
  renderOrder?: number;
  worldSpace?: boolean;
}

/** The settings that decide what is simulated. The objects in it are the game's, which may change them at any time. */
export interface Settings {
  duration: number;
  looping: boolean;
  prewarm: boolean;
  worldSpace: boolean;
  onlyUsedByOther: boolean;
  emitterShape: EmitterShape;
  startLife: AnyValue;
  startSpeed: AnyValue;
  startRotation: AnyValue | RotationGenerator;
  startSize: AnyValue | Vector3Generator;
  startColor: AnyColor;
  startTileIndex: ValueGenerator;
  emissionOverTime: AnyValue;
  emissionOverDistance: AnyValue;
  emissionBursts: BurstParameters[];
  rendererEmitterSettings: RendererEmitterSettings;
  behaviors: Behavior[];
}

/** The settings that decide which batch draws a system. */
export interface VFXBatchSettings {
  instancingGeometry: BufferGeometry;
  material: Material;
  uTileCount: number;
  vTileCount: number;
  blendTiles: boolean;
  softParticles: boolean;
  softNearFade: number;
  softFarFade: number;
  renderMode: RenderMode;
  renderOrder: number;
  layers: Layers;
}

export const START_KEYS = [
  'startLife',
  'startSpeed',
  'startRotation',
  'startSize',
  'startColor',
  'startTileIndex',
] as const;
export const RATE_KEYS = ['emissionOverTime', 'emissionOverDistance'] as const;
export const PART_KEYS = [
  ...START_KEYS,
  ...RATE_KEYS,
  'emitterShape',
  'emissionBursts',
  'rendererEmitterSettings',
  'behaviors',
] as const;
export const DEFAULT_TRAIL_LENGTH = 30;

let sharedQuad: BufferGeometry | undefined;

export function quad(): BufferGeometry {
  return (sharedQuad ??= new PlaneGeometry());
}

function modeSettingsOf(given: ParticleSystemParameters): RendererEmitterSettings {
  const settings: Untyped = given.rendererEmitterSettings ?? {};
  if (given.renderMode === RenderMode.StretchedBillBoard) {
    settings.speedFactor = given.speedFactor ?? settings.speedFactor ?? 0;
    settings.lengthFactor ??= 0;
  } else if (given.renderMode === RenderMode.Trail) {
    settings.startLength ??= given.startLength ?? new ConstantValue(DEFAULT_TRAIL_LENGTH);
  }
  return settings;
}

export function settingsOf(given: ParticleSystemParameters): Settings {
  return {
    duration: given.duration ?? 1,
    looping: given.looping ?? true,
    prewarm: given.prewarm ?? false,
    worldSpace: given.worldSpace ?? false,
    onlyUsedByOther: given.onlyUsedByOther ?? false,
    emitterShape: given.shape ?? new SphereEmitter(),
    startLife: given.startLife ?? new ConstantValue(5),
    startSpeed: given.startSpeed ?? new ConstantValue(0),
    startRotation: given.startRotation ?? new ConstantValue(0),
    startSize: given.startSize ?? new ConstantValue(1),
    startColor: given.startColor ?? new ConstantColor(new Vector4(1, 1, 1, 1)),
    startTileIndex: given.startTileIndex || new ConstantValue(0),
    emissionOverTime: given.emissionOverTime ?? new ConstantValue(10),
    emissionOverDistance: given.emissionOverDistance ?? new ConstantValue(0),
    emissionBursts: (given.emissionBursts ?? []) as BurstParameters[],
    rendererEmitterSettings: modeSettingsOf(given),
    behaviors: given.behaviors ?? [],
  };
}

/** The settings that are objects. */
export type Parts = Pick<Settings, (typeof PART_KEYS)[number]>;

export function copyOfParts(parts: Parts): Parts {
  const modeSettings: Untyped = { ...parts.rendererEmitterSettings };
  if (modeSettings.startLength) modeSettings.startLength = copyOf(modeSettings.startLength);
  return {
    emitterShape: copyOf(parts.emitterShape),
    startLife: copyOf(parts.startLife),
    startSpeed: copyOf(parts.startSpeed),
    startRotation: copyOf(parts.startRotation),
    startSize: copyOf(parts.startSize),
    startColor: copyOf(parts.startColor),
    startTileIndex: copyOf(parts.startTileIndex),
    emissionOverTime: copyOf(parts.emissionOverTime),
    emissionOverDistance: copyOf(parts.emissionOverDistance),
    emissionBursts: parts.emissionBursts.map((burst) => ({ ...burst, count: copyOf(burst.count) })),
    rendererEmitterSettings: modeSettings,
    behaviors: copyOf(parts.behaviors),
  };
}

function materialOf({ texture: map = null, blending, transparent = true }: ParticleSystemParameters): Material {
  blending ??= map ? NormalBlending : AdditiveBlending;
  return new MeshBasicMaterial({ map, blending, transparent, side: DoubleSide });
}

export function batchSettingsOf(given: ParticleSystemParameters): VFXBatchSettings {
  return {
    instancingGeometry: given.instancingGeometry ?? quad(),
    renderMode: given.renderMode ?? RenderMode.BillBoard,
    renderOrder: given.renderOrder ?? 0,
    material: given.material ?? materialOf(given),
    uTileCount: given.uTileCount ?? 1,
    vTileCount: given.vTileCount ?? 1,
    blendTiles: given.blendTiles ?? false,
    softParticles: given.softParticles ?? false,
    softNearFade: given.softNearFade ?? 0,
    softFarFade: given.softFarFade ?? 0,
    layers: given.layers ?? new Layers(),
  };
}

export function layersOf(mask: number): Layers {
  const layers = new Layers();
  layers.mask = mask;
  return layers;
}
