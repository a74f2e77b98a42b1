// Making behaviours, and putting them on an emitter's stack.
import type { Behavior, Emitter } from './document';
import { valueIn } from './forms';
import { BEHAVIOR, type Schema, formsOf, keysOf, typeOf } from './schema';

const STRIPS = ['trail', 'blade', 'ribbon', 'beam'];

/** The engine refuses these in other render modes. The first is the one to switch to. */
const MODES_NEEDED: Record<string, string[] | undefined> = {
  Rotation3DOverLife: ['mesh'],
  WidthOverLength: STRIPS,
  ColorOverLength: STRIPS,
};

/** A script holds code, which no file can. */
export const STORABLE_BEHAVIORS = formsOf(BEHAVIOR).filter((form) => typeOf(form) !== 'Script');

/** The columns of the menu, by words in a behaviour's type. The last takes whatever is left. */
const FAMILIES: [name: string, words: RegExp][] = [
  ['Appearance', /Color|Size|Width|Rotation|Frame/],
  ['Motion', /Force|Speed|Velocity|Drag|Orbit|Direction|Noise|Turbulence/],
  ['Steering and events', /./],
];

export const BEHAVIOR_FAMILIES = FAMILIES.map(([name]) => name);

export function familyOf(type: string): string {
  const [name] = FAMILIES.find(([, words]) => words.test(type))!;
  return name;
}

const isShaped = (form: Schema): boolean => typeOf(form) === 'Gradient' || typeOf(form) === 'PiecewiseBezier';

/** A multiplier over life does nothing as a constant, so it starts as a gradient or a curve. */
export function newBehavior(form: Schema): Behavior {
  const behavior = valueIn(form) as Behavior;
  const [key, ...others] = keysOf(form);
  const isMultiplier = /OverL(ife|ength)$/.test(behavior.type) && others.length === 0 && behavior[key] !== 0;
  const shaped = isMultiplier && formsOf(form.properties![key]).find(isShaped);
  return shaped ? { ...behavior, [key]: valueIn(shaped, behavior[key]) } : behavior;
}

/** The render mode to which an emitter must change before it can have this behaviour, if it must. */
export function modeNeededFor({ type }: Behavior, { renderMode }: Emitter): string | undefined {
  const modes = MODES_NEEDED[type];
  return modes?.includes(String(renderMode)) === false ? modes[0] : undefined;
}
