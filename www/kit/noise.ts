/** A repeatable number from 0 to 1 for a pair of integers. */
export function hash(x: number, y = 0): number {
  let bits = Math.imul(x + 1, 0x27d4eb2d) ^ Math.imul(y + 1, 0x165667b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** As {@link hash}, but normally distributed about 0. */
export function bell(x: number, y = 0): number {
  return Math.sqrt(-2 * Math.log(1 - hash(x, y))) * Math.cos(2 * Math.PI * hash(x, ~y));
}

function valueNoise(x: number, y: number, period: number): number {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const blend = (from: number, to: number, t: number): number => from + (to - from) * t * t * (3 - 2 * t);
  const along = (line: number): number =>
    blend(hash(column % period, line % period), hash((column + 1) % period, line % period), x - column);
  return blend(along(row), along(row + 1), y - row);
}

/** Four octaves of smooth noise, from 0 to 1. For `x` and `y` of 0 or more it repeats after `period`. */
export function clouds(x: number, y: number, period = Infinity): number {
  let sum = 0;
  for (let scale = 1; scale <= 8; scale *= 2) sum += valueNoise(x * scale + scale, y * scale, period * scale) / scale;
  return sum / 1.875;
}
