// A prefab's clips carry its emitters step by step.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { EffectLoader } from 'emberwake/three';
import { constant, emitterNode, fileOf } from '../support/descriptions.mjs';
import { assertNear, particlesOf } from '../support/simulation.mjs';
import { drawn, setUp } from './support.mjs';

const SLIDE = { name: '.position', type: 'vector', times: [0, 0.5, 2], values: [0, 0, 0, 6, 0, 0, 6, 9, 0] };

function prefab(ps) {
  const tip = emitterNode('tip', { startSpeed: constant(0), ...ps });
  const animationData = [
    { type: 'three', targetUUID: 'arm', clipUUID: 'clip', startTime: 0, duration: 2 },
    { type: 'ps', targetUUID: tip.uuid, startTime: 0, duration: 2 },
  ];
  const root = {
    type: 'QuarksPrefab',
    uuid: 'root',
    animationData,
    children: [{ type: 'Object3D', uuid: 'arm', children: [tip] }],
  };
  return new EffectLoader().parse(fileOf(root, { animations: [{ uuid: 'clip', duration: 2, tracks: [SLIDE] }] }));
}

test('births are the same at any frame rate, by seek and after a restore', (t) => {
  const effect = prefab({ worldSpace: true, emissionOverTime: constant(120), emissionOverDistance: constant(2.1) });
  const placesAfter = (drive) => {
    const game = setUp(t);
    const node = game.particles.play(effect);
    drive({ ...game, node });
    return particlesOf(node.emitters[0]).map(({ position }) => position);
  };
  const expected = placesAfter(({ advance }) => advance(60));
  assertNear(expected.at(-1), [6, 3, 0], 0.1);
  const drives = [
    ({ advance }) => advance(15, 1 / 15),
    ({ advance }) => advance(144, 1 / 144),
    ({ node }) => node.seek(1),
    ({ node, advance }) => [advance(90), node.seek(0.25), advance(45)],
    ({ advance, particles: { world } }) => {
      advance(10);
      const snapshot = world.snapshot();
      advance(30);
      world.restore(snapshot);
      advance(50);
    },
  ];
  for (const drive of drives) assert.deepEqual(placesAfter(drive), expected);
});

test("local particles and the clip's nodes are drawn at the frame's own time", (t) => {
  const { particles, advance } = setUp(t);
  const node = particles.play(prefab({ emissionBursts: [{ time: 0, count: constant(1) }] }));
  for (let frame = 1; frame < 60; frame++) {
    advance(1, 1 / 144);
    const x = (12 * frame) / 144;
    assertNear([drawn(particles), node.getObjectByProperty('uuid', 'arm').position.x].flat(2), [x, 0, 0, x]);
  }
});
