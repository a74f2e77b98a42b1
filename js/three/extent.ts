// Where a batch's records are. What runs every frame reads only a bounded sample of them.
import { Box3, Sphere, Vector3 } from 'three';
import type { DrawLayout } from '../core/index.js';

const PLACE_SAMPLES = 32;
const MIRROR_SAMPLES = 256;
/** A sample's mean is taken for a true move when it is this many standard errors away. */
const SURE_MOVE = 3;
/** Places within a trail's point, and within `particleStretch`. */
const WIDTH = 3;
const LENGTH_FACTOR = 3;

const point = /* @__PURE__ */ new Vector3();
const mean = /* @__PURE__ */ new Vector3();

export class Extent {
  /** About the middle of the particles, and their usual reach from it. */
  readonly cloud = new Sphere();
  readonly #stride: number;
  readonly #position: number;
  readonly #size: number;
  /** How many numbers from there on are sizes. */
  readonly #axes: number;
  readonly #layout: DrawLayout;
  readonly #reach: number;
  #round = 0;

  /** `reach` is how far the vertices of the records' shape lie from its origin. */
  constructor(layout: DrawLayout, reach: number) {
    const { particlePosition, particleSize, particleQuaternion, trailStart } = layout.attributes;
    this.#layout = layout;
    this.#reach = trailStart ? 0.5 : reach;
    this.#stride = layout.stride;
    this.#position = (trailStart ?? particlePosition).offset;
    this.#size = trailStart ? trailStart.offset + WIDTH : particleSize.offset;
    this.#axes = trailStart ? 1 : particleQuaternion ? 3 : 2;
  }

  /** Moves the cloud to the records, of which there must be some. */
  follow(records: Float32Array, count: number): void {
    const step = Math.ceil(count / PLACE_SAMPLES);
    const origin = this.cloud.center;
    let samples = 0;
    let squares = 0;
    let sizes = 0;
    mean.set(0, 0, 0);
    for (let record = step >> 1; record < count; record += step) {
      const at = record * this.#stride;
      mean.add(point.fromArray(records, at + this.#position).sub(origin));
      squares += point.lengthSq();
      sizes += Math.abs(records[at + this.#size]);
      samples++;
    }
    const move = mean.divideScalar(samples).lengthSq();
    const variance = Math.max(squares / samples - move, 0);
    // Following the noise of the sample would make the order of two clouds in one place flicker.
    if (step === 1 || move * samples > SURE_MOVE ** 2 * variance) origin.add(mean);
    this.cloud.radius = Math.sqrt(variance) + (sizes / samples) * this.#reach;
  }

  /** Whether a sample holds a mirrored particle. Each call takes another sample. */
  findsMirrored(records: Float32Array, count: number): boolean {
    const step = Math.ceil(count / MIRROR_SAMPLES);
    this.#round = (this.#round + 1) % step;
    for (let record = this.#round; record < count; record += step) {
      const at = record * this.#stride + this.#size;
      let isMirrored = false;
      for (let axis = 0; axis < this.#axes; axis++) if (records[at + axis] < 0) isMirrored = !isMirrored;
      if (isMirrored) return true;
    }
    return false;
  }

  /** A box that holds every record. */
  measure(records: Float32Array, count: number): Box3 {
    const reach = this.#reach;
    const { trailEnd, particleStretch } = this.#layout.attributes;
    const box = new Box3();
    const hold = (at: number, radius: number): void => {
      box.expandByPoint(point.fromArray(records, at).addScalar(radius));
      box.expandByPoint(point.subScalar(2 * radius));
    };
    for (let at = 0; at < count * this.#stride; at += this.#stride) {
      let size = 0;
      for (let axis = 0; axis < this.#axes; axis++) size = Math.max(size, Math.abs(records[at + this.#size + axis]));
      let radius = size * reach;
      if (trailEnd) hold(at + trailEnd.offset, Math.abs(records[at + trailEnd.offset + WIDTH]) * reach);
      if (particleStretch) {
        const stretch = at + particleStretch.offset;
        const length = point.fromArray(records, stretch).length() + Math.abs(records[stretch + LENGTH_FACTOR]);
        radius += size * (reach + 0.5) * length;
      }
      hold(at + this.#position, radius);
    }
    return box;
  }
}
