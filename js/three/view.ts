import { type Camera, Matrix4, Vector3 } from 'three';
import type { DrawView } from '../core/index.js';
import { MAGNITUDE } from '../shared/checks.js';
import { refuse } from '../shared/refuse.js';

const forward = /* @__PURE__ */ new Vector3();
const eye = /* @__PURE__ */ new Vector3();
const viewProjection = /* @__PURE__ */ new Matrix4();
const view: DrawView = { sortAlong: undefined, frustum: undefined };

/** A camera's matrices are not finite while its canvas has no size, which is no reason to throw. */
export function isUsable({ elements }: Matrix4): boolean {
  for (let index = 0; index < 16; index++) if (!(Math.abs(elements[index]) <= MAGNITUDE)) return false;
  return true;
}

/** A camera as a draw list takes it. The result is reused. */
export function viewOf(camera: Camera | undefined, sorts: boolean, culls: boolean): DrawView {
  view.sortAlong = view.frustum = undefined;
  if (!sorts && !culls) return view;
  if (!camera?.isCamera) refuse('camera', camera, 'sorting and culling need one: update(seconds, camera)');
  camera.updateWorldMatrix(true, false);
  const { matrixWorldInverse, projectionMatrix } = camera;
  if (sorts && isUsable(matrixWorldInverse)) {
    // The view matrix's third row points backward.
    const { elements } = matrixWorldInverse;
    view.sortAlong = forward.set(-elements[2], -elements[6], -elements[10]);
  }
  if (culls && isUsable(viewProjection.multiplyMatrices(projectionMatrix, matrixWorldInverse))) {
    view.frustum = viewProjection;
  }
  return view;
}

/** A camera's position, if it has one. The result is reused. */
export function eyeOf(camera: Camera | undefined): Vector3 | undefined {
  if (!camera?.isCamera) return undefined;
  camera.updateWorldMatrix(true, false);
  return isUsable(camera.matrixWorld) ? eye.setFromMatrixPosition(camera.matrixWorld) : undefined;
}
