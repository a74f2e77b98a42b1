// Random effects, in which each pair of features meets, under random clocks, moves and calls, against a simple model.
//
// A ship flies along X and never back. Each jump takes it to another lane, 100 further along Y. Set SEED for other games.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect } from 'emberwake';
import { ParticleRenderer } from 'emberwake/three';
import { Group, Scene } from 'three';
import { hashOf } from '../support/columns.mjs';
import { BLACK_TO_WHITE, NOZZLE, link } from '../support/descriptions.mjs';
import { STEP, assertNear, particlesOf, seededRandom, times } from '../support/simulation.mjs';

const FRAMES = 150;
const LANE = 100;
const PER_UNIT = 5;
const TRACER = { worldSpace: true, shape: NOZZLE, startSpeed: 0, startLife: 99, duration: 99, emissionOverTime: 0 };

/** None gives a particle any speed along Y. */
const FEATURES = {
  local: { worldSpace: false },
  trail: { renderMode: 'trail' },
  mesh: { renderMode: 'mesh' },
  prewarm: { prewarm: true, duration: 0.3 },
  bursts: { emissionBursts: [{ time: 0, count: 2, cycle: 40, interval: 0.07 }] },
  'a short loop': { duration: 0.011 },
  distance: { emissionOverDistance: 3 },
  'whole steps': { wholeStepClock: true },
  inheriting: { behaviors: [{ type: 'InheritVelocity' }] },
  following: { behaviors: [{ type: 'InheritVelocity', mode: 'current' }] },
  fading: { behaviors: [{ type: 'ColorOverLife', color: BLACK_TO_WHITE }] },
  collisions: { startSpeed: 9, behaviors: [{ type: 'ApplyCollision' }, link('child', 'collision')] },
  fields: { behaviors: [{ type: 'ApplyFields' }] },
  'a script': { behaviors: [() => {}] },
  'children at birth': { behaviors: [link('child', 'birth')] },
  'children at death': { behaviors: [link('child', 'death')] },
};

function effectOf(features, rate) {
  const behaviors = features.flatMap((feature) => feature.behaviors ?? []);
  return new Effect([
    { ...TRACER, emissionOverTime: rate },
    { ...TRACER, emissionOverTime: rate, behaviors: [{ type: 'InheritVelocity' }] },
    { ...TRACER, emissionOverDistance: PER_UNIT },
    Object.assign({ ...TRACER, emissionOverTime: 40, startLife: 0.3 }, ...features, { behaviors }),
    { ...TRACER, name: 'child', onlyUsedByOther: true, duration: 0.2, emissionOverTime: 30, emissionOverDistance: 1 },
  ]);
}

/** What a game does between two frames. `state` is its own, which it rolls back by itself. */
const CALLS = {
  accelerate: ({ state }, amount) => (state.speed = amount < 0.2 ? 0 : 30 * amount),
  teleport({ node, state }) {
    node.teleport();
    state.lane++;
    state.jumps = true;
  },
  shift({ world, state }, amount) {
    const offset = Math.round(64 * amount) - 32;
    world.shiftOrigin([offset, 0, 0]);
    state.origin += offset;
  },
  pause({ node, state }) {
    state.paused = !state.paused;
    node[state.paused ? 'pause' : 'resume']();
  },
  slow: ({ node, state }, amount) => (node.timeScale = state.timeScale = [0, 0.2, 1, 1, 2][Math.floor(5 * amount)]),
  tint: ({ node }, amount) => Object.assign(node, { tint: [amount, 1, 1, 1], sizeScale: 2 * amount }),
  emit: ({ node }) => node.emitters[3].emit(3),
};

/** Calls that only a restore can take back. */
const MISTAKES = [
  ({ node }) => node.detach(),
  ({ node }) => node.dispose(),
  ({ node }) => node.stop(),
  ({ node }) => node.clearParticles(),
  ({ node }) => node.restart({ seed: 3 }),
  ({ node }) => node.seek(0.2),
  ({ particles, node }) => particles.play(node.instance.effect),
  ...Object.values(CALLS),
];

function planOf(random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const hertz = pick([30, 50, 60, 75, 144]);
  const jitter = pick([0, 0.3]);
  return times(FRAMES, () => ({
    seconds: (1 + jitter * (2 * random() - 1)) / hertz,
    call: random() < 0.07 ? pick(Object.values(CALLS)) : undefined,
    mistake: random() < 0.05 ? pick(MISTAKES) : undefined,
    amount: random(),
  }));
}

/** Plays the frames. `from` says who makes the calls: the loop, a listener or a script. */
function fly(effect, plan, { from = 'loop', errs = false, hasScript = false, reads = false } = {}) {
  const particles = new ParticleRenderer({ seed: 1 });
  const { world } = particles;
  const ship = new Group();
  new Scene().add(particles, ship);
  world.addCollider({ type: 'plane', position: [0, 0, 1], normal: [0, 0, -1] });
  world.addField({ type: 'wind', velocity: [0, 0, 1] });
  const state = { time: 0, x: 0, speed: 10, lane: 0, origin: 0, timeScale: 1, paused: false, jumps: true, flown: 0 };
  const game = { particles, world, state, node: particles.play(effect, { parent: ship }) };
  let due;
  const makeCall = (caller) => {
    if (caller !== from) return;
    due?.call?.(game, due.amount);
    due = undefined;
  };
  if (hasScript) world.play(new Effect({ emissionOverTime: 0, behaviors: [() => makeCall('script')] }));
  const ticker = world.play(new Effect({ startLife: 0, emissionOverTime: 60 }));
  ticker.timeScale = 20;
  ticker.on('death', () => makeCall('listener'));

  /** The ship's state at the end of each frame. A ship that moves while its effect stands still changes lanes. */
  const log = [];
  const frame = ({ seconds }) => {
    const passed = state.paused ? 0 : seconds * state.timeScale;
    if (passed === 0) state.lane++;
    state.time += passed;
    state.x += state.speed * passed;
    state.jumps ||= passed === 0;
    if (!state.jumps) state.flown += state.speed * passed;
    ship.position.set(state.x + state.origin, state.lane * LANE, 0);
    const entry = { ...state };
    state.jumps = false;
    particles.update(seconds);
    return entry;
  };
  for (const entry of plan) {
    if (errs && entry.mistake) {
      const [snapshot, saved] = [world.snapshot(), { ...state }];
      entry.mistake(game, entry.amount);
      times(Math.floor(4 * entry.amount), () => frame(entry));
      world.restore(snapshot);
      snapshot.dispose();
      Object.assign(state, saved);
    }
    due = entry;
    log.push(frame(entry));
    makeCall('loop');
  }
  CALLS.slow(game, 0.5);
  if (state.paused) CALLS.pause(game);
  state.speed = 0;
  log.push(...times(2, () => frame({ seconds: STEP })));
  assert.equal(game.node.parent, ship);
  assertNear(game.node.time, state.time);
  const outcome = { log, state, hash: hashOf(game.node.instance), rows: reads && game.node.emitters.map(particlesOf) };
  particles.dispose();
  return outcome;
}

/** Returns how many births fell into steady flight, where the model knows their exact place and velocity. */
function checkMotion({ log, state, rows: [tracers, inheritors] }, rate) {
  let exact = 0;
  for (const [index, { id, position }] of tracers.entries()) {
    const moment = STEP + id / rate;
    const first = log.findIndex(({ time }) => time >= moment - 3 * STEP);
    const last = log.findIndex(({ time }) => time > moment + 2 * STEP);
    const around = log.slice(Math.max(first - 1, 0), last < 0 ? undefined : last + 1);
    const x = position[0] - state.origin;
    assert.ok(x > (first > 0 ? around[0].x : 0) - 1e-3 && x < around.at(-1).x + 1e-3, `birth ${id} is at ${x}`);
    const [{ speed, time, x: start }] = around;
    if (around.some((entry) => entry.jumps || entry.speed !== speed)) continue;
    assertNear([x - start, inheritors[index].velocity[0]], [speed * (moment - time), speed], 5e-3);
    exact++;
  }
  return exact;
}

function checkJumps({ state, rows }) {
  for (const { position, velocity } of rows.flat()) {
    const lanes = position[1] / LANE;
    assert.ok(Math.abs(lanes - Math.round(lanes)) < 1e-3 && Math.abs(velocity[1]) < 0.1, `${position} is in a gap`);
  }
  const { length } = rows[2];
  assert.ok(Math.abs(length + 0.5 - state.flown * PER_UNIT) < 0.52, `${length} births on a way of ${state.flown}`);
}

const names = Object.keys(FEATURES);
for (const [index, name] of names.entries()) {
  test(`${name}, with each feature up to it`, () => {
    let exact = 0;
    for (const [place, other] of names.slice(0, index + 1).entries()) {
      const random = seededRandom(100 * index + place + Number(process.env.SEED ?? 0));
      const rate = 61 + 200 * random();
      const effect = effectOf([FEATURES[name], FEATURES[other]], rate);
      const plan = planOf(random);
      const plain = fly(effect, plan, { reads: true });
      exact += checkMotion(plain, rate);
      checkJumps(plain);
      assert.equal(fly(effect, plan, { errs: true }).hash, plain.hash, `with ${other}, after restores`);
      assert.equal(fly(effect, plan, { from: 'listener' }).hash, plain.hash, `with ${other}, from a listener`);
      const inSteps = plan.map((entry) => ({ ...entry, seconds: STEP }));
      const [scripted, looped] = ['script', 'loop'].map((from) => fly(effect, inSteps, { from, hasScript: true }));
      assert.equal(scripted.hash, looped.hash, `with ${other}, from a script`);
    }
    assert.ok(exact > 10);
  });
}
