// The textures and meshes that come with the editor.
import {
  BoxGeometry,
  BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  IcosahedronGeometry,
  PlaneGeometry,
  SphereGeometry,
  TetrahedronGeometry,
  TorusGeometry,
} from 'three';
import { BUILT_IN_TEXTURES } from '../../assets/textures';
import { removeAsset, usedUuids } from '../model/assets';
import { presetCurve } from '../model/curves';
import { type Assets, type Doc, type Emitter, emitterIndexIn } from '../model/document';
import { type Json, type Path, getAt, setAt } from '../model/json';
import { materialOf } from '../model/material';
import { addTexture, imageOf } from './images';

export type BuiltInTexture = (typeof BUILT_IN_TEXTURES)[number];

const painted = new Map<BuiltInTexture, { url: string; settings: Json }>();

/** Painted when it is first needed. */
export function paintingOf(builtIn: BuiltInTexture): { url: string; settings: Json } {
  if (!painted.has(builtIn)) {
    const { image, wrapS, wrapT, colorSpace } = builtIn.create();
    painted.set(builtIn, { url: image.toDataURL(), settings: { wrap: [wrapS, wrapT], colorSpace } });
  }
  return painted.get(builtIn)!;
}

export const builtInOf = (texture: Json): BuiltInTexture | undefined =>
  BUILT_IN_TEXTURES.find(({ name }) => name === texture.name);

/** Puts it into the document, unless it is there, and returns its uuid. */
export function includeTexture(assets: Assets, builtIn: BuiltInTexture): string {
  const { url, settings } = paintingOf(builtIn);
  const image = assets.images?.find((other) => other.url === url);
  const present = image && assets.textures?.find((texture) => texture.image === image.uuid);
  return present ? String(present.uuid) : addTexture(assets, builtIn.name, url, settings);
}

function builtInWith(assets: Assets, uuid: unknown): BuiltInTexture | undefined {
  const texture = assets.textures?.find((other) => other.uuid === uuid);
  return texture && builtInOf(texture);
}

/** Gives an emitter a flipbook's tiles and plays them once in a life, or with no flipbook takes those away. */
function playTiles(emitter: Emitter, { columns, rows } = { columns: 1, rows: 1 }): void {
  if (emitter.uTileCount === columns && emitter.vTileCount === rows) return;
  const last = columns * rows - 1;
  Object.assign(emitter, { uTileCount: columns, vTileCount: rows, blendTiles: last > 0 });
  emitter.behaviors = emitter.behaviors.filter(({ type }) => type !== 'FrameOverLife');
  const frame = { type: 'PiecewiseBezier', functions: presetCurve('Rise', last) };
  if (last > 0) emitter.behaviors.push({ type: 'FrameOverLife', frame });
}

/** Or else each one that was ever tried would be saved with the effect. */
function dropIfUnusedBuiltIn(doc: Doc, uuid: unknown): void {
  const builtIn = builtInWith(doc.assets, uuid);
  if (!builtIn || usedUuids(doc).has(uuid)) return;
  // The user's own picture may have the same name.
  if (imageOf(doc.assets, uuid)?.url === paintingOf(builtIn).url) removeAsset(doc.assets, uuid);
}

/** Sets a texture's key to a built-in one, to one of the document's by its uuid, or to none. */
export function applyTexture(doc: Doc, path: Path, texture: BuiltInTexture | string | null): void {
  const emitter = doc.emitters[emitterIndexIn(path)!];
  const [owner, key] = path.slice(-2);
  const isMaterial = owner === 'material';
  if (isMaterial) emitter.material = materialOf(doc, emitter).settings;
  const previous = getAt(doc, path);
  const uuid = texture && typeof texture === 'object' ? includeTexture(doc.assets, texture) : texture;
  // Only null takes away the texture of a file's material.
  const none = isMaterial && materialOf(doc, emitter).base ? null : undefined;
  setAt(doc, path, uuid ?? none);

  const builtIn = builtInWith(doc.assets, uuid);
  const isPicture = isMaterial && key === 'map';
  if (isPicture && (builtIn || builtInWith(doc.assets, previous))) playTiles(emitter, builtIn);
  dropIfUnusedBuiltIn(doc, previous);
}

export const BUILT_IN_MESHES: Record<string, () => BufferGeometry> = {
  Cube: () => new BoxGeometry(),
  Sphere: () => new SphereGeometry(0.5, 20, 14),
  Rock: () => new IcosahedronGeometry(0.5),
  Shard: () => new TetrahedronGeometry(0.5).scale(0.5, 1.4, 0.5),
  Cone: () => new ConeGeometry(0.5, 1, 16),
  Tube: () => new CylinderGeometry(0.5, 0.5, 1, 24, 1, true),
  Ring: () => new TorusGeometry(0.5, 0.08, 8, 32),
  Quad: () => new PlaneGeometry(),
};

/** By its vertices, since its parameters tell nothing of later edits. */
export const plainGeometry = (geometry: BufferGeometry): BufferGeometry => new BufferGeometry().copy(geometry);

/** Returns its uuid. */
export function addGeometry(assets: Assets, name: string, geometry: BufferGeometry): string {
  const { metadata: _, ...json } = JSON.parse(JSON.stringify(plainGeometry(geometry))) as Json;
  (assets.geometries ??= []).push({ ...json, name });
  return String(json.uuid);
}
