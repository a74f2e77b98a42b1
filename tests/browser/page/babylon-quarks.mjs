// Draws a file with babylon.quarks itself.
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import { BatchedRenderer, QuarksLoader, QuarksUtil } from 'babylon.quarks';
import { pictureOf } from './pictures.mjs';

/** From `eye` toward the origin, with the field of view of a stage. */
export async function drawWithBabylon(file, eye, side) {
  const engine = new Engine(Object.assign(document.createElement('canvas'), { width: side, height: side }), false);
  const scene = new Scene(engine);
  scene.clearColor.set(0, 0, 0, 1);
  const camera = Object.assign(new FreeCamera('camera', new Vector3(...eye), scene), { fov: Math.PI / 4 });
  camera.setTarget(Vector3.Zero());
  const renderer = new BatchedRenderer('particles', scene);
  QuarksUtil.addToBatchRenderer(new QuarksLoader(scene).parse(structuredClone(file)), renderer);
  for (const node of scene.transformNodes) node.computeWorldMatrix(true);
  renderer.update(1 / 60);
  await scene.whenReadyAsync();
  scene.render();
  const picture = pictureOf(engine.getRenderingCanvas());
  engine.dispose();
  return picture;
}
