import {
  type IUniform,
  type Material,
  MeshBasicMaterial,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  MeshLambertMaterial,
  type PerspectiveCamera,
  RGBADepthPacking,
  type Texture,
  UnsignedByteType,
  Vector3,
  Vector4,
} from 'three';
import { refuse } from '../shared/refuse.js';
import { glslFeatures } from './glsl-features.js';
import { type Patch, isPatched, patchFragment, patchVertex } from './glsl-patch.js';
import type { Look } from './look.js';
import { SceneCopies } from './scene-copy.js';
import {
  type Backend,
  type Shared,
  type Surface,
  setUpLit,
  setUpUnlit,
  shaderWatch,
  usesSceneDepth,
  windingMatters,
  wrapsTiles,
} from './surface.js';

type Uniforms = Record<string, IUniform>;
type ColorPass = Pick<Surface, 'material' | 'beforeRender'>;

const MATERIAL_COLOR = 'vec4( diffuse, opacity )';
const LARGEST_HALF_FLOAT = 6e4;
const viewDepth = /* @__PURE__ */ new Vector3();
const copiesOf = new WeakMap<Shared, Record<'colors' | 'depths', SceneCopies>>();

/** Where a shader finds the scene's depth. */
const enum DepthSource {
  None,
  Given,
  Copied,
}

/** Makes one of three.js' own materials draw particles. The user's hooks, from `source`, see the result. */
function patch(material: Material, plan: Patch, uniforms: Uniforms, source?: Material): Material {
  material.onBeforeCompile = (shader, renderer) => {
    const apply = (): void => {
      const { vertexShader, fragmentShader } = shader;
      if (!isPatched(vertexShader)) shader.vertexShader = patchVertex(vertexShader, plan);
      if (!isPatched(fragmentShader)) shader.fragmentShader = patchFragment(fragmentShader, plan);
      Object.assign(shader.uniforms, uniforms);
    };
    apply();
    source?.onBeforeCompile(shader, renderer);
    // A hook may have put in a whole shader of its own.
    apply();
    if (plan.shading) shader.fragmentShader = shader.fragmentShader.replace(MATERIAL_COLOR, 'particleTint');
  };
  const key = JSON.stringify(plan);
  material.customProgramCacheKey = () => key + source?.customProgramCacheKey();
  if (source) material.onBeforeRender = source.onBeforeRender.bind(source);
  return material;
}

function lit(look: Look, plan: Patch, uniforms: Uniforms): ColorPass {
  const source: Material = look.material;
  const material = new (source.constructor as typeof Material)();
  setUpLit(material, look);
  return { material: patch(material, plan, uniforms, source) };
}

function unlit(look: Look, plan: Patch, uniforms: Uniforms, shared: Shared): ColorPass {
  const material = look.spec.lit
    ? (new MeshLambertMaterial() as Material as MeshBasicMaterial)
    : new MeshBasicMaterial();
  const copies = copiesOf.get(shared) ?? {
    colors: new SceneCopies(shared, false),
    depths: new SceneCopies(shared, true),
  };
  copiesOf.set(shared, copies);
  const { softRate, ...shading } = setUpUnlit(material, look);
  const source = look.isLive && !plan.isRaw ? look.material : undefined;
  if (source?.defines) material.defines = { ...source.defines };
  const tint = new Vector4();
  const own = {
    particleTint: {
      get value() {
        const { color, opacity } = material;
        return tint.set(color.r, color.g, color.b, opacity);
      },
    },
    particleCeiling: { value: 1 },
    particleDepth: { value: shared.depthTexture },
    particleDepthRange: { value: new Vector4() },
    particleScene: { value: null as Texture | null },
    particleView: { value: new Vector4() },
    particleFade: { value: new Vector3(look.spec.softNearFade, softRate, 1) },
  };
  patch(material, { ...plan, blendsTiles: shading.blendsTiles, shading }, { ...own, ...uniforms }, source);
  return {
    material: Object.assign(material, { uniforms: own }),
    beforeRender(renderer, camera, scene) {
      // A byte target clamps a colour before blending it, which premultiplying has to repeat.
      const isBytes = (renderer.getRenderTarget()?.texture.type ?? UnsignedByteType) === UnsignedByteType;
      own.particleCeiling.value = isBytes ? 1 : LARGEST_HALF_FLOAT;
      if (look.refracts) {
        const { target, view } = copies.colors.take(renderer, scene, camera);
        own.particleScene.value = target.texture;
        own.particleView.value = view;
      }
      if (!shading.isSoft) return;
      const { near, far, matrixWorldInverse } = camera as PerspectiveCamera;
      const { elements } = matrixWorldInverse;
      const { depthTexture } = shared;
      const copy = usesSceneDepth(shared, material) ? copies.depths.take(renderer, scene, camera) : undefined;
      if (copy) own.particleView.value = copy.view;
      own.particleDepth.value = copy?.target.depthTexture ?? depthTexture;
      const depthSource = copy ? DepthSource.Copied : depthTexture ? DepthSource.Given : DepthSource.None;
      own.particleDepthRange.value.set(near, far, Number('isOrthographicCamera' in camera), depthSource);
      own.particleFade.value.z = viewDepth.set(elements[2], elements[6], elements[10]).length();
    },
  };
}

function surfaceOf(look: Look, shared: Shared): Surface {
  const { spec, kind, isRound } = look;
  const isRaw = spec.rawColor && kind === 'unlit';
  const owned: Texture[] = [];
  const planOf = (isShadow: boolean, values: Uniforms): Patch => {
    const features = kind === 'custom' ? {} : glslFeatures(look, isShadow, values, owned);
    return { mode: look.shapeMode, isRound, isRaw, blendsTiles: spec.blendTiles, features, isShadow };
  };
  const sheet = isRound ? new Vector3(1, 1) : new Vector3(spec.uTileCount, spec.vTileCount);
  const uniforms = {
    particleSplits: { value: 0 },
    particleSheet: {
      get value() {
        return sheet.setZ(Number(wrapsTiles(pass.material as MeshBasicMaterial, look)));
      },
    },
  };
  const shadowUniforms = { ...uniforms };
  const shadowPlan = planOf(true, shadowUniforms);
  const pass: ColorPass =
    kind === 'custom'
      ? { material: look.material }
      : (kind === 'lit' ? lit : unlit)(look, planOf(false, uniforms), uniforms, shared);
  return {
    ...pass,
    // Even a batch that casts no shadow needs these: scenes turn `castShadow` on for every mesh that they find.
    depthMaterial: patch(new MeshDepthMaterial({ depthPacking: RGBADepthPacking }), shadowPlan, shadowUniforms),
    distanceMaterial: patch(new MeshDistanceMaterial(), shadowPlan, shadowUniforms),
    owned,
    splits: windingMatters(look, pass.material) ? uniforms.particleSplits : undefined,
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
