// Particles among a scene's other transparent things, and under compiling ahead and post-processing.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAlike, assertColor, onEachBackend } from './harness.mjs';

const RED = [255, 0, 0];
const BLUE = [0, 0, 255];

onEachBackend((run, backend, version) => {
  test('a batch is sorted by where its particles are, unless a render order says otherwise', async () => {
    const seen = await run(async ({ THREE, Effect, colorAt, stage, still }, name) => {
      const set = await stage(name);
      const material = new THREE.MeshBasicMaterial({ color: 0x0000ff, transparent: true, depthWrite: false });
      const water = new THREE.Mesh(new THREE.PlaneGeometry(9, 9), material);
      set.scene.add(water);
      const paint = { startColor: 0xff0000, material: new THREE.MeshBasicMaterial({ transparent: true }) };
      const node = set.particles.play(new Effect(still(paint)));
      const colors = [];
      const look = async () => colors.push(colorAt(await set.advance().draw()));
      for (const z of [-20, 20]) {
        water.position.z = z;
        set.camera.position.z = z + 6;
        for (const gap of [1, -1]) {
          node.position.z = z + gap;
          await look();
        }
      }
      set.particles.renderOrder = 1;
      await look();
      node.renderOrder = -1;
      await look();
      return colors;
    }, backend);
    assert.deepEqual(seen, [RED, BLUE, RED, BLUE, RED, BLUE]);
  });

  test('after compiling ahead, the first frames compile nothing', async () => {
    const { ahead, later, extent } = await run(async ({ THREE, Effect, extentOf, stage }, name) => {
      // For an sRGB output, the oldest WebGPURenderer compiles even a Mesh for the wrong target.
      const set = await stage(name, { linear: Number(THREE.REVISION) === 182, options: {} });
      set.scene.add(new THREE.AmbientLight());
      await set.draw();
      const [Owner, methods] =
        name === 'webgl'
          ? [WebGL2RenderingContext, ['linkProgram']]
          : [GPUDevice, ['createRenderPipeline', 'createRenderPipelineAsync']];
      const originals = methods.map((method) => Owner.prototype[method]);
      let compilations = 0;
      methods.forEach((method, index) => {
        Owner.prototype[method] = function (...parts) {
          compilations++;
          return originals[index].apply(this, parts);
        };
      });
      const looks = [{}, { renderMode: 'trail' }, { renderMode: 'mesh', material: new THREE.MeshLambertMaterial() }];
      const effect = new Effect(looks.map((look) => ({ ...look, emissionOverTime: 30, startSpeed: 1 })));
      const first = set.particles.play(effect);
      // No particle has been born by then.
      set.advance();
      await (set.renderer.compileAsync ?? set.renderer.compile).call(set.renderer, set.scene, set.camera);
      const ahead = compilations;
      first.dispose();
      set.particles.play(effect);
      await set.advance().draw();
      const picture = await set.advance(20).draw();
      methods.forEach((method, index) => (Owner.prototype[method] = originals[index]));
      return { ahead, later: compilations - ahead, extent: extentOf(picture)[0] };
    }, backend);
    assert.equal(later, 0);
    assert.ok(ahead >= 3 && extent > 10, `${ahead} shaders drew ${extent} pixels across`);
  });

  test('a pass that swaps or overrides materials leaves particles out, and the next one has them', async () => {
    const widths = await run(async ({ THREE, Effect, extentOf, stage, still }, name) => {
      const set = await stage(name, { flat: true });
      const material = new THREE.MeshBasicMaterial();
      set.particles.play(new Effect(still({ material, startSize: 0.5 })), { position: [1, 0, 0] });
      const width = async () => extentOf(await set.advance().draw())[0];
      const seen = [await width()];
      const own = new Map();
      const other = new THREE.MeshNormalMaterial();
      set.scene.traverse((object) => object.isMesh && own.set(object, object.material));
      for (const mesh of own.keys()) mesh.material = other;
      seen.push(await width());
      for (const mesh of own.keys()) mesh.material = own.get(mesh);
      seen.push(await width());
      set.scene.overrideMaterial = other;
      seen.push(await width());
      set.scene.overrideMaterial = null;
      return [...seen, await width()];
    }, backend);
    assert.deepEqual(widths, [8, 0, 8, 0, 8]);
  });

  test('particles and their shadows outlast a walk that frees every geometry and material', async () => {
    const result = await run(async ({ THREE, Effect, compare, stage }, name) => {
      const set = await stage(name, { options: {} });
      const sun = Object.assign(new THREE.DirectionalLight(), { castShadow: true });
      const wall = new THREE.Mesh(new THREE.PlaneGeometry(9, 9), new THREE.MeshLambertMaterial());
      set.renderer.shadowMap.enabled = wall.receiveShadow = true;
      sun.position.set(2, 2, 4);
      set.scene.add(sun, wall.translateZ(-2));
      const debris = { renderMode: 'mesh', instancingGeometry: new THREE.BoxGeometry(), castShadow: true };
      set.particles.play(new Effect({ ...debris, startColor: 0xff0000, emissionOverTime: 20, startSpeed: 2 }));
      const before = await set.advance(20).draw();
      set.particles.traverse(({ geometry, material }) => [geometry?.dispose(), material?.dispose()]);
      return compare(await set.draw(), before);
    }, backend);
    assertAlike(result);
  });

  if (backend === 'webgl') {
    test('OutlineEffect draws particles as a plain render does', async () => {
      const result = await run(async ({ Effect, compare, pictureOf, stage, still }) => {
        const { OutlineEffect } = await import('three/addons/effects/OutlineEffect.js');
        const set = await stage('webgl', { background: [0.5, 0.5, 0.5], options: {} });
        set.particles.play(new Effect(still({ startSize: 1.5 })), { position: [1, 1, 0] });
        set.camera.position.z = -5;
        set.camera.lookAt(0, 0, 0);
        const plain = await set.advance().draw();
        new OutlineEffect(set.renderer).render(set.scene, set.camera);
        return compare(pictureOf(set.renderer.domElement), plain);
      });
      assertAlike(result);
    });
    return;
  }

  test('a velocity pass gives a particle at rest the motion of a Mesh at rest', async () => {
    const [mesh, ...particles] = await run(async ({ THREE, Effect, colorAt, pictureOf, stage, still }) => {
      const { mrt, output, pass, vec4, velocity } = await import('three/tsl');
      const { PostProcessing, RenderPipeline = PostProcessing } = await import('three/webgpu');
      const set = await stage('webgpu', { flat: true, options: {} });
      const speeds = pass(set.scene, set.camera).setMRT(mrt({ output, velocity })).getTextureNode('velocity');
      const pipeline = new RenderPipeline(set.renderer, vec4(speeds.xy.abs(), 0, 1));
      pipeline.outputColorTransform = false;
      const material = new THREE.MeshBasicMaterial();
      set.scene.add(new THREE.Mesh(new THREE.PlaneGeometry(), material).translateY(1.5));
      const looks = [{ material }, { material: new THREE.MeshLambertMaterial(), renderMode: 'mesh' }];
      looks.forEach((look, index) => {
        set.particles.play(new Effect(still({ ...look, startSize: 1 })), { position: [0, 0.5 - index, 0] });
      });
      let picture;
      for (const x of [0, 0, -0.4, 0]) {
        set.camera.position.x = x;
        await new Promise(requestAnimationFrame);
        set.advance();
        pipeline.render();
        picture = pictureOf(set.renderer.domElement);
      }
      return [0.125, 0.375, 0.625].map((y) => colorAt(picture, 0.5, y));
    });
    assertColor(mesh, [51, 0, 0], 'the Mesh');
    for (const color of particles) assertColor(color, mesh);
  });

  test('a three.quarks colour is the same with and without a pipeline, whichever draws first', async () => {
    const greys = await run(async ({ THREE, Effect, colorAt, pictureOf, stage, still }) => {
      const { pass } = await import('three/tsl');
      const { PostProcessing, RenderPipeline = PostProcessing } = await import('three/webgpu');
      const seen = [];
      for (const [linear, ...ways] of [
        [false, 'plain', 'piped'],
        [false, 'piped', 'plain'],
        [true, 'plain', 'piped'],
      ]) {
        const set = await stage('webgpu', { linear, options: {} });
        const grey = { rawColor: true, startColor: [0.5, 0.5, 0.5, 1], material: new THREE.MeshBasicMaterial() };
        set.particles.play(new Effect(still(grey)));
        const pipeline = new RenderPipeline(set.renderer, pass(set.scene, set.camera));
        for (const way of ways) {
          await new Promise(requestAnimationFrame);
          set.advance();
          if (way === 'piped') pipeline.render();
          else set.renderer.render(set.scene, set.camera);
          seen.push(colorAt(pictureOf(set.renderer.domElement))[0]);
        }
      }
      return seen;
    });
    assertColor(greys, Array(6).fill(128));
  });

  test('a file’s additive particles sum as on WebGL only where the output is linear', async () => {
    const sums = await run(async ({ colorAt, file, rgba, stage }) => {
      const glow = { startColor: rgba(0.25, 0.25, 0.25) };
      const seen = [];
      for (const [name, linear] of [['webgl'], ['webgpu', true], ['webgpu']]) {
        const set = await stage(name, { linear });
        await set.load(file([glow, glow], { material: { map: undefined, blending: 2 } }));
        seen.push(colorAt(await set.advance().draw())[0]);
      }
      return seen;
    });
    assertColor(sums, [128, 128, 90]);
  });

  if (version === 'three') {
    for (const scene of ['additive', 'billboard']) {
      test(`${scene}: a direct pipeline blends a file’s particles as WebGL does`, async () => {
        const result = await run(async ({ compare, drawScene, pictureOf }, name) => {
          const { DirectRenderPipeline } = await import('three/webgpu');
          let direct;
          await drawScene('webgpu', name, { options: {} }, ({ renderer, scene: world, camera }) => {
            new DirectRenderPipeline(renderer).render(world, camera);
            direct = pictureOf(renderer.domElement);
          });
          return compare(direct, await drawScene('webgl', name));
        }, scene);
        assertAlike(result);
      });
    }
  }
});
