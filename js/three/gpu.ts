// What a renderer needs of `emberwake/compute`, which it does not import.
import type { Camera } from 'three';
import type { Effect, Instance } from '../core/index.js';

/**
 * Where a play is simulated.
 * - `cpu`: the default.
 * - `gpu`: all of it on the GPU, or an error that names what cannot run there.
 * - `auto`: each large emitter on the GPU if it can be, and the others on the CPU.
 */
export type Processor = 'cpu' | 'gpu' | 'auto';

export const PROCESSORS: readonly Processor[] = ['cpu', 'gpu', 'auto'];

/** One renderer's plays on a GPU. */
export interface GpuPlays<Use> {
  /** Throws if the effect cannot go where it is asked to. Call the result with its new instance. */
  place(effect: Effect, on: Processor): (instance: Instance) => void;
  /** The uses of a play's looks, with those of its emitters on the GPU replaced. */
  usesFor(instance: Instance, uses: Use[]): Use[];
  setVisible(instance: Instance, visible: boolean): void;
  /** Carries out the world's update. Returns the error of a play that has had to end. */
  run(sortsFor: Camera | undefined): unknown;
  dispose(): void;
}
