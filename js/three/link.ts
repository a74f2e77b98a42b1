import { type Object3D, Vector3 } from 'three';
import type { Effect, Instance, InstanceObserver } from '../core/index.js';
import { type Ancestry, ancestryOf, isInScene, nextFrame } from './ancestry.js';
import type { Batches } from './batches.js';
import { DEFAULT_ORDER } from './order.js';
import type { WhenOrphaned } from './orphans.js';
import { blankPose, hasPose, keepPose, saveTransform } from './pose.js';
import { Props } from './props.js';
import { Routing } from './routing.js';
import { removeSibling } from './siblings.js';
import type { Sleepers } from './sleepers.js';
import { spareWalks } from './walks.js';

const shift = /* @__PURE__ */ new Vector3();

interface LinkedNode extends Object3D {
  /** It sleeps and stands still, so the matrices that it has are true. */
  isDormant: boolean;
}

/** Counts the times that any link has moved its node or given it another parent. */
let edits = 0;

/** Keeps an instance in step with its node, and the node in the scene for as long as the instance lives. */
export class Link implements InstanceObserver {
  readonly #node: LinkedNode;
  readonly #instance: Instance;
  readonly #batches: Batches;
  readonly #routing: Routing;
  /** The renderer's live links, and this one's place among them while it is one. */
  readonly #live: Link[];
  #place: number | undefined;
  readonly #sleepers: Sleepers;
  #effect: Effect | undefined;
  #props: Props | undefined;
  #ancestry: Ancestry;
  /** The ancestry's version and the pose that the instance's matrix was made with. */
  #sentVersion: number | undefined;
  readonly #sentPose = blankPose();
  /** The core has changed the instance's matrix, so the node's must be sent even if it is as before. */
  #mustSend = true;
  #jumps = false;
  /** Nobody has rewritten the node's matrices since they were sent. */
  #hasSentMatrices = false;
  /** It did not move in the latest frame. */
  #isAtRest = false;
  /** A shift or a restore has taken its play elsewhere, and only its owner can move the node along. */
  #awaitsOwner = false;
  #latestEdit = 0;
  /** How many frames it has been through, and in which of them it last moved. */
  #frames = 0;
  #latestMove = 0;
  /** What the list was last told. A play with another effect must tell it again. */
  #visible: boolean | undefined = true;
  #isAsleep = false;
  #wasInScene = false;
  /** As `#wasInScene`, but it counts a scene that it left before any frame. */
  readonly #beganInScene: boolean;
  #order = DEFAULT_ORDER;
  #whenOrphaned: WhenOrphaned | undefined;

  constructor(node: LinkedNode, instance: Instance, batches: Batches, live: Link[], sleepers: Sleepers) {
    this.#node = node;
    this.#instance = instance;
    this.#batches = batches;
    this.#live = live;
    this.#sleepers = sleepers;
    this.#routing = new Routing(instance, batches);
    this.#ancestry = ancestryOf(node.parent);
    this.#beganInScene = isInScene(node);
    // A listener of the parent may have disposed of the node as it was added.
    if (!instance.disposed) instance.observe(this);
    this.onStateChange();
  }

  /** Throws if the renderer cannot draw it. */
  check(effect: Effect): void {
    this.#batches.usesOf(effect);
  }

  /** Effects that are derived from one file keep its meshes and lights. */
  #followEffect(): void {
    const { effect } = this.#instance;
    const earlier = this.#effect;
    this.#effect = effect;
    if (earlier) this.#visible = undefined;
    if (earlier && earlier.assets === effect.assets) return this.#props?.findEmitters(effect);
    this.#props?.remove();
    this.#props = Props.of(effect);
    if (this.#props) this.#node.add(this.#props.root);
    if (!this.#instance.disposed) this.#props?.carry(this.#instance);
  }

  onStateChange(): void {
    // A restore puts back an earlier matrix.
    this.#mustSend = true;
    if (this.#instance.effect !== this.#effect) this.#followEffect();
    this.#isAsleep = this.#frames > 0 && this.#instance.state === 'live' && this.#instance.asleep;
    this.stir();
    this.#routing.onStateChange();
    if (this.#visible === undefined && this.#instance.state === 'live') this.#followVisibility();
    // There was no memory to start it.
    if (this.#instance.disposed && this.#place === undefined) this.#node.removeFromParent();
    if (this.#instance.state !== 'live') this.#leave();
    else if (this.#place === undefined) this.#join();
  }

  onSleepChange(): void {
    this.#isAsleep = this.#instance.asleep;
    this.stir();
    if (this.#isAsleep) return;
    // It may have turned unnoticed.
    if (!hasPose(this.#node, this.#sentPose)) this.jump();
    this.onMatrixNeeded();
  }

  #join(): void {
    this.#place = this.#live.push(this) - 1;
    if (!this.#node.parent) this.#ancestry.parent?.add(this.#node);
  }

  #leave(): void {
    if (this.#place === undefined) return;
    const last = this.#live.pop()!;
    last.stir();
    if (last !== this) this.#live[this.#place] = last;
    last.#place = this.#place;
    this.#place = undefined;

    const node = this.#node;
    this.#noticeParent();
    spareWalks(node.parent);
    if (node.parent === this.#batches.parent) removeSibling(node.parent, node);
    else node.removeFromParent();
    this.#props?.release();
  }

  get whenOrphaned(): WhenOrphaned {
    return this.#whenOrphaned ?? this.#batches.parent.whenOrphaned;
  }

  set whenOrphaned(word: WhenOrphaned | undefined) {
    this.#whenOrphaned = word;
    // Its owner may leave before the next update has told where it is.
    if (this.whenOrphaned === 'playOut' && isInScene(this.#node)) this.onMatrixNeeded();
  }

  /** A renderer that is itself taken out of the scene makes no orphans. */
  isOrphan(): boolean {
    return (this.#wasInScene || this.#beganInScene) && !isInScene(this.#node) && isInScene(this.#batches.parent);
  }

  #letGo(): void {
    const node = this.#node;
    if (this.whenOrphaned === 'dispose') return node.dispose!();
    // Without the ancestors that it has lost, it would be somewhere else.
    const place = node.matrixWorld.clone();
    this.#instance.detach();
    if (this.#place === undefined) return;
    const renderer = this.#batches.parent;
    renderer.add(node).updateWorldMatrix(true, false);
    node.matrix
      .copy(renderer.matrixWorld)
      .invert()
      .multiply(place)
      .decompose(node.position, node.quaternion, node.scale);
    this.#wasInScene = false;
    this.#latestEdit = ++edits;
  }

  forgetMatrices(): void {
    this.#hasSentMatrices = false;
    this.#node.isDormant = false;
  }

  hasTrueMatrices(): boolean {
    const node = this.#node;
    const { parent, matrix, version } = this.#ancestry;
    const isAsSent = this.#hasSentMatrices && node.parent === parent && version === this.#sentVersion;
    return isAsSent && hasPose(node, this.#sentPose) && parent !== null && matrix.equals(parent.matrixWorld);
  }

  jump(): void {
    this.#jumps = true;
  }

  /** A node under a parent of the user's is moved by moving that parent. */
  onOriginShift(offset: readonly number[]): void {
    const { parent, position, matrix, matrixAutoUpdate } = this.#node;
    if (parent === this.#batches.parent) {
      if (!matrixAutoUpdate) position.setFromMatrixPosition(matrix);
      matrix.setPosition(parent.worldToLocal(parent.localToWorld(position).add(shift.fromArray(offset))));
      this.#latestEdit = ++edits;
    } else {
      this.#awaitsOwner = this.#isAtRest;
    }
    this.#mustSend = true;
    this.stir();
  }

  adopt(): void {
    const node = this.#node;
    if (this.#place === undefined && this.#instance.state !== 'pending') return;
    const renderer: Object3D = this.#batches.parent;
    // `attach` would search the renderer's children for it.
    if (node.parent === renderer) return;
    node.updateWorldMatrix(true, false);
    renderer.attach(node);
    this.#wasInScene = false;
    this.#latestEdit = ++edits;
  }

  /** A node that only its owner has moved since is left where it is. */
  onSnapshot(): () => void {
    const node = this.#node;
    const { parent } = node;
    const restoreTransform = saveTransform(node);
    const edit = this.#latestEdit;
    const jumps = this.#jumps;
    const isAtRest = this.#isAtRest;
    const awaitsOwner = this.#awaitsOwner;
    const wasInScene = this.#wasInScene;
    const frames = this.#frames;
    return () => {
      this.#jumps = jumps;
      this.#isAtRest = isAtRest;
      // Where it went in the very next frame, a replay may put it again.
      this.#awaitsOwner = awaitsOwner || (this.#latestMove > frames + 1 && edit === this.#latestEdit);
      this.#frames = frames;
      if (edit === this.#latestEdit) return;
      this.#latestEdit = edit;
      this.#wasInScene = wasInScene;
      restoreTransform();
      if (!parent) node.removeFromParent();
      else if (parent !== node.parent) parent.add(node);
      this.#noticeParent();
    };
  }

  onMatrixNeeded(): void {
    if (this.#place === undefined && this.#instance.state !== 'pending') return;
    this.#follow(nextFrame());
    this.#followVisibility();
    this.#props?.animate(this.#instance, 0);
  }

  sync(frame: number, seconds: number): void {
    this.#noticeParent();
    this.#ancestry.refresh(frame);
    if (!this.#ancestry.isInScene && this.whenOrphaned !== 'keep' && this.isOrphan()) {
      this.#letGo();
      if (this.#place === undefined) return;
    }
    this.#isAtRest = !this.#follow(frame);
    this.#frames++;
    this.#awaitsOwner = false;
    this.#followVisibility();
    this.#props?.animate(this.#instance, seconds);
    if (this.#isAsleep) this.#rest(frame);
  }

  #rest(frame: number): void {
    const node = this.#node;
    if (!this.#isAtRest || !this.#hasSentMatrices || !node.visible) return this.stir();
    this.#sleepers.watch(this.#place!, node.position, this.#ancestry, frame);
    node.isDormant = node.children.length === 0;
  }

  /** Makes sure that the next frame looks at the whole of its node. */
  stir(): void {
    if (this.#place !== undefined) this.#sleepers.forget(this.#place);
    this.#node.isDormant = false;
  }

  #followVisibility(): void {
    const ancestry = this.#ancestry;
    // A node that has been taken out of its scene is hidden, as any object would be.
    this.#wasInScene ||= ancestry.isInScene;
    const visible = this.#node.visible && ancestry.visible && ancestry.isInScene === this.#wasInScene;
    if (visible !== this.#visible) {
      this.#batches.list.setVisible(this.#instance, visible);
      this.#batches.gpu?.setVisible(this.#instance, visible);
    }
    this.#visible = visible;
    this.#followOrder();
  }

  #followOrder(): void {
    const renderOrder = this.#node.renderOrder || 0;
    const layers = this.#node.layers.mask;
    if (renderOrder === this.#order.renderOrder && layers === this.#order.layers) return;
    this.#order = { renderOrder, layers };
    this.#routing.reorder(this.#order);
  }

  #noticeParent(): void {
    if (this.#node.parent === this.#ancestry.parent) return;
    this.#ancestry = ancestryOf(this.#node.parent);
    this.#sentVersion = undefined;
  }

  /** Sends the node's matrix if the instance lacks it, and says whether it did. */
  #follow(frame: number): boolean {
    this.#noticeParent();
    this.#ancestry.refresh(frame);
    const hasMoved = !hasPose(this.#node, this.#sentPose) || this.#ancestry.version !== this.#sentVersion;
    if (!hasMoved && !this.#mustSend) return false;
    if (hasMoved) this.#latestMove = this.#frames + 1;
    // One that has not been moved along was left where it is: getting there is no motion.
    this.#sendMatrix(this.#jumps || (this.#awaitsOwner && !hasMoved));
    return true;
  }

  #sendMatrix(jumps: boolean): void {
    const node = this.#node;
    if (node.matrixAutoUpdate) node.updateMatrix();
    node.matrixWorld.multiplyMatrices(this.#ancestry.matrix, node.matrix);
    if (jumps) this.#instance.teleport(node.matrixWorld);
    else this.#instance.setMatrix(node.matrixWorld);
    keepPose(node, this.#sentPose);
    this.#sentVersion = this.#ancestry.version;
    this.#hasSentMatrices = node.matrixAutoUpdate;
    this.#mustSend = false;
    this.#jumps = false;
  }
}
