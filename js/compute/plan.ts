// A family of emitters, compiled: its programs, and how much of each buffer it needs.
import type { Demand } from './demand.js';
import type { Graph } from './graph.js';
import { TILE } from './wgsl/columns.js';
import { Draft, type Role } from './wgsl/draft.js';
import { COHORT_WORDS, type Link, runWords, traitsOf } from './wgsl/links.js';
import { Program } from './wgsl/program.js';
import { statusAt } from './wgsl/state.js';
import { SAMPLE_BYTES } from './wgsl/trails.js';

/** A cohort is read from the step after its own, and its rate's last births come a step late. */
const SPARE_COHORTS = 4;

export const powerOfTwo = (least: number): number => 2 ** Math.ceil(Math.log2(Math.max(least, 1)));
export const wholeTiles = (rows: number): number => Math.max(Math.ceil(rows / TILE), 1) * TILE;

export interface MemberPlan {
  /** Its place in the effect. */
  readonly index: number;
  readonly label: string;
  readonly program: Program;
  /** About the most particles at once, and the most runs that emit on it. */
  readonly particles: number;
  readonly runs: number;
  readonly runBytes: number;
  /** What a particle takes of the buffer of which it takes most. */
  readonly widest: number;
}

function roleOf(graph: Graph, index: number): Role {
  const edges = graph.to(index);
  return {
    isTarget: edges.length > 0,
    isLate: edges.some(({ parent, behavior }) => behavior.flag('lateBirths') && index < parent),
    inherits: edges.some(({ behavior }) => traitsOf(behavior) !== 0),
  };
}

export class FamilyPlan {
  readonly members: MemberPlan[];
  /** The words of the state that are read back, and all of them. */
  readonly statusWords: number;
  readonly stateWords: number;

  /** `strideOf` gives the numbers in an emitter's draw records. */
  constructor(graph: Graph, demand: Demand, family: number[], step: number, strideOf: (index: number) => number) {
    let words = (this.statusWords = statusAt(family.length));
    this.members = family.map((index, member) => {
      const links = graph.from(index).map(({ behavior, target }): Link => {
        const cohorts = powerOfTwo(graph.runSeconds(target) / step + SPARE_COHORTS);
        const cohortsAt = words;
        words += cohorts * COHORT_WORDS;
        return {
          behavior,
          target: family.indexOf(target),
          inherits: roleOf(graph, target).inherits,
          cohortsAt,
          cohorts,
        };
      });
      const role = roleOf(graph, index);
      const program = new Program(new Draft(graph.emitters[index], role, graph.effect.parameters, step), member, links);
      const { layout, ringSize, segments, maxParticles } = program;
      return {
        index,
        label: graph.label(index),
        program,
        particles: Math.min(demand.particles(index, ringSize), maxParticles),
        runs: demand.runs(index),
        runBytes: runWords(role.inherits) * 4,
        widest: Math.max(layout.width * 4, ringSize * SAMPLE_BYTES, segments * strideOf(index) * 4),
      };
    });
    this.stateWords = words;
  }
}

/** The most particles that buffers of at most `limit` bytes can hold. */
export const roomIn = (limit: number, { widest }: MemberPlan): number => Math.floor(limit / widest / TILE) * TILE;
