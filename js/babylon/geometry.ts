// Reads each kind of geometry into flat lists, and mirrors those.
import { type Json, isObject } from '../shared/json.js';
import { refuse } from '../shared/refuse.js';
import { Part, byUuid, numberLike } from './part.js';
import { type Vector, cross, dot, scaled, sum } from './space.js';

/** The numbers per vertex in each of a QuarksGeometry's lists, and three.js' name for that list. */
const LISTS = {
  positions: { width: 3, name: 'position' },
  normals: { width: 3, name: 'normal' },
  uvs: { width: 2, name: 'uv' },
  uvs2: { width: 2, name: 'uv1' },
  colors: { width: 4, name: 'color' },
};
type ListName = keyof typeof LISTS;
const LIST_NAMES = Object.keys(LISTS) as ListName[];

/** Mirrored. The front of a triangle is three.js' own. */
export type Mesh = { positions: number[]; normals: number[]; indices: number[] } & { [Name in ListName]?: number[] };

/** Per file: those that are made from a few numbers. */
const MAX_GENERATED_VERTICES = 300_000;

const QUAD = {
  positions: [-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0],
  uvs: [0, 0, 1, 0, 1, 1, 0, 1],
  indices: [0, 1, 2, 0, 2, 3],
};

const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index);
const vectorAt = (list: number[], vertex: number): Vector => list.slice(vertex * 3, vertex * 3 + 3);
const toSrgb = (part: number): number => (part <= 0.0031308 ? part * 12.92 : 1.055 * part ** (1 / 2.4) - 0.055);

function plane(part: Part): Json {
  const size = [part.number('width', 1), part.number('height', 1), 0];
  const positions = QUAD.positions.map((number, at) => number * size[at % 3]);
  return { ...QUAD, positions, normals: positions.map((_, at) => Number(at % 3 === 2)) };
}

function sphere(part: Part, spend: (vertices: number) => void): Json {
  const columns = Math.max(3, Math.floor(part.number('widthSegments', 16))) + 1;
  const rows = Math.max(2, Math.floor(part.number('heightSegments', 8))) + 1;
  spend(columns * rows);
  const [west, width] = [part.number('phiStart', 0), part.number('phiLength', 2 * Math.PI)];
  const [north, height] = [part.number('thetaStart', 0), part.number('thetaLength', Math.PI)];
  const places = range(columns * rows).map((at) => [
    (at % columns) / (columns - 1),
    Math.floor(at / columns) / (rows - 1),
  ]);
  const normals = places.flatMap(([across, down]) => {
    const [longitude, fromPole] = [west + across * width, north + down * height];
    return [-Math.cos(longitude) * Math.sin(fromPole), Math.cos(fromPole), Math.sin(longitude) * Math.sin(fromPole)];
  });
  const cells = range(columns * (rows - 1)).filter((at) => at % columns < columns - 1);
  return {
    positions: scaled(normals, part.number('radius', 0.5)),
    normals,
    uvs: places.flatMap(([across, down]) => [across, 1 - down]),
    indices: cells.flatMap((at) => [at + 1, at, at + columns + 1, at, at + columns, at + columns + 1]),
  };
}

function buffers(data: Part): Json {
  const listOf = (attribute: Part): unknown[] => {
    if (!attribute.json.isInterleavedBufferAttribute) return attribute.list('array');
    const shared = data.part('interleavedBuffers').part(String(attribute.text('data')));
    const words = data.part('arrayBuffers').list(String(shared.text('buffer')));
    const numbers = Array.from(new Float32Array(Uint32Array.from(words as number[]).buffer));
    const [stride, first, width] = [
      shared.number('stride', 1),
      attribute.number('offset', 0),
      attribute.number('itemSize', 3),
    ];
    return numbers.filter((_, at) => at % stride >= first && at % stride < first + width);
  };
  const lists = LIST_NAMES.map((name) => [name, listOf(data.part('attributes').part(LISTS[name].name))]);
  return { ...Object.fromEntries(lists), indices: data.part('index').list('array') };
}

function numbersAt(lists: Part, key: string): number[] {
  return lists.list(key).map((item, index) => {
    const number = numberLike(item);
    return Number.isFinite(number) ? number : refuse(`${lists.path}.${key}[${index}]`, item, 'use a number');
  });
}

/** Whether most of its area is wound against its normals. */
function isInsideOut({ positions, normals, indices }: Mesh): boolean {
  let agreement = 0;
  for (let corner = 0; corner < indices.length; corner += 3) {
    const [a, b, c] = indices.slice(corner, corner + 3).map((vertex) => vectorAt(positions, vertex));
    const back = scaled(a, -1);
    agreement += dot(cross(sum(b, back), sum(c, back)), vectorAt(normals, indices[corner]));
  }
  return agreement < 0;
}

function meshOf(lists: Part, trustsWinding: boolean): Mesh {
  const positions = numbersAt(lists, 'positions');
  const count = positions.length / 3;
  if (count < 3 || count % 1) refuse(`${lists.path}.positions`, positions, 'use three numbers for each vertex');
  const given = numbersAt(lists, 'indices');
  const indices = given.length > 0 ? given : range(count);
  indices.length -= indices.length % 3;
  const stray = indices.find((vertex) => vertex < 0 || vertex >= count || vertex % 1);
  if (stray !== undefined) refuse(`one of ${lists.path}.indices`, stray, `use a whole number below ${count}`);
  const mesh: Mesh = { positions, indices, normals: [] };
  for (const name of LIST_NAMES) {
    const list = numbersAt(lists, name);
    if (list.length === count * LISTS[name].width) mesh[name] = list;
    else if (list.length > 0) lists.warn(`has ${name} that do not match its positions; they were skipped`);
  }
  const hasNormals = mesh.normals.length > 0;
  if (!hasNormals) mesh.normals = positions.map((_, at) => Number(at % 3 === 2));
  for (const list of [mesh.positions, mesh.normals]) {
    for (let at = 2; at < list.length; at += 3) list[at] = 0 - list[at];
  }
  if (hasNormals && !trustsWinding && isInsideOut(mesh)) indices.reverse();
  // They are linear, unlike every other colour of the file.
  mesh.colors &&= mesh.colors.map((part, at) => (at % 4 === 3 ? part : toSrgb(part)));
  return mesh;
}

/** What a sprite is drawn with when it has no geometry. */
export function isUnitQuad({ positions, uvs }: Mesh): boolean {
  return String([positions, uvs]) === String([QUAD.positions, QUAD.uvs]);
}

/** A file's geometries. Each is read when it is first asked for. */
export class Geometries {
  /** As three.js JSON: those that are drawn. */
  readonly drawn = new Map<string, Json>();
  readonly #read = new Map<unknown, Mesh | string>();
  readonly #entries: Map<string, Json>;
  readonly #linksRead = new Set<Json>();
  #generated = 0;

  /** @param linked The JSON of each linked file by its URL, or the error that kept it from being read. */
  constructor(
    entries: unknown[],
    readonly linked: ReadonlyMap<string, Json | Error>,
    readonly trustsWinding: boolean,
  ) {
    this.#entries = byUuid(entries);
  }

  /** The geometry with this uuid, or these very lists. If there is none, `user` gets a warning that ends with `outcome`. */
  find(geometry: unknown, user: Part, outcome: string): Mesh | undefined {
    if (!this.#read.has(geometry)) {
      try {
        this.#read.set(geometry, this.#build(geometry, user.warnings));
      } catch (error) {
        this.#read.set(geometry, (error as Error).message);
      }
    }
    const found = this.#read.get(geometry)!;
    if (typeof found !== 'string') return found;
    user.warn(`${outcome}: ${found}`);
  }

  /** The uuid under which three.js will find it. */
  draw(mesh: Mesh, uuid: string): string {
    const attributes = LIST_NAMES.filter((name) => mesh[name]).map((name) => [
      LISTS[name].name,
      { type: 'Float32Array', itemSize: LISTS[name].width, array: mesh[name] },
    ]);
    const index = { type: mesh.positions.length / 3 < 0xffff ? 'Uint16Array' : 'Uint32Array', array: mesh.indices };
    this.drawn.set(uuid, { uuid, type: 'BufferGeometry', data: { attributes: Object.fromEntries(attributes), index } });
    return uuid;
  }

  #build(geometry: unknown, warnings: Set<string>): Mesh {
    if (isObject(geometry)) return meshOf(new Part(geometry, 'geometry', warnings), this.trustsWinding);
    const entry = this.#entries.get(String(geometry)) ?? refuse('its geometry', geometry, 'the file lacks it');
    const part = new Part(entry, JSON.stringify(entry.uuid), warnings);
    const trustsWinding = this.trustsWinding && entry.type === 'QuarksGeometry';
    return meshOf(new Part(this.#listsOf(part), part.path, warnings), trustsWinding);
  }

  #listsOf(part: Part): Json {
    const { type } = part.json;
    if (type === 'BufferGeometry') return buffers(part.part('data'));
    if (type === 'PlaneGeometry') return plane(part);
    if (type === 'SphereGeometry') return sphere(part, (vertices) => this.#spend(vertices));
    if (type !== 'QuarksGeometry') refuse(`${part.path}.type`, type, 'babylon.quarks does not read that');
    const url = linkOf(part.json);
    if (url === undefined) return part.json;
    const file = this.linked.get(url) ?? new Error('pass it to fromBabylon, or use loadAsync');
    if (file instanceof Error) throw new Error(`the linked file ${url} was not read; ${file.message}`);
    // Reading it again for each entry that links to it would multiply a large file.
    if (this.#linksRead.has(file)) this.#spend(Array.isArray(file.positions) ? file.positions.length / 3 : 0);
    this.#linksRead.add(file);
    return file;
  }

  #spend(vertices: number): void {
    if (this.#generated + vertices > MAX_GENERATED_VERTICES) {
      throw new Error(`it needs ${vertices} generated vertices, and the limit is ${MAX_GENERATED_VERTICES} per file`);
    }
    this.#generated += vertices;
  }
}

/** The URL of the file that holds a geometry's lists, if another does. */
export function linkOf({ type, url, positions }: Json): string | undefined {
  return type === 'QuarksGeometry' && typeof url === 'string' && !positions ? url : undefined;
}
