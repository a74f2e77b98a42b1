// Runs the benchmark of simulating on the GPU. docs/performance.md has the method.
import { cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { launchChromium, serve } from '../../scripts/browser.mjs';
import { REAL_GPU } from '../../scripts/chromium-flags.mjs';
import { ROOT, stop } from '../../scripts/toolchain.mjs';
import { ISOLATED, callInPage } from '../page.mjs';
import { printHead, printRow } from '../table.mjs';

const USAGE = 'npm run bench:gpu -- [PARTICLES…] [--only ENGINE] [--quick]';
const SIZES = [100_000, 1_000_000, 10_000_000];
const QUICK_SIZE = 12_000;
/** The package looks for the wasm beside its script. */
const SCRIPT = '/dist/core/measure.js';

function readOptions() {
  try {
    const options = { only: { type: 'string' }, quick: { type: 'boolean' } };
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const bad = positionals.find((size) => !(Number(size) >= 1));
    if (bad) throw new Error(`"${bad}" is not a number of particles`);
    const usual = values.quick ? [QUICK_SIZE] : SIZES;
    return { ...values, sizes: positionals.length > 0 ? positionals.map(Number) : usual };
  } catch (error) {
    return stop(`${error.message}\nUsage: ${USAGE}`);
  }
}

const { sizes, only, quick: isQuick } = readOptions();
const { outputFiles } = await build({
  entryPoints: [join(ROOT, 'bench/gpu/measure.mjs')],
  bundle: true,
  format: 'esm',
  write: false,
});
const server = await serve({
  routes: { '/': '<!doctype html>', [SCRIPT]: outputFiles[0].text },
  headers: ISOLATED,
});

/** A browser for each call, since an engine that runs out of memory can take the GPU's process with it. */
async function inFreshBrowser(gpuFlags, name, ...args) {
  const browser = await launchChromium([], gpuFlags);
  return callInPage(browser, server.url, SCRIPT, name, args).finally(() => browser.close());
}

const whole = (number) => Math.round(number).toLocaleString('en');
const milliseconds = (time) => (time > 0 ? time.toFixed(2) : 'none');
const COLUMNS = {
  Live: ({ count }) => whole(count),
  'CPU, ms': ({ cpu }) => milliseconds(cpu),
  'Bytes uploaded': ({ uploaded }) => whole(uploaded),
  'Bytes on the GPU per particle': ({ held, count }) => whole(held / count),
};
const GPU_TIMES = {
  'GPU compute, ms': ({ compute }) => milliseconds(compute),
  'GPU drawing, ms': ({ draw }) => milliseconds(draw),
  'Whole frame, ms': (result) => milliseconds(result.whole),
};

async function report() {
  const adapter = await inFreshBrowser(REAL_GPU, 'describeAdapter');
  const run = (...call) => inFreshBrowser(adapter.isReal ? REAL_GPU : undefined, ...call);
  const all = await run('listContenders');
  const contenders = all.filter(({ name }) => name === (only ?? name));
  if (contenders.length === 0)
    throw new Error(`There is no engine "${only}"; use ${all.map(({ name }) => name).join(', ')}`);
  const columns = adapter.isReal ? { ...COLUMNS, ...GPU_TIMES } : COLUMNS;
  const gpu = adapter.isReal ? adapter.name : 'no GPU: WebGPU runs in software, whose times are left out';
  console.log(`${cpus()[0].model.trim()}, ${gpu}\n`);
  printHead(['Particles', 'Engine', ...Object.keys(columns)]);

  for (const live of sizes) {
    for (const { name, title } of contenders) {
      try {
        const result = await run('measure', name, live, adapter.isReal);
        if (Math.abs(result.count - live) > 0.05 * live) throw new Error(`it has ${whole(result.count)} particles`);
        printRow([whole(live), title, ...Object.values(columns).map((cell) => cell(result))]);
      } catch (error) {
        // Not every engine reaches every size, but each must play the small one.
        if (isQuick) throw error;
        printRow([whole(live), title, `Failed: ${error.message.split('\n')[0].replace('page.evaluate: ', '')}`]);
      }
    }
  }
}

await report().finally(() => server.close());
