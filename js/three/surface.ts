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
  alphaTest: number;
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
  const { material, record } = look;
  const { rawColor } = record;
  const { transparent, side, premultipliedAlpha } = material;
  const isTrail = record.renderMode === 'trail';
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
    blendsTiles: record.blendTiles && !isQuarksTrail,
    alphaTest: isQuarksTrail ? 0 : material.alphaTest,
    colorAsAlpha: look.colorAsAlpha && !isQuarksTrail,
    isSoft: record.softParticles && !isQuarksTrail,
    softRate: 1 / (record.softFarFade - record.softNearFade || 1e-6),
    premultiplies,
    glows: blending === AdditiveBlending,
    isOpaque,
  };
}

/** Returns a check that is true until the source material changes in a way that its shader or state depends on. */
export function unchanged({ material }: Look): () => boolean {
  const { version, map, blending } = material;
  return () => material.version === version && material.map === map && material.blending === blending;
}

/** Returns a function that gives a lit copy the present settings of its source. Colours and textures are shared. */
export function mirror(source: Material, copy: Material): () => void {
  const own =
    /^(uuid|type|version|defines|userData|forceSinglePass|_listeners|is[A-Z].*|on[A-Z].*|customProgramCacheKey)$/;
  // A key with an underscore stands behind an accessor, which must be used so that the shader is rebuilt.
  const keys = Object.keys(source)
    .filter((key) => !own.test(key))
    .map((key) => key.replace(/^_/, ''));
  const [from, to] = [source, copy] as unknown as Record<string, unknown>[];
  copy.forceSinglePass = true;
  const follow = (): void => {
    for (let index = 0; index < keys.length; index++)
      if (to[keys[index]] !== from[keys[index]]) to[keys[index]] = from[keys[index]];
  };
  follow();
  return follow;
}
