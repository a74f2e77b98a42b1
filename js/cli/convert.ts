// Writes an effect in the stored format.
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, posix, relative, sep } from 'node:path';
import type { Effect } from '../core/index.js';
import type { Json } from '../shared/json.js';
import { isRelative } from './open.js';

/** Relative images are still found from `target`. Without one it goes to the standard output. */
export async function convert(effect: Effect, source: string, target: string | undefined): Promise<void> {
  const stored = effect.toJSON();
  const wayBack = relative(dirname(target ?? source), dirname(source)).replaceAll(sep, '/');
  for (const image of (stored.images ?? []) as Json[]) {
    if (wayBack && isRelative(image.url)) image.url = posix.join(wayBack, image.url.replaceAll('\\', '/'));
  }
  const text = `${JSON.stringify(stored)}\n`;
  if (target === undefined) return void process.stdout.write(text);
  await mkdir(dirname(target), { recursive: true });
  await writeFile(target, text);
}
