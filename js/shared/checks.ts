// Checks of arguments. Each throws an error that names the field and the remedy.
import { refuse } from './refuse.js';

/** The largest number that the core takes. */
export const MAGNITUDE = 1e16;

export function numberIn(name: string, value: unknown, low = -MAGNITUDE, high = MAGNITUDE): number {
  if (typeof value === 'number' && value >= low && value <= high) return value;
  const [from, to] = [low, high].map((bound) => (Math.abs(bound) === MAGNITUDE ? bound.toExponential() : bound));
  return refuse(name, value, `use a number from ${from} to ${to}`);
}

export function wholeIn(name: string, value: unknown, low: number, high: number): number {
  if (Number.isInteger(value) && (value as number) >= low && (value as number) <= high) return value as number;
  return refuse(name, value, `use a whole number from ${low} to ${high}`);
}

export function flag(name: string, value: unknown): boolean {
  return typeof value === 'boolean' ? value : refuse(name, value, 'use true or false');
}

export function oneOf<Word extends string>(name: string, value: unknown, words: readonly Word[]): Word {
  return words.includes(value as Word) ? (value as Word) : refuse(name, value, `use one of "${words.join('", "')}"`);
}

export function callback<T>(name: string, value: T): T {
  return typeof value === 'function' ? value : refuse(name, value, 'pass a function');
}

export function checkOptions(name: string, options: unknown, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null) refuse(name, options, 'use an object');
  for (const key in options) {
    if (!known.includes(key)) throw new Error(`${name}.${key} is not a known key; use one of ${known.join(', ')}`);
  }
}

export function isList(value: unknown): value is ArrayLike<number> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

/** Several times faster than `Array.from`, which goes through an iterator. */
export function copyOf(list: ArrayLike<number>): number[] {
  return Array.prototype.slice.call(list);
}

/** Asked first where putting the name together for an error would cost more than the check. */
function isInRange(value: unknown): boolean {
  return typeof value === 'number' && Math.abs(value) <= MAGNITUDE;
}

export function vectorOf(name: string, value: unknown): number[] {
  const { x, y, z } = (value ?? {}) as Record<string, unknown>;
  const parts = isList(value) ? copyOf(value) : [x, y, z];
  if (parts.length !== 3 || parts[0] === undefined) refuse(name, value, 'use [x, y, z] or a Vector3');
  for (let axis = 0; axis < 3; axis++) if (!isInRange(parts[axis])) numberIn(`${name}.${'xyz'[axis]}`, parts[axis]);
  return parts as number[];
}

export function elementsOf(matrix: unknown, name = 'matrix'): ArrayLike<number> {
  const elements = (matrix as { elements?: unknown } | null)?.elements ?? matrix;
  if (!isList(elements) || elements.length !== 16) refuse(name, matrix, 'use 16 numbers or a Matrix4');
  for (let index = 0; index < 16; index++) {
    const number = elements[index];
    if (typeof number !== 'number' || !(Math.abs(number) <= MAGNITUDE)) numberIn(`${name}[${index}]`, number);
  }
  return elements;
}

export function checkSeconds(seconds: unknown): void {
  if (typeof seconds !== 'number' || !(seconds >= 0 && seconds < Infinity)) {
    refuse('seconds', seconds, 'pass the time since the last update: finite, and 0 or more');
  }
}
