import { BatchedRenderer, type ParticleRendererOptions } from './batched-renderer.js';
import { glslBackend } from './glsl-surfaces.js';

/** Plays effects and draws them with `WebGLRenderer`, one call per look. Add it to your scene. */
export class ParticleRenderer extends BatchedRenderer {
  constructor(options: ParticleRendererOptions = {}) {
    super(options, glslBackend);
  }
}
