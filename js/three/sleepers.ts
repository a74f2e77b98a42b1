import type { Vector3 } from 'three';
import type { Ancestry } from './ancestry.js';

/** A sleeper is checked for everything else, such as a turn, once in so many frames: a power of two. */
const FULL_CHECKS = 32;

const enum Known {
  X,
  Y,
  Z,
  Changes,
  Length,
}

/**
 * Watches the nodes that sleep and stand still, by their link's place. Looking into a thousand links and nodes would
 * cost more than all that is awake, so this keeps the little that it compares side by side.
 */
export class Sleepers {
  readonly #positions: (Vector3 | undefined)[] = [];
  readonly #ancestries: (Ancestry | undefined)[] = [];
  readonly #known: number[] = [];
  #round = 0;

  watch(place: number, position: Vector3, ancestry: Ancestry, frame: number): void {
    while (this.#positions.length <= place) {
      this.#positions.push(undefined);
      this.#ancestries.push(undefined);
      this.#known.push(NaN, NaN, NaN, NaN);
    }
    this.#positions[place] = position;
    this.#ancestries[place] = ancestry;
    position.toArray(this.#known, place * Known.Length);
    this.#known[place * Known.Length + Known.Changes] = ancestry.changes(frame);
  }

  forget(place: number): void {
    if (place < this.#positions.length) this.#positions[place] = this.#ancestries[place] = undefined;
  }

  beginFrame(): void {
    this.#round = (this.#round + 1) % FULL_CHECKS;
  }

  /** The first place from `first` on whose link must be synchronised. */
  nextStirred(first: number, frame: number): number {
    const positions = this.#positions;
    const ancestries = this.#ancestries;
    const known = this.#known;
    const fullCheck = first + ((this.#round - first) & (FULL_CHECKS - 1));
    const end = Math.min(positions.length, fullCheck);
    let ancestry: Ancestry | undefined;
    let changes = 0;
    let place = first;
    for (; place < end; place++) {
      const position = positions[place];
      if (position === undefined) break;
      if (ancestries[place] !== ancestry) changes = (ancestry = ancestries[place]!).changes(frame);
      const at = place * Known.Length;
      if (position.x !== known[at + Known.X] || position.y !== known[at + Known.Y]) break;
      if (position.z !== known[at + Known.Z] || changes !== known[at + Known.Changes]) break;
    }
    return place;
  }
}
