// What `Effect.toJSON` writes: the core's record, with three.js objects as three.js writes them and what that would lose.
import { type Json, isObject, ownerOf } from '../shared/json.js';
import { linearColorsOf } from '../shared/linear-colors.js';
import { refuse } from '../shared/refuse.js';
import type { Attachments } from './attachments.js';
import { ASSET_LISTS, type FileAssets } from './effect-file.js';

/** The lists that three.js fills while it writes, by uuid. */
type Meta = Record<string, Record<string, Json>>;

interface ThreeObject extends Json {
  uuid: string;
  toJSON(meta?: Meta): Json;
}

function isThreeObject(value: unknown): value is ThreeObject {
  return isObject(value) && Boolean(value.uuid && value.toJSON);
}

/** By its vertices, since its parameters tell nothing of later edits, and name classes that a reader may lack. */
function storeGeometry(geometry: object, meta: Meta): unknown {
  if (Array.isArray(geometry)) return geometry.map((item) => storeGeometry(item, meta));
  if (!isThreeObject(geometry) || !geometry.setAttribute) return geometry;
  // Some classes write their parameters in a `toJSON` of their own.
  const base = ownerOf(geometry, 'setAttribute') as ThreeObject;
  const json = base.toJSON.call({ ...geometry, type: 'BufferGeometry', parameters: undefined });
  meta.geometries[geometry.uuid] = { ...json, drawRange: geometry.drawRange };
  return geometry.uuid;
}

/** Plain settings, or the uuid of a material that is then in `meta`. */
function storeMaterial(material: Json, meta: Meta): unknown {
  if (isThreeObject(material)) {
    const { uuid, defines } = material;
    meta.materials[uuid] = { ...material.toJSON(meta), linearColors: linearColorsOf(material), defines };
    return uuid;
  }
  const setting = (value: unknown): unknown => {
    if (isThreeObject(value)) return (meta.textures[value.uuid] = value.toJSON(meta)).uuid;
    if (isObject(value) && value.isEuler) return [value.x, value.y, value.z, value.order];
    // A colour's own JSON is 8-bit, and ends at 1.
    return isObject(value) && value.isColor ? [value.r, value.g, value.b] : value;
  };
  return Object.fromEntries(Object.entries(material).map(([key, value]) => [key, setting(value)]));
}

/** The settings of a material that neither three.js nor this file can write. */
function unstorable(material: Json): string[] {
  const isLost = (value: unknown): boolean =>
    typeof value === 'function' || (isObject(value) && Boolean(value.isTexture) && !value.matrixAutoUpdate);
  return Object.keys(material).filter((key) => isLost(material[key]));
}

export function storedForm(
  record: Json,
  assets: FileAssets,
  attachments: Attachments[],
  warn: (message: string) => void,
): Json {
  const meta: Meta = Object.fromEntries([...ASSET_LISTS, 'nodes'].map((list) => [list, {}]));
  const emitters = record.emitters as Json[];
  attachments.forEach(({ material, instancingGeometry: geometry, textures, scripts }, index) => {
    const path = `emitters[${index}]`;
    if (scripts.length > 0) refuse(`${path}.behaviors`, scripts[0], 'JSON cannot hold code; leave the script out');
    if (material) emitters[index].material = storeMaterial(material as Json, meta);
    for (const key in textures) Object.assign(emitters[index][key] as Json, storeMaterial(textures[key], meta));
    for (const [owner, settings] of Object.entries({ material, ...textures })) {
      for (const key of unstorable({ ...settings })) {
        warn(`The JSON lacks the code or texture matrix of ${path}.${owner}.${key}`);
      }
    }
    if (geometry) emitters[index].instancingGeometry = storeGeometry(geometry, meta);
  });
  const lists = ASSET_LISTS.map((list) => [list, [...(assets[list] ?? []), ...Object.values(meta[list])]] as const);
  const filled = Object.fromEntries(lists.filter(([, items]) => items.length > 0));
  return JSON.parse(JSON.stringify({ ...record, ...filled, object: assets.object })) as Json;
}
