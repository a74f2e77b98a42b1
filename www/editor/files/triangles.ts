import type { BufferGeometry } from 'three';
import { rounded } from '../model/json';

/** Nine numbers per triangle, as shapes and colliders store them. */
export function trianglesIn(geometry: BufferGeometry): number[] {
  const { position } = (geometry.index ? geometry.toNonIndexed() : geometry).attributes;
  return Array.from({ length: position.count * 3 }, (_, at) =>
    rounded(position.getComponent(Math.floor(at / 3), at % 3)),
  );
}
