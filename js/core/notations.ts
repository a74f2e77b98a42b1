// The plain forms in which values are given.

/** `[x, y, z]` or a `Vector3`. */
export type VectorLike = ArrayLike<number> | { x: number; y: number; z: number };
/** A quaternion, a `Euler`, or three Euler angles in radians and XYZ order. */
export type OrientationLike = VectorLike | { x: number; y: number; z: number; w: number };
/** 16 numbers, column by column, or a `Matrix4`. */
export type MatrixLike = ArrayLike<number> | { elements: ArrayLike<number> };
/** An sRGB hex number or `#` string; or linear parts as a list, a `Color` or a `Vector4`. */
export type ColorLike = number | string | { r: number; g: number; b: number; a?: number } | VectorLike;

/** A three.js `Texture`, or that of whichever renderer draws the effect. */
export type TextureLike = object;
/** What a parameter holds: a number, a vector or a colour. */
export type ParameterValue = number | VectorLike | ColorLike;
/** Stands for a parameter's value, times `scale`; or for a blend of `from` and `to` by it. */
export type ParameterReference = {
  type: 'Parameter';
  name: string;
  scale?: number | VectorLike;
  from?: number | VectorLike;
  to?: number | VectorLike;
};

/** A generator as a class instance or as its JSON. */
export type GeneratorLike = { toJSON(): unknown } | { type: string; [key: string]: unknown };
/** A constant, an interval `[a, b]` or a generator. */
export type ValueLike = number | readonly number[] | GeneratorLike;
/** A value for all axes, one per axis, or a `Vector3Function`. */
export type SizeLike = ValueLike | readonly [ValueLike, ValueLike, ValueLike];
/** A colour, a random blend of two, or a generator. */
export type ColorGeneratorLike = ColorLike | readonly [ColorLike, ColorLike] | GeneratorLike;

/** One particle's samples, for generators that are used outside an emitter. */
export type GeneratorMemory = number[];
