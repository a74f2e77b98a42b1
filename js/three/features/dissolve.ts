// `dissolve`: what lies below a rising level of a mask goes, and what lies just above it glows.
import type { Float, GlslFeature, TslFeature } from './feature.js';
import { glslNumber, glslOverlay, tslNumber, tslOverlay } from './sampling.js';

/** `smoothstep` needs its edges apart. */
const LEAST_WIDTH = 1e-4;

export const glslDissolve: GlslFeature = (site) => {
  const { look, add, uniform } = site;
  const { dissolve } = look.spec;
  if (!dissolve) return;
  const map = look.texture(dissolve.map);
  const followsAlpha = dissolve.amount === undefined;
  const amount = followsAlpha ? '1.-tint.a' : site.varying('float', glslNumber(site, 'particleDissolve'));
  const softness = uniform(Math.max(dissolve.softness, LEAST_WIDTH));
  const edge = uniform(dissolve.edgeWidth);
  const mask = map ? `${glslOverlay(site, map, dissolve)}.r` : 'diffuseColor.a';
  add(
    'texel',
    `float height=${mask}-mix(-${softness}-${edge},1.,saturate(${amount}));${followsAlpha ? 'tint.a=1.;' : ''}`,
  );
  add('fade', `fade*=${look.isOpaque ? `step(${softness}*.5,height)` : `smoothstep(0.,${softness},height)`};`);
  if (dissolve.edgeWidth > 0) {
    add(
      'light',
      `outgoingLight+=${uniform(dissolve.edgeColor)}.rgb*(1.-smoothstep(0.,1.,(height-${softness})/${edge}));`,
    );
  }
};

export const tslDissolve: TslFeature = (site) => {
  const { look, on } = site;
  const { dissolve } = look.spec;
  if (!dissolve) return;
  const { mix, smoothstep, step, varying, vec3, vec4 } = site.tsl;
  const { edgeWidth, edgeColor } = dissolve;
  const map = look.texture(dissolve.map);
  const followsAlpha = dissolve.amount === undefined;
  const softness = Math.max(dissolve.softness, LEAST_WIDTH);
  /** Of the mask, above the level. */
  let height: Float;
  on('texel', ({ texel, tint }) => {
    const amount = followsAlpha ? tint.a.oneMinus() : varying(tslNumber(site, 'particleDissolve'));
    // The level begins so far below 0 that nothing is faded or glows.
    height = (map ? tslOverlay(site, map, dissolve).r : texel.a).sub(mix(-softness - edgeWidth, 1, amount.saturate()));
    return { texel, tint: followsAlpha ? vec4(tint.rgb, 1) : tint };
  });
  on('fade', (fade) => fade.mul(look.isOpaque ? step(softness / 2, height) : smoothstep(0, softness, height)));
  if (edgeWidth > 0) {
    const glow = vec3(edgeColor[0], edgeColor[1], edgeColor[2]);
    on('light', (light) => light.add(glow.mul(smoothstep(0, 1, height.sub(softness).div(edgeWidth)).oneMinus())));
  }
};
