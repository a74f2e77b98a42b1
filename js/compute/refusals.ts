// What keeps an emitter off the GPU, by its description.
import type { Graph } from './graph.js';
import { REFUSED_BEHAVIORS } from './wgsl/behaviors.js';

/** The core keeps a clock for each step's runs, and orders births by each of those on every step. */
const LONGEST_RUN = 2048;
const TRIGGERS = ['death', 'collision'];

function ofLinks(graph: Graph, index: number, step: number): string | undefined {
  for (const edge of graph.from(index)) {
    const mode = edge.behavior.word('mode');
    if (!TRIGGERS.includes(mode)) return `a sub-emitter of mode "${mode}", where only "death" and "collision" can run`;
    if (graph.leadsBack(edge)) return 'a sub-emitter that leads back to it, so that its numbers have no bound';
  }
  if (graph.to(index).length === 0) return undefined;
  if (graph.emitters[index].items('emissionBursts').some((burst) => burst.number('probability') < 1)) {
    return "a burst with a probability, which a sub-emitter's runs would have to share";
  }
  const isTooLong = graph.runSeconds(index) / step > LONGEST_RUN;
  return isTooLong ? `a startDelay and duration of over ${LONGEST_RUN} steps, as a sub-emitter` : undefined;
}

/** What it has that cannot run there, and why. */
export function refusalOf(graph: Graph, index: number, step: number): string | undefined {
  const emitter = graph.emitters[index];
  const mode = emitter.word('renderMode');
  const behavior = emitter.behaviors.find((it) => it.type in REFUSED_BEHAVIORS)?.type;
  if (behavior) return `the behaviour ${behavior}: ${REFUSED_BEHAVIORS[behavior]}`;
  if (['ribbon', 'blade'].includes(emitter.word('recordKind'))) {
    const strip =
      mode === 'trail'
        ? 'a trail with a sortMode, or settings besides startLength and followLocalOrigin'
        : `renderMode "${mode}"`;
    return `${strip}: only plain trails run on the GPU`;
  }
  if (emitter.has('light')) return 'a light: lights are picked among particles on the CPU';
  return ofLinks(graph, index, step);
}
