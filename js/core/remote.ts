/** Where one emitter of a play is simulated. */
export interface Placement {
  /** The emitter's name, or `''`. */
  readonly name: string;
  readonly on: 'cpu' | 'gpu';
  /** Why, in words. */
  readonly reason: string;
}

/** @internal The side of a play that may have emitters on a GPU. */
export interface Remote<Effect> {
  readonly placements: readonly Placement[];
  /** What the GPU last counted of one emitter, or of all. */
  countOf(emitter?: number): number;
  /** Throws if that emitter, or without one any, is on the GPU. */
  forbid(what: string, emitter?: number): void;
  /** Comes before the play takes another effect, and throws if it cannot. */
  prepareFor(effect: Effect): void;
}
