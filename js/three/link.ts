import type { Object3D, Vector3 } from 'three';
import { Command } from '../core/generated/emberwake.js';
import { type Ancestry, ancestryOf, nextFrame } from './ancestry.js';
import { type Batches, NOT_DRAWN, type Route } from './batches.js';
import type { EffectNode } from './node.js';
import { Props } from './props.js';

/** Keeps an instance in step with its node, and the node in the scene for as long as the instance lives. */
export class Link {
  readonly #node: EffectNode;
  readonly #batches: Batches;
  readonly #routes: Route[];
  /** The renderer's live links, and this one's place among them; -1 when it is not live. */
  readonly #live: Link[];
  #place = -1;
  readonly #props: Props | undefined;
  #ancestry: Ancestry;
  #ancestryVersion = -1;
  #jumps = false;
  #visible = true;
  #wasInScene = false;
  // The position, quaternion and scale that were last sent. Comparing them is far cheaper than composing a matrix.
  readonly #sent = [NaN, 0, 0, 0, 0, 0, 0, 0, 0, 0];

  constructor(node: EffectNode, batches: Batches, live: Link[]) {
    this.#node = node;
    this.#batches = batches;
    this.#live = live;
    this.#routes = batches.routesOf(node.instance.effect);
    this.#ancestry = ancestryOf(node.parent);
    this.#props = Props.of(node.instance.effect);
    if (this.#props) node.add(this.#props.root);
    node.instance.owner = this;
    // A play that a script asked for starts when the step ends.
    if (node.instance.engine.instances.has(node.instance.id)) this.instanceChanged();
  }

  instanceChanged(): void {
    const node = this.#node;
    const { instance } = node;
    const live = this.#live;
    if (instance.state === 'live') {
      if (this.#place < 0) {
        this.#place = live.push(this) - 1;
        for (const route of this.#routes) this.#batches.use(route);
        if (!node.parent) this.#ancestry.parent?.add(node);
      }
      const { raw } = instance.engine;
      this.#routes.forEach(({ look, number }, index) =>
        raw.set_look(instance.id, index, look.record.visible ? number : NOT_DRAWN),
      );
      raw.command(instance.id, Command.SetVisible, Number(this.#visible));
      this.#ancestryVersion = -1;
    } else if (this.#place >= 0) {
      const last = live.pop()!;
      if (last !== this) live[(last.#place = this.#place)] = last;
      this.#place = -1;
      for (const route of this.#routes) this.#batches.release(route);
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
  }

  jump(): void {
    this.#jumps = true;
  }

  /** Follows `world.shiftOrigin`. A node under a parent of the user's is moved by moving that parent. */
  shift(offset: Vector3): void {
    const { parent, position, matrix, matrixAutoUpdate } = this.#node;
    if (parent === this.#batches.parent) {
      if (!matrixAutoUpdate) position.setFromMatrixPosition(matrix);
      matrix.setPosition(parent.worldToLocal(parent.localToWorld(position).add(offset)));
    }
    this.#jumps = true;
    this.#ancestryVersion = -1;
  }

  adopt(): void {
    const node = this.#node;
    if (this.#place < 0) return;
    const renderer: Object3D = this.#batches.parent;
    node.updateWorldMatrix(true, false);
    renderer.attach(node);
    this.#wasInScene = false;
  }

  syncMatrix(): void {
    if (this.#place >= 0) this.sync(nextFrame(), 0);
  }

  sync(frame: number, seconds: number): void {
    const node = this.#node;
    if (node.parent !== this.#ancestry.parent) {
      this.#ancestry = ancestryOf(node.parent);
      this.#ancestryVersion = -1;
    }
    const ancestry = this.#ancestry;
    ancestry.refresh(frame);
    // A node that has been taken out of its scene is hidden, as any object would be.
    this.#wasInScene ||= ancestry.isInScene;
    const visible = node.visible && ancestry.visible && ancestry.isInScene === this.#wasInScene;
    if (visible !== this.#visible) node.instance.command(Command.SetVisible, Number((this.#visible = visible)));
    if (this.#hasMoved() || ancestry.version !== this.#ancestryVersion) this.#sendMatrix();
    this.#props?.animate(node.instance, seconds);
  }

  #hasMoved(): boolean {
    const { position: p, quaternion: q, scale: s, matrixAutoUpdate } = this.#node;
    const sent = this.#sent;
    const stays =
      p.x === sent[0] && p.y === sent[1] && p.z === sent[2] && s.x === sent[3] && s.y === sent[4] && s.z === sent[5];
    return !(stays && q.x === sent[6] && q.y === sent[7] && q.z === sent[8] && q.w === sent[9] && matrixAutoUpdate);
  }

  #sendMatrix(): void {
    const node = this.#node;
    if (node.matrixAutoUpdate) node.updateMatrix();
    node.matrixWorld.multiplyMatrices(this.#ancestry.matrix, node.matrix);
    if (this.#jumps) node.instance.teleport(node.matrixWorld);
    else node.instance.setMatrix(node.matrixWorld);
    node.position.toArray(this.#sent, 0);
    node.scale.toArray(this.#sent, 3);
    node.quaternion.toArray(this.#sent, 6);
    this.#ancestryVersion = this.#ancestry.version;
    this.#jumps = false;
  }
}
