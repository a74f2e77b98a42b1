import { checkOptions, checkSeconds, elementsOf, flag, wholeIn } from '../shared/checks.js';
import { MOST_LIGHTS } from '../shared/limits.js';
import { refuse } from '../shared/refuse.js';
import { shareVector } from './arguments.js';
import { DrawBatch, type DrawBatchOptions } from './draw-batch.js';
import type { Engine } from './engine.js';
import { LightUpdate, type RawWorld, SharedLight, SharedView } from './generated/emberwake.js';
import { Instance } from './instance.js';
import type { EmitterLook } from './look.js';
import type { MatrixLike, VectorLike } from './notations.js';
import { checked, disposedError, share, shared } from './runtime.js';

/** What a draw list knows of its camera. Neither part depends on handedness or on the range of depth. */
export interface DrawView {
  /** The direction in which the camera looks, in world space. With it, each batch is sorted back to front. */
  sortAlong?: VectorLike;
  /** The camera's projection times its view matrix. With it, emitters wholly outside the view are left out. */
  frustum?: MatrixLike;
}

/** A point light that a draw list sets. One of three.js will do. */
export interface DrawLight {
  /** In world space. */
  position: { x: number; y: number; z: number };
  /** Linear. Its largest part is 1. */
  color: { r: number; g: number; b: number };
  /** In candela; 0 while no particle has it. */
  intensity: number;
  /** Where its light ends, or 0 for nowhere. */
  distance: number;
}

const VIEW_KEYS = ['sortAlong', 'frustum'];

/**
 * Turns a world's particles into records that any renderer can draw. Add a batch for each draw call, and route the
 * emitters of each play to their batches. None of this is part of the simulation, so a restore leaves it as it is.
 */
export class DrawList {
  /** @internal */
  readonly engine: Engine;
  /** @internal */
  readonly index: number;
  #isDisposed = false;
  #autoFill = false;

  /** @internal */
  constructor(engine: Engine) {
    this.engine = engine;
    this.index = checked(engine.raw.add_list());
    this.autoFill = true;
  }

  /** True after its own or its world's `dispose()`. */
  get disposed(): boolean {
    return this.#isDisposed || this.engine.disposed;
  }

  /**
   * Whether `world.update` fills it, which is faster than {@link fill} afterwards. Default true. Turn it off for
   * updates that nobody will see, as when catching up after a rollback.
   */
  get autoFill(): boolean {
    return this.#autoFill;
  }

  set autoFill(fills: boolean) {
    this.#change().set_auto_fill(this.index, flag('autoFill', fills));
    this.#autoFill = fills;
  }

  /** Adds an empty batch for one of `effect.looks`. It can take any emitter of the same `renderMode` and `recordKind`. */
  addBatch(look: EmitterLook, options: DrawBatchOptions = {}): DrawBatch {
    this.#requireUsable();
    return new DrawBatch(this, look, options);
  }

  /**
   * Sends the records of the play's emitter at `index` to a batch, or with `null` to none, as at first.
   * A route lasts as long as the play does, or a snapshot that holds it. With a new effect, a play starts without any.
   */
  route(instance: Instance, index: number, batch: DrawBatch | null): void {
    this.#checkInstance(instance);
    const { looks } = instance.effect;
    const look = looks[wholeIn('index', index, 0, looks.length - 1)];
    if (batch !== null) this.#checkBatch(batch, look);
    if (this.engine.mustWait) return this.#queue(instance, this.route.bind(this, instance, index, batch), batch);
    if (instance.state !== 'live') return;
    checked(this.#change().route(this.index, instance.id, index, look.visible ? batch?.index : undefined));
  }

  /** Hides or shows a play in this list alone. It keeps its routes, and goes on simulating. */
  setVisible(instance: Instance, visible: boolean): void {
    this.#checkInstance(instance);
    flag('visible', visible);
    if (this.engine.mustWait) return this.#queue(instance, this.setVisible.bind(this, instance, visible));
    if (instance.state === 'live') checked(this.#change().set_visible(this.index, instance.id, visible));
  }

  /** Sets the view for the fills that follow. It copies the numbers, so call it again when the camera moves. */
  setView(view: DrawView): void {
    checkOptions('view', view, VIEW_KEYS);
    const { sortAlong, frustum } = view;
    if (sortAlong !== undefined) shareVector('sortAlong', sortAlong, SharedView.forward);
    if (frustum !== undefined) share(elementsOf(frustum, 'frustum'), SharedView.view_projection);
    this.#change().set_view(this.index, sortAlong !== undefined, frustum !== undefined);
  }

  /** Fills the batches from the world as it is now, without a step: after a seek, a restore or a change of view. */
  fill(): void {
    this.#requireUsable();
    this.engine.atRest(() => this.disposed || this.engine.raw.fill(this.index), this);
  }

  /**
   * Gives a pool of lights to the particles with a `light` that matter most. Call it after each update, with the same
   * pool. It takes the plays that are routed in this list and not hidden.
   * @param seconds The length of that update.
   * @param eye The camera's position, which makes near particles matter more.
   */
  updateLights(lights: readonly DrawLight[], seconds: number, eye?: VectorLike): void {
    this.#requireUsable();
    const count = wholeIn('lights.length', lights?.length, 0, MOST_LIGHTS);
    checkSeconds(seconds);
    const { raw, mustWait } = this.engine;
    if (mustWait) return;
    if (eye !== undefined) shareVector('eye', eye, LightUpdate.eye);
    shared()[LightUpdate.seconds] = seconds;
    raw.update_lights(this.index, count, eye !== undefined);
    for (let index = 0; index < count; index++) {
      raw.share_light(this.index, index);
      const numbers = shared();
      const light = lights[index];
      const { position, color } = light;
      const intensity = Math.max(numbers[SharedLight.r], numbers[SharedLight.g], numbers[SharedLight.b]);
      light.intensity = intensity;
      if (intensity === 0) continue;
      light.distance = numbers[SharedLight.range];
      position.x = numbers[SharedLight.x];
      position.y = numbers[SharedLight.y];
      position.z = numbers[SharedLight.z];
      color.r = numbers[SharedLight.r] / intensity;
      color.g = numbers[SharedLight.g] / intensity;
      color.b = numbers[SharedLight.b] / intensity;
    }
  }

  /** Frees the list and its batches. Repeating this does nothing; other use afterwards throws. */
  dispose(): void {
    if (!this.disposed) this.engine.raw.remove_list(this.index);
    this.#isDisposed = true;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #requireUsable(): void {
    if (this.disposed) throw disposedError(this.engine.disposed ? 'world' : 'draw list');
  }

  /** A running update must fill its lists again after this. */
  #change(): RawWorld {
    this.#requireUsable();
    this.engine.hasChanged = true;
    return this.engine.raw;
  }

  #checkInstance(instance: Instance): void {
    this.#requireUsable();
    if (!(instance instanceof Instance) || instance.engine !== this.engine) {
      refuse('instance', instance, "pass the result of this world's play()");
    }
    instance.requireUsable();
  }

  #checkBatch(batch: DrawBatch, { renderMode, recordKind }: EmitterLook): void {
    if (!(batch instanceof DrawBatch) || batch.list !== this) {
      refuse('batch', batch, "pass the result of this list's addBatch(), or null");
    }
    if (batch.disposed) throw disposedError('batch');
    if (batch.look.renderMode !== renderMode) {
      refuse('batch.look.renderMode', batch.look.renderMode, `use a batch of the emitter's mode, "${renderMode}"`);
    }
    if (batch.look.recordKind !== recordKind) {
      refuse('batch.look.recordKind', batch.look.recordKind, `use a batch of the emitter's kind, "${recordKind}"`);
    }
  }

  /** A script's call waits for the end of the step, when a play that the script asked for has started. */
  #queue(instance: Instance, call: () => void, batch?: DrawBatch | null): void {
    this.engine.afterStep(() => this.disposed || instance.disposed || batch?.disposed || call(), instance);
  }
}
