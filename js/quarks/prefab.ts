import { type AnimationAction, type AnimationClip, AnimationMixer, Group, LoopOnce, type Object3D } from 'three';
import type { ParticleEmitter } from './emitter.js';
import type { IAnimationData, IParticleSystem, IPrefab, Untyped } from './types.js';

/** One track of a prefab: a clip, or a spell of emission. */
export interface AnimationData extends IAnimationData {
  target: Object3D;
  type: 'three' | 'ps';
  clip?: AnimationClip;
  mixer?: AnimationMixer;
  action?: AnimationAction;
  loop?: boolean;
}

/** Just before 0, so that the first update reaches the tracks that start there. */
const REWOUND = -1e-5;

const systemOf = ({ type, target }: AnimationData): IParticleSystem | undefined =>
  type === 'ps' ? (target as ParticleEmitter).system : undefined;

/** A group with a timeline that starts and ends its emitters and clips. Call {@link update} once per frame. */
export class QuarksPrefab extends Group implements IPrefab {
  override type = 'QuarksPrefab';
  animationData: AnimationData[] = [];
  isPlaying = false;
  currentTime = REWOUND;
  timeScale = 1;
  /** When its last track ends. */
  duration = 0;
  /** A file's tracks, until their targets are there. */
  #unresolved: Untyped[] = [];
  #latestUpdate: number | undefined;

  #addTrack(track: AnimationData): AnimationData {
    this.animationData.push(track);
    this.#measure();
    return track;
  }

  #measure(): void {
    this.duration = Math.max(0, ...this.animationData.map(({ startTime, duration }) => startTime + duration));
  }

  addThreeAnimation(
    target: Object3D,
    clip: AnimationClip,
    startTime = 0,
    duration = clip.duration,
    loop = false,
  ): AnimationData {
    const sibling = this.animationData.find((track) => track.mixer && track.target === target);
    const mixer = sibling?.mixer ?? new AnimationMixer(target);
    const action = mixer.clipAction(clip);
    if (!loop) action.setLoop(LoopOnce, 1).clampWhenFinished = true;
    return this.#addTrack({ type: 'three', target, startTime, duration, loop, clip, mixer, action });
  }

  /** With no `duration`, the track lasts as long as the system's. It pauses the prefab. */
  addParticleSystemAnimation(emitter: ParticleEmitter, startTime = 0, duration = 0, loop = false): AnimationData {
    const length = duration > 0 ? duration : emitter.system.duration;
    const track = this.#addTrack({ type: 'ps', target: emitter, startTime, duration: length, loop });
    this.pause();
    return track;
  }

  removeAnimation(index: number): void {
    this.animationData.splice(index, 1);
    this.#measure();
  }

  getDuration(): number {
    return this.duration;
  }

  play(): void {
    if (!this.isPlaying) this.#latestUpdate = undefined;
    this.isPlaying = true;
  }

  pause(): void {
    if (!this.isPlaying) return;
    this.isPlaying = false;
    for (const track of this.animationData) {
      systemOf(track)?.pause();
      if (track.action?.isRunning()) track.action.paused = true;
    }
  }

  /** Clears and pauses its systems, and goes back to the start. It does so by itself after its last track. */
  stop(): void {
    this.pause();
    this.currentTime = REWOUND;
    for (const track of this.animationData) {
      systemOf(track)?.stop();
      track.action?.reset();
    }
  }

  /** @param delta Seconds. By default, the time since the latest update. */
  update(delta = this.#sinceLatestUpdate()): void {
    if (!this.isPlaying) return;
    this.currentTime += delta * this.timeScale;
    if (this.currentTime > this.duration) this.stop();
    const running = new Set<AnimationMixer | undefined>();
    for (const track of this.animationData) {
      const { action } = track;
      const elapsed = this.currentTime - track.startTime;
      if (this.currentTime > track.startTime + track.duration) {
        systemOf(track)?.endEmit();
        if (action) action.paused = true;
      } else if (elapsed >= 0) {
        if (elapsed < delta) systemOf(track)?.restart();
        if (elapsed < delta) action?.reset();
        if (action) action.play().paused = false;
        running.add(track.mixer);
      }
    }
    for (const mixer of running) mixer?.update(delta);
  }

  #sinceLatestUpdate(): number {
    const before = this.#latestUpdate;
    this.#latestUpdate = performance.now() / 1000;
    return this.#latestUpdate - (before ?? this.#latestUpdate);
  }

  /** Poses its clips for this time, starts the systems whose tracks it enters, and ends those of the other tracks. */
  setTime(time: number): void {
    const before = this.currentTime;
    this.currentTime = time;
    for (const track of this.animationData) {
      const { startTime, duration, action, mixer } = track;
      const covers = (moment: number): boolean => moment >= startTime && moment < startTime + duration;
      action?.reset();
      if (!covers(time)) systemOf(track)?.endEmit();
      else if (!covers(before)) systemOf(track)?.restart();
      if (!action || !covers(time)) continue;
      action.play().time = time - startTime;
      mixer!.update(0);
      action.paused = !this.isPlaying;
    }
  }

  /** Finds the targets and clips of a file's tracks under `root`. The loader calls it. */
  resolveReferences(root: Object3D): void {
    for (const { type, targetUUID, clipUUID, startTime, duration, loop } of this.#unresolved.splice(0)) {
      const target = root.getObjectByProperty('uuid', targetUUID);
      const clip = target?.animations.find((candidate) => candidate?.uuid === clipUUID);
      if (type === 'three' && clip) this.addThreeAnimation(target!, clip, startTime, duration, loop);
      if (type === 'ps' && target)
        this.addParticleSystemAnimation(target as ParticleEmitter, startTime, duration, loop);
    }
  }

  /** As any node's, with its `animationData`. */
  override toJSON(meta?: Untyped): Untyped {
    const json: Untyped = super.toJSON(meta);
    json.object.animationData = this.animationData.map(({ type, startTime, duration, loop, target, clip }) => {
      return { type, startTime, duration, loop, targetUUID: target.uuid, clipUUID: clip?.uuid };
    });
    return json;
  }

  /** Reads the tracks of a node, and neither its place nor its children. */
  static fromJSON(json: Untyped): QuarksPrefab {
    const prefab = new QuarksPrefab();
    prefab.#unresolved = [...(json.animationData ?? [])];
    return prefab;
  }
}
