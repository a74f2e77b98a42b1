import { type Camera, type JSONMeta, Matrix4, Object3D, type Object3DJSON, type Texture } from 'three';
import {
  type DrawList,
  Effect,
  type Instance,
  type ParameterValues,
  type VectorLike,
  World,
  type WorldOptions,
} from '../core/index.js';
import { checkOptions, checkSeconds, flag, vectorOf } from '../shared/checks.js';
import { refuse } from '../shared/refuse.js';
import { nextFrame } from './ancestry.js';
import { BatchMesh } from './batch-mesh.js';
import { Batches } from './batches.js';
import { DisposableObject } from './disposable-object.js';
import { Link } from './link.js';
import { EffectNode } from './node.js';
import { Props } from './props.js';
import { Routing } from './routing.js';
import { addSibling } from './siblings.js';
import { type SpawnOptions, spawnMatrix } from './spawn-options.js';
import type { Backend } from './surface.js';
import { viewOf } from './view.js';
import { spareWalks } from './walks.js';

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
  /** Values in place of the defaults of the effect's parameters. */
  parameters?: ParameterValues;
}

const RENDERER_OPTIONS = ['seed', 'step', 'maxParticles', 'sort', 'cull'];
const NODE_OPTIONS = ['parent', 'position', 'seed', 'autoDispose', 'parameters'];

const spawnedAt = /* @__PURE__ */ new Matrix4();

/** A play that there is no memory to draw is refused whole. */
function orDispose(instance: Instance, connect: () => unknown): void {
  try {
    connect();
  } catch (error) {
    instance.dispose();
    throw error;
  }
}

/** All that the WebGL and the WebGPU `ParticleRenderer` share, which is everything but the materials. */
export abstract class BatchedRenderer extends DisposableObject {
  /** The world it steps: for colliders, fields, snapshots and figures. */
  readonly world: World;
  /** The scene's depth, which soft particles fade against. Without it they do not fade. */
  depthTexture: Texture | null = null;
  /** Draws each batch back to front, across its emitters. Normal blending needs it; additive does not. */
  sort: boolean;
  /** Skips emitters that the camera given to {@link update} cannot see. Mirrors and shadows then miss them too. */
  cull: boolean;
  readonly #list: DrawList;
  readonly #batches: Batches;
  readonly #links: Link[] = [];

  /** @internal */
  constructor(options: ParticleRendererOptions, backend: Backend) {
    super();
    checkOptions('options', options, RENDERER_OPTIONS);
    const { sort = false, cull = false, ...worldOptions } = options;
    this.sort = flag('sort', sort);
    this.cull = flag('cull', cull);
    this.world = new World(worldOptions);
    this.#list = this.world.createDrawList();
    // Only this renderer's own update draws, so that stepping its world by hand costs no more than the steps.
    this.#list.autoFill = false;
    this.#batches = new Batches(this.#list, this, backend);
  }

  /** Starts an effect, and returns the node that places and controls it. */
  play(effect: Effect, options: NodeOptions = {}): EffectNode {
    checkOptions('options', options, NODE_OPTIONS);
    const { parent = this, position, seed, autoDispose, parameters } = options;
    if (!(parent as Object3D | null)?.isObject3D) refuse('parent', parent, 'pass an Object3D');
    const place = position === undefined ? undefined : vectorOf('position', position);
    this.#prepare(effect);
    const node = new EffectNode(this.world.play(effect, { seed, autoDispose, parameters }));
    if (place) node.position.fromArray(place);
    addSibling(parent, node);
    orDispose(node.instance, () => (node.link = new Link(node, node.instance, this.#batches, this.#links)));
    return node;
  }

  /**
   * Starts an effect that stays where it is put and frees itself. It has no node, so it costs less than {@link play}.
   * You may ignore the result, or use it to tint, stop or listen to the effect.
   */
  spawn(effect: Effect, options: SpawnOptions = {}): Instance {
    const matrix = spawnMatrix(options, spawnedAt);
    const { seed, parameters } = options;
    this.#prepare(effect);
    if (effect instanceof Effect && Props.areIn(effect))
      return this.#spawnWithNode(effect, matrix.clone(), { seed, parameters });
    this.updateWorldMatrix(true, false);
    const instance = this.world.play(effect, { seed, parameters, matrix: matrix.premultiply(this.matrixWorld) });
    const routing = new Routing(instance, this.#batches, true);
    instance.observe(routing);
    orDispose(instance, () => routing.onStateChange());
    return instance;
  }

  /** A file's meshes, lights and clips can only be shown by a node. */
  #spawnWithNode(effect: Effect, matrix: Matrix4, options: NodeOptions): Instance {
    const node = this.play(effect, options);
    node.matrixAutoUpdate = false;
    node.matrix.copy(matrix);
    return node.instance;
  }

  /** An effect that this renderer cannot draw is refused before anything has started. */
  #prepare(effect: Effect): void {
    if (effect instanceof Effect && !this.world.disposed) this.#batches.usesOf(effect);
  }

  /**
   * Steps the world and prepares the frame. Call it once per frame, before you render.
   * @param camera Needed for {@link sort} and {@link cull}.
   */
  update(seconds: number, camera?: Camera): void {
    checkSeconds(seconds);
    const list = this.#list;
    list.setView(viewOf(camera, this.sort, this.cull));
    const misplaced = this.#syncNodes(seconds);
    this.#batches.regroup();
    // It is on already if a script or a listener is calling.
    const { autoFill } = list;
    list.autoFill = true;
    try {
      this.world.update(seconds);
    } finally {
      if (!list.disposed) {
        list.autoFill = autoFill;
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

  /** A world cannot be copied, so cloning the scene gives a plain object in its place. */
  override clone(recursive?: boolean): this {
    return new Object3D().copy(this.#withoutBatches(), recursive) as this;
  }

  /** Writes it as a plain object, with its children but no batches. */
  override toJSON(meta?: JSONMeta): Object3DJSON {
    return super.toJSON.call(this.#withoutBatches(), meta);
  }

  /** A view of it for copying. The batches would come back as frozen meshes. */
  #withoutBatches(): Object3D {
    return Object.create(this, { children: { value: this.children.filter((child) => !(child instanceof BatchMesh)) } });
  }

  /** Removes its children, and ends the plays among them and those that it has spawned. */
  override clear(): this {
    const spawned = [...this.#batches.plays].filter((play) => play.isSpawned);
    for (const { instance } of spawned) instance.dispose();
    for (const child of [...this.children].reverse()) {
      if (child instanceof EffectNode) child.dispose();
      else if (!(child instanceof BatchMesh)) this.remove(child);
    }
    return this;
  }

  /** Frees the world, every node and every batch. Repeating this does nothing. */
  override dispose(): void {
    this.world.dispose();
    this.#batches.trimIdle(0);
    spareWalks(this.parent);
    this.removeFromParent();
    super.dispose();
  }
}
