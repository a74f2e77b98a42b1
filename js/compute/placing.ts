// Decides which of an effect's emitters go on the GPU, and says why.
import type { Effect, Placement, World } from '../core/index.js';
import { refuse } from '../shared/refuse.js';
import type { Batches } from '../three/batches.js';
import type { Processor } from '../three/gpu.js';
import { Demand } from './demand.js';
import { Graph } from './graph.js';
import type { Host } from './host.js';
import { FamilyPlan, roomIn } from './plan.js';
import { refusalOf } from './refusals.js';

export interface Decision {
  readonly graph: Graph;
  readonly placements: readonly Placement[];
  /** Those that go on the GPU. */
  readonly plans: readonly FamilyPlan[];
}

/** Where an emitter's namesake was before its play took another effect. */
export type Earlier = (index: number) => Placement['on'] | undefined;

interface Known {
  graph: Graph;
  demand: Demand;
  plans: Map<number[], FamilyPlan>;
}

const text = (count: number): string => count.toLocaleString('en');
const megabytes = (bytes: number): string => `${text(Math.ceil(bytes / 2 ** 20))} MB`;

export class Placer {
  readonly #known = new WeakMap<Effect, Known>();

  constructor(
    readonly host: Host,
    readonly batches: Batches,
    readonly world: World,
  ) {}

  decide(effect: Effect, on: Processor, earlier?: Earlier): Decision {
    const known = this.#know(effect);
    const { graph } = known;
    const placements: Placement[] = [];
    const plans: FamilyPlan[] = [];
    for (const family of graph.families) {
      const obstacle =
        this.#obstacle(known, family) ?? this.#stays(known, family, on, earlier) ?? this.#shortage(known, family);
      if (obstacle && on === 'gpu') refuse('on', on, `${obstacle}. Use "auto" to keep on the CPU what must be`);
      if (!obstacle) plans.push(this.#planOf(known, family));
      const reason = obstacle ?? (on === 'gpu' ? 'it was played with on: "gpu"' : this.#size(known, family));
      for (const index of family) {
        placements[index] = Object.freeze({ name: effect.looks[index].name, on: obstacle ? 'cpu' : 'gpu', reason });
      }
    }
    return { graph, placements: Object.freeze(placements), plans };
  }

  #know(effect: Effect): Known {
    if (!this.#known.has(effect)) {
      const graph = new Graph(effect);
      this.#known.set(effect, { graph, demand: new Demand(graph, this.world.step), plans: new Map() });
    }
    return this.#known.get(effect)!;
  }

  #planOf({ graph, demand, plans }: Known, family: number[]): FamilyPlan {
    const strideOf = (index: number): number => {
      const { look } = this.batches.usesOf(graph.effect)[index];
      const batch = this.batches.list.addBatch(look.spec, { progress: look.readsProgress });
      batch.dispose();
      return batch.layout.stride;
    };
    if (!plans.has(family)) plans.set(family, new FamilyPlan(graph, demand, family, this.world.step, strideOf));
    return plans.get(family)!;
  }

  #obstacle({ graph }: Known, family: number[]): string | undefined {
    for (const index of family) {
      const refusal = refusalOf(graph, index, this.world.step) ?? this.#meshCollider(graph, index);
      if (refusal) return `${graph.label(index)} cannot run on the GPU, since it has ${refusal}`;
    }
    return this.host.absence;
  }

  #meshCollider(graph: Graph, index: number): string | undefined {
    const responses = graph.emitters[index].behaviors.filter(({ type }) => type === 'ApplyCollision');
    const layers = responses.reduce((mask, response) => mask | response.number('layers'), 0);
    const meetsMesh =
      layers !== 0 &&
      [...this.world.scenery.values()].some((it) => it.type === 'mesh' && layers & Number(it.layers ?? 1));
    return meetsMesh ? "an ApplyCollision whose layers meet one of the world's mesh colliders" : undefined;
  }

  #particles({ graph, demand }: Known, family: number[]): number {
    const ofEmitter = (index: number): number =>
      Math.min(demand.particles(index, 0), graph.emitters[index].number('maxParticles'));
    return family.reduce((sum, index) => sum + ofEmitter(index), 0);
  }

  #size(known: Known, family: number[]): string {
    const subject = family.length > 1 ? 'with the emitters that it is linked to, it' : 'it';
    return `${subject} has about ${text(Number(this.#particles(known, family).toPrecision(2)))} particles, and the threshold is ${text(this.host.threshold)}`;
  }

  /** Particles cannot change sides, so an emitter that has begun stays where it is if it can. */
  #stays(known: Known, family: number[], on: Processor, earlier?: Earlier): string | undefined {
    if (on === 'gpu') return undefined;
    const sides = family.map((index) => earlier?.(index));
    if (sides.includes('cpu')) return 'it was on the CPU when the play took this effect';
    return sides.includes('gpu') || this.#particles(known, family) >= this.host.threshold
      ? undefined
      : this.#size(known, family);
  }

  #shortage(known: Known, family: number[]): string | undefined {
    const { limit } = this.host.device!;
    const member = this.#planOf(known, family).members.find((it) => Math.max(it.particles, 1) > roomIn(limit, it));
    if (!member) return undefined;
    const { label, particles, widest } = member;
    return (
      `${label} needs a buffer of ${megabytes(particles * widest)} for its ${text(particles)} particles, and the device allows ` +
      `${megabytes(limit)}, or ${text(roomIn(limit, member))}: lower its rate or maxParticles, or give the WebGPURenderer ` +
      'higher requiredLimits for maxStorageBufferBindingSize and maxBufferSize'
    );
  }
}
