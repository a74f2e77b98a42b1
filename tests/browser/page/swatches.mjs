// Small textures and lights, and one still particle that is drawn with them.
import { Effect } from 'emberwake';
import { DataTexture, DirectionalLight, Mesh, MeshLambertMaterial, PlaneGeometry, RepeatWrapping } from 'three';
import { colorAt } from './pictures.mjs';
import { stage, still } from './stage.mjs';

/** One row of texels that repeats, each as RGB or RGBA bytes. */
export function strip(...texels) {
  const bytes = Uint8Array.from(texels.flatMap((texel) => [...texel, 255].slice(0, 4)));
  const settings = { wrapS: RepeatWrapping, wrapT: RepeatWrapping, needsUpdate: true };
  return Object.assign(new DataTexture(bytes, texels.length, 1), settings);
}

/** A light from that direction, under which white that faces it is white on every version of three.js. */
export function sunFrom({ renderer, scene }, ...direction) {
  const sun = new DirectionalLight(0xffffff, renderer.physicallyCorrectLights === false ? 1 : Math.PI);
  sun.position.set(...direction);
  scene.add(sun);
  return sun;
}

export function whiteWall({ scene }, z) {
  const wall = new Mesh(new PlaneGeometry(20, 20), new MeshLambertMaterial());
  scene.add(Object.assign(wall.translateZ(z), { receiveShadow: true }));
  return wall;
}

/** A stage in linear colours, on which one particle fills the picture. */
export async function swatch(backend, description, settings) {
  const set = await stage(backend, { flat: true, linear: true, ...settings });
  const effect = new Effect(still({ startSize: 4, ...description }));
  const node = set.particles.play(effect);
  return Object.assign(set.advance(), {
    effect,
    node,
    /** The colours at these places along the middle of the picture. */
    async row(places = [1 / 8, 3 / 8, 5 / 8, 7 / 8]) {
      const picture = await set.draw();
      return places.map((x) => colorAt(picture, x));
    },
  });
}
