import type { Effect, Instance, InstanceObserver } from '../core/index.js';
import type { Batches, LookUse } from './batches.js';
import { DEFAULT_ORDER } from './order.js';

/** Keeps a play's emitters in the batches of their looks, for as long as it lives. */
export class Routing implements InstanceObserver {
  readonly instance: Instance;
  /** It has no node. */
  readonly isSpawned: boolean;
  readonly #batches: Batches;
  #uses: LookUse[];
  #effect: Effect;
  #order = DEFAULT_ORDER;

  constructor(instance: Instance, batches: Batches, isSpawned = false) {
    this.isSpawned = isSpawned;
    this.instance = instance;
    this.#batches = batches;
    this.#effect = instance.effect;
    this.#uses = batches.usesFor(instance, DEFAULT_ORDER);
  }

  onStateChange(): void {
    const batches = this.#batches;
    if (this.instance.effect !== this.#effect) this.reorder();
    if (this.instance.state !== 'live') {
      if (batches.plays.delete(this)) for (const use of this.#uses) batches.release(use);
    } else if (!batches.plays.has(this)) {
      batches.plays.add(this);
      for (const use of this.#uses) batches.acquire(use);
      this.route();
    }
  }

  /** Moves the play to the batches of its effect, for nodes of this order. */
  reorder(order = this.#order): void {
    const batches = this.#batches;
    const earlier = this.#uses;
    this.#order = order;
    this.#effect = this.instance.effect;
    // An effect that cannot be drawn throws here, and is then left without routes.
    this.#uses = [];
    try {
      this.#uses = batches.usesFor(this.instance, order);
    } finally {
      if (batches.plays.has(this)) this.#moveFrom(earlier);
    }
  }

  /** The new batches come first, so that those which stay in use are kept. */
  #moveFrom(earlier: LookUse[]): void {
    const batches = this.#batches;
    for (const use of this.#uses) batches.acquire(use);
    this.route();
    for (const use of earlier) batches.release(use);
  }

  /** Sends each emitter to the batch that its look is in now. */
  route(): void {
    const uses = this.#uses;
    for (let index = 0; index < uses.length; index++) {
      this.#batches.list.route(this.instance, index, uses[index].batch?.source ?? null);
    }
  }
}
