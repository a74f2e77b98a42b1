import { Object3D, type Texture } from 'three';
import { refuse } from '../shared/refuse.js';
import { SpriteBatch, TrailBatch, type VFXBatch } from './batch.js';
import { Engine } from './engine.js';
import { tellOnce } from './notices.js';
import { Player } from './player.js';
import { type IParticleSystem, RenderMode, type Untyped } from './types.js';

/** As in three.quarks, a longer frame counts as this many seconds. */
const LONGEST_FRAME = 0.1;
/**
 * Nothing tells of an edit to an object that the game has kept, such as a generator. So many systems are searched for
 * one in each frame, in turn, of those that loop and of those that do not.
 */
const CHECKED_LOOPS = 64;
const CHECKED_SHOTS = 16;
/** With this many batches, an empty one makes room for a new one. */
const KEPT_BATCHES = 128;

/** A frame's first delta is often negative, or made from a time that is still undefined. */
export function frameOf(delta: number): number {
  if (typeof delta !== 'number' || Number.isNaN(delta)) tellOnce(`update was given ${String(delta)}; pass seconds`);
  return delta > 0 ? Math.min(delta, LONGEST_FRAME) : 0;
}

/** Steps and draws particle systems. Add it to the scene, and call {@link update} once per frame. */
export class BatchedRenderer extends Object3D {
  override type = 'BatchedRenderer';
  /** One for each look that has been added. */
  batches: VFXBatch[] = [];
  /** Its systems, each with its place in {@link batches}. */
  systemToBatchIndex = new Map<IParticleSystem, number>();
  /** The scene's depth, which soft particles fade against. */
  depthTexture: Texture | null = null;
  /** @internal */
  readonly engine: Engine = new Engine(this);
  readonly #players = new Set<Player>();
  /** Those that were deleted since the latest update. One that is added again before the next keeps its particles. */
  readonly #leaving: Player[] = [];
  #frames = 0;
  #loops = 0;

  /** Lets it play from the next update on. */
  addSystem(system: IParticleSystem): void {
    const { player } = (system ?? {}) as Untyped;
    if (!(player instanceof Player)) refuse('system', system, "pass a ParticleSystem, such as an emitter's `system`");
    if (player.engine !== this.engine) {
      (system as Untyped)._renderer?.deleteSystem(system);
      if (player.engine) player.release();
      player.engine = this.engine;
    }
    player.system._renderer = this;
    const index = this.#batchIndexOf(player);
    const batch = this.batches[index];
    this.systemToBatchIndex.set(system, index);
    this.#players.add(player);
    if (batch === player.batch) return;
    player.batch?.removeSystem(system);
    player.batch = batch;
    batch.addSystem(system);
  }

  #batchIndexOf({ system }: Player): number {
    const { batches } = this;
    const settings = system.rendererSettings;
    for (let index = 0; index < batches.length; index++) if (batches[index].suits(settings)) return index;
    const spare = batches.length < KEPT_BATCHES ? -1 : batches.findIndex(({ systems }) => systems.size === 0);
    const index = spare < 0 ? batches.length : spare;
    batches[index] = new (settings.renderMode === RenderMode.Trail ? TrailBatch : SpriteBatch)(settings);
    return index;
  }

  /** Stops stepping and drawing it. */
  deleteSystem(system: IParticleSystem): void {
    const { player } = (system ?? {}) as Untyped;
    this.systemToBatchIndex.delete(system);
    if (!this.#players.delete(player)) return;
    player.batch.removeSystem(system);
    player.batch = undefined;
    this.#leaving.push(player);
  }

  /** Takes over changes to its material, its layers and its other `rendererSettings`. */
  updateSystem(system: IParticleSystem): void {
    this.addSystem(system);
  }

  /** Sets {@link depthTexture}. */
  setDepthTexture(depthTexture: Texture | null): void {
    this.depthTexture = depthTexture;
  }

  /** Advances all its systems by so many seconds, 0.1 at most. Until the wasm module has loaded, they wait. */
  update(delta: number): void {
    const { engine, batches } = this;
    const seconds = frameOf(delta);
    engine.prepare();
    if (engine.particles) engine.particles.depthTexture = this.depthTexture;
    for (let index = 0; index < batches.length; index++) batches[index].update();
    if (this.systemToBatchIndex.size < this.#players.size) this.#dropUnlisted();
    this.#advance(seconds);
    while (this.#leaving.length > 0) {
      const player = this.#leaving.pop()!;
      if (!player.batch) player.release();
    }
    engine.step(seconds);
  }

  /** Games clear `systemToBatchIndex` to be rid of all systems. */
  #dropUnlisted(): void {
    for (const { system } of this.#players) if (!this.systemToBatchIndex.has(system)) this.deleteSystem(system);
  }

  #advance(seconds: number): void {
    const players = this.#players;
    const loopStride = Math.ceil(this.#loops / CHECKED_LOOPS) || 1;
    const shotStride = Math.ceil((players.size - this.#loops) / CHECKED_SHOTS) || 1;
    const frame = this.#frames++;
    let loops = 0;
    let isEdited = false;
    for (const player of players) {
      const { looping } = player.settings;
      if (looping) loops++;
      const checks = (frame + player.number) % (looping ? loopStride : shotStride) === 0;
      if (player.advance(seconds, checks)) isEdited = true;
    }
    this.#loops = loops;
    // Others may hold the same object.
    if (isEdited && loopStride * shotStride > 1) for (const player of players) player.check();
  }

  /** Removes all its systems and frees its memory at once. It can be used again. */
  override dispose(): void {
    for (const { system } of this.#players) this.deleteSystem(system);
    for (const player of this.#leaving.splice(0)) if (!player.batch) player.release();
    this.engine.particles?.dispose();
  }
}
