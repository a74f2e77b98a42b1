// A sample of the particles as they are drawn, each as a ball.
import type { Effect, Emitter } from 'emberwake';
import { MathUtils, Matrix4, type PerspectiveCamera, Sphere, Vector3 } from 'three';
import type { Doc } from '../model/document';
import { type Json, getAt } from '../model/json';
import { peakOf } from '../model/values';

const SAMPLES_PER_EMITTER = 200;
/** How far a quad of size 1 reaches from its centre. */
const QUAD_REACH = 0.5;

export interface Sample {
  /** Its place among the emitters. */
  emitter: number;
  ball: Sphere;
  /** False for a sub-emitter in local space, whose particles are each relative to a run that cannot be read. */
  isPlaced: boolean;
  alpha: number;
  /** The largest of its red, green and blue. */
  brightness: number;
  /** How many particles it stands for. */
  weight: number;
}

export interface Play {
  emitters: readonly Emitter[];
  effect: Effect;
  count: number;
  finished: boolean;
}

const reaches = new WeakMap<Json, number>();

/** How far an emitter's mesh reaches from its centre at size 1. */
function reachOf(doc: Doc, index: number): number {
  const geometry = doc.assets.geometries?.find(({ uuid }) => uuid === doc.emitters[index]?.instancingGeometry);
  if (!geometry) return QUAD_REACH;
  if (!reaches.has(geometry)) {
    const { width = 0, height = 0, radius = 0 } = geometry as Record<string, number>;
    const farthest = Math.abs(peakOf(getAt(geometry, ['data', 'attributes', 'position', 'array'])));
    reaches.set(geometry, Math.max(farthest, width / 2, height / 2, radius) || QUAD_REACH);
  }
  return reaches.get(geometry)!;
}

export function samplesOf({ emitters, effect }: Play, doc: Doc): Sample[] {
  return emitters.flatMap((emitter, index) => {
    const { count, store } = emitter;
    if (count === 0 || !effect.looks[index].visible) return [];
    const toWorld = emitter.worldSpace ? new Matrix4() : new Matrix4().fromArray(emitter.matrix);
    const reach = reachOf(doc, index) * toWorld.getMaxScaleOnAxis();
    const isPlaced = emitter.worldSpace || !doc.emitters[index].onlyUsedByOther;
    const taken = Math.min(count, SAMPLES_PER_EMITTER);
    const { position, size, color } = store;
    return Array.from({ length: taken }, (_, place) => {
      const row = Math.floor((place * count) / taken);
      const centre = new Vector3().fromArray(position, row * 3).applyMatrix4(toWorld);
      const [width, height] = size.subarray(row * 3);
      const [red, green, blue, alpha] = color.subarray(row * 4);
      const ball = new Sphere(centre, Math.max(Math.abs(width), Math.abs(height)) * reach);
      return { emitter: index, ball, isPlaced, alpha, brightness: Math.max(red, green, blue), weight: count / taken };
    });
  });
}

/** Half the height of the picture, one unit in front of the camera. */
export const slopeOf = (camera: PerspectiveCamera): number => Math.tan(MathUtils.degToRad(camera.fov / 2));
