import { callback } from '../shared/checks.js';
import { type Json, isObject } from '../shared/json.js';
import { MAX_GEOMETRIES } from '../shared/limits.js';
import { refuse } from '../shared/refuse.js';
import { FEATURE_KEYS, MAP_KEY } from '../shared/shading-keys.js';
import { trianglesOf } from '../shared/triangles.js';
import { lostCode } from './lost-code.js';
import type { ScriptFunction } from './script.js';
import { plain } from './plain.js';
import { withPixels, withPoints } from './shape-sources.js';
import { ParticleStore } from './store.js';

/** The parts of an emitter description that are not data, and stay on the JavaScript side. */
export interface Attachments {
  material?: object;
  instancingGeometry?: object;
  /** By the emitter's key, and then by their own within it. */
  textures?: Record<string, Json>;
  scripts: ScriptFunction[];
}

/** Members that the first release's stores lacked. A program may have given a column such a name, which then hides it. */
const FREE_NAMES = ['onChange', 'getBounds', 'columnWidth', 'sampleColumns', 'declare', 'orientation'];

function detachScript(behavior: unknown, path: string, scripts: ScriptFunction[]): unknown {
  const script = typeof behavior === 'function' ? { type: 'Script', update: behavior } : behavior;
  if (!isObject(script) || script.type !== 'Script') return behavior;
  scripts.push(callback(`${path}.update`, script.update as ScriptFunction));
  for (const name of Object.keys({ ...(script.columns as object), ...(script.generators as object) })) {
    if (name in ParticleStore.prototype && !FREE_NAMES.includes(name))
      refuse(`${path}'s column`, name, 'a store has that name; choose another');
  }
  return { ...script, update: undefined };
}

/** Empty text stands for each texture, so that the core still checks the name of its key. */
function detachTextures(data: Json, prefix: string, attached: Attachments, hasAssets: boolean): void {
  for (const key of FEATURE_KEYS) {
    if (!isObject(data[key])) continue;
    for (const [name, value] of Object.entries(data[key])) {
      if (!MAP_KEY.test(name) || value == null || (hasAssets && typeof value === 'string')) continue;
      if (!isObject(value)) refuse(`${prefix}${key}.${name}`, value, 'use a Texture, as from TextureLoader');
      ((attached.textures ??= {})[key] ??= {})[name] = value;
      data[key] = { ...(data[key] as Json), [name]: '' };
    }
  }
}

function threeObject(path: string, value: unknown): object {
  return isObject(value) ? value : refuse(path, value, 'use a three.js object');
}

function geometriesOf(path: string, list: unknown[], hasAssets: boolean): unknown[] {
  if (list.length === 0 || list.length > MAX_GEOMETRIES) refuse(path, list, `use 1 to ${MAX_GEOMETRIES} geometries`);
  return Array.from(list, (item, index) =>
    hasAssets && typeof item === 'string' ? item : threeObject(`${path}[${index}]`, item),
  );
}

function detachEmitter(description: unknown, prefix: string, attached: Attachments, hasAssets: boolean): unknown {
  if (!isObject(description)) return description;
  const data = { ...description };
  for (const key of ['material', 'instancingGeometry'] as const) {
    const value = data[key];
    if (value == null || (hasAssets && typeof value === 'string')) continue;
    const isList = key === 'instancingGeometry' && Array.isArray(value);
    attached[key] = isList ? geometriesOf(prefix + key, value, hasAssets) : threeObject(prefix + key, value);
    delete data[key];
  }
  detachTextures(data, prefix, attached, hasAssets);
  if (isObject(data.shape) && data.shape.type === 'mesh_surface' && data.shape.geometry) {
    const { shape } = data;
    const surface = { type: shape.type, geometry: undefined, triangles: trianglesOf(shape.geometry) };
    // The shape of three.quarks keeps its scratch values in fields, which are no keys of a description.
    data.shape =
      'toJSON' in shape ? Object.create(shape, { toJSON: { value: () => surface } }) : { ...shape, ...surface };
  }
  if (isObject(data.shape) && data.shape.image) data.shape = withPixels(data.shape, `${prefix}shape.image`);
  if (isObject(data.shape) && data.shape.curve) data.shape = withPoints(data.shape, `${prefix}shape.curve`);
  if (Array.isArray(data.behaviors)) {
    data.behaviors = data.behaviors.map((item, index) =>
      detachScript(item, `${prefix}behaviors[${index}]`, attached.scripts),
    );
  }
  return data;
}

/** Splits descriptions into a copy of their data, each emitter's attachments, and warnings about code that is in neither. */
export function detach(
  description: unknown,
  hasAssets = false,
): [data: unknown, attachments: Attachments[], warnings: string[]] {
  const attachments: Attachments[] = [];
  const split = (emitter: unknown, prefix: string): unknown =>
    detachEmitter(emitter, prefix, attachments[attachments.push({ scripts: [] }) - 1], hasAssets);
  const data = Array.isArray(description)
    ? Array.from(description, (emitter, index) => split(emitter, `[${index}].`))
    : split(description, '');
  const copy = plain(data, '');
  return [copy, attachments, lostCode(data, copy)];
}
