// What has been drawn behind a particle. three.js copies it from whichever target is being drawn to.
import * as TSL from 'three/tsl';
import {
  DepthFormat,
  DepthStencilFormat,
  FloatType,
  LinearFilter,
  type NodeBuilder,
  type NodeFrame,
  REVISION,
  type Texture,
  type TextureNode,
  UnsignedInt248Type,
  UnsignedIntType,
  ViewportDepthTextureNode,
} from 'three/webgpu';
import { type Float, type Vec2, type Vec3, perspective, viewScale } from './view.js';

const {
  Fn,
  cameraFar,
  cameraNear,
  float,
  logarithmicDepthToViewZ,
  mix,
  orthographicDepthToViewZ,
  perspectiveDepthToViewZ,
  positionView,
  screenSize,
  screenUV,
  vec2,
  viewport,
  viewportTexture,
} = TSL;

/** The oldest three.js would copy once in a frame, whatever the number of cameras. */
const EACH_RENDER = 'render' as const;

/** How far behind a fragment the scene is, at its own pixel or at a place on screen. `undefined` if that is unknown. */
export type SceneGap = (place?: Vec2) => Float | undefined;

/** From a place in the viewport, from -1 to 1 and upwards, to the whole target. */
const uvOf = (place: Vec2): Vec2 =>
  place.mul(vec2(0.5, -0.5)).add(0.5).mul(viewport.zw).add(viewport.xy).div(screenSize);

/** three.js' own node takes every depth buffer to have the default format, and cannot copy any other. */
export class DepthCopy extends ViewportDepthTextureNode {
  override updateBeforeType = EACH_RENDER;

  override updateReference(frame: NodeFrame): Texture {
    const copy = super.updateReference(frame) as Texture;
    const renderer = frame.renderer!;
    const target = renderer.getRenderTarget();
    // Under WebGL, a canvas has a stencil buffer whether or not it is asked for.
    const hasStencil = target?.stencilBuffer ?? (renderer.stencil || 'isWebGLBackend' in renderer.backend);
    const usualType = renderer.reversedDepthBuffer ? FloatType : hasStencil ? UnsignedInt248Type : UnsignedIntType;
    copy.type = target?.depthTexture?.type ?? usualType;
    copy.format = target?.depthTexture?.format ?? (hasStencil ? DepthStencilFormat : DepthFormat);
    return copy;
  }
}

/** Each call makes a copy of its own, which shows all that was drawn before its material. */
export function sceneColor(place: Vec2, owned: { dispose(): void }[]): Vec3 {
  const copy = viewportTexture(uvOf(place));
  copy.value.minFilter = copy.value.magFilter = LinearFilter;
  copy.updateBeforeType = EACH_RENDER;
  owned.push(copy);
  return copy.rgb;
}

export function sceneGap(depths: TextureNode | undefined): SceneGap {
  return (place) =>
    depths &&
    Fn(({ renderer }: NodeBuilder) => {
      // The oldest three.js cannot read a depth that has a stencil beside it, and would lose the whole frame.
      if (depths instanceof DepthCopy && renderer.stencil && parseInt(REVISION) <= 182) return float(1e18);
      const depth = depths.sample(place ? uvOf(place) : screenUV).x;
      const toViewZ = renderer.logarithmicDepthBuffer ? logarithmicDepthToViewZ : perspectiveDepthToViewZ;
      const inPerspective = toViewZ(depth, cameraNear, cameraFar);
      const sceneZ = mix(orthographicDepthToViewZ(depth, cameraNear, cameraFar), inPerspective, perspective());
      return positionView.z.sub(sceneZ).div(viewScale().z);
    })();
}
