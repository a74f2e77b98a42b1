import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { after, test } from 'node:test';
import * as emberwake from 'emberwake';
import { launchChromium, serve } from '../../scripts/browser.mjs';
import { browserTool, findWebKit } from '../../scripts/toolchain.mjs';
import { runBusyScene } from '../support/busy-scene.mjs';
import { QUIET_PREFS } from './firefox.mjs';

const STEPS = 600;
const PAGE = `<!doctype html><script type="module">
  let report;
  try {
    const emberwake = await import('/dist/core/index.js');
    const { runBusyScene } = await import('/tests/support/busy-scene.mjs');
    await emberwake.init();
    report = runBusyScene(emberwake, ${STEPS});
  } catch (error) {
    report = { error: String(error) };
  }
  await fetch('/report', { method: 'POST', body: JSON.stringify(report) });
</script>`;

const webKit = findWebKit();

await emberwake.init();
const inNode = runBusyScene(emberwake, STEPS);
const reports = new EventEmitter();
const server = await serve({
  routes: {
    '/scene.html': PAGE,
    '/report': async (request, response) => {
      reports.emit('report', await json(request));
      response.end();
    },
  },
});
after(() => server.close());

test('the scene is busy, and its hash depends on the seed', () => {
  assert.ok(inNode.counts.every((count) => count > 20) && inNode.collisions > 100, JSON.stringify(inNode));
  assert.notEqual(runBusyScene(emberwake, STEPS, 12).hash, inNode.hash);
});

test('Chromium computes the same bits as Node', { timeout: 180_000 }, async (context) => {
  const browser = await launchChromium();
  context.after(() => browser.close());
  const page = await browser.newPage();
  const [[report]] = await Promise.all([once(reports, 'report'), page.goto(`${server.url}/scene.html`)]);
  assert.deepEqual(report, inNode);
});

test('Firefox computes the same bits as Node', { timeout: 180_000 }, async (context) => {
  const profile = mkdtempSync(join(tmpdir(), 'emberwake-firefox-'));
  const prefs = Object.entries(QUIET_PREFS).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`);
  writeFileSync(join(profile, 'user.js'), prefs.join('\n'));
  const options = ['--headless', '--no-remote', '--profile', profile, `${server.url}/scene.html`];
  const firefox = spawn(browserTool('firefox'), options, { stdio: 'ignore' });
  const exited = once(firefox, 'exit');
  context.after(async () => {
    firefox.kill();
    await exited;
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  });
  const [report] = await Promise.race([once(reports, 'report'), exited.then(([code]) => [{ exitCode: code }])]);
  assert.deepEqual(report, inNode);
});

// Safari's engine, in WebKitGTK's own small browser. It has no headless mode, so it gets a virtual screen.
test(
  'WebKit computes the same bits as Node',
  { timeout: 180_000, skip: !webKit && 'WebKitGTK or Xvfb is missing' },
  async (context) => {
    const home = mkdtempSync(join(tmpdir(), 'emberwake-webkit-'));
    const env = { ...process.env, HOME: home, NO_AT_BRIDGE: '1' };
    const options = ['--auto-servernum', webKit, `${server.url}/scene.html`];
    const screen = spawn('xvfb-run', options, { stdio: 'ignore', env, detached: true });
    const exited = once(screen, 'exit');
    context.after(async () => {
      // The whole group: the script, its screen and the browser.
      if (screen.exitCode === null) process.kill(-screen.pid);
      await exited;
      rmSync(home, { recursive: true, force: true, maxRetries: 10 });
    });
    const [report] = await Promise.race([once(reports, 'report'), exited.then(([code]) => [{ exitCode: code }])]);
    assert.deepEqual(report, inNode);
  },
);
