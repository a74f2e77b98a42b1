// A restore undoes what the package did to nodes, and a shift of the origin is no motion.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect } from 'emberwake';
import { Group } from 'three';
import { drawn, setUp, still } from './support.mjs';

const tracks = new Effect(still({ worldSpace: true, looping: true, emissionBursts: [], emissionOverDistance: 1 }));

const CALLS = {
  detach: ({ node }) => node.detach(),
  dispose: ({ node }) => node.dispose(),
  teleport: ({ node }) => node.teleport(),
  shiftOrigin: ({ particles }) => particles.world.shiftOrigin([100, 0, 0]),
  'detach and shiftOrigin': (game) => [CALLS.detach, CALLS.shiftOrigin].forEach((call) => call(game)),
  restart: ({ node }) => node.restart({ seed: 9 }),
  seek: ({ node }) => node.seek(3),
  pause: ({ node }) => node.pause(),
  stop: ({ node }) => node.stop(),
  clearParticles: ({ node }) => node.clearParticles(),
  controls: ({ node }) => Object.assign(node, { tint: '#f00', sizeScale: 0, rateScale: 0, timeScale: 3 }),
  emit: ({ node }) => node.emitters[0].emit(5),
};

function playAround(t, hasParent, meanwhile) {
  const { particles, scene, advance } = setUp(t);
  const owner = new Group().rotateZ(1);
  scene.add(owner);
  const node = particles.play(tracks, { parent: hasParent ? owner : particles, position: [0, 1, 0] });
  const walk = () => {
    for (let frame = 0; frame < 4; frame++) {
      (hasParent ? owner : node).position.x += 2;
      advance();
    }
  };
  walk();
  const snapshot = particles.world.snapshot();
  if (meanwhile) {
    meanwhile({ particles, node }, advance);
    particles.world.restore(snapshot);
  }
  walk();
  const place = [node.parent === owner, node.position.toArray(), node.quaternion.toArray()];
  return [place, ...['particlePosition', 'particleSize', 'particleColor'].map((name) => drawn(particles, name))];
}

for (const [name, call] of Object.entries(CALLS)) {
  test(`a restore undoes ${name}`, (t) => {
    for (const hasParent of [true, false]) {
      for (const frames of [0, 3]) {
        const undone = playAround(t, hasParent, (game, advance) => {
          call(game);
          advance(frames);
        });
        assert.deepEqual(undone, playAround(t, hasParent));
      }
    }
  });
}

test('a restore to after a detach detaches again', (t) => {
  const { particles, scene, advance } = setUp(t);
  const owner = new Group().translateX(5);
  scene.add(owner);
  const node = particles.play(new Effect(still()), { parent: owner });
  advance();
  const before = particles.world.snapshot();
  node.detach();
  const after = particles.world.snapshot();
  particles.world.restore(before);
  particles.world.restore(after);
  owner.position.x = 9;
  advance();
  assert.equal(node.parent, particles);
  assert.deepEqual(drawn(particles), [[5, 0, 0]]);
});

test('no motion is lost to a shift, even one on every frame that keeps the owner in place', (t) => {
  const countWith = (offsetAt) => {
    const { particles, scene, advance } = setUp(t);
    const owner = new Group();
    scene.add(owner);
    const nodes = [particles.play(tracks, { parent: owner }), particles.play(tracks)];
    for (let frame = 0; frame < 20; frame++) {
      const offset = offsetAt(frame);
      if (offset !== 0) particles.world.shiftOrigin([offset, 0, 0]);
      owner.position.x += 2 + offset;
      nodes[1].position.x += 2;
      advance();
    }
    return nodes.map(({ count }) => count);
  };
  for (const offsetAt of [() => 0, (frame) => (frame === 10 ? -16 : 0), (frame) => (frame > 5 ? -2 : 0)]) {
    assert.deepEqual(countWith(offsetAt), [38, 38]);
  }
});

test('ending many plays takes each node out, with three.js’ events, and leaves the others', (t) => {
  const { particles } = setUp(t);
  const nodes = Array.from({ length: 50 }, () => particles.play(tracks));
  particles.remove(nodes.splice(3, 1)[0]);
  const removed = [];
  particles.addEventListener('childremoved', ({ child }) => removed.push(child));
  const ended = nodes.filter((_, index) => index % 3 > 0);
  for (const node of ended) node.dispose();
  assert.deepEqual(removed, ended);
  assert.ok(nodes.every((node) => particles.children.includes(node) === (node.parent === particles)));
  assert.ok(nodes.every((node) => (node.parent === null) === ended.includes(node)));
});

test('a node that stays ahead after a restore gets there by a jump', (t) => {
  const { particles, advance } = setUp(t);
  const node = particles.play(tracks);
  advance();
  const snapshot = particles.world.snapshot();
  for (let frame = 0; frame < 5; frame++) {
    node.position.x += 10;
    advance();
  }
  particles.world.restore(snapshot);
  advance();
  assert.equal(node.count, 0);
  node.position.x += 2;
  advance();
  assert.deepEqual(drawn(particles), [
    [51, 0, 0],
    [52, 0, 0],
  ]);
});

test('replaying a single frame is motion again', (t) => {
  const { particles, advance } = setUp(t);
  const node = particles.play(tracks);
  advance();
  const snapshot = particles.world.snapshot();
  for (let round = 0; round < 3; round++) {
    particles.world.restore(snapshot);
    node.position.x = 10;
    advance();
    assert.equal(node.count, 10);
  }
});
