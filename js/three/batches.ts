import type { Object3D } from 'three';
import type { DrawList, Effect } from '../core/index.js';
import { Batch } from './batch.js';
import { Look } from './look.js';
import type { Shared, SurfaceFactory } from './surface.js';

/**
 * Freed batches whose material and mesh are kept, so that a replay compiles no shader. WebGPURenderer holds state for
 * each pair of the two until the material is disposed, so a new mesh on every replay would leak.
 */
const IDLE_SURFACES = 64;

/** A look in one renderer. While plays use it, it has a batch. */
export interface LookUse {
  look: Look;
  users: number;
  batch?: Batch;
}

function remove<Item>(list: Item[], item: Item): void {
  list.splice(list.indexOf(item), 1);
}

/** Sorts the looks in use into batches, and frees each batch with its last user. */
export class Batches {
  /** The live plays that are drawn with them. */
  readonly plays = new Set<{ route(): void }>();
  readonly #usesOf = new WeakMap<Effect, LookUse[]>();
  // Arrays, which a frame can walk without allocating.
  readonly #inUse: LookUse[] = [];
  readonly #batches: Batch[] = [];
  readonly #idle = new Map<string, Batch>();

  constructor(
    readonly list: DrawList,
    readonly parent: Object3D & Shared,
    readonly makeSurface: SurfaceFactory,
  ) {}

  /** One per emitter. */
  usesOf(effect: Effect): LookUse[] {
    let uses = this.#usesOf.get(effect);
    if (!uses) {
      uses = effect.looks.map((spec) => ({ look: new Look(effect, spec), users: 0 }));
      // This throws for a material that the backend cannot draw.
      for (const { look } of uses) if (look.kind === 'custom') this.makeSurface(look, this.parent);
      this.#usesOf.set(effect, uses);
    }
    return uses;
  }

  acquire(use: LookUse): void {
    if (use.users++ > 0) return;
    this.#inUse.push(use);
    use.look.noticeEdit();
    this.#join(use);
  }

  release(use: LookUse): void {
    if (--use.users > 0) return;
    this.#leave(use);
    remove(this.#inUse, use);
  }

  #join(use: LookUse): void {
    const { look } = use;
    const { key } = look;
    let batch = this.#batches.find((other) => other.key === key);
    if (!batch) {
      const idle = this.#idle.get(key);
      const surface = idle?.surface ?? this.makeSurface(look, this.parent);
      this.#idle.delete(key);
      batch = new Batch(this.list, key, look, surface, idle?.mesh);
      this.#batches.push(batch);
      this.parent.add(batch.mesh);
    }
    batch.users++;
    use.batch = batch;
  }

  #leave(use: LookUse): void {
    const { batch } = use;
    use.batch = undefined;
    if (!batch || --batch.users > 0) return;
    batch.dispose();
    remove(this.#batches, batch);
    this.#idle.set(batch.key, batch);
    this.trimIdle(this.list.disposed ? 0 : IDLE_SURFACES);
  }

  /** Disposes of the longest-idle materials until `keep` are left. */
  trimIdle(keep: number): void {
    for (const [key, batch] of this.#idle) {
      if (this.#idle.size <= keep) break;
      this.#idle.delete(key);
      disposeSurface(batch);
      // The oldest three.js has no such method.
      batch.mesh.dispose?.();
    }
  }

  /** Moves the looks whose material the user has changed to other batches. */
  regroup(): void {
    const uses = this.#inUse;
    let hasMoved = false;
    for (let index = 0; index < uses.length; index++) {
      const use = uses[index];
      if (!use.look.noticeEdit()) continue;
      this.#leave(use);
      this.#join(use);
      hasMoved = true;
    }
    if (hasMoved) for (const play of this.plays) play.route();
  }

  /** After a fill. */
  show(): void {
    const batches = this.#batches;
    for (let index = 0; index < batches.length; index++) {
      const batch = batches[index];
      if (!batch.surface.refresh()) this.#rebuild(batch);
      batch.show();
    }
  }

  /** The look that began the batch may have been edited and left it since, so one that is still in it is asked. */
  #rebuild(batch: Batch): void {
    disposeSurface(batch);
    const { look } = this.#inUse.find((use) => use.batch === batch)!;
    batch.setSurface(this.makeSurface(look, this.parent));
  }
}

function disposeSurface({ surface: { material, depthMaterial, distanceMaterial }, look }: Batch): void {
  if (look.kind !== 'custom') material.dispose();
  depthMaterial?.dispose();
  distanceMaterial?.dispose();
}
