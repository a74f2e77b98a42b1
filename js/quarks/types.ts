// The types that a game's own code is written against. Their names and members are those of three.quarks.
import type { Matrix4, Quaternion, Vector4 } from 'three';
import type { Vector3 } from './math.js';

/** Where three.quarks has `any`, programs rely on it. */
// oxlint-disable-next-line typescript/no-explicit-any
export type Untyped = any;

/** What each particle is drawn as. */
export enum RenderMode {
  BillBoard,
  StretchedBillBoard,
  Mesh,
  Trail,
  HorizontalBillBoard,
  VerticalBillBoard,
}

/** How births are spread round a shape. */
export enum EmitterMode {
  Random,
  Loop,
  PingPong,
  Burst,
}

/** When a particle starts a sub-emitter. */
export enum SubParticleEmitMode {
  Death,
  Birth,
  Frame,
}

/** A generator as a file holds it. */
export type FunctionJSON = { [key: string]: Untyped };
/** Where generators keep one particle's random samples. */
export type GeneratorMemory = Untyped[];

/** What generators of every kind have. */
export interface GeneratorOf<Type, Copy> {
  type: Type;
  /** Rolls the samples of one particle. */
  startGen(memory: GeneratorMemory): void;
  toJSON(): FunctionJSON;
  clone(): Copy;
}

/** A number that does not depend on time. */
export interface ValueGenerator extends GeneratorOf<'value', ValueGenerator> {
  startGen(memory: Untyped): void;
  genValue(memory: Untyped): number;
}

/** A number that depends on a time from 0 to 1. */
export interface FunctionValueGenerator extends GeneratorOf<'function', FunctionValueGenerator> {
  genValue(memory: GeneratorMemory, t: number): number;
}

/** A colour that does not depend on time. */
export interface ColorGenerator extends GeneratorOf<'value', ColorGenerator> {
  genColor(memory: GeneratorMemory, color: Vector4): Vector4;
}

/** A colour that depends on time. */
export interface FunctionColorGenerator extends GeneratorOf<'function', FunctionColorGenerator> {
  genColor(memory: GeneratorMemory, color: Vector4, t: number): Vector4;
}

/** A rotation, whose angles are multiplied by `delta`. */
export interface RotationGenerator extends GeneratorOf<'rotation', RotationGenerator> {
  genValue(memory: GeneratorMemory, target: Quaternion, delta: number, t: number): Quaternion;
}

/** A number per axis. */
export interface Vector3Generator extends GeneratorOf<'vec3function', Vector3Generator> {
  genValue(memory: GeneratorMemory, target: Vector3, t?: number): Vector3;
}

export type AnyValue = ValueGenerator | FunctionValueGenerator;
export type AnyColor = ColorGenerator | FunctionColorGenerator;

/** What a listener is told of a particle. */
export interface IParticle {
  position: Vector3;
  velocity: Vector3;
  age: number;
  life: number;
  size: Vector3;
  /** An angle for sprites, a quaternion for meshes, and nothing for trails. */
  rotation?: number | Quaternion;
  uvTile: number;
  color: Vector4;
  memory: GeneratorMemory;
  get died(): boolean;
}

/** What a behaviour or a shape is given. */
export interface Particle extends IParticle {
  speedModifier: number;
  emissionState?: EmissionState;
  parentMatrix?: Matrix4;
  startSpeed: number;
  startColor: Vector4;
  startSize: Vector3;
  reset(): void;
}

/** The clock of an emission. */
export interface EmissionState {
  burstIndex: number;
  burstWaveIndex: number;
  burstParticleIndex: number;
  burstParticleCount: number;
  isBursting: boolean;
  /** Seconds into the loop. */
  time: number;
  /** Births that are owed. Add to it, and they come with the next update. */
  waitEmiting: number;
  travelDistance: number;
  previousWorldPos?: Vector3;
}

/** A texture or a geometry. */
export interface Resource {}

/** A file's assets, by uuid. */
export interface JsonMetaData {
  textures: { [uuid: string]: Resource };
  geometries: { [uuid: string]: Resource };
}

/** Options of `toJSON`. */
export interface SerializationOptions {
  /** Writes an image's `url` in place of its pixels. */
  useUrlForImage?: boolean;
}

/** The settings of `RenderMode.StretchedBillBoard`. */
export interface StretchedBillBoardSettings {
  speedFactor: number;
  lengthFactor: number;
}

/** Sprites have no settings. */
export interface BillBoardSettings {}

/** The settings of `RenderMode.Trail`. */
export interface TrailSettings {
  startLength: AnyValue;
  followLocalOrigin: boolean;
}

/** Nothing reads these, here or in three.quarks. */
export interface MeshSettings {
  rotationAxis?: Vector3;
  startRotationX: AnyValue;
  startRotationY: AnyValue;
  startRotationZ: AnyValue;
}

/** The settings of one render mode. */
export type RendererEmitterSettings = TrailSettings | MeshSettings | BillBoardSettings | StretchedBillBoardSettings;

/** A system's node. */
export interface IEmitter {
  system: IParticleSystem;
  uuid: string;
  visible: boolean;
  matrixWorld: Untyped;
}

/** What a system tells its listeners of. */
export type ParticleSystemEventType = 'emitEnd' | 'destroy' | 'particleDied';

/** What a system's listener is given. */
export interface ParticleSystemEvent {
  type: ParticleSystemEventType;
  particleSystem: IParticleSystem;
  particle?: IParticle;
}

/** The part of a `ParticleSystem` that emitters and behaviours are typed with. */
export interface IParticleSystem {
  autoDestroy: boolean;
  worldSpace: boolean;
  particleNum: number;
  duration: number;
  looping: boolean;
  particles: IParticle[];
  emitter: IEmitter;
  rendererEmitterSettings: RendererEmitterSettings;
  emissionState: EmissionState;
  paused: boolean;
  pause(): void;
  stop(): void;
  play(): void;
  restart(): void;
  endEmit(): void;
  clone(): IParticleSystem;
  toJSON(meta: Untyped, options: SerializationOptions): Untyped;
  emit(delta: number, state: EmissionState, matrix: Matrix4): void;
  addEventListener(type: ParticleSystemEventType, listener: (event: ParticleSystemEvent) => void): void;
  removeEventListener(type: ParticleSystemEventType, listener: (event: ParticleSystemEvent) => void): void;
  removeAllEventListeners(type: ParticleSystemEventType): void;
}

/** What changes particles after birth. */
export interface Behavior {
  type: string;
  /** At a particle's birth. */
  initialize(particle: Particle, system: IParticleSystem): void;
  /** For each live particle in each step. */
  update(particle: Particle, delta: number): void;
  /** Once in each step, before the particles. */
  frameUpdate(delta: number): void;
  toJSON(): Untyped;
  clone(): Behavior;
  /** When the system loops or restarts. */
  reset(): void;
}

/** A shape as a file holds it. */
export interface ShapeJSON {
  type: string;
  radius?: number;
  arc?: number;
  thickness?: number;
  donutRadius?: number;
  angle?: number;
  width?: number;
  height?: number;
  column?: number;
  row?: number;
  mesh?: string;
  mode?: number;
  particleSystem?: string;
  spread?: number;
  speed?: Untyped;
}

/** Where particles are born. */
export interface EmitterShape {
  type: string;
  /** Sets a newborn's position and velocity, in the emitter's space. */
  initialize(particle: Particle, state: EmissionState): void;
  toJSON(): ShapeJSON;
  /** Once in each step. */
  update(system: IParticleSystem, delta: number): void;
  clone(): EmitterShape;
}

/** Gives each particle of `ApplySequences` its goal. */
export interface Sequencer {
  transform(position: Vector3, index: number): void;
  toJSON(): Untyped;
  clone(): Sequencer;
}

/** One track of a prefab. */
export interface IAnimationData {
  startTime: number;
  duration: number;
  target: Untyped;
}

/** A timeline of tracks. */
export interface IPrefab {
  name: string;
  animationData: IAnimationData[];
}

/** A class. */
export interface Constructable<T> {
  new (...args: Untyped): T;
}

/** What an editor shows for a setting. */
export type FieldType =
  | 'vec3'
  | 'value'
  | 'number'
  | 'range'
  | 'colorFunc'
  | 'valueFunc'
  | 'rotationFunc'
  | 'radian'
  | 'mesh'
  | 'particleSystem'
  | 'boolean'
  | 'geometry'
  | 'emitterMode'
  | 'vec3Func';
/** As {@link FieldType}, or the system itself. */
export type ParameterType = FieldType | 'self';
/** A setting's name, and what it may hold. */
export type ParameterPair = [string, ParameterType[]];

/** How the loader reads one type of shape. */
export interface EmitterShapePlugin {
  type: string;
  constructor: Constructable<EmitterShape>;
  params: ParameterPair[];
  loadJSON: (json: Untyped, meta: JsonMetaData) => EmitterShape;
}

/** How the loader reads one type of behaviour. */
export interface BehaviorPlugin {
  type: string;
  constructor: Constructable<Behavior>;
  params: ParameterPair[];
  loadJSON: (json: Untyped, system: IParticleSystem) => Behavior;
}

/** A plugin of three.quarks. `loadPlugin` refuses it. */
export interface Plugin {
  id: string;
  initialize: () => void;
  emitterShapes: EmitterShapePlugin[];
  behaviors: BehaviorPlugin[];
}
