// The document as text to edit. Images and long lists of numbers stand in it as short names.
import { type Doc, METADATA, fromFile, toFile } from '../model/document';
import { type Json, isObject } from '../model/json';
import { layOut, parseJson } from './json-text';

const LONGEST_STRING = 300;
const LONGEST_LIST = 120;
const STAND_IN = /^@bulk-[\da-z]+$/;

function isBulky(value: unknown, key: string): boolean {
  if (typeof value === 'string') return value.length > LONGEST_STRING || STAND_IN.test(value);
  if (Array.isArray(value)) return value.length > LONGEST_LIST && typeof value[0] === 'number';
  return isObject(value) && (key === 'props' || key === 'recording');
}

/** A name follows from its content, so that text which outlives an edit or a reload still means the same. */
function standInFor(value: unknown): string {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `@bulk-${(hash >>> 0).toString(36)}${text.length.toString(36)}`;
}

const names = new Map<unknown, string>();
const bulk = new Map<string, unknown>();

export function forgetBulk(): void {
  names.clear();
  bulk.clear();
}

export function textOf(doc: Doc): string {
  return layOut(toFile(doc), {
    key: (key) => JSON.stringify(key),
    special(value, key) {
      if (!isBulky(value, key)) return undefined;
      if (!names.has(value)) names.set(value, standInFor(value));
      bulk.set(names.get(value)!, value);
      return `"${names.get(value)}"`;
    },
  });
}

/** Throws what is wrong with the text. */
export function docFrom(text: string, previous: Doc): Doc {
  const file = parseJson(text, (key, value) => {
    if (typeof value !== 'string' || !STAND_IN.test(value)) return value;
    if (!bulk.has(value)) throw new Error(`${key} is "${value}", which stands for nothing in this effect`);
    return bulk.get(value);
  }) as Json;
  if (!isObject(file)) throw new Error('The text is no object; use { "emitters": [ … ] }');
  if (file.metadata !== undefined && JSON.stringify(file.metadata) !== JSON.stringify(METADATA)) {
    throw new Error(`metadata must be ${JSON.stringify(METADATA)}; to read another dialect, use Open`);
  }
  return fromFile(file, previous.name, previous);
}
