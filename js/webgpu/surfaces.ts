import * as TSL from 'three/tsl';
import {
  type MeshBasicMaterial,
  MeshLambertNodeMaterial,
  MeshPhongNodeMaterial,
  MeshPhysicalNodeMaterial,
  MeshStandardNodeMaterial,
  type NodeBuilder,
  type NodeMaterial,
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
  usesSceneDepth,
  windingMatters,
} from '../three/surface.js';
import { hooksOf } from '../three/unused-settings.js';
import { Features } from './features.js';
import { OutputSpace } from './output-space.js';
import { paint } from './paint.js';
import { DepthCopy, sceneGap } from './scene.js';
import { UnlitMaterial } from './unlit-material.js';
import { drawnPosition, meshDirection, particleNormal, toBatch } from './vertex.js';
import type { Float, Vec3 } from './view.js';

const { Fn, normalLocal, positionPrevious, tangentGeometry, tangentLocal, texture, uniform } = TSL;

/** Makes a material place its vertices as particles. */
function place(material: NodeMaterial, features: Features, splits: Float): void {
  const { vertex } = features;
  const { spec, shapeMode } = features.look;
  const drawn = (isShadow: boolean): Vec3 =>
    drawnPosition(features.run('placed', vertex.position, isShadow), vertex.handedness, splits);
  const position = drawn(false);
  material.castShadowPositionNode = drawn(true);
  material.positionNode = Fn((builder: NodeBuilder) => {
    const { geometry, renderer } = builder;
    const placed = position.toVar();
    const hasMoreTargets = renderer.getMRT() !== null;
    // Records hold no earlier position, so only the camera's motion shows in a velocity pass.
    if (hasMoreTargets) positionPrevious.assign(placed);
    if (hasMoreTargets || !(material instanceof UnlitMaterial) || material.envMap || spec.lit) {
      normalLocal.assign(toBatch(features.run('turned', particleNormal(shapeMode, normalLocal, vertex.handedness))));
    }
    if (shapeMode === 'mesh' && geometry?.hasAttribute('tangent')) {
      tangentLocal.assign(toBatch(features.run('turned', meshDirection(tangentGeometry.xyz))));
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
  readonly isNodeBackend = true;
  readonly #outputSpace = new OutputSpace();
  /** All materials read this one node, so that the depth is copied once in a render. */
  #copiedDepth: TextureNode | undefined;

  #depthsOf(shared: Shared, material: NodeMaterial): TextureNode | undefined {
    if (!usesSceneDepth(shared, material)) return shared.depthTexture ? texture(shared.depthTexture) : undefined;
    if (!this.#copiedDepth) {
      const copy = (this.#copiedDepth = new DepthCopy());
      shared.addEventListener('dispose' as never, () => copy.dispose());
    }
    return this.#copiedDepth;
  }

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
    const { depthTexture, sceneDepth } = shared;
    const outputSpace = this.#outputSpace;
    const material = kind === 'lit' ? litMaterialFor(look.material) : new UnlitMaterial();
    const basic = material as unknown as MeshBasicMaterial;
    const shading = material instanceof UnlitMaterial ? setUpUnlit(basic, look) : undefined;
    if (!shading) setUpLit(material, look);
    const depths = shading?.isSoft ? this.#depthsOf(shared, material) : undefined;
    const features = new Features(look, { map: basic.map, alphaMap: basic.alphaMap }, sceneGap(depths));
    if (material instanceof UnlitMaterial) material.setFinish({ features, shading: shading!, outputSpace });
    const splits = uniform(0);
    paint(material, features, shading?.blendsTiles ?? spec.blendTiles);
    place(material, features, splits);

    const isCurrent = shaderWatch(look);
    return {
      material,
      owned: features.owned,
      splits: windingMatters(look, material) ? splits : undefined,
      refresh() {
        outputSpace.refresh();
        const hasSameDepth = shared.depthTexture === depthTexture && shared.sceneDepth === sceneDepth;
        return isCurrent() && (!shading?.isSoft || hasSameDepth);
      },
    };
  }
}
