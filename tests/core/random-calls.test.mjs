import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hashOf } from '../support/columns.mjs';
import { MAX_PARTICLES, randomCaller } from '../support/random-caller.mjs';
import { assertFinite, times } from '../support/simulation.mjs';

const CALLS = 100_000;
const REPLAYS = 300;
const CALLS_PER_REPLAY = 40;

const countOf = (parts) => parts.reduce((sum, { count }) => sum + count, 0);

function assertCountsAddUp(world, instances) {
  const { stats } = world;
  assert.deepEqual([stats.particles, countOf(instances)], [world.count, world.count]);
  for (const instance of instances) {
    const stores = instance.emitters.map(({ store }) => store);
    assert.deepEqual([countOf(instance.emitters), countOf(stores)], [instance.count, instance.count]);
    assert.ok(!instance.finished || instance.count === 0);
    for (const { id, count } of stores.filter((store) => store.count > 0)) {
      assert.equal(new Set(id.subarray(0, count)).size, count);
    }
  }
  // A finished play may or may not have freed itself; random-ledger.test.mjs knows which.
  const running = instances.filter(({ finished }) => !finished);
  assert.ok(stats.instances >= running.length && stats.instances <= instances.length);
}

test('100,000 random calls, also from listeners and scripts and on disposed objects, never trap, leave a value that is not finite, or spoil a count', () => {
  const { tally, world, usable, callOnce } = randomCaller(5, { renews: true });
  let particles = 0;
  for (let round = 0; tally.calls < CALLS; round++) {
    callOnce();
    if (round % 4 > 0) continue;
    usable().forEach(assertFinite);
    assertCountsAddUp(world(), usable());
    assert.ok(world().count <= MAX_PARTICLES);
    particles += world().count;
  }
  assert.ok(tally.nested > 2000 && tally.refused > 2000 && particles > CALLS, JSON.stringify({ ...tally, particles }));
});

test('after a restore, the same random calls give the same hash, call by call', () => {
  const { tally, world, usable, callOnce, bookmark } = randomCaller(6, { renews: false });
  const stateAfterCall = () => {
    const { nested, refused } = tally;
    callOnce();
    const { particles, instances, dropped } = world().stats;
    return {
      hash: hashOf(...usable()),
      counts: [particles, instances, dropped, tally.nested - nested, tally.refused - refused],
      plays: usable().map(({ time, paused, finished, stepFraction }) => [time, paused, finished, stepFraction]),
    };
  };
  const hashes = new Set();
  for (let replay = 0; replay < REPLAYS; replay++) {
    // A play that has freed itself is in no snapshot, so a restore would not undo its disposal.
    for (const instance of usable()) if (instance.finished) instance.dispose();
    const snapshot = world().snapshot();
    const rewind = bookmark(100 + replay);
    const [first, second] = times(2, (run) => {
      if (run > 0) world().restore(snapshot);
      rewind();
      return times(CALLS_PER_REPLAY, stateAfterCall);
    });
    first.forEach((state, call) => assert.deepEqual({ replay, call, ...second[call] }, { replay, call, ...state }));
    for (const { hash } of first) hashes.add(hash);
    snapshot.dispose();
  }
  assert.ok(hashes.size > 3 * REPLAYS && tally.nested > REPLAYS, JSON.stringify({ ...tally, hashes: hashes.size }));
});
