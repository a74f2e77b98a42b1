import { type AnimationAction, AnimationMixer, Matrix4, type Object3D, type SkinnedMesh } from 'three';
import type { Effect, Instance } from '../core/index.js';
import { EffectAssets } from './assets.js';
import { type Track, buildNodes, planOf } from './file-plan.js';

const relative = /* @__PURE__ */ new Matrix4();

/** What one play of a file shows besides particles: its meshes and lights, and a prefab's clips. */
export class Props {
  readonly #mixers: AnimationMixer[] = [];
  readonly #actions: { action: AnimationAction; track: Track }[] = [];
  /** Each emitter's node, if a clip may move it. */
  #emitterNodes: (Object3D | undefined)[] = [];
  #frameTime = 0;
  #stopCarrying: (() => void) | undefined;

  static areIn(effect: Effect): boolean {
    return Boolean(effect.assets?.object && planOf(effect));
  }

  static of(effect: Effect): Props | undefined {
    const plan = effect.assets?.object && planOf(effect);
    if (!plan) return undefined;
    return new Props(buildNodes(plan, EffectAssets.of(effect)), plan.tracks, effect);
  }

  private constructor(
    readonly root: Object3D,
    tracks: Track[],
    effect: Effect,
  ) {
    for (const track of tracks) {
      const target = root.getObjectByProperty('uuid', track.targetUUID ?? '')!;
      const mixer = this.#mixers.find((other) => other.getRoot() === target) ?? new AnimationMixer(target);
      if (!this.#mixers.includes(mixer)) this.#mixers.push(mixer);
      // A clip of its own, so that two tracks of one clip get two actions.
      this.#actions.push({ action: mixer.clipAction(track.clip.clone()).play(), track });
    }
    this.findEmitters(effect);
  }

  findEmitters({ looks }: Effect): void {
    if (this.#actions.length > 0)
      this.#emitterNodes = looks.map(({ uuid }) => this.root.getObjectByProperty('uuid', uuid));
  }

  /** Lets each step of the play find its emitters where the clips have them at that step's own time. */
  carry(instance: Instance): void {
    if (this.#actions.length === 0) return;
    const onStep = (seconds: number): void => {
      this.#pose(seconds);
      this.#placeEmitters(instance);
      this.#pose(this.#frameTime);
    };
    this.#stopCarrying = instance.observe({ onStep });
  }

  /** Poses the clips for the time the instance will have after this frame, and moves the emitters they carry. */
  animate(instance: Instance, frameSeconds: number): void {
    if (this.#actions.length === 0) return;
    this.#frameTime = instance.time + (instance.paused ? 0 : frameSeconds * instance.timeScale);
    this.#pose(this.#frameTime);
    this.#placeEmitters(instance);
  }

  #pose(time: number): void {
    for (let index = 0; index < this.#actions.length; index++) {
      const { action, track } = this.#actions[index];
      const length = action.getClip().duration;
      const elapsed = Math.min(time - (Number(track.startTime) || 0), Number(track.duration) || length);
      action.paused = true;
      action.enabled = elapsed >= 0;
      action.time = track.loop && length > 0 ? elapsed % length : Math.min(elapsed, length);
    }
    for (let index = 0; index < this.#mixers.length; index++) this.#mixers[index].update(0);
  }

  #placeEmitters(instance: Instance): void {
    for (let index = 0; index < this.#emitterNodes.length; index++) {
      const node = this.#emitterNodes[index];
      if (!node) continue;
      relative.identity();
      for (let link: Object3D = node; link !== this.root.parent; link = link.parent!) {
        if (link.matrixAutoUpdate) link.updateMatrix();
        relative.premultiply(link.matrix);
      }
      instance.setEmitterMatrix(index, relative);
    }
  }

  /** Takes it out of its play for good. */
  remove(): void {
    this.#stopCarrying?.();
    this.root.removeFromParent();
    this.release();
  }

  /** Frees what each play has of its own on the GPU: shadow maps, instance buffers and bone textures. */
  release(): void {
    this.root.traverse((object) => {
      object.dispose?.();
      (object as SkinnedMesh).skeleton?.dispose();
    });
  }
}
