// What the checks of both languages share. A tree is a map from each file's path to its text.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../../scripts/toolchain.mjs';

export function readTree(folder, extension) {
  const paths = readdirSync(join(ROOT, folder), { recursive: true })
    .map((path) => `${folder}/${path.replaceAll('\\', '/')}`)
    .filter((path) => path.endsWith(extension) && !path.includes('/generated/'));
  return new Map(paths.toSorted().map((path) => [path, readFileSync(join(ROOT, path), 'utf8')]));
}

/** A message for each of the `[from, to]` edges that lies on a cycle. */
export function cycleFaults(edges) {
  const leadsTo = (start, goal) => {
    const reached = new Set([start]);
    for (const file of reached) for (const [from, to] of edges) if (from === file) reached.add(to);
    return reached.has(goal);
  };
  return edges.filter(([from, to]) => leadsTo(to, from)).map(([from, to]) => `${from} uses ${to}, which leads back`);
}
