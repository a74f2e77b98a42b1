// Turns the orders that the core has written for a family into entries on its tape, and kernels to run.
import {
  Act,
  BirthOrder,
  FieldOrder,
  Heading,
  ObstacleOrder,
  OrderKind,
  RemoteCall,
  SharedOrders,
  SolidKind,
} from '../core/generated/emberwake.js';
import type { Instance } from '../core/index.js';
import { heap, shared } from '../core/runtime.js';
import type { Family } from './family.js';
import type { GpuEmitter } from './gpu-emitter.js';
import type { Entry, Group } from './tape.js';
import { COHORT_WORDS, traitsOf } from './wgsl/links.js';
import { Start } from './wgsl/orders.js';
import { STRIDE, THREADS } from './wgsl/state.js';

/** A long seek is submitted in parts, of so many entries or words. */
const MOST_ENTRIES = 128;
const MOST_WORDS = 1 << 20;
/** As `limits::BEHAVIORS`, by which the core numbers cohorts. */
const MOST_LINKS = 64;
const OWN = 0xffffffff;
const MOST_BIRTHS = 0x7fffffff;
const OVERRIDE_LISTS = 4;

/** What the reader keeps for a member from order to order. */
interface Thread {
  readonly member: GpuEmitter;
  /** They wait for the next act. */
  births: Uint32Array[];
  overrides?: Uint32Array;
  pose?: Uint32Array;
  /** The orders that have yet to be read. */
  words: Uint32Array;
}

const birthField = (order: Uint32Array, field: BirthOrder): number => order[Heading.LENGTH + field];

/** The longest of the lives that an order gives by hand. They come after its other lists. */
function longestLife(overrides: Uint32Array): number {
  let at = 0;
  for (let list = 0; list < OVERRIDE_LISTS; list++) at += 1 + overrides[at];
  const lives = new Float32Array(overrides.buffer, overrides.byteOffset + (at + 1) * 4, overrides[at]);
  return lives.reduce((longest, life) => Math.max(longest, life), 0);
}

export class OrderReader {
  readonly #threads: Thread[];

  constructor(
    readonly family: Family,
    readonly instance: Instance,
  ) {
    this.#threads = family.members.map((member) => ({ member, births: [], words: new Uint32Array() }));
    for (const thread of this.#threads) this.#clear(thread, OrderKind.Rewind);
  }

  call({ plan }: GpuEmitter, call: RemoteCall): boolean {
    return this.instance.engine.raw.remote_call(this.instance.id, plan.index, call);
  }

  /** Reads all that the core has ordered, up to a frame. False if it has run out of memory. */
  read(): boolean {
    const threads = this.#threads;
    const extents: number[][] = [];
    for (const { member } of threads) {
      if (!this.call(member, RemoteCall.TakeOrders) || shared()[SharedOrders.length] < 0) return false;
      member.isBusy = shared()[SharedOrders.steps_left] > 0;
      extents.push([shared()[SharedOrders.address], shared()[SharedOrders.length]]);
    }
    // Only now, since a call may grow the memory and so empty a view.
    extents.forEach(([address, length], place) => (threads[place].words = new Uint32Array(heap(), address, length)));
    for (let thread; (thread = this.#earliest());) {
      const order = thread.words.subarray(0, thread.words[Heading.length]);
      thread.words = thread.words.subarray(order.length);
      this.#follow(thread, order);
    }
    for (const { member } of threads) this.#noticeEnd(member);
    return true;
  }

  #earliest(): Thread | undefined {
    let earliest: Thread | undefined;
    for (const thread of this.#threads) {
      if (thread.words.length === 0) continue;
      if (!earliest || ((thread.words[Heading.stamp] - earliest.words[Heading.stamp]) | 0) < 0) earliest = thread;
    }
    return earliest;
  }

  /** The core knows only how long particles may live. The GPU may have found that something has ended them all. */
  #noticeEnd(member: GpuEmitter): void {
    if (member.isBusy && member.ledger.most === 0) member.isBusy = !this.call(member, RemoteCall.Empty);
    if (!member.isBusy) member.forget();
  }

  #follow(thread: Thread, order: Uint32Array): void {
    const { family } = this;
    const { member } = thread;
    const { kernels } = member.plan.program;
    const kind: OrderKind = order[Heading.kind];
    const body = order.subarray(Heading.LENGTH);
    switch (kind) {
      case OrderKind.Births:
        return void thread.births.push(order);
      case OrderKind.Overrides:
        return void (thread.overrides = body);
      case OrderKind.Heights:
        return this.#upload(member, 'heights', body);
      case OrderKind.Model:
        return this.#upload(member, 'model', body);
      case OrderKind.Pose:
        return void (thread.pose = body);
      case OrderKind.Clear:
      case OrderKind.Rewind:
        return this.#clear(thread, kind);
      case OrderKind.Shift:
        family.run(member, kernels.shift, STRIDE);
        return this.#settle(thread, { kind, order: family.tape.add(body) });
      case OrderKind.Amendment:
        family.run(member, kernels.amend, member.most);
        return this.#settle(thread, { kind, order: family.tape.add(body) });
      default:
        return this.#act(thread, kind, body);
    }
  }

  #upload(member: GpuEmitter, name: 'heights' | 'model', words: Uint32Array): void {
    // What is queued must still find the earlier contents.
    this.family.flush();
    if (words.byteLength > this.family.device.limit) return this.family.onShortage();
    member.replace(name, words.byteLength).write(words);
  }

  #clear(thread: Thread, kind: OrderKind): void {
    if (kind === OrderKind.Rewind) thread.member.born = 0;
    thread.births.length = 0;
    thread.member.forget();
    this.#settle(thread, { kind });
  }

  #settle({ member }: Thread, entry: Entry): void {
    this.family.tape.addEntry({ born: member.born, ...entry });
    this.family.run(member, member.plan.program.kernels.settle, THREADS);
  }

  #act(thread: Thread, kind: OrderKind, act: Uint32Array): void {
    const { family } = this;
    const { member } = thread;
    const { program } = member.plan;
    const isFrame = kind === OrderKind.Frame;
    if (!isFrame && (family.tape.entryCount >= MOST_ENTRIES || family.tape.length >= MOST_WORDS)) family.flush();
    const entry: Entry = { kind, order: family.tape.add(act) };
    if (isFrame) {
      family.tape.words[Start.Frames + program.member] = entry.order!;
      member.matrix.set(new Float32Array(act.buffer, act.byteOffset + Act.matrix * 4, member.matrix.length));
      if (member.predecessor) this.#succeed(thread, entry);
    }
    const hasBirths = thread.births.length > 0 && this.#bear(thread, entry);
    if (kind !== OrderKind.Step) return hasBirths ? this.#settle(thread, entry) : undefined;
    this.#warnOfMeshes(member, act);
    family.run(member, program.kernels.step, member.most);
    this.#settle(thread, entry);
    const threads = Math.min(member.most, STRIDE);
    program.links.forEach(({ target }, place) =>
      family.run(member, program.firings[place], threads, () => ({ runs: family.members[target].buffers.runs })),
    );
    family.run(member, program.kernels.compact, threads);
    member.ledger.step();
  }

  /** Adds the waiting births to an entry. False if none of them is left. */
  #bear(thread: Thread, entry: Entry): boolean {
    const { family } = this;
    const { member } = thread;
    const { program } = member.plan;
    const groups: Group[] = [];
    const byHand = thread.overrides ? longestLife(thread.overrides) / program.draft.step + 2 + program.ringSize : 0;
    let taken = 0;
    for (const order of thread.births.splice(0)) {
      const source = this.#sourceOf(order);
      if (!source) continue;
      const count = birthField(order, BirthOrder.count);
      const first = family.tape.add(order);
      if (groups.at(-1)?.cohort !== source.cohort)
        groups.push({ cohort: source.cohort, traits: source.traits, first, count: 0 });
      groups.at(-1)!.count = Math.min(groups.at(-1)!.count + count, MOST_BIRTHS);
      member.ledger.add(
        Math.ceil(count * source.runs),
        Math.max(birthField(order, BirthOrder.lasts), Math.ceil(byHand)),
      );
      // A prewarm skips the births that would be gone by its end, but not their ids.
      if (taken === 0) member.born = birthField(order, BirthOrder.first_id);
      if (source.cohort === 0) taken += count;
      entry.firstOfLoop = birthField(order, BirthOrder.first_of_loop);
    }
    if (groups.length === 0) return false;
    const overrides = thread.overrides && family.tape.add(thread.overrides);
    entry.pose = thread.pose && family.tape.add(thread.pose);
    Object.assign(entry, {
      groups: family.tape.addGroups(groups),
      groupCount: groups.length,
      born: member.born,
      taken,
      overrides,
    });
    member.born += taken;
    thread.overrides = thread.pose = undefined;
    const hasRuns = groups.some(({ cohort }) => cohort !== 0);
    family.reserve(member, member.ledger.most);
    family.run(member, program.kernels.bear, Math.min(hasRuns ? member.capacity : taken, STRIDE));
    return true;
  }

  /** `runs` is a guess. `undefined` for a cohort of a link that the play's earlier effect had. */
  #sourceOf(order: Uint32Array): { cohort: number; traits: number; runs: number } | undefined {
    const index = birthField(order, BirthOrder.parent);
    if (index === OWN) return { cohort: 0, traits: 0, runs: 1 };
    const parent = this.family.members.find(({ plan }) => plan.index === index);
    const number = birthField(order, BirthOrder.cohort);
    const link = parent?.plan.program.links[number % MOST_LINKS];
    if (!link) return undefined;
    const cohort = link.cohortsAt + (Math.floor(number / MOST_LINKS) % link.cohorts) * COHORT_WORDS;
    const runs = parent.ledger.turnover * link.behavior.number('emitProbability');
    return {
      cohort,
      traits: traitsOf(link.behavior),
      runs: Math.max(Math.min(runs, parent.capacity), Number.MIN_VALUE),
    };
  }

  /** Takes over the particles of the emitter that it has replaced. */
  #succeed(thread: Thread, { order }: Entry): void {
    const { member } = thread;
    const earlier = member.predecessor!;
    const { state: earlierState, rows: earlierRows, rings: earlierRings } = earlier.buffers;
    member.predecessor = undefined;
    member.count = earlier.count;
    member.born = earlier.born;
    member.ledger.takeOver(earlier.ledger);
    this.family.reserve(member, earlier.most);
    const code = member.plan.program.succession(earlier.plan.program);
    this.family.run(member, code, earlier.most, () => ({ earlierState, earlierRows, earlierRings }));
    this.#settle(thread, { kind: OrderKind.Rest, order });
  }

  #warnOfMeshes({ plan }: GpuEmitter, act: Uint32Array): void {
    const first = Act.LENGTH + plan.program.draft.parameters.length * 4 + act[Act.field_count] * FieldOrder.LENGTH;
    for (let at = first; at < act.length; at += ObstacleOrder.LENGTH) {
      if (act[at + ObstacleOrder.solid] !== SolidKind.Mesh) continue;
      this.instance.effect.addWarning(
        `The particles of ${plan.label} pass through mesh colliders, since they are on the GPU`,
      );
    }
  }
}
