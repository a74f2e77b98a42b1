// How the `renderOrder` and `layers` of an emitter, its node and the renderer come together.

/** Those of a node. */
export interface Order {
  readonly renderOrder: number;
  /** A mask of bits. */
  readonly layers: number;
}

const DEFAULT_LAYER = 1;

/** That of a node that has been left as it was, and of a play without one. */
export const DEFAULT_ORDER: Order = { renderOrder: 0, layers: DEFAULT_LAYER };

/** The default layer stands for those of `inherited`, so that `layers.enable` adds a layer and `layers.set` moves to it. */
export function layersOver(own: number, inherited: number): number {
  return (own & ~DEFAULT_LAYER) | (own & DEFAULT_LAYER ? inherited : 0);
}
