// The site's built-in textures and starter effects.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { build } from 'esbuild';
import { ROOT } from '../../scripts/toolchain.mjs';
import { inBrowser } from './harness.mjs';

const { outputFiles } = await build({
  stdin: { contents: "export * from './textures'; export * from './starters';", resolveDir: join(ROOT, 'www/assets') },
  bundle: true,
  format: 'esm',
  external: ['three', 'emberwake'],
  write: false,
});

/** Runs in the page, and measures each frame of each texture as it would look on black. */
async function measureTextures() {
  const [{ BUILT_IN_TEXTURES }, { RepeatWrapping }] = await Promise.all([import('/assets.js'), import('three')]);
  return BUILT_IN_TEXTURES.map(({ name, columns, rows, create }) => {
    const { image, wrapS, wrapT } = create();
    const size = image.width / columns;
    const along = Array.from({ length: size }, (_, index) => index);
    const frames = Array.from({ length: columns * rows }, (_, frame) => {
      const [left, top] = [(frame % columns) * size, Math.floor(frame / columns) * size];
      const { data } = image.getContext('2d').getImageData(left, top, size, size);
      const light = (x, y) => (data[(y * size + x) * 4] * data[(y * size + x) * 4 + 3]) / 255;
      const axis = (read, wrap) => {
        const jump = (from, to) => along.reduce((sum, at) => sum + Math.abs(read(from, at) - read(to, at)), 0);
        return {
          repeats: wrap === RepeatWrapping,
          border: Math.max(...along.flatMap((at) => [read(0, at), read(size - 1, at)])),
          seam: jump(size - 1, 0),
          largestJump: Math.max(...along.slice(1).map((at) => jump(at - 1, at))),
        };
      };
      const total = along.reduce((sum, y) => along.reduce((row, x) => row + light(x, y), sum), 0);
      return { mean: total / size ** 2, axes: [axis(light, wrapS), axis((y, x) => light(x, y), wrapT)] };
    });
    return { name, frames, hasSquareTiles: image.height === size * rows };
  });
}

inBrowser(
  (run) => {
    test('each built-in texture shows something, and either fades out before its border or repeats with no seam', async () => {
      const textures = await run(measureTextures);
      assert.equal(new Set(textures.map(({ name }) => name)).size, textures.length);
      for (const { name, frames, hasSquareTiles } of textures) {
        const means = frames.map(({ mean }) => mean);
        assert.ok(hasSquareTiles, name);
        assert.ok(Math.max(...means) > 2, `${name} is blank`);
        assert.ok(new Set(means).size > frames.length * 0.9, `${name} repeats its frames`);
        for (const { repeats, border, seam, largestJump } of frames.flatMap(({ axes }) => axes)) {
          if (repeats) assert.ok(seam <= largestJump * 1.2, `${name} has a seam`);
          else assert.ok(border <= 3, `${name} is cut off at a brightness of ${border}`);
        }
      }
    });

    test('each starter plays by itself with no warning, and keeps playing', async () => {
      const results = await run(async () => {
        const [{ STARTERS }, { Effect, World }] = await Promise.all([import('/assets.js'), import('emberwake')]);
        return STARTERS.map(({ name, emitters }) => {
          const effect = new Effect(emitters());
          const world = new World({ seed: 1 });
          const play = world.play(effect);
          play.seek(6);
          const silent = new Set(play.emitters);
          for (let step = 0; step < 240; step++) {
            world.update(world.step);
            for (const emitter of silent) if (emitter.store.count > 0) silent.delete(emitter);
          }
          const result = { name, warnings: effect.warnings, silent: [...silent].map((emitter) => emitter.name) };
          world.dispose();
          return result;
        });
      });
      assert.ok(results.length >= 10);
      for (const result of results) assert.deepEqual(result, { name: result.name, warnings: [], silent: [] });
    });
  },
  { routes: { '/assets.js': outputFiles[0].text }, versions: ['three'] },
);
