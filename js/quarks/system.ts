import type { Blending, BufferGeometry, Layers, Material, Matrix4, MeshBasicMaterial, Texture } from 'three';
import { sharedPartsOf } from './clones.js';
import { emitByHand } from './emission.js';
import { ParticleEmitter, emptyMeta } from './emitter.js';
import { relink } from './family.js';
import { Vector3 } from './math.js';
import { Player } from './player.js';
import { BehaviorFromJSON } from './registry.js';
import { BatchedRenderer, frameOf } from './renderer.js';
import {
  type BurstParameters,
  DEFAULT_TRAIL_LENGTH,
  type ParticleSystemParameters,
  PART_KEYS,
  type VFXBatchSettings,
  batchSettingsOf,
  copyOfParts,
  layersOf,
  quad,
  settingsOf,
} from './settings.js';
import {
  type MetaData,
  type ParticleSystemJSONParameters,
  type ThreeMetaData,
  modeSettings,
  parametersFrom,
  systemJson,
} from './system-json.js';
import {
  type AnyColor,
  type AnyValue,
  type Behavior,
  type EmissionState,
  type EmitterShape,
  type IParticleSystem,
  type Particle,
  type ParticleSystemEvent,
  type ParticleSystemEventType,
  RenderMode,
  type RendererEmitterSettings,
  type RotationGenerator,
  type SerializationOptions,
  type Untyped,
  type ValueGenerator,
  type Vector3Generator,
} from './types.js';
import { AxisAngleGenerator, ConstantValue } from './values.js';

type Listener = (event: ParticleSystemEvent) => void;

const PLAIN_KEYS = ['duration', 'looping', 'prewarm', 'worldSpace', 'onlyUsedByOther'] as const;
const BATCH_KEYS = [
  'material',
  'uTileCount',
  'vTileCount',
  'blendTiles',
  'softParticles',
  'softNearFade',
  'softFarFade',
  'renderOrder',
] as const;

/** Holds the plays of systems that are stepped by hand and were never given a renderer. */
let unseenRenderer: BatchedRenderer | undefined;

/**
 * One emitter's settings and playback. Add its {@link emitter} to the scene and the system to a `BatchedRenderer`.
 * Settings may be assigned or edited in place while it plays, and its particles stay.
 */
export class ParticleSystem implements IParticleSystem {
  declare duration: number;
  declare looping: boolean;
  declare prewarm: boolean;
  declare worldSpace: boolean;
  declare onlyUsedByOther: boolean;
  declare emitterShape: EmitterShape;
  declare startLife: AnyValue;
  declare startSpeed: AnyValue;
  declare startRotation: AnyValue | RotationGenerator;
  declare startSize: AnyValue | Vector3Generator;
  declare startColor: AnyColor;
  declare startTileIndex: ValueGenerator;
  declare emissionOverTime: AnyValue;
  declare emissionOverDistance: AnyValue;
  declare emissionBursts: BurstParameters[];
  declare rendererEmitterSettings: RendererEmitterSettings;
  declare behaviors: Behavior[];
  declare material: Material;
  declare uTileCount: number;
  declare vTileCount: number;
  declare blendTiles: boolean;
  declare softParticles: boolean;
  declare softNearFade: number;
  declare softFarFade: number;
  declare renderOrder: number;

  /** Disposes of it when its particles are gone, if it is set by the time that emission ends. */
  autoDestroy: boolean;
  paused = false;
  emitter: ParticleEmitter;
  rendererSettings: VFXBatchSettings;
  /** Set it after editing the material or `rendererSettings` in place. */
  neededToUpdateRender = true;
  emissionState: EmissionState = {
    isBursting: false,
    burstParticleIndex: 0,
    burstParticleCount: 0,
    burstIndex: 0,
    burstWaveIndex: 0,
    time: 0,
    waitEmiting: 0,
    travelDistance: 0,
  };
  /** The renderer that it was last added to. */
  _renderer?: BatchedRenderer;
  /** @internal */
  readonly player: Player;
  /** Each list is replaced rather than changed, so that a listener may remove itself. */
  private listeners: { [type in ParticleSystemEventType]?: Listener[] } | undefined;

  static {
    const accessor = (key: string, get: (this: Untyped) => unknown, set: (this: Untyped, value: never) => void) =>
      Object.defineProperty(this.prototype, key, { get, set, configurable: true });
    for (const key of PLAIN_KEYS) {
      accessor(
        key,
        function () {
          return this.player.settings[key];
        },
        function (value) {
          this.player.settings[key] = value;
          this.player.touch();
        },
      );
    }
    // Whoever asks for one of these may be about to change it.
    for (const key of PART_KEYS) {
      accessor(
        key,
        function () {
          return this.player.edit()[key];
        },
        function (value) {
          this.player.edit()[key] = value;
        },
      );
    }
    for (const key of BATCH_KEYS) {
      accessor(
        key,
        function () {
          return this.rendererSettings[key];
        },
        function (value) {
          this.rendererSettings[key] = value;
          this.neededToUpdateRender = true;
        },
      );
    }
  }

  constructor(parameters: ParticleSystemParameters);
  /** As up to three.quarks 0.9. It adds the system to the renderer. */
  constructor(renderer: BatchedRenderer, parameters: ParticleSystemParameters);
  constructor(first: ParticleSystemParameters | BatchedRenderer, second?: ParticleSystemParameters) {
    const parameters = second ?? (first as ParticleSystemParameters);
    this.autoDestroy = parameters.autoDestroy ?? false;
    this.rendererSettings = batchSettingsOf(parameters);
    this.emitter = new ParticleEmitter(this);
    this.player = new Player(this, settingsOf(parameters));
    if (first instanceof BatchedRenderer) first.addSystem(this);
  }

  /** Seconds into its loop. Setting it keeps the live particles. */
  get time(): number {
    return this.emissionState.time;
  }

  set time(seconds: number) {
    this.emissionState.time = seconds;
  }

  /** Its live particles. Lower it, and the rest die in the next step. */
  get particleNum(): number {
    return this.player.count;
  }

  set particleNum(count: number) {
    this.player.trim(count);
  }

  /** Its live particles as objects, which you may change. Asking puts the playing system on the slower path. */
  get particles(): Particle[] {
    return this.player.particles;
  }

  set particles(particles: Particle[]) {
    this.player.trim(particles.length);
  }

  /** @internal It is private in three.quarks, and games read it all the same. */
  get emitEnded(): boolean {
    return this.player.emitEnded;
  }

  set emitEnded(hasEnded: boolean) {
    this.player.setEnded(hasEnded);
  }

  /** @internal As `emitEnded`. */
  get memory(): Untyped[] {
    return this.player.memory;
  }

  get layers(): Layers {
    return this.rendererSettings.layers;
  }

  /** The `map` of its material. */
  get texture(): Texture | null {
    return (this.material as MeshBasicMaterial).map;
  }

  set texture(map: Texture | null) {
    this.material = Object.assign(this.material, { map });
  }

  /** The `blending` of its material. */
  get blending(): Blending {
    return this.material.blending;
  }

  set blending(blending: Blending) {
    this.material = Object.assign(this.material, { blending });
  }

  /** Setting it restarts the system. */
  get instancingGeometry(): BufferGeometry {
    return this.rendererSettings.instancingGeometry;
  }

  set instancingGeometry(geometry: BufferGeometry) {
    this.rendererSettings.instancingGeometry = geometry;
    this.neededToUpdateRender = true;
    this.restart();
  }

  /** Setting another resets what belongs to a mode. A change to or from trails restarts the system. */
  get renderMode(): RenderMode {
    return this.rendererSettings.renderMode;
  }

  set renderMode(mode: RenderMode) {
    const modes = [this.renderMode, mode];
    if (this.renderMode === mode) return;
    const defaults = { startLength: DEFAULT_TRAIL_LENGTH, followLocalOrigin: false, speedFactor: 0, lengthFactor: 2 };
    this.rendererEmitterSettings = modeSettings(mode, defaults, (length) => new ConstantValue(length));
    if (modes.includes(RenderMode.Mesh)) {
      const angle = new ConstantValue(0);
      this.startRotation = mode === RenderMode.Mesh ? new AxisAngleGenerator(new Vector3(0, 1, 0), angle) : angle;
    }
    if (mode !== RenderMode.Mesh && mode !== RenderMode.Trail) this.rendererSettings.instancingGeometry = quad();
    this.rendererSettings.renderMode = mode;
    this.neededToUpdateRender = true;
    if (modes.includes(RenderMode.Trail)) this.restart();
  }

  getRendererSettings(): VFXBatchSettings {
    return this.rendererSettings;
  }

  addBehavior(behavior: Behavior): void {
    this.behaviors.push(behavior);
  }

  pause(): void {
    this.paused = true;
  }

  /** Ends a pause. */
  play(): void {
    this.paused = false;
  }

  /** Removes its particles, and waits at the start for {@link play}. */
  stop(): void {
    this.restart();
    this.pause();
  }

  /** Removes its particles, and plays from the start. */
  restart(): void {
    this.player.restart();
  }

  /** Ends its births; its particles play out. */
  endEmit(): void {
    this.player.endEmit();
  }

  /** Takes it out of its renderer and its emitter out of the scene, and frees its particles. */
  dispose(): void {
    this._renderer?.deleteSystem(this);
    this.player.release();
    this.emitter.dispose();
    this.emitter.removeFromParent();
    this.fire({ type: 'destroy', particleSystem: this });
  }

  /** Bears what an emission with your own clock owes, as if the emitter had this matrix, and advances that clock. */
  emit(delta: number, state: EmissionState, matrix: Matrix4): void {
    emitByHand(this.player, delta, state, matrix);
  }

  /** @internal As `emitEnded`. */
  spawn(count: number, _state: EmissionState, matrix: Matrix4): void {
    this.player.spawn(count, matrix);
  }

  /** @internal As `emitEnded`. */
  update(delta: number): void {
    if (!this._renderer) (unseenRenderer ??= new BatchedRenderer()).addSystem(this);
    this.player.step(frameOf(delta));
  }

  /** A listener for `particleDied` puts the system on the slower path. */
  addEventListener(type: ParticleSystemEventType, listener: Listener): void {
    const listeners = (this.listeners ??= {});
    listeners[type] = [...(listeners[type] ?? []), listener];
    if (type === 'particleDied') this.player.listenForDeaths();
  }

  removeEventListener(type: ParticleSystemEventType, listener: Listener): void {
    const list = this.listeners?.[type];
    if (list) this.listeners![type] = list.filter((_, index) => index !== list.indexOf(listener));
  }

  removeAllEventListeners(type: ParticleSystemEventType): void {
    delete this.listeners?.[type];
  }

  /** @internal */
  fire(event: ParticleSystemEvent): void {
    this.listeners?.[event.type]?.forEach((listener) => listener(event));
  }

  /** A copy at its start, with an emitter of its own. It shares the material and the geometry. */
  clone(): ParticleSystem {
    relink(this.player);
    const { settings } = this.player;
    const shared = this.player.sharesParts ? settings : sharedPartsOf(this.player);
    const parts = shared ?? copyOfParts(settings);
    const look = this.rendererSettings;
    const copy = new ParticleSystem({
      autoDestroy: this.autoDestroy,
      duration: settings.duration,
      looping: settings.looping,
      prewarm: settings.prewarm,
      worldSpace: settings.worldSpace,
      onlyUsedByOther: settings.onlyUsedByOther,
      shape: parts.emitterShape,
      startLife: parts.startLife,
      startSpeed: parts.startSpeed,
      startRotation: parts.startRotation,
      startSize: parts.startSize,
      startColor: parts.startColor,
      startTileIndex: parts.startTileIndex,
      emissionOverTime: parts.emissionOverTime,
      emissionOverDistance: parts.emissionOverDistance,
      emissionBursts: parts.emissionBursts,
      rendererEmitterSettings: parts.rendererEmitterSettings,
      behaviors: parts.behaviors,
      instancingGeometry: look.instancingGeometry,
      renderMode: look.renderMode,
      renderOrder: look.renderOrder,
      material: look.material,
      uTileCount: look.uTileCount,
      vTileCount: look.vTileCount,
      blendTiles: look.blendTiles,
      softParticles: look.softParticles,
      softNearFade: look.softNearFade,
      softFarFade: look.softFarFade,
      layers: layersOf(look.layers.mask),
    });
    copy.player.sharesParts = shared !== undefined;
    return copy;
  }

  /** Writes its `ps`, and adds its material, textures and geometries to `meta`. */
  toJSON(meta?: MetaData, options: SerializationOptions = {}): ParticleSystemJSONParameters {
    const lists = typeof meta === 'object' ? meta : emptyMeta();
    const { material, instancingGeometry, texture } = this;
    relink(this.player);
    lists.materials[material.uuid] = material.toJSON(lists as Untyped);
    for (const geometry of [instancingGeometry, (this.emitterShape as Untyped).geometry]) {
      if (geometry?.isBufferGeometry) lists.geometries[geometry.uuid] ??= geometry.toJSON();
    }
    if (options.useUrlForImage && texture) {
      const { uuid } = texture.source;
      lists.images[uuid] = { uuid, url: (texture.image as Untyped).url };
    }
    return { ...systemJson(this.player.settings, this.rendererSettings), autoDestroy: this.autoDestroy };
  }

  /** Reads a `ps`. Each sub-emitter link is put in `dependencies` under the uuid of its target. */
  static fromJSON(
    json: ParticleSystemJSONParameters,
    meta: ThreeMetaData,
    dependencies: { [uuid: string]: Behavior } = {},
  ): ParticleSystem {
    const system = new ParticleSystem(parametersFrom(json, meta));
    for (const entry of json.behaviors ?? []) {
      const behavior = BehaviorFromJSON(entry, system);
      if (behavior) system.addBehavior(behavior);
      if (behavior?.type === 'EmitSubParticleSystem') dependencies[entry.subParticleSystem] = behavior;
    }
    return system;
  }
}
