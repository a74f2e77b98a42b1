/**
 * The API of three.quarks and quarks.core, played by Emberwake. Change the import, and nothing else.
 * @module emberwake/quarks
 */
export { init, isReady } from '../core/index.js';
export {
  ParticleMeshPhysicsMaterial,
  ParticleMeshStandardMaterial,
  SpriteBatch,
  TrailBatch,
  VFXBatch,
  registerShaderChunks,
} from './batch.js';
export {
  ApplyCollision,
  ApplyForce,
  ChangeEmitDirection,
  ColorBySpeed,
  ColorOverLife,
  EmitSubParticleSystem,
  ForceOverLife,
  FrameOverLife,
  GravityForce,
  LimitSpeedOverLife,
  Noise,
  OrbitOverLife,
  Rotation3DOverLife,
  RotationBySpeed,
  RotationOverLife,
  SizeBySpeed,
  SizeOverLife,
  SpeedOverLife,
  TurbulenceField,
  WidthOverLength,
  getPhysicsResolver,
  setPhysicsResolver,
} from './behaviors.js';
export {
  ColorGeneratorFromJSON,
  ColorRange,
  ConstantColor,
  Gradient,
  RandomColor,
  RandomColorBetweenGradient,
} from './colors.js';
export { Bezier, PiecewiseBezier, PiecewiseFunction } from './curves.js';
export { ParticleEmitter } from './emitter.js';
export { QuarksLoader } from './loader.js';
export * from './math.js';
export { RecordState, SpriteParticle, TrailParticle } from './particle.js';
export { QuarksPrefab } from './prefab.js';
export {
  BehaviorFromJSON,
  BehaviorTypes,
  EmitterFromJSON,
  EmitterShapes,
  MeshSurfaceEmitterPlugin,
  NodeGraph,
  NodeGraph as NodeParticle,
  NodeGraph as NodeVFX,
  Plugins,
  loadPlugin,
  unloadPlugin,
} from './registry.js';
export { BatchedRenderer, BatchedRenderer as BatchedParticleRenderer } from './renderer.js';
export { ApplySequences, SequencerFromJSON, TextureSequencer } from './sequences.js';
export {
  CircleEmitter,
  ConeEmitter,
  DonutEmitter,
  GridEmitter,
  HemisphereEmitter,
  MeshSurfaceEmitter,
  PointEmitter,
  RectangleEmitter,
  SphereEmitter,
  getValueFromEmitterMode,
} from './shapes.js';
export { ParticleSystem } from './system.js';
export { EmitterMode, RenderMode, SubParticleEmitMode } from './types.js';
export { QuarksUtil } from './util.js';
export {
  AxisAngleGenerator,
  ConstantValue,
  EulerGenerator,
  GeneratorFromJSON,
  IntervalValue,
  RandomQuatGenerator,
  RotationGeneratorFromJSON,
  ValueGeneratorFromJSON,
  Vector3Function,
  Vector3GeneratorFromJSON,
} from './values.js';

export type { StoredBatchSettings } from './batch.js';
export type { BurstParameters, ParticleSystemParameters, VFXBatchSettings } from './settings.js';
export type {
  CircleEmitterParameters,
  ConeEmitterParameters,
  DonutEmitterParameters,
  GridEmitterParameters,
  HemisphereEmitterParameters,
  RectangleEmitterParameters,
  SphereEmitterParameters,
} from './shapes.js';
export type { BurstParametersJSON, MetaData, ParticleSystemJSONParameters } from './system-json.js';
export type {
  Behavior,
  BehaviorPlugin,
  BillBoardSettings,
  ColorGenerator,
  Constructable,
  EmissionState,
  EmitterShape,
  EmitterShapePlugin,
  FieldType,
  FunctionColorGenerator,
  FunctionJSON,
  FunctionValueGenerator,
  GeneratorMemory,
  IAnimationData,
  IEmitter,
  IParticle,
  IParticleSystem,
  IPrefab,
  JsonMetaData,
  MeshSettings,
  ParameterPair,
  ParameterType,
  Particle,
  ParticleSystemEvent,
  ParticleSystemEventType,
  Plugin,
  RendererEmitterSettings,
  Resource,
  RotationGenerator,
  Sequencer,
  SerializationOptions,
  ShapeJSON,
  StretchedBillBoardSettings,
  TrailSettings,
  ValueGenerator,
  Vector3Generator,
} from './types.js';
