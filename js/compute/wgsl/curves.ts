// The twins of curves and gradients: a function each, with a branch for each span.
import type { Draft } from './draft.js';
import type { Setting } from './setting.js';
import { float, floats, literal } from './text.js';

const endOf = (starts: number[], piece: number): number => starts[piece + 1] ?? 1;

/** The piece that holds `x`, or -1. As in the core, the list is halved even when it is unsorted. */
function locate(starts: number[], x: number): number {
  let [low, high] = [0, starts.length];
  while (high - low > 2) {
    const middle = (low + high - 1) >> 1;
    if (x < starts[middle]) high = middle;
    else if (x > endOf(starts, middle)) low = middle + 1;
    else return middle;
  }
  for (let piece = low; piece < high; piece++) if (starts[piece] <= x && x <= endOf(starts, piece)) return piece;
  return -1;
}

function piecewise(draft: Draft, type: string, starts: number[], formula: (piece: number) => string): string {
  const cuts = [...new Set([...starts, 1])].sort((a, b) => a - b);
  const branches = cuts.map((cut, index) => {
    const before = index === 0 ? -1 : locate(starts, (cuts[index - 1] + cut) / 2);
    const isIncluded = locate(starts, cut) === before;
    return `if (x ${isIncluded ? '<=' : '<'} ${literal(cut)}) { return ${formula(before)}; }`;
  });
  // A piece may consist of the last cut alone.
  const last = cuts.at(-1)!;
  const atLast = `if (x == ${literal(last)}) { return ${formula(locate(starts, last))}; }`;
  return draft.define(
    'piecewise',
    `(x: f32) -> ${type} {\n  ${branches.join('\n  ')}\n  ${atLast}\n  return ${formula(-1)};\n}`,
  );
}

export const CURVES = /* wgsl */ `
fn cubic(terms: vec4f, share: f32) -> f32 {
  let k = saturate(share);
  return terms.x + k * (terms.y + k * (terms.z + k * terms.w));
}`;

export function curve(draft: Draft, setting: Setting, x: string): string {
  const pieces = setting.items('functions');
  const starts = pieces.map((piece) => piece.number('start'));
  const formula = (piece: number): string => {
    if (piece < 0) return '0.0';
    const [p0, p1, p2, p3] = ['p0', 'p1', 'p2', 'p3'].map((key) => pieces[piece].at('function').number(key));
    const terms = [p0, 3 * (p1 - p0), 3 * (p2 - p1 - (p1 - p0)), p3 - p0 + 3 * (p1 - p2)];
    const width = endOf(starts, piece) - starts[piece];
    return `cubic(${floats(terms)}, (x - ${float(starts[piece])}) * ${float(width > 1e-30 ? 1 / width : 0)})`;
  };
  return `${piecewise(draft, 'f32', starts, formula)}(${x})`;
}

/** One of a gradient's two lists. An alpha fills all three parts. */
function line(draft: Draft, list: Setting, x: string): string {
  const keys = list.items('keys');
  const starts = keys.map((key) => key.number('pos'));
  const values = keys.map((key) => key.numbers('value').slice(0, 3));
  const formula = (piece: number): string => {
    if (piece < 0) return floats(values[0] ?? [1, 1, 1]);
    const width = starts[piece + 1] - starts[piece];
    if (!(width > 1e-12)) return floats(values[piece]);
    const slope = values[piece].map((part, index) => (values[piece + 1][index] - part) / width);
    return `${floats(values[piece])} + ${floats(slope)} * (x - ${float(starts[piece])})`;
  };
  return `${piecewise(draft, 'vec3f', starts, formula)}(${x})`;
}

export function gradient(draft: Draft, setting: Setting, x: string): string {
  return `vec4f(${line(draft, setting.at('color'), x)}, ${line(draft, setting.at('alpha'), x)}.x)`;
}
