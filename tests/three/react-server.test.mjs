// emberwake/react where there is no browser and no wasm.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Canvas } from '@react-three/fiber';
import { Effect, World } from 'emberwake';
import { ParticleEffect, ParticleProvider } from 'emberwake/react';
import { StrictMode, createElement as h } from 'react';
import { renderToString } from 'react-dom/server';

test('server rendering gives the canvas, and loads and plays nothing', async (t) => {
  const fetch = t.mock.method(globalThis, 'fetch', () => Promise.reject(new Error('no network')));
  const effects = [new Effect(), 'boom.json'].map((effect, key) => h(ParticleEffect, { key, effect }));
  const provider = h(ParticleProvider, null, effects);
  assert.match(renderToString(h(StrictMode, null, h(Canvas, null, provider))), /<canvas/);
  assert.equal(renderToString(provider), '');
  await new Promise((done) => setTimeout(done, 100));
  assert.equal(fetch.mock.callCount(), 0);
  assert.throws(() => new World(), /init\(\)/);
});
