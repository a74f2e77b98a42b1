// The textures, meshes and starter effects that come with the editor.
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
import type { Assets, Doc } from '../model/document';
import { type Json, type Path, getAt, setAt } from '../model/json';
import { piece } from '../model/values';
import { addTexture } from './images';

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

/** Sets a texture's key. As an emitter's own picture, a built-in flipbook also brings its tiles, and plays them. */
export function applyTexture(doc: Doc, path: Path, texture: BuiltInTexture | string | null): void {
  const emitter = doc.emitters[Number(path[1])];
  const isPicture = path.slice(2).join('.') === 'material.map';
  if (path[2] === 'material' && typeof emitter.material === 'string') emitter.material = { base: emitter.material };
  const sheetOf = (uuid: unknown): BuiltInTexture | undefined =>
    builtInOf(doc.assets.textures?.find((other) => other.uuid === uuid) ?? {});
  const before = sheetOf(getAt(doc, path));
  const uuid = texture && typeof texture === 'object' ? includeTexture(doc.assets, texture) : texture;
  // Only null takes away the texture of a file's material.
  setAt(doc, path, uuid ?? (getAt(emitter, ['material', 'base']) && path[2] === 'material' ? null : undefined));
  const sheet = sheetOf(uuid);
  if (!isPicture || !(sheet ?? before)) return;
  const { columns = 1, rows = 1 } = sheet ?? {};
  if (emitter.uTileCount === columns && emitter.vTileCount === rows) return;
  const last = columns * rows - 1;
  Object.assign(emitter, { uTileCount: columns, vTileCount: rows, blendTiles: last > 0 });
  emitter.behaviors = emitter.behaviors.filter(({ type }) => type !== 'FrameOverLife');
  const frame = { type: 'PiecewiseBezier', functions: [piece(0, 0, last / 3, (last * 2) / 3, last)] };
  if (last > 0) emitter.behaviors.push({ type: 'FrameOverLife', frame });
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
