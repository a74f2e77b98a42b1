import type { Parameter } from '../../core/index.js';
import type { Column } from './columns.js';
import { Library } from './linker.js';
import { MATHS } from './maths.js';
import { NOISE } from './noise.js';
import { ORDERS } from './orders.js';
import type { Setting } from './setting.js';
import { type Type, float, literal, when } from './text.js';

/** What the sub-emitter links of an effect make of an emitter. */
export interface Role {
  isTarget: boolean;
  /** Its births may come after its step. */
  isLate: boolean;
  /** Some link hands on a trait, so its runs hold a heritage. */
  inherits: boolean;
}

/** One emitter on its way to WGSL. Twins read their settings, and add the columns, tables and functions that they need. */
export class Draft {
  readonly library = new Library(MATHS, NOISE, ORDERS);
  readonly columns = new Map<string, Column>();
  /** The contents of the buffer `tables`, end to end. */
  readonly tables: Float32Array[] = [];
  readonly isMesh: boolean;
  readonly isTrail: boolean;
  /** A mesh that does not take on its source's rotation at birth. */
  readonly isAligned: boolean;
  readonly worldSpace: boolean;
  /** A trail whose head is pinned to its emitter. */
  readonly isPinned: boolean;
  /** Its positions are in the world, though it may not have `worldSpace`. */
  readonly worldPositions: boolean;
  /** Each particle lives in the space of the run that bore it. */
  readonly isAnchored: boolean;
  readonly mirrors: boolean;
  #tableLength = 0;
  #functions = 0;

  constructor(
    readonly emitter: Setting,
    readonly role: Role,
    readonly parameters: readonly Parameter[],
    readonly step: number,
  ) {
    this.isMesh = emitter.word('renderMode') === 'mesh';
    this.isTrail = emitter.word('renderMode') === 'trail';
    this.isAligned = !['', 'auto'].includes(emitter.word('renderAlignment'));
    this.worldSpace = emitter.flag('worldSpace');
    this.isPinned = emitter.at('rendererEmitterSettings').flag('followLocalOrigin');
    this.worldPositions = this.worldSpace || this.isPinned;
    this.isAnchored = role.isTarget && emitter.flag('onlyUsedByOther') && (!this.worldSpace || this.isPinned);
    this.mirrors = emitter.flag('mirrors');
    this.column('id', 'u32');
    this.column('steps', 'u32');
    this.column('life', 'f32');
    this.column('position', 'vec3f');
    this.column('previous', 'vec3f');
    this.column('velocity', 'vec3f');
    this.column('startSize', 'vec3f');
    this.column('startColor', 'vec4f');
    this.column('startTile', 'f32', float(this.constant('startTileIndex') ?? 0));
    this.column('rotation', 'f32', float(this.isMesh ? 0 : (this.constant('startRotation') ?? 0)));
    this.column('orientation', 'vec4f', 'UNTURNED');
    this.column('rotationAxis', 'vec3f', 'Z');
    this.column('isAnchored', 'u32');
    this.column('anchor', 'mat4x3f');
    this.library.add(/* wgsl */ `
const DT = ${literal(step)};
const PARAMETERS = ${parameters.length}u;
// What the play's motion scale leaves to kernels: of lengths in simulation space, and of sizes.
fn lengthScale() -> f32 {
  return ${this.worldPositions ? 'act.motionScale' : '1.0'};
}
fn widthScale() -> f32 {
  return ${this.worldSpace || this.isAnchored ? 'act.motionScale' : '1.0'};
}
// The matrix of a particle's run, or else of the emitter.
fn sourceMatrix() -> mat4x3f {
  ${when(this.isAnchored, 'if (p.isAnchored == 1u) { return p.anchor; }')}
  return act.matrix;
}
// What takes a particle's position into the world.
fn spaceOf() -> mat4x3f {
  return ${this.worldPositions ? 'mat4x3f(X, Y, Z, ZERO)' : 'sourceMatrix()'};
}
// A direction of the world, in the emitter's simulation space.
fn localised(direction: vec3f) -> vec3f {
  return ${when(!this.worldPositions, 'inverseOrZero(axesOf(act.matrix)) * ')}direction;
}
fn tableNumber(at: u32) -> f32 {
  return tables.value[at];
}
fn tableVector(at: u32) -> vec3f {
  return vec3f(tables.value[at], tables.value[at + 1u], tables.value[at + 2u]);
}
// How many of a table's rising numbers are at most the given one.
fn countUpTo(at: u32, count: u32, number: f32) -> u32 {
  var low = 0u;
  var high = count;
  while (low < high) {
    let middle = (low + high) / 2u;
    if (tableNumber(at + middle) <= number) { low = middle + 1u; } else { high = middle; }
  }
  return low;
}`);
  }

  /** The emitter's value at a key, if that is a plain number. */
  constant(key: string): number | undefined {
    const { json } = this.emitter.at(key);
    return typeof json === 'number' ? json : undefined;
  }

  /** Returns how a kernel names it. A name that is there already is shared. */
  column(path: string, type: Type, initial = `${type}()`): string {
    const name = path.replace(/\W+/g, '_');
    if (!this.columns.has(name)) this.columns.set(name, { name, type, initial });
    return `p.${name}`;
  }

  /** Returns where the numbers begin in `tables`. */
  table(numbers: ArrayLike<number>): string {
    this.tables.push(Float32Array.from(numbers));
    return `${(this.#tableLength += numbers.length) - numbers.length}u`;
  }

  /** Declares a function from its signature on, and returns its name. */
  define(noun: string, rest: string): string {
    const name = `${noun}${this.#functions++}`;
    this.library.add(`fn ${name}${rest}`);
    return name;
  }
}
