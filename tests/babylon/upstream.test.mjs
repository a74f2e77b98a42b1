// Files whose formulas have not changed since babylon.quarks 0.17.4, played there and here.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { ROOT } from '../../scripts/toolchain.mjs';
import { STEP, mean, seededRandom } from '../support/simulation.mjs';
import { QUARTER_ABOUT_Y, about, fileOf, group, interval, line, recordsAfter, system } from './support.mjs';

// Its imports have no file extensions, so only a bundler finds them.
const contents = `export * from 'babylon.quarks';
export { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
export { Logger } from '@babylonjs/core/Misc/logger.js';
export { Scene } from '@babylonjs/core/scene.js';`;
const outfile = join(ROOT, 'test-results/babylon-quarks.mjs');
await build({ stdin: { contents, resolveDir: ROOT }, bundle: true, format: 'esm', outfile });
const { BatchedRenderer, Logger, NullEngine, QuarksLoader, QuarksUtil, Scene } = await import(pathToFileURL(outfile));

Logger.LogLevels = Logger.ErrorLogLevel;

const STEPS = 90;
const constant = (value) => ({ type: 'ConstantValue', value });
const rgba = (r, g, b, a) => ({ r, g, b, a });
const rim = (type, keys) => ({
  type,
  radius: 1,
  thickness: 0,
  arc: 2,
  mode: 0,
  spread: 0,
  speed: constant(1),
  ...keys,
});

/** That release has no defaults. */
const WRITTEN_OUT = {
  looping: true,
  duration: 5,
  emissionBursts: [],
  emissionOverTime: constant(3000),
  emissionOverDistance: constant(0),
  startLife: interval(0.8, 1.2),
  startSpeed: interval(1, 2),
  startSize: interval(0.5, 1),
  startRotation: interval(0, 1),
  startColor: { type: 'ColorRange', a: rgba(1, 0.5, 0, 1), b: rgba(0.5, 0, 1, 0.5) },
  startTileIndex: constant(0),
  renderMode: 0,
  shape: rim('cone', { angle: 0.5 }),
  behaviors: [],
};
const FADE = {
  type: 'Gradient',
  functions: [{ start: 0, function: { type: 'ColorRange', a: rgba(1, 1, 1, 1), b: rgba(0, 1, 0, 0) } }],
};
const SPARKS = {
  onlyUsedByOther: true,
  worldSpace: true,
  looping: false,
  emissionOverTime: constant(0),
  emissionBursts: [{ time: 0, count: 2 }],
};

const CASES = {
  cone: [{}],
  sphere: [{ shape: rim('sphere') }],
  'hemisphere in world space': [{ shape: rim('hemisphere'), worldSpace: true }],
  circle: [{ shape: rim('circle') }],
  donut: [{ shape: rim('donut', { donutRadius: 0.3 }) }],
  'forces in world space': [
    {
      worldSpace: true,
      behaviors: [
        { type: 'ApplyForce', direction: [1, 0, 2], magnitude: constant(1.5) },
        { type: 'ForceOverLife', x: constant(0), y: line(0, -4), z: constant(1) },
      ],
    },
  ],
  'an orbit, and a force along the world in local space': [
    {
      behaviors: [
        { type: 'OrbitOverLife', axis: [0.6, 0, 0.8], orbitSpeed: constant(2) },
        { type: 'ForceOverLife', x: constant(1), y: constant(0), z: constant(3) },
      ],
    },
  ],
  'looks over life': [
    {
      behaviors: [
        { type: 'ColorOverLife', color: FADE },
        { type: 'SizeOverLife', size: line(1, 2) },
        { type: 'SpeedOverLife', speed: line(2, 0) },
        { type: 'RotationOverLife', angularVelocity: interval(1, 2) },
        { type: 'FrameOverLife', frame: line(0, 2) },
      ],
    },
  ],
  'a sub-emitter at death': [
    // With a steady rate, that release lets a run follow the newborn that takes a dead parent's place.
    {
      ...SPARKS,
      onlyUsedByOther: false,
      emissionBursts: [{ time: 0, count: 2000 }],
      behaviors: [{ type: 'EmitSubParticleSystem', subParticleSystem: '1', mode: 0, emitProbability: 1 }],
    },
    SPARKS,
  ],
};

/** Its records, from the buffers that it would draw, with Z turned round. */
function upstreamRecords(file, index) {
  const scene = new Scene(new NullEngine());
  const renderer = new BatchedRenderer('particles', scene);
  const root = new QuarksLoader(scene).parse(structuredClone(file));
  QuarksUtil.addToBatchRenderer(root, renderer);
  for (const node of scene.transformNodes) node.computeWorldMatrix(true);
  // Its first update takes two steps.
  for (let step = 1; step < STEPS; step++) renderer.update(STEP);
  const emitter = root.getChildren()[index];
  const { particles, particleNum, worldSpace } = emitter.system;
  return particles.slice(0, particleNum).map(({ position, size, color, rotation, uvTile }) => {
    const { x, y, z } = worldSpace ? position : position.clone().applyMatrix4(emitter.matrixWorld);
    return [x, y, -z, size.x, rotation, uvTile, color.x, color.y, color.z, color.w];
  });
}

/** The mean and the deviation of each number, and how the three of the position go together, which a mirror changes. */
function figuresOf(records) {
  const means = records[0].map((_, at) => mean(records.map((record) => record[at])));
  const together = (a, b) => mean(records.map((record) => (record[a] - means[a]) * (record[b] - means[b])));
  return [
    ...means,
    ...means.map((_, at) => Math.sqrt(together(at, at))),
    together(0, 1),
    together(0, 2),
    together(1, 2),
  ];
}

for (const [name, systems] of Object.entries(CASES)) {
  test(name, (t) => {
    t.mock.method(Math, 'random', seededRandom(1));
    const place = { position: [1, 2, 3], quaternion: about([0.6, 0, 0.8], 1) };
    const nodes = systems.map((ps, index) => system({ ...WRITTEN_OUT, ...ps }, { uuid: `${index}`, ...place }));
    const file = fileOf(group(nodes, { quaternion: QUARTER_ABOUT_Y }), { metadata: {} });
    const last = systems.length - 1;
    const theirs = upstreamRecords(file, last);
    const ours = recordsAfter(STEPS, file, last).map((record) =>
      [
        record.particlePosition,
        record.particleSize[0],
        record.particleRotation,
        record.particleTile,
        record.particleColor,
      ].flat(),
    );
    assert.ok(
      theirs.length > 1500 && Math.abs(ours.length / theirs.length - 1) < 0.07,
      `${ours.length} of ${theirs.length}`,
    );
    const expected = figuresOf(theirs);
    figuresOf(ours).forEach((figure, at) =>
      assert.ok(Math.abs(figure - expected[at]) < 0.08, `figure ${at}: ${figure}, not ${expected[at]}`),
    );
  });
}
