import type { Json } from './json.js';

/** Its older files have no number, and show themselves by the type of a material or a geometry. */
export function isBabylonFile({ metadata, materials, geometries }: Json): boolean {
  const isOwn = (entry: unknown): boolean => /^Quarks(Material|Geometry)$/.test((entry as Json | null)?.type as string);
  return (metadata as Json | null)?.quarksFormat != null || [materials, geometries].flat().some(isOwn);
}
