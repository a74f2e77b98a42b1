// A fragment's place and axes in view space. The axes come from how its place in the tile changes on screen, so they
// follow every mode, turn and mirror.
import type { GlslSite, TslSite, Vec2, Vec3 } from './feature.js';

/** `w` is the length in view space of a world unit. */
export const glslPlace = (site: GlslSite): string => site.varying('vec4', 'vec4(mvPosition.xyz,viewScale().z)');

/** Declares `mat3 frame`, and `vec2 outward`. */
export function addGlslFrame(site: GlslSite): void {
  const { isRibbon, spec } = site.look;
  const place = `${glslPlace(site)}.xyz`;
  const spot = site.varying('vec2', 'tileSpot()');
  const ofMesh = 'toView(unitOrZero(turned(normal*particleSize.yzx*particleSize.zxy)),0.)';
  const normal = spec.renderMode === 'mesh' ? site.varying('vec3', ofMesh) : 'face';
  site.add('fragmentHead', 'vec3 unitAlong(vec3 v,float s){return v*inversesqrt(max(dot(v,v),1e-36))*(s<0.?-1.:1.);}');
  site.add(
    'start',
    `mat3 frame;{vec3 x=dFdx(${place}),y=dFdy(${place}),face=cross(unitAlong(x,1.),unitAlong(y,1.));vec2 a=dFdx(${spot}),b=dFdy(${spot});float s=a.x*b.y-a.y*b.x;
frame=mat3(unitAlong(x*b.y-y*a.y,s),unitAlong(y*a.x-x*b.x,s),unitAlong(${normal},dot(${normal},face)));}
vec2 outward=(${spot}*2.-1.)*vec2(${spreadOf(spec.renderMode === 'mesh', isRibbon)});`,
  );
}

/** Along which of its axes a shape is round. A mesh has normals of its own. */
const spreadOf = (isMesh: boolean, isRibbon: boolean): number[] => [isMesh || isRibbon ? 0 : 1, isMesh ? 0 : 1];

export interface Frame {
  /** Where the texture's `u` and `v` grow. */
  right: Vec3;
  up: Vec3;
  /** On the camera's side. */
  normal: Vec3;
  /** From the middle of a sprite, or across a ribbon, to 1 at its edge. */
  outward: Vec2;
  /** Takes a vector along these axes to view space. */
  toView(vector: Vec3): Vec3;
}

export function tslFrame(site: TslSite): Frame {
  const { cross, float, positionView, vec2 } = site.tsl;
  const { isRibbon, spec } = site.look;
  const isMesh = spec.renderMode === 'mesh';
  const unitAlong = (vector: Vec3, sign = float(1).add(0)): Vec3 =>
    vector.mul(vector.dot(vector).max(1e-36).inverseSqrt()).mul(site.view.signOf(sign));
  const { spot, meshNormal } = site.varyings;
  const [placeX, placeY, spotX, spotY] = [positionView.dFdx(), positionView.dFdy(), spot.dFdx(), spot.dFdy()] as const;
  const winding = spotX.x.mul(spotY.y).sub(spotX.y.mul(spotY.x));
  const face = cross(unitAlong(placeX), unitAlong(placeY));
  const either = isMesh ? meshNormal : face;
  const right = unitAlong(placeX.mul(spotY.y).sub(placeY.mul(spotX.y)), winding);
  const up = unitAlong(placeY.mul(spotX.x).sub(placeX.mul(spotY.x)), winding);
  const normal = unitAlong(either, either.dot(face));
  const [alongX, alongY] = spreadOf(isMesh, isRibbon);
  return {
    right,
    up,
    normal,
    outward: spot.mul(2).sub(1).mul(vec2(alongX, alongY)),
    toView: (vector) => right.mul(vector.x).add(up.mul(vector.y)).add(normal.mul(vector.z)),
  };
}

/** The normal of a ball or a tube, for a `roundness` of 1. */
export const glslRounded = (roundness: string): string =>
  `normalize(frame*vec3(outward*${roundness},sqrt(max(1.-dot(outward,outward)*${roundness}*${roundness},0.))))`;

export function tslRounded({ tsl }: TslSite, frame: Frame, roundness: number): Vec3 {
  const tilt = frame.outward.mul(roundness);
  return frame.toView(tsl.vec3(tilt, tilt.dot(tilt).oneMinus().max(0).sqrt())).normalize();
}
