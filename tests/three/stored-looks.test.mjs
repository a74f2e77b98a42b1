// What three.js' own JSON loses of a material or a geometry, and a stored effect keeps.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect } from 'emberwake';
import { EffectLoader } from 'emberwake/three';
import * as THREE from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { batchesOf, setUp, still } from './support.mjs';

const GLOW = [4, 1, 0.2];
const glow = () => new THREE.Color(...GLOW);

function batchOf(t, effect) {
  const { particles, advance } = setUp(t);
  particles.play(effect);
  advance();
  assert.deepEqual(effect.warnings, []);
  return batchesOf(particles)[0];
}

/** Stored twice, since an effect that was read is stored in another way than one that was written. */
function reloaded(look) {
  const reload = (effect) => new EffectLoader().parse(JSON.stringify(effect));
  return reload(reload(new Effect(still(look))));
}

for (const [name, material, colorOf] of [
  ['plain settings', { color: glow() }, ({ color }) => color],
  ['a basic material', new THREE.MeshBasicMaterial({ color: glow() }), ({ color }) => color],
  ['an emissive', new THREE.MeshStandardMaterial({ emissive: glow() }), ({ emissive }) => emissive],
  ['a sheen', new THREE.MeshPhysicalMaterial({ sheen: 1, sheenColor: glow() }), ({ sheenColor }) => sheenColor],
  [
    'a uniform',
    new THREE.ShaderMaterial({ uniforms: { hue: { value: glow() } } }),
    ({ uniforms }) => uniforms.hue.value,
  ],
]) {
  test(`the colour of ${name} is neither clipped nor rounded`, (t) => {
    assert.deepEqual(colorOf(batchOf(t, reloaded({ renderMode: 'mesh', material })).material).toArray(), GLOW);
  });
}

test('plain settings keep each of their textures', (t) => {
  const alphaMap = new THREE.DataTexture(Uint8Array.of(1, 2, 3, 4), 1, 1);
  assert.deepEqual([...batchOf(t, reloaded({ material: { alphaMap } })).material.alphaMap.image.data], [1, 2, 3, 4]);
});

const changed = (geometry, change) => (change(geometry), geometry);

for (const [name, instancingGeometry] of Object.entries({
  'a moved vertex': changed(new THREE.PlaneGeometry(), ({ attributes }) => attributes.position.setZ(0, 3)),
  'a draw range': changed(new THREE.BoxGeometry(), (box) => box.setDrawRange(6, 12)),
  'a shape': new THREE.ExtrudeGeometry(),
  'a class from the addons': new RoundedBoxGeometry(),
})) {
  test(`a geometry with ${name} comes back as it was`, (t) => {
    const { geometry } = batchOf(t, reloaded({ renderMode: 'mesh', instancingGeometry }));
    assert.deepEqual(geometry.attributes.position.array, instancingGeometry.attributes.position.array);
    assert.deepEqual(geometry.drawRange, instancingGeometry.drawRange);
  });
}

test('storing warns of what JSON cannot hold', () => {
  const map = Object.assign(new THREE.DataTexture(new Uint8Array(4), 1, 1), { matrixAutoUpdate: false });
  const effect = new Effect({ material: new THREE.MeshBasicMaterial({ map, onBeforeCompile() {} }) });
  assert.deepEqual(effect.warnings, []);
  effect.toJSON();
  assert.deepEqual(
    effect.warnings.map((warning) => warning.split(' ').at(-1)),
    ['emitters[0].material.map', 'emitters[0].material.onBeforeCompile'],
  );
});
