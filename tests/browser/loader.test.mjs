// EffectLoader, against a local server.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAlike, assertColor, inBrowser } from './harness.mjs';

const GREEN = '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><path d="M0 0h4v4H0z" fill="#0f0"/></svg>';
const requests = [];

/** Answers with the file that is in the query, so that a test can write its own in the page. */
function echo(request, response) {
  requests.push(request.headers);
  response.end(new URL(request.url, 'http://localhost').searchParams.get('file'));
}

const routes = {
  '/fx/effect.json': echo,
  '/fx/my images/green #1.svg': GREEN,
  '/other/green.svg': GREEN,
  '/fx/broken.png': 'not an image',
  '/fx/never.png': () => {},
  '/fx/page.json': '<!doctype html>',
  '/fx/down.json': (_, response) => response.writeHead(503).end(),
};

async function loadWithImage({ THREE, EffectLoader, colorAt, file, stage }, [url, resourcePath = '']) {
  const log = [];
  const manager = new THREE.LoadingManager(
    () => log.push('all loaded'),
    (item) => log.push(item.includes('effect.json') ? 'file' : 'image'),
    () => log.push('error'),
  );
  const loader = new EffectLoader(manager).setPath('/fx/').setResourcePath(resourcePath);
  const query = encodeURIComponent(JSON.stringify(file([{}], { url })));
  const effect = await loader.setRequestHeader({ 'x-level': '7' }).loadAsync(`effect.json?file=${query}&from=a/b`);
  await new Promise((done) => setTimeout(done));
  const set = await stage('webgl');
  set.particles.play(effect);
  return { color: colorAt(await set.advance().draw()), warnings: effect.warnings, log };
}

inBrowser(
  (run, errors, version) => {
    for (const [name, ...where] of [
      ['an embedded image', `data:image/svg+xml;base64,${btoa(GREEN)}`],
      ['a relative image with spaces in its name', './my images/green #1.svg'],
      ['an image with a Windows path', 'my images\\green #1.svg'],
      ['an image with an absolute path', '/other/green.svg'],
      ['an image under the resource path', 'green.svg', '/other/'],
    ]) {
      test(`${name} is there when the load ends, and the manager waits for it`, async () => {
        const { color, warnings, log } = await run(loadWithImage, where);
        assertColor(color, [0, 255, 0]);
        assert.deepEqual([warnings, log], [[], ['file', 'image', 'file', 'all loaded']]);
        assert.equal(requests.at(-1)['x-level'], '7');
      });
    }

    for (const [name, url, warning] of [
      ['a missing image', 'gone.png', /\/fx\/gone\.png could not be loaded/],
      ['a file that is no image', 'broken.png', /\/fx\/broken\.png could not be loaded/],
      ['an empty image', '', /has no image/],
      ['an empty data URL', 'data:,', /embedded in "texture" could not be loaded/],
    ]) {
      test(`${name} is a warning, and the effect plays in white`, async () => {
        const { color, warnings, log } = await run.noisy(loadWithImage, [url]);
        assertColor(color, [255, 255, 255]);
        assert.match(warnings.join(), warning);
        assert.equal(log.at(-1), 'all loaded');
        assert.deepEqual(
          errors.filter((error) => !error.includes('404')),
          [],
        );
      });
    }

    for (const [url, message] of [
      ['/fx/none.json', /\/fx\/none\.json.*404/],
      ['/fx/down.json', /\/fx\/down\.json.*503/],
      ['/fx/page.json', /\/fx\/page\.json.*HTML page/],
      ['/fx/effect.json?file=', /effect\.json.*empty/],
    ]) {
      test(`a failed load of ${url} names the URL and the cause, and ends for the manager`, async () => {
        const [error, log] = await run.noisy(async ({ THREE, EffectLoader }, address) => {
          const calls = [];
          const manager = new THREE.LoadingManager();
          manager.onError = (item) => calls.push(item);
          const ended = new Promise((done) => (manager.onLoad = done));
          new EffectLoader(manager).load(
            address,
            () => calls.push('loaded'),
            undefined,
            (cause) => calls.push(cause.message),
          );
          await ended;
          return [calls.pop(), calls];
        }, url);
        assert.match(error, message);
        assert.deepEqual(log, [url]);
      });
    }

    for (const backend of ['webgl', 'webgpu']) {
      test(`${backend}: a parsed effect plays at once, and its image follows`, async () => {
        const seen = await run(async ({ THREE, EffectLoader, colorAt, file, image, pictureOf, stage }, name) => {
          const set = await stage(name);
          const manager = new THREE.LoadingManager();
          const loaded = new Promise((done) => (manager.onLoad = () => setTimeout(done)));
          const text = JSON.stringify(file([{}], { url: image(() => [0, 0, 255, 255]) }));
          set.particles.play(new EffectLoader(manager).parse(text));
          set.advance().renderer.render(set.scene, set.camera);
          const early = colorAt(pictureOf(set.renderer.domElement));
          await loaded;
          return [...early, ...colorAt(await set.advance().draw())];
        }, backend);
        assertColor(seen, [255, 255, 255, 0, 0, 255]);
      });

      test(`${backend}: release frees textures and geometries, and the effect can play again`, async () => {
        const seen = await run(async ({ EffectLoader, compare, file, stage }, name) => {
          const set = await stage(name, { options: {} });
          const json = file([{}]);
          const mesh = { type: 'Mesh', geometry: 'geometry', material: 'material', position: [1.5, 0, 0] };
          json.object.children.push({ uuid: 'mesh', ...mesh });
          const loader = new EffectLoader();
          const effect = await loader.parseAsync(json);
          const counts = [];
          const draw = async () => {
            const picture = await set.advance().draw();
            const { textures, geometries } = set.renderer.info.memory;
            counts.push([textures, geometries]);
            return picture;
          };
          await draw();
          const node = set.particles.play(effect);
          const first = await draw();
          node.dispose();
          loader.release(effect);
          await draw();
          set.particles.play(effect);
          const again = compare(await draw(), first);
          return { again, counts: counts.flatMap((row) => row.map((count, index) => count - counts[0][index])) };
        }, backend);
        // The oldest WebGPURenderer does not count a Mesh's geometry again once it has been disposed.
        const recounted = backend === 'webgpu' && version === 'three-oldest' ? 1 : 2;
        assert.deepEqual(seen.counts, [0, 0, 1, 2, 0, 0, 1, recounted]);
        assertAlike(seen.again);
      });
    }

    for (const who of ['loader', 'manager']) {
      test(`abort() on the ${who} fails its loads of files and images, and spares those of others`, async () => {
        const seen = await run(async ({ THREE, EffectLoader, file }, name) => {
          const manager = new THREE.LoadingManager();
          const loader = new EffectLoader(manager);
          const urlOf = (options) => `/fx/effect.json?file=${encodeURIComponent(JSON.stringify(file([{}], options)))}`;
          const outcome = (loading) =>
            loading.then(
              () => 'loaded',
              (error) => error.name,
            );
          const asked = Promise.withResolvers();
          manager.setURLModifier((url) => (url === '/fx/never.png' && asked.resolve(), url));
          const ofImage = outcome(loader.loadAsync(urlOf({ url: '/fx/never.png' })));
          await asked.promise;
          const loads = [loader, new EffectLoader()].map((each) => outcome(each.loadAsync(urlOf())));
          ({ loader, manager })[name].abort();
          return Promise.all([ofImage, ...loads, outcome(loader.loadAsync(urlOf()))]);
        }, who);
        assert.deepEqual(seen, ['AbortError', 'AbortError', 'loaded', 'loaded']);
      });
    }

    test('meshes in a file appear with it and leave with it; editor leftovers do not', async () => {
      const seen = await run(async ({ colorAt, file, stage }) => {
        const set = await stage('webgl', { flat: true });
        const json = file([{ at: [0, 9, 0], duration: 0.1 }], { material: { map: undefined, color: 0xff0000 } });
        const mesh = (x) => ({ type: 'Mesh', geometry: 'geometry', material: 'material', position: [x, 0, 0] });
        json.object.children.push(
          mesh(-1.5),
          { type: 'TransformControlsGizmo', children: [mesh(-0.5)] },
          { ...mesh(-0.5), type: 'GridHelper' },
          { ...mesh(-0.5), type: 'VFXBatch' },
          { ...mesh(-0.5), visible: false },
          { ...mesh(-0.5), geometry: 'lost' },
          { type: 'PerspectiveCamera', children: [mesh(0.5)] },
        );
        const node = await set.load(json);
        node.position.x = 1;
        const row = (picture) => [1, 3, 5, 7].map((eighth) => colorAt(picture, eighth / 8)[0]);
        return [row(await set.advance().draw()), row(await set.advance(70).draw())];
      });
      assert.deepEqual(seen.flat(), [0, 255, 0, 255, 0, 0, 0, 0]);
    });

    test('a light in a file draws, and its shadow map is freed with each play', async () => {
      const counts = await run(async ({ THREE, file, stage }) => {
        const set = await stage('webgl', { options: {} });
        set.renderer.shadowMap.enabled = true;
        const json = file([{}], { material: { map: undefined } });
        const shadow = { mapSize: [16, 16], camera: new THREE.PerspectiveCamera().toJSON().object };
        json.object.children.push({ type: 'SpotLight', castShadow: true, shadow });
        const node = await set.load(json);
        await set.advance().draw();
        const during = set.renderer.info.memory.textures;
        node.dispose();
        return [during, set.renderer.info.memory.textures];
      });
      assert.ok(counts[0] > 0);
      assert.equal(counts[1], 0);
    });

    test('a prefab’s clip moves its target and the emitters under it, and follows pause and seek', async () => {
      const places = await run(async ({ constant, file, stage }) => {
        const set = await stage('webgl');
        const json = file([{ startLife: constant(9) }]);
        const tracks = [{ name: '.position', type: 'vector', times: [0, 1], values: [0, 0, 0, 6, 0, 0] }];
        json.animations = [{ uuid: 'clip', name: 'slide', duration: 1, tracks }];
        json.object = {
          type: 'QuarksPrefab',
          children: [{ ...json.object, name: 'carrier' }],
          animationData: [
            { type: 'three', targetUUID: 'root', clipUUID: 'clip', startTime: 0.5, duration: 1 },
            { type: 'ps', targetUUID: 'emitter-0', startTime: 0, duration: 5 },
          ],
        };
        const node = await set.load(json);
        const after = (steps) => {
          const { geometry } = set.advance(steps).particles.getObjectByName('ParticleBatch');
          return [node.getObjectByName('carrier').position.x, geometry.attributes.particlePosition.getX(0)];
        };
        const seen = [after(20), after(40)];
        node.pause();
        seen.push(after(10));
        node.seek(0.75);
        seen.push(after(1));
        node.resume();
        return [...seen, after(90)].flat().map((x) => Math.round(x * 100) / 100);
      });
      assert.deepEqual(places, [0, 0, 3, 3, 3, 3, 1.5, 1.5, 6, 6]);
    });

    test('old geometry names are read, and assets that cannot be built are warnings', async () => {
      const seen = await run.noisy(async ({ EffectLoader, extentOf, file, stage }) => {
        const set = await stage('webgl', { flat: true });
        const geometry = { type: 'PlaneBufferGeometry', width: 2, height: 1 };
        const json = file([{}], { geometry, material: { type: 'MysteryMaterial' } });
        const effect = await new EffectLoader().parseAsync(json);
        set.particles.play(effect);
        return { extent: extentOf(await set.advance().draw()), warnings: effect.warnings.join() };
      });
      assert.deepEqual(seen.extent, [48, 24]);
      assert.match(seen.warnings, /material "material" was skipped/);
    });

    test('particles are born on a mesh surface that only three.js can build', async () => {
      const seen = await run(async ({ constant, file, stage }) => {
        const set = await stage('webgl');
        const shape = { type: 'mesh_surface', mesh: 'ring' };
        const json = file([{ shape, emissionBursts: [{ time: 0, count: constant(50) }] }]);
        json.geometries.push({ uuid: 'ring', type: 'TorusKnotGeometry', radius: 10, tube: 0.1 });
        const node = await set.load(json);
        set.advance();
        const { position } = node.emitters[0].store;
        const radii = Array.from({ length: node.count }, (_, row) =>
          Math.hypot(position[row * 3], position[row * 3 + 1]),
        );
        return { count: radii.filter((radius) => radius > 4.8).length, warnings: node.instance.effect.warnings };
      });
      assert.deepEqual(seen, { count: 50, warnings: [] });
    });

    for (const kind of ['a material', 'material settings', 'a lit mesh', 'a data texture', 'no material', 'a file']) {
      test(`toJSON of an effect with ${kind} reads back to the same picture`, async () => {
        const { warnings, ...result } = await run(
          async ({ THREE, Effect, EffectLoader, SLOPES, compare, file, stage }, name) => {
            const map = await new THREE.TextureLoader().loadAsync(SLOPES);
            map.colorSpace = THREE.SRGBColorSpace;
            const data = new THREE.DataTexture(Uint8Array.of(255, 0, 0, 255, 0, 255, 0, 255), 1, 2);
            data.needsUpdate = true;
            const looks = {
              'a material': { material: new THREE.MeshBasicMaterial({ map, color: 0xffc080, transparent: true }) },
              'material settings': { material: { map, blending: 'normal', color: new THREE.Color(0x80c0ff) } },
              'a lit mesh': {
                renderMode: 'mesh',
                material: new THREE.MeshLambertMaterial({ map, emissive: 0x000040 }),
                instancingGeometry: new THREE.ConeGeometry(0.5),
              },
              'a data texture': { material: { map: data, opacity: 0.5 } },
            };
            const loader = new EffectLoader();
            const effect =
              name === 'a file'
                ? await loader.parseAsync(file([{}], { material: { defines: { USE_COLOR_AS_ALPHA: '' } } }))
                : new Effect({ emissionOverTime: 30, ...looks[name] });
            const copy = await loader.parseAsync(JSON.stringify(effect));
            const draw = async (played) => {
              const set = await stage('webgl');
              set.scene.add(new THREE.AmbientLight());
              set.particles.play(played);
              return set.advance(20).draw();
            };
            return { warnings: copy.warnings, ...compare(await draw(copy), await draw(effect)) };
          },
          kind,
        );
        assert.deepEqual(warnings, []);
        assertAlike(result);
      });
    }
  },
  { routes },
);
