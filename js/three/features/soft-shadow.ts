// The shadow of a `lit` look is as dense as its alpha.
import type { GlslFeature, TslFeature } from './feature.js';

/** How far, in its widths, a flat particle's shadow begins behind it. Half of it would otherwise lie in its own. */
const SHADOW_GAP = 0.4;

export const glslSoftShadow: GlslFeature = ({ look, isShadow, add, uniform }) => {
  if (!look.spec.lit || !isShadow) return;
  if (!look.isOpaque) add('fade', `fade*=diffuseColor.a*${uniform(() => look.material.opacity, 'float')};`);
  if (look.spec.renderMode === 'mesh') return;
  add(
    'placed',
    `placed+=fromView(viewRay(placed))*abs(${look.isRibbon ? 'trailStart.w' : 'particleSize.x'})*${SHADOW_GAP};`,
  );
};

export const tslSoftShadow: TslFeature = (site) => {
  const { look, view, on } = site;
  if (!look.spec.lit) return;
  const { attribute, uniform } = site.tsl;
  const opacity = uniform(1).onObjectUpdate(() => look.material.opacity);
  if (!look.isOpaque) on('fade', (fade, isShadow) => (isShadow ? fade.mul(site.color.a).mul(opacity) : fade));
  if (look.spec.renderMode === 'mesh') return;
  const width = look.isRibbon ? attribute<'vec4'>('trailStart', 'vec4').w : attribute<'vec3'>('particleSize', 'vec3').x;
  const gap = width.abs().mul(SHADOW_GAP);
  on('placed', (placed, isShadow) => (isShadow ? placed.add(view.fromView(view.viewRay(placed)).mul(gap)) : placed));
};
