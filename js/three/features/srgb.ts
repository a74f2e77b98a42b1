// `fixedLight`, `premultipliedTexture` and `srgbColor`: shading as an engine without colour management does it.
import type { GlslFeature, TslFeature, Vec3 } from './feature.js';

/** It comes first in its stage, and so dims only the surface's own colour. */
export const glslFixedLight: GlslFeature = ({ look: { spec }, add, uniform, varying }) => {
  const { fixedLight } = spec;
  if (!fixedLight) return;
  const normal = varying('vec3', 'unitOrZero(turned(normal*particleSize.yzx*particleSize.zxy*HANDEDNESS))');
  const share = `max(-dot(normalize(${normal}),${uniform(fixedLight.direction)}),0.)`;
  add('light', `outgoingLight*=${uniform(fixedLight.ambient)}+${share};`);
};

export const tslFixedLight: TslFeature = (site) => {
  const { fixedLight } = site.look.spec;
  if (!fixedLight) return;
  const [x, y, z] = fixedLight.direction;
  const toLight = site.view.toView(site.tsl.vec3(-x, -y, -z), 0);
  const share = () => site.varyings.meshNormal.normalize().dot(toLight).max(0);
  site.on('light', (light) => light.mul(share().add(fixedLight.ambient)));
};

/** It comes last in its stages, so that all before it work on the numbers as they stand. */
export const glslSrgb: GlslFeature = ({ look: { spec }, add }) => {
  if (spec.premultipliedTexture) add('texel', 'tint.rgb*=tint.a;');
  if (spec.srgbColor) {
    add(
      'light',
      'outgoingLight=mix(outgoingLight/12.92,pow(abs(outgoingLight+.055)/1.055,vec3(2.4)),step(.04045,outgoingLight));',
    );
  }
};

export const tslSrgb: TslFeature = ({ look: { spec }, tsl, on }) => {
  if (spec.premultipliedTexture) {
    on('texel', ({ texel, tint }) => ({ texel, tint: tsl.vec4(tint.rgb.mul(tint.a), tint.a) }));
  }
  if (spec.srgbColor) on('light', (light) => tsl.sRGBTransferEOTF(light) as Vec3);
};
