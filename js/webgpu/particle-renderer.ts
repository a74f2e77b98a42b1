import { REVISION } from 'three';
import { BatchedRenderer, type ParticleRendererOptions } from '../three/batched-renderer.js';
import { NodeBackend } from './surfaces.js';

/** This folder imports `three/tsl` whole. Named imports that an older one lacks would fail before the error below. */
const OLDEST_REVISION = 182;

/** Plays effects and draws them with `WebGPURenderer`, one call per look. Add it to your scene. */
export class ParticleRenderer extends BatchedRenderer {
  constructor(options: ParticleRendererOptions = {}) {
    if (parseInt(REVISION, 10) < OLDEST_REVISION) {
      const remedy = "update three, or draw with WebGLRenderer and 'emberwake/three'";
      throw new Error(
        `emberwake/webgpu needs three 0.${OLDEST_REVISION} or later, and this is 0.${REVISION}; ${remedy}`,
      );
    }
    super(options, new NodeBackend());
  }
}
