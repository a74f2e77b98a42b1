// Runs test code in Chromium, on each supported version of three.js.
import assert from 'node:assert/strict';
import { after, before, describe } from 'node:test';
import { launchChromium, openPage, pageWithImportMap, serve } from '../../scripts/browser.mjs';

export const VERSIONS = ['three', 'three-oldest'];

/**
 * Declares the tests of `body(run, errors, version)` once per version. `run(work, argument)` calls `work(kit, argument)` in
 * the page, where `kit` is page/kit.mjs, and fails if the page logs an error. `run.noisy` leaves them in `errors`.
 */
export function inBrowser(body, { routes = {}, versions = VERSIONS } = {}) {
  describe('in Chromium', () => {
    let browser, server;
    before(async () => {
      const pages = Object.fromEntries(versions.map((version) => [`/${version}.html`, pageWithImportMap(version)]));
      [browser, server] = await Promise.all([launchChromium(), serve({ routes: { ...pages, ...routes } })]);
    });
    after(async () => {
      await browser?.close();
      server?.close();
    });
    for (const version of versions) {
      describe(version, () => {
        let page;
        const errors = [];
        before(async () => {
          const opened = await openPage(browser, `${server.url}/${version}.html`);
          page = opened.page;
          opened.errors.push = (error) => errors.push(error);
          // WebGPU reports a failed validation as a warning.
          page.on('console', (message) => /\[Invalid |GL_INVALID/.test(message.text()) && errors.push(message.text()));
        });
        after(() => page?.close());
        const noisy = (work, argument) => {
          errors.length = 0;
          const call = `(kit) => kit.tidily(() => (${work})(kit, ${JSON.stringify(argument)}))`;
          return page.evaluate(`import('/tests/browser/page/kit.mjs').then(${call})`);
        };
        const run = async (work, argument) => {
          const result = await noisy(work, argument);
          assert.deepEqual(errors, []);
          return result;
        };
        body(Object.assign(run, { noisy }), errors, version);
      });
    }
  });
}

/** As `inBrowser`, for `body(run, backend, version)`: once per backend, and on the oldest three.js that has WebGL alone. */
export function onEachBackend(body) {
  const versions = [...VERSIONS, 'three-oldest-webgl'];
  inBrowser(
    (run, errors, version) => {
      for (const backend of VERSIONS.includes(version) ? ['webgl', 'webgpu'] : ['webgl']) {
        describe(backend, () => body(run, backend, version));
      }
    },
    { versions },
  );
}

/** Takes a result of `kit.compare`. The allowance is for pixels whose centre lies on the edge of a triangle. */
export function assertAlike({ drawn, differing, worst }) {
  assert.ok(drawn >= 100, `only ${drawn} pixels were drawn`);
  assert.ok(differing <= drawn * 0.01, `${differing} of ${drawn} drawn pixels differ, by up to ${worst}`);
}

export function assertColor(actual, expected, what = 'the pixel') {
  const isClose = expected.every((part, index) => Math.abs(part - actual[index]) <= 2);
  assert.ok(isClose, `${what} is ${actual}, not ${expected}`);
}
