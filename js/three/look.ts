import {
  AdditiveBlending,
  type BufferGeometry,
  DoubleSide,
  Euler,
  type EulerTuple,
  type Material,
  MeshBasicMaterial,
  NoBlending,
  NormalBlending,
  Plane,
  PlaneGeometry,
  type Texture,
  Vector3,
} from 'three';
import type { Effect, EmitterLook, RenderMode, TextureLayout } from '../core/index.js';
import { vectorOf } from '../shared/checks.js';
import { type Json, isObject } from '../shared/json.js';
import { MAX_GEOMETRIES } from '../shared/limits.js';
import { refuse } from '../shared/refuse.js';
import { FEATURE_KEYS, MAP_KEY } from '../shared/shading-keys.js';
import { EffectAssets } from './assets.js';
import {
  type Kind,
  blankMaterial,
  kindOf,
  sameShader,
  sameValues,
  settingText,
  snapshotOf,
  unlitSettingsOf,
} from './settings.js';
import { facesView, joinShapes } from './shapes.js';
import { BLENDINGS, respell, warnOfUnread } from './spellings.js';
import { hooksOf, nameOf, warnOfNoEffect, warnOfUnused } from './unused-settings.js';

const SPEC_KEYS = [
  'renderMode',
  'recordKind',
  'pivot',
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
] as const;

const readsProgress = (layout?: TextureLayout): boolean =>
  Boolean(layout && (layout.randomOffset || layout.scroll.some(Boolean)));

let quad: BufferGeometry | undefined;

/** A stored effect names its textures, and holds planes and angles as data. */
function revive(key: string, value: unknown, effect: Effect): unknown {
  if (MAP_KEY.test(key) && typeof value === 'string') return EffectAssets.of(effect).textures[value] ?? null;
  if (!Array.isArray(value)) return value;
  if (key === 'envMapRotation') return new Euler().fromArray(value as EulerTuple);
  if (key !== 'clippingPlanes') return value;
  return value.map(({ normal, constant }) => new Plane(new Vector3(...vectorOf(key, normal)), constant));
}

function materialFrom(settings: Json, spec: EmitterLook, effect: Effect): MeshBasicMaterial {
  const isSolid = spec.renderMode === 'mesh' && !spec.rawColor;
  const { blending = isSolid || spec.lit ? NormalBlending : AdditiveBlending, ...rest } = settings;
  const material = new MeshBasicMaterial({ transparent: !isSolid, side: DoubleSide });
  const mode = typeof blending === 'string' ? BLENDINGS[blending] : blending;
  if (typeof mode !== 'number')
    refuse('material.blending', blending, `use one of ${Object.keys(BLENDINGS).join(', ')}`);
  const values: Json = { blending: mode };
  for (const key in rest) {
    const value = effect.assets ? revive(key, rest[key], effect) : rest[key];
    if (!(key in material) && !effect.assets) refuse(`material.${key}`, value, 'use a setting of MeshBasicMaterial');
    if (MAP_KEY.test(key) && value && !(value as Json).isTexture) {
      refuse(`material.${key}`, value, 'use a Texture, as from TextureLoader');
    }
    if (key in material && value !== undefined) values[key] = value;
  }
  material.setValues(values);
  const unread = respell(material, { ...rest, blending: mode }, blankMaterial());
  warnOfUnread(effect, `material of ${nameOf(effect, spec)}`, unread);
  if (!('depthWrite' in values)) material.depthWrite = !material.transparent;
  return material;
}

/** A copy of one of a file's materials, with some settings replaced. */
function variantOf(base: object, settings: Json, effect: Effect): Material {
  const material = (base as Material).clone();
  for (const [key, value] of Object.entries(settings)) {
    if (!(key in material)) refuse(`material.${key}`, value, `use a setting of ${material.type}`);
    const isWord = key === 'blending' && typeof value === 'string';
    material.setValues({ [key]: isWord ? BLENDINGS[value] : revive(key, value, effect) });
  }
  return material;
}

/** How one emitter of an effect is drawn. Looks with the same {@link key} share a draw call. */
export class Look {
  /** What the description says. */
  readonly spec: EmitterLook;
  /** The user's or the file's. Only an `unlit` one is read as a `MeshBasicMaterial`. */
  readonly material: MeshBasicMaterial;
  readonly geometry: BufferGeometry;
  readonly kind: Kind;
  /** Drawn as a soft round sprite, for want of a material or a texture. */
  readonly isRound: boolean;
  readonly isRibbon: boolean;
  /** How its vertices are placed. An aligned billboard is a mesh in that. */
  readonly shapeMode: RenderMode;
  readonly colorAsAlpha: boolean;
  /** The positive and the negative one, if it is lit by them. */
  readonly sixWayMaps: [Texture, Texture] | undefined;
  readonly refracts: boolean;
  /** Its shader reads the time, an age or a random number from the records. */
  readonly readsProgress: boolean;
  /** A plain object's `depthWrite` is a choice. A material's is on unless someone thought of turning it off. */
  readonly choosesDepthWrite: boolean;
  /** True if the batch must follow this very material, because the user may change it at any time. */
  isLive: boolean;
  readonly #effect: Effect;
  /** The user's material as the key has it, while the look is not live. */
  #seen: MeshBasicMaterial | undefined;
  readonly #shapeKey: string;
  #key: string | undefined;
  readonly #features: string[];

  constructor(effect: Effect, spec: EmitterLook) {
    const assets = EffectAssets.of(effect);
    const resolve = (noun: string, list: Record<string, object>, value?: object | string): object | undefined => {
      if (typeof value !== 'string') return value;
      if (!list[value]) {
        effect.addWarning(`The ${noun} ${value} of ${nameOf(effect, spec)} is missing; the default is used`);
      }
      return list[value];
    };

    const { base, ...changes } = (
      typeof spec.material === 'object' && !('isMaterial' in spec.material) ? spec.material : {}
    ) as Json;
    const found = resolve('material', assets.materials, base === undefined ? spec.material : String(base));
    const given = base === undefined ? found : found ? variantOf(found, changes, effect) : changes;
    const settings = typeof given === 'object' ? given : {};
    const material =
      'isMaterial' in settings ? (given as MeshBasicMaterial) : materialFrom(settings as Json, spec, effect);
    const isFromCode = effect.assets === undefined;
    const listed = [spec.instancingGeometry].flat();
    if (listed.length > MAX_GEOMETRIES) refuse('instancingGeometry', listed, `the limit is ${MAX_GEOMETRIES}`);
    let hasGeometry = false;
    const shapes = (listed.length > 0 ? listed : [undefined]).map((item) => {
      const geometry = resolve('geometry', assets.geometries, item) as BufferGeometry | undefined;
      hasGeometry ||= Boolean(geometry);
      if (geometry?.attributes?.position) return geometry;
      if (geometry && isFromCode) refuse('instancingGeometry', geometry, 'use a BufferGeometry with positions');
      return (quad ??= new PlaneGeometry());
    });
    const isPlain = material !== given;
    this.#effect = effect;
    this.spec = spec;
    this.material = material;
    this.geometry = joinShapes(shapes, spec);
    this.#shapeKey = [shapes.map(({ id }) => id), facesView(spec)].join();
    this.kind = kindOf(material, spec);
    this.#features = FEATURE_KEYS.map((key) => this.#textOf(spec[key], key));
    const isUnlit = this.kind === 'unlit';
    const positive = this.texture(spec.sixWay?.positiveMap);
    const negative = this.texture(spec.sixWay?.negativeMap);
    this.sixWayMaps = isUnlit && spec.lit && positive && negative ? [positive, negative] : undefined;
    this.refracts = isUnlit && spec.refraction !== undefined;
    this.isRibbon = spec.renderMode === 'trail';
    this.shapeMode = spec.recordKind === 'mesh' ? 'mesh' : spec.renderMode;
    this.readsProgress =
      this.kind === 'custom'
        ? !this.isRibbon
        : [spec.uv, spec.uvDistortion, spec.dissolve, spec.refraction].some(readsProgress) ||
          (Boolean(spec.lit) && spec.castShadow) ||
          this.geometry.hasAttribute('shapeShare');
    const hasTexture = material.map ?? material.alphaMap ?? this.sixWayMaps;
    this.isRound =
      isPlain && !hasTexture && !spec.rawColor && !spec.srgbColor && !(spec.renderMode === 'mesh' && hasGeometry);
    this.colorAsAlpha =
      spec.colorAsAlpha || material.userData.colorAsAlpha === true || 'USE_COLOR_AS_ALPHA' in (material.defines ?? {});
    this.choosesDepthWrite = isPlain;
    this.isLive = this.kind !== 'unlit' || Boolean(material.clippingPlanes) || hooksOf(material).length > 0;
    if (!this.isLive && material === spec.material) this.#seen = snapshotOf(material);
    if (given) warnOfUnused(effect, spec, material);
  }

  /** What a key of the look holds or names. `undefined` for none, and with a warning for one that a file lacks. */
  texture(value: object | string | undefined, key = ''): Texture | undefined {
    const effect = this.#effect;
    if (typeof value !== 'string') {
      if (value && !('isTexture' in value)) refuse(key, value, 'use a Texture, as from TextureLoader');
      return value as Texture | undefined;
    }
    const texture = EffectAssets.of(effect).textures[value];
    if (!texture) effect.addWarning(`The texture ${value} of ${nameOf(effect, this.spec)} is missing`);
    return texture;
  }

  /** It cannot blend, so what fades it must leave pixels out. */
  get isOpaque(): boolean {
    const { blending, transparent } = this.material;
    return !this.refracts && (blending === NoBlending || (blending === NormalBlending && !transparent));
  }

  /** A feature's settings as text. Values that come with the records do not part looks. */
  #textOf(value: unknown, path: string): string {
    if (MAP_KEY.test(path)) return String(this.texture(value as object, path)?.id);
    if (path === 'dissolve.amount') return '';
    return String(
      isObject(value) || Array.isArray(value)
        ? Object.entries(value).map(([key, item]) => key + this.#textOf(item, `${path}.${key}`))
        : value,
    );
  }

  get key(): string {
    return (this.#key ??= this.#describe());
  }

  #describe(): string {
    const { spec, material } = this;
    // Loading one file twice gives two materials with one uuid.
    const { id } = material as Material & { id: number };
    const settings = this.isLive ? id : unlitSettingsOf(material, spec).map((key) => key + settingText(material, key));
    const { isRound, colorAsAlpha, writesDepth } = this;
    const features = [this.#features, Object.keys(spec.customData ?? {}), 'customData' in spec];
    return [
      SPEC_KEYS.map((key) => spec[key]),
      features,
      this.#shapeKey,
      isRound,
      colorAsAlpha,
      writesDepth,
      settings,
    ].join();
  }

  /** Of an unlit look. */
  get writesDepth(): boolean {
    const { transparent, depthWrite } = this.material;
    return this.spec.rawColor ? !transparent : depthWrite && (this.choosesDepthWrite || !transparent);
  }

  /** Makes the look live, with a new key, if the user's material is no longer as the key says. */
  noticeEdit(): void {
    const seen = this.#seen;
    if (!seen || (sameShader(this.material, seen) && sameValues(this.material, seen))) return;
    this.#seen = this.#key = undefined;
    this.isLive = true;
    warnOfUnused(this.#effect, this.spec, this.material);
  }

  /** For a backend, to name the settings that it cannot draw. */
  warnOfNoEffect(keys: string[], reason: string): void {
    warnOfNoEffect(this.#effect, this.spec, keys, reason);
  }
}
