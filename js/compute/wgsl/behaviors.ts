// Every behaviour has a twin or a refusal here. tests/compute/coverage.test.mjs fails for one that has neither.
import { APPEARANCE_TWINS } from './appearance.js';
import { MOTION_TWINS } from './motion.js';
import { STEERING_TWINS } from './steering.js';
import { TRAIL_TWINS } from './trails.js';
import type { Twins } from './twin.js';

export const TWINS: Twins = {
  ...MOTION_TWINS,
  ...STEERING_TWINS,
  ...APPEARANCE_TWINS,
  ...TRAIL_TWINS,
  // These two act after all others, wherever they stand in the list: see step.ts.
  ApplyCollision: () => ({}),
  EmitSubParticleSystem: () => ({}),
};

/** Why each cannot run on the GPU. */
export const REFUSED_BEHAVIORS: Record<string, string> = {
  Script: 'a script runs on the CPU',
  ColorOverLength: 'only plain trails run on the GPU',
};
