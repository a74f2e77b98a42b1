// The keys of the materials page, short of drawing: records, batches, storing and complaints.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Bezier, Effect, PiecewiseBezier } from 'emberwake';
import { DataTexture, MeshStandardMaterial, RepeatWrapping, ShaderMaterial } from 'three';
import { STEP, batchesOf, drawn, setUp, still } from './support.mjs';

const texel = (...bytes) =>
  Object.assign(new DataTexture(Uint8Array.from(bytes)), { wrapS: RepeatWrapping, wrapT: RepeatWrapping });
const line = (from, to) => new PiecewiseBezier([[new Bezier(from, (2 * from + to) / 3, (from + 2 * to) / 3, to), 0]]);
const distinct = (particles, name) => [...new Set(drawn(particles, name).map(([number]) => number.toFixed(3)))];

for (const renderMode of ['billboard', 'mesh', 'trail']) {
  test(`${renderMode}: records carry the values of the frame's own moment, sorted or not`, (t) => {
    for (const [count, sort] of [
      [3, false],
      [300, true],
      [5000, false],
    ]) {
      const { particles, advance } = setUp(t, { sort });
      const customData = { heat: line(0, 10), a: 1, b: 2, c: 3, last: [5, 6] };
      const moving = { emissionBursts: [{ count }], startLife: 2, startSpeed: 1, renderMode };
      particles.play(new Effect(still({ ...moving, customData, dissolve: { amount: line(1, 0) } })));
      advance(11);
      advance(1, STEP * 1.3);
      const names = ['particleTime', 'particleAge', 'heat', 'c', 'particleDissolve'];
      assert.deepEqual(
        names.map((name) => distinct(particles, name).join()),
        ['0.205', '0.205', '1.025', '3.000', (1 - 0.1025).toFixed(3)],
      );
      const rolls = distinct(particles, 'last').map(Number);
      assert.ok(rolls.length >= 3 && rolls.length <= count && rolls.every((roll) => roll >= 5 && roll <= 6));
    }
  });
}

test('only what needs the time or a value has longer records', (t) => {
  const map = texel(1, 2, 3, 4);
  const strideOf = (description) => {
    const { particles } = setUp(t);
    particles.play(new Effect({ material: { map }, ...description }));
    return batchesOf(particles)[0].geometry.attributes.particleColor.data.stride;
  };
  const plain = [{}, { uv: { tiling: [2, 2] }, dissolve: { map }, rim: {}, lit: true, light: {}, refraction: {} }];
  assert.deepEqual([...plain, { uv: { scroll: [1, 0] } }, { customData: { heat: 1 } }].map(strideOf), [12, 12, 16, 20]);
});

test('effects share a batch unless a setting or a texture differs', (t) => {
  const { particles } = setUp(t);
  const map = texel(1, 2, 3, 4);
  const play = (dissolve) => (particles.play(new Effect({ dissolve })), batchesOf(particles).length);
  const dissolves = [
    { map, amount: 0.1 },
    { map, amount: line(0, 1) },
    { map },
    { map, softness: 1 },
    { map: texel(1, 2, 3, 4) },
  ];
  assert.deepEqual(dissolves.map(play), [1, 1, 2, 3, 4]);
});

test('every key and texture is stored, and stored again the same', (t) => {
  const [map, other] = [texel(1, 2, 3, 4), texel(5, 6, 7, 8)];
  const effect = new Effect({
    uv: { scroll: [1, 2] },
    uvDistortion: { map },
    colorRamp: { map: other, from: 'g' },
    dissolve: { map, amount: line(0, 1), edgeColor: '#f00' },
    intensity: 3,
    rim: { mode: 'mix' },
    cameraFade: {},
    refraction: { map },
    customData: { heat: [1, 2] },
    lit: { normalMap: other },
    sixWay: { positiveMap: map, negativeMap: other },
    light: { intensity: 2 },
  });
  assert.equal(effect.looks[0].dissolve.map, map);
  const stored = effect.toJSON();
  const back = Effect.parse(JSON.stringify(stored));
  assert.deepEqual(back.toJSON(), stored);
  assert.deepEqual(
    stored.images.map(({ url }) => url.data.join()),
    ['1,2,3,4', '5,6,7,8'],
  );
  const { sixWay, receiveShadow } = back.looks[0];
  assert.deepEqual([sixWay.positiveMap, sixWay.negativeMap, receiveShadow], [map.uuid, other.uuid, true]);
  setUp(t).particles.play(back);
  assert.deepEqual(back.warnings, []);
  stored.textures.pop();
  const lacking = Effect.parse(stored);
  setUp(t).particles.play(lacking);
  assert.match(lacking.warnings[0], /^The texture .+ is missing$/);
});

test('bad input is refused by name', (t) => {
  const { particles } = setUp(t);
  const many = Object.fromEntries([...'abcdefghi'].map((name) => [name, 1]));
  const faults = [
    [{ dissolve: { map: 'noise.png' } }, /dissolve\.map is "noise\.png"; use a Texture/],
    [{ dissolve: { map: {} } }, /dissolve\.map is .*; use a Texture/],
    [{ dissolve: { maskMap: texel(0, 0, 0, 0) } }, /dissolve\.maskMap is not a known key/],
    [{ lit: 1 }, /lit is 1/],
    [{ lit: { roundness: 2 } }, /lit\.roundness is 2; use a number from 0 to 1/],
    [{ light: { intensity: -1 } }, /light\.intensity is -1/],
    [{ customData: { 'a b': 1 } }, /customData\.a b is no name for an attribute/],
    [{ customData: { position: 1 } }, /customData\.position is no name/],
    [{ customData: many }, /customData .*8/],
  ];
  for (const [description, message] of faults) assert.throws(() => particles.play(new Effect(description)), message);
  assert.equal(particles.children.length, 0);
});

test('a key that can take no effect gets a warning', (t) => {
  const { particles } = setUp(t);
  const idle = [
    [{ material: new ShaderMaterial(), rim: {}, lit: true }, /without rim, lit: your own shader/],
    [{ material: new MeshStandardMaterial(), renderMode: 'mesh', refraction: {} }, /without refraction/],
    [{ sixWay: { positiveMap: texel(0, 0, 0, 0) } }, /without sixWay: give it both maps/],
    [{ uv: { tiling: [2, 2] } }, /without uv: give the material a map/],
    [{ uvDistortion: {} }, /without uvDistortion/],
    [{ colorRamp: {} }, /without colorRamp/],
    [{ dissolve: { map: new DataTexture(), scroll: [1, 0] } }, /RepeatWrapping/],
  ];
  for (const [description, message] of idle) {
    const effect = new Effect(description);
    particles.play(effect);
    assert.equal(effect.warnings.length, 1, String(message));
    assert.match(effect.warnings[0], message);
  }
});

test('parameters, derived effects and setEffect reach the values, the light and the textures', (t) => {
  const { particles, advance } = setUp(t);
  const map = texel(1, 2, 3, 4);
  const harm = { type: 'Parameter', name: 'harm' };
  const keys = { parameters: { harm: 0 }, dissolve: { map, amount: harm }, light: { intensity: harm } };
  const effect = new Effect(still(keys));
  const nodes = [particles.play(effect), particles.play(effect)];
  nodes[1].set('harm', 0.75);
  advance(10);
  assert.deepEqual(drawn(particles, 'particleDissolve'), [[0], [0.75]]);
  assert.equal(particles.getObjectByName('ParticleLight').intensity, 0.75);
  for (const base of [effect, Effect.parse(effect.toJSON())]) {
    const hotter = base.derive(([emitter]) => (emitter.customData = { heat: [2, 2] }));
    assert.equal(hotter.looks[0].dissolve.map, base.looks[0].dissolve.map);
    nodes[1].setEffect(hotter);
    advance();
    const { attributes } = batchesOf(particles).at(-1).geometry;
    assert.deepEqual([attributes.heat.getX(0), attributes.particleDissolve.getX(0), hotter.warnings], [2, 0.75, []]);
  }
});
