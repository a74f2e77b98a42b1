// Generators of colours.
import { type Vector3 as ThreeVector3, Vector4 } from 'three';
import { pieceAt } from './curves.js';
import { Vector3, lerp } from './math.js';
import { NUMBER, Part, RGBA, copyOf, define, partField } from './part.js';
import type { ColorGenerator, FunctionColorGenerator, FunctionJSON, GeneratorMemory, Untyped } from './types.js';
import { Sampled, readGenerator } from './values.js';

const rgb = new Vector3();
const other = new Vector4();

/** Always the same colour. */
export class ConstantColor extends Part implements ColorGenerator {
  static fromJSON: (json: FunctionJSON) => ConstantColor = define(this, 'ConstantColor', { color: RGBA });
  type = 'value' as const;

  constructor(public color: Vector4) {
    super();
  }

  startGen(_memory?: GeneratorMemory): void {}

  genColor(_memory: GeneratorMemory, target: Vector4): Vector4 {
    return target.copy(this.color);
  }
}

/** A blend of two colours, rolled once per particle. */
export class ColorRange extends Sampled implements ColorGenerator {
  static fromJSON: (json: FunctionJSON) => ColorRange = define(this, 'ColorRange', { a: RGBA, b: RGBA });
  type = 'value' as const;

  constructor(
    public a: Vector4,
    public b: Vector4,
  ) {
    super();
  }

  genColor(memory: GeneratorMemory, target: Vector4): Vector4 {
    return target.lerpVectors(this.a, this.b, this.sample(memory));
  }
}

/** A blend of two colours, rolled anew on every read. */
export class RandomColor extends Part implements ColorGenerator {
  static fromJSON: (json: FunctionJSON) => RandomColor = define(this, 'RandomColor', { a: RGBA, b: RGBA });
  type = 'value' as const;

  constructor(
    public a: Vector4,
    public b: Vector4,
  ) {
    super();
  }

  startGen(_memory?: GeneratorMemory): void {}

  genColor(_memory: GeneratorMemory, target: Vector4): Vector4 {
    return target.lerpVectors(this.a, this.b, Math.random());
  }
}

/** A gradient's colours or its alphas: `[value, t]` keys, joined by straight lines. */
export class ContinuousLinearFunction<T extends Vector3 | number> extends Part {
  type = 'function' as const;

  constructor(
    public keys: [T, number][],
    public subType: 'Number' | 'Color',
  ) {
    super();
  }

  static {
    define(this, 'CLinearFunction', { keys: NUMBER, subType: NUMBER });
  }

  static fromJSON({ keys, subType }: FunctionJSON): ContinuousLinearFunction<Untyped> {
    const read = (value: Untyped): unknown => (subType === 'Color' ? new Vector3(value.r, value.g, value.b) : value);
    return new ContinuousLinearFunction(
      keys.map(({ value, pos }: Untyped) => [read(value), pos]),
      subType,
    );
  }

  override toJSON(): FunctionJSON {
    const write = (value: T): unknown => {
      if (this.subType !== 'Color') return value;
      const { r, g, b } = RGBA.write(value) as Untyped;
      return { r, g, b };
    };
    return { ...super.toJSON(), keys: this.keys.map(([value, pos]) => ({ value: write(value), pos })) };
  }

  findKey(t: number): number {
    return pieceAt(this.keys, t);
  }

  getStartX(index: number): number {
    return this.keys[index][1];
  }

  getEndX(index: number): number {
    return this.keys[index + 1]?.[1] ?? 1;
  }

  /** Outside the keys it gives the first. A colour is written into `target`. */
  genValue(target: T, t: number): T {
    const index = this.findKey(t);
    const [from, start] = this.keys[Math.max(index, 0)];
    const [to, end] = (index >= 0 && this.keys[index + 1]) || [from, start];
    const share = end > start ? (t - start) / (end - start) : 0;
    if (this.subType === 'Number') return lerp(from as number, to as number, share) as T;
    return (target as Vector3).lerpVectors(from as Vector3, to as Vector3, share) as T;
  }
}

type Keys<Value> = [Value, number][];

/** Up to three.quarks 0.10 a gradient was a list of two-colour ramps, each with its start. */
function keysOfRamps(ramps: Keys<ColorRange>): [Keys<Vector3>, Keys<number>] {
  const keys: Keys<Vector4> = ramps.map(([{ a }, start]) => [a, start]);
  keys.push([ramps.at(-1)![0].b, 1]);
  return [keys.map(([{ x, y, z }, t]) => [new Vector3(x, y, z), t]), keys.map(([{ w }, t]) => [w, t])];
}

function steady<Value>(value: Value): Keys<Value> {
  return [0, 1].map((t) => [copyOf(value), t]);
}

const KEYS = partField(ContinuousLinearFunction.fromJSON);

/** Colour keys and alpha keys. Without keys it is white and opaque. */
export class Gradient extends Part implements FunctionColorGenerator {
  static #read = define(this, 'Gradient', { color: KEYS, alpha: KEYS }, ([color, alpha]) => {
    return new Gradient(color?.keys, alpha?.keys);
  });

  type = 'function' as const;
  color: ContinuousLinearFunction<Vector3>;
  alpha: ContinuousLinearFunction<number>;

  constructor(color: Keys<ThreeVector3> | Keys<ColorRange> = steady(new Vector3(1, 1, 1)), alpha = steady(1)) {
    super();
    if ((color[0]?.[0] as ColorRange | undefined)?.a) [color, alpha] = keysOfRamps(color as Keys<ColorRange>);
    this.color = new ContinuousLinearFunction(color as Keys<Vector3>, 'Color');
    this.alpha = new ContinuousLinearFunction(alpha, 'Number');
  }

  static fromJSON(json: FunctionJSON): Gradient {
    if (!json.functions) return Gradient.#read(json);
    return new Gradient(json.functions.map((ramp: Untyped) => [ColorRange.fromJSON(ramp.function), ramp.start]));
  }

  startGen(_memory?: GeneratorMemory): void {}

  genColor(_memory: GeneratorMemory, target: Vector4, t: number): Vector4 {
    const { x, y, z } = this.color.genValue(rgb, t);
    return target.set(x, y, z, this.alpha.genValue(1, t));
  }
}

const GRADIENT = partField(Gradient.fromJSON);

/** A blend of two gradients, rolled once per particle. */
export class RandomColorBetweenGradient extends Sampled implements FunctionColorGenerator {
  static fromJSON: (json: FunctionJSON) => RandomColorBetweenGradient = define(this, 'RandomColorBetweenGradient', {
    gradient1: GRADIENT,
    gradient2: GRADIENT,
  });

  type = 'function' as const;

  constructor(
    public gradient1: Gradient,
    public gradient2: Gradient,
  ) {
    super();
  }

  genColor(memory: GeneratorMemory, target: Vector4, t: number): Vector4 {
    this.gradient1.genColor(memory, target, t);
    return target.lerp(this.gradient2.genColor(memory, other, t), this.sample(memory));
  }
}

const COLORS = { ConstantColor, ColorRange, RandomColor, Gradient, RandomColorBetweenGradient };

/** Reads a generator of a colour. */
export function ColorGeneratorFromJSON(
  json: FunctionJSON,
): RandomColor | ColorRange | Gradient | RandomColorBetweenGradient | ConstantColor {
  return readGenerator(COLORS, json, { type: 'ConstantColor', color: { r: 1, g: 1, b: 1, a: 1 } });
}
