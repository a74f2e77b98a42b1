// Arithmetic on value generators. What is no generator passes through, for the core to repair or refuse.
import { type Json, isObject } from '../shared/json.js';
import { numberLike } from './part.js';

/** The keys on the way to a generator's outputs. */
const OUTPUT_KEYS = /^(value|[abxyz]|p[0-3]|curve[12]|functions?|angle[XYZ]?)$/;

/** A generator with `change` applied to its outputs. That is exact if `change` is linear. */
export function mapValue(value: unknown, change: (output: number) => number): unknown {
  if (Array.isArray(value)) return value.map((item) => mapValue(item, change));
  if (!isObject(value)) {
    const output = numberLike(value);
    // Adding 0 turns -0 into the 0 that JSON would store.
    return Number.isNaN(output) ? value : change(output) + 0;
  }
  const changed = ([key, item]: [string, unknown]) => [key, OUTPUT_KEYS.test(key) ? mapValue(item, change) : item];
  return Object.fromEntries(Object.entries(value).map(changed));
}

export function times(value: unknown, factor: number): unknown {
  return factor === 1 ? value : mapValue(value, (output) => output * factor);
}

export function outputsOf(value: unknown): number[] {
  const outputs: number[] = [];
  mapValue(value, (output) => outputs.push(output));
  return outputs;
}

export const isZero = (value: unknown): boolean => !outputsOf(value).some(Boolean);
export const isConstant = (value: unknown): boolean => new Set(outputsOf(value)).size <= 1;
export const mean = (numbers: number[]): number => numbers.reduce((sum, item) => sum + item, 0) / (numbers.length || 1);

/** A generator that stays what `value` is at 0. */
export function atStart(value: unknown): unknown {
  if (!isObject(value)) return value;
  if (value.type === 'RandomBetweenCurves') return [atStart(value.curve1), atStart(value.curve2)];
  return value.type === 'PiecewiseBezier' ? (outputsOf(value)[0] ?? 0) : value;
}

const isRotation = (value: unknown): value is Json =>
  isObject(value) && ['Euler', 'AxisAngle', 'RandomQuat'].includes(value.type as string);

/** What a sprite makes of an angle or a rotation. */
export function angleAboutZ(value: unknown): unknown {
  if (!isRotation(value)) return value;
  if (value.type === 'RandomQuat') return [0, 2 * Math.PI];
  return value.type === 'Euler' ? (value.angleZ ?? 0) : times(value.angle ?? 0, outputsOf(value.axis)[2] ?? 0);
}

/** A rotation as it appears in the mirror. `undefined` for an angle. */
export function mirrorRotation(value: unknown): Json | undefined {
  if (!isRotation(value)) return undefined;
  const [x = 0, y = 1, z = 0] = outputsOf(value.axis);
  if (value.type === 'AxisAngle') return { ...value, axis: [0 - x, 0 - y, z] };
  return value.type === 'Euler'
    ? { ...value, angleX: times(value.angleX, -1), angleY: times(value.angleY, -1) }
    : value;
}
