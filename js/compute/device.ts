// All that touches three.js' renderer and its device: buffers, compute nodes and reading back.
import * as TSL from 'three/tsl';
import {
  CodeNode,
  type ComputeNode,
  type Node,
  IndirectStorageBufferAttribute,
  StorageBufferAttribute,
  type WebGPURenderer,
} from 'three/webgpu';
import { THREADS } from './wgsl/state.js';

/** The flags of `GPUBufferUsage`, which TypeScript does not declare. */
const enum Usage {
  MapRead = 0x1,
  CopySource = 0x4,
  CopyTarget = 0x8,
  Vertex = 0x20,
  Storage = 0x80,
  Indirect = 0x100,
}
const MAP_MODE_READ = 0x1;

/** The names under which a kernel finds buffers, with the type of their items. */
const BINDINGS = {
  tape: 'uint',
  state: 'uint',
  rows: 'uint',
  marks: 'uint',
  /** The buffer `marks` again, for the kernel whose threads all add to it. */
  marking: 'uint',
  tables: 'float',
  heights: 'float',
  model: 'uint',
  rings: 'vec4',
  runs: 'uint',
  sorting: 'uint',
  records: 'vec4',
  indirect: 'uint',
  earlierState: 'uint',
  earlierRows: 'uint',
  earlierRings: 'vec4',
} as const;
const READ_ONLY = /^(tape|tables|heights|model|earlier.*)$/;

export type Binding = keyof typeof BINDINGS;
export type Buffers = Partial<Record<Binding, Storage>>;

interface Backend {
  device?: GPUDevice;
  get(attribute: object): { buffer?: GPUBuffer };
}

const backendOf = (renderer: WebGPURenderer): Backend => renderer.backend as unknown as Backend;

/** The device of a renderer that has been initialised, unless that has fallen back to WebGL. */
export const gpuOf = (renderer: WebGPURenderer): GPUDevice | undefined => backendOf(renderer).device;

export class Device {
  /** What its live buffers take. */
  bytes = 0;
  /** The largest buffer that a kernel can bind. */
  readonly limit: number;
  readonly gpu: GPUDevice;

  constructor(readonly renderer: WebGPURenderer) {
    this.gpu = gpuOf(renderer)!;
    this.limit = Math.min(this.gpu.limits.maxStorageBufferBindingSize, this.gpu.limits.maxBufferSize);
  }

  /** Makes three.js take a buffer for an attribute's own. It would otherwise want a copy of it all in JavaScript. */
  lend<Attribute extends object>({ buffer }: Storage, attribute: Attribute): Attribute {
    backendOf(this.renderer).get(attribute).buffer = buffer;
    return attribute;
  }

  copy(from: Storage, to: Storage, offset = 0): void {
    const encoder = this.gpu.createCommandEncoder();
    encoder.copyBufferToBuffer(from.buffer, 0, to.buffer, offset, from.bytes);
    this.gpu.queue.submit([encoder.finish()]);
  }

  createMailbox(bytes: number): GPUBuffer {
    return this.gpu.createBuffer({ size: bytes, usage: Usage.MapRead | Usage.CopyTarget });
  }

  /** The start of a buffer, as all that has been submitted leaves it. `undefined` if the device or the mailbox goes first. */
  async read(from: Storage, mailbox: GPUBuffer): Promise<ArrayBuffer | undefined> {
    const encoder = this.gpu.createCommandEncoder();
    encoder.copyBufferToBuffer(from.buffer, 0, mailbox, 0, mailbox.size);
    this.gpu.queue.submit([encoder.finish()]);
    try {
      await mailbox.mapAsync(MAP_MODE_READ);
      const bytes = mailbox.getMappedRange().slice(0);
      mailbox.unmap();
      return bytes;
    } catch {
      return undefined;
    }
  }
}

/** A buffer that begins as zeros. */
export class Storage {
  readonly buffer: GPUBuffer;
  readonly attribute: StorageBufferAttribute;
  readonly bytes: number;
  readonly #device: Device;

  /** A device tells only later that it had no room. */
  constructor(device: Device, bytes: number, onShortage: () => void, isIndirect = false) {
    const { gpu } = device;
    const usage = Usage.Storage | Usage.CopySource | Usage.CopyTarget | (isIndirect ? Usage.Indirect : Usage.Vertex);
    this.#device = device;
    this.bytes = Math.max(bytes, 16);
    gpu.pushErrorScope('out-of-memory');
    this.buffer = gpu.createBuffer({ label: 'emberwake', size: this.bytes, usage });
    gpu.popErrorScope().then((error) => error && onShortage(), onShortage);
    this.attribute = device.lend(
      this,
      new (isIndirect ? IndirectStorageBufferAttribute : StorageBufferAttribute)(1, 1),
    );
    device.bytes += this.bytes;
  }

  write(numbers: Uint32Array | Float32Array, length = numbers.length): void {
    this.#device.gpu.queue.writeBuffer(this.buffer, 0, numbers, 0, length);
  }

  dispose(): void {
    this.#device.bytes -= this.bytes;
    // Older versions of three.js have no such method, and keep no list of attributes.
    this.attribute.dispose?.();
    this.buffer.destroy();
  }
}

function bind(name: Binding, { attribute }: Storage): Node {
  const node = TSL.storage(attribute, BINDINGS[name] as 'uint').setName(name);
  return name === 'marking' ? node.toAtomic() : READ_ONLY.test(name) ? node.toReadOnly() : node;
}

/** A compute node for a program's code, over the buffers that that names. */
export class Kernel {
  readonly #code: string;
  readonly #names: Binding[];
  #bound: Storage[] = [];
  #node: ComputeNode | undefined;
  readonly #size = [0, 1, 1];

  constructor(code: string) {
    this.#code = code;
    this.#names = (Object.keys(BINDINGS) as Binding[]).filter((name) =>
      new RegExp(String.raw`\b${name}\.value`).test(code),
    );
  }

  /** The node, ready to run with at least so many threads. One that it replaces is added to `retired`. */
  prepare(device: Device, buffers: Buffers, threads: number, retired: ComputeNode[]): ComputeNode {
    if (!this.#node || this.#names.some((name, index) => buffers[name] !== this.#bound[index])) {
      if (this.#node) retired.push(this.#node);
      this.#node = this.#build(buffers);
    }
    const groups = Math.max(Math.ceil(threads / THREADS), 1);
    this.#size[1] = Math.ceil(groups / device.gpu.limits.maxComputeWorkgroupsPerDimension);
    this.#size[0] = Math.ceil(groups / this.#size[1]);
    return this.#node;
  }

  #build(buffers: Buffers): ComputeNode {
    this.#bound = this.#names.map((name) => buffers[name]!);
    const code = new CodeNode(
      this.#code,
      this.#names.map((name, index) => bind(name, this.#bound[index])) as never,
      'wgsl',
    );
    const start = TSL.wgslFn('fn runKernel(index: u32) -> void { kernel(index); }', [code as never]);
    const node = TSL.computeKernel(start({ index: TSL.instanceIndex }), [THREADS]);
    // Older versions of three.js take the size from `count`.
    return Object.assign(node, { ['dispatchSize' in node ? 'dispatchSize' : 'count']: this.#size });
  }

  dispose(): void {
    this.#node?.dispose();
    this.#node = undefined;
  }
}
