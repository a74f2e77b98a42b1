// A local file server and a headless Chromium, for the browser tests and the benchmarks.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, normalize } from 'node:path';
import { chromium } from 'playwright-core';
import { CHROMIUM_QUIET, SOFTWARE_GPU } from './chromium-flags.mjs';
import { ROOT, browserTool } from './toolchain.mjs';

const TYPES = {
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.html': 'text/html',
  '.css': 'text/css',
  '.json': 'application/json',
  '.wasm': 'application/wasm',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
};

export function launchChromium(extraArguments = [], gpu = SOFTWARE_GPU) {
  return chromium.launch({
    executablePath: browserTool('chromium'),
    args: [...CHROMIUM_QUIET, ...gpu, ...extraArguments],
  });
}

/**
 * Serves a folder on a free local port. `routes` maps a path to a body, or to `(request, response) => …`.
 * `headers` go on every answer.
 */
export async function serve({ root = ROOT, routes = {}, headers = {} } = {}) {
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url, 'http://localhost').pathname);
    const route = Object.hasOwn(routes, path) ? routes[path] : undefined;
    if (typeof route === 'function') return route(request, response);
    const file = normalize(path.endsWith('/') ? `${path}index.html` : path);
    const body = route ?? (await readFile(join(root, file)).catch(() => undefined));
    const status = body !== undefined ? 200 : path === '/favicon.ico' ? 204 : 404;
    response.writeHead(status, { 'content-type': TYPES[extname(file)] ?? 'application/octet-stream', ...headers });
    response.end(body);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** An empty page on which the built package and its dev dependencies resolve. `three` names a folder in node_modules. */
export function pageWithImportMap(three = 'three') {
  const imports = {
    emberwake: '/dist/core/index.js',
    'emberwake/babylon': '/dist/babylon/index.js',
    'emberwake/compute': '/dist/compute/index.js',
    'emberwake/inline': '/dist/inline/index.js',
    'emberwake/quarks': '/dist/quarks/index.js',
    'emberwake/three': '/dist/three/index.js',
    'emberwake/webgpu': '/dist/webgpu/index.js',
    three: `/node_modules/${three}/build/three.module.js`,
    'three/webgpu': `/node_modules/${three}/build/three.webgpu.js`,
    'three/tsl': `/node_modules/${three}/build/three.tsl.js`,
    'three/addons/': `/node_modules/${three}/examples/jsm/`,
    'three.quarks': '/node_modules/three.quarks/dist/three.quarks.esm.js',
    'quarks.core': '/node_modules/quarks.core/dist/quarks.core.esm.js',
  };
  return `<!doctype html><meta charset="utf-8"><script type="importmap">${JSON.stringify({ imports })}</script><body style="margin:0">`;
}

/** Opens a page, and gathers its uncaught errors and console errors in `errors`. */
export async function openPage(browser, url, options) {
  const page = await browser.newPage(options);
  const errors = [];
  page.on('pageerror', (error) => errors.push(String(error)));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.goto(url);
  return { page, errors };
}
