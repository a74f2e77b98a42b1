// Files as people save them, the refusals, and the limits.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { Effect } from 'emberwake';
import {
  BLACK_TO_WHITE,
  GRAVITY,
  burst,
  constant,
  curve,
  emitterNode,
  fileOf,
  group,
  idle,
  link,
  quarksFile,
  rgba,
} from '../support/descriptions.mjs';
import { countsOver, hashAfter, particlesAfter, play, risesIn, times, translation } from '../support/simulation.mjs';
import { assertSameParticles } from '../support/upstream.mjs';

const PS = burst(3, { startLife: constant(1), behaviors: [GRAVITY] });
const FILE = quarksFile(PS);
const TEXT = JSON.stringify(FILE);
const withKeys = (keys) => quarksFile({ ...PS, ...keys });
const behaving = (...behaviors) => withKeys({ behaviors });
const hash = (file) => hashAfter(20, Effect.parse(file));

describe('a file plays the same', () => {
  const node = emitterNode('a', PS);
  const leftovers = ['BatchedParticleRenderer', 'ParticleSystemBatch', 'AxesHelper', 'TransformControlsGizmo'].map(
    (type) => ({ type, geometry: 'gone' }),
  );
  const ramps = { type: 'Gradient', functions: [{ start: 0, function: { a: rgba(0, 0, 0), b: rgba(1, 1, 1) } }] };
  const cases = {
    'with a byte-order mark': [`\uFEFF${TEXT}`],
    'as UTF-8 bytes': [new TextEncoder().encode(`\uFEFF${TEXT}`).buffer],
    'as UTF-16 bytes': [Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
    'under a Scene with editor leftovers': [fileOf({ type: 'Scene', children: [...leftovers, node] })],
    'with an emitter as its root': [fileOf(node)],
    'as a bare emitter': [node],
    'as an editor project': [{ scene: FILE }],
    'with a script in userData': [fileOf({ ...node, userData: { script: 'throw new Error("ran")' } })],
    'with numbers as strings': [
      withKeys({ duration: '100', startLife: constant('1'), emissionBursts: [{ time: '0', count: '3' }] }),
    ],
    'with tile counts of 0': [withKeys({ uTileCount: 0, vTileCount: 0 })],
    'with force for magnitude': [
      behaving({ type: 'ApplyForce', direction: { x: 0, y: -1, z: 0 }, force: constant(10) }),
    ],
    'with keys that nothing reads': [
      withKeys({
        maxParticle: 1,
        startLength: 4,
        startDelay: 5,
        emissionBursts: [{ time: 0, count: 3, cycleCount: 4 }],
      }),
    ],
    'with a gradient of ramps': [
      behaving({ type: 'ColorOverLife', color: ramps }),
      behaving({ type: 'ColorOverLife', color: BLACK_TO_WHITE }),
    ],
    'with keys missing': [
      { type: 'ParticleEmitter', ps: {} },
      quarksFile({
        duration: 1,
        shape: { type: 'sphere', radius: 10 },
        startLife: 5,
        startSpeed: 0,
        emissionOverTime: 10,
      }),
    ],
  };
  for (const [name, [file, tidy = FILE]] of Object.entries(cases))
    test(name, () => assert.equal(hash(file), hash(tidy)));
});

describe('an odd file plays as in three.quarks', () => {
  const cases = {
    'null for a number': {
      duration: null,
      startSpeed: constant(null),
      startSize: curve([0, 1, null, 2, 3]),
      behaviors: [{ ...GRAVITY, direction: [null, 1, 0] }],
    },
    'a looping duration of 0': { duration: 0, startLife: constant(0.11) },
    'a single duration of 0': { duration: 0, looping: false, emissionOverTime: constant(100) },
    'a number for the tile': { startTileIndex: 3 },
  };
  for (const [name, keys] of Object.entries(cases))
    test(name, () => assertSameParticles(withKeys(keys), { steps: 70 }));
});

test('older looks are respelled', () => {
  const [emitter] = Effect.parse(
    withKeys({ texture: 't', blending: 2, renderMode: 1, speedFactor: 3, layers: 0 }),
  ).toJSON().emitters;
  assert.deepEqual(
    [emitter.material, emitter.rendererEmitterSettings.speedFactor, emitter.layers],
    [{ map: 't', blending: 2, transparent: true }, 3, 1],
  );
});

test("a file plays where it was saved, under the play's matrix", () => {
  const file = fileOf(group([emitterNode('a', PS, { position: [1, 0, 0] })], { matrix: translation(2) }));
  const { emitter } = play(Effect.parse(file), { matrix: translation(4) });
  assert.deepEqual([emitter.matrix[12], emitter.name, emitter.uuid], [7, 'a', 'a-id']);
});

test("numbers and flags that were saved as text are read as such in a file's assets, and names stay text", () => {
  const material = { uuid: '1', name: '2', map: '3', opacity: '0.5', transparent: 'false' };
  const { assets } = Effect.parse({ ...FILE, materials: [material], textures: [{ uuid: '3' }] });
  assert.deepEqual(assets.materials, [{ ...material, opacity: 0.5, transparent: false }]);
});

test('what is skipped or has changed its meaning gets a warning that names its emitter', () => {
  assert.deepEqual(Effect.parse(FILE).warnings, []);
  const cases = [
    [
      fileOf(group([emitterNode('a', PS), emitterNode('b', PS, { type: 'particleemitter' })])),
      /"b".*ParticleEmitter.*skipped/,
    ],
    [behaving({ type: 'Wobble' }), /"a".*"Wobble".*skipped/],
    [behaving(link('nowhere', 0)), /"a".*"nowhere".*skipped/],
    [behaving({ type: 'Noise', frequency: [1, 1, 1], power: [1, 1, 1] }), /"a".*Noise.*skipped/],
    [behaving({ type: 'SizeOverLife', func: constant(2) }), /"a".*`func`/],
    [
      withKeys({
        version: '1.0',
        behaviors: [{ type: 'ColorOverLife', color: { type: 'ColorRange', a: rgba(0, 0, 0), b: rgba(1, 1, 1) } }],
      }),
      /"a".*ColorRange.*ramp/,
    ],
  ];
  for (const [file, warning] of cases) {
    assert.match(Effect.parse(file).warnings.join(), warning);
    assert.equal(particlesAfter(1, Effect.parse(file)).length, 3);
  }
});

test('what is not an effect gets an error that says what it is', () => {
  const cases = [
    [TEXT.slice(0, -30), /truncated/],
    ['<!doctype html><title>404</title>', /HTML page/],
    ['', /empty/],
    ['{\n"a": NaN\n}', /not valid JSON \(.+\); save/],
    ['{"a": 1}', /holds no emitter/],
    ['{"emitters": [{}]}', /metadata\.type is .*"EmberwakeEffect"/],
    [{ ...FILE, metadata: { quarksFormat: 2 } }, /babylon\.quarks/],
  ];
  for (const [file, message] of cases) assert.throws(() => Effect.parse(file), message);
});

test("a prefab's tracks start and end their emitters, and its end clears them", () => {
  const animationData = [
    ['a', 0.5, 0.25],
    ['b', 0, 1],
  ].map(([name, startTime, duration]) => ({ type: 'ps', targetUUID: `${name}-id`, startTime, duration }));
  const effect = Effect.parse(
    fileOf(
      group([emitterNode('a', idle({ emissionOverTime: 60 })), emitterNode('b', PS)], {
        type: 'QuarksPrefab',
        animationData,
      }),
    ),
  );
  const counts = countsOver(62, effect);
  assert.deepEqual([risesIn(counts), counts[59], counts[60]], [times(14, (index) => 32 + index), 14, 0]);
  assert.deepEqual(
    [59, 62].map((steps) => play(effect).step(steps).instance.finished),
    [false, true],
  );
});

describe('a limit is met, and one more is refused', () => {
  const nested = (depth) => (depth > 1 ? group([nested(depth - 1)]) : emitterNode('a', PS));
  const chained = (index, last) =>
    emitterNode(`e${index}`, {
      onlyUsedByOther: index > 0,
      behaviors: index < last ? [link(`e${index + 1}-id`, 0)] : [],
    });
  const limits = {
    'node depth': [100, (depth) => fileOf(nested(depth))],
    emitters: [1024, (count) => fileOf(group(times(count, () => ({ type: 'ParticleEmitter' }))))],
    behaviours: [64, (count) => behaving(...times(count, () => GRAVITY))],
    'keys per curve': [
      256,
      (count) => withKeys({ startSize: curve(...times(count, (index) => [index / count, 1, 1, 1, 1])) }),
    ],
    octaves: [16, (octaves) => behaving({ type: 'TurbulenceField', octaves })],
    'trail length': [2048, (startLength) => withKeys({ renderMode: 3, rendererEmitterSettings: { startLength } })],
    'prewarm seconds': [600, (duration) => withKeys({ prewarm: true, duration })],
    'sub-emitter depth': [32, (depth) => fileOf(group(times(depth + 1, (index) => chained(index, depth))))],
  };
  for (const [name, [limit, make]] of Object.entries(limits)) {
    test(name, () => {
      assert.deepEqual(Effect.parse(make(limit)).warnings, []);
      assert.throws(() => Effect.parse(make(limit + 1)), new RegExp(`(limit is|may nest) ${limit}`));
    });
  }
  test('file size', () =>
    assert.throws(() => Effect.parse(new Uint8Array(2 ** 27 + 1)), /file size is 134217729; the limit/));
});

test('a sub-emitter cycle stops growing at the limit of runs', () => {
  const effect = Effect.parse(quarksFile(burst(40, { behaviors: times(20, () => link('a-id', 2)) })));
  const { world, step } = play(effect, { maxParticles: 20_000 }).step(4);
  const { bytes } = world.stats;
  step(4);
  assert.deepEqual([world.count, world.stats.bytes], [20_000, bytes]);
  assert.ok(bytes < 60e6, `${bytes} bytes`);
  world.dispose();
});
