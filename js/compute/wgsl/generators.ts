// The twins of src/generator. Each gives an expression, read at `x` for the particle `p`.
import { dialOf } from '../dial.js';
import { curve, gradient } from './curves.js';
import type { Draft } from './draft.js';
import { keyOf } from './maths.js';
import type { Setting } from './setting.js';
import { float, floats } from './text.js';

export const GENERATORS = /* wgsl */ `
fn turnBy(axis: vec3f, angle: f32) {
  let turn = times(p.orientation, about(axis, angle));
  // A long axis makes the quaternion grow, which files rely on.
  p.orientation = select(unitTurn(turn), turn, dot(turn, turn) < 1e6);
}
fn anyTurn(rolled: f32) -> vec4f {
  let bits = bitcast<u32>(rolled);
  let share = unitFrom(scramble(bits + ${keyOf('share')}));
  let first = sinCos(unitFrom(scramble(bits + ${keyOf('first angle')})) * TAU);
  let second = sinCos(unitFrom(scramble(bits + ${keyOf('second angle')})) * TAU);
  return vec4f(first * sqrt(share), second * sqrt(1.0 - share));
}
fn blend(a: vec4f, b: vec4f, share: vec4f) -> vec4f {
  return a + (b - a) * share;
}`;

export const sampleOf = (path: string): string => `sample(${keyOf(path)})`;

/** The factor of a reference, or for a blend the share of `to`, in all four parts. */
function dial({ parameters }: Draft, reference: Setting): string {
  const { slot, part, ends } = dialOf(parameters, reference);
  if (part === undefined) return `parameter(${slot}u)`;
  const number = `parameter(${slot}u)[${part}]`;
  if (!ends) return `vec4f(${number})`;
  const [low, high] = ends;
  return high > low ? `vec4f(saturate((${number} - ${float(low)}) / ${float(high - low)}))` : 'vec4f(1.0)';
}

/** What a reference blends toward, or scales. */
const operandOf = (reference: Setting): Setting => reference.at(reference.has('to') ? 'to' : 'scale');

type Formula = (draft: Draft, setting: Setting, x: string, sample: string) => string;

/** Constants and intervals have become numbers and lists by now. */
export const VALUES: Record<string, Formula> = {
  PiecewiseBezier: curve,
  RandomBetweenCurves: (draft, setting, x, sample) =>
    `lerp(${curve(draft, setting.at('curve1'), x)}, ${curve(draft, setting.at('curve2'), x)}, ${sample})`,
  Parameter(draft, setting, x, sample) {
    const from = formula(draft, setting.at('from'), x, sample);
    const to = operandOf(setting).isGiven ? formula(draft, operandOf(setting), x, sample) : '1.0';
    return `clamp(lerp(${from}, ${to}, ${dial(draft, setting)}.x), -MAGNITUDE, MAGNITUDE)`;
  },
};

const formula: Formula = (draft, setting, x, sample) => {
  const json = setting.json ?? 0;
  if (typeof json === 'number') return float(json);
  if (Array.isArray(json)) return `(${float(json[0])} + ${float(json[1] - json[0])} * ${sample})`;
  return VALUES[setting.type](draft, setting, x, sample);
};

/** A number that each particle samples for itself. 0 if it is not given. */
export function value(draft: Draft, setting: Setting, x: string): string {
  return formula(draft, setting, x, sampleOf(setting.path));
}

/** A vector that is the same for all of a play's particles. */
export function vector(draft: Draft, owner: Setting, key: string): string {
  const setting = owner.at(key);
  if (setting.type !== 'Parameter') return floats(owner.numbers(key));
  const operand = (name: string, otherwise: string): string =>
    setting.has(name) ? floats(setting.numbers(name)) : otherwise;
  const from = operand('from', 'ZERO');
  return `bounded(${from} + (${operand('to', operand('scale', 'vec3f(1.0)'))} - ${from}) * ${dial(draft, setting)}.xyz)`;
}

/** As {@link vector}, for a number. */
export function number(draft: Draft, owner: Setting, key: string): string {
  return owner.at(key).type === 'Parameter' ? `${vector(draft, owner, key)}.x` : float(owner.number(key));
}

type ColorFormula = (draft: Draft, setting: Setting, x: string, step: string) => string;

const between = (setting: Setting, share: string): string =>
  `blend(${floats(setting.numbers('a'))}, ${floats(setting.numbers('b'))}, vec4f(${share}))`;

export const COLORS: Record<string, ColorFormula> = {
  ConstantColor: (_, setting) => floats(setting.numbers('color')),
  ColorRange: (_, setting) => between(setting, sampleOf(setting.path)),
  RandomColor: (_, setting, _x, step) => between(setting, `sample(subkey(${keyOf(setting.path)}, ${step}))`),
  Gradient: gradient,
  RandomColorBetweenGradient(draft, setting, x) {
    const [first, second] = ['gradient1', 'gradient2'].map((key) => gradient(draft, setting.at(key), x));
    return `blend(${first}, ${second}, vec4f(${sampleOf(setting.path)}))`;
  },
  Parameter(draft, setting, x, step) {
    const from = setting.has('from') ? color(draft, setting.at('from'), x, step) : 'vec4f()';
    const to = operandOf(setting).isGiven ? color(draft, operandOf(setting), x, step) : 'vec4f(1.0)';
    return `blend(${from}, ${to}, ${dial(draft, setting)})`;
  },
};

/** `step` decides a `RandomColor`. */
export const color: ColorFormula = (draft, setting, x, step) =>
  Array.isArray(setting.json) ? floats(setting.json) : COLORS[setting.type](draft, setting, x, step);

/** Whether a colour is rolled again on every step. */
export function flickers(setting: Setting): boolean {
  if (setting.type === 'Parameter') return flickers(setting.at('from')) || flickers(operandOf(setting));
  return setting.type === 'RandomColor';
}

export function size(draft: Draft, setting: Setting, x: string): string {
  const axes = setting.type === 'Vector3Function' ? ['x', 'y', 'z'].map((axis) => setting.at(axis)) : [setting];
  return `vec3f(${axes.map((axis) => value(draft, axis, x)).join(', ')})`;
}

/** Each gives statements that turn `p.orientation` on, with all angles multiplied by `scale`. */
export const ROTATIONS: Record<string, (draft: Draft, setting: Setting, x: string, scale: string) => string> = {
  AxisAngle: (draft, setting, x, scale) =>
    `turnBy(${vector(draft, setting, 'axis')}, ${value(draft, setting.at('angle'), x)} * ${scale});`,
  Euler(draft, setting, x, scale) {
    const turn = (axis: string): string =>
      `turnBy(${axis}, ${value(draft, setting.at(`angle${axis}`), x)} * ${scale});`;
    return Array.from(setting.word('eulerOrder'), turn).join(' ');
  },
  RandomQuat: (_, setting) => `p.orientation = times(p.orientation, anyTurn(${sampleOf(setting.path)}));`,
};
