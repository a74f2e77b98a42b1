// Plays that have no node.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect } from 'emberwake';
import { EffectLoader } from 'emberwake/three';
import { Matrix4, MeshBasicMaterial, Quaternion, Vector3 } from 'three';
import { batchesOf, drawn, setUp, still } from './support.mjs';

const dot = new Effect(still());
const brief = new Effect(still({ duration: 0.1, startLife: 0.1 }));

test('a spawned effect draws what a played one does, and adds no node', (t) => {
  const effect = new Effect([{ emissionOverTime: 300 }, { worldSpace: true, renderMode: 'stretched' }]);
  const quaternion = new Quaternion().setFromAxisAngle(new Vector3(0.6, 0, 0.8), 1);
  const [played, spawned] = [setUp(t), setUp(t)];
  for (const { particles } of [played, spawned]) particles.position.set(5, 0, 0);
  const node = played.particles.play(effect, { position: [1, 2, 3], seed: 4 });
  node.quaternion.copy(quaternion);
  node.scale.setScalar(2);
  spawned.particles.spawn(effect, { position: [1, 2, 3], quaternion, scale: 2, seed: 4 });
  for (const { advance } of [played, spawned]) advance(20);
  assert.ok(drawn(played.particles).length > 90);
  for (const name of ['particlePosition', 'particleSize'])
    assert.deepEqual(drawn(spawned.particles, name), drawn(played.particles, name));
  assert.deepEqual(spawned.particles.children, batchesOf(spawned.particles));
});

test('the place is relative to `matrix`', (t) => {
  const { particles, advance } = setUp(t);
  particles.spawn(dot, { matrix: new Matrix4().makeScale(2, 2, 2).setPosition(1, 0, 0), position: [0, 3, 0] });
  advance();
  assert.deepEqual(drawn(particles), [[1, 6, 0]]);
});

test('it frees itself and its batch, and a restore brings both back', (t) => {
  const { particles, advance } = setUp(t);
  const play = particles.spawn(brief, { position: [1, 0, 0] });
  advance();
  const snapshot = particles.world.snapshot();
  advance(30);
  assert.deepEqual([play.state, particles.children, particles.world.stats.instances], ['freed', [], 0]);
  particles.world.restore(snapshot);
  advance();
  assert.deepEqual(drawn(particles), [[1, 0, 0]]);
});

test('it moves with the origin, follows an edited material, and can be asked for by a script', (t) => {
  const { particles, advance } = setUp(t);
  const material = new MeshBasicMaterial();
  const painted = new Effect(still({ material }));
  let asked = 0;
  const script = () => asked++ === 0 && particles.spawn(painted, { position: [1, 0, 0] });
  particles.spawn(new Effect(still({ visible: false, behaviors: [script] })));
  advance(2);
  particles.world.shiftOrigin([10, 0, 0]);
  material.depthTest = false;
  advance();
  assert.deepEqual(drawn(particles), [[11, 0, 0]]);
  assert.equal(batchesOf(particles).find(({ visible }) => visible).material.depthTest, false);
});

test('a file keeps its lights', (t) => {
  const { particles, scene, advance } = setUp(t);
  const children = [
    { uuid: 'lamp', type: 'PointLight' },
    { uuid: 'dot', type: 'ParticleEmitter', ps: still() },
  ];
  particles.spawn(new EffectLoader().parse({ object: { uuid: 'root', type: 'Group', children } }), {
    position: [1, 2, 3],
  });
  advance();
  assert.deepEqual(
    scene.getObjectByProperty('type', 'PointLight').getWorldPosition(new Vector3()).toArray(),
    [1, 2, 3],
  );
  assert.deepEqual(drawn(particles), [[1, 2, 3]]);
});

test('a bad option is refused by name, and nothing starts', (t) => {
  const { particles } = setUp(t);
  const cases = [
    [{ parent: particles }, /options\.parent is not a known key; use one of position, quaternion/],
    [{ position: [0, NaN, 0] }, /position\.y/],
    [{ quaternion: [0, 0, 1] }, /quaternion.*\[x, y, z, w\]/],
    [{ scale: 'big' }, /scale/],
    [{ matrix: [1] }, /matrix.*16 numbers/],
  ];
  for (const [options, message] of cases) assert.throws(() => particles.spawn(dot, options), message);
  assert.throws(() => particles.spawn({}), /effect/);
  assert.equal(particles.world.stats.instances, 0);
});
