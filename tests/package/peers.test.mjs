// npm enforces optional peers too, so their ranges decide whether the package installs at all.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { folderWith, manifestOf, run, tarball, versionOf } from './project.mjs';

/** The oldest of each peer with which the browser tests draw. */
const OLDEST = {
  '@react-three/fiber': versionOf('fiber-oldest'),
  react: versionOf('react-oldest'),
  three: versionOf('three-oldest-webgl'),
};

async function installBeside(dependencies) {
  const root = folderWith({ 'package.json': JSON.stringify({ dependencies }) });
  const options = ['--package-lock-only', '--prefer-offline', '--no-audit', '--no-fund'];
  await run(root, 'npm', ['install', ...options, await tarball()]);
  return JSON.parse(readFileSync(join(root, 'package-lock.json'))).packages;
}

test('each range begins at the version that is tested', () => {
  const ranges = Object.fromEntries(Object.entries(OLDEST).map(([name, version]) => [name, `>=${version}`]));
  assert.deepEqual(manifestOf('.').peerDependencies, ranges);
});

test('it installs beside the oldest peers', async () => {
  const packages = await installBeside(OLDEST);
  for (const name in OLDEST) assert.equal(packages[`node_modules/${name}`].version, OLDEST[name]);
});

test('it installs beside React 18 alone, and brings neither fiber nor three.js', async () => {
  const names = Object.keys(await installBeside({ react: '18.3.1' }));
  assert.deepEqual(
    names.filter((name) => /emberwake|three/.test(name)),
    ['node_modules/emberwake'],
  );
});

test('npm refuses it beside an older three.js', () => assert.rejects(installBeside({ three: '0.146.0' }), /ERESOLVE/));
