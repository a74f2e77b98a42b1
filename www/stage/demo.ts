import type { Emitter, DrivenPlayback, EmitterDescription, ParameterReference, World } from 'emberwake';
import type { SpawnOptions } from 'emberwake/three';
import type { Object3D, Scene, Vector3 } from 'three';

/** What a demo builds its scenery on. */
export interface Surroundings {
  scene: Scene;
  world: World;
  /** Move it, and the effect follows. */
  anchor: Object3D;
  /** Plays the effect once more, elsewhere. */
  spawn(options: SpawnOptions): void;
  playback: DrivenPlayback;
}

/**
 * Runs before each step, which begins at `time` and takes `seconds`. At a `time` of 0 it must forget all it has kept.
 * `pointer` is in the world, while it is over the picture.
 */
export type Animate = (time: number, seconds: number, pointer?: Vector3) => void;

/** Everything around an effect. */
export interface Setting {
  camera: { from: [number, number, number]; at: [number, number, number] };
  /** The sky's colour at the top and at the bottom. */
  sky?: [string, string];
  /** The time at which it is first shown, so that the picture starts full. */
  opensAt?: number;
  /** The seconds that the scrubber covers. */
  length?: number;
  /** The script leaves the effect alone, so it can run on every frame of a display, and not only on whole steps. */
  onlyMovesScenery?: boolean;
  /** Draws with no bloom and no tone mapping. */
  plain?: boolean;
  /** Draws each emitter from its raw columns on WebGL, in place of the batched renderer. */
  draw?(emitter: Emitter): Object3D;
  /** On WebGPU it is simulated there, and drawn by the batched renderer. It can have no `setUp`. */
  onGpu?: boolean;
  setUp?(surroundings: Surroundings): Animate | void;
}

/** One entry of the gallery. */
export interface Demo extends Setting {
  emitters: EmitterDescription<ParameterReference>[];
}
