// Turns systems into the `ps` objects of a three.quarks file, for the importer to read with all its habits. What only a
// game's own code can do is left out of those, and listed for own-code.ts.
import type { BufferGeometry } from 'three';
import { EmitSubParticleSystem } from './behaviors.js';
import { Bezier, PiecewiseBezier } from './curves.js';
import { type Member, targetOf } from './member.js';
import { tellOnce } from './notices.js';
import { declaredKind, jsonOf, kindOf } from './part.js';
import { start, valueAt } from './sampling.js';
import { RATE_KEYS, START_KEYS } from './settings.js';
import { MeshSurfaceEmitter } from './shapes.js';
import { modeSettings } from './system-json.js';
import { holdsOwnCode } from './tape.js';
import { type Behavior, type GeneratorMemory, RenderMode, type Untyped } from './types.js';

export type StartKey = (typeof START_KEYS)[number];

/** A run of behaviours that JavaScript steps. */
export interface Stage {
  /** How many of the core's behaviours come before it. */
  after: number;
  /** Places in the system's list. */
  behaviors: number[];
}

/** What of one system runs in JavaScript. */
export interface OwnCode {
  startValues: StartKey[];
  shape: boolean;
  /** The first also serves the newborn. */
  stages: Stage[];
  /** That of the system's list of behaviours. */
  listLength: number;
}

/** One emitter of an effect. */
export interface Draft {
  ps: Untyped;
  look: Member['look'];
  surface?: BufferGeometry;
  ownCode?: OwnCode;
  /** It holds the present value of a game's own generator, and so is good for one frame. */
  isSampled: boolean;
}

const constant = (value: number): object => ({ type: 'ConstantValue', value });

/** What the core is given where the game's code decides, such that the result can be scaled or replaced. */
const NEUTRAL: Record<StartKey, object> = {
  startLife: constant(1),
  startSpeed: constant(1),
  startRotation: constant(0),
  startSize: constant(1),
  startColor: { type: 'ConstantColor', color: { r: 1, g: 1, b: 1, a: 1 } },
  startTileIndex: constant(0),
};
/** Births at the origin, heading along +Z. */
const NEUTRAL_SHAPE = { type: 'grid', width: 0, height: 0, column: 1, row: 1 };

/** These run in the core alone, so a game's generator in one is copied to a curve. */
const CORE_ONLY = ['Noise', 'WidthOverLength'];
const CURVE_PIECES = 32;

const curves = new WeakMap<object, PiecewiseBezier>();
const started = new WeakMap<GeneratorMemory, WeakSet<object>>();

function curveOf(generator: object): PiecewiseBezier {
  if (!curves.has(generator)) {
    const memory: GeneratorMemory = [];
    start(generator, memory);
    const at = (piece: number): number => valueAt(generator, memory, piece / CURVE_PIECES);
    const pieces = Array.from({ length: CURVE_PIECES }, (_, piece): [Bezier, number] => [
      new Bezier(at(piece), at(piece + 1 / 3), at(piece + 2 / 3), at(piece + 1)),
      piece / CURVE_PIECES,
    ]);
    curves.set(generator, new PiecewiseBezier(pieces));
  }
  return curves.get(generator)!;
}

/** The value now of a generator whose sample is the system's. */
export function sampleOf(generator: Untyped, memory: GeneratorMemory, t: number): number {
  const known = started.get(memory) ?? new WeakSet();
  started.set(memory, known);
  if (typeof generator === 'object' && !known.has(generator)) {
    known.add(generator);
    start(generator, memory);
  }
  return valueAt(generator, memory, t);
}

/** False for what does nothing in three.quarks. The importer would skip it, and the places of the rest must hold. */
function hasEffect(behavior: Untyped, mode: RenderMode): boolean {
  switch (kindOf(behavior)?.name) {
    case 'RotationOverLife':
    case 'RotationBySpeed':
      return mode !== RenderMode.Mesh;
    case 'Rotation3DOverLife':
      return mode === RenderMode.Mesh;
    case 'WidthOverLength':
      return mode === RenderMode.Trail;
    case 'FrameOverLife':
      return behavior.frame instanceof PiecewiseBezier;
    case 'EmitSubParticleSystem':
      return targetOf(behavior) !== undefined;
    default:
      return true;
  }
}

class Drafter {
  readonly draft: Draft;
  readonly #member: Member;
  readonly #members: readonly Member[];
  readonly #own: OwnCode;

  constructor(member: Member, members: readonly Member[]) {
    this.#member = member;
    this.#members = members;
    const { settings, renderMode, look } = member;
    const listLength = settings.behaviors.length;
    this.#own = { startValues: [], shape: false, stages: [{ after: 0, behaviors: [] }], listLength };
    const ps: Untyped = {
      version: '3.0',
      renderMode,
      ...look?.fileKeys,
      duration: settings.duration,
      looping: Boolean(settings.looping),
      prewarm: Boolean(settings.prewarm),
      worldSpace: Boolean(settings.worldSpace),
      onlyUsedByOther: Boolean(settings.onlyUsedByOther) || member !== members[0],
    };
    this.draft = { ps, look, isSampled: false };
    this.#addEmission();
    this.#addBirth();
    settings.behaviors.forEach((behavior, index) => this.#addBehavior(behavior, index));
    const { startValues, shape, stages } = this.#own;
    if (shape || startValues.length > 0 || stages.at(-1)!.behaviors.length > 0) this.draft.ownCode = this.#own;
  }

  /** For a generator that is read once for the whole system, at a time of its loop. */
  #ofSystem(generator: Untyped, inSeconds = false): unknown {
    if (!holdsOwnCode(generator)) return typeof generator === 'number' ? constant(generator) : jsonOf(generator);
    const { system, memory } = this.#member;
    // Each run of a sub-emitter has a clock of its own.
    if (this.#member !== this.#members[0] && generator.type === 'function') return curveOf(generator).toJSON();
    this.draft.isSampled = true;
    const { time } = system.emissionState;
    return constant(sampleOf(generator, memory, inSeconds ? time : time / system.duration));
  }

  #addEmission(): void {
    const { ps } = this.draft;
    const { settings, renderMode } = this.#member;
    for (const key of RATE_KEYS) ps[key] = this.#ofSystem(settings[key]);
    ps.rendererEmitterSettings = modeSettings(renderMode, settings.rendererEmitterSettings, (length) =>
      this.#ofSystem(length),
    );
    ps.emissionBursts = settings.emissionBursts.map(({ time, count, probability }) => {
      if (probability === undefined) tellOnce('A burst with no probability never fires, as in three.quarks; give it 1');
      return { time, count: this.#ofSystem(count, true), probability: probability ?? 0 };
    });
    ps.behaviors = [];
  }

  #addBirth(): void {
    const { ps } = this.draft;
    const own = this.#own;
    const { settings } = this.#member;
    const shape = settings.emitterShape;
    own.shape = holdsOwnCode(shape);
    ps.shape = own.shape ? NEUTRAL_SHAPE : shape.toJSON();
    if (shape instanceof MeshSurfaceEmitter && !own.shape) {
      ps.shape = NEUTRAL_SHAPE;
      if (shape.geometry?.index) this.draft.surface = shape.geometry;
      else tellOnce('A MeshSurfaceEmitter with no indexed geometry emits from its origin, as in three.quarks');
    }
    for (const key of START_KEYS) {
      const isOwn = holdsOwnCode(settings[key]) || (own.shape && key === 'startSpeed');
      if (isOwn) own.startValues.push(key);
      ps[key] = isOwn ? NEUTRAL[key] : jsonOf(settings[key]);
    }
  }

  #addBehavior(behavior: Behavior, index: number): void {
    const { behaviors } = this.draft.ps;
    if (!hasEffect(behavior, this.#member.renderMode)) return;
    const json = this.#forCore(behavior);
    if (json) return void behaviors.push(json);
    const { stages } = this.#own;
    if (stages.at(-1)!.after !== behaviors.length) stages.push({ after: behaviors.length, behaviors: [] });
    stages.at(-1)!.behaviors.push(index);
  }

  /** `undefined` if it must run in JavaScript. */
  #forCore(behavior: Untyped): object | undefined {
    const kind = kindOf(behavior);
    // The core knows only the start speeds that it has drawn itself.
    if (!kind || (behavior.speedRange && this.#own.startValues.includes('startSpeed'))) return undefined;
    if (behavior instanceof EmitSubParticleSystem) {
      return { ...behavior.toJSON(), subParticleSystem: String(this.#members.indexOf(targetOf(behavior)!)) };
    }
    if (!holdsOwnCode(behavior)) return behavior.toJSON();
    if (!CORE_ONLY.includes(kind.name)) return undefined;
    const parts = declaredKind(behavior).keys.map((key) => {
      const part = behavior[key];
      return [key, part.type === 'function' && holdsOwnCode(part) ? curveOf(part).toJSON() : this.#ofSystem(part)];
    });
    return { type: kind.name, ...Object.fromEntries(parts) };
  }
}

export function describe(members: readonly Member[]): Draft[] {
  return members.map((member) => new Drafter(member, members).draft);
}
