import { type Camera, Matrix4, Object3D, type Texture, Vector3 } from 'three';
import { checkOptions, flag, vectorOf } from '../core/arguments.js';
import type { VectorLike } from '../core/description.js';
import { Effect } from '../core/effect.js';
import { refuse } from '../core/refuse.js';
import { shared } from '../core/runtime.js';
import { WORLD_OPTIONS, World, type WorldOptions } from '../core/world.js';
import { nextFrame } from './ancestry.js';
import { Batches } from './batches.js';
import { Link } from './link.js';
import { EffectNode } from './node.js';
import type { SurfaceFactory } from './surface.js';

/** Settings of a `ParticleRenderer` and of its world. */
export interface ParticleRendererOptions extends WorldOptions {
  /** See {@link BatchedRenderer.sort}. */
  sort?: boolean;
  /** See {@link BatchedRenderer.cull}. */
  cull?: boolean;
}

/** Settings of one play in a scene. */
export interface NodeOptions {
  /** Defaults to the renderer. */
  parent?: Object3D;
  /** Relative to the parent. */
  position?: VectorLike;
  seed?: number;
  /** Frees the node and takes it out of the scene when it has finished. Default true. */
  autoDispose?: boolean;
}

const NODE_OPTIONS = ['parent', 'position', 'seed', 'autoDispose'];
const viewProjection = /* @__PURE__ */ new Matrix4();

/** All that the WebGL and the WebGPU `ParticleRenderer` share, which is everything but the materials. */
export abstract class BatchedRenderer extends Object3D {
  /** The world it steps: for colliders, fields, snapshots and figures. */
  readonly world: World;
  /** The scene's depth, which soft particles fade against. Without it they do not fade. */
  depthTexture: Texture | null = null;
  /** Draws each batch back to front, across its emitters. Normal blending needs it; additive does not. */
  sort: boolean;
  /** Skips emitters that the camera given to {@link update} cannot see. Mirrors and shadows then miss them too. */
  cull: boolean;
  readonly #batches: Batches;
  readonly #links: Link[] = [];

  /** @internal */
  constructor(options: ParticleRendererOptions, makeSurface: SurfaceFactory) {
    super();
    checkOptions('options', options, [...WORLD_OPTIONS, 'sort', 'cull']);
    const { sort = false, cull = false, ...worldOptions } = options;
    this.sort = flag('sort', sort);
    this.cull = flag('cull', cull);
    this.world = new World(worldOptions);
    this.#batches = new Batches(this.world.engine, this, makeSurface);
    this.world.onShift = (offset) => {
      const shift = new Vector3().fromArray(offset);
      for (const link of this.#links) link.shift(shift);
    };
  }

  /** Starts an effect, and returns the node that places and controls it. */
  play(effect: Effect, options: NodeOptions = {}): EffectNode {
    checkOptions('options', options, NODE_OPTIONS);
    const { parent = this, position, seed, autoDispose } = options;
    if (!(parent as Object3D | null)?.isObject3D) refuse('parent', parent, 'pass an Object3D');
    const place = position === undefined ? undefined : vectorOf('position', position);
    if (effect instanceof Effect && !this.world.engine.disposed) this.#batches.routesOf(effect);
    const node = new EffectNode(this.world.play(effect, { seed, autoDispose }));
    if (place) node.position.fromArray(place);
    parent.add(node);
    node.link = new Link(node, this.#batches, this.#links);
    return node;
  }

  /**
   * Steps the world and prepares the frame. Call it once per frame, before you render.
   * @param camera Needed for {@link sort} and {@link cull}.
   */
  update(seconds: number, camera?: Camera): void {
    const { world } = this;
    const { engine } = world;
    world.checkUpdate(seconds);
    this.#setView(camera);
    const misplaced = this.#syncNodes(seconds);
    this.#batches.prepare();
    try {
      world.advance(seconds, true);
    } finally {
      if (!engine.disposed) {
        // A listener or script has changed what the pass had already drawn.
        if (engine.redraws) engine.raw.redraw();
        this.#batches.show();
      }
    }
    if (misplaced) throw misplaced;
  }

  /** A node with a matrix that is not finite stays where it was, and the others go on. */
  #syncNodes(seconds: number): unknown {
    const links = this.#links;
    const frame = nextFrame();
    let firstError: unknown;
    for (let index = 0; index < links.length; index++) {
      try {
        links[index].sync(frame, seconds);
      } catch (error) {
        firstError ??= error;
      }
    }
    return firstError;
  }

  #setView(camera: Camera | undefined): void {
    const { sort, cull } = this;
    if (sort || cull) {
      if (!camera?.isCamera) refuse('camera', camera, 'sorting and culling need one: update(seconds, camera)');
      camera.updateWorldMatrix(true, false);
      const { elements } = viewProjection.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
      const numbers = shared();
      // The depth row, then the planes of -w ≤ x, y, z ≤ w, which holds every depth range. A Frustum would allocate.
      for (let column = 0; column < 4; column++) {
        numbers[column] = camera.matrixWorldInverse.elements[column * 4 + 2];
        for (let plane = 0; plane < 6; plane++)
          numbers[4 + plane * 4 + column] =
            elements[column * 4 + 3] + (plane & 1 ? 1 : -1) * elements[column * 4 + (plane >> 1)];
      }
    }
    this.world.engine.raw.set_view(sort, cull);
  }

  /** A world cannot be copied, so cloning the scene gives an empty object in its place. */
  override clone(): this {
    return new Object3D().copy(this, false) as this;
  }

  /** Frees the world, every node and every batch. Repeating this does nothing. */
  override dispose(): void {
    this.world.dispose();
    this.#batches.trimIdle(0);
    this.removeFromParent();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
