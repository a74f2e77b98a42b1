import * as TSL from 'three/tsl';
import type { EmitterLook, RenderMode } from '../core/index.js';
import type { ParticleVertex } from '../three/features/feature.js';
import { ribbonVertex } from './trail.js';
import { type Float, type Vec2, type Vec3, type Vec4, fromView, signOf, unitOrZero, viewRay } from './view.js';

const { attribute, cross, float, mix, modelWorldMatrix, positionGeometry, positionLocal, step, uv, vec2, vec3, vec4 } =
  TSL;

const number = (name: string): Float => attribute<'float'>(name, 'float');
const vector3 = (name: string): Vec3 => attribute<'vec3'>(name, 'vec3');
const vector4 = (name: string): Vec4 => attribute<'vec4'>(name, 'vec4');

/** A batch's matrix is the identity or a mirror, and so its own inverse. */
export const toBatch = (vector: Vec3): Vec3 => modelWorldMatrix.mul(vec4(vector, 0)).xyz;

function turned(vector: Vec3): Vec3 {
  const turn = vector4('particleQuaternion');
  return vector.add(cross(turn.xyz, cross(turn.xyz, vector).add(vector.mul(turn.w))).mul(2));
}

/** A direction along a mesh particle's surface, in world space. */
export function meshDirection(direction: Vec3): Vec3 {
  return turned(direction.mul(vector3('particleSize')));
}

/** A particle's normal in world space, given its geometry's. */
export function particleNormal(mode: RenderMode, normal: Vec3, handedness: Float): Vec3 {
  if (mode !== 'mesh') return mode === 'horizontal' ? vec3(0, 1, 0) : fromView(vec3(0, 0, 1));
  // Scaling by the other two axes is dividing by its own, but safe at 0.
  const size = vector3('particleSize');
  return turned(unitOrZero(normal.mul(size.yzx.mul(size.zxy).mul(handedness).add(1e-12))));
}

function trailVertex(corner: Vec3): ParticleVertex {
  const [before, start, end, after] = ['Before', 'Start', 'End', 'After'].map((name) => vector4(`trail${name}`));
  const samples = after.w.div(4096).floor();
  return {
    position: ribbonVertex({ before, start, end, after }, positionGeometry.x, corner.y),
    handedness: float(1),
    color: mix(vector4('trailStartColor'), vector4('trailEndColor'), positionGeometry.x),
    tile: before.w,
    uv: vec2(after.w.sub(samples.mul(4096)).add(positionGeometry.x).div(samples), uv().y),
  };
}

/** The quad's leading edge is at the particle, and the rest trails behind it. */
function stretchedOffset(center: Vec3, size: Vec3, corner: Vec3): Vec3 {
  const stretch = vector4('particleStretch');
  const heading = unitOrZero(stretch.xyz);
  const side = unitOrZero(cross(fromView(viewRay(center)), heading)).mul(signOf(size.y));
  const behind = stretch.xyz.add(heading.mul(stretch.w)).mul(signOf(size.x));
  const offset = side.mul(corner.y).sub(behind.mul(corner.x.add(0.5)));
  return offset.mul(size.x.abs().add(size.y.abs()).mul(0.5));
}

/** Level and across the view, however the camera is rolled. Straight from above, that is the screen's own axis. */
function levelAcross(): Vec3 {
  const level = cross(vec3(0, 1, 0), fromView(vec3(0, 0, 1)));
  return unitOrZero(mix(fromView(vec3(1, 0, 0)), level, step(1e-3, level.length())));
}

function spriteOffset(mode: RenderMode, size: Vec3, unsized: Vec3): Vec3 {
  const angle = number('particleRotation');
  const corner = unsized.xy.mul(size.xy);
  const x = corner.x.mul(angle.cos()).sub(corner.y.mul(angle.sin()));
  const y = corner.x.mul(angle.sin()).add(corner.y.mul(angle.cos()));
  if (mode === 'horizontal') return vec3(x, 0, y.negate());
  if (mode === 'billboard') return fromView(vec3(x, y, 0));
  return levelAcross()
    .mul(x)
    .add(vec3(0, y, 0));
}

/** `run` passes a value through one of the features' stages. */
export function particleVertex(
  mode: RenderMode,
  run: (stage: 'corner' | 'turned', value: Vec3) => Vec3,
): ParticleVertex {
  // A mesh's local position has been displaced by now.
  const corner = run('corner', mode === 'mesh' ? positionLocal : positionGeometry);
  if (mode === 'trail') return trailVertex(corner);
  const center = vector3('particlePosition');
  const size = vector3('particleSize');
  const offset =
    mode === 'mesh'
      ? run('turned', meshDirection(corner))
      : mode === 'stretched'
        ? stretchedOffset(center, size, corner)
        : spriteOffset(mode, size, corner);
  const inPlane = signOf(size.x).mul(signOf(size.y));
  return {
    position: center.add(offset),
    handedness: mode === 'mesh' ? inPlane.mul(signOf(size.z)) : inPlane,
    color: vector4('particleColor'),
    tile: number('particleTile'),
    uv: uv(),
  };
}

/** The position for the mesh that is being drawn. If the batch `splits`, the other mesh's particles shrink to a point. */
export function drawnPosition(position: Vec3, handedness: Float, splits: Float): Vec3 {
  const meshHandedness = toBatch(vec3(1, 0, 0)).x;
  return toBatch(position).mul(step(0, splits.mul(handedness).mul(meshHandedness)));
}

/** Tiles are counted along each row, from the top. Past the end they start over if `wraps` is 1, or else are held. */
export function tileUv({ uTileCount, vTileCount }: EmitterLook, within: Vec2, frame: Float, wraps: Float): Vec2 {
  const tiles = uTileCount * vTileCount;
  if (tiles === 1) return within;
  const wrapped = frame.sub(frame.add(0.5).div(tiles).floor().mul(tiles));
  const tile = mix(frame.clamp(0, tiles - 1), wrapped, wraps);
  const row = tile.add(0.5).div(uTileCount).floor();
  return within
    .add(vec2(tile.sub(row.mul(uTileCount)), float(vTileCount - 1).sub(row)))
    .div(vec2(uTileCount, vTileCount));
}
