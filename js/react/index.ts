/**
 * Components and hooks for React Three Fiber.
 * @module emberwake/react
 */
export { ParticleEffect, useEffectFile } from './particle-effect.js';
export { ParticleProvider, useParticles } from './provider.js';

export type { ParticleEffectProps } from './particle-effect.js';
export type { ParticleProviderProps } from './provider.js';
