import { type Buffers, type Device, Kernel, Storage } from './device.js';
import { Ledger } from './ledger.js';
import { type MemberPlan, powerOfTwo, roomIn, wholeTiles } from './plan.js';
import { CHUNK, CHUNK_WORDS } from './wgsl/marks.js';
import { Indirect } from './wgsl/records.js';
import { sortingWords } from './wgsl/sort.js';
import { SAMPLE_BYTES } from './wgsl/trails.js';

const GROWTH = 1.5;

/** One emitter's buffers and kernels, and what is known of its particles. */
export class GpuEmitter {
  readonly buffers: Buffers = {};
  readonly ledger = new Ledger();
  /** What the GPU last counted, and a sample of its draw records. */
  count = 0;
  readonly sample = { records: new Float32Array(0), count: 0 };
  /** The core expects particles to be left. */
  isBusy = false;
  /** The core's next id. */
  born = 0;
  /** Rows. */
  capacity = 0;
  /** The emitter of its play's earlier effect, until it has taken that one's particles. */
  predecessor: GpuEmitter | undefined;
  /** The most that its buffers could be made to hold. */
  readonly room: number;
  /** Where it stands, and whether that mirrors it. */
  readonly matrix = new Float32Array(12);
  readonly #kernels = new Map<string, Kernel>();
  readonly #device: Device;
  readonly #onShortage: () => void;

  constructor(
    device: Device,
    readonly plan: MemberPlan,
    onShortage: () => void,
  ) {
    const { program } = plan;
    this.#device = device;
    this.#onShortage = onShortage;
    this.room = Math.min(roomIn(device.limit, plan), wholeTiles(program.maxParticles));
    this.buffers.indirect = new Storage(device, Indirect.Length * 4, onShortage, true);
    this.replace('tables', program.tables.byteLength).write(program.tables);
    this.replace('heights', 0);
    this.replace('model', 0);
    this.reserve(Math.max(plan.particles, 1));
    if (program.draft.role.isTarget) this.reserveRuns(plan.runs);
  }

  /** No fewer than it has now. Only the GPU knows how many runs bear on a sub-emitter. */
  get most(): number {
    return this.plan.program.draft.role.isTarget ? this.capacity : Math.min(this.ledger.most, this.capacity);
  }

  kernel(code: string): Kernel {
    if (!this.#kernels.has(code)) this.#kernels.set(code, new Kernel(code));
    return this.#kernels.get(code)!;
  }

  /** With `keeps`, the new buffer begins with the contents of the old. */
  replace(name: keyof Buffers, bytes: number, keeps = false): Storage {
    const old = this.buffers[name];
    const storage = (this.buffers[name] = new Storage(this.#device, bytes, this.#onShortage));
    if (old && keeps) this.#device.copy(old, storage);
    old?.dispose();
    return storage;
  }

  /** Makes room for so many particles, as far as it can. */
  reserve(rows: number): void {
    if (rows <= this.capacity || this.capacity === this.room) return;
    const { layout, ringSize, links } = this.plan.program;
    const capacity = (this.capacity = Math.min(wholeTiles(Math.max(rows, this.capacity * GROWTH)), this.room));
    this.replace('rows', capacity * layout.width * 4, true);
    this.buffers.marking = this.replace('marks', Math.ceil(capacity / CHUNK) * (1 + links.length) * CHUNK_WORDS * 4);
    if (ringSize > 0) this.replace('rings', capacity * ringSize * SAMPLE_BYTES, true);
  }

  get runCapacity(): number {
    return (this.buffers.runs?.bytes ?? 0) / this.plan.runBytes;
  }

  /** A run lies at its number modulo the capacity, so a larger ring is the smaller one several times over. */
  reserveRuns(runs: number): void {
    const { runBytes } = this.plan;
    const capacity = Math.min(powerOfTwo(runs), powerOfTwo(this.#device.limit / runBytes + 1) / 2);
    if (capacity <= this.runCapacity) return;
    const old = this.buffers.runs;
    const ring = (this.buffers.runs = new Storage(this.#device, capacity * runBytes, this.#onShortage));
    for (let offset = 0; old && offset < ring.bytes; offset += old.bytes) this.#device.copy(old, ring, offset);
    old?.dispose();
  }

  reserveSorting(): void {
    const bytes = sortingWords(this.capacity) * 4;
    if (this.buffers.sorting?.bytes !== bytes) this.replace('sorting', bytes);
  }

  /** All its particles are gone. */
  forget(): void {
    this.ledger.clear();
    this.count = this.sample.count = 0;
  }

  /** Those that it owns: its family lends it two, and one has two names. */
  get #owned(): Storage[] {
    const { tape, state, marking, ...owned } = this.buffers;
    return Object.values(owned);
  }

  get bytes(): number {
    return this.#owned.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  dispose(): void {
    for (const kernel of this.#kernels.values()) kernel.dispose();
    for (const storage of this.#owned) storage.dispose();
  }
}
