// The lights of a renderer's pool. None is ever hidden, since their number is part of every lit shader in the scene.
import { Object3D, PointLight } from 'three';

/** No subclass will do: the oldest WebGPURenderer knows a light by its constructor. */
const OVERRIDES = {
  name: 'ParticleLight',
  matrixAutoUpdate: false,
  /** Its position is in world space, wherever the renderer is. */
  updateMatrixWorld(this: PointLight): void {
    this.matrixWorld.setPosition(this.position);
  },
  updateWorldMatrix(this: PointLight): void {
    this.updateMatrixWorld();
  },
  clone: () => new Object3D(),
};

export const createLight = (): PointLight => Object.assign(new PointLight(undefined, 0, 0, 2), OVERRIDES);

export const isPoolLight = (object: Object3D): boolean => object.updateMatrixWorld === OVERRIDES.updateMatrixWorld;
