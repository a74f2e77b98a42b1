// Which keys the inspector shows, and which it folds away.
import type { Json } from './json';
import { EMITTER, type Schema, formsOf, hintsOf, keysOf } from './schema';

/** Every shape has these, and they would bury its own keys. */
const RARE_SHAPE_KEYS = new Set(['position', 'rotation', 'scale', 'speed']);
const SHAPES = formsOf(EMITTER.properties!.shape);

export function isRare(form: Schema, key: string): boolean {
  if (hintsOf(form.properties![key]).rare) return true;
  return RARE_SHAPE_KEYS.has(key) && SHAPES.includes(form);
}

/** Whether a key of `owner` means anything beside its other keys, and in its emitter's render mode. */
export function applies(form: Schema, key: string, owner: Json, renderMode: unknown): boolean {
  const schema = form.properties![key];
  const { modes } = hintsOf(schema);
  if (modes) return modes.includes(String(renderMode));
  // A matrix is another way to write a position, a rotation and a scale.
  if (hintsOf(schema).control === 'matrix') return key in owner;
  const rivals = form.dependencies?.[key]?.not.required ?? [];
  if (rivals.some((rival) => rival in owner)) return false;
  const isFixedGroup = schema.properties !== undefined && schema.default !== undefined;
  return !isFixedGroup || keysOf(schema).some((inner) => applies(schema, inner, {}, renderMode));
}
