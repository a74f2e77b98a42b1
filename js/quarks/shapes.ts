// The core has a kernel for each of these. Their `initialize` runs only for a game's own shape that calls or extends one.
import { type BufferGeometry, Matrix4, Quaternion, Triangle } from 'three';
import { Vector3, lerp } from './math.js';
import { type Field, NUMBER, Part, define, plainField } from './part.js';
import { valueAt } from './sampling.js';
import {
  type AnyValue,
  type Constructable,
  type EmissionState,
  EmitterMode,
  type EmitterShape,
  type GeneratorMemory,
  type IParticleSystem,
  type JsonMetaData,
  type Particle,
  type ShapeJSON,
  type Untyped,
} from './types.js';
import { ConstantValue, VALUE } from './values.js';

const TURN = 2 * Math.PI;
const ORIGIN = new Vector3();
const UP = new Vector3(0, 1, 0);
const facing = new Matrix4();

/** How far round its shape a birth lies, from 0 to 1. */
export function getValueFromEmitterMode(
  mode: EmitterMode,
  phase: number,
  spread: number,
  state: EmissionState,
): number {
  const isSpaced = mode === EmitterMode.Burst && state.isBursting;
  const free = isSpaced ? state.burstParticleIndex / state.burstParticleCount : phase;
  const place = mode === EmitterMode.Random ? Math.random() : free;
  const snapped = spread > 0 ? spread * Math.floor(place / spread) : place;
  if (mode === EmitterMode.PingPong) return Math.abs((snapped % 2) - 1);
  return mode === EmitterMode.Loop ? snapped % 1 : snapped;
}

/** Sends a particle along the direction that is in its velocity. A mesh with no start rotation turns that way. */
function launch({ velocity, rotation, startSpeed }: Particle): void {
  if (rotation instanceof Quaternion && rotation.w === 1) {
    rotation.setFromRotationMatrix(facing.lookAt(ORIGIN, velocity, UP));
  }
  velocity.multiplyScalar(startSpeed);
}

/** A unit vector with the given height along Z. */
function onSphere(target: Vector3, angle: number, z: number): Vector3 {
  const ring = Math.sqrt(1 - z * z);
  return target.set(ring * Math.cos(angle), ring * Math.sin(angle), z);
}

function defineShape<Built>(Class: Constructable<Built>, name: string, fields: Record<string, Field>) {
  const keys = Object.keys(fields);
  return define(Class, name, fields, (values) => {
    const parameters: Untyped = {};
    keys.forEach((key, index) => (parameters[key] = values[index]));
    return new Class(parameters);
  });
}

/** What every shape has. */
export abstract class Shape extends Part implements EmitterShape {
  abstract type: string;
  abstract initialize(particle: Particle, state: EmissionState): void;

  update(_system: IParticleSystem, _delta: number): void {}
}

/** The settings of a shape that births can go round. */
export interface SweepParameters {
  /** 1 fills the shape, and 0 keeps to its rim. Default 1. */
  thickness?: number;
  mode?: EmitterMode;
  /** Above 0, snaps places to multiples of this. */
  spread?: number;
  /** Laps per second, in the modes `Loop` and `PingPong`. Default 1. */
  speed?: AnyValue;
}

/** The settings of a round shape. */
export interface CircleEmitterParameters extends SweepParameters {
  /** Default 10. */
  radius?: number;
  /** In radians. By default a full turn. */
  arc?: number;
}

/** The settings of a sphere. */
export interface SphereEmitterParameters extends CircleEmitterParameters {}
/** The settings of a hemisphere. */
export interface HemisphereEmitterParameters extends CircleEmitterParameters {}

/** The settings of a cone. */
export interface ConeEmitterParameters extends CircleEmitterParameters {
  /** The lean at the rim, in radians. Default π/6. */
  angle?: number;
}

/** The settings of a donut. */
export interface DonutEmitterParameters extends CircleEmitterParameters {
  /** The tube's own radius. By default a fifth of `radius`. */
  donutRadius?: number;
}

/** The settings of a rectangle, whose sides default to 10. */
export interface RectangleEmitterParameters extends SweepParameters {
  width?: number;
  height?: number;
}

/** The settings of a grid, which by default has 10 × 10 points on a square of 1. */
export interface GridEmitterParameters {
  width?: number;
  height?: number;
  column?: number;
  row?: number;
}

const RADIANS = plainField('radian');
const SWEEP = { thickness: NUMBER, mode: plainField('emitterMode'), spread: NUMBER, speed: VALUE };
const ROUND = { radius: NUMBER, arc: RADIANS, ...SWEEP };

/** A shape that births can go round. */
export abstract class SweptShape extends Shape {
  declare thickness: number;
  declare mode: EmitterMode;
  declare spread: number;
  declare speed: AnyValue;
  declare memory: GeneratorMemory;
  declare private currentValue: number;

  constructor(parameters: SweepParameters) {
    super();
    this.thickness = parameters.thickness ?? 1;
    this.mode = parameters.mode ?? EmitterMode.Random;
    this.spread = parameters.spread ?? 0;
    this.speed = parameters.speed ?? new ConstantValue(1);
    this.memory = [];
    this.currentValue = 0;
  }

  override update({ emissionState, duration }: IParticleSystem, delta: number): void {
    this.currentValue += delta * valueAt(this.speed, this.memory, emissionState.time / duration);
  }

  /** @internal */
  protected lap(state: EmissionState): number {
    return getValueFromEmitterMode(this.mode, this.currentValue, this.spread, state);
  }

  /** @internal A random share of the way to the rim. */
  protected reach(): number {
    return lerp(1, 1 - this.thickness, Math.random());
  }
}

/** A shape with a radius. */
export abstract class RoundShape extends SweptShape {
  declare radius: number;
  declare arc: number;

  constructor(parameters: CircleEmitterParameters = {}) {
    super(parameters);
    this.radius = parameters.radius ?? 10;
    this.arc = parameters.arc ?? TURN;
  }

  /** @internal Puts a particle on a ray from the centre, and its direction in its velocity. */
  protected radiate({ position, velocity }: Particle, state: EmissionState, z: number): void {
    onSphere(velocity, this.arc * this.lap(state), z);
    position.copy(velocity).multiplyScalar(this.radius * this.reach());
  }
}

/** Births at the origin, heading any way. */
export class PointEmitter extends Shape {
  static fromJSON: (json: Untyped) => PointEmitter = define(this, 'point', {});
  type = 'point';

  initialize(particle: Particle): void {
    particle.position.copy(ORIGIN);
    particle.velocity.randomDirection().multiplyScalar(Math.cbrt(Math.random()));
    launch(particle);
  }
}

/** Births in a ball, heading outward. */
export class SphereEmitter extends RoundShape {
  static fromJSON: (json: Untyped) => SphereEmitter = defineShape(this, 'sphere', ROUND);
  type = 'sphere';

  initialize(particle: Particle, state: EmissionState): void {
    this.radiate(particle, state, lerp(-1, 1, Math.random()));
    launch(particle);
  }
}

/** Births in the +Z half of a ball, heading outward. */
export class HemisphereEmitter extends RoundShape {
  static fromJSON: (json: Untyped) => HemisphereEmitter = defineShape(this, 'hemisphere', ROUND);
  type = 'hemisphere';

  initialize(particle: Particle, state: EmissionState): void {
    this.radiate(particle, state, Math.random());
    launch(particle);
  }
}

/** Births on a disc, heading outward in its plane. */
export class CircleEmitter extends RoundShape {
  static fromJSON: (json: Untyped) => CircleEmitter = defineShape(this, 'circle', ROUND);
  type = 'circle';

  initialize(particle: Particle, state: EmissionState): void {
    this.radiate(particle, state, 0);
    particle.velocity.multiplyScalar(particle.startSpeed);
  }
}

/** Births on a disc, heading along +Z and leaning out more toward the rim. */
export class ConeEmitter extends RoundShape {
  static fromJSON: (json: Untyped) => ConeEmitter = defineShape(this, 'cone', { ...ROUND, angle: RADIANS });
  type = 'cone';
  angle: number;

  constructor(parameters: ConeEmitterParameters = {}) {
    super(parameters);
    this.angle = parameters.angle ?? Math.PI / 6;
  }

  initialize({ position, velocity, startSpeed }: Particle, state: EmissionState): void {
    const share = Math.sqrt(this.reach());
    const lean = share * this.angle;
    onSphere(velocity, this.arc * this.lap(state), 0).multiplyScalar(share);
    position.copy(velocity).multiplyScalar(this.radius);
    velocity.multiplyScalar(Math.sin(lean)).setZ(Math.cos(lean)).multiplyScalar(startSpeed);
  }
}

/** Births in a ring-shaped tube, heading out of the tube. */
export class DonutEmitter extends RoundShape {
  static fromJSON: (json: Untyped) => DonutEmitter = defineShape(this, 'donut', { ...ROUND, donutRadius: NUMBER });
  type = 'donut';
  donutRadius: number;

  constructor(parameters: DonutEmitterParameters = {}) {
    super(parameters);
    this.donutRadius = parameters.donutRadius ?? 0.2 * this.radius;
  }

  initialize(particle: Particle, state: EmissionState): void {
    const { position, velocity } = particle;
    const roundTube = TURN * Math.random();
    onSphere(position, this.arc * this.lap(state), 0);
    velocity.copy(position).multiplyScalar(Math.cos(roundTube)).setZ(Math.sin(roundTube));
    position.multiplyScalar(this.radius).addScaledVector(velocity, this.donutRadius * this.reach());
    launch(particle);
  }
}

/** Births on or within an outline, heading outward in its plane. */
export class RectangleEmitter extends SweptShape {
  static fromJSON: (json: Untyped) => RectangleEmitter = defineShape(this, 'rectangle', {
    width: NUMBER,
    height: NUMBER,
    ...SWEEP,
  });

  type = 'rectangle';
  width: number;
  height: number;

  constructor(parameters: RectangleEmitterParameters = {}) {
    super(parameters);
    this.width = parameters.width ?? 10;
    this.height = parameters.height ?? 10;
  }

  initialize(particle: Particle, state: EmissionState): void {
    const { width, height } = this;
    // The second half of the outline is the first, turned about.
    const halves = 2 * this.lap(state);
    const along = (halves % 1) * (width + height);
    const { position, velocity } = particle;
    position.set(Math.min(along, width) - width / 2, Math.max(along - width, 0) - height / 2, 0);
    if (Math.floor(halves) % 2 === 1) position.negate();
    velocity.copy(position).normalize();
    position.multiplyScalar(this.reach());
    launch(particle);
  }
}

/** Births at random points of a grid, heading along +Z. */
export class GridEmitter extends Shape {
  static fromJSON: (json: Untyped) => GridEmitter = defineShape(this, 'grid', {
    width: NUMBER,
    height: NUMBER,
    column: NUMBER,
    row: NUMBER,
  });

  type = 'grid';
  width: number;
  height: number;
  column: number;
  row: number;

  constructor(parameters: GridEmitterParameters = {}) {
    super();
    this.width = parameters.width ?? 1;
    this.height = parameters.height ?? 1;
    this.column = parameters.column ?? 10;
    this.row = parameters.row ?? 10;
  }

  initialize({ position, velocity, startSpeed }: Particle): void {
    const pick = (points: number): number => Math.floor(points * Math.random()) / points - 0.5;
    position.set(this.width * pick(this.column), this.height * pick(this.row), 0);
    velocity.set(0, 0, startSpeed);
  }
}

const face = new Triangle();
const areaSums = new WeakMap<BufferGeometry, number[]>();

function faceOf({ index, attributes }: BufferGeometry, number: number): Triangle {
  const [a, b, c] = [0, 1, 2].map((corner) => index!.getX(3 * number + corner));
  return face.setFromAttributeAndIndices(attributes.position, a, b, c);
}

/** By area. */
function randomFace(geometry: BufferGeometry): Triangle {
  let total = 0;
  const sums =
    areaSums.get(geometry) ??
    Array.from({ length: geometry.index!.count / 3 }, (_, number) => (total += faceOf(geometry, number).getArea()));
  areaSums.set(geometry, sums);
  const mark = Math.random() * sums.at(-1)!;
  return faceOf(
    geometry,
    sums.findIndex((sum) => sum >= mark),
  );
}

/** Births spread evenly over an indexed geometry, heading along its faces' normals. */
export class MeshSurfaceEmitter extends Shape {
  type = 'mesh_surface';

  constructor(public geometry?: BufferGeometry) {
    super();
  }

  static {
    define(this, 'mesh_surface', { geometry: plainField('geometry') });
  }

  static fromJSON(json: Untyped, { geometries }: JsonMetaData): MeshSurfaceEmitter {
    return new MeshSurfaceEmitter((geometries[json.geometry] ?? geometries[json.mesh]) as BufferGeometry | undefined);
  }

  override toJSON(): ShapeJSON {
    return { type: 'mesh_surface', mesh: this.geometry?.uuid ?? '' };
  }

  /** The copy shares the geometry. */
  override clone(): MeshSurfaceEmitter {
    return new MeshSurfaceEmitter(this.geometry);
  }

  initialize({ position, velocity, startSpeed }: Particle): void {
    position.copy(ORIGIN);
    velocity.set(0, 0, 1);
    if (this.geometry?.index) {
      const { a, b, c } = randomFace(this.geometry);
      position.lerpVectors(b, c, Math.random()).lerp(a, 1 - Math.sqrt(Math.random()));
      face.getNormal(velocity);
    }
    velocity.multiplyScalar(startSpeed);
  }
}
