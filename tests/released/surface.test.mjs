// Today's build offers at least what release 0.1.0 did.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { ROOT } from '../../scripts/toolchain.mjs';
import { surfaceOf } from './surface.mjs';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');

// What `surfaceOf` gave for the release. Programs depend on every line of it. Never regenerate it.
const released = JSON.parse(read('surface-0.1.0.json'));
const today = await surfaceOf(ROOT);

const promisesOf = ({ values, declarations }) => [
  ...values.map((name) => `the value ${name}`),
  ...Object.entries(declarations).flatMap(([name, members]) => [
    name,
    ...members.map((member) => `${name}: ${member}`),
  ]),
];

for (const [entry, offered] of Object.entries(released)) {
  const specifier = entry.replace('.', 'emberwake');
  test(`${specifier} resolves, with every released export and member`, () => {
    assert.ok(existsSync(createRequire(import.meta.url).resolve(specifier)));
    const kept = new Set(promisesOf(today[entry]));
    const lost = promisesOf(offered).filter((promise) => !kept.has(promise));
    assert.deepEqual(lost, []);
  });
}

test('the released program names every released export and member', () => {
  const wordsIn = (text) => text.match(/\w+/g);
  const sources = readdirSync(new URL('program', import.meta.url)).map((name) => read(`program/${name}`));
  const used = new Set(['static', ...sources.flatMap(wordsIn)]);
  const names = Object.values(released).flatMap(({ declarations }) => Object.entries(declarations).flat(2));
  const unused = new Set(names.flatMap(wordsIn).filter((word) => !used.has(word)));
  assert.deepEqual([...unused], []);
});
