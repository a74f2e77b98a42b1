import { IDENTITY, callback, checkOptions, colorOf, isList, numberIn, share, vectorOf, wholeIn } from './arguments.js';
import { type Bounds, takeBounds } from './bounds.js';
import type { ColorLike, VectorLike } from './description.js';
import type { EmitterRecord } from './effect.js';
import { EVENT_TYPES, type ParticleEventType, type ParticleListener } from './events.js';
import { Query } from './generated/emberwake.js';
import type { Instance } from './instance.js';
import { refuse } from './refuse.js';
import { checked, shared } from './runtime.js';
import { Backing, ParticleStore } from './store.js';

/** Replaces what the emitter would have given. Each is one value for all, or a typed array with one per particle. */
export interface EmitOverrides {
  /** In the space of the emitter's columns: the world's if it has `worldSpace`. */
  position?: VectorLike;
  /** In the same space. */
  velocity?: VectorLike;
  /** Seconds. */
  life?: number | ArrayLike<number>;
  /** A number, `[x, y, z]`, or a typed array with 1 or 3 numbers per particle. */
  size?: number | VectorLike;
  /** A colour, or a typed array with 4 linear numbers per particle. */
  color?: ColorLike;
}

/** In the order the core reads them. */
const OVERRIDE_WIDTHS = { position: 3, velocity: 3, life: 1, size: 3, color: 4 };
const OVERRIDES = Object.keys(OVERRIDE_WIDTHS) as (keyof EmitOverrides)[];

function overrideNumbers(key: keyof EmitOverrides, value: unknown, count: number): ArrayLike<number> {
  const width = OVERRIDE_WIDTHS[key];
  if (value === undefined) return [];
  if (typeof value === 'number' && key !== 'color' && key !== 'position' && key !== 'velocity')
    return Array(width).fill(value);
  if (!isList(value)) {
    if (key === 'color') return colorOf(key, value as ColorLike);
    return key === 'life' ? [numberIn(key, value, 0)] : vectorOf(key, value);
  }
  const numbers = Array.isArray(value)
    ? value.map((number: unknown) => numberIn(key, number))
    : Array.from(value, Number);
  const isTyped = !Array.isArray(value);
  if (key === 'size' && numbers.length === count && (isTyped || count !== 3))
    return numbers.flatMap((size) => [size, size, size]);
  if (key === 'color' && numbers.length === 3) return [...numbers, 1];
  if (numbers.length === width || numbers.length === count * width) return numbers;
  return refuse(key, value, `give ${width} numbers, or ${width} for each of the ${count} particles`);
}

/** One emitter of a playing instance. */
export class Emitter {
  /** The `name` in its description, or `''`. */
  readonly name: string;
  /** The uuid of its node in the file. An emitter written in code has the one you give it, or else its place. */
  readonly uuid: string;
  /** Whether its position column is in world space. Otherwise it is relative to {@link matrix}. */
  readonly worldSpace: boolean;
  /** Its particles. */
  readonly store: ParticleStore;
  /** The instance it belongs to. */
  readonly instance: Instance;
  /** @internal By kind of event. */
  readonly listeners = EVENT_TYPES.map(() => new Set<ParticleListener>());
  readonly #index: number;
  readonly #matrix = new Float32Array(IDENTITY);

  /** @internal */
  constructor(instance: Instance, index: number, record: EmitterRecord) {
    this.instance = instance;
    this.#index = index;
    this.name = record.name ?? '';
    this.uuid = record.uuid ?? String(index);
    this.worldSpace = record.worldSpace || record.rendererEmitterSettings.followLocalOrigin === true;
    const declared = record.behaviors.flatMap(({ columns, generators }) =>
      [columns, generators].flatMap((list) => Object.keys(list ?? {})),
    );
    const { engine, id } = instance;
    this.store = new ParticleStore(
      new Backing(
        (call, argument) => engine.raw.store_call(id, index, call, argument),
        () => instance.disposed,
        declared,
      ),
    );
  }

  /** Its live particles; 0 once the instance is gone. */
  get count(): number {
    return this.instance.disposed ? 0 : this.store.count;
  }

  /** Its world matrix, column by column. The array is reused. */
  get matrix(): Float32Array {
    if (this.instance.query(Query.EmitterMatrix, this.#index) === 0) {
      const numbers = shared();
      for (let index = 0; index < 16; index++) this.#matrix[index] = numbers[index];
    }
    return this.#matrix;
  }

  /** Bears `count` particles now. Those beyond a cap are dropped and counted in `world.stats`. */
  emit(count: number, overrides: EmitOverrides = {}): void {
    wholeIn('count', count, 0, Number.MAX_SAFE_INTEGER);
    checkOptions('overrides', overrides, OVERRIDES);
    const lists = OVERRIDES.map((key) => overrideNumbers(key, overrides[key], count));
    const numbers = new Float64Array(lists.reduce((length, list) => length + list.length, 0));
    lists.reduce((start, list) => (numbers.set(list, start), start + list.length), 0);
    const { instance } = this;
    instance.owner?.syncMatrix();
    instance.control(() => {
      share(lists.map((list) => list.length));
      checked(instance.engine.raw.emit(instance.id, this.#index, count, numbers));
    });
  }

  /** Listens to its particles' deaths or collisions, once per update. Returns the function that stops listening. */
  on(type: ParticleEventType, listener: ParticleListener): () => void {
    const listeners = this.listeners[EVENT_TYPES.indexOf(type)] ?? refuse('type', type, 'use "death" or "collision"');
    this.instance.requireUsable();
    listeners.add(callback('listener', listener));
    this.subscribe();
    return () => {
      listeners.delete(listener);
      this.subscribe();
    };
  }

  /** @internal Tells the core which events are worth recording. */
  subscribe(): void {
    const kinds = this.listeners.reduce((mask, listeners, kind) => mask | (Number(listeners.size > 0) << kind), 0);
    const { instance } = this;
    if (!instance.disposed) instance.control(() => instance.engine.raw.listen(instance.id, this.#index, kinds));
  }

  /** The world-space box around its particles as they are drawn now. A `Box3` will do as the target. */
  getBounds<Target extends Bounds = Bounds>(target?: Target): Target {
    this.instance.requireUsable();
    this.instance.owner?.syncMatrix();
    this.instance.engine.raw.bounds(this.instance.id, this.#index, this.#index + 1);
    return takeBounds(target) as Target;
  }
}
