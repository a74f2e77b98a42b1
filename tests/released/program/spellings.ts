// The ways to write one value. Objects in variables have a `type` that is only a `string`, and lists of any length.
import {
  AxisAngleGenerator,
  Bezier,
  type ColorGeneratorLike,
  type ColorLike,
  ColorRange,
  ConstantColor,
  ConstantValue,
  type EmitterDescription,
  EulerGenerator,
  type GeneratorLike,
  Gradient,
  IntervalValue,
  type MatrixLike,
  type OrientationLike,
  PiecewiseBezier,
  RandomBetweenCurves,
  RandomColor,
  RandomColorBetweenGradient,
  RandomQuatGenerator,
  type SizeLike,
  type ValueLike,
  Vector3Function,
  type VectorLike,
} from 'emberwake';
import { BufferAttribute, BufferGeometry, Color, Euler, Matrix4, Quaternion, Vector3, Vector4 } from 'three';
import { expectAlike, expectSame, settle } from './expect.js';

type Place<T> = (value: T) => EmitterDescription;

function expectAlikeIn<T>(places: Place<T>[], ...[first, ...others]: [T, T, ...T[]]): void {
  for (const place of places) expectAlike(place(first), ...others.map(place));
}

const VALUE_PLACES: Place<ValueLike>[] = [
  (value) => ({ startLife: value, startSpeed: value, startSize: value, startRotation: value, startTileIndex: value }),
  (value) => ({ emissionOverTime: value, emissionOverDistance: value, emissionBursts: [{ count: value }] }),
  (value) => ({ shape: { type: 'circle', mode: 'loop', speed: value }, startSize: [value, 1, value] }),
  (value) => ({
    renderMode: 'trail',
    rendererEmitterSettings: { startLength: value },
    behaviors: [{ type: 'WidthOverLength', width: value }],
  }),
  (value) => ({
    behaviors: [
      { type: 'ApplyForce', magnitude: value },
      { type: 'ForceOverLife', x: value, y: value, z: value },
      { type: 'SpeedOverLife', speed: value },
      { type: 'LimitSpeedOverLife', speed: value },
      { type: 'OrbitOverLife', orbitSpeed: value },
      { type: 'ChangeEmitDirection', angle: value },
      { type: 'SizeOverLife', size: value },
      { type: 'SizeBySpeed', size: value },
      { type: 'RotationOverLife', angularVelocity: value },
      { type: 'RotationBySpeed', angularVelocity: value },
      { type: 'FrameOverLife', frame: value },
      { type: 'Noise', frequency: value, power: value, positionAmount: value, rotationAmount: value },
      { type: 'ApplyFields', strength: value },
      { type: 'VelocityOverLife', linearX: value, linearY: value, linearZ: value, radial: value },
      { type: 'VelocityOverLife', orbitalX: value, orbitalY: value, orbitalZ: value },
      { type: 'InheritVelocity', multiplier: value },
      { type: 'Script', update() {}, generators: { heat: value } },
    ],
  }),
];
const COLOR_PLACES: Place<ColorGeneratorLike>[] = [
  (color) => ({ startColor: color }),
  (color) => ({ behaviors: [{ type: 'ColorOverLife', color }] }),
  (color) => ({ behaviors: [{ type: 'ColorBySpeed', color }] }),
];

/** A generator of another library, which has nothing but `toJSON`. */
const foreign = (json: object) => ({ toJSON: (): unknown => json });

export function constants(): void {
  const held = { type: 'ConstantValue', value: 2 };
  const literal = { type: 'ConstantValue', value: 2 } as const;
  const instance = new ConstantValue(2);
  const inline: ValueLike = { type: 'ConstantValue', value: 2 };
  expectAlikeIn(VALUE_PLACES, 2, instance, instance.toJSON(), held, literal, inline, foreign(held));
}

export function intervals(): void {
  const list = [1, 2];
  const frozen: readonly number[] = list;
  const held = { type: 'IntervalValue', a: 1, b: 2 };
  const inline: ValueLike = { type: 'IntervalValue', a: 1, b: 2 };
  expectAlikeIn(VALUE_PLACES, [1, 2], list, frozen, [1, 2] as const, new IntervalValue(1, 2), held, inline);
  const delay: ValueLike = new IntervalValue(0, 0.1);
  expectAlike({ startDelay: [0, 0.1] }, { startDelay: delay }, { startDelay: { type: 'IntervalValue', b: 0.1 } });
}

export function curves(): void {
  const curve = new PiecewiseBezier([[new Bezier(1, 2, 3, 4), 0]]);
  const functions = [{ start: 0, function: { p0: 1, p1: 2, p2: 3, p3: 4 } }];
  const held = { type: 'PiecewiseBezier', functions };
  const literal = { type: 'PiecewiseBezier', functions: [{ function: { p0: 1, p1: 2, p2: 3, p3: 4 } }] } as const;
  expectAlikeIn(VALUE_PLACES, curve, held, literal, { type: 'PiecewiseBezier', functions });
  expectAlikeIn(
    VALUE_PLACES,
    new RandomBetweenCurves(curve, curve),
    { type: 'RandomBetweenCurves', curve1: held, curve2: curve },
    { type: 'RandomBetweenCurves', curve1: { functions }, curve2: { type: 'PiecewiseBezier', functions } },
  );
}

export function sizes(): void {
  const held = { type: 'Vector3Function', x: 1, y: [2, 3], z: { type: 'ConstantValue', value: 4 } };
  const places: Place<SizeLike>[] = [
    (size) => ({ startSize: size }),
    (size) => ({ behaviors: [{ type: 'SizeOverLife', size }] }),
    (size) => ({ behaviors: [{ type: 'SizeBySpeed', size }] }),
  ];
  expectAlikeIn(
    places,
    [1, [2, 3], new ConstantValue(4)],
    [1, [2, 3], 4] as const,
    new Vector3Function(new ConstantValue(1), new IntervalValue(2, 3), new ConstantValue(4)),
    { type: 'Vector3Function', x: 1, y: new IntervalValue(2, 3), z: 4 },
    held,
  );
  const list = [1, 2, 3];
  expectAlikeIn(places, [1, 2, 3], list, new Vector3(1, 2, 3).toArray());
}

export function colors(): void {
  const list = [1, 0, 1];
  const magentas: ColorLike[] = [
    '#f0f',
    '#f0ff',
    '#ff00ff',
    '#ff00ffff',
    list,
    [1, 0, 1, 1] as const,
    new Float32Array(list),
    { r: 1, g: 0, b: 1 },
    { r: 1, g: 0, b: 1, a: 1 },
    { x: 1, y: 0, z: 1 },
    new Color(1, 0, 1),
    new Vector3(1, 0, 1),
    new Vector4(1, 0, 1, 1),
  ];
  for (const color of magentas) {
    const held = { type: 'ConstantColor', color };
    expectAlikeIn(COLOR_PLACES, 0xff00ff, color, new ConstantColor(color), held, { type: 'ConstantColor', color });
    const pair = [color, 0] as const;
    expectAlikeIn(COLOR_PLACES, ['#f0f', '#000'], pair, new ColorRange(color, 0), {
      type: 'ColorRange',
      a: color,
      b: 0,
    });
    expectAlikeIn(COLOR_PLACES, new RandomColor('#f0f', 0), { type: 'RandomColor', a: color, b: 0 });
  }
}

export function gradients(): void {
  // prettier-ignore
  const [color, alpha] = [[['#f00', 0], [0x0000ff, 1]], [[1, 0], [0, 1]]] as const;
  const gradient = new Gradient(color, alpha);
  const held = {
    type: 'Gradient',
    color: { keys: color.map(([value, pos]) => ({ pos, value })) },
    alpha: { keys: alpha.map(([value, pos]) => ({ pos, value })) },
  };
  expectAlikeIn(
    COLOR_PLACES,
    gradient,
    held,
    { type: 'Gradient', color, alpha },
    { type: 'Gradient', color: held.color.keys, alpha: alpha.map(([value, pos]) => [value, pos]) },
    {
      type: 'Gradient',
      color: { type: 'CLinearFunction', subType: 'Color', keys: held.color.keys },
      alpha: { type: 'CLinearFunction', subType: 'Number', keys: held.alpha.keys },
    },
  );
  expectAlikeIn(
    COLOR_PLACES,
    new RandomColorBetweenGradient(gradient, new Gradient()),
    { type: 'RandomColorBetweenGradient', gradient1: held, gradient2: { type: 'Gradient' } },
    { type: 'RandomColorBetweenGradient', gradient1: { color, alpha }, gradient2: new Gradient([], []) },
  );
}

/** A mesh's rotation is in no public column, so these compare what was read. */
export function rotations(): void {
  const read = (rotation: GeneratorLike) =>
    settle({
      renderMode: 'mesh',
      startRotation: rotation,
      behaviors: [{ type: 'Rotation3DOverLife', angularVelocity: rotation }],
    });
  const [one, range] = [new ConstantValue(1), new IntervalValue(1, 2)];
  const held = { type: 'AxisAngle', axis: { x: 1, y: 0, z: 0 }, angle: [1, 2] };
  expectSame(read(new AxisAngleGenerator(new Vector3(1, 0, 0), range)), read(held));
  expectSame(read({ type: 'AxisAngle', axis: [1, 0, 0], angle: range }), read(held));
  expectSame(read(new RandomQuatGenerator()), read({ type: 'RandomQuat' }));
  for (const eulerOrder of ['XYZ', 'YXZ', 'ZXY', 'ZYX', 'YZX', 'XZY', undefined] as const) {
    const json: GeneratorLike = { type: 'Euler', angleX: 1, angleY: [1, 2], angleZ: one, eulerOrder };
    expectSame(read(new EulerGenerator(one, range, one, eulerOrder)), read(json));
  }
}

export function vectors(): void {
  const places: Place<VectorLike>[] = [
    (vector) => ({ position: vector, rotation: vector, scale: vector }),
    (vector) => ({ shape: { type: 'box', emitFrom: 'faces', boxThickness: vector } }),
    (vector) => ({
      behaviors: [
        { type: 'ApplyForce', direction: vector },
        { type: 'GravityForce', center: vector },
        { type: 'OrbitOverLife', axis: vector },
        { type: 'TurbulenceField', scale: vector, velocityMultiplier: vector, timeScale: vector },
        { type: 'VelocityOverLife', orbitalY: 1, orbitalOffset: vector },
        { type: 'ApplySequences', sequencers: [{ range: [0, 1], sequencer: { position: vector, locations: [] } }] },
      ],
    }),
  ];
  const list = [0.25, 0.5, 0.75];
  const typed = [new Float32Array(list), new Float64Array(list)];
  const parts = { x: 0.25, y: 0.5, z: 0.75 };
  expectAlikeIn(places, list, [0.25, 0.5, 0.75] as const, parts, new Vector3(0.25, 0.5, 0.75), ...typed);

  const extents: Place<number | VectorLike>[] = [
    (extent) => ({ scale: extent, shape: { type: 'box', emitFrom: 'edges', boxThickness: extent } }),
    (scale) => ({ behaviors: [{ type: 'TurbulenceField', scale, velocityMultiplier: scale, timeScale: scale }] }),
  ];
  expectAlikeIn(extents, 0.5, [0.5, 0.5, 0.5]);
}

export function placements(): void {
  const euler = new Euler(0.1, 0.2, 0.3, 'ZYX');
  const quaternion = new Quaternion().setFromEuler(euler);
  const { x, y, z, w } = quaternion;
  const inOrder = new Euler().setFromQuaternion(quaternion);
  const turned: Place<OrientationLike> = (rotation) => ({ rotation });
  expectAlikeIn([turned], euler, quaternion, [x, y, z, w], { x, y, z, w }, inOrder, [inOrder.x, inOrder.y, inOrder.z]);

  const matrix = new Matrix4().compose(new Vector3(1, 2, 3), quaternion, new Vector3(2, 2, 2));
  const matrices: MatrixLike[] = [matrix, matrix.elements, matrix.toArray(), new Float32Array(matrix.elements)];
  expectAlike({ position: [1, 2, 3], rotation: euler, scale: 2 }, ...matrices.map((given) => ({ matrix: given })));
}

export function ranges(): void {
  const places: Place<readonly [number, number] | { a: number; b: number }>[] = [
    (speedRange) => ({ behaviors: [{ type: 'SizeBySpeed', size: new PiecewiseBezier(), speedRange }] }),
    (speedRange) => ({ behaviors: [{ type: 'ColorBySpeed', speedRange }] }),
    (speedRange) => ({ behaviors: [{ type: 'RotationBySpeed', speedRange }] }),
    (range) => ({ behaviors: [{ type: 'ApplySequences', sequencers: [{ range, sequencer: { locations: [] } }] }] }),
  ];
  const held = { type: 'IntervalValue', a: 0, b: 2 };
  expectAlikeIn(places, [0, 2], { a: 0, b: 2 }, new IntervalValue(0, 2), held);
}

export function locations(): void {
  const place: Place<readonly number[] | { x: number; y: number }> = (location) => ({
    behaviors: [{ type: 'ApplySequences', sequencers: [{ range: [0, 1], sequencer: { locations: [location] } }] }],
  });
  expectAlikeIn([place], [1, 2], [1, 2] as const, { x: 1, y: 2 }, new Vector3(1, 2));
}

export function surfaces(): void {
  const triangles = new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]);
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(triangles, 3));
  expectAlike(
    { shape: { type: 'mesh_surface', geometry } },
    { shape: { type: 'mesh_surface', triangles } },
    { shape: { type: 'mesh_surface', triangles: Array.from(triangles) } },
  );
}

export function wholeDescriptions(): void {
  const literal = {
    shape: { type: 'cone', mode: 'loop' },
    startLife: [1, 2],
    startColor: ['#f00', '#ff0'],
    emissionBursts: [{ count: 2 }],
    timeline: [{ startTime: 0 }],
    behaviors: [{ type: 'ApplyForce', direction: [0, 1, 0] }],
  } as const;
  const checked = { ...literal, startLife: { type: 'IntervalValue', a: 1, b: 2 } } satisfies EmitterDescription;
  const unset = { startSize: undefined, renderMode: undefined, material: undefined };
  const ignored = { autoDestroy: true, rendererEmitterSettings: { speedFactor: 1, startLength: 5 } };
  expectAlike(literal, checked, { ...literal, ...unset }, { ...literal, ...ignored });
}
