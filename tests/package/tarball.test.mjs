// What the tarball holds, and what the package linters say about it.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { ROOT } from '../../scripts/toolchain.mjs';
import { CORE_EXAMPLE, CORE_EXAMPLE_OUTPUT, coreProject, emptyProject, folderWith, run, tarball } from './project.mjs';

test('it brings no other package and has no install script', async () => {
  const root = await coreProject();
  const { packages } = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8'));
  assert.deepEqual(Object.keys(packages), ['', 'node_modules/emberwake']);
  assert.equal(packages['node_modules/emberwake'].hasInstallScript, undefined);
  const contents = readdirSync(join(root, 'node_modules/emberwake')).toSorted();
  assert.deepEqual(contents, ['LICENSE', 'README.md', 'dist', 'package.json']);
});

test(
  'it installs and runs with nothing but Node and npm on the PATH',
  { skip: process.platform === 'win32' },
  async () => {
    const tools = folderWith();
    symlinkSync(process.execPath, join(tools, 'node'));
    symlinkSync(await run(tools, 'sh', ['-c', 'command -v npm']), join(tools, 'npm'));
    const bare = { PATH: tools };
    const root = emptyProject({ 'main.js': CORE_EXAMPLE });
    await run(root, 'npm', ['install', '--offline', '--no-audit', '--no-fund', await tarball()], bare);
    assert.equal(await run(root, 'node', ['main.js'], bare), CORE_EXAMPLE_OUTPUT);
  },
);

test('publint finds no error and no warning', async () => {
  const pack = { tarball: new Uint8Array(readFileSync(await tarball())).buffer };
  const { messages, pkg } = await publint({ pack, level: 'warning' });
  assert.deepEqual(
    messages.map((message) => formatMessage(message, pkg)),
    [],
  );
});

test('each entry has types that resolve as ESM', async () => {
  const attw = join(ROOT, 'node_modules/.bin/attw');
  // The wasm file is an asset, so it has no types.
  const options = [
    '--profile',
    'esm-only',
    '--no-definitely-typed',
    '--exclude-entrypoints',
    'emberwake.wasm',
    './../emberwake.wasm',
  ];
  const report = await run(folderWith(), attw, [await tarball(), '--format', 'ascii', ...options]);
  for (const entry of ['', '/inline', '/three', '/webgpu', '/compute', '/react', '/quarks', '/babylon'])
    assert.ok(report.includes(`"emberwake${entry}"`), report);
});
