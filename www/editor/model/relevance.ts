// Which keys the inspector shows, and which it folds away. A key that is not named here is simply shown.
import type { Json, Path } from './json';
import { EMITTER, type Schema, formsOf, hintsOf, keysOf, modesOf } from './schema';

/** Mostly what importers set, to follow another engine's formula. */
const RARE_KEYS = new Set([
  'absoluteSpeed',
  'alignToDirection',
  'customData',
  'evenFill',
  'fixedLight',
  'followsPath',
  'fromTip',
  'headOffset',
  'lookAlongVelocity',
  'premultipliedTexture',
  'readAtStepEnd',
  'rotationAxis',
  'scaleHeadings',
  'sortingFudge',
  'srgbColor',
  'startTileIndex',
  'wobble',
]);

/** Every shape has these, and they would bury its own keys. */
const RARE_SHAPE_KEYS = new Set(['position', 'rotation', 'scale', 'speed']);
const SHAPES = formsOf(EMITTER.properties!.shape);

/** Keys that multiply something, and so amount to 1 while they are missing. */
const FACTORS = new Set<unknown>(['scale', 'multiplier', 'intensity', 'cycles']);

export const neutralOf = (path: Path): number | undefined => (FACTORS.has(path.at(-1)) ? 1 : undefined);

export function isRare(form: Schema, key: string): boolean {
  if (hintsOf(form.properties![key]).rare || RARE_KEYS.has(key)) return true;
  return RARE_SHAPE_KEYS.has(key) && SHAPES.includes(form);
}

/** Whether a key of `owner` means anything beside its other keys, and in its emitter's render mode. */
export function applies(form: Schema, key: string, owner: Json, renderMode: unknown): boolean {
  const schema = form.properties![key];
  const modes = modesOf(schema);
  if (modes) return modes.includes(String(renderMode));
  // A matrix is another way to write a position, a rotation and a scale.
  if (hintsOf(schema).control === 'matrix') return key in owner;
  const rivals = form.dependencies?.[key]?.not.required ?? [];
  if (rivals.some((rival) => rival in owner)) return false;
  const isFixedGroup = schema.properties !== undefined && schema.default !== undefined;
  return !isFixedGroup || keysOf(schema).some((inner) => applies(schema, inner, {}, renderMode));
}
