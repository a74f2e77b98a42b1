// Shaped trails, blades, ribbons and beams: their records hold the texture's `u`, and for some where their width lies.
import type { GlslFeature, TslFeature, Vec3 } from './feature.js';

export const glslStrip: GlslFeature = ({ look, add }) => {
  const { recordKind } = look.spec;
  if (recordKind !== 'ribbon' && recordKind !== 'blade') return;
  add('vertexHead', 'attribute vec2 trailU;');
  add('shapeUv', 'at.x=mix(trailU.x,trailU.y,position.x);');
  if (recordKind !== 'blade') return;
  add('vertexHead', 'attribute vec3 trailStartSide,trailEndSide;');
  add(
    'placed',
    'placed=position.x>.5?trailEnd.xyz+trailEndSide*trailEnd.w*.5*corner.y:trailStart.xyz+trailStartSide*trailStart.w*.5*corner.y;',
  );
};

export const tslStrip: TslFeature = ({ look, tsl, on }) => {
  const { recordKind } = look.spec;
  if (recordKind !== 'ribbon' && recordKind !== 'blade') return;
  const { attribute, mix, positionGeometry, vec2 } = tsl;
  const atEnd = positionGeometry.x;
  const u = attribute<'vec2'>('trailU', 'vec2');
  on('shapeUv', (at) => vec2(mix(u.x, u.y, atEnd), at.y));
  if (recordKind !== 'blade') return;
  const edgeAt = (end: string): Vec3 => {
    const point = attribute<'vec4'>(end, 'vec4');
    return point.xyz.add(attribute<'vec3'>(`${end}Side`, 'vec3').mul(point.w.mul(0.5).mul(positionGeometry.y)));
  };
  // Unlike `mix`, this gives the neighbouring segments the very same edge.
  on('placed', () => edgeAt('trailStart').mul(atEnd.oneMinus()).add(edgeAt('trailEnd').mul(atEnd)));
};
