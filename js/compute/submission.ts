import type { ComputeNode } from 'three/webgpu';
import type { Buffers, Device, Kernel } from './device.js';

interface Need {
  /** Asked for last, since buffers may be replaced while orders are read. */
  buffers: () => Buffers;
  threads: number;
}

/** The kernels that are to run, in order. A compute node has one size, so each runs at the largest that it is asked for. */
export class Submission {
  readonly #sequence: Kernel[] = [];
  readonly #needs = new Map<Kernel, Need>();

  add(kernel: Kernel, threads: number, buffers: () => Buffers): void {
    this.#sequence.push(kernel);
    this.#needs.set(kernel, { buffers, threads: Math.max(threads, this.#needs.get(kernel)?.threads ?? 0) });
  }

  get isEmpty(): boolean {
    return this.#sequence.length === 0;
  }

  /** Takes over another's kernels. */
  append(other: Submission): void {
    for (const kernel of other.#sequence.splice(0)) this.#sequence.push(kernel);
    other.#needs.forEach((need, kernel) => this.#needs.set(kernel, need));
    other.#needs.clear();
  }

  run(device: Device): void {
    if (this.isEmpty) return;
    const retired: ComputeNode[] = [];
    const nodes = new Map<Kernel, ComputeNode>();
    this.#needs.forEach(({ buffers, threads }, kernel) =>
      nodes.set(kernel, kernel.prepare(device, buffers(), threads, retired)),
    );
    this.#needs.clear();
    void device.renderer.compute(this.#sequence.splice(0).map((kernel) => nodes.get(kernel)!));
    // Only now, so that their successors have found the shaders still compiled.
    for (const node of retired) node.dispose();
  }
}
