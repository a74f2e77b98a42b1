// JSON as text: laid out to be read, and with the place of a mistake.
import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { labelOf } from '../model/schema';

const LINE_WIDTH = 72;

export class TextError extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

/** Browsers word their own errors differently, and some give no place. */
export function parseJson(text: string, reviver?: (key: string, value: unknown) => unknown): unknown {
  try {
    return JSON.parse(text, reviver);
  } catch (cause) {
    const errors: ParseError[] = [];
    parse(text, errors, { disallowComments: true });
    if (errors.length === 0) throw cause;
    const [{ error, offset }] = errors;
    const lines = text.slice(0, offset).split('\n');
    const code = printParseErrorCode(error);
    const isAtEnd = offset >= text.trimEnd().length;
    const isQuote = code === 'UnexpectedEndOfString' || code === 'InvalidSymbol';
    const reason = isAtEnd ? 'The text ends too early' : labelOf(code) + (isQuote ? '; is a quote missing?' : '');
    throw new TextError(`Line ${lines.length}, column ${lines.at(-1)!.length + 1}: ${reason}`, offset);
  }
}

export interface Notation {
  key(key: string): string;
  /** The text for a value that is not laid out as JSON. */
  special(value: unknown, key: string): string | undefined;
}

/** Keeps whatever fits on one line. */
export function layOut(value: unknown, notation: Notation, indent = '', key = ''): string {
  const special = notation.special(value, key);
  if (special !== undefined) return special;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const isList = Array.isArray(value);
  const inner = `${indent}  `;
  const items = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([name, item]) => (isList ? '' : `${notation.key(name)}: `) + layOut(item, notation, inner, name));
  if (items.length === 0) return isList ? '[]' : '{}';
  const line = isList ? `[${items.join(', ')}]` : `{ ${items.join(', ')} }`;
  if (isList && typeof value[0] === 'number') return line;
  if (indent.length + key.length + line.length <= LINE_WIDTH && !line.includes('\n')) return line;
  return `${isList ? '[' : '{'}\n${inner}${items.join(`,\n${inner}`)}\n${indent}${isList ? ']' : '}'}`;
}
