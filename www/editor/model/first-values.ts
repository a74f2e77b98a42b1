// What new things start with where the schema's default would be refused, or would show nothing.
import { presetCurve } from './curves';
import { gradientOf } from './gradients';
import type { Json } from './json';
import { type Schema, blankOf } from './schema';
import { WHITE } from './values';

const S_BEND = [
  [0, 0, 0],
  [1, 0, 1],
  [-1, 0, 2],
  [0, 0, 3],
];

/** At the eight corners of its box, X fastest: a whirl about Y. */
const WHIRL = [-1, 1].flatMap((z) => [-1, 1].flatMap(() => [-1, 1].flatMap((x) => [z, 0, -x])));

/** By the `type` of a behaviour or a shape. */
export const FIRST_VALUES: Record<string, Json | undefined> = {
  FollowPath: { points: S_BEND },
  VectorField: { vectors: WHIRL, size: [4, 4, 4] },
  // A trail's width is otherwise taken as absolute, and a whole unit of it would fill the picture.
  WidthOverLength: { absolute: false, width: { type: 'PiecewiseBezier', functions: presetCurve('Fall', 1) } },
  curve: { points: S_BEND },
  image: { pixels: [255, 255, 255, 255] },
};

/** A collider or a field. One that is made of heights or triangles is refused while it has none. */
export function firstScenery(form: Schema): Json {
  const item = blankOf(form);
  if (form.properties!.heights) item.heights = [0, 0, 0, 0];
  if (form.properties!.triangles) item.triangles = [-1, 0, 1, 1, 0, 1, 0, 0, -1];
  return item;
}

/** A stretched quad whose two factors are 0 has no length. */
export function suitRenderMode(emitter: Json): void {
  const settings = (emitter.rendererEmitterSettings ?? {}) as Json;
  if (emitter.renderMode !== 'stretched' || settings.speedFactor || settings.lengthFactor) return;
  emitter.rendererEmitterSettings = { ...settings, speedFactor: 1, lengthFactor: 1 };
}

/** By the key that holds them: the first item of a list, or a group of keys as it is switched on. */
export const FIRST_BY_KEY: Record<string, Json | undefined> = {
  emissionBursts: { count: 30 },
  colorRamp: { color: gradientOf([[0.3, 0, 0, 1], [1, 0.25, 0, 1], WHITE], [1, 1]) },
};
