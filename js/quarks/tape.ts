// Writes all of a system's settings as one row of numbers. Equal rows mean equal settings, which is how a new system
// finds the effect that it shares, and how an edit is noticed, both without building a description.
import { Bezier } from './curves.js';
import { type Member, targetOf } from './member.js';
import { kindOf } from './part.js';
import type { Untyped } from './types.js';
import { ConstantValue } from './values.js';

/** What is no number is written as one that no setting can have. */
const MARK = 2 ** 70;
const MARK_STEP = 2 ** 20;
const mark = (number: number): number => MARK + number * MARK_STEP;

const NOT_A_NUMBER = mark(-1);
const OWN_CODE = mark(-2);
const FIRST_WORD = -3;

const words = new Map<unknown, number>();
const constantCode = ConstantValue.prototype.genValue;
const bezierCode = Bezier.prototype.genValue;

let numbers = new Float64Array(1024);
let bits = new Int32Array(numbers.buffer);
let length = 0;
let metOwnCode = false;

function grow(): void {
  const larger = new Float64Array(2 * length);
  larger.set(numbers);
  numbers = larger;
  bits = new Int32Array(numbers.buffer);
}

function push(number: number): void {
  if (length === numbers.length) grow();
  numbers[length++] = number === number ? number : NOT_A_NUMBER;
}

function write(value: Untyped): void {
  if (typeof value === 'number') return push(value);
  if (typeof value === 'object' && value !== null) return writeObject(value);
  if (!words.has(value)) words.set(value, mark(FIRST_WORD - words.size));
  push(words.get(value)!);
}

function writeObject(value: Untyped): void {
  if (Array.isArray(value)) {
    push(-mark(value.length));
    for (let index = 0; index < value.length; index++) write(value[index]);
    return;
  }
  // Most parts are one of these two.
  const { genValue } = value;
  if (genValue === constantCode) return write(value.value);
  if (genValue === bezierCode) return writeObject(value.p);
  const kind = kindOf(value);
  if (kind) {
    push(mark(kind.id));
    for (let index = 0; index < kind.keys.length; index++) write(value[kind.keys[index]]);
  } else if (value.isBufferGeometry) {
    push(value.id);
    write(value.attributes.position?.version);
  } else if (genValue || value.update || value.genColor || value.initialize || value.transform) {
    metOwnCode = true;
    push(OWN_CODE);
  } else {
    write(value.x ?? value.r);
    write(value.y ?? value.g);
    write(value.z ?? value.b ?? 0);
    write(value.w ?? 1);
  }
}

/** True if the core cannot stand in for this generator, shape or behaviour, or for something within it. */
export function holdsOwnCode(part: unknown): boolean {
  const before = length;
  metOwnCode = false;
  write(part);
  length = before;
  return metOwnCode;
}

function writeMember({ settings, renderMode, look }: Member, members: readonly Member[]): void {
  push(look?.id ?? 0);
  write(renderMode);
  write(settings.duration);
  push(settings.looping ? 1 : 0);
  push(settings.prewarm ? 1 : 0);
  push(settings.worldSpace ? 1 : 0);
  push(settings.onlyUsedByOther ? 1 : 0);
  write(settings.emitterShape);
  write(settings.startLife);
  write(settings.startSpeed);
  write(settings.startRotation);
  write(settings.startSize);
  write(settings.startColor);
  write(settings.startTileIndex);
  write(settings.emissionOverTime);
  write(settings.emissionOverDistance);
  const { speedFactor, lengthFactor, startLength, followLocalOrigin } = settings.rendererEmitterSettings as Untyped;
  write(speedFactor ?? 0);
  write(lengthFactor ?? 0);
  write(startLength ?? NaN);
  push(followLocalOrigin ? 1 : 0);
  const { emissionBursts, behaviors } = settings;
  push(emissionBursts.length);
  for (let index = 0; index < emissionBursts.length; index++) {
    const burst = emissionBursts[index];
    write(burst.time);
    write(burst.count);
    write(burst.probability);
  }
  write(behaviors);
  if (members.length > 1) for (const behavior of behaviors) push(members.indexOf(targetOf(behavior)!));
}

/** Replaces what is on the tape. False if a game's own code is among the settings. */
export function record(members: readonly Member[]): boolean {
  length = 0;
  metOwnCode = false;
  for (let index = 0; index < members.length; index++) writeMember(members[index], members);
  return !metOwnCode;
}

export function tapeEquals(copy: readonly number[]): boolean {
  if (copy.length !== length) return false;
  for (let index = 0; index < length; index++) if (copy[index] !== numbers[index]) return false;
  return true;
}

export function copyOfTape(): number[] {
  return Array.from(numbers.subarray(0, length));
}

/** It is small enough for V8 to keep unboxed. */
export function hashOfTape(): number {
  let hash = 0;
  for (let index = 0; index < 2 * length; index++) {
    hash = Math.imul(hash ^ bits[index], 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash >> 2;
}
