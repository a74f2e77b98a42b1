// Colliders that move, turn and grow between updates, under any clock.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GRAVITY, idle } from '../support/descriptions.mjs';
import { STEP, assertNear, particlesOf, play, seededRandom, translation } from '../support/simulation.mjs';

const COLLIDE = { type: 'ApplyCollision' };
const THIN_WALL = { type: 'box', size: [0.01, 9, 9] };

/** Each gives the lengths of its frames. */
const DISPLAYS = {
  '15 Hz': () => () => 1 / 15,
  '50 Hz': () => () => 1 / 50,
  '60 Hz': () => () => 1 / 60,
  '75 Hz': () => () => 1 / 75,
  '144 Hz': () => () => 1 / 144,
  'uneven frames':
    (random = seededRandom(3)) =>
    () =>
      0.002 + random() * 0.05,
};
const CLOCKS = Object.entries(DISPLAYS).flatMap(([display, start]) =>
  [1, 0.2, 3].map((timeScale) => ({ name: `${display}, timeScale ${timeScale}`, start, timeScale })),
);
const PLAIN_CLOCK = { start: DISPLAYS['60 Hz'], timeScale: 1 };

/** One particle at rest beside a collider. Times are the play's own. */
function scene(description, position, { clock = PLAIN_CLOCK, behaviors = [COLLIDE], keys, matrix } = {}) {
  const { world, instance, emitter } = play(idle({ worldSpace: true, behaviors, ...keys }), { matrix });
  instance.timeScale = clock.timeScale;
  const collider = world.addCollider(description);
  emitter.emit(1, { position, velocity: [0, 0, 0] });
  const nextFrame = clock.start();
  /** Sets the collider to `changesAt(time)` before each update. Returns the time that it got to. */
  const run = (seconds, changesAt) => {
    let time = 0;
    while (time < seconds - 1e-9) {
      const frame = nextFrame();
      time += frame * clock.timeScale;
      if (changesAt) collider.set(changesAt(time));
      world.update(frame);
    }
    return time;
  };
  run(0.2);
  const particle = () => particlesOf(emitter)[0];
  const drawn = () => {
    const { position: now, previousPosition } = particle();
    return now.map((part, axis) => part + instance.stepFraction * (part - previousPosition[axis]));
  };
  return { world, instance, emitter, collider, run, particle, drawn };
}

function underEveryClock(check) {
  for (const clock of CLOCKS) {
    try {
      check(clock);
    } catch (error) {
      assert.fail(`${clock.name}: ${error.message}`);
    }
  }
}

/** Each has its top at 0, and the changes that put it at a height. */
const LIFTS = [
  [{ type: 'plane' }, (y) => ({ position: [0, y, 0] })],
  [{ type: 'box', size: [4, 0.002, 4] }, (y) => ({ position: [0, y - 0.001, 0] })],
  [{ type: 'sphere', radius: 0.01 }, (y) => ({ position: [0, y - 0.01, 0] })],
  [{ type: 'heightField', heights: [0, 0, 0, 0], columns: 2, rows: 2 }, (y) => ({ position: [0, y, 0] })],
  [{ type: 'sphere' }, (y) => ({ position: [0, -1, 0], radius: 1 + y })],
  [{ type: 'box' }, (y) => ({ position: [0, -1, 0], size: [4, 2 + 2 * y, 4] })],
];
for (const [solid, toHeight] of LIFTS) {
  test(`a particle rides a ${solid.type} that rises by its ${Object.keys(toHeight(0)).at(-1)}, at its speed`, () => {
    underEveryClock((clock) => {
      const lift = { ...solid, ...toHeight(0), bounce: 0 };
      const { instance, run, drawn, particle } = scene(lift, [0, 0.001, 0], { clock, behaviors: [GRAVITY, COLLIDE] });
      run(0.1);
      let hits = 0;
      instance.on('collision', ({ count }) => (hits += count));
      const time = run(1, (now) => toHeight(3.5 * now));
      assertNear([drawn(), particle().velocity, hits], [[0, 3.5 * time, 0], [0, 3.5, 0], 0], 2e-3);
    });
  });
}

test('a fast thin wall strikes a particle once, where it is, and sends it off by its bounce', () => {
  underEveryClock((clock) => {
    const { instance, run, particle } = scene({ ...THIN_WALL, bounce: 0.5 }, [20, 1, 0], { clock });
    const hits = [];
    instance.on('collision', ({ position, normal }) => hits.push([...position, ...normal]));
    run(1, (time) => ({ position: [40 * time, 0, 0] }));
    assertNear(
      [...hits, particle().velocity],
      [
        [20, 1, 0, 1, 0, 0],
        [60, 0, 0],
      ],
      1e-3,
    );
  });
});

test('no stutter of its motion lets a thin wall pass a particle', () => {
  underEveryClock((clock) => {
    const { run, particle } = scene({ ...THIN_WALL, bounce: 0 }, [1, 0, 0], {
      clock,
      behaviors: [{ type: 'Drag', rate: 1000 }, COLLIDE],
    });
    const random = seededRandom(5);
    let x = 0;
    run(3, () => ({ position: [(x += random() < 0.4 ? 0 : random() * 2), 0, 0] }));
    run(0.2);
    assert.ok(particle().position[0] > x, `it is at ${particle().position[0]}, behind ${x}`);
  });
});

test('a wall pushes a particle along the floor, and friction carries one on a moving floor', () => {
  underEveryClock((clock) => {
    const behaviors = [GRAVITY, { ...COLLIDE, bounce: 0 }];
    const pushed = scene(THIN_WALL, [1, 0.001, 0], { clock, behaviors });
    pushed.world.addCollider({ type: 'box', size: [99, 0.002, 9], position: [0, -1.001, 0] });
    const time = pushed.run(1, (now) => ({ position: [5 * now, 0, 0] }));
    assertNear(pushed.drawn(), [5 * time + 0.005, -1, 0], 2e-3);
    for (const friction of [0, 1]) {
      const belt = scene({ type: 'plane', friction }, [0, 0.001, 0], { clock, behaviors });
      belt.run(1, (now) => ({ position: [2 * now, 0, 0] }));
      assertNear(belt.particle().velocity, [2 * friction, 0, 0], 1e-3);
    }
  });
});

const PADDLES = [
  [{ type: 'box', size: [6, 0.004, 1] }, (angle) => ({ rotation: [0, 0, angle] })],
  [{ type: 'plane' }, (angle) => ({ normal: [-Math.sin(angle), Math.cos(angle), 0] })],
];
for (const [solid, toAngle] of PADDLES) {
  test(`a turning ${solid.type} bats a particle at twice the speed of the spot that hits it`, () => {
    underEveryClock((clock) => {
      const { run, particle } = scene(solid, [0, 2, 0], { clock });
      run(1, (time) => toAngle(2 * time));
      const [x, y] = particle().velocity;
      // The coarsest clock turns it by 0.4 rad a frame, and a turn within one frame is not quite even.
      assert.ok(Math.abs(x + 8) < 0.25 && Math.abs(y) < 0.4, `its velocity is ${x}, ${y}`);
    });
  });
}

test('a local-space particle rides too', () => {
  const { run, particle } = scene({ type: 'box', size: [4, 0.002, 4], bounce: 0 }, [0, -0.9, 0], {
    behaviors: [GRAVITY, COLLIDE],
    keys: { worldSpace: false },
    matrix: translation(0, 1),
  });
  run(1, (time) => ({ position: [0, 6 * time, 0] }));
  assertNear(particle().position, [0, 5.001, 0]);
});

test('one set pushes particles aside and flings none', () => {
  underEveryClock((clock) => {
    const { collider, run, particle } = scene(THIN_WALL, [1, 0, 0], { clock });
    collider.set({ position: [5, 2, 0] });
    run(0.5);
    assertNear(
      [particle().position, particle().velocity],
      [
        [5.005, 0, 0],
        [0, 0, 0],
      ],
    );
  });
});

test('a collider that is moved on fewer frames than are drawn still hands on about its speed', () => {
  const clock = { start: DISPLAYS['144 Hz'], timeScale: 1 };
  const { run, particle } = scene({ ...THIN_WALL, bounce: 0 }, [1, 0, 0], { clock });
  run(1, (time) => ({ position: [Math.floor(time * 60) / 10, 0, 0] }));
  assertNear(particle().velocity, [6, 0, 0], 0.25);
});

const PAST = { position: [5, 0, 0] };
const JUMPS = {
  teleport: ({ collider }) => collider.teleport(PAST),
  'a change of type': ({ world }) => {
    const ball = world.addCollider({ type: 'plane', position: [0, -9, 0] });
    world.update(STEP);
    ball.set({ type: 'sphere', position: [1, 9, 0] });
  },
  'a set before its first update': ({ world }) => world.addCollider(THIN_WALL).set(PAST),
  'a move while the play is paused': ({ world, instance, collider }) => {
    instance.pause();
    collider.set(PAST);
    world.update(STEP);
    instance.resume();
  },
  'a move at timeScale 0': ({ world, instance, collider }) => {
    const { timeScale } = instance;
    instance.timeScale = 0;
    collider.set(PAST);
    world.update(STEP);
    instance.timeScale = timeScale;
  },
  'a restore': ({ world, collider, run }) => {
    const saved = world.snapshot();
    collider.teleport(PAST);
    run(0.1);
    world.restore(saved);
  },
  'a shift of the origin': ({ world, collider, run }) => {
    run(0.1, (time) => ({ position: [0, time, 0] }));
    world.shiftOrigin([8, 0, 0]);
    collider.set({ bounce: 0.5 });
    run(0.1);
    world.shiftOrigin([-8, 0, 0]);
  },
};
for (const [name, jump] of Object.entries(JUMPS)) {
  test(`${name} is no motion`, () => {
    underEveryClock((clock) => {
      const playing = scene(THIN_WALL, [1, 0, 0], { clock });
      jump(playing);
      playing.run(0.3);
      assertNear(
        [playing.particle().position, playing.particle().velocity],
        [
          [1, 0, 0],
          [0, 0, 0],
        ],
        0,
      );
    });
  });
}

test('a ride goes on through a pause, a shift and a rollback, with the same bits after the rollback', () => {
  underEveryClock((clock) => {
    const platform = { type: 'box', size: [4, 0.002, 4], bounce: 0 };
    const { world, instance, collider, run, particle } = scene(platform, [0, 0.01, 0], {
      clock,
      behaviors: [GRAVITY, COLLIDE],
    });
    const height = 3 * run(0.5, (time) => ({ position: [0, 3 * time, 0] }));
    instance.pause();
    run(0.2);
    instance.resume();
    collider.set({ position: [0, height + 0.05, 0] });
    world.shiftOrigin([0, 10, 0]);
    const saved = world.snapshot();
    const [first, second] = [0, 1].map(() => {
      world.restore(saved);
      for (let frame = 1; frame <= 50; frame++) {
        world.update(1 / 75);
        collider.set({ position: [0, height + 10.05 + frame * 0.05, 0] });
      }
      return particle();
    });
    assert.deepEqual(second, first);
    assert.ok(first.position[1] > height + 12.3, `it is at ${first.position[1] - height}`);
  });
});

test('a stall gives a particle the true speed of the collider', () => {
  const { world, collider, run, particle } = scene({ ...THIN_WALL, bounce: 0 }, [2, 0, 0]);
  run(0.5, (time) => ({ position: [2 * time, 0, 0] }));
  collider.set({ position: [3, 0, 0] });
  world.update(1);
  assertNear(
    [particle().position, particle().velocity],
    [
      [3.005, 0, 0],
      [2, 0, 0],
    ],
  );
});

test('a collider does not hit what is born in its wake', () => {
  const { world, emitter, collider } = scene({ type: 'box', kill: true }, [0, 9, 0]);
  for (let x = 1; x <= 10; x++) {
    collider.set({ position: [x, 0, 0] });
    emitter.emit(1, { position: [x - 0.6, 0, 0], velocity: [0, 0, 0] });
    world.update(STEP);
  }
  assert.equal(emitter.count, 11);
});
