// An effect's emitters, and the sub-emitter links that tie some of them into families.
import type { Effect } from '../core/index.js';
import { ceilingOf } from './dial.js';
import { Setting } from './wgsl/setting.js';

export interface Edge {
  readonly parent: number;
  readonly target: number;
  readonly behavior: Setting;
}

export class Graph {
  readonly emitters: Setting[];
  /** Parent by parent, in the order of their behaviours. */
  readonly edges: Edge[];
  /** Emitters that are linked run on one side together. Each list rises. */
  readonly families: number[][] = [];

  constructor(readonly effect: Effect) {
    this.emitters = effect.compile().emitters.map((json) => new Setting(json));
    this.edges = this.emitters.flatMap(({ behaviors }, parent) =>
      behaviors
        .filter((behavior) => behavior.has('subParticleSystem'))
        .map((behavior) => ({ parent, target: this.#find(behavior.at('subParticleSystem').json), behavior })),
    );
    const left = new Set(this.emitters.keys());
    for (const first of left) {
      const family = this.#reach(first, true);
      family.forEach((index) => left.delete(index));
      this.families.push([...family].sort((a, b) => a - b));
    }
  }

  /** A settled link is a place, or a name or uuid that no other emitter has. */
  #find(link: unknown): number {
    if (typeof link === 'number') return link;
    return this.emitters.findIndex((emitter) => emitter.word('name') === link || emitter.word('uuid') === link);
  }

  #reach(first: number, goesUp: boolean): Set<number> {
    const found = new Set([first]);
    for (const index of found) {
      for (const { parent, target } of this.edges) {
        if (parent === index) found.add(target);
        if (goesUp && target === index) found.add(parent);
      }
    }
    return found;
  }

  leadsBack({ parent, target }: Edge): boolean {
    return this.#reach(target, false).has(parent);
  }

  from(parent: number): Edge[] {
    return this.edges.filter((edge) => edge.parent === parent);
  }

  to(target: number): Edge[] {
    return this.edges.filter((edge) => edge.target === target);
  }

  ceiling(setting: Setting, isUsual = false): number {
    return Math.max(ceilingOf(this.effect.parameters, setting, isUsual), 0);
  }

  /** No run on this emitter bears anything later than so many seconds after it has opened. */
  runSeconds(index: number): number {
    const emitter = this.emitters[index];
    const lastOf = (burst: Setting): number =>
      burst.number('time') + Math.max(burst.number('cycle') - 1, 0) * burst.number('interval');
    const hasRate = this.ceiling(emitter.at('emissionOverTime')) > 0;
    const last = hasRate ? Infinity : Math.max(0, ...emitter.items('emissionBursts').map(lastOf));
    return this.ceiling(emitter.at('startDelay')) + Math.min(last, emitter.number('duration'));
  }

  /** How messages name an emitter. */
  label(index: number): string {
    const name = this.emitters[index].word('name');
    return `emitter ${name ? JSON.stringify(name) : index}`;
  }
}
