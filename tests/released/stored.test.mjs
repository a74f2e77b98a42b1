// Effects stored as version 1 keep their meaning. Users have files like those in `stored`. Never regenerate them.
//
//   every-key.json      written by toJSON of release 0.1.0: five imported emitters, then those written in code
//   sparse.json         written by hand, with keys missing; sparse-filled.json is what the release made of it
//   *-figures.json      the release's mean figures over 400 seeds, within six standard errors of a mean over 16
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Effect } from 'emberwake';
import { hashAfter, times } from '../support/simulation.mjs';
import { meanFigures } from '../support/statistics.mjs';

const SEEDS = times(16, (index) => index + 1);
const F32_PRECISION = 2 ** -23;

const bytesOf = (name) => readFileSync(new URL(`${name}.json`, import.meta.url));
const jsonOf = (name) => JSON.parse(bytesOf(name));
const open = (name) => Effect.parse(bytesOf(`stored/${name}`));

/** The values of `stored` that `written` lacks or has changed. It may have more keys, but no longer lists. */
function changesIn(written, stored, path = '') {
  const change = [`${path} is ${JSON.stringify(written)}, not ${JSON.stringify(stored)}`];
  if (typeof written !== typeof stored || written?.length !== stored.length) return change;
  if (typeof stored === 'number') return Math.abs(written - stored) <= F32_PRECISION * Math.abs(stored) ? [] : change;
  if (typeof stored !== 'object') return written === stored ? [] : change;
  return Object.keys(stored).flatMap((key) => changesIn(written?.[key], stored[key], `${path}.${key}`));
}

test('the full fixture holds every released key that can be stored', () => {
  const { emitters } = jsonOf('stored/every-key');
  const typedKeysOf = (part) => Object.keys(part).map((key) => `${part.type}.${key}`);
  const held = emitters.flatMap((emitter) => [
    ...Object.keys(emitter),
    ...emitter.emissionBursts.flatMap(Object.keys),
    ...[emitter.shape, ...emitter.behaviors].flatMap(typedKeysOf),
  ]);
  const { declarations } = jsonOf('surface-0.1.0')['.'];
  const released = ['Emitter', 'Burst', 'Shape', 'Behavior'].flatMap((part) => declarations[`${part}Description`]);
  assert.deepEqual(
    released.filter((key) => !held.includes(key) && !key.startsWith('Script.')),
    ['autoDestroy', 'mesh_surface.geometry'],
  );
});

test('a stored effect gives back every value', () => {
  assert.deepEqual(changesIn(open('every-key').toJSON(), jsonOf('stored/every-key')), []);
});

test('a missing key takes the default that the release gave it, with no warning', () => {
  const effect = open('sparse');
  assert.deepEqual(changesIn(effect.toJSON(), jsonOf('stored/sparse')), []);
  assert.deepEqual(changesIn(effect.toJSON(), jsonOf('stored/sparse-filled')), []);
  assert.deepEqual(effect.warnings, []);
});

test('two missing keys mean something else when stored than in code', () => {
  const emitters = [
    { renderMode: 'stretched', behaviors: [{ type: 'EmitSubParticleSystem', subParticleSystem: 'target' }] },
    { name: 'target' },
  ];
  const meaningIn = (effect) => {
    const [parent, target] = effect.toJSON().emitters;
    return { lengthFactor: parent.rendererEmitterSettings.lengthFactor, onlyUsedByOther: target.onlyUsedByOther };
  };
  const stored = Effect.parse({ metadata: { type: 'EmberwakeEffect', version: 1 }, emitters });
  assert.deepEqual(meaningIn(stored), { lengthFactor: 0, onlyUsedByOther: false });
  assert.deepEqual(meaningIn(new Effect(emitters)), { lengthFactor: 2, onlyUsedByOther: true });
});

test('a stored effect may hold the keys that the release accepted and ignored', () => {
  const stored = (emitter) => Effect.parse({ metadata: { type: 'EmberwakeEffect', version: 1 }, emitters: [emitter] });
  const spin = { type: 'RotationOverLife', angularVelocity: 2 };
  const padded = stored({
    version: '3.0',
    autoDestroy: true,
    rendererEmitterSettings: { speedFactor: 1, lengthFactor: 1, startLength: 5, followLocalOrigin: true },
    behaviors: [{ ...spin, dynamic: true }],
  });
  assert.equal(hashAfter(30, padded), hashAfter(30, stored({ behaviors: [spin] })));
});

for (const name of ['every-key', 'sparse']) {
  test(`${name}.json plays with the counts and statistics that the release gave`, () => {
    const released = jsonOf(`stored/${name}-figures`);
    const today = meanFigures(open(name), SEEDS);
    assert.equal(today.length, released.length);
    const strays = released.flatMap(({ emitter, ...figures }, index) =>
      Object.entries(figures).flatMap(([figure, { mean, within }]) => {
        const found = today[index][figure];
        const agrees = mean.every((expected, part) => Math.abs(found[part] - expected) <= within[part]);
        return agrees ? [] : [`emitter ${index} (${emitter}): ${figure} is ${found}, not ${mean} within ${within}`];
      }),
    );
    assert.deepEqual(strays, []);
  });
}
