import type { Object3D } from 'three';
import type { Effect } from '../core/effect.js';
import type { Engine } from '../core/engine.js';
import { Batch } from './batch.js';
import { Look } from './look.js';
import type { Shared, SurfaceFactory } from './surface.js';

/**
 * Freed batches whose material and mesh are kept, so that a replay compiles no shader. WebGPURenderer holds state for
 * each pair of the two until the material is disposed, so a new mesh on every replay would leak.
 */
const IDLE_SURFACES = 64;
export const NOT_DRAWN = 0xffffffff;

/** A look in one renderer. While it has users, it has a number that the core routes to its batch. */
export interface Route {
  look: Look;
  users: number;
  number: number;
  batch?: Batch;
}

/** The first free place of a list with gaps. */
function claim<T>(list: (T | undefined)[]): number {
  const gap = list.indexOf(undefined);
  return gap < 0 ? list.length : gap;
}

/** Sorts the looks in use into batches, and frees each batch with its last user. */
export class Batches {
  readonly #routesOf = new WeakMap<Effect, Route[]>();
  readonly #routes: (Route | undefined)[] = [];
  readonly #batches: (Batch | undefined)[] = [];
  readonly #idle = new Map<string, Batch>();

  constructor(
    readonly engine: Engine,
    readonly parent: Object3D & Shared,
    readonly makeSurface: SurfaceFactory,
  ) {}

  /** One route per emitter. */
  routesOf(effect: Effect): Route[] {
    let routes = this.#routesOf.get(effect);
    if (!routes) {
      routes = effect
        .compile()
        .emitters.map((_, index) => ({ look: new Look(effect, index), users: 0, number: NOT_DRAWN }));
      // A material that this backend cannot draw is refused before anything has started.
      for (const { look } of routes) if (look.kind === 'custom') this.makeSurface(look, this.parent);
      this.#routesOf.set(effect, routes);
    }
    return routes;
  }

  use(route: Route): void {
    if (route.users++ > 0) return;
    this.#routes[(route.number = claim(this.#routes))] = route;
    route.look.noticeEdit();
    this.#join(route);
  }

  release(route: Route): void {
    if (--route.users > 0) return;
    this.#leave(route);
    this.#routes[route.number] = undefined;
  }

  #join(route: Route): void {
    const { look } = route;
    const { key } = look;
    let batch = this.#batches.find((other) => other?.key === key);
    if (!batch) {
      const idle = this.#idle.get(key);
      const surface = idle?.surface ?? this.makeSurface(look, this.parent);
      this.#idle.delete(key);
      batch = new Batch(this.engine.raw, claim(this.#batches), key, look, surface, idle?.mesh);
      this.#batches[batch.index] = batch;
      this.parent.add(batch.mesh);
    }
    batch.users++;
    route.batch = batch;
    this.engine.raw.route(route.number, batch.index);
  }

  #leave({ batch }: Route): void {
    if (!batch || --batch.users > 0) return;
    batch.dispose();
    this.#batches[batch.index] = undefined;
    if (!this.engine.disposed) this.engine.raw.reset_batch(batch.index, 0, 0);
    this.#idle.set(batch.key, batch);
    this.trimIdle(this.engine.disposed ? 0 : IDLE_SURFACES);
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

  /** Before the frame pass: moves looks whose material the user has changed. */
  prepare(): void {
    const routes = this.#routes;
    for (let number = 0; number < routes.length; number++) {
      const route = routes[number];
      if (!route?.look.noticeEdit()) continue;
      this.#leave(route);
      this.#join(route);
    }
  }

  /** After the frame pass. */
  show(): void {
    const batches = this.#batches;
    for (let index = 0; index < batches.length; index++) {
      const batch = batches[index];
      if (!batch) continue;
      if (!batch.surface.refresh()) this.#rebuild(batch);
      batch.show(this.engine.raw);
    }
  }

  /** The look that began the batch may have been edited and left it since, so one that is still in it is asked. */
  #rebuild(batch: Batch): void {
    disposeSurface(batch);
    batch.wear(this.makeSurface(this.#routes.find((route) => route?.batch === batch)!.look, this.parent));
  }
}

function disposeSurface({ surface: { material, depthMaterial, distanceMaterial }, look }: Batch): void {
  if (look.kind !== 'custom') material.dispose();
  depthMaterial?.dispose();
  distanceMaterial?.dispose();
}
