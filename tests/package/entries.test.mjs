// A program downloads only the entries that it imports.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build } from 'esbuild';
import { ROOT } from '../../scripts/toolchain.mjs';

async function filesOf(entries) {
  const { metafile } = await build({
    stdin: {
      contents: entries.map((entry) => `export * as ${entry} from 'emberwake/${entry}';`).join(''),
      resolveDir: ROOT,
    },
    bundle: true,
    format: 'esm',
    external: ['three', 'react', '@react-three/fiber'],
    metafile: true,
    write: false,
  });
  return Object.keys(metafile.inputs);
}

const isCompute = (file) => file.startsWith('dist/compute/');

test('no other entry brings any of emberwake/compute', async () => {
  assert.deepEqual((await filesOf(['inline', 'three', 'webgpu', 'react', 'quarks'])).filter(isCompute), []);
  assert.ok((await filesOf(['compute'])).some(isCompute));
});
