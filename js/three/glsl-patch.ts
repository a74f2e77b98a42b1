// Makes three.js' own shaders draw particles. Every chunk stays where it is, for the user's `onBeforeCompile` to find.
import { REVISION } from 'three';
import type { RenderMode } from '../core/index.js';
import * as glsl from './glsl.js';
import type { Shading } from './surface.js';

/** All that a patched shader depends on, and so its key in the cache of programs. */
export interface Patch {
  mode: RenderMode;
  isRound: boolean;
  /** Drawn as three.quarks draws an unlit material. */
  isRaw: boolean;
  blendsTiles: boolean;
  /** Of an unlit material's colour pass. */
  shading?: Omit<Shading, 'softRate'>;
}

const MAIN = /void\s+main\s*\(/;
const END = /}\s*$/;
/** From this revision on, each map has a transform of its own. */
const OWN_TRANSFORMS = 151;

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

export function patchVertex(source: string, { mode, isRaw, blendsTiles, shading }: Patch): string {
  let shader = source.replace(MAIN, `${glsl.VARYINGS}${glsl.vertexFunctions(mode)}${transformNames(isRaw)}$&`);
  shader = around(shader, 'uv_vertex', glsl.BEFORE_UV, `${when(blendsTiles, glsl.NEXT_UV)}}`);
  // Displacement, like the user's own code, comes before a particle is placed, and so is in its geometry's space.
  shader = around(shader, 'defaultnormal_vertex', glsl.beforeNormal(mode), 'objectNormal=shapeNormal;');
  const onScreen = when(shading?.isSoft, 'vParticleScreen=vec4(gl_Position.xyw,-mvPosition.z);');
  return around(shader, 'project_vertex', glsl.PLACE, onScreen);
}

export function patchFragment(source: string, { mode, isRound, isRaw, blendsTiles, shading }: Patch): string {
  const fromCenter = mode === 'trail' ? 'abs(vParticleUv.y-.5)' : 'length(vParticleUv.xy-.5)';
  const afterMap =
    when(blendsTiles, glsl.BLEND_MAP) +
    when(isRound, `diffuseColor.a*=1.-smoothstep(0.,.5,${fromCenter});`) +
    'diffuseColor*=vParticleColor;';
  let shader = source.replace(MAIN, `${glsl.VARYINGS}$&`);
  shader = around(shader, 'map_fragment', when(blendsTiles, 'vec4 beforeMap=diffuseColor;'), afterMap);
  if (blendsTiles) {
    shader = around(shader, 'alphamap_fragment', 'float beforeAlphaMap=diffuseColor.a;', glsl.BLEND_ALPHA_MAP);
  }
  if (!shading) return shader;

  const { colorAsAlpha, isSoft, glows, premultiplies, isOpaque } = shading;
  const header =
    glsl.UNLIT_UNIFORMS + when(isRaw, '#define linearToOutputTexel(c) c') + when(glows, '#define fogColor vec3(0.)');
  const fade = when(colorAsAlpha, 'diffuseColor.a=diffuseColor.r;') + when(isSoft, glsl.softFade(isRaw ? 'rgba' : 'a'));
  const blend =
    'gl_FragColor.a=min(gl_FragColor.a,particleCeiling);\n' +
    when(premultiplies, 'gl_FragColor.rgb=min(gl_FragColor.rgb,particleCeiling)*gl_FragColor.a;') +
    when(glows, 'gl_FragColor.a=saturate(max3(gl_FragColor.rgb));') +
    when(isOpaque, 'gl_FragColor.a=1.;');
  return around(shader, 'alphatest_fragment', '', fade).replace(MAIN, `${header}$&`).replace(END, `${blend}}`);
}
