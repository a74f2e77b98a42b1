// The Babylon.js example, which has nothing but the public draw list to go on.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { build } from 'esbuild';
import { launchChromium, openPage, pageWithImportMap, serve } from '../../scripts/browser.mjs';
import { ROOT } from '../../scripts/toolchain.mjs';
import { assertColor } from './harness.mjs';

async function bundle(path) {
  const options = { bundle: true, format: 'esm', external: ['emberwake'], write: false };
  return (await build({ entryPoints: [join(ROOT, path)], ...options })).outputFiles[0].text;
}

const demo = '<canvas width="640" height="480"></canvas><script type="module" src="/main.js"></script>';
const routes = {
  '/blank.html': pageWithImportMap(),
  '/demo.html': pageWithImportMap() + demo,
  '/main.js': await bundle('examples/babylon/main.js'),
  '/stage.js': await bundle('tests/browser/page/babylon-stage.mjs'),
};
const [browser, server] = await Promise.all([launchChromium(), serve({ routes })]);
after(async () => {
  await browser.close();
  server.close();
});

/** Calls `work(stage)` in a new page. */
async function onStage(work) {
  const { page, errors } = await openPage(browser, `${server.url}/blank.html`);
  const result = await page.evaluate(`import('/stage.js').then(${work})`);
  await page.close();
  assert.deepEqual(errors, []);
  return result;
}

const BLACK = [0, 0, 0];

test('a particle has its place, size and colour, and goes with its play', async () => {
  const { shown, gone } = await onStage(async ({ dot, draw }) => {
    const play = dot({ position: [1, 1, 0], startSize: 1, startColor: [1, 0.214, 0] });
    const shown = await draw([1, 1], [1.25, 1], [1.6, 1], [-1, 1], [1, -1]);
    play.dispose();
    return { shown, gone: await draw([1, 1]) };
  });
  [[255, 127, 0], [255, 127, 0], BLACK, BLACK, BLACK].forEach((color, at) => assertColor(shown[at], color, `${at}`));
  assertColor(gone[0], BLACK);
});

test('the nearer of two particles in one batch is in front, from either side', async () => {
  const [front, back] = await onStage(async ({ camera, dot, draw }) => {
    const [emitter] = dot({ emissionBursts: [], looping: true }).emitters;
    emitter.emit(1, { position: [0, 0, -1], color: [1, 0, 0] });
    emitter.emit(1, { position: [0, 0, 1], color: [0, 0, 1] });
    const [front] = await draw([0, 0]);
    camera.position.z = 5;
    camera.rotation.y = Math.PI;
    return [front, ...(await draw([0, 0]))];
  });
  assertColor(front, [255, 0, 0]);
  assertColor(back, [0, 0, 255]);
});

test('a batch that outgrows its buffer and the wasm memory is still drawn', async () => {
  const [first, last] = await onStage(async ({ dot, draw }) => {
    const [emitter] = dot({ position: [-1, 0, 0], looping: true, duration: 100 }).emitters;
    await draw();
    emitter.emit(20_000, { size: 0 });
    emitter.emit(1, { position: [2, 0, 0], color: [0, 1, 0] });
    return draw([-1, 0], [1, 0]);
  });
  assertColor(first, [255, 255, 255]);
  assertColor(last, [0, 255, 0]);
});

test('the demo shows a fountain of embers', async () => {
  const { page, errors } = await openPage(browser, `${server.url}/demo.html`);
  const emberPixels = async () => {
    const { pictureOf } = await import('/tests/browser/page/pictures.mjs');
    const { data } = pictureOf(document.querySelector('canvas'));
    return data.filter((red, at) => at % 4 === 0 && red > 240 && data[at + 2] < 110).length;
  };
  let embers = 0;
  for (let attempt = 0; attempt < 100 && embers < 10_000; attempt++) {
    await page.waitForTimeout(200);
    embers = await page.evaluate(emberPixels);
  }
  await page.locator('canvas').screenshot({ path: join(ROOT, 'test-results/babylon.png') });
  await page.close();
  assert.deepEqual(errors, []);
  assert.ok(embers >= 10_000 && embers < 100_000, `${embers} pixels have an ember's colour`);
});
