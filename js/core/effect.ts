import { type Attachments, detach } from './attachments.js';
import type { EmitterDescription, RenderMode } from './description.js';
import { type Assets, type Json, readFile, splitFile, storedForm } from './effect-file.js';
import { RawEffect } from './generated/emberwake.js';
import { checked, isReady, requireReady } from './runtime.js';

type LookNumbers = 'renderOrder' | 'layers' | 'uTileCount' | 'vTileCount' | 'softNearFade' | 'softFarFade';
type LookFlags =
  'visible' | 'blendTiles' | 'softParticles' | 'colorAsAlpha' | 'rawColor' | 'castShadow' | 'receiveShadow';

/** @internal An emitter's description as the core settled it, with every default filled in. */
export interface EmitterRecord extends Record<LookNumbers, number>, Record<LookFlags, boolean> {
  name?: string;
  uuid?: string;
  worldSpace: boolean;
  renderMode: RenderMode;
  rendererEmitterSettings: { followLocalOrigin?: boolean };
  /** A uuid among the assets, or the settings of an unlit material. */
  material?: string | Json;
  instancingGeometry?: string;
  behaviors: { columns?: Json; generators?: Json }[];
}

interface Compiled {
  raw: RawEffect;
  emitters: EmitterRecord[];
  warnings: readonly string[];
}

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
  /** @internal */
  readonly assets: Assets = {};
  /** @internal What a loader found wrong with the assets. */
  readonly assetWarnings: string[] = [];
  readonly #isFile: boolean;
  #data: unknown;
  #compiled: Compiled | undefined;

  /** Reads one emitter description or several, strictly: an unknown key or type is an error. */
  constructor(description: EmitterDescription | readonly EmitterDescription[] = {}) {
    this.#isFile = description instanceof ParsedFile;
    if (description instanceof ParsedFile) [this.#data, this.assets] = splitFile(description.file);
    else [this.#data, this.attachments] = detach(description);
    if (isReady()) this.compile();
  }

  /** Reads a three.quarks file leniently, or what {@link toJSON} wrote. See {@link warnings} for any repairs. */
  static parse(file: string | object): Effect {
    return new Effect(new ParsedFile(file instanceof Effect ? file.toJSON() : readFile(file)) as EmitterDescription);
  }

  /** What was skipped or repaired. */
  get warnings(): string[] {
    return [...this.compile().warnings, ...this.assetWarnings];
  }

  /** A versioned form that {@link parse} reads back to the same simulation, bit for bit. */
  toJSON(): Record<string, unknown> {
    return storedForm(this.compile().raw.record() as Json, this.assets, this.attachments);
  }

  /** @internal */
  compile(): Compiled {
    if (!this.#compiled) {
      requireReady('An effect');
      const raw = checked(RawEffect.read(this.#data, this.#isFile));
      const { emitters } = raw.record() as Pick<Compiled, 'emitters'>;
      this.#compiled = { raw, emitters, warnings: raw.warnings() as string[] };
      this.#data = undefined;
    }
    return this.#compiled;
  }
}
