// Reads every column of a simulation. It runs in browsers too.

export const FLOAT_COLUMNS = Object.entries({
  position: 3,
  velocity: 3,
  size: 3,
  startSize: 3,
  color: 4,
  startColor: 4,
  previousPosition: 3,
  previousSize: 3,
  previousColor: 4,
  rotation: 1,
  previousRotation: 1,
  uvTile: 1,
});

/** Each column's name and its live part. */
export function liveRows({ store, count }) {
  return [...FLOAT_COLUMNS, ['scalars', 3], ['id', 1]].map(([name, width]) => [
    name,
    store[name].subarray(0, count * width),
  ]);
}

/** A text that differs if any bit of any live row does: the count, then two 32-bit sums. */
export function hashOf(...instances) {
  let [count, low, high] = [0, 1, 2];
  for (const emitter of instances.flatMap((instance) => instance.emitters)) {
    count += emitter.count;
    for (const [, { buffer, byteOffset, byteLength }] of liveRows(emitter)) {
      for (const word of new Uint32Array(buffer, byteOffset, byteLength / 4)) {
        low = Math.imul(low ^ word, 0x01000193) ^ (low >>> 15);
        high = (Math.imul(high, 31) + word + low) | 0;
      }
    }
  }
  return `${count}:${low >>> 0}:${high >>> 0}`;
}
