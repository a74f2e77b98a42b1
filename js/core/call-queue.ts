/** A call that a script has made. */
export interface QueuedCall {
  action: () => unknown;
  /** The play or draw list that it concerns. Without one, it concerns the world. */
  target: object | undefined;
  /** It removes, rewinds or copies plays, and so cannot be made while one of them has steps left to take. */
  needsRest: boolean;
  /** How far the script's clock was past its step, in steps. */
  lag: number;
}

/** Keeps calls until they may be made, and gives them out in order. */
export class CallQueue {
  readonly #fresh: QueuedCall[] = [];
  /** These wait for the world's rest, and make the later calls on their targets wait too. */
  readonly #held: QueuedCall[] = [];
  readonly #heldTargets = new Set<object | undefined>();

  get isEmpty(): boolean {
    return this.#fresh.length + this.#held.length === 0;
  }

  add(call: QueuedCall): void {
    this.#fresh.push(call);
  }

  /** The calls that may be made between two steps of one play. */
  takeReady(): QueuedCall[] {
    const targets = this.#heldTargets;
    return this.#fresh.splice(0).filter((call) => {
      if (call.needsRest) targets.add(call.target);
      const waits = targets.has(call.target) || targets.has(undefined);
      if (waits) this.#held.push(call);
      return !waits;
    });
  }

  takeAll(): QueuedCall[] {
    this.#heldTargets.clear();
    return this.#held.splice(0).concat(this.#fresh.splice(0));
  }
}
