import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  InstancedBufferAttribute,
  type InstancedBufferGeometry,
  Sphere,
} from 'three';
import { type ColumnName, type Emitter, ParticleStore } from '../core/index.js';
import { checkOptions, flag } from '../shared/checks.js';
import { isObject } from '../shared/json.js';
import { refuse } from '../shared/refuse.js';
import { keepLive, upload } from './live-array.js';
import { reachOf } from './reach.js';

/** Settings of {@link bindGeometry}. */
export interface BindOptions<Geometry extends BufferGeometry = BufferGeometry> {
  /** Your own geometry, plain or instanced. */
  geometry?: Geometry;
  /**
   * By column: `true` binds it under its default name, a string under that name, and `false` not at all.
   * `position`, `color` and `size` are bound unless you say otherwise.
   */
  attributes?: { [Column in ColumnName | (string & {})]?: string | boolean };
  /** Also binds `previousPosition`, `previousColor` and `previousSize`, for a shader that uses `stepFraction`. */
  smooth?: boolean;
}

const bindings = new WeakMap<BufferGeometry, Binding>();

/** The emitter that a geometry is bound to. */
export function boundEmitter(geometry: BufferGeometry): Emitter | undefined {
  return bindings.get(geometry)?.emitter;
}

interface BoundColumn {
  attribute: string;
  column: string;
  width: number;
}

class Binding {
  readonly #store: ParticleStore;
  readonly #geometry: BufferGeometry;
  readonly #instanced: boolean;
  readonly #columns: BoundColumn[];
  readonly #stopFollowing: () => void;
  readonly #reach: number;
  readonly #box = new Box3();
  readonly #sphere = new Sphere();
  #attributes: BufferAttribute[] = [];
  /** That of the present attributes, once there are any. */
  #capacity: number | undefined;
  #boundsAreStale = true;

  constructor(
    readonly emitter: Emitter | undefined,
    store: ParticleStore,
    geometry: BufferGeometry,
    columns: BoundColumn[],
  ) {
    this.#store = store;
    this.#geometry = geometry;
    this.#columns = columns;
    this.#instanced = 'isInstancedBufferGeometry' in geometry;
    this.#reach = this.#instanced ? reachOf(geometry) : 0.5;
    // three.js computes bounds once, and would then cull particles that have moved on.
    for (const [key, bounds] of [
      ['boundingBox', this.#box],
      ['boundingSphere', this.#sphere],
    ] as const) {
      Object.defineProperty(geometry, key, { get: () => (this.#measure(), bounds), set() {}, configurable: true });
    }
    geometry.computeBoundingBox = geometry.computeBoundingSphere = () => void (this.#boundsAreStale = true);
    this.#stopFollowing = store.onChange(() => this.#follow());
    this.#follow();
  }

  #measure(): void {
    if (!this.#boundsAreStale) return;
    this.#boundsAreStale = false;
    if (this.#capacity) this.#store.getBounds(this.#box, this.#reach);
    else this.#box.makeEmpty();
    this.#box.getBoundingSphere(this.#sphere);
  }

  #follow(): void {
    const store = this.#store;
    const capacity = store.disposed ? 0 : store.capacity;
    if (capacity !== this.#capacity) this.#replaceAttributes(capacity);
    const count = capacity && store.count;
    if (this.#instanced) (this.#geometry as InstancedBufferGeometry).instanceCount = count;
    else this.#geometry.setDrawRange(0, count);
    const attributes = this.#attributes;
    for (let index = 0; index < attributes.length; index++)
      upload(attributes[index], count * attributes[index].itemSize);
    this.#boundsAreStale = true;
  }

  /** three.js cannot resize an attribute, and remembers the largest instance count until the geometry is disposed. */
  #replaceAttributes(capacity: number): void {
    const store = this.#store;
    if (this.#capacity !== undefined || this.#instanced) this.#geometry.dispose();
    this.#capacity = capacity;
    this.#attributes = this.#columns.map(({ attribute: name, column, width }) => {
      const blank = new Float32Array(width);
      const view = (): Float32Array => (capacity && !store.disposed ? store.column(column) : blank);
      const attribute = keepLive(
        new (this.#instanced ? InstancedBufferAttribute : BufferAttribute)(view(), width),
        view,
      );
      this.#geometry.setAttribute(name, attribute);
      return attribute;
    });
  }

  release(): void {
    this.#stopFollowing();
    this.#geometry.dispose();
    for (const { attribute } of this.#columns) this.#geometry.deleteAttribute(attribute);
  }
}

/**
 * Makes a store's columns the attributes of a geometry, with no copy. The geometry then follows the count, growth and
 * disposal by itself, and only live rows are uploaded.
 *
 * An attribute is named after its column, or on an instanced geometry `instancePosition`, `instanceColor` and so on.
 * Local-space columns are relative to `emitter.matrix`.
 */
export function bindGeometry<Geometry extends BufferGeometry = BufferGeometry>(
  source: Emitter | ParticleStore,
  geometryOrOptions: Geometry | BindOptions<Geometry> = {},
): Geometry {
  const options = geometryOrOptions instanceof BufferGeometry ? { geometry: geometryOrOptions } : geometryOrOptions;
  checkOptions('options', options, ['geometry', 'attributes', 'smooth']);
  const {
    geometry = new BufferGeometry() as Geometry,
    attributes = {},
    smooth = false,
  } = options as BindOptions<Geometry>;
  const emitter = source instanceof ParticleStore ? undefined : source;
  const store = emitter?.store ?? source;
  if (!(store instanceof ParticleStore))
    refuse('source', source, 'pass an emitter, such as instance.emitters[0], or a store');
  if (!(geometry instanceof BufferGeometry)) refuse('geometry', geometry, 'pass a BufferGeometry');
  if (!isObject(attributes)) refuse('attributes', attributes, 'pass an object, such as { velocity: true }');
  flag('smooth', smooth);

  const previous = { previousPosition: smooth, previousColor: smooth, previousSize: smooth };
  const wanted = Object.entries({ position: true, color: true, size: true, ...previous, ...attributes });
  const columns = wanted.flatMap(([column, name]): BoundColumn[] => {
    if (!name) return [];
    if (name !== true && typeof name !== 'string') refuse(`attributes.${column}`, name, 'use true, false or a name');
    const width = store.columnWidth(column);
    if (column === 'progress') store.keepProgress();
    if (column === 'previousVelocity') store.keepPreviousVelocity();
    const usual =
      'isInstancedBufferGeometry' in geometry ? `instance${column[0].toUpperCase()}${column.slice(1)}` : column;
    return [{ attribute: typeof name === 'string' ? name : usual, column, width }];
  });
  bindings.get(geometry)?.release();
  bindings.set(geometry, new Binding(emitter, store, geometry, columns));
  return geometry;
}
