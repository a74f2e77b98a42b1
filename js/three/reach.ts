import type { BufferGeometry } from 'three';
import { MAGNITUDE } from '../shared/checks.js';

/** How far a geometry's vertices lie from its origin. */
export function reachOf({ attributes: { position } }: BufferGeometry): number {
  let reach = position ? 0 : Math.SQRT1_2;
  for (let vertex = 0; vertex < (position?.count ?? 0); vertex++) {
    reach = Math.max(reach, Math.hypot(position.getX(vertex), position.getY(vertex), position.getZ(vertex)) || 0);
  }
  return Math.min(reach, MAGNITUDE);
}
