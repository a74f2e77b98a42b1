import {
  type BufferGeometry,
  type Camera,
  InstancedInterleavedBuffer,
  type Object3D,
  REVISION,
  type Sphere,
  Vector3,
} from 'three';
import type { DrawBatch, DrawList } from '../core/index.js';
import { batchParts, shapeOf } from './batch-geometry.js';
import { BatchMesh } from './batch-mesh.js';
import { applyBias } from './bias.js';
import { Extent } from './extent.js';
import { keepLive, upload } from './live-array.js';
import type { Look } from './look.js';
import { type Order, layersOver } from './order.js';
import { reachOf } from './reach.js';
import { depthPivotOf } from './shapes.js';
import type { Surface } from './surface.js';
import { spareWalks } from './walks.js';

/** Later versions of three.js sort a mesh by the centre of its bounding sphere. */
const SORTS_BY_MATRIX = /* @__PURE__ */ parseInt(REVISION) < 152;

const biased = /* @__PURE__ */ new Vector3();

/** As `Sphere.intersectsSphere`, which allocates the distance that it is handed wherever V8 does not inline that call. */
function meet(first: Sphere, second: Sphere): boolean {
  const x = first.center.x - second.center.x;
  const y = first.center.y - second.center.y;
  const z = first.center.z - second.center.z;
  const reach = first.radius + second.radius;
  return x * x + y * y + z * z <= reach * reach;
}

export type Records = Pick<DrawBatch, 'records' | 'count'>;

/** Everything that is drawn with one call: a mesh whose instances are the records of a batch of the draw list. */
export class Batch {
  /** The looks that are drawn with it. */
  users = 0;
  /** Whether it follows one material, as its look did when it began. */
  readonly isLive: boolean;
  readonly source: DrawBatch;
  readonly extent: Extent;
  /**
   * The mesh, and from the first mirrored particle on a child of it with a mirroring matrix, which draws those. Winding
   * is a state of the whole draw call, and such a matrix is what makes three.js reverse it.
   */
  readonly meshes: BatchMesh[];
  /** Where it is sorted, before any bias. */
  readonly place = new Vector3();
  #buffer: InstancedInterleavedBuffer | undefined;
  #parts: BufferGeometry | undefined;
  #known: Records | undefined;
  /** The numbers that the present geometry has room for. */
  #length = 0;
  /** What the meshes were last given. It is not given again, so that a user's change to a mesh stands. */
  #renderOrder: number | undefined;
  #layers: number | undefined;

  constructor(
    list: DrawList,
    readonly key: string,
    readonly look: Look,
    readonly order: Order,
    public surface: Surface,
    idleMeshes?: BatchMesh[],
  ) {
    const { spec } = look;
    this.isLive = look.isLive;
    const reach = reachOf(shapeOf(look)) + Math.abs(depthPivotOf(spec));
    this.source = list.addBatch(spec, { reach, progress: look.readsProgress });
    this.extent = new Extent(this.source.layout, reach);
    this.meshes = idleMeshes ?? [new BatchMesh(surface, spec)];
    // A shader depends on its geometry's attributes, so `renderer.compile` must find them there.
    if (!idleMeshes) this.#resize();
  }

  get mesh(): BatchMesh {
    return this.meshes[0];
  }

  setSurface(surface: Surface): void {
    this.surface = surface;
    for (const mesh of this.meshes) mesh.setSurface(surface);
  }

  /** Makes it a child of the renderer if it is not, with the order and layers that follow from that. */
  placeIn(renderer: Object3D): void {
    const { meshes, order } = this;
    const { spec } = this.look;
    if (this.mesh.parent !== renderer) renderer.add(this.mesh);
    const renderOrder = (order.renderOrder || renderer.renderOrder) + spec.renderOrder;
    const layers = layersOver(order.layers, layersOver(spec.layers, renderer.layers.mask));
    for (let index = 0; index < meshes.length; index++) {
      if (renderOrder !== this.#renderOrder) meshes[index].renderOrder = renderOrder;
      if (layers !== this.#layers) meshes[index].layers.mask = layers;
    }
    this.#renderOrder = renderOrder;
    this.#layers = layers;
  }

  /** Takes over the records of the latest fill. */
  show(): void {
    const { count, records, layout } = this.source;
    if (records.length !== this.#length) this.#resize();
    upload(this.#buffer!, count * layout.stride);
    this.follow(records, count);
    this.draw(count);
  }

  /** Finds its place, and whether any particle is mirrored, from its records or some of them. */
  protected follow(records: Float32Array, count: number): void {
    const { extent } = this;
    if (count === 0) return;
    extent.follow(records, count);
    if (this.canSplit && extent.findsMirrored(records, count)) this.addMirroredMesh();
    this.place.copy(extent.cloud.center);
  }

  protected get canSplit(): boolean {
    return this.surface.splits !== undefined && this.meshes.length === 1;
  }

  protected draw(count: number): void {
    const { meshes } = this;
    const { splits } = this.surface;
    if (splits) splits.value = meshes.length - 1;
    for (let index = 0; index < meshes.length; index++) {
      const mesh = meshes[index];
      mesh.records = index === 0 || splits ? count : 0;
      // WebGPURenderer compiles only what is visible.
      mesh.visible = mesh.records > 0 || (!mesh.isKnown && 'isNodeMaterial' in mesh.material);
      mesh.geometry.boundingBox = null;
      mesh.reclaimMaterial();
    }
  }

  overlaps(other: Batch): boolean {
    const areDrawn = other !== this && this.mesh.records > 0 && other.mesh.records > 0;
    return areDrawn && meet(this.extent.cloud, other.extent.cloud);
  }

  /** Sorts it among the scene's other transparent things as if it lay at its place. */
  sort(camera: Camera | undefined = this.mesh.camera): void {
    const { meshes } = this;
    const bias = this.look.spec.sortingFudge;
    const point = bias !== 0 && camera ? applyBias(biased.copy(this.place), bias, camera) : this.place;
    // The package's own shaders take the matrix's position back out.
    const movesMatrix = SORTS_BY_MATRIX && this.look.kind !== 'custom';
    for (let index = 0; index < meshes.length; index++) {
      const { sphere, matrixWorld } = meshes[index];
      sphere.center.copy(point);
      if (movesMatrix) matrixWorld.setPosition(point);
      else if (index > 0) sphere.center.applyMatrix4(matrixWorld);
    }
  }

  protected addMirroredMesh(): void {
    const { mesh } = this;
    const mirrored = new BatchMesh(this.surface, mesh);
    mirrored.renderOrder = mesh.renderOrder;
    mirrored.layers.mask = mesh.layers.mask;
    mirrored.matrixWorld.makeScale(-1, 1, 1);
    this.meshes.push(mirrored);
    mesh.add(mirrored);
    this.#giveParts(mirrored);
  }

  /** three.js cannot resize an attribute, so a batch that has grown gets a new geometry. */
  #resize(): void {
    const { source } = this;
    const { records, layout } = source;
    this.#length = records.length;
    this.drawFrom(
      keepLive(new InstancedInterleavedBuffer(records, layout.stride), () => source.records),
      source,
    );
  }

  /** `known` has the records that its bounds are taken from. */
  protected drawFrom(buffer: InstancedInterleavedBuffer, known: Records): void {
    this.#buffer = buffer;
    this.#known = known;
    this.#parts = batchParts(shapeOf(this.look), buffer, this.source.layout);
    for (const mesh of this.meshes) this.#giveParts(mesh);
  }

  #giveParts(mesh: BatchMesh): void {
    const { extent } = this;
    const source = this.#known!;
    mesh.setParts(this.#parts!, () => {
      const box = extent.measure(source.records, source.count);
      mesh.geometry.boundingBox = box.applyMatrix4(mesh.matrixWorld.clone().invert());
    });
  }

  dispose(): void {
    spareWalks(this.mesh.parent);
    this.mesh.removeFromParent();
    for (const mesh of this.meshes) {
      mesh.records = 0;
      mesh.visible = false;
      mesh.geometry.dispose();
    }
    this.source.dispose();
  }
}
