// Builds dist/: the wasm module, its glue, and the TypeScript entries. `--names` keeps function names for profiling.
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, WASM_TARGET, ensurePackages, ensureRust, run } from './toolchain.mjs';

const keepsNames = process.argv.includes('--names');
const generated = join(ROOT, 'js/core/generated');
const dist = join(ROOT, 'dist');

ensurePackages();
ensureRust();

// A cdylib alone keeps link-time optimisation, which building the rlib beside it would turn off.
const target = process.env.CARGO_TARGET_DIR ?? join(ROOT, 'target');
run('cargo', ['rustc', '--lib', '--release', '--target', WASM_TARGET, '--crate-type', 'cdylib']);
const compiled = join(target, WASM_TARGET, 'release/emberwake.wasm');
run('wasm-bindgen', [compiled, '--target', 'web', '--omit-default-module-path', '--out-dir', generated]);

rmSync(dist, { recursive: true, force: true });
run('tsc', ['--project', 'js']);
cpSync(join(generated, 'emberwake.js'), join(dist, 'core/generated/emberwake.js'));
const optimised = join(dist, 'core/emberwake.wasm');
const stripping = keepsNames ? ['-g'] : ['--strip-debug', '--strip-producers'];
run('wasm-opt', [join(generated, 'emberwake_bg.wasm'), '-O3', ...stripping, '-o', optimised]);
