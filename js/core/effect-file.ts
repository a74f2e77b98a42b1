import { isBabylonFile } from '../shared/dialect.js';
import { type Json, eachNode, isObject } from '../shared/json.js';
import { plain } from './plain.js';

/** The lists of a three.js Object JSON. The core reads none of them but the geometries of `mesh_surface` shapes. */
export const ASSET_LISTS = [
  'geometries',
  'materials',
  'textures',
  'images',
  'shapes',
  'skeletons',
  'animations',
] as const;

const TEXT_KEYS = ['name', 'url', 'userData', 'defines'];
const LITERAL = /^(true|false|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?)$/;

/**
 * What a renderer needs from a file, as three.js JSON: its lists of `geometries`, `materials`, `textures`, `images`,
 * `shapes`, `skeletons` and `animations`, and under `object` its tree of nodes.
 */
export type FileAssets = { readonly [List in (typeof ASSET_LISTS)[number]]?: readonly Record<string, unknown>[] } & {
  readonly object?: Record<string, unknown>;
};

/** Splits a file into what the core reads and what a renderer does. Images never cross into wasm. */
export function splitFile(file: Json): [data: Json, assets: FileAssets] {
  if (isBabylonFile(file)) {
    throw new Error(
      "the effect file is from babylon.quarks; use EffectLoader's loadAsync, or fromBabylon of 'emberwake/babylon'",
    );
  }
  const { metadata, emitters, timelineDuration } = file;
  const data = plain(
    { metadata, emitters, timelineDuration, object: file.object ?? (file.ps && file) },
    '',
    'userData',
  ) as Json;
  const assets: Record<string, Json[]> = {};
  for (const list of ASSET_LISTS) if (Array.isArray(file[list])) assets[list] = file[list].filter(isObject);
  let hasSurface = false;
  eachNode(
    data.object,
    ({ ps }) => (hasSurface ||= isObject(ps) && (ps.shape as Json | null)?.type === 'mesh_surface'),
  );
  if (hasSurface) data.geometries = plain(assets.geometries, 'geometries', 'userData');
  const scenery = file.object && plain(file.object, 'object', 'ps');
  return [data, copyAssets({ ...assets, object: scenery })];
}

function copyAssets(assets: Json): FileAssets {
  const uuids = new Set<unknown>();
  const text = JSON.stringify(assets, (key, value: unknown) => {
    if (key === 'uuid') uuids.add(value);
    return ArrayBuffer.isView(value) ? Array.from(value as Float32Array) : value;
  });
  const copy = JSON.parse(text) as Json;
  readLiterals(copy, uuids);
  return copy;
}

/** Turns numbers and flags that were saved as text back, since three.js would take them for other values. */
function readLiterals(json: Json, uuids: Set<unknown>): void {
  if (typeof json[0] === 'number') return;
  for (const [key, value] of Object.entries(json)) {
    if (TEXT_KEYS.includes(key) || !value) continue;
    if (typeof value === 'object') readLiterals(value as Json, uuids);
    else if (typeof value === 'string' && LITERAL.test(value) && !uuids.has(value)) json[key] = JSON.parse(value);
  }
}
