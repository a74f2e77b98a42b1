import type { Draft } from './draft.js';
import type { Setting } from './setting.js';

/** What a behaviour does on the GPU. Its statements work on `p`, and find its progress through life in `t`. */
export interface Twin {
  /** Runs once on a newborn that is in simulation space. `act.matrix` is then its source's. */
  birth?: string;
  step?: string;
  /** Runs after the step's move, and amends it. */
  steer?: string;
  /** Only the last behaviour that sets a look has a say in it. */
  look?: Look;
}

export interface Look {
  sets: 'size' | 'color' | 'tile';
  /** An expression in `x`, `age` and `p`, without the play's tint and size scale. */
  formula: string;
  /** What a step reads it at. Without this it follows from age, and is worked out when it is drawn. */
  readAt?: string;
}

export type Twins = Record<string, (draft: Draft, behavior: Setting) => Twin>;
