import type { Look } from './batch.js';
import type { Settings } from './settings.js';
import type { GeneratorMemory, IParticleSystem, RenderMode } from './types.js';

/** One system, as an emitter of a play. A play's first member emits by itself, and the rest are its sub-emitters. */
export interface Member {
  readonly system: IParticleSystem;
  readonly settings: Settings;
  readonly renderMode: RenderMode;
  /** `undefined` while it is hidden or in no renderer. */
  readonly look: Look | undefined;
  /** Its clock when the running update began. */
  readonly frameStart: number;
  /** The samples of the generators that are read once for the whole system. */
  readonly memory: GeneratorMemory;
}

/** The member that a behaviour emits through, if it is a sub-emitter link that leads anywhere. */
export function targetOf(behavior: object): Member | undefined {
  return (behavior as { subParticleSystem?: { system?: { player?: Member } } }).subParticleSystem?.system?.player;
}
