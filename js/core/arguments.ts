// Arguments that the core reads in a way of its own.
import { MAGNITUDE, isList, numberIn, vectorOf } from '../shared/checks.js';
import { GeneratorKind, RawGenerator } from './generated/emberwake.js';
import type { ColorLike, VectorLike } from './notations.js';
import { plain } from './plain.js';
import { checked, shared } from './runtime.js';

export const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export function seedOf(seed: unknown): number | undefined {
  return seed === undefined ? undefined : numberIn('seed', seed, -Number.MAX_VALUE, Number.MAX_VALUE);
}

/** Checks a vector and puts it in the shared buffer. A good one allocates nothing. */
export function shareVector(name: string, vector: VectorLike, offset: number): void {
  const numbers = shared();
  const isGiven = typeof vector === 'object' && vector !== null && (!isList(vector) || vector.length === 3);
  if (!isGiven) vectorOf(name, vector);
  for (let axis = 0; axis < 3; axis++) {
    const part = isList(vector) ? vector[axis] : axis === 0 ? vector.x : axis === 1 ? vector.y : vector.z;
    if (typeof part !== 'number' || !(Math.abs(part) <= MAGNITUDE)) vectorOf(name, vector);
    numbers[offset + axis] = part;
  }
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
