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
import type { Json } from '../shared/json.js';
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

const parser = /* @__PURE__ */ new ObjectLoader();
const ofEffect = new WeakMap<Effect, EffectAssets>();

/** Builds a geometry from its JSON. Old files put "Buffer" in the names of the parametric ones. */
export function buildGeometry(json: Json, shapes: unknown): BufferGeometry | undefined {
  const type = String(json.type).replace(/(.)(?<!Instanced)BufferGeometry$/, '$1Geometry');
  return Object.values(parser.parseGeometries([{ ...json, type }], parser.parseShapes(shapes)))[0];
}

function resolveUrl(url: string, base: string): string {
  return /^(\/|[a-z][a-z\d+.-]*:)/i.test(url) ? url : base + url.replaceAll('\\', '/').replaceAll('#', '%23');
}

/** The three.js objects of an effect's file. One that cannot be built is a warning, and the effect plays without it. */
export class EffectAssets {
  readonly geometries: Record<string, BufferGeometry> = {};
  readonly textures: Record<string, Texture> = {};
  readonly materials: Record<string, Material> = {};
  readonly animations: Record<string, AnimationClip> = {};
  /** Settles when every image has loaded or failed. */
  readonly loaded: Promise<unknown>;
  readonly #effect: Effect;

  /** The assets of an effect, built on first use if no loader has built them. */
  static of(effect: Effect): EffectAssets {
    return ofEffect.get(effect) ?? EffectAssets.build(effect, new ImageLoader(DefaultLoadingManager), '');
  }

  static build(effect: Effect, images: ImageSource, base: string): EffectAssets {
    const assets = new EffectAssets(effect, images, base);
    ofEffect.set(effect, assets);
    return assets;
  }

  private constructor(effect: Effect, images: ImageSource, base: string) {
    this.#effect = effect;
    const { geometries, shapes, textures, materials, animations } = effect.assets ?? {};
    this.#buildEach('geometry', geometries, this.geometries, (json) => buildGeometry(json, shapes));
    const loads = new Map<unknown, Promise<HTMLImageElement | undefined>>();
    const arrivals: Promise<unknown>[] = [];
    this.#buildEach('texture', textures, this.textures, (json) => {
      const url = effect.assets?.images?.find(({ uuid }) => uuid === json.image)?.url;
      const isData = typeof url === 'object' && url !== null && 'data' in url;
      const sources = parser.parseImages([{ uuid: 'image', url: isData ? url : BLANK_IMAGE }], () => {});
      const [texture] = Object.values(
        parser.parseTextures([{ ...(isData ? {} : IMAGE_DEFAULTS), ...json, image: 'image' }], sources),
      );
      // WebGPURenderer would sample mipmaps that the filter does not ask for.
      texture.generateMipmaps &&= texture.minFilter !== LinearFilter && texture.minFilter !== NearestFilter;
      if (isData) return texture;
      if (!loads.has(json.image)) loads.set(json.image, this.#loadImage(images, url, base, json.name || json.uuid));
      arrivals.push(loads.get(json.image)!.then((image) => image && showImage(texture, image)));
      return texture;
    });
    this.#buildEach('material', materials, this.materials, (json) => {
      const [material] = Object.values(parser.parseMaterials([json], this.textures));
      // Newer versions of three.js answer an unknown type with a blank material.
      if (material.type !== json.type) return undefined;
      // three.js no longer reads `defines` on every material.
      material.userData.colorAsAlpha = (json.defines as Json | null)?.USE_COLOR_AS_ALPHA !== undefined;
      return material;
    });
    this.#buildEach(
      'animation',
      animations,
      this.animations,
      (json) => Object.values(parser.parseAnimations([json]))[0],
    );
    reviewFile(effect, this.materials, this.textures);
    this.loaded = Promise.all(arrivals);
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
        this.#effect.addWarning(
          `The ${noun} "${String(json.name || json.uuid)}" was skipped: ${(error as Error).message}`,
        );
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

/** Turns the blank data texture into one of the image, in place, because materials already hold it. */
function showImage(texture: Texture, image: HTMLImageElement): void {
  texture.dispose();
  Object.assign(texture, { isDataTexture: false, image, needsUpdate: true });
}
