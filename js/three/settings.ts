// Which of a material's settings a look takes, and how to tell that they have changed.
import { type Color, type Euler, type Material, MeshBasicMaterial } from 'three';
import type { EmitterLook } from '../core/index.js';
import type { Json } from '../shared/json.js';

export type Kind = 'unlit' | 'lit' | 'custom';

const NOT_SETTINGS =
  /^(uuid|name|type|version|defines|userData|forceSinglePass|_listeners|is[A-Z].*|on[A-Z].*|custom.*)$/;
/** Lit materials have these too, but mean something else by them. */
const BASIC_ONLY = /^(light|ao|env|specular)Map|^(combine|reflectivity|refractionRatio)$/;
/** All that three.quarks reads of an unlit material, and the clipping that is for the scene to decide. */
const QUARKS_TRAIL = /^(map|transparent|side|blending|blend(Src|Dst|Equation)|premultipliedAlpha|clip.*)$/;
const QUARKS_SPRITE = /^(alphaTest|depthTest)$/;

let blank: MeshBasicMaterial | undefined;

/** One with every setting at its default. Do not change it. */
export function blankMaterial(): MeshBasicMaterial {
  return (blank ??= new MeshBasicMaterial());
}

/** The names of a material's settings in the present three.js. A field with an underscore stands behind an accessor. */
export function settingsOf(material: Material): string[] {
  return Object.keys(material)
    .filter((field) => !NOT_SETTINGS.test(field))
    .map((field) => field.replace(/^_/, ''));
}

export function kindOf(material: Material, { renderMode, rawColor }: EmitterLook): Kind {
  if (!rawColor && ('isShaderMaterial' in material || 'isNodeMaterial' in material)) return 'custom';
  const isSimplyLit = 'isMeshLambertMaterial' in material || 'isMeshPhongMaterial' in material;
  return renderMode === 'mesh' && ('isMeshStandardMaterial' in material || (isSimplyLit && !rawColor))
    ? 'lit'
    : 'unlit';
}

/** The settings that an unlit look takes from its material. */
export function unlitSettingsOf(material: Material, { rawColor, renderMode }: EmitterLook): string[] {
  return settingsOf(blankMaterial()).filter((key) => {
    if (!(key in material)) return false;
    if (rawColor) return QUARKS_TRAIL.test(key) || (renderMode !== 'trail' && QUARKS_SPRITE.test(key));
    return 'isMeshBasicMaterial' in material || !BASIC_ONLY.test(key);
  });
}

/** A setting's value as text, which is the same for values that draw the same. */
export function settingText(material: Material, key: string): string {
  const value = Reflect.get(material, key) as { id?: number; toArray?(): unknown } | null;
  return String(value?.id ?? value?.toArray?.() ?? value);
}

/** Later edits of the source do not reach the target. Textures are shared. */
export function copySettings<Target extends Material>(source: Material, target: Target, keys: string[]): Target {
  for (const key of keys) {
    const value = Reflect.get(source, key) as Json | null;
    Reflect.set(target, key, value?.isColor || value?.isEuler ? (value as unknown as Color).clone() : value);
  }
  return target;
}

/** Makes the target read settings from the source, so that following edits costs a frame nothing. */
export function mirrorSettings(source: Material, target: Material, keys: string[]): void {
  for (const key of keys) {
    Object.defineProperty(target, key, {
      get: () => Reflect.get(source, key),
      set(value) {
        Reflect.set(source, key, value);
      },
      enumerable: true,
      configurable: true,
    });
  }
}

/** What {@link sameShader} and {@link sameValues} compare a material with later. */
export function snapshotOf(material: Material): MeshBasicMaterial {
  const keys = [...settingsOf(blankMaterial()), 'onBeforeCompile', 'onBeforeRender', 'version'];
  return copySettings(material, new MeshBasicMaterial(), keys);
}

// These two run every frame. A loop over names would take many times as long, and allocate for each fraction it read.

/** Compares the settings that a surface is built for. */
export function sameShader(a: MeshBasicMaterial, b: MeshBasicMaterial): boolean {
  return (
    a.version === b.version &&
    a.map === b.map &&
    a.alphaMap === b.alphaMap &&
    a.lightMap === b.lightMap &&
    a.aoMap === b.aoMap &&
    a.specularMap === b.specularMap &&
    a.envMap === b.envMap &&
    a.combine === b.combine &&
    a.blending === b.blending &&
    a.blendSrc === b.blendSrc &&
    a.blendDst === b.blendDst &&
    a.blendEquation === b.blendEquation &&
    a.blendSrcAlpha === b.blendSrcAlpha &&
    a.blendDstAlpha === b.blendDstAlpha &&
    a.blendEquationAlpha === b.blendEquationAlpha &&
    a.premultipliedAlpha === b.premultipliedAlpha &&
    a.transparent === b.transparent &&
    a.side === b.side &&
    a.depthTest === b.depthTest &&
    a.depthWrite === b.depthWrite &&
    a.fog === b.fog &&
    a.toneMapped === b.toneMapped &&
    a.vertexColors === b.vertexColors &&
    a.alphaHash === b.alphaHash &&
    a.alphaToCoverage === b.alphaToCoverage &&
    a.dithering === b.dithering &&
    a.precision === b.precision &&
    a.wireframe === b.wireframe &&
    a.onBeforeCompile === b.onBeforeCompile &&
    a.onBeforeRender === b.onBeforeRender
  );
}

const sameColor = (a?: Color, b?: Color): boolean => !a || !b || a.equals(b);
const sameTurn = (a?: Euler, b?: Euler): boolean => !a || !b || a.equals(b);

/** Compares the settings that a surface can follow as they change, where they have any effect. */
export function sameValues(a: MeshBasicMaterial, b: MeshBasicMaterial): boolean {
  return (
    sameColor(a.color, b.color) &&
    a.opacity === b.opacity &&
    a.alphaTest === b.alphaTest &&
    a.visible === b.visible &&
    a.colorWrite === b.colorWrite &&
    a.depthFunc === b.depthFunc &&
    a.shadowSide === b.shadowSide &&
    a.allowOverride === b.allowOverride &&
    a.clippingPlanes === b.clippingPlanes &&
    sameColor(a.blendColor, b.blendColor) &&
    a.blendAlpha === b.blendAlpha &&
    a.polygonOffset === b.polygonOffset &&
    (!a.polygonOffset ||
      (a.polygonOffsetFactor === b.polygonOffsetFactor && a.polygonOffsetUnits === b.polygonOffsetUnits)) &&
    a.stencilWrite === b.stencilWrite &&
    (!a.stencilWrite ||
      (a.stencilWriteMask === b.stencilWriteMask &&
        a.stencilFunc === b.stencilFunc &&
        a.stencilRef === b.stencilRef &&
        a.stencilFuncMask === b.stencilFuncMask &&
        a.stencilFail === b.stencilFail &&
        a.stencilZFail === b.stencilZFail &&
        a.stencilZPass === b.stencilZPass)) &&
    (!a.wireframe || a.wireframeLinewidth === b.wireframeLinewidth) &&
    (!a.lightMap || a.lightMapIntensity === b.lightMapIntensity) &&
    (!a.aoMap || a.aoMapIntensity === b.aoMapIntensity) &&
    (!a.envMap ||
      (a.reflectivity === b.reflectivity &&
        a.refractionRatio === b.refractionRatio &&
        sameTurn(a.envMapRotation, b.envMapRotation)))
  );
}
