import * as TSL from 'three/tsl';
import { MeshBasicNodeMaterial, type Node, type NodeBuilder, type Texture } from 'three/webgpu';
import type { EmitterLook } from '../core/index.js';
import type { Shading } from '../three/surface.js';
import type { OutputSpace } from './output-space.js';
import { type Float, type Vec3, type Vec4, perspective, viewScale } from './view.js';

const {
  Fn,
  cameraFar,
  cameraNear,
  diffuseColor,
  float,
  logarithmicDepthToViewZ,
  mix,
  orthographicDepthToViewZ,
  perspectiveDepthToViewZ,
  positionView,
  sRGBTransferEOTF,
  sRGBTransferOETF,
  screenUV,
  texture,
  vec4,
} = TSL;

/** All that an unlit shader does after the alpha test. */
export interface Finish {
  spec: EmitterLook;
  shading: Shading;
  depthTexture: Texture | null;
  outputSpace: OutputSpace;
}

/** From 0 where the particle meets the scene to 1 well in front of it. */
function softFade({ spec, shading }: Finish, depthTexture: Texture, isLogarithmic: boolean): Float {
  const depth = texture(depthTexture, screenUV).x;
  const toViewZ = isLogarithmic ? logarithmicDepthToViewZ : perspectiveDepthToViewZ;
  const inPerspective = toViewZ(depth, cameraNear, cameraFar);
  const sceneZ = mix(orthographicDepthToViewZ(depth, cameraNear, cameraFar), inPerspective, perspective());
  const gap = positionView.z.sub(sceneZ).div(viewScale().z);
  return gap.sub(spec.softNearFade).mul(shading.softRate).saturate();
}

const decode = (rgb: Vec3): Vec3 => sRGBTransferEOTF(rgb) as Vec3;
const encode = (rgb: Vec3): Vec3 => sRGBTransferOETF(rgb) as Vec3;

export class UnlitMaterial extends MeshBasicNodeMaterial {
  #finish!: Finish;

  setFinish(finish: Finish): void {
    this.#finish = finish;
  }

  override setupDiffuseColor(builder: NodeBuilder): void {
    super.setupDiffuseColor(builder);
    const { spec, shading, depthTexture } = this.#finish;
    if (shading.colorAsAlpha) diffuseColor.a.assign(diffuseColor.r);
    if (!shading.isSoft || !depthTexture) return;
    const fade = softFade(this.#finish, depthTexture, builder.renderer.logarithmicDepthBuffer);
    diffuseColor.mulAssign(spec.rawColor ? vec4(fade) : vec4(1, 1, 1, fade));
  }

  /** Fog and then the blend's own arithmetic, which must come in this order. */
  override setupOutput(builder: NodeBuilder, color: Vec4): Node {
    const { spec, shading, outputSpace } = this.#finish;
    const { glows, premultiplies, isOpaque } = shading;
    // The scene has one fog node, which would be evaluated only once if it were not isolated.
    const fogged = (input: Vec4): Vec4 =>
      vec4(Fn(() => super.setupOutput(builder, input) as Vec4)().isolate() as unknown as Vec4).toVar();
    let rgb = fogged(color).rgb;
    // Light fades to nothing in fog, so the fog's own colour is taken back out.
    if (glows && this.fog) rgb = rgb.sub(fogged(vec4(0)).rgb).max(0);
    const alpha = color.a.saturate();
    const weight = premultiplies ? alpha : float(1);

    // A direct pipeline encodes each material's output and blends afterwards, as WebGLRenderer does.
    const isDirect = 'getOutput' in (builder.context as object) && builder.renderer.isOutputTarget;
    const linear = rgb.mul(weight);
    // Either way the renderer encodes it, which three.quarks' colours must come through unchanged.
    if (spec.rawColor) rgb = mix(linear, decode(linear), outputSpace.encodedNode(isDirect));
    else if (isDirect) rgb = mix(linear, decode(encode(rgb).mul(weight)), outputSpace.encodedNode(true));
    else rgb = linear;
    return vec4(rgb, glows ? rgb.r.max(rgb.g).max(rgb.b).saturate() : isOpaque ? float(1) : alpha);
  }
}
