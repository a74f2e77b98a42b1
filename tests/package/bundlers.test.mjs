// The manual's own examples, run from the installed tarball with no configuration for the wasm file.
import assert from 'node:assert/strict';
import { cpSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import * as vite from 'vite';
import webpack from 'webpack';
import { launchChromium, openPage, serve } from '../../scripts/browser.mjs';
import { blocksOf, firstBlock } from '../docs/markdown.mjs';
import {
  CORE_EXAMPLE,
  CORE_EXAMPLE_OUTPUT,
  README_EXAMPLE,
  coreProject,
  emptyProject,
  folderWith,
  run,
  tarball,
  threeProject,
  versionOf,
} from './project.mjs';

const PAGE = '<!doctype html><body><script type="module" src="/main.js"></script></body>';
const STRICT_POLICY = { 'content-security-policy': "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" };
const FOUNTAIN = { 'index.html': PAGE, 'favicon.ico': '', 'main.js': README_EXAMPLE };
/** It knows nothing of Emberwake, and awaits nothing. */
const QUARKS_GAME = {
  ...FOUNTAIN,
  'main.js': `import { MeshBasicMaterial, PerspectiveCamera, Scene, WebGLRenderer } from 'three';
    import { ConstantColor, ConstantValue, Vector4 } from 'quarks.core';
    import { BatchedRenderer, ParticleSystem } from 'three.quarks';
    const [renderer, batches, camera] = [new WebGLRenderer(), new BatchedRenderer(), new PerspectiveCamera()];
    const startColor = new ConstantColor(new Vector4(1, 0.5, 0, 1));
    const system = new ParticleSystem({ material: new MeshBasicMaterial(), startColor, emissionOverTime: new ConstantValue(2000) });
    const scene = new Scene().add(batches, system.emitter);
    batches.addSystem(system);
    camera.position.z = 30;
    document.body.append(renderer.domElement);
    renderer.setAnimationLoop(() => (batches.update(1 / 60), renderer.render(scene, camera)));`,
};
const WORKER = {
  'index.html': PAGE,
  'main.js': `window.answer = new Promise((resolve, reject) => {
    const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }) => resolve(String(data));
    worker.onerror = ({ message }) => reject(new Error(message));
  });`,
  'worker.js': `console.log = (value) => postMessage(value);\n${CORE_EXAMPLE}`,
};
const NEXT_APP = {
  'layout.js': 'export default ({ children }) => <html><body>{children}</body></html>;',
  'page.js': `'use client';
    import { Canvas } from '@react-three/fiber';
    import { Effect } from 'emberwake';
    import { ParticleEffect, ParticleProvider } from 'emberwake/react';
    const embers = new Effect({ emissionOverTime: 200, startColor: '#802000' });
    export default () => <Canvas><ParticleProvider><ParticleEffect effect={embers} /></ParticleProvider></Canvas>;`,
};
const QUICK_INSTALL = ['--prefer-offline', '--ignore-scripts', '--no-audit', '--no-fund'];
/** Only so that a page which never answers fails instead of hanging. */
const PATIENCE = { timeout: 240_000 };

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

async function served(t, root, headers) {
  const server = await serve({ root, headers });
  t.after(() => server.close());
  return server.url;
}

async function opened(t, url) {
  const visit = await openPage(browser, url, { viewport: { width: 320, height: 240 } });
  t.after(() => visit.page.close());
  return visit;
}

/** Runs in the page. It reads the canvas after the example has drawn, and before the browser clears it. */
async function orangePixels() {
  await new Promise(requestAnimationFrame);
  const canvas = document.querySelector('canvas');
  if (!canvas) return 0;
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
  copy.drawImage(canvas, 0, 0);
  const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((red, index) => index % 4 === 0 && red > data[index + 2] + 60).length;
}

async function assertFountain(t, url) {
  const { page, errors } = await opened(t, url);
  let pixels = 0;
  for (let frame = 0; frame < 3000 && pixels < 500 && errors.length === 0; frame++)
    pixels = await page.evaluate(orangePixels);
  assert.deepEqual(errors, []);
  assert.ok(pixels >= 500, `only ${pixels} orange pixels were drawn`);
  return page;
}

async function viteBuild(root) {
  await vite.build({ root, configFile: false, logLevel: 'error' });
  return join(root, 'dist');
}

test("Vite's dev server runs the README's example", PATIENCE, async (t) => {
  const root = await threeProject(FOUNTAIN);
  const options = { root, configFile: false, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } };
  const server = await (await vite.createServer(options)).listen();
  t.after(() => server.close());
  await assertFountain(t, server.resolvedUrls.local[0]);
});

test(
  'the dev servers of Vite 7 and 8 find the wasm from a workspace, with its cache in any folder',
  PATIENCE,
  async (t) => {
    const root = folderWith({ 'package.json': '{ "private": true, "workspaces": ["packages/*"] }' });
    const game = join(root, 'packages/game');
    const main = `console.log = (value) => (window.answer = String(value));\n${CORE_EXAMPLE}`;
    cpSync(
      folderWith({ 'package.json': '{ "name": "game" }', 'index.html': PAGE, 'favicon.ico': '', 'main.js': main }),
      game,
      { recursive: true },
    );
    await run(root, 'npm', ['install', '--workspace', 'game', ...QUICK_INSTALL, 'vite@7.0.0', await tarball()]);
    const older = await import(pathToFileURL(join(root, 'node_modules/vite/dist/node/index.js')));
    for (const { createServer } of [older, vite]) {
      for (const cacheDir of [undefined, '.cache/vite']) {
        const settings = { root: game, cacheDir, configFile: false, logLevel: 'error', optimizeDeps: { force: true } };
        const server = await (await createServer({ ...settings, server: { host: '127.0.0.1', port: 0 } })).listen();
        t.after(() => server.close());
        const { page, errors } = await opened(t, server.resolvedUrls.local[0]);
        while (errors.length === 0 && !(await page.evaluate(() => window.answer))) await page.waitForTimeout(50);
        assert.deepEqual([errors, await page.evaluate(() => window.answer)], [[], CORE_EXAMPLE_OUTPUT]);
      }
    }
  },
);

test('a Vite build runs it under a strict policy, without cross-origin isolation', PATIENCE, async (t) => {
  const site = await viteBuild(await threeProject(FOUNTAIN));
  const page = await assertFountain(t, await served(t, site, STRICT_POLICY));
  assert.equal(await page.evaluate(() => crossOriginIsolated), false);
});

test('a webpack build runs it under a strict policy', PATIENCE, async (t) => {
  const context = await threeProject(FOUNTAIN);
  const site = join(context, 'dist');
  const stats = await promisify(webpack)({
    context,
    mode: 'production',
    entry: './main.js',
    output: { path: site },
    // Minifying three.js would take most of this file's time.
    optimization: { minimize: false },
    performance: false,
  });
  assert.deepEqual([...stats.compilation.errors, ...stats.compilation.warnings].map(String), []);
  assert.equal(readdirSync(site).filter((name) => name.endsWith('.wasm')).length, 1);
  writeFileSync(join(site, 'index.html'), PAGE.replace('type="module" ', ''));
  await assertFountain(t, await served(t, site, STRICT_POLICY));
});

test("a three.quarks game runs in Vite's dev server and build with the manual's alias", PATIENCE, async (t) => {
  const root = await threeProject(QUARKS_GAME);
  const { code } = blocksOf('docs/three-quarks.md').find((block) => block.code.includes('alias'));
  const { default: manual } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  const options = { ...manual, root, configFile: false, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } };
  const server = await (await vite.createServer(options)).listen();
  t.after(() => server.close());
  await (await assertFountain(t, server.resolvedUrls.local[0])).close();
  await vite.build(options);
  await assertFountain(t, await served(t, join(root, 'dist'), STRICT_POLICY));
});

test('a Next.js build prerenders a page with the components, which then draws', PATIENCE, async (t) => {
  const root = emptyProject({ 'next.config.js': "export default { output: 'export' };" });
  cpSync(folderWith(NEXT_APP), join(root, 'app'), { recursive: true });
  const peers = ['three', 'react', 'react-dom', '@react-three/fiber'].map((name) => `${name}@${versionOf(name)}`);
  await run(root, 'npm', ['install', ...QUICK_INSTALL, 'next@16.5.3', ...peers, await tarball()]);
  await run(root, 'npx', ['next', 'build'], { NEXT_TELEMETRY_DISABLED: '1', NODE_ENV: 'production' });
  await assertFountain(t, await served(t, join(root, 'out')));
});

test("a plain page runs it with the manual's import map", PATIENCE, async (t) => {
  const root = await threeProject({ ...FOUNTAIN, 'index.html': firstBlock('docs/bundlers.md', 'html') });
  await assertFountain(t, await served(t, root));
});

test('a module worker runs the core under a strict policy, with no bundler', PATIENCE, async (t) => {
  const worker = WORKER['worker.js'].replace("'emberwake'", "'/node_modules/emberwake/dist/core/index.js'");
  const root = await coreProject({ ...WORKER, 'worker.js': worker });
  const { page } = await opened(t, await served(t, root, STRICT_POLICY));
  assert.equal(await page.evaluate(() => window.answer), CORE_EXAMPLE_OUTPUT);
});

test('a module worker runs the core in a Vite build', PATIENCE, async (t) => {
  // Vite makes classic scripts of workers, and those cannot await at the top level.
  const worker = WORKER['worker.js'].replace(/await init[\s\S]*/, '(async () => {\n$&})().catch(reportError);');
  const site = await viteBuild(await coreProject({ ...WORKER, 'worker.js': worker }));
  const { page } = await opened(t, await served(t, site, STRICT_POLICY));
  assert.equal(await page.evaluate(() => window.answer), CORE_EXAMPLE_OUTPUT);
});

test('Node runs the core without three.js', async () => {
  const root = await coreProject({ 'main.js': CORE_EXAMPLE });
  assert.equal(await run(root, process.execPath, ['main.js']), CORE_EXAMPLE_OUTPUT);
});
