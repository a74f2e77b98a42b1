// What a bundler takes along with each entry.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build } from 'esbuild';

async function bundle(entry) {
  const { outputFiles } = await build({
    stdin: { contents: `export * from '${entry}'`, resolveDir: import.meta.dirname },
    external: ['three', 'react', '@react-three/fiber', 'node:*'],
    bundle: true,
    format: 'esm',
    write: false,
  });
  return outputFiles[0].text;
}

const WEBGPU = /"three\/(webgpu|tsl)"|positionNode/;
const GLSL = /gl_Position/;

for (const entry of ['emberwake/three', 'emberwake/react', 'emberwake/quarks']) {
  test(`${entry} holds no WebGPU code`, async () => {
    const code = await bundle(entry);
    assert.match(code, GLSL);
    assert.doesNotMatch(code, WEBGPU);
  });
}

test('only emberwake/quarks holds its layer, and nothing of three.quarks', async () => {
  const LAYER = /dist\/quarks\//;
  for (const entry of ['', '/three', '/webgpu', '/react'])
    assert.doesNotMatch(await bundle(`emberwake${entry}`), LAYER);
  const code = await bundle('emberwake/quarks');
  assert.match(code, LAYER);
  assert.doesNotMatch(code, /node_modules\//);
});

test('emberwake/webgpu holds no GLSL', async () => {
  const code = await bundle('emberwake/webgpu');
  assert.match(code, WEBGPU);
  assert.doesNotMatch(code, GLSL);
});

test('emberwake/webgpu says which three.js it needs', async () => {
  const older = JSON.stringify(import.meta.resolve('three-oldest-webgl'));
  const code = (await bundle('emberwake/webgpu')).replaceAll(/from ("three.*")/g, (_, name) =>
    name === '"three"' ? `from ${older}` : `from "${import.meta.resolve(JSON.parse(name))}"`,
  );
  const { ParticleRenderer } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  assert.throws(() => new ParticleRenderer(), /needs three 0\.182 or later, and this is 0\.147; update three/);
});
