// Brings a file's JSON into a form that the loader can parse at once.
import { isBabylonFile } from '../../../js/shared/dialect';
import { MAX_FILE_BYTES, readFile } from '../../../js/shared/file-text';
import { type Json, isObject } from '../model/json';
import { type GivenFile, matchFiles } from './given-files';
import { parseJson } from './json-text';

export async function jsonIn(blob: Blob): Promise<Json> {
  if (blob.size > MAX_FILE_BYTES) throw new Error('it is larger than 128 MiB');
  const text = await blob.text();
  const isPlainJson = text.trimStart().startsWith('{') && !text.includes('\0');
  // The library knows the other encodings, and explains what is no JSON at all.
  return readFile(isPlainJson ? parseJson(text) : await blob.arrayBuffer());
}

/** As against a geometry that an effect links to, or any other file of its folder. */
export async function holdsEffect({ file }: GivenFile): Promise<boolean> {
  const json = await jsonIn(file).catch(() => undefined);
  // A broken file counts, so that its mistake is told.
  return !json || 'emitters' in json || 'object' in json;
}

/** Translates a babylon.quarks file, with the geometries that it links to taken from `companions`. */
export async function translated(json: Json, companions: GivenFile[]): Promise<Json> {
  if (!isBabylonFile(json)) return json;
  const { loadBabylon } = await import('emberwake/babylon');
  const geometries = [json.geometries].flat().filter(isObject);
  const links = geometries.flatMap(({ url }) => (typeof url === 'string' ? url : []));
  const linked = matchFiles(links, companions);
  return loadBabylon(json, async (url) => {
    const given = linked.get(url);
    if (!given) throw new Error('open the effect again together with that file, or drop its folder');
    return jsonIn(given.file);
  });
}
