import { readFile } from '../shared/file-text.js';
import type { Json } from '../shared/json.js';
import { refuse } from '../shared/refuse.js';
import { type Attachments, detach } from './attachments.js';
import type { EmitterDescription } from './description.js';
import { type FileAssets, splitFile } from './effect-file.js';
import { RawEffect } from './generated/emberwake.js';
import { type EmitterLook, lookOf } from './look.js';
import { checked, isReady, requireReady } from './runtime.js';
import { storedForm } from './stored-form.js';

/** @internal An emitter's description as the core settled it, with every default filled in. */
export interface SettledEmitter extends Partial<EmitterLook> {
  worldSpace: boolean;
  shape: { type: string; inheritColor?: boolean };
  rendererEmitterSettings: { followLocalOrigin?: boolean };
  behaviors: { columns?: Json; generators?: Json }[];
}

interface Compiled {
  raw: RawEffect;
  emitters: SettledEmitter[];
  warnings: string[];
}

const MAX_WARNINGS = 2000;

/** Marks the argument with which `parse` calls the constructor. */
class ParsedFile {
  constructor(readonly file: Json) {}
}

/**
 * An immutable description of emitters. It is cheap to play many times and needs no disposal.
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
  #compiled: Compiled | undefined;
  #looks: readonly EmitterLook[] | undefined;

  /** Reads one emitter description or several, strictly: an unknown key or type is an error. */
  constructor(description: EmitterDescription | readonly EmitterDescription[] = {}) {
    if (description instanceof ParsedFile) [this.#data, this.assets] = splitFile(description.file);
    else [this.#data, this.attachments, this.#earlyWarnings] = detach(description);
    if (isReady()) this.compile();
  }

  /** Reads a three.quarks file leniently, or what {@link toJSON} wrote. See {@link warnings} for any repairs. */
  static parse(file: string | object): Effect {
    return new Effect(new ParsedFile(file instanceof Effect ? file.toJSON() : readFile(file)) as EmitterDescription);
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
    const record = this.compile().raw.record() as Json;
    return storedForm(record, this.assets ?? {}, this.attachments, (message) => this.addWarning(message));
  }

  /** @internal */
  compile(): Compiled {
    if (!this.#compiled) {
      requireReady('An effect');
      const raw = checked(RawEffect.read(this.#data, this.assets !== undefined));
      const { emitters } = raw.record() as Pick<Compiled, 'emitters'>;
      this.#compiled = { raw, emitters, warnings: [...this.#earlyWarnings, ...(raw.warnings() as string[])] };
      this.#data = undefined;
    }
    return this.#compiled;
  }
}
