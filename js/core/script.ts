import type { ParticleStore } from './store.js';

/** A store, with the columns and generators that the emitter's scripts declare under their names. */
export type ScriptColumns = ParticleStore & Record<string, Float32Array>;
/** Your own behaviour, called once per emitter and step. `dt` is the step in seconds. */
export type ScriptFunction = (columns: ScriptColumns, count: number, dt: number) => void;
