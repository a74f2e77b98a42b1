// Events that find no room are counted, and the world goes on. The file has a process, and a memory, of its own.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setFlagsFromString } from 'node:v8';

setFlagsFromString('--wasm-max-mem-pages=4096');
const { fillMemory } = await import('../support/ballast.mjs');
const { STEP, play } = await import('../support/simulation.mjs');
const { burst } = await import('../support/descriptions.mjs');

/** On every step, `count` particles are born, hit a floor and die. */
function hail(count) {
  const behaviors = [{ type: 'ApplyCollision', kill: true }];
  const playing = play(burst(count, { duration: STEP, behaviors }));
  playing.world.addCollider({ type: 'plane', position: [0, 1, 0] });
  const heard = { death: 0, collision: 0 };
  const listen = () => {
    for (const type of Object.keys(heard)) playing.instance.on(type, (events) => (heard[type] += events.count));
  };
  return { ...playing, heard, listen };
}

test('with no memory for events, they are counted, and are heard again once there is room', () => {
  const { world, step, heard, listen } = hail(20_000);
  step(3);
  listen();
  const freeMemory = fillMemory();
  step();
  freeMemory();
  const { dropped } = world.stats;
  assert.ok(dropped > 0);
  assert.equal(heard.death + heard.collision + dropped, 40_000);
  step();
  assert.deepEqual([heard.death + heard.collision + dropped, world.stats.dropped], [80_000, dropped]);
  world.dispose();
});

test('an update reports two million events and counts the rest', () => {
  const { world, step, heard, listen } = hail(150_000);
  step(3);
  listen();
  world.update(8 * STEP);
  assert.deepEqual([heard.death + heard.collision, world.stats.dropped], [2_000_000, 400_000]);
  step();
  assert.deepEqual([heard.death + heard.collision, world.stats.dropped], [2_300_000, 400_000]);
  world.dispose();
});
