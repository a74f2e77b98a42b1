import type { Object3D } from 'three';

/** A position, a scale and a quaternion in one array. Comparing them is far cheaper than composing a matrix. */
export type Pose = number[];

const POSITION = 0;
const SCALE = 3;
const QUATERNION = 6;

/** One that no object has. */
export function blankPose(): Pose {
  return [NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN];
}

export function keepPose({ position, scale, quaternion }: Object3D, pose: Pose): void {
  position.toArray(pose, POSITION);
  scale.toArray(pose, SCALE);
  quaternion.toArray(pose, QUATERNION);
}

export function hasPose({ position, scale, quaternion }: Object3D, pose: Pose): boolean {
  return (
    position.x === pose[POSITION] &&
    position.y === pose[POSITION + 1] &&
    position.z === pose[POSITION + 2] &&
    scale.x === pose[SCALE] &&
    scale.y === pose[SCALE + 1] &&
    scale.z === pose[SCALE + 2] &&
    quaternion.x === pose[QUATERNION] &&
    quaternion.y === pose[QUATERNION + 1] &&
    quaternion.z === pose[QUATERNION + 2] &&
    quaternion.w === pose[QUATERNION + 3]
  );
}
