// A system as a file holds it: the `ps` of a ParticleEmitter node.
import type { Blending, BufferGeometry, Material, Texture } from 'three';
import { ColorGeneratorFromJSON } from './colors.js';
import { jsonOf } from './part.js';
import { EmitterFromJSON } from './registry.js';
import {
  type ParticleSystemParameters,
  RATE_KEYS,
  START_KEYS,
  type Settings,
  type VFXBatchSettings,
  layersOf,
} from './settings.js';
import { type FunctionJSON, RenderMode, type RendererEmitterSettings, type ShapeJSON, type Untyped } from './types.js';
import { GeneratorFromJSON, ValueGeneratorFromJSON } from './values.js';

/** A burst as a file holds it. */
export interface BurstParametersJSON {
  time: number;
  count: FunctionJSON | number;
  cycle: number;
  interval: number;
  probability: number;
}

/** A system as a file holds it. */
export interface ParticleSystemJSONParameters {
  version: string;
  autoDestroy: boolean;
  looping: boolean;
  prewarm: boolean;
  duration: number;
  shape: ShapeJSON;
  startLife: FunctionJSON;
  startSpeed: FunctionJSON;
  startRotation: FunctionJSON;
  startSize: FunctionJSON;
  startColor: FunctionJSON;
  emissionOverTime: FunctionJSON;
  emissionOverDistance: FunctionJSON;
  emissionBursts?: BurstParametersJSON[];
  onlyUsedByOther: boolean;
  rendererEmitterSettings: RendererEmitterSettings;
  instancingGeometry?: Untyped;
  renderMode: number;
  renderOrder?: number;
  speedFactor?: number;
  texture?: string;
  material: string;
  layers?: number;
  startTileIndex: FunctionJSON | number;
  uTileCount: number;
  vTileCount: number;
  blendTiles?: boolean;
  softParticles?: boolean;
  softFarFade?: number;
  softNearFade?: number;
  blending?: Blending;
  transparent?: boolean;
  behaviors: Untyped[];
  worldSpace: boolean;
}

/** The lists that three.js fills while it writes, by uuid. */
export type MetaData = Record<
  'geometries' | 'materials' | 'textures' | 'images' | 'shapes' | 'skeletons' | 'animations' | 'nodes',
  { [uuid: string]: Untyped }
>;

/** A file's assets, by uuid. */
export interface ThreeMetaData {
  textures: { [uuid: string]: Texture };
  materials: { [uuid: string]: Material };
  geometries: { [uuid: string]: BufferGeometry };
}

/** The keys of `rendererEmitterSettings` that a mode reads, each through `convert`. */
export function modeSettings(mode: RenderMode, given: Untyped, convert: (value: Untyped) => unknown): Untyped {
  const { startLength, followLocalOrigin, speedFactor, lengthFactor } = given ?? {};
  if (mode === RenderMode.Trail) return { startLength: startLength && convert(startLength), followLocalOrigin };
  return mode === RenderMode.StretchedBillBoard ? { speedFactor, lengthFactor } : {};
}

/** All but the behaviours, which need their system. */
export function parametersFrom(json: Untyped, meta: ThreeMetaData): ParticleSystemParameters {
  const parameters = {
    ...json,
    shape: json.shape && EmitterFromJSON(json.shape, meta),
    emissionBursts: json.emissionBursts?.map(({ time, count, probability, interval, cycle }: Untyped) => ({
      time,
      count: ValueGeneratorFromJSON(count ?? 0),
      probability: probability ?? 1,
      interval: interval ?? 0.1,
      cycle: cycle ?? 1,
    })),
    rendererEmitterSettings: modeSettings(json.renderMode, json.rendererEmitterSettings, ValueGeneratorFromJSON),
    startLength: undefined,
    instancingGeometry: meta.geometries[json.instancingGeometry],
    material: meta.materials[json.material],
    texture: meta.textures[json.texture],
    layers: layersOf(json.layers || 1),
    behaviors: [],
  };
  for (const key of [...START_KEYS, ...RATE_KEYS]) {
    const read = key === 'startColor' ? ColorGeneratorFromJSON : GeneratorFromJSON;
    if (json[key] != null) parameters[key] = read(json[key]);
  }
  return parameters;
}

/** All but `autoDestroy`. */
export function systemJson(settings: Settings, batchSettings: VFXBatchSettings): Untyped {
  const { emitterShape, emissionBursts, behaviors, rendererEmitterSettings, ...rest } = settings;
  const { material, instancingGeometry, layers, renderMode } = batchSettings;
  return {
    version: '3.0',
    ...Object.fromEntries(Object.entries(rest).map(([key, value]) => [key, jsonOf(value)])),
    shape: emitterShape.toJSON(),
    emissionBursts: emissionBursts.map((burst) => ({ ...burst, count: jsonOf(burst.count) })),
    rendererEmitterSettings: modeSettings(renderMode, rendererEmitterSettings, jsonOf),
    behaviors: behaviors.map(jsonOf),
    ...batchSettings,
    material: material.uuid,
    instancingGeometry: instancingGeometry.uuid,
    layers: layers.mask,
  };
}
