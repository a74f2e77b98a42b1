// Makes three.js' own shaders draw particles. Every chunk stays where it is, for the user's `onBeforeCompile` to find.
import { REVISION, ShaderChunk } from 'three';
import type { RenderMode } from '../core/index.js';
import type { FeatureCode } from './glsl-features.js';
import * as glsl from './glsl.js';
import type { Shading } from './surface.js';

/** All that a patched shader depends on, and so its key in the cache of programs. */
export interface Patch {
  mode: RenderMode;
  isRound: boolean;
  /** Drawn as three.quarks draws an unlit material. */
  isRaw: boolean;
  blendsTiles: boolean;
  features: FeatureCode;
  isShadow: boolean;
  /** Of an unlit material's colour pass. */
  shading?: Omit<Shading, 'softRate'>;
}

const MAIN = /void\s+main\s*\(/;
const MAIN_BODY = /void\s+main\s*\(\s*\)\s*{/;
/** Its name before three.js 0.154, and since. */
const OUTPUT = /#include <(output|opaque)_fragment>/;
const END = /}\s*$/;
/** From this revision on, each map has a transform of its own. */
const OWN_TRANSFORMS = 151;
/** From this revision on, the shaders of shadow passes are sure to be given the view matrix. */
const VIEW_IN_SHADOWS = 160;

const when = (condition: boolean | undefined, code: string): string => (condition ? `${code}\n` : '');

function around(shader: string, chunk: string, before: string, after = ''): string {
  return shader.replace(`#include <${chunk}>`, `${before}\n$&\n${after}\n`);
}

function transformNames(isRaw: boolean): string {
  const isShared = parseInt(REVISION) < OWN_TRANSFORMS;
  return (
    when(isShared, '#define mapTransform uvTransform\n#define alphaMapTransform uvTransform') +
    when(isRaw, `#define ${isShared ? 'uv' : 'map'}Transform mat3(1.)`)
  );
}

export const isPatched = (shader: string): boolean => shader.includes(glsl.VARYINGS);

export function patchVertex(source: string, { mode, isRaw, blendsTiles, features, isShadow, shading }: Patch): string {
  const view = when(isShadow && parseInt(REVISION) < VIEW_IN_SHADOWS, glsl.VIEW_FROM_MODEL);
  const { shared = '', vertexEnd = '' } = features;
  const head = glsl.VARYINGS + view + shared + glsl.vertexFunctions(mode, features) + transformNames(isRaw);
  let shader = source.replace(MAIN, `${head}$&`);
  shader = around(shader, 'uv_vertex', glsl.BEFORE_UV, `${when(blendsTiles, glsl.NEXT_UV)}}`);
  // Displacement, like the user's own code, comes before a particle is placed, and so is in its geometry's space.
  shader = around(shader, 'defaultnormal_vertex', glsl.beforeNormal(mode), 'objectNormal=shapeNormal;');
  const onScreen = when(shading?.isSoft, 'vParticleScreen=vec4(gl_Position.xyw,-mvPosition.z);');
  return around(shader, 'project_vertex', glsl.PLACE, onScreen + vertexEnd);
}

function shiftedMaps(mapShift: string): string {
  const ifUsed = (define: string, varying: string): string => `#ifdef ${define}\n${glsl.shifted(varying)}#endif\n`;
  const maps =
    parseInt(REVISION) < OWN_TRANSFORMS
      ? ifUsed('USE_UV', 'vUv')
      : ifUsed('USE_MAP', 'vMapUv') + ifUsed('USE_ALPHAMAP', 'vAlphaMapUv');
  const own =
    glsl.shifted('vParticleUv', 'vec3', 'vec3(mapShift,0.)') + glsl.shifted('vParticleNextUv', 'vec4', 'mapShift.xyxy');
  return `vec2 mapShift=vec2(0.);\n${mapShift}${maps}${own}`;
}

/** Everything of the features' but their `texel` and `output` stages. */
function addFeatures(source: string, features: FeatureCode): string {
  const { shared = '', fragmentHead = '', start = '', mapShift, fade, normal, light = '' } = features;
  let shader =
    shared + fragmentHead + source.replace(MAIN_BODY, `$&\n${start}${mapShift ? shiftedMaps(mapShift) : ''}`);
  if (fade) shader = around(shader, 'alphatest_fragment', `float fade=1.;\n${fade}diffuseColor.a*=fade;`);
  if (normal) {
    const lambert = ShaderChunk.lights_lambert_pars_fragment;
    const ownShare = lambert.replace(/dotNL = .*/, 'dotNL=particleLight(directLight.direction);');
    shader = around(shader, 'normal_fragment_maps', '', normal).replace(
      '#include <lights_lambert_pars_fragment>',
      ownShare,
    );
  }
  return shader.replace(OUTPUT, `${light}$&`);
}

export function patchFragment(source: string, { mode, isRound, isRaw, blendsTiles, features, shading }: Patch): string {
  const { texel, output = '' } = features;
  const fromCenter = mode === 'trail' ? 'abs(vParticleUv.y-.5)' : 'length(vParticleUv.xy-.5)';
  const afterMap =
    when(blendsTiles, glsl.BLEND_MAP) + when(isRound, `diffuseColor.a*=1.-smoothstep(0.,.5,${fromCenter});`);
  let shader = addFeatures(source, features).replace(MAIN, `${glsl.VARYINGS}$&`);
  if (texel) {
    // The textures are read on their own, so the alpha map comes before the vertex colours.
    const alphaMap = '#include <alphamap_fragment>';
    const tinted = `${alphaMap}\nvec4 tint=vParticleColor;\n${texel}diffuseColor*=untextured*tint;`;
    shader = around(
      shader.replace(alphaMap, ''),
      'map_fragment',
      'vec4 untextured=diffuseColor;diffuseColor=vec4(1.);',
      tinted,
    );
  } else shader = around(shader, 'map_fragment', '', 'diffuseColor*=vParticleColor;');
  shader = around(shader, 'map_fragment', when(blendsTiles, 'vec4 beforeMap=diffuseColor;'), afterMap);
  if (blendsTiles) {
    shader = around(shader, 'alphamap_fragment', 'float beforeAlphaMap=diffuseColor.a;', glsl.BLEND_ALPHA_MAP);
  }
  if (!shading) return shader;

  const { colorAsAlpha, isSoft, glows, premultiplies, isOpaque } = shading;
  const header =
    glsl.UNLIT_UNIFORMS +
    when(isSoft, glsl.SCENE_GAP) +
    when(isRaw, '#define linearToOutputTexel(c) c') +
    when(glows, '#define fogColor vec3(0.)');
  const fade = when(colorAsAlpha, 'diffuseColor.a=diffuseColor.r;') + when(isSoft, glsl.softFade(isRaw ? 'rgba' : 'a'));
  const blend =
    'gl_FragColor.a=min(gl_FragColor.a,particleCeiling);\n' +
    when(premultiplies, 'gl_FragColor.rgb=min(gl_FragColor.rgb,particleCeiling)*gl_FragColor.a;') +
    when(glows, 'gl_FragColor.a=saturate(max3(gl_FragColor.rgb));') +
    when(isOpaque, 'gl_FragColor.a=1.;');
  return around(shader, 'alphatest_fragment', '', fade).replace(MAIN, `${header}$&`).replace(END, `${output}${blend}}`);
}
