// What new things start with where the schema's default would be refused, or would show nothing.
import type { Json } from './json';

const S_BEND = [
  [0, 0, 0],
  [1, 0, 1],
  [-1, 0, 2],
  [0, 0, 3],
];

/** At the eight corners of its box, X fastest: a whirl about Y. */
const WHIRL = [-1, 1].flatMap((z) => [-1, 1].flatMap(() => [-1, 1].flatMap((x) => [z, 0, -x])));

/** By the `type` of a behaviour, a shape or a collider. */
export const FIRST_VALUES: Record<string, Json | undefined> = {
  FollowPath: { points: S_BEND },
  VectorField: { vectors: WHIRL, size: [4, 4, 4] },
  curve: { points: S_BEND },
  image: { pixels: [255, 255, 255, 255] },
};

/** By the key of a list. */
export const FIRST_ITEMS: Record<string, Json | undefined> = {
  emissionBursts: { count: 30 },
};
