// Reads one object of a file, key by key, and knows afterwards which keys nobody asked for.
import { MAX_IMPORT_WARNINGS } from '../shared/dialect.js';
import { type Json, isObject } from '../shared/json.js';
import { refuse } from '../shared/refuse.js';

/** The number that a value is, or spells. Otherwise NaN. */
export function numberLike(value: unknown): number {
  return typeof value === 'number' || (typeof value === 'string' && value.trim() !== '') ? Number(value) : NaN;
}

/** The objects of one of a file's lists. */
export function byUuid(list: unknown[]): Map<string, Json> {
  return new Map(list.filter(isObject).map((entry) => [String(entry.uuid), entry]));
}

export class Part {
  readonly json: Json;
  readonly #asked = new Set<string>();
  readonly #parts: Part[] = [];

  /** @param path How messages name it. */
  constructor(
    json: unknown,
    readonly path: string,
    readonly warnings: Set<string>,
  ) {
    this.json = json == null ? {} : isObject(json) ? json : refuse(path, json, 'use an object');
  }

  warn(message: string): void {
    if (this.warnings.size < MAX_IMPORT_WARNINGS) this.warnings.add(`${this.path} ${message}`);
  }

  /** Warns that "`key` is its value; `outcome`". */
  warnOf(key: string, outcome: string): void {
    const shown = JSON.stringify(this.json[key])?.slice(0, 60) ?? 'missing';
    new Part({}, `${this.path}.${key}`, this.warnings).warn(`is ${shown}; ${outcome}`);
  }

  /** As it stands, for the core to check. */
  any(key: string): unknown {
    this.#asked.add(key);
    return this.json[key] ?? undefined;
  }

  /** Those of these keys that it has, as they stand. */
  pick(...keys: string[]): Json {
    return Object.fromEntries(keys.filter((key) => this.any(key) !== undefined).map((key) => [key, this.json[key]]));
  }

  text(key: string): string | undefined {
    const value = this.any(key);
    return typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;
  }

  number(key: string, fallback: number): number {
    const value = this.any(key) ?? fallback;
    const number = numberLike(value);
    if (!Number.isFinite(number)) refuse(`${this.path}.${key}`, value, 'use a number');
    if (number !== value) this.warnOf(key, `read as ${number}`);
    return number;
  }

  /** A number that is held within 0 and 1. */
  share(key: string, fallback: number): number {
    return Math.min(Math.max(this.number(key, fallback), 0), 1);
  }

  flag(key: string, fallback = false): boolean {
    const value = this.any(key) ?? fallback;
    if (typeof value === 'boolean' || typeof value === 'number') return Boolean(value);
    const flag = /^true$/i.test(String(value)) || Boolean(numberLike(value));
    this.warnOf(key, `read as ${flag}`);
    return flag;
  }

  /** One of some words, or its place among them. The first is the default. */
  choice<const Word extends string>(key: string, words: readonly Word[]): Word {
    const value = this.any(key) ?? 0;
    const word = words.find((known) => known === value) ?? words[numberLike(value)];
    if (word === undefined) this.warnOf(key, `read as ${words[0]}`);
    return word ?? words[0];
  }

  /** As many numbers as `fallback` has, from a list or from an object with the keys in `letters`. */
  numbers(key: string, fallback: readonly number[], letters = 'xyzw'): number[] {
    const value = this.any(key) ?? fallback;
    if (typeof value !== 'object') refuse(`${this.path}.${key}`, value, `use a list of ${fallback.length} numbers`);
    const items = new Part({ ...value }, `${this.path}.${key}`, this.warnings);
    return fallback.map((usual, place) => items.number(Array.isArray(value) ? `${place}` : letters[place], usual));
  }

  part(key: string): Part {
    const part = new Part(this.any(key), `${this.path}.${key}`, this.warnings);
    this.#parts.push(part);
    return part;
  }

  list(key: string): unknown[] {
    const value = this.any(key) ?? [];
    return Array.isArray(value) ? value : refuse(`${this.path}.${key}`, value, 'use a list');
  }

  /** The objects of a list, which the core would refuse if it were longer than `limit`. */
  parts(key: string, limit: number): Part[] {
    const items = this.list(key);
    if (items.length > limit) refuse(`${this.path}.${key}`, items, `the limit is ${limit}`);
    const parts = items.map((item, index) => new Part(item, `${this.path}.${key}[${index}]`, this.warnings));
    this.#parts.push(...parts);
    return parts;
  }

  /** Leaves the whole of it out, with a warning about one key. */
  skip(key: string, outcome: string): undefined {
    this.warnOf(key, outcome);
    this.pick(...Object.keys(this.json));
  }

  /** Warns of the keys that were never asked for, here and in its parts. */
  warnOfRest(): void {
    for (const key of Object.keys(this.json)) {
      if (!this.#asked.has(key) && this.json[key] !== null) this.warnOf(key, 'that key is unknown and was skipped');
    }
    for (const part of this.#parts) part.warnOfRest();
  }
}
