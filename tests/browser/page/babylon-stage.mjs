// A Babylon.js scene for the example. Its camera is orthographic, looks along +Z, and sees from -2 to 2.
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import { Effect, init } from 'emberwake';
import { createParticles } from '../../../examples/babylon/particles.js';
import { colorAt, pictureOf } from './pictures.mjs';

await init();
const canvas = Object.assign(document.createElement('canvas'), { width: 128, height: 128 });
document.body.append(canvas);
const scene = new Scene(new Engine(canvas));
scene.clearColor.set(0, 0, 0, 1);
const particles = createParticles(scene);

export const camera = new FreeCamera('camera', new Vector3(0, 0, -5), scene);
Object.assign(camera, {
  mode: FreeCamera.ORTHOGRAPHIC_CAMERA,
  orthoLeft: -2,
  orthoRight: 2,
  orthoBottom: -2,
  orthoTop: 2,
});

/** Plays one particle that stands still. */
export function dot(description) {
  const once = { looping: false, emissionOverTime: 0, emissionBursts: [{ count: 1 }] };
  return particles.play(
    new Effect({ ...once, shape: { type: 'point' }, startSpeed: 0, startLife: 100, ...description }),
  );
}

/** Takes a step, and returns the colours at these `[x, y]` of the view. */
export async function draw(...places) {
  particles.update(1 / 60);
  await scene.whenReadyAsync();
  scene.render();
  const picture = pictureOf(canvas);
  return places.map(([x, y]) => colorAt(picture, 0.5 + x / 4, 0.5 - y / 4));
}
