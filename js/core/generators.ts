import { callback, numberIn } from '../shared/checks.js';
import { refuse } from '../shared/refuse.js';
import { GeneratorKind, RawGenerator } from './generated/emberwake.js';
import type { ColorLike, GeneratorMemory, VectorLike } from './notations.js';
import { plain } from './plain.js';
import { checked, requireReady, share, shared } from './runtime.js';

/** A list, a `Vector3`, a `Vector4`, a `Quaternion` or a `Color`. */
export type GeneratorOutput = { [index: number]: number } | { x: number } | { r: number };

type Json = { type: string } & Record<string, unknown>;

/** What all generators share. They are immutable, and the core does their arithmetic. */
export abstract class Generator {
  /** The slot that the latest `startGen` claimed for this generator's own sample; -1 if none. */
  indexCount = -1;
  readonly #json: Json;
  readonly #children: readonly Generator[];
  #slots: number[] = [];
  #raw: RawGenerator | undefined;

  /** @internal */
  constructor(json: Json, children: readonly Generator[] = []) {
    this.#json = json;
    this.#children = children;
  }

  /** Rolls this generator's samples, if it keeps any, and appends them to `memory`. */
  startGen(memory: GeneratorMemory, random: () => number = Math.random): void {
    if (!Array.isArray(memory)) refuse('memory', memory, 'pass an array');
    callback('random', random);
    if (SAMPLED.includes(this.#json.type)) this.#slots = [(this.indexCount = memory.push(random()) - 1)];
    else {
      this.#slots = this.#parts().flatMap((child) => {
        child.startGen(memory, random);
        return child.#slots;
      });
    }
  }

  /** The form that descriptions and three.quarks files hold. */
  toJSON(): Json {
    return plain(this.#json, this.#json.type) as Json;
  }

  /** In a description a part may be a plain number; a generator that stands alone needs the classes. */
  #parts(): Generator[] {
    return this.#children.map((child) =>
      child instanceof Generator ? child : refuse(`a part of ${this.#json.type}`, child, 'use a value generator'),
    );
  }

  #keepsSamples(): boolean {
    return SAMPLED.includes(this.#json.type) || this.#parts().some((child) => child.#keepsSamples());
  }

  /** @internal */
  protected evaluate(kind: GeneratorKind, memory: GeneratorMemory, t: number, delta = 1): Float64Array {
    requireReady('Evaluating a generator');
    this.#raw ??= checked(RawGenerator.read(kind, this.toJSON()));
    const samples = this.#slots.map((slot) => memory?.[slot]);
    if (samples.length > 0 ? !samples.every(Number.isFinite) : this.#keepsSamples()) {
      throw new Error(`memory holds no sample for this ${this.#json.type}; call startGen(memory) first`);
    }
    share(samples);
    this.#raw.evaluate(numberIn('t', t), numberIn('delta', delta), reads++);
    return shared();
  }
}

const SAMPLED = ['IntervalValue', 'RandomBetweenCurves', 'ColorRange', 'RandomColorBetweenGradient', 'RandomQuat'];
let reads = 0;

function deliver<Out extends GeneratorOutput>(numbers: Float64Array, width: number, out: Out): Out {
  if (typeof out !== 'object' || out === null) refuse('out', out, 'pass a list or a vector to write into');
  const keys = 'x' in out ? 'xyzw' : 'r' in out ? 'rgba' : '0123';
  for (let part = 0; part < width; part++) (out as Record<string, number>)[keys[part]] = numbers[part];
  return out;
}

/** A generator of one number. */
export abstract class ValueGenerator extends Generator {
  /** The value at `t`, from 0 to 1. */
  genValue(memory: GeneratorMemory, t = 0): number {
    return this.evaluate(GeneratorKind.Value, memory, t)[0];
  }
}

/** A generator of linear RGBA. */
export abstract class ColorGenerator extends Generator {
  /** Writes the colour at `t` into `out`, and returns it. */
  genColor<Out extends GeneratorOutput>(memory: GeneratorMemory, out: Out, t = 0): Out {
    return deliver(this.evaluate(GeneratorKind.Color, memory, t), 4, out);
  }
}

/** A generator of a quaternion. */
export abstract class RotationGenerator extends Generator {
  /** Writes the rotation at `t`, its angles multiplied by `delta`, into `out`, and returns it. */
  genValue<Out extends GeneratorOutput>(memory: GeneratorMemory, out: Out, delta = 1, t = 0): Out {
    return deliver(this.evaluate(GeneratorKind.Rotation, memory, t, delta), 4, out);
  }
}

/** Always the same number. */
export class ConstantValue extends ValueGenerator {
  constructor(readonly value: number) {
    super({ type: 'ConstantValue', value });
  }
}

/** A number between `a` and `b`, rolled once per particle. */
export class IntervalValue extends ValueGenerator {
  constructor(
    readonly a: number,
    readonly b: number,
  ) {
    super({ type: 'IntervalValue', a, b });
  }
}

/** The four control values of one cubic piece. */
export class Bezier {
  constructor(
    readonly p0: number,
    readonly p1: number,
    readonly p2: number,
    readonly p3: number,
  ) {}
}

/** A curve of cubic pieces, each given with the `t` it starts at. It is 0 outside them. */
export class PiecewiseBezier extends ValueGenerator {
  constructor(readonly functions: readonly (readonly [Bezier, number])[] = [[new Bezier(0, 1 / 3, 2 / 3, 1), 0]]) {
    if (!Array.isArray(functions) || !functions.every(Array.isArray)) {
      refuse('PiecewiseBezier.functions', functions, 'use [[new Bezier(p0, p1, p2, p3), start], …]');
    }
    super({ type: 'PiecewiseBezier', functions: functions.map(([piece, start]) => ({ start, function: piece })) });
  }
}

/** A blend of two curves, rolled once per particle. */
export class RandomBetweenCurves extends ValueGenerator {
  constructor(
    readonly curve1: PiecewiseBezier,
    readonly curve2: PiecewiseBezier,
  ) {
    super({ type: 'RandomBetweenCurves', curve1, curve2 });
  }
}

/** Always the same colour. */
export class ConstantColor extends ColorGenerator {
  constructor(readonly color: ColorLike) {
    super({ type: 'ConstantColor', color });
  }
}

/** A blend of two colours, rolled once per particle. */
export class ColorRange extends ColorGenerator {
  constructor(
    readonly a: ColorLike,
    readonly b: ColorLike,
  ) {
    super({ type: 'ColorRange', a, b });
  }
}

/** A blend of two colours, rolled anew on every read. */
export class RandomColor extends ColorGenerator {
  constructor(
    readonly a: ColorLike,
    readonly b: ColorLike,
  ) {
    super({ type: 'RandomColor', a, b });
  }
}

/** Colour keys and alpha keys, each `[value, t]`, joined by straight lines. Without keys it is white and opaque. */
export class Gradient extends ColorGenerator {
  constructor(
    readonly color: readonly (readonly [ColorLike, number])[] = [],
    readonly alpha: readonly (readonly [number, number])[] = [],
  ) {
    super({ type: 'Gradient', color, alpha });
  }
}

/** A blend of two gradients, rolled once per particle. */
export class RandomColorBetweenGradient extends ColorGenerator {
  constructor(
    readonly gradient1: Gradient,
    readonly gradient2: Gradient,
  ) {
    super({ type: 'RandomColorBetweenGradient', gradient1, gradient2 });
  }
}

/** A uniformly random orientation, rolled once per particle. */
export class RandomQuatGenerator extends RotationGenerator {
  constructor() {
    super({ type: 'RandomQuat' });
  }
}

/** A turn of `angle` radians about a unit axis. */
export class AxisAngleGenerator extends RotationGenerator {
  constructor(
    readonly axis: VectorLike,
    readonly angle: ValueGenerator,
  ) {
    super({ type: 'AxisAngle', axis, angle }, [angle]);
  }
}

/** Three turns in radians, combined as a three.js `Euler` combines them. */
export class EulerGenerator extends RotationGenerator {
  constructor(
    readonly angleX: ValueGenerator,
    readonly angleY: ValueGenerator,
    readonly angleZ: ValueGenerator,
    readonly eulerOrder: 'XYZ' | 'YXZ' | 'ZXY' | 'ZYX' | 'YZX' | 'XZY' = 'XYZ',
  ) {
    super({ type: 'Euler', angleX, angleY, angleZ, eulerOrder }, [angleX, angleY, angleZ]);
  }
}

/** One value generator per axis. */
export class Vector3Function extends Generator {
  constructor(
    readonly x: ValueGenerator,
    readonly y: ValueGenerator,
    readonly z: ValueGenerator,
  ) {
    super({ type: 'Vector3Function', x, y, z }, [x, y, z]);
  }

  /** Writes the vector at `t` into `out`, and returns it. */
  genValue<Out extends GeneratorOutput>(memory: GeneratorMemory, out: Out, t = 0): Out {
    return deliver(this.evaluate(GeneratorKind.Vector, memory, t), 3, out);
  }
}
