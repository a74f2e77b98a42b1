// npm run bench [-- ROW… --quick --chart --release --self]. docs/performance.md has the method.
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { launchChromium, openPage, serve } from '../scripts/browser.mjs';
import { ROOT, stop } from '../scripts/toolchain.mjs';
import { chart } from './chart.mjs';
import { compare } from './comparison.mjs';
import { RELEASED_COMMIT, releasedBuild } from './released-build.mjs';

const SCRIPTS = { today: '/today/rows.js', baseline: '/baseline/rows.js' };
/** The most that a row may cost, as a multiple of its cost in the release. */
const MAX_RATIO = 1.05;

const flags = process.argv.slice(2).filter((argument) => argument.startsWith('--'));
const wanted = process.argv.slice(2).filter((argument) => !flags.includes(argument));
const isQuick = flags.includes('--quick');
const isSelf = flags.includes('--self');
const skipsRivals = isSelf || flags.includes('--release');
const baselineName = isSelf ? 'itself' : 'release';

/** The `dist` that today's is compared with, if there is one. */
function findBaseline() {
  const dist = isQuick ? undefined : isSelf ? join(ROOT, 'dist') : releasedBuild();
  if (dist) return dist;
  const reason = isQuick
    ? '--quick leaves it out'
    : `the git history lacks commit ${RELEASED_COMMIT}, which \`git fetch --unshallow\` adds to a shallow clone`;
  (skipsRivals ? stop : console.log)(`No comparison with the release: ${reason}.`);
  return undefined;
}

/** Each build gets its own copy of the rows and of three.js, so that the two share no compiled JavaScript. */
async function routesOf(script, dist) {
  const { outputFiles } = await build({
    entryPoints: [join(ROOT, 'bench/rows.mjs')],
    absWorkingDir: ROOT,
    alias: {
      emberwake: join(dist, 'core/index.js'),
      'emberwake/three': join(dist, 'three/index.js'),
      // An alias resolves from the checkout, and the release's folder has no packages.
      three: 'three',
    },
    bundle: true,
    format: 'esm',
    write: false,
  });
  // The package looks for the wasm beside its script.
  const wasm = script.replace('rows.js', 'emberwake.wasm');
  return { [script]: outputFiles[0].text, [wasm]: readFileSync(join(dist, 'core/emberwake.wasm')) };
}

const baseline = findBaseline();
const server = await serve({
  routes: {
    '/': '<!doctype html>',
    ...(await routesOf(SCRIPTS.today, join(ROOT, 'dist'))),
    ...(baseline && (await routesOf(SCRIPTS.baseline, baseline))),
  },
  // Isolation sharpens performance.now() from 100 µs to 5 µs.
  headers: { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' },
});
const browser = await launchChromium(['--enable-precise-memory-info', '--js-flags=--expose-gc']);

async function inFreshPage(script, name, ...args) {
  const { page } = await openPage(browser, server.url);
  const call = async ([address, key, list]) => (await import(address))[key](...list);
  return page.evaluate(call, [script, name, args]).finally(() => page.close());
}

const printRow = (cells) => console.log(`| ${cells.join(' | ')} |`);
const liveOf = (counts) => counts.flatMap((count) => (count ? [count.toLocaleString('en')] : [])).join(' / ');
const ratioOf = ({ ratio }) => ratio.toFixed(2) + (ratio > MAX_RATIO ? ' (slower)' : '');

function printHead(cells) {
  printRow(cells);
  printRow(cells.map(() => '---'));
}

function requireEqualCounts(title, [ours, theirs]) {
  if (ours && theirs && Math.abs(ours / theirs - 1) > 0.05) {
    throw new Error(`${title}: the live counts differ by more than 5%, so the ratio means nothing`);
  }
}

/** By title: rows with one title time the same thing on Emberwake's side, and share a comparison. */
const comparisons = new Map();

async function comparisonOf({ name, title }) {
  if (!comparisons.has(title)) {
    const takeTurns = (scripts) => inFreshPage('/bench/turns.mjs', 'takeTurns', name, scripts);
    comparisons.set(title, await compare(SCRIPTS, takeTurns));
    requireEqualCounts(title, comparisons.get(title).counts);
  }
  return comparisons.get(title);
}

async function reportAgainstBaseline(rows) {
  printHead(['Scene', 'Today, ms', 'Other, ms', 'Live', `Cost / ${baselineName}`, 'Range over pages']);
  for (const row of rows) {
    if (comparisons.has(row.title)) continue;
    const comparison = await comparisonOf(row);
    const times = comparison.milliseconds.map((time) => time.toFixed(3));
    const range = comparison.range.map((ratio) => ratio.toFixed(2)).join(' to ');
    printRow([row.title, ...times, liveOf(comparison.counts), ratioOf(comparison), range]);
  }
}

async function reportRow(row) {
  const measured = await inFreshPage(SCRIPTS.today, 'measure', row.name, isQuick);
  const { title, against, atLeast, atMost, unequal, milliseconds, counts } = measured;
  const [ours, theirs] = milliseconds;
  const ratio = atMost ? ours / theirs : theirs / ours;
  const isShort = atMost ? ratio > atMost : ratio < atLeast;
  const goal = atMost ? `at most ${atMost}` : atLeast ? `at least ${atLeast}` : 'none';
  printRow([
    title,
    against,
    ours.toFixed(2),
    theirs.toFixed(2),
    liveOf(counts),
    `${ratio.toFixed(ratio < 30 ? 1 : 0)}× ${atMost ? 'the cost' : 'faster'}`,
    goal + (isShort && !isQuick ? ' (short)' : ''),
    baseline ? ratioOf(await comparisonOf(row)) : 'skipped',
  ]);
  if (!unequal && !isQuick) requireEqualCounts(title, counts);
  return { title, against, ratio };
}

async function reportAgainstRivals(rows) {
  printHead(['Scene', 'Against', 'Emberwake, ms', 'Other, ms', 'Live', 'Result', 'Goal', 'Cost / release']);
  const results = [];
  for (const row of rows) results.push(await reportRow(row));
  if (flags.includes('--chart')) {
    const againstQuarks = results.filter(({ against }) => against === 'three.quarks');
    writeFileSync(join(ROOT, 'docs/images/speed.svg'), chart(againstQuarks));
  }
}

async function reportMemory() {
  const { perRow, idle, script, wasm } = await inFreshPage(SCRIPTS.today, 'measureMemory');
  console.log(`\nBytes: ${perRow.toFixed(0)} per fountain row, ${idle} per idle emitter.`);
  console.log(`Allocated per steady frame: ${script.toFixed(1)} in JavaScript, ${wasm.toFixed(1)} in wasm.`);
}

try {
  const all = await inFreshPage(SCRIPTS.today, 'listRows');
  const names = all.map(({ name }) => name);
  const unknown = wanted.find((name) => ![...names, 'memory'].includes(name));
  if (unknown) throw new Error(`There is no row "${unknown}"; use ${names.join(', ')} or memory`);
  const isWanted = (name) => wanted.length === 0 || wanted.includes(name);
  const rows = all.filter(({ name }) => isWanted(name));
  console.log(`Chromium ${browser.version()}, ${cpus()[0].model.trim()}, ${cpus().length} cores\n`);
  await (skipsRivals ? reportAgainstBaseline(rows) : reportAgainstRivals(rows));
  if (skipsRivals ? wanted.includes('memory') : isWanted('memory')) await reportMemory();
} finally {
  await browser.close();
  server.close();
}
