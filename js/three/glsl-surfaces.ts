import {
  type IUniform,
  type Material,
  MeshBasicMaterial,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  type PerspectiveCamera,
  RGBADepthPacking,
  UnsignedByteType,
  Vector3,
  Vector4,
} from 'three';
import { refuse } from '../shared/refuse.js';
import { type Patch, patchFragment, patchVertex } from './glsl-patch.js';
import type { Look } from './look.js';
import {
  type Backend,
  type Shared,
  type Surface,
  setUpLit,
  setUpUnlit,
  shaderWatch,
  windingMatters,
  wrapsTiles,
} from './surface.js';

type Uniforms = Record<string, IUniform>;

const LARGEST_HALF_FLOAT = 6e4;
const viewDepth = /* @__PURE__ */ new Vector3();

/** Makes one of three.js' own materials draw particles. The user's hook, from `source`, sees the result. */
function patch<Patched extends Material>(
  material: Patched,
  plan: Patch,
  uniforms: Uniforms,
  source?: Material,
): Patched {
  material.onBeforeCompile = (shader, renderer) => {
    const apply = (): void => {
      const { vertexShader, fragmentShader } = shader;
      if (!vertexShader.includes('vParticleUv')) shader.vertexShader = patchVertex(vertexShader, plan);
      if (!fragmentShader.includes('vParticleUv')) shader.fragmentShader = patchFragment(fragmentShader, plan);
      Object.assign(shader.uniforms, uniforms);
    };
    apply();
    source?.onBeforeCompile(shader, renderer);
    // A hook may have put in a whole shader of its own.
    apply();
  };
  const key = JSON.stringify(plan);
  material.customProgramCacheKey = () => key + source?.customProgramCacheKey();
  return Object.assign(material, { uniforms });
}

function lit(look: Look, plan: Patch, uniforms: Uniforms): Material {
  const source: Material = look.material;
  const material = new (source.constructor as typeof Material)();
  setUpLit(material, look);
  material.onBeforeRender = source.onBeforeRender.bind(source);
  return patch(material, plan, uniforms, source);
}

function unlit(look: Look, plan: Patch, uniforms: Uniforms, shared: Shared): Material {
  const material = new MeshBasicMaterial();
  const { softRate, ...shading } = setUpUnlit(material, look);
  const source = look.isLive && !plan.isRaw ? look.material : undefined;
  if (source?.defines) material.defines = { ...source.defines };
  const own = {
    particleTint: { value: new Vector4(...material.color, material.opacity) },
    particleCeiling: { value: 1 },
    particleDepth: { value: shared.depthTexture },
    particleDepthRange: { value: new Vector4() },
    particleFade: { value: new Vector3(look.spec.softNearFade, softRate, 1) },
  };
  material.onBeforeRender = (renderer, scene, camera, geometry, object, group) => {
    source?.onBeforeRender(renderer, scene, camera, geometry, object, group);
    const { color, opacity } = material;
    own.particleTint.value.set(color.r, color.g, color.b, opacity);
    // A byte target clamps a colour before blending it, which premultiplying has to repeat.
    const isBytes = (renderer.getRenderTarget()?.texture.type ?? UnsignedByteType) === UnsignedByteType;
    own.particleCeiling.value = isBytes ? 1 : LARGEST_HALF_FLOAT;
    if (!shading.isSoft) return;
    const { near, far, matrixWorldInverse } = camera as PerspectiveCamera;
    const { elements } = matrixWorldInverse;
    own.particleDepth.value = shared.depthTexture;
    own.particleDepthRange.value.set(near, far, Number('isOrthographicCamera' in camera), shared.depthTexture ? 1 : 0);
    own.particleFade.value.z = viewDepth.set(elements[2], elements[6], elements[10]).length();
  };
  return patch(material, { ...plan, blendsTiles: shading.blendsTiles, shading }, { ...own, ...uniforms }, source);
}

function surfaceOf(look: Look, shared: Shared): Surface {
  const { spec, kind, isRound } = look;
  const isRaw = spec.rawColor && kind === 'unlit';
  const plan = { mode: spec.renderMode, isRound, isRaw, blendsTiles: spec.blendTiles };
  const sheet = isRound ? new Vector3(1, 1) : new Vector3(spec.uTileCount, spec.vTileCount);
  const uniforms = {
    particleSplits: { value: 0 },
    particleSheet: {
      get value() {
        return sheet.setZ(Number(wrapsTiles(material as MeshBasicMaterial)));
      },
    },
  };
  const material: Material =
    kind === 'custom'
      ? look.material
      : kind === 'lit'
        ? lit(look, plan, uniforms)
        : unlit(look, plan, uniforms, shared);
  return {
    material,
    // Even a batch that casts no shadow needs these: scenes turn `castShadow` on for every mesh that they find.
    depthMaterial: patch(new MeshDepthMaterial({ depthPacking: RGBADepthPacking }), plan, uniforms),
    distanceMaterial: patch(new MeshDistanceMaterial(), plan, uniforms),
    splits: windingMatters(look, material) ? uniforms.particleSplits : undefined,
    refresh: kind === 'custom' ? () => true : shaderWatch(look),
  };
}

/** The materials for `WebGLRenderer`. */
export const glslBackend: Backend = {
  check({ kind, material }) {
    if (kind === 'custom' && 'isNodeMaterial' in material) {
      refuse('material', material.type, "a node material needs the ParticleRenderer of 'emberwake/webgpu'");
    }
  },
  surfaceOf,
};
