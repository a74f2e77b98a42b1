import type { Json } from './json.js';

export const MAX_IMPORT_WARNINGS = 1000;

/** Its older files have no number, and show themselves by the type of a material or a geometry. */
export function isBabylonFile({ metadata, materials, geometries }: Json): boolean {
  const isOwn = (entry: unknown): boolean => /^Quarks(Material|Geometry)$/.test((entry as Json | null)?.type as string);
  return (metadata as Json | null)?.quarksFormat != null || [materials, geometries].flat().some(isOwn);
}

/** What an importer outside the core had to say of the file that it made this one from. */
export function importWarningsOf({ metadata }: Json): string[] {
  return [(metadata as Json | null)?.importWarnings ?? []].flat().slice(0, MAX_IMPORT_WARNINGS).map(String);
}
