// The GLSL halves of the features, and gathering what they add to one material.
import type { IUniform, Texture } from 'three';
import { glslCameraFade } from './features/camera-fade.js';
import { glslColorRamp } from './features/color-ramp.js';
import { glslDissolve } from './features/dissolve.js';
import { glslThreshold } from './features/dither.js';
import type { GlslFeature, GlslSite, GlslStage } from './features/feature.js';
import { glslIntensity } from './features/intensity.js';
import { glslLit } from './features/lit.js';
import { glslRefraction } from './features/refraction.js';
import { glslRim } from './features/rim.js';
import { glslScreenSize } from './features/screen-size.js';
import { glslSoftShadow } from './features/soft-shadow.js';
import { glslFixedLight, glslSrgb } from './features/srgb.js';
import { glslStance } from './features/stance.js';
import { glslStrip } from './features/strip.js';
import { glslUvDistortion } from './features/uv-distortion.js';
import { glslUv } from './features/uv.js';
import type { Look } from './look.js';

/** In the order in which they add to a stage, which is that of js/webgpu/features.ts. */
const FEATURES: GlslFeature[] = [
  glslStrip,
  glslStance,
  glslScreenSize,
  glslUv,
  glslUvDistortion,
  glslFixedLight,
  glslIntensity,
  glslLit,
  glslColorRamp,
  glslDissolve,
  glslRim,
  glslSrgb,
  glslCameraFade,
  glslSoftShadow,
  glslRefraction,
];

/** By stage. `shared` is declared in both shaders. */
export type FeatureCode = Partial<Record<GlslStage | 'shared', string>>;

/** Numbers are uniforms, so that looks which differ only in those share a program. */
export function glslFeatures(
  look: Look,
  isShadow: boolean,
  uniforms: Record<string, IUniform>,
  owned: Texture[],
): FeatureCode {
  const code: FeatureCode = {};
  const varyings: string[] = [];
  const add = (stage: keyof FeatureCode, more: string): void => {
    const known = code[stage] ?? '';
    if (!known.includes(more)) code[stage] = `${known}${more}\n`;
  };
  const site: GlslSite = {
    look,
    isShadow,
    add,
    uniform(
      value,
      type = typeof value === 'number' ? 'float' : 'isTexture' in value ? 'sampler2D' : `vec${value.length}`,
    ) {
      const name = `particle${Object.keys(uniforms).length}`;
      uniforms[name] = Object.defineProperty({ value }, 'value', typeof value === 'function' ? { get: value } : {});
      add('shared', `uniform ${type} ${name};`);
      return name;
    },
    varying(type, expression) {
      if (!varyings.includes(expression)) varyings.push(expression);
      const name = `vParticle${varyings.indexOf(expression)}`;
      add('shared', `varying ${type} ${name};`);
      add('vertexEnd', `${name}=${expression};`);
      return name;
    },
    own: (texture) => owned[owned.push(texture) - 1],
  };
  for (const feature of FEATURES) feature(site);
  if (code.fade && (isShadow || look.isOpaque)) add('fade', `if(fade<=${glslThreshold(site)})discard;fade=1.;`);
  return code;
}
