import type { Object3D } from 'three';

/**
 * What an object's matrix was made from, in one array: its position, scale and quaternion, or without
 * `matrixAutoUpdate` the matrix's own numbers. Comparing them is far cheaper than composing a matrix.
 */
export type Pose = number[];

const POSITION = 0;
const SCALE = 3;
const QUATERNION = 6;
const COMPOSED_LENGTH = 10;

/** One that no object has. */
export function blankPose(): Pose {
  return [];
}

export function keepPose(object: Object3D, pose: Pose): void {
  if (!object.matrixAutoUpdate) return void object.matrix.toArray(pose);
  object.position.toArray(pose, POSITION);
  object.scale.toArray(pose, SCALE);
  object.quaternion.toArray(pose, QUATERNION);
  if (pose.length > COMPOSED_LENGTH) pose.length = COMPOSED_LENGTH;
}

function hasMatrix({ matrix: { elements } }: Object3D, pose: Pose): boolean {
  for (let index = 0; index < elements.length; index++) if (elements[index] !== pose[index]) return false;
  return true;
}

/** An object with a pivot is never taken to be as it was. */
export function hasPose(object: Object3D, pose: Pose): boolean {
  if (!object.matrixAutoUpdate) return hasMatrix(object, pose);
  const { position, scale, quaternion, pivot } = object;
  return (
    pose.length === COMPOSED_LENGTH &&
    !pivot &&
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

/** Returns the function that puts an object back as it is now, within its parent. */
export function saveTransform(object: Object3D): () => void {
  const position = object.position.clone();
  const scale = object.scale.clone();
  const quaternion = object.quaternion.clone();
  const matrix = object.matrix.clone();
  return () => {
    object.position.copy(position);
    object.scale.copy(scale);
    object.quaternion.copy(quaternion);
    object.matrix.copy(matrix);
  };
}
