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
  /** By member: what the GPU had dropped at its latest report. */
  readonly #dropped: number[];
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
    this.#dropped = plan.members.map(() => 0);
    for (const { buffers } of this.members) buffers.state = this.state;
  }

  readonly onShortage = (): void => {
    this.isBroken = true;
    this.owner?.onShortage();
  };

  /** Queues a kernel of a member. It may need `others` than that one's own buffers. */
  run(member: GpuEmitter, code: string, threads: number, others?: () => Buffers): void {
    this.#pending.add(member.kernel(code), threads, () => (others ? { ...member.buffers, ...others() } : member.buffers));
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
    this.members.forEach((member, place) => {
      const status = new Uint32Array(bytes, statusAt(place) * 4, Status.Length);
      const dropped = (status[Status.Dropped] - this.#dropped[place]) >>> 0;
      this.#dropped[place] = status[Status.Dropped];
      if (this.owner && member.ledger.epoch === asked[place].epoch) this.#report(member, status, asked[place].ordered, dropped);
    });
  }

  #report(member: GpuEmitter, status: Uint32Array<ArrayBuffer>, ordered: number, dropped: number): void {
    const count = (member.count = status[Status.Count]);
    const { draft, maxParticles } = member.plan.program;
    member.ledger.report(count, ordered);
    member.sample.count = status[Status.Sampled];
    member.sample.records = new Float32Array(status.buffer, status.byteOffset + Status.Samples * 4, Status.Length - Status.Samples);
    if (dropped > 0) this.owner!.onDropped(member, dropped, member.capacity === member.room && member.room < maxParticles);
    // The ledger sees to the others.
    if (draft.role.isTarget && (dropped > 0 || count > Math.max(member.capacity * CROWDED, member.plan.particles))) {
      member.wanted = (count + dropped) / CROWDED;
    }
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
