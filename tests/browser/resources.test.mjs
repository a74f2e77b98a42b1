// Draw calls, memory and shader compilations.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertAlike, inBrowser } from './harness.mjs';

inBrowser((run) => {
  for (const backend of ['webgl', 'webgpu']) {
    describe(backend, () => {
      test('500 instances of a three-material effect draw in 3 calls', async () => {
        const seen = await run(async ({ THREE, Effect, stage, still }, name) => {
          const set = await stage(name, { options: {} });
          const lit = new THREE.MeshStandardMaterial({ transparent: true, side: THREE.DoubleSide });
          const looks = [{}, { material: { blending: 'normal' } }, { material: lit, renderMode: 'mesh' }];
          const effect = new Effect(looks.map((look) => still({ startSize: 0.1, ...look })));
          const { info } = set.renderer;
          info.autoReset = false;
          const measure = async () => {
            info.reset();
            await set.advance().draw();
            return [info.render.drawCalls ?? info.render.calls, info.render.triangles];
          };
          // WebGPURenderer has an output pass of its own.
          const empty = await measure();
          for (let index = 0; index < 500; index++) set.particles.play(effect, { position: [index / 250 - 1, 0, 0] });
          return (await measure()).map((figure, index) => figure - empty[index]);
        }, backend);
        assert.deepEqual(seen, [3, 3000]);
      });

      test('10,000 finished effects leave what the first 1,000 left', async (t) => {
        const [early, late] = await run(async ({ THREE, Effect, ParticleStore, stage, still }, name) => {
          let compilations = 0;
          const [Owner, method] =
            name === 'webgl' ? [WebGL2RenderingContext, 'compileShader'] : [GPUDevice, 'createShaderModule'];
          const compile = Owner.prototype[method];
          Owner.prototype[method] = function (...parts) {
            compilations++;
            return compile.apply(this, parts);
          };
          const set = await stage(name, { options: {}, width: 16, height: 16 });
          const brief = { duration: 0.05, startLife: 0.05, startSpeed: 1, emissionBursts: [{ count: 2 }] };
          const looks = [
            {},
            { renderMode: 'trail' },
            { renderMode: 'mesh', material: new THREE.MeshLambertMaterial() },
          ];
          const effect = new Effect(looks.map((look) => still({ ...brief, startSize: 0.1, ...look })));
          const probe = new ParticleStore(1);
          const playAndMeasure = async (waves) => {
            const times = [];
            for (let wave = 0; wave < waves; wave++) {
              for (let index = 0; index < 250; index++) set.particles.play(effect);
              set.advance();
              const start = performance.now();
              set.advance();
              times.push(performance.now() - start);
              await set.draw();
              while (set.particles.children.length > 0) set.advance();
            }
            await set.draw();
            const { memory, programs } = set.renderer.info;
            const held = { wasm: probe.position.buffer.byteLength, ...memory, glPrograms: programs?.length };
            return { held: { ...held, compilations }, milliseconds: times.toSorted((a, b) => a - b)[waves >> 1] };
          };
          const figures = [await playAndMeasure(4), await playAndMeasure(36)];
          Owner.prototype[method] = compile;
          probe.dispose();
          return figures;
        }, backend);
        t.diagnostic(
          `update of 250 effects: ${[early, late].map((at) => at.milliseconds.toFixed(2)).join(' then ')} ms`,
        );
        assert.ok(early.held.compilations >= 6);
        assert.deepEqual(late.held, early.held);
      });

      test('disposing of the renderer frees its geometries and shaders', async () => {
        const [before, during, after] = await run(async ({ Effect, stage }, name) => {
          const set = await stage(name, { options: {} });
          const counts = async () => {
            await set.draw();
            const { memory, programs } = set.renderer.info;
            return [memory.geometries, programs?.length ?? memory.programs ?? 0];
          };
          const seen = [await counts()];
          set.particles.play(new Effect([{ emissionOverTime: 600 }, { renderMode: 'trail' }]));
          await set.advance(4).draw();
          set.advance(20);
          seen.push(await counts());
          set.particles.dispose();
          return [...seen, await counts()];
        }, backend);
        assert.equal(during[0], before[0] + 2);
        assert.deepEqual(after, before);
      });

      test('a batch is drawn right when wasm memory grows between update and render', async () => {
        const { grew, ...result } = await run(async ({ Effect, ParticleStore, compare, stage }, name) => {
          const effect = new Effect({ emissionOverTime: 60, startSpeed: 3 });
          const draw = async (between) => {
            const set = await stage(name);
            set.particles.play(effect);
            await set.advance(10).draw();
            set.advance(10);
            between();
            return set.draw();
          };
          const store = new ParticleStore(1);
          const old = store.position;
          const disturbed = await draw(() => store.ensureCapacity(old.buffer.byteLength / 64));
          store.dispose();
          return { grew: old.length === 0, ...compare(disturbed, await draw(() => {})) };
        }, backend);
        assert.ok(grew);
        assertAlike(result);
      });
    });
  }
});
