import { oneOf } from '../shared/checks.js';

/**
 * What becomes of a play whose node, or an ancestor of it, is taken out of the scene.
 * - `keep`: it goes on hidden, and shows again if it is put back.
 * - `dispose`: the next update disposes of it.
 * - `playOut`: the next update detaches it where it last was, so that its live particles finish.
 */
export type WhenOrphaned = 'keep' | 'dispose' | 'playOut';

export function checkWhenOrphaned(word: unknown): WhenOrphaned | undefined {
  return word === undefined ? word : oneOf<WhenOrphaned>('whenOrphaned', word, ['keep', 'dispose', 'playOut']);
}
