// What three.js would complain of on each play becomes one of the effect's warnings.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { EffectLoader } from 'emberwake/three';
import { burst, emitterNode, fileOf, group } from '../support/descriptions.mjs';
import { setUp } from './support.mjs';

const BOX = { uuid: 'box', type: 'BoxGeometry' };
const position = { isInterleavedBufferAttribute: true, itemSize: 3, data: 'buffer', offset: 0 };
const INTERLEAVED = {
  uuid: 'box',
  type: 'BufferGeometry',
  data: {
    attributes: { position },
    interleavedBuffers: { buffer: { uuid: 'buffer', buffer: 'words', type: 'Float32Array', stride: 3 } },
    arrayBuffers: { words: [...new Uint32Array(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0).buffer)] },
  },
};
const mesh = (more) => ({ type: 'Mesh', uuid: 'mesh', geometry: 'box', ...more });
const skinned = mesh({ type: 'SkinnedMesh', skeleton: 'skeleton' });
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const skeletons = [{ uuid: 'skeleton', bones: ['bone'], boneInverses: [IDENTITY] }];
const bone = { type: 'Bone', uuid: 'bone' };

function animating(name) {
  const tracks = [name, '.position[x]'].map((path) => ({ name: path, type: 'number', times: [0, 1], values: [0, 60] }));
  const animationData = [{ type: 'three', targetUUID: 'mesh', clipUUID: 'clip' }];
  return { nodes: [mesh({ animationData })], animations: [{ uuid: 'clip', duration: 1, tracks }] };
}

/** Gives what the first play leaves to be seen, having checked that later ones log nothing. */
function replay(t, { ps, nodes = [], ...lists }) {
  const logs = ['log', 'warn', 'error'].map((name) => t.mock.method(console, name, () => {}).mock);
  const file = fileOf(group([emitterNode('a', burst(300, ps)), ...nodes]), { geometries: [BOX], ...lists });
  const effect = new EffectLoader().parse(file);
  const play = () => {
    const { particles, advance } = setUp(t);
    const node = particles.play(effect);
    advance(2);
    return node.getObjectByProperty('uuid', 'mesh');
  };
  const shown = play();
  for (const log of logs) log.resetCalls();
  play();
  assert.deepEqual(
    logs.flatMap(({ calls }) => calls.map((call) => call.arguments)),
    [],
  );
  return { shown, warnings: effect.warnings.join('\n') };
}

for (const [name, file, warning] of [
  ['interleaved attributes', { ps: { instancingGeometry: 'box' }, geometries: [INTERLEAVED] }, /^$/],
  ['a whole skeleton', { nodes: [skinned, bone], skeletons }, /^$/],
  ['a mesh without a geometry', { nodes: [mesh({ geometry: undefined })] }, /"mesh" .*its geometry/],
  ['a missing material', { nodes: [mesh({ material: ['lost'] })] }, /"mesh" .*its material is "lost"/],
  ['a missing skeleton', { nodes: [skinned] }, /"mesh" .*its skeleton/],
  ['a bone under a helper', { nodes: [skinned, group([bone], { type: 'BoxHelper' })], skeletons }, /its skeleton/],
]) {
  test(`a file with ${name} replays in silence`, (t) => assert.match(replay(t, file).warnings, warning));
}

for (const path of ['nobody.position[x]', '.nothing', '.morphTargetInfluences[0]']) {
  test(`a clip that animates ${path} replays in silence, and moves what it can`, (t) => {
    const { shown, warnings } = replay(t, animating(path));
    assert.equal(warnings, `The animation of "${path}" was skipped: the file has no such node or property`);
    assert.equal(Math.round(shown.position.x), 2);
  });
}
