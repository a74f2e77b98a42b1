// What the core gives a renderer besides the draw list, and what it takes from its host.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect, ParticleStore, World, isReady } from 'emberwake';
import { play } from '../support/simulation.mjs';

const brief = new Effect({ looping: false, duration: 0.05, startLife: 0.05, emissionOverTime: 100 });
const at = (x) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1];

test('an observer is told of each state and each restore, until it stops', () => {
  const { world, step } = play({ behaviors: [() => (instance ??= observed())], emissionOverTime: 600 });
  const states = [];
  let instance, stop;
  function observed() {
    const started = world.play(brief);
    states.push(started.state);
    stop = started.observe({ onStateChange: () => states.push(started.state) });
    return started;
  }
  step(3);
  const snapshot = world.snapshot();
  step(20);
  world.restore(snapshot);
  world.restore(snapshot);
  instance.dispose();
  stop();
  world.restore(snapshot);
  assert.deepEqual(states, ['pending', 'live', 'freed', 'live', 'live', 'disposed']);
  assert.throws(() => instance.observe(() => {}), /observer is a function; pass an object with any of onStateChange/);
});

test('an observer that throws spoils nothing, and sees every state settled', () => {
  const world = new World();
  const plays = [world.play(brief), world.play(brief)];
  const snapshot = world.snapshot();
  const seen = [];
  const onStateChange = () => {
    seen.push(plays.map(({ state }) => state).join());
    throw new Error('observer');
  };
  for (const instance of plays) instance.observe({ onStateChange });
  assert.throws(() => {
    for (let frame = 0; frame < 20; frame++) world.update(world.step);
  }, /observer/);
  assert.throws(() => world.restore(snapshot), /observer/);
  assert.throws(() => world.dispose(), /observer/);
  assert.deepEqual(
    seen,
    ['freed', 'live', 'disposed'].flatMap((state) => Array(2).fill(`${state},${state}`)),
  );
});

test('an observer can move a play just in time, and hears of shifts', () => {
  const { world, instance, emitter, store } = play({ worldSpace: true, shape: { type: 'point' } });
  const shifts = [];
  instance.observe({ onMatrixNeeded: () => instance.setMatrix(at(5)), onOriginShift: (offset) => shifts.push(offset) });
  emitter.emit(1);
  world.shiftOrigin({ x: 1, y: 2, z: 3 });
  assert.deepEqual([store.position[0], shifts], [6, [[1, 2, 3]]]);
});

test('an emitter can be posed within its play', () => {
  const { instance } = play([{}, { position: [1, 0, 0] }], { matrix: at(10) });
  instance.setEmitterMatrix(1, at(3));
  assert.deepEqual(
    instance.emitters.map(({ matrix }) => matrix[12]),
    [10, 13],
  );
  assert.throws(() => instance.setEmitterMatrix(2, at(0)), /index is 2; use a whole number from 0 to 1/);
  assert.throws(() => instance.setEmitterMatrix(0, at(NaN)), /matrix\[12\] is NaN/);
});

test('a store tells of changes, and gives its bounds and widths', () => {
  const store = new ParticleStore(4);
  const counts = [];
  const stop = store.onChange(() => counts.push(store.count));
  store.onChange(() => store.disposed && counts.push('disposed'));
  for (const column of [store.position, store.previousPosition]) column.set([1, 2, 3]);
  store.size.set([2, 1, 1]);
  store.count = 1;
  assert.deepEqual(store.getBounds(undefined, 1), { min: { x: -1, y: 0, z: 1 }, max: { x: 3, y: 4, z: 5 } });
  assert.deepEqual(
    ['color', 'previousVelocity'].map((name) => store.columnWidth(name)),
    [4, 3],
  );
  assert.throws(() => store.columnWidth('colour'), /column is "colour"/);
  stop();
  store.count = 2;
  store.dispose();
  assert.deepEqual(counts, [1, 'disposed']);
  const scripted = play({ behaviors: [{ type: 'Script', update() {}, columns: { pair: 2 } }] });
  assert.equal(scripted.store.columnWidth('pair'), 2);
});

test('a loader’s warning is added once', () => {
  const effect = new Effect();
  effect.addWarning('no image');
  effect.addWarning('no image');
  assert.deepEqual([isReady(), effect.warnings], [true, ['no image']]);
});

test('worlds without a seed differ', () => {
  const firstX = () => {
    const [emitter] = new World().play(brief).emitters;
    emitter.emit(4);
    return emitter.store.position.slice(0, 12).join();
  };
  assert.notEqual(firstX(), firstX());
});

test('an update is timed by the host’s clock, listeners included', (t) => {
  let now = 1000;
  t.mock.method(performance, 'now', () => now);
  const { world, instance, step } = play(brief);
  instance.on('end', () => (now += 7));
  while (!instance.finished) step();
  assert.equal(world.stats.milliseconds, 7);
});

test("a script's column may have the name of any member that the first release's stores lacked", () => {
  const released =
    /^(constructor|call|renew|notify|disposed|dispose|count|capacity|version|column|particle|keep.*|ensureCapacity)$/;
  const members = Object.entries(Object.getOwnPropertyDescriptors(ParticleStore.prototype));
  const added = members.filter(([name, { value }]) => value && !released.test(name)).map(([name]) => name);
  assert.ok(added.includes('onChange'));
  const columns = Object.fromEntries(added.map((name) => [name, 2]));
  const world = new World();
  const { store } = world.play(new Effect({ behaviors: [{ type: 'Script', columns, update() {} }] })).emitters[0];
  for (const name of added) assert.equal(store[name].length, 2 * store.capacity);
  world.dispose();
});
