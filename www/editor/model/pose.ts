// Where an emitter, a shape, a collider or a field stands, whichever keys say so.
import { Euler, type EulerTuple, Matrix4, Quaternion, Vector3 } from 'three';
import { type Json, isObject, rounded } from './json';

export function vectorFrom(value: unknown, usual: number): Vector3 {
  if (Array.isArray(value)) return new Vector3().fromArray(value);
  return isObject(value)
    ? new Vector3().copy(value as unknown as Vector3)
    : new Vector3().setScalar(Number(value ?? usual));
}

/** Three angles, perhaps with their order, or a quaternion. */
export function turnFrom(value: unknown): Quaternion {
  if (!Array.isArray(value)) return new Quaternion();
  if (typeof value[3] === 'number') return new Quaternion().fromArray(value).normalize();
  return new Quaternion().setFromEuler(new Euler().fromArray(value as EulerTuple));
}

export function anglesOf(turn: Quaternion): number[] {
  const { x, y, z } = new Euler().setFromQuaternion(turn);
  return [x, y, z].map((angle) => Number(angle.toFixed(6)) + 0);
}

export function matrixOf({ matrix, position, rotation, scale }: Json): Matrix4 {
  if (Array.isArray(matrix)) return new Matrix4().fromArray(matrix);
  return new Matrix4().compose(vectorFrom(position, 0), turnFrom(rotation), vectorFrom(scale, 1));
}

export function partsOf(matrix: Matrix4): Record<'position' | 'rotation' | 'scale', number[]> {
  const [position, turn, scale] = [new Vector3(), new Quaternion(), new Vector3()];
  matrix.decompose(position, turn, scale);
  return {
    position: position.toArray().map(rounded),
    rotation: anglesOf(turn).map((angle) => angle || 0),
    scale: scale.toArray().map(rounded),
  };
}
