import { type BufferAttribute, type InterleavedBuffer, StreamDrawUsage } from 'three';

type Uploadable = BufferAttribute | InterleavedBuffer;

/**
 * Makes `buffer.array` ask `view` on every read, so that it is never a detached view, and gives the buffer one
 * update range for life: `addUpdateRange` allocates, and piles up while an object is hidden.
 */
export function keepLive<Buffer extends Uploadable>(buffer: Buffer, view: () => Float32Array): Buffer {
  // WebGPURenderer assigns the array back to the attribute, so there must be a setter.
  Object.defineProperty(buffer, 'array', { get: view, set() {} });
  // Before updateRanges, three.js had a single range, which is set in `upload`.
  buffer.addUpdateRange?.(0, 1);
  buffer.clearUpdateRanges = () => {};
  // WebGPURenderer uploads all of a DynamicDrawUsage buffer on every render.
  buffer.setUsage(StreamDrawUsage);
  return buffer;
}

/** Uploads the first `numbers` at the next render. */
export function upload(buffer: Uploadable, numbers: number): void {
  // A range of 0 would upload everything.
  if (numbers === 0) return;
  const range = buffer.updateRanges?.[0] ?? (buffer as Uploadable & { updateRange: { count: number } }).updateRange;
  range.count = numbers;
  buffer.needsUpdate = true;
}
