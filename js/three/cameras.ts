import { type ArrayCamera, type Camera, Matrix4, Vector3 } from 'three';
import type { World } from '../core/index.js';
import { refuse } from '../shared/refuse.js';
import { isUsable } from './view.js';

/** Tells a world of three.js cameras, and allocates nothing while their number stays the same. */
export class Cameras {
  readonly #list: { position: Vector3; frustum: Matrix4 }[] = [];
  #count = 0;

  send(world: World, camera: Camera | undefined, others: readonly Camera[]): void {
    if (!camera?.isCamera)
      refuse('camera', camera, 'whenUnseen, rateFalloff and Wrap need one: update(seconds, camera)');
    if (!Array.isArray(others)) refuse('otherCameras', others, 'use a list of cameras');
    this.#count = 0;
    this.#add(camera);
    for (let index = 0; index < others.length; index++) {
      if (!others[index]?.isCamera) refuse(`otherCameras[${index}]`, others[index], 'use a camera');
      this.#add(others[index]);
    }
    this.#list.length = this.#count;
    world.setCameras(this.#list);
  }

  /** The eyes of an `ArrayCamera` are placed by whoever made it, as they are for rendering. */
  #add(camera: Camera): void {
    const eyes = (camera as Partial<ArrayCamera>).cameras;
    camera.updateWorldMatrix(true, false);
    if (!eyes?.length) return this.#addEye(camera);
    for (let index = 0; index < eyes.length; index++) this.#addEye(eyes[index]);
  }

  #addEye({ matrixWorld, matrixWorldInverse, projectionMatrix }: Camera): void {
    const { position, frustum } = (this.#list[this.#count] ??= { position: new Vector3(), frustum: new Matrix4() });
    position.setFromMatrixPosition(matrixWorld);
    frustum.multiplyMatrices(projectionMatrix, matrixWorldInverse);
    if (isUsable(frustum) && isUsable(matrixWorld)) this.#count++;
  }
}
