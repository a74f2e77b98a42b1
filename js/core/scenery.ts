import { vectorOf } from '../shared/checks.js';
import { type Json, isObject } from '../shared/json.js';
import { refuse } from '../shared/refuse.js';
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
    return plain(
      isObject(description) ? description : refuse(this.#noun, description, 'use an object'),
      this.#noun,
    ) as Json;
  }

  #put(description: Json, jumps: boolean): void {
    checked(this.#engine.raw.put_scenery(this.#id, this.#noun === 'collider', jumps, description));
    // The core keeps the heights, so moving a height field does not send them again.
    const { heights: _, ...rest } = description;
    this.#list.set(this as Scenery<never>, rest);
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
      this.#put({ ...current, ...json }, jumps);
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
