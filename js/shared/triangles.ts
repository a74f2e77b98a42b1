import { refuse } from './refuse.js';

interface Attribute {
  count: number;
  getX(index: number): number;
  getY(index: number): number;
  getZ(index: number): number;
}

/** Nine numbers per triangle of a three.js geometry. */
export function trianglesOf(geometry: unknown): Float32Array {
  const { attributes, index } = geometry as { attributes?: { position?: Attribute }; index?: Attribute | null };
  const position = attributes?.position ?? refuse('shape.geometry', geometry, 'use a BufferGeometry with positions');
  const triangles = new Float32Array(Math.floor((index ?? position).count / 3) * 9);
  for (let corner = 0; corner < triangles.length / 3; corner++) {
    const vertex = index ? index.getX(corner) : corner;
    triangles.set([position.getX(vertex), position.getY(vertex), position.getZ(vertex)], corner * 3);
  }
  return triangles;
}
