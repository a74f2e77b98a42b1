import {
  AddEquation,
  AdditiveBlending,
  type BlendingDstFactor,
  type BlendingSrcFactor,
  type Camera,
  ClampToEdgeWrapping,
  CustomBlending,
  DoubleSide,
  DstColorFactor,
  FrontSide,
  type Material,
  type MeshBasicMaterial,
  MultiplyBlending,
  NoBlending,
  NormalBlending,
  type Object3D,
  OneFactor,
  OneMinusSrcAlphaFactor,
  OneMinusSrcColorFactor,
  type Scene,
  SrcAlphaFactor,
  SrcColorFactor,
  SubtractiveBlending,
  type Texture,
  type WebGLRenderer,
  ZeroFactor,
} from 'three';
import type { Look } from './look.js';
import { copySettings, mirrorSettings, sameShader, settingsOf, snapshotOf, unlitSettingsOf } from './settings.js';

/** What the renderer lends to every material. */
export interface Shared extends Object3D {
  depthTexture: Texture | null;
  sceneDepth: boolean;
}

/** The materials of one batch, made by the GLSL or the TSL backend. */
export interface Surface {
  material: Material;
  /** For WebGL's shadow passes. */
  depthMaterial?: Material;
  distanceMaterial?: Material;
  /**
   * Only where a mirrored particle's winding matters. At 1, a mesh whose matrix mirrors draws only the mirrored
   * particles, and any other mesh only the rest.
   */
  splits?: { value: number };
  /** The mesh calls it, since three.js 0.166 and 0.167 never call a material's `onBeforeRender`. */
  beforeRender?(renderer: WebGLRenderer, camera: Camera, scene: Scene): void;
  /** What else is freed with the materials. */
  owned?: { dispose(): void }[];
  /** Picks up changes to the source material and the shared values. False if it must be built anew. */
  refresh(): boolean;
}

export interface Backend {
  /** Throws if it cannot draw the look, and warns of settings that it cannot follow. */
  check(look: Look): void;
  surfaceOf(look: Look, shared: Shared): Surface;
}

/** What an unlit shader does besides sampling. Both backends follow it. */
export interface Shading {
  blendsTiles: boolean;
  colorAsAlpha: boolean;
  isSoft: boolean;
  /** The reciprocal of the distance over which a soft particle fades in. */
  softRate: number;
  premultiplies: boolean;
  /** It only adds light: fog fades it to nothing, and its alpha is its brightness, which a transparent canvas needs. */
  glows: boolean;
  isOpaque: boolean;
}

/** The settings of an unlit surface that are worked out from the source's, and so cannot mirror them. */
const DERIVED = /^(blending|blend(Src|Dst|Equation).*|premultipliedAlpha|side|depthWrite|vertexColors)$/;

/** A flat shape that is turned to the camera has no back to cull, only a winding that any mirror reverses. */
function showsOneFace({ spec: { renderMode }, geometry }: Look): boolean {
  if (renderMode === 'trail') return true;
  if (renderMode === 'mesh' || renderMode === 'horizontal') return false;
  const { position } = geometry.attributes;
  for (let vertex = 0; vertex < position.count; vertex++) {
    if (position.getZ(vertex) !== 0) return false;
  }
  return true;
}

/** Gives a blank basic material the settings of an unlit look, and returns what its shader must do to match. */
export function setUpUnlit(target: MeshBasicMaterial, look: Look): Shading {
  const { material: source, spec } = look;
  const { rawColor } = spec;
  const keys = unlitSettingsOf(source, spec);
  copySettings(source, target, keys);
  if (look.isLive) {
    const followed = keys.filter((key) => !DERIVED.test(key));
    mirrorSettings(source, target, followed);
  }
  if (rawColor) target.fog = false;
  if (target.side === FrontSide && showsOneFace(look)) target.side = DoubleSide;
  target.depthWrite = look.writesDepth;
  target.vertexColors &&= look.geometry.hasAttribute('color') && spec.renderMode !== 'trail';
  // Without this, a transparent double-sided material takes two draw calls.
  target.forceSinglePass = true;

  if (look.refracts) {
    // It replaces what is behind it, which must be drawn first, and leaves a transparent canvas as transparent.
    Object.defineProperty(target, 'transparent', { value: true, writable: true });
    const alphaFactors = { blendSrcAlpha: ZeroFactor, blendDstAlpha: OneFactor };
    const factors = { blendSrc: SrcAlphaFactor, blendDst: OneMinusSrcAlphaFactor, ...alphaFactors };
    Object.assign(target, factors, { blending: CustomBlending, premultipliedAlpha: false, depthWrite: false });
  }

  const isQuarksTrail = rawColor && spec.renderMode === 'trail';
  if (isQuarksTrail && target.blending === NoBlending) target.blending = AdditiveBlending;
  return {
    blendsTiles: spec.blendTiles && !isQuarksTrail,
    colorAsAlpha: look.colorAsAlpha && !isQuarksTrail,
    isSoft: spec.softParticles && !isQuarksTrail,
    softRate: 1 / (spec.softFarFade - spec.softNearFade || 1e-6),
    ...spellOutBlending(target, rawColor),
  };
}

/** The two renderers differ in what they do for the named modes, so these become factors. */
function spellOutBlending(target: Material, rawColor: boolean): Pick<Shading, 'premultiplies' | 'glows' | 'isOpaque'> {
  const { blending, transparent, premultipliedAlpha } = target;
  const isOpaque = blending === NoBlending || (blending === NormalBlending && !transparent);
  const use = (...[blendSrc, blendDst, blendSrcAlpha, blendDstAlpha]: [BlendingSrcFactor, ...BlendingDstFactor[]]) => {
    const equations = { blendEquation: AddEquation, blendEquationAlpha: null };
    Object.assign(target, { blendSrc, blendDst, blendSrcAlpha, blendDstAlpha }, equations);
  };
  let premultiplies = !rawColor;
  if (blending === AdditiveBlending) {
    premultiplies ||= !premultipliedAlpha;
    use(OneFactor, OneFactor, OneFactor, OneFactor);
  } else if (blending === SubtractiveBlending) use(ZeroFactor, OneMinusSrcColorFactor, ZeroFactor, OneFactor);
  else if (blending === MultiplyBlending) {
    if (premultiplies || premultipliedAlpha) use(DstColorFactor, OneMinusSrcAlphaFactor, ZeroFactor, OneFactor);
    else use(ZeroFactor, SrcColorFactor, ZeroFactor, OneFactor);
  } else {
    premultiplies &&= premultipliedAlpha && !isOpaque;
    if (blending !== CustomBlending)
      use(premultipliedAlpha ? OneFactor : SrcAlphaFactor, OneMinusSrcAlphaFactor, OneFactor, OneMinusSrcAlphaFactor);
  }
  target.blending = isOpaque ? NoBlending : CustomBlending;
  target.premultipliedAlpha = false;
  return { premultiplies, glows: blending === AdditiveBlending, isOpaque: isOpaque && !target.alphaToCoverage };
}

/** Makes a blank lit material follow that of a lit look. */
export function setUpLit(target: Material, { material: source }: Look): void {
  mirrorSettings(source, target, settingsOf(source));
  target.forceSinglePass = true;
  target.defines = { ...target.defines, ...source.defines };
}

/** Returns a check that is true until the look's material changes in a way that its surface was built for. */
export function shaderWatch({ material, isLive }: Look): () => boolean {
  if (!isLive) return () => true;
  const seen = snapshotOf(material);
  return () => sameShader(material, seen);
}

/** A material that is not transparent is drawn among the solid things, and would have their depth copied half done. */
export function usesSceneDepth({ sceneDepth, depthTexture }: Shared, { transparent }: Material): boolean {
  return sceneDepth && !depthTexture && transparent;
}

export function windingMatters({ kind, spec }: Look, { side }: Material): boolean {
  return kind === 'lit' || (kind === 'unlit' && spec.renderMode !== 'trail' && side !== DoubleSide);
}

/** Whether frames past the end of a sheet start over. Otherwise the last is held, as the texture's edge would be. */
export function wrapsTiles({ map, alphaMap }: Pick<MeshBasicMaterial, 'map' | 'alphaMap'>, look: Look): boolean {
  return ((map ?? alphaMap ?? look.sixWayMaps?.[0])?.wrapT ?? ClampToEdgeWrapping) !== ClampToEdgeWrapping;
}
