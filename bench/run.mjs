// Runs the benchmark. options.mjs has the command line, and docs/performance.md has the method.
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { launchChromium, serve } from '../scripts/browser.mjs';
import { ROOT, stop } from '../scripts/toolchain.mjs';
import { BABYLON_SCRIPT, BATTLE_FILES, DROP_IN_SCRIPT } from './addresses.mjs';
import { battleEffects } from './battle-effects.mjs';
import { chart } from './chart.mjs';
import { compare } from './comparison.mjs';
import { effectsIn } from './effect-folder.mjs';
import { readOptions } from './options.mjs';
import { ISOLATED, callInPage } from './page.mjs';
import { RELEASED_COMMIT, releasedBuild } from './released-build.mjs';
import { baselineTable, medianRatio, rivalTable } from './table.mjs';

const SCRIPTS = { today: '/today/rows.js', baseline: '/baseline/rows.js' };
/** Pages per comparison with the release: many when that is all a run does, and few beside the rivals, for time. */
const PAGES = { alone: 10, besideRivals: 2 };

const options = readOptions();
const { wanted, quick: isQuick, self: isSelf } = options;
const skipsRivals = isSelf || options.release;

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

async function bundle(entry, alias) {
  const entryPoints = [join(ROOT, 'bench', entry)];
  const { outputFiles } = await build({
    entryPoints,
    absWorkingDir: ROOT,
    alias,
    bundle: true,
    format: 'esm',
    write: false,
  });
  return outputFiles[0].text;
}

/** Each build gets its own copy of the rows and of three.js, so that the two share no compiled JavaScript. */
async function routesOf(script, dist) {
  const rows = await bundle('rows.mjs', {
    emberwake: join(dist, 'core/index.js'),
    'emberwake/three': join(dist, 'three/index.js'),
    // An alias resolves from the checkout, and the release's folder has no packages.
    three: 'three',
  });
  // The package looks for the wasm beside its script.
  const wasm = script.replace('rows.js', 'emberwake.wasm');
  return { [script]: rows, [wasm]: readFileSync(join(dist, 'core/emberwake.wasm')) };
}

const baseline = findBaseline();
let battle = options.files ? effectsIn(options.files) : battleEffects();
const server = await serve({
  routes: {
    '/': '<!doctype html>',
    [BATTLE_FILES]: (_request, response) => response.end(JSON.stringify(battle.map(({ file }) => file))),
    // Its imports lack `.js`, so a browser cannot load it as it is.
    [BABYLON_SCRIPT]: await bundle('babylon-quarks.mjs'),
    [DROP_IN_SCRIPT]: await bundle('emberwake-drop-in.mjs'),
    ...(await routesOf(SCRIPTS.today, join(ROOT, 'dist'))),
    ...(baseline && (await routesOf(SCRIPTS.baseline, baseline))),
  },
  headers: ISOLATED,
});
const browser = await launchChromium(['--enable-precise-memory-info', '--js-flags=--expose-gc']);

const inFreshPage = (script, name, ...args) => callInPage(browser, server.url, script, name, args);

/** One file that makes an engine throw should not cost the whole folder its timing. */
async function leaveOutUnplayable() {
  const faults = await inFreshPage(SCRIPTS.today, 'findUnplayable');
  faults.forEach((fault, index) => fault && console.log(`Left out ${battle[index].name}: ${fault}.`));
  battle = battle.filter((_, index) => !faults[index]);
  if (battle.length === 0) throw new Error(`${options.files} has no .json file that both engines play`);
  console.log(`Files in the battle: ${battle.length}, from ${options.files}.`);
}

function requireEqualCounts(title, [ours, theirs]) {
  // A side that is no particle engine has no count.
  if (ours != null && theirs != null && Math.abs(ours - theirs) > 0.05 * theirs) {
    throw new Error(
      `${title}: the live counts, ${ours} and ${theirs}, differ by more than 5%, so the ratio means nothing`,
    );
  }
}

/** Rows with one title time the same thing on Emberwake's side, so within a run they share a comparison. */
async function comparisonOf({ name, title }, comparisons) {
  if (!comparisons.has(title)) {
    const takeTurns = (scripts) => inFreshPage('/bench/turns.mjs', 'takeTurns', name, scripts);
    comparisons.set(title, await compare(SCRIPTS, takeTurns, skipsRivals ? PAGES.alone : PAGES.besideRivals));
    requireEqualCounts(title, comparisons.get(title).counts);
  }
  return comparisons.get(title);
}

async function measureAgainstRival(row, comparisons) {
  const measured = await inFreshPage(SCRIPTS.today, 'measure', row.name, isQuick);
  if (!row.unequal && !isQuick) requireEqualCounts(row.title, measured.counts);
  return { ...measured, comparison: baseline && !row.isNew && (await comparisonOf(row, comparisons)) };
}

/** Each run goes through all the rows, so that a row's range takes in the machine's slow and fast spells. */
async function report(rows, measureRow, table) {
  const results = rows.map((row) => ({ row, runs: [] }));
  for (let run = 1; run <= options.runs; run++) {
    const isLast = run === options.runs;
    if (options.runs > 1) console.error(`Run ${run} of ${options.runs}`);
    if (isLast) table.printHead();
    const comparisons = new Map();
    for (const { row, runs } of results) {
      runs.push(await measureRow(row, comparisons));
      if (isLast) table.printRow(row, runs);
    }
  }
  return results;
}

async function reportAgainstBaseline(rows) {
  const distinct = rows.filter((row) => !row.isNew && row === rows.find(({ title }) => title === row.title));
  await report(distinct, comparisonOf, baselineTable(isSelf ? 'itself' : 'release'));
}

async function reportAgainstRivals(rows) {
  const results = await report(rows, measureAgainstRival, rivalTable);
  if (options.chart) {
    const againstQuarks = results.filter(({ row }) => row.against === 'three.quarks');
    const bars = againstQuarks.map(({ row, runs }) => ({ title: row.title, ratio: medianRatio(runs) }));
    writeFileSync(join(ROOT, 'docs/images/speed.svg'), chart(bars));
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
  if (options.files && ['battle', 'dropInClone'].some(isWanted)) await leaveOutUnplayable();
  if (options.runs > 1) console.log(`Medians of ${options.runs} runs, with the lowest and highest ratio in brackets.`);
  console.log(`Chromium ${browser.version()}, ${cpus()[0].model.trim()}, ${cpus().length} cores\n`);
  await (skipsRivals ? reportAgainstBaseline(rows) : reportAgainstRivals(rows));
  if (skipsRivals ? wanted.includes('memory') : isWanted('memory')) await reportMemory();
} finally {
  await browser.close();
  server.close();
}
