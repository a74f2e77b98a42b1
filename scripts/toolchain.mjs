// Finds or installs the tools that a build and the tests need. Built tools are cached outside the checkout.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir, machine } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const WASM_TARGET = 'wasm32-unknown-unknown';
const WASM_PACK_VERSION = '0.15.1';
const CONDA_RUST_VERSION = '1.96.0';
export const CACHE =
  process.env.EMBERWAKE_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'emberwake');
const WINDOWS = process.platform === 'win32';

export function stop(message) {
  console.error(`\n${message}\n`);
  process.exit(1);
}

/** Tools write to stderr, so that `npm pack` can print its JSON alone on stdout. */
function attempt(command, args, options) {
  return spawnSync(command, args, { cwd: ROOT, stdio: ['inherit', 2, 2], shell: WINDOWS, ...options }).status === 0;
}

export function run(command, args, options) {
  if (!attempt(command, args, options)) stop(`Failed: ${command} ${args.join(' ')}`);
}

export function outputOf(command, args) {
  const { status, stdout } = spawnSync(command, args, { cwd: ROOT, encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}

function onPath(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, WINDOWS ? `${name}.exe` : name)))
    .find(existsSync);
}

function prependPath(folder) {
  process.env.PATH = folder + delimiter + process.env.PATH;
}

export function ensurePackages() {
  const installed = join(ROOT, 'node_modules/.package-lock.json');
  const lock = join(ROOT, 'package-lock.json');
  const stale =
    !existsSync(installed) || (existsSync(lock) && statSync(lock).mtimeMs > statSync(installed).mtimeMs + 5000);
  if (stale) run('npm', ['install', '--ignore-scripts', '--include=dev', '--no-audit', '--no-fund']);
  prependPath(join(ROOT, 'node_modules/.bin'));
}

export function ensureRust() {
  if (!onPath('cargo')) stop('Rust is missing. Install it from https://rustup.rs and run this again.');
  const hasTarget = () => existsSync(outputOf('rustc', ['--print', 'target-libdir', '--target', WASM_TARGET]) ?? '');
  const condaRust = join(CACHE, `rust-${CONDA_RUST_VERSION}`);
  if (!hasTarget() && !existsSync(condaRust) && !attempt('rustup', ['target', 'add', WASM_TARGET])) {
    const packages = [`rust=${CONDA_RUST_VERSION}`, `rust-std-${WASM_TARGET}=${CONDA_RUST_VERSION}`];
    attempt('micromamba', ['create', '--yes', '--prefix', condaRust, '--channel', 'conda-forge', ...packages]);
  }
  if (!hasTarget()) prependPath(join(condaRust, 'bin'));
  if (!hasTarget()) stop(`Rust's wasm target is missing. Install it with:\n\n  rustup target add ${WASM_TARGET}`);
  const version = /wasm-bindgen = "=(.+)"/.exec(readFileSync(join(ROOT, 'Cargo.toml'), 'utf8'))[1];
  // Its lock file does not resolve, and its newest dependencies may ask for a newer Rust than they need.
  ensureCargoTool('wasm-bindgen-cli', 'wasm-bindgen', version, '--ignore-rust-version');
}

function ensureCargoTool(crate, program, version, resolving) {
  const root = join(CACHE, `${crate}-${version}`);
  prependPath(join(root, 'bin'));
  if (outputOf(program, ['--version'])?.endsWith(` ${version}`)) return;
  console.error(`Building ${crate} ${version} into ${root}. This happens once and takes a few minutes.`);
  // An unoptimised build takes a third of the time, and these tools run for seconds.
  run('cargo', ['install', crate, '--version', version, resolving, '--debug', '--root', root]);
}

export function ensureRustTestTools() {
  if (!outputOf('cargo', ['clippy', '--version']) || !outputOf('cargo', ['fmt', '--version'])) {
    run('rustup', ['component', 'add', 'clippy', 'rustfmt']);
  }
  ensureCargoTool('wasm-pack', 'wasm-pack', WASM_PACK_VERSION, '--locked');
}

const BROWSER_TOOLS = {
  chromium: {
    variable: 'CHROMIUM',
    names: ['chromium', 'chromium-browser', 'google-chrome'],
    mac: '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    apt: 'chromium',
    brew: 'google-chrome',
  },
  chromedriver: { variable: 'CHROMEDRIVER', names: ['chromedriver'], apt: 'chromium-driver', brew: 'chromedriver' },
  firefox: {
    variable: 'FIREFOX',
    names: ['firefox-esr', 'firefox'],
    mac: '/Applications/Firefox.app/Contents/MacOS/firefox',
    apt: 'firefox-esr',
    brew: 'firefox',
  },
};

/** The path of `chromium`, `chromedriver` or `firefox`. Only root can install them, so others get the command. */
export function browserTool(name) {
  const { variable, names, mac, apt, brew } = BROWSER_TOOLS[name];
  const find = () => process.env[variable] ?? onPath(...names) ?? (mac && existsSync(mac) ? mac : undefined);
  if (!find() && process.getuid?.() === 0 && attempt('apt-get', ['update'])) attempt('apt-get', ['install', '-y', apt]);
  const command = process.platform === 'darwin' ? `brew install --cask ${brew}` : `sudo apt-get install ${apt}`;
  return find() ?? stop(`${name} is missing. Install it with:\n\n  ${command}\n\nor set ${variable} to its path.`);
}

/** WebKitGTK's browser, which Debian's `webkit2gtk-driver` brings, if it is there and `xvfb-run` is too. */
export function findWebKit() {
  const debian = `/usr/lib/${machine()}-linux-gnu/webkit2gtk-4.1/MiniBrowser`;
  return process.env.WEBKIT ?? (existsSync(debian) && onPath('xvfb-run') ? debian : undefined);
}
