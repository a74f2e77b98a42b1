// What the systems of one BatchedRenderer share.
import { Matrix4, type Object3D } from 'three';
import { init, isReady } from '../core/index.js';
import { ParticleRenderer } from '../three/index.js';
import { tellOnce } from './notices.js';
import type { Play } from './play.js';
import { Recipes } from './recipes.js';

const IDENTITY = new Matrix4();

let loading: Promise<void> | undefined;
let hasFailed = false;

/** It waits a moment, in which the game may name a source of its own. */
export function loadInBackground(): void {
  if (isReady()) return;
  loading ??= Promise.resolve()
    .then(() => init())
    .catch((error: Error) => {
      hasFailed = true;
      tellOnce(`No particles will be shown. ${error.message}`, 'error');
    });
}

/** Without wasm the systems' clocks still run, so that a game that waits for their end goes on. */
export function clocksRun(): boolean {
  return hasFailed || isReady();
}

export class Engine {
  readonly recipes = new Recipes();
  /** `undefined` until the wasm module is there. */
  particles: ParticleRenderer | undefined;
  /** As in three.quarks, the renderer's own matrix applies on top of each emitter's. `undefined` for the identity. */
  space: Matrix4 | undefined;
  /** Goes up when that changes. */
  spaceVersion = 0;
  /** The plays that have particle objects. */
  readonly reflected = new Set<Play>();
  /** The plays that take the running update twice. */
  readonly hastened: Play[] = [];
  /** Those whose births end after it. */
  readonly ending: Play[] = [];
  readonly #root: Object3D;

  constructor(root: Object3D) {
    this.#root = root;
    loadInBackground();
  }

  /** Comes before anything is played. */
  prepare(): void {
    if (!isReady()) return;
    // A game that disposes of all that it finds in its scene may use the renderer again.
    if (!this.particles || this.particles.world.disposed) {
      // A game that seeds `Math.random` gets the same particles each time, as from three.quarks.
      this.particles = new ParticleRenderer({ seed: Math.floor(Math.random() * 2 ** 32) });
    }
    const root = this.#root;
    if (this.particles.parent !== root) root.add(this.particles);
    root.updateWorldMatrix(true, false);
    if (root.matrixWorld.equals(this.space ?? IDENTITY)) return;
    this.space = (this.space ?? new Matrix4()).copy(root.matrixWorld);
    this.spaceVersion++;
    if (this.space.clone().setPosition(0, 0, 0).equals(IDENTITY)) return;
    tellOnce(
      'A BatchedRenderer is turned or scaled. That applies to its emitters, so forces and sizes may differ from ' +
        'three.quarks; add it to the scene itself',
    );
  }

  step(delta: number): void {
    const { particles, reflected } = this;
    if (!particles || particles.world.disposed) return;
    if (reflected.size > 0) for (const play of reflected) play.saveParticles();
    try {
      particles.update(delta);
    } finally {
      this.settle();
    }
  }

  /** Comes after plays have stepped. */
  settle(): void {
    for (let play; (play = this.hastened.pop());) if (play.isLive) play.instance.timeScale = 1;
    for (let play; (play = this.ending.pop());) if (play.isLive) play.instance.stop();
    if (this.reflected.size > 0) this.#loadParticles();
  }

  #loadParticles(): void {
    for (const play of this.reflected) {
      if (play.isLive) play.loadParticles();
      else this.reflected.delete(play);
    }
  }
}
