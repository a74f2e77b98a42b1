import { FileLoader, ImageLoader, Loader, LoaderUtils } from 'three';
import { Effect, init } from '../core/index.js';
import { readFile } from '../shared/file-text.js';
import { type Json, eachNode, isObject } from '../shared/json.js';
import { trianglesOf } from '../shared/triangles.js';
import { EffectAssets, buildGeometry } from './assets.js';

/** The core builds the common geometries of `mesh_surface` shapes itself; three.js builds the rest here. */
function withSurfaces(effect: Effect, file: Json): Effect {
  if (!effect.warnings.some((warning) => warning.includes('built by EffectLoader'))) return effect;
  const used = new Set<unknown>();
  eachNode(file.object, ({ ps, geometry }) => {
    const shape = isObject(ps) && isObject(ps.shape) ? ps.shape : {};
    used.add(geometry).add(shape.geometry).add(shape.mesh);
  });
  const geometries = effect.assets?.geometries?.map((json) => {
    const built = !json.data && used.has(json.uuid) && buildGeometry(json, file.shapes);
    return built ? { ...json, triangles: trianglesOf(built) } : json;
  });
  return Effect.parse({ ...file, geometries });
}

/** Loads three.quarks files and stored effects, with their textures, materials and geometries. */
export class EffectLoader extends Loader<Effect> {
  /** Calls `onLoad` when the images have loaded too. It also loads the wasm module if nothing has yet. */
  override load(
    url: string,
    onLoad?: (effect: Effect) => void,
    onProgress?: (event: ProgressEvent) => void,
    onError: (error: unknown) => void = console.error,
  ): void {
    const { manager } = this;
    const address = this.path + url;
    const base = this.resourcePath || LoaderUtils.extractUrlBase(address.replace(/[?#].*/, ''));
    const files = new FileLoader(manager).setPath(this.path).setResponseType('arraybuffer');
    files.setRequestHeader(this.requestHeader).setWithCredentials(this.withCredentials);
    // The manager must not think it is done between the file and its images.
    manager.itemStart(address);
    const fail = (cause: Error & { response?: Response }): void => {
      const reason = cause.response ? `the server answered ${cause.response.status}; check the URL` : cause.message;
      onError(new Error(`Could not load the effect ${address}: ${reason}`, { cause }));
    };
    void Promise.all([files.loadAsync(url, onProgress), init()])
      .then(([bytes]) =>
        this.parseAsync(bytes, base).catch((error: unknown) => (manager.itemError(address), Promise.reject(error))),
      )
      .then(onLoad, fail)
      .finally(() => manager.itemEnd(address));
  }

  /**
   * Reads a file that is text, bytes or an object. The effect can play at once; its images appear as they load.
   * @param path What relative image URLs are relative to.
   */
  parse(source: string | object, path: string = this.resourcePath || this.path): Effect {
    const file = readFile(source);
    const effect = withSurfaces(Effect.parse(file), file);
    EffectAssets.build(effect, new ImageLoader(this.manager).setCrossOrigin(this.crossOrigin), path);
    return effect;
  }

  /** As {@link parse}, resolving when the images have loaded. */
  async parseAsync(source: string | object, path?: string): Promise<Effect> {
    await init();
    const effect = this.parse(source, path);
    await EffectAssets.of(effect).loaded;
    return effect;
  }

  /** Frees the GPU's copies of a loaded effect's textures and geometries. Playing it again uploads them again. */
  release(effect: Effect): void {
    EffectAssets.of(effect).dispose();
  }
}
