import { type DrivenPlayback, type Effect, type Snapshot, World } from 'emberwake';
import type { SpawnOptions } from 'emberwake/three';
import { type Camera, type Light, type Material, type Mesh, Object3D, Scene, type Vector3 } from 'three';
import type { Backend } from './backend';
import type { Animate, Setting } from './demo';
import { createSky } from './sky';

/** What is played, and how. */
export interface Programme {
  effect: Effect;
  setting: Setting;
  seed: number;
  /** The share of the effect's births that happen, from 0 to 1. */
  amount: number;
  asPoints: boolean;
}

/** One effect playing in its scenery, in a world of its own. */
export class Show {
  readonly scene = new Scene();
  readonly world: World;
  readonly playback: DrivenPlayback;
  /** Whether a script moves the effect or sets its parameters. */
  readonly isSteered: boolean;
  readonly isOnGpu: boolean;
  readonly #sky;
  readonly #anchor = new Object3D();
  readonly #update: (seconds: number) => void;
  readonly #free: () => void;
  readonly #animate: Animate | void;
  readonly #beginning: Snapshot | undefined;

  constructor(backend: Backend, { effect, setting, seed, amount, asPoints }: Programme, camera: Camera) {
    const { scene } = this;
    const anchor = this.#anchor;
    const options = { seed, autoDispose: false };
    scene.add(anchor).background = this.#sky = createSky(setting.sky);
    const isOnGpu = (this.isOnGpu = setting.onGpu === true && backend.name === 'webgpu');
    const particles = isOnGpu || !(asPoints || setting.draw) ? backend.createParticles() : undefined;
    const world = (this.world = particles?.world ?? new World());
    this.#free = () => (particles ?? world).dispose();
    try {
      if (particles) {
        scene.add(particles);
        this.playback = particles.play(effect, { ...options, parent: anchor, on: isOnGpu ? 'auto' : 'cpu' });
        this.#update = (seconds) => particles.update(seconds, camera);
      } else {
        const instance = (this.playback = world.play(effect, options));
        for (const emitter of instance.emitters) scene.add(backend.createPoints(emitter, setting));
        this.#update = (seconds) => {
          anchor.updateMatrix();
          instance.setMatrix(anchor.matrix);
          world.update(seconds);
        };
      }
      this.playback.rateScale = amount;
      // Fewer but larger points keep a cloud as bright as it was.
      if (setting.draw && amount > 0) this.playback.sizeScale = amount ** -0.5;
      let copies = 0;
      const spawn = (place: SpawnOptions): void => {
        if (particles) particles.spawn(effect, { seed: seed + ++copies, ...place }).rateScale = amount;
      };
      this.#animate = setting.setUp?.({ scene, world, anchor, spawn, playback: this.playback });
      this.isSteered = this.#animate !== undefined && !setting.onlyMovesScenery;
      // No snapshot can hold what is on the GPU.
      if (!isOnGpu) this.#beginning = world.snapshot();
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** `from` and `to` are counted in steps. */
  advance(from: number, to: number, pointer?: Vector3): void {
    const { step } = this.world;
    const seconds = (to - from) * step;
    this.#animate?.((this.isSteered ? from : to) * step, seconds, pointer);
    this.#update(seconds);
  }

  /** Goes back to time 0. A restart would keep the parameters, and leave the world's other plays where they are. */
  rewind(): void {
    if (this.#beginning) this.world.restore(this.#beginning);
    else this.playback.restart();
    // With no time passing, the way back to the start is a jump, along which nothing is born.
    this.advance(0, 0);
  }

  dispose(): void {
    this.#beginning?.dispose();
    this.#free();
    this.#sky.dispose();
    this.scene.traverse((object) => {
      const { geometry, material, isLight } = object as Partial<Mesh & Light>;
      geometry?.dispose();
      (material as Material | undefined)?.dispose();
      if (isLight) (object as Light).dispose();
    });
  }
}
