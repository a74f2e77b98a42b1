// One test for each file of js/three/features. Its GLSL and its TSL half must both give the colours worked out here.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAlike, onEachBackend } from './harness.mjs';

const [RED, GREEN, BLUE, WHITE, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
  [0, 0, 0],
];
const grey = (share) => Array(3).fill(Math.round(share * 255));

function assertColors(actual, expected, tolerance = 3) {
  const [seen, wanted] = [actual, expected].map((colors) => colors.flat(Infinity));
  const isClose = seen.length === wanted.length && wanted.every((part, at) => Math.abs(part - seen[at]) <= tolerance);
  assert.ok(isClose, `${JSON.stringify(actual)} is not ${JSON.stringify(expected)}`);
}

/** Where the middle of the pixel lies that is read for a place, from -1 to 1 across a swatch. */
const across = (place) => ((Math.floor(place * 64) + 0.5) / 64) * 2 - 1;
const PLACES = [1 / 8, 3 / 8, 5 / 8, 7 / 8];

/** Many turned, tiled and moving particles in perspective, with the features together. */
async function drawCrowd({ THREE, Effect, SLOPES, image, stage, sunFrom, whiteWall }, backend, renderMode, options) {
  const waves = image((u, v) => [128 + 127 * Math.sin(u * 6.283), 128 + 127 * Math.cos(v * 6.283), 220, 255]);
  const [map, wavy] = await Promise.all([SLOPES, waves].map((url) => new THREE.TextureLoader().loadAsync(url)));
  for (const texture of [map, wavy]) texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
  const set = await stage(backend, { linear: true, sceneDepth: true, options });
  whiteWall(set, -1).material.map = wavy;
  sunFrom(set, 1, 0.5, 1);
  const crowd = { emissionOverTime: 8, startSpeed: 1.5, startSize: 1.6, startRotation: [0, 6], softParticles: true };
  const features = {
    renderMode,
    material: { map, alphaMap: wavy },
    uTileCount: 2,
    blendTiles: true,
    startTileIndex: [0, 2],
    uv: { scroll: [0.3, 0.1], randomOffset: true },
    uvDistortion: { map: wavy, scroll: [0, 0.5] },
    colorRamp: { map },
    dissolve: { map: wavy, amount: [0, 0.5], edgeWidth: 0.3, softness: 0.3, edgeColor: [0.3, 0, 0] },
    rim: { color: [0, 0.3, 0] },
    lit: { normalMap: wavy },
    sixWay: renderMode === 'mesh' ? { positiveMap: map, negativeMap: wavy } : undefined,
    cameraFade: { near: 2, far: 5 },
  };
  const lens = { ...crowd, refraction: { strength: 0.4 }, renderOrder: 1 };
  set.particles.play(new Effect([{ ...crowd, ...features }, lens]), { seed: 3 });
  return set.advance(50).draw();
}

onEachBackend((run, backend, version) => {
  if (backend === 'webgpu' && version === 'three') {
    const ways = [
      ['vertical', { stencil: true }],
      ['trail', { reversedDepthBuffer: true }],
      ['stretched', { forceWebGL: true }],
      ['mesh', { antialias: false }],
    ];
    for (const [mode, options] of ways) {
      test(`all together, as WebGL draws them: ${mode}, with ${Object.keys(options)}`, async () => {
        const draw = (name) => `await (${drawCrowd})(kit, '${name}', ...settings)`;
        const work = `async (kit, settings) => kit.compare(${draw('webgpu')}, ${draw('webgl')}, 6)`;
        assertAlike(await run(work, [mode, options]));
      });
    }
  }

  test("uv: tiles, and scrolls by the play's own time, on a sprite and on a trail", async () => {
    const seen = await run(async ({ strip, swatch }, name) => {
      const material = { map: strip([255, 0, 0], [0, 255, 0]), blending: 'normal' };
      const set = await swatch(name, { material, uv: { tiling: [2, 1], offset: [0.5, 0], scroll: [0.5, 0] } });
      const rows = [await set.row()];
      set.node.seek(1);
      set.node.pause();
      set.advance(45);
      rows.push(await set.row());
      const ray = { shape: { type: 'cone', radius: 0, angle: 0 }, rotation: [0, Math.PI / 2, 0], position: [-2, 0, 0] };
      const uv = { tiling: [0, 0], offset: [0.1, 0], scroll: [1, 0], clock: 'age' };
      const trail = await swatch(name, { ...ray, material, uv, startSpeed: 30, renderMode: 'trail' });
      for (const steps of [9, 18]) rows.push(await trail.advance(steps).row([0.6]));
      return rows;
    }, backend);
    assertColors(seen, [[GREEN, RED, GREEN, RED], [RED, GREEN, RED, GREEN], [RED], [GREEN]]);
  });

  test('uvDistortion: red above a half reads further right', async () => {
    const seen = await run(async ({ strip, swatch }, name) => {
      const map = strip([255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 255]);
      const uvDistortion = { map: strip([255, 128, 0], [128, 128, 0]), strength: 0.5 };
      return (await swatch(name, { material: { map }, uvDistortion })).row();
    }, backend);
    assertColors(seen, [BLUE, WHITE, BLUE, WHITE]);
  });

  test('colorRamp and intensity: a gradient or a texture, before the colour of the particle', async () => {
    const seen = await run(async ({ Gradient, strip, swatch }, name) => {
      const material = { map: strip([0, 255, 0], [255, 255, 0, 128]), blending: 'normal' };
      const color = new Gradient([
        [[2, 0, 0], 0],
        [[0, 0, 1], 1],
      ]);
      const first = await swatch(name, { material, colorRamp: { color, from: 'r' }, intensity: 0.25 });
      const rows = [await first.row([0.25, 0.75])];
      const map = strip([0, 0, 0], [0, 255, 0], [255, 255, 255, 51]);
      const second = await swatch(name, { material, colorRamp: { map, from: 'a' }, startColor: [1, 0.5, 0] });
      return [...rows, await second.row([0.25, 0.75])];
    }, backend);
    assertColors(seen, [
      [128, 0, 0],
      [0, 0, 32],
      [51, 26, 0],
      [0, 128, 0],
    ]);
  });

  test('dissolve: by alpha or by a curve, with an edge, and in a solid mesh and its shadow', async () => {
    const seen = await run(async ({ THREE, ramp, strip, sunFrom, swatch, whiteWall }, name) => {
      const map = strip([26, 0, 0], [102, 0, 0], [153, 0, 0], [255, 0, 0]);
      const material = { map: strip([0, 0, 255]), blending: 'normal' };
      const dissolve = { map, softness: 0.2, edgeWidth: 0.2, edgeColor: [1, 0, 0] };
      // The level is 1 - 0.5 · (1 + 0.2 + 0.2) = 0.3.
      const rows = [await (await swatch(name, { material, dissolve, startColor: [1, 1, 1, 0.5] })).row()];
      const solid = { renderMode: 'mesh', material: new THREE.MeshLambertMaterial({ color: 0x0000ff, side: 2 }) };
      const curve = { ...solid, castShadow: true, startLife: 1, dissolve: { map, amount: ramp(0, 1) } };
      const set = await swatch(name, curve, { options: {} });
      set.renderer.shadowMap.enabled = true;
      Object.assign(sunFrom(set, 0, 0, 5), { castShadow: true }).shadow.bias = -0.001;
      whiteWall(set, -1);
      return [...rows, await set.row(), await set.advance(29).row()];
    }, backend);
    assertColors(seen, [[BLACK, [128, 0, 128], [128, 0, 255], BLUE], Array(4).fill(BLUE), [WHITE, WHITE, BLUE, BLUE]]);
  });

  test('rim: adds, mixes and fades by how far a mesh turns away', async () => {
    const seen = await run(async ({ THREE, swatch }, name) => {
      const instancingGeometry = new THREE.SphereGeometry(0.5, 64, 32);
      const ball = { renderMode: 'mesh', instancingGeometry, material: { side: 0, transparent: true } };
      const rows = [];
      for (const mode of ['add', 'mix', 'fade', 'soften']) {
        const rim = { mode, color: [1, 0, 0], power: 0.5, strength: 0.8 };
        rows.push(await (await swatch(name, { ...ball, startColor: [0, 0, 1], rim })).row([1 / 8]));
      }
      return rows;
    }, backend);
    const turn = Math.sqrt(1 - Math.sqrt(1 - across(1 / 8) ** 2)) * 204;
    assertColors(seen, [
      [turn, 0, 255],
      [turn, 0, 255 - turn],
      [0, 0, 51 + turn],
      [0, 0, 255 - turn],
    ]);
  });

  test('cameraFade: blends, or leaves out pixels of what is solid', async () => {
    const [blended, mean] = await run(async ({ strip, swatch }, name) => {
      const cameraFade = { near: 4, far: 8 };
      const colors = await (await swatch(name, { material: { map: strip([255, 255, 255]) }, cameraFade })).row([0.5]);
      const { data } = await (
        await swatch(name, {
          renderMode: 'mesh',
          instancingGeometry: undefined,
          material: { map: strip([255, 255, 255]) },
          cameraFade,
        })
      ).draw();
      return [colors, data.filter((part, at) => at % 4 === 0 && part === 255).length / 64 / 64];
    }, backend);
    assertColors([blended, grey(mean)], [grey(0.25), grey(0.25)]);
  });

  test('lit: as a ball however it is turned, by a normal map, and by six-way maps', async () => {
    const seen = await run(async ({ strip, sunFrom, swatch }, name) => {
      const material = { map: strip([255, 255, 255]) };
      const ball = await swatch(name, { material, lit: true, startRotation: Math.PI / 2 });
      const rows = [await ball.row([0.5])];
      sunFrom(ball, 1, 0, 0);
      rows.push(await ball.row());
      const normalMap = strip([255, 128, 128], [128, 128, 255]);
      const mapped = await swatch(name, { material, lit: { normalMap, translucency: 0 } });
      sunFrom(mapped, 3, 0, 4);
      rows.push(await mapped.row([0.25, 0.75]));
      const sixWay = {
        positiveMap: strip([240, 200, 160, 255], [0, 0, 0, 0]),
        negativeMap: strip([120, 80, 40, 0], [0, 0, 0, 0]),
      };
      const smoke = await swatch(name, { sixWay, uTileCount: 2 });
      const sun = sunFrom(smoke, 0, 0, 1);
      for (const from of [
        [1, 0, 0],
        [0, 1, 0],
        [0, 0, -1],
        [-1, 0, 0],
        [0, -1, 0],
        [0, 0, 1],
        [1, -1, 0],
      ]) {
        sun.position.set(...from);
        rows.push(await smoke.row([0.75]));
      }
      return rows;
    }, backend);
    const ball = PLACES.map((place) => grey(0.25 + 0.75 * Math.max(across(place), 0)));
    const sides = [240, 200, 160, 120, 80, 40, 160].map((byte) => grey(byte / 255));
    assertColors(seen, [BLACK, ball, grey(0.6), grey(0.8), sides]);
  });

  test('lit: takes shadows, and casts one as dense as its alpha', async () => {
    const [shaded, ...shadows] = await run(async ({ THREE, strip, sunFrom, swatch, whiteWall }, name) => {
      const material = { map: strip([255, 255, 255]) };
      const card = { material, lit: { roundness: 0, translucency: 1 }, castShadow: true };
      const set = await swatch(name, card, { options: {} });
      set.renderer.shadowMap.enabled = true;
      const sun = Object.assign(sunFrom(set, 0, 0, 9), { castShadow: true });
      const block = new THREE.Mesh(new THREE.BoxGeometry(2, 9, 0.1).translate(-1, 0, 6));
      set.scene.add(Object.assign(block, { castShadow: true }));
      const results = [await set.row([0.25, 0.75])];
      // From the side, the shadow falls where the camera sees it past the particle.
      block.visible = false;
      sun.position.set(-9, 0, 9);
      set.node.position.set(-5, 0, 0);
      whiteWall(set, -5);
      sun.shadow.camera.left = -9;
      sun.shadow.camera.updateProjectionMatrix();
      for (const alpha of [0, 0.5, 1]) {
        set.node.tint = [1, 1, 1, alpha];
        const { data } = await set.advance().draw();
        const middle = data.filter((_, at) => at % 4 === 0 && Math.abs(at / 256 - 32) < 16);
        results.push(middle.reduce((sum, part) => sum + part) / middle.length);
      }
      return results;
    }, backend);
    assertColors(shaded, [BLACK, WHITE]);
    assertColors(shadows, [180, 90, 0], 8);
  });

  for (const through of [
    'a multisampled canvas',
    'post-processing',
    backend === 'webgl' ? 'a browser that copies no depth' : 'the canvas',
  ]) {
    test(`refraction and sceneDepth: through ${through}`, async () => {
      const seen = await run(
        async ({ THREE, Effect, colorAt, pictureOf, still, strip, swatch }, [name, way]) => {
          const refraction = { map: strip([255, 128, 0], [128, 128, 0]), strength: -1 };
          const options = way === 'a multisampled canvas' ? { antialias: true } : {};
          const white = { material: { map: strip([255, 255, 255]) } };
          const set = await swatch(name, { ...white, refraction }, { options, sceneDepth: true });
          const { renderer, scene, camera, particles } = set;
          const map = strip([255, 0, 0], [0, 255, 0], [0, 0, 255], [0, 0, 0]);
          scene.add(new THREE.Mesh(new THREE.PlaneGeometry(4, 4), new THREE.MeshBasicMaterial({ map })).translateZ(-1));
          const soft = { ...white, softParticles: true, softFarFade: 4, startSize: 1, position: [1.5, 0, 0] };
          particles.play(new Effect(still({ ...soft, renderOrder: -1 })));
          if (way === 'a browser that copies no depth') {
            const gl = renderer.getContext();
            const blit = gl.blitFramebuffer.bind(gl);
            let error = gl.NO_ERROR;
            gl.getError = () => error;
            gl.blitFramebuffer = (...parts) => {
              error = parts.includes(gl.DEPTH_BUFFER_BIT) ? gl.INVALID_OPERATION : gl.NO_ERROR;
              if (!error) blit(...parts);
            };
          }
          let render = () => renderer.render(scene, camera);
          if (way === 'post-processing' && name === 'webgl') {
            const [{ EffectComposer }, { RenderPass }, { ShaderPass }, { CopyShader }] = await Promise.all(
              [
                'postprocessing/EffectComposer',
                'postprocessing/RenderPass',
                'postprocessing/ShaderPass',
                'shaders/CopyShader',
              ].map((path) => import(`three/addons/${path}.js`)),
            );
            const composer = new EffectComposer(
              renderer,
              new THREE.WebGLRenderTarget(64, 64, { type: THREE.HalfFloatType, samples: 4 }),
            );
            for (const pass of [new RenderPass(scene, camera), new ShaderPass(CopyShader)]) composer.addPass(pass);
            render = () => composer.render();
          } else if (way === 'post-processing') {
            const [gpu, { pass }] = await Promise.all([import('three/webgpu'), import('three/tsl')]);
            const pipeline = new (gpu.RenderPipeline ?? gpu.PostProcessing)(
              renderer,
              pass(scene, camera, { samples: 4 }),
            );
            render = () => pipeline.render();
          }
          const rows = [];
          for (const sceneDepth of [true, true, false]) {
            particles.sceneDepth = sceneDepth;
            set.advance();
            await new Promise(requestAnimationFrame);
            render();
            const picture = pictureOf(renderer.domElement);
            rows.push([1, 3, 5, 7].map((eighths) => colorAt(picture, eighths / 8)));
          }
          return rows;
        },
        [backend, through],
      );
      assertColors(
        seen,
        [grey(0.25), grey(0.25), WHITE].map((soft) => [GREEN, BLUE, BLUE, soft]),
      );
    });
  }

  test('light: a wall is lit as by a PointLight, and no play compiles a shader for it', async () => {
    const { ours, theirs, versions } = await run(async ({ THREE, Effect, stage, still, whiteWall, colorAt }, name) => {
      const set = await stage(name, { linear: true, lights: 2 });
      whiteWall(set, -1);
      const look = async () => {
        const picture = await set.advance(10).draw();
        return [0.5, 0.7].map((x) => colorAt(picture, x));
      };
      const compiled = () => set.renderer.info.programs?.length ?? set.renderer._pipelines.caches.size;
      set.particles.play(new Effect(still({ visible: false })));
      await look();
      const counts = [compiled()];
      const glow = { visible: false, startColor: [1, 0.5, 0, 0.5], light: { intensity: 1.5, range: 6 } };
      const node = set.particles.play(new Effect(still(glow)));
      const lit = await look();
      node.dispose();
      await look();
      counts.push(compiled());
      set.scene.add(new THREE.PointLight(new THREE.Color(1, 0.5, 0), 0.75, 6, 2));
      return { ours: lit, theirs: await look(), versions: counts };
    }, backend);
    assert.ok(theirs[0][0] > 50);
    assertColors(ours, theirs);
    assert.equal(versions[1], versions[0]);
  });
});
