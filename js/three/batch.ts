import {
  BufferAttribute,
  BufferGeometry,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  Sphere,
  Vector3,
} from 'three';
import type { DrawBatch, DrawList } from '../core/index.js';
import { keepLive, upload } from './live-array.js';
import type { Look } from './look.js';
import { reachOf } from './reach.js';
import type { Surface } from './surface.js';

/** One trail segment: `x` picks its start or end, and `y` the side. */
function segmentGeometry(): BufferGeometry {
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(new Float32Array([0, 1, 0, 0, -1, 0, 1, 1, 0, 1, -1, 0]), 3))
    .setAttribute('uv', new BufferAttribute(new Float32Array([0, 0, 0, 1, 1, 0, 1, 1]), 2))
    .setIndex([0, 1, 2, 2, 1, 3]);
}

/** Everything that is drawn with one call: a mesh whose instances are the records of a batch of the draw list. */
export class Batch {
  /** The looks that are drawn with it. */
  users = 0;
  readonly source: DrawBatch;
  readonly #shape: BufferGeometry;
  #buffer: InstancedInterleavedBuffer | undefined;
  /** The numbers that the present geometry has room for. */
  #length = 0;
  #count = 0;

  constructor(
    list: DrawList,
    readonly key: string,
    readonly look: Look,
    public surface: Surface,
    readonly mesh = new Mesh<InstancedBufferGeometry>(),
  ) {
    mesh.geometry = new InstancedBufferGeometry();
    const { spec } = look;
    const isTrail = spec.renderMode === 'trail';
    this.#shape = isTrail ? segmentGeometry() : look.geometry;
    this.source = list.addBatch(spec, { reach: reachOf(this.#shape), progress: look.kind === 'custom' && !isTrail });

    // Records are in world space, so the mesh keeps the identity wherever the renderer is.
    const { renderOrder, castShadow, receiveShadow } = spec;
    const fixed = { matrixAutoUpdate: false, matrixWorldAutoUpdate: false, frustumCulled: false, visible: false };
    Object.assign(this.mesh, fixed, { name: 'ParticleBatch', renderOrder, castShadow, receiveShadow, raycast() {} });
    this.mesh.layers.mask = spec.layers;
    this.setSurface(surface);

    // An override material in WebGL cannot place particles, and would pile them up at the origin.
    mesh.onBeforeRender = (renderer, _scene, _camera, _geometry, material) => {
      if (material !== mesh.material && 'isWebGLRenderer' in renderer) mesh.geometry.instanceCount = 0;
    };
    mesh.onAfterRender = () => (mesh.geometry.instanceCount = this.#count);
  }

  setSurface(surface: Surface): void {
    this.surface = surface;
    this.mesh.material = surface.material;
    this.mesh.customDepthMaterial = surface.depthMaterial;
    this.mesh.customDistanceMaterial = surface.distanceMaterial;
  }

  /** Takes over the records of the latest fill. */
  show(): void {
    const { count, records, layout } = this.source;
    if (records.length !== this.#length) this.#resize(records.length);
    this.#count = count;
    this.mesh.visible = count > 0;
    this.mesh.geometry.instanceCount = count;
    if (this.#buffer) upload(this.#buffer, count * layout.stride);
  }

  /** three.js cannot resize an attribute, so a batch that has grown gets a new geometry. */
  #resize(length: number): void {
    const { source } = this;
    const buffer = keepLive(new InstancedInterleavedBuffer(source.records, source.layout.stride), () => source.records);
    this.#buffer = buffer;
    this.#length = length;

    // Disposing a geometry frees its attributes' GPU buffers, so the shape's are not shared.
    const geometry = new InstancedBufferGeometry();
    const { index, attributes, drawRange } = this.#shape;
    geometry.setIndex(index?.clone() ?? null).setDrawRange(drawRange.start, drawRange.count);
    for (const name in attributes) geometry.setAttribute(name, attributes[name].clone());
    if (!attributes.uv)
      geometry.setAttribute('uv', new BufferAttribute(new Float32Array(attributes.position.count * 2), 2));
    if (!attributes.normal && this.look.kind === 'lit') geometry.computeVertexNormals();
    for (const [name, { size, offset }] of Object.entries(source.layout.attributes)) {
      geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, size, offset));
    }
    geometry.boundingSphere = new Sphere(new Vector3(), Infinity);
    this.mesh.geometry.dispose();
    this.mesh.geometry = geometry;
  }

  dispose(): void {
    this.mesh.removeFromParent();
    this.mesh.geometry.dispose();
    this.source.dispose();
  }
}
