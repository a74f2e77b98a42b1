import {
  AdditiveBlending,
  type BufferGeometry,
  DoubleSide,
  type Material,
  MeshBasicMaterial,
  MultiplyBlending,
  NoBlending,
  NormalBlending,
  PlaneGeometry,
  SubtractiveBlending,
} from 'three';
import type { Json } from '../core/effect-file.js';
import type { Effect, EmitterRecord } from '../core/effect.js';
import { refuse } from '../core/refuse.js';
import { EffectAssets } from './assets.js';

const BLENDINGS: Json = {
  none: NoBlending,
  normal: NormalBlending,
  additive: AdditiveBlending,
  subtract: SubtractiveBlending,
  multiply: MultiplyBlending,
};
const RECORD_KEYS = [
  'renderMode',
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
] as const;
const MATERIAL_KEYS = [
  'blending',
  'blendSrc',
  'blendDst',
  'blendEquation',
  'premultipliedAlpha',
  'transparent',
  'side',
  'alphaTest',
  'depthTest',
] as const;
/** What three.quarks ignores, and so only an effect written in code honours. */
const CODE_KEYS = [
  'opacity',
  'depthWrite',
  'fog',
  'toneMapped',
  'visible',
  'blendSrcAlpha',
  'blendDstAlpha',
  'blendEquationAlpha',
] as const;

let quad: BufferGeometry | undefined;

function materialFrom(settings: Json, record: EmitterRecord, assets: EffectAssets): MeshBasicMaterial {
  const isSolid = record.renderMode === 'mesh' && !record.rawColor;
  const { map, blending = isSolid ? NormalBlending : AdditiveBlending, ...rest } = settings;
  const material = new MeshBasicMaterial({ transparent: !isSolid, side: DoubleSide });
  for (const key in rest)
    if (!(key in material)) refuse(`material.${key}`, rest[key], 'use a setting of MeshBasicMaterial');
  const mode = typeof blending === 'string' ? BLENDINGS[blending] : blending;
  if (typeof mode !== 'number')
    refuse('material.blending', blending, `use one of ${Object.keys(BLENDINGS).join(', ')}`);
  material.setValues({
    ...rest,
    blending: mode,
    map: (typeof map === 'string' ? assets.textures[map] : map) ?? null,
  } as object);
  return material;
}

/** How one emitter of an effect is drawn. Looks with the same {@link key} share a draw call. */
export class Look {
  readonly record: EmitterRecord;
  /** The user's or the file's. Only an `unlit` one is read as a `MeshBasicMaterial`. */
  readonly material: MeshBasicMaterial;
  readonly geometry: BufferGeometry;
  readonly kind: 'unlit' | 'lit' | 'custom';
  /** Drawn as a soft round sprite, for want of a material or a texture. */
  readonly isRound: boolean;
  readonly colorAsAlpha: boolean;
  readonly #isUsers: boolean;
  /** What the material was like when the key was made; `undefined` once the user has been seen to change it. */
  #seen:
    { color: number[]; opacity: number; version: number; map: unknown; visible: boolean; blending: number } | undefined;

  constructor(effect: Effect, index: number) {
    const record = (this.record = effect.compile().emitters[index]);
    const assets = EffectAssets.of(effect);
    const attached = effect.attachments[index];
    const find = <T>(noun: string, list: Record<string, T>, uuid: unknown): T | undefined => {
      if (typeof uuid !== 'string') return undefined;
      if (!list[uuid]) assets.warn(`The ${noun} ${uuid} of "${record.name ?? index}" is missing; the default is used`);
      return list[uuid];
    };

    const given =
      attached?.material ??
      find('material', assets.materials, record.material) ??
      (typeof record.material === 'object' ? record.material : {});
    const material = 'isMaterial' in given ? (given as MeshBasicMaterial) : materialFrom(given as Json, record, assets);
    const geometry = attached?.instancingGeometry ?? find('geometry', assets.geometries, record.instancingGeometry);
    if (attached?.instancingGeometry && !(geometry as BufferGeometry).attributes?.position) {
      refuse('instancingGeometry', geometry, 'use a BufferGeometry with positions');
    }
    this.material = material;
    this.geometry = (geometry as BufferGeometry | undefined)?.attributes.position
      ? (geometry as BufferGeometry)
      : (quad ??= new PlaneGeometry());
    this.kind = kindOf(material, record);
    this.isRound =
      material !== given && !material.map && !record.rawColor && !(record.renderMode === 'mesh' && geometry);
    this.colorAsAlpha =
      record.colorAsAlpha ||
      material.userData.colorAsAlpha === true ||
      'USE_COLOR_AS_ALPHA' in (material.defines ?? {});
    this.#isUsers = material === attached?.material;
    const { opacity, version, map, visible, blending } = material;
    if (this.kind === 'unlit')
      this.#seen = { color: material.color?.toArray() ?? [], opacity, version, map, visible, blending };
  }

  /** True if the batch must follow this very material, because the user may change it at any time. */
  get isLive(): boolean {
    return !this.#seen || (this.#isUsers && this.material.clippingPlanes !== null);
  }

  get key(): string {
    const { record, material } = this;
    const values = (keys: readonly (keyof MeshBasicMaterial)[]): unknown[] => keys.map((key) => material[key]);
    const look = this.isLive
      ? identityOf(material)
      : [material.map?.id, values(MATERIAL_KEYS), record.rawColor || [material.color?.toArray(), values(CODE_KEYS)]];
    return [RECORD_KEYS.map((key) => record[key]), this.geometry.id, this.isRound, this.colorAsAlpha, look].join();
  }

  /** True once, when the user's material is first seen to differ from what the key says. The key then changes. */
  noticeEdit(): boolean {
    const seen = this.#seen;
    if (!seen || !this.#isUsers) return false;
    const { color, opacity, version, map, visible, blending } = this.material;
    const sameColor = !color || (color.r === seen.color[0] && color.g === seen.color[1] && color.b === seen.color[2]);
    const sameRest = opacity === seen.opacity && version === seen.version && map === seen.map;
    if (sameColor && sameRest && visible === seen.visible && blending === seen.blending) return false;
    this.#seen = undefined;
    return true;
  }
}

/** Loading one file twice gives two materials with one uuid. */
function identityOf(material: Material): number {
  return (material as Material & { id: number }).id;
}

function kindOf(material: Material, { renderMode, rawColor }: EmitterRecord): Look['kind'] {
  if (!rawColor && ('isShaderMaterial' in material || 'isNodeMaterial' in material)) return 'custom';
  const isSimplyLit = 'isMeshLambertMaterial' in material || 'isMeshPhongMaterial' in material;
  return renderMode === 'mesh' && ('isMeshStandardMaterial' in material || (isSimplyLit && !rawColor))
    ? 'lit'
    : 'unlit';
}
