import { checkOptions, flag, numberIn } from '../shared/checks.js';
import { refuse } from '../shared/refuse.js';
import type { Engine } from './engine.js';
import { BatchState, record_layout } from './generated/emberwake.js';
import { type EmitterLook, RECORD_KINDS } from './look.js';
import { checked, heap, shared } from './runtime.js';
import { valueNamesOf } from './shading.js';

/** Where one attribute lies within a record. Both numbers count floats, not bytes. */
export interface DrawAttribute {
  readonly offset: number;
  readonly size: number;
}

/** What a batch's records hold. Read it rather than assuming it: a later release may add attributes or move them. */
export interface DrawLayout {
  /** Floats per record, a multiple of 4. */
  readonly stride: number;
  /** By name, such as `particlePosition`; docs/draw-list.md lists them. */
  readonly attributes: Readonly<Record<string, DrawAttribute>>;
}

/** Settings of one batch. */
export interface DrawBatchOptions {
  /** How far the geometry's vertices lie from its origin, for culling and bounds. Default √½, a unit quad's, plus the pivot. */
  reach?: number;
  /** Adds `particleProgress`, `particleRandom`, `particleAge` and `particleTime`, as a look with values of its own does. */
  progress?: boolean;
}

/** @internal What a batch needs of its list. */
export interface BatchOwner {
  readonly engine: Engine;
  readonly index: number;
  readonly disposed: boolean;
}

/** The records of one draw call: one per particle, or per segment of a trail, in world space. */
export class DrawBatch {
  /** The look it was added with. */
  readonly look: EmitterLook;
  /** It never changes. */
  readonly layout: DrawLayout;
  /** @internal */
  readonly list: BatchOwner;
  /** @internal */
  readonly index: number;
  #isDisposed = false;
  #records = new Float32Array(0);
  #version = 0;

  /** @internal */
  constructor(list: BatchOwner, look: EmitterLook, options: DrawBatchOptions) {
    const kind = RECORD_KINDS.indexOf(look?.recordKind);
    if (kind < 0) refuse('look', look, 'pass one of effect.looks');
    checkOptions('options', options, ['reach', 'progress']);
    const { reach = Math.SQRT1_2 + Math.hypot(...look.pivot), progress = false } = options;
    const names = valueNamesOf(look);
    const values = names?.length ?? (flag('progress', progress) ? 0 : undefined);
    this.list = list;
    this.look = look;
    this.index = checked(list.engine.raw.add_batch(list.index, kind, values, numberIn('reach', reach, 0)));
    this.layout = record_layout(kind, values) as DrawLayout;
    const { attributes } = this.layout;
    names?.forEach((name, index) => {
      Object.assign(attributes, { [name]: { offset: attributes.particleTime.offset + 1 + index, size: 1 } });
    });
  }

  /** True after its own, its list's or its world's `dispose()`. It then has no records. */
  get disposed(): boolean {
    return this.#isDisposed || this.list.disposed;
  }

  /** The number of records to draw. */
  get count(): number {
    return this.disposed ? 0 : this.#state()[BatchState.count];
  }

  /**
   * A view of wasm memory over the batch's whole capacity, of which the first `count · layout.stride` floats are in
   * use. It stays the same object until the batch or the wasm memory grows, so read it again after any other call.
   */
  get records(): Float32Array {
    this.#heal();
    return this.#records;
  }

  /** Changes whenever {@link records} is a new view, and only then; not when the records in it do. */
  get version(): number {
    this.#heal();
    return this.#version;
  }

  #state(): Float64Array {
    this.list.engine.raw.share_batch(this.list.index, this.index);
    return shared();
  }

  #heal(): void {
    const state = this.disposed ? undefined : this.#state();
    const address = state ? state[BatchState.address] : 0;
    const length = state ? state[BatchState.length] : 0;
    const view = this.#records;
    if (view.buffer === heap() && view.byteOffset === address && view.length === length) return;
    this.#records = new Float32Array(heap(), address, length);
    this.#version++;
  }

  /** Frees it, and ends the routes to it. Repeating this does nothing. */
  dispose(): void {
    if (!this.disposed) this.list.engine.raw.remove_batch(this.list.index, this.index);
    this.#isDisposed = true;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
