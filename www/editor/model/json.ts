import { type Json, isObject } from '../../../js/shared/json';

export { type Json, isObject };
export type Path = readonly (string | number)[];

export function getAt(root: unknown, path: Path): unknown {
  return path.reduce((value, key) => (value as Json | undefined)?.[key], root);
}

/** Makes the objects on the way. `undefined` removes the key, or the item of a list. */
export function setAt(root: object, path: Path, value: unknown): void {
  const parent = path.slice(0, -1).reduce((owner, key) => (owner[key] ??= {}) as Json, root as Json);
  const key = path.at(-1)!;
  if (value !== undefined) parent[key] = value;
  else if (Array.isArray(parent)) parent.splice(Number(key), 1);
  else delete parent[key];
}

/** As the engine's messages write it: `emitters[0].shape.radius`. */
export function pathText(path: Path): string {
  return path.map((key, place) => (typeof key === 'number' ? `[${key}]` : place ? `.${key}` : key)).join('');
}

/** The path with which such a message begins. */
export function pathIn(message: string): Path {
  const [start] = /^[\w.[\]]*/.exec(message)!;
  return (start.match(/\w+/g) ?? []).map((key) => (/^\d+$/.test(key) ? Number(key) : key));
}

export function eachObject(value: unknown, visit: (object: Json) => void): void {
  if (typeof value !== 'object' || value === null) return;
  if (isObject(value)) visit(value);
  else if (typeof (value as unknown[])[0] === 'number') return;
  for (const item of Object.values(value)) eachObject(item, visit);
}

/** `next`, with each part that equals the same part of `previous` replaced by it. So `===` tells what has changed. */
export function sharing<Value>(previous: unknown, next: Value): Value {
  if (previous === next || typeof next !== 'object' || typeof previous !== 'object' || !next || !previous) return next;
  if (Array.isArray(previous) !== Array.isArray(next)) return next;
  const old = previous as Json;
  const entries = Object.entries(next).map(([key, item]) => [key, sharing(old[key], item)] as const);
  const isSame = entries.length === Object.keys(old).length && entries.every(([key, item]) => old[key] === item);
  if (isSame) return previous as Value;
  return (Array.isArray(next) ? entries.map(([, item]) => item) : Object.fromEntries(entries)) as Value;
}

export const isEqual = (a: unknown, b: unknown): boolean => sharing(a, b) === a;

export function uniqueName(wanted: string, taken: readonly unknown[]): string {
  let name = wanted;
  for (let count = 2; taken.includes(name); count++) name = `${wanted.replace(/ \d+$/, '')} ${count}`;
  return name;
}

/** A name with no space in it, as parameters and attributes need. */
export function uniqueKey(wanted: string, taken: readonly string[]): string {
  let key = wanted;
  for (let count = 2; taken.includes(key); count++) key = `${wanted}${count}`;
  return key;
}

export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

/** Without the noise that arithmetic on a pointer's place leaves in the last digits. */
export const tidy = (value: number, digits = 4): number => Number(value.toPrecision(digits));

/** For places and angles, which should be exactly 0 when they are nearly so. */
export const rounded = (value: number): number => Number(value.toFixed(4)) + 0;
