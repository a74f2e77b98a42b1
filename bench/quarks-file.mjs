// Writes three.quarks files, laid out as its editor exports them, for the battle's effects.
import { AdditiveBlending, DoubleSide, Matrix4, NormalBlending } from 'three';
import { constant, solid } from './generators.mjs';

/** One pixel. Nothing is drawn, so a picture matters only in telling batches apart. */
export const BLANK_IMAGE = 'data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>';

export const RenderMode = { billboard: 0, stretched: 1, mesh: 2, trail: 3, horizontal: 4, vertical: 5 };

const BLENDING = { glow: AdditiveBlending, flames: AdditiveBlending, smoke: NormalBlending, stone: NormalBlending };
const GEOMETRIES = [
  { uuid: 'quad', type: 'PlaneGeometry', width: 1, height: 1 },
  { uuid: 'chunk', type: 'IcosahedronGeometry', radius: 0.5, detail: 0 },
  { uuid: 'dome', type: 'SphereGeometry', radius: 0.5, widthSegments: 16, heightSegments: 8 },
];
const DEFAULTS = {
  version: '3.0',
  duration: 1,
  looping: false,
  worldSpace: true,
  shape: { type: 'point' },
  startSpeed: constant(0),
  startRotation: constant(0),
  startColor: solid([1, 1, 1]),
  startTileIndex: constant(0),
  emissionOverTime: constant(0),
  emissionOverDistance: constant(0),
  emissionBursts: [],
  renderMode: RenderMode.billboard,
  rendererEmitterSettings: {},
  instancingGeometry: 'quad',
  material: 'glow',
  uTileCount: 1,
  vTileCount: 1,
};
/** Shapes emit along Z, and the scene's up is Y. */
const UPWARD = new Matrix4().makeRotationX(-Math.PI / 2).toArray();

/** `emitters` maps a name, which sub-emitters refer to, to the settings that differ from the defaults. */
export function quarksFile(emitters) {
  const children = Object.entries(emitters).map(([name, settings]) => ({
    uuid: name,
    name,
    type: 'ParticleEmitter',
    matrix: UPWARD,
    ps: { ...DEFAULTS, ...settings },
  }));
  const looks = [...new Set(children.map(({ ps }) => ps.material))];
  return {
    metadata: { version: 4.6, type: 'Object' },
    geometries: GEOMETRIES.filter(({ uuid }) => children.some(({ ps }) => ps.instancingGeometry === uuid)),
    images: looks.map((look) => ({ uuid: `${look}-image`, url: BLANK_IMAGE })),
    textures: looks.map((look) => ({ uuid: `${look}-texture`, image: `${look}-image` })),
    materials: looks.map((look) => ({
      uuid: look,
      type: 'MeshBasicMaterial',
      map: `${look}-texture`,
      blending: BLENDING[look],
      side: DoubleSide,
      transparent: true,
      depthWrite: false,
    })),
    object: { uuid: 'root', type: 'Group', children },
  };
}
