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
  min.x = numbers[0];
  min.y = numbers[1];
  min.z = numbers[2];
  max.x = numbers[4];
  max.y = numbers[5];
  max.z = numbers[6];
  return target;
}
