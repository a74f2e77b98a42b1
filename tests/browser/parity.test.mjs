// The same scenes in three.quarks, on WebGL and on WebGPU.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAlike, inBrowser } from './harness.mjs';

const LIT = ['standard', 'physical'];
const SCENES = [
  ['billboard', 'stretched', 'mesh', 'trail', 'horizontal', 'vertical', 'shaped billboard'],
  ['tiles', 'tile blending', 'trail tiles', 'soft', 'alpha test', 'colour as alpha', 'ignored colour and opacity'],
  ['no blending', 'additive', 'subtractive', 'multiply', 'custom blending'],
  ['premultiplied additive', 'premultiplied normal', ...LIT],
].flat();

const against = async ({ compare, drawScene }, [backend, reference, name, settings]) =>
  compare(await drawScene(backend, name, settings), await drawScene(reference, name, settings));

inBrowser((run, errors, version) => {
  for (const name of SCENES) {
    // The lit shader of three.quarks does not compile on the newest three.js; drawing.test.mjs compares with a Mesh.
    if (version === 'three-oldest' || !LIT.includes(name)) {
      test(`${name}: WebGL draws what three.quarks draws`, async () =>
        assertAlike(await run(against, ['webgl', 'quarks', name])));
    }
    // WebGPURenderer blends before it encodes to sRGB, so overlaps agree only in a linear output.
    test(`${name}: WebGPU draws what WebGL draws`, async () =>
      assertAlike(await run(against, ['webgpu', 'webgl', name, { linear: true }])));
  }

  for (const name of ['billboard', 'stretched', 'trail', 'soft']) {
    test(`${name}: the backends agree through a wide orthographic camera`, async () =>
      assertAlike(await run(against, ['webgpu', 'webgl', name, { linear: true, flat: true, width: 96 }])));
  }

  for (const name of ['tile blending', 'trail', 'soft', 'standard']) {
    test(`${name}: WebGPURenderer draws the same where it falls back to WebGL`, async () =>
      assertAlike(await run(against, ['webgpu', 'webgl', name, { linear: true, options: { forceWebGL: true } }])));
  }

  test('a file keeps its colours in the sRGB output of WebGPU', async () =>
    assertAlike(await run(against, ['webgpu', 'webgl', 'no blending'])));

  test('the backends agree on a random effect with one seed', async () => {
    const result = await run(async ({ Effect, compare, stage }) => {
      const random = { startLife: [0.5, 1], startSize: [0.2, 0.6], startColor: [0xff4000, 0x0040ff] };
      const effect = new Effect([
        { ...random, emissionOverTime: 400, material: { blending: 'normal' }, uTileCount: 2, vTileCount: 2 },
        { ...random, emissionOverTime: 20, renderMode: 'trail', material: { opacity: 0.2 }, renderOrder: 1 },
      ]);
      const draw = async (backend) => {
        const set = await stage(backend, { linear: true, sort: true });
        set.particles.play(effect, { seed: 5 });
        // Drawing early makes the batches outgrow buffers that the GPU already has.
        await set.advance(3).draw();
        return set.advance(40).draw();
      };
      // WebGL rounds to a byte after each of many layers.
      return compare(await draw('webgpu'), await draw('webgl'), 6);
    });
    assertAlike(result);
  });

  test('the backends agree on blades, ribbons and beams that are lit, scroll and dissolve', async () => {
    const result = await run(async ({ Effect, THREE, compare, stage }) => {
      const map = new THREE.DataTexture(new Uint8Array([255, 60, 0, 255, 90, 90, 255, 255]), 2, 1);
      Object.assign(map, { wrapS: THREE.RepeatWrapping, magFilter: THREE.LinearFilter, needsUpdate: true });
      const look = { material: { map }, lit: true, uv: { scroll: [1, 0] }, dissolve: { amount: 0.2 }, startSize: 0.5 };
      const strip = (renderMode, settings, rest) => ({
        ...look,
        renderMode,
        rendererEmitterSettings: { textureMode: 'tile', tessellation: 2, ...settings },
        ...rest,
      });
      const effect = new Effect([
        strip('blade', { tip: [1.8, 0, 0] }),
        strip('beam', { from: [-2, -1, 1], to: [2, -1, 1], noise: 0.2, segments: 6 }, { renderOrder: 1 }),
        strip(
          'ribbon',
          {},
          { position: [0, 1, 1], shape: { type: 'point' }, startSpeed: 0, worldSpace: true, renderOrder: 2 },
        ),
      ]);
      const draw = async (backend) => {
        const set = await stage(backend, { linear: true, sort: true });
        set.scene.add(new THREE.AmbientLight('#fff', 1), new THREE.DirectionalLight('#fff', 2).translateZ(1));
        const node = set.particles.play(effect, { seed: 5 });
        for (let frame = 0; frame < 30; frame++) {
          node.rotation.z = frame / 12;
          set.advance();
        }
        return set.draw();
      };
      return compare(await draw('webgpu'), await draw('webgl'));
    });
    assertAlike(result);
  });

  const withFault = async ({ compare, drawScene }, [right, wrong]) => {
    const plant = ({ particles }) => {
      const { material } = particles.getObjectByName('ParticleBatch');
      const { onBeforeCompile } = material;
      material.customProgramCacheKey = () => wrong;
      material.onBeforeCompile = (shader) => {
        onBeforeCompile(shader);
        if (!shader.vertexShader.includes(right)) throw new Error(`the shader has no ${right}`);
        shader.vertexShader = shader.vertexShader.replace(right, wrong);
      };
    };
    return compare(await drawScene('webgl', 'billboard', {}, plant), await drawScene('quarks', 'billboard'));
  };

  test('a planted wrong sign in the GLSL fails the comparison', async () => {
    const result = await run(withFault, ['mat2(c,s,-s,c)', 'mat2(c,-s,s,c)']);
    assert.throws(() => assertAlike(result), /pixels differ/);
  });

  test('a planted syntax error in the GLSL fails the comparison, and is logged', async () => {
    const result = await run.noisy(withFault, ['mat2(c,s,-s,c)', 'mat2(c,s,-s,c']);
    assert.throws(() => assertAlike(result), /pixels differ/);
    assert.match(errors.join(), /Shader Error/);
  });

  test('a planted error in the TSL fails the comparison', async () => {
    const result = await run(async ({ compare, drawScene }) => {
      const plant = ({ particles }) => {
        const { material } = particles.getObjectByName('ParticleBatch');
        material.positionNode = material.positionNode.mul(1.05);
      };
      const planted = await drawScene('webgpu', 'billboard', { linear: true }, plant);
      return compare(planted, await drawScene('webgl', 'billboard', { linear: true }));
    });
    assert.throws(() => assertAlike(result), /pixels differ/);
  });
});
