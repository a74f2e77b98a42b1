import type { Bounds } from './bounds.js';
import type { Effect } from './effect.js';
import type { Emitter, ParticleListener } from './emitter.js';
import type { ParticleEventType } from './events.js';
import type { MeshLike } from './mesh-parts.js';
import type { ColorLike, ParameterValue } from './notations.js';

/** The controls of a playing effect. The core's instances and the renderer's nodes both have them. */
export interface Playback {
  /** In the order of the description or the file. */
  readonly emitters: readonly Emitter[];
  /** The live particles of all its emitters. */
  readonly count: number;
  /** True when nothing is alive and nothing more will be born. */
  readonly finished: boolean;
  /** Resolves when it has finished or is disposed. */
  readonly ended: Promise<void>;
  readonly paused: boolean;
  /** Seconds since its start, on its own clock. */
  readonly time: number;
  /** How far its clock is past its latest step, in steps, from -0.5 to 0.5; from -1 after a first burst. */
  readonly stepFraction: number;
  /** Seconds of the effect per second of the world, from 0 to 100. */
  timeScale: number;
  /** Multiplies its rates and burst counts. */
  rateScale: number;
  /** Multiplies the size of its particles, live ones too. */
  sizeScale: number;
  /** Multiplies the colour of its particles, live ones too. It reads back as linear RGBA. */
  get tint(): number[];
  set tint(color: ColorLike);

  /** The first emitter with this name. */
  emitter(name: string): Emitter;
  pause(): void;
  resume(): void;
  /** Ends its births. Live particles, their trails and their sub-emitters finish. */
  stop(): void;
  /** Removes the live particles; births go on. */
  clearParticles(): void;
  /** Plays from the start, with the same seed unless you give another. */
  restart(options?: { seed?: number }): void;
  /** Jumps to a time by stepping there, from the start if it lies behind. No events fire on the way. */
  seek(seconds: number): void;
  /** Stops it where it is and lets go of it: it plays out and then frees itself. */
  detach(): void;
  /** Listens for its end. Returns the function that stops listening. */
  on(type: 'end', listener: () => void): () => void;
  /** Listens to the deaths, collisions or arrivals of each of its emitters. */
  on(type: ParticleEventType, listener: ParticleListener): () => void;
  /** The world-space box around its particles as they are drawn now. A `Box3` will do as the target. */
  getBounds<Target extends Bounds = Bounds>(target?: Target): Target;
  /** Frees it now. Repeating this does nothing; other use afterwards throws. */
  dispose(): void;
}

/** A playback whose effect the game can change. Instances and nodes are this too. */
export interface DrivenPlayback extends Playback {
  /** The effect it plays. */
  readonly effect: Effect;
  /** What its `mesh` shapes bear particles on. Setting it again reads a changed geometry. */
  mesh: MeshLike | null;
  /** Sets one of its effect's parameters, within that one's `min` and `max`. */
  set(name: string, value: ParameterValue): void;
  /** A parameter's value: a number, `[x, y, z]` or linear RGBA. */
  get(name: string): number | number[];
  /** Goes on with another effect. Emitters are matched by name, and keep their particles, clocks and seeds. */
  setEffect(effect: Effect): void;
}
