// Short ways to write the parts that most effects repeat. Each returns plain data.
import { type BehaviorDescription, Bezier, type ColorLike, Gradient, PiecewiseBezier, type ValueLike } from 'emberwake';
import { Color, type ColorRepresentation } from 'three';

const rounded = (value: number): number => Number(value.toFixed(3));

function evenlySpaced<Value>(values: Value[]): [Value, number][] {
  return values.map((value, index) => [value, rounded(index / Math.max(1, values.length - 1))]);
}

/** Shapes face +Z; these rotations turn them to the sky and to the ground. */
export const UP = [-Math.PI / 2, 0, 0];
export const DOWN = [Math.PI / 2, 0, 0];

export const ANY_ANGLE = [0, 6.283];

/** A linear colour beyond white, which the bloom pass makes glow. */
export function bright(color: ColorRepresentation, intensity: number): number[] {
  return new Color(color).multiplyScalar(intensity).toArray().map(rounded);
}

export function curve(p0: number, p1: number, p2: number, p3: number): PiecewiseBezier {
  return new PiecewiseBezier([[new Bezier(p0, p1, p2, p3), 0]]);
}

export function colorOverLife(colors: ColorLike[], alphas: number[]): BehaviorDescription {
  return { type: 'ColorOverLife', color: new Gradient(evenlySpaced(colors), evenlySpaced(alphas)) };
}

export function colorOverLength(colors: ColorLike[], alphas: number[]): BehaviorDescription {
  return { type: 'ColorOverLength', color: new Gradient(evenlySpaced(colors), evenlySpaced(alphas)) };
}

export function alphaOverLife(...alphas: number[]): BehaviorDescription {
  return colorOverLife([], alphas);
}

export function sizeOverLife(...points: Parameters<typeof curve>): BehaviorDescription {
  return { type: 'SizeOverLife', size: curve(...points) };
}

/** A negative magnitude lifts. */
export function gravity(magnitude: number): BehaviorDescription {
  return { type: 'ForceOverLife', y: -magnitude };
}

export function drag(rate: number): BehaviorDescription {
  return { type: 'Drag', rate };
}

export function spin(limit: number): BehaviorDescription {
  return { type: 'RotationOverLife', angularVelocity: [-limit, limit] };
}

/** One burst in each loop, and no steady rate. */
export function burst(count: ValueLike, time = 0) {
  return { emissionOverTime: 0, emissionBursts: [{ time, count }] };
}
