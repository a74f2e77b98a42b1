import type { BufferGeometry } from 'three';
import { trianglesOf } from '../../../js/shared/triangles';
import { rounded } from '../model/json';

/** Nine numbers per triangle, as shapes and colliders store them. */
export function trianglesIn(geometry: BufferGeometry): number[] {
  return Array.from(trianglesOf(geometry), rounded);
}
