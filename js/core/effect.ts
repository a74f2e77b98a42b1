import { callback } from '../shared/checks.js';
import { importWarningsOf } from '../shared/dialect.js';
import { readFile } from '../shared/file-text.js';
import type { Json } from '../shared/json.js';
import { refuse } from '../shared/refuse.js';
import { type Attachments, detach } from './attachments.js';
import type { EmitterDescription } from './description.js';
import { type EmitterDraft, draftOf, withoutBareBase } from './draft.js';
import { type FileAssets, splitFile } from './effect-file.js';
import { RawEffect } from './generated/emberwake.js';
import { type EmitterLook, RECORD_KINDS, lookOf } from './look.js';
import type { ParameterReference } from './notations.js';
import { type Declarations, type Parameter, ParameterList } from './parameters.js';
import { checked, disposedError, isReady, requireReady } from './runtime.js';
import { storedForm } from './stored-form.js';

/** @internal An emitter's description as the core settled it, with every default filled in. */
export interface SettledEmitter extends Partial<EmitterLook> {
  worldSpace: boolean;
  parameters: Declarations;
  shape: { type: string; inheritColor?: boolean };
  rendererEmitterSettings: { followLocalOrigin?: boolean };
  behaviors: { columns?: Json; generators?: Json }[];
}

interface Compiled {
  parameters: ParameterList;
  emitters: SettledEmitter[];
  warnings: string[];
}

type Description = EmitterDescription<ParameterReference>;

const MAX_WARNINGS = 2000;

/** Marks the argument with which `parse` calls the constructor. */
class ParsedFile {
  constructor(readonly file: Json) {}
}

/** The same for `derive`. */
class Derivation {
  constructor(
    readonly origin: Effect,
    readonly emitters: unknown[],
  ) {}
}

/**
 * An immutable description of emitters. It is cheap to play many times, and is freed when it is collected.
 * One made before `init()` is validated at its first play, any other at once.
 */
export class Effect {
  /** @internal */
  readonly attachments: Attachments[] = [];
  /** What came with its file, for a renderer to build; `undefined` if it was written in code. Do not change it. */
  readonly assets: FileAssets | undefined;
  #data: unknown;
  /** Those that came up before the core saw the data. */
  readonly #earlyWarnings: string[] = [];
  #raw: RawEffect | undefined;
  #isDisposed = false;
  #compiled: Compiled | undefined;
  #looks: readonly EmitterLook[] | undefined;

  /** Reads one emitter description or several, strictly: an unknown key or type is an error. */
  constructor(description: Description | readonly Description[] = {}) {
    if (description instanceof ParsedFile) {
      [this.#data, this.assets] = splitFile(description.file);
      this.#earlyWarnings = importWarningsOf(description.file);
    } else if (description instanceof Derivation) {
      const { origin, emitters } = description;
      this.assets = origin.assets;
      [this.#data, this.attachments, this.#earlyWarnings] = detach(emitters, this.assets !== undefined);
      this.#settle(origin.raw.derive(this.#data));
    } else [this.#data, this.attachments, this.#earlyWarnings] = detach(description);
    if (isReady()) this.compile();
  }

  /** Reads a three.quarks file leniently, or what {@link toJSON} wrote. See {@link warnings} for any repairs. */
  static parse(file: string | object): Effect {
    return new Effect(new ParsedFile(file instanceof Effect ? file.toJSON() : readFile(file)) as EmitterDescription);
  }

  /**
   * A changed copy. `edit` gets copies of the emitters' descriptions with every default filled in, and changes them or
   * the list in place. The two effects share what came with a file, such as its textures.
   */
  derive(edit: (emitters: EmitterDraft[]) => unknown): Effect {
    callback('edit', edit);
    const { emitters } = this.raw.record() as { emitters: Json[] };
    const drafts = emitters.map((emitter, index) => draftOf(emitter, this.attachments[index]));
    edit(drafts);
    return new Effect(new Derivation(this, Array.from(drafts, withoutBareBase)) as EmitterDescription);
  }

  /** What a game can set on its plays. */
  get parameters(): readonly Parameter[] {
    return this.compile().parameters.items;
  }

  /** What was skipped or repaired. */
  get warnings(): string[] {
    return [...this.compile().warnings];
  }

  /** For loaders and renderers: adds to {@link warnings}, unless the same message is there, or 2,000 others. */
  addWarning(message: string): void {
    if (typeof message !== 'string') refuse('message', message, 'pass a string');
    const { warnings } = this.compile();
    if (warnings.length < MAX_WARNINGS && !warnings.includes(message)) warnings.push(message);
  }

  /** How each emitter is drawn, in the order of `instance.emitters`. */
  get looks(): readonly EmitterLook[] {
    this.#looks ??= Object.freeze(
      this.compile().emitters.map((settled, index) => lookOf(settled, index, this.attachments[index])),
    );
    return this.#looks;
  }

  /** A versioned form that {@link parse} reads back to the same simulation, bit for bit. */
  toJSON(): Record<string, unknown> {
    const record = this.raw.record() as Json;
    return storedForm(record, this.assets ?? {}, this.attachments, (message) => this.addWarning(message));
  }

  /** True after {@link dispose}. */
  get disposed(): boolean {
    return this.#isDisposed;
  }

  /** Frees it now, or with the last of its plays and their snapshots. Those go on, but no more can begin. */
  dispose(): void {
    this.#isDisposed = true;
    this.#raw?.free();
    this.#raw = this.#data = undefined;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  get raw(): RawEffect {
    this.compile();
    if (!this.#raw) throw disposedError('effect');
    return this.#raw;
  }

  /** @internal */
  compile(): Compiled {
    if (this.#compiled) return this.#compiled;
    if (this.#isDisposed) throw disposedError('effect');
    requireReady('An effect');
    return this.#settle(RawEffect.read(this.#data, this.assets !== undefined));
  }

  #settle(result: RawEffect | undefined): Compiled {
    const raw = (this.#raw = checked(result));
    const { emitters } = raw.record() as Pick<Compiled, 'emitters'>;
    emitters.forEach((settled, index) => Object.assign(settled, { recordKind: RECORD_KINDS[raw.record_kind(index)] }));
    const warnings = [...this.#earlyWarnings, ...(raw.warnings() as string[])];
    this.#data = undefined;
    return (this.#compiled = { emitters, warnings, parameters: new ParameterList(emitters) });
  }
}

export function checkEffect(effect: unknown): void {
  if (!(effect instanceof Effect)) refuse('effect', effect, 'pass `new Effect(description)` or `Effect.parse(file)`');
}
