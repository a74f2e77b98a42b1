// A panic leaves the wasm module unusable, so this test has a process to itself.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { World, init } from 'emberwake';

test('a panic throws and logs its message and place', async (t) => {
  await init();
  const logged = t.mock.method(console, 'error', () => {});
  const message = /^Emberwake has a bug, and panicked at src[/\\]wasm[/\\]drawing\.rs:\d+:\d+:\nno such draw list$/;
  // No public call can panic, so this breaks a rule of the boundary.
  assert.throws(() => new World().engine.raw.fill(99), { message });
  assert.match(logged.mock.calls[0].arguments[0], message);
});
