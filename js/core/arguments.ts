import { plain } from './plain.js';
import { RawGenerator, GeneratorKind } from './generated/emberwake.js';
import { checked, shared } from './runtime.js';
import type { ColorLike, MatrixLike } from './description.js';
import { refuse } from './refuse.js';

const MAGNITUDE = 1e16;
export const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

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

export function callback<T>(name: string, value: T): T {
  return typeof value === 'function' ? value : refuse(name, value, 'pass a function');
}

/** NaN stands for no seed. */
export function seedOf(seed: unknown): number {
  return seed === undefined ? NaN : numberIn('seed', seed, -Number.MAX_VALUE, Number.MAX_VALUE);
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

export function vectorOf(name: string, value: unknown): number[] {
  const { x, y, z } = (value ?? {}) as Record<string, unknown>;
  const parts = isList(value) ? Array.from(value) : [x, y, z];
  if (parts.length !== 3 || parts[0] === undefined) refuse(name, value, 'use [x, y, z] or a Vector3');
  return parts.map((part, axis) => numberIn(`${name}.${'xyz'[axis]}`, part));
}

/** The core reads colours, so that every notation means the same here as in a description. */
export function colorOf(name: string, value: ColorLike): number[] {
  const json = plain(value, name);
  if (Array.isArray(json) && json.length >= 3 && json.length <= 4) {
    return [0, 1, 2, 3].map((part) => numberIn(name, json[part] ?? 1));
  }
  let reader: RawGenerator;
  try {
    reader = checked(RawGenerator.read(GeneratorKind.Color, { type: 'ConstantColor', color: json ?? NaN }));
  } catch (error) {
    throw new Error((error as Error).message.replace('generator.color', name), { cause: error });
  }
  reader.evaluate(0, 0, 0);
  reader.free();
  return Array.from(shared().subarray(0, 4));
}

export function elementsOf(matrix: MatrixLike): ArrayLike<number> {
  const elements = (matrix as { elements?: unknown } | null)?.elements ?? matrix;
  if (!isList(elements) || elements.length !== 16) refuse('matrix', matrix, 'use 16 numbers or a Matrix4');
  for (let index = 0; index < 16; index++) {
    const number = elements[index];
    if (typeof number !== 'number' || !(Math.abs(number) <= MAGNITUDE)) numberIn(`matrix[${index}]`, number);
  }
  return elements;
}

export function share(numbers: ArrayLike<number>): void {
  const buffer = shared();
  for (let index = 0; index < numbers.length; index++) buffer[index] = numbers[index];
}
