import { Object3D, type Object3DEventMap } from 'three';
import { ORIGINAL } from './family.js';
import type { MetaData } from './system-json.js';
import type { IEmitter, IParticleSystem, SerializationOptions, Untyped } from './types.js';

/** A system's place in the scene. A system whose emitter is in no scene is disposed of by the next update. */
export class ParticleEmitter<Events extends Object3DEventMap = Object3DEventMap>
  extends Object3D<Events>
  implements IEmitter
{
  override type = 'ParticleEmitter';

  constructor(public system: IParticleSystem) {
    super();
  }

  /** Clones its system and its children too. */
  override clone(): Untyped {
    const emitter: Untyped = this.system.clone().emitter;
    emitter[ORIGINAL] = this;
    return emitter.copy(this, true);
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
