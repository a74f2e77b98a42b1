import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ConstantValue, IntervalValue, ParticleStore } from 'emberwake';
import { FLOAT_COLUMNS } from '../support/columns.mjs';
import { burst, ramp, rgba } from '../support/descriptions.mjs';
import { assertNear, growMemory, particlesOf, play, times } from '../support/simulation.mjs';

test('each column has its type and width, over the whole capacity', () => {
  const store = new ParticleStore(20);
  assert.deepEqual([store.capacity, store.count], [20, 0]);
  for (const [name, width] of FLOAT_COLUMNS)
    assert.deepEqual([store[name].constructor, store[name].length], [Float32Array, 20 * width]);
  assert.deepEqual(
    [store.scalars.constructor, store.scalars.length, store.id.constructor],
    [Float64Array, 60, Uint32Array],
  );
  assert.deepEqual(
    ['AGE', 'LIFE', 'SPEED_MODIFIER', 'SCALAR_STRIDE'].map((name) => ParticleStore[name]),
    [0, 1, 2, 3],
  );
});

test('optional columns are empty until the one call that allocates them', () => {
  const { store, step } = play(burst(1, { startLife: 1 }));
  assert.deepEqual([store.previousVelocity.length, store.progress.length], [0, 0]);
  assert.deepEqual(
    [store.keepPreviousVelocity(), store.keepPreviousVelocity(), store.keepProgress(), store.keepProgress()],
    [true, false, true, false],
  );
  step(15);
  assertNear([store.progress[0], store.previousVelocity[2]], [0.25, 1]);
});

test('ensureCapacity keeps the contents and says whether it replaced the arrays', () => {
  const store = new ParticleStore(8);
  store.count = 8;
  const { position, version } = store;
  position[23] = 5;
  assert.equal(store.ensureCapacity(8), false);
  assert.ok(store.position === position && store.version === version);
  assert.equal(store.ensureCapacity(9), true);
  assert.ok(store.capacity >= 9 && store.version !== version && store.position[23] === 5);
});

test('views heal after another world grows wasm memory, and writing through one changes the simulation', () => {
  const { store, step } = play(burst(1)).step();
  const { velocity, version } = store;
  growMemory();
  assert.equal(velocity.length, 0);
  assert.notEqual(store.version, version);
  store.velocity[0] = 60;
  assertNear(step().store.position[0], 1);
});

test('a particle handle reads and writes its row', () => {
  const store = new ParticleStore(4);
  const particle = store.particle(2);
  particle.position.y = 3;
  particle.life = 0.1;
  store.rotation[2] = 2;
  assert.deepEqual([store.position[7], store.scalars[7], particle.rotation, particle.memory], [3, 0.1, 2, []]);
});

test('a store refuses a capacity that cannot be had, and use after dispose', () => {
  for (const rows of [-1, 1.5, NaN, 1e12, '4'])
    assert.throws(() => new ParticleStore(rows), /capacity is .+; use a whole number/);
  const store = new ParticleStore();
  store.dispose();
  store[Symbol.dispose]();
  assert.throws(() => store.position, /this store was disposed/);
});

test('slots are claimed in order: colour, speed, life, size, tile, rotation, behaviours', () => {
  const unit = new IntervalValue(0, 1);
  const { store, emitter } = play(
    burst(1, {
      behaviors: [{ type: 'SpeedOverLife', speed: unit }],
      startRotation: unit,
      startTileIndex: unit,
      startSize: unit,
      startLife: [1, 2],
      startSpeed: unit,
      startColor: [rgba(0, 0, 0), rgba(1, 1, 1)],
    }),
  ).step();
  const [{ color, velocity, life, size, uvTile, rotation, speedModifier }] = particlesOf(emitter);
  const particle = store.particle(0);
  assertNear(particle.memory, [color[0], velocity[2], life - 1, size[0], uvTile, rotation, speedModifier]);
  assert.equal(new Set(particle.memory).size, 7);
  particle.reset();
  assert.deepEqual(
    particle.memory,
    times(7, () => 0),
  );
});

test('stateless generators claim no slot', () => {
  const startColor = { type: 'RandomColor', a: 0, b: 0xffffff };
  assert.deepEqual(
    play(burst(1, { startColor, startSize: ramp(1, 2), startSpeed: new ConstantValue(1) }))
      .step()
      .store.particle(0).memory,
    [],
  );
});

test('a particle keeps its samples through row moves and growth, and a reused row gets new ones', () => {
  const { emitter, store, step } = play({
    emissionOverTime: 600,
    startLife: [0.05, 0.6],
    behaviors: [{ type: 'SizeOverLife', size: [1, 2] }],
  });
  const [sizes, rows, { capacity }] = [new Map(), new Set(), store];
  for (let round = 0; round < 90; round++) {
    step();
    for (const { id, size } of particlesOf(emitter)) {
      assert.equal(size[0], sizes.get(id) ?? size[0]);
      sizes.set(id, size[0]);
    }
    store.id.subarray(0, store.count).forEach((id, row) => rows.add(`${id} ${row}`));
  }
  assert.ok(store.capacity > capacity && rows.size > sizes.size && sizes.size > 2 * store.capacity);
  assert.ok(new Set(sizes.values()).size > 0.99 * sizes.size);
  assert.equal(Math.max(...sizes.keys()), sizes.size - 1);
});
