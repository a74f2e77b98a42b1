// A call from a script or a listener acts as it does from the frame loop, at any frame rate.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect, World } from 'emberwake';
import { STEP, assertNear, particlesOf, times, translation } from '../support/simulation.mjs';

const RATES = [10, 15, 24, 30, 60, 75, 144];
const behaviors = [{ type: 'ForceOverLife', y: -3 }, { type: 'ApplyCollision' }, { type: 'ApplyFields' }];
const fountain = new Effect({ worldSpace: true, emissionOverTime: 90, startLife: 1.5, startSpeed: 2, behaviors });
const scripted = (script, keys) => new Effect({ emissionOverTime: 0, behaviors: [script], ...keys });

/** By the step after which each is made. They are given one of the plays, and a scene to keep things in. */
const CALLS = {
  emit: { 7: (it) => it.emitters[0].emit(3, { velocity: [1, 0, 0] }) },
  'pause and resume': { 7: (it) => it.pause(), 26: (it) => it.resume() },
  stop: { 7: (it) => it.stop() },
  clearParticles: { 7: (it) => it.clearParticles() },
  restart: { 7: (it) => it.restart({ seed: 5 }) },
  'seek ahead and back': { 7: (it) => it.seek(0.5), 26: (it) => it.seek(0.25) },
  timeScale: { 7: (it) => (it.timeScale = 3), 14: (it) => (it.timeScale = 0), 26: (it) => (it.timeScale = 1) },
  'rateScale, sizeScale and tint': { 7: (it) => Object.assign(it, { rateScale: 2, sizeScale: 3, tint: '#f00' }) },
  teleport: { 7: (it) => it.teleport(translation(4)) },
  detach: { 7: (it) => it.detach() },
  dispose: { 7: (it) => it.dispose() },
  'play, and control what is played': {
    7(_, { world, plays }) {
      plays.push(world.play(fountain));
      plays.at(-1).emitters[0].emit(2);
    },
  },
  shiftOrigin: { 7: (_, { world }) => world.shiftOrigin([0, 0, 5]) },
  colliders: {
    7: (_, scene) => (scene.floor = scene.world.addCollider({ type: 'plane', position: [0, -0.2, 0] })),
    26: (_, { floor }) => floor.teleport({ position: [0, -0.4, 0] }),
    41: (_, { floor }) => floor.dispose(),
  },
  fields: {
    7: (_, scene) => (scene.wind = scene.world.addField({ type: 'wind' })),
    26: (_, { wind }) => wind.set({ strength: 4 }),
    41: (_, { wind }) => wind.dispose(),
  },
  'several, in order': {
    7(it) {
      it.emitters[0].emit(5);
      it.restart();
      it.emitters[0].emit(2);
      it.seek(0.2);
      it.stop();
    },
  },
};

/** Plays for a second. One play comes before the script's, and one after. */
function outcomeOf(calls, rate, isScripted) {
  const world = new World({ seed: 1 });
  const scene = { world, plays: [world.play(fountain)] };
  let steps = 0;
  const call = () => scene.plays.slice(0, 2).forEach((play) => calls[steps]?.(play, scene));
  world.play(scripted(() => steps++ >= 0 && isScripted && call()));
  scene.plays.push(world.play(fountain));
  for (let frame = 0; frame < rate; frame++) {
    world.update(1 / rate);
    if (!isScripted) call();
  }
  const outcome = scene.plays.map((play) => (play.disposed ? 'disposed' : particlesOf(play.emitters[0])));
  world.dispose();
  return outcome;
}

for (const [name, calls] of Object.entries(CALLS)) {
  test(`from a script: ${name}`, () => {
    const expected = outcomeOf(calls, 60, false);
    assert.notDeepEqual(expected, outcomeOf({}, 60, false));
    for (const rate of RATES) assert.deepEqual(outcomeOf(calls, rate, true), expected, `at ${rate} Hz`);
  });
}

test('a script’s snapshot and restore take the world between the same steps at any rate', () => {
  const calls = {
    7: (_, scene) => (scene.saved ??= scene.world.snapshot()),
    26: (_, { world, saved }) => world.restore(saved),
  };
  const expected = outcomeOf(calls, 60, false);
  for (const rate of [10, 15, 30, 60]) assert.deepEqual(outcomeOf(calls, rate, true), expected, `at ${rate} Hz`);
});

test('a script that moves a play and a collider on every step does so at any whole number of steps per frame', () => {
  const move = (step) => (play, scene) => {
    play.setMatrix(translation(step * step * 0.001));
    scene.floor ??= scene.world.addCollider({ type: 'plane', position: [0, -1, 0] });
    scene.floor.set({ position: [0, step / 40 - 1, 0] });
  };
  const calls = times(60, move);
  const positions = (rate, isScripted) => outcomeOf(calls, rate, isScripted)[1].map(({ position }) => position);
  for (const rate of [10, 15, 30, 60]) assertNear(positions(rate, true), positions(60, false));
});

test('a script that moves a play on every step does so at any rate', () => {
  const calls = times(58, (step) => (play) => play.setMatrix(translation(step * step * 0.001)));
  const positions = (rate, isScripted) => outcomeOf(calls, rate, isScripted)[1].map(({ position }) => position);
  for (const rate of RATES) assertNear(positions(rate, true), positions(60, false));
});

test('a script elsewhere changes neither how a frame’s moves are shared out, nor the steps of a stall', () => {
  const run = (other) => {
    const world = new World({ seed: 1 });
    const play = world.play(fountain);
    world.play(other);
    const floor = world.addCollider({ type: 'plane', position: [0, -1, 0] });
    const steps = [1, 4, 4, 2, 3, 4, 4, 4, 100].map((length, frame) => {
      play.setMatrix(translation(frame));
      if (length < 8) floor.set({ position: [0, frame / 5 - 1, 0] });
      world.update(length * STEP);
      return world.stats.steps;
    });
    return [steps, ...particlesOf(play.emitters[0]).map(({ position }) => position)];
  };
  assertNear(run(scripted(() => {})), run(new Effect()));
});

test('within a seek, a prewarm or a fast play, a call that must wait holds up no call on another play', () => {
  const drivers = {
    seek: [{}, (gun) => gun.seek(0.5)],
    prewarm: [{ prewarm: true, duration: 0.5 }, (_, world) => world.update(STEP)],
    fast: [{}, (gun, world) => Object.assign(gun, { timeScale: 30 }) && world.update(STEP)],
  };
  for (const [name, [keys, drive]] of Object.entries(drivers)) {
    const agesWith = (disturb) => {
      const world = new World({ seed: 1 });
      const victim = world.play(fountain);
      const gun = world.play(scripted(() => (disturb(victim), gun.emitters[0].emit(1)), keys));
      drive(gun, world);
      return particlesOf(gun.emitters[0]).map(({ age }) => age);
    };
    const expected = agesWith(() => {});
    assert.ok(new Set(expected).size >= 30, name);
    for (const method of ['dispose', 'restart']) {
      assert.deepEqual(
        agesWith((victim) => victim[method]()),
        expected,
        `${name}, ${method}`,
      );
    }
  }
});

test('a script’s seek is complete before its next call is made', () => {
  const world = new World();
  const target = world.play(scripted(() => {}, { emissionOverTime: 60, startLife: 9 }));
  const caller = world.play(
    scripted(() => {
      target.seek(1);
      target.stop();
      caller.dispose();
    }),
  );
  world.update(STEP);
  assert.ok(target.count >= 59, `${target.count} particles`);
});

test('a script may dispose of the world in a frame of several steps', () => {
  const world = new World();
  let calls = 0;
  world.play(scripted(() => (calls++, world.dispose())));
  world.update(5 * STEP);
  assert.deepEqual([calls, world.disposed], [1, true]);
});

const spark = { looping: false, emissionOverTime: 0, emissionBursts: [{ count: 2 }], duration: 0.01, startLife: 0.04 };

/** Two plays of two emitters, which all die and end in the third step. */
function listenedTo({ autoDispose = true, script } = {}) {
  const world = new World({ seed: 1 });
  if (script) world.play(scripted(script));
  const plays = times(2, () => world.play(new Effect([spark, spark]), { autoDispose }));
  const heard = [];
  const listen = (react = () => {}) => {
    for (const [index, play] of plays.entries()) {
      for (const type of ['death', 'end']) play.on(type, () => react(heard.push(type + index)));
    }
  };
  const run = (rate) => times(Math.ceil(rate / 12), () => world.disposed || world.update(1 / rate));
  return { world, plays, heard, listen, run };
}

const ALL = ['death0', 'death0', 'death1', 'death1', 'end0', 'end1'];

for (const rate of [12, 30, 60, 144]) {
  test(`at ${rate} Hz, no listener of a disposed play or world is called`, () => {
    for (const autoDispose of [true, false]) {
      const one = listenedTo({ autoDispose });
      one.listen(() => one.plays[0].dispose());
      one.run(rate);
      assert.deepEqual(one.heard, ['death0', 'death1', 'death1', 'end1']);
      const all = listenedTo({ autoDispose });
      all.listen(() => all.world.dispose());
      all.run(rate);
      assert.deepEqual(all.heard, ['death0']);
    }
  });

  test(`at ${rate} Hz, a listener’s restore takes back what is still to be heard, until it happens again`, () => {
    const { world, heard, listen, run } = listenedTo();
    const saved = world.snapshot();
    listen((count) => count === 1 && world.restore(saved));
    while (heard.length === 0) world.update(1 / rate);
    assert.deepEqual(heard, ['death0']);
    run(rate);
    assert.deepEqual(heard.slice(1), ALL);
  });

  test(`at ${rate} Hz, a restore to after the end takes nothing back`, () => {
    const { world, heard, listen, run } = listenedTo({ autoDispose: false });
    listen(() => world.restore(world.snapshot()));
    run(rate);
    assert.deepEqual(heard, ALL);
  });

  test(`at ${rate} Hz, a play that a script’s restore brings back has not ended`, () => {
    let steps = 0;
    const { world, plays, heard, listen } = listenedTo({ script: () => ++steps === 3 && world.restore(saved) });
    const saved = world.snapshot();
    listen();
    while (steps < 3) world.update(1 / rate);
    assert.deepEqual([heard, plays[0].state], [[], 'live']);
  });
}

test('an ending is taken back by a script’s restore later in the same frame', () => {
  let steps = 0;
  const { world, plays, heard, listen } = listenedTo({ script: () => ++steps === 5 && world.restore(saved) });
  const saved = world.snapshot();
  listen();
  world.update(6 * STEP);
  assert.deepEqual([heard, plays[0].count], [[], 4]);
});

test('an end listener that is removed before its turn is not called', () => {
  const { plays, run } = listenedTo();
  const heard = [];
  plays[0].on('end', () => (heard.push('first'), stop()));
  const stop = plays[1].on('end', () => heard.push('second'));
  run(60);
  assert.deepEqual(heard, ['first']);
});

test('with scripts too, a listener hears all the steps of an update at once', () => {
  const deathsBeside = (other) => {
    const world = new World({ seed: 1 });
    const heard = [];
    world.play(new Effect({ emissionOverTime: 200, startLife: 0.02 })).on('death', (events) => {
      heard.push({ ...events, emitter: undefined });
    });
    world.play(other);
    world.update(6 * STEP);
    return heard;
  };
  const heard = deathsBeside(scripted(() => {}));
  assert.deepEqual([heard.length, heard[0].count > 8], [1, true]);
  assert.deepEqual(heard, deathsBeside(new Effect()));
});

test('an update within a listener keeps the order of what is heard', () => {
  const { world, heard, listen, run } = listenedTo();
  world.play(new Effect({ ...spark, startLife: 0.06 })).on('end', () => heard.push('later'));
  listen((count) => count === 1 && world.update(STEP));
  run(60);
  assert.deepEqual(heard, [...ALL, 'later']);
});

test('a listener’s calls are made at once, and are drawn in the same frame', () => {
  const { world, plays, run } = listenedTo();
  const list = world.createDrawList();
  const batch = list.addBatch(fountain.looks[0]);
  const seen = [];
  plays[0].on('end', () => {
    const play = world.play(fountain);
    list.route(play, 0, batch);
    play.seek(0.5);
    play.restart();
    play.emitters[0].emit(3);
    play.pause();
    seen.push(play.state, play.count, play.paused);
  });
  run(12);
  assert.deepEqual([...seen, batch.count], ['live', 3, true, 3]);
});
