// Short ways to write generators, emitters and three.quarks files. It runs in browsers too.

export const constant = (value) => ({ type: 'ConstantValue', value });
export const interval = (a, b) => ({ type: 'IntervalValue', a, b });
/** Each piece is `[start, p0, p1, p2, p3]`. */
export const curve = (...pieces) => ({
  type: 'PiecewiseBezier',
  functions: pieces.map(([start, p0, p1, p2, p3]) => ({ start, function: { p0, p1, p2, p3 } })),
});
export const ramp = (from, to) => curve([0, from, from + (to - from) / 3, to - (to - from) / 3, to]);
export const rgba = (r, g, b, a = 1) => ({ r, g, b, a });
export const solid = (...parts) => ({ type: 'ConstantColor', color: rgba(...parts) });
/** Colour keys are `[t, r, g, b]` and alpha keys `[t, a]`. */
export const gradient = (
  colors,
  alphas = [
    [0, 1],
    [1, 1],
  ],
) => ({
  type: 'Gradient',
  color: {
    type: 'CLinearFunction',
    subType: 'Color',
    keys: colors.map(([pos, r, g, b]) => ({ pos, value: { r, g, b } })),
  },
  alpha: { type: 'CLinearFunction', subType: 'Number', keys: alphas.map(([pos, value]) => ({ pos, value })) },
});
export const BLACK_TO_WHITE = gradient([
  [0, 0, 0, 0],
  [1, 1, 1, 1],
]);

/** Births at the origin that head along +Z. */
export const NOZZLE = { type: 'grid', width: 0, height: 0 };
/** A burst's births at even steps around the unit circle, heading outward. */
export const RING = { type: 'circle', radius: 1, thickness: 0, mode: 3 };
export const GRAVITY = { type: 'ApplyForce', direction: [0, -1, 0], magnitude: constant(10) };

/** An emitter with one burst of long-lived particles from the nozzle. */
export const burst = (count, more) => ({
  duration: 100,
  shape: NOZZLE,
  startLife: constant(100),
  startSpeed: constant(1),
  emissionOverTime: constant(0),
  emissionBursts: [{ time: 0, count: constant(count) }],
  ...more,
});
/** An emitter that bears nothing by itself. */
export const idle = (more) => burst(0, { emissionBursts: [], ...more });
export const link = (subParticleSystem, mode, more) => ({
  type: 'EmitSubParticleSystem',
  subParticleSystem,
  mode,
  ...more,
});

/** An emitter node with every key that three.quarks insists on. Its uuid is `${name}-id`. */
export const emitterNode = (name, ps, more) => ({
  type: 'ParticleEmitter',
  name,
  uuid: `${name}-id`,
  ps: {
    version: '3.0',
    renderMode: 0,
    startSize: constant(1),
    startRotation: constant(0),
    startTileIndex: constant(0),
    startColor: solid(1, 1, 1),
    emissionOverDistance: constant(0),
    rendererEmitterSettings: {},
    behaviors: [],
    ...idle(),
    ...ps,
  },
  ...more,
});
export const group = (children, more) => ({ type: 'Group', uuid: 'group-id', children, ...more });
export const fileOf = (object, more) => ({ metadata: { version: 4.6, type: 'Object' }, object, ...more });
/** A file of emitters named a, b, c… */
export const quarksFile = (...systems) => fileOf(group(systems.map((ps, index) => emitterNode('abcdefgh'[index], ps))));
