// three.quarks has maths classes of its own, with the members of three.js' and a few more.
import { MathUtils, type Quaternion, Matrix4 as ThreeMatrix4, Vector3 as ThreeVector3 } from 'three';

export { Euler, MathUtils, Matrix3, Quaternion, Vector2, Vector4 } from 'three';
export type { EulerOrder } from 'three';

/** three.js' `Vector3`, with one more method. Either will do wherever a vector is asked for. */
export class Vector3 extends ThreeVector3 {
  /** Drops the sign of each component. */
  abs(): this {
    return this.set(Math.abs(this.x), Math.abs(this.y), Math.abs(this.z));
  }
}

/** three.js' `Matrix4`, with three of its methods under their former names too. */
export class Matrix4 extends ThreeMatrix4 {
  override clone(): Matrix4 {
    return new Matrix4().copy(this);
  }

  /** As `copyPosition`. */
  extractPosition(from: ThreeMatrix4): this {
    return this.copyPosition(from);
  }

  /** As `multiplyMatrices`, also writing the product into `target`. */
  multiplyToArray(a: ThreeMatrix4, b: ThreeMatrix4, target: number[]): this {
    this.multiplyMatrices(a, b).toArray(target);
    return this;
  }

  /** As `makeRotationFromQuaternion`. */
  setRotationFromQuaternion(rotation: Quaternion): this {
    return this.makeRotationFromQuaternion(rotation);
  }
}

/** As in three.js, whose older versions lack it. */
export const WebGLCoordinateSystem = 2000;
/** As in three.js, whose older versions lack it. */
export const WebGPUCoordinateSystem = 2001;
/** Either of those. */
export type CoordinateSystem = typeof WebGLCoordinateSystem | typeof WebGPUCoordinateSystem;

export const {
  DEG2RAD,
  RAD2DEG,
  ceilPowerOfTwo,
  clamp,
  damp,
  degToRad,
  denormalize,
  euclideanModulo,
  floorPowerOfTwo,
  generateUUID,
  inverseLerp,
  isPowerOfTwo,
  lerp,
  mapLinear,
  normalize,
  pingpong,
  radToDeg,
  randFloat,
  randFloatSpread,
  randInt,
  seededRandom,
  setQuaternionFromProperEuler,
  smootherstep,
  smoothstep,
} = MathUtils;
