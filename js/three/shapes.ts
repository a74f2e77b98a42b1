// The geometry of a look that has a pivot or several shapes.
import { BufferAttribute, BufferGeometry } from 'three';
import type { EmitterLook } from '../core/index.js';
import { READERS, copyOf } from './attributes.js';

/** A sprite's Z is the direction to the camera, which only a shader knows. */
export function depthPivotOf({ pivot, recordKind }: EmitterLook): number {
  return recordKind === 'mesh' ? 0 : pivot[2];
}

/** A mesh whose orientation is relative to the camera. */
export function facesView({ renderMode, renderAlignment }: EmitterLook): boolean {
  return renderMode === 'mesh' && renderAlignment === 'view';
}

/**
 * One geometry of all the shapes, moved by the pivot. With several, each vertex has a `shapeShare`: the range of
 * `particleRandom` for which it is drawn.
 */
export function joinShapes(shapes: BufferGeometry[], spec: EmitterLook): BufferGeometry {
  const { pivot } = spec;
  if (shapes.length === 1 && !pivot.some(Boolean)) return shapes[0];
  const parts = [...new Set(shapes)].map((shape) => {
    // Quantised positions would have no room for the pivot.
    const part = new BufferGeometry().copy(shape).setAttribute('position', copyOf(shape.attributes.position));
    if (!part.attributes.normal) part.computeVertexNormals();
    return { part, share: shapes.filter((other) => other === shape).length / shapes.length };
  });
  const joined = parts.length === 1 ? parts[0].part : merge(parts);
  return joined.translate(pivot[0], pivot[1], pivot[2] - depthPivotOf(spec));
}

function merge(parts: { part: BufferGeometry; share: number }[]): BufferGeometry {
  const merged = new BufferGeometry();
  const indices: number[] = [];
  const total = parts.reduce((sum, { part }) => sum + part.attributes.position.count, 0);
  const attributeOf = (name: string, size: number): BufferAttribute => {
    // A shape without vertex colours is white.
    const blank = (): Float32Array => new Float32Array(total * size).fill(Number(name === 'color'));
    if (!merged.attributes[name]) merged.setAttribute(name, new BufferAttribute(blank(), size));
    return merged.attributes[name] as BufferAttribute;
  };
  let first = 0;
  let low = 0;
  for (const { part, share } of parts) {
    const { index, attributes, drawRange } = part;
    const { count } = attributes.position;
    for (const [name, source] of Object.entries(attributes)) {
      const { array, itemSize } = attributeOf(name, source.itemSize);
      READERS.slice(0, Math.min(itemSize, source.itemSize)).forEach((read, axis) => {
        for (let vertex = 0; vertex < count; vertex++) array[(first + vertex) * itemSize + axis] = source[read](vertex);
      });
    }
    for (let vertex = 0; vertex < count; vertex++) attributeOf('shapeShare', 2).setXY(first + vertex, low, low + share);
    const end = Math.min(index?.count ?? count, drawRange.start + drawRange.count);
    for (let at = drawRange.start; at < end; at++) indices.push(first + (index?.getX(at) ?? at));
    first += count;
    low += share;
  }
  return merged.setIndex(indices);
}
