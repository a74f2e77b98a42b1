import type { Effect } from './effect.js';

/** What a roster needs of an emitter. */
interface Member {
  /** Takes the place `index` in an effect. With -1, that effect has none for it. */
  follow(effect: Effect, index: number): void;
}

/**
 * The emitter objects of one play, through all its effects. Each stands for one name, so that its listeners and its
 * store stay with the particles.
 */
export class Roster<Item extends Member> {
  /** Those of the present effect, in its order. */
  present: readonly Item[] = [];
  /** Every one so far. A place here stays the same, which one in an effect does not. */
  readonly all: Item[] = [];
  readonly #byKey = new Map<string, Item>();
  readonly #create: () => Item;

  constructor(create: () => Item) {
    this.#create = create;
  }

  /** Matches as the core does: by name, and in order where names are equal. */
  follow(effect: Effect): void {
    const counts = new Map<string, number>();
    this.present = effect.looks.map(({ name }) => {
      counts.set(name, (counts.get(name) ?? 0) + 1);
      const key = `${counts.get(name)} ${name}`;
      if (!this.#byKey.has(key)) this.#byKey.set(key, this.all[this.all.push(this.#create()) - 1]);
      return this.#byKey.get(key)!;
    });
    for (const item of this.all) item.follow(effect, this.present.indexOf(item));
  }
}
