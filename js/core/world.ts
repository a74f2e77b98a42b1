import { IDENTITY, checkOptions, elementsOf, flag, numberIn, seedOf, share, vectorOf, wholeIn } from './arguments.js';
import type { MatrixLike, VectorLike } from './description.js';
import { Effect } from './effect.js';
import { Engine } from './engine.js';
import { RawWorld } from './generated/emberwake.js';
import { Instance } from './instance.js';
import { refuse } from './refuse.js';
import { checked, requireReady } from './runtime.js';
import {
  type Collider,
  type ColliderDescription,
  type Field,
  type FieldDescription,
  Scenery,
  type SceneryList,
  shiftScenery,
} from './scenery.js';
import { Snapshot } from './snapshot.js';
import { MAX_ROWS } from './store.js';

/** Settings of a world. */
export interface WorldOptions {
  /** Seeds the instances that have no seed of their own. Random if not given. */
  seed?: number;
  /** The fixed step in seconds. Default 1/60. */
  step?: number;
  /** Births beyond this many live particles are dropped. Default 2,000,000. */
  maxParticles?: number;
}

/** Settings of one play. */
export interface PlayOptions {
  /** Defaults to the next of the world's own sequence. */
  seed?: number;
  matrix?: MatrixLike;
  /** Frees the instance when it has finished. Default true. */
  autoDispose?: boolean;
}

/** A world's figures. */
export interface WorldStats {
  /** Live particles. */
  particles: number;
  /** Live instances. */
  instances: number;
  /** Births and sub-emitter runs that have found no room, in total. */
  dropped: number;
  /** Steps in the latest update: the most that any instance took. */
  steps: number;
  /** The time the latest update took. */
  milliseconds: number;
  /** The memory that particles and emitters take. */
  bytes: number;
}

export const WORLD_OPTIONS = ['seed', 'step', 'maxParticles'];
const PLAY_OPTIONS = ['seed', 'matrix', 'autoDispose'];

/** Plays effects on a fixed step. */
export class World {
  /** @internal */
  readonly engine: Engine;
  /** @internal Lets a renderer move its nodes along. */
  onShift: ((offset: number[]) => void) | undefined;
  readonly #scenery: SceneryList = new Map();
  #milliseconds = 0;

  constructor(options: WorldOptions = {}) {
    requireReady('A World');
    checkOptions('options', options, WORLD_OPTIONS);
    const { seed = crypto.getRandomValues(new Uint32Array(1))[0], step = 1 / 60, maxParticles = 2_000_000 } = options;
    numberIn('step', step, 1e-4, 1);
    const raw = RawWorld.create(seedOf(seed), step, wholeIn('maxParticles', maxParticles, 0, MAX_ROWS));
    this.engine = new Engine(checked(raw), step);
  }

  /** The fixed step, in seconds. */
  get step(): number {
    return this.engine.step;
  }

  /** All live particles. */
  get count(): number {
    return this.engine.raw.count();
  }

  /** The figures as they are now. */
  get stats(): WorldStats {
    const { raw, steps, instances } = this.engine;
    const milliseconds = this.#milliseconds;
    return {
      particles: raw.count(),
      instances: instances.size,
      dropped: raw.dropped(),
      steps,
      milliseconds,
      bytes: raw.bytes(),
    };
  }

  /** Starts an effect. Its first step comes with the next update. */
  play(effect: Effect, options: PlayOptions = {}): Instance {
    if (!(effect instanceof Effect)) refuse('effect', effect, 'pass `new Effect(description)` or `Effect.parse(file)`');
    checkOptions('options', options, PLAY_OPTIONS);
    const { engine } = this;
    const { raw } = effect.compile();
    const seed = seedOf(options.seed);
    const matrix = Array.from(elementsOf(options.matrix ?? IDENTITY));
    const instance = new Instance(engine, effect, flag('autoDispose', options.autoDispose ?? true));
    engine.afterStep(() => {
      share(matrix);
      checked(engine.raw.play(instance.id, raw, seed, instance.autoDispose));
      instance.become('live');
    });
    return instance;
  }

  /**
   * Advances every instance by the nearest whole number of steps, then calls the listeners.
   * If a script or listener throws, the update still completes, and then throws that error.
   */
  update(seconds: number): void {
    this.checkUpdate(seconds);
    this.advance(seconds, false);
  }

  /** @internal */
  checkUpdate(seconds: number): void {
    if (typeof seconds !== 'number' || !(seconds >= 0 && seconds < Infinity)) {
      refuse('seconds', seconds, 'pass the time since the last update: finite, and 0 or more');
    }
    if (this.engine.isStepping) throw new Error('update was called from a script; call it from your frame loop');
  }

  /** @internal With `draws`, the same pass makes a renderer's frame. */
  advance(seconds: number, draws: boolean): void {
    const start = performance.now();
    this.engine.update(seconds, draws);
    this.#milliseconds = performance.now() - start;
  }

  /** Adds a solid for the emitters that have `ApplyCollision`. */
  addCollider(description: ColliderDescription): Collider {
    return new Scenery(this.engine, this.#scenery, 'collider', description);
  }

  /** Adds a force for the emitters that have `ApplyFields`. */
  addField(description: FieldDescription): Field {
    return new Scenery(this.engine, this.#scenery, 'field', description);
  }

  /** Adds `offset` to every particle, trail, instance, collider and field, with no streak and no distance births. */
  shiftOrigin(offset: VectorLike): void {
    const parts = vectorOf('offset', offset);
    this.engine.afterStep(() => {
      share(parts);
      checked(this.engine.raw.shift_origin());
      shiftScenery(this.#scenery, parts);
      this.onShift?.(parts);
      this.engine.notifyStores();
    });
  }

  /** Copies the whole state, for {@link restore}. Dispose of it when you are done. */
  snapshot(): Snapshot {
    return new Snapshot(this.engine, this.#scenery);
  }

  /** Returns to a snapshot. Instances that have ended since come back, and those played since are disposed. */
  restore(snapshot: Snapshot): void {
    if (!(snapshot instanceof Snapshot) || snapshot.engine !== this.engine) {
      refuse('snapshot', snapshot, "pass the result of this world's snapshot()");
    }
    this.engine.afterUpdate(() => snapshot.restoreInto(this.#scenery));
  }

  /** Frees the world and all its instances. Repeating this does nothing; other use afterwards throws. */
  dispose(): void {
    this.engine.afterUpdate(() => {
      this.#scenery.clear();
      this.engine.dispose();
    });
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
