// A particle as a kernel sees it, which is the struct `p`, and as it lies in the buffer `rows`.
import { type Type, WIDTHS, fromWords, toWords } from './text.js';

/** So many rows lie together, word by word. Neighbouring threads then read neighbouring words, and growing is a copy. */
export const TILE = 64;

export interface Column {
  readonly name: string;
  readonly type: Type;
  /** What it holds until a kernel assigns it. One that none assigns is not stored. */
  readonly initial: string;
}

export interface StoredColumn extends Column {
  readonly offset: number;
}

export const assigns = (code: string, name: string): boolean =>
  new RegExp(String.raw`\bp\.${name}(\.\w+|\[\w+\])? *([-+*/|&^]?=(?!=)|\+\+|--)`).test(code);

export class RowLayout {
  readonly stored: StoredColumn[] = [];
  /** Words per row. */
  readonly width: number = 0;

  constructor(
    readonly columns: readonly Column[],
    allCode: string,
  ) {
    for (const column of columns.filter(({ name }) => assigns(allCode, name))) {
      this.stored.push({ ...column, offset: this.width });
      this.width += WIDTHS[column.type];
    }
  }

  find(name: string): StoredColumn | undefined {
    return this.stored.find((column) => column.name === name);
  }

  /** Where a row's first word lies. */
  start(row: string): string {
    return `(${row} / ${TILE}u * ${TILE * this.width}u + ${row} % ${TILE}u)`;
  }

  /** Loads columns from the row of `buffer` that begins at `at`. */
  load(columns: readonly StoredColumn[], buffer: string): string {
    const load = (column: StoredColumn): string =>
      `p.${column.name} = ${fromWords(column.type, wordsOf(column, buffer))};`;
    return columns.map(load).join('\n  ');
  }

  /** The declarations for one kernel. Its `storeChanges` writes only what its `code` assigns. */
  declare(code: string): string {
    const store = (columns: StoredColumn[]): string =>
      columns.map((column) => toWords(column.type, `p.${column.name}`, wordsOf(column, 'rows'))).join('\n  ');
    return /* wgsl */ `
const ROW_WIDTH = ${this.width}u;
struct Particle { ${this.columns.map(({ name, type }) => `${name}: ${type}`).join(', ')} }
var<private> p: Particle;
fn rowStart(row: u32) -> u32 {
  return ${this.start('row')};
}
fn blank() {
  p = Particle(${this.columns.map(({ initial }) => initial).join(', ')});
}
fn load(row: u32) {
  let at = rowStart(row);
  blank();
  ${this.load(this.stored, 'rows')}
}
fn storeAll(row: u32) {
  let at = rowStart(row);
  ${store(this.stored)}
}
fn storeChanges(row: u32) {
  let at = rowStart(row);
  ${store(this.stored.filter(({ name }) => assigns(code, name)))}
}`;
  }
}

function wordsOf({ offset }: StoredColumn, buffer: string): (place: number) => string {
  return (place) => `${buffer}.value[at + ${(offset + place) * TILE}u]`;
}
