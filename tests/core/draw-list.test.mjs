// The public draw list, with no renderer.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { Effect, ParticleStore, World, init } from 'emberwake';

await init();

const STEP = 1 / 60;
const ONCE = { looping: false, emissionOverTime: 0, emissionBursts: [{ count: 1 }] };
const still = (description) => ({ ...ONCE, shape: { type: 'point' }, startSpeed: 0, startLife: 100, ...description });
const dot = new Effect(still());
const brief = new Effect(still({ duration: 0.05, startLife: 0.05 }));
const at = (x, y = 0, z = 0) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];

/** An attribute's value in each record. */
function valuesOf({ records, count, layout }, name = 'particlePosition') {
  const { offset, size } = layout.attributes[name];
  const valueAt = (start) => Array.from(records.subarray(start, start + size), (number) => number + 0);
  return Array.from({ length: count }, (_, record) => valueAt(record * layout.stride + offset));
}

const xsOf = (batch) => valuesOf(batch).map(([x]) => x);

/** A world and a list with one batch. `play(x)` starts an effect there and routes its first emitter. */
function setUp(t, effect = dot, options) {
  const world = new World({ seed: 1 });
  t.after(() => world.dispose());
  const list = world.createDrawList();
  const batch = list.addBatch(effect.looks[0], options);
  const play = (x = 0, played = effect) => {
    const instance = world.play(played, { matrix: Array.isArray(x) ? at(...x) : at(x) });
    list.route(instance, 0, batch);
    return instance;
  };
  const step = (steps = 1) => {
    for (let taken = 0; taken < steps; taken++) world.update(STEP);
    return batch.layout.attributes.particlePosition && xsOf(batch);
  };
  return { world, list, batch, play, step };
}

test('a record holds what the layout says, in world space', (t) => {
  const look = { startSize: [1, 2, 3], startRotation: 0.5, startColor: [0.25, 0.5, 1, 0.75], startTileIndex: 2 };
  const moving = { shape: { type: 'cone', angle: 0, radius: 0 }, startSpeed: 60, startLife: 4 * STEP };
  const stretched = { renderMode: 'stretched', rendererEmitterSettings: { speedFactor: 0.5, lengthFactor: 7 } };
  const { batch, play, step } = setUp(t, new Effect(still({ ...look, ...moving, ...stretched })), { progress: true });
  play([4, 5, 6]);
  step();
  const record = Object.keys(batch.layout.attributes).map((name) => [name, valuesOf(batch, name)[0]]);
  const {
    particleRandom: [random],
    particlePosition,
    ...rest
  } = Object.fromEntries(record);
  assert.deepEqual(particlePosition.map(Math.round), [4, 5, 7]);
  assert.ok(random >= 0 && random < 1);
  assert.deepEqual(rest, {
    particleRotation: [0.5],
    particleSize: [1, 2, 3],
    particleTile: [2],
    particleColor: [0.25, 0.5, 1, 0.75],
    particleStretch: [0, 0, 30, 7],
    particleProgress: [0.25],
    particleAge: [Math.fround(STEP)],
    particleTime: [Math.fround(STEP)],
  });
});

test('a mesh’s record has its orientation, and a trail’s its neighbours', (t) => {
  const mesh = setUp(t, new Effect(still({ renderMode: 'mesh' })));
  mesh.play().setMatrix([-1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
  mesh.step();
  assert.deepEqual(valuesOf(mesh.batch, 'particleQuaternion')[0].map(Math.abs), [0, 0, 1, 0]);

  const moving = { shape: { type: 'cone', angle: 0, radius: 0 }, startSpeed: 60, startSize: 2, startTileIndex: 5 };
  const { batch, play, step } = setUp(t, new Effect(still({ renderMode: 'trail', ...moving })));
  play();
  step(4);
  const middle = (name) => valuesOf(batch, `trail${name}`)[1].map(Math.round);
  assert.equal(batch.count, 3);
  assert.deepEqual(['Before', 'Start', 'End', 'After'].map(middle), [
    [0, 0, 1, 5],
    [0, 0, 2, 2],
    [0, 0, 3, 2],
    [0, 0, 4, 1 + 4 * 4096],
  ]);
});

test('a look is plain data, with the material and geometry that the description gave', () => {
  const [material, instancingGeometry] = [{ mine: true }, { mine: true }];
  const [look, plain] = new Effect([{ name: 'a', renderMode: 2, uTileCount: 4, material, instancingGeometry }, {}])
    .looks;
  assert.equal(look.material, material);
  assert.equal(look.instancingGeometry, instancingGeometry);
  assert.deepEqual([look.name, look.renderMode, look.uTileCount, look.vTileCount], ['a', 'mesh', 4, 1]);
  assert.deepEqual([plain.uuid, plain.renderMode, plain.material], ['1', 'billboard', undefined]);
  assert.deepEqual(structuredClone(plain), plain);
  assert.throws(() => (plain.visible = false), TypeError);

  const materials = [{ uuid: 'smoke', type: 'MeshBasicMaterial' }];
  const file = Effect.parse({ materials, object: { type: 'ParticleEmitter', ps: { material: 'smoke' } } });
  assert.deepEqual([file.looks[0].material, file.assets.materials, dot.assets], ['smoke', materials, undefined]);
});

test('each emitter goes where it is routed, and an invisible one nowhere', (t) => {
  const effect = new Effect([1, 2, 3, 4].map((x) => still({ position: [x, 0, 0], visible: x !== 4 })));
  const { list, batch, play, step } = setUp(t, effect);
  const other = list.addBatch(effect.looks[1]);
  const instance = play();
  list.route(instance, 1, other);
  list.route(instance, 3, other);
  assert.deepEqual([step(), xsOf(other)], [[1], [2]]);
  list.route(instance, 0, null);
  list.route(instance, 1, batch);
  assert.deepEqual([step(), xsOf(other)], [[2], []]);
});

test('a new batch does not inherit the routes of a disposed one', (t) => {
  const { list, batch, play, step } = setUp(t);
  play();
  step();
  batch.dispose();
  batch.dispose();
  const next = list.addBatch(dot.looks[0]);
  step();
  assert.deepEqual([batch.count, batch.records.length, batch.disposed, next.count], [0, 0, true, 0]);
});

test('two lists have their own routes, visibility and view', (t) => {
  const { world, list, batch, play, step } = setUp(t);
  const mirror = world.createDrawList();
  const mirrored = mirror.addBatch(dot.looks[0]);
  const plays = [2, 1, 3, 9].map((x) => play(x));
  for (const instance of plays.toReversed()) mirror.route(instance, 0, mirrored);
  list.setView({ sortAlong: [1, 0, 0] });
  mirror.setView({ sortAlong: { x: -1, y: 0, z: 0 }, frustum: at(0).with(0, 1 / 5) });
  list.setVisible(plays[0], false);
  assert.deepEqual(
    [step(), xsOf(mirrored)],
    [
      [9, 3, 1],
      [1, 2, 3],
    ],
  );
  mirror.dispose();
  list.setView({});
  list.setVisible(plays[0], true);
  assert.deepEqual([step(), mirrored.count, mirror.disposed, batch.disposed], [[2, 1, 3, 9], 0, true, false]);
});

test('culling and bounds allow for the reach of the geometry', (t) => {
  const { list, play, step } = setUp(t, dot, { reach: 3 });
  const [near] = [play(3.5), play(4.5)];
  list.setView({ frustum: at(0) });
  assert.deepEqual(step(), [3.5]);
  assert.equal(near.getBounds().min.x, 0.5);
});

test('without autoFill, only fill changes the records', (t) => {
  const { list, batch, play, step } = setUp(t);
  const instance = play(1);
  step();
  list.autoFill = false;
  instance.setMatrix(at(2));
  assert.deepEqual(step(), [1]);
  list.fill();
  assert.deepEqual(xsOf(batch), [2]);
});

test('a restore leaves routes and visibility as they are, also for a play that it brings back', (t) => {
  const { world, list, play, step } = setUp(t);
  const [ending, hidden] = [play(1, brief), play(2)];
  const snapshot = world.snapshot();
  list.setVisible(hidden, false);
  for (let round = 0; round < 100; round++) play(3, brief);
  assert.deepEqual([step(20), ending.state], [[], 'freed']);
  play(4);
  world.restore(snapshot);
  assert.deepEqual(step(), [1]);
});

test('routes do not outlive their plays, whether or not the list is filled', (t) => {
  const many = new Effect(Array.from({ length: 20 }, () => still()));
  for (const autoFill of [true, false]) {
    const { list, batch, play, step } = setUp(t, many);
    list.autoFill = autoFill;
    const memoryAfter = (plays) => {
      for (let round = 0; round < plays; round++) play().dispose();
      step();
      return batch.records.buffer.byteLength;
    };
    const before = memoryAfter(1000);
    // A leak would be 400,000 routes, of more than 10 bytes each.
    assert.ok(memoryAfter(20_000) - before < 2 ** 20);
  }
});

test('records heal when the batch or the memory grows, and the version says so', (t) => {
  const { batch, play, step } = setUp(t);
  const [emitter] = play(7).emitters;
  step();
  const { records, version } = batch;
  step();
  assert.deepEqual([batch.records === records, batch.version], [true, version]);
  const ballast = new ParticleStore(Math.ceil(records.buffer.byteLength / 100));
  assert.equal(records.length, 0);
  assert.deepEqual([batch.version, xsOf(batch)], [version + 1, [7]]);
  ballast.dispose();
  emitter.emit(1000);
  assert.equal(step().length, 1001);
  assert.equal(batch.version, version + 2);
});

test('what a script or a listener does shows in the same update', (t) => {
  const { world, list, play, step } = setUp(t);
  const first = play(1);
  let calls = 0;
  const script = () => {
    if (calls++ > 0) return;
    list.setVisible(first, false);
    list.setVisible(play(9), false);
    list.setView({ sortAlong: [1, 0, 0] });
    list.fill();
  };
  play(2);
  play(3, new Effect(still({ behaviors: [script] })));
  assert.deepEqual(step(), [3, 2]);
  const ending = world.play(brief);
  ending.on('end', () => list.setVisible(first, true));
  while (!ending.finished) step();
  assert.deepEqual(step(0), [3, 2, 1]);
});

test('bad arguments are refused by name, and change nothing', (t) => {
  const { world, list, batch, play, step } = setUp(t);
  const other = setUp(t);
  const instance = play(1);
  const [trail] = new Effect({ renderMode: 'trail' }).looks;
  const [gone, closed] = [play(), list.addBatch(trail)];
  gone.dispose();
  closed.dispose();
  const refusals = [
    [() => list.addBatch(), /^look is undefined; pass one of effect\.looks/],
    [() => list.addBatch({ renderMode: 'toString' }), /^look is/],
    [() => list.addBatch(trail, { reach: NaN }), /^reach is NaN; use a number from 0/],
    [() => list.addBatch(trail, { progress: 1 }), /^progress is 1/],
    [() => list.updateLights(Array(17), 0), /^lights.length is 17/],
    [() => list.addBatch(trail, { sorted: true }), /^options\.sorted is not a known key/],
    [() => list.route({}, 0, batch), /^instance is an object; pass the result of this world's play/],
    [() => list.route(other.play(), 0, batch), /^instance is/],
    [() => list.route(gone, 0, batch), /this instance was disposed/],
    [() => list.route(instance, 1, batch), /^index is 1; use a whole number from 0 to 0/],
    [() => list.route(instance, 0), /^batch is undefined; pass the result of this list's addBatch\(\), or null/],
    [() => list.route(instance, 0, other.batch), /^batch is/],
    [() => list.route(instance, 0, closed), /this batch was disposed/],
    [() => list.route(instance, 0, list.addBatch(trail)), /renderMode is "trail"; use .* "billboard"/],
    [() => list.setVisible(instance, 0), /^visible is 0; use true or false/],
    [() => list.setView(), /^view is undefined; use an object/],
    [() => list.setView({ sort: true }), /^view\.sort is not a known key; use one of sortAlong, frustum/],
    [() => list.setView({ sortAlong: [0, 1] }), /^sortAlong is a list of 2; use \[x, y, z\]/],
    [() => list.setView({ sortAlong: null }), /^sortAlong is null/],
    [() => list.setView({ sortAlong: { x: 0, y: NaN, z: 0 } }), /^sortAlong\.y is NaN/],
    [() => list.setView({ frustum: at(Infinity) }), /^frustum\[12\] is Infinity/],
    [() => (list.autoFill = 1), /^autoFill is 1/],
  ];
  for (const [call, message] of refusals) assert.throws(call, { message });
  assert.deepEqual(step(), [1]);
  other.list.dispose();
  assert.throws(() => other.list.fill(), /this draw list was disposed/);
  world.dispose();
  assert.throws(() => list.addBatch(trail), /this world was disposed/);
  assert.throws(() => world.createDrawList(), /this world was disposed/);
  list.dispose();
  assert.deepEqual([world.disposed, list.disposed, batch.count], [true, true, 0]);
});

test('random calls, from the frame loop and from scripts, draw what a plain model does', () => {
  const call = fc.record({
    name: fc.constantFrom('play', 'play', 'end', 'route', 'route', 'route', 'show', 'batch', 'view', 'save', 'restore'),
    first: fc.nat(7),
    second: fc.nat(3),
    inScript: fc.boolean(),
  });
  const property = fc.property(fc.array(call, { minLength: 20, maxLength: 80 }), (calls) => {
    const world = new World({ seed: 1 });
    const list = world.createDrawList();
    const batches = [0, 1, 2].map(() => list.addBatch(dot.looks[0]));
    const plays = [];
    let snapshot;
    let scripted;
    const actions = {
      play: () => plays.push({ instance: world.play(dot, { matrix: at(plays.length) }), isVisible: true }),
      end: (play) => play?.instance.dispose(),
      route: (play, which) => play && list.route(play.instance, 0, (play.batch = batches[which] ?? null)),
      show: (play, which) => play && list.setVisible(play.instance, (play.isVisible = which > 1)),
      batch(_, which) {
        batches[which % 3].dispose();
        batches[which % 3] = list.addBatch(dot.looks[0]);
      },
      view: (_, which) => list.setView(which > 1 ? {} : { sortAlong: [-which, 0, 0] }),
      save: () => (snapshot = world.snapshot()),
      restore: () => snapshot && world.restore(snapshot),
    };
    actions.play();
    world.play(new Effect(still({ behaviors: [() => scripted?.()] })));
    for (const { name, first, second, inScript } of calls) {
      const usable = plays.filter(({ instance }) => !instance.disposed);
      const act = () => actions[name](usable[first % usable.length], second);
      if (inScript) scripted = act;
      else act();
      world.update(STEP);
      scripted = undefined;
      for (const batch of batches) {
        const isDrawn = (play) => play.batch === batch && play.isVisible && play.instance.count > 0;
        assert.deepEqual(
          xsOf(batch),
          [...plays.keys()].filter((x) => isDrawn(plays[x])),
        );
      }
    }
    world.dispose();
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});
