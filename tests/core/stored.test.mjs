import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Effect } from 'emberwake';
import { BUSY } from '../support/busy-scene.mjs';
import { burst, interval, link, quarksFile, ramp } from '../support/descriptions.mjs';
import { assertNear, hashAfter, particlesAfter } from '../support/simulation.mjs';

const quirks = [
  { type: 'SizeBySpeed', size: ramp(1, 2), speedRange: interval(0, 3) },
  { type: 'OrbitOverLife' },
  link('a-id', 0),
];
const effects = {
  written: new Effect(BUSY),
  imported: Effect.parse(
    quarksFile(burst(2), burst(5, { shape: { type: 'cone' }, startLife: interval(0.1, 2), behaviors: quirks })),
  ),
};
for (const [name, effect] of Object.entries(effects)) {
  test(`toJSON of an effect that was ${name} reads back to the same bits and the same JSON`, () => {
    const again = Effect.parse(JSON.stringify(effect));
    assert.equal(hashAfter(90, again), hashAfter(90, effect));
    assert.deepEqual(again.toJSON(), effect.toJSON());
  });
}

// Users have files like this one. Never regenerate it.
test('an effect stored as version 1 always opens', () => {
  const effect = Effect.parse(readFileSync(new URL('stored-version-1.json', import.meta.url)));
  const particles = particlesAfter(60, effect);
  assertNear([particles.length, particles[0].velocity, particles[0].size[0]], [4, [1, -10, 0], 1 + 59 / 120]);
  assert.deepEqual(effect.warnings, []);
});

test('a later version and a script are refused', () => {
  assert.throws(
    () => Effect.parse({ metadata: { type: 'EmberwakeEffect', version: 2 } }),
    /metadata.version is 2; .*update emberwake/,
  );
  assert.throws(() => new Effect({ behaviors: [() => {}] }).toJSON(), /JSON cannot hold code/);
});
