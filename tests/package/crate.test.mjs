// The Rust crate, as a native user gets it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ROOT } from '../../scripts/toolchain.mjs';
import { run } from './project.mjs';

test('cargo package makes a crate that builds, with the example and without the JavaScript', async () => {
  await run(ROOT, 'cargo', ['package', '--allow-dirty']);
  const files = (await run(ROOT, 'cargo', ['package', '--allow-dirty', '--list'])).replaceAll('\\', '/').split('\n');
  assert.ok(files.includes('examples/fountain.rs'));
  assert.deepEqual(
    files.filter((file) => /\.(ts|m?js|wasm)$/.test(file)),
    [],
  );
});

test("the example's own behaviour ends the drops that land", async () => {
  const printed = await run(ROOT, 'cargo', ['run', '--quiet', '--example', 'fountain']);
  const [drops, top] = /3 s: (\d+) drops, the highest at (.+)/.exec(printed).slice(1).map(Number);
  // Of the 3,000 born, those of about the last second are in the air; at 6 units a second they rise 1.8.
  assert.ok(drops > 900 && drops < 1200, printed);
  assert.ok(top > 1.6 && top < 1.9, printed);
});
