// `minParticleSize` and `maxParticleSize`: scales a shape about its particle, or a strip about its middle line.
import type { EmitterLook } from '../../core/index.js';
import type { GlslFeature, TslFeature } from './feature.js';

const UNLIMITED = 1e18;
const TINY = 1e-12;

function limitsOf({ minParticleSize, maxParticleSize = UNLIMITED }: EmitterLook): [number, number] | undefined {
  return minParticleSize > 0 || maxParticleSize < UNLIMITED ? [minParticleSize, maxParticleSize] : undefined;
}

export const glslScreenSize: GlslFeature = ({ look, add, uniform, varying, isShadow }) => {
  const limits = limitsOf(look.spec);
  if (!limits || isShadow) return;
  const largest = look.spec.recordKind === 'mesh' ? 'max(max(s.x,s.y),s.z)' : 'max(s.x,s.y)';
  const body = look.isRibbon ? 'position.x>.5?trailEnd:trailStart' : `vec4(particlePosition,${largest})`;
  const range = uniform(limits);
  add('vertexHead', 'float enlarged;');
  if (look.spec.minSizeFades)
    add('fade', `fade*=${varying('float', `pow(max(enlarged,1.),${look.isRibbon ? '-1.' : '-2.'})`)};`);
  add(
    'placed',
    `{${look.isRibbon ? '' : 'vec3 s=abs(particleSize);'}vec4 body=${body};
float shown=max(abs(body.w*projectionMatrix[1][1])*viewScale().y*.5/max(abs((projectionMatrix*(viewMatrix*vec4(body.xyz,1.))).w),${TINY}),${TINY});
enlarged=clamp(shown,${range}.x,${range}.y)/shown;placed=body.xyz+(placed-body.xyz)*enlarged;}`,
  );
};

export const tslScreenSize: TslFeature = ({ look, tsl, view, on }) => {
  const limits = limitsOf(look.spec);
  if (!limits) return;
  const { attribute, cameraProjectionMatrix, cameraViewMatrix, mix, positionGeometry, varying, vec4 } = tsl;
  const size = attribute<'vec3'>('particleSize', 'vec3').abs();
  const largest = look.spec.recordKind === 'mesh' ? size.x.max(size.y).max(size.z) : size.x.max(size.y);
  /** The middle, and the size there. */
  const body = look.isRibbon
    ? mix(attribute<'vec4'>('trailStart', 'vec4'), attribute<'vec4'>('trailEnd', 'vec4'), positionGeometry.x)
    : vec4(attribute<'vec3'>('particlePosition', 'vec3'), largest);
  const zoom = cameraProjectionMatrix.mul(vec4(0, 1, 0, 0)).y.mul(view.viewScale().y);
  const depth = cameraProjectionMatrix.mul(cameraViewMatrix.mul(vec4(body.xyz, 1))).w;
  /** In viewport heights, of which clip space has two. */
  const shown = body.w.mul(zoom).abs().mul(0.5).div(depth.abs().max(TINY)).max(TINY);
  const scale = shown.clamp(...limits).div(shown);
  // A shadow keeps the size that the particle has in the world.
  on('placed', (placed, isShadow) => (isShadow ? placed : body.xyz.add(placed.sub(body.xyz).mul(scale))));
  if (!look.spec.minSizeFades) return;
  // A shape has grown both ways, and a strip in its width alone.
  const share = varying(scale.max(1).pow(look.isRibbon ? -1 : -2));
  on('fade', (fade, isShadow) => (isShadow ? fade : fade.mul(share)));
};
