import { BatchedRenderer, type ParticleRendererOptions } from '../three/batched-renderer.js';
import { NodeBackend } from './surfaces.js';

/** Plays effects and draws them with `WebGPURenderer`, one call per look. Add it to your scene. */
export class ParticleRenderer extends BatchedRenderer {
  constructor(options: ParticleRendererOptions = {}) {
    super(options, new NodeBackend());
  }
}
