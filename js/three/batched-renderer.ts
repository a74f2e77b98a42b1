import { type Camera, type JSONMeta, Matrix4, Object3D, type Object3DJSON, type PointLight, type Texture } from 'three';
import type {
  DrawList,
  Instance,
  MeshLike,
  ParameterValues,
  PlayDetailOptions,
  PlayOptions,
  RateFalloff,
  VectorLike,
  WhenUnseen,
} from '../core/index.js';
import { Effect, World, type WorldOptions } from '../core/index.js';
import { checkOptions, checkSeconds, flag, oneOf, vectorOf, wholeIn } from '../shared/checks.js';
import { MOST_LIGHTS } from '../shared/limits.js';
import { refuse } from '../shared/refuse.js';
import { nextFrame } from './ancestry.js';
import { BatchMesh } from './batch-mesh.js';
import { Batches, type LookUse } from './batches.js';
import { Cameras } from './cameras.js';
import { DisposableObject } from './disposable-object.js';
import { type GpuPlays, PROCESSORS, type Processor } from './gpu.js';
import { createLight, isPoolLight } from './lights.js';
import { Link } from './link.js';
import { EffectNode } from './node.js';
import { type WhenOrphaned, checkWhenOrphaned } from './orphans.js';
import { Props } from './props.js';
import { Routing } from './routing.js';
import { addSibling } from './siblings.js';
import { Sleepers } from './sleepers.js';
import { type SpawnOptions, spawnMatrix } from './spawn-options.js';
import type { Backend } from './surface.js';
import { eyeOf, viewOf } from './view.js';
import { spareWalks } from './walks.js';

/** Settings of a `ParticleRenderer` and of its world. */
export interface ParticleRendererOptions extends WorldOptions {
  /** See {@link BatchedRenderer.sort}. */
  sort?: boolean;
  /** See {@link BatchedRenderer.cull}. */
  cull?: boolean;
  /** See {@link BatchedRenderer.sceneDepth}. */
  sceneDepth?: boolean;
  /**
   * The size of its pool of point lights, up to 16. Without this, 4 are added when an effect with a `light` is first
   * played, which makes three.js compile the scene's lit shaders again.
   */
  lights?: number;
  /** See {@link BatchedRenderer.otherCameras}. */
  otherCameras?: readonly Camera[];
  /** See {@link BatchedRenderer.whenOrphaned}. */
  whenOrphaned?: WhenOrphaned;
  /** A `GpuSimulation` of `emberwake/compute`, for the plays that ask to be `on` it. */
  gpu?: Gpu;
}

/** A `GpuSimulation`, as a renderer knows it. */
export interface Gpu {
  readonly isGpuSimulation: true;
  /** @internal */
  attach(batches: Batches, world: World): GpuPlays<LookUse>;
}

/** Settings of one play in a scene. */
export interface NodeOptions extends PlayDetailOptions {
  /** Defaults to the renderer. */
  parent?: Object3D;
  /** Relative to the parent. */
  position?: VectorLike;
  seed?: number;
  /** Frees the node and takes it out of the scene when it has finished. Default true. */
  autoDispose?: boolean;
  /** Whether its scale multiplies its speeds, forces and all other lengths too. Defaults to its effect's `scaleMotion`. */
  scaleMotion?: boolean;
  /** Values in place of the defaults of the effect's parameters. */
  parameters?: ParameterValues;
  /** What its `mesh` shapes bear particles on. */
  mesh?: MeshLike | null;
  /** Where it is simulated. Anything but `'cpu'` needs a renderer with a `gpu`. */
  on?: Processor;
  /** What becomes of it once it has left the scene. Defaults to the renderer's setting. */
  whenOrphaned?: WhenOrphaned;
}

const RENDERER_OPTIONS = [
  'seed',
  'step',
  'maxParticles',
  'sort',
  'cull',
  'sceneDepth',
  'lights',
  'whenUnseen',
  'rateFalloff',
  'budget',
  'otherCameras',
  'whenOrphaned',
  'gpu',
];
const USUAL_LIGHTS = 4;
const NODE_OPTIONS = [
  'parent',
  'position',
  'seed',
  'autoDispose',
  'parameters',
  'mesh',
  'whenUnseen',
  'rateFalloff',
  'priority',
  'scaleMotion',
  'whenOrphaned',
  'on',
];

const spawnedAt = /* @__PURE__ */ new Matrix4();

const isOwnPart = (child: Object3D): boolean => child instanceof BatchMesh || isPoolLight(child);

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
  /** Lets soft particles fade against the depth of whatever they are drawn into, which is copied once in a render. */
  sceneDepth: boolean;
  /** A depth of your own for them, which comes before {@link sceneDepth}. With neither, they do not fade. */
  depthTexture: Texture | null = null;
  /** Draws each batch back to front, across its emitters. Normal blending needs it; additive does not. */
  sort: boolean;
  /** Skips emitters that the camera given to {@link update} cannot see. Mirrors and shadows then miss them too. */
  cull: boolean;
  /** Cameras besides that of {@link update} that keep plays awake and near: of a split screen, a mirror or a map. */
  otherCameras: readonly Camera[];
  #whenOrphaned: WhenOrphaned = 'keep';
  readonly #cameras = new Cameras();
  readonly #list: DrawList;
  readonly #batches: Batches;
  readonly #links: Link[] = [];
  #lights: PointLight[] | undefined;
  readonly #sleepers = new Sleepers();

  /** @internal */
  constructor(options: ParticleRendererOptions, backend: Backend) {
    super();
    checkOptions('options', options, RENDERER_OPTIONS);
    const {
      sort = false,
      cull = false,
      sceneDepth = false,
      lights,
      otherCameras = [],
      whenOrphaned,
      gpu,
      ...worldOptions
    } = options;
    this.sort = flag('sort', sort);
    this.cull = flag('cull', cull);
    this.sceneDepth = flag('sceneDepth', sceneDepth);
    this.otherCameras = otherCameras;
    this.whenOrphaned = whenOrphaned;
    if (gpu !== undefined && !(gpu?.isGpuSimulation && 'isNodeBackend' in backend)) {
      refuse('gpu', gpu, "pass a GpuSimulation, to the ParticleRenderer of 'emberwake/webgpu'");
    }
    if (lights !== undefined) this.#addLights(wholeIn('lights', lights, 0, MOST_LIGHTS));
    this.world = new World(worldOptions);
    this.#list = this.world.createDrawList();
    // Only this renderer's own update draws, so that stepping its world by hand costs no more than the steps.
    this.#list.autoFill = false;
    this.#batches = new Batches(this.#list, this, backend);
    this.#batches.gpu = gpu?.attach(this.#batches, this.world);
  }

  /** Its world's {@link World.whenUnseen}. */
  get whenUnseen(): WhenUnseen {
    return this.world.whenUnseen;
  }

  set whenUnseen(word: WhenUnseen | undefined) {
    this.world.whenUnseen = word;
  }

  /** Its world's {@link World.rateFalloff}. */
  get rateFalloff(): RateFalloff | null {
    return this.world.rateFalloff;
  }

  set rateFalloff(falloff: RateFalloff | null | undefined) {
    this.world.rateFalloff = falloff;
  }

  /** Its world's {@link World.budget}. */
  get budget(): number | null {
    return this.world.budget;
  }

  set budget(milliseconds: number | null | undefined) {
    this.world.budget = milliseconds;
  }

  /** What becomes of a node that has left the scene, unless it has a setting of its own. Default `'keep'`. */
  get whenOrphaned(): WhenOrphaned {
    return this.#whenOrphaned;
  }

  set whenOrphaned(word: WhenOrphaned | undefined) {
    this.#whenOrphaned = checkWhenOrphaned(word) ?? 'keep';
  }

  /** Starts an effect, and returns the node that places and controls it. */
  play(effect: Effect, options: NodeOptions = {}): EffectNode {
    checkOptions('options', options, NODE_OPTIONS);
    const {
      parent = this,
      position,
      seed,
      autoDispose,
      parameters,
      mesh,
      whenUnseen,
      rateFalloff,
      priority,
      scaleMotion,
    } = options;
    const whenOrphaned = checkWhenOrphaned(options.whenOrphaned);
    if (!(parent as Object3D | null)?.isObject3D) refuse('parent', parent, 'pass an Object3D');
    const place = position === undefined ? undefined : vectorOf('position', position);
    this.#prepare(effect);
    const settings = { seed, autoDispose, parameters, mesh, whenUnseen, rateFalloff, priority, scaleMotion };
    const node = new EffectNode(this.#start(effect, options.on, settings));
    if (place) node.position.fromArray(place);
    addSibling(parent, node);
    orDispose(
      node.instance,
      () => (node.link = new Link(node, node.instance, this.#batches, this.#links, this.#sleepers)),
    );
    node.link.whenOrphaned = whenOrphaned;
    return node;
  }

  /**
   * Starts an effect that stays where it is put and frees itself. It has no node, so it costs less than {@link play}.
   * You may ignore the result, or use it to tint, stop or listen to the effect.
   */
  spawn(effect: Effect, options: SpawnOptions = {}): Instance {
    const matrix = spawnMatrix(options, spawnedAt);
    const { seed, parameters, mesh, whenUnseen, rateFalloff, priority, scaleMotion, on } = options;
    const settings = { matrix, seed, parameters, mesh, whenUnseen, rateFalloff, priority, scaleMotion };
    this.#prepare(effect);
    if (effect instanceof Effect && Props.areIn(effect)) return this.#spawnWithNode(effect, on, settings);
    this.updateWorldMatrix(true, false);
    matrix.premultiply(this.matrixWorld);
    const instance = this.#start(effect, on, settings);
    const routing = new Routing(instance, this.#batches, true);
    instance.observe(routing);
    orDispose(instance, () => routing.onStateChange());
    return instance;
  }

  /** A file's meshes, lights and clips can only be shown by a node. */
  #spawnWithNode(effect: Effect, on: Processor | undefined, settings: NodeOptions & { matrix: Matrix4 }): Instance {
    const { matrix, ...options } = settings;
    // A listener may spawn another, which would overwrite the matrix.
    const place = matrix.clone();
    const node = this.play(effect, { ...options, on });
    node.matrixAutoUpdate = false;
    node.matrix.copy(place);
    return node.instance;
  }

  #start(effect: Effect, on: Processor = 'cpu', options: PlayOptions): Instance {
    const { gpu } = this.#batches;
    if (oneOf('on', on, PROCESSORS) === 'gpu' && !gpu)
      refuse('on', on, 'give the renderer a GpuSimulation as its `gpu`');
    const settle = on !== 'cpu' && effect instanceof Effect ? gpu?.place(effect, on) : undefined;
    const instance = this.world.play(effect, options);
    settle?.(instance);
    return instance;
  }

  /** An effect that this renderer cannot draw is refused before anything has started. */
  #prepare(effect: Effect): void {
    if (effect instanceof Effect && !this.world.disposed) this.#batches.usesOf(effect);
    if (this.#batches.hasLights && !this.#lights) this.#addLights(USUAL_LIGHTS);
  }

  #addLights(count: number): PointLight[] {
    this.#lights = Array.from({ length: count }, createLight);
    for (const light of this.#lights) this.add(light);
    return this.#lights;
  }

  #updateLights(seconds: number, camera?: Camera): void {
    if (!this.#batches.hasLights) return;
    const lights = this.#lights ?? this.#addLights(USUAL_LIGHTS);
    if (lights.length === 0) return;
    this.#list.updateLights(lights, seconds, eyeOf(camera));
    for (let index = 0; index < lights.length; index++) {
      lights[index].layers.mask = this.layers.mask;
      lights[index].updateMatrixWorld();
    }
  }

  /**
   * Steps the world and prepares the frame. Call it once per frame, before you render.
   * @param camera Needed for {@link sort}, {@link cull}, {@link whenUnseen}, {@link rateFalloff} and `Wrap`. It also makes
   * near particles' lights matter more, and `sortingFudge` goes by it.
   */
  update(seconds: number, camera?: Camera): void {
    checkSeconds(seconds);
    const list = this.#list;
    list.setView(viewOf(camera, this.sort, this.cull));
    if (this.world.needsCamera) this.#cameras.send(this.world, camera, this.otherCameras);
    let error = this.#syncNodes(seconds);
    this.#batches.regroup();
    // It is on already if a script or a listener is calling.
    const { autoFill } = list;
    list.autoFill = true;
    try {
      this.world.update(seconds);
    } finally {
      if (!list.disposed) {
        list.autoFill = autoFill;
        error = this.#batches.gpu?.run(this.sort ? camera : undefined) ?? error;
        this.#batches.show(camera?.isCamera ? camera : undefined);
        this.#updateLights(seconds, camera);
      }
    }
    if (error) throw error;
  }

  /** A node with a matrix that is not finite stays where it was, and the others go on. */
  #syncNodes(seconds: number): unknown {
    const links = this.#links;
    const frame = nextFrame();
    const sleepers = this.#sleepers;
    let firstError: unknown;
    sleepers.beginFrame();
    for (let index = 0; (index = sleepers.nextStirred(index, frame)) < links.length; index++) {
      const link = links[index];
      try {
        link.sync(frame, seconds);
      } catch (error) {
        firstError ??= error;
      }
      // An orphan has gone, and left its place to another.
      if (links[index] !== link) index--;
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
    return Object.create(this, { children: { value: this.children.filter((child) => !isOwnPart(child)) } });
  }

  /** Removes its children, and ends the plays among them and those that it has spawned. */
  override clear(): this {
    const spawned = [...this.#batches.plays].filter((play) => play.isSpawned);
    for (const { instance } of spawned) instance.dispose();
    for (const child of [...this.children].reverse()) {
      if (child instanceof EffectNode) child.dispose();
      else if (!isOwnPart(child)) this.remove(child);
    }
    return this;
  }

  /** Frees the world, every node and every batch. Repeating this does nothing. */
  override dispose(): void {
    this.world.dispose();
    this.#batches.gpu?.dispose();
    this.#batches.trimIdle(0);
    spareWalks(this.parent);
    this.removeFromParent();
    super.dispose();
  }
}
