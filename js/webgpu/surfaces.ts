import {
  Fn,
  cameraFar,
  cameraNear,
  diffuseColor,
  float,
  logarithmicDepthToViewZ,
  materialColor,
  mix,
  normalLocal,
  orthographicDepthToViewZ,
  perspectiveDepthToViewZ,
  positionView,
  reference,
  replaceDefaultUV,
  sRGBTransferEOTF,
  screenUV,
  smoothstep,
  tangentGeometry,
  tangentLocal,
  texture,
  uniform,
  varying,
  vec2,
  vec4,
} from 'three/tsl';
import {
  MeshLambertNodeMaterial,
  MeshPhongNodeMaterial,
  MeshPhysicalNodeMaterial,
  MeshStandardNodeMaterial,
  type Node,
  type NodeBuilder,
  NodeMaterial,
  SRGBColorSpace,
  type Texture,
  Vector4,
} from 'three/webgpu';
import { refuse } from '../shared/refuse.js';
import { type Look, unchanged } from '../three/look.js';
import { type Shading, type Shared, type Surface, applyState, mirror } from '../three/surface.js';
import { type ParticleVertex, meshDirection, meshNormal, particleVertex, perspective, tileUv } from './vertex.js';

type Vec4 = Node<'vec4'>;

/** The texel of the particle's tile, blended into the next tile's if asked. */
function sampleTiles(map: Texture, { spec }: Look, vertex: ParticleVertex, blends: boolean): Vec4 {
  const at = (tile: Node<'float'>): Vec4 => texture(map, varying(tileUv(spec, vertex.uv, tile)));
  return blends
    ? mix(at(vertex.tile.floor()), at(vertex.tile.ceil()), varying(vertex.tile.fract()))
    : at(vertex.tile.floor());
}

/** From 0 where the particle meets the scene to 1 well in front of it. */
function softFade(depthTexture: Texture, look: Look, shading: Shading, isLogarithmic: boolean): Node<'float'> {
  const depth = texture(depthTexture, screenUV).x;
  const inPerspective = (isLogarithmic ? logarithmicDepthToViewZ : perspectiveDepthToViewZ)(
    depth,
    cameraNear,
    cameraFar,
  );
  const sceneZ = mix(orthographicDepthToViewZ(depth, cameraNear, cameraFar), inPerspective, perspective());
  return positionView.z.sub(sceneZ).sub(look.spec.softNearFade).mul(shading.softRate).saturate();
}

class UnlitMaterial extends NodeMaterial {
  shading!: Shading;
  particleColorNode!: Vec4;

  /** A `fragmentNode` would do, but fails in a pass with several render targets. */
  override setupDiffuseColor(): void {
    diffuseColor.assign(this.particleColorNode);
  }

  /** Fog and then the blend's own arithmetic, which must come in this order. */
  override setupOutput(builder: NodeBuilder, color: Vec4): Node {
    const { glows, premultiplies, isOpaque } = this.shading;
    // The scene has one fog node, which would be evaluated only once if it were not isolated.
    const fogged = (input: Vec4): Vec4 =>
      vec4(Fn(() => super.setupOutput(builder, input) as Vec4)().isolate() as unknown as Vec4).toVar();
    let rgb = fogged(color).rgb;
    // Light fades to nothing in fog, so the fog's own colour is taken back out.
    if (glows && this.fog) rgb = rgb.sub(fogged(vec4(0)).rgb).max(0);
    const alpha = color.a.saturate();
    if (premultiplies) rgb = rgb.mul(alpha);
    // The renderer encodes the whole frame to sRGB, which three.quarks's colours must come through unchanged.
    if (this.userData.rawColor && builder.renderer.outputColorSpace === SRGBColorSpace)
      rgb = sRGBTransferEOTF(rgb) as Node<'vec3'>;
    return vec4(rgb, glows ? rgb.r.max(rgb.g).max(rgb.b).saturate() : isOpaque ? float(1) : alpha);
  }

  override customProgramCacheKey(): string {
    return super.customProgramCacheKey() + JSON.stringify([this.shading, this.userData]);
  }
}

function unlit(look: Look, shared: Shared): Surface {
  const { spec, material: source } = look;
  const material = new UnlitMaterial();
  const shading = (material.shading = applyState(material, look));
  const vertex = particleVertex(spec.renderMode);
  const tint = uniform(new Vector4(1, 1, 1, 1));
  const cutoff = uniform(0);
  const { depthTexture } = shared;
  material.userData.rawColor = spec.rawColor;
  material.positionNode = vertex.position;
  // Only the shadow pass reads these two. The oldest three.js takes a missing `map` for a texture.
  Object.assign(material, { map: null });
  if (source.map && shading.cuts) material.colorNode = sampleTiles(source.map, look, vertex, false);
  material.particleColorNode = Fn((builder: NodeBuilder) => {
    const color = varying(vertex.color).mul(tint).toVar();
    if (source.map) color.mulAssign(sampleTiles(source.map, look, vertex, shading.blendsTiles));
    else if (look.isRound) {
      const fromCenter = varying(vertex.uv)
        .sub(0.5)
        .mul(vec2(spec.renderMode === 'trail' ? 0 : 1, 1));
      color.a.mulAssign(smoothstep(0, 0.5, fromCenter.length()).oneMinus());
    }
    if (shading.cuts) color.a.lessThan(cutoff).discard();
    if (shading.colorAsAlpha) color.a.assign(color.r);
    if (shading.isSoft && depthTexture) {
      const fade = softFade(depthTexture, look, shading, builder.renderer.logarithmicDepthBuffer);
      color.mulAssign(spec.rawColor ? vec4(fade) : vec4(1, 1, 1, fade));
    }
    return color;
  })();

  const follow = (): void => {
    if (!spec.rawColor)
      tint.value.set(source.color?.r ?? 1, source.color?.g ?? 1, source.color?.b ?? 1, source.opacity);
    if (shading.cuts) cutoff.value = material.alphaTest = source.alphaTest;
    material.visible = spec.rawColor || source.visible;
  };
  follow();
  const { isLive } = look;
  const isCurrent = unchanged(source);
  const refresh = (): boolean => {
    if (isLive) follow();
    return (!isLive || isCurrent()) && (!shading.isSoft || shared.depthTexture === depthTexture);
  };
  return { material, refresh };
}

function litMaterialFor(source: object): NodeMaterial {
  if ('isMeshPhysicalMaterial' in source) return new MeshPhysicalNodeMaterial();
  if ('isMeshStandardMaterial' in source) return new MeshStandardNodeMaterial();
  return 'isMeshPhongMaterial' in source ? new MeshPhongNodeMaterial() : new MeshLambertNodeMaterial();
}

function lit(look: Look): Surface {
  const { spec, material: source } = look;
  const material = litMaterialFor(source);
  mirror(source, material);
  const vertex = particleVertex('mesh');
  material.castShadowPositionNode = vertex.position;
  material.positionNode = Fn((builder: NodeBuilder) => {
    normalLocal.assign(meshNormal());
    if (builder.geometry?.hasAttribute('tangent')) tangentLocal.assign(meshDirection(tangentGeometry.xyz));
    return vertex.position;
  })();
  let base = vec4(materialColor as unknown as Vec4) as Vec4;
  if (source.map && spec.uTileCount * spec.vTileCount > 1) {
    const color = reference('color', 'color', source) as unknown as Node<'vec3'>;
    base = sampleTiles(source.map, look, vertex, spec.blendTiles).mul(vec4(color, 1));
    // The shadow pass would stretch the whole sheet over each particle.
    Object.defineProperty(material, 'map', { value: null });
  }
  material.colorNode = base.mul(varying(vertex.color));
  const tiled = varying(tileUv(spec, vertex.uv, vertex.tile.floor()));
  if (spec.uTileCount * spec.vTileCount > 1) material.contextNode = replaceDefaultUV(() => tiled);
  return { material, refresh: unchanged(source) };
}

/** The materials of a batch for `WebGPURenderer`. */
export function nodeSurface(look: Look, shared: Shared): Surface {
  if (look.kind !== 'custom') return look.kind === 'lit' ? lit(look) : unlit(look, shared);
  if (!('isNodeMaterial' in look.material))
    refuse('material', look.material.type, "a ShaderMaterial needs the ParticleRenderer of 'emberwake/three'");
  return { material: look.material, refresh: () => true };
}
