import { BufferAttribute, type InterleavedBufferAttribute } from 'three';

/** The methods that give the parts of an attribute's item, whatever its numbers are stored as. */
export const READERS = ['getX', 'getY', 'getZ', 'getW'] as const;

export const isInstanced = (attribute: object): boolean => 'isInstancedBufferAttribute' in attribute;

/** WebGPURenderer pads narrow numbers by their attribute's count, which a batch hides. They become floats. */
export function copyOf(attribute: BufferAttribute | InterleavedBufferAttribute): BufferAttribute {
  const { array, itemSize, count } = attribute;
  const isWide = array.BYTES_PER_ELEMENT === 4;
  if (attribute instanceof BufferAttribute && (isWide || isInstanced(attribute))) return attribute.clone();
  const read = (_: number, at: number): number => attribute[READERS[at % itemSize]](Math.floor(at / itemSize));
  return new BufferAttribute(new Float32Array(count * itemSize).map(read), itemSize);
}
