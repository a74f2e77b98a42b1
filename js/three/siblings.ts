// Children of a parent in whose list the order means nothing. three.js' own `remove` searches the list and shifts it,
// so ending many plays would take the square of their number.
import type { Object3D } from 'three';

interface Sibling extends Object3D {
  /** Only a hint, since anyone may change the list. */
  placeAmongSiblings?: number;
}

export function addSibling(parent: Object3D, child: Sibling): void {
  child.placeAmongSiblings = parent.children.length;
  parent.add(child);
}

export function removeSibling(parent: Object3D, child: Sibling): void {
  const children: Sibling[] = parent.children;
  const hint = child.placeAmongSiblings ?? 0;
  // Removing an earlier child in the usual way moves this one toward the front, and never far.
  const near = children.lastIndexOf(child, hint);
  const place = near < 0 ? children.indexOf(child) : near;
  if (place < 0) return;
  const last = children.pop()!;
  if (last !== child) children[place] = last;
  last.placeAmongSiblings = place;
  child.parent = null;
  child.dispatchEvent({ type: 'removed' });
  parent.dispatchEvent({ type: 'childremoved', child });
}
