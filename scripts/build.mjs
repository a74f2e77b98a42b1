// Builds dist/: the wasm module, its glue, and the TypeScript entries.
//   --js, --wasm   rebuild only that half, in place
//   --names        keep wasm function names, for profiling
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { trimGlue } from './glue.mjs';
import { ROOT, WASM_TARGET, ensurePackages, ensureRust, run } from './toolchain.mjs';
import { pack } from './wasm/pack.mjs';

const OPTIMISING = [
  // The stack comes first in memory and never gets near address 0, so constant offsets can be folded into loads.
  '--low-memory-unused',
  '--zero-filled-memory',
  // Cutting the zeros out of the key tables would leave hundreds of segments, which compress worse than the zeros.
  '--skip-pass=memory-packing',
  // Inlining large functions only makes ones that compress badly. Small ones, such as `fmin`, must be inlined for speed.
  '--one-caller-inline-max-function-size=0',
  '-O3',
  '--gufa',
  '-O3',
  '--coalesce-locals-learning',
  '--reorder-locals',
];

const has = (flag) => process.argv.includes(flag);
const generated = join(ROOT, 'js/core/generated');
const dist = join(ROOT, 'dist');

/** Source locations in the module would otherwise name folders of the machine that built it. */
function withoutLocalPaths() {
  const settings = join(generated, 'paths.toml');
  const flag = `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), '.cargo')}=`;
  mkdirSync(generated, { recursive: true });
  writeFileSync(settings, `target.${WASM_TARGET}.rustflags = [${JSON.stringify(flag)}]`);
  return ['--config', settings];
}

function buildWasm() {
  ensureRust();
  // A cdylib alone keeps link-time optimisation, which building the rlib beside it would turn off.
  run('cargo', [
    'rustc',
    '--lib',
    '--release',
    '--target',
    WASM_TARGET,
    '--crate-type',
    'cdylib',
    '--features',
    'allocator',
    ...withoutLocalPaths(),
  ]);
  const compiled = join(process.env.CARGO_TARGET_DIR ?? join(ROOT, 'target'), WASM_TARGET, 'release/emberwake.wasm');
  run('wasm-bindgen', [compiled, '--target', 'web', '--omit-default-module-path', '--out-dir', generated]);
  trimGlue(generated);

  const [bound, optimised] = ['emberwake_bg.wasm', 'emberwake.wasm'].map((name) => join(generated, name));
  const stripping = has('--names') ? ['-g'] : ['--strip-debug', '--strip-producers', '--strip-target-features'];
  run('wasm-opt', [bound, ...OPTIMISING, ...stripping, '-o', optimised]);

  const built = { wasm: readFileSync(optimised), glue: readFileSync(join(generated, 'emberwake.js'), 'utf8') };
  const { wasm, glue } = has('--names') ? built : pack(built);
  mkdirSync(join(dist, 'core/generated'), { recursive: true });
  writeFileSync(join(dist, 'core/generated/emberwake.js'), glue);
  writeFileSync(join(dist, 'core/emberwake.wasm'), wasm);
}

function inlineWasm() {
  const base64 = readFileSync(join(dist, 'core/emberwake.wasm'), 'base64');
  mkdirSync(join(dist, 'inline'), { recursive: true });
  writeFileSync(join(dist, 'inline/wasm.js'), `export const WASM_URL = 'data:application/wasm;base64,${base64}';\n`);
}

ensurePackages();
if (!has('--js') && !has('--wasm')) rmSync(dist, { recursive: true, force: true });
if (!has('--js')) buildWasm();
if (!has('--wasm')) {
  run('tsc', ['--project', 'js']);
  cpSync(join(ROOT, 'js/schema.json'), join(dist, 'schema.json'));
}
inlineWasm();
