/** Births that last longer than so many steps are not waited for. */
const FOREVER = 1_000_000;

/**
 * How many particles an emitter can have at most, from the births that were ordered and from what the GPU has said.
 * For a sub-emitter it is a guess, since only the GPU knows the size of a cohort.
 */
export class Ledger {
  /** All the births that it has been told of. */
  ordered = 0;
  /** Changes when the emitter is cleared, after which earlier reports say nothing. */
  epoch = 0;
  /** By the step after which they are surely gone. */
  readonly #expiring = new Map<number, number>();
  #steps = 0;
  /** Of the latest births. */
  #lasts = 1;
  #unexpired = 0;
  /** The latest count, and the births since. */
  #reported = 0;

  get most(): number {
    return Math.min(this.#unexpired, this.#reported);
  }

  /** About how many die in a step. */
  get turnover(): number {
    return this.#unexpired / this.#lasts;
  }

  add(count: number, lasts: number): void {
    this.#lasts = lasts;
    const end = this.#steps + lasts;
    this.ordered += count;
    this.#unexpired += count;
    this.#reported += count;
    if (lasts < FOREVER) this.#expiring.set(end, (this.#expiring.get(end) ?? 0) + count);
  }

  step(): void {
    this.#unexpired -= this.#expiring.get(++this.#steps) ?? 0;
    this.#expiring.delete(this.#steps);
  }

  /** The GPU had `count` when {@link ordered} was as given. */
  report(count: number, ordered: number): void {
    this.#reported = count + this.ordered - ordered;
  }

  /** Goes on from that of the emitter whose particles this one has taken. */
  takeOver(other: Ledger): void {
    this.add(other.most, FOREVER);
  }

  clear(): void {
    this.epoch++;
    this.#expiring.clear();
    this.#unexpired = this.#reported = 0;
  }
}
