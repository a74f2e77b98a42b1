/**
 * The core: effects, worlds and particle columns. It needs neither three.js nor the DOM.
 * @module emberwake
 */
/// <reference lib="esnext.disposable" preserve="true" />
export { Effect } from './effect.js';
export {
  AxisAngleGenerator,
  Bezier,
  ColorRange,
  ConstantColor,
  ConstantValue,
  EulerGenerator,
  Gradient,
  IntervalValue,
  PiecewiseBezier,
  RandomBetweenCurves,
  RandomColor,
  RandomColorBetweenGradient,
  RandomQuatGenerator,
  Vector3Function,
} from './generators.js';
export { init } from './init.js';
export { isReady } from './runtime.js';
export { ParticleStore } from './store.js';
export { World } from './world.js';

export type { Bounds } from './bounds.js';
export type { ColumnName } from './columns.js';
export type {
  BehaviorDescription,
  BurstDescription,
  ColliderDescription,
  EmitterDescription,
  FieldDescription,
  RenderMode,
  ShapeDescription,
} from './description.js';
export type { DetailOptions, PlayDetail, PlayDetailOptions, RateFalloff, WhenUnseen, WorldCamera } from './detail.js';
export type { EmitterDraft } from './draft.js';
export type { DrawAttribute, DrawBatch, DrawBatchOptions, DrawLayout } from './draw-batch.js';
export type { DrawLight, DrawList, DrawView } from './draw-list.js';
export type { FileAssets } from './effect-file.js';
export type { Emitter, ParticleEvents, ParticleListener } from './emitter.js';
export type { ParticleEventType } from './events.js';
export type { ColorGenerator, Generator, GeneratorOutput, RotationGenerator, ValueGenerator } from './generators.js';
export type { Instance } from './instance.js';
export type { EmitterLook, RecordKind } from './look.js';
export type { MeshData, MeshLike } from './mesh-parts.js';
export type {
  ColorGeneratorLike,
  ColorLike,
  GeneratorLike,
  GeneratorMemory,
  MatrixLike,
  OrientationLike,
  ParameterReference,
  ParameterValue,
  SizeLike,
  TextureLike,
  ValueLike,
  VectorLike,
} from './notations.js';
export type { InstanceObserver, InstanceState } from './observer.js';
export type { EmitOverrides } from './overrides.js';
export type { Parameter, ParameterValues } from './parameters.js';
export type { Particle, RowColor, RowVector } from './particle.js';
export type { DrivenPlayback, Playback } from './playback.js';
export type { Placement } from './remote.js';
export type { Collider, Field, Scenery } from './scenery.js';
export type { ScriptColumns, ScriptFunction } from './script.js';
export type { LookShading, TextureLayout, TextureOverlay } from './shading.js';
export type { Snapshot } from './snapshot.js';
export type { WasmSource } from './wasm-source.js';
export type { PlayOptions, WorldOptions, WorldStats } from './world.js';
