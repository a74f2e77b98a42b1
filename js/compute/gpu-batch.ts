import { AdditiveBlending, InstancedInterleavedBuffer } from 'three';
import { Batch } from '../three/batch.js';
import { Storage } from './device.js';
import type { Family } from './family.js';
import type { GpuEmitter } from './gpu-emitter.js';
import { Indirect } from './wgsl/records.js';

/** The sign of the determinant of the three axes that a matrix begins with. */
const isMirrored = ([a, b, c, d, e, f, g, h, i]: Float32Array): boolean =>
  a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g) < 0;

/** The draw call of one emitter on the GPU. A kernel writes its records, and how many there are. */
export class GpuBatch extends Batch {
  readonly #family: Family;
  readonly #emitter: GpuEmitter;
  #records: Storage | undefined;
  /** What the indirect draw has been told of the geometry. */
  #indexCount = -1;
  #isDrawn = false;

  constructor(family: Family, emitter: GpuEmitter, ...settings: ConstructorParameters<typeof Batch>) {
    super(...settings);
    this.#family = family;
    this.#emitter = emitter;
  }

  /** Queues the kernels that write this frame's records. */
  fill(isVisible: boolean, sortsByDepth: boolean): void {
    const [family, emitter] = [this.#family, this.#emitter];
    const { program } = emitter.plan;
    this.#isDrawn = isVisible && this.look.spec.visible && emitter.isBusy;
    if (!this.#isDrawn) return;
    this.#fit();
    // Light adds up in any order.
    const isSorted =
      program.draft.emitter.word('sortMode') !== 'none' ||
      (sortsByDepth && this.look.material.blending !== AdditiveBlending);
    if (isSorted) {
      emitter.reserveSorting();
      for (const { code, threadsFor } of program.sorting) family.run(emitter, code, threadsFor(emitter.most));
    }
    const others = { records: this.#records };
    family.run(emitter, program.records(this.source.layout, isSorted), emitter.most * program.segments, () => others);
  }

  #fit(): void {
    const { device, onShortage } = this.#family;
    const { capacity, plan, sample } = this.#emitter;
    const { stride } = this.source.layout;
    const bytes = capacity * plan.program.segments * stride * 4;
    if (this.#records?.bytes !== bytes) {
      this.#records?.dispose();
      this.#records = new Storage(device, bytes, onShortage);
      this.drawFrom(
        device.lend(this.#records, new InstancedInterleavedBuffer(new Float32Array(stride), stride)),
        sample,
      );
    }
    const { index, drawRange } = this.mesh.geometry;
    // A wireframe has a line for each corner.
    const factor = 'wireframe' in this.mesh.material && this.mesh.material.wireframe ? 2 : 1;
    const indexCount = Math.min(index!.array.length - drawRange.start, drawRange.count) * factor;
    if (indexCount === this.#indexCount) return;
    const draw = new Uint32Array(Indirect.Length);
    draw[Indirect.IndexCount] = this.#indexCount = indexCount;
    draw[Indirect.FirstIndex] = drawRange.start * factor;
    this.#emitter.buffers.indirect!.write(draw);
  }

  override show(): void {
    const { sample, matrix, count, buffers, plan } = this.#emitter;
    const { draft, segments } = plan.program;
    if (this.#isDrawn) {
      // A sample comes some frames late, so what is known to mirror does not wait for it.
      if (this.canSplit && (draft.emitter.has('flip') || isMirrored(matrix))) this.addMirroredMesh();
      if (sample.count === 0) this.extent.cloud.center.copy(this.place.fromArray(matrix, 9));
      this.follow(sample.records, sample.count);
      for (const { geometry } of this.meshes) geometry.indirect = buffers.indirect!.attribute as never;
    }
    // The count only tells three.js that there is something to draw.
    this.draw(this.#isDrawn ? Math.max(count * segments, 1) : 0);
  }

  override dispose(): void {
    super.dispose();
    this.#records?.dispose();
    this.#records = undefined;
    this.#isDrawn = false;
  }
}
