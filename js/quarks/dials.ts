// The numbers of a description that a parameter could stand for. Games vary these from shot to shot or from frame to
// frame, and a parameter spares compiling an effect for each value.
import type { Untyped } from './types.js';

export type DialValue = number | number[];

/** One such number, vector or colour. */
export interface Dial {
  /** From the list of emitters to its key. */
  path: (string | number)[];
  value: DialValue;
  /** For an interval, which is its upper end times this. */
  scale?: [number, number];
}

/** Whose value the core needs when it compiles, or which hold no generator. */
const FIXED_KEYS = ['rendererEmitterSettings', 'speedRange', 'sequencers', 'functions', 'alpha', 'keys'];
const SHAPE_KEYS = ['radius', 'arc', 'thickness', 'angle', 'donutRadius', 'width', 'height'];
const VECTOR_KEYS = ['direction', 'center'];
/** An interval that is scaled as a whole keeps its ratio to this many digits. */
const RATIO_DIGITS = 6;

function dialOf(json: Untyped, key: string | number, parent: Untyped): Omit<Dial, 'path'> | undefined {
  if (typeof json === 'number') {
    const isSize = SHAPE_KEYS.includes(key as string) && 'thickness' in parent && json >= 0;
    return isSize && (key !== 'thickness' || json <= 1) ? { value: json } : undefined;
  }
  if (VECTOR_KEYS.includes(key as string)) return { value: json };
  if (json?.type === 'ConstantValue') return { value: json.value };
  if (json?.type === 'ConstantColor') return { value: [json.color.r, json.color.g, json.color.b, json.color.a] };
  const ratio = json?.type === 'IntervalValue' ? json.a / json.b : NaN;
  return Number.isFinite(ratio) ? { value: json.b, scale: [Number(ratio.toPrecision(RATIO_DIGITS)), 1] } : undefined;
}

/** Splits emitters into their dials, and a text of all the rest. */
export function findDials(emitters: object[]): { dials: Dial[]; frame: string } {
  const dials: Dial[] = [];
  const path: Dial['path'] = [];
  const textOf = (parent: Untyped): string => {
    let text = '{';
    for (const key in parent) {
      const json = parent[key];
      const dial = dialOf(json, key, parent);
      path.push(key);
      if (dial && [dial.value].flat().every(Number.isFinite)) {
        dials.push({ ...dial, path: [...path] });
        text += `${key}?${dial.scale ?? ''}${typeof dial.value},`;
      } else if (typeof json === 'object' && json !== null && !FIXED_KEYS.includes(key)) {
        text += key + textOf(json);
      } else {
        text += `${key}:${JSON.stringify(json)},`;
      }
      path.pop();
    }
    return `${text}}`;
  };
  return { dials, frame: textOf(emitters) };
}

/** Puts a parameter of this name in a dial's place. */
export function connect(emitters: Untyped[], { path, value, scale }: Dial, name: string): void {
  const parent = path.slice(0, -1).reduce((json, key) => json[key], emitters as Untyped);
  parent[path.at(-1)!] = { type: 'Parameter', name, scale };
  (emitters[0].parameters ??= {})[name] = { default: value };
}
