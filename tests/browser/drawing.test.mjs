// What effects written in code honour of three.js, on both backends. Ordinary meshes are the reference.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertAlike, assertColor, inBrowser } from './harness.mjs';

/** Draws one particle, and a Mesh that should look the same, on stages that `feature` has set up. */
async function besideMesh({ THREE, SLOPES, compare, drawTwin }, [backend, feature]) {
  const map = await new THREE.TextureLoader().loadAsync(SLOPES);
  map.colorSpace = THREE.SRGBColorSpace;
  const box = new THREE.BoxGeometry();
  const lit = (Material, settings) => ({ material: new Material({ map, ...settings }), geometry: box });
  const plane = new THREE.Plane(new THREE.Vector3(1, 1, 0).normalize(), 0.1);
  const wall = () => new THREE.Mesh(new THREE.PlaneGeometry(9, 9), new THREE.MeshLambertMaterial());
  const shadowed = (light) => ({
    ...lit(THREE.MeshStandardMaterial),
    options: {},
    description: { castShadow: true },
    prepare({ scene, renderer }) {
      renderer.shadowMap.enabled = light.castShadow = true;
      light.position.set(2, 2, 4);
      light.shadow.mapSize.set(128, 128);
      scene.add(light, Object.assign(wall().translateZ(-2), { receiveShadow: true }));
    },
  });
  const features = {
    'colour, opacity and sRGB output': () => ({ settings: { color: 0xff8040, opacity: 0.6, transparent: true } }),
    'linear fog': () => ({ prepare: ({ scene }) => (scene.fog = new THREE.Fog(0x4080ff, 2, 8)) }),
    'exponential fog': () => ({ prepare: ({ scene }) => (scene.fog = new THREE.FogExp2(0x4080ff, 0.15)) }),
    'tone mapping': () => ({ options: {}, prepare: ({ renderer }) => (renderer.toneMapping = THREE.AgXToneMapping) }),
    'an orthographic camera': () => ({ flat: true }),
    'scene clipping planes': () => ({
      options: {},
      async prepare({ renderer, scene }) {
        if (backend === 'webgl') return void (renderer.clippingPlanes = [plane]);
        const group = new (await import('three/webgpu')).ClippingGroup();
        scene.add(Object.assign(group, { clippingPlanes: [plane] }).add(...scene.children));
      },
    }),
    'material clipping planes': () => ({
      options: {},
      settings: { clippingPlanes: [plane] },
      prepare: ({ renderer }) => (renderer.localClippingEnabled = true),
    }),
    'logarithmic depth': () => ({
      options: { logarithmicDepthBuffer: true },
      prepare: ({ scene }) => scene.add(wall().rotateY(0.7)),
    }),
    'a standard material': () =>
      lit(THREE.MeshStandardMaterial, { roughness: 0.6, metalness: 0.3, emissive: 0x200000 }),
    'a physical material': () => lit(THREE.MeshPhysicalMaterial, { roughness: 0.7, clearcoat: 0.6, sheen: 1 }),
    'a Lambert material in fog': () => ({
      ...lit(THREE.MeshLambertMaterial),
      prepare: ({ scene }) => (scene.fog = new THREE.Fog(0x4080ff, 2, 8)),
    }),
    'a Phong material with flat shading': () => lit(THREE.MeshPhongMaterial, { flatShading: true }),
    'a normal map with tangents': () => {
      box.computeTangents();
      const normalMap = Object.assign(map.clone(), { colorSpace: THREE.NoColorSpace });
      return lit(THREE.MeshStandardMaterial, { normalMap });
    },
    'a directional shadow': () => shadowed(new THREE.DirectionalLight(0xffffff, 2)),
    'a point light’s shadow': () => shadowed(new THREE.PointLight(0xffffff, 60)),
    'a shadow cut by the alpha test': () => ({
      ...shadowed(new THREE.DirectionalLight(0xffffff, 2)),
      material: new THREE.MeshBasicMaterial({ map, alphaTest: 0.7 }),
    }),
    'the shadow of a lit tile': (asParticle) => {
      const tile = Object.assign(map.clone(), { repeat: new THREE.Vector2(1, 0.5) });
      const { description, ...rest } = shadowed(new THREE.DirectionalLight(0xffffff, 2));
      const material = new THREE.MeshLambertMaterial({ map: asParticle ? map : tile, alphaTest: 0.8 });
      return { ...rest, material, description: { ...description, vTileCount: 2, startTileIndex: 1 } };
    },
    'an unlit shadow': () => ({
      ...shadowed(new THREE.DirectionalLight(0xffffff, 2)),
      material: new THREE.MeshBasicMaterial(),
    }),
    'a received shadow': () => {
      const { prepare, ...rest } = shadowed(new THREE.DirectionalLight(0xffffff, 2));
      const caster = Object.assign(new THREE.Mesh(box, new THREE.MeshBasicMaterial()), { castShadow: true });
      caster.position.set(1.3, 1.3, 2);
      return { ...rest, description: { receiveShadow: true }, prepare: (set) => (prepare(set), set.scene.add(caster)) };
    },
  };
  const draw = (asParticle) => {
    const { settings, ...twin } = features[feature](asParticle);
    const rotation = twin.geometry ? [0.5, 0.7, 0.2] : [0, 0, 0];
    return drawTwin(backend, asParticle, {
      material: new THREE.MeshBasicMaterial({ map, ...settings }),
      rotation,
      ...twin,
    });
  };
  return compare(await draw(true), await draw(false));
}

const FEATURES = [
  ['colour, opacity and sRGB output', 'linear fog', 'exponential fog', 'tone mapping', 'an orthographic camera'],
  ['scene clipping planes', 'logarithmic depth', 'a standard material', 'a physical material'],
  ['a Lambert material in fog', 'a Phong material with flat shading', 'a normal map with tangents'],
  ['a directional shadow', 'a point light’s shadow', 'a shadow cut by the alpha test', 'a received shadow'],
  ['the shadow of a lit tile', 'an unlit shadow'],
].flat();

inBrowser((run) => {
  for (const backend of ['webgl', 'webgpu']) {
    describe(backend, () => {
      // WebGPURenderer clips by groups only.
      for (const feature of backend === 'webgl' ? [...FEATURES, 'material clipping planes'] : FEATURES)
        test(`as a Mesh: ${feature}`, async () => assertAlike(await run(besideMesh, [backend, feature])));

      test('with no material, a particle is a soft round sprite', async () => {
        const [center, halfway, corner] = await run(async ({ Effect, colorAt, stage, still }, name) => {
          const set = await stage(name, { flat: true, linear: true });
          set.particles.play(new Effect(still({ startSize: 4, startColor: 0xff0000, uTileCount: 2, vTileCount: 2 })));
          const picture = await set.advance().draw();
          return [colorAt(picture), colorAt(picture, 0.75), colorAt(picture, 0.9, 0.9)];
        }, backend);
        assertColor(center, [255, 0, 0]);
        assertColor(halfway, [121, 0, 0]);
        assertColor(corner, [0, 0, 0]);
      });

      test('light fades to nothing in fog', async () => {
        const color = await run(async ({ THREE, Effect, colorAt, stage, still }, name) => {
          const set = await stage(name, { linear: true });
          set.scene.fog = new THREE.Fog(0x0000ff, 0, 10);
          const material = new THREE.MeshBasicMaterial({ color: 0xff0000, blending: THREE.AdditiveBlending });
          set.particles.play(new Effect(still({ material })));
          return colorAt(await set.advance().draw());
        }, backend);
        assertColor(color, [128, 0, 0]);
      });

      test('edits of a material show in the next frame, and in its effect only', async () => {
        const seen = await run(async ({ THREE, Effect, colorAt, stage, still }, name) => {
          const set = await stage(name, { flat: true, linear: true });
          const materials = [-1, 1].map((x) => {
            const material = new THREE.MeshBasicMaterial({ transparent: true });
            set.particles.play(new Effect(still({ material, softParticles: true })), { position: [x, 0, 0] });
            return material;
          });
          const green = Object.assign(new THREE.DataTexture(Uint8Array.of(0, 255, 0, 255)), { needsUpdate: true });
          const edits = [
            {},
            { color: 0xffff00 },
            { opacity: 0.4 },
            { map: green },
            { alphaTest: 0.3 },
            { alphaTest: 0.5 },
            { alphaTest: 0, transparent: false },
            { visible: false },
            { visible: true, side: THREE.BackSide },
          ];
          const colors = [];
          for (const edit of edits) {
            materials[0].setValues(edit);
            const picture = await set.advance().draw();
            colors.push([colorAt(picture, 0.25), colorAt(picture, 0.75)]);
            // A new depth texture rebuilds the shared batch, which the edited material began.
            if (edit.opacity) set.captureDepth();
          }
          return colors;
        }, backend);
        const expected = [
          [255, 255, 255],
          [255, 255, 0],
          [102, 102, 0],
          [0, 102, 0],
          [0, 102, 0],
          [0, 0, 0],
          [0, 255, 0],
          [0, 0, 0],
          [0, 0, 0],
        ];
        seen.forEach(([edited, other], index) => {
          assertColor(edited, expected[index], `edit ${index}`);
          assertColor(other, [255, 255, 255], `the other effect after edit ${index}`);
        });
      });

      test('lit materials keep their own looks, follow edits, and take the particle’s colour (Q24)', async () => {
        const seen = await run(async ({ THREE, Effect, colorAt, stage, still }, name) => {
          const set = await stage(name, { flat: true, linear: true });
          set.scene.add(new THREE.AmbientLight(0xffffff, Math.PI));
          const materials = [0xff0000, 0x0000ff].map((emissive, index) => {
            const material = new THREE.MeshLambertMaterial({ emissive });
            const description = still({ material, renderMode: 'mesh', startColor: 0x00ff00 });
            set.particles.play(new Effect(description), { position: [index * 2 - 1, 0, 0] });
            return material;
          });
          const before = await set.advance().draw();
          materials[0].emissiveIntensity = 0.2;
          materials[1].color.setScalar(0.4);
          const after = await set.advance().draw();
          return [before, after].flatMap((picture) => [...colorAt(picture, 0.25), ...colorAt(picture, 0.75)]);
        }, backend);
        assertColor(seen, [255, 255, 0, 0, 255, 255, 51, 255, 0, 0, 102, 255]);
      });

      test('lit meshes use tiles and blend them', async () => {
        const seen = await run(async ({ THREE, Effect, colorAt, stage, still }, name) => {
          const set = await stage(name, { flat: true, linear: true });
          set.scene.add(new THREE.AmbientLight(0xffffff, Math.PI));
          const map = new THREE.DataTexture(Uint8Array.of(255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255), 3, 1);
          map.needsUpdate = true;
          const material = new THREE.MeshLambertMaterial({ map });
          for (const x of [-1, 1]) {
            const tiles = { uTileCount: 3, startTileIndex: 1.2, blendTiles: x > 0 };
            set.particles.play(new Effect(still({ material, renderMode: 'mesh', ...tiles })), { position: [x, 0, 0] });
          }
          const picture = await set.advance().draw();
          return [...colorAt(picture, 0.05), ...colorAt(picture, 0.95)];
        }, backend);
        assertColor(seen, [0, 255, 0, 0, 204, 51]);
      });

      test('layers, render order and sorting decide what is on top', async () => {
        const seen = await run(async ({ THREE, Effect, colorAt, stage, still }, name) => {
          const set = await stage(name);
          const material = new THREE.MeshBasicMaterial({ transparent: true });
          const play = (z, description) =>
            set.particles.play(new Effect(still({ material, ...description })), { position: [0, 0, z] });
          const look = async () => colorAt(await set.advance().draw());
          play(-2, { startColor: 0xffffff, renderOrder: 1, layers: 4 });
          play(1, { startColor: 0xff0000 });
          play(0, { startColor: 0x00ff00 });
          const colors = await look();
          set.particles.sort = true;
          colors.push(...(await look()));
          set.camera.layers.enable(2);
          return [...colors, ...(await look())];
        }, backend);
        assertColor(seen, [0, 255, 0, 255, 0, 0, 255, 255, 255]);
      });

      for (const [name, settings] of Object.entries({
        'a perspective camera': {},
        'an orthographic camera': { flat: true },
        'logarithmic depth': { options: { logarithmicDepthBuffer: true } },
        'reversed depth': { options: { reversedDepthBuffer: true } },
        'reversed depth and an orthographic camera': { flat: true, options: { reversedDepthBuffer: true } },
      })) {
        test(`soft particles fade by their distance from the scene, with ${name}`, async () => {
          const seen = await run(
            async ({ THREE, Effect, colorAt, stage, still }, [backendName, stageSettings]) => {
              const set = await stage(backendName, { linear: true, ...stageSettings });
              const wall = new THREE.Mesh(new THREE.PlaneGeometry(9, 9), new THREE.MeshBasicMaterial({ color: 0 }));
              set.scene.add(wall.translateZ(-1));
              const material = new THREE.MeshBasicMaterial({ transparent: true });
              const soft = { softParticles: true, softNearFade: 0.5, softFarFade: 3 };
              set.particles.play(new Effect(still({ material, ...soft })));
              const [withoutDepth] = colorAt(await set.advance().draw());
              set.captureDepth();
              return [withoutDepth, colorAt(await set.advance().draw())[0]];
            },
            [backend, settings],
          );
          assertColor(seen, [255, 51]);
        });
      }

      test('a trail has its width on a wide canvas, and its tile in a sheet that is not square (Q23)', async () => {
        const seen = await run(async ({ THREE, Effect, colorAt, extentOf, stage, still }, name) => {
          const texels = Array.from({ length: 8 }, (_, texel) => [texel * 30 + 30, 0, 0, 255]).flat();
          const map = Object.assign(new THREE.DataTexture(Uint8Array.from(texels), 4, 2), { needsUpdate: true });
          const results = [];
          for (const axis of ['x', 'y']) {
            const set = await stage(name, { flat: true, linear: true, width: 128 });
            const sheet = { uTileCount: 4, vTileCount: 2, startTileIndex: 2, material: { map } };
            const rendererEmitterSettings = { followLocalOrigin: true };
            const trail = still({ renderMode: 'trail', startSize: 0.5, rendererEmitterSettings, ...sheet });
            const node = set.particles.play(new Effect(trail));
            for (const place of [-1, 0, 1]) {
              node.position[axis] = place;
              set.advance();
            }
            const picture = await set.draw();
            results.push([...extentOf(picture), colorAt(picture)[0]]);
          }
          return results;
        }, backend);
        assert.deepEqual(seen.flat(), [32, 8, 210, 8, 32, 210]);
      });

      test('a custom material is used as given, with the documented attributes', async () => {
        const seen = await run(async ({ THREE, Effect, colorAt, extentOf, stage, still }, name) => {
          const nodeMaterial = async () => {
            const { attribute, positionGeometry, vec4 } = await import('three/tsl');
            const material = new (await import('three/webgpu')).NodeMaterial();
            const size = attribute('particleSize', 'vec3');
            material.positionNode = attribute('particlePosition', 'vec3').add(positionGeometry.mul(size));
            const [progress, tile] = [attribute('particleProgress', 'float'), attribute('particleTile', 'float')];
            material.fragmentNode = vec4(attribute('particleColor', 'vec4').r, progress, tile.div(10), 1);
            return material;
          };
          const shaderMaterial = () =>
            new THREE.ShaderMaterial({
              vertexShader: `attribute vec3 particlePosition, particleSize;
                attribute vec4 particleColor;
                attribute float particleProgress, particleTile;
                varying vec3 shown;
                void main() {
                  shown = vec3(particleColor.r, particleProgress, particleTile / 10.);
                  gl_Position = projectionMatrix * modelViewMatrix * vec4(particlePosition + position * particleSize, 1.);
                }`,
              fragmentShader: 'varying vec3 shown; void main() { gl_FragColor = vec4(shown, 1.); }',
            });
          const [own, foreign] = name === 'webgl' ? [shaderMaterial, nodeMaterial] : [nodeMaterial, shaderMaterial];
          const set = await stage(name, { flat: true, linear: true });
          const material = await own();
          const effect = new Effect(
            still({ material, startLife: 1, startTileIndex: 2, startColor: { r: 0.8, g: 0, b: 0 } }),
          );
          set.particles.play(effect, { position: [1, 0, 0] });
          const picture = await set.advance(24).draw();
          const isAsGiven = set.particles.getObjectByName('ParticleBatch').material === material;
          const refusal = await Promise.resolve(foreign())
            .then((wrong) => set.particles.play(new Effect({ material: wrong })))
            .catch(String);
          return { color: colorAt(picture, 0.75), extent: extentOf(picture), isAsGiven, refusal };
        }, backend);
        assertColor(seen.color, [204, 102, 51]);
        assert.deepEqual([seen.extent, seen.isAsGiven], [[32, 32], true]);
        assert.match(seen.refusal, /material.*needs the ParticleRenderer of/);
      });

      test('on a transparent canvas, light adds to the page and paint covers it', async () => {
        const seen = await run(async ({ THREE, Effect, colorAt, stage, still }, name) => {
          const set = await stage(name, { flat: true, linear: true, background: null, options: { alpha: true } });
          const play = (x, y, blending, startColor) => {
            const material = new THREE.MeshBasicMaterial({ transparent: true, blending });
            set.particles.play(new Effect(still({ material, startColor, startSize: 1 })), { position: [x, y, 0] });
          };
          play(-1, 1, THREE.NormalBlending, { r: 1, g: 0, b: 0, a: 0.4 });
          play(1, 1, THREE.AdditiveBlending, { r: 1, g: 0, b: 0, a: 0.4 });
          play(-1, -1, THREE.AdditiveBlending, { r: 0, g: 0, b: 0, a: 1 });
          const picture = await set.advance().draw('#0000ff');
          return [0.25, 0.75].flatMap((y) => [colorAt(picture, 0.25, y), colorAt(picture, 0.75, y)]);
        }, backend);
        assertColor(seen[0], [102, 0, 153], 'paint');
        assertColor(seen[1], [102, 0, 153], 'light');
        assertColor(seen[2], [0, 0, 255], 'black light');
        assertColor(seen[3], [0, 0, 255], 'the page');
      });
    });
  }

  test('a WebGPU pass with several render targets gives the picture of a plain render', async () => {
    const result = await run(async ({ Effect, compare, pictureOf, stage }) => {
      const { emissive, mrt, output, pass } = await import('three/tsl');
      const { PostProcessing, RenderPipeline = PostProcessing } = await import('three/webgpu');
      const set = await stage('webgpu', { options: {} });
      set.particles.play(new Effect({ emissionOverTime: 60, startColor: 0x804020 }));
      const plain = await set.advance(20).draw();
      const scenePass = pass(set.scene, set.camera).setMRT(mrt({ output, emissive }));
      const pipeline = new RenderPipeline(set.renderer);
      pipeline.outputNode = scenePass.getTextureNode('output').add(scenePass.getTextureNode('emissive'));
      await new Promise(requestAnimationFrame);
      pipeline.render();
      return compare(pictureOf(set.renderer.domElement), plain);
    });
    assertAlike(result);
  });

  test('a WebGL pass with an override material, which cannot place particles, leaves them out', async () => {
    const extents = await run(async ({ THREE, Effect, extentOf, stage, still }) => {
      const set = await stage('webgl', { flat: true });
      set.particles.play(new Effect(still({ material: new THREE.MeshBasicMaterial() })));
      set.scene.overrideMaterial = new THREE.MeshNormalMaterial();
      const overridden = extentOf(await set.advance().draw());
      set.scene.overrideMaterial = null;
      return [...overridden, ...extentOf(await set.draw())];
    });
    assert.deepEqual(extents, [0, 0, 32, 32]);
  });

  test('EffectComposer gives the picture of a plain render', async () => {
    const result = await run(async ({ Effect, compare, pictureOf, stage, still }) => {
      const [{ EffectComposer }, { RenderPass }, { OutputPass }] = await Promise.all(
        ['EffectComposer', 'RenderPass', 'OutputPass'].map((name) => import(`three/addons/postprocessing/${name}.js`)),
      );
      const set = await stage('webgl');
      const solid = { material: { blending: 'none' }, startColor: [0x804020, 0x2080f0], startSize: 0.5 };
      set.particles.play(new Effect(still({ ...solid, startSpeed: 3, emissionBursts: [{ count: 30 }] })));
      const plain = await set.advance(20).draw();
      const composer = new EffectComposer(set.renderer);
      composer.addPass(new RenderPass(set.scene, set.camera));
      composer.addPass(new OutputPass());
      set.renderer.clear();
      composer.render();
      return compare(pictureOf(set.renderer.domElement), plain);
    });
    assertAlike(result);
  });

  test('drawing goes on after the context is lost and restored', async () => {
    const results = await run(async ({ Effect, ParticlePoints, SLOPES, THREE, compare, stage }) => {
      const map = await new THREE.TextureLoader().loadAsync(SLOPES);
      const effect = new Effect([
        { emissionOverTime: 300, startSize: 0.3, material: { map } },
        { emissionOverTime: 30, startSize: 0.2, renderMode: 'trail' },
      ]);
      const draw = async (loses) => {
        const set = await stage('webgl', { options: {} });
        const { renderer, particles } = set;
        set.scene.add(new ParticlePoints(particles.play(effect).emitters[0]));
        await set.advance(5).draw();
        const next = (type) =>
          new Promise((done) => renderer.domElement.addEventListener(type, () => setTimeout(done)));
        if (loses) await Promise.all([next('webglcontextlost'), renderer.forceContextLoss()]);
        // The batches and the store grow while there is no context.
        await set.advance(30).draw();
        if (loses) await Promise.all([next('webglcontextrestored'), renderer.forceContextRestore()]);
        return [await set.draw(), await set.advance(10).draw()];
      };
      const [lost, kept] = [await draw(true), await draw(false)];
      return lost.map((picture, index) => compare(picture, kept[index]));
    });
    results.forEach(assertAlike);
  });
});
