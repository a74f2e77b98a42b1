import { callback, wholeIn } from '../shared/checks.js';
import { refuse } from '../shared/refuse.js';
import { IDENTITY } from './arguments.js';
import { type Bounds, takeBounds } from './bounds.js';
import type { Effect } from './effect.js';
import { EVENT_TYPES, type ParticleEventType } from './events.js';
import { Query, StoreCall } from './generated/emberwake.js';
import type { Instance } from './instance.js';
import { type EmitOverrides, packOverrides } from './overrides.js';
import { checked, share, shared } from './runtime.js';
import { Backing, ParticleStore } from './store.js';

/** The core always keeps room for a copy of this many bytes. */
const ALWAYS_FITS = 4096;

/** One emitter's deaths, collisions or arrivals of one update. The arrays are yours to keep; vectors are in world space. */
export interface ParticleEvents {
  emitter: Emitter;
  count: number;
  /** 1 per event: the particle's id. */
  id: Uint32Array;
  /** 3 per event. */
  position: Float32Array;
  /** 3 per event; for a collision, the velocity before the bounce. */
  velocity: Float32Array;
  /** 3 per event: the surface's normal, or zeros but for a collision. */
  normal: Float32Array;
}

/** Receives one update's events. */
export type ParticleListener = (events: ParticleEvents) => void;

/** One emitter of a playing instance. */
export class Emitter {
  /** The `name` in its description, or `''`. */
  readonly name: string = '';
  /** The uuid of its node in the file. An emitter written in code has the one you give it, or else its place. */
  readonly uuid: string = '';
  /** Whether its position column is in world space. Otherwise it is relative to {@link matrix}. */
  readonly worldSpace: boolean = false;
  /** Its particles. */
  readonly store: ParticleStore;
  /** The instance it belongs to. */
  readonly instance: Instance;
  /** @internal By kind of event. */
  readonly listeners = EVENT_TYPES.map(() => new Set<ParticleListener>());
  /** -1 while its play has an effect that lacks it. */
  #index = -1;
  readonly #matrix = new Float32Array(IDENTITY);

  /** @internal */
  constructor(instance: Instance) {
    this.instance = instance;
    const { engine, id } = instance;
    this.store = new ParticleStore(
      new Backing(
        (call, argument) => {
          if (call !== StoreCall.Count) instance.remote?.forbid('column views', this.#index);
          return engine.raw.store_call(id, this.#index, call, argument);
        },
        () => instance.disposed,
      ),
    );
  }

  /** @internal */
  follow(effect: Effect, index: number): void {
    this.#index = index;
    if (index < 0) return;
    const { name, uuid } = effect.looks[index];
    const { worldSpace, rendererEmitterSettings: settings, behaviors } = effect.compile().emitters[index];
    const isPinned = settings.followLocalOrigin === true || 'tip' in settings;
    Object.assign(this, { name, uuid, worldSpace: worldSpace || isPinned });
    this.store.declare(
      behaviors.flatMap(({ columns, generators }) => [columns, generators].flatMap((list) => Object.keys(list ?? {}))),
    );
  }

  /** Its live particles; 0 once the instance is gone. On a GPU, the count is a few frames old. */
  get count(): number {
    return this.instance.disposed ? 0 : this.store.count + (this.instance.remote?.countOf(this.#index) ?? 0);
  }

  /** Its world matrix, column by column. The array is reused. */
  get matrix(): Float32Array {
    if (this.instance.query(Query.EmitterMatrix, this.#index)) {
      const numbers = shared();
      for (let index = 0; index < 16; index++) this.#matrix[index] = numbers[index];
    }
    return this.#matrix;
  }

  /** Spawns `count` particles now. Those beyond a cap are dropped and counted in `world.stats`. */
  emit(count: number, overrides: EmitOverrides = {}): void {
    wholeIn('count', count, 0, Number.MAX_SAFE_INTEGER);
    const { numbers, extents } = packOverrides(overrides, count);
    const { instance } = this;
    instance.askForMatrix();
    instance.control(() => {
      if (this.#index < 0) refuse('the emitter', this.name, 'the effect that its play has now lacks it; use another');
      const { raw } = instance.engine;
      if (numbers.byteLength > ALWAYS_FITS && !raw.can_emit(count, numbers.byteLength)) return;
      share(extents);
      checked(raw.emit(instance.id, this.#index, count, numbers));
    });
  }

  /** Listens to its particles' deaths, collisions or arrivals, once per update. Returns the function that stops listening. */
  on(type: ParticleEventType, listener: ParticleListener): () => void {
    const listeners =
      this.listeners[EVENT_TYPES.indexOf(type)] ?? refuse('type', type, 'use "death", "collision" or "arrival"');
    this.instance.requireUsable();
    this.instance.remote?.forbid(`${type} events`, this.#index);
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
    if (!instance.disposed && this.#index >= 0)
      instance.control(() => instance.engine.raw.listen(instance.id, this.#index, kinds));
  }

  /** The world-space box around its particles as they are drawn now. A `Box3` will do as the target. */
  getBounds<Target extends Bounds = Bounds>(target?: Target): Target {
    this.instance.requireUsable();
    this.instance.remote?.forbid('getBounds', this.#index);
    this.instance.askForMatrix();
    this.instance.engine.raw.share_bounds(this.instance.id, this.#index);
    return takeBounds(target) as Target;
  }
}
