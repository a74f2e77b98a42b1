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
import type { Effect, EmitterLook } from '../core/index.js';
import type { Json } from '../shared/json.js';
import { refuse } from '../shared/refuse.js';
import { EffectAssets } from './assets.js';

const BLENDINGS: Json = {
  none: NoBlending,
  normal: NormalBlending,
  additive: AdditiveBlending,
  subtract: SubtractiveBlending,
  multiply: MultiplyBlending,
};
const SPEC_KEYS = [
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
  'depthTest',
] as const;
/** What three.quarks ignores, and so only an effect written in code honours. */
const CODE_KEYS = ['depthWrite', 'fog', 'toneMapped', 'blendSrcAlpha', 'blendDstAlpha', 'blendEquationAlpha'] as const;

const FIXED_KEYS = [...MATERIAL_KEYS, ...CODE_KEYS, 'map', 'version'] as const;

/** Returns a check that is true until a material changes in a way that a shader or its state depends on. */
export function unchanged(material: MeshBasicMaterial): () => boolean {
  const values = FIXED_KEYS.map((key) => material[key]);
  return () => {
    for (let index = 0; index < values.length; index++) if (material[FIXED_KEYS[index]] !== values[index]) return false;
    return true;
  };
}

/** As {@link unchanged}, and for the settings that a surface follows from frame to frame too. */
function untouched(material: MeshBasicMaterial): () => boolean {
  const isUnchanged = unchanged(material);
  const { opacity, alphaTest, visible } = material;
  const color = material.color?.clone();
  return () =>
    material.opacity === opacity &&
    material.alphaTest === alphaTest &&
    material.visible === visible &&
    !material.clippingPlanes &&
    (!color || color.equals(material.color)) &&
    isUnchanged();
}

let quad: BufferGeometry | undefined;

function materialFrom(settings: Json, spec: EmitterLook, effect: Effect): MeshBasicMaterial {
  const isSolid = spec.renderMode === 'mesh' && !spec.rawColor;
  const { map, blending = isSolid ? NormalBlending : AdditiveBlending, ...rest } = settings;
  const material = new MeshBasicMaterial({ transparent: !isSolid, side: DoubleSide });
  for (const key in rest)
    if (!(key in material)) refuse(`material.${key}`, rest[key], 'use a setting of MeshBasicMaterial');
  const mode = typeof blending === 'string' ? BLENDINGS[blending] : blending;
  if (typeof mode !== 'number')
    refuse('material.blending', blending, `use one of ${Object.keys(BLENDINGS).join(', ')}`);
  // Only a file names its textures.
  const texture = typeof map === 'string' && effect.assets ? EffectAssets.of(effect).textures[map] : map;
  if (texture && !(texture as Json).isTexture) refuse('material.map', map, 'use a Texture, as from TextureLoader');
  material.setValues({ ...rest, blending: mode, map: texture ?? null } as object);
  return material;
}

/** How one emitter of an effect is drawn. Looks with the same {@link key} share a draw call. */
export class Look {
  /** What the description says. */
  readonly spec: EmitterLook;
  /** The user's or the file's. Only an `unlit` one is read as a `MeshBasicMaterial`. */
  readonly material: MeshBasicMaterial;
  readonly geometry: BufferGeometry;
  readonly kind: 'unlit' | 'lit' | 'custom';
  /** Drawn as a soft round sprite, for want of a material or a texture. */
  readonly isRound: boolean;
  readonly colorAsAlpha: boolean;
  /** True while the material is as the key says; `undefined` for a look that {@link isLive}. */
  #isUntouched: (() => boolean) | undefined;

  constructor(effect: Effect, spec: EmitterLook) {
    const assets = EffectAssets.of(effect);
    const resolve = (noun: string, list: Record<string, object>, value?: object | string): object | undefined => {
      if (typeof value !== 'string') return value;
      if (!list[value])
        effect.addWarning(
          `The ${noun} ${value} of "${spec.name || effect.looks.indexOf(spec)}" is missing; the default is used`,
        );
      return list[value];
    };

    const given = resolve('material', assets.materials, spec.material);
    const settings = typeof given === 'object' ? given : {};
    const material =
      'isMaterial' in settings ? (given as MeshBasicMaterial) : materialFrom(settings as Json, spec, effect);
    const geometry = resolve('geometry', assets.geometries, spec.instancingGeometry) as BufferGeometry | undefined;
    const hasPositions = geometry?.attributes?.position !== undefined;
    const isFromCode = effect.assets === undefined;
    if (geometry && isFromCode && !hasPositions) {
      refuse('instancingGeometry', geometry, 'use a BufferGeometry with positions');
    }
    this.spec = spec;
    this.material = material;
    this.geometry = hasPositions ? geometry : (quad ??= new PlaneGeometry());
    this.kind = kindOf(material, spec);
    this.isRound = material !== given && !material.map && !spec.rawColor && !(spec.renderMode === 'mesh' && geometry);
    this.colorAsAlpha =
      spec.colorAsAlpha || material.userData.colorAsAlpha === true || 'USE_COLOR_AS_ALPHA' in (material.defines ?? {});
    if (this.kind === 'unlit') this.#isUntouched = isFromCode && given ? untouched(material) : () => true;
  }

  /** True if the batch must follow this very material, because the user may change it at any time. */
  get isLive(): boolean {
    return !this.#isUntouched;
  }

  get key(): string {
    const { spec, material } = this;
    const { map, alphaTest, color, opacity, visible } = material;
    const values = (keys: readonly (keyof MeshBasicMaterial)[]): unknown[] => keys.map((key) => material[key]);
    const ofCode = spec.rawColor || [color?.toArray(), opacity, visible, values(CODE_KEYS)];
    const look = this.isLive ? identityOf(material) : [map?.id, alphaTest, values(MATERIAL_KEYS), ofCode];
    return [SPEC_KEYS.map((key) => spec[key]), this.geometry.id, this.isRound, this.colorAsAlpha, look].join();
  }

  /** True once, when the user's material is first seen to differ from what the key says. The key then changes. */
  noticeEdit(): boolean {
    if (!this.#isUntouched || this.#isUntouched()) return false;
    this.#isUntouched = undefined;
    return true;
  }
}

/** Loading one file twice gives two materials with one uuid. */
function identityOf(material: Material): number {
  return (material as Material & { id: number }).id;
}

function kindOf(material: Material, { renderMode, rawColor }: EmitterLook): Look['kind'] {
  if (!rawColor && ('isShaderMaterial' in material || 'isNodeMaterial' in material)) return 'custom';
  const isSimplyLit = 'isMeshLambertMaterial' in material || 'isMeshPhongMaterial' in material;
  return renderMode === 'mesh' && ('isMeshStandardMaterial' in material || (isSimplyLit && !rawColor))
    ? 'lit'
    : 'unlit';
}
