// The oldest three.js that emberwake/three supports, against the newest. It has no WebGPURenderer.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchChromium, openPage, pageWithImportMap, serve } from '../../scripts/browser.mjs';
import { assertAlike, assertColor } from './harness.mjs';
import { compare } from './page/pictures.mjs';

const VERSIONS = ['three-oldest-webgl', 'three'];
const SCENES = [
  ['billboard', 'stretched', 'mesh', 'trail', 'horizontal', 'vertical', 'shaped billboard'],
  ['tiles', 'tile blending', 'trail tiles', 'soft', 'alpha test', 'colour as alpha'],
  ['no blending', 'additive', 'subtractive', 'multiply', 'custom blending', 'premultiplied normal'],
].flat();

let browser, server, visits;
before(async () => {
  const routes = Object.fromEntries(VERSIONS.map((version) => [`/${version}.html`, pageWithImportMap(version)]));
  [browser, server] = await Promise.all([launchChromium(), serve({ routes })]);
  visits = await Promise.all(VERSIONS.map((version) => openPage(browser, `${server.url}/${version}.html`)));
});
after(async () => {
  await browser?.close();
  server?.close();
});

async function runIn({ page, errors }, work, argument) {
  const call = `(kit) => kit.tidily(() => (${work})(kit, ${JSON.stringify(argument)}))`;
  const result = await page.evaluate(`import('/tests/browser/page/kit.mjs').then(${call})`);
  assert.deepEqual(errors.splice(0), []);
  return result;
}

const inOldest = (work, argument) => runIn(visits[0], work, argument);

/** `draw` gives a picture. */
async function assertAlikeInBoth(draw, argument) {
  const work = `async (kit, argument) => ({ data: [...(await (${draw})(kit, argument)).data] })`;
  assertAlike(compare(await inOldest(work, argument), await runIn(visits[1], work, argument)));
}

for (const name of SCENES) {
  test(`${name}: it draws what the newest draws`, () =>
    assertAlikeInBoth(({ drawScene }, scene) => drawScene('webgl', scene, { linear: true }), name));
}

test('soft particles fade the same against logarithmic depth', () =>
  assertAlikeInBoth(({ drawScene }) =>
    drawScene('webgl', 'soft', { linear: true, options: { logarithmicDepthBuffer: true } }),
  ));

test('a stored effect with a colour, an sRGB texture and fog looks the same in sRGB', () =>
  assertAlikeInBoth(async ({ THREE, Effect, EffectLoader, SLOPES, stage, still }) => {
    const set = await stage('webgl');
    const stored = new Effect(still({ startSize: 3, material: { color: new THREE.Color(1.5, 0.5, 1) } })).toJSON();
    stored.emitters[0].material.map = 'texture';
    stored.textures = [{ uuid: 'texture', image: 'image', colorSpace: 'srgb' }];
    stored.images = [{ uuid: 'image', url: SLOPES }];
    set.scene.fog = new THREE.Fog(0, 2, 12);
    set.particles.play(await new EffectLoader().parseAsync(stored));
    return set.advance().draw();
  }));

test('lit meshes look and cast shadows as a Mesh does', async () => {
  const result = await inOldest(async ({ THREE, Effect, SLOPES, compare: comparePictures, stage, still }) => {
    const map = await new THREE.TextureLoader().loadAsync(SLOPES);
    const [geometry, material] = [new THREE.TorusGeometry(0.7, 0.3), new THREE.MeshStandardMaterial({ map })];
    const draw = async (add) => {
      const set = await stage('webgl', { options: {} });
      set.renderer.shadowMap.enabled = true;
      const sun = Object.assign(new THREE.DirectionalLight(), { castShadow: true });
      const wall = Object.assign(new THREE.Mesh(new THREE.PlaneGeometry(20, 20), material.clone()), {
        receiveShadow: true,
      });
      wall.material.map = null;
      sun.position.set(2, 2, 4);
      set.scene.add(sun, wall.translateZ(-1));
      add(set);
      return set.advance().draw();
    };
    const look = { renderMode: 'mesh', instancingGeometry: geometry, material, castShadow: true, blendTiles: true };
    return comparePictures(
      await draw(({ particles }) => particles.play(new Effect(still({ ...look, startSize: 1 })))),
      await draw(({ scene }) => scene.add(Object.assign(new THREE.Mesh(geometry, material), { castShadow: true }))),
    );
  });
  assertAlike(result);
});

test("a file's meshes and lights come and go with its play, and nothing is left on the GPU", async () => {
  const seen = await inOldest(async ({ EffectLoader, colorAt, file, stage }) => {
    const set = await stage('webgl', { flat: true, options: {} });
    const json = file([{ at: [0, 9, 0] }]);
    json.materials.push({ uuid: 'red', type: 'MeshBasicMaterial', color: 0xff0000 });
    json.object.children.push({ type: 'Mesh', geometry: 'geometry', material: 'red' }, { type: 'SpotLight' });
    const loader = new EffectLoader();
    const effect = await loader.parseAsync(json);
    const node = set.particles.play(effect);
    const colors = colorAt(await set.advance().draw());
    node.dispose();
    loader.release(effect);
    colors.push(...colorAt(await set.advance().draw()));
    return { colors, warnings: effect.warnings, ...set.renderer.info.memory };
  });
  assert.deepEqual(seen, { colors: [255, 0, 0, 0, 0, 0], warnings: [], geometries: 0, textures: 0 });
});

test('a growing batch, sorted and culled, looks the same', () =>
  assertAlikeInBoth(async ({ Effect, stage }) => {
    const set = await stage('webgl', { linear: true, sort: true, cull: true });
    const look = { startSize: 0.2, startColor: [0xff4000, 0x0040ff], material: { blending: 'normal' } };
    set.particles.play(new Effect({ emissionOverTime: 3000, startSpeed: 4, ...look }));
    for (let frame = 0; frame < 5; frame++) await set.advance(4).draw();
    return set.advance().draw();
  }));

test('points and bound geometries follow their store', async () => {
  const colors = await inOldest(async ({ Effect, ParticlePoints, World, colorAt, stage, still }) => {
    const set = await stage('webgl');
    const world = new World();
    const [emitter] = world.play(new Effect(still({ startColor: 0x00ff00 }))).emitters;
    set.scene.add(new ParticlePoints(emitter));
    const before = colorAt(await set.draw());
    world.update(1 / 60);
    return [...before, ...colorAt(await set.draw())];
  });
  assertColor(colors, [0, 0, 0, 0, 255, 0]);
});

test('a load can be aborted, though its FileLoader cannot', async () => {
  const name = await inOldest(({ EffectLoader }) => {
    const loader = new EffectLoader();
    const loading = loader.loadAsync('/tests/core/stored-version-1.json');
    loader.abort();
    return loading.catch((error) => error.name);
  });
  assert.equal(name, 'AbortError');
});
