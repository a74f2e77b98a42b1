// The order matters here: wasm is not loaded until the third test.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Effect, IntervalValue, ParticleStore, World, init } from 'emberwake';

const early = new Effect({ startLife: new IntervalValue(1, 2) });
const earlyTypo = new Effect({ startLive: 1 });

test('use before init() says what to do', () => {
  for (const use of [() => new World(), () => new ParticleStore(), () => early.warnings])
    assert.throws(use, /call `await init\(\)` first/);
});

test('init() explains missing SIMD, a missing file and bytes that are not wasm', async (context) => {
  await assert.rejects(
    init(new URL('missing.wasm', import.meta.url)),
    /could not load its wasm from .*missing\.wasm.*pass its URL or bytes/,
  );
  await assert.rejects(init(new Uint8Array(8)), /could not load its wasm from the given source/);
  context.mock.method(WebAssembly, 'validate', () => false);
  await assert.rejects(init(), /needs WebAssembly SIMD; use Chrome/);
});

test('init() works after a failure and is repeatable; early effects are validated at their first play', async () => {
  await init(new WebAssembly.Module(readFileSync(new URL(import.meta.resolve('emberwake/emberwake.wasm')))));
  const world = new World();
  world.play(early);
  await init();
  world.update(2 / 60);
  assert.equal(world.count, 1);
  assert.throws(() => world.play(earlyTypo), /startLive is not a known key; did you mean "startLife"\?/);
});
