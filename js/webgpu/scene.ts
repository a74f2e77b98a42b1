// What has been drawn behind a particle. three.js copies it from whichever target is being drawn to.
import * as TSL from 'three/tsl';
import type { NodeBuilder, TextureNode } from 'three/webgpu';
import { type Float, type Vec2, type Vec3, perspective, viewScale } from './view.js';

const {
  Fn,
  cameraFar,
  cameraNear,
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

/** How far behind a fragment the scene is, at its own pixel or at a place on screen. `undefined` if that is unknown. */
export type SceneGap = (place?: Vec2) => Float | undefined;

/** From a place in the viewport, from -1 to 1 and upwards, to the whole target. */
const uvOf = (place: Vec2): Vec2 =>
  place.mul(vec2(0.5, -0.5)).add(0.5).mul(viewport.zw).add(viewport.xy).div(screenSize);

/** Each call makes a copy of its own, which shows all that was drawn before its material. */
export function sceneColor(place: Vec2, owned: { dispose(): void }[]): Vec3 {
  const copy = viewportTexture(uvOf(place));
  owned.push(copy);
  return copy.rgb;
}

export function sceneGap(depths: TextureNode | undefined): SceneGap {
  return (place) =>
    depths &&
    Fn(({ renderer }: NodeBuilder) => {
      const depth = depths.sample(place ? uvOf(place) : screenUV).x;
      const toViewZ = renderer.logarithmicDepthBuffer ? logarithmicDepthToViewZ : perspectiveDepthToViewZ;
      const inPerspective = toViewZ(depth, cameraNear, cameraFar);
      const sceneZ = mix(orthographicDepthToViewZ(depth, cameraNear, cameraFar), inPerspective, perspective());
      return positionView.z.sub(sceneZ).div(viewScale().z);
    })();
}
