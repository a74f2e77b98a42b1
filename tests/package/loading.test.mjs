// How the installed package loads its wasm in a browser, and what it says when it cannot.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { launchChromium, openPage, serve } from '../../scripts/browser.mjs';
import { threeProject } from './project.mjs';

const DIST = '/node_modules/emberwake/dist';
const WASM = `${DIST}/core/emberwake.wasm`;
const imports = {
  emberwake: `${DIST}/core/index.js`,
  'emberwake/three': `${DIST}/three/index.js`,
  'emberwake/webgpu': `${DIST}/webgpu/index.js`,
  three: '/node_modules/three/build/three.module.js',
  'three/webgpu': '/node_modules/three/build/three.webgpu.js',
  'three/tsl': '/node_modules/three/build/three.tsl.js',
};

let browser, root, wasm;
before(async () => {
  root = await threeProject({
    'index.html': `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>`,
  });
  wasm = readFileSync(join(root, WASM));
  browser = await launchChromium();
});
after(() => browser.close());

/** Opens an empty page. Its requests for the wasm use up `answers` in turn: a status, a MIME type and a body. */
async function visit(t, answers) {
  const answer = (_request, response) => {
    const [status, type, body] = answers.shift() ?? [500, 'text/plain', 'one request too many'];
    response.writeHead(status, { 'content-type': type, 'cache-control': 'no-store' }).end(body);
  };
  const server = await serve({
    root,
    routes: {
      [WASM]: answer,
      '/good.wasm': wasm,
      '/never.wasm': () => {},
      '/empty.wasm': Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0),
    },
  });
  t.after(() => server.close());
  const { page } = await openPage(browser, server.url);
  t.after(() => page.close());
  return { page, url: server.url + WASM };
}

/** Runs in the page: the count of a burst of 7, or the message with which `init` failed. */
async function burst() {
  const { Effect, World, init } = await import('emberwake');
  try {
    await init();
  } catch (error) {
    return error.message;
  }
  const world = new World();
  world.play(new Effect({ emissionOverTime: 0, emissionBursts: [{ count: 7 }] }));
  world.update(1 / 60);
  return world.count;
}

test('the wasm loads under a wrong MIME type, and only once', async (t) => {
  const { page } = await visit(t, [[200, 'text/plain', wasm]]);
  assert.equal(await page.evaluate(burst), 7);
  assert.equal(await page.evaluate(burst), 7);
});

for (const [fault, answer, reason] of [
  ['a 404', [404, 'text/plain', 'Not found'], /answered 404/],
  ['an HTML page', [200, 'text/html', '<!doctype html><title>Home</title>'], /a page or text, not wasm/],
]) {
  test(`${fault} gives an error that names the URL, and init can be tried again`, async (t) => {
    const { page, url } = await visit(t, [answer, [200, 'application/wasm', wasm]]);
    const message = await page.evaluate(burst);
    assert.match(message, reason);
    assert.ok(message.includes(url), message);
    assert.equal(await page.evaluate(burst), 7);
  });
}

for (const [name, sources, outcomes, answers = []] of [
  ['a good source after a missing one', ['/none.wasm', '/good.wasm'], [undefined, true]],
  ['a good source after one that never comes', ['/never.wasm', '/good.wasm'], [undefined, true]],
  ['a good source after the wasm of something else', ['/empty.wasm', '/good.wasm'], [undefined, true]],
  ['a missing source after a good one', ['/good.wasm', '/none.wasm'], [true, true]],
  ['the default, which is missing, before a good source', [undefined, '/good.wasm'], [true, true]],
  ['the default after a missing source', ['/none.wasm', undefined], [false, true], [[200, 'application/wasm']]],
]) {
  test(`init loads with ${name}`, async (t) => {
    const { page } = await visit(
      t,
      answers.map((head) => [...head, wasm]),
    );
    const seen = await page.evaluate(
      async ([given, expected]) => {
        const { init } = await import('emberwake');
        const calls = given.map((source) =>
          init(source).then(
            () => true,
            () => false,
          ),
        );
        // Whether the loser of a race fails before the winner has loaded is up to the network.
        return Promise.all(calls.map((call, index) => (expected[index] === undefined ? undefined : call)));
      },
      [sources, outcomes],
    );
    assert.deepEqual([seen, await page.evaluate(burst)], [outcomes, 7]);
  });
}

test('of two good sources one starts, and the default is not fetched beside them', async (t) => {
  const { page } = await visit(t, []);
  const seen = await page.evaluate(async () => {
    const { init } = await import('emberwake');
    const { instantiate } = WebAssembly;
    let started = 0;
    WebAssembly.instantiate = (...parts) => (started++, instantiate(...parts));
    const bytes = await (await fetch('/good.wasm')).arrayBuffer();
    const fetched = [];
    window.fetch = (url) => Promise.reject(fetched.push(url));
    await Promise.all([init(bytes), init(bytes.slice()), init()]);
    await new Promise((done) => setTimeout(done, 300));
    return { started, fetched };
  });
  assert.deepEqual(seen, { started: 1, fetched: [] });
});

test('a policy that forbids wasm gives an error that names the missing permission', async (t) => {
  const headers = { 'content-security-policy': "script-src 'self' 'unsafe-inline'" };
  const server = await serve({ root, headers });
  t.after(() => server.close());
  const { page } = await openPage(browser, server.url);
  t.after(() => page.close());
  assert.match(await page.evaluate(burst), /could not load its wasm.*unsafe-eval/s);
});

for (const [feature, type] of Object.entries({ SIMD: 0x7b, 'reference types': 0x6f })) {
  test(`a browser without ${feature} is told which browsers will do`, async (t) => {
    const { page } = await visit(t, [[200, 'application/wasm', wasm]]);
    await page.evaluate((unknown) => {
      const { validate } = WebAssembly;
      WebAssembly.validate = (bytes) => !bytes.includes(unknown) && validate(bytes);
    }, type);
    assert.match(await page.evaluate(burst), /needs WebAssembly SIMD.*Chrome.*Firefox.*Safari/);
  });
}

test('use before init says to call it', async (t) => {
  const { page } = await visit(t, []);
  const messages = await page.evaluate(async () => {
    const { ParticleStore, World } = await import('emberwake');
    const { ParticleRenderer } = await import('emberwake/three');
    return [World, ParticleStore, ParticleRenderer].map((Class) => {
      try {
        return `made ${new Class()}`;
      } catch (error) {
        return error.message;
      }
    });
  });
  for (const message of messages) assert.match(message, /call `await init\(\)` first/);
});

test('importing fetches no wasm, logs nothing and adds no globals', async (t) => {
  const { page } = await visit(t, []);
  const globals = () => page.evaluate(() => Object.getOwnPropertyNames(window));
  const load = (names) => page.evaluate((list) => Promise.all(list.map((name) => import(name))).then(() => {}), names);
  await load(['three', 'three/webgpu', 'three/tsl']);
  const earlier = await globals();
  const noise = [];
  page.on('console', (message) => noise.push(message.text()));
  page.on('request', (request) => request.url().endsWith('.js') || noise.push(request.url()));
  await load(['emberwake', 'emberwake/three', 'emberwake/webgpu']);
  assert.deepEqual(await globals(), earlier);
  assert.deepEqual(
    noise.filter((line) => !line.endsWith('/favicon.ico')),
    [],
  );
});
