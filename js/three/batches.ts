import type { Camera } from 'three';
import type { DrawList, Effect, Instance } from '../core/index.js';
import { Batch } from './batch.js';
import { warnOfIdleFeatures } from './feature-warnings.js';
import type { GpuPlays } from './gpu.js';
import { Look } from './look.js';
import { DEFAULT_ORDER, type Order } from './order.js';
import type { WhenOrphaned } from './orphans.js';
import type { Backend, Shared } from './surface.js';

/**
 * Freed batches whose material and mesh are kept, so that a replay compiles no shader. WebGPURenderer holds state for
 * each pair of the two until the material is disposed, so a new mesh on every replay would leak.
 */
const IDLE_SURFACES = 64;
/** Orders of nodes that are remembered per effect. Forgetting one only costs the next play some time. */
const KNOWN_ORDERS = 64;
/** How many of an effect's earlier emitters a batch is compared with for overlap. */
const NEIGHBOURS = 8;

/** A look in one renderer, under nodes of one order. While plays use it, it has a batch. */
export interface LookUse {
  effect: Effect;
  look: Look;
  order: Order;
  users: number;
  batch?: Batch;
  /** An emitter on the GPU draws from a buffer of its own, and so shares its batch with no other. */
  ownBatch?: (...settings: ConstructorParameters<typeof Batch>) => Batch;
}

function keyOf({ renderOrder, layers }: Order): string {
  return `|${renderOrder},${layers}`;
}

function remove<Item>(list: Item[], item: Item): void {
  list.splice(list.indexOf(item), 1);
}

/** Sorts the looks in use into batches, and frees each batch with its last user. */
export class Batches {
  /** The live plays that are drawn with them. */
  readonly plays = new Set<{ instance: Instance; isSpawned: boolean; route(): void; reorder(): void }>();
  /** Whether any effect so far has had a `light`. */
  hasLights = false;
  gpu: GpuPlays<LookUse> | undefined;
  readonly #usesOf = new WeakMap<Effect, LookUse[]>();
  readonly #orderedUsesOf = new WeakMap<Effect, Map<string, LookUse[]>>();
  // Arrays, which a frame can walk without allocating.
  readonly #inUse: LookUse[] = [];
  readonly #batches: Batch[] = [];
  readonly #idle = new Map<string, Batch>();

  constructor(
    readonly list: DrawList,
    readonly parent: Shared & { whenOrphaned: WhenOrphaned },
    readonly backend: Backend,
  ) {}

  /** One per emitter. */
  usesOf(effect: Effect): LookUse[] {
    let uses = this.#usesOf.get(effect);
    if (!uses) {
      uses = effect.looks.map((spec) => ({ effect, look: new Look(effect, spec), order: DEFAULT_ORDER, users: 0 }));
      for (const { look } of uses) {
        this.backend.check(look);
        warnOfIdleFeatures(look);
        this.hasLights ||= look.spec.light !== undefined;
      }
      this.#usesOf.set(effect, uses);
    }
    return uses;
  }

  /** As {@link usesOf}, for one play, whose node may have its own `renderOrder` or `layers`. */
  usesFor(instance: Instance, order: Order): LookUse[] {
    const uses = this.#usesIn(instance.effect, order);
    return this.gpu?.usesFor(instance, uses) ?? uses;
  }

  #usesIn(effect: Effect, order: Order): LookUse[] {
    if (order === DEFAULT_ORDER) return this.usesOf(effect);
    const known = this.#orderedUsesOf.get(effect) ?? new Map<string, LookUse[]>();
    const key = keyOf(order);
    const uses = known.get(key) ?? this.usesOf(effect).map(({ look }) => ({ effect, look, order, users: 0 }));
    if (known.size > KNOWN_ORDERS) known.clear();
    this.#orderedUsesOf.set(effect, known.set(key, uses));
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
    const { look, order } = use;
    let key = look.key + keyOf(order);
    const find = (): Batch | undefined => this.#batches.find((other) => other.key === key);
    // The first free key, so that a replay finds the material that an earlier one has left.
    if (use.ownBatch) for (key += '+'; find();) key += '+';
    let batch = find();
    if (!batch) {
      const idle = this.#idle.get(key);
      const surface = idle?.surface ?? this.backend.surfaceOf(look, this.parent);
      this.#idle.delete(key);
      const settings = [this.list, key, look, order, surface, idle?.meshes] as const;
      batch = use.ownBatch?.(...settings) ?? new Batch(...settings);
      this.#batches.push(batch);
      batch.placeIn(this.parent);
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
      // Older versions of three.js have no such method.
      for (const mesh of batch.meshes) mesh.dispose?.();
    }
  }

  /** Moves the looks whose material the user has changed to other batches. */
  regroup(): void {
    const uses = this.#inUse;
    let hasMoved = false;
    for (let index = 0; index < uses.length; index++) {
      const use = uses[index];
      use.look.noticeEdit();
      if (use.look.isLive === use.batch!.isLive) continue;
      this.backend.check(use.look);
      this.#leave(use);
      this.#join(use);
      hasMoved = true;
    }
    if (hasMoved) for (const play of this.plays) play.route();
  }

  /** After a fill. */
  show(camera?: Camera): void {
    const batches = this.#batches;
    for (let index = 0; index < batches.length; index++) {
      const batch = batches[index];
      if (!batch.surface.refresh()) this.#rebuild(batch);
      batch.show();
      batch.placeIn(this.parent);
    }
    this.#keepEmitterOrder();
    for (let index = 0; index < batches.length; index++) batches[index].sort(camera);
  }

  /**
   * Where the emitters of one effect overlap, as its fire and its smoke do, neither is in front, and sorting by place
   * would swap them to and fro. They are sorted at one point, which leaves them in the order of their meshes' making.
   */
  #keepEmitterOrder(): void {
    const uses = this.#inUse;
    for (let index = 1; index < uses.length; index++) {
      const { effect, batch } = uses[index];
      const farthest = Math.max(index - NEIGHBOURS, 0);
      for (let earlier = index - 1; earlier >= farthest && uses[earlier].effect === effect; earlier--) {
        const other = uses[earlier].batch!;
        if (!batch!.overlaps(other)) continue;
        batch!.place.copy(other.place);
        break;
      }
    }
  }

  /** The look that began the batch may have been edited and left it since, so one that is still in it is asked. */
  #rebuild(batch: Batch): void {
    disposeSurface(batch);
    const { look } = this.#inUse.find((use) => use.batch === batch)!;
    batch.setSurface(this.backend.surfaceOf(look, this.parent));
  }
}

function disposeSurface({ surface: { material, depthMaterial, distanceMaterial, owned }, look }: Batch): void {
  if (look.kind !== 'custom') material.dispose();
  depthMaterial?.dispose();
  distanceMaterial?.dispose();
  owned?.forEach((item) => item.dispose());
}
