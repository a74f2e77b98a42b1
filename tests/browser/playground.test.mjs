// Uses the built site as a visitor would. It is served from a sub-path, and opens paused, as reduced motion asks.
import assert from 'node:assert/strict';
import { mkdtemp, readFile, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, afterEach, before, describe, test } from 'node:test';
import { build } from 'vite';
import { launchChromium, serve } from '../../scripts/browser.mjs';
import { ROOT } from '../../scripts/toolchain.mjs';

const SUB_PATH = 'some/folder';
const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };
const LAPTOP = { viewport: { width: 860, height: 500 } };
const PATIENCE = 120_000;
const EFFECT_NAMES = (await readdir(join(ROOT, 'www/effects'))).flatMap((file) => file.match(/.+(?=\.ts$)/) ?? []);

let folder, server, browser, page, errors;

before(async () => {
  folder = await mkdtemp(join(tmpdir(), 'emberwake-site-'));
  await build({ root: join(ROOT, 'www'), logLevel: 'error', build: { outDir: join(folder, SUB_PATH) } });
  server = await serve({ root: folder });
  browser = await launchChromium();
});

after(async () => {
  await browser?.close();
  server?.close();
  await rm(folder, { recursive: true, force: true });
});

/** Opens `page`, and gathers its errors in `errors`. `prepare(page)` runs before it loads. */
async function open(path, device, prepare) {
  page = await browser.newPage({ ...device, reducedMotion: 'reduce' });
  errors = [];
  page.on('pageerror', (error) => errors.push(String(error)));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.setDefaultTimeout(PATIENCE);
  await prepare?.(page);
  await page.goto(`${server.url}/${SUB_PATH}/${path}`);
}

/** Keeps one page open for the tests of a suite, each of which must leave its console free of errors. */
function visit(path, device, readySelector, prepare) {
  before(async () => {
    await open(path, device, prepare);
    await page.waitForSelector(readySelector);
  });
  afterEach(() => assert.deepEqual(errors.splice(0), []));
  after(() => page.close());
}

/** Runs in the page. Its display then seems to run at 41 Hz, which falls on none of the engine's steps. */
function useOddDisplayRate() {
  const request = requestAnimationFrame;
  let [latest, frames] = [0, 0];
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      if (now !== latest) frames++;
      latest = now;
      callback((frames * 1000) / 41);
    });
}

/** Runs in the page. While `isUnwatched` is set WebGL draws nothing, which saves most of the time that a frame takes. */
function skipUnwatchedDraws() {
  const { prototype } = WebGL2RenderingContext;
  for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    const draw = prototype[name];
    prototype[name] = function (...values) {
      if (!window.isUnwatched) draw.apply(this, values);
    };
  }
}

/** Runs in the page. `loseDevice()` then tells it that its newest WebGPU device is lost. */
function allowDeviceLoss() {
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = async function (descriptor) {
    const device = await requestDevice.call(this, descriptor);
    const lost = new Promise((resolve) => (window.loseDevice = () => resolve({ reason: 'unknown', message: '' })));
    return Object.defineProperty(device, 'lost', { value: lost });
  };
}

const DRAWN = '#picture[aria-busy=false]';

/** The text of an element, once the picture has caught up with the controls. */
async function read(selector) {
  await page.waitForSelector(DRAWN);
  return page.textContent(selector);
}

const count = async (selector = '#count') => Number((await page.textContent(selector)).replaceAll(',', ''));
const particles = () => page.waitForSelector(DRAWN).then(() => count());

async function capture(selector) {
  const clip = await page.$eval(selector, (element) => {
    element.scrollIntoView({ block: 'center' });
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + 4, y: y + 4, width: width - 8, height: height - 8 };
  });
  const png = await page.screenshot({ clip, style: '.overlay { display: none }' });
  return png.toString('base64');
}

const picture = () => page.waitForSelector(DRAWN).then(() => capture('#picture'));

/** The share of pixels that clearly differ between two pictures, and how many times as bright the first is. */
function compare(...pictures) {
  return page.evaluate(async (sources) => {
    const [first, second] = await Promise.all(
      sources.map(async (source) => {
        const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${source}`)).blob());
        const context = new OffscreenCanvas(image.width, image.height).getContext('2d', { willReadFrequently: true });
        context.drawImage(image, 0, 0);
        return context.getImageData(0, 0, image.width, image.height).data;
      }),
    );
    let differing = 0;
    for (let at = 0; at < first.length; at += 4) {
      differing += Number([at, at + 1, at + 2].some((part) => Math.abs(first[part] - (second?.[part] ?? 0)) > 32));
    }
    const light = (bytes = []) => bytes.reduce((sum, byte, at) => (at % 4 === 3 ? sum : sum + byte), 0);
    return { share: differing / (first.length / 4), brightness: light(first) / light(second) };
  }, pictures);
}

/** Without a second picture, the difference is from black. */
const difference = async (...pictures) => (await compare(...pictures)).share;

async function assertDiffer(...pictures) {
  const share = await difference(...pictures);
  assert.ok(share > 0.004, `only ${share} of the pixels differ`);
}

const choose = (name) => page.dispatchEvent(`#gallery [value=${name}]`, 'click');

/** Sets a slider without the waits of `page.fill`, each of which costs a frame. */
const slide = (selector, value) =>
  page.$eval(
    selector,
    (slider, text) => {
      slider.value = text;
      for (const type of ['input', 'change']) slider.dispatchEvent(new Event(type));
    },
    String(value),
  );

/** Plays until the clock has passed `time`, and pauses there with a picture that is watched. */
const playPast = (time) =>
  page.$eval(
    '#pause',
    async (button, end) => {
      button.click();
      while (parseFloat(document.getElementById('time').textContent) <= end) await new Promise(requestAnimationFrame);
      window.isUnwatched = false;
      button.click();
    },
    time,
  );

async function useBackend(name) {
  await page.selectOption('#backend', name);
  await page.waitForSelector('#backend[aria-busy=false]');
  assert.equal(await page.inputValue('#backend'), name);
}

const loseContext = (selector) =>
  page.$eval(selector, async (canvas) => {
    const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    const next = (type) =>
      new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve), { once: true }));
    await Promise.all([next('webglcontextlost'), extension.loseContext()]);
    await Promise.all([next('webglcontextrestored'), extension.restoreContext()]);
  });

async function setSeed(seed) {
  await page.fill('#seed', seed);
  await page.press('#seed', 'Enter');
}

const waitForText = (selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();

async function drop(...files) {
  const dataTransfer = await page.evaluateHandle(async (list) => {
    const transfer = new DataTransfer();
    for (const { name, text, color } of list) {
      const context = new OffscreenCanvas(4, 4).getContext('2d');
      Object.assign(context, { fillStyle: color }).fillRect(0, 0, 4, 4);
      const content = text ?? (await context.canvas.convertToBlob());
      transfer.items.add(new File([content], name, { type: content.type }));
    }
    return transfer;
  }, files);
  await page.dispatchEvent('body', 'drop', { dataTransfer });
}

async function assertFitsTheScreen() {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
}

/** A three.quarks file with 40 particles, whose texture is a file beside it. */
function quarksFile() {
  const constant = (value) => ({ type: 'ConstantValue', value });
  const ps = {
    version: '3.0',
    duration: 5,
    looping: true,
    shape: { type: 'sphere', radius: 2, arc: 6.28, thickness: 1 },
    startLife: constant(4),
    startSpeed: constant(0.1),
    startSize: constant(0.5),
    startColor: { type: 'ConstantColor', color: { r: 1, g: 1, b: 1, a: 1 } },
    emissionOverTime: constant(0),
    emissionBursts: [{ time: 0, count: constant(40), probability: 1, cycle: 1, interval: 0.1 }],
    renderMode: 0,
    material: 'material',
    behaviors: [],
  };
  return JSON.stringify({
    metadata: { version: 4.6, type: 'Object' },
    images: [{ uuid: 'image', url: './textures/My%20Dot.png' }],
    textures: [{ uuid: 'texture', image: 'image' }],
    materials: [{ uuid: 'material', type: 'MeshBasicMaterial', map: 'texture', transparent: true }],
    object: { uuid: 'emitter', type: 'ParticleEmitter', name: 'dots', ps },
  });
}

describe('each effect of the gallery', () => {
  // Software drawing is paid for by the pixel.
  const SMALL_PICTURE = '#picture { width: 168px !important; height: 128px !important }';
  visit('?effect=rocket&amount=0', LAPTOP, DRAWN, () =>
    Promise.all([useOddDisplayRate, skipUnwatchedDraws].map((script) => page.addInitScript(script))),
  );
  before(() => page.addStyleTag({ content: SMALL_PICTURE }));

  const PROMISED_COUNTS = { galaxy: 1_000_000, fountain: 200_000 };
  /** In percent, for those that are slow to draw in full. */
  const AMOUNTS = { galaxy: 5, fountain: 5, wisps: 20, portal: 20, dissolve: 25, house: 25, rain: 25 };
  for (const name of EFFECT_NAMES) {
    test(`${name} draws particles, and one picture for one seed and time, beside its source`, async () => {
      const amount = AMOUNTS[name] ?? 100;
      await page.evaluate(() => (window.isUnwatched = true));
      await slide('#amount', amount);
      await choose(name);
      const opensAt = parseFloat(await read('#time'));
      await slide('#scrubber', opensAt - 0.05);
      await page.waitForSelector(DRAWN);
      await playPast(opensAt - 0.05);
      const played = { picture: await picture(), time: await read('#time'), particles: await particles() };
      const inFull = (played.particles * 100) / amount;
      if (PROMISED_COUNTS[name]) assert.ok(Math.abs(inFull / PROMISED_COUNTS[name] - 1) < 0.01);
      assert.ok(Number(await read('#draw-calls')) >= 2);

      // A change of amount builds the show anew, and replays it from the start.
      await slide('#amount', amount);
      assert.equal(await difference(played.picture, await picture()), 0);
      assert.deepEqual([await read('#time'), await particles()], [played.time, played.particles]);
      await slide('#amount', 0);
      await assertDiffer(played.picture, await picture());
      assert.equal(await particles(), 0);

      assert.equal(await read('#alert'), '');
      const source = await readFile(join(ROOT, `www/effects/${name}.ts`), 'utf8');
      assert.equal(`${await read('#imports')}\n\n${await read('#source')}`, source);
    });
  }

  test('past the end of the scrubber, label, thumb and picture keep to one time through a change of seed', async () => {
    await slide('#amount', 100);
    await choose('sparks');
    await slide('#scrubber', 9.95);
    await playPast(10.1);
    const [first, label] = [await picture(), await read('#time')];
    assert.match(label, /^10\.1\d s$/);
    await setSeed('2');
    await assertDiffer(first, await picture());
    await setSeed('1');
    assert.equal(await difference(first, await picture()), 0);
    assert.equal(await read('#time'), label);
    assert.equal(Number(await page.inputValue('#scrubber')), parseFloat(label));
    await slide('#scrubber', 1);
    assert.equal(await read('#time'), '1.00 s');
    await slide('#scrubber', parseFloat(label));
    assert.equal(await difference(first, await picture()), 0);
  });

  test('a long replay says how far it is, and gives way to the next command', async () => {
    await page.$eval('#scrubber', (scrubber) => (scrubber.max = 36_000));
    await slide('#scrubber', 36_000);
    await waitForText('#replay', /^Replaying to 36000\.00 s: \d+%$/);
    await page.click('#restart');
    assert.equal(await read('#time'), '0.00 s');
    assert.equal(await page.isVisible('#replay'), false);
  });

  test('the address holds the effect, the seed and the amount, and a reload shows the same picture', async () => {
    await setSeed('77');
    await slide('#amount', 50);
    await choose('wisps');
    const chosen = await picture();
    const query = Object.fromEntries(new URL(page.url()).searchParams);
    assert.deepEqual(query, { effect: 'wisps', seed: '77', amount: '50' });
    await page.reload();
    await page.addStyleTag({ content: SMALL_PICTURE });
    await page.waitForFunction(() => document.querySelector('#picture canvas')?.width === 168);
    assert.equal(await difference(chosen, await picture()), 0);
  });

  test('a paused picture comes back after a lost context', async () => {
    await choose('torch');
    const intact = await picture();
    await loseContext('#picture canvas');
    assert.equal(await difference(intact, await picture()), 0);
  });
});

describe('the gallery, on a phone', () => {
  visit('?effect=debris&amount=0', PHONE, DRAWN, () => page.addInitScript(allowDeviceLoss));
  const box = (selector) => page.locator(selector).boundingBox();

  for (const [width, height] of [
    [320, 568],
    [568, 320],
    [844, 390],
    [360, 640],
  ]) {
    test(`at ${width} x ${height} the picture and the scrubber are large, and nothing overflows`, async () => {
      await page.setViewportSize({ width, height });
      await assertFitsTheScreen();
      const [stage, scrubber, lastLink] = await Promise.all(
        ['#picture', '#scrubber', 'header nav a:last-child'].map(box),
      );
      assert.ok(stage.height >= height / 2 && stage.width >= width * 0.7, `${stage.width} x ${stage.height}`);
      assert.ok(scrubber.width >= 140, `the scrubber is ${scrubber.width} wide`);
      assert.ok(scrubber.y + scrubber.height <= height, 'the scrubber is on the first screen');
      assert.ok(lastLink.x + lastLink.width <= width);
    });
  }

  test('there is a thumbnail for each effect, the chosen one is in view, and controls take a tap', async () => {
    const thumbnails = await page.$$eval(
      '#gallery img',
      (images) => images.filter((image) => image.naturalWidth).length,
    );
    assert.equal(thumbnails, EFFECT_NAMES.length);
    await choose('debris');
    const chosen = await box('#gallery [aria-current=true]');
    assert.ok(chosen.x >= 0 && chosen.x + chosen.width <= PHONE.viewport.width);
    await page.tap('#restart');
    assert.equal(await read('#time'), '0.00 s');
    await page.tap('#gallery [value=rocket]');
    assert.equal(await read('#title'), 'Rocket');
    assert.match(page.url(), /effect=rocket/);
  });

  test('WebGPU is fetched only when chosen, and draws batches and raw columns as WebGL does', async () => {
    const isFetched = () =>
      page.evaluate(() => performance.getEntriesByType('resource').some(({ name }) => name.includes('webgpu')));
    await slide('#amount', 100);
    await choose('wisps');
    const onWebGL = await picture();
    assert.equal(await isFetched(), false);
    await useBackend('webgpu');
    assert.equal(await isFetched(), true);
    assert.ok(await page.$eval('#picture canvas', (canvas) => canvas.getContext('webgpu') !== null));
    const onWebGPU = await picture();

    await page.fill('#amount', '0');
    const empty = await picture();
    assert.ok((await difference(onWebGL, onWebGPU)) < (await difference(onWebGL, empty)) / 2);
    await choose('galaxy');
    const emptySky = await picture();
    await page.fill('#amount', '5');
    await assertDiffer(emptySky, await picture());
  });

  test('there, the galaxy is simulated on the GPU, which tells its count though it is paused', async () => {
    await page.evaluate(() => {
      const { prototype } = GPUComputePassEncoder;
      const { dispatchWorkgroups } = prototype;
      prototype.dispatchWorkgroups = function (...size) {
        window.hasComputed = true;
        dispatchWorkgroups.apply(this, size);
      };
    });
    await slide('#amount', 5);
    await page.waitForFunction(() => window.hasComputed && document.getElementById('count').textContent === '50,000');
    assert.equal(await page.isChecked('#points'), false);
    assert.equal(await read('#draw-calls'), '6');
  });

  test('a paused picture comes back after a lost WebGPU device', async () => {
    const intact = await picture();
    const canvas = await page.$('#picture canvas');
    await page.evaluate(() => window.loseDevice());
    await page.waitForFunction((old) => !old.isConnected, canvas);
    assert.equal(await difference(intact, await picture()), 0);
  });

  test('the galaxy is as bright on WebGPU as on WebGL', async () => {
    const onWebGPU = await picture();
    await useBackend('webgl');
    const { brightness } = await compare(onWebGPU, await picture());
    assert.ok(Math.abs(brightness - 1) < 0.05, `it is ${brightness} times as bright`);
  });

  test('without WebGPU, the switch says so and goes back', async () => {
    await page.evaluate(() => Object.defineProperty(navigator, 'gpu', { value: undefined }));
    await page.selectOption('#backend', 'webgpu');
    await page.waitForSelector('#backend[aria-busy=false]');
    assert.match(await read('#alert'), /no WebGPU/);
    assert.equal(await page.inputValue('#backend'), 'webgl');
  });
});

describe('the playground, on a laptop', () => {
  visit('?effect=rocket', LAPTOP, DRAWN);

  test('Tab reaches every control', async () => {
    const reached = new Set();
    for (let presses = 0; presses < EFFECT_NAMES.length + 24; presses++) {
      await page.keyboard.press('Tab');
      reached.add(await page.evaluate(() => document.activeElement.id || document.activeElement.value));
    }
    const controls = 'picture pause step restart scrubber seed amount points backend open edit';
    const missed = [...controls.split(' '), ...EFFECT_NAMES].filter((id) => !reached.has(id));
    assert.deepEqual(missed, []);
  });

  test('the scrubber returns to the same picture, and the seed changes it', async () => {
    const opening = await picture();
    await page.fill('#scrubber', '1');
    assert.equal(await read('#time'), '1.00 s');
    await assertDiffer(opening, await picture());
    await page.fill('#scrubber', '3.6');
    assert.equal(await difference(opening, await picture()), 0);
    await setSeed('2');
    await assertDiffer(opening, await picture());
    await setSeed('-5');
    assert.equal(await page.inputValue('#seed'), '0');
  });

  test('the rocket steers toward the pointer', async () => {
    const afterSteps = async (x) => {
      await page.fill('#scrubber', '1');
      await page.mouse.move(x, 200);
      await page.$eval('#step', (button) => Array.from({ length: 8 }, () => button.click()));
      return picture();
    };
    const [toTheLeft, toTheRight] = [await afterSteps(20), await afterSteps(480)];
    await assertDiffer(toTheLeft, toTheRight);
    await slide('#amount', 100);
    assert.equal(await difference(toTheRight, await picture()), 0, 'a replay steers as the visitor did');
  });

  test('keys orbit, restart, step and play', async () => {
    const fromTheFront = await picture();
    await page.press('#picture', 'ArrowLeft');
    await assertDiffer(fromTheFront, await picture());
    await page.keyboard.press('r');
    await page.keyboard.press('.');
    assert.equal(await read('#time'), '0.02 s');
    assert.match(await read('#update-time'), /^\d+\.\d\d ms$/);
    await page.keyboard.press('Space');
    await waitForText('#time', /^(?!0\.[01])/);
    assert.equal(await page.textContent('#pause'), 'Pause');
    await page.keyboard.press('Space');
    assert.equal(await read('#pause'), 'Play');
  });

  test('each effect links to the editor, and a dropped file opens there with its image', async () => {
    await choose('wisps');
    assert.equal(await page.getAttribute('#edit', 'href'), 'editor.html?effect=wisps');
    await drop({ name: 'my dot.png', color: 'lime' }, { name: 'dots.json', text: quarksFile() });
    await waitForText('dd[aria-label=particles]', /^40$/);
    assert.equal(await page.inputValue('[aria-label="Effect name"]'), 'dots');
    assert.doesNotMatch(await page.textContent('#editor'), /could not be loaded/);
  });
});

describe('the race', () => {
  visit('race.html', PHONE, '#start:enabled');

  test('Stop ends it with no verdict', async () => {
    await page.selectOption('#size', '10000');
    await page.tap('#start');
    await page.waitForFunction(() => document.getElementById('progress').value > 0);
    await page.dispatchEvent('#stop', 'click');
    const progress = () => page.$eval('#progress', (bar) => bar.value);
    const stoppedAt = await progress();
    await assertDiffer(await capture('#quarks-picture'));
    assert.equal(await progress(), stoppedAt);
    assert.match(await page.textContent('#verdict'), /^Stopped/);
    assert.ok(await page.isDisabled('#stop'));
  });

  test('a change of size starts it over, both engines draw as many, and the verdict follows from their times', async () => {
    await page.tap('#start');
    await page.selectOption('#size', '2000');
    await page.waitForSelector('#start:enabled');
    for (const engine of ['emberwake', 'quarks']) {
      assert.ok(Math.abs((await count(`#${engine}-count`)) - 2000) < 150);
      await assertDiffer(await capture(`#${engine}-picture`));
    }
    const winner = (await count('#emberwake-time')) <= (await count('#quarks-time')) ? 'Emberwake' : 'three.quarks';
    assert.match(await page.textContent('#verdict'), new RegExp(`^${winner} was [\\d.]+ times as fast with 2,000`));
    await assertFitsTheScreen();
  });
});

describe('the smoothing page', () => {
  visit('smoothing.html', PHONE, '#pause:has-text("Play")');

  test('between two steps, only the smoothed picture moves', async () => {
    await page.selectOption('#rate', '4');
    const both = async () => [await capture('#smooth-picture'), await capture('#stepped-picture')];
    const [smooth, stepped] = await both();
    await assertDiffer(stepped);
    for (let frame = 0; frame < 6; frame++) await page.tap('#next-frame');
    assert.equal(await page.textContent('#fraction'), '+0.40');
    const [smoothLater, steppedLater] = await both();
    await assertDiffer(smooth, smoothLater);
    assert.equal(await difference(stepped, steppedLater), 0);
    await assertFitsTheScreen();
  });

  test('a paused picture comes back after a lost context', async () => {
    const intact = await capture('#smooth-picture');
    await loseContext('#smooth-picture');
    assert.equal(await difference(intact, await capture('#smooth-picture')), 0);
  });
});

describe('a page that cannot start', () => {
  afterEach(() => page.close());
  const blocking = (pattern) => () => page.route(pattern, (route) => route.abort());
  const running = (script) => () => page.addInitScript(script);
  const FAILURES = [
    ['the engine', '', blocking('**/*.wasm'), /^The particle engine did not load\. Check your connection/],
    ['the engine', 'race.html', blocking('**/*.wasm'), /^The particle engine did not load\./],
    ['its scripts', '', blocking('**/*.js'), /^This page did not load\./],
    ['WebAssembly', 'smoothing.html', running('delete window.WebAssembly'), /^This browser cannot run/],
    [
      'WebGL',
      '',
      running(`{
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (kind, options) {
        return kind === '2d' ? getContext.call(this, kind, options) : null;
      };
    }`),
      /^This browser cannot draw 3D graphics\./,
    ],
  ];
  for (const [missing, path, prepare, text] of FAILURES) {
    test(`without ${missing}, ${path || 'index.html'} tells the visitor what to do, and the console why`, async () => {
      await open(path, PHONE, prepare);
      await page.waitForSelector('#alert:not(:empty)');
      assert.match(await page.textContent('#alert'), text);
      assert.doesNotMatch(await page.textContent('#alert'), /wasm|init|http|THREE|Error/);
      assert.notDeepEqual(errors, []);
      assert.doesNotMatch(await page.textContent('header'), /npm install/);
    });
  }
});
