import { checkOptions, isList, numberIn, vectorOf } from '../shared/checks.js';
import { refuse } from '../shared/refuse.js';
import { colorOf } from './arguments.js';
import { Extent, OverrideExtents } from './generated/emberwake.js';
import type { ColorLike, VectorLike } from './notations.js';

/** Replaces what the emitter would have given. Each is one value for all, or a typed array with one per particle. */
export interface EmitOverrides {
  /** In the space of the emitter's columns: the world's if it has `worldSpace`. */
  position?: VectorLike;
  /** In the same space. */
  velocity?: VectorLike;
  /** Seconds. */
  life?: number | ArrayLike<number>;
  /** A number, `[x, y, z]`, or a typed array with 1 or 3 numbers per particle. */
  size?: number | VectorLike;
  /** A colour, or a typed array with 4 linear numbers per particle. */
  color?: ColorLike;
}

/** The numbers per particle of each override, and where the core looks for its extent. */
const OVERRIDES = {
  position: { width: 3, extent: OverrideExtents.position },
  velocity: { width: 3, extent: OverrideExtents.velocity },
  life: { width: 1, extent: OverrideExtents.life },
  size: { width: 3, extent: OverrideExtents.size },
  color: { width: 4, extent: OverrideExtents.color },
};
const KEYS = Object.keys(OVERRIDES) as (keyof EmitOverrides)[];

function withoutBigInts(list: ArrayLike<number>): ArrayLike<number> {
  return typeof list[0] === 'bigint' ? Array.from(list, Number) : list;
}

function perAxis(sizes: ArrayLike<number>): Float64Array {
  const axes = new Float64Array(sizes.length * 3);
  for (let index = 0; index < axes.length; index++) axes[index] = sizes[Math.floor(index / 3)];
  return axes;
}

function overrideNumbers(key: keyof EmitOverrides, value: unknown, count: number): ArrayLike<number> {
  const { width } = OVERRIDES[key];
  if (value === undefined) return [];
  if (typeof value === 'number' && (key === 'life' || key === 'size')) return Array(width).fill(value);
  if (!isList(value)) {
    if (key === 'color') return colorOf(key, value as ColorLike);
    return key === 'life' ? [numberIn(key, value, 0)] : vectorOf(key, value);
  }
  // The core checks a typed array's numbers, much faster.
  const isTyped = !Array.isArray(value);
  const numbers = isTyped ? withoutBigInts(value) : value.map((number: unknown) => numberIn(key, number));
  if (key === 'size' && numbers.length === count && (isTyped || count !== 3)) return perAxis(numbers);
  if (key === 'color' && numbers.length === 3) return [...Array.from(numbers), 1];
  if (numbers.length === width || numbers.length === count * width) return numbers;
  return refuse(key, value, `give ${width} numbers, or ${width} for each of the ${count} particles`);
}

/** All overrides as one list of numbers, and the `OverrideExtents` that tell them apart. */
export function packOverrides(overrides: EmitOverrides, count: number): { numbers: Float64Array; extents: number[] } {
  checkOptions('overrides', overrides, KEYS);
  const lists = KEYS.map((key) => overrideNumbers(key, overrides[key], count));
  const numbers = new Float64Array(lists.reduce((length, list) => length + list.length, 0));
  const extents: number[] = [];
  let filled = 0;
  lists.forEach((list, index) => {
    const { extent } = OVERRIDES[KEYS[index]];
    numbers.set(list, filled);
    extents[extent + Extent.start] = filled;
    filled += list.length;
    extents[extent + Extent.end] = filled;
  });
  return { numbers, extents };
}
