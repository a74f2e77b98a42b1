import { callback, checkOptions, elementsOf, numberIn, wholeIn } from '../shared/checks.js';
import { refuse } from '../shared/refuse.js';
import { colorOf, seedOf } from './arguments.js';
import { type Bounds, takeBounds } from './bounds.js';
import {
  type DetailChange,
  type PlayDetail,
  type RateFalloff,
  USUAL_PRIORITY,
  WHEN_UNSEEN,
  type WhenUnseen,
  falloffChange,
  priorityChange,
  sleepChange,
} from './detail.js';
import type { Placement, Remote } from './remote.js';
import type { ScriptColumns } from './script.js';
import { type Effect, checkEffect } from './effect.js';
import { Emitter, type ParticleListener } from './emitter.js';
import type { Engine } from './engine.js';
import { EVENT_TYPES, type EventColumns, type ParticleEventType } from './events.js';
import { Command, Query, SharedDetail } from './generated/emberwake.js';
import { MeshBinding } from './mesh-binding.js';
import type { MeshLike } from './mesh-parts.js';
import type { ColorLike, MatrixLike, ParameterValue } from './notations.js';
import type { InstanceObserver, InstanceState } from './observer.js';
import type { DrivenPlayback } from './playback.js';
import { Roster } from './roster.js';
import { checked, disposedError, share, shared } from './runtime.js';
import { visitAll } from './visit.js';

const NO_OBSERVERS: readonly InstanceObserver[] = [];
const OBSERVER_METHODS = [
  'onStateChange',
  'onMatrixNeeded',
  'onStep',
  'onOriginShift',
  'onSnapshot',
  'onSleepChange',
  'isOrphan',
] as const;

const tellState = (observer: InstanceObserver): void => observer.onStateChange?.();
const tellSleep = (observer: InstanceObserver): void => observer.onSleepChange?.();
const posesSteps = (observer: InstanceObserver): boolean => Boolean(observer.onStep);
const notifyStore = (emitter: Emitter): void => emitter.store.notify();

/** A start or a restore has put other columns in place, and the core no longer knows what is listened to. */
function renew(emitter: Emitter): void {
  if (emitter.instance.state !== 'live') return;
  emitter.store.renew();
  emitter.subscribe();
}

/** A listener that is removed before its turn is not called. */
function callsOf<Args extends unknown[]>(listeners: Set<(...args: Args) => void>, ...args: Args): (() => unknown)[] {
  return Array.from(listeners, (listener) => () => listeners.has(listener) && listener(...args));
}

/** One play of an effect. */
export class Instance implements DrivenPlayback, PlayDetail {
  /** @internal */
  readonly engine: Engine;
  /** @internal */
  readonly id: number;
  /** @internal */
  autoDispose: boolean;
  /** @internal */
  isInspected = false;
  /** @internal */
  remote: Remote<Effect> | undefined;
  #state: InstanceState = 'pending';
  /** Replaced rather than changed, so that an observer may add or remove one. */
  #observers = NO_OBSERVERS;
  #effect: Effect;
  #roster: Roster<Emitter> | undefined;
  /** What listens to all its emitters, also to those that another effect brings. */
  #subscriptions: Set<(emitter: Emitter) => void> | undefined;
  #endListeners: Set<() => void> | undefined;
  #isPosing = false;
  #binding: MeshBinding | undefined;
  #ended: { promise: Promise<void>; resolve: () => void } | undefined;

  /** @internal */
  constructor(engine: Engine, effect: Effect, autoDispose: boolean) {
    this.engine = engine;
    this.#effect = effect;
    this.autoDispose = autoDispose;
    this.id = engine.raw.take_id();
  }

  /** Where it is in its life. */
  get state(): InstanceState {
    return this.engine.disposed ? 'disposed' : this.#state;
  }

  /** True after {@link dispose}, or after its world's. */
  get disposed(): boolean {
    return this.state === 'disposed';
  }

  get effect(): Effect {
    return this.#effect;
  }

  get emitters(): readonly Emitter[] {
    if (!this.#roster) {
      this.#roster = new Roster(() => this.#createEmitter());
      this.#roster.follow(this.#effect);
      if (this.#state === 'live') this.#inspect();
    }
    return this.#roster.present;
  }

  #createEmitter(): Emitter {
    const emitter = new Emitter(this);
    this.#subscriptions?.forEach((subscribe) => subscribe(emitter));
    return emitter;
  }

  emitter(name: string): Emitter {
    const names = (): string => this.emitters.map((emitter) => JSON.stringify(emitter.name)).join(', ');
    return this.emitters.find((emitter) => emitter.name === name) ?? refuse('name', name, `use one of ${names()}`);
  }

  get count(): number {
    return this.disposed ? 0 : this.#number(Query.Count, 0) + (this.remote?.countOf() ?? 0);
  }

  /** For each emitter, whether the CPU or the GPU simulates it, and why. */
  get placements(): readonly Placement[] {
    const reason = 'it was not given to a GpuSimulation';
    return this.remote?.placements ?? this.#effect.looks.map(({ name }) => ({ name, on: 'cpu', reason }));
  }

  get finished(): boolean {
    return this.disposed || this.#state === 'freed' || this.#flag(Query.Finished);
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
    return this.#flag(Query.Paused);
  }

  get time(): number {
    return this.#number(Query.Time, 0);
  }

  get stepFraction(): number {
    return this.#number(Query.StepFraction, 0);
  }

  get timeScale(): number {
    return this.#number(Query.TimeScale, 1);
  }

  set timeScale(scale: number) {
    this.#command(Command.SetTimeScale, numberIn('timeScale', scale, 0, 100));
  }

  get rateScale(): number {
    return this.#number(Query.RateScale, 1);
  }

  set rateScale(scale: number) {
    this.#command(Command.SetRateScale, numberIn('rateScale', scale, 0));
  }

  get sizeScale(): number {
    return this.#number(Query.SizeScale, 1);
  }

  set sizeScale(scale: number) {
    this.#command(Command.SetSizeScale, numberIn('sizeScale', scale, 0, 1e4));
  }

  get tint(): number[] {
    return this.query(Query.Tint) ? Array.from(shared().subarray(0, 4)) : [1, 1, 1, 1];
  }

  set tint(color: ColorLike) {
    this.#command(Command.SetTint, 0, colorOf('tint', color));
  }

  set(name: string, value: ParameterValue): void {
    const { parameters } = this.#effect.compile();
    const slot = parameters.slotOf(name);
    parameters.share(slot, value);
    if (!this.engine.mustWait) return this.#command(Command.SetParameter, slot);
    this.#queueParameter(name, parameters.take(slot));
  }

  /** By name, since a call that waits ahead of this one may bring another effect. */
  #queueParameter(name: string, value: ParameterValue): void {
    this.control(() => this.set(name, value));
  }

  /** @internal */
  setSlot(slot: number, parts: ArrayLike<number>): void {
    if (this.#state === 'live') this.#command(Command.SetParameter, slot, parts);
  }

  get(name: string): number | number[] {
    const { parameters } = this.#effect.compile();
    const slot = parameters.slotOf(name);
    if (!this.query(Query.Parameter, slot)) share([parameters.items[slot].default].flat());
    return parameters.take(slot);
  }

  setEffect(effect: Effect): void {
    checkEffect(effect);
    this.requireUsable();
    const { engine } = this;
    // The effect may be disposed while a script's call waits.
    const raw = engine.isBusy ? effect.raw.copy() : effect.raw;
    engine.atRest(() => {
      if (this.#state !== 'live' || effect === this.#effect) return;
      this.remote?.prepareFor(effect);
      this.#binding?.followEffect(effect);
      checked(engine.raw.set_effect(this.id, raw));
      this.adopt(effect);
      this.announce();
    }, this);
  }

  /** @internal The core has given it this effect. */
  adopt(effect: Effect): void {
    if (effect === this.#effect) return;
    this.#effect = effect;
    this.#roster?.follow(effect);
  }

  get mesh(): MeshLike | null {
    return this.#binding?.mesh ?? null;
  }

  set mesh(mesh: MeshLike | null) {
    this.requireUsable();
    (this.#binding ??= new MeshBinding(this)).bind(mesh);
  }

  get whenUnseen(): WhenUnseen {
    return WHEN_UNSEEN[this.#detail(SharedDetail.sleeps, 0)];
  }

  set whenUnseen(word: WhenUnseen | undefined) {
    this.#change(sleepChange(word));
  }

  get rateFalloff(): RateFalloff | null {
    const least = this.#detail(SharedDetail.least, 1);
    return least < 1 ? { near: shared()[SharedDetail.near], far: shared()[SharedDetail.far], least } : null;
  }

  set rateFalloff(falloff: RateFalloff | null | undefined) {
    this.#change(falloffChange(falloff));
  }

  get priority(): number {
    return this.#detail(SharedDetail.priority, USUAL_PRIORITY);
  }

  set priority(priority: number) {
    this.#change(priorityChange(priority));
  }

  get asleep(): boolean {
    return this.#detail(SharedDetail.is_asleep, 0) === 1;
  }

  get birthShare(): number {
    return this.#detail(SharedDetail.birth_share, 1);
  }

  #detail(field: SharedDetail, otherwise: number): number {
    this.requireUsable();
    return this.engine.raw.share_detail(this.id) ? shared()[field] : otherwise;
  }

  #change(change: DetailChange): void {
    this.control(() => change(this.engine.raw, this.id));
  }

  /** @internal */
  get isOrphan(): boolean {
    return this.#observers.some((observer) => observer.isOrphan?.());
  }

  /** Makes the next pose of its {@link mesh} a jump, with no births along the way and no velocity. */
  teleportMesh(): void {
    this.#binding?.jump();
  }

  /** Moves it. World-space births are spread along the way. */
  setMatrix(matrix: MatrixLike): void {
    this.#command(Command.SetMatrix, 0, elementsOf(matrix));
  }

  /** Moves it with no births along the way. */
  teleport(matrix: MatrixLike): void {
    this.#command(Command.Teleport, 0, elementsOf(matrix));
  }

  /** Places the emitter at `index` relative to the instance, in place of the matrix of its description. */
  setEmitterMatrix(index: number, matrix: MatrixLike): void {
    wholeIn('index', index, 0, this.effect.looks.length - 1);
    if (!this.#isPosing) return this.#command(Command.SetEmitterMatrix, index, elementsOf(matrix));
    share(elementsOf(matrix));
    checked(this.engine.raw.command(this.id, Command.PoseEmitter, index));
  }

  pause(): void {
    this.#command(Command.SetPaused, 1);
  }

  resume(): void {
    this.#command(Command.SetPaused, 0);
  }

  stop(): void {
    this.#command(Command.Stop);
  }

  clearParticles(): void {
    this.#command(Command.Clear);
  }

  restart(options: { seed?: number } = {}): void {
    checkOptions('options', options, ['seed']);
    const seed = seedOf(options.seed);
    const command = seed === undefined ? Command.Restart : Command.Reseed;
    this.#rewind('restart', () => checked(this.engine.raw.command(this.id, command, seed ?? 0)));
  }

  seek(seconds: number): void {
    numberIn('seconds', seconds, 0);
    this.askForMatrix();
    this.#rewind('seek', () => this.engine.seek(this.id, seconds));
  }

  #rewind(name: string, action: () => void): void {
    this.requireUsable();
    if (this.#state === 'freed') {
      throw new Error(`this instance has finished and freed itself; play it with autoDispose: false to ${name} it`);
    }
    this.engine.atRest(() => this.#ifLive(action), this);
  }

  #ifLive(action: () => void): void {
    if (this.#state !== 'live') return;
    try {
      action();
    } finally {
      this.notifyStores();
    }
  }

  detach(): void {
    this.stop();
    this.resume();
    this.#command(Command.SetAutoDispose, 1);
    this.control(() => (this.autoDispose = true));
    // An end is reported once, so one that lies behind will not free it.
    this.engine.atRest(() => this.#state === 'live' && this.#flag(Query.Reported) && this.#release('freed'), this);
  }

  on(type: 'end', listener: () => void): () => void;
  on(type: ParticleEventType, listener: ParticleListener): () => void;
  on(type: 'end' | ParticleEventType, listener: ParticleListener): () => void {
    this.requireUsable();
    if (type === 'end') {
      (this.#endListeners ??= new Set()).add(callback('listener', listener as () => void));
      return () => void this.#endListeners?.delete(listener as () => void);
    }
    if (!EVENT_TYPES.includes(type)) refuse('type', type, 'use "end", "death", "collision" or "arrival"');
    this.remote?.forbid(`${type} events`);
    void this.emitters;
    const stoppers = this.#roster!.all.map((emitter) => emitter.on(type, listener));
    const subscribe = (emitter: Emitter): unknown => stoppers.push(emitter.on(type, listener));
    (this.#subscriptions ??= new Set()).add(subscribe);
    return () => {
      this.#subscriptions?.delete(subscribe);
      stoppers.forEach((stop) => stop());
    };
  }

  /** Tells `observer` what a renderer or a scene graph needs to know. Returns the function that stops that. */
  observe(observer: InstanceObserver): () => void {
    this.requireUsable();
    if (!OBSERVER_METHODS.some((name) => typeof observer?.[name] === 'function')) {
      refuse('observer', observer, `pass an object with any of ${OBSERVER_METHODS.join(', ')}`);
    }
    this.#observers = this.#observers === NO_OBSERVERS ? [observer] : [...this.#observers, observer];
    if (observer.onStep) this.#command(Command.SetPosed, 1);
    return () => void (this.#observers = this.#observers.filter((other) => other !== observer));
  }

  getBounds<Target extends Bounds = Bounds>(target?: Target): Target {
    this.requireUsable();
    this.remote?.forbid('getBounds');
    this.askForMatrix();
    this.engine.raw.share_bounds(this.id);
    return takeBounds(target) as Target;
  }

  dispose(): void {
    if (this.disposed) return;
    this.engine.atRest(() => this.disposed || this.#release('disposed'), this);
  }

  #release(state: InstanceState): void {
    if (this.#state === 'live') this.engine.raw.command(this.id, Command.Dispose, 0);
    this.enter(state);
    this.announce();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  requireUsable(): void {
    if (this.disposed) throw disposedError(this.engine.disposed ? 'world' : 'instance');
  }

  /** @internal Shares the answer. False if it is pending or freed, and so has none. */
  query(query: Query, index = 0): boolean {
    this.requireUsable();
    return this.engine.raw.query(this.id, query, index);
  }

  #number(query: Query, otherwise: number): number {
    return this.query(query) ? shared()[0] : otherwise;
  }

  #flag(query: Query): boolean {
    return this.#number(query, 0) === 1;
  }

  /** @internal Does nothing on a freed instance, and waits for the end of the step when a script calls it. */
  control(action: () => void): void {
    this.requireUsable();
    this.engine.afterStep(() => this.#ifLive(action), this);
  }

  /** As {@link control}, without allocating unless it has to wait. */
  #command(command: Command, argument = 0, numbers?: ArrayLike<number>): void {
    this.requireUsable();
    if (this.engine.mustWait) return this.#queueCommand(command, argument, numbers && Array.from(numbers));
    if (this.#state !== 'live') return;
    if (numbers) share(numbers);
    checked(this.engine.raw.command(this.id, command, argument));
    this.engine.hasChanged = true;
    if (command !== Command.SetMatrix) this.notifyStores();
  }

  #queueCommand(command: Command, argument: number, numbers?: number[]): void {
    this.control(() => this.#command(command, argument, numbers));
  }

  /** @internal */
  notifyStores(): void {
    if (this.#roster) visitAll(this.#roster.all, notifyStore);
  }

  /** @internal */
  askForMatrix(): void {
    for (const observer of this.#observers) observer.onMatrixNeeded?.();
  }

  /** @internal */
  save(restorers: (() => void)[]): void {
    if (!this.#binding) restorers.push(() => this.#binding?.forget());
    for (const observer of this.#observers) {
      const restorer = observer.onSnapshot?.();
      if (restorer) restorers.push(restorer);
    }
  }

  /** @internal */
  announceSleep(): void {
    visitAll(this.#observers, tellSleep);
  }

  /** @internal */
  announceShift(offset: readonly number[]): void {
    visitAll(this.#observers, (observer) => observer.onOriginShift?.(offset));
  }

  /** @internal */
  enter(state: InstanceState): void {
    this.#state = state;
    const { instances } = this.engine;
    if (state !== 'live') {
      instances.delete(this.id);
      return this.#resolveEnded();
    }
    instances.set(this.id, this);
    if (this.#roster) this.#inspect();
  }

  #inspect(): void {
    if (!this.isInspected) this.engine.inspected.push(this);
    this.isInspected = true;
  }

  /** @internal */
  announce(): void {
    try {
      if (this.#roster) visitAll(this.#roster.all, renew);
      // A restore may have gone back to before it was observed.
      if (this.#state === 'live' && this.#observers.some(posesSteps)) this.#command(Command.SetPosed, 1);
      visitAll(this.#observers, tellState);
    } finally {
      this.notifyStores();
    }
  }

  #resolveEnded(): void {
    this.#ended?.resolve();
    this.#ended = undefined;
  }

  /** @internal */
  runScript(emitter: number, script: number): void {
    // A stored effect can name a script but cannot hold one.
    const update = this.effect.attachments[emitter]?.scripts[script];
    const { store } = this.emitters[emitter];
    update?.(store as ScriptColumns, store.count, this.engine.step);
  }

  /** @internal */
  poseStep(seconds: number): void {
    const observers = this.#observers;
    this.#isPosing = true;
    try {
      for (let index = 0; index < observers.length; index++) observers[index].onStep?.(seconds);
    } finally {
      this.#isPosing = false;
    }
  }

  /** @internal */
  lastingPlaceOf(index: number): number {
    const emitter = this.emitters[index];
    return this.#roster!.all.indexOf(emitter);
  }

  /** @internal */
  eventCalls(place: number, kind: number, columns: EventColumns): (() => unknown)[] {
    const emitter = this.#roster!.all[place];
    return callsOf(emitter.listeners[kind], { emitter, ...columns });
  }

  /** @internal */
  endCalls(): (() => unknown)[] {
    return this.#endListeners ? callsOf(this.#endListeners) : [];
  }

  /** @internal */
  finish(): void {
    if (this.autoDispose) this.enter('freed');
    else this.#resolveEnded();
  }
}
