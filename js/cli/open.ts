// Reads an effect file of any dialect from the disk.
import { existsSync } from 'node:fs';
import { readFile as readBytes } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { loadBabylon } from '../babylon/index.js';
import { Effect } from '../core/index.js';
import { isBabylonFile } from '../shared/dialect.js';
import { readFile } from '../shared/file-text.js';

export interface Opened {
  effect: Effect;
  dialect: 'babylon.quarks' | 'three.quarks' | 'Emberwake';
  warnings: string[];
}

/** With three.js installed, its loader also builds geometries and checks materials. */
const EffectLoader = await import('../three/index.js').then(
  (entry) => entry.EffectLoader,
  () => undefined,
);

/** Whether a URL is relative to its effect. The others mean something only to a browser, and are never fetched here. */
export const isRelative = (url: unknown): url is string =>
  typeof url === 'string' && !/^($|\/|[a-z][a-z\d+.-]*:)/i.test(url);

/** Where a relative URL leads. Files spell a space either way. */
function pathOf(url: string, file: string): string {
  const plain = resolve(dirname(file), url.replaceAll('\\', '/'));
  return existsSync(plain) ? plain : resolve(dirname(file), unescapeUrl(url.replace(/\?.*/, '')));
}

function unescapeUrl(url: string): string {
  try {
    return decodeURIComponent(url);
  } catch {
    return url;
  }
}

async function bytesAt(path: string): Promise<Uint8Array> {
  return readBytes(path).catch((cause: NodeJS.ErrnoException) => {
    throw cause.code === 'ENOENT' ? new Error('there is no such file; check the path', { cause }) : cause;
  });
}

export async function open(path: string): Promise<Opened> {
  let file = readFile(await bytesAt(path));
  let dialect: Opened['dialect'] = 'emitters' in file ? 'Emberwake' : 'three.quarks';
  if (isBabylonFile(file)) {
    dialect = 'babylon.quarks';
    file = await loadBabylon(file, async (url) => {
      if (!isRelative(url)) throw new Error('only relative links are followed here');
      return bytesAt(pathOf(url, path));
    });
  }
  const effect = EffectLoader ? new EffectLoader().parse(file) : Effect.parse(file);
  // Taken at once, before the loader finds that Node has no images to load.
  const { warnings } = effect;
  for (const { url } of effect.assets?.images ?? []) {
    if (isRelative(url) && !existsSync(pathOf(url, path))) warnings.push(`The image ${url} is missing`);
  }
  return { effect, dialect, warnings };
}
