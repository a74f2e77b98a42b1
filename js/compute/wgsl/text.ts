// Numbers and structs as WGSL text.

/** The types that lie in a buffer as plain words, with the number that each takes. */
export const WIDTHS = { u32: 1, f32: 1, vec2u: 2, vec2f: 2, vec3f: 3, vec4f: 4, mat4x3f: 12 } as const;

export type Type = keyof typeof WIDTHS;

const LARGEST = 3e38;

/** A constant that takes part in no arithmetic with other constants. */
export function literal(number: number): string {
  return `${Math.fround(Math.max(-LARGEST, Math.min(number, LARGEST)))}f`;
}

/** WGSL refuses a constant expression that overflows or divides by 0. A call keeps a description's numbers out of those. */
export const float = (number: number): string => `given(${literal(number)})`;

export const floats = (numbers: readonly number[]): string => `vec${numbers.length}f(${numbers.map(float).join(', ')})`;

export const whole = (number: number): string => `${number >>> 0}u`;

/** Code that is there only if `condition` holds. */
export const when = (condition: unknown, code: string): string => (condition ? code : '');

const isWhole = (type: Type): boolean => type === 'u32' || type === 'vec2u';

/** Makes a value of the words that `word(place)` reads. */
export function fromWords(type: Type, word: (place: number) => string): string {
  const part = (_: unknown, place: number): string => (isWhole(type) ? word(place) : `bitcast<f32>(${word(place)})`);
  return `${type}(${Array.from({ length: WIDTHS[type] }, part).join(', ')})`;
}

/** Stores a value in the words that `word(place)` names. */
export function toWords(type: Type, value: string, word: (place: number) => string): string {
  const part = (place: number): string => {
    if (type === 'mat4x3f') return `${value}[${Math.floor(place / 3)}][${place % 3}]`;
    return WIDTHS[type] === 1 ? value : `${value}[${place}]`;
  };
  const store = (_: unknown, place: number): string => `${word(place)} = bitcast<u32>(${part(place)});`;
  return Array.from({ length: WIDTHS[type] }, store).join(' ');
}

export type Fields = Record<string, readonly [type: Type, offset: number]>;

/** Lays fields end to end. */
export function packed<Name extends string>(
  types: Record<Name, Type>,
): { fields: Record<Name, readonly [Type, number]>; length: number } {
  let length = 0;
  const place = ([name, type]: [string, Type]): unknown[] => [name, [type, (length += WIDTHS[type]) - WIDTHS[type]]];
  const fields = Object.fromEntries(Object.entries<Type>(types).map(place));
  return { fields, length };
}

/** Declares the struct `Name`, and `readName(at)`, which reads one from a buffer. */
export function struct(name: string, buffer: string, fields: Fields): string {
  const entries = Object.entries(fields);
  const read = ([, [type, offset]]: (typeof entries)[number]): string =>
    fromWords(type, (place) => `${buffer}.value[at + ${offset + place}u]`);
  return `
struct ${name} { ${entries.map(([field, [type]]) => `${field}: ${type}`).join(', ')} }
fn read${name}(at: u32) -> ${name} {
  return ${name}(${entries.map(read).join(', ')});
}`;
}
