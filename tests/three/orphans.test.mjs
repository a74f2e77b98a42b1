// Plays whose owner leaves the scene.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect } from 'emberwake';
import { Group } from 'three';
import { drawn, setUp } from './support.mjs';

const aura = new Effect({ emissionOverTime: 60, startLife: 0.5, startSpeed: 0, shape: { type: 'point' } });

/** An owner at x = 3, within a level at x = 2. */
function withOwner(t, options) {
  const stage = setUp(t, options);
  const [level, owner] = [new Group().translateX(2), new Group().translateX(1)];
  stage.scene.add(level.add(owner));
  return { ...stage, level, owner, orphans: () => stage.particles.world.stats.orphans };
}

test('by default an orphan is kept hidden and counted, until it is put back', (t) => {
  const { particles, advance, level, owner, orphans } = withOwner(t);
  const node = particles.play(aura, { parent: owner });
  particles.play(aura, { parent: new Group() }).visible = false;
  advance(40);
  assert.equal(orphans(), 0);
  owner.removeFromParent();
  advance();
  assert.deepEqual([orphans(), drawn(particles).length, node.finished], [1, 0, false]);
  level.add(owner);
  advance();
  assert.deepEqual([orphans(), drawn(particles).length], [0, node.count]);
});

test("'dispose' ends every orphan with the next update, and spares those with a setting of their own", (t) => {
  const { particles, advance, level, owner, orphans } = withOwner(t, { whenOrphaned: 'dispose' });
  const nodes = [undefined, undefined, 'keep', undefined].map((whenOrphaned) =>
    particles.play(aura, { parent: owner, whenOrphaned }),
  );
  let disposals = 0;
  nodes[0].addEventListener('dispose', () => disposals++);
  // Before any update has seen them in the scene.
  level.removeFromParent();
  advance();
  assert.deepEqual(
    nodes.map(({ instance }) => instance.disposed),
    [true, true, false, true],
  );
  assert.deepEqual([owner.children, disposals, orphans()], [[nodes[2]], 1, 1]);
});

for (const leaver of ['node', 'owner', 'level']) {
  test(`'playOut' lets the particles finish where they were when the ${leaver} left`, (t) => {
    const stage = withOwner(t);
    const { particles, advance, owner, orphans } = stage;
    particles.position.y = 5;
    const node = particles.play(aura, { parent: owner, whenOrphaned: 'playOut', autoDispose: false });
    advance(40);
    const { count } = node;
    ({ ...stage, node })[leaver].removeFromParent();
    advance(5);
    assert.deepEqual(drawn(particles), Array(count - 5).fill([3, 0, 0]));
    assert.deepEqual([node.parent, orphans()], [particles, 0]);
    advance(30);
    assert.deepEqual([node.instance.state, node.parent], ['freed', null]);
  });
}

test('moving to another parent, or taking the renderer along, makes no orphan', (t) => {
  const { particles, scene, advance, level, owner, orphans } = withOwner(t, { whenOrphaned: 'dispose' });
  const nodes = [particles.play(aura, { parent: owner }), particles.play(aura)];
  advance();
  scene.add(owner.removeFromParent());
  advance();
  level.add(particles, owner).removeFromParent();
  advance();
  assert.deepEqual([nodes[0].finished, nodes[1].finished, orphans()], [false, false, 0]);
});

test('a restore gives an orphan back to its owner, and a sleeper plays out too', (t) => {
  for (const whenOrphaned of ['dispose', 'playOut']) {
    const { particles, camera, advance, level, owner } = withOwner(t, { whenOrphaned, whenUnseen: 'sleep' });
    const node = particles.play(aura, { parent: owner });
    camera.rotateY(Math.PI);
    advance(60);
    assert.ok(node.asleep);
    const snapshot = particles.world.snapshot();
    owner.removeFromParent();
    advance(40);
    assert.equal(particles.world.stats.instances, 0);
    level.add(owner);
    particles.world.restore(snapshot);
    camera.rotateY(Math.PI);
    advance(60);
    assert.deepEqual([node.parent, node.finished, drawn(particles)[0]], [owner, false, [3, 0, 0]]);
  }
});
