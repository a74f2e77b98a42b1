// An effect's parameters, and checking the values that a game gives them.
import { numberIn } from '../shared/checks.js';
import { refuse } from '../shared/refuse.js';
import { colorOf, shareVector } from './arguments.js';
import type { ParameterValue, VectorLike } from './notations.js';
import { share, shared } from './runtime.js';

/** A parameter as its effect declares it. */
export interface Parameter {
  readonly name: string;
  readonly type: 'number' | 'vector' | 'color';
  /** A number, `[x, y, z]` or linear RGBA. */
  readonly default: number | readonly number[];
  readonly min?: number;
  readonly max?: number;
}

/** Values by the names of their parameters. One that is `undefined` is left as it is. */
export type ParameterValues = Readonly<Record<string, ParameterValue | undefined>>;

export type Declarations = Record<string, Omit<Parameter, 'name'>>;

const WIDTHS = { number: 1, vector: 3, color: 4 };
/** The core keeps this many parts of every value. */
const PARTS = 4;

/** The parameters of one effect, in the core's order. */
export class ParameterList {
  readonly items: readonly Parameter[];
  readonly #slots: Map<unknown, number>;

  constructor(emitters: readonly { parameters: Declarations }[]) {
    const declared = new Map(emitters.flatMap(({ parameters }) => Object.entries(parameters)));
    this.items = Object.freeze(Array.from(declared, ([name, declaration]) => Object.freeze({ name, ...declaration })));
    this.#slots = new Map(this.items.map(({ name }, slot) => [name, slot]));
  }

  slotOf(name: string): number {
    return this.#slots.get(name) ?? this.#refuse(name);
  }

  #refuse(name: string): never {
    const names = this.items.map((item) => JSON.stringify(item.name)).join(', ');
    return refuse('parameter', name, names ? `use one of ${names}` : 'this effect declares no `parameters`');
  }

  /** Checks a value and puts it in the shared buffer. A number, a vector or a `Color` allocates nothing. */
  share(slot: number, value: ParameterValue): void {
    const { name, type } = this.items[slot];
    if (type === 'color') return shareColor(name, value);
    const numbers = shared();
    numbers[1] = numbers[2] = numbers[3] = 0;
    if (type === 'vector') shareVector(name, value as VectorLike, 0);
    else numbers[0] = numberIn(name, value);
  }

  /** The value that the core has shared. */
  take(slot: number): number | number[] {
    const width = WIDTHS[this.items[slot].type];
    return width === 1 ? shared()[0] : Array.from(shared().subarray(0, width));
  }

  /** Checks all the values, and returns a copy of each with its slot. */
  read(values: ParameterValues): [slot: number, parts: Float64Array][] {
    if (typeof values !== 'object' || values === null) refuse('parameters', values, 'use an object');
    return Object.entries(values).flatMap(([name, value]) => {
      const slot = this.slotOf(name);
      if (value === undefined) return [];
      this.share(slot, value);
      return [[slot, shared().slice(0, PARTS)]];
    });
  }
}

function shareColor(name: string, value: ParameterValue): void {
  const color = value as { isColor?: boolean; r: number; g: number; b: number } | null;
  if (!color?.isColor) return share(colorOf(name, value));
  const numbers = shared();
  numbers[0] = numberIn(name, color.r);
  numbers[1] = numberIn(name, color.g);
  numbers[2] = numberIn(name, color.b);
  numbers[3] = 1;
}
