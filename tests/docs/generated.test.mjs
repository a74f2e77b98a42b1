// The types, the JSON Schema and the manual's tables follow from the tables in src/.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import Ajv from 'ajv';
import { Effect, init } from 'emberwake';
import ts from 'typescript';
import { generatedFiles } from '../../scripts/generate.mjs';
import { ROOT } from '../../scripts/toolchain.mjs';
import { BUSY } from '../support/busy-scene.mjs';
import { textOf } from './markdown.mjs';

await init();
const schema = createRequire(import.meta.url)('emberwake/schema.json');
const ajv = new Ajv({ strictTypes: false, keywords: ['x-unit', 'x-editor'] });
const fitsSchema = ajv.compile(schema);
const stored = (...emitters) => ({ metadata: { type: 'EmberwakeEffect', version: 1 }, emitters });

function opens(file) {
  try {
    return Boolean(Effect.parse(file));
  } catch {
    return false;
  }
}

test('nothing that is generated has drifted from the tables', async () => {
  const files = await generatedFiles();
  assert.ok(['js/core/description.ts', 'js/schema.json', 'docs/effects.md'].every((path) => files.has(path)));
  const stale = [...files].filter(([path, text]) => textOf(path) !== text).map(([path]) => path);
  assert.deepEqual(stale, [], 'run `npm run generate`');
});

test('what toJSON writes, and what the release stored, fits the schema', () => {
  const fixtures = ['core/stored-version-1', 'released/stored/every-key', 'released/stored/sparse'];
  const files = fixtures.map((name) => JSON.parse(readFileSync(join(ROOT, `tests/${name}.json`), 'utf8')));
  for (const file of [...files, ...files.map((one) => Effect.parse(one).toJSON()), new Effect(BUSY).toJSON()])
    assert.ok(fitsSchema(file), ajv.errorsText(fitsSchema.errors));
});

test('a stored file may name its schema', () => {
  const file = { $schema: './node_modules/emberwake/dist/schema.json', ...stored({ name: 'embers' }) };
  assert.deepEqual([fitsSchema(file), Effect.parse(file).warnings], [true, []]);
});

test('the schema and the engine agree on what is wrong, and on every shorthand', () => {
  const wrong = [
    { startLief: 1 },
    { duration: -1 },
    { looping: 'yes' },
    { maxParticles: 1.5 },
    { renderMode: 'rope' },
    { position: [1, 2] },
    { startLife: [1, 2, 3] },
    { startLife: { type: 'IntervalValue', c: 1 } },
    { startColor: 'red' },
    { shape: { type: 'cone', width: 1 } },
    { shape: { radius: 1 } },
    { behaviors: [{ type: 'Wobble' }] },
    { behaviors: [{ type: 'TurbulenceField', octaves: 17 }] },
    { behaviors: [{ type: 'EmitSubParticleSystem' }] },
    { matrix: Array(16).fill(0), scale: 2 },
  ];
  const right = [
    { scale: 2, position: { x: 1, y: 2, z: 3 }, rotation: [0, 1, 0, 'YXZ'], renderMode: 2 },
    { startSize: [1, [1, 2], 3], startColor: ['#f80', 0xff8800], startRotation: { type: 'RandomQuat' } },
    { startColor: { type: 'Gradient', color: [['#fff', 0]], alpha: { keys: [{ pos: 0, value: 1 }] } } },
    { shape: { type: 'cone', radius: -1 }, behaviors: [{ type: 'Drag', rate: [1, 2] }] },
  ];
  for (const [emitters, expected] of [
    [wrong, false],
    [right, true],
  ]) {
    for (const emitter of emitters)
      assert.deepEqual(
        [fitsSchema(stored(emitter)), opens(stored(emitter))],
        [expected, expected],
        JSON.stringify(emitter),
      );
  }
});

test('a wrong key, word, shape or behaviour does not compile', (t) => {
  const wrong = [
    '{ speedFactor: 1 }',
    "{ renderMode: 'rope' }",
    "{ shape: { type: 'cnoe' } }",
    "{ shape: { type: 'cone', width: 1 } }",
    "{ behaviors: [{ type: 'Wobble' }] }",
    "{ behaviors: [{ type: 'Drag', dampen: 1 }] }",
    "{ behaviors: [{ type: 'Drag', rate: 'fast' }] }",
    '{ emissionBursts: [{ amount: 1 }] }',
  ];
  const right = "{ behaviors: [{ type: 'Drag', rate: [1, 2] }] }";
  const lines = [...wrong, right].map((description) => `new Effect(${description});`);
  mkdirSync(join(ROOT, 'test-results'), { recursive: true });
  const folder = mkdtempSync(join(ROOT, 'test-results/types-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'program.ts');
  writeFileSync(path, [...lines, "import { Effect } from 'emberwake';"].join('\n'));
  const settings = { target: 'es2022', module: 'nodenext', types: [], strict: true, skipLibCheck: true, noEmit: true };
  const program = ts.createProgram([path], ts.convertCompilerOptionsFromJson(settings, ROOT).options);
  const refused = ts
    .getPreEmitDiagnostics(program)
    .map(({ file, start }) => file.getLineAndCharacterOfPosition(start).line);
  assert.deepEqual(refused, [...wrong.keys()]);
});
