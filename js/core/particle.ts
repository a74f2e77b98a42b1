import { COLUMNS, type ColumnName } from './columns.js';
import type { GeneratorMemory } from './notations.js';

/** @internal What a particle needs of its store. */
export interface RowSource extends Readonly<Record<ColumnName, Float32Array>> {
  readonly scalars: Float64Array;
  /** The columns of the generators' samples. */
  sampleColumns(): Float32Array[];
}

/** Three numbers of one row, read and written in place. */
export interface RowVector {
  x: number;
  y: number;
  z: number;
  set(x: number, y: number, z: number): void;
}

/** A row's colour, as `r, g, b, a` and as `x, y, z, w`. */
export interface RowColor extends Record<'r' | 'g' | 'b' | 'a' | 'x' | 'y' | 'z' | 'w', number> {
  set(r: number, g: number, b: number, a: number): void;
}

function alias(target: object, key: string, column: () => { [index: number]: number }, index: number): void {
  Object.defineProperty(target, key, {
    get: () => column()[index],
    set(value: number) {
      column()[index] = value;
    },
    enumerable: true,
  });
}

/** A handle on one row of a store. Every property reads and writes the columns. */
export class Particle {
  declare readonly position: RowVector;
  declare readonly velocity: RowVector;
  declare readonly size: RowVector;
  declare readonly startSize: RowVector;
  declare readonly previousPosition: RowVector;
  declare readonly previousSize: RowVector;
  declare readonly previousVelocity: RowVector;
  declare readonly color: RowColor;
  declare readonly startColor: RowColor;
  declare readonly previousColor: RowColor;
  declare age: number;
  declare life: number;
  declare speedModifier: number;
  declare rotation: number;
  declare uvTile: number;
  declare readonly id: number;
  readonly #store: RowSource;
  readonly #row: number;

  /** @internal */
  constructor(store: RowSource, row: number) {
    this.#store = store;
    this.#row = row;
    ['age', 'life', 'speedModifier'].forEach((key, part) => alias(this, key, () => store.scalars, row * 3 + part));
    for (const [name, width] of Object.entries(COLUMNS)) {
      const column = (): Float32Array => store[name as ColumnName];
      if (width === 1) alias(this, name, column, row);
      else if (name !== 'scalars') {
        const vector = { set: (...parts: number[]) => column().set(parts.slice(0, width), row * width) };
        [...(width === 4 ? 'xyzwrgba' : 'xyz')].forEach((key, part) =>
          alias(vector, key, column, row * width + (part % 4)),
        );
        Object.assign(this, { [name]: vector });
      }
    }
  }

  /** A copy of the row's samples, in the order they were claimed. Empty in a store that stands alone. */
  get memory(): GeneratorMemory {
    return this.#store.sampleColumns().map((samples) => samples[this.#row]);
  }

  /** Sets the row's samples to 0. */
  reset(): void {
    for (const samples of this.#store.sampleColumns()) samples[this.#row] = 0;
  }
}
