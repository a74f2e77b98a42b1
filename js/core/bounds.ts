import { SharedBounds } from './generated/emberwake.js';
import { shared } from './runtime.js';

/** A box with the shape of a three.js `Box3`. When it is empty, `min` is above `max`. */
export interface Bounds {
  min: { x: number; y: number; z: number };
  max: { x: number; y: number; z: number };
}

/** Copies the box that the latest wasm call shared. */
export function takeBounds(target: Bounds = { min: { x: 0, y: 0, z: 0 }, max: { x: 0, y: 0, z: 0 } }): Bounds {
  const { min, max } = target;
  const numbers = shared();
  min.x = numbers[SharedBounds.min_x];
  min.y = numbers[SharedBounds.min_y];
  min.z = numbers[SharedBounds.min_z];
  max.x = numbers[SharedBounds.max_x];
  max.y = numbers[SharedBounds.max_y];
  max.z = numbers[SharedBounds.max_z];
  return target;
}
