// Whatever the schema has either runs on the GPU, in a case that compares it with the CPU, or is refused by name.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Effect, init } from 'emberwake';
import { REFUSED_BEHAVIORS, TWINS } from '../../dist/compute/wgsl/behaviors.js';
import { COLORS, ROTATIONS, VALUES } from '../../dist/compute/wgsl/generators.js';
import { SHAPES } from '../../dist/compute/wgsl/shapes.js';
import { GPU_CASES } from '../support/gpu-cases.mjs';

await init();

const { definitions } = JSON.parse(readFileSync(new URL(import.meta.resolve('emberwake/schema.json')), 'utf8'));
/** The core turns these into plain numbers and lists. */
const SHORTHANDS = ['ConstantValue', 'IntervalValue'];
/** These are ignored, or become other keys before the core sees them. */
const UNSETTLED_KEYS = ['type', 'dynamic', 'geometry', 'image', 'curve'];

/** The keys of each type of a union. */
function typesOf(union) {
  const resolve = (node) => (node.$ref ? definitions[node.$ref.split('/').at(-1)] : node);
  const variants = (definitions[union].oneOf ?? definitions[union].anyOf).map(resolve);
  return variants.map(({ properties }) => [properties.type.const, Object.keys(properties)]);
}

/** By type: the keys that some case gives it. */
function givenKeys(cases) {
  const given = new Map();
  const note = (_, value) => {
    if (value?.type) given.set(value.type, [...(given.get(value.type) ?? []), ...Object.keys(value)]);
    return value;
  };
  JSON.stringify(cases, note);
  return given;
}

function gapsIn(union, twins, cases = GPU_CASES) {
  const given = givenKeys(cases);
  return typesOf(union).flatMap(([type, keys]) => {
    if (type in REFUSED_BEHAVIORS || SHORTHANDS.includes(type)) return [];
    if (!(type in twins)) return [`${type} has neither a twin nor a refusal in js/compute/wgsl`];
    const untried = keys.filter((key) => !UNSETTLED_KEYS.includes(key) && !given.get(type)?.includes(key));
    return given.has(type) ? untried.map((key) => `${type}.${key} is in no case`) : [`${type} is in no case`];
  });
}

const UNIONS = {
  'behaviour-object': TWINS,
  'shape-object': SHAPES,
  'value-object': VALUES,
  'colour-object': COLORS,
  'rotation-object': ROTATIONS,
};

for (const [union, twins] of Object.entries(UNIONS)) {
  test(`every ${union.split('-')[0]} has a twin with all its keys in tests/support/gpu-cases.mjs, or a refusal`, () => {
    assert.deepEqual(gapsIn(union, twins), []);
  });
}

test('a behaviour without a twin is found, and so is one without a case', () => {
  const { Drag, ...others } = TWINS;
  assert.deepEqual(gapsIn('behaviour-object', others), ['Drag has neither a twin nor a refusal in js/compute/wgsl']);
  const cases = GPU_CASES.filter(({ name }) => name !== 'Drag');
  assert.deepEqual(gapsIn('behaviour-object', TWINS, cases), ['Drag is in no case']);
});

test('no case has a key that does nothing', () => {
  for (const { name, emitters } of GPU_CASES) assert.deepEqual(new Effect(emitters).warnings, [], name);
});
