/**
 * Simulating on the GPU, for the `ParticleRenderer` of `emberwake/webgpu`.
 * @module emberwake/compute
 */
export { GpuSimulation } from './gpu-simulation.js';
export type { GpuSimulationOptions, GpuStats } from './gpu-simulation.js';
export type { GpuParticles } from './read.js';
