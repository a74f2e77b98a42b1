// Switches a value from one of its forms to another, and keeps what it can of it.
import { type Doc, emitterIndexIn } from './document';
import { parametersOf } from './emitters';
import { FIRST_BY_KEY, FIRST_VALUES } from './first-values';
import { gradientOf } from './gradients';
import { type Json, type Path, isObject, uniqueKey } from './json';
import { type Schema, blankOf, controlOf, formsOf, hintsOf, keysOf, labelOf, nameOfForm, typeOf } from './schema';
import { WHITE, colorIn, peakOf, piece } from './values';

const NAMES: Record<string, string> = {
  number: 'Constant',
  parts: 'Constant',
  ConstantColor: 'Constant',
  interval: 'Range',
  ColorRange: 'Range',
  PiecewiseBezier: 'Curve',
  RandomBetweenCurves: 'Two curves',
  RandomColorBetweenGradient: 'Two gradients',
  Vector3Function: 'Per axis',
  RandomQuat: 'Random turn',
  boolean: 'Off',
  object: 'On',
};

export function formName(form: Schema): string {
  const name = nameOfForm(form);
  return NAMES[name] ?? labelOf(name);
}

/** A value of a form that resembles `old`. With no `old`, the form's defaults. */
export function valueIn(form: Schema, old?: unknown): unknown {
  const number = peakOf(old, old === undefined ? 0 : 1);
  const color = colorIn(old) ?? WHITE;
  const [, , , alpha] = color;
  switch (nameOfForm(form)) {
    case 'number':
      return number;
    case 'interval':
      return [number / 2, number].sort((a, b) => a - b);
    case 'parts':
      return hintsOf(form).letters!.map(() => number);
    case 'boolean':
      return false;
    case 'string':
      return '';
    case 'choice':
      return form.enum![0];
    case 'color':
      return color;
    case 'list':
    case 'numbers':
      return [];
    case 'PiecewiseBezier':
      return { type: 'PiecewiseBezier', functions: [piece(0, number, number, number, number)] };
    case 'Gradient':
      return gradientOf([color, color], [alpha, 0]);
  }
  const value = { ...blankOf(form), ...FIRST_VALUES[typeOf(form) ?? ''] };
  for (const key of keysOf(form)) {
    const schema = form.properties![key];
    const forms = formsOf(schema);
    const isGenerator = isObject(schema.default) && !('type' in schema.default) && typeOf(forms[0]);
    if (isGenerator) value[key] = valueIn(forms[0], old ?? 1);
    else if (old === undefined) continue;
    else if (controlOf(forms[0]) === 'color') value[key] = color;
    else if (typeOf(form) === 'Vector3Function') value[key] = number;
    // Shapes share many keys, such as their radius.
    else if (isObject(old) && key in old && !schema.enum) value[key] = old[key];
  }
  return value;
}

/** What the key at `path` starts with when it is switched on, or as the first item of its list. */
export function firstValueAt(path: Path, form: Schema): unknown {
  return FIRST_BY_KEY[String(path.at(-1))] ?? valueIn(form);
}

function declarationFor(schema: Schema, old: unknown): Json {
  const controls = formsOf(schema).map(nameOfForm);
  if (controls.includes('ConstantColor')) return { type: 'color', default: colorIn(old) ?? WHITE };
  if (controls.includes('parts')) return { type: 'vector', default: Array.isArray(old) ? old : [0, 0, 0] };
  const number = peakOf(old, 1);
  return { type: 'number', default: number, min: Math.min(0, number * 2), max: Math.max(0, number * 2) || 1 };
}

/** Declares a parameter for the key at `path`, whose default is what the key held, and returns its name. */
export function declareFor(doc: Doc, path: Path, schema: Schema, old: unknown): string {
  const name = uniqueKey(String(path.findLast((key) => typeof key === 'string')), [...parametersOf(doc).keys()]);
  (doc.emitters[emitterIndexIn(path)!].parameters as Json)[name] ??= declarationFor(schema, old);
  return name;
}
