// npm test: sets up whatever is missing, builds, and runs every check.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CHROMIUM_QUIET } from './chromium-flags.mjs';
import { ROOT, WASM_TARGET, browserTool, ensurePackages, ensureRust, ensureRustTestTools, run } from './toolchain.mjs';

function check(title, command, args, options) {
  console.log(`\n== ${title}`);
  run(command, args, { stdio: 'inherit', ...options });
}

function testsIn(...folders) {
  const filesOf = (folder) => readdirSync(join(ROOT, 'tests', folder)).map((name) => join('tests', folder, name));
  return folders.flatMap(filesOf).filter((path) => path.endsWith('.test.mjs'));
}

/** Tells chromedriver which browser to start, and how. */
function webdriverEnvironment() {
  const path = join(ROOT, 'target/webdriver.json');
  mkdirSync(join(ROOT, 'target'), { recursive: true });
  writeFileSync(
    path,
    JSON.stringify({ 'goog:chromeOptions': { binary: browserTool('chromium'), args: CHROMIUM_QUIET } }),
  );
  return { ...process.env, WASM_BINDGEN_TEST_WEBDRIVER_JSON: path, WASM_BINDGEN_TEST_TIMEOUT: '120' };
}

ensurePackages();
ensureRust();
ensureRustTestTools();
const [chromedriver] = ['chromedriver', 'chromium', 'firefox'].map(browserTool);

// A macro declares the behaviours' modules, and rustfmt does not look into macros.
const behaviors = readdirSync(join(ROOT, 'src/behavior')).map((name) => `src/behavior/${name}`);
check('rustfmt', 'cargo', ['fmt', '--check', '--', ...behaviors]);
check('clippy', 'cargo', ['clippy', '--all-targets', '--all-features', '--', '-D', 'warnings']);
check('clippy for wasm', 'cargo', ['clippy', '--lib', '--tests', '--target', WASM_TARGET, '--', '-D', 'warnings']);
check('prettier', 'prettier', ['--check', '--log-level', 'warn', '.']);
check('oxlint', 'oxlint', ['--deny-warnings']);
check('build, with tsc on the package', 'node', ['scripts/build.mjs']);
check('tsc on the playground', 'tsc', ['--project', 'www', '--noEmit']);
check('download size', 'node', ['scripts/size.mjs']);
check('cargo test', 'cargo', ['test']);
const wasmPack = ['test', '--mode', 'no-install', '--headless', '--chrome', '--chromedriver', chromedriver];
check('wasm-pack test', 'wasm-pack', wasmPack, { env: webdriverEnvironment() });
check('the benchmark runs', 'node', ['bench/run.mjs', '--quick']);
check('the GPU benchmark runs', 'node', ['bench/gpu/run.mjs', '--quick']);
const tests = testsIn(
  'browser',
  'package',
  'core',
  'three',
  'compute',
  'quarks',
  'babylon',
  'kernels',
  'released',
  'docs',
);
check('Node and browser tests', 'node', ['--test', '--test-concurrency=2', '--test-reporter=spec', ...tests]);
