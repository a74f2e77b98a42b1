import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  InstancedBufferAttribute,
  type InstancedBufferGeometry,
  Sphere,
} from 'three';
import { checkOptions, flag } from '../core/arguments.js';
import { isObject } from '../core/attachments.js';
import { takeBounds } from '../core/bounds.js';
import { COLUMNS, type ColumnName } from '../core/columns.js';
import { Emitter } from '../core/emitter.js';
import { StoreCall } from '../core/generated/emberwake.js';
import { refuse } from '../core/refuse.js';
import { ParticleStore } from '../core/store.js';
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

class Binding {
  readonly #store: ParticleStore;
  readonly #geometry: BufferGeometry;
  readonly #instanced: boolean;
  /** Each attribute's name and column. */
  readonly #names: [string, string][];
  readonly #reach: number;
  readonly #box = new Box3();
  readonly #sphere = new Sphere();
  #attributes: BufferAttribute[] = [];
  #capacity = -1;
  #boundsAreStale = true;

  constructor(
    readonly emitter: Emitter | undefined,
    store: ParticleStore,
    geometry: BufferGeometry,
    names: [string, string][],
  ) {
    this.#store = store;
    this.#geometry = geometry;
    this.#names = names;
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
    store.watchers.push(this.follow);
    this.follow();
  }

  #measure(): void {
    if (!this.#boundsAreStale) return;
    this.#boundsAreStale = false;
    this.#box.makeEmpty();
    if (this.#capacity > 0) {
      this.#store.call(StoreCall.Bounds, this.#reach);
      takeBounds(this.#box);
    }
    this.#box.getBoundingSphere(this.#sphere);
  }

  readonly follow = (): void => {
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
  };

  /** three.js cannot resize an attribute, and remembers the largest instance count until the geometry is disposed. */
  #replaceAttributes(capacity: number): void {
    const store = this.#store;
    if (this.#capacity >= 0 || this.#instanced) this.#geometry.dispose();
    this.#capacity = capacity;
    this.#attributes = this.#names.map(([name, column], index) => {
      const width = capacity
        ? store.column(column).length / capacity
        : (this.#attributes[index]?.itemSize ?? COLUMNS[column as ColumnName] ?? 1);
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
    this.#store.watchers.splice(this.#store.watchers.indexOf(this.follow), 1);
    this.#geometry.dispose();
    for (const [name] of this.#names) this.#geometry.deleteAttribute(name);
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
  const store = source instanceof Emitter ? source.store : source;
  if (!(store instanceof ParticleStore))
    refuse('source', source, 'pass an emitter, such as instance.emitters[0], or a store');
  if (!(geometry instanceof BufferGeometry)) refuse('geometry', geometry, 'pass a BufferGeometry');
  if (!isObject(attributes)) refuse('attributes', attributes, 'pass an object, such as { velocity: true }');
  flag('smooth', smooth);

  const previous = { previousPosition: smooth, previousColor: smooth, previousSize: smooth };
  const wanted = Object.entries({ position: true, color: true, size: true, ...previous, ...attributes });
  const names = wanted.flatMap(([column, name]): [string, string][] => {
    if (!name) return [];
    if (name !== true && typeof name !== 'string') refuse(`attributes.${column}`, name, 'use true, false or a name');
    store.column(column);
    if (column === 'progress') store.keepProgress();
    if (column === 'previousVelocity') store.keepPreviousVelocity();
    const usual =
      'isInstancedBufferGeometry' in geometry ? `instance${column[0].toUpperCase()}${column.slice(1)}` : column;
    return [[typeof name === 'string' ? name : usual, column]];
  });
  bindings.get(geometry)?.release();
  bindings.set(geometry, new Binding(source instanceof Emitter ? source : undefined, store, geometry, names));
  return geometry;
}
