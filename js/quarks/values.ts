// Generators of numbers, vectors and rotations.
import { Euler, type EulerOrder, Quaternion, type Vector3 as ThreeVector3 } from 'three';
import { PiecewiseBezier } from './curves.js';
import { type Vector3, lerp } from './math.js';
import { tellOnce } from './notices.js';
import { NUMBER, POINT, Part, define, partField } from './part.js';
import { start, valueAt } from './sampling.js';
import type {
  AnyValue,
  FunctionJSON,
  GeneratorMemory,
  RotationGenerator,
  Untyped,
  ValueGenerator,
  Vector3Generator,
} from './types.js';

export const VALUE = partField(ValueGeneratorFromJSON, 'value', 'valueFunc');

/** A generator that keeps one random sample per particle. */
export abstract class Sampled<Sample = number> extends Part {
  /** Where the latest `startGen` put its sample. */
  indexCount = -1;

  startGen(memory: GeneratorMemory): void {
    this.indexCount = memory.push(this.roll()) - 1;
  }

  /** @internal */
  protected roll(): Sample {
    return Math.random() as Sample;
  }

  /** @internal Without a memory, each read is a new roll. */
  protected sample(memory?: GeneratorMemory): Sample {
    if (!Array.isArray(memory)) return this.roll();
    if (this.indexCount < 0) this.startGen(memory);
    return (memory[this.indexCount] ??= this.roll());
  }
}

/** Always the same number. */
export class ConstantValue extends Part implements ValueGenerator {
  static fromJSON: (json: FunctionJSON) => ConstantValue = define(this, 'ConstantValue', { value: NUMBER });
  type = 'value' as const;

  constructor(public value: number) {
    super();
  }

  startGen(_memory?: GeneratorMemory): void {}

  genValue(_memory?: GeneratorMemory): number {
    return this.value;
  }
}

/** A number between `a` and `b`, rolled once per particle. */
export class IntervalValue extends Sampled implements ValueGenerator {
  static fromJSON: (json: FunctionJSON) => IntervalValue = define(this, 'IntervalValue', { a: NUMBER, b: NUMBER });
  type = 'value' as const;

  constructor(
    public a: number,
    public b: number,
  ) {
    super();
  }

  genValue(memory?: GeneratorMemory): number {
    return lerp(this.a, this.b, this.sample(memory));
  }
}

/** One value generator per axis. */
export class Vector3Function extends Part implements Vector3Generator {
  static fromJSON: (json: FunctionJSON) => Vector3Function = define(this, 'Vector3Function', {
    x: VALUE,
    y: VALUE,
    z: VALUE,
  });

  type = 'vec3function' as const;

  constructor(
    public x: AnyValue,
    public y: AnyValue,
    public z: AnyValue,
  ) {
    super();
  }

  startGen(memory: GeneratorMemory): void {
    for (const axis of [this.x, this.y, this.z]) start(axis, memory);
  }

  genValue(memory: GeneratorMemory, target: Vector3, t?: number): Vector3 {
    return target.set(valueAt(this.x, memory, t), valueAt(this.y, memory, t), valueAt(this.z, memory, t));
  }
}

/** A uniformly random orientation, rolled once per particle. */
export class RandomQuatGenerator extends Sampled<Quaternion> implements RotationGenerator {
  static fromJSON: (json: FunctionJSON) => RandomQuatGenerator = define(this, 'RandomQuat', {});
  type = 'rotation' as const;

  /** @internal */
  protected override roll(): Quaternion {
    return new Quaternion().random();
  }

  genValue(memory: GeneratorMemory, target: Quaternion, _delta?: number, _t?: number): Quaternion {
    return target.copy(this.sample(memory));
  }
}

/** A turn of `angle` radians about a unit axis. */
export class AxisAngleGenerator extends Part implements RotationGenerator {
  static fromJSON: (json: FunctionJSON) => AxisAngleGenerator = define(this, 'AxisAngle', {
    axis: POINT,
    angle: VALUE,
  });

  type = 'rotation' as const;
  axis: Vector3;

  constructor(
    axis: ThreeVector3,
    public angle: AnyValue,
  ) {
    super();
    this.axis = axis as Vector3;
  }

  startGen(memory: GeneratorMemory): void {
    start(this.angle, memory);
  }

  genValue(memory: GeneratorMemory, target: Quaternion, delta: number, t?: number): Quaternion {
    return target.setFromAxisAngle(this.axis, delta * valueAt(this.angle, memory, t));
  }
}

/** Three turns in radians, combined as an `Euler` combines them. */
export class EulerGenerator extends Part implements RotationGenerator {
  static fromJSON: (json: FunctionJSON) => EulerGenerator = define(this, 'Euler', {
    angleX: VALUE,
    angleY: VALUE,
    angleZ: VALUE,
    eulerOrder: NUMBER,
  });

  type = 'rotation' as const;
  /** Holds the order. The spelling is that of three.quarks. */
  eular: Euler;

  constructor(
    public angleX: AnyValue,
    public angleY: AnyValue,
    public angleZ: AnyValue,
    eulerOrder?: EulerOrder,
  ) {
    super();
    this.eular = new Euler(0, 0, 0, eulerOrder);
  }

  /** @internal */
  get eulerOrder(): EulerOrder {
    return this.eular.order;
  }

  startGen(memory: GeneratorMemory): void {
    for (const angle of [this.angleX, this.angleY, this.angleZ]) start(angle, memory);
  }

  genValue(memory: GeneratorMemory, target: Quaternion, delta: number, t?: number): Quaternion {
    const turn = (angle: AnyValue): number => delta * valueAt(angle, memory, t);
    return target.setFromEuler(this.eular.set(turn(this.angleX), turn(this.angleY), turn(this.angleZ)));
  }
}

const VALUES = { ConstantValue, IntervalValue, PiecewiseBezier };
const ROTATIONS = { AxisAngle: AxisAngleGenerator, Euler: EulerGenerator, RandomQuat: RandomQuatGenerator };

/** As in three.quarks, a type that is unknown does not stop a file from loading. */
export function readGenerator(classes: Untyped, json: FunctionJSON, substitute: FunctionJSON): Untyped {
  if (Object.hasOwn(classes, json.type)) return classes[json.type].fromJSON(json);
  tellOnce(`The generator type ${JSON.stringify(json.type)} is unknown here, and was read as a ${substitute.type}`);
  return classes[substitute.type].fromJSON(substitute);
}

const ZERO = { type: 'ConstantValue', value: 0 };

/** Reads a generator of a number. */
export function ValueGeneratorFromJSON(json: FunctionJSON): AnyValue {
  return typeof json === 'object' ? readGenerator(VALUES, json, ZERO) : new ConstantValue(json);
}

/** Reads a generator of a rotation. */
export function RotationGeneratorFromJSON(json: FunctionJSON): RotationGenerator {
  return readGenerator(ROTATIONS, json, { type: 'RandomQuat' });
}

/** Reads a generator of a vector. */
export function Vector3GeneratorFromJSON(json: FunctionJSON): Vector3Generator {
  return readGenerator({ Vector3Function }, json, { type: 'Vector3Function', x: ZERO, y: ZERO, z: ZERO });
}

/** Reads a generator of a number, a rotation or a vector. */
export function GeneratorFromJSON(json: FunctionJSON): AnyValue | RotationGenerator | Vector3Generator {
  if (json.type === 'Vector3Function') return Vector3GeneratorFromJSON(json);
  return Object.hasOwn(ROTATIONS, json.type) ? RotationGeneratorFromJSON(json) : ValueGeneratorFromJSON(json);
}
