// Random calls on an effect so plain that a ledger can tell every birth, death and drop in advance.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect, World } from 'emberwake';
import { burst } from '../support/descriptions.mjs';
import { STEP, seededRandom, times } from '../support/simulation.mjs';

const CALLS = 20_000;
const MAX_PLAYS = 6;
const WORLD_CAP = 60;
const EMITTER_CAP = 25;
const BURST = { count: 7, steps: 4 };

/** A life that ends in the middle of a step, where rounding cannot decide which. */
const lifeOf = (steps) => (steps - 0.5) * STEP;

/** What the world should hold. Each play's `lives` has the steps that each of its particles has left. */
class Ledger {
  plays = new Map();
  dropped = 0;

  get count() {
    return [...this.plays.values()].reduce((sum, { lives }) => sum + lives.length, 0);
  }

  bear(play, { count, steps }) {
    const born = Math.min(count, EMITTER_CAP - play.lives.length, WORLD_CAP - this.count);
    play.lives = [...play.lives, ...times(born, () => steps)];
    this.dropped += count - born;
  }

  /** Returns the number of deaths. */
  step() {
    let deaths = 0;
    for (const [instance, play] of this.plays) {
      if (!play.paused) {
        if (!play.started && !play.stopped) this.bear(play, BURST);
        play.started = true;
        deaths += play.lives.filter((steps) => steps === 1).length;
        play.lives = play.lives.filter((steps) => steps > 1).map((steps) => steps - 1);
      }
      if (play.autoDispose && play.stopped && play.lives.length === 0) this.plays.delete(instance);
    }
    return deaths;
  }

  clone() {
    const plays = new Map([...this.plays].map(([instance, play]) => [instance, { ...play }]));
    return Object.assign(new Ledger(), { plays, dropped: this.dropped });
  }
}

const AT_THE_START = { lives: [], started: false, stopped: false, paused: false };
/** What each method of an instance changes in its entry. */
const CONTROLS = {
  pause: { paused: true },
  resume: { paused: false },
  stop: { stopped: true },
  clearParticles: { lives: [] },
  restart: AT_THE_START,
};

test('births, deaths, drops and plays are what a ledger says, through 20,000 random calls', () => {
  const random = seededRandom(7);
  const upTo = (most) => 1 + Math.floor(random() * most);
  const pick = (list) => list[upTo(list.length) - 1];
  const world = new World({ seed: 1, maxParticles: WORLD_CAP });
  const effect = new Effect(burst(BURST.count, { startLife: lifeOf(BURST.steps), maxParticles: EMITTER_CAP }));
  const deaths = { heard: 0, expected: 0 };
  let ledger = new Ledger();
  let saved = { snapshot: world.snapshot(), ledger: ledger.clone() };

  const onSomePlay = (action) => () => ledger.plays.size > 0 && action(...pick([...ledger.plays]));
  const start = () => {
    if (ledger.plays.size === MAX_PLAYS) return;
    const autoDispose = random() < 0.5;
    const instance = world.play(effect, { autoDispose });
    instance.on('death', ({ count }) => (deaths.heard += count));
    ledger.plays.set(instance, { ...AT_THE_START, autoDispose });
  };
  const update = () => {
    world.update(STEP);
    deaths.expected += ledger.step();
  };
  const emit = onSomePlay((instance, play) => {
    const births = { count: upTo(30), steps: upTo(8) };
    instance.emitters[0].emit(births.count, { life: lifeOf(births.steps) });
    ledger.bear(play, births);
  });
  const controls = Object.entries(CONTROLS).map(([method, change]) =>
    onSomePlay((instance, play) => {
      instance[method]();
      Object.assign(play, change);
    }),
  );
  const dispose = onSomePlay((instance) => {
    instance.dispose();
    ledger.plays.delete(instance);
  });
  const save = () => {
    saved.snapshot.dispose();
    saved = { snapshot: world.snapshot(), ledger: ledger.clone() };
  };
  const restore = () => {
    world.restore(saved.snapshot);
    ledger = saved.ledger.clone();
  };
  const actions = [...times(4, () => [update, emit]).flat(), start, start, ...controls, dispose, save, restore];

  for (let call = 0; call < CALLS; call++) {
    pick(actions)();
    const { particles, instances, dropped } = world.stats;
    const plays = [...ledger.plays];
    assert.deepEqual(
      { call, particles, instances, dropped, deaths: deaths.heard },
      { call, particles: ledger.count, instances: plays.length, dropped: ledger.dropped, deaths: deaths.expected },
    );
    assert.deepEqual(
      plays.map(([{ count, finished }]) => [count, finished]),
      plays.map(([, { lives, stopped }]) => [lives.length, stopped && lives.length === 0]),
    );
  }
  assert.ok(deaths.heard > CALLS && ledger.dropped > CALLS / 10, JSON.stringify([deaths, ledger.dropped]));
  world.dispose();
});
