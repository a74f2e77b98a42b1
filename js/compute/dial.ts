// What a reference reads of a play's parameters, and how high a value can get.
import type { Parameter } from '../core/index.js';
import type { Setting } from './wgsl/setting.js';

const PARTS: Record<string, number> = { x: 0, r: 0, y: 1, g: 1, z: 2, b: 2, a: 3 };

export interface Dial {
  slot: number;
  /** `undefined` for a whole vector or colour. */
  part: number | undefined;
  /** For a blend: the values that stand for its two ends. */
  ends: [low: number, high: number] | undefined;
}

export function dialOf(parameters: readonly Parameter[], reference: Setting): Dial {
  const [name, letter] = reference.word('name').split('.');
  const slot = parameters.findIndex((parameter) => parameter.name === name);
  const { type, min = 0, max = min + 1 } = parameters[slot];
  return { slot, part: type === 'number' ? 0 : PARTS[letter], ends: reference.has('to') ? [min, max] : undefined };
}

/** No value is above this. A parameter that scales it counts with its default if `isUsual`, and else with its bounds. */
export function ceilingOf(parameters: readonly Parameter[], setting: Setting, isUsual = false): number {
  const json = setting.json ?? 0;
  const ceiling = (key: string): number => ceilingOf(parameters, setting.at(key), isUsual);
  if (typeof json === 'number') return json;
  if (Array.isArray(json)) return Math.max(...json);
  if (setting.has('curve1')) return Math.max(ceiling('curve1'), ceiling('curve2'));
  if (setting.type !== 'Parameter') {
    return Math.max(
      0,
      ...setting.items('functions').flatMap((piece) => Object.values(piece.at('function').json as number[])),
    );
  }
  if (setting.has('to')) return Math.max(ceiling('from'), ceiling('to'));
  const { slot, part = 0 } = dialOf(parameters, setting);
  const { min = -1e16, max = 1e16, default: usual } = parameters[slot];
  const scale = setting.has('scale') ? ceiling('scale') : 1;
  return isUsual ? scale * [usual].flat()[part] : Math.max(scale * min, scale * max);
}
