// The manual's tables of attributes and looks say what the engine gives.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect, World, init } from 'emberwake';
import { proseOf } from './markdown.mjs';

await init();
const page = proseOf('docs/draw-list.md');

test('each attribute has a row, with its size', () => {
  const list = new World().createDrawList();
  const { looks } = new Effect(['stretched', 'mesh', 'trail', 'blade'].map((renderMode) => ({ renderMode })));
  const layouts = looks.map((look) => list.addBatch(look, { progress: true }).layout);
  const sizes = layouts.flatMap(({ attributes }) => Object.entries(attributes).map(([name, { size }]) => [name, size]));
  const rows = [...page.matchAll(/^\| `(\w+)` +\| (\d) /gm)].map(([, name, size]) => [name, Number(size)]);
  assert.deepEqual(Object.fromEntries(rows), Object.fromEntries(sizes));
});

test('each key of a look is named', () => {
  const unnamed = Object.keys(new Effect().looks[0]).filter((key) => !page.includes(`\`${key}\``));
  assert.deepEqual(unnamed, []);
});
