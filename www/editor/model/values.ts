// What the editor needs to know of a value, whichever way it is written.
import { type Json, isObject } from './json';

export interface Piece {
  start: number;
  function: { p0: number; p1: number; p2: number; p3: number };
}

export interface GradientKey<Value> {
  pos: number;
  value: Value;
}

export interface GradientJson {
  type?: 'Gradient';
  color?: { keys: GradientKey<number[]>[] };
  alpha?: { keys: GradientKey<number>[] };
}

export const WHITE = [1, 1, 1, 1];

export const piece = (start: number, p0: number, p1: number, p2: number, p3: number): Piece => ({
  start,
  function: { p0, p1, p2, p3 },
});

/** The numbers that a value generator moves between. */
function numbersIn(value: unknown): number[] {
  if (typeof value === 'number') return [value];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => (key === 'start' ? [] : numbersIn(item)));
}

/** The number of a generator that is farthest from 0. */
export function peakOf(value: unknown, fallback = 0): number {
  const numbers = numbersIn(value);
  return numbers.length > 0 ? numbers.reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a)) : fallback;
}

/** The first colour in a colour generator. */
export function colorIn(value: unknown): number[] | undefined {
  if (Array.isArray(value) && typeof value[0] === 'number') return value.length === 4 ? value : undefined;
  if (!isObject(value) && !Array.isArray(value)) return undefined;
  return Object.values(value as Json)
    .map(colorIn)
    .find(Boolean);
}
