// Installing from a git URL, where npm has to build the package itself.
import assert from 'node:assert/strict';
import { cpSync, existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { ROOT, WASM_TARGET } from '../../scripts/toolchain.mjs';
import { CORE_EXAMPLE, CORE_EXAMPLE_OUTPUT, emptyProject, folderWith, run } from './project.mjs';

/** A repository of the files as they are now, committed or not. */
async function repository() {
  const folder = folderWith();
  const filter = (path) => !['.git', 'node_modules', 'target', 'dist'].includes(relative(ROOT, path));
  cpSync(ROOT, folder, { recursive: true, filter });
  await run(folder, 'git', ['init', '--quiet']);
  await run(folder, 'git', ['add', '--all']);
  const settings = ['user.name=test', 'user.email=test@localhost', 'commit.gpgSign=false'];
  await run(folder, 'git', [...settings.flatMap((setting) => ['-c', setting]), 'commit', '--quiet', '-m', 'Copy']);
  return folder;
}

/** The checkout's compiled dependencies. In a shared folder, cargo could later take the clone's build for the checkout's. */
function warmTargetFolder() {
  const folder = folderWith();
  for (const part of ['release', `${WASM_TARGET}/release`]) {
    const built = join(process.env.CARGO_TARGET_DIR ?? join(ROOT, 'target'), part);
    if (existsSync(built)) cpSync(built, join(folder, part), { recursive: true, preserveTimestamps: true });
  }
  return folder;
}

test('npm install from a git URL builds the package, and it runs', async () => {
  const url = `git+${pathToFileURL(await repository())}`;
  const root = emptyProject({ 'main.js': CORE_EXAMPLE });
  const variables = { CARGO_TARGET_DIR: warmTargetFolder(), npm_config_prefer_offline: 'true' };
  await run(root, 'npm', ['install', '--no-audit', '--no-fund', url], variables);
  assert.equal(await run(root, process.execPath, ['main.js']), CORE_EXAMPLE_OUTPUT);
});
