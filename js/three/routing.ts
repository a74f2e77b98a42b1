import type { Instance, InstanceObserver } from '../core/index.js';
import type { Batches, LookUse } from './batches.js';

/** Keeps a play's emitters in the batches of their looks, for as long as it lives. */
export class Routing implements InstanceObserver {
  readonly #instance: Instance;
  readonly #batches: Batches;
  readonly #uses: LookUse[];

  constructor(instance: Instance, batches: Batches) {
    this.#instance = instance;
    this.#batches = batches;
    this.#uses = batches.usesOf(instance.effect);
  }

  onStateChange(): void {
    const batches = this.#batches;
    if (this.#instance.state !== 'live') {
      if (batches.plays.delete(this)) for (const use of this.#uses) batches.release(use);
    } else if (!batches.plays.has(this)) {
      batches.plays.add(this);
      for (const use of this.#uses) batches.acquire(use);
      this.route();
    }
  }

  /** Sends each emitter to the batch that its look is in now. */
  route(): void {
    const uses = this.#uses;
    for (let index = 0; index < uses.length; index++) {
      this.#batches.list.route(this.#instance, index, uses[index].batch?.source ?? null);
    }
  }
}
