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
export { ParticleStore } from './store.js';
export { World } from './world.js';

export type { Bounds } from './bounds.js';
export type { ColumnName } from './columns.js';
export type {
  BehaviorDescription,
  BurstDescription,
  ColorGeneratorLike,
  ColorLike,
  EmitterDescription,
  GeneratorLike,
  MatrixLike,
  OrientationLike,
  RenderMode,
  ScriptColumns,
  ScriptFunction,
  ShapeDescription,
  SizeLike,
  ValueLike,
  VectorLike,
} from './description.js';
export type { EmitOverrides, Emitter } from './emitter.js';
export type { ParticleEvents, ParticleEventType, ParticleListener } from './events.js';
export type {
  ColorGenerator,
  Generator,
  GeneratorMemory,
  GeneratorOutput,
  RotationGenerator,
  ValueGenerator,
} from './generators.js';
export type { WasmSource } from './init.js';
export type { Instance } from './instance.js';
export type { Particle, RowColor, RowVector } from './particle.js';
export type { Playback } from './playback.js';
export type { Collider, ColliderDescription, Field, FieldDescription, Scenery } from './scenery.js';
export type { Snapshot } from './snapshot.js';
export type { PlayOptions, WorldOptions, WorldStats } from './world.js';
