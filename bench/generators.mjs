// Short ways to write three.quarks' value and colour generators as JSON.
export const constant = (value) => ({ type: 'ConstantValue', value });
export const between = (a, b) => ({ type: 'IntervalValue', a, b });

/** Cubic pieces of equal length, each given by its four control values. */
export const curve = (...pieces) => ({
  type: 'PiecewiseBezier',
  functions: pieces.map(([p0, p1, p2, p3], index) => ({ start: index / pieces.length, function: { p0, p1, p2, p3 } })),
});

const rgb = ([r, g, b]) => ({ r, g, b });
const rgba = (color) => ({ ...rgb(color), a: 1 });
const keys = (subType, list) => ({
  type: 'CLinearFunction',
  subType,
  keys: list.map(([pos, value]) => ({ pos, value })),
});

export const solid = (color) => ({ type: 'ConstantColor', color: rgba(color) });
export const colorRange = (a, b) => ({ type: 'ColorRange', a: rgba(a), b: rgba(b) });

/** Both lists hold `[position, value]` pairs. */
export function gradient(colors, alphas) {
  const colorKeys = colors.map(([position, color]) => [position, rgb(color)]);
  return { type: 'Gradient', color: keys('Color', colorKeys), alpha: keys('Number', alphas) };
}

export const burstOf = (count, time = 0) => ({ time, count: constant(count), probability: 1, cycle: 1, interval: 0.1 });
