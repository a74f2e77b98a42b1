import { type EventColumns, collectEvents } from './events.js';
import { Outcome, PosePause, Progress, type RawWorld, ScriptPause } from './generated/emberwake.js';
import type { InstanceState } from './observer.js';
import { checked, disposedError, heap, shared } from './runtime.js';
import { invoke, visitAll } from './visit.js';

type Call = () => unknown;

/** What the engine needs of an instance. */
export interface Play {
  readonly state: InstanceState;
  autoDispose: boolean;
  /** Takes on a state, and runs no user code. Several instances that change together all do this first. */
  enter(state: InstanceState): void;
  /** Tells its observers and stores of the state it has entered. */
  announce(): void;
  /** Adds the calls that put back what its observers keep. */
  save(restorers: (() => void)[]): void;
  announceShift(offset: readonly number[]): void;
  notifyStores(): void;
  runScript(emitter: number, script: number): void;
  poseStep(seconds: number): void;
  /** Adds the calls of those who listen to these events. */
  report(emitter: number, kind: number, columns: EventColumns, calls: Call[]): void;
  /** Enters the state that follows its end, and adds the calls of those who listen for that. */
  finish(calls: Call[]): void;
}

const notifyStores = (instance: Play): void => instance.notifyStores();

interface Queued {
  action: Call;
  /** It adds, removes or rewinds instances, which the core's place in an update would not survive. */
  waitsForUpdate: boolean;
}

/** Drives one world in wasm: runs its scripts between wasm calls, holds back what they ask for, and tells listeners. */
export class Engine {
  readonly instances = new Map<number, Play>();
  /** The instances whose stores someone may have bound. */
  readonly inspected: Play[] = [];
  /** Something has changed since the running update began, so what it has drawn is out of date. */
  hasChanged = false;
  /** A script is running, so calls that change the world must wait. */
  mustWait = false;
  #raw: RawWorld | undefined;
  #stepping = false;
  readonly #queue: Queued[] = [];
  /** How many of the queued calls have been made. Shifting each off a long queue would move all the others. */
  #made = 0;
  #errors: unknown[] = [];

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

  get isStepping(): boolean {
    return this.#stepping;
  }

  /** Changes the world now, or when the running step ends. */
  afterStep(action: Call): void {
    this.#perform(action, false, this.mustWait);
  }

  /** Changes the world now, or when the running update ends. */
  afterUpdate(action: Call): void {
    this.#perform(action, true, this.#stepping);
  }

  #perform(action: Call, waitsForUpdate: boolean, waits: boolean): void {
    if (waits) return void this.#queue.push({ action, waitsForUpdate });
    this.hasChanged = true;
    action();
  }

  update(seconds: number): void {
    checked(this.raw.begin_update(seconds));
    this.hasChanged = false;
    try {
      this.#run();
      const outcome = shared();
      const hasReports = outcome[Outcome.ended_count] > 0 || outcome[Outcome.spans_count] > 0;
      const calls = hasReports ? this.#settle(outcome) : undefined;
      this.#guard(this.notifyStores);
      this.#conclude(calls);
    } finally {
      this.#raw?.end_update(this.hasChanged);
    }
  }

  seek(id: number, seconds: number): void {
    checked(this.raw.begin_seek(id, seconds));
    this.#run();
    this.#conclude();
  }

  #run(): void {
    this.#stepping = true;
    for (let progress; (progress = this.raw.resume()) !== Progress.Done;) {
      if (progress === Progress.BetweenSteps) this.#flush();
      else this.#runUserCode(progress);
    }
    this.#stepping = false;
  }

  #runUserCode(progress: Progress): void {
    const pause = shared();
    const isPose = progress === Progress.Pose;
    const instance = this.instances.get(pause[isPose ? PosePause.instance : ScriptPause.instance])!;
    this.mustWait = true;
    try {
      if (isPose) instance.poseStep(pause[PosePause.seconds]);
      else instance.runScript(pause[ScriptPause.emitter], pause[ScriptPause.script]);
    } catch (error) {
      this.#errors.push(error);
    }
    this.mustWait = false;
  }

  /** Makes the queued calls in order, as far as they may be made yet. */
  #flush(): void {
    const queue = this.#queue;
    while (this.#made < queue.length && !(this.#stepping && queue[this.#made].waitsForUpdate)) {
      const { action } = queue[this.#made++];
      if (!this.disposed) this.#guard(() => this.#perform(action, false, false));
    }
    if (this.#made > 0 && this.#made === queue.length) queue.length = this.#made = 0;
  }

  #guard(call: Call): void {
    try {
      call();
    } catch (error) {
      this.#errors.push(error);
    }
  }

  /** Copies what the update reported out of wasm memory, and returns the listener calls it asks for. */
  #settle(outcome: Float64Array): Call[] {
    const calls: Call[] = [];
    const ids = new Float64Array(heap(), outcome[Outcome.ended_address], outcome[Outcome.ended_count]);
    if (outcome[Outcome.spans_count] > 0) {
      for (const { instance, emitter, kind, columns } of collectEvents(outcome)) {
        this.instances.get(instance)?.report(emitter, kind, columns, calls);
      }
    }
    const freed: Play[] = [];
    for (const id of ids) {
      const instance = this.instances.get(id)!;
      instance.finish(calls);
      if (instance.state === 'freed') freed.push(instance);
    }
    this.#guard(() => announceAll(freed));
    return calls;
  }

  /** User code that throws spoils nothing: the rest still runs, and the first error comes out at the end. */
  #conclude(calls?: Call[]): void {
    this.#flush();
    if (!calls?.length && this.#errors.length === 0) return;
    const errors = this.#errors.splice(0);
    try {
      visitAll(calls ?? [], invoke);
    } catch (error) {
      errors.push(error);
    }
    if (errors.length > 0) throw errors[0];
  }

  readonly notifyStores = (): void => {
    const { inspected } = this;
    for (let index = inspected.length - 1; index >= 0; index--) {
      if (inspected[index].state !== 'live') inspected.splice(index, 1);
    }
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
