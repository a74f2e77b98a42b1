/**
 * Reads the files of babylon.quarks, and so those of its Unity exporter. It needs neither three.js nor the wasm.
 * @module emberwake/babylon
 */
import { readFile } from '../shared/file-text.js';
import { type Json, isObject } from '../shared/json.js';
import { refuse } from '../shared/refuse.js';
import { importFile } from './file.js';
import { linkOf } from './geometry.js';

const MAX_LINKS = 256;

/** JSON as text, as bytes or as an object. */
type Source = string | object;

function attempt(read: () => Json): Json | Error {
  try {
    return read();
  } catch (error) {
    return error as Error;
  }
}

/**
 * Turns a babylon.quarks file into what `Effect.parse` and `EffectLoader.parse` read. Its warnings become the effect's.
 * @param linked The files that its geometries link to, by their URLs as it spells them.
 */
export function fromBabylon(file: Source, linked: Record<string, Source> = {}): Record<string, unknown> {
  if (!isObject(linked)) refuse('linked', linked, 'pass an object that has each linked file under its URL');
  const files = Object.entries(linked).map(([url, source]) => [url, attempt(() => readFile(source))] as const);
  return importFile(readFile(file), new Map(files));
}

/** As {@link fromBabylon}, calling `read` with the URL of each linked file. One that fails is a warning. */
export async function loadBabylon(
  file: Source,
  read: (url: string) => Promise<Source>,
): Promise<Record<string, unknown>> {
  const json = readFile(file);
  const entries = [json.geometries].flat().filter(isObject);
  const urls = [...new Set(entries.flatMap((entry) => linkOf(entry) ?? []))];
  if (urls.length > MAX_LINKS) refuse('the number of linked geometries', urls.length, `the limit is ${MAX_LINKS}`);
  const load = async (url: string): Promise<[string, Json | Error]> => {
    try {
      return [url, readFile(await read(url))];
    } catch (error) {
      return [url, error instanceof Error ? error : new Error(String(error))];
    }
  };
  return importFile(json, new Map(await Promise.all(urls.map(load))));
}
