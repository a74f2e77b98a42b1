// three.js allocates whatever a file's numbers ask for, so they are counted first. docs/limits.md lists these limits.
import { refuse } from '../shared/refuse.js';

const LIMITS = {
  'generated vertices': 300_000,
  'repeated vertices': 4_000_000,
  texels: 2 ** 27,
  lights: 32,
  'keyframe values': 4_000_000,
};

/** What one file may still have three.js build. */
export class FileBudget {
  readonly #left = { ...LIMITS };

  /** Throws, and spends nothing, if there is too little left. */
  spend(what: keyof typeof LIMITS, amount: number): void {
    if (!(amount <= this.#left[what])) {
      throw new Error(`it needs ${Math.ceil(amount)} ${what}, and the limit is ${LIMITS[what]} per file; use fewer`);
    }
    this.#left[what] -= Math.max(amount, 0);
  }
}

/** In place of a list, three.js would take a number or an object's `length` as the length to allocate. */
export function listOf<Item = unknown>(name: string, value: unknown): Item[] {
  return Array.isArray(value) ? value : refuse(name, value, 'use a list');
}

export function sum<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  return items.reduce((total, item) => total + amountOf(item), 0);
}
