// How a ribbon is widened. All of it is worked out from directions, which hold behind the camera too.
import * as TSL from 'three/tsl';
import { type Float, type Vec2, type Vec3, type Vec4, fromView, signOf, toView, unitOrZero, viewRay } from './view.js';

const { cross, mix, smoothstep, vec3 } = TSL;

/** A segment's points, each with the ribbon's width in `w`, and the points next to it. */
export interface Segment {
  before: Vec4;
  start: Vec4;
  end: Vec4;
  after: Vec4;
}

/** A few steps of a float, relative to its size. A bend that so much rounding explains is none. */
const ROUNDING = 5e-7;

/** Normalises a vector, but lets one that is shorter than `least`, and so mostly noise, shrink to nothing. */
const atMostUnit = (vector: Vec2, least: number): Vec2 => vector.div(vector.length().max(least));

/** The point on the ribbon's edge. `atEnd` is 0 or 1, and `edge` -1 or 1. */
export function ribbonVertex({ before, start, end, after }: Segment, atEnd: Float, edge: Float): Vec3 {
  const here = start.mul(atEnd.oneMinus()).add(end.mul(atEnd));
  const own = toView(end.xyz.sub(start.xyz), 0);
  const arriving = toView(start.xyz.sub(before.xyz), 0);
  const leaving = toView(after.xyz.sub(end.xyz), 0);
  const next = mix(arriving, leaving, atEnd);
  const ray = viewRay(here.xyz);

  // Across the mean of the two segments' directions on screen. Where the path doubles back, they are taken as parallel.
  const across = cross(unitOrZero(own), ray);
  const nextAcross = cross(unitOrZero(next), ray);
  const agreement = signOf(across.xy.dot(nextAcross.xy));
  const facing = atMostUnit(atMostUnit(across.xy, 1e-3).add(atMostUnit(nextAcross.xy, 1e-3).mul(agreement)), 1);

  // A curve that is seen along its plane turns on screen within less than its width, and would fan out into a star.
  // There the ribbon lies along the curve's axis, like a belt. A trail's last point takes the bend before it.
  const bent = mix(mix(leaving, arriving, atEnd), next, next.dot(next).sign());
  const axis = cross(unitOrZero(own), unitOrZero(bent));
  const span = own.length().add(bent.length()).mul(0.5).max(1e-15);
  const curvature = axis.length().sub(here.xyz.length().mul(ROUNDING).div(span)).max(0).div(span);
  const foreshortening = across.dot(across).add(nextAcross.dot(nextAcross)).max(1e-6);
  const folds = smoothstep(0.5, 1.5, curvature.mul(here.w.abs()).div(foreshortening));
  const edgeOn = smoothstep(0.25, 0.45, unitOrZero(axis).dot(ray).abs()).oneMinus();
  const belt = atMostUnit(axis.xy, 1e-9).mul(signOf(axis.xy.dot(facing)));
  const side = atMostUnit(mix(facing, belt, edgeOn.mul(folds)), 0.7);

  // Both ends of a segment point the same way, or it would be twisted.
  const reach = signOf(side.dot(across.xy)).mul(here.w).mul(0.5).mul(edge);
  return here.xyz.add(fromView(vec3(side, 0)).mul(reach));
}
