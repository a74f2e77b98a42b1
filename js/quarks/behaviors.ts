// The core has a kernel for each of these but `ApplyCollision`. Their `update` runs only where a game has given one a
// generator of its own, extends one, or calls one itself.
import { Quaternion, type Vector3 as ThreeVector3 } from 'three';
import { ColorGeneratorFromJSON } from './colors.js';
import { Vector3 } from './math.js';
import { unsupported } from './notices.js';
import { NUMBER, Part, VECTOR, declaredKind, define, partField } from './part.js';
import { colorAt, sizeAt, start, valueAt } from './sampling.js';
import {
  type AnyColor,
  type AnyValue,
  type Behavior,
  type FunctionColorGenerator,
  type FunctionValueGenerator,
  type GeneratorMemory,
  type IEmitter,
  type IParticleSystem,
  type Particle,
  type RotationGenerator,
  SubParticleEmitMode,
  type Untyped,
  type ValueGenerator,
  type Vector3Generator,
} from './types.js';
import { ConstantValue, GeneratorFromJSON, IntervalValue, RotationGeneratorFromJSON, VALUE } from './values.js';

type Reader<Built> = (json: Untyped) => Built;

const COLOR = partField(ColorGeneratorFromJSON, 'colorFunc');
const SIZE = partField(GeneratorFromJSON, 'value', 'valueFunc', 'vec3Func');
const RANGE = partField(IntervalValue.fromJSON, 'range');
/** A number that is read once for the whole system. */
const STEADY = { ...VALUE, types: ['value' as const] };

const vector = new Vector3();
const scale = new Vector3();
const turn = new Quaternion();

const progressOf = ({ age, life }: Particle): number => age / life;
const overLife = (value: AnyValue, particle: Particle): number => valueAt(value, particle.memory, progressOf(particle));
const bySpeed = ({ startSpeed }: Particle, { a, b }: IntervalValue): number => (startSpeed - a) / (b - a);

/** What the built-in behaviours share. */
export abstract class BuiltInBehavior extends Part implements Behavior {
  type: string = declaredKind(this)?.name;

  /** Rolls the particle's samples. */
  initialize(particle: Particle, _system?: IParticleSystem): void {
    for (const key of declaredKind(this).keys) start((this as Untyped)[key] ?? 0, particle.memory);
  }

  /** Steps one particle. It throws in a behaviour that only the core can run. */
  update(_particle: Particle, _delta: number): void {
    unsupported(`running a ${this.type} in JavaScript`, 'add a plain one to the system, beside your own behaviour');
  }

  frameUpdate(_delta: number): void {}

  reset(): void {}
}

/** Sets the colour to the start colour times a generator. */
export class ColorOverLife extends BuiltInBehavior {
  static fromJSON: Reader<ColorOverLife> = define(this, 'ColorOverLife', { color: COLOR });
  color: FunctionColorGenerator;

  constructor(color: AnyColor) {
    super();
    this.color = color as FunctionColorGenerator;
  }

  override update(particle: Particle, _delta?: number): void {
    colorAt(this.color, particle.memory, particle.color, progressOf(particle)).multiply(particle.startColor);
  }
}

/** As {@link ColorOverLife}, read at the start speed. */
export class ColorBySpeed extends BuiltInBehavior {
  static fromJSON: Reader<ColorBySpeed> = define(this, 'ColorBySpeed', { color: COLOR, speedRange: RANGE });

  constructor(
    public color: FunctionColorGenerator,
    public speedRange: IntervalValue,
  ) {
    super();
  }

  override update(particle: Particle, _delta?: number): void {
    const t = bySpeed(particle, this.speedRange);
    colorAt(this.color, particle.memory, particle.color, t).multiply(particle.startColor);
  }
}

/** Sets the size to the start size times a generator. */
export class SizeOverLife extends BuiltInBehavior {
  static fromJSON: Reader<SizeOverLife> = define(this, 'SizeOverLife', { size: SIZE });

  constructor(public size: FunctionValueGenerator | Vector3Generator) {
    super();
  }

  override update(particle: Particle): void {
    sizeAt(this.size, particle.memory, particle.size, progressOf(particle)).multiply(particle.startSize);
  }
}

/** As {@link SizeOverLife}, read at the start speed. */
export class SizeBySpeed extends BuiltInBehavior {
  static fromJSON: Reader<SizeBySpeed> = define(this, 'SizeBySpeed', { size: SIZE, speedRange: RANGE });

  constructor(
    public size: FunctionValueGenerator | Vector3Generator,
    public speedRange: IntervalValue,
  ) {
    super();
  }

  override update(particle: Particle): void {
    sizeAt(this.size, particle.memory, particle.size, bySpeed(particle, this.speedRange)).multiply(particle.startSize);
  }
}

/** Spins a sprite, in radians per second. */
export class RotationOverLife extends BuiltInBehavior {
  static fromJSON: Reader<RotationOverLife> = define(this, 'RotationOverLife', { angularVelocity: VALUE });

  constructor(public angularVelocity: AnyValue) {
    super();
  }

  override update(particle: Particle, delta: number): void {
    if (typeof particle.rotation === 'number') particle.rotation += overLife(this.angularVelocity, particle) * delta;
  }
}

/** As {@link RotationOverLife}, read at the start speed. */
export class RotationBySpeed extends BuiltInBehavior {
  static fromJSON: Reader<RotationBySpeed> = define(this, 'RotationBySpeed', {
    angularVelocity: VALUE,
    speedRange: RANGE,
  });

  constructor(
    public angularVelocity: AnyValue,
    public speedRange: IntervalValue,
  ) {
    super();
  }

  override update(particle: Particle, delta: number): void {
    if (typeof particle.rotation !== 'number') return;
    particle.rotation += valueAt(this.angularVelocity, particle.memory, bySpeed(particle, this.speedRange)) * delta;
  }
}

/** Tumbles a mesh by a rotation per second. */
export class Rotation3DOverLife extends BuiltInBehavior {
  static fromJSON: Reader<Rotation3DOverLife> = define(this, 'Rotation3DOverLife', {
    angularVelocity: partField(RotationGeneratorFromJSON, 'rotationFunc'),
  });

  constructor(public angularVelocity: RotationGenerator) {
    super();
  }

  override update(particle: Particle, delta: number): void {
    if (typeof particle.rotation !== 'object') return;
    this.angularVelocity.genValue(particle.memory, turn, delta, progressOf(particle));
    particle.rotation.multiply(turn);
  }
}

/** Multiplies how far the velocity moves a particle. */
export class SpeedOverLife extends BuiltInBehavior {
  static fromJSON: Reader<SpeedOverLife> = define(this, 'SpeedOverLife', { speed: VALUE });

  constructor(public speed: FunctionValueGenerator) {
    super();
  }

  override update(particle: Particle): void {
    particle.speedModifier = overLife(this.speed, particle);
  }
}

/** Brakes by `20 × dampen` times the speed above a limit, per second. */
export class LimitSpeedOverLife extends BuiltInBehavior {
  static fromJSON: Reader<LimitSpeedOverLife> = define(this, 'LimitSpeedOverLife', { speed: VALUE, dampen: NUMBER });

  constructor(
    public speed: FunctionValueGenerator,
    public dampen: number,
  ) {
    super();
  }

  override update(particle: Particle, delta: number): void {
    const speed = particle.velocity.length();
    const excess = speed - overLife(this.speed, particle);
    if (excess > 0) particle.velocity.setLength(Math.max(speed - 20 * this.dampen * excess * delta, 0));
  }
}

/** Sets the sprite-sheet frame. As in three.quarks, only a curve has any effect. */
export class FrameOverLife extends BuiltInBehavior {
  static fromJSON: Reader<FrameOverLife> = define(this, 'FrameOverLife', { frame: VALUE });

  constructor(public frame: FunctionValueGenerator) {
    super();
  }

  override update(particle: Particle, _delta?: number): void {
    if (this.frame.type === 'function') particle.uvTile = overLife(this.frame, particle);
  }
}

/** Accelerates along the world's axes. */
export class ForceOverLife extends BuiltInBehavior {
  static fromJSON: Reader<ForceOverLife> = define(this, 'ForceOverLife', { x: VALUE, y: VALUE, z: VALUE });
  /** The system of the latest particle that it has initialised. */
  declare ps: IParticleSystem;

  constructor(
    public x: AnyValue,
    public y: AnyValue,
    public z: AnyValue,
  ) {
    super();
  }

  override initialize(particle: Particle, system: IParticleSystem): void {
    super.initialize(particle);
    this.ps = system;
  }

  override update(particle: Particle, delta: number): void {
    const isLocal = this.ps?.worldSpace === false;
    if (isLocal) this.ps.emitter.matrixWorld.decompose(vector, turn, scale);
    vector.set(overLife(this.x, particle), overLife(this.y, particle), overLife(this.z, particle));
    if (isLocal) vector.divide(scale).applyQuaternion(turn.invert());
    particle.velocity.addScaledVector(vector, delta);
  }
}

/** Accelerates by `direction × magnitude`, in the space of the particles. */
export class ApplyForce extends BuiltInBehavior {
  static #read = define(this, 'ApplyForce', { direction: VECTOR, magnitude: STEADY });
  direction: Vector3;
  memory: GeneratorMemory = [];

  constructor(
    direction: ThreeVector3,
    public magnitude: ValueGenerator,
  ) {
    super();
    this.direction = direction as Vector3;
  }

  static fromJSON(json: Untyped): ApplyForce {
    return ApplyForce.#read({ ...json, magnitude: json.magnitude ?? json.force });
  }

  /** The magnitude as it is now. */
  get magnitudeValue(): number {
    return valueAt(this.magnitude, this.memory);
  }

  /** Its sample is the system's, and not a particle's. */
  override initialize(_particle: Particle): void {}

  override update({ velocity }: Particle, delta: number): void {
    velocity.addScaledVector(this.direction, this.magnitudeValue * delta);
  }
}

/** Accelerates toward a point by `magnitude / distance²`. */
export class GravityForce extends BuiltInBehavior {
  static fromJSON: Reader<GravityForce> = define(this, 'GravityForce', { center: VECTOR, magnitude: NUMBER });
  center: Vector3;

  constructor(
    center: ThreeVector3,
    public magnitude: number,
  ) {
    super();
    this.center = center as Vector3;
  }

  override update({ position, velocity }: Particle, delta: number): void {
    const distance = vector.subVectors(this.center, position).length();
    if (distance > 0) velocity.addScaledVector(vector, (this.magnitude * delta) / distance ** 3);
  }
}

/** Turns a particle's position about an axis through the origin of its space. */
export class OrbitOverLife extends BuiltInBehavior {
  static fromJSON: Reader<OrbitOverLife> = define(this, 'OrbitOverLife', { orbitSpeed: VALUE, axis: VECTOR });
  axis: Vector3;

  constructor(
    public orbitSpeed: AnyValue,
    axis: ThreeVector3 = new Vector3(0, 1, 0),
  ) {
    super();
    this.axis = axis as Vector3;
  }

  override update(particle: Particle, delta: number): void {
    const angle = overLife(this.orbitSpeed, particle) * vector.copy(this.axis).length() * delta;
    particle.position.applyAxisAngle(vector.normalize(), angle);
  }
}

/** At birth, tilts the velocity by an angle toward a random side. */
export class ChangeEmitDirection extends BuiltInBehavior {
  static fromJSON: Reader<ChangeEmitDirection> = define(this, 'ChangeEmitDirection', { angle: STEADY });

  constructor(public angle: ValueGenerator) {
    super();
  }

  override initialize(particle: Particle): void {
    super.initialize(particle);
    const { velocity, memory } = particle;
    velocity.applyAxisAngle(vector.randomDirection().cross(velocity).normalize(), valueAt(this.angle, memory));
  }

  override update(_particle: Particle, _delta?: number): void {}
}

/** Sets a trail's width along its length. */
export class WidthOverLength extends BuiltInBehavior {
  static fromJSON: Reader<WidthOverLength> = define(this, 'WidthOverLength', { width: VALUE });

  constructor(public width: FunctionValueGenerator) {
    super();
  }
}

/** Lets each particle wander by itself. */
export class Noise extends BuiltInBehavior {
  static fromJSON: Reader<Noise> = define(this, 'Noise', {
    frequency: VALUE,
    power: VALUE,
    positionAmount: VALUE,
    rotationAmount: VALUE,
  });

  constructor(
    public frequency: AnyValue,
    public power: AnyValue,
    public positionAmount: AnyValue = new ConstantValue(1),
    public rotationAmount: AnyValue = new ConstantValue(0),
  ) {
    super();
  }
}

/** Accelerates by noise that neighbouring particles share. */
export class TurbulenceField extends BuiltInBehavior {
  static fromJSON: Reader<TurbulenceField> = define(this, 'TurbulenceField', {
    scale: VECTOR,
    octaves: NUMBER,
    velocityMultiplier: VECTOR,
    timeScale: VECTOR,
  });

  scale: Vector3;
  velocityMultiplier: Vector3;
  timeScale: Vector3;

  constructor(
    featureSize: ThreeVector3,
    public octaves: number,
    velocityMultiplier: ThreeVector3,
    timeScale: ThreeVector3,
  ) {
    super();
    this.scale = featureSize as Vector3;
    this.velocityMultiplier = velocityMultiplier as Vector3;
    this.timeScale = timeScale as Vector3;
  }
}

/** Lets another system emit from each particle. It marks that system as `onlyUsedByOther`. */
export class EmitSubParticleSystem extends BuiltInBehavior {
  constructor(
    /** The system that it was made for. */
    public particleSystem: IParticleSystem,
    public useVelocityAsBasis: boolean,
    public subParticleSystem: IEmitter | undefined,
    public mode = SubParticleEmitMode.Frame,
    public emitProbability = 1,
  ) {
    super();
    if (subParticleSystem?.system) (subParticleSystem.system as Untyped).onlyUsedByOther = true;
  }

  static {
    define(this, 'EmitSubParticleSystem', { useVelocityAsBasis: NUMBER, mode: NUMBER, emitProbability: NUMBER });
  }

  /** Its target stays a uuid until the loader links it. */
  static fromJSON(json: Untyped, system: IParticleSystem): EmitSubParticleSystem {
    const { useVelocityAsBasis, subParticleSystem, mode, emitProbability } = json;
    return new EmitSubParticleSystem(system, useVelocityAsBasis, subParticleSystem, mode, emitProbability);
  }

  override toJSON(): Untyped {
    return { ...super.toJSON(), subParticleSystem: this.subParticleSystem?.uuid ?? '' };
  }

  override clone(): EmitSubParticleSystem {
    const copy = EmitSubParticleSystem.fromJSON({ ...this, subParticleSystem: undefined }, this.particleSystem);
    copy.subParticleSystem = this.subParticleSystem;
    return copy;
  }
}

/** Tells whether a position is within a solid, and if so writes the surface's normal. */
export interface PhysicsResolver {
  resolve(position: Vector3, normal: Vector3): boolean;
}

let sharedResolver: PhysicsResolver;

/** Sets the resolver of the `ApplyCollision`s in files that are loaded from now on. */
export function setPhysicsResolver(resolver: PhysicsResolver): void {
  sharedResolver = resolver;
}

/** What {@link setPhysicsResolver} was given. */
export function getPhysicsResolver(): PhysicsResolver {
  return sharedResolver;
}

/** Reflects the velocity wherever the game's resolver reports a hit. It runs in JavaScript, as the resolver does. */
export class ApplyCollision extends BuiltInBehavior {
  override type = 'ApplyCollision';
  /** The normal of the latest hit. */
  tempV = new Vector3();

  constructor(
    public resolver: PhysicsResolver,
    public bounce: number,
  ) {
    super();
  }

  static fromJSON(json: Untyped): ApplyCollision {
    return new ApplyCollision(sharedResolver, json.bounce);
  }

  override toJSON(): Untyped {
    return { type: 'ApplyCollision', bounce: this.bounce };
  }

  override clone(): ApplyCollision {
    return new ApplyCollision(this.resolver, this.bounce);
  }

  override initialize(_particle: Particle): void {}

  override update({ position, velocity }: Particle, _delta?: number): void {
    const normal = this.tempV;
    if (this.resolver?.resolve(position, normal)) velocity.reflect(normal).multiplyScalar(this.bounce);
  }
}
