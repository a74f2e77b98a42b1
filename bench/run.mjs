// npm run bench [-- ROW… --quick --chart]. Each row gets a fresh page in one Chromium; docs/performance.md has the method.
import { writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { launchChromium, openPage, serve } from '../scripts/browser.mjs';
import { ROOT } from '../scripts/toolchain.mjs';
import { chart } from './chart.mjs';

const flags = process.argv.slice(2).filter((argument) => argument.startsWith('--'));
const wanted = process.argv.slice(2).filter((argument) => !flags.includes(argument));
const isQuick = flags.includes('--quick');

const { outputFiles } = await build({
  entryPoints: [join(ROOT, 'bench/rows.mjs')],
  bundle: true,
  format: 'esm',
  write: false,
});
const server = await serve({
  // The bundle lies where the package's script does, so that it finds the wasm beside it.
  routes: { '/': '<!doctype html>', '/dist/core/bench.js': outputFiles[0].text },
  // Isolation sharpens performance.now() from 100 µs to 5 µs.
  headers: { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' },
});
const browser = await launchChromium(['--enable-precise-memory-info', '--js-flags=--expose-gc']);

async function inFreshPage(name, ...args) {
  const { page } = await openPage(browser, server.url);
  const call = async ([key, list]) => {
    const member = (await import('/dist/core/bench.js'))[key];
    return typeof member === 'function' ? member(...list) : Object.keys(member);
  };
  return page.evaluate(call, [name, args]).finally(() => page.close());
}

function report({ title, against, atLeast, atMost, unequal, milliseconds: [ours, theirs], counts }) {
  const ratio = atMost ? ours / theirs : theirs / ours;
  const isShort = atMost ? ratio > atMost : ratio < atLeast;
  const goal = atMost ? `at most ${atMost}` : atLeast ? `at least ${atLeast}` : 'none';
  const live = counts.filter(Boolean).map((count) => count.toLocaleString('en'));
  const outcome = `${ratio.toFixed(ratio < 30 ? 1 : 0)}× ${atMost ? 'the cost' : 'faster'}`;
  const cells = [
    title,
    against,
    ours.toFixed(2),
    theirs.toFixed(2),
    live.join(' / '),
    outcome,
    goal + (isShort && !isQuick ? ' (short)' : ''),
  ];
  console.log(`| ${cells.join(' | ')} |`);
  if (live.length === 2 && !unequal && !isQuick && Math.abs(counts[0] / counts[1] - 1) > 0.05) {
    throw new Error(`${title}: the live counts differ by more than 5%, so the ratio means nothing`);
  }
  return { title, against, ratio };
}

try {
  const names = await inFreshPage('ROWS');
  const unknown = wanted.find((name) => ![...names, 'memory'].includes(name));
  if (unknown) throw new Error(`There is no row "${unknown}"; use ${names.join(', ')} or memory`);
  const isWanted = (name) => wanted.length === 0 || wanted.includes(name);
  console.log(`Chromium ${browser.version()}, ${cpus()[0].model.trim()}, ${cpus().length} cores\n`);
  console.log(`| Scene | Against | Emberwake, ms | Other, ms | Live | Result | Goal |\n${'| --- '.repeat(7)}|`);
  const results = [];
  for (const name of names.filter(isWanted)) results.push(report(await inFreshPage('measure', name, isQuick)));
  if (isWanted('memory')) {
    const { perRow, idle, script, wasm } = await inFreshPage('measureMemory');
    console.log(`\nBytes: ${perRow.toFixed(0)} per fountain row, ${idle} per idle emitter.`);
    console.log(`Allocated per steady frame: ${script.toFixed(1)} in JavaScript, ${wasm.toFixed(1)} in wasm.`);
  }
  if (flags.includes('--chart')) {
    writeFileSync(
      join(ROOT, 'docs/images/speed.svg'),
      chart(results.filter(({ against }) => against === 'three.quarks')),
    );
  }
} finally {
  await browser.close();
  server.close();
}
