// Effects that the CPU and the GPU must simulate alike. Together they give every key of every shape, generator and
// behaviour, which tests/compute/coverage.test.mjs checks. A `scene` names one of tests/browser/page/side-scenes.mjs.

const bezier = (start, p0, p1, p2, p3) => ({ start, function: { p0, p1, p2, p3 } });
const curve = (...values) => ({ type: 'PiecewiseBezier', functions: [bezier(0, ...values)] });
const RISING = curve(0.2, 0.5, 1.5, 2);
const JUMPING = {
  type: 'PiecewiseBezier',
  functions: [bezier(0, 1, 2, 0, 1), bezier(0.37, 3, 2, 2, 0), bezier(0.81, 0, 1, 1, 2)],
};
const BETWEEN = { type: 'RandomBetweenCurves', curve1: RISING, curve2: JUMPING };
const gradient = (first, second) => ({
  type: 'Gradient',
  color: [
    [first, 0.1],
    [second, 0.6],
    ['#ffffff', 1],
  ],
  alpha: [
    [0.2, 0],
    [1, 0.33],
    [0, 1],
  ],
});
const parameter = (name, more) => ({ type: 'Parameter', name, ...more });
const PARAMETERS = {
  power: { default: 1, min: 0, max: 3 },
  aim: [1, 2, 0],
  hue: { type: 'color', default: '#ff8040' },
};

const BASE = {
  emissionOverTime: 300,
  startLife: [0.3, 0.55],
  startSpeed: [1, 3],
  startSize: [0.2, 0.5],
  parameters: PARAMETERS,
};
const MESH = { renderMode: 'mesh' };
const WORLD = { worldSpace: true };
const TRAIL = { renderMode: 'trail', emissionOverTime: 60, rendererEmitterSettings: { startLength: [3, 9] } };
const SWEEP = { mode: 'random', spread: 0.125, speed: 1 };
const FILL = { thickness: 0.6, evenFill: true };
const TRANSFORM = { position: [0.5, 1, -1], rotation: [0.3, 1, 2], scale: [1, -2, 0.5], scaleHeadings: true };
const BURSTS = { emissionOverTime: 0, emissionBursts: [{ count: 37, cycle: 5, interval: 0.11 }] };

const cases = [];
/** Each variant is an emitter of its own. */
const add = (name, variants, scene) =>
  cases.push({ name, scene, emitters: variants.map((keys) => ({ ...BASE, ...keys })) });
const shape = (type, ...variants) =>
  add(
    `the shape ${type}`,
    variants.map(({ emitter, ...keys }) => ({ ...emitter, shape: { type, ...keys } })),
    type === 'mesh' ? 'skinned' : undefined,
  );
/** On an emitter that moves, turns and is scaled unevenly, with parameters that change. */
const behavior = (type, ...variants) =>
  add(
    type,
    variants.map(({ emitter, before = [], ...keys }) => ({ ...emitter, behaviors: [...before, { type, ...keys }] })),
    'moving',
  );

const ROUND = { radius: 1.5, arc: 4, ...FILL, ...SWEEP, ...TRANSFORM };
shape('point', { emitter: MESH }, TRANSFORM);
shape('sphere', { emitter: MESH }, ROUND);
shape('hemisphere', { mode: 'loop', speed: 0.7 }, ROUND);
shape(
  'circle',
  { emitter: BURSTS, mode: 'burst', spread: 0.1 },
  { ...ROUND, mode: 'pingPong', rotation: [0, 0.6, 0, 0.8] },
);
shape(
  'cone',
  { radius: parameter('power') },
  { ...ROUND, angle: 0.8, length: 2 },
  { fromTip: true, length: 1, scale: [1, -1, 1] },
);
shape('donut', { ...ROUND, donutRadius: 0.4, rotation: [1, 2, 3, 'ZXY'] });
shape('rectangle', { width: 2, height: 3, ...FILL, ...SWEEP, ...TRANSFORM, emitter: MESH });
shape('edge', { radius: 2, ...SWEEP, ...TRANSFORM });
shape('grid', { width: 2, height: 3, column: 4, row: 7, ...TRANSFORM });
shape(
  'box',
  { width: 2, height: 3, depth: 4, ...TRANSFORM },
  { emitFrom: 'faces', width: 3, boxThickness: [0.1, 0.5, 0] },
  { emitFrom: 'edges', depth: 2 },
);
shape('mesh_surface', { triangles: Array.from({ length: 90 }, (_, index) => Math.sin(index * index)), ...TRANSFORM });
shape('mesh', { inheritColor: true, inheritVelocity: 0.5, emitter: WORLD }, { inheritVelocity: 1, emitter: BURSTS });
shape('image', {
  columns: 5,
  rows: 3,
  pixels: Array.from({ length: 60 }, (_, index) => (index * 67) % 256),
  width: 2,
  height: 3,
  threshold: 0.2,
  inheritColor: true,
  ...TRANSFORM,
});
const POINTS = [
  [0, 0, 0],
  [1, 2, 0],
  [3, 2, 1],
  [3, -1, 2],
];
shape('curve', { points: POINTS, radius: 0.3, heading: 'outward', ...SWEEP, ...TRANSFORM }, { points: POINTS });

add(
  'generators of numbers, sizes and colours',
  [
    {
      startSize: [BETWEEN, JUMPING, [1, 2]],
      startSpeed: RISING,
      startColor: { type: 'ColorRange', a: '#ff0000', b: '#0080ff' },
      startTileIndex: [0, 4],
      startRotation: [0, 6],
    },
    {
      startColor: { type: 'RandomColor', a: '#ff0000', b: '#00ff00' },
      startLife: curve(0.213, 0.3, 0.47, 0.5),
      startSize: parameter('aim'),
    },
    {
      startColor: {
        type: 'RandomColorBetweenGradient',
        gradient1: gradient('#ff0000', '#0000ff'),
        gradient2: gradient('#00ff00', '#000000'),
      },
    },
    {
      startColor: parameter('hue', { scale: { type: 'ConstantColor', color: '#80ffff' } }),
      startSpeed: parameter('power', { from: [1, 2], to: RISING }),
    },
    {
      startColor: parameter('power', { from: '#ff0000', to: ['#00ff00', '#0000ff'] }),
      startSpeed: parameter('aim.y', { scale: [1, 2] }),
    },
  ],
  'moving',
);
add(
  'start rotations of meshes',
  [
    { ...MESH, ...WORLD, startRotation: { type: 'RandomQuat' } },
    {
      ...MESH,
      startRotation: { type: 'Euler', angleX: [0, 1], angleY: 2, angleZ: RISING, eulerOrder: 'YZX' },
      alignToDirection: true,
    },
    {
      ...MESH,
      ...WORLD,
      startRotation: { type: 'AxisAngle', axis: [0.6, 0, 0.8], angle: [0, 3] },
      renderAlignment: 'local',
    },
    {
      ...MESH,
      startRotation: [1, 2],
      rotationAxis: 'emission',
      behaviors: [{ type: 'RotationOverLife', angularVelocity: 3 }],
    },
  ],
  'mirrored',
);

const FALL = { type: 'ApplyForce', direction: [0.2, -1, 0], magnitude: [5, 9] };
behavior('ApplyForce', { ...FALL, emitter: WORLD }, { direction: parameter('aim', { scale: 2 }) });
behavior(
  'ForceOverLife',
  { x: RISING, y: [1, 4], z: 2, multiplier: [1, 2] },
  { x: 3, y: 1, skewed: true },
  { x: 3, z: 1, space: 'local', emitter: WORLD },
);
behavior(
  'GravityForce',
  { center: [0, 4, 0], magnitude: 30 },
  { center: [9, 0, 0], magnitude: parameter('power', { from: 20, to: 90 }), emitter: WORLD },
);
behavior('SpeedOverLife', { speed: JUMPING, emitter: { readAtStepEnd: true } });
behavior('LimitSpeedOverLife', { speed: RISING, dampen: 0.4 });
behavior('Drag', { rate: [1, 5] });
behavior(
  'OrbitOverLife',
  { orbitSpeed: [1, 4], axis: [1, 1, 0], emitter: WORLD },
  { center: 'origin', emitter: WORLD },
  {},
);
const VELOCITIES = {
  linearX: 1,
  linearY: RISING,
  linearZ: [0, 2],
  orbitalX: 1,
  orbitalY: 2,
  orbitalZ: [1, 3],
  radial: 2,
  orbitalOffset: [1, 0, 0],
};
behavior('VelocityOverLife', { ...VELOCITIES, emitter: WORLD }, { ...VELOCITIES, space: 'world' });
behavior(
  'InheritVelocity',
  { multiplier: [0.5, 1], emitter: WORLD },
  { mode: 'current', multiplier: RISING, emitter: WORLD },
  {},
);
behavior('ChangeEmitDirection', { angle: [0.2, 1], randomness: 0.3 });
behavior(
  'Noise',
  { frequency: [2, 5], power: RISING, positionAmount: 0.5, rotationAmount: 0.1 },
  { frequency: 4, rotationAmount: 0.5, wobble: true },
  { frequency: 3, rotationAmount: 1, emitter: MESH },
);
behavior('TurbulenceField', { scale: [2, 1, 3], octaves: 2, velocityMultiplier: [6, 0, 4], timeScale: [1, 2, 3] });
const glide = (range, position) => ({
  range,
  sequencer: { scaleX: 2, scaleY: 3, position, locations: POINTS.map(([x, y]) => [x, y]) },
});
behavior('ApplySequences', {
  delay: 0.0013,
  sequencers: [glide([0.02, 0.21], [0, 0, 0]), glide([0.27, 0.52], [0, 0, 3])],
  emitter: { duration: 0.41, maxParticles: 90 },
});
behavior(
  'Homing',
  { target: parameter('aim'), speed: [9, 14], steering: 8, delay: [0, 0.1], radius: 0.2 },
  { target: [1, 0, 0], space: 'local', speed: 12, kill: false, emitter: WORLD },
);
behavior(
  'FollowPath',
  { points: POINTS, start: [0, 0.3], kill: false, emitter: WORLD },
  { points: POINTS, closed: true, speed: [5, 30] },
  { points: POINTS, emitter: TRAIL },
);
behavior(
  'ConformToSphere',
  { radius: [1, 2], rate: 6, center: [0.5, 0, 0], emitter: WORLD },
  { space: 'world', center: [0, 3, 0] },
);
const FIELD = {
  resolution: [2, 3, 4],
  vectors: Array.from({ length: 72 }, (_, index) => 9 * Math.cos(index)),
  size: [3, 4, 5],
};
behavior(
  'VectorField',
  { ...FIELD, strength: RISING },
  { ...FIELD, mode: 'velocity', space: 'world', center: [1, 0, 0] },
);
behavior(
  'KillVolume',
  { size: [1, 5, 5], center: [1, 0, 0] },
  { shape: 'sphere', size: 2, center: [1, 1, 0], space: 'world', emitter: TRAIL },
  { outside: true, size: 2.5, emitter: WORLD },
);
behavior(
  'Wrap',
  { size: [2, 0, 3], offset: [0, 0, -5], emitter: { ...TRAIL, ...WORLD } },
  { around: 'emitter', size: 1.5 },
);
behavior(
  'ColorOverLife',
  { color: gradient('#ff0000', '#0000ff') },
  { color: { type: 'RandomColor', a: '#ff0000', b: '#00ff00' }, before: [{ type: 'ColorOverLife', color: '#101010' }] },
);
const BY_SPEED = { speedRange: [0.5, 4], before: [FALL] };
behavior(
  'ColorBySpeed',
  { color: gradient('#ff0000', '#00ff00'), ...BY_SPEED },
  { color: gradient('#ff0000', '#00ff00'), ...BY_SPEED, speedSource: 'start' },
);
behavior('SizeOverLife', { size: [RISING, JUMPING, 2] }, { size: BETWEEN, emitter: { readAtStepEnd: true } });
behavior('SizeBySpeed', { size: RISING, ...BY_SPEED, speedSource: 'current' });
behavior('RotationOverLife', { angularVelocity: BETWEEN }, { angularVelocity: [1, 5], emitter: MESH });
behavior('RotationBySpeed', { angularVelocity: RISING, ...BY_SPEED, speedSource: 'start' });
behavior('Rotation3DOverLife', {
  angularVelocity: { type: 'Euler', angleX: [1, 4], angleY: 2 },
  emitter: { ...MESH, ...WORLD },
});
const SHEET = { uTileCount: 4, vTileCount: 3 };
behavior(
  'FrameOverLife',
  { frame: curve(0, 3, 8, 11), emitter: SHEET },
  { cycles: 2.5, startFrame: [0, 3], row: 1, rowLength: 4, frameCount: 4, emitter: SHEET },
  { fps: 47, loop: false, randomRow: true, rowCount: 2, emitter: SHEET },
  { fps: [20, 40], random: true, emitter: SHEET },
);
behavior(
  'WidthOverLength',
  { width: BETWEEN, absolute: true, emitter: { ...TRAIL, ...WORLD } },
  { width: RISING, includesHead: false, emitter: TRAIL, before: [{ type: 'SizeOverLife', size: RISING }] },
);

const FEELS = { type: 'ApplyFields', strength: [0.5, 2], layers: 3 };
add('ApplyFields, in every kind of field', [{ ...WORLD, behaviors: [FEELS] }, { behaviors: [FEELS] }], 'fields');
const HITS = { type: 'ApplyCollision', bounce: 0.6, friction: 0.2, radius: 0.05, layers: 1 };
const RAIN = {
  shape: { type: 'box', width: 9, depth: 2, height: 0.5, position: [0, 1.2, 0] },
  startSpeed: 0.5,
  startLife: [0.5, 0.6],
};
const POUR = { type: 'ApplyForce', magnitude: 20 };
const colliding = [
  { ...RAIN, ...WORLD, behaviors: [POUR, HITS] },
  { ...RAIN, scale: 1.1, behaviors: [POUR, { type: 'ApplyCollision', kill: true }] },
];
add('ApplyCollision, on every kind of solid', colliding, 'solids');
add('ApplyCollision, on solids that move, turn and grow', colliding, 'movingSolids');

const link = (mode, subParticleSystem, more) => ({ type: 'EmitSubParticleSystem', mode, subParticleSystem, ...more });
const child = (name, more) => ({
  name,
  looping: false,
  duration: 0.1,
  emissionOverTime: 25,
  emissionBursts: [{ count: 3 }],
  startLife: [0.1, 0.2],
  ...more,
});
const PARENT = {
  emissionOverTime: 90,
  startLife: [0.1, 0.3],
  startColor: ['#ff0000', '#0000ff'],
  startRotation: [0, 3],
};
const ALL_TRAITS = ['color', 'size', 'rotation', 'velocity', 'lifetime'];
add(
  'sub-emitters on death',
  [
    child('early', { ...WORLD, behaviors: [{ type: 'SizeOverLife', size: RISING }] }),
    {
      ...PARENT,
      behaviors: [
        link('death', 'early', { lateBirths: true, useVelocityAsBasis: true, emitProbability: 0.5 }),
        link('death', 'local', { inherit: ALL_TRAITS, lookAlongVelocity: true, endWithParent: false }),
      ],
    },
    child('local', {
      ...MESH,
      startDelay: 0.05,
      behaviors: [{ type: 'ForceOverLife', y: -9 }, link('death', 'grandchild', { inherit: ALL_TRAITS })],
    }),
    child('grandchild', { ...MESH, ...WORLD, emissionOverTime: 0 }),
  ],
  'moving',
);
add(
  'sub-emitters on collision',
  [
    {
      ...RAIN,
      ...WORLD,
      emissionOverTime: 120,
      behaviors: [POUR, HITS, link('collision', 'splash', { inherit: ['lifetime', 'color'] })],
    },
    child('splash', { ...WORLD, shape: { type: 'cone' } }),
  ],
  'solids',
);

const stretched = (settings) => ({
  renderMode: 'stretched',
  rendererEmitterSettings: settings,
  behaviors: [FALL, { type: 'OrbitOverLife' }],
});
add(
  'stretched and aligned records',
  [
    { ...stretched({ speedFactor: 0.2, lengthFactor: 1, headOffset: 0.5 }), flip: [0.5, 0.3] },
    { ...stretched({ speedFactor: 0.1, absoluteSpeed: true, followsPath: true }), ...WORLD },
    { renderAlignment: 'velocity', startRotation: [0, 3], behaviors: [FALL] },
    { ...MESH, renderAlignment: 'world', flip: [0.5, 0.5] },
  ],
  'mirrored',
);
add(
  'values for a shader',
  [
    { customData: { heat: BETWEEN, seed: [2, 3] }, dissolve: { amount: RISING } },
    { ...TRAIL, customData: { heat: RISING } },
  ],
  'moving',
);
add(
  'trails',
  [
    { ...TRAIL, startLife: 0.25, behaviors: [FALL, { type: 'ColorOverLife', color: gradient('#ff0000', '#0000ff') }] },
    { ...TRAIL, rendererEmitterSettings: { startLength: 12, followLocalOrigin: true } },
  ],
  'moving',
);
add('births by distance and in bursts', [{ ...WORLD, emissionOverDistance: 40, ...BURSTS, duration: 0.3 }], 'moving');
add('births up to a cap', [{ ...WORLD, maxParticles: 50 }], 'movingOnSteps');
add(
  'motion that scales with its play',
  [
    {
      ...WORLD,
      scaleMotion: true,
      behaviors: [FALL, { type: 'Noise' }, { type: 'LimitSpeedOverLife' }, link('death', 'local')],
      emissionOverTime: 60,
    },
    child('local', stretched({ speedFactor: 0.2 })),
  ],
  'moving',
);

export const GPU_CASES = cases;
