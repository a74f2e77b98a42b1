// Reads the stored format's JSON Schema, from which every control of the inspector follows.
import stored from 'emberwake/schema.json';
import { type Json, type Path, isObject } from './json';

/** What stands under `x-editor`. */
interface Hints {
  control?: string;
  keys?: string[];
  groups?: { name: string; keys: string[] }[];
  letters?: string[];
  /** Words to show for the values of an `enum`. */
  labels?: string[];
  rare?: boolean;
  /** The render modes that read it. */
  modes?: string[];
  /** What it amounts to while it is missing. */
  neutral?: number;
  advised?: [number, number];
}

export interface Schema {
  $ref?: string;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  type?: string;
  const?: unknown;
  enum?: unknown[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  dependencies?: Record<string, { not: { required: string[] } }>;
  items?: Schema | Schema[];
  maxItems?: number;
  minimum?: number;
  maximum?: number;
  default?: unknown;
  description?: string;
  'x-unit'?: string;
  'x-editor'?: Hints;
}

export const STORED = stored as unknown as Schema & { definitions: Record<string, Schema> };
export const EMITTER = STORED.properties!.emitters.items as Schema;

export const hintsOf = (schema: Schema): Hints => schema['x-editor'] ?? {};

/** Follows references. What a key says of itself comes before what its kind says. */
export function resolve(schema: Schema): Schema {
  const { $ref, allOf, ...own } = schema;
  const target = $ref ? STORED.definitions[$ref.replace('#/definitions/', '')] : allOf?.[0];
  if (!target) return schema;
  const kind = resolve(target);
  return { ...kind, ...own, 'x-editor': { ...hintsOf(kind), ...hintsOf(own) } };
}

export const typeOf = (form: Schema): string | undefined => form.properties?.type?.const as string | undefined;

/** The name of the control that edits one form. */
export function controlOf(form: Schema): string {
  if (hintsOf(form).control) return hintsOf(form).control!;
  if (form.enum) return 'choice';
  if (form.type === 'object') return form.properties ? 'object' : 'map';
  if (form.type === 'array') return Array.isArray(form.items) ? 'tuple' : 'list';
  return form.type === 'integer' ? 'number' : (form.type ?? 'any');
}

function allForms(schema: Schema): Schema[] {
  const resolved = resolve(schema);
  const options = resolved.anyOf ?? resolved.oneOf;
  return options && !hintsOf(resolved).control ? options.flatMap(allForms) : [resolved];
}

export const nameOfForm = (form: Schema): string => typeOf(form) ?? controlOf(form);

/** The engine stores a value of the first form in the second, so the first is not offered beside it. */
const STORED_AS: Record<string, string> = {
  ConstantValue: 'number',
  IntervalValue: 'interval',
  color: 'ConstantColor',
  number: 'parts',
  any: 'object',
};

const knownForms = new WeakMap<Schema, Schema[]>();

/** The ways in which a key's value can be stored, plain ones first. */
export function formsOf(schema: Schema): Schema[] {
  if (knownForms.has(schema)) return knownForms.get(schema)!;
  const all = allForms(schema);
  const names = all.map(nameOfForm);
  const rank = (form: Schema): number =>
    typeOf(form) === 'Parameter' ? 3 : typeOf(form) ? 2 : Number(controlOf(form) === 'interval');
  const forms = all
    .filter((_, place) => names.indexOf(names[place]) === place && !names.includes(STORED_AS[names[place]]))
    .filter((form) => all.length === 1 || controlOf(form) !== 'tuple')
    .sort((a, b) => rank(a) - rank(b));
  knownForms.set(schema, forms);
  return forms;
}

export function formOf(schema: Schema, value: unknown): Schema {
  const forms = formsOf(schema);
  const fits = (form: Schema): boolean => {
    if (isObject(value)) return typeOf(form) ? typeOf(form) === value.type : form.type === 'object';
    if (Array.isArray(value)) return !['number', 'boolean', 'object'].includes(controlOf(form));
    return controlOf(form) === typeof value;
  };
  return forms.find(fits) ?? forms[0];
}

/** An engine's choice may also be written as a word's place, which is left out. */
export const wordsOf = (form: Schema): unknown[] => form.enum!.filter((word) => typeof word === typeof form.enum![0]);

/** An object's keys, in the manual's order. */
export const keysOf = (form: Schema): string[] => hintsOf(form).keys ?? Object.keys(form.properties ?? {});

/** An object with every default written out, because a file's missing keys mean what the first release meant by them. */
export function blankOf(form: Schema): Json {
  const defaults = keysOf(form)
    .map((key) => [key, form.properties![key]] as const)
    .filter(([, schema]) => schema.default !== undefined && schema.type !== 'object')
    .filter(([, schema]) => !isObject(schema.default) || 'type' in schema.default)
    .map(([key, schema]) => [key, schema.default]);
  return { ...(typeOf(form) && { type: typeOf(form) }), ...Object.fromEntries(defaults) };
}

/** The schema of what stands at a path in `root`, whose values choose among the forms on the way. */
export function schemaAt(schema: Schema, root: unknown, path: Path): Schema | undefined {
  if (path.length === 0) return schema;
  const [key, ...rest] = path;
  const form = formOf(schema, root);
  const child = form.properties?.[key] ?? (typeof key === 'number' ? form.items : form.additionalProperties);
  return isObject(child) ? schemaAt(child, (root as Json | undefined)?.[key], rest) : undefined;
}

export const BEHAVIOR = EMITTER.properties!.behaviors.items as Schema;

/** The keys of a behaviour that name another emitter. */
export function linkKeysOf(behavior: Json): string[] {
  const form = formOf(BEHAVIOR, behavior);
  return keysOf(form).filter((key) => hintsOf(form.properties![key]).control === 'link');
}

/** Keys whose own words would be long or unclear. */
const LABELS = new Map([
  ['rendererEmitterSettings', 'Mode settings'],
  ['instancingGeometry', 'Mesh'],
  ['uTileCount', 'Tile columns'],
  ['vTileCount', 'Tile rows'],
  ['map', 'Texture'],
]);

/** `startLife` becomes "Start life". */
export function labelOf(key: string): string {
  if (LABELS.has(key)) return LABELS.get(key)!;
  const words = key
    .replaceAll('_', ' ')
    .replace(/([a-z])([A-Z\d])/g, '$1 $2')
    .replace(/3D(?=[A-Z])/, '3D ')
    .replace(/\b[A-Z](?=[a-z])/g, (letter) => letter.toLowerCase())
    .replace(/^(uv|fps|uuid)\b/, (initials) => initials.toUpperCase());
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Bounds from here on only keep numbers finite. */
const NO_BOUND = 1e9;

export function rangeOf(schema: Schema): [low: number, high: number] {
  const [low = -Infinity, high = Infinity] = hintsOf(schema).advised ?? [schema.minimum, schema.maximum];
  return [low <= -NO_BOUND ? -Infinity : low, high >= NO_BOUND ? Infinity : high];
}

/** How the description of a key begins that only some render modes read: "Modes `'trail'`, `'blade'`." */
const MODES = /^Modes? (`'\w+'`(, )?)+\. /;

export const meaningOf = (schema: Schema): string | undefined =>
  schema.description?.replace(MODES, '').replaceAll('`', '');

/** A key's meaning, unit, range and default. */
export function helpOf(schema: Schema): string {
  const [low, high] = rangeOf(schema);
  const unit = schema['x-unit'];
  const usual = JSON.stringify(schema.default, (_, value) => (typeof value === 'number' ? +value.toFixed(3) : value));
  const facts = [
    unit && `In ${unit}${unit.startsWith('rad') ? ', shown in degrees' : ''}.`,
    low > -Infinity && (high < Infinity ? `From ${low} to ${high}.` : `${low} or more.`),
    usual && usual !== '{}' && `Default ${usual}.`,
  ];
  return [meaningOf(schema), ...facts].filter(Boolean).join(' ');
}
