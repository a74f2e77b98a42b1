import { callback, numberIn, wholeIn } from '../shared/checks.js';
import { refuse } from '../shared/refuse.js';
import { type Bounds, takeBounds } from './bounds.js';
import { COLUMNS, NOT_FLOAT, type ColumnName } from './columns.js';
import { RawStore, StoreCall, StoreReply } from './generated/emberwake.js';
import { Particle } from './particle.js';
import { checked, disposedError, heap, requireReady, shared } from './runtime.js';
import { invoke, visitAll } from './visit.js';

export const MAX_ROWS = 8_000_000;

const COLUMN_NAMES = /* @__PURE__ */ Object.keys(COLUMNS);
const FLOAT_COLUMNS = /* @__PURE__ */ COLUMN_NAMES.filter((name) => !NOT_FLOAT.includes(name));

type View = Float32Array | Float64Array | Uint32Array;

/** @internal What an emitter's store is a window on. */
export class Backing {
  constructor(
    readonly call: (call: StoreCall, argument: number) => boolean,
    readonly isDisposed: () => boolean,
  ) {}
}

/**
 * Particles as rows of flat columns. Live particles are rows `0..count`.
 *
 * Each column getter returns a view of wasm memory over the whole capacity. It stays the same object until the store
 * or the wasm memory grows, so read the getter again after any call into Emberwake, or compare {@link version}.
 */
export class ParticleStore {
  /** The place of the age, in seconds, within a row of {@link scalars}. */
  static readonly AGE = 0;
  /** The place of the life, in seconds. */
  static readonly LIFE = 1;
  /** The place of the multiplier on velocity. */
  static readonly SPEED_MODIFIER = 2;
  /** Values per row of {@link scalars}. */
  static readonly SCALAR_STRIDE = 3;

  /** Replaced rather than changed, so that a listener may add or remove one. */
  #listeners: readonly (() => void)[] = [];
  readonly #backing: Backing;
  readonly #standsAlone: boolean;
  #raw: RawStore | undefined;
  #declared: readonly string[] = [];
  #views = new Map<string, View>();
  #kept = new Set<StoreCall>();
  #stamp: number | undefined;
  #buffer: ArrayBuffer | undefined;
  #version = 0;

  /** A store that stands alone, for your own simulation. */
  constructor(capacity?: number);
  /** @internal */
  constructor(backing: Backing);
  constructor(source: number | Backing = 16) {
    this.#standsAlone = !(source instanceof Backing);
    if (source instanceof Backing) this.#backing = source;
    else {
      requireReady('A ParticleStore');
      const raw = (this.#raw = checked(RawStore.create(wholeIn('capacity', source, 0, MAX_ROWS))));
      this.#backing = new Backing(raw.call.bind(raw), () => !this.#raw);
    }
  }

  /** @internal Gives it the columns that its emitter's scripts declare, in place of any earlier ones. */
  declare(names: readonly string[]): void {
    for (const name of this.#declared) Reflect.deleteProperty(this, name);
    for (const name of names) Object.defineProperty(this, name, { get: () => this.#view(name), configurable: true });
    this.#declared = names;
  }

  /** True once it, or the instance it belongs to, has been disposed. Its other getters then throw. */
  get disposed(): boolean {
    return this.#backing.isDisposed();
  }

  #call(call: StoreCall, argument = 0): number {
    if (this.disposed) throw disposedError('store');
    checked(this.#backing.call(call, argument));
    return shared()[StoreReply.value];
  }

  /** The number of live rows. Only a store that stands alone lets you set it. */
  get count(): number {
    return this.#call(StoreCall.Count);
  }

  set count(rows: number) {
    if (!this.#standsAlone) refuse('count', rows, "an emitter's count is its own; use emit() or clearParticles()");
    this.#call(StoreCall.SetCount, wholeIn('count', rows, 0, this.capacity));
    this.notify();
  }

  /** The number of rows there is room for. */
  get capacity(): number {
    return this.#call(StoreCall.Capacity);
  }

  /** Changes whenever views handed out earlier have gone stale. */
  get version(): number {
    const stamp = this.#call(StoreCall.Stamp);
    if (stamp !== this.#stamp || heap() !== this.#buffer) {
      this.#stamp = stamp;
      this.#buffer = heap();
      this.#views.clear();
      this.#version++;
    }
    return this.#version;
  }

  /** Returns a column's address, and shares its width. */
  #find(name: string): number {
    const declared = this.#declared;
    return declared.includes(name)
      ? this.#call(StoreCall.DeclaredColumn, declared.indexOf(name))
      : this.#call(StoreCall.Column, COLUMN_NAMES.indexOf(name));
  }

  #view(name: string): View {
    void this.version;
    let view = this.#views.get(name);
    if (!view) {
      const { capacity } = this;
      const address = this.#find(name);
      const words = shared()[StoreReply.width] * capacity;
      if (name === 'scalars') view = new Float64Array(heap(), address, words / 2);
      else view = new (name === 'id' ? Uint32Array : Float32Array)(heap(), address, words);
      this.#views.set(name, view);
    }
    return view;
  }

  /** An f32 column by name, also one that a script declares. */
  column(name: ColumnName | (string & {})): Float32Array {
    if (FLOAT_COLUMNS.includes(name) || this.#declared.includes(name)) return this.#view(name) as Float32Array;
    return refuse('column', name, `use one of ${[...FLOAT_COLUMNS, ...this.#declared].join(', ')}`);
  }

  /** The numbers per row of an f32 column. */
  columnWidth(name: ColumnName | (string & {})): number {
    this.column(name);
    if (!this.#declared.includes(name)) return COLUMNS[name as ColumnName];
    this.#find(name);
    return shared()[StoreReply.width];
  }

  /** 3 per row, in simulation space. */
  get position(): Float32Array {
    return this.column('position');
  }

  /** 3 per row, in units per second. */
  get velocity(): Float32Array {
    return this.column('velocity');
  }

  /** 3 per row. */
  get size(): Float32Array {
    return this.column('size');
  }

  /** 3 per row: the size that size behaviours multiply. */
  get startSize(): Float32Array {
    return this.column('startSize');
  }

  /** 4 per row: linear RGBA. */
  get color(): Float32Array {
    return this.column('color');
  }

  /** 4 per row: the colour that colour behaviours multiply. */
  get startColor(): Float32Array {
    return this.column('startColor');
  }

  /** 3 per row: the position when the latest step began. */
  get previousPosition(): Float32Array {
    return this.column('previousPosition');
  }

  /** 3 per row: the size when the latest step began. */
  get previousSize(): Float32Array {
    return this.column('previousSize');
  }

  /** 4 per row: the colour when the latest step began. */
  get previousColor(): Float32Array {
    return this.column('previousColor');
  }

  /** 3 per row; empty until {@link keepPreviousVelocity}. */
  get previousVelocity(): Float32Array {
    return this.column('previousVelocity');
  }

  /** 1 per row: a sprite's angle in radians. */
  get rotation(): Float32Array {
    return this.column('rotation');
  }

  /** 4 per row: a mesh's quaternion. Empty in other render modes. */
  get orientation(): Float32Array {
    return this.column('orientation');
  }

  /** 1 per row: the angle when the latest step began. */
  get previousRotation(): Float32Array {
    return this.column('previousRotation');
  }

  /** 1 per row: the sprite-sheet frame. */
  get uvTile(): Float32Array {
    return this.column('uvTile');
  }

  /** 1 per row: `age / life`; empty until {@link keepProgress}. */
  get progress(): Float32Array {
    return this.column('progress');
  }

  /** {@link SCALAR_STRIDE} per row. They are f64, since in f32 particles would die a step early or late. */
  get scalars(): Float64Array {
    return this.#view('scalars') as Float64Array;
  }

  /** 1 per row: the birth number within the emitter. Rows move; ids do not. */
  get id(): Uint32Array {
    return this.#view('id') as Uint32Array;
  }

  /** Makes room for `rows`, keeping the contents. True if that replaced the arrays. */
  ensureCapacity(rows: number): boolean {
    return this.#reshape(StoreCall.EnsureCapacity, wholeIn('capacity', rows, 0, MAX_ROWS));
  }

  /** Starts filling {@link previousVelocity}. True on the call that allocated it. */
  keepPreviousVelocity(): boolean {
    this.#kept.add(StoreCall.KeepPreviousVelocity);
    return this.#reshape(StoreCall.KeepPreviousVelocity);
  }

  /** Starts filling {@link progress}. True on the call that allocated it. */
  keepProgress(): boolean {
    this.#kept.add(StoreCall.KeepProgress);
    return this.#reshape(StoreCall.KeepProgress);
  }

  #reshape(call: StoreCall, argument = 0): boolean {
    if (this.#call(call, argument) === 0) return false;
    this.#stamp = undefined;
    this.notify();
    return true;
  }

  /** @internal A restore has put other columns in place of these. */
  renew(): void {
    this.#stamp = undefined;
    for (const call of this.#kept) this.#call(call);
  }

  /**
   * Calls `listener` after anything that may have changed the rows, the count or the capacity, and on disposal.
   * Returns the function that stops listening.
   */
  onChange(listener: () => void): () => void {
    this.#listeners = [...this.#listeners, callback('listener', listener)];
    return () => void (this.#listeners = this.#listeners.filter((other) => other !== listener));
  }

  /** @internal */
  notify(): void {
    visitAll(this.#listeners, invoke);
  }

  /**
   * The box around its particles, in the space of its columns, with room for smoothing. A `Box3` will do as the target.
   * @param reach How far a particle of size 1 reaches from its position.
   */
  getBounds<Target extends Bounds = Bounds>(target?: Target, reach = 0.5): Target {
    this.#call(StoreCall.Bounds, numberIn('reach', reach, 0));
    return takeBounds(target) as Target;
  }

  /** @internal */
  sampleColumns(): Float32Array[] {
    const { capacity } = this;
    const columns = [];
    for (;;) {
      const address = this.#call(StoreCall.Slot, columns.length);
      if (shared()[StoreReply.width] === 0) return columns;
      columns.push(new Float32Array(heap(), address, capacity));
    }
  }

  /** A handle on one row, for tools and debugging. Rows move when particles die. */
  particle(row: number): Particle {
    return new Particle(this, wholeIn('row', row, 0, this.capacity - 1));
  }

  /** Frees a store that stands alone. An emitter's store goes with its instance. */
  dispose(): void {
    if (!this.#standsAlone && !this.disposed)
      throw new Error("an emitter's store goes with its instance; dispose that");
    this.#raw?.free();
    this.#raw = undefined;
    this.notify();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
