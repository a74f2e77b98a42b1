// Gives a material that has a look's settings the particle's colour and tile, and the features' stages.
import * as TSL from 'three/tsl';
import type { NodeBuilder, NodeMaterial, Texture, TextureNode } from 'three/webgpu';
import { tslThreshold } from '../three/features/dither.js';
import { tslTransformed } from '../three/features/sampling.js';
import type { Features } from './features.js';
import type { Float, Vec2, Vec3, Vec4 } from './view.js';

const {
  Fn,
  float,
  materialColor,
  materialNormal,
  materialOpacity,
  mix,
  replaceDefaultUV,
  smoothstep,
  texture,
  uv,
  varying,
  vec2,
  vec4,
} = TSL;

function texelOf(features: Features, blendsTiles: boolean): Vec4 {
  const { look, vertex, maps } = features;
  const { spec, kind } = look;
  const shift = features.has('mapShift') ? features.run('mapShift', vec2(0)) : undefined;
  const { spot, present, next, share } = features.varyings;
  const shifted = (place: Vec2): Vec2 => (shift ? place.add(shift) : place);
  // Transforming at the vertices is cheaper, but takes varyings for each texture.
  const sharesPlaces = features.lighting !== undefined || Boolean(maps.map && maps.alphaMap);
  const sample = (sheet: Texture): Vec4 => {
    const transformed = (place: Vec2): Vec2 =>
      spec.rawColor && kind === 'unlit' ? place : tslTransformed(features, sheet, place);
    const at = (tile: Float, shared: Vec2): Vec4 => {
      if (sharesPlaces && !sheet.channel) return texture(sheet, shifted(transformed(shared)));
      return texture(
        sheet,
        shifted(varying(transformed(sheet.channel > 0 ? uv(sheet.channel) : features.sheetUv(tile)))),
      );
    };
    const first = at(vertex.tile.floor(), present);
    return blendsTiles ? mix(first, at(vertex.tile.ceil(), next), share) : first;
  };

  let texel: Vec4 = maps.map ? sample(maps.map) : vec4(1);
  if (maps.alphaMap) texel = texel.mul(vec4(1, 1, 1, sample(maps.alphaMap).g));
  if (!look.isRound) return texel;
  const axes = vec2(look.isRibbon ? 0 : 1, 1);
  const fromCenter = shifted(spot).sub(0.5).mul(axes).length();
  return vec4(1, 1, 1, smoothstep(0, 0.5, fromCenter).oneMinus());
}

function addFade(material: NodeMaterial, features: Features, color: Vec4): void {
  const shown = (isShadow: boolean) => features.run('fade', float(1), isShadow).greaterThan(tslThreshold(features));
  material.opacityNode = Fn(() => {
    if (!features.look.isOpaque) return materialOpacity.mul(features.run('fade', float(1)));
    shown(false).not().discard();
    return materialOpacity;
  })();
  if ('maskShadowNode' in material) {
    material.maskShadowNode = shown(true);
    return;
  }
  // Before three.js had that mask, its shadow pass always read the colour node.
  (material as NodeMaterial).colorNode = Fn((builder: NodeBuilder) => {
    if (!('isShadowPassMaterial' in builder.material!)) return color;
    // It also thinned a shadow by the alpha in the shadow map, so the pixels that are left out count twice.
    features.run('fade', float(1), true).sqrt().lessThanEqual(tslThreshold(features)).discard();
    return features.look.spec.lit && !features.look.isOpaque ? vec4(1) : color;
  })();
}

export function paint(material: NodeMaterial, features: Features, blendsTiles: boolean): void {
  const { look, vertex } = features;
  const { texel, tint } = features.run('texel', { texel: texelOf(features, blendsTiles), tint: varying(vertex.color) });
  features.color = texel.mul(tint);
  const color = vec4(materialColor as unknown as Vec4).mul(features.color);
  material.colorNode = color;
  // The colour node has these two now. The shadow pass would stretch their whole sheet over each particle.
  for (const key of ['map', 'alphaMap']) Object.defineProperty(material, key, { value: null });
  if (features.has('fade')) addFade(material, features, color);
  if (features.has('light')) {
    const { setupLighting } = material;
    material.setupLighting = (builder) => features.run('light', setupLighting.call(material, builder) as Vec3);
  }

  if (look.spec.uTileCount * look.spec.vTileCount === 1 && !features.has('sheetUv') && !features.has('shapeUv')) return;
  const tiled = features.varyings.present;
  const isSheet = (node: TextureNode): boolean => !('isCubeTextureNode' in node) && !node.value.channel;
  const uvOf = (node: unknown): Vec2 => (isSheet(node as TextureNode) ? tiled : null) as Vec2;
  material.contextNode = replaceDefaultUV(uvOf);
  // three.js works out normals outside of that context.
  if (look.kind === 'lit') material.normalNode = replaceDefaultUV(uvOf, materialNormal);
}
