// Births from an emitter that moves or jumps, under any clock.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { NOZZLE, idle, link } from '../support/descriptions.mjs';
import { STEP, assertNear, particlesOf, play, seededRandom, translation } from '../support/simulation.mjs';

const SPEED = 12;
const TRACER = { worldSpace: true, shape: NOZZLE, startSpeed: 0, startLife: 99, duration: 99, emissionOverTime: 0 };

const jitter = (hertz) => (random) => (0.6 + 0.8 * random()) / hertz;
const CLOCKS = [
  ...[24, 50, 60, 75, 144, 240].map((hertz) => ({ name: `${hertz} Hz`, frame: () => 1 / hertz })),
  ...[30, 60, 144].map((hertz) => ({ name: `${hertz} Hz with jitter`, frame: jitter(hertz) })),
  ...[0.1, 0.7, 3].map((timeScale) => ({ name: `timeScale ${timeScale}`, frame: jitter(60), timeScale })),
];

/** `until(end, matrixAt)` plays frames up to that time of the play, and gives each the pose at its end. */
function playOn({ frame, timeScale = 1 }, description) {
  const playing = play(description);
  const random = seededRandom(5);
  let time = 0;
  playing.instance.timeScale = timeScale;
  playing.until = (end, matrixAt, afterFrame = () => {}) => {
    while (time < end) {
      const seconds = frame(random);
      time += seconds * timeScale;
      if (matrixAt) playing.instance.setMatrix(matrixAt(time));
      playing.world.update(seconds);
      afterFrame(time);
    }
    return time;
  };
  return playing;
}

const steady = (time) => translation(SPEED * time);
const turned = (angle, x = 0) => [
  Math.cos(angle),
  Math.sin(angle),
  0,
  0,
  -Math.sin(angle),
  Math.cos(angle),
  0,
  0,
  0,
  0,
  1,
  0,
  x,
  0,
  0,
  1,
];
const xsOf = (emitter) => particlesOf(emitter).map(({ position: [x] }) => x);
const gapsOf = (values) => values.slice(1).map((value, index) => value - values[index]);
/** Before this, the first frames have no earlier move to go by. */
const SETTLED = 0.15;

function assertAll(values, expected, tolerance = 2e-3) {
  assert.ok(values.length > 5);
  for (const value of values) assertNear(value, expected, tolerance);
}

function drawnBy({ world, instance }) {
  const list = world.createDrawList();
  const batch = list.addBatch(instance.effect.looks[0]);
  list.route(instance, 0, batch);
  return () => {
    const { records, count, layout } = batch;
    const read = (name, row) => records[row * layout.stride + layout.attributes[name].offset];
    const rows = Array.from({ length: count }, (_, row) => row);
    return rows.filter((row) => read('particleSize', row) > 0).map((row) => read('particlePosition', row));
  };
}

for (const clock of CLOCKS) {
  test(`${clock.name}: each birth lies where the emitter was at its moment`, () => {
    for (const rate of [45, 60, 100, 600]) {
      const { emitter, until } = playOn(clock, { ...TRACER, emissionOverTime: rate });
      until(1, steady);
      // A rate begins with the second step. With a whole number to a step, the first birth comes one gap later.
      const momentOf = (id) => STEP + (id + (rate % 60 ? 0 : 1)) / rate;
      const settled = particlesOf(emitter).filter(({ id }) => momentOf(id) > SETTLED);
      assertAll(
        settled.map(({ id, position: [x] }) => x - SPEED * momentOf(id)),
        0,
      );
    }
  });

  test(`${clock.name}: bursts and births by distance are evenly spaced`, () => {
    const bursts = { emissionBursts: [{ cycle: 99, interval: 0.025 }] };
    for (const [description, gap] of [
      [bursts, SPEED * 0.025],
      [{ emissionOverDistance: 7 }, 1 / 7],
    ]) {
      const { emitter, until } = playOn(clock, { ...TRACER, ...description });
      until(1, steady);
      assertAll(gapsOf(xsOf(emitter).filter((x) => x > SPEED * SETTLED)), gap);
    }
  });

  test(`${clock.name}: particles that inherit all of the motion stay with the emitter`, () => {
    for (const mode of ['initial', 'current']) {
      const behaviors = [{ type: 'InheritVelocity', mode }];
      const playing = playOn(clock, { ...TRACER, emissionOverTime: 200, startLife: 0.2, behaviors });
      const drawn = drawnBy(playing);
      playing.until(0.5, steady);
      playing.until(1, steady, (time) => assertAll(drawn(), SPEED * time));
      assertAll(
        particlesOf(playing.emitter).map(({ velocity: [x] }) => x),
        mode === 'initial' ? SPEED : 0,
      );
    }
  });

  test(`${clock.name}: nothing is drawn ahead of the emitter, or stays beyond where it stopped`, () => {
    for (const stop of [0.5, 0.504, 0.508, 0.512]) {
      const playing = playOn(clock, { ...TRACER, emissionOverTime: 1000, emissionOverDistance: 20 });
      const drawn = drawnBy(playing);
      const stopped = playing.until(stop, steady, (time) => {
        const lead = Math.max(...drawn()) - SPEED * time;
        assert.ok(time < SETTLED || (lead < 1e-3 && lead > -0.57 * SPEED * STEP), `${lead} at ${time}`);
      });
      playing.until(0.7);
      assertNear(Math.max(...xsOf(playing.emitter)), SPEED * stopped);
    }
  });

  test(`${clock.name}: a swung emitter bears along its arc, heading the way it faced`, () => {
    const arm = {
      ...TRACER,
      position: [2, 0, 0],
      rotation: [0, Math.PI / 2, 0],
      emissionOverTime: 300,
      startSpeed: 1e-4,
    };
    const { emitter, until } = playOn(clock, arm);
    until(0.35, (time) => turned(7 * time));
    const settled = particlesOf(emitter).slice(300 * SETTLED);
    const angleOf = ([x, y]) => Math.atan2(y, x);
    assertAll(gapsOf(settled.map(({ position }) => angleOf(position))), 7 / 300, 2e-4);
    assertAll(
      settled.map(({ position }) => Math.hypot(...position)),
      2,
    );
    assertAll(
      settled.map(({ position, velocity }) => angleOf(position) - angleOf(velocity)),
      0,
    );
  });

  const JUMPS = {
    teleport: ({ instance }, matrix) => instance.teleport(matrix),
    'a move while paused': ({ instance }, matrix) => [instance.pause(), instance.setMatrix(matrix), instance.resume()],
    'a move at timeScale 0': ({ instance, world }, matrix) => {
      const { timeScale } = instance;
      instance.timeScale = 0;
      instance.setMatrix(matrix);
      world.update(STEP);
      instance.timeScale = timeScale;
    },
    'a move in a frame of no time': ({ instance, world }, matrix) => [instance.setMatrix(matrix), world.update(0)],
  };
  for (const [name, jump] of Object.entries(JUMPS)) {
    test(`${clock.name}: ${name} leaves nothing in the gap, and loses no distance`, () => {
      const rates = { emissionOverTime: 300, emissionOverDistance: 30 };
      const carried = { ...TRACER, worldSpace: false, emissionBursts: [{}] };
      const playing = playOn(clock, [
        { ...TRACER, emissionOverDistance: 30 },
        { ...TRACER, ...rates, emissionBursts: [{ cycle: 99, interval: 0.01 }] },
        { ...TRACER, ...rates, name: 'grandchild' },
        { ...carried, name: 'child', behaviors: [link('grandchild', 'birth')] },
        { ...carried, behaviors: [link('child', 'birth')] },
        { ...TRACER, emissionOverTime: 100, startLife: 0.3, behaviors: [{ type: 'InheritVelocity' }] },
      ]);
      const { instance, until } = playing;
      const start = until(1e-9, steady);
      const far = (time) => translation(SPEED * time, 100);
      jump(playing, far(until(0.307, steady)));
      const end = until(0.5, far);
      until(0.6);
      for (const emitter of instance.emitters.toSpliced(3, 2)) {
        const heights = particlesOf(emitter).map(({ position: [, y] }) => Math.round(y) + 0);
        assert.ok(heights.includes(100) && heights.every((y) => y === 0 || y === 100));
      }
      assertNear(instance.emitters[0].count, Math.floor(30 * SPEED * (end - start)), 0.007);
    });
  }
}

test('a trail that follows its emitter is not drawn across a jump', () => {
  const settings = { startLength: 20, followLocalOrigin: true };
  const playing = play({
    ...TRACER,
    worldSpace: false,
    emissionBursts: [{}],
    renderMode: 'trail',
    rendererEmitterSettings: settings,
  });
  const { world, instance } = playing;
  const list = world.createDrawList();
  const batch = list.addBatch(instance.effect.looks[0]);
  list.route(instance, 0, batch);
  for (let frame = 0; frame < 40; frame++) {
    instance[frame === 20 ? 'teleport' : 'setMatrix'](translation(frame / 10, frame < 20 ? 0 : 100));
    world.update(0.7 * STEP);
    const { records, count, layout } = batch;
    const [start, end] = ['trailStart', 'trailEnd'].map((name) => layout.attributes[name].offset);
    for (let first = 0; first < count * layout.stride; first += layout.stride) {
      assertNear(records[first + start + 1], records[first + end + 1]);
    }
  }
  assert.ok(batch.count > 10);
});

test('a stall does not speed up what is inherited', () => {
  const { world, instance, emitter } = play({
    ...TRACER,
    emissionOverTime: 60,
    behaviors: [{ type: 'InheritVelocity' }],
  }).step();
  instance.setMatrix(translation(SPEED));
  world.update(1);
  assertAll(
    particlesOf(emitter).map(({ velocity: [x] }) => x),
    SPEED,
  );
});

test('one sudden move is not continued', () => {
  for (let frames = 5; frames < 17; frames++) {
    const parent = { ...TRACER, worldSpace: false, emissionBursts: [{}], behaviors: [link('child', 'birth')] };
    const { world, instance } = play([
      { ...TRACER, emissionOverTime: 900 },
      parent,
      { ...TRACER, name: 'child', emissionOverTime: 900 },
    ]);
    for (let frame = 0; frame < 30; frame++) {
      if (frame === frames) instance.setMatrix(translation(10));
      world.update(1 / 144);
      assert.ok(instance.emitters.flatMap(xsOf).every((x) => x <= 10 + 1e-4));
    }
  }
});

test('an emitter that is moved within its play bears along that way', () => {
  const { world, instance, emitter } = play({ ...TRACER, emissionOverTime: 100 });
  for (let frame = 1; frame <= 75; frame++) {
    instance.setEmitterMatrix(0, steady(frame / 75));
    world.update(1 / 75);
  }
  assertAll(gapsOf(xsOf(emitter).slice(100 * SETTLED)), SPEED / 100);
});

test('onStep poses each step, so that playing at any rate and seeking agree', () => {
  const circle = (seconds) => translation(Math.cos(9 * seconds), Math.sin(9 * seconds));
  const placesAfter = (drive) => {
    const playing = play([idle({ ...TRACER, emissionOverTime: 120, emissionOverDistance: 5 })]);
    playing.instance.observe({ onStep: (seconds) => playing.instance.setEmitterMatrix(0, circle(seconds)) });
    drive(playing);
    return particlesOf(playing.emitter).map(({ position }) => position);
  };
  const frames =
    (hertz) =>
    ({ world, instance }) => {
      for (let frame = 1; frame <= hertz; frame++) {
        instance.setEmitterMatrix(0, circle(frame / hertz));
        world.update(1 / hertz);
      }
    };
  const expected = placesAfter(({ instance }) => instance.seek(1));
  assertAll(
    expected.map((position) => Math.hypot(...position)),
    1,
    0.004,
  );
  for (const hertz of [15, 60, 144]) assert.deepEqual(placesAfter(frames(hertz)), expected);
});
