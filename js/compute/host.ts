import type { WebGPURenderer } from 'three/webgpu';
import { Device, gpuOf } from './device.js';

/** What all the plays of one `GpuSimulation` share. */
export class Host {
  /** Those of live plays. */
  readonly emitters = new Set<{ count: number }>();
  dropped = 0;
  /** What the browser has said of it, once the device is lost. */
  loss: string | undefined;
  #device: Device | undefined;

  constructor(
    readonly renderer: WebGPURenderer,
    readonly threshold: number,
  ) {}

  /** `undefined` until the renderer has one. */
  get device(): Device | undefined {
    if (!this.#device && gpuOf(this.renderer)) {
      this.#device = new Device(this.renderer);
      void this.#device.gpu.lost.then(({ message, reason }) => (this.loss = message || reason));
    }
    return this.#device;
  }

  /** Why no play can go on the GPU now. */
  get absence(): string | undefined {
    if (!this.renderer.initialized) return 'the WebGPURenderer is not initialised: `await renderer.init()` first';
    if (!this.device) return 'there is no WebGPU here, and the renderer draws with WebGL';
    return this.loss === undefined ? undefined : `the GPU device was lost (${this.loss})`;
  }
}
