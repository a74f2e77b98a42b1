// Which of a document's textures and meshes are in use, and taking one out.
import type { Assets, Doc } from './document';
import { eachObject } from './json';

/** Any text in an emitter, a material or a node counts, since many keys can name an asset. */
export function usedUuids({ emitters, assets }: Doc): Set<unknown> {
  const used = new Set<unknown>();
  eachObject([emitters, assets.materials, assets.object], (object) => {
    for (const value of Object.values(object)) {
      if (typeof value === 'string') used.add(value);
      else if (Array.isArray(value) && typeof value[0] === 'string') value.forEach((item) => used.add(item));
    }
  });
  return used;
}

/** Images that no texture shows go too. */
export function removeAsset(assets: Assets, uuid: unknown): void {
  assets.geometries &&= assets.geometries.filter((geometry) => geometry.uuid !== uuid);
  assets.textures &&= assets.textures.filter((texture) => texture.uuid !== uuid);
  assets.images &&= assets.images.filter((image) => assets.textures?.some((texture) => texture.image === image.uuid));
}
