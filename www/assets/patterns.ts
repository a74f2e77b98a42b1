// Noise that repeats after 1 in both directions. A flipbook reads it millions of times, so it comes from tables.
import { MathUtils } from 'three';
import { hash } from '../kit/noise';

const { euclideanModulo, lerp, smootherstep } = MathUtils;
const SIZE = 256;
const WRAP = SIZE - 1;

type Pattern = (x: number, y: number) => number;

/** Fills its table at the first reading, and stretches the values to go from 0 to 1. */
function tabulated(prepare: () => Pattern): Pattern {
  let table: Float32Array | undefined;
  function fill(): Float32Array {
    const pattern = prepare();
    const values = new Float32Array(SIZE * SIZE).map((_, at) =>
      pattern((at % SIZE) / SIZE, Math.floor(at / SIZE) / SIZE),
    );
    const least = values.reduce((a, b) => Math.min(a, b));
    const most = values.reduce((a, b) => Math.max(a, b));
    return values.map((value) => (value - least) / (most - least));
  }
  return (x, y) => {
    table ??= fill();
    const column = Math.floor(x * SIZE);
    const row = Math.floor(y * SIZE);
    const left = column & WRAP;
    const right = (column + 1) & WRAP;
    const below = (row & WRAP) * SIZE;
    const above = ((row + 1) & WRAP) * SIZE;
    const across = x * SIZE - column;
    return lerp(
      lerp(table[below + left], table[below + right], across),
      lerp(table[above + left], table[above + right], across),
      y * SIZE - row,
    );
  };
}

/** Gradient noise about 0, on a grid of `cells` by `cells`. */
function waves(cells: number): Pattern {
  const angles = Array.from({ length: cells * cells }, (_, corner) => hash(corner, cells) * 2 * Math.PI);
  const [cosines, sines] = [angles.map(Math.cos), angles.map(Math.sin)];
  function slope(column: number, row: number, x: number, y: number): number {
    const corner = (column % cells) + (row % cells) * cells;
    return cosines[corner] * (x * cells - column) + sines[corner] * (y * cells - row);
  }
  return (x, y) => {
    const column = Math.floor(x * cells);
    const row = Math.floor(y * cells);
    const across = smootherstep(x * cells - column, 0, 1);
    return lerp(
      lerp(slope(column, row, x, y), slope(column + 1, row, x, y), across),
      lerp(slope(column, row + 1, x, y), slope(column + 1, row + 1, x, y), across),
      smootherstep(y * cells - row, 0, 1),
    );
  };
}

/** Scatters a point in each cell of a grid. `measure` takes the distances to the nearest two, in cells. */
function scattered(cells: number, measure: (nearest: number, next: number) => number): Pattern {
  const points = Array.from({ length: cells * cells }, (_, cell) => ({ x: hash(cell, cells), y: hash(cell, -cells) }));
  return (x, y) => {
    let nearest = Infinity;
    let next = Infinity;
    for (let row = Math.floor(y * cells) - 1; row <= y * cells + 1; row++) {
      for (let column = Math.floor(x * cells) - 1; column <= x * cells + 1; column++) {
        const point = points[euclideanModulo(column, cells) + euclideanModulo(row, cells) * cells];
        const squared = (column + point.x - x * cells) ** 2 + (row + point.y - y * cells) ** 2;
        next = Math.min(next, Math.max(nearest, squared));
        nearest = Math.min(nearest, squared);
      }
    }
    return measure(Math.sqrt(nearest), Math.sqrt(next));
  };
}

function layered(layers: Pattern[], gain: number): Pattern {
  return (x, y) => layers.reduceRight((finer, layer) => layer(x, y) + finer * gain, 0);
}

/** Soft clouds with fine detail. */
export const mist = tabulated(() => layered([4, 8, 16, 32, 64].map(waves), 0.52));

/** Round lumps upon lumps, like a cauliflower. */
export const billows = tabulated(() =>
  layered(
    [5, 11, 23].map((cells) => scattered(cells, (nearest) => -nearest * nearest)),
    0.42,
  ),
);

/** 0 along the walls between cells, and highest in their middles. */
export const cells = tabulated(() => scattered(7, (nearest, next) => next - nearest));
