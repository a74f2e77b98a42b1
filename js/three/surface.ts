import {
  AdditiveBlending,
  type BlendingDstFactor,
  type BlendingSrcFactor,
  CustomBlending,
  DstColorFactor,
  type Material,
  MultiplyBlending,
  NoBlending,
  NormalBlending,
  OneFactor,
  OneMinusSrcAlphaFactor,
  OneMinusSrcColorFactor,
  SrcAlphaFactor,
  SrcColorFactor,
  SubtractiveBlending,
  type Texture,
  ZeroFactor,
} from 'three';
import type { Look } from './look.js';

/** What the renderer lends to every material. */
export interface Shared {
  depthTexture: Texture | null;
}

/** The materials of one batch, made by the GLSL or the TSL backend. */
export interface Surface {
  material: Material;
  /** For WebGL's shadow passes. */
  depthMaterial?: Material;
  distanceMaterial?: Material;
  /** Picks up changes to the source material and the shared values. False if it must be built anew. */
  refresh(): boolean;
}

export type SurfaceFactory = (look: Look, shared: Shared) => Surface;

/** What an unlit shader does besides sampling. Both backends follow it. */
export interface Shading {
  blendsTiles: boolean;
  cuts: boolean;
  colorAsAlpha: boolean;
  isSoft: boolean;
  /** The reciprocal of the distance over which a soft particle fades in. */
  softRate: number;
  premultiplies: boolean;
  /** It only adds light: fog fades it to nothing, and its alpha is its brightness, which a transparent canvas needs. */
  glows: boolean;
  isOpaque: boolean;
}

/** Sets the state of an unlit material, and returns what its shader must do to match. */
export function applyState(target: Material, look: Look): Shading {
  const { material, spec } = look;
  const { rawColor } = spec;
  const { transparent, side, premultipliedAlpha } = material;
  const isTrail = spec.renderMode === 'trail';
  const isQuarksTrail = rawColor && isTrail;
  const blending = isQuarksTrail && material.blending === NoBlending ? AdditiveBlending : material.blending;
  const isOpaque = blending === NoBlending || (blending === NormalBlending && !transparent);
  const depthWrite = !transparent && (rawColor || material.depthWrite);
  // Without forceSinglePass, a transparent double-sided material takes two draw calls.
  Object.assign(target, { transparent, side, depthWrite, forceSinglePass: true, fog: !rawColor && material.fog });
  target.depthTest = isQuarksTrail || material.depthTest;
  target.toneMapped = rawColor || material.toneMapped;

  // Factors are spelled out, because the two renderers differ in what they do for the named modes.
  target.blending = isOpaque ? NoBlending : CustomBlending;
  const use = (
    ...[blendSrc, blendDst, blendSrcAlpha, blendDstAlpha]: [BlendingSrcFactor, ...BlendingDstFactor[]]
  ): void => void Object.assign(target, { blendSrc, blendDst, blendSrcAlpha, blendDstAlpha });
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
    else {
      const { blendSrc, blendDst, blendEquation, blendSrcAlpha, blendDstAlpha, blendEquationAlpha } = material;
      Object.assign(
        target,
        { blendSrc, blendDst, blendEquation },
        !rawColor && { blendSrcAlpha, blendDstAlpha, blendEquationAlpha },
      );
    }
  }
  return {
    blendsTiles: spec.blendTiles && !isQuarksTrail,
    cuts: material.alphaTest > 0 && !isQuarksTrail,
    colorAsAlpha: look.colorAsAlpha && !isQuarksTrail,
    isSoft: spec.softParticles && !isQuarksTrail,
    softRate: 1 / (spec.softFarFade - spec.softNearFade || 1e-6),
    premultiplies,
    glows: blending === AdditiveBlending,
    isOpaque,
  };
}

/** Makes a lit copy read its settings from its source, so that following edits costs a frame nothing. */
export function mirror(source: Material, copy: Material): void {
  const own =
    /^(uuid|type|version|defines|userData|forceSinglePass|_listeners|is[A-Z].*|on[A-Z].*|customProgramCacheKey)$/;
  for (const field of Object.keys(source)) {
    if (own.test(field)) continue;
    // A field with an underscore stands behind an accessor.
    const key = field.replace(/^_/, '');
    Object.defineProperty(copy, key, {
      get: () => Reflect.get(source, key),
      set(value) {
        Reflect.set(source, key, value);
      },
      enumerable: true,
    });
  }
  copy.forceSinglePass = true;
  copy.defines = { ...copy.defines, ...source.defines };
}
