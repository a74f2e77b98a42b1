import { RemoteCall } from '../core/generated/emberwake.js';
import type { Effect, Instance, InstanceObserver, Placement } from '../core/index.js';
import type { Remote } from '../core/remote.js';
import type { LookUse } from '../three/batches.js';
import type { Processor } from '../three/gpu.js';
import type { Family, FamilyOwner } from './family.js';
import { GpuBatch } from './gpu-batch.js';
import type { GpuEmitter } from './gpu-emitter.js';
import { OrderReader } from './order-reader.js';
import type { Decision, Placer } from './placing.js';
import type { Pool } from './pool.js';
import type { Submission } from './submission.js';
import { Start } from './wgsl/orders.js';

/** An emitter on the GPU. */
export interface Seat {
  readonly family: Family;
  readonly emitter: GpuEmitter;
  batch?: GpuBatch;
}

/** What a play shares with the others of its renderer. */
export interface Company {
  readonly placer: Placer;
  readonly pool: Pool;
  /** Those that have an emitter on the GPU. */
  readonly active: Set<GpuPlay>;
}

/** The place in `other` of the emitter that is named as the one at `index`. Those of one name match in order. */
function matchIn(effect: Effect, index: number, other: Effect): number | undefined {
  const namesakes = ({ looks }: Effect): number[] =>
    [...looks.keys()].filter((place) => looks[place].name === effect.looks[index].name);
  return namesakes(other)[namesakes(effect).indexOf(index)];
}

/** A play that was given to a `GpuSimulation`, whether or not any of its emitters has gone there. */
export class GpuPlay implements Remote<Effect>, InstanceObserver, FamilyOwner {
  isVisible = true;
  /** Why its emitters cannot stay on the GPU. */
  failure: string | undefined;
  readonly #company: Company;
  #decision: Decision;
  /** For the effect that it is about to take. */
  #next: Decision | undefined;
  /** By the emitter's place in the effect. */
  #seats = new Map<number | undefined, Seat>();
  #readers: OrderReader[] = [];
  #hasStarted = false;

  constructor(
    company: Company,
    readonly instance: Instance,
    readonly on: Processor,
    decision: Decision,
  ) {
    this.#company = company;
    this.#decision = decision;
    instance.remote = this;
    instance.observe(this);
    this.onStateChange();
  }

  get placements(): readonly Placement[] {
    return this.#decision.placements;
  }

  countOf(index?: number): number {
    if (index !== undefined) return this.#seats.get(index)?.emitter.count ?? 0;
    return [...this.#seats.values()].reduce((sum, { emitter }) => sum + emitter.count, 0);
  }

  forbid(what: string, index = this.placements.findIndex(({ on }) => on === 'gpu')): void {
    if (this.placements[index]?.on !== 'gpu' || !['live', 'pending'].includes(this.instance.state)) return;
    const label = this.#decision.graph.label(index);
    throw new Error(`${what} cannot be had while ${label} is on the GPU; play it with on: "cpu"`);
  }

  onSnapshot(): undefined {
    this.forbid('a snapshot');
  }

  #decideFor(effect: Effect): Decision {
    const { graph, placements } = this.#decision;
    return this.#company.placer.decide(
      effect,
      this.on,
      (index) => placements[matchIn(effect, index, graph.effect) ?? -1]?.on,
    );
  }

  prepareFor(effect: Effect): void {
    this.#next = this.#decideFor(effect);
    this.#flush();
  }

  onStateChange(): void {
    const { state, effect } = this.instance;
    if (state !== 'live') return this.#release(this.#vacate());
    const earlier = this.#decision.graph.effect;
    if (this.#hasStarted && effect === earlier) return;
    // A restore can bring another effect unannounced.
    if (effect !== earlier) this.#decision = this.#next?.graph.effect === effect ? this.#next : this.#decideFor(effect);
    const seats = this.#vacate();
    this.#start((index) => seats.get(matchIn(effect, index, earlier))?.emitter);
    this.#release(seats);
  }

  #start(predecessorOf: (index: number) => GpuEmitter | undefined): void {
    const { placer, pool, active } = this.#company;
    const { instance } = this;
    this.#hasStarted = true;
    this.#sendSides();
    for (const plan of this.#decision.plans) {
      const family = pool.take(placer.host.device!, plan);
      family.owner = this;
      this.#readers.push(new OrderReader(family, instance));
      for (const emitter of family.members) {
        emitter.predecessor = predecessorOf(emitter.plan.index);
        placer.host.emitters.add(emitter);
        this.#seats.set(emitter.plan.index, { family, emitter });
      }
      active.add(this);
    }
    // They must take their particles before those who hold them are given back.
    if ([...this.#seats.values()].some(({ emitter }) => emitter.predecessor)) this.#flush();
  }

  #sendSides(): void {
    const { engine, id } = this.instance;
    this.placements.forEach(({ on }, index) =>
      engine.raw.remote_call(id, index, on === 'gpu' ? RemoteCall.ToGpu : RemoteCall.ToCpu),
    );
  }

  #vacate(): Map<number | undefined, Seat> {
    const seats = this.#seats;
    this.#seats = new Map();
    this.#readers = [];
    this.#company.active.delete(this);
    return seats;
  }

  #release(seats: Map<unknown, Seat>): void {
    const { placer, pool } = this.#company;
    for (const { emitter } of seats.values()) placer.host.emitters.delete(emitter);
    for (const family of new Set([...seats.values()].map((seat) => seat.family))) pool.give(family);
  }

  /** Goes on with all its emitters on the CPU, where they begin with no particles. */
  retreat(reason: string): void {
    const placements = this.placements.map((it) =>
      it.on === 'gpu' ? Object.freeze({ ...it, on: 'cpu' as const, reason }) : it,
    );
    this.#decision = { ...this.#decision, placements: Object.freeze(placements), plans: [] };
    this.#release(this.#vacate());
    this.#sendSides();
    this.failure = undefined;
  }

  usesFor(uses: LookUse[]): LookUse[] {
    return uses.map((use, index) => {
      if (this.placements[index]?.on !== 'gpu') return use;
      const ownBatch: LookUse['ownBatch'] = (...settings) => {
        const seat = this.#seats.get(index)!;
        return (seat.batch = new GpuBatch(seat.family, seat.emitter, ...settings));
      };
      return { ...use, users: 0, batch: undefined, ownBatch };
    });
  }

  #read(): void {
    for (const reader of this.#readers)
      if (!reader.read()) this.failure ??= 'the wasm memory has no room for its orders';
  }

  #flush(): void {
    this.#read();
    for (const { family } of this.#readers) family.flush();
  }

  /** An emitter's seat, once all that has been ordered is submitted. */
  flushed(index: number): Seat | undefined {
    this.#flush();
    return this.#seats.get(index);
  }

  /** `view` is the camera's position and direction, if particles are sorted. */
  addFrame(submission: Submission, view: ArrayLike<number> | undefined): void {
    this.#read();
    if (this.failure) return;
    if (this.instance.whenUnseen === 'sleep')
      this.instance.effect.addWarning('whenUnseen: a play that is on the GPU never sleeps');
    for (const { batch } of this.#seats.values()) batch?.fill(this.isVisible, view !== undefined);
    for (const { family } of this.#readers) {
      if (view) family.tape.setNumbers(Start.Eye, view);
      family.finish(submission);
    }
  }

  poll(): void {
    for (const { family } of this.#readers) void family.poll();
  }

  onShortage(): void {
    this.failure ??= 'the GPU has no memory for its particles: lower its rates or maxParticles';
  }

  onDropped({ plan, room }: GpuEmitter, count: number, isFull: boolean): void {
    this.#company.placer.host.dropped += count;
    const remedy = 'give the WebGPURenderer higher requiredLimits for maxStorageBufferBindingSize and maxBufferSize';
    if (isFull)
      this.instance.effect.addWarning(
        `The device has room for ${room} particles of ${plan.label}, and more are dropped; ${remedy}`,
      );
  }
}
