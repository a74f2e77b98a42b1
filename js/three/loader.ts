import { FileLoader, ImageLoader, Loader, LoaderUtils } from 'three';
import { Effect, init } from '../core/index.js';
import { isBabylonFile } from '../shared/dialect.js';
import { readFile } from '../shared/file-text.js';
import { type Json, eachNode, isObject } from '../shared/json.js';
import { trianglesOf } from '../shared/triangles.js';
import { EffectAssets, resolveUrl, skipped } from './assets.js';
import { FileBudget } from './file-budget.js';
import { buildGeometry } from './file-geometry.js';

/** The core builds the common geometries of `mesh_surface` shapes itself; three.js builds the rest here. */
function withSurfaces(effect: Effect, file: Json): Effect {
  if (!effect.warnings.some((warning) => warning.includes('built by EffectLoader'))) return effect;
  const named = new Set<unknown>();
  eachNode(file.object, ({ ps }) => {
    if (isObject(ps) && isObject(ps.shape)) named.add(ps.shape.geometry).add(ps.shape.mesh);
  });
  eachNode(file.object, ({ uuid, geometry }) => named.has(uuid) && named.add(geometry));
  const budget = new FileBudget();
  const faults: string[] = [];
  const geometries = effect.assets?.geometries?.map((json) => {
    if (json.data || !named.has(json.uuid)) return json;
    try {
      return { ...json, triangles: trianglesOf(buildGeometry(json, effect.assets?.shapes, budget)) };
    } catch (error) {
      faults.push(skipped('geometry', json, error));
      return json;
    }
  });
  const complete = Effect.parse({ ...file, geometries });
  for (const fault of faults) complete.addWarning(fault);
  return complete;
}

/** Loads three.quarks and babylon.quarks files and stored effects, with their textures, materials and geometries. */
export class EffectLoader extends Loader<Effect> {
  /** What ends each load that is under way. */
  readonly #aborts = new Set<() => void>();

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
    const files = this.#files().setPath(this.path);

    const { signal: managerSignal } = manager.abortController ?? {};
    let isAborted = false;
    let abort!: () => void;
    const aborted = new Promise<never>((_, reject) => {
      abort = () => {
        isAborted = true;
        reject(new DOMException(`Loading the effect ${address} was aborted`, 'AbortError'));
        files.abort?.();
      };
    });
    this.#aborts.add(abort);
    managerSignal?.addEventListener('abort', abort);

    // three.js shares one request among all loads of a URL, so the abort of another load can reach this one.
    const download = (): Promise<string | ArrayBuffer> =>
      files
        .loadAsync(url, onProgress)
        .catch((error: Error) => (error.name === 'AbortError' && !isAborted ? download() : Promise.reject(error)));
    const read = async (): Promise<Effect> => {
      const [bytes] = await Promise.race([Promise.all([download(), init()]), aborted]);
      return Promise.race([this.parseAsync(bytes, base), aborted]).catch((error: unknown) => {
        manager.itemError(address);
        throw error;
      });
    };
    const fail = (cause: Error & { response?: Response }): void => {
      const reason = cause.response ? `the server answered ${cause.response.status}; check the URL` : cause.message;
      onError(isAborted ? cause : new Error(`Could not load the effect ${address}: ${reason}`, { cause }));
    };

    // The manager must not think it is done between the file and its images.
    manager.itemStart(address);
    void read()
      .then(onLoad, fail)
      .finally(() => {
        this.#aborts.delete(abort);
        managerSignal?.removeEventListener('abort', abort);
        manager.itemEnd(address);
      });
  }

  /** Makes this loader's loads that are under way fail with an `AbortError`. It can load again afterwards. */
  override abort(): this {
    for (const abort of this.#aborts) abort();
    return this;
  }

  #files(): FileLoader {
    return this.#configure(new FileLoader(this.manager)).setResponseType('arraybuffer');
  }

  /** Hands this loader's request settings on to one that works for it. */
  #configure<Helper extends Loader<unknown>>(helper: Helper): Helper {
    const { crossOrigin, withCredentials, requestHeader, priority, cache } = this;
    return Object.assign(helper, { crossOrigin, withCredentials, requestHeader, priority, cache });
  }

  /**
   * Reads a file that is text, bytes or an object. The effect can play at once; its images appear as they load.
   * @param path What relative image URLs are relative to.
   */
  parse(source: string | object, path: string = this.resourcePath || this.path): Effect {
    const file = readFile(source);
    const effect = withSurfaces(Effect.parse(file), file);
    EffectAssets.build(effect, this.#configure(new ImageLoader(this.manager)), path);
    return effect;
  }

  /** As {@link parse}, resolving when the images have loaded. For a babylon.quarks file it fetches the importer. */
  async parseAsync(source: string | object, path: string = this.resourcePath || this.path): Promise<Effect> {
    await init();
    let file = readFile(source);
    if (isBabylonFile(file)) {
      const { loadBabylon } = await import('../babylon/index.js');
      file = await loadBabylon(file, (url) => this.#files().loadAsync(resolveUrl(url, path)));
    }
    const effect = this.parse(file, path);
    await EffectAssets.of(effect).loaded;
    return effect;
  }

  /** Frees the GPU's copies of a loaded effect's textures and geometries. Playing it again uploads them again. */
  release(effect: Effect): void {
    EffectAssets.of(effect).dispose();
  }
}
