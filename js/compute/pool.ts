import type { Device } from './device.js';
import { Family } from './family.js';
import type { FamilyPlan } from './plan.js';

/** Families of ended plays are kept up to these, so that a replay builds no kernel and asks for no memory. */
const IDLE_FAMILIES = 32;
const IDLE_BYTES = 256 * 2 ** 20;

export class Pool {
  /** The longest idle comes first. */
  readonly #idle: Family[] = [];

  take(device: Device, plan: FamilyPlan): Family {
    const place = this.#idle.findIndex((family) => family.plan === plan && !family.isBroken);
    return place < 0 ? new Family(device, plan) : this.#idle.splice(place, 1)[0];
  }

  give(family: Family): void {
    family.owner = undefined;
    if (family.isBroken || family.bytes > IDLE_BYTES) return family.dispose();
    this.#idle.push(family);
    const bytes = (): number => this.#idle.reduce((sum, idle) => sum + idle.bytes, 0);
    while (this.#idle.length > IDLE_FAMILIES || bytes() > IDLE_BYTES) this.#idle.shift()!.dispose();
  }

  empty(): void {
    for (const family of this.#idle.splice(0)) family.dispose();
  }
}
