// About how many particles and runs a description has at once. Buffers begin that large, and grow if it was too few.
import type { Edge, Graph } from './graph.js';
import type { Setting } from './wgsl/setting.js';

/** A particle may bounce, and so fire a collision's sub-emitter, several times. */
const HITS_PER_LIFE = 2;
const SPARE_DEVIATIONS = 4;

export class Demand {
  readonly #graph: Graph;
  readonly #step: number;
  readonly #known = new Map<string, number>();

  constructor(graph: Graph, step: number) {
    this.#graph = graph;
    this.#step = step;
  }

  #usual(owner: Setting, key: string): number {
    return this.#graph.ceiling(owner.at(key), true);
  }

  /** What one clock gives within any so many seconds. */
  #ofClock(emitter: Setting, seconds: number, loops: boolean): number {
    const duration = Math.max(emitter.number('duration'), this.#step);
    const ofBurst = (burst: Setting): number => {
      const fitting = Math.floor(Math.min(seconds, duration) / burst.number('interval')) + 1;
      return Math.ceil(this.#usual(burst, 'count')) * Math.max(Math.min(burst.number('cycle'), fitting || 1), 1);
    };
    const perLoop = emitter.items('emissionBursts').reduce((sum, burst) => sum + ofBurst(burst), 0);
    const rate = this.#usual(emitter, 'emissionOverTime');
    return loops
      ? perLoop * Math.ceil(seconds / duration) + rate * seconds
      : perLoop + rate * Math.min(seconds, duration);
  }

  /** An emitter's births within any so many seconds. */
  #births(index: number, seconds: number): number {
    const key = `${index} ${seconds}`;
    if (!this.#known.has(key)) {
      const emitter = this.#graph.emitters[index];
      const own = emitter.flag('onlyUsedByOther') ? 0 : this.#ofClock(emitter, seconds, emitter.flag('looping'));
      this.#known.set(key, own + this.#runs(index, seconds) * Math.ceil(this.#ofClock(emitter, Infinity, false)));
    }
    return this.#known.get(key)!;
  }

  /** The runs that bear on an emitter within any so many seconds. */
  #runs(target: number, seconds: number): number {
    const window = seconds + this.#graph.runSeconds(target);
    const ofLink = ({ parent, behavior }: Edge): number => {
      const each =
        Math.min(behavior.number('emitProbability'), 1) * (behavior.word('mode') === 'collision' ? HITS_PER_LIFE : 1);
      return this.#births(parent, window) * Math.max(each, 0);
    };
    return this.#graph.to(target).reduce((sum, edge) => sum + ofLink(edge), 0);
  }

  /** A trail outlasts its particle by its samples. */
  particles(index: number, ringSize: number): number {
    const life = this.#usual(this.#graph.emitters[index], 'startLife');
    const usual = this.#births(index, life + (2 + ringSize) * this.#step);
    // Chance decides a sub-emitter's numbers, and it can only grow some frames after it has run out of room.
    const perRun = this.#graph.to(index).length > 0 ? this.#ofClock(this.#graph.emitters[index], Infinity, false) : 0;
    return Math.ceil(usual + SPARE_DEVIATIONS * Math.sqrt(usual * perRun));
  }

  /** Parents die unevenly, and a collider may end them all at once. */
  runs(target: number): number {
    const parents = this.#graph.to(target).reduce((sum, { parent }) => sum + this.particles(parent, 0), 0);
    return Math.ceil(this.#runs(target, 2 * this.#step)) + parents;
  }
}
