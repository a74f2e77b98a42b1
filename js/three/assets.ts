import {
  type AnimationClip,
  type BufferGeometry,
  DefaultLoadingManager,
  ImageLoader,
  LinearFilter,
  LinearMipmapLinearFilter,
  type Material,
  NearestFilter,
  ObjectLoader,
  type Texture,
} from 'three';
import type { Effect } from '../core/index.js';
import { wholeIn } from '../shared/checks.js';
import { type Json, eachNode, isObject } from '../shared/json.js';
import { restoreColors } from '../shared/linear-colors.js';
import { FileBudget, listOf } from './file-budget.js';
import { buildGeometry } from './file-geometry.js';
import { reviewFile } from './spellings.js';

/** A source of images, set up like the loader that asked for them. */
export type ImageSource = Pick<ImageLoader, 'loadAsync'>;

/** Stands in for an image until it has loaded, and for one that never does: one white pixel. */
const BLANK_IMAGE = { data: [255, 255, 255, 255], width: 1, height: 1, type: 'Uint8Array' };

/** The blank image makes a data texture, whose defaults are not those of the image to come. */
const IMAGE_DEFAULTS = {
  flipY: true,
  generateMipmaps: true,
  magFilter: LinearFilter,
  minFilter: LinearMipmapLinearFilter,
};

/** How three.js before 0.152 spells `colorSpace: 'srgb'`. Later versions ignore it. */
const OLD_SRGB = { encoding: 3001 };

const parser = /* @__PURE__ */ new ObjectLoader();
/** By an effect's `assets` if it has any, which the effects that are derived from it share. */
const ofEffect = new WeakMap<object, EffectAssets>();

/** The warning for a part of a file that could not be built. */
export function skipped(noun: string, json: Json, error: unknown): string {
  return `The ${noun} "${String(json.name || json.uuid)}" was skipped: ${(error as Error).message}`;
}

/** How often one play draws each geometry. */
function geometryUses({ looks, assets }: Effect): Map<unknown, number> {
  const uses = new Map<unknown, number>();
  const add = (uuid: unknown, count: number): unknown => uses.set(String(uuid), (uses.get(String(uuid)) ?? 0) + count);
  for (const { instancingGeometry } of looks) for (const uuid of [instancingGeometry].flat()) add(uuid, 1);
  eachNode(assets?.object, ({ geometry, count }) => add(geometry, Math.max(Number(count) || 1, 1)));
  return uses;
}

function buildClip(json: Json): AnimationClip {
  for (const { times, values, settings } of listOf<Json>('tracks', json.tracks)) {
    const { inTangents, outTangents } = { ...(settings as Json) };
    for (const list of [times, values, inTangents, outTangents]) listOf("a track's numbers", list ?? []);
  }
  return Object.values(parser.parseAnimations([json]))[0];
}

export function resolveUrl(url: string, base: string): string {
  return /^(\/|[a-z][a-z\d+.-]*:)/i.test(url) ? url : base + url.replaceAll('\\', '/').replaceAll('#', '%23');
}

/** The three.js objects of an effect's file. One that cannot be built is a warning, and the effect plays without it. */
export class EffectAssets {
  readonly geometries: Record<string, BufferGeometry> = {};
  readonly textures: Record<string, Texture> = {};
  readonly materials: Record<string, Material> = {};
  readonly animations: Record<string, AnimationClip> = {};
  readonly budget = new FileBudget();
  /** Settles when every image has loaded or failed. */
  readonly loaded: Promise<unknown>;
  readonly #effect: Effect;

  /** The assets of an effect, built on first use if no loader has built them. */
  static of(effect: Effect): EffectAssets {
    return (
      ofEffect.get(effect.assets ?? effect) ?? EffectAssets.build(effect, new ImageLoader(DefaultLoadingManager), '')
    );
  }

  static build(effect: Effect, images: ImageSource, base: string): EffectAssets {
    const assets = new EffectAssets(effect, images, base);
    ofEffect.set(effect.assets ?? effect, assets);
    return assets;
  }

  private constructor(effect: Effect, images: ImageSource, base: string) {
    this.#effect = effect;
    const { geometries, shapes, textures, materials, animations } = effect.assets ?? {};
    const uses = geometryUses(effect);
    const used = geometries?.filter(({ uuid }) => uses.has(String(uuid)));
    this.#buildEach('geometry', used, this.geometries, (json) => {
      const geometry = buildGeometry(json, shapes, this.budget);
      const copies = uses.get(String(json.uuid))! * Math.max(Number(json.instanceCount) || 1, 1);
      const { count = 0 } = geometry.attributes.position ?? {};
      this.budget.spend('repeated vertices', (copies - 1) * Math.max(count, (geometry.index?.count ?? 0) / 6));
      return geometry;
    });
    const urls = new Map(effect.assets?.images?.map(({ uuid, url }) => [uuid, url]));
    const loads = new Map<unknown, Promise<HTMLImageElement | undefined>>();
    const arrivals: Promise<unknown>[] = [];
    this.#buildEach('texture', textures, this.textures, (json) => {
      const url = urls.get(json.image);
      const isData = isObject(url) && 'data' in url;
      if (isData) this.#spendOnData(url);
      const sources = parser.parseImages([{ uuid: 'image', url: isData ? url : BLANK_IMAGE }], () => {});
      const defaults = { ...(isData ? {} : IMAGE_DEFAULTS), ...(json.colorSpace === 'srgb' ? OLD_SRGB : {}) };
      const [texture] = Object.values(parser.parseTextures([{ ...defaults, ...json, image: 'image' }], sources));
      // WebGPURenderer would sample mipmaps that the filter does not ask for.
      texture.generateMipmaps &&= texture.minFilter !== LinearFilter && texture.minFilter !== NearestFilter;
      if (isData) return texture;
      if (!loads.has(json.image)) loads.set(json.image, this.#loadImage(images, url, base, json.name || json.uuid));
      arrivals.push(loads.get(json.image)!.then((image) => image && this.#show(texture, image, json)));
      return texture;
    });
    this.#buildEach('material', materials, this.materials, (json) => {
      const [material] = Object.values(parser.parseMaterials([json], this.textures));
      // Newer versions of three.js answer an unknown type with a blank material.
      if (material.type !== json.type) return undefined;
      // three.js no longer reads `defines` on every material.
      material.userData.colorAsAlpha = (json.defines as Json | null)?.USE_COLOR_AS_ALPHA !== undefined;
      restoreColors(material, json.linearColors);
      return material;
    });
    this.#buildEach('animation', animations, this.animations, buildClip);
    reviewFile(effect, this.materials, this.textures);
    this.loaded = Promise.all(arrivals);
  }

  /** Each texture gets a copy of the numbers, and the GPU makes room for the stated size whatever they are. */
  #spendOnData({ data, width, height }: Json): void {
    const { length } = listOf('its data', data);
    this.budget.spend('texels', length);
    wholeIn('its width times its height', Number(width) * Number(height), 0, length);
  }

  /** Turns the blank data texture into one of the image, in place, because materials already hold it. */
  #show(texture: Texture, image: HTMLImageElement, json: Json): void {
    try {
      this.budget.spend('texels', image.width * image.height);
    } catch (error) {
      return this.#effect.addWarning(skipped('image of the texture', json, error));
    }
    texture.dispose();
    Object.assign(texture, { isDataTexture: false, image, needsUpdate: true });
  }

  #buildEach<T>(
    noun: string,
    list: readonly Json[] = [],
    into: Record<string, T>,
    build: (json: Json) => T | undefined,
  ): void {
    Object.setPrototypeOf(into, null);
    for (const json of list) {
      try {
        const built = build(json);
        if (!built) throw new Error(`its type ${String(json.type)} is unknown`);
        into[String(json.uuid)] = built;
      } catch (error) {
        this.#effect.addWarning(skipped(noun, json, error));
      }
    }
  }

  async #loadImage(
    images: ImageSource,
    url: unknown,
    base: string,
    name: unknown,
  ): Promise<HTMLImageElement | undefined> {
    if (typeof url !== 'string' || url === '')
      return void this.#effect.addWarning(`The texture "${String(name)}" has no image; it is drawn white`);
    try {
      return await images.loadAsync(resolveUrl(url, base));
    } catch {
      const shown = url.startsWith('data:') ? `embedded in "${String(name)}"` : resolveUrl(url, base);
      return void this.#effect.addWarning(`The image ${shown} could not be loaded; it is drawn white`);
    }
  }

  /** Frees the GPU's copies. They are uploaded again if the effect is drawn again. */
  dispose(): void {
    for (const list of [this.geometries, this.textures, this.materials])
      for (const item of Object.values(list)) item.dispose();
  }
}
