// Wire outlines of shapes, colliders and fields, and the places on them where a size can be dragged.
import { Vector3 } from 'three';
import type { Json, Path } from '../model/json';
import { peakOf } from '../model/values';

type Point = [x: number, y: number, z: number];

/** Dragging it one unit along `axis` adds `gain` to the value at `path`. */
export interface Grip {
  path: Path;
  value: number;
  at: Point;
  axis: Point;
  gain: number;
}

export interface Outline {
  /** Polylines. */
  lines: Point[][];
  grips: Grip[];
}

const [X, Y, Z]: Point[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const ORIGIN: Point = [0, 0, 0];
const SEGMENTS = 48;

const along = (axis: Point, length: number, from = ORIGIN): Point =>
  axis.map((part, at) => from[at] + part * length) as Point;

function arc(radius: number, u: Point, v: Point, centre = ORIGIN, angle = 2 * Math.PI): Point[] {
  return Array.from({ length: SEGMENTS + 1 }, (_, step) => {
    const turn = (step / SEGMENTS) * angle;
    return along(v, radius * Math.sin(turn), along(u, radius * Math.cos(turn), centre));
  });
}

const ball = (radius: number, centre = ORIGIN): Point[][] => [
  arc(radius, X, Y, centre),
  arc(radius, Y, Z, centre),
  arc(radius, X, Z, centre),
];

function box([width, height, depth]: number[]): Point[][] {
  const ring = (z: number): Point[] =>
    [0, 1, 2, 3, 0].map((corner) => [(corner % 3 ? 0.5 : -0.5) * width, (corner > 1 ? 0.5 : -0.5) * height, z]);
  const [back, front] = [ring(-depth / 2), ring(depth / 2)];
  return [back, front, ...back.map((corner, at) => [corner, front[at]])];
}

function arrow(direction: number[], length = 1): Point[][] {
  const heading = new Vector3().fromArray(direction).normalize();
  const side = new Vector3(heading.y, heading.z, -heading.x).cross(heading).setLength(length * 0.07);
  const neck = heading.clone().multiplyScalar(length * 0.82);
  const tip = heading.multiplyScalar(length).toArray();
  return [
    [ORIGIN, tip],
    [neck.clone().add(side).toArray(), tip, neck.sub(side).toArray()],
  ];
}

/** A size that a parameter sets has no grip. */
function gripsOf(owner: Json, grips: [key: string, axis: Point, gain?: number, from?: Point][]): Grip[] {
  return grips.flatMap(([key, axis, gain = 1, from]) => {
    const value = owner[key];
    return typeof value === 'number' ? { path: [key], value, axis, gain, at: along(axis, value / gain, from) } : [];
  });
}

function cone(shape: Json, radius: number): Outline {
  const angle = peakOf(shape.angle);
  const length = peakOf(shape.length) || Math.max(1, radius);
  const [out, up] = [radius + Math.sin(angle) * length, Math.cos(angle) * length];
  const sides = [X, Y].flatMap((axis) =>
    [1, -1].map((sign) => [along(axis, radius * sign), along(axis, out * sign, [0, 0, up])]),
  );
  const grips = gripsOf(shape, [
    ['radius', X],
    ['length', Z],
  ]);
  if (typeof shape.angle === 'number') {
    grips.push({
      path: ['angle'],
      value: angle,
      at: [out, 0, up],
      axis: [Math.cos(angle), 0, -Math.sin(angle)],
      gain: 1 / length,
    });
  }
  return {
    lines: [arc(radius, X, Y, ORIGIN, peakOf(shape.arc)), arc(out, X, Y, [0, 0, up], peakOf(shape.arc)), ...sides],
    grips,
  };
}

function triangles(numbers: unknown): Point[][] {
  const corners = (Array.isArray(numbers) ? numbers.slice(0, 9 * 3000) : []) as number[];
  const corner = (at: number): Point => corners.slice(at, at + 3) as Point;
  return Array.from({ length: Math.floor(corners.length / 9) }, (_, face) =>
    [0, 3, 6, 0].map((at) => corner(face * 9 + at)),
  );
}

/** A shape that is unknown here is outlined by whichever sizes it has. */
export function shapeOutline(shape: Json): Outline {
  const radius = peakOf(shape.radius);
  const sizes = [shape.width, shape.height ?? shape.width, shape.depth].map((size) => peakOf(size));
  const rim = (size: number): Point[] => arc(size, X, Y, ORIGIN, peakOf(shape.arc, 2 * Math.PI));
  const grips = gripsOf(shape, [
    ['radius', X],
    ['width', X, 2],
    ['height', Y, 2],
    ['depth', Z, 2],
    ['donutRadius', Z, 1, [radius, 0, 0]],
  ]);
  const tube = peakOf(shape.donutRadius);
  switch (shape.type) {
    case 'cone':
      return cone(shape, radius);
    case 'sphere':
      return { lines: ball(radius), grips };
    case 'hemisphere':
      return { lines: [rim(radius), arc(radius, X, Z, ORIGIN, Math.PI), arc(radius, Y, Z, ORIGIN, Math.PI)], grips };
    case 'donut':
      return { lines: [rim(radius - tube), rim(radius + tube), arc(tube, X, Z, [radius, 0, 0])], grips };
    case 'edge':
      return { lines: [[along(X, -radius), along(X, radius)]], grips };
    default:
      return {
        lines: [rim(radius), ...box(sizes), (shape.points as Point[] | undefined) ?? [], ...triangles(shape.triangles)],
        grips,
      };
  }
}

/** Of a collider or a field, with its defaults filled in. */
export function sceneryOutline(item: Json): Outline {
  const radius = peakOf(item.radius);
  const direction = (item.normal ?? item.axis ?? item.velocity) as number[] | undefined;
  const grips = gripsOf(item, [
    ['radius', X],
    ['height', Y, 2],
    ['width', X, 2],
    ['depth', Z, 2],
  ]);
  const lines = Array.isArray(direction) ? arrow(direction) : [];
  if (item.size !== undefined) {
    const size = Array.isArray(item.size) ? (item.size as number[]) : [1, 1, 1].map(() => Number(item.size));
    const sides = [X, Y, Z].map((axis, at) => ({
      path: ['size', at],
      value: size[at],
      axis,
      gain: 2,
      at: along(axis, size[at] / 2),
    }));
    return { lines: box(size), grips: sides };
  }
  if (Array.isArray(direction) && !item.velocity) {
    const normal = new Vector3().fromArray(direction).normalize();
    const u = new Vector3(normal.y, normal.z, -normal.x).cross(normal).normalize();
    lines.push(...[1, 2].map((size) => arc(size, u.toArray(), u.clone().cross(normal).toArray())));
  }
  if (item.width) lines.push(...box([peakOf(item.width), 0, peakOf(item.depth)]));
  const half = peakOf(item.height) / 2;
  if (radius > 0) lines.push(...ball(radius, [0, half, 0]), ...(half ? ball(radius, [0, -half, 0]) : []));
  if (half)
    lines.push(
      ...[X, Z].flatMap((axis) =>
        [radius, -radius].map((out) => [half, -half].map((y) => along(axis, out, [0, y, 0]))),
      ),
    );
  return { lines: [...lines, ...triangles(item.triangles)], grips };
}
