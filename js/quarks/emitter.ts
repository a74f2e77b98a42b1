import { type Matrix4, Object3D, type Object3DEventMap } from 'three';
import { ORIGINAL } from './family.js';
import type { MetaData } from './system-json.js';
import type { IEmitter, IParticleSystem, SerializationOptions, Untyped } from './types.js';

/** An emitter is using its own matrices, which tells nothing of the game's interest in them. */
let isOwnUse = false;

/** A three.js that made them class fields would hide the accessors below. */
const hasOwnMatrices = (emitter: object): boolean => Object.hasOwn(emitter, 'matrixWorld');

/** A system's place in the scene. A system whose emitter is in no scene is disposed of by the next update. */
export class ParticleEmitter<Events extends Object3DEventMap = Object3DEventMap>
  extends Object3D<Events>
  implements IEmitter
{
  override type = 'ParticleEmitter';

  /** The game has asked for one of its matrices, and may have kept it. */
  declare private isWatched: boolean;
  /** A render has passed it by. */
  declare private isStale: boolean;

  // Nothing draws an emitter, and composing the matrices of hundreds is a good part of a frame. So renders
  // pass one by until the game first asks for a matrix of its.
  static {
    for (const key of ['matrix', 'matrixWorld']) {
      const field = Symbol(key);
      Object.defineProperty(this.prototype, key, {
        get(this: Untyped) {
          if (!isOwnUse && !this.isWatched) this.watch();
          return this[field];
        },
        set(this: Untyped, matrix: unknown) {
          this[field] = matrix;
          this.isWatched = true;
        },
      });
    }
  }

  constructor(public system: IParticleSystem) {
    super();
    this.isWatched = hasOwnMatrices(this);
    this.isStale = false;
  }

  /** @internal */
  watch(): void {
    this.isWatched = true;
    if (this.isStale) this.updateWorldMatrix(false, false);
  }

  override updateMatrixWorld(force?: boolean): void {
    this.isStale = !this.isWatched && this.children.length === 0;
    if (!this.isStale) super.updateMatrixWorld(force);
  }

  /** @internal Its world matrix as it is now. */
  locate(): Matrix4 {
    this.parent?.updateWorldMatrix(true, false);
    isOwnUse = true;
    super.updateWorldMatrix(false, false, true);
    const { matrixWorld } = this;
    isOwnUse = this.isStale = false;
    return matrixWorld;
  }

  /** Clones its system and its children too. */
  override clone(): Untyped {
    const emitter: Untyped = this.system.clone().emitter;
    emitter[ORIGINAL] = this;
    // Copying asks for its matrices.
    emitter.copy(this, true).isWatched = hasOwnMatrices(emitter);
    return emitter;
  }

  /** It holds nothing to free; its system has a `dispose` of its own. */
  override dispose(): void {}

  /** The entries of one of the lists of {@link MetaData}, as a file holds them. */
  extractFromCache(cache: Untyped): Untyped[] {
    return Object.values<Untyped>(cache).map(({ metadata: _metadata, ...entry }) => entry);
  }

  /** Writes a three.quarks file, or a node of one. */
  override toJSON(meta?: MetaData, options: SerializationOptions = {}): Untyped {
    if (typeof meta !== 'object') return this.#file(options);
    const json: Untyped = super.toJSON(meta as Untyped);
    json.object.ps = this.system.toJSON(meta, options);
    return json;
  }

  #file(options: SerializationOptions): Untyped {
    const meta = emptyMeta();
    const { object } = this.toJSON(meta, options);
    const lists = Object.entries(meta).map(([name, cache]) => [name, this.extractFromCache(cache)] as const);
    const { metadata } = new Object3D().toJSON();
    return { metadata, ...Object.fromEntries(lists.filter(([, list]) => list.length > 0)), object };
  }
}

export function emptyMeta(): MetaData {
  return {
    geometries: {},
    materials: {},
    textures: {},
    images: {},
    shapes: {},
    skeletons: {},
    animations: {},
    nodes: {},
  };
}
