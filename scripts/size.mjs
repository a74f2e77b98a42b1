// Prints the download size, and fails if it is over the budget.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { ROOT, stop } from './toolchain.mjs';

const BUDGET_KB = 262;

const { outputFiles } = await build({
  stdin: { contents: "export * from 'emberwake'; export * from 'emberwake/three';", resolveDir: ROOT },
  bundle: true,
  minify: true,
  format: 'esm',
  // The importer of babylon.quarks files is fetched when such a file is loaded.
  external: ['three', '../babylon/index.js'],
  write: false,
});
const kilobytes = (bytes) => gzipSync(bytes, { level: 9 }).length / 1000;
const [wasm, script] = [readFileSync(join(ROOT, 'dist/core/emberwake.wasm')), outputFiles[0].contents].map(kilobytes);
console.log(
  `Download, gzipped: ${wasm.toFixed(1)} KB of wasm + ${script.toFixed(1)} KB of script = ${(wasm + script).toFixed(1)} KB`,
);
if (wasm + script > BUDGET_KB) stop(`That is over the budget of ${BUDGET_KB} KB.`);
