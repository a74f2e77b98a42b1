// Every setting that three.js has for a material or a texture reaches the drawn material, or gets a warning.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect } from 'emberwake';
import { EffectLoader } from 'emberwake/three';
import * as THREE from 'three';
import { batchesOf, setUp, still } from './support.mjs';

const MATERIALS = Object.entries(THREE).filter(([name]) => /.Material$/.test(name) && !/Shader/.test(name));
/** `forceSinglePass` is always on. The others do not say how a thing looks. */
const NO_SETTING = /^(uuid|name|type|version|userData|defines|forceSinglePass|is[A-Z].*)$/;
/** The drawn material states these as blend factors, which the pixel tests check. */
const BLENDS = /^(blending|blend(Src|Dst|Equation).*|premultipliedAlpha)$/;

const settingsOf = (material) =>
  Object.keys(material)
    .filter((key) => !NO_SETTING.test(key))
    .map((key) => key.replace(/^_/, ''));

/** A value that is not the default. */
function otherThan(usual, key) {
  if (key === 'clippingPlanes') return [new THREE.Plane()];
  if (/map$|^matcap$/i.test(key)) return new THREE.DataTexture(new Uint8Array(4));
  if (usual?.isColor) return new THREE.Color(0.2, 0.4, 0.6);
  if (usual?.isEuler) return new THREE.Euler(1, 0, 0);
  if (usual?.isVector2) return new THREE.Vector2(2, 3);
  if (Array.isArray(usual)) return [1, 2];
  if (typeof usual === 'boolean') return !usual;
  if (typeof usual === 'string' || key === 'precision') return 'other';
  return usual === 1 ? 2 : 1;
}

function drawnMaterial(t, effect) {
  const { particles, advance } = setUp(t);
  particles.play(effect);
  advance();
  return batchesOf(particles)[0].material;
}

const coloredQuad = new THREE.PlaneGeometry().toNonIndexed();
coloredQuad.setAttribute('color', coloredQuad.attributes.normal);

function assertTakenOrWarned(t, effect, key, value, what) {
  const drawn = drawnMaterial(t, effect)[key];
  const isTaken = drawn === value || drawn?.equals?.(value) || (BLENDS.test(key) && drawn !== undefined);
  const isWarned = effect.warnings.some((warning) => new RegExp(`material\\.${key}[,:]`).test(warning));
  assert.ok(isTaken || isWarned, `${what}.${key} is lost in silence`);
}

for (const [name, description] of Object.entries({
  sprites: {},
  meshes: { renderMode: 'mesh' },
  'three.quarks sprites': { rawColor: true },
  'three.quarks trails': { rawColor: true, renderMode: 'trail' },
})) {
  test(`${name} take each setting of each material, or warn of it`, (t) => {
    for (const [type, Material] of MATERIALS) {
      const plain = new Effect(still({ ...description, material: new Material() }));
      drawnMaterial(t, plain);
      assert.deepEqual(plain.warnings, [], type);
      for (const key of settingsOf(new Material())) {
        const material = new Material();
        material[key] = otherThan(material[key], key);
        const effect = new Effect(still({ ...description, material, instancingGeometry: coloredQuad }));
        assertTakenOrWarned(t, effect, key, material[key], type);
      }
    }
  });
}

test('an edit of any setting of a playing material is followed', (t) => {
  const map = new THREE.Texture();
  const enabled = { polygonOffset: true, stencilWrite: true, wireframe: true, lightMap: map, aoMap: map, envMap: map };
  // WebGL has no line caps or joins, and the other two need clipping planes, whose material is followed anyway.
  const keys = settingsOf(new THREE.MeshBasicMaterial()).filter((key) => !/Line(cap|join)|^clip[IS]/.test(key));
  for (const key of keys) {
    const { particles, advance } = setUp(t);
    const material = new THREE.MeshBasicMaterial(enabled);
    particles.play(new Effect(still({ material, instancingGeometry: coloredQuad })));
    advance();
    const [before] = batchesOf(particles);
    material[key] = otherThan(material[key], key);
    advance();
    const [after] = batchesOf(particles);
    if (BLENDS.test(key)) assert.notEqual(after.material, before.material, key);
    else assert.equal(after.material[key], material[key], key);
  }
});

test('plain settings are all taken, and come back from a stored effect', (t) => {
  const blank = new THREE.MeshBasicMaterial({ transparent: true, side: THREE.DoubleSide, depthWrite: false });
  for (const key of settingsOf(blank).filter((name) => !BLENDS.test(name))) {
    const value = otherThan(blank[key], key);
    const effect = new Effect(still({ material: { [key]: value }, instancingGeometry: coloredQuad }));
    const stored = new EffectLoader().parse(JSON.stringify(effect));
    const [fromCode, fromFile] = [effect, stored].map((played) => drawnMaterial(t, played)[key]);
    assert.deepEqual([effect.warnings, stored.warnings], [[], []], key);
    assert.ok(fromCode === value || fromCode.equals(value), key);
    const comparable = (setting) => setting.uuid ?? setting.getHex?.() ?? setting.toArray?.() ?? setting;
    assert.deepEqual(comparable(fromFile), comparable(value), key);
  }
});

function fileWith(material, texture) {
  return new EffectLoader().parse({
    materials: [{ uuid: 'paint', type: 'MeshBasicMaterial', map: 'dust', ...material }],
    textures: [{ uuid: 'dust', image: 'image', ...texture }],
    images: [{ uuid: 'image', url: { data: [9, 9, 9, 9], width: 1, height: 1, type: 'Uint8Array' } }],
    object: { type: 'ParticleEmitter', ps: { material: 'paint', shape: { type: 'point' } } },
  });
}

test('a file’s settings are read when they are spelled as text, as numbers for flags, or by name', (t) => {
  const effect = fileWith(
    { transparent: 'true', depthTest: 0, alphaTest: '0.25', side: 'BackSide', blending: 'AdditiveBlending' },
    { flipY: 'false', anisotropy: '4', wrap: ['RepeatWrapping', 1002], depth: 0 },
  );
  t.mock.method(console, 'warn', () => {});
  const { transparent, depthTest, alphaTest, side, blendDst, map } = drawnMaterial(t, effect);
  assert.deepEqual([transparent, depthTest, alphaTest, side, blendDst], [true, false, 0.25, 1, THREE.OneFactor]);
  assert.deepEqual([map.flipY, map.anisotropy, map.wrapS, map.wrapT], [false, 4, 1000, 1002]);
  assert.deepEqual(effect.warnings, []);
});

test('a file’s setting that has no effect is a warning from the start', () => {
  for (const [material, texture, warning] of [
    [{ alphaMap: 'dust' }, {}, /material\.alphaMap: three\.quarks ignores that too/],
    [{ polygonOffset: true, stencilWrite: true }, {}, /material\.stencilWrite, material\.polygonOffset/],
    [{ depthWrite: false }, {}, /material\.depthWrite/],
    [{ type: 'MeshStandardMaterial', emissive: 0xff0000 }, {}, /material\.emissive: a MeshStandardMaterial/],
    [{ blending: 'screen' }, {}, /"paint" is drawn without blending "screen"/],
    [{ side: 7 }, {}, /without side 7/],
    [{ glow: 2 }, {}, /without glow 2/],
    [{}, { repeat: [2, 1], rotation: 1 }, /material\.map\.repeat, material\.map\.rotation/],
    [{}, { encoding: 3001 }, /"dust" is drawn without encoding 3001/],
  ]) {
    const { warnings } = fileWith(material, texture);
    assert.equal(warnings.length, 1, String(warnings));
    assert.match(warnings[0], warning);
  }
});

test('what a lit mesh or a custom shader cannot do is a warning', (t) => {
  for (const material of [new THREE.MeshStandardMaterial(), new THREE.ShaderMaterial()]) {
    const effect = new Effect(still({ renderMode: 'mesh', material, softParticles: true }));
    drawnMaterial(t, effect);
    assert.match(effect.warnings.join(), /without softParticles: use an unlit material/);
  }
});
