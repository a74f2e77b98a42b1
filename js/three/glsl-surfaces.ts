import {
  type Camera,
  type Material,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  type PerspectiveCamera,
  ShaderMaterial,
  UniformsLib,
  UniformsUtils,
  UnsignedByteType,
  Vector2,
  Vector4,
} from 'three';
import { refuse } from '../shared/refuse.js';
import { SET_VARYINGS, VARYINGS, VERTEX_FUNCTIONS, unlitFragment, unlitVertex } from './glsl.js';
import { type Look, unchanged } from './look.js';
import { type Shared, type Surface, applyState, mirror } from './surface.js';

function tileCountOf({ spec, isRound }: Look): { value: Vector2 } {
  return { value: isRound ? new Vector2(1, 1) : new Vector2(spec.uTileCount, spec.vTileCount) };
}

/** Makes one of three.js's own materials place its vertices as particles. */
function patch<Patched extends Material>(material: Patched, look: Look, source?: Material): Patched {
  const { renderMode, blendTiles } = look.spec;
  material.onBeforeCompile = (shader, renderer) => {
    source?.onBeforeCompile(shader, renderer);
    shader.uniforms.tileCount = tileCountOf(look);
    const append = (code: string, chunk: string, more: string): string =>
      code.replace(`#include <${chunk}>`, `$&\n${more}\n`);
    let vertex = shader.vertexShader
      .replace(/void main\(\)/, `#define ${renderMode.toUpperCase()}\n${VERTEX_FUNCTIONS}${VARYINGS}$&`)
      .replace('#include <uv_vertex>', `${SET_VARYINGS}{vec2 uv=vParticleUv.xy;\n$&\n}`);
    vertex = append(vertex, 'begin_vertex', 'transformed=particleVertex();');
    if (source) {
      vertex = append(
        vertex,
        'beginnormal_vertex',
        'objectNormal=turned(unitOrZero(objectNormal*particleSize.yzx*particleSize.zxy+objectNormal*1e-12));\n#ifdef USE_TANGENT\nobjectTangent=turned(objectTangent*particleSize);\n#endif',
      );
      let fragment = append(VARYINGS + shader.fragmentShader, 'color_fragment', 'diffuseColor*=vParticleColor;');
      const blended =
        'diffuseColor*=mix(texture2D(map,vMapUv),texture2D(map,vMapUv+vParticleUv.zw-vParticleUv.xy),vTileBlend);';
      if (blendTiles) fragment = fragment.replace('#include <map_fragment>', `#ifdef USE_MAP\n${blended}\n#endif`);
      shader.fragmentShader = fragment;
    }
    shader.vertexShader = vertex;
  };
  material.customProgramCacheKey = () => ['emberwake', renderMode, blendTiles, source?.customProgramCacheKey()].join();
  return material;
}

function lit(look: Look): Surface {
  const source: Material = look.material;
  const material = patch(source.clone(), look, source);
  mirror(source, material);
  return { material, refresh: unchanged(look.material) };
}

function unlit(look: Look, shared: Shared): Surface {
  const { spec, material: source } = look;
  const material = new ShaderMaterial({ vertexShader: unlitVertex(), fragmentShader: unlitFragment(), clipping: true });
  const shading = applyState(material, look);
  const flags = {
    [spec.renderMode.toUpperCase()]: true,
    TEXTURED: Boolean(source.map),
    BLENDS_TILES: shading.blendsTiles,
    ROUND: look.isRound && (spec.renderMode === 'trail' ? 'vec2(0.,1.)' : '1.'),
    CUTS: shading.cuts,
    COLOR_AS_ALPHA: shading.colorAsAlpha,
    SOFT: shading.isSoft && (spec.rawColor ? 'rgba' : 'a'),
    RAW: spec.rawColor,
    GLOWS: shading.glows,
    PREMULTIPLIES: shading.premultiplies,
    SOLID: shading.isOpaque,
  };
  material.defines = flags;
  const tint = new Vector4(1, 1, 1, 1);
  const depthRange = new Vector4();
  const uniforms = (material.uniforms = {
    ...UniformsUtils.clone(UniformsLib.fog),
    map: { value: source.map },
    tileCount: tileCountOf(look),
    tint: { value: tint },
    cutoff: { value: 0 },
    ceiling: { value: 1 },
    depthTexture: { value: shared.depthTexture },
    depthRange: { value: depthRange },
    softFade: { value: new Vector2(spec.softNearFade, shading.softRate) },
  });
  // The shadow pass reads the map and the alpha test from the material.
  Object.assign(material, { map: source.map ?? null });

  material.onBeforeRender = (renderer, _scene, camera: Camera) => {
    // A byte target clamps a colour before blending it, which premultiplying has to repeat.
    const isBytes = (renderer.getRenderTarget()?.texture.type ?? UnsignedByteType) === UnsignedByteType;
    uniforms.ceiling.value = isBytes ? 1 : 6e4;
    const { near, far } = camera as PerspectiveCamera;
    uniforms.depthTexture.value = shared.depthTexture;
    depthRange.set(near, far, Number('isOrthographicCamera' in camera), Number(shared.depthTexture !== null));
    material.uniformsNeedUpdate = true;
  };
  const follow = (): void => {
    if (!spec.rawColor) tint.set(source.color?.r ?? 1, source.color?.g ?? 1, source.color?.b ?? 1, source.opacity);
    material.visible = spec.rawColor || source.visible;
    if (shading.cuts) uniforms.cutoff.value = material.alphaTest = source.alphaTest;
    material.clippingPlanes = source.clippingPlanes;
    material.clipIntersection = source.clipIntersection;
  };
  follow();
  const isCurrent = unchanged(source);
  return { material, refresh: look.isLive ? () => (follow(), isCurrent()) : () => true };
}

/** The materials of a batch for `WebGLRenderer`. */
export function glslSurface(look: Look, shared: Shared): Surface {
  if (look.kind === 'custom' && 'isNodeMaterial' in look.material) {
    refuse('material', look.material.type, "a node material needs the ParticleRenderer of 'emberwake/webgpu'");
  }
  const surface =
    look.kind === 'custom'
      ? { material: look.material, refresh: () => true }
      : look.kind === 'lit'
        ? lit(look)
        : unlit(look, shared);
  if (!look.spec.castShadow) return surface;
  return {
    ...surface,
    depthMaterial: patch(new MeshDepthMaterial(), look),
    distanceMaterial: patch(new MeshDistanceMaterial(), look),
  };
}
