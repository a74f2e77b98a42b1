import { type Camera, Vector3 } from 'three';
import type { Effect, Instance, World } from '../core/index.js';
import type { Batches, LookUse } from '../three/batches.js';
import type { GpuPlays, Processor } from '../three/gpu.js';
import type { Host } from './host.js';
import { Placer } from './placing.js';
import { type Company, GpuPlay } from './play.js';
import { Pool } from './pool.js';
import { Submission } from './submission.js';

const point = /* @__PURE__ */ new Vector3();

const playOf = ({ remote }: Instance): GpuPlay | undefined => remote as GpuPlay | undefined;

/** The plays that one `ParticleRenderer` has given to a `GpuSimulation`. */
export class Plays implements GpuPlays<LookUse>, Company {
  readonly placer: Placer;
  readonly pool = new Pool();
  readonly active = new Set<GpuPlay>();
  readonly #submission = new Submission();

  constructor(host: Host, batches: Batches, world: World) {
    this.placer = new Placer(host, batches, world);
    world.engine.countRemote = () => [...this.active].reduce((sum, play) => sum + play.countOf(), 0);
  }

  place(effect: Effect, on: Processor): (instance: Instance) => void {
    const decision = this.placer.decide(effect, on);
    return (instance) => new GpuPlay(this, instance, on, decision);
  }

  usesFor(instance: Instance, uses: LookUse[]): LookUse[] {
    return playOf(instance)?.usesFor(uses) ?? uses;
  }

  setVisible(instance: Instance, visible: boolean): void {
    const play = playOf(instance);
    if (play) play.isVisible = visible;
  }

  run(camera: Camera | undefined): unknown {
    if (this.active.size === 0) return undefined;
    const { host } = this.placer;
    if (host.loss === undefined) {
      const view = camera && [...camera.getWorldPosition(point), ...camera.getWorldDirection(point)];
      for (const play of this.active) if (!play.failure) play.addFrame(this.#submission, view);
      this.#submission.run(host.device!);
      for (const play of this.active) play.poll();
    }
    let error: Error | undefined;
    for (const play of this.active) {
      const failure = host.absence ?? play.failure;
      if (!failure) continue;
      this.#end(play, failure);
      error ??= new Error(
        `${failure}; plays with on: "gpu" that it struck have ended, and those with "auto" go on on the CPU`,
      );
    }
    if (error) this.pool.empty();
    return error;
  }

  #end(play: GpuPlay, failure: string): void {
    if (play.on === 'gpu') return play.instance.dispose();
    play.retreat(failure);
    for (const routing of this.placer.batches.plays) if (routing.instance === play.instance) routing.reorder();
  }

  dispose(): void {
    this.pool.empty();
  }
}
