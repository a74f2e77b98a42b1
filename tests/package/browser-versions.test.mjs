// The browsers that the package names are the first with ES2022 and with these parts of WebAssembly.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { transformSync } from 'esbuild';
import { ROOT } from '../../scripts/toolchain.mjs';
import { run } from './project.mjs';

const STATED = 'Chrome 96, Firefox 93, Safari 16.4';
const FEATURES = [
  'simd',
  'reference-types',
  'multivalue',
  'bulk-memory',
  'nontrapping-float-to-int',
  'sign-ext',
  'mutable-globals',
];
const read = (path) => readFileSync(join(ROOT, path), 'utf8');

function validateWith(features) {
  const flags = ['--mvp-features', ...features.map((name) => `--enable-${name}`), '--quiet'];
  return run(ROOT, join(ROOT, 'node_modules/.bin/wasm-opt'), ['dist/core/emberwake.wasm', ...flags]);
}

test('the README and the error name the same browsers', () => {
  for (const path of ['README.md', 'dist/core/wasm-source.js']) assert.ok(read(path).includes(STATED), path);
});

test('the wasm uses no later feature, and does use reference types', async () => {
  await validateWith(FEATURES);
  await assert.rejects(validateWith(FEATURES.filter((name) => name !== 'reference-types')));
});

test('the scripts need no newer syntax, and compile against no newer library', () => {
  const target = STATED.toLowerCase().replaceAll(' ', '').split(',');
  const scripts = readdirSync(join(ROOT, 'dist'), { recursive: true }).filter((name) => name.endsWith('.js'));
  // The command runs only in Node.
  for (const name of scripts.filter((path) => !path.startsWith('cli'))) {
    const code = read(`dist/${name}`);
    assert.equal(transformSync(code, { target }).code, transformSync(code).code, name);
  }
  assert.deepEqual(JSON.parse(read('js/tsconfig.json')).compilerOptions.lib, ['es2022', 'dom', 'esnext.disposable']);
});
