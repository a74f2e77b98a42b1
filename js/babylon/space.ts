// Babylon's axes are left-handed. Z is turned round in every frame of reference, so that no matrix has to mirror.
import type { Part } from './part.js';

export type Vector = number[];
/** The images of X, Y and Z. */
export type Axes = Vector[];

export interface Frame {
  axes: Axes;
  origin: Vector;
}

const UPRIGHT: Axes = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
export const IDENTITY: Frame = { axes: UPRIGHT, origin: [0, 0, 0] };

export const scaled = (vector: Vector, factor: number): Vector => vector.map((part) => part * factor + 0);
export const product = (a: Vector, b: Vector): Vector => a.map((part, axis) => part * b[axis] + 0);
export const sum = (a: Vector, b: Vector): Vector => a.map((part, axis) => part + b[axis]);
export const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = ([x, y, z]: Vector, [i, j, k]: Vector): Vector => [y * k - z * j, z * i - x * k, x * j - y * i];
export const lengthOf = (vector: Vector): number => Math.hypot(...vector);
export const unit = (vector: Vector): Vector => scaled(vector, 1 / (lengthOf(vector) || 1));
export const isUniform = ([x, y, z]: Vector): boolean => Math.max(x, y, z) - Math.min(x, y, z) <= 1e-4 * Math.abs(x);

export const mirror = ([x, y, z]: Vector): Vector => [x, y, 0 - z];
/** For a quaternion, and for an axis that something turns about. */
export const mirrorTurn = ([x, y, ...rest]: Vector): Vector => [0 - x, 0 - y, ...rest];

export const turn = (axes: Axes, vector: Vector): Vector =>
  axes.map((axis, at) => scaled(axis, vector[at])).reduce(sum);
export const combine = (outer: Axes, inner: Axes): Axes => inner.map((axis) => turn(outer, axis));

export function within(parent: Frame, { axes, origin }: Frame): Frame {
  return { axes: combine(parent.axes, axes), origin: sum(parent.origin, turn(parent.axes, origin)) };
}

export function axesOf(quaternion: Vector): Axes {
  const [x, y, z, w] = unit(quaternion);
  const pole = [x, y, z];
  return UPRIGHT.map((axis) => sum(axis, scaled(cross(pole, sum(cross(pole, axis), scaled(axis, w))), 2)));
}

/** Without their scale. Babylon takes a mirror for a negative scale in Y. */
export function rotationOf(axes: Axes): Axes {
  const [x, y, z] = axes.map((axis, at) => (lengthOf(axis) > 0 ? unit(axis) : UPRIGHT[at]));
  return [x, dot(cross(x, y), z) < 0 ? scaled(y, -1) : y, z];
}

/** Column by column. */
export const matrixOf = ({ axes, origin }: Frame): number[] => [...axes.flatMap((axis) => [...axis, 0]), ...origin, 1];

/** Babylon turns by Z, then X, then Y. */
function axesOfAngles([x, y, z]: Vector): Axes {
  const about = (axis: number, angle: number): Axes =>
    axesOf([...scaled(UPRIGHT[axis], Math.sin(angle / 2)), Math.cos(angle / 2)]);
  return [about(1, y), about(0, x), about(2, z)].reduce(combine);
}

/** A node's place within its parent, mirrored. */
export function frameOf(node: Part): Frame & { rotation: Axes } {
  if (node.any('matrix') !== undefined) {
    const elements = node.numbers('matrix', matrixOf(IDENTITY));
    const [x, y, z, origin] = [0, 4, 8, 12].map((first) => mirror(elements.slice(first, first + 3)));
    const axes = [x, y, scaled(z, -1)];
    return { axes, origin, rotation: rotationOf(axes) };
  }
  const rotation = node.any('quaternion')
    ? axesOf(mirrorTurn(node.numbers('quaternion', [0, 0, 0, 1])))
    : axesOfAngles(mirrorTurn(node.numbers('rotation', [0, 0, 0])));
  const scale = node.numbers('scale', [1, 1, 1]);
  const axes = rotation.map((axis, at) => scaled(axis, scale[at]));
  return { axes, origin: mirror(node.numbers('position', [0, 0, 0])), rotation };
}
