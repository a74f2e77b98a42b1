import {
  type BufferGeometry,
  type Camera,
  InstancedBufferGeometry,
  type Material,
  Mesh,
  Object3D,
  type Scene,
  Sphere,
  type WebGLRenderer,
} from 'three';
import type { Surface } from './surface.js';

/** Materials that were once a batch's own. A pass that swaps materials may hand one back after it was replaced. */
const retired = new WeakSet<object>();

/** The mesh of a batch, as the rest of a scene and its tools meet it. */
export class BatchMesh extends Mesh<InstancedBufferGeometry, Material> {
  /** The records to draw. */
  records = 0;
  /** False until a renderer has taken it up, and with that compiled its shader. */
  isKnown = false;
  /** Its centre is what three.js sorts the mesh by. */
  readonly sphere = new Sphere(undefined, Infinity);
  /** The latest that it was drawn for. */
  camera: Camera | undefined;
  #surface: Surface;
  /** For each pass that is drawing it, since WebGPURenderer draws shadows within another pass. */
  readonly #isLeftOut: boolean[] = [];

  constructor(surface: Surface, shadows: { castShadow: boolean; receiveShadow: boolean }) {
    super(new InstancedBufferGeometry(), surface.material);
    this.#surface = surface;
    this.name = 'ParticleBatch';
    this.castShadow = shadows.castShadow;
    this.receiveShadow = shadows.receiveShadow;
    this.frustumCulled = this.matrixAutoUpdate = this.matrixWorldAutoUpdate = false;
    this.setSurface(surface);
  }

  get #own(): Material {
    return this.#surface.material;
  }

  setSurface(surface: Surface): void {
    retired.add(this.#own);
    this.#surface = surface;
    this.customDepthMaterial = surface.depthMaterial;
    this.customDistanceMaterial = surface.distanceMaterial;
    this.reclaimMaterial();
  }

  reclaimMaterial(): void {
    if (this.material !== this.#own && retired.has(this.material)) this.material = this.#own;
  }

  /** Takes a new geometry with the attributes of `parts`, and frees the present one. */
  setParts(parts: BufferGeometry, computeBoundingBox: () => void): void {
    const { index, attributes, drawRange } = parts;
    const geometry = Object.assign(new InstancedBufferGeometry(), { index, attributes, drawRange, computeBoundingBox });
    geometry.boundingSphere = this.sphere;
    geometry.computeBoundingSphere = () => void (geometry.boundingSphere = this.sphere);
    // Any other material cannot place particles, and would pile them up at the origin.
    Object.defineProperty(geometry, 'instanceCount', {
      get: () => (this.material !== this.#own || this.#isLeftOut.at(-1) ? 0 : this.records),
      set() {},
    });
    this.geometry.dispose();
    this.geometry = geometry;
  }

  override onBeforeRender(
    renderer: WebGLRenderer,
    scene: Scene,
    camera: Camera,
    _geometry: unknown,
    material: Material,
  ): void {
    // WebGPURenderer passes the mesh's own material here, and overrides it afterwards.
    const override = material.allowOverride ? scene.overrideMaterial : null;
    const isOverridden = material !== this.#own || (Boolean(override) && !('isShadowPassMaterial' in override!));
    this.#isLeftOut.push(isOverridden);
    if (!scene.overrideMaterial) this.camera = camera;
    this.isKnown ||= !isOverridden;
    this.#showTriangles(true);
    if (!isOverridden) this.#surface.beforeRender?.(renderer, camera, scene);
  }

  override onAfterRender(): void {
    this.#isLeftOut.pop();
  }

  override onBeforeShadow(): void {
    this.#showTriangles(true);
  }

  /** Exporters come this way, and would write triangles whose vertices only a shader can place. */
  override traverse(callback: (object: Object3D) => unknown): void {
    this.#showTriangles(false);
    super.traverse(callback);
  }

  #showTriangles(shows: boolean): void {
    const index: { count: number; array: ArrayLike<number> } | null = this.geometry.index;
    if (index) index.count = shows ? index.array.length : 0;
  }

  /** A render begins with this. Records are in world space, so the mesh keeps its matrix wherever the renderer is. */
  override updateMatrixWorld(): void {
    this.#showTriangles(true);
  }

  override updateWorldMatrix(): boolean {
    return false;
  }

  override raycast(): void {}

  override clone(): this {
    return new Object3D() as this;
  }
}
