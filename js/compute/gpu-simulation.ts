import type { WebGPURenderer } from 'three/webgpu';
import type { Emitter, World } from '../core/index.js';
import { checkOptions, numberIn } from '../shared/checks.js';
import { refuse } from '../shared/refuse.js';
import type { Gpu } from '../three/batched-renderer.js';
import type { Batches } from '../three/batches.js';
import { Host } from './host.js';
import { GpuPlay } from './play.js';
import { Plays } from './plays.js';
import { type GpuParticles, readParticles } from './read.js';

/** Settings of a {@link GpuSimulation}. */
export interface GpuSimulationOptions {
  /** With `on: 'auto'`, an emitter is large from this many particles on, its sub-emitters' included. Default 50,000. */
  threshold?: number;
}

/** The figures of a {@link GpuSimulation}. The counts are a few frames old. */
export interface GpuStats {
  /** Live particles. */
  particles: number;
  /** Births that have found no room, in total. */
  dropped: number;
  /** What its buffers take, those that are kept for replays too. */
  bytes: number;
}

/** Runs plays on a `WebGPURenderer`'s device. Give it to a `ParticleRenderer` as its `gpu`. */
export class GpuSimulation implements Gpu {
  readonly isGpuSimulation = true;
  readonly #host: Host;

  constructor(renderer: WebGPURenderer, options: GpuSimulationOptions = {}) {
    if (!renderer?.isWebGPURenderer) refuse('renderer', renderer, "pass a WebGPURenderer, from 'three/webgpu'");
    checkOptions('options', options, ['threshold']);
    this.#host = new Host(renderer, numberIn('threshold', options.threshold ?? 50_000, 0));
  }

  /** Whether a play can go on it now: the renderer is initialised, has WebGPU, and has not lost its device. */
  get available(): boolean {
    return this.#host.absence === undefined;
  }

  get stats(): GpuStats {
    const { device, emitters, dropped } = this.#host;
    let particles = 0;
    for (const { count } of emitters) particles += count;
    return { particles, dropped, bytes: device?.bytes ?? 0 };
  }

  /** Copies an emitter's particles from the GPU, as they are now. It is for tests and tools, and too slow for every frame. */
  async read(emitter: Emitter): Promise<GpuParticles> {
    const play = emitter?.instance?.remote;
    const found = play instanceof GpuPlay ? play.flushed(emitter.instance.emitters.indexOf(emitter)) : undefined;
    return readParticles(
      found ?? refuse('emitter', emitter, 'pass a live one that is on the GPU; others have a `store`'),
    );
  }

  /** @internal */
  attach(batches: Batches, world: World): Plays {
    return new Plays(this.#host, batches, world);
  }
}
