// `Object3D.traverse` holds on to each list of children and to its length, so a callback that removes a child breaks
// it. Disposing of a node or a renderer does remove children, and `traverse` is how scenes are disposed of.
import type { Object3D } from 'three';

let walks = 0;
const spared = new Set<Object3D>();

type Visit = (object: Object3D) => unknown;

/** Calls one of the traversals of `Object3D`, which {@link spareWalks} then knows to be under way. */
export function walk(object: Object3D, traversal: (visit: Visit) => void, visit: Visit): void {
  walks++;
  try {
    traversal.call(object, visit);
  } finally {
    if (--walks === 0 && spared.size > 0) spared.clear();
  }
}

/** Before a child is removed: leaves the present list of children to the traversals that may hold it. */
export function spareWalks(parent: Object3D | null): void {
  if (walks === 0 || !parent || spared.has(parent)) return;
  spared.add(parent);
  parent.children = [...parent.children];
}
