import { vectorOf } from '../shared/checks.js';
import { type Json, isObject } from '../shared/json.js';
import { refuse } from '../shared/refuse.js';
import { type Geometry, stampOf, trianglesOf } from '../shared/triangles.js';
import type { ColliderDescription, FieldDescription } from './description.js';
import type { Engine } from './engine.js';
import { plain } from './plain.js';
import { checked, disposedError } from './runtime.js';

/** @internal Each live collider and field of a world, with its description. */
export type SceneryList = Map<Scenery<never>, Json>;

/** A collider or a field in a world. */
export class Scenery<Description> {
  readonly #engine: Engine;
  readonly #list: SceneryList;
  readonly #noun: 'collider' | 'field';
  readonly #id: number;

  /** @internal */
  constructor(engine: Engine, list: SceneryList, noun: 'collider' | 'field', description: Description) {
    this.#engine = engine;
    this.#list = list;
    this.#noun = noun;
    this.#id = engine.raw.take_id();
    const json = this.#copy(description);
    engine.afterStep(() => this.#put(json, true));
  }

  #copy(description: unknown): Json {
    const given = isObject(description) ? description : refuse(this.#noun, description, 'use an object');
    const json = plain(given, this.#noun, 'geometry') as Json;
    const { geometry } = given;
    if (geometry === undefined) return json;
    return {
      ...json,
      geometry: isObject(geometry) ? geometry : refuse(`${this.#noun}.geometry`, geometry, 'use a BufferGeometry'),
    };
  }

  #put(description: Json, jumps: boolean): void {
    const twin = isObject(description.geometry) ? this.#share(description) : this.#id;
    checked(this.#engine.raw.put_scenery(this.#id, twin, this.#noun === 'collider', jumps, description));
    // The core keeps the heights and triangles, so moving them does not send them again.
    const { heights: _, triangles: __, ...rest } = description;
    this.#list.set(this as Scenery<never>, rest);
  }

  /** Puts a stamp in its geometry's place. Returns the id of a collider that has the same, or else adds the triangles. */
  #share(description: Json): number {
    const geometry = description.geometry as Partial<Geometry>;
    description.geometry = stampOf(geometry.attributes?.position, geometry.index);
    for (const [other, its] of this.#list) if (its.geometry === description.geometry) return other.#id;
    description.triangles = trianglesOf(geometry, 'collider.geometry');
    return this.#id;
  }

  /**
   * Changes the keys you give and keeps the others. It is cheap enough for every frame.
   * A collider moves, turns and grows to its new pose during the next update, and pushes the particles in its way.
   */
  set(changes: Partial<Description>): void {
    this.#change(changes, false);
  }

  /** As {@link set}, but a collider is there at once and touches nothing on the way. */
  teleport(changes: Partial<Description>): void {
    this.#change(changes, true);
  }

  #change(changes: Partial<Description>, jumps: boolean): void {
    const json = this.#copy(changes);
    this.#engine.afterStep(() => {
      const current = this.#list.get(this as Scenery<never>);
      if (!current) throw disposedError(this.#noun);
      const kept = { ...current };
      // New triangles are no longer those of its geometry, and a new matrix is its whole pose.
      if (json.triangles) delete kept.geometry;
      if (json.matrix) for (const key of ['position', 'rotation', 'scale']) delete kept[key];
      this.#put({ ...kept, ...json }, jumps);
    });
  }

  /** Takes it out of the world. Repeating this does nothing. */
  dispose(): void {
    this.#engine.afterStep(
      () => this.#list.delete(this as Scenery<never>) && this.#engine.raw.remove_scenery(this.#id),
    );
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** A solid in a world. */
export type Collider = Scenery<ColliderDescription>;
/** A force field in a world. */
export type Field = Scenery<FieldDescription>;

/** @internal Keeps the descriptions in step with what the core has moved. */
export function shiftScenery(list: SceneryList, offset: number[]): void {
  for (const [scenery, description] of list) {
    const position = vectorOf('position', description.position ?? [0, 0, 0]).map((part, axis) => part + offset[axis]);
    list.set(scenery, { ...description, position });
  }
}
