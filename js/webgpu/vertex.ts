import {
  attribute,
  cameraProjectionMatrix,
  cameraViewMatrix,
  cross,
  float,
  mix,
  normalGeometry,
  positionGeometry,
  select,
  uv,
  vec2,
  vec3,
  vec4,
} from 'three/tsl';
import type { Node } from 'three/webgpu';
import type { EmitterLook, RenderMode } from '../core/index.js';

type Float = Node<'float'>;
type Vec2 = Node<'vec2'>;
type Vec3 = Node<'vec3'>;
type Vec4 = Node<'vec4'>;

/** What the vertex stage gives a particle's material. */
export interface ParticleVertex {
  /** In world space. */
  position: Vec3;
  color: Vec4;
  tile: Float;
  /** Within the tile. */
  uv: Vec2;
}

const number = (name: string): Float => attribute<'float'>(name, 'float');
const vector3 = (name: string): Vec3 => attribute<'vec3'>(name, 'vec3');
const vector4 = (name: string): Vec4 => attribute<'vec4'>(name, 'vec4');

const unitOrZero = (vector: Vec3): Vec3 => vector.mul(vector.dot(vector).max(1e-30).inverseSqrt());
const toView = (point: Vec3): Vec3 => cameraViewMatrix.mul(vec4(point, 1)).xyz;
const fromView = (offset: Vec3): Vec3 => cameraViewMatrix.transpose().mul(vec4(offset, 0)).xyz;

/** 1 for a perspective camera and 0 for an orthographic one. */
export const perspective = (): Float => cameraProjectionMatrix.mul(vec4(0, 0, -1, 0)).w;

/** The direction in view space from the camera to a point, scaled to a depth of 1 where there is perspective. */
function onScreen(point: Vec4): Vec3 {
  const view = toView(point.xyz);
  return vec3(view.xy.div(mix(float(1), view.z.negate(), perspective())), 0);
}

function turned(vector: Vec3): Vec3 {
  const turn = vector4('particleQuaternion');
  return vector.add(cross(turn.xyz, cross(turn.xyz, vector).add(vector.mul(turn.w))).mul(2));
}

/** A direction along a mesh particle's surface, in world space. */
export function meshDirection(direction: Vec3): Vec3 {
  return turned(direction.mul(vector3('particleSize')));
}

/** A mesh particle's normal in world space. Scaling by the other two axes is dividing by its own, but safe at 0. */
export function meshNormal(): Vec3 {
  const size = vector3('particleSize');
  return turned(unitOrZero(normalGeometry.mul(size.yzx.mul(size.zxy).add(1e-12))));
}

/** The ribbon is widened across the mean of the two segments' directions on screen. */
function trailVertex(): ParticleVertex {
  const [before, start, end, after] = ['Before', 'Start', 'End', 'After'].map((name) => vector4(`trail${name}`));
  const isEnd = positionGeometry.x.greaterThan(0.5);
  const here = select(isEnd, end, start);
  const point = onScreen(here);
  const arriving = unitOrZero(point.sub(onScreen(select(isEnd, start, before))));
  const along = unitOrZero(arriving.add(unitOrZero(onScreen(select(isEnd, after, end)).sub(point))));
  const samples = after.w.div(4096).floor();
  return {
    position: here.xyz.add(fromView(vec3(along.y.negate(), along.x, 0)).mul(here.w.mul(0.5).mul(positionGeometry.y))),
    color: mix(vector4('trailStartColor'), vector4('trailEndColor'), positionGeometry.x),
    tile: before.w,
    uv: vec2(after.w.sub(samples.mul(4096)).add(positionGeometry.x).div(samples), uv().y),
  };
}

/** The quad's leading edge is at the particle, and the rest trails behind it. */
function stretchedOffset(center: Vec3, size: Vec3): Vec3 {
  const stretch = vector4('particleStretch');
  const heading = unitOrZero(stretch.xyz);
  const side = unitOrZero(cross(fromView(mix(vec3(0, 0, -1), toView(center), perspective())), heading));
  const behind = stretch.xyz.add(heading.mul(stretch.w)).mul(positionGeometry.x.add(0.5));
  return side.mul(positionGeometry.y).sub(behind).mul(size.x.add(size.y).mul(0.5));
}

function spriteOffset(mode: RenderMode, size: Vec3): Vec3 {
  const angle = number('particleRotation');
  const corner = positionGeometry.xy.mul(size.xy);
  const x = corner.x.mul(angle.cos()).sub(corner.y.mul(angle.sin()));
  const y = corner.x.mul(angle.sin()).add(corner.y.mul(angle.cos()));
  if (mode === 'horizontal') return vec3(x, 0, y.negate());
  return mode === 'vertical' ? fromView(vec3(x, 0, 0)).add(vec3(0, y, 0)) : fromView(vec3(x, y, 0));
}

export function particleVertex(mode: RenderMode): ParticleVertex {
  if (mode === 'trail') return trailVertex();
  const center = vector3('particlePosition');
  const size = vector3('particleSize');
  const offset =
    mode === 'mesh'
      ? meshDirection(positionGeometry)
      : mode === 'stretched'
        ? stretchedOffset(center, size)
        : spriteOffset(mode, size);
  return { position: center.add(offset), color: vector4('particleColor'), tile: number('particleTile'), uv: uv() };
}

/** Tiles are counted along each row, from the top. */
export function tileUv({ uTileCount, vTileCount }: EmitterLook, within: Vec2, tile: Float): Vec2 {
  if (uTileCount === 1 && vTileCount === 1) return within;
  const row = tile.add(0.5).div(uTileCount).floor();
  return within
    .add(vec2(tile.sub(row.mul(uTileCount)), float(vTileCount - 1).sub(row)))
    .div(vec2(uTileCount, vTileCount));
}
