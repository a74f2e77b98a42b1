// One HTML file that is opened from disk and may fetch nothing, as a playable ad is.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import { launchChromium, openPage } from '../../scripts/browser.mjs';
import { ROOT } from '../../scripts/toolchain.mjs';
import { run, threeProject } from './project.mjs';

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'";
const WASM_START = readFileSync(join(ROOT, 'dist/core/emberwake.wasm'), 'base64').slice(0, 400);
const FILE = JSON.stringify({ type: 'ParticleEmitter', ps: { emissionOverTime: 0, emissionBursts: [{ count: 7 }] } });

/** A program that plays a file through emberwake/three, and answers with its count or with the error. */
const program = (entry, read = 'Effect.parse') => `
  import { Effect, init } from '${entry}';
  import { EffectLoader, ParticleRenderer } from 'emberwake/three';
  window.answer = init().then(async () => {
    const particles = new ParticleRenderer();
    particles.play(await ${read}(${FILE}));
    particles.update(1 / 60);
    return particles.world.count;
  }).catch((error) => error.message);`;
const WITH_LOADER = 'new EffectLoader().parseAsync';

let browser, root;
before(async () => ([browser, root] = await Promise.all([launchChromium(), threeProject()])));
after(() => browser.close());

async function byEsbuild(contents) {
  const options = { bundle: true, write: false, format: 'iife', logLevel: 'silent' };
  return (await esbuild.build({ stdin: { contents, resolveDir: root }, ...options })).outputFiles[0].text;
}

async function byVite(contents, format, settings) {
  const input = join(root, 'main.js');
  writeFileSync(input, contents);
  const build = { write: false, rolldownOptions: { input, output: { format } }, ...settings };
  return (await vite.build({ root, configFile: false, logLevel: 'silent', build })).output[0].code;
}

async function outcomeOf(script, type = 'text/javascript') {
  const path = join(root, 'ad.html');
  const head = `<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
  writeFileSync(path, `<!doctype html>${head}<script type="${type}">${script}</script>`);
  const { page, errors } = await openPage(browser, pathToFileURL(path).href);
  const answer = await page.evaluate(() => window.answer);
  await page.close();
  return { answer, errors, copies: script.split(WASM_START).length - 1 };
}

const PLAYS = { answer: 7, errors: [], copies: 1 };
const EVERY_ASSET = { assetsInlineLimit: Infinity };

test('emberwake/inline plays in a classic script from esbuild', async () => {
  assert.deepEqual(await outcomeOf(await byEsbuild(program('emberwake/inline', WITH_LOADER))), PLAYS);
});

test('emberwake/inline plays in a classic script from Vite', async () => {
  assert.deepEqual(await outcomeOf(await byVite(program('emberwake/inline', WITH_LOADER), 'iife')), PLAYS);
});

test('emberwake/inline leaves no second copy where Vite inlines every asset', async () => {
  assert.deepEqual(await outcomeOf(await byVite(program('emberwake/inline'), 'iife', EVERY_ASSET)), PLAYS);
});

test("with EffectLoader, the manual's setting keeps the second copy out", async () => {
  const settings = { assetsInlineLimit: (file) => !file.endsWith('.wasm') };
  assert.deepEqual(await outcomeOf(await byVite(program('emberwake/inline', WITH_LOADER), 'iife', settings)), PLAYS);
});

test('the usual init plays in a module in which Vite has inlined every asset', async () => {
  const script = await byVite(program('emberwake', WITH_LOADER), 'es', EVERY_ASSET);
  assert.deepEqual(await outcomeOf(script, 'module'), PLAYS);
});

test('in a classic script, the usual init names emberwake/inline in a short message', async () => {
  for (const script of [
    await byEsbuild(program('emberwake')),
    await byVite(program('emberwake'), 'iife', EVERY_ASSET),
  ]) {
    const { answer } = await outcomeOf(script);
    assert.match(answer, /^Emberwake could not load its wasm .{0,100} Import init from 'emberwake\/inline'.{0,100}$/);
  }
});

test('emberwake/inline runs in Node, and offers the very classes of emberwake', async () => {
  const script = `import * as inline from 'emberwake/inline'; import * as core from 'emberwake'; await inline.init();
    console.log(core.isReady(), Object.keys(core).filter((name) => core[name] !== inline[name]).join());`;
  writeFileSync(join(root, 'node.js'), script);
  assert.equal(await run(root, process.execPath, ['node.js']), 'true init');
});
