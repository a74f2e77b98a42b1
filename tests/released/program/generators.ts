// The generator classes, used alone.
import {
  AxisAngleGenerator,
  Bezier,
  type ColorGenerator,
  ColorRange,
  ConstantColor,
  ConstantValue,
  EulerGenerator,
  type Generator,
  type GeneratorMemory,
  type GeneratorOutput,
  Gradient,
  IntervalValue,
  PiecewiseBezier,
  RandomBetweenCurves,
  RandomColor,
  RandomColorBetweenGradient,
  RandomQuatGenerator,
  type RotationGenerator,
  type ValueGenerator,
  Vector3Function,
} from 'emberwake';
import { Color, Quaternion, Vector3, Vector4 } from 'three';
import { expectNear, expectSame } from './expect.js';

/** Every sample is a quarter. */
function started(generator: Generator): GeneratorMemory {
  const memory: GeneratorMemory = [];
  generator.startGen(memory, () => 0.25);
  return memory;
}

const flat = (value: number) => new PiecewiseBezier([[new Bezier(value, value, value, value), 0]]);

export function values(): void {
  const [constant, interval, line] = [new ConstantValue(2), new IntervalValue(2, 6), new PiecewiseBezier()];
  const between = new RandomBetweenCurves(flat(1), flat(5));
  const all: ValueGenerator[] = [constant, interval, line, between];
  expectNear(
    all.map((generator) => generator.genValue(started(generator), 0.5)),
    [2, 3, 0.5, 2],
  );
  expectNear([constant.value, constant.genValue([]), interval.a, interval.b], [2, 2, 2, 6]);
  expectNear([constant.indexCount, interval.indexCount], [-1, 0]);
  const [[{ p0, p1, p2, p3 }, start]] = between.curve2.functions;
  expectNear([p0, p1, p2, p3, start, between.curve1.genValue([], 0)], [5, 5, 5, 5, 0, 1]);
  const type: string = interval.toJSON().type;
  expectSame([type, interval.toJSON().b], ['IntervalValue', 6]);
}

export function colors(): void {
  const gradient = new Gradient([[0xff0000, 0]], [[0.5, 0]]);
  const [constant, range] = [new ConstantColor('#f00'), new ColorRange('#000', '#fff')];
  const random = new RandomColor('#0f0', '#0f0');
  const between = new RandomColorBetweenGradient(gradient, new Gradient());
  const at = (generator: ColorGenerator) => generator.genColor(started(generator), new Vector4(), 0.5).toArray();
  expectNear(at(constant), [1, 0, 0, 1]);
  expectNear(at(range), [0.25, 0.25, 0.25, 1]);
  expectNear(at(random), [0, 1, 0, 1]);
  expectNear(at(between), [1, 0.25, 0.25, 0.625]);
  expectNear(gradient.genColor([], new Color()).toArray(), [1, 0, 0]);
  const list = new Float32Array(4) satisfies GeneratorOutput;
  expectNear(gradient.genColor([], list), [1, 0, 0, 0.5]);
  expectSame([constant.color, range.a, range.b, random.a, random.b], ['#f00', '#000', '#fff', '#0f0', '#0f0']);
  expectSame(
    [between.gradient1.color[0][0], gradient.alpha[0][0], between.gradient2 === gradient],
    [0xff0000, 0.5, false],
  );
}

export function rotations(): void {
  const [none, half] = [new ConstantValue(0), new ConstantValue(Math.PI)];
  const about = new AxisAngleGenerator([0, 1, 0], half);
  const euler = new EulerGenerator(half, none, none, 'ZYX');
  const at = (generator: RotationGenerator) => generator.genValue(started(generator), new Quaternion(), 1, 0);
  expectNear(at(about).toArray(), [0, 1, 0, 0]);
  expectNear(at(euler).toArray(), [1, 0, 0, 0]);
  expectNear(at(new RandomQuatGenerator()).length(), 1);
  expectSame([about.axis, euler.eulerOrder], [[0, 1, 0], 'ZYX']);
  const angles = [about.angle, euler.angleX, euler.angleY, euler.angleZ].map((angle) => angle.genValue([]));
  expectNear(angles, [Math.PI, Math.PI, 0, 0]);
}

export function vectors(): void {
  const size = new Vector3Function(new ConstantValue(1), new IntervalValue(0, 8), flat(3));
  const memory = started(size);
  expectNear(size.genValue(memory, new Vector3(), 0.5).toArray(), [1, 2, 3]);
  expectNear([size.x.genValue(memory), size.y.genValue(memory), size.z.genValue(memory)], [1, 2, 3]);
  size.startGen(memory);
  expectSame(memory.length, 2);
}
