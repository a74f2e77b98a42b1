// Builds the programs of ./games for either package.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from '../../scripts/toolchain.mjs';

export const FOLDER = join(import.meta.dirname, 'games');
export const GAMES = readdirSync(FOLDER).flatMap((file) => (file === 'kit.ts' ? [] : file.replace('.ts', '')));
export const PACKAGES = ['emberwake/quarks', 'three.quarks'];

/** A module that exports the game and the package's renderer. The alias is all that differs between the two. */
export async function bundleOf(game, name) {
  const { outputFiles } = await build({
    stdin: { contents: `export * from './${game}.ts'; export * as api from 'three.quarks';`, resolveDir: FOLDER },
    alias: { 'three.quarks': name },
    external: ['three', name],
    bundle: true,
    format: 'esm',
    write: false,
  });
  return outputFiles[0].text;
}

export async function importGame(game, name) {
  // Inside the checkout, both packages resolve.
  const folder = join(ROOT, 'test-results/games');
  const path = join(folder, `${game}-${PACKAGES.indexOf(name)}-${process.pid}.mjs`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, await bundleOf(game, name));
  return import(path).finally(() => rmSync(path));
}
