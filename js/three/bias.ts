import { type Camera, type PerspectiveCamera, Vector3 } from 'three';

const eye = /* @__PURE__ */ new Vector3();
const forward = /* @__PURE__ */ new Vector3();

/** Moves the point by which a batch is sorted so much further from the camera. */
export function applyBias(point: Vector3, bias: number, camera: Camera): Vector3 {
  camera.getWorldDirection(forward);
  const depth = eye.setFromMatrixPosition(camera.matrixWorld).sub(point).negate().dot(forward);
  const { near, isPerspectiveCamera } = camera as PerspectiveCamera;
  let biased = depth + bias;
  // Some versions of three.js divide by the depth, and would take what is behind the camera for the furthest.
  if (isPerspectiveCamera && biased < near) biased = near / (1 + near - biased);
  return point.addScaledVector(forward, biased - depth);
}
