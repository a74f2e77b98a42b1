import { ENTRY, GROUP, Start } from './wgsl/orders.js';

export type Entry = Partial<Record<keyof typeof ENTRY.fields, number>>;
export type Group = Record<keyof typeof GROUP.fields, number>;

const ENTRY_FIELDS = Object.keys(ENTRY.fields) as (keyof Entry)[];
const GROUP_FIELDS = Object.keys(GROUP.fields) as (keyof Group)[];

/** All that one submission uploads for a family. */
export class Tape {
  words = new Uint32Array(256);
  length = 0;
  readonly #start: number;
  readonly #entries: Entry[] = [];

  constructor(members: number) {
    this.#start = this.length = Start.Frames + members;
  }

  get entryCount(): number {
    return this.#entries.length;
  }

  /** Returns where the new words begin. */
  #extend(count: number): number {
    if (this.length + count > this.words.length) {
      const words = new Uint32Array(2 * (this.length + count));
      words.set(this.words);
      this.words = words;
    }
    return (this.length += count) - count;
  }

  add(words: Uint32Array): number {
    const at = this.#extend(words.length);
    this.words.set(words, at);
    return at;
  }

  #addFields<Name extends string>(values: Partial<Record<Name, number>>, names: Name[]): void {
    const at = this.#extend(names.length);
    names.forEach((name, place) => (this.words[at + place] = values[name] ?? 0));
  }

  addGroups(groups: Group[]): number {
    const at = this.length;
    for (const group of groups) this.#addFields(group, GROUP_FIELDS);
    return at;
  }

  addEntry(entry: Entry): void {
    this.#entries.push(entry);
  }

  setNumbers(at: number, numbers: ArrayLike<number>): void {
    new Float32Array(this.words.buffer).set(numbers, at);
  }

  /** Writes the entries out, and returns the number of words to upload. The next words begin another tape. */
  finish(): number {
    this.words[Start.Entries] = this.length;
    for (const [place, entry] of this.#entries.entries()) {
      entry.isLast = Number(place === this.#entries.length - 1);
      this.#addFields(entry, ENTRY_FIELDS);
    }
    const { length } = this;
    this.length = this.#start;
    this.#entries.length = 0;
    return length;
  }
}
