// Turns the images and curves that shapes are given into numbers, which can be stored.
import type { Json } from '../shared/json.js';
import { refuse } from '../shared/refuse.js';
import { pictureOf } from './picture.js';

const CURVE_SEGMENTS = 256;

interface Curve {
  getSpacedPoints?(segments: number): { x: number; y: number; z?: number }[];
}

export function withPixels({ image, ...shape }: Json, name: string): Json {
  const texture = image as Json;
  // A data texture's first row is drawn at the bottom.
  const flips = Boolean(texture.isDataTexture && !texture.flipY);
  const picture = pictureOf(texture.isTexture ? texture.image : image, flips);
  return { ...shape, ...(picture ?? refuse(name, image, 'use RGBA data, or an image of this origin that has loaded')) };
}

export function withPoints({ curve, ...shape }: Json, name: string): Json {
  const points = (curve as Curve).getSpacedPoints?.(CURVE_SEGMENTS) ?? refuse(name, curve, 'use a three.js Curve');
  return { ...shape, points: points.map(({ x, y, z = 0 }) => [x, y, z]) };
}
