// Makes projects outside the checkout, and installs the package into them as a user would.
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from '../../scripts/toolchain.mjs';
import { firstBlock } from '../docs/markdown.mjs';

export const README_EXAMPLE = firstBlock('README.md', 'js');
export const CORE_EXAMPLE = firstBlock('docs/bundlers.md', 'js');
export const CORE_EXAMPLE_OUTPUT = '500';

export const manifestOf = (folder) => JSON.parse(readFileSync(join(ROOT, folder, 'package.json')));
export const versionOf = (name) => manifestOf(`node_modules/${name}`).version;

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'emberwake-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** Resolves to what a command prints, and rejects with that if it fails. */
export async function run(folder, command, args, variables = {}) {
  // Under `npm test`, npm's own variables would point a child npm back at the checkout.
  const inherited = Object.entries(process.env).filter(([name]) => !/^npm_(config_local_prefix|package_)/.test(name));
  const env = { ...Object.fromEntries(inherited), FORCE_COLOR: '0', ...variables };
  const shell = process.platform === 'win32';
  const { stdout } = await promisify(execFile)(command, args, { cwd: folder, env, shell, maxBuffer: 2 ** 26 }).catch(
    (error) => Promise.reject(new Error(`${error.message}\n${error.stdout}`)),
  );
  return stdout.trim();
}

/** A new folder that holds `files`, and is removed when the process ends. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(scratch, 'project-'));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

let packing;

/** The path of the tarball of the present build. */
export function tarball() {
  return (packing ??= pack());
}

/** Packs a copy, because some versions of npm run `prepare` regardless, which would rebuild dist/ under other tests. */
async function pack() {
  const copy = folderWith({ 'package.json': readFileSync(join(ROOT, 'package.json')) });
  for (const name of ['dist', 'README.md', 'LICENSE']) cpSync(join(ROOT, name), join(copy, name), { recursive: true });
  mkdirSync(join(copy, 'scripts'));
  writeFileSync(join(copy, 'scripts/build.mjs'), '');
  const printed = await run(copy, 'npm', ['pack', '--ignore-scripts', '--silent']);
  return join(copy, printed.split('\n').at(-1));
}

export function emptyProject(files) {
  return folderWith({ 'package.json': '{ "private": true, "type": "module" }', ...files });
}

/** A project with `files` and the tarball installed. */
export async function coreProject(files) {
  const folder = emptyProject(files);
  await run(folder, 'npm', ['install', '--offline', '--no-audit', '--no-fund', await tarball()]);
  return folder;
}

/** The same with three.js, copied rather than linked so that bundlers treat it as any installed package. */
export async function threeProject(files) {
  const folder = await coreProject(files);
  for (const part of ['node_modules/three/package.json', 'node_modules/three/build'])
    cpSync(join(ROOT, part), join(folder, part), { recursive: true });
  return folder;
}
