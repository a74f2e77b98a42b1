import * as TSL from 'three/tsl';
import {
  type MeshBasicMaterial,
  MeshLambertNodeMaterial,
  MeshPhongNodeMaterial,
  MeshPhysicalNodeMaterial,
  MeshStandardNodeMaterial,
  type NodeBuilder,
  type NodeMaterial,
  type Texture,
  type TextureNode,
} from 'three/webgpu';
import { refuse } from '../shared/refuse.js';
import type { Look } from '../three/look.js';
import {
  type Backend,
  type Shared,
  type Surface,
  setUpLit,
  setUpUnlit,
  shaderWatch,
  windingMatters,
  wrapsTiles,
} from '../three/surface.js';
import { hooksOf } from '../three/unused-settings.js';
import { OutputSpace } from './output-space.js';
import { UnlitMaterial } from './unlit-material.js';
import {
  type ParticleVertex,
  drawnPosition,
  meshDirection,
  particleNormal,
  particleVertex,
  tileUv,
  toBatch,
} from './vertex.js';
import type { Float, Vec2, Vec4 } from './view.js';

const {
  Fn,
  materialColor,
  mix,
  normalLocal,
  positionPrevious,
  replaceDefaultUV,
  smoothstep,
  tangentGeometry,
  tangentLocal,
  texture,
  uniform,
  uv,
  varying,
  vec2,
  vec3,
  vec4,
} = TSL;

/** Applies a texture's repeat, offset and rotation. */
function transformed(map: Texture, at: Vec2): Vec2 {
  const matrix = uniform(map.matrix).onObjectUpdate(() => {
    if (map.matrixAutoUpdate) map.updateMatrix();
    return map.matrix;
  });
  return matrix.mul(vec3(at, 1)).xy;
}

/** Gives a material that has a look's settings the particle's colour and tile. */
function paint(material: NodeMaterial, look: Look, vertex: ParticleVertex, blendsTiles: boolean): void {
  const { spec, kind } = look;
  const { map, alphaMap } = material as unknown as MeshBasicMaterial;
  const maps = { map, alphaMap } as MeshBasicMaterial;
  const wraps = uniform(0).onObjectUpdate(() => Number(wrapsTiles(maps)));
  const uvOf = (tile: Float): Vec2 => tileUv(spec, vertex.uv, tile, wraps);
  const sample = (sheet: Texture): Vec4 => {
    const at = (tile: Float): Vec4 => {
      const place = sheet.channel > 0 ? uv(sheet.channel) : uvOf(tile);
      return texture(sheet, varying(spec.rawColor && kind === 'unlit' ? place : transformed(sheet, place)));
    };
    const present = at(vertex.tile.floor());
    return blendsTiles ? mix(present, at(vertex.tile.ceil()), varying(vertex.tile.fract())) : present;
  };

  let color = vec4(materialColor as unknown as Vec4).mul(varying(vertex.color));
  if (map) color = color.mul(sample(map));
  if (alphaMap) color = color.mul(vec4(1, 1, 1, sample(alphaMap).g));
  if (look.isRound) {
    const axes = vec2(spec.renderMode === 'trail' ? 0 : 1, 1);
    const fromCenter = varying(vertex.uv).sub(0.5).mul(axes).length();
    color = color.mul(vec4(1, 1, 1, smoothstep(0, 0.5, fromCenter).oneMinus()));
  }
  material.colorNode = color;
  // The colour node has these two now. The shadow pass would stretch their whole sheet over each particle.
  for (const key of ['map', 'alphaMap']) Object.defineProperty(material, key, { value: null });

  if (spec.uTileCount * spec.vTileCount === 1) return;
  const tiled = varying(uvOf(vertex.tile.floor()));
  const isSheet = (node: TextureNode): boolean => !('isCubeTextureNode' in node) && !node.value.channel;
  material.contextNode = replaceDefaultUV((node) => (isSheet(node as TextureNode) ? tiled : null) as Vec2);
}

/** Makes a material place its vertices as particles. */
function place(material: NodeMaterial, { spec }: Look, vertex: ParticleVertex, splits: Float): void {
  const position = drawnPosition(vertex, splits);
  material.castShadowPositionNode = position;
  material.positionNode = Fn((builder: NodeBuilder) => {
    const { geometry, renderer } = builder;
    const placed = position.toVar();
    const hasMoreTargets = renderer.getMRT() !== null;
    // Records hold no earlier position, so only the camera's motion shows in a velocity pass.
    if (hasMoreTargets) positionPrevious.assign(placed);
    if (hasMoreTargets || !(material instanceof UnlitMaterial) || material.envMap) {
      normalLocal.assign(toBatch(particleNormal(spec.renderMode, normalLocal, vertex.handedness)));
    }
    if (spec.renderMode === 'mesh' && geometry?.hasAttribute('tangent')) {
      tangentLocal.assign(toBatch(meshDirection(tangentGeometry.xyz)));
    }
    return placed;
  })();
}

function litMaterialFor(source: object): NodeMaterial {
  if ('isMeshPhysicalMaterial' in source) return new MeshPhysicalNodeMaterial();
  if ('isMeshStandardMaterial' in source) return new MeshStandardNodeMaterial();
  return 'isMeshPhongMaterial' in source ? new MeshPhongNodeMaterial() : new MeshLambertNodeMaterial();
}

/** The materials for `WebGPURenderer`. */
export class NodeBackend implements Backend {
  readonly #outputSpace = new OutputSpace();

  check(look: Look): void {
    const { kind, material } = look;
    if (kind === 'custom' && !('isNodeMaterial' in material)) {
      refuse('material', material.type, "a ShaderMaterial needs the ParticleRenderer of 'emberwake/three'");
    }
    const hooks = hooksOf(material).map((hook) => `material.${hook}`);
    look.warnOfNoEffect(hooks, 'WebGPURenderer does not call it; use a node material');
    if (material.clippingPlanes?.length) {
      look.warnOfNoEffect(['material.clippingPlanes'], 'WebGPURenderer clips by a ClippingGroup');
    }
  }

  surfaceOf(look: Look, shared: Shared): Surface {
    const { spec, kind } = look;
    if (kind === 'custom') return { material: look.material, refresh: () => true };
    const { depthTexture } = shared;
    const outputSpace = this.#outputSpace;
    const material = kind === 'lit' ? litMaterialFor(look.material) : new UnlitMaterial();
    let shading = { blendsTiles: spec.blendTiles, isSoft: false };
    if (material instanceof UnlitMaterial) {
      const unlit = setUpUnlit(material as unknown as MeshBasicMaterial, look);
      material.setFinish({ spec, shading: unlit, depthTexture, outputSpace });
      shading = unlit;
    } else {
      setUpLit(material, look);
    }
    const vertex = particleVertex(spec.renderMode);
    const splits = uniform(0);
    paint(material, look, vertex, shading.blendsTiles);
    place(material, look, vertex, splits);

    const isCurrent = shaderWatch(look);
    return {
      material,
      splits: windingMatters(look, material) ? splits : undefined,
      refresh() {
        outputSpace.refresh();
        return isCurrent() && (!shading.isSoft || shared.depthTexture === depthTexture);
      },
    };
  }
}
