// Textures that hold data and not a picture: noise, and smoke as it is lit from six sides.
import { DataTexture, LinearFilter, LinearMipmapLinearFilter, MathUtils, RepeatWrapping } from 'three';
import { bell, clouds, hash } from './noise';

const { clamp, smoothstep } = MathUtils;

/** `texel` takes a column and a row, and gives RGBA from 0 to 1. */
function bytesOf(size: number, texel: (x: number, y: number) => number[]): Uint8Array {
  const bytes = new Uint8Array(size * size * 4);
  for (let at = 0; at < size * size; at++) {
    const parts = texel(at % size, Math.floor(at / size));
    parts.forEach((part, index) => (bytes[at * 4 + index] = clamp(part, 0, 1) * 255));
  }
  return bytes;
}

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}

/** Its bytes are made when it is first drawn, so that the gallery opens at once. */
function dataMap(name: string, size: number, bytes: () => Uint8Array): DataTexture {
  const texture = new DataTexture(null, size, size);
  Object.defineProperty(texture.image, 'data', { get: once(bytes) });
  const filters = { magFilter: LinearFilter, minFilter: LinearMipmapLinearFilter, generateMipmaps: true };
  const wraps = { wrapS: RepeatWrapping, wrapT: RepeatWrapping };
  return Object.assign(texture, filters, wraps, { name, needsUpdate: true });
}

const painted = (name: string, texel: (x: number, y: number) => number[]): DataTexture =>
  dataMap(name, 128, () => bytesOf(128, texel));

/** Two unrelated noises, in red and green, that tile. */
export const noise = painted('noise', (x, y) => {
  const at = (u: number, v: number): number => (clouds(u / 32, v / 32, 4) - 0.5) * 1.7 + 0.5;
  return [at(x, y), at(y + 45, x + 77), 0, 1];
});

/** For `cellDome`: bright at the borders of its cells, and in a band across it. */
export const cells = painted('cells', (x, y) => {
  const toBorder = x / 127;
  const band = Math.exp(-(((y / 127 - 0.5) * 9) ** 2));
  const line = smoothstep(toBorder, 0.86, 0.97);
  return [1, 1, 1, 0.03 + toBorder ** 4 * 0.08 + line * 0.22 + band * (0.08 + toBorder ** 3 * 0.3 + line * 0.4)];
});

/** The voxels along each side of a puff. */
const SIDE = 64;
const LUMPS = 260;
const STRIDES = [1, SIDE, SIDE * SIDE];

/** A lump of smaller lumps, as the density of each voxel. */
function puff(seed: number): Float32Array {
  const density = new Float32Array(SIDE ** 3);
  for (let lump = 0; lump < LUMPS; lump++) {
    const heading = [0, 1, 2].map((axis) => bell(lump, seed * 3 + axis));
    const outward = (lump / LUMPS) ** 0.3;
    const radius = SIDE * (0.28 - outward * 0.24 + hash(lump, seed + 50) ** 3 * 0.07);
    const [x, y, z] = heading.map((part) => SIDE * (0.5 + (part / Math.hypot(...heading)) * outward * 0.36));
    const first = (middle: number): number => Math.ceil(Math.max(middle - radius, 0));
    const end = (middle: number): number => Math.min(middle + radius, SIDE);
    for (let k = first(z); k < end(z); k++) {
      for (let j = first(y); j < end(y); j++) {
        for (let i = first(x); i < end(x); i++) {
          const within = 1 - ((i - x) ** 2 + (j - y) ** 2 + (k - z) ** 2) / radius ** 2;
          if (within > 0) density[i + (j + k * SIDE) * SIDE] += within * within;
        }
      }
    }
  }
  return density;
}

/** The share of a light along an axis that reaches each voxel. `way` is 1 if it comes from the axis' far end. */
function lightThrough(density: Float32Array, axis: number, way: number, thickness: number): Float32Array {
  const light = new Float32Array(density.length);
  const [across, up] = STRIDES.filter((_, other) => other !== axis);
  const stride = -way * STRIDES[axis];
  for (let ray = 0; ray < SIDE * SIDE; ray++) {
    let at = (ray % SIDE) * across + Math.floor(ray / SIDE) * up + (way > 0 ? (SIDE - 1) * STRIDES[axis] : 0);
    for (let step = 0, share = 1; step < SIDE; step++, at += stride) {
      light[at] = share;
      if (density[at] > 0) share /= 1 + density[at] * thickness;
    }
  }
  return light;
}

/** The positive and the negative sheet of four puffs. Z points away from the camera. */
const sixWaySheets = once(() => {
  const puffs = [0, 1, 2, 3].map((seed) => {
    const density = puff(seed);
    const lights = [1, -1].map((way) => [0, 1, 2].map((axis) => lightThrough(density, axis, way, 0.22)));
    return { seen: lightThrough(density, 2, -1, 0.4), lights };
  });
  return [0, 1].map((side) =>
    bytesOf(2 * SIDE, (x, y) => {
      const { seen, lights } = puffs[Math.floor(x / SIDE) + 2 * Math.floor(y / SIDE)];
      const sums = [1e-4, 1e-4, 1e-4];
      let alpha = 1e-4;
      let openness = 0;
      for (let at = (x % SIDE) + (y % SIDE) * SIDE; at + STRIDES[2] < seen.length; at += STRIDES[2]) {
        const share = seen[at] - seen[at + STRIDES[2]];
        alpha += share;
        for (const [alongX, alongY] of lights) openness += share * (alongX[at] + alongY[at]);
        for (let axis = 0; axis < 3; axis++) sums[axis] += share * lights[side][axis][at];
      }
      // Light from the front reaches all that is seen, and would leave it flat. Hollows get less of it.
      if (side === 1) sums[2] *= 0.35 + (openness / alpha) * 0.35;
      return [...sums.map((sum) => sum / alpha), side === 0 ? alpha : 0];
    }),
  );
});

const [positiveMap, negativeMap] = ['positive', 'negative'].map((name, side) =>
  dataMap(name, 2 * SIDE, () => sixWaySheets()[side]),
);

/** The keys of an emitter of smoke that is lit from six sides. */
export const sixWaySmoke = {
  sixWay: { positiveMap, negativeMap },
  uTileCount: 2,
  vTileCount: 2,
  startTileIndex: [0, 3.99],
};
