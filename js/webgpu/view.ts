// The camera's space in world units. A view matrix may hold a scale, as that of a scaled XR rig does.
import * as TSL from 'three/tsl';
import type { Float, Vec2, Vec3, Vec4 } from '../three/features/feature.js';

const { cameraProjectionMatrix, cameraViewMatrix, mix, step, vec3, vec4 } = TSL;

export type { Float, Vec2, Vec3, Vec4 };

export const unitOrZero = (vector: Vec3): Vec3 => vector.mul(vector.dot(vector).max(1e-30).inverseSqrt());

/** Never 0. */
export const signOf = (number: Float): Float => step(0, number).mul(2).sub(1);

/** The length in view space of a world unit, along each axis of the view. */
export function viewScale(): Vec3 {
  const [x, y, z] = [vec4(1, 0, 0, 0), vec4(0, 1, 0, 0), vec4(0, 0, 1, 0)].map(
    (axis) => cameraViewMatrix.mul(axis).xyz,
  );
  return x.mul(x).add(y.mul(y)).add(z.mul(z)).sqrt();
}

/** `w` is 1 for a point and 0 for an offset. */
export const toView = (vector: Vec3, w: number): Vec3 => cameraViewMatrix.mul(vec4(vector, w)).xyz.div(viewScale());

export const fromView = (offset: Vec3): Vec3 => cameraViewMatrix.transpose().mul(vec4(offset.div(viewScale()), 0)).xyz;

/** 1 for a perspective camera and 0 for an orthographic one. */
export const perspective = (): Float =>
  cameraProjectionMatrix
    .mul(vec4(0, 0, 1, 0))
    .w.abs()
    .sign();

/** The direction in view space in which the camera sees a point. */
export const viewRay = (point: Vec3): Vec3 => mix(vec3(0, 0, -1), unitOrZero(toView(point, 1)), perspective());
