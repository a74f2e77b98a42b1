/**
 * - `pending`: a script has asked for it, and it starts when the step ends.
 * - `live`: the world holds it, whether it is playing, paused or finished.
 * - `freed`: it has finished and freed itself. Its controls do nothing.
 * - `disposed`: it or its world was disposed, or a restore went back to before it. Its controls throw.
 *
 * A restore can make a freed or disposed instance live again.
 */
export type InstanceState = 'pending' | 'live' | 'freed' | 'disposed';

/**
 * What a renderer or a scene graph is told about one instance. Each method is called at once, from within the call
 * that caused it. If `onStateChange` or `onOriginShift` throws, that call still completes, and then throws the error.
 */
export interface InstanceObserver {
  /** Its `state` or its `effect` has changed, or a restore has put back its earlier particles and matrices. */
  onStateChange?(): void;
  /** `emit`, `seek` or `getBounds` is about to use its matrix, so set any move that you have held back. */
  onMatrixNeeded?(): void;
  /**
   * A step is about to end at this time of the play; before the first, it is also called with 0. A matrix that you give
   * to `setEmitterMatrix` here holds for that step alone. It is not called while the play itself is moving.
   */
  onStep?(seconds: number): void;
  /** `world.shiftOrigin` has moved it by this `[x, y, z]`. */
  onOriginShift?(offset: readonly number[]): void;
  /** A snapshot is being taken. Return a function, and each restore of it calls that, just before `onStateChange`. */
  onSnapshot?(): (() => void) | undefined;
  /** An update is beginning, and its `asleep` has changed. Set any move that you have held back. */
  onSleepChange?(): void;
  /** Whether its owner has left the scene. `world.stats.orphans` counts those that say so. */
  isOrphan?(): boolean;
}
