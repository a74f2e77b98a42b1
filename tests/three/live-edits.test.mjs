// Parameters and changes of effect, as a renderer shows them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AdditiveBlending, BoxGeometry, DataTexture, Mesh, MeshBasicMaterial, OneFactor } from 'three';
import { Effect } from 'emberwake';
import { EffectLoader } from 'emberwake/three';
import { emitterNode, fileOf, group } from '../support/descriptions.mjs';
import { batchesOf, drawn, setUp, still } from './support.mjs';

const POWER = { type: 'Parameter', name: 'power' };
const sized = (more) =>
  still({ parameters: { power: 1 }, behaviors: [{ type: 'SizeOverLife', size: POWER }], ...more });
const sizes = (particles) => drawn(particles, 'particleSize').map(([width]) => width);
const textureOf = (red) => new DataTexture(new Uint8Array([red, 0, 0, 255]), 1, 1);

test('play and spawn take parameters, and set shows in the next frame even while paused', (context) => {
  const { particles, advance } = setUp(context);
  const effect = new Effect(sized());
  const node = particles.play(effect, { parameters: { power: 2 } });
  particles.spawn(effect, { parameters: { power: 3 } });
  advance(2);
  assert.deepEqual(sizes(particles), [2, 3]);
  node.pause();
  node.set('power', 5);
  advance();
  assert.deepEqual([sizes(particles), node.get('power')], [[5, 3], 5]);
  assert.throws(() => particles.play(effect, { parameters: { pwr: 1 } }), /use one of "power"/);
  assert.equal(particles.world.stats.instances, 2);
});

for (const start of ['play', 'spawn']) {
  test(`after ${start}, a new effect brings its look, and a restore the old one`, (context) => {
    const { particles, advance } = setUp(context);
    const first = new Effect(sized());
    const playing = particles[start](first, { position: [1, 2, 3] });
    advance(2);
    const [batch] = batchesOf(particles);
    const saved = particles.world.snapshot();
    playing.setEffect(first.derive(([emitter]) => (emitter.behaviors[0].size = 4)));
    advance();
    assert.deepEqual([sizes(particles), batchesOf(particles)[0] === batch], [[4], true]);
    playing.setEffect(new Effect([still({ name: 'extra', startSize: 7 }), sized({ renderMode: 'mesh' })]));
    advance();
    assert.deepEqual([sizes(particles).toSorted(), batchesOf(particles).length], [[1, 7], 2]);
    particles.world.restore(saved);
    advance();
    assert.deepEqual([sizes(particles), batchesOf(particles).length, playing.effect === first], [[1], 1, true]);
    assert.deepEqual(drawn(particles)[0].slice(0, 3), [1, 2, 3]);
    playing.dispose();
    assert.equal(batchesOf(particles).length, 0);
  });
}

test('a play keeps its particles when its shape becomes a mesh, and then bears on the mesh in its colour', (context) => {
  const { particles, advance } = setUp(context);
  const mesh = new Mesh(new BoxGeometry(), new MeshBasicMaterial({ map: textureOf(255) })).translateX(10);
  const node = particles.play(new Effect(still()), { mesh });
  advance(2);
  node.setEffect(new Effect(still({ shape: { type: 'mesh', inheritColor: true }, emissionOverTime: 60 })));
  assert.equal(node.count, 1);
  advance(2);
  const [[first], [second]] = drawn(particles);
  assert.deepEqual([first, Math.abs(second - 10) <= 0.5], [0, true]);
  assert.deepEqual(drawn(particles, 'particleColor')[1], [1, 0, 0, 1]);
});

test('a hidden node stays hidden, and keeps its order', (context) => {
  const { particles, advance } = setUp(context);
  const node = Object.assign(particles.play(new Effect(still())), { visible: false, renderOrder: 5 });
  advance(2);
  node.setEffect(new Effect(still({ startSize: 2 })));
  advance();
  assert.equal(drawn(particles).length, 0);
  node.visible = true;
  advance();
  assert.deepEqual([drawn(particles).length, batchesOf(particles)[0].renderOrder], [1, 5]);
});

test('an effect that cannot be drawn is refused, and the node goes on as it was', (context) => {
  const { particles, advance } = setUp(context);
  const node = particles.play(new Effect(still()));
  const { effect } = node;
  assert.throws(() => node.setEffect(new Effect({ material: { blending: 'bright' } })), /material\.blending/);
  assert.throws(() => node.setEffect({}), /effect is .*; pass `new Effect/);
  advance(2);
  assert.deepEqual([node.effect === effect, drawn(particles).length], [true, 1]);
});

function loadFile() {
  const material = new MeshBasicMaterial({ map: textureOf(10), blending: AdditiveBlending, transparent: true });
  const { object, metadata: _, ...assets } = new Mesh(new BoxGeometry(), material).toJSON();
  const emitter = emitterNode('a', { emissionOverTime: { type: 'ConstantValue', value: 60 }, material: material.uuid });
  return new EffectLoader().parse(fileOf(group([emitter, object]), assets));
}

const meshesUnder = (node) => node.getObjectsByProperty('isMesh', true);

test("a derived file shares the file's textures and meshes", (context) => {
  const { particles, advance } = setUp(context);
  const effect = loadFile();
  const node = particles.play(effect);
  advance(5);
  const [[batch], [mesh]] = [batchesOf(particles), meshesUnder(node)];
  node.setEffect(effect.derive(([emitter]) => (emitter.looping = true)));
  advance();
  assert.ok(batchesOf(particles)[0] === batch && meshesUnder(node)[0] === mesh);
  node.setEffect(new Effect());
  assert.equal(meshesUnder(node).length, 0);
  node.setEffect(effect);
  assert.equal(meshesUnder(node).length, 1);
});

test("swapping a file's texture keeps the rest of its material, also once stored", (context) => {
  const swapped = loadFile().derive(([{ material }]) => (material.map = textureOf(200)));
  const drawnWith = (effect) => {
    const { particles, advance } = setUp(context);
    particles.play(effect);
    advance(5);
    const { map, blending, blendDst } = batchesOf(particles)[0].material;
    return { red: map.image.data[0], blending, blendDst, warnings: effect.warnings };
  };
  const original = drawnWith(loadFile());
  assert.equal(original.blendDst, OneFactor);
  for (const effect of [swapped, new EffectLoader().parse(JSON.stringify(swapped))]) {
    assert.deepEqual(drawnWith(effect), { ...original, red: 200 });
  }
  const wrong = loadFile().derive(([{ material }]) => (material.mapp = null));
  assert.throws(() => setUp(context).particles.play(wrong), /material\.mapp .*use a setting of MeshBasicMaterial/);
});

test('the settings of a material in code are copied, and its texture is not', () => {
  const [map, other] = [textureOf(1), textureOf(2)];
  const effect = new Effect([{ material: { map, opacity: 0.5 } }, { material: { map } }]);
  const derived = effect.derive(([{ material }]) => (material.map = other));
  assert.ok(effect.looks[0].material.map === map && derived.looks[1].material.map === map);
  assert.ok(derived.looks[0].material.map === other && derived.looks[0].material.opacity === 0.5);
});
