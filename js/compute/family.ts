import { type Buffers, type Device, Storage } from './device.js';
import { GpuEmitter } from './gpu-emitter.js';
import type { FamilyPlan } from './plan.js';
import { Submission } from './submission.js';
import { Tape } from './tape.js';
import { Status, statusAt } from './wgsl/state.js';

/** A sub-emitter that is this full grows before it has to drop births. */
const CROWDED = 0.85;

export interface FamilyOwner {
  onShortage(): void;
  /** `isFull` if the emitter cannot grow. */
  onDropped(emitter: GpuEmitter, count: number, isFull: boolean): void;
}

/** Linked emitters on the GPU, or one alone. They share a tape and a state, and may serve one play after another. */
export class Family {
  readonly members: GpuEmitter[];
  readonly tape: Tape;
  readonly state: Storage;
  owner: FamilyOwner | undefined;
  /** Some buffer has found no memory, so it cannot be used again. */
  isBroken = false;
  readonly #pending = new Submission();
  readonly #mailbox: GPUBuffer;
  /** The head of the state at the latest report. */
  #status: Uint32Array;
  #tapeBuffer: Storage | undefined;
  #isReading = false;
  #hasNews = false;

  constructor(
    readonly device: Device,
    readonly plan: FamilyPlan,
  ) {
    this.members = plan.members.map((member) => new GpuEmitter(device, member, this.onShortage));
    this.tape = new Tape(plan.members.length);
    this.state = new Storage(device, plan.stateWords * 4, this.onShortage);
    this.#mailbox = device.createMailbox(plan.statusWords * 4);
    this.#status = new Uint32Array(plan.statusWords);
    for (const { buffers } of this.members) buffers.state = this.state;
  }

  readonly onShortage = (): void => {
    this.isBroken = true;
    this.owner?.onShortage();
  };

  /** Queues a kernel of a member. It may need `others` than that one's own buffers. */
  run(member: GpuEmitter, code: string, threads: number, others?: () => Buffers): void {
    this.#pending.add(member.kernel(code), threads, () =>
      others ? { ...member.buffers, ...others() } : member.buffers,
    );
  }

  /** Makes room for a member's particles, and for as many more of their children. */
  reserve(member: GpuEmitter, rows: number): void {
    const before = member.capacity;
    member.reserve(rows);
    const growth = member.capacity / before;
    if (growth === 1) return;
    for (const place of new Set(member.plan.program.links.map(({ target }) => target))) {
      const target = this.members[place];
      target.reserveRuns(target.plan.runs * (member.capacity / Math.max(member.plan.particles, 1)));
      this.reserve(target, target.capacity * growth);
    }
  }

  /** Uploads the tape, and hands over the kernels that go with it. They must run before the next upload. */
  finish(submission: Submission): void {
    const { tape } = this;
    const length = tape.finish();
    if (this.#pending.isEmpty) return;
    if (!this.#tapeBuffer || this.#tapeBuffer.bytes < length * 4) {
      this.#tapeBuffer?.dispose();
      this.#tapeBuffer = new Storage(this.device, Math.min(tape.words.byteLength, this.device.limit), this.onShortage);
      for (const { buffers } of this.members) buffers.tape = this.#tapeBuffer;
    }
    this.#tapeBuffer.write(tape.words, length);
    submission.append(this.#pending);
    this.#hasNews = true;
  }

  flush(): void {
    const submission = new Submission();
    this.finish(submission);
    submission.run(this.device);
  }

  /** Asks for the counts, unless the latest answer is still on its way. */
  async poll(): Promise<void> {
    if (this.#isReading || !this.#hasNews) return;
    const asked = this.members.map(({ ledger: { epoch, ordered } }) => ({ epoch, ordered }));
    this.#isReading = true;
    this.#hasNews = false;
    const bytes = await this.device.read(this.state, this.#mailbox);
    this.#isReading = false;
    if (!bytes) return;
    const earlier = this.#status;
    this.#status = new Uint32Array(bytes);
    this.members.forEach((member, place) => {
      if (!this.owner || member.ledger.epoch !== asked[place].epoch) return;
      const at = statusAt(place);
      const increase = (field: Status): number => (this.#status[at + field] - earlier[at + field]) >>> 0;
      member.count = this.#status[at + Status.Count];
      member.ledger.report(member.count, asked[place].ordered);
      member.sample.count = this.#status[at + Status.Sampled];
      member.sample.records = new Float32Array(bytes, (at + Status.Samples) * 4, Status.Length - Status.Samples);
      if (increase(Status.Overruns) > 0) member.reserveRuns(member.runCapacity * 2);
      this.#noteDrops(member, increase(Status.Dropped));
    });
    // There may be no further update, as in a game that draws only on demand.
    if (this.owner) void this.poll();
  }

  #noteDrops(member: GpuEmitter, dropped: number): void {
    const { count, capacity, room, plan } = member;
    if (dropped > 0) this.owner!.onDropped(member, dropped, capacity === room && room < plan.program.maxParticles);
    // The ledger sees to the others.
    const isCrowded = dropped > 0 || count > Math.max(capacity * CROWDED, plan.particles);
    if (plan.program.draft.role.isTarget && isCrowded) this.reserve(member, (count + dropped) / CROWDED);
  }

  get bytes(): number {
    return this.members.reduce((sum, { bytes }) => sum + bytes, this.state.bytes);
  }

  dispose(): void {
    for (const member of this.members) member.dispose();
    this.state.dispose();
    this.#tapeBuffer?.dispose();
    this.#mailbox.destroy();
  }
}
