/**
 * Drawing with three.js's `WebGLRenderer`.
 * @module emberwake/three
 */
export { bindGeometry } from './bind-geometry.js';
export { EffectLoader } from './loader.js';
export { ParticleRenderer } from './particle-renderer.js';
export { ParticlePoints, ParticlePointsMaterial } from './points.js';

export type { BatchedRenderer, NodeOptions, ParticleRendererOptions } from './batched-renderer.js';
export type { BindOptions } from './bind-geometry.js';
export type { EffectNode } from './node.js';
export type { WhenOrphaned } from './orphans.js';
export type { SpawnOptions } from './spawn-options.js';
