import { checkOptions, checkSeconds, copyOf, elementsOf, flag, numberIn, vectorOf, wholeIn } from '../shared/checks.js';
import { refuse } from '../shared/refuse.js';
import { IDENTITY, seedOf } from './arguments.js';
import type { ColliderDescription, FieldDescription } from './description.js';
import {
  type DetailChange,
  type DetailOptions,
  type PlayDetailOptions,
  type RateFalloff,
  WORLD_ID,
  type WhenUnseen,
  type WorldCamera,
  budgetChange,
  changeOf,
  falloffChange,
  sendCameras,
  sleepChange,
} from './detail.js';
import { DrawList } from './draw-list.js';
import { type Effect, checkEffect } from './effect.js';
import { Engine } from './engine.js';
import { Command, RawWorld, Stats } from './generated/emberwake.js';
import { Instance } from './instance.js';
import type { MeshLike } from './mesh-parts.js';
import { modelOf } from './model.js';
import type { MatrixLike, VectorLike } from './notations.js';
import type { ParameterValues } from './parameters.js';
import { checked, requireReady, share, shared } from './runtime.js';
import { type Collider, type Field, Scenery, type SceneryList, shiftScenery } from './scenery.js';
import { Snapshot } from './snapshot.js';
import { MAX_ROWS } from './store.js';
import { visitAll } from './visit.js';

/** Settings of a world. */
export interface WorldOptions extends DetailOptions {
  /** Seeds the instances that have no seed of their own. Random if not given. */
  seed?: number;
  /** The fixed step in seconds. Default 1/60. */
  step?: number;
  /** Births beyond this many live particles are dropped. Default 2,000,000. */
  maxParticles?: number;
  /** See {@link World.budget}. */
  budget?: number | null;
}

/** Settings of one play. */
export interface PlayOptions extends PlayDetailOptions {
  /** Defaults to the next of the world's own sequence. */
  seed?: number;
  matrix?: MatrixLike;
  /** Frees the instance when it has finished. Default true. */
  autoDispose?: boolean;
  /** Whether its scale multiplies its speeds, forces and all other lengths too. Defaults to its effect's `scaleMotion`. */
  scaleMotion?: boolean;
  /** Values in place of the defaults of the effect's parameters. */
  parameters?: ParameterValues;
  /** What its `mesh` shapes bear particles on. */
  mesh?: MeshLike | null;
}

/** A world's figures. */
export interface WorldStats {
  /** Live particles. */
  particles: number;
  /** Live instances. */
  instances: number;
  /** Births, sub-emitter runs, events and steps of fast plays that have found no room, in total. */
  dropped: number;
  /** Steps in the latest update: the most that any instance took. */
  steps: number;
  /** The time the latest update took. */
  milliseconds: number;
  /** The memory that particles and emitters take. */
  bytes: number;
  /** Instances that stand still because no camera sees them. */
  asleep: number;
  /** Instances whose births the budget is thinning. */
  thinned: number;
  /** The share of its births that the budget leaves an instance of the default priority. */
  birthShare: number;
  /** Instances whose node has left the scene, and that have not been let go of. */
  orphans: number;
}

const WORLD_OPTIONS = ['seed', 'step', 'maxParticles', 'whenUnseen', 'rateFalloff', 'budget'];
const PLAY_OPTIONS = [
  'seed',
  'matrix',
  'autoDispose',
  'parameters',
  'mesh',
  'whenUnseen',
  'rateFalloff',
  'priority',
  'scaleMotion',
];

/** Plays effects on a fixed step. */
export class World {
  /** @internal */
  readonly engine: Engine;
  /** @internal */
  readonly scenery: SceneryList = new Map();
  #whenUnseen: WhenUnseen = 'play';
  #rateFalloff: RateFalloff | null = null;
  #budget: number | null = null;

  constructor(options: WorldOptions = {}) {
    requireReady('A World');
    checkOptions('options', options, WORLD_OPTIONS);
    const { seed, step = 1 / 60, maxParticles = 2_000_000, whenUnseen, rateFalloff, budget } = options;
    numberIn('step', step, 1e-4, 1);
    const raw = RawWorld.create(seedOf(seed), step, wholeIn('maxParticles', maxParticles, 0, MAX_ROWS));
    this.engine = new Engine(checked(raw), step);
    try {
      this.whenUnseen = whenUnseen;
      this.rateFalloff = rateFalloff;
      this.budget = budget;
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** What its looping plays do while no camera sees them, unless they have a setting of their own. */
  get whenUnseen(): WhenUnseen {
    return this.#whenUnseen;
  }

  set whenUnseen(word: WhenUnseen | undefined) {
    this.#whenUnseen = this.#changed(this.#whenUnseen, word ?? 'play', sleepChange);
  }

  /** Thins births with the distance from the camera, in the plays with no setting of their own. */
  get rateFalloff(): RateFalloff | null {
    return this.#rateFalloff;
  }

  set rateFalloff(falloff: RateFalloff | null | undefined) {
    const given = this.#changed(this.#rateFalloff, falloff ?? null, falloffChange);
    // A copy, since the core would not notice an edit.
    this.#rateFalloff = Object.isFrozen(given) ? given : Object.freeze({ least: 0, ...given! });
  }

  /** Milliseconds per update. Beyond them, births thin out by each play's `priority`. Default `null`: no budget. */
  get budget(): number | null {
    return this.#budget;
  }

  set budget(milliseconds: number | null | undefined) {
    this.#budget = this.#changed(this.#budget, milliseconds ?? null, budgetChange);
  }

  /** A world that is only ever given its defaults does no work for them. */
  #changed<Value>(present: Value, value: Value, changeTo: (value: Value) => DetailChange): Value {
    if (value !== present) changeTo(value)(this.engine.raw, WORLD_ID);
    return value;
  }

  /** True while some play sleeps when unseen, has a `rateFalloff`, or wraps around the camera. */
  get needsCamera(): boolean {
    return this.engine.raw.needs_camera();
  }

  /**
   * Sets the cameras for the updates that follow. It copies the numbers, so call it again when they move. Particles
   * wrap around the first. With none, as at the start, every play counts as seen and near.
   */
  setCameras(cameras: readonly WorldCamera[]): void {
    sendCameras(this.engine.raw, cameras);
  }

  /** The fixed step, in seconds. */
  get step(): number {
    return this.engine.step;
  }

  /** True after {@link dispose}. */
  get disposed(): boolean {
    return this.engine.disposed;
  }

  /** All live particles. Those on a GPU were counted a few frames ago. */
  get count(): number {
    return this.engine.raw.count() + (this.engine.countRemote?.() ?? 0);
  }

  /** The figures as they are now. */
  get stats(): WorldStats {
    const { raw, instances } = this.engine;
    const particles = this.count;
    let orphans = 0;
    for (const instance of instances.values()) if (instance.isOrphan) orphans++;
    raw.share_stats();
    const stats = shared();
    return {
      particles,
      instances: instances.size,
      dropped: stats[Stats.dropped],
      steps: stats[Stats.steps],
      milliseconds: stats[Stats.milliseconds],
      bytes: stats[Stats.bytes],
      asleep: stats[Stats.asleep],
      thinned: stats[Stats.thinned],
      birthShare: stats[Stats.birth_share],
      orphans,
    };
  }

  /** Starts an effect. Its first step comes with the next update. */
  play(effect: Effect, options: PlayOptions = {}): Instance {
    checkEffect(effect);
    checkOptions('options', options, PLAY_OPTIONS);
    const { engine } = this;
    // The effect may be disposed while a script's call waits.
    const raw = engine.mustWait ? effect.raw.copy() : effect.raw;
    const values = options.parameters == null ? undefined : effect.compile().parameters.read(options.parameters);
    const seed = seedOf(options.seed);
    const matrix = options.matrix == null ? IDENTITY : copyOf(elementsOf(options.matrix));
    // A mesh that cannot be used is refused before anything has started.
    if (options.mesh != null) modelOf(options.mesh, effect);
    const scaleMotion = options.scaleMotion === undefined ? undefined : flag('scaleMotion', options.scaleMotion);
    const setDetail = changeOf(options);
    const instance = new Instance(engine, effect, flag('autoDispose', options.autoDispose ?? true));
    if (engine.mustWait) engine.unplaced.push(instance);
    engine.afterStep(() => {
      share(matrix);
      const hasStarted = engine.raw.play(instance.id, raw, seed, instance.autoDispose);
      if (hasStarted) setDetail?.(engine.raw, instance.id);
      if (hasStarted && scaleMotion !== undefined)
        engine.raw.command(instance.id, Command.SetScalesMotion, +scaleMotion);
      instance.enter(hasStarted ? 'live' : 'disposed');
      if (values) for (const [slot, parts] of values) instance.setSlot(slot, parts);
      instance.announce();
      checked(hasStarted);
    }, instance);
    if (options.mesh != null) instance.mesh = options.mesh;
    return instance;
  }

  /**
   * Advances every instance by the nearest whole number of steps, fills the draw lists and calls the listeners.
   * If a script or listener throws, the update still completes, and then throws that error.
   */
  update(seconds: number): void {
    checkSeconds(seconds);
    if (this.engine.isBusy) throw new Error('update was called from a script; call it from your frame loop');
    this.engine.update(seconds);
  }

  /** Starts a list of draw records, for a renderer. A world may have several, such as one per camera. */
  createDrawList(): DrawList {
    return new DrawList(this.engine);
  }

  /** Adds a solid for the emitters that have `ApplyCollision`. */
  addCollider(description: ColliderDescription): Collider {
    return new Scenery(this.engine, this.scenery, 'collider', description);
  }

  /** Adds a force for the emitters that have `ApplyFields`. */
  addField(description: FieldDescription): Field {
    return new Scenery(this.engine, this.scenery, 'field', description);
  }

  /** Adds `offset` to every particle, trail, instance, collider and field, with no streak and no distance births. */
  shiftOrigin(offset: VectorLike): void {
    const parts = vectorOf('offset', offset);
    this.engine.afterStep(() => {
      share(parts);
      checked(this.engine.raw.shift_origin());
      shiftScenery(this.scenery, parts);
      try {
        visitAll([...this.engine.instances.values()], (instance) => instance.announceShift(parts));
      } finally {
        this.engine.notifyStores();
      }
    });
  }

  /** Copies the whole state, for {@link restore}. Dispose of it when you are done. */
  snapshot(): Snapshot {
    return new Snapshot(this.engine, this.scenery);
  }

  /** Returns to a snapshot. Instances that have ended since come back, and those played since are disposed. */
  restore(snapshot: Snapshot): void {
    if (!(snapshot instanceof Snapshot) || snapshot.engine !== this.engine) {
      refuse('snapshot', snapshot, "pass the result of this world's snapshot()");
    }
    this.engine.atRest(() => snapshot.restoreInto(this.scenery));
  }

  /** Frees the world, its instances and its draw lists. Repeating this does nothing; other use afterwards throws. */
  dispose(): void {
    this.engine.atRest(() => {
      this.scenery.clear();
      this.engine.dispose();
    });
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
