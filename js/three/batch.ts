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
import type { RawWorld } from '../core/generated/emberwake.js';
import { heap, shared } from '../core/runtime.js';
import { keepLive, upload } from './live-array.js';
import type { Look } from './look.js';
import { reachOf } from './reach.js';
import type { Surface } from './surface.js';

/** The attributes of a record and their widths, in the order `src/frame` writes them. */
function layoutOf({ record: { renderMode }, kind }: Look): [string, number][] {
  if (renderMode === 'trail')
    return ['Before', 'Start', 'End', 'After', 'StartColor', 'EndColor'].map((name) => [`trail${name}`, 4]);
  const widths = {
    Position: 3,
    Rotation: 1,
    Size: 3,
    Tile: 1,
    Color: 4,
    ...(renderMode === 'stretched' && { Stretch: 4 }),
    ...(renderMode === 'mesh' && { Quaternion: 4 }),
    ...(kind === 'custom' && { Progress: 1, Random: 1 }),
  };
  return Object.entries(widths).map(([name, width]) => [`particle${name}`, width]);
}

/** One trail segment: `x` picks its start or end, and `y` the side. */
function segmentGeometry(): BufferGeometry {
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(new Float32Array([0, 1, 0, 0, -1, 0, 1, 1, 0, 1, -1, 0]), 3))
    .setAttribute('uv', new BufferAttribute(new Float32Array([0, 0, 0, 1, 1, 0, 1, 1]), 2))
    .setIndex([0, 1, 2, 2, 1, 3]);
}

/** Everything that is drawn with one call: a mesh whose instances are the records of a batch in wasm. */
export class Batch {
  /** The looks that are drawn with it. */
  users = 0;
  readonly #layout: [string, number][];
  readonly #stride: number;
  readonly #shape: BufferGeometry;
  #buffer: InstancedInterleavedBuffer | undefined;
  #address = 0;
  #length = 0;
  #count = 0;
  #view = new Float32Array(0);

  constructor(
    raw: RawWorld,
    readonly index: number,
    readonly key: string,
    readonly look: Look,
    public surface: Surface,
    readonly mesh = new Mesh<InstancedBufferGeometry>(),
  ) {
    mesh.geometry = new InstancedBufferGeometry();
    const { record } = look;
    this.#layout = layoutOf(look);
    const vectors = Math.ceil(this.#layout.reduce((sum, [, width]) => sum + width, 0) / 4);
    this.#stride = vectors * 4;
    this.#shape = record.renderMode === 'trail' ? segmentGeometry() : look.geometry;
    raw.reset_batch(index, vectors, reachOf(this.#shape));

    // Records are in world space, so the mesh keeps the identity wherever the renderer is.
    const { renderOrder, castShadow, receiveShadow } = record;
    const fixed = { matrixAutoUpdate: false, matrixWorldAutoUpdate: false, frustumCulled: false, visible: false };
    Object.assign(this.mesh, fixed, { name: 'ParticleBatch', renderOrder, castShadow, receiveShadow, raycast() {} });
    this.mesh.layers.mask = record.layers;
    this.wear(surface);

    // An override material in WebGL cannot place particles, and would pile them up at the origin.
    mesh.onBeforeRender = (renderer, _scene, _camera, _geometry, material) => {
      if (material !== mesh.material && 'isWebGLRenderer' in renderer) mesh.geometry.instanceCount = 0;
    };
    mesh.onAfterRender = () => (mesh.geometry.instanceCount = this.#count);
  }

  wear(surface: Surface): void {
    this.surface = surface;
    this.mesh.material = surface.material;
    this.mesh.customDepthMaterial = surface.depthMaterial;
    this.mesh.customDistanceMaterial = surface.distanceMaterial;
  }

  /** Takes over the records of the latest frame pass. */
  show(raw: RawWorld): void {
    const count = (this.#count = raw.batch(this.index));
    const numbers = shared();
    if (numbers[0] !== this.#address || numbers[1] !== this.#length) this.#rebind(numbers[0], numbers[1]);
    this.mesh.visible = count > 0;
    this.mesh.geometry.instanceCount = count;
    if (this.#buffer) upload(this.#buffer, count * this.#stride);
  }

  #rebind(address: number, length: number): void {
    this.#address = address;
    this.#length = length;
    if (length === 0) return;
    this.#view = new Float32Array(heap(), address, length);
    const view = (): Float32Array =>
      this.#view.length > 0 ? this.#view : (this.#view = new Float32Array(heap(), this.#address, this.#length));
    const buffer = (this.#buffer = keepLive(new InstancedInterleavedBuffer(view(), this.#stride), view));

    // Disposing a geometry frees its attributes' GPU buffers, so the shape's are not shared.
    const geometry = new InstancedBufferGeometry();
    const { index, attributes, drawRange } = this.#shape;
    geometry.setIndex(index?.clone() ?? null).setDrawRange(drawRange.start, drawRange.count);
    for (const name in attributes) geometry.setAttribute(name, attributes[name].clone());
    if (!attributes.uv)
      geometry.setAttribute('uv', new BufferAttribute(new Float32Array(attributes.position.count * 2), 2));
    if (!attributes.normal && this.look.kind === 'lit') geometry.computeVertexNormals();
    this.#layout.reduce((offset, [name, width]) => {
      geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, width, offset));
      return offset + width;
    }, 0);
    geometry.boundingSphere = new Sphere(new Vector3(), Infinity);
    this.mesh.geometry.dispose();
    this.mesh.geometry = geometry;
  }

  dispose(): void {
    this.mesh.removeFromParent();
    this.mesh.geometry.dispose();
  }
}
