// A steady frame must leave the garbage collector nothing to do.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { getHeapSpaceStatistics } from 'node:v8';
import { Effect } from 'emberwake';
import {
  Bone,
  BoxGeometry,
  Float32BufferAttribute,
  Group,
  MeshBasicMaterial,
  MeshStandardMaterial,
  Skeleton,
  SkinnedMesh,
} from 'three';
import { setUp } from './support.mjs';

const youngBytes = () => getHeapSpaceStatistics().find((space) => space.space_name === 'new_space').space_used_size;

test('a steady update allocates nothing for its nodes, batches and meshes', (t) => {
  const { particles, scene, advance } = setUp(t, { sort: true, cull: true });
  const parent = new Group();
  scene.add(parent);
  for (let look = 1; look <= 20; look++) {
    const unlit = new MeshBasicMaterial({ opacity: look / 21, alphaTest: 0.01 });
    const lit = new MeshStandardMaterial({ roughness: look / 21 });
    const effect = new Effect([{ material: unlit }, { material: lit, renderMode: 'mesh' }].map(brief));
    for (let node = 0; node < 5; node++) particles.play(effect, { parent });
  }
  const skin = new SkinnedMesh(new BoxGeometry());
  for (const name of ['skinIndex', 'skinWeight'])
    skin.geometry.setAttribute(name, new Float32BufferAttribute(new Float32Array(96).fill(0.25), 4));
  const bones = Array.from({ length: 20 }, () => new Bone());
  parent.add(skin.add(...bones));
  skin.bind(new Skeleton(bones));
  particles.play(new Effect(brief({ shape: { type: 'mesh', inheritColor: true } })), { mesh: skin });
  const bytesPerFrame = () => {
    const before = youngBytes();
    for (let frame = 0; frame < 100; frame++) {
      parent.position.x = (frame % 2) + 0.5;
      advance();
    }
    return (youngBytes() - before) / 100;
  };
  // Code allocates until V8 has optimised it, and a collection makes a round negative.
  let least = Infinity;
  for (let round = 0; round < 300 && least >= 160; round++) {
    const bytes = bytesPerFrame();
    if (bytes >= 0 && round > 20) least = Math.min(least, bytes);
  }
  t.diagnostic(`bytes per frame: ${least}`);
  // One boxed number for each of the 20 effects would be twice this, which is for the clock and the measuring.
  assert.ok(least < 160, `a frame allocates ${least} bytes`);
});

function brief(description) {
  return { startLife: 0.3, ...description };
}
