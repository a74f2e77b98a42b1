import { BufferAttribute, BufferGeometry, type InstancedInterleavedBuffer, InterleavedBufferAttribute } from 'three';
import type { DrawLayout } from '../core/index.js';
import { copyOf, isInstanced } from './attributes.js';
import type { Look } from './look.js';

/** One trail segment: `x` picks its start or end, and `y` the side. */
function segmentGeometry(): BufferGeometry {
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(new Float32Array([0, 1, 0, 0, -1, 0, 1, 1, 0, 1, -1, 0]), 3))
    .setAttribute('uv', new BufferAttribute(new Float32Array([0, 0, 0, 1, 1, 0, 1, 1]), 2))
    .setIndex([0, 1, 2, 2, 1, 3]);
}

let segment: BufferGeometry | undefined;

/** What each record of a look is drawn with. */
export function shapeOf({ spec, geometry }: Look): BufferGeometry {
  return spec.renderMode === 'trail' ? (segment ??= segmentGeometry()) : geometry;
}

/** A copy of the shape, with records as instanced attributes. Disposing frees GPU buffers, so the shape's are not shared. */
export function batchParts(
  shape: BufferGeometry,
  records: InstancedInterleavedBuffer,
  layout: DrawLayout,
): BufferGeometry {
  const { index, attributes, drawRange } = shape;
  const { count } = attributes.position;
  const parts = new BufferGeometry();
  parts.setIndex(index?.clone() ?? Array.from({ length: count }, (_, vertex) => vertex));
  parts.setDrawRange(drawRange.start, drawRange.count);
  for (const name in attributes) parts.setAttribute(name, copyOf(attributes[name]));
  if (!attributes.uv) parts.setAttribute('uv', new BufferAttribute(new Float32Array(count * 2), 2));
  if (!attributes.normal) parts.computeVertexNormals();
  for (const [name, { size, offset }] of Object.entries(layout.attributes)) {
    parts.setAttribute(name, new InterleavedBufferAttribute(records, size, offset));
  }
  // Only a shader can place these vertices. Renderers go by the index, while exporters and exact bounds go by the
  // count, and so find nothing where they would find one shape at the origin.
  for (const attribute of Object.values(parts.attributes)) {
    if (!isInstanced(attribute)) Object.defineProperty(attribute, 'count', { value: 0 });
  }
  return parts;
}
