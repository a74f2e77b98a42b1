// Nodes that a script plays.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect } from 'emberwake';
import { Group } from 'three';
import { STEP, drawn, setUp, still } from './support.mjs';

/** Runs `script` on the first step of a frame of four. */
function inLongFrame(context, script) {
  const stage = setUp(context);
  let steps = 0;
  stage.particles.play(new Effect({ emissionOverTime: 0, behaviors: [() => steps++ === 0 && script(stage)] }));
  stage.advance(1, 4 * STEP);
  return drawn(stage.particles);
}

test('a node takes its first step where the script has put it', (t) => {
  const places = inLongFrame(t, ({ particles }) => {
    particles.play(new Effect(still({ worldSpace: true }))).position.set(1, 2, 3);
    particles.spawn(new Effect(still({ worldSpace: true })), { position: [4, 5, 6] });
  });
  assert.deepEqual(places, [
    [1, 2, 3],
    [4, 5, 6],
  ]);
});

test('a new node emits by hand from where it is at each call', (t) => {
  const places = inLongFrame(t, ({ particles }) => {
    const node = particles.play(new Effect(still({ worldSpace: true, emissionBursts: [] })));
    for (const x of [1, 2]) node.translateX(x).emitters[0].emit(1);
  });
  assert.deepEqual(places, [
    [1, 0, 0],
    [3, 0, 0],
  ]);
});

test('a new node under a hidden parent is not drawn', (t) => {
  const places = inLongFrame(t, ({ particles, scene }) => {
    const parent = Object.assign(new Group(), { visible: false });
    scene.add(parent);
    particles.play(new Effect(still()), { parent });
  });
  assert.deepEqual(places, []);
});

test('a new node can be detached at once', (t) => {
  const places = inLongFrame(t, ({ particles, scene }) => {
    const parent = new Group().translateY(2);
    scene.add(parent);
    const node = particles.play(new Effect(still()), { parent });
    node.emitters[0].emit(1);
    node.detach();
    parent.translateY(5).visible = false;
  });
  assert.deepEqual(places, [[0, 2, 0]]);
});
