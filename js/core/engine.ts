import type { ScriptColumns } from './description.js';
import { collectEvents } from './events.js';
import { Progress, type RawWorld } from './generated/emberwake.js';
import type { Instance } from './instance.js';
import { checked, disposedError, heap, shared } from './runtime.js';

interface Queued {
  action: () => unknown;
  /** It adds, removes or rewinds instances, which the core's place in an update would not survive. */
  waitsForUpdate: boolean;
}

/** Drives one world in wasm: runs its scripts between wasm calls, holds back what they ask for, and tells listeners. */
export class Engine {
  readonly instances = new Map<number, Instance>();
  /** The instances whose stores someone may have bound. */
  readonly inspected: Instance[] = [];
  /** Something has changed since the frame was made. */
  redraws = false;
  /** A script is running, so calls that change the world must wait. */
  mustWait = false;
  steps = 0;
  #raw: RawWorld | undefined;
  #stepping = false;
  #queue: Queued[] = [];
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
  afterStep(action: () => unknown): void {
    this.#perform(action, false, this.mustWait);
  }

  /** Changes the world now, or when the running update ends. */
  afterUpdate(action: () => unknown): void {
    this.#perform(action, true, this.#stepping);
  }

  #perform(action: () => unknown, waitsForUpdate: boolean, waits: boolean): void {
    if (waits) return void this.#queue.push({ action, waitsForUpdate });
    this.redraws = true;
    action();
  }

  update(seconds: number, draws: boolean): void {
    checked(this.raw.begin_update(seconds, draws));
    this.redraws = false;
    this.#run();
    this.raw.share_outcome();
    const outcome = shared();
    this.steps = outcome[0];
    const calls = outcome[2] + outcome[4] > 0 ? this.#settleOutcome(outcome) : undefined;
    this.notifyStores();
    this.#conclude(calls);
  }

  seek(id: number, seconds: number): void {
    checked(this.raw.begin_seek(id, seconds));
    this.#run();
    this.#conclude();
  }

  #run(): void {
    this.#stepping = true;
    for (let progress; (progress = this.raw.resume()) !== Progress.Done;) {
      if (progress === Progress.Script) this.#runScript();
      else this.#flush();
    }
    this.#stepping = false;
  }

  #runScript(): void {
    const numbers = shared();
    const instance = this.instances.get(numbers[0])!;
    // A stored effect can name a script but cannot hold one.
    const script = instance.effect.attachments[numbers[1]]?.scripts[numbers[2]];
    const { store } = instance.emitters[numbers[1]];
    this.mustWait = true;
    try {
      script?.(store as ScriptColumns, store.count, this.step);
    } catch (error) {
      this.#errors.push(error);
    }
    this.mustWait = false;
  }

  /** Makes the queued calls in order, as far as they may be made yet. */
  #flush(): void {
    while (this.#queue.length > 0 && !(this.#stepping && this.#queue[0].waitsForUpdate)) {
      const { action } = this.#queue.shift()!;
      if (!this.disposed) this.#guard(() => this.#perform(action, false, false));
    }
  }

  #guard(call: () => unknown): void {
    try {
      call();
    } catch (error) {
      this.#errors.push(error);
    }
  }

  /** Copies what the update reported out of wasm memory, and returns the listener calls it asks for. */
  #settleOutcome(outcome: Float64Array): (() => void)[] {
    const calls: (() => void)[] = [];
    const ended = new Float64Array(heap(), outcome[1], outcome[2]).slice();
    const batches =
      outcome[4] > 0 ? collectEvents(outcome.slice(3, 9), (id, index) => this.instances.get(id)?.emitters[index]) : [];
    for (const [kind, events] of batches) {
      const listeners = events.emitter.listeners[kind];
      for (const listener of listeners) calls.push(() => listeners.has(listener) && listener(events));
    }
    for (const id of ended) {
      this.#guard(() =>
        this.instances
          .get(id)
          ?.finish()
          ?.forEach((listener) => calls.push(listener)),
      );
    }
    return calls;
  }

  /** User code that throws spoils nothing: the rest still runs, and the first error comes out at the end. */
  #conclude(calls?: (() => void)[]): void {
    this.#flush();
    if (!calls?.length && this.#errors.length === 0) return;
    const errors = this.#errors.splice(0);
    for (const call of calls ?? []) {
      try {
        call();
      } catch (error) {
        errors.push(error);
      }
    }
    if (errors.length > 0) throw errors[0];
  }

  notifyStores(): void {
    const { inspected } = this;
    for (let index = inspected.length - 1; index >= 0; index--) {
      const instance = inspected[index];
      if (instance.state === 'live') instance.notifyStores();
      else inspected.splice(index, 1);
    }
  }

  dispose(): void {
    this.#raw?.free();
    this.#raw = undefined;
    for (const instance of this.instances.values()) instance.become('disposed');
  }
}
