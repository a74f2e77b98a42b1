import type { Emitter } from 'emberwake';
import { bindGeometry } from 'emberwake/webgpu';
import {
  attribute,
  cameraProjectionMatrix,
  mix,
  modelScale,
  modelViewMatrix,
  positionGeometry,
  uniform,
  varying,
  vec4,
  viewportSize,
} from 'three/tsl';
import {
  AdditiveBlending,
  Float32BufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  NodeMaterial,
  NormalBlending,
} from 'three/webgpu';

function quad(): InstancedBufferGeometry {
  const corners = new Float32BufferAttribute([-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0], 3);
  return new InstancedBufferGeometry().setAttribute('position', corners).setIndex([0, 1, 2, 0, 2, 3]);
}

function spriteMaterial({ instance }: Emitter): NodeMaterial {
  const ahead = uniform(1).onRenderUpdate(() => 1 + instance.stepFraction);
  const position = mix(attribute<'vec3'>('instancePreviousPosition'), attribute<'vec3'>('instancePosition'), ahead);
  const size = mix(attribute<'vec3'>('instancePreviousSize'), attribute<'vec3'>('instanceSize'), ahead);
  const color = mix(attribute<'vec4'>('instancePreviousColor'), attribute<'vec4'>('instanceColor'), ahead).max(0);

  const centre = modelViewMatrix.mul(vec4(position, 1));
  const focalLength = cameraProjectionMatrix.mul(vec4(0, 1, 0, 0)).y;
  const pixel = centre.z.abs().mul(2).div(focalLength.mul(viewportSize.y));
  // A sprite smaller than a pixel would flicker, so it is drawn a pixel wide and fainter.
  const width = size.x.max(0).mul(modelScale.x);
  const drawnWidth = width.max(pixel);
  const tint = varying(vec4(color.rgb, color.a.mul(width.div(drawnWidth).pow2())));
  const roundness = positionGeometry.xy.length().smoothstep(0.2, 0.5).oneMinus();

  const material = new NodeMaterial();
  material.vertexNode = cameraProjectionMatrix.mul(centre.add(vec4(positionGeometry.xy.mul(drawnWidth), 0, 0)));
  material.fragmentNode = vec4(tint.rgb, tint.a.mul(roundness));
  return material;
}

/** WebGPU's points are always one pixel wide, so there the columns are bound to an instanced quad. */
export class ColumnSprites extends Mesh {
  readonly #emitter: Emitter;

  constructor(emitter: Emitter, glows: boolean) {
    const material = spriteMaterial(emitter);
    material.setValues({ transparent: true, depthWrite: false, blending: glows ? AdditiveBlending : NormalBlending });
    super(bindGeometry(emitter, { geometry: quad(), smooth: true }), material);
    this.#emitter = emitter;
    this.matrixAutoUpdate = false;
  }

  override updateMatrixWorld(): void {
    if (!this.#emitter.worldSpace) this.matrix.fromArray(this.#emitter.matrix);
    super.updateMatrixWorld(true);
  }
}
