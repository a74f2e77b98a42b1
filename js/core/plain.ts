import { refuse } from '../shared/refuse.js';

/** Each node of a file nests twice, and the core refuses nodes more than 100 deep with a better message. */
const MAX_DEPTH = 240;
const MAX_VALUES = 4_000_000;
/** Long lists of numbers, which cross the boundary in one piece. */
const BULK_KEYS = ['array', 'triangles', 'heights', 'vectors', 'pixels'];

/** The core limits the length of the lists at these keys, and of a list of emitters. */
const LIMITED_KEYS = /^(|emitters|behaviors|emissionBursts|timeline|sequencers|locations|functions|keys|color|alpha)$/;
const MAX_EMITTERS = 1024;
const MAX_LOCATIONS = 500_000;
/** The largest of its other limits. */
const MAX_ITEMS = 10_000;

type Loose = Record<string, unknown>;

/** The core refuses such a list by its length, having read only its first items. Copying the rest would take seconds. */
function isBoundToBeRefused(key: string, list: unknown[]): boolean {
  return list.length > (key === 'locations' ? MAX_LOCATIONS : MAX_ITEMS) && LIMITED_KEYS.test(key);
}

/** three.js maths objects keep their numbers behind accessors, or lose them in `toJSON`. */
function unwrap(value: Loose): unknown {
  if (value.isColor) return [value.r, value.g, value.b];
  if (value.isQuaternion) return [value.x, value.y, value.z, value.w];
  if (value.isEuler) return [value.x, value.y, value.z, value.order];
  if (value.isMatrix4) return value.elements;
  return typeof value.toJSON === 'function' ? value.toJSON() : value;
}

/** A copy that holds only data and is limited in depth and size, which is all the wasm side can be given. */
export function plain(root: unknown, name: string, skippedKey?: string): unknown {
  const path: (string | number)[] = [];
  let values = 0;
  const where = (steps = path): string =>
    (name + steps.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`)).join('')).replace(/^\./, '');

  const copyAt = (step: string | number, value: unknown): unknown => {
    path.push(step);
    const result = copy(value);
    path.pop();
    return result;
  };

  const copy = (given: unknown): unknown => {
    if (path.length > MAX_DEPTH) {
      throw new Error(`${where(path.slice(0, 4))}… has a depth beyond the limit, or contains itself; flatten it`);
    }
    if (++values > MAX_VALUES) throw new Error(`${where()} is beyond the limit of ${MAX_VALUES} values; use fewer`);
    const value = typeof given === 'object' && given !== null ? unwrap(given as Loose) : given;
    if (typeof value === 'function' || typeof value === 'symbol' || typeof value === 'bigint')
      refuse(where() || 'the description', value, 'use data');
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value) || ArrayBuffer.isView(value)) {
      const list = value as unknown[];
      const key = String(path.at(-1) ?? '');
      const most = BULK_KEYS.includes(key) ? 5 * MAX_VALUES : MAX_VALUES;
      if (list.length > most) refuse(where(), list, `the limit is ${most}`);
      if (!BULK_KEYS.includes(key)) {
        const copied = isBoundToBeRefused(key, list) && !path.includes('userData') ? MAX_EMITTERS : list.length;
        const items = [];
        for (let index = 0; index < list.length; index++)
          items.push(index < copied ? copyAt(index, list[index]) : null);
        return items;
      }
      if (value instanceof Float32Array) return value.slice();
      return Float32Array.from(list, (item) => (typeof item === 'number' || typeof item === 'string' ? +item : NaN));
    }
    // Spreading keeps a key named `__proto__` a key, and is faster than `Object.fromEntries`.
    const object: Loose = { ...value };
    for (const key of Object.keys(object)) {
      if (object[key] === undefined || key === skippedKey) delete object[key];
      else object[key] = copyAt(key, object[key]);
    }
    return object;
  };
  return copy(root);
}
