// Joins a mesh's parts into the records of `src/shape/mesh.rs`, and keeps the result for the next play.
import { refuse } from '../shared/refuse.js';
import type { Effect } from './effect.js';
import { RawModel } from './generated/emberwake.js';
import { type MeshLike, type Part, type Texture, type Vertices, partsOf } from './mesh-parts.js';
import { pictureOf } from './picture.js';
import { checked } from './runtime.js';

/** Where each field lies, in words of 4 bytes. */
export const enum Vertex {
  Position = 0,
  FirstMorph = 3,
  Weights = 4,
  Joints = 8,
  Uv = 10,
  Color = 12,
  Length = 16,
}

const MAX_TRIANGLES = 500_000;
/** Of joints, of materials and of morph targets. */
const MAX_COUNT = 4096;
export const NO_MAP = 0xffff;
/** Per geometry: one for each way of dressing and stretching it. */
const KEPT_MODELS = 8;
/** By three.js' number for a wrapping, less 1000. */
const PERIODS = [1, 0, 2];
const SRGB_ENCODING = 3001;

/** Where a part's joints, materials and morph targets begin in a pose, in lanes of four numbers. */
export interface PlacedPart extends Part {
  firstJoint: number;
  firstMaterial: number;
  firstMorph: number;
}

export interface Model {
  mesh: MeshLike;
  raw: RawModel;
  withMaps: boolean;
  parts: PlacedPart[];
  update?(): void;
}

interface Built {
  raw: RawModel;
  hasUnreadMap: boolean;
}

const kept = new WeakMap<object, Map<string, Built>>();

function placeIn(name: string, place: number, count: number): number {
  return place >= 0 && place < count
    ? Math.floor(place)
    : refuse(`one of mesh.${name}`, place, `keep them below ${count}`);
}

function areaOf(positions: ArrayLike<number>, corners: number[], scale: number[]): number {
  const edge = (corner: number, axis: number): number =>
    (positions[corners[corner] * 3 + (axis % 3)] - positions[corners[0] * 3 + (axis % 3)]) * scale[axis % 3];
  const across = (axis: number): number => edge(1, axis) * edge(2, axis + 1) - edge(2, axis) * edge(1, axis + 1);
  const area = Math.sqrt(across(0) ** 2 + across(1) ** 2 + across(2) ** 2);
  return area < 1e38 ? area : 0;
}

class Builder {
  readonly #vertices: Float32Array;
  readonly #words: Uint32Array;
  readonly #halves: Uint16Array;
  #vertexCount = 0;
  #mostWeights = 1;
  readonly #triangles: number[] = [];
  readonly #areas: number[] = [];
  /** Each is an offset and a target. The first stands for none. */
  readonly #morphs = [0, 0, 0, 0];
  readonly #maps: object[] = [];
  readonly #mapPlaces = new Map<Texture, number>();

  constructor(
    vertexCount: number,
    readonly jointCount: number,
  ) {
    this.#vertices = new Float32Array(vertexCount * Vertex.Length);
    this.#words = new Uint32Array(this.#vertices.buffer);
    this.#halves = new Uint16Array(this.#vertices.buffer);
  }

  add(part: PlacedPart, data: Vertices, withMaps: boolean): void {
    const { positions, indices, groups } = data;
    const count = Math.floor(positions.length / 3);
    const first = this.#vertexCount;
    for (let vertex = 0; vertex < count; vertex++) this.#addVertex(part, data, vertex);
    const cornerCount = indices?.length ?? count;
    for (const { start, count: length, materialIndex = 0 } of groups ?? [{ start: 0, count: cornerCount }]) {
      if (!part.materials[materialIndex]) continue;
      const { map } = part.materials[materialIndex];
      const uvs = withMaps && map && data.uvsFor?.(map);
      const material = (part.firstMaterial - this.jointCount * 4) / 2 + materialIndex;
      const paint = material + (uvs ? this.#placeOf(map) : NO_MAP) * 0x10000;
      for (let corner = start; corner + 3 <= Math.min(start + length, cornerCount); corner += 3) {
        const corners = [corner, corner + 1, corner + 2].map((at) => placeIn('indices', indices?.[at] ?? at, count));
        this.#areas.push(areaOf(positions, corners, part.scale));
        this.#triangles.push(first + corners[0], first + corners[1], first + corners[2], paint);
        if (uvs) for (const vertex of corners) this.#setUv(first + vertex, uvs[vertex * 4], uvs[vertex * 4 + 1], map);
      }
    }
  }

  #addVertex(part: PlacedPart, { positions, colors, joints, weights, morphs = [] }: Vertices, vertex: number): void {
    const at = this.#vertexCount++ * Vertex.Length;
    for (let lane = 0; lane < 4; lane++) {
      const from = vertex * 4 + lane;
      const weight = weights ? weights[from] : Number(lane === 0);
      const joint = placeIn('joints', weight && joints ? joints[from] : 0, part.jointCount);
      if (weight) this.#mostWeights = Math.max(this.#mostWeights, lane + 1);
      if (lane < 3) this.#vertices[at + Vertex.Position + lane] = positions[vertex * 3 + lane];
      this.#vertices[at + Vertex.Weights + lane] = weight;
      this.#vertices[at + Vertex.Color + lane] = colors?.[from] ?? 1;
      this.#halves[(at + Vertex.Joints) * 2 + lane] = part.firstJoint / 4 + joint;
    }
    const { length } = this.#morphs;
    morphs.forEach((offsets, target) => {
      const [x, y, z] = [offsets[vertex * 3], offsets[vertex * 3 + 1], offsets[vertex * 3 + 2]];
      if (x || y || z) this.#morphs.push(x, y, z, part.firstMorph + target);
    });
    if (this.#morphs.length === length) return;
    this.#words[at + Vertex.FirstMorph] = length / 4;
    this.#morphs.push(0, 0, 0, 0);
  }

  #setUv(vertex: number, u: number, v: number, { matrix: { elements }, flipY }: Texture): void {
    const at = vertex * Vertex.Length + Vertex.Uv;
    const up = elements[1] * u + elements[4] * v + elements[7];
    this.#vertices[at] = elements[0] * u + elements[3] * v + elements[6];
    this.#vertices[at + 1] = flipY ? 1 - up : up;
  }

  #placeOf(map: Texture): number {
    if (!this.#mapPlaces.has(map)) {
      const picture = pictureOf(map.image);
      const isSrgb = map.colorSpace === 'srgb' || map.encoding === SRGB_ENCODING;
      const periods = { periodU: PERIODS[map.wrapS - 1000], periodV: PERIODS[map.wrapT - 1000] };
      this.#mapPlaces.set(map, picture ? this.#maps.push({ ...picture, ...periods, isSrgb }) - 1 : NO_MAP);
    }
    return this.#mapPlaces.get(map)!;
  }

  finish(poseLength: number): Built {
    if (this.#areas.length === 0) refuse('the number of triangles in mesh', 0, 'give it a visible Mesh that has some');
    const records = {
      vertices: this.#vertices,
      triangles: new Float32Array(Uint32Array.from(this.#triangles).buffer),
      morphs: Float32Array.from(this.#morphs),
      areas: Float32Array.from(this.#areas),
      maps: this.#maps,
      jointCount: this.jointCount,
      mostWeights: this.#mostWeights,
    };
    return { raw: checked(RawModel.read(records, poseLength)), hasUnreadMap: this.#mapPlaces.size > this.#maps.length };
  }
}

function total<Item>(noun: string, items: Item[], limit: number, countOf: (item: Item) => number): number {
  const sum = items.reduce((count, item) => count + countOf(item), 0);
  return sum <= limit ? sum : refuse(`the number of ${noun} in mesh`, sum, `the limit is ${limit}`);
}

function build(parts: PlacedPart[], jointCount: number, poseLength: number, withMaps: boolean): Built {
  const data = parts.map((part) => part.read());
  total('triangles', data, MAX_TRIANGLES, ({ indices, positions }) =>
    Math.floor((indices?.length ?? positions.length / 3) / 3),
  );
  const vertexCount = total('vertices', data, 3 * MAX_TRIANGLES, ({ positions }) => Math.floor(positions.length / 3));
  const builder = new Builder(vertexCount, jointCount);
  parts.forEach((part, index) => builder.add(part, data[index], withMaps));
  return builder.finish(poseLength);
}

export function needsMaps(effect: Effect): boolean {
  return effect.compile().emitters.some(({ shape }) => shape.type === 'mesh' && shape.inheritColor);
}

/** Throws if it is no mesh, or too large. */
export function modelOf(mesh: MeshLike, effect: Effect): Model {
  if (!effect.compile().emitters.some(({ shape }) => shape.type === 'mesh'))
    effect.addWarning("A play's mesh has no effect unless an emitter has shape: { type: 'mesh' }");
  const withMaps = needsMaps(effect);
  const { parts, update } = partsOf(mesh);
  const jointCount = total('bones and meshes', parts, MAX_COUNT, (part) => part.jointCount);
  const materialCount = total('materials', parts, MAX_COUNT, (part) => part.materials.length);
  total('morph targets', parts, MAX_COUNT, (part) => part.morphCount);

  const next = { firstJoint: 0, firstMaterial: jointCount * 4, firstMorph: jointCount * 4 + materialCount * 2 };
  const largest = Math.max(...parts.flatMap(({ scale }) => scale));
  const placed = parts.map((part) => {
    // Rounded, so that plays on one geometry find the same model however each is turned.
    const scale = part.scale.map((axis) => Number((axis / largest || 1).toPrecision(3)));
    const result = { ...part, ...next, scale };
    next.firstJoint += part.jointCount * 4;
    next.firstMaterial += part.materials.length * 2;
    next.firstMorph += part.morphCount;
    return result;
  });

  const owner = parts[0]?.owner ?? mesh;
  const models = kept.get(owner) ?? new Map<string, Built>();
  const stamp = [withMaps, ...placed.map((part) => [part.stamp, part.scale])].join(' ');
  const built = models.get(stamp) ?? build(placed, jointCount, next.firstMorph, withMaps);
  kept.set(owner, models.set(stamp, built));
  if (models.size > KEPT_MODELS) models.delete(models.keys().next().value!);
  if (built.hasUnreadMap) effect.addWarning("A map of a play's mesh has not loaded, or cannot be read; it is left out");
  return { mesh, raw: built.raw, withMaps, parts: placed, update };
}
