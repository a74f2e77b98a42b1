import { type Object3D, Vector3 } from 'three';
import type { Instance, InstanceObserver } from '../core/index.js';
import { type Ancestry, ancestryOf, nextFrame } from './ancestry.js';
import type { Batches, LookUse } from './batches.js';
import { blankPose, hasPose, keepPose } from './pose.js';
import { Props } from './props.js';

const shift = /* @__PURE__ */ new Vector3();

/** Keeps an instance in step with its node, and the node in the scene for as long as the instance lives. */
export class Link implements InstanceObserver {
  readonly #node: Object3D;
  readonly #instance: Instance;
  readonly #batches: Batches;
  readonly #uses: LookUse[];
  /** The renderer's live links, and this one's place among them while it is one. */
  readonly #live: Link[];
  #place: number | undefined;
  readonly #props: Props | undefined;
  #ancestry: Ancestry;
  /** The ancestry's version that the instance's matrix was made with, unless that must be sent anyway. */
  #sentVersion: number | undefined;
  readonly #sentPose = blankPose();
  #jumps = false;
  #visible = true;
  #wasInScene = false;

  constructor(node: Object3D, instance: Instance, batches: Batches, live: Link[]) {
    this.#node = node;
    this.#instance = instance;
    this.#batches = batches;
    this.#live = live;
    this.#uses = batches.usesOf(instance.effect);
    this.#ancestry = ancestryOf(node.parent);
    this.#props = Props.of(instance.effect);
    if (this.#props) node.add(this.#props.root);
    // A listener of the parent may have disposed of the node as it was added.
    if (!instance.disposed) instance.observe(this);
    this.onStateChange();
  }

  onStateChange(): void {
    // A restore puts back an earlier matrix.
    this.#sentVersion = undefined;
    if (this.#instance.state !== 'live') this.#leave();
    else if (this.#place === undefined) this.#join();
  }

  #join(): void {
    this.#place = this.#live.push(this) - 1;
    for (const use of this.#uses) this.#batches.acquire(use);
    this.route();
    if (!this.#node.parent) this.#ancestry.parent?.add(this.#node);
  }

  #leave(): void {
    if (this.#place === undefined) return;
    const last = this.#live.pop()!;
    if (last !== this) this.#live[this.#place] = last;
    last.#place = this.#place;
    this.#place = undefined;
    for (const use of this.#uses) this.#batches.release(use);

    const node = this.#node;
    if (node.parent !== this.#ancestry.parent) this.#ancestry = ancestryOf(node.parent);
    // The order of the renderer's children means nothing, and removing the last spares shifting hundreds.
    const { children } = this.#batches.parent;
    if (node.parent === this.#batches.parent) {
      children[children.indexOf(node)] = children[children.length - 1];
      children[children.length - 1] = node;
    }
    node.removeFromParent();
    this.#props?.release();
  }

  /** Sends each emitter to the batch that its look is in now. */
  route(): void {
    const uses = this.#uses;
    for (let index = 0; index < uses.length; index++) {
      this.#batches.list.route(this.#instance, index, uses[index].batch?.source ?? null);
    }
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
    }
    this.#jumps = true;
    this.#sentVersion = undefined;
  }

  adopt(): void {
    const node = this.#node;
    if (this.#place === undefined) return;
    const renderer: Object3D = this.#batches.parent;
    node.updateWorldMatrix(true, false);
    renderer.attach(node);
    this.#wasInScene = false;
  }

  onMatrixNeeded(): void {
    if (this.#place !== undefined) this.sync(nextFrame(), 0);
  }

  sync(frame: number, seconds: number): void {
    const node = this.#node;
    if (node.parent !== this.#ancestry.parent) {
      this.#ancestry = ancestryOf(node.parent);
      this.#sentVersion = undefined;
    }
    const ancestry = this.#ancestry;
    ancestry.refresh(frame);
    // A node that has been taken out of its scene is hidden, as any object would be.
    this.#wasInScene ||= ancestry.isInScene;
    const visible = node.visible && ancestry.visible && ancestry.isInScene === this.#wasInScene;
    if (visible !== this.#visible) this.#batches.list.setVisible(this.#instance, visible);
    this.#visible = visible;
    const hasMoved = !node.matrixAutoUpdate || !hasPose(node, this.#sentPose);
    if (hasMoved || ancestry.version !== this.#sentVersion) this.#sendMatrix();
    this.#props?.animate(this.#instance, seconds);
  }

  #sendMatrix(): void {
    const node = this.#node;
    if (node.matrixAutoUpdate) node.updateMatrix();
    node.matrixWorld.multiplyMatrices(this.#ancestry.matrix, node.matrix);
    if (this.#jumps) this.#instance.teleport(node.matrixWorld);
    else this.#instance.setMatrix(node.matrixWorld);
    keepPose(node, this.#sentPose);
    this.#sentVersion = this.#ancestry.version;
    this.#jumps = false;
  }
}
