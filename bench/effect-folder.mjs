// Reads a folder of three.quarks files for the battle.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { BLANK_IMAGE } from './quarks-file.mjs';

function readEffect(path) {
  try {
    const file = JSON.parse(readFileSync(path, 'utf8'));
    // So that a file's pictures need not be there, and none is fetched.
    for (const image of file.images ?? []) image.url = BLANK_IMAGE;
    return file;
  } catch (cause) {
    throw new Error(`Could not read ${path}: ${cause.message}`, { cause });
  }
}

/** `{ name, file }` for each of its `.json` files, in the order of their names. */
export function effectsIn(folder) {
  const names = readdirSync(folder).filter((name) => name.endsWith('.json'));
  return names.toSorted().map((name) => ({ name, file: readEffect(join(folder, name)) }));
}
