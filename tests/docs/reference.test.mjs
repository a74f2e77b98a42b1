// The reference pages say what the engine does.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect, init } from 'emberwake';
import { proseOf } from './markdown.mjs';

/** The keys that have no default. */
const NEEDS = {
  mesh_surface: { triangles: [0, 0, 0, 1, 0, 0, 0, 1, 0] },
  image: { pixels: [0, 0, 0, 255] },
  curve: {
    points: [
      [0, 0, 0],
      [1, 0, 0],
    ],
  },
  FollowPath: { points: Array(2).fill([0, 0, 0]) },
  VectorField: { vectors: Array(24).fill(0) },
  EmitSubParticleSystem: { subParticleSystem: 'self' },
  Rotation3DOverLife: { angularVelocity: { type: 'RandomQuat' } },
};

await init();
const page = proseOf('docs/effects.md');
const rows = page.split('\n').filter((line) => line.startsWith('| `'));
const cellsOf = (row) => row.split('|').map((cell) => cell.trim());
const namesIn = (cell) => [...cell.matchAll(/`(\w+)`/g)].map(([, name]) => name);
const settled = (description) => new Effect(description).toJSON().emitters[0];
const unmentioned = (names) => names.filter((name) => !page.includes(`\`${name}\``));

/** The types that the engine lists when it refuses one. */
function typesOf(description) {
  try {
    settled(description);
  } catch ({ message }) {
    return message.split('use one of ').at(-1).split(', ');
  }
  return [];
}

test('each emitter key has a row, with the default that the engine uses', () => {
  for (const [key, value] of Object.entries(settled({}))) {
    const row = rows.map(cellsOf).find(([, keys]) => namesIn(keys).includes(key));
    assert.ok(row, `${key} has no row`);
    const literal = /^`(.*)`$/.exec(row[2])?.[1];
    // A scale is stored per axis.
    if (literal) assert.deepEqual(JSON.parse(literal.replaceAll("'", '"')), key === 'scale' ? value[0] : value, key);
  }
});

test('each shape and its keys are described', () => {
  const types = typesOf({ shape: { type: '?' } });
  assert.ok(types.includes('cone'), `the engine listed ${types}`);
  const keys = types.flatMap((type) => Object.keys(settled({ shape: { type, ...NEEDS[type] } }).shape));
  assert.deepEqual(unmentioned([...types, ...keys]), []);
});

test('each behaviour and its keys are described', () => {
  const types = typesOf({ behaviors: [{ type: '?' }] });
  assert.ok(types.includes('Noise'), `the engine listed ${types}`);
  const keys = types
    .filter((type) => type !== 'Script')
    .flatMap((type) => {
      const renderMode = type.endsWith('OverLength') ? 'trail' : 'mesh';
      return Object.keys(settled({ name: 'self', renderMode, behaviors: [{ type, ...NEEDS[type] }] }).behaviors[0]);
    });
  assert.deepEqual(unmentioned([...types, ...keys]), []);
});
