import { type Attachments, isObject } from './attachments.js';
import { plain } from './plain.js';
import { refuse } from './refuse.js';

const MAX_FILE_BYTES = 128 * 2 ** 20;
/** The lists of a three.js Object JSON. The core reads none of them but the geometries of `mesh_surface` shapes. */
const ASSET_LISTS = ['geometries', 'materials', 'textures', 'images', 'shapes', 'skeletons', 'animations'] as const;

export type Json = Record<string, unknown>;
/** What a renderer needs from a file: three.js JSON. */
export type Assets = Partial<Record<(typeof ASSET_LISTS)[number], Json[]>> & { object?: Json };

function decode(bytes: Uint8Array): string {
  const isLittle = (bytes[0] === 0xff && bytes[1] === 0xfe) || bytes[1] === 0;
  const isBig = (bytes[0] === 0xfe && bytes[1] === 0xff) || bytes[0] === 0;
  return new TextDecoder(isBig ? 'utf-16be' : isLittle ? 'utf-16le' : 'utf-8').decode(bytes);
}

function parseText(given: string): unknown {
  const text = given.trim();
  if (text === '') throw new Error('the effect file is empty; save or download it again');
  if (text.startsWith('<')) throw new Error('the effect file is an HTML page, not JSON; check its URL and the server');
  try {
    return JSON.parse(text);
  } catch (cause) {
    const reason = (cause as Error).message.replace(/\s+/g, ' ');
    const fault = isCutShort(text) ? 'is truncated JSON' : `is not valid JSON (${reason})`;
    throw new Error(`the effect file ${fault}; save or download it again`, { cause });
  }
}

/** True if the text opens a bracket or a string that it never closes. */
function isCutShort(text: string): boolean {
  let depth = 0;
  let quoted = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (quoted && character === '\\') index++;
    else if (character === '"') quoted = !quoted;
    else if (!quoted) depth += Number('{['.includes(character)) - Number('}]'.includes(character));
  }
  return depth > 0 && '{['.includes(text[0]);
}

/** The JSON of a file that is given as text, bytes or an object. */
export function readFile(source: unknown): Json {
  let file = source instanceof ArrayBuffer ? new Uint8Array(source) : source;
  if ((typeof file === 'string' || file instanceof Uint8Array) && file.length > MAX_FILE_BYTES) {
    refuse('the file size', file.length, `the limit is ${MAX_FILE_BYTES} bytes`);
  }
  if (file instanceof Uint8Array) file = decode(file);
  if (typeof file === 'string') file = parseText(file);
  if (!isObject(file)) refuse('the effect file', file, 'it holds no emitter; use a three.quarks JSON object');
  // The three.js editor saves a project with the scene one level down.
  return !file.object && isObject(file.scene) ? file.scene : file;
}

/** Calls `visit` on each node of a tree that the core has accepted, and so is of limited depth. */
export function eachNode(node: unknown, visit: (node: Json) => void): void {
  if (!isObject(node)) return;
  visit(node);
  if (Array.isArray(node.children)) for (const child of node.children) eachNode(child, visit);
}

/** Splits a file into what the core reads and what a renderer does. Images never cross into wasm. */
export function splitFile(file: Json): [data: Json, assets: Assets] {
  const { metadata, emitters, timelineDuration } = file;
  const data = plain(
    { metadata, emitters, timelineDuration, object: file.object ?? (file.ps && file) },
    '',
    'userData',
  ) as Json;
  const assets: Assets = {};
  for (const list of ASSET_LISTS) if (Array.isArray(file[list])) assets[list] = file[list].filter(isObject);
  let hasSurface = false;
  eachNode(
    data.object,
    ({ ps }) => (hasSurface ||= isObject(ps) && (ps.shape as Json | null)?.type === 'mesh_surface'),
  );
  if (hasSurface) data.geometries = plain(assets.geometries, 'geometries', 'userData');
  const scenery = file.object && plain(file.object, 'object', 'ps');
  return [data, JSON.parse(JSON.stringify({ ...assets, object: scenery }, listsForTypedArrays)) as Assets];
}

function listsForTypedArrays(_: string, value: unknown): unknown {
  return value instanceof Float32Array ? Array.from(value) : value;
}

/** The stored form: the core's record, with three.js objects written as three.js writes them. */
export function storedForm(record: Json, assets: Assets, attachments: Attachments[]): Json {
  const meta = Object.fromEntries([...ASSET_LISTS, 'nodes'].map((list) => [list, {} as Record<string, Json>]));
  const store = (list: string, value: unknown): unknown => {
    const { uuid, toJSON } = value as { uuid?: string; toJSON?: (meta: object) => Json };
    if (!uuid || !toJSON) return isObject(value) && list === 'materials' ? settings(value) : value;
    meta[list][uuid] = toJSON.call(value, meta);
    return uuid;
  };
  const settings = (material: Json): Json => ({
    ...material,
    map: material.map ? store('textures', material.map) : undefined,
  });

  const emitters = record.emitters as Json[];
  attachments.forEach(({ material, instancingGeometry, scripts }, index) => {
    if (scripts.length > 0)
      refuse(`emitters[${index}].behaviors`, scripts[0], 'JSON cannot hold code; leave the script out');
    if (material) emitters[index].material = store('materials', material);
    if (instancingGeometry) emitters[index].instancingGeometry = store('geometries', instancingGeometry);
  });
  const lists = ASSET_LISTS.map((list) => [list, [...(assets[list] ?? []), ...Object.values(meta[list])]] as const);
  const filled = Object.fromEntries(lists.filter(([, items]) => items.length > 0));
  return JSON.parse(JSON.stringify({ ...record, ...filled, object: assets.object })) as Json;
}
