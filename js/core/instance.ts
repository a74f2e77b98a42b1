import { callback, checkOptions, colorOf, elementsOf, numberIn, seedOf, share } from './arguments.js';
import { type Bounds, takeBounds } from './bounds.js';
import type { ColorLike, MatrixLike } from './description.js';
import type { Effect } from './effect.js';
import { Emitter } from './emitter.js';
import type { Engine } from './engine.js';
import { EVENT_TYPES, type ParticleEventType, type ParticleListener } from './events.js';
import { Command, Query } from './generated/emberwake.js';
import type { Playback } from './playback.js';
import { refuse } from './refuse.js';
import { checked, disposedError, shared } from './runtime.js';

/** @internal `freed` is the quiet end of fire and forget; `disposed` was asked for, and use after it is a mistake. */
export type InstanceState = 'live' | 'freed' | 'disposed';

/** One play of an effect. */
export class Instance implements Playback {
  /** The effect it plays. */
  readonly effect: Effect;
  /** @internal */
  readonly engine: Engine;
  /** @internal */
  readonly id: number;
  /** @internal */
  state: InstanceState = 'live';
  /** @internal */
  autoDispose: boolean;
  /** @internal The renderer's node, told when the state changes or a restore has replaced the core's side. */
  owner: { instanceChanged(): void; syncMatrix(): void } | undefined;
  #emitters: readonly Emitter[] | undefined;
  #endListeners: Set<() => void> | undefined;
  #ended: { promise: Promise<void>; resolve: () => void } | undefined;

  /** @internal */
  constructor(engine: Engine, effect: Effect, autoDispose: boolean) {
    this.engine = engine;
    this.effect = effect;
    this.autoDispose = autoDispose;
    this.id = engine.raw.take_id();
  }

  /** True after {@link dispose}, or after its world's. */
  get disposed(): boolean {
    return this.state === 'disposed' || this.engine.disposed;
  }

  get emitters(): readonly Emitter[] {
    if (!this.#emitters) {
      this.#emitters = this.effect.compile().emitters.map((record, index) => new Emitter(this, index, record));
      if (this.state === 'live') this.engine.inspected.push(this);
    }
    return this.#emitters;
  }

  emitter(name: string): Emitter {
    const names = (): string => this.emitters.map((emitter) => JSON.stringify(emitter.name)).join(', ');
    return this.emitters.find((emitter) => emitter.name === name) ?? refuse('name', name, `use one of ${names()}`);
  }

  get count(): number {
    return this.disposed ? 0 : Math.max(0, this.query(Query.Count));
  }

  get finished(): boolean {
    return this.disposed || this.state === 'freed' || this.query(Query.Finished) === 1;
  }

  get ended(): Promise<void> {
    if (this.finished) return Promise.resolve();
    if (!this.#ended) {
      let resolve!: () => void;
      this.#ended = { promise: new Promise((done) => (resolve = done)), resolve };
    }
    return this.#ended.promise;
  }

  get paused(): boolean {
    return this.query(Query.Paused) === 1;
  }

  get time(): number {
    return Math.max(0, this.query(Query.Time));
  }

  get stepFraction(): number {
    return this.query(Query.StepFraction) < 0 ? 0 : shared()[0];
  }

  // A freed instance answers -1, which these three read as their default.
  get timeScale(): number {
    return Math.abs(this.query(Query.TimeScale));
  }

  set timeScale(scale: number) {
    this.command(Command.SetTimeScale, numberIn('timeScale', scale, 0, 100));
  }

  get rateScale(): number {
    return Math.abs(this.query(Query.RateScale));
  }

  set rateScale(scale: number) {
    this.command(Command.SetRateScale, numberIn('rateScale', scale, 0));
  }

  get sizeScale(): number {
    return Math.abs(this.query(Query.SizeScale));
  }

  set sizeScale(scale: number) {
    this.command(Command.SetSizeScale, numberIn('sizeScale', scale, 0, 1e4));
  }

  get tint(): number[] {
    return this.query(Query.Tint) < 0 ? [1, 1, 1, 1] : Array.from(shared().subarray(0, 4));
  }

  set tint(color: ColorLike) {
    this.command(Command.SetTint, 0, colorOf('tint', color));
  }

  /** Moves it. World-space births are spread along the way. */
  setMatrix(matrix: MatrixLike): void {
    this.command(Command.SetMatrix, 0, elementsOf(matrix));
  }

  /** Moves it with no births along the way. */
  teleport(matrix: MatrixLike): void {
    this.command(Command.Teleport, 0, elementsOf(matrix));
  }

  pause(): void {
    this.command(Command.SetPaused, 1);
  }

  resume(): void {
    this.command(Command.SetPaused, 0);
  }

  stop(): void {
    this.command(Command.Stop);
  }

  clearParticles(): void {
    this.command(Command.Clear);
  }

  restart(options: { seed?: number } = {}): void {
    checkOptions('options', options, ['seed']);
    const seed = seedOf(options.seed);
    this.#rewind('restart', () => checked(this.engine.raw.command(this.id, Command.Restart, seed)));
  }

  seek(seconds: number): void {
    numberIn('seconds', seconds, 0);
    this.owner?.syncMatrix();
    this.#rewind('seek', () => this.engine.seek(this.id, seconds));
  }

  #rewind(name: string, action: () => void): void {
    this.requireUsable();
    if (this.state === 'freed') {
      throw new Error(`this instance has finished and freed itself; play it with autoDispose: false to ${name} it`);
    }
    this.engine.afterUpdate(() => this.#ifLive(action));
  }

  #ifLive(action: () => void): void {
    if (this.state !== 'live') return;
    try {
      action();
    } finally {
      this.notifyStores();
    }
  }

  detach(): void {
    this.stop();
    this.resume();
    this.command(Command.SetAutoDispose, 1);
    this.control(() => (this.autoDispose = true));
    // An end is reported once, so one that lies behind will not free it.
    this.engine.afterUpdate(() => this.state === 'live' && this.query(Query.Reported) === 1 && this.#release('freed'));
  }

  on(type: 'end', listener: () => void): () => void;
  on(type: ParticleEventType, listener: ParticleListener): () => void;
  on(type: 'end' | ParticleEventType, listener: ParticleListener): () => void {
    this.requireUsable();
    if (type === 'end') {
      (this.#endListeners ??= new Set()).add(callback('listener', listener as () => void));
      return () => void this.#endListeners?.delete(listener as () => void);
    }
    if (!EVENT_TYPES.includes(type)) refuse('type', type, 'use "end", "death" or "collision"');
    const stoppers = this.emitters.map((emitter) => emitter.on(type, listener));
    return () => stoppers.forEach((stop) => stop());
  }

  getBounds<Target extends Bounds = Bounds>(target?: Target): Target {
    this.requireUsable();
    this.owner?.syncMatrix();
    this.engine.raw.bounds(this.id, 0, 0xffff);
    return takeBounds(target) as Target;
  }

  dispose(): void {
    if (this.disposed) return;
    this.engine.afterUpdate(() => this.#release('disposed'));
  }

  #release(state: InstanceState): void {
    if (this.state === 'live') this.engine.raw.command(this.id, Command.Dispose, 0);
    this.become(state);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  requireUsable(): void {
    if (this.disposed) throw disposedError(this.engine.disposed ? 'world' : 'instance');
  }

  /** @internal -1 if the core does not hold the instance. */
  query(query: Query, emitter = 0): number {
    this.requireUsable();
    return this.engine.raw.query(this.id, query, emitter);
  }

  /** @internal Does nothing on a freed instance, and waits for the end of the step when a script calls it. */
  control(action: () => void): void {
    this.requireUsable();
    this.engine.afterStep(() => this.#ifLive(action));
  }

  /** @internal As {@link control}, without allocating unless it has to wait. */
  command(command: Command, argument = 0, numbers?: ArrayLike<number>): void {
    this.requireUsable();
    if (this.engine.mustWait) return this.#queueCommand(command, argument, numbers && Array.from(numbers));
    if (this.state !== 'live') return;
    if (numbers) share(numbers);
    checked(this.engine.raw.command(this.id, command, argument));
    this.engine.redraws = true;
    if (command !== Command.SetMatrix) this.notifyStores();
  }

  #queueCommand(command: Command, argument: number, numbers?: number[]): void {
    this.control(() => this.command(command, argument, numbers));
  }

  /** @internal */
  notifyStores(): void {
    const emitters = this.#emitters;
    if (emitters) for (let index = 0; index < emitters.length; index++) emitters[index].store.notify();
  }

  /** @internal */
  become(state: InstanceState): void {
    this.state = state;
    if (state === 'live') {
      this.engine.instances.set(this.id, this);
      if (this.#emitters && !this.engine.inspected.includes(this)) this.engine.inspected.push(this);
      for (const emitter of this.#emitters ?? []) {
        emitter.store.renew();
        emitter.subscribe();
      }
    } else {
      this.engine.instances.delete(this.id);
      this.#resolveEnded();
    }
    this.owner?.instanceChanged();
    this.notifyStores();
  }

  #resolveEnded(): void {
    this.#ended?.resolve();
    this.#ended = undefined;
  }

  /** @internal Settles an instance that the core reports as finished, and returns who wants to know. */
  finish(): Set<() => void> | undefined {
    if (this.autoDispose) this.become('freed');
    else this.#resolveEnded();
    return this.#endListeners;
  }
}
