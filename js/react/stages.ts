import type { Camera, Object3D } from 'three';
import type { BatchedRenderer } from '../three/batched-renderer.js';

/** The store of a fiber root or portal. */
export interface Store {
  getState(): { scene: Object3D; camera: Camera };
}

/** The renderer of a portal's scene. */
export interface Stage {
  readonly particles: BatchedRenderer;
  readonly store: Store;
  /** The mounted components that hold its renderer. */
  users: number;
}

function rootOf(object: Object3D): Object3D {
  return object.parent ? rootOf(object.parent) : object;
}

/** A provider's renderers: one for its own scene, and one for each other scene that a portal below it plays in. */
export class Stages {
  readonly main: BatchedRenderer;
  readonly #portals: Stage[] = [];
  readonly #makeRenderer: () => BatchedRenderer;

  constructor(makeRenderer: () => BatchedRenderer) {
    this.#makeRenderer = makeRenderer;
    this.main = makeRenderer();
  }

  /** `undefined` if the main renderer serves, as it does for an object in the provider's own scene or in none yet. */
  portalStage(store: Store, providerStore: Store): Stage | undefined {
    const scene = rootOf(store.getState().scene);
    const isForeign = 'isScene' in scene && scene !== rootOf(providerStore.getState().scene);
    if (!isForeign || this.main.world.disposed) return undefined;
    let stage = this.#portals.find(({ particles }) => particles.parent === scene);
    if (!stage) {
      stage = { particles: this.#makeRenderer(), store, users: 0 };
      scene.add(stage.particles);
      this.#portals.push(stage);
    }
    return stage;
  }

  /** Steps every world, and frees those of portals in which nothing is mounted or playing any more. */
  update(seconds: number, camera: Camera): void {
    const { main } = this;
    if (!main.world.disposed) main.update(seconds, camera);
    const portals = this.#portals;
    for (let index = portals.length - 1; index >= 0; index--) {
      // A listener may have unmounted the provider.
      if (main.world.disposed) return;
      const { particles, store, users } = portals[index];
      if (particles.world.disposed || (users === 0 && particles.world.stats.instances === 0)) {
        portals.splice(index, 1);
        particles.dispose();
        continue;
      }
      particles.sort = main.sort;
      particles.cull = main.cull;
      particles.sceneDepth = main.sceneDepth;
      particles.whenUnseen = main.whenUnseen;
      particles.budget = main.budget;
      particles.whenOrphaned = main.whenOrphaned;
      particles.rateFalloff = main.rateFalloff;
      particles.update(seconds, store.getState().camera);
    }
  }

  dispose(): void {
    this.main.dispose();
    for (const { particles } of this.#portals.splice(0)) particles.dispose();
  }
}
