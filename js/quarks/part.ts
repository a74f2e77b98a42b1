// Generators, shapes and behaviours are mutable data. Each class lists its fields once, and saving, loading, cloning and
// noticing an edit all follow from that list.
import { Vector4 } from 'three';
import { Vector3 } from './math.js';
import type { Constructable, ParameterType, Untyped } from './types.js';

/** How one field is held in a file. */
export interface Field {
  types: ParameterType[];
  read(json: Untyped): unknown;
  write(value: Untyped): unknown;
}

/** One class that the core has a kernel for. */
export interface Kind {
  id: number;
  /** Its `type` in a file. */
  name: string;
  keys: string[];
  fields: Field[];
  /** Takes the fields' values, in their order. */
  build(values: unknown[]): Untyped;
  /** The methods that the kernel stands for, and what they were. */
  hooks: string[];
  code: unknown[];
}

const KIND = Symbol('kind');
const HOOKS = ['genValue', 'genColor', 'initialize', 'update', 'frameUpdate', 'transform'];

let kinds = 0;

/** A field may hold a plain number where a generator is usual, as in older versions of three.quarks. */
export function jsonOf(value: Untyped): Untyped {
  return value?.toJSON ? value.toJSON() : value;
}

export function copyOf<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  return Array.isArray(value) ? (value.map(copyOf) as Value) : ((value as Untyped).clone?.() ?? value);
}

export function plainField(type: ParameterType): Field {
  return { types: [type], read: (json) => json, write: (value) => value };
}

/** A field that holds another part. If a file lacks it, it is `undefined` and takes the constructor's default. */
export function partField(read: (json: Untyped) => unknown, ...types: ParameterType[]): Field {
  return { types, read: (json) => (json == null ? undefined : read(json)), write: jsonOf };
}

export const NUMBER = plainField('number');

/** It is written as a list, and read in either notation. */
export const VECTOR: Field = {
  ...partField((json) => new Vector3(json.x ?? json[0], json.y ?? json[1], json.z ?? json[2]), 'vec3'),
  write: ({ x, y, z }) => [x, y, z],
};

/** The same, written as an object. */
export const POINT: Field = { ...VECTOR, write: ({ x, y, z }) => ({ x, y, z }) };

export const RGBA: Field = {
  ...partField(({ r, g, b, a }) => new Vector4(r, g, b, a)),
  write: ({ r, g, b, x = r, y = g, z = b, w = 1 }) => ({ r: x, g: y, b: z, a: w }),
};

/** What the built-in generators, shapes and behaviours share. */
export abstract class Part {
  /** The form that three.quarks files hold. */
  toJSON(): Untyped {
    const { name, keys, fields } = declaredKind(this);
    const json: Untyped = { type: name };
    keys.forEach((key, index) => (json[key] = fields[index].write((this as Untyped)[key])));
    return json;
  }

  /** A deep copy. */
  clone(): Untyped {
    const { keys, build } = declaredKind(this);
    return build(keys.map((key) => copyOf((this as Untyped)[key])));
  }
}

/**
 * Declares the fields of a class, and returns its `fromJSON`.
 * @param build Needed unless the constructor takes the fields one by one.
 */
export function define<Built>(
  Class: Constructable<Built>,
  name: string,
  fieldOf: Record<string, Field>,
  build = (values: Untyped[]): Built => new Class(...values),
): (json: Untyped) => Built {
  const keys = Object.keys(fieldOf);
  const fields = Object.values(fieldOf);
  const hooks = HOOKS.filter((hook) => hook in Class.prototype);
  const code = hooks.map((hook) => Class.prototype[hook]);
  Class.prototype[KIND] = { id: kinds++, name, keys, fields, build, hooks, code } satisfies Kind;
  return (json) => build(keys.map((key, index) => fields[index].read(json[key])));
}

export function declaredKind(part: object): Kind {
  return (part as Untyped)[KIND];
}

/** `undefined` for the game's own objects, and for built-in ones whose methods it has overridden or replaced. */
export function kindOf(part: Untyped): Kind | undefined {
  const kind: Kind | undefined = part[KIND];
  if (!kind) return undefined;
  const { hooks, code } = kind;
  for (let index = 0; index < hooks.length; index++) if (part[hooks[index]] !== code[index]) return undefined;
  return kind;
}
