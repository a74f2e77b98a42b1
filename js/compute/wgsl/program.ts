import type { DrawLayout } from '../../core/index.js';
import { APPEARANCE, declareLook } from './appearance.js';
import { TWINS } from './behaviors.js';
import { bearKernel, declareBirth } from './birth.js';
import { COLLISION } from './collision.js';
import { RowLayout, TILE } from './columns.js';
import { CURVES } from './curves.js';
import type { Draft } from './draft.js';
import { GENERATORS } from './generators.js';
import { declareLife } from './life.js';
import { Library } from './linker.js';
import { type Link, declareRuns, fireKernel, opening } from './links.js';
import { compactKernel, declareMarks, settleKernel } from './marks.js';
import { MOTION } from './motion.js';
import { RECORDS, recordsKernel, segmentsOf } from './records.js';
import { LOTTERY } from './sampled-shapes.js';
import { SHAPE_FUNCTIONS } from './shapes.js';
import { SOLIDS } from './solids.js';
import { SORT, type SortKernel, sortKernels } from './sort.js';
import { declareState } from './state.js';
import { STEERING } from './steering.js';
import { amendKernel, declarePrevious, shiftKernel, stepKernel } from './step.js';
import { successionKernel } from './succession.js';
import { when } from './text.js';
import { declareTrails, ringSizeOf } from './trails.js';
import type { Twin } from './twin.js';

/** The `maxParticles` of an emitter that has not been given one. It is the CPU's limit, and none here. */
const NO_CAP = 8_000_000;

const blocks = (statements: (string | undefined)[]): string =>
  statements.map((code) => when(code, `{ ${code} }`)).join('\n  ');

/** The twins of an emitter's behaviours, with each look turned into statements. */
function twinsOf(draft: Draft): { twins: Twin[]; looks: string } {
  const twins = draft.emitter.behaviors.map((behavior) => TWINS[behavior.type](draft, behavior));
  const looks = (['size', 'color', 'tile'] as const).map((sets) => {
    const twin = twins.filter(({ look }) => look?.sets === sets).at(-1);
    const { birth, step } = declareLook(draft, sets, twin?.look);
    if (twin) twin.step = step;
    return birth;
  });
  return { twins, looks: blocks(looks) };
}

/** The kernels of one emitter, as WGSL. Each is whole but for its buffers, and begins at `kernel(index)`. */
export class Program {
  readonly layout: RowLayout;
  /** The samples in each trail, or 0. */
  readonly ringSize: number;
  /** The records of each particle. */
  readonly segments: number;
  readonly maxParticles: number;
  readonly tables: Float32Array;
  readonly kernels: Record<'bear' | 'step' | 'settle' | 'compact' | 'shift' | 'amend', string>;
  /** One for each link. */
  readonly firings: string[];
  readonly #others = new Map<string, string>();
  #sorting: SortKernel[] | undefined;

  constructor(
    readonly draft: Draft,
    readonly member: number,
    readonly links: readonly Link[],
  ) {
    const { library } = draft;
    const cap = draft.emitter.number('maxParticles');
    this.maxParticles = cap === NO_CAP ? Infinity : cap;
    this.ringSize = ringSizeOf(draft);
    this.segments = segmentsOf(draft);
    const shared = [
      CURVES,
      GENERATORS,
      SHAPE_FUNCTIONS,
      LOTTERY,
      MOTION,
      APPEARANCE,
      STEERING,
      SOLIDS,
      COLLISION,
      RECORDS,
      SORT,
    ];
    for (const source of [...shared, declareState(member), declareMarks(1 + links.length)]) library.add(source);
    library.add(`const MAX_PARTICLES = ${Math.min(this.maxParticles, 0xffffffff)}u;`);
    declareLife(draft);
    declareTrails(draft);
    declareRuns(draft);

    const { twins, looks } = twinsOf(draft);
    const [births, steps, steering] = (['birth', 'step', 'steer'] as const).map((part) =>
      blocks(twins.map((twin) => twin[part])),
    );
    declarePrevious(draft, steps);
    declareBirth(draft, births, looks);
    const bear = bearKernel(draft);
    const step = stepKernel(draft, steps, steering, links);
    this.layout = new RowLayout([...draft.columns.values()], bear + step + library.link(bear + step));
    library.add(`const RING_WORD = ${(this.layout.find('ring')?.offset ?? 0) * TILE}u;`);

    this.kernels = {
      bear: this.#finish(bear),
      step: this.#finish(step),
      settle: this.#finish(settleKernel(links.map(opening))),
      compact: this.#finish(compactKernel(draft.isTrail)),
      shift: this.#finish(shiftKernel(draft)),
      amend: this.#finish(amendKernel(draft)),
    };
    this.firings = links.map((link, place) => this.#finish(fireKernel(link, place)));
    this.tables = new Float32Array(draft.tables.reduce((length, table) => length + table.length, 0));
    draft.tables.reduce((at, table) => (this.tables.set(table, at), at + table.length), 0);
  }

  #finish(code: string): string {
    const { library } = this.draft;
    const reached = `${library.link(code)}\n${code}`;
    // What stores a row depends on what the rest assigns, and so comes last.
    const rows = this.layout.declare(reached);
    return `${new Library(rows).link(reached)}\n${library.link(rows + code)}\n${code}`;
  }

  /** Writes the records of a batch. */
  records(layout: DrawLayout, isSorted: boolean): string {
    const key = `${layout.stride} ${isSorted}`;
    if (!this.#others.has(key)) this.#others.set(key, this.#finish(recordsKernel(this.draft, layout, isSorted)));
    return this.#others.get(key)!;
  }

  get sorting(): SortKernel[] {
    return (this.#sorting ??= sortKernels(this.draft).map((kernel) => ({
      ...kernel,
      code: this.#finish(kernel.code),
    })));
  }

  /** Takes over the particles of the emitter that this one replaces. */
  succession(earlier: Program): string {
    return this.#finish(successionKernel(this, earlier));
  }
}
