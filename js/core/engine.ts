import { CallQueue, type QueuedCall } from './call-queue.js';
import type { Effect } from './effect.js';
import { copyEvents } from './events.js';
import { Command, Outcome, PosePause, Progress, type RawWorld, ScriptPause } from './generated/emberwake.js';
import type { InstanceState } from './observer.js';
import { type Audience, Reports } from './reports.js';
import { checked, disposedError, heap, shared } from './runtime.js';
import { visitAll } from './visit.js';

type Call = () => unknown;

/** What the engine needs of an instance. */
export interface Play extends Audience {
  readonly id: number;
  readonly state: InstanceState;
  readonly effect: Effect;
  autoDispose: boolean;
  /** It is in {@link Engine.inspected}. */
  isInspected: boolean;
  readonly isOrphan: boolean;
  /** Takes on a state, and runs no user code. Several instances that change together all do this first. */
  enter(state: InstanceState): void;
  /** Likewise takes on an effect. */
  adopt(effect: Effect): void;
  /** Tells its observers and stores of the state it has entered. */
  announce(): void;
  /** Adds the calls that put back what its observers keep. */
  save(restorers: (() => void)[]): void;
  announceShift(offset: readonly number[]): void;
  announceSleep(): void;
  askForMatrix(): void;
  notifyStores(): void;
  runScript(emitter: number, script: number): void;
  poseStep(seconds: number): void;
  /** Enters the state that follows its end. */
  finish(): void;
}

const notifyStores = (instance: Play): void => instance.notifyStores();

/**
 * Drives one world in wasm: runs its scripts between wasm calls, holds back what they ask for, and tells listeners.
 *
 * The core cuts an update into rounds. Between two of them the world rests, as it does between two updates.
 */
export class Engine {
  readonly instances = new Map<number, Play>();
  /** The instances whose stores someone may have bound. */
  readonly inspected: Play[] = [];
  /** The instances that scripts have played. They take their first steps before a frame could send their matrices. */
  readonly unplaced: Play[] = [];
  /** What poses the meshes that plays bear particles on. */
  readonly meshes: { pose(seconds: number): void }[] = [];
  readonly reports = new Reports();
  /** Counts the particles that are on a GPU. */
  countRemote: (() => number) | undefined;
  /** Something has changed since the running update began, so what it has drawn is out of date. */
  hasChanged = false;
  /** A script is running, so calls that change the world must wait. */
  mustWait = false;
  #raw: RawWorld | undefined;
  /** The core is within a round or a seek. */
  #isStepping = false;
  #isUpdating = false;
  #lag = 0;
  readonly #queue = new CallQueue();
  readonly #errors: unknown[] = [];

  constructor(
    raw: RawWorld,
    readonly step: number,
  ) {
    this.#raw = raw;
  }

  get disposed(): boolean {
    return !this.#raw;
  }

  get raw(): RawWorld {
    if (!this.#raw) throw disposedError('world');
    return this.#raw;
  }

  get isBusy(): boolean {
    return this.#isStepping || this.#isUpdating;
  }

  /** Changes the world now, or when the running step ends. */
  afterStep(action: Call, target?: object): void {
    if (this.mustWait) return this.#queue.add({ action, target, needsRest: false, lag: this.#lag });
    this.hasChanged = true;
    action();
  }

  /** Changes the world now, or when the running round or seek ends. */
  atRest(action: Call, target?: object): void {
    if (this.#isStepping) this.#queue.add({ action, target, needsRest: true, lag: this.#lag });
    else this.afterStep(action);
  }

  update(seconds: number): void {
    for (let index = 0; index < this.meshes.length; index++) this.meshes[index].pose(seconds);
    const earlierErrors = this.#errors.length;
    const stirred = this.raw.govern(seconds);
    if (stirred > 0) this.#announceSleep(new Float64Array(heap(), shared()[0], stirred).slice());
    checked(this.raw.begin_update(seconds));
    this.hasChanged = false;
    try {
      this.#runRounds();
      this.#guard(this.notifyStores);
      this.reports.deliver(this.#guard);
    } finally {
      this.#raw?.end_update(this.hasChanged);
    }
    this.#throwFirstAfter(earlierErrors);
  }

  #announceSleep(ids: Float64Array): void {
    for (const id of ids) this.#guard(() => this.instances.get(id)?.announceSleep());
  }

  seek(id: number, seconds: number): void {
    checked(this.raw.begin_seek(id, seconds));
    const earlierErrors = this.#errors.length;
    this.#run();
    this.#flush();
    this.#throwFirstAfter(earlierErrors);
  }

  #runRounds(): void {
    this.#isUpdating = true;
    try {
      do {
        this.#run();
        this.#noteEvents();
        this.#flush();
        if (this.#raw) this.#noteEndings();
      } while (this.#raw?.next_round());
    } finally {
      this.#isUpdating = false;
    }
  }

  #run(): void {
    this.#isStepping = true;
    for (let progress; (progress = this.raw.resume()) !== Progress.Done;) {
      if (progress !== Progress.BetweenSteps) this.#runUserCode(progress);
      else if (!this.#queue.isEmpty) this.#queue.takeReady().forEach(this.#make);
    }
    this.#isStepping = false;
  }

  #runUserCode(progress: Progress): void {
    const pause = shared();
    const isPose = progress === Progress.Pose;
    const instance = this.instances.get(pause[isPose ? PosePause.instance : ScriptPause.instance])!;
    this.#lag = isPose ? 0 : pause[ScriptPause.lag];
    this.mustWait = true;
    try {
      if (isPose) instance.poseStep(pause[PosePause.seconds]);
      else instance.runScript(pause[ScriptPause.emitter], pause[ScriptPause.script]);
    } catch (error) {
      this.#errors.push(error);
    }
    this.mustWait = false;
  }

  #flush(): void {
    if (this.#queue.isEmpty && this.unplaced.length === 0) return;
    const unplaced = this.unplaced.splice(0);
    this.#queue.takeAll().forEach(this.#make);
    for (const instance of unplaced) this.#guard(() => instance.askForMatrix());
  }

  /** A play's clock is set back to the script's step for the call, so that the frame's end has no say in it. */
  readonly #make = ({ action, target, lag }: QueuedCall): void => {
    if (this.disposed) return;
    this.#moveClock(target, -lag);
    this.#guard(() => this.afterStep(action));
    this.#moveClock(target, lag);
  };

  #moveClock(target: object | undefined, steps: number): void {
    const { id, state } = (target ?? {}) as Partial<Play>;
    if (steps !== 0 && state === 'live') this.raw.command(id!, Command.MoveClock, steps);
  }

  /** User code that throws spoils nothing: the rest still runs, and the first error comes out at the end. */
  readonly #guard = (call: Call): void => {
    try {
      call();
    } catch (error) {
      this.#errors.push(error);
    }
  };

  #throwFirstAfter(earlierErrors: number): void {
    if (this.#errors.length > earlierErrors) throw this.#errors.splice(earlierErrors)[0];
  }

  #noteEvents(): void {
    const outcome = shared();
    this.reports.round++;
    if (outcome[Outcome.spans_count] === 0) return;
    for (const group of copyEvents(outcome)) this.reports.addEvents(this.instances.get(group.instance)!, group);
  }

  #noteEndings(): void {
    const count = this.raw.end_round();
    // A snapshot that a script has just taken comes before these endings.
    this.reports.round++;
    if (count > 0) this.#finish(new Float64Array(heap(), shared()[0], count));
  }

  #finish(ids: Float64Array): void {
    const freed: Play[] = [];
    for (const id of ids) {
      const instance = this.instances.get(id)!;
      instance.finish();
      this.reports.addEnding(instance);
      if (instance.state === 'freed') freed.push(instance);
    }
    this.#guard(() => announceAll(freed));
  }

  readonly notifyStores = (): void => {
    const { inspected } = this;
    let kept = 0;
    for (let index = 0; index < inspected.length; index++) {
      const instance = inspected[index];
      instance.isInspected = instance.state === 'live';
      if (instance.isInspected) inspected[kept++] = instance;
    }
    if (kept < inspected.length) inspected.length = kept;
    visitAll(inspected, notifyStores);
  };

  dispose(): void {
    this.#raw?.free();
    this.#raw = undefined;
    const instances = [...this.instances.values()];
    for (const instance of instances) instance.enter('disposed');
    announceAll(instances);
  }
}

export function announceAll(instances: readonly Play[]): void {
  visitAll(instances, (instance) => instance.announce());
}
