// Reading a three.js geometry, without importing three.js.
import { refuse } from './refuse.js';

export interface Attribute {
  count: number;
  itemSize: number;
  getX(index: number): number;
  getY(index: number): number;
  getZ(index: number): number;
  getW(index: number): number;
}

export interface Geometry {
  attributes: Record<string, Attribute | undefined>;
  index: Attribute | null;
  morphAttributes: { position?: Attribute[] };
  morphTargetsRelative: boolean;
  groups: { start: number; count: number; materialIndex?: number }[];
}

const GETTERS = ['getX', 'getY', 'getZ', 'getW'] as const;

/** `width` numbers per item, however they are packed. Parts that it lacks are 1. */
export function numbersOf(attribute: Attribute, width: number): Float32Array {
  const numbers = new Float32Array(attribute.count * width).fill(1);
  GETTERS.slice(0, Math.min(width, attribute.itemSize ?? width)).forEach((getter, part) => {
    for (let item = 0; item < attribute.count; item++) numbers[item * width + part] = attribute[getter](item);
  });
  return numbers;
}

/** Nine numbers per triangle. */
export function trianglesOf(geometry: unknown, name = 'shape.geometry'): Float32Array {
  const { attributes, index } = geometry as Partial<Geometry>;
  const position = attributes?.position ?? refuse(name, geometry, 'use a BufferGeometry with positions');
  const positions = numbersOf(position, 3);
  const triangles = new Float32Array(Math.floor((index ?? position).count / 3) * 9);
  for (let corner = 0; corner < triangles.length / 3; corner++) {
    const vertex = index ? index.getX(corner) : corner;
    for (let axis = 0; axis < 3; axis++) triangles[corner * 3 + axis] = positions[vertex * 3 + axis];
  }
  return triangles;
}

const ids = new WeakMap<object, number>();
let nextId = 0;

/** Text that changes when one of these attributes or textures is replaced, or has `needsUpdate` set. */
export function stampOf(...sources: unknown[]): string {
  const stamps = sources.map((source) => {
    if (typeof source !== 'object' || source === null) return source;
    if (!ids.has(source)) ids.set(source, nextId++);
    const { version, data } = source as { version?: number; data?: { version?: number } };
    return `${ids.get(source)}:${version ?? data?.version}`;
  });
  return stamps.join();
}
