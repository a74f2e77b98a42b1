// Writes three.quarks files and their images.
import { Euler, Matrix4, Quaternion, Vector3 } from 'three';

export const constant = (value) => ({ type: 'ConstantValue', value });
export const rgba = (r, g, b, a = 1) => ({ type: 'ConstantColor', color: { r, g, b, a } });
export const ramp = (from, to) => ({
  type: 'PiecewiseBezier',
  functions: [{ start: 0, function: { p0: from, p1: (2 * from + to) / 3, p2: (from + 2 * to) / 3, p3: to } }],
});
export const force = (direction, magnitude) => ({ type: 'ApplyForce', direction, magnitude: constant(magnitude) });

/** A PNG data URL whose pixel at `(u, v)`, as fractions from the top left, is `paint(u, v)`. */
export function image(paint, size = 32) {
  const canvas = Object.assign(document.createElement('canvas'), { width: size, height: size });
  const pixels = new ImageData(size, size);
  for (let pixel = 0; pixel < size * size; pixel++)
    pixels.data.set(paint(((pixel % size) + 0.5) / size, (Math.floor(pixel / size) + 0.5) / size), pixel * 4);
  canvas.getContext('2d', { willReadFrequently: true }).putImageData(pixels, 0, 0);
  return canvas.toDataURL();
}

/** No two places alike, so that a flip, a turn or a wrong tile shows. */
export const SLOPES = image((u, v) => [255 * u, 255 * v, 255 * (1 - u * v), 90 + 165 * v]);

function emitterNode({ at = [0, 0, 0], turn = [0, 0, 0], scale = [1, 1, 1], ...ps }, index) {
  const rotation = new Quaternion().setFromEuler(new Euler(...turn));
  return {
    uuid: `emitter-${index}`,
    type: 'ParticleEmitter',
    matrix: new Matrix4().compose(new Vector3(...at), rotation, new Vector3(...scale)).toArray(),
    ps: {
      version: '3.0',
      duration: 5,
      looping: false,
      shape: { type: 'point' },
      startLife: constant(1),
      startSpeed: constant(0),
      startSize: constant(1.5),
      startRotation: constant(0),
      startColor: rgba(1, 1, 1),
      startTileIndex: constant(0),
      emissionOverTime: constant(0),
      emissionOverDistance: constant(0),
      emissionBursts: [{ time: 0, count: constant(1), probability: 1 }],
      behaviors: [],
      renderMode: 0,
      rendererEmitterSettings: {},
      uTileCount: 1,
      vTileCount: 1,
      material: 'material',
      instancingGeometry: 'geometry',
      ...ps,
    },
  };
}

/** A file whose emitters each bear one particle, with no randomness. `at`, `turn` and `scale` place an emitter. */
export function file(emitters, { material, geometry, url = SLOPES } = {}) {
  const unlit = { type: 'MeshBasicMaterial', transparent: true, side: 2, blending: 1, map: 'texture' };
  return {
    metadata: { version: 4.6, type: 'Object' },
    geometries: [{ uuid: 'geometry', type: 'PlaneGeometry', width: 1, height: 1, ...geometry }],
    materials: [{ uuid: 'material', ...unlit, ...material }],
    textures: [{ uuid: 'texture', image: 'image', minFilter: 1006, magFilter: 1006 }],
    images: [{ uuid: 'image', url }],
    object: { uuid: 'root', type: 'Group', children: emitters.map(emitterNode) },
  };
}
