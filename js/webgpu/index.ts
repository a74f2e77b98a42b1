/**
 * Drawing with three.js's `WebGPURenderer`.
 * @module emberwake/webgpu
 */
export { bindGeometry } from '../three/bind-geometry.js';
export { EffectLoader } from '../three/loader.js';
export { ParticleRenderer } from './particle-renderer.js';

export type { NodeOptions, ParticleRendererOptions } from '../three/batched-renderer.js';
export type { BindOptions } from '../three/bind-geometry.js';
export type { Processor } from '../three/gpu.js';
export type { EffectNode } from '../three/node.js';
export type { SpawnOptions } from '../three/spawn-options.js';
