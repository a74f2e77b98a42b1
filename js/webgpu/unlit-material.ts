import { REVISION } from 'three';
import * as TSL from 'three/tsl';
import { EnvironmentNode, type LightingModel, MeshBasicNodeMaterial, type Node, type NodeBuilder } from 'three/webgpu';
import type { Lighting } from '../three/features/feature.js';
import type { Shading } from '../three/surface.js';
import type { Features } from './features.js';
import { ParticleLightingModel } from './lighting-model.js';
import type { OutputSpace } from './output-space.js';
import type { Vec3, Vec4 } from './view.js';

const { Fn, diffuseColor, float, mix, sRGBTransferEOTF, sRGBTransferOETF, vec3, vec4 } = TSL;

/** All that an unlit shader does after the alpha test. */
export interface Finish {
  features: Features;
  shading: Shading;
  outputSpace: OutputSpace;
}

/** From this revision on, WebGLRenderer lights a matte surface with `scene.environment` too. */
const MATTE_ENVIRONMENTS = 183;

const decode = (rgb: Vec3): Vec3 => sRGBTransferEOTF(rgb) as Vec3;
const encode = (rgb: Vec3): Vec3 => sRGBTransferOETF(rgb) as Vec3;

/** The material of every look that takes a basic material's settings, which with `lit` takes light after all. */
export class UnlitMaterial extends MeshBasicNodeMaterial {
  #finish!: Finish;
  #knownLighting: Lighting | undefined;

  setFinish(finish: Finish): void {
    this.#finish = finish;
  }

  get #lighting(): Lighting | undefined {
    return (this.#knownLighting ??= this.#finish.features.lighting?.());
  }

  override setupNormal(): Node {
    return this.#lighting?.normal ?? super.setupNormal();
  }

  override setupLightingModel(): ReturnType<MeshBasicNodeMaterial['setupLightingModel']> {
    const model: LightingModel | undefined = this.#lighting && new ParticleLightingModel(this.#lighting.prepare());
    return (model as never) ?? super.setupLightingModel();
  }

  override setupEnvironment(builder: NodeBuilder): ReturnType<MeshBasicNodeMaterial['setupEnvironment']> {
    const { environmentNode } = builder as NodeBuilder & { environmentNode: Node | null };
    const isSurrounded = this.#lighting && !this.envMap && environmentNode && parseInt(REVISION) >= MATTE_ENVIRONMENTS;
    return isSurrounded ? (new EnvironmentNode(environmentNode) as never) : super.setupEnvironment(builder);
  }

  override setupOutgoingLight(): Node {
    return this.#lighting ? vec3(0) : super.setupOutgoingLight();
  }

  override setupDiffuseColor(builder: NodeBuilder): void {
    super.setupDiffuseColor(builder);
    const { features, shading } = this.#finish;
    const { spec } = features.look;
    if (shading.colorAsAlpha) diffuseColor.a.assign(diffuseColor.r);
    const fade = features.sceneGap()?.sub(spec.softNearFade).mul(shading.softRate).saturate();
    if (!fade) return;
    diffuseColor.mulAssign(spec.rawColor ? vec4(fade) : vec4(1, 1, 1, fade));
  }

  /** Fog and then the blend's own arithmetic, which must come in this order. */
  override setupOutput(builder: NodeBuilder, color: Vec4): Node {
    const { features, shading, outputSpace } = this.#finish;
    const { spec } = features.look;
    // A direct pipeline encodes each material's output and blends afterwards, as WebGLRenderer does.
    const isDirect = 'getOutput' in (builder.context as object) && builder.renderer.isOutputTarget;
    if (features.has('output')) {
      // It shows what has been drawn already, and so has been fogged, and by a direct pipeline encoded.
      const shown = features.run('output', color);
      return isDirect ? vec4(mix(shown.rgb, decode(shown.rgb), outputSpace.encodedNode(true)), shown.a) : shown;
    }
    const { glows, premultiplies, isOpaque } = shading;
    // The scene has one fog node, which would be evaluated only once if it were not isolated.
    const fogged = (input: Vec4): Vec4 =>
      vec4(Fn(() => super.setupOutput(builder, input) as Vec4)().isolate() as unknown as Vec4).toVar();
    let rgb = fogged(color).rgb;
    // Light fades to nothing in fog, so the fog's own colour is taken back out.
    if (glows && this.fog) rgb = rgb.sub(fogged(vec4(0)).rgb).max(0);
    const alpha = color.a.saturate();
    const weight = premultiplies ? alpha : float(1);

    const linear = rgb.mul(weight);
    // Either way the renderer encodes it, which three.quarks' colours must come through unchanged.
    if (spec.rawColor) rgb = mix(linear, decode(linear), outputSpace.encodedNode(isDirect));
    else if (isDirect) rgb = mix(linear, decode(encode(rgb).mul(weight)), outputSpace.encodedNode(true));
    else rgb = linear;
    return vec4(rgb, glows ? rgb.r.max(rgb.g).max(rgb.b).saturate() : isOpaque ? float(1) : alpha);
  }
}
