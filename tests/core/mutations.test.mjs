// Whatever is done to a description or a file, it plays with finite values or is refused with a path.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect } from 'emberwake';
import fc from 'fast-check';
import { BUSY, addScenery } from '../support/busy-scene.mjs';
import { hashOf } from '../support/columns.mjs';
import {
  BLACK_TO_WHITE,
  RING,
  burst,
  emitterNode,
  fileOf,
  group,
  interval,
  link,
  ramp,
} from '../support/descriptions.mjs';
import { assertFinite, play, translation } from '../support/simulation.mjs';

const NUMBERS = [0, -0, -1, 0.5, 3, 1e-40, 1e-9, 1e9, 1e16, -1e16, 1e39, NaN, Infinity];
const OTHERS = [
  undefined,
  null,
  true,
  '',
  '2',
  'x',
  [],
  {},
  [1e16, -1e16],
  [0, 0, 0],
  [1e16, 1e16, 1e16],
  ramp(-1e16, 1e16),
  interval(9, -9),
  BLACK_TO_WHITE,
];
const sequencers = [{ range: [0, 0.2], sequencer: { scaleX: 2, position: [0, 1, 0], locations: [[1, 2]] } }];
const MORE = [
  { type: 'ChangeEmitDirection', angle: 0.3 },
  { type: 'ColorBySpeed', color: BLACK_TO_WHITE, speedRange: [0, 2] },
  { type: 'RotationBySpeed', angularVelocity: ramp(0, 2), speedRange: [0, 2] },
  { type: 'Noise', frequency: 2, power: 1, positionAmount: 1, rotationAmount: 1 },
  { type: 'ApplySequences', delay: 0.01, sequencers },
  { type: 'InheritVelocity', multiplier: 1 },
];
const SHAPES = [
  { ...RING, arc: 3, spread: 0.1, speed: 1 },
  { type: 'rectangle', width: 1, height: 2, thickness: 0.5, mode: 2 },
  { type: 'box', width: 1, height: 2, depth: 3, emitFrom: 1, boxThickness: 0.1 },
  { type: 'mesh_surface', triangles: [0, 0, 0, 1, 0, 0, 0, 1, 0] },
];
const DESCRIPTION = [
  ...BUSY.map((emitter) => ({
    ...emitter,
    prewarm: false,
    ...(emitter.name === 'rockets' && { startLife: [0.05, 0.2] }),
  })),
  ...SHAPES.map((shape, index) =>
    burst(3, { shape, scale: [1, 2, 1], worldSpace: index > 1, renderMode: index, behaviors: MORE }),
  ),
];
const nodes = DESCRIPTION.map(({ name, ...ps }, index) => {
  const behaviors = ps.behaviors.map((item) =>
    item.subParticleSystem ? link(`${item.subParticleSystem}-id`, 0) : item,
  );
  return emitterNode(name ?? `e${index}`, { ...ps, behaviors }, { matrix: translation(index) });
});
const animationData = [{ type: 'ps', targetUUID: 'smoke-id', startTime: 0.05, duration: 0.1 }];
const FILE = fileOf(group(nodes, { type: 'QuarksPrefab', animationData, rotation: [0, 1, 0, 'YXZ'] }));

const pathsIn = (value, path = []) =>
  typeof value === 'object' && value
    ? Object.entries(value).flatMap(([key, item]) => [[...path, key], ...pathsIn(item, [...path, key])])
    : [];
const valueAt = (root, path) => path.reduce((value, key) => value?.[key], root);

/** Half the cases change numbers only, so that most of those get as far as playing. */
function mutationsOf(original) {
  const text = JSON.stringify(original);
  const paths = pathsIn(original);
  const edits = (places, values, maxLength) =>
    fc.array(fc.tuple(fc.constantFrom(...places), fc.constantFrom(...values)), { minLength: 1, maxLength });
  const numeric = paths.filter((path) => typeof valueAt(original, path) === 'number');
  return fc
    .oneof(edits(paths, [...NUMBERS, ...OTHERS], 3), edits(numeric, NUMBERS.slice(0, -3), 10))
    .map((changes) => ({
      changes,
      build() {
        const copy = JSON.parse(text);
        for (const [path, value] of changes) {
          const parent = valueAt(copy, path.slice(0, -1));
          if (typeof parent === 'object' && parent) parent[path.at(-1)] = structuredClone(value);
        }
        return copy;
      },
    }));
}

function finiteHash(effect) {
  const { world, instance, step } = play(effect, { maxParticles: 300 });
  addScenery(world);
  for (let round = 0; round < 4; round++) {
    instance.setMatrix(translation(round));
    assertFinite(step(4).instance);
  }
  const hash = hashOf(instance);
  world.dispose();
  return hash;
}

const sources = {
  description: [DESCRIPTION, (description) => new Effect(description)],
  file: [FILE, Effect.parse],
  'stored effect': [new Effect(DESCRIPTION).toJSON(), Effect.parse],
};
for (const [name, [original, read]] of Object.entries(sources)) {
  test(`a mutated ${name} plays finite and stores bit for bit, or is refused with a path`, () => {
    const tally = { played: 0, refused: 0 };
    const holds = ({ build }) => {
      let effect;
      try {
        effect = read(build());
      } catch (error) {
        assert.equal(error.constructor, Error);
        assert.match(
          error.message,
          /^(\[\d+\]|".*"|emitters|metadata|timelineDuration|the number of|the depth of).* is .+; .+/s,
        );
        tally.refused++;
        return;
      }
      assert.equal(finiteHash(Effect.parse(JSON.stringify(effect))), finiteHash(effect));
      tally.played++;
    };
    fc.assert(fc.property(mutationsOf(original), holds), { seed: 1, numRuns: 200, endOnFailure: true });
    assert.ok(tally.played > 50 && tally.refused > 10, JSON.stringify(tally));
  });
}
