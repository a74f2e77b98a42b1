import { FEATURE_KEYS } from '../shared/shading-keys.js';
import type { Attachments } from './attachments.js';
import type { EmitterDescription, RenderMode } from './description.js';
import type { LookShading } from './shading.js';

/** What a record of a draw list stands for. The last three are segments; docs/draw-list.md tells them apart. */
export type RecordKind = 'sprite' | 'stretched' | 'mesh' | 'trail' | 'ribbon' | 'blade';

/** @internal In the order of the core's. */
export const RECORD_KINDS: RecordKind[] = ['sprite', 'stretched', 'mesh', 'trail', 'ribbon', 'blade'];

type Settings = NonNullable<EmitterDescription['rendererEmitterSettings']>;

/** How one emitter is drawn: the keys of its description that a renderer reads, with their defaults filled in. */
export interface EmitterLook extends LookShading {
  /** As the emitter's `name`. */
  readonly name: string;
  /** As the emitter's `uuid`. */
  readonly uuid: string;
  /** Beams, ribbons and blades are all `'trail'` here. */
  readonly renderMode: RenderMode;
  /** Which attributes its records have. */
  readonly recordKind: RecordKind;
  /** The very object that the description gave, or the uuid of one of the effect's `assets.materials`. */
  readonly material: object | string | undefined;
  /** The very object that the description gave, or the uuid of one of the effect's `assets.geometries`; or a list of such. */
  readonly instancingGeometry: object | string | undefined;
  /** Is added to each vertex of the geometry. */
  readonly pivot: readonly [number, number, number];
  /** The records hold it, except for a mesh's `'view'`, whose orientation is relative to the camera. */
  readonly renderAlignment: 'auto' | 'view' | 'world' | 'local' | 'velocity';
  /** In viewport heights. */
  readonly minParticleSize: number;
  /** What that enlarges gets as much fainter. */
  readonly minSizeFades: boolean | undefined;
  readonly maxParticleSize: number | undefined;
  /** Is added to the distance by which its draw call is ordered. */
  readonly sortingFudge: number;
  /** Whether a strip's `u` goes beyond 0 to 1, so that its texture must repeat. */
  readonly repeatsTexture: boolean;
  /** If false, a draw list takes no records from it. */
  readonly visible: boolean;
  readonly renderOrder: number;
  /** A mask of bits. */
  readonly layers: number;
  /** The sprite sheet's columns. Tiles are counted along each row, from the top. */
  readonly uTileCount: number;
  /** The sprite sheet's rows. */
  readonly vTileCount: number;
  /** Blends into the next tile by the tile's fraction. */
  readonly blendTiles: boolean;
  /** Fades in between {@link softNearFade} and {@link softFarFade} in front of the scene. */
  readonly softParticles: boolean;
  readonly softNearFade: number;
  readonly softFarFade: number;
  /** Uses the red channel as alpha. */
  readonly colorAsAlpha: boolean;
  /** Draws as three.quarks does: no material colour, opacity, fog or conversion to the output colour space. */
  readonly rawColor: boolean;
  readonly castShadow: boolean;
  readonly receiveShadow: boolean;
}

const SETTLED_KEYS = [
  'recordKind',
  'minParticleSize',
  'minSizeFades',
  'maxParticleSize',
  'sortingFudge',
  'renderOrder',
  'layers',
  'uTileCount',
  'vTileCount',
  'blendTiles',
  'softParticles',
  'softNearFade',
  'softFarFade',
  'rawColor',
  'castShadow',
  'receiveShadow',
  'colorAsAlpha',
  'visible',
] as const;

function shadingOf(settled: LookShading, attached?: Attachments): LookShading {
  const given = [...FEATURE_KEYS, 'customData', 'light'].filter((key) => key in settled) as (keyof LookShading)[];
  const withTextures = (key: keyof LookShading): unknown =>
    Object.freeze(typeof settled[key] === 'object' ? { ...settled[key], ...attached?.textures?.[key] } : settled[key]);
  return Object.fromEntries(given.map((key) => [key, withTextures(key)]));
}

export function lookOf(
  settled: Partial<EmitterLook> & { rendererEmitterSettings: Settings },
  index: number,
  attached?: Attachments,
): EmitterLook {
  const { textureMode = '', textureScale = 1 } = settled.rendererEmitterSettings;
  return Object.freeze({
    renderMode: 'textureMode' in settled.rendererEmitterSettings ? 'trail' : settled.renderMode!,
    pivot: Object.freeze(settled.pivot ?? ([0, 0, 0] as const)),
    renderAlignment: settled.renderAlignment ?? 'auto',
    repeatsTexture: /tile|repeat/.test(textureMode) || textureScale > 1 || textureScale < 0,
    name: settled.name ?? '',
    uuid: settled.uuid ?? String(index),
    material: attached?.material ?? settled.material ?? undefined,
    instancingGeometry: attached?.instancingGeometry ?? settled.instancingGeometry ?? undefined,
    ...(Object.fromEntries(SETTLED_KEYS.map((key) => [key, settled[key]])) as Pick<
      EmitterLook,
      (typeof SETTLED_KEYS)[number]
    >),
    ...shadingOf(settled, attached),
  });
}
