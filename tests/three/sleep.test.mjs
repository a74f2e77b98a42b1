// Plays that stand still while no camera sees them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect, World } from 'emberwake';
import { ArrayCamera, Box3, Group, Matrix4, PerspectiveCamera, Vector3 } from 'three';
import { hashOf } from '../support/columns.mjs';
import { STEP, drawn, setUp } from './support.mjs';

const FLAME = { worldSpace: true, emissionOverTime: 60, startLife: 0.5, startSize: 0.1, shape: { type: 'point' } };
const torch = new Effect(FLAME);
const STEADY = 29;
const BEHIND = [0, 0, 30];
const sleepy = (t) => setUp(t, { whenUnseen: 'sleep' });
const isSteady = (count, plays = 1) => Math.abs(count / plays - STEADY) <= 1;

test('hundreds fall asleep, and the frame that sees them again shows them whole after one step', (t) => {
  const { particles, camera, advance } = sleepy(t);
  const plays = Array.from({ length: 300 }, (_, index) =>
    particles[index % 2 ? 'play' : 'spawn'](torch, { position: [index / 100, 0, 30] }),
  );
  advance(45);
  const times = plays.map(({ time }) => time);
  advance(100);
  assert.deepEqual([particles.world.stats.asleep, drawn(particles).length, particles.world.stats.steps], [300, 0, 0]);
  assert.deepEqual(
    plays.map(({ time }) => time),
    times,
  );
  camera.rotateY(Math.PI);
  advance();
  assert.deepEqual([particles.world.stats.asleep, particles.world.stats.steps], [0, 1]);
  assert.ok(isSteady(drawn(particles).length, 300));
});

test('sleep only stops the clock: a play has the bits of one that never slept, at the same time', (t) => {
  const { particles, camera, advance } = setUp(t);
  const [slept, awake] = ['sleep', 'play'].map((whenUnseen) =>
    particles.play(torch, { seed: 3, position: BEHIND, whenUnseen }),
  );
  advance(100);
  assert.deepEqual([slept.asleep, awake.asleep], [true, false]);
  camera.rotateY(Math.PI);
  advance(7);
  awake.seek(slept.time);
  assert.equal(hashOf(slept.instance), hashOf(awake.instance));
});

test('a play has its own setting, or else that of the renderer, which may change', (t) => {
  const { particles, advance } = setUp(t);
  const plays = [undefined, 'sleep', 'play'].map((whenUnseen) =>
    particles.play(torch, { position: BEHIND, whenUnseen }),
  );
  const sleepersAfter = (frames) => advance(frames) ?? plays.map(({ asleep }) => asleep);
  assert.deepEqual(sleepersAfter(60), [false, true, false]);
  particles.whenUnseen = 'sleep';
  assert.deepEqual(sleepersAfter(1), [true, true, false]);
  plays[1].whenUnseen = 'play';
  plays[2].whenUnseen = undefined;
  assert.deepEqual(sleepersAfter(1), [true, false, true]);
  assert.equal(plays[2].whenUnseen, 'sleep');
});

test('it stays awake while its particles are seen, though its emitter is not; between bursts too', (t) => {
  const { particles, advance } = sleepy(t);
  const jet = {
    ...FLAME,
    shape: { type: 'cone', radius: 0, angle: 0 },
    rotation: [-Math.PI / 2, 0, 0],
    startSpeed: 40,
  };
  const geyser = { ...jet, duration: 3, emissionOverTime: 0, emissionBursts: [{ time: 2, count: 5 }] };
  const plays = [jet, geyser, { ...jet, emissionOverTime: 10_000 }].map((description) =>
    particles.play(new Effect(description), { position: [0, -15, 0] }),
  );
  for (let frame = 0; frame < 900; frame++) {
    advance();
    assert.ok(
      plays.every(({ asleep }) => !asleep),
      `frame ${frame}`,
    );
  }
});

test('it stays awake while its light reaches into view, and gives no light in its sleep', (t) => {
  const { particles, advance } = sleepy(t);
  const lamp = new Effect({ ...FLAME, light: { range: 5 } });
  const [near, far] = [14, 30].map((z) => particles.play(lamp, { position: [0, 0, z] }));
  advance(60);
  assert.deepEqual([near.asleep, far.asleep], [false, true]);
  near.dispose();
  advance(60);
  assert.ok(particles.getObjectsByProperty('isPointLight', true).every(({ intensity }) => intensity === 0));
});

test('any camera keeps it awake: another one, or an eye of an ArrayCamera', (t) => {
  const { particles, camera, advance } = sleepy(t);
  const node = particles.play(torch, { position: BEHIND });
  const rear = camera.clone().rotateY(Math.PI);
  advance(60);
  particles.otherCameras = [rear];
  advance();
  assert.equal(node.asleep, false);
  particles.otherCameras = [];
  advance();
  assert.equal(node.asleep, true);
  particles.update(STEP, new ArrayCamera([camera, rear]));
  assert.equal(node.asleep, false);
});

test('a hidden play sleeps, and one that will end does not', async (t) => {
  const { particles, advance } = sleepy(t);
  const hidden = Object.assign(particles.play(torch), { visible: false });
  const once = particles.play(new Effect({ ...FLAME, looping: false, duration: 2 }), { position: BEHIND });
  const stopped = particles.play(torch, { position: BEHIND });
  advance(60);
  assert.deepEqual([hidden.asleep, once.asleep, stopped.asleep], [true, false, true]);
  stopped.stop();
  hidden.visible = true;
  advance(1);
  assert.equal(hidden.asleep, false);
  advance(100);
  assert.deepEqual([once.finished, stopped.finished], [true, true]);
});

for (const moved of ['node', 'parent', 'grandparent']) {
  test(`a sleeper whose ${moved} moves into view brings its particles, in that frame and with no streak`, (t) => {
    const { particles, scene, advance } = sleepy(t);
    const [parent, grandparent] = [new Group(), new Group()];
    scene.add(grandparent.add(parent));
    const node = particles.play(new Effect({ ...FLAME, emissionOverDistance: 10 }), { parent, position: BEHIND });
    const object = { node, parent, grandparent }[moved];
    advance(60);
    for (let frame = 0; frame < 100; frame++) {
      object.position.x = 1 + frame / 10;
      advance();
      assert.ok(node.asleep);
    }
    assert.ok(node.getBounds(new Box3()).containsPoint(new Vector3(10.9, 0, 30)));
    object.position.x = 0;
    object.position.z -= 30;
    advance();
    assert.ok(isSteady(drawn(particles).length));
    assert.ok(drawn(particles).every((position) => Math.hypot(...position) < 0.6));
  });
}

test('a sleeper that turns or grows into view wakes', (t) => {
  const { particles, advance } = sleepy(t);
  const arm = new Effect({ ...FLAME, worldSpace: false, position: [0, -10, 0] });
  const [turned, grown] = [
    particles.play(arm, { position: [0, -10, 0] }),
    particles.play(torch, { position: [9, 0, 0] }),
  ];
  advance(60);
  assert.deepEqual([turned.asleep, grown.asleep], [true, true]);
  turned.rotation.z = Math.PI;
  grown.scale.setScalar(100);
  advance(31);
  for (let frame = 0; frame < 100; frame++) {
    advance();
    assert.deepEqual([turned.asleep, grown.asleep], [false, false]);
  }
});

test('a sleeper that has just turned is drawn so in the frame that wakes it', (t) => {
  const { particles, camera, advance } = sleepy(t);
  const arm = new Effect({ ...FLAME, worldSpace: false, position: [0, -2, 0] });
  const nodes = Array.from({ length: 8 }, () => particles.play(arm, { position: BEHIND }));
  advance(60);
  for (const node of nodes) node.rotation.z = Math.PI;
  camera.rotateY(Math.PI);
  advance();
  assert.ok(isSteady(drawn(particles).filter(([, y]) => y > 1).length, 8));
});

test('a camera that goes round and round leaves every play whole, and does not make memory grow', (t) => {
  const { particles, camera, advance } = sleepy(t);
  const place = (angle) => [20 * Math.sin(angle), 0, 10 + 20 * Math.cos(angle)];
  const plays = Array.from({ length: 300 }, (_, seed) => particles.spawn(torch, { seed, position: place(seed) }));
  const probe = particles.play(torch).emitters[0].store;
  const memoryAfter = (frames) => {
    for (let frame = 0; frame < frames; frame++) {
      camera.rotateY(0.03);
      advance();
    }
    return probe.position.buffer.byteLength;
  };
  assert.ok(memoryAfter(600) * 1.3 > memoryAfter(3000));
  const twin = particles.world.play(torch, { seed: 7, matrix: new Matrix4().setPosition(...place(7)) });
  twin.seek(plays[7].time);
  assert.equal(hashOf(plays[7]), hashOf(twin));
});

test('a sleeper that is hidden, shown or given another parent is drawn so in the next frame', (t) => {
  const { particles, scene, camera, advance } = sleepy(t);
  const [ahead, shelf] = [new Group().translateZ(-30), new Group()];
  scene.add(ahead, shelf);
  const [hidden, adopted] = [0, 1].map(() => particles.play(torch, { position: BEHIND }));
  const shelved = particles.play(torch, { parent: shelf });
  shelf.visible = false;
  advance(60);
  ahead.add(adopted);
  shelf.visible = true;
  advance();
  assert.ok(isSteady(drawn(particles).length, 2) && !shelved.asleep);
  hidden.visible = false;
  camera.rotateY(Math.PI);
  advance();
  assert.equal(drawn(particles).filter(([, , z]) => z > 20).length, 0);
});

test('a sleeper takes a change in, and sleeps through one that never ends', (t) => {
  const { particles, advance } = sleepy(t);
  const [doubled, flickering] = [0, 1].map(() => particles.play(torch, { position: BEHIND }));
  advance(60);
  doubled.rateScale = 2;
  for (let frame = 0; frame < 90; frame++) {
    flickering.rateScale = 1 + (frame % 2) / 10;
    advance();
    assert.ok(flickering.asleep);
  }
  assert.ok(doubled.asleep && isSteady(doubled.count, 2));
});

test('a sleeper takes in a parameter, and another effect', (t) => {
  const { particles, advance } = sleepy(t);
  const driven = new Effect({
    ...FLAME,
    parameters: { rate: 60 },
    emissionOverTime: { type: 'Parameter', name: 'rate' },
  });
  const [set, replaced] = [driven, torch].map((effect) => particles.play(effect, { position: BEHIND }));
  advance(120);
  set.set('rate', 180);
  replaced.setEffect(new Effect({ ...FLAME, emissionOverTime: 180 }));
  advance(150);
  for (const { asleep, count } of [set, replaced]) assert.ok(asleep && isSteady(count, 3));
});

test('particles that are emitted by hand live out their lives, and show where they are put', (t) => {
  const { particles, advance } = sleepy(t);
  const node = particles.play(new Effect({ ...FLAME, emissionOverTime: 0 }), { position: BEHIND });
  advance(60);
  assert.ok(node.asleep);
  node.emitters[0].emit(3, { position: [0, 0, 0], velocity: [0, 0, 0] });
  advance();
  assert.deepEqual(drawn(particles), Array(3).fill([0, 0, 0]));
  advance(600);
  assert.deepEqual([node.count, node.asleep], [0, true]);
});

test('sleep rolls back, and lasts through a shift of the origin, a seek and a restart', (t) => {
  const { particles, camera, advance } = sleepy(t);
  const node = particles.play(torch, { position: BEHIND });
  advance(60);
  const { time } = node;
  const snapshot = particles.world.snapshot();
  node.restart();
  assert.deepEqual([node.asleep, node.count], [false, 0]);
  node.seek(5);
  advance();
  assert.ok(node.asleep && node.time === 5);
  particles.world.restore(snapshot);
  assert.deepEqual([node.asleep, node.time], [true, time]);
  particles.world.shiftOrigin([100, 0, 0]);
  camera.position.x = 100;
  camera.rotateY(Math.PI);
  advance();
  assert.ok(isSteady(drawn(particles).length));
  assert.ok(drawn(particles).every(([x]) => Math.abs(x - 100) < 0.6));
});

test('sleepers among the awake change nothing for those, at any display rate', (t) => {
  const [mixed, alone] = [sleepy(t), setUp(t)];
  for (let seed = 0; seed < 40; seed++) {
    mixed.particles.spawn(torch, { seed, position: BEHIND });
    for (const { particles } of [mixed, alone]) particles.spawn(torch, { seed });
  }
  mixed.particles.spawn(torch, { position: BEHIND });
  for (const { advance } of [mixed, alone]) advance(200, 1 / 144);
  assert.equal(mixed.particles.world.stats.asleep, 41);
  assert.deepEqual(drawn(mixed.particles), drawn(alone.particles));
});

test('a plain world sees everything until it is given cameras', (t) => {
  const world = new World({ whenUnseen: 'sleep' });
  t.after(() => world.dispose());
  const instance = world.play(torch, { matrix: new Matrix4().setPosition(...BEHIND) });
  for (let step = 0; step < 60; step++) world.update(STEP);
  assert.deepEqual([instance.asleep, world.needsCamera], [false, true]);
  world.setCameras([{ position: [0, 0, 0], frustum: new PerspectiveCamera().projectionMatrix }]);
  world.update(STEP);
  assert.equal(instance.asleep, true);
});

test('bad settings are refused by name, and nothing starts', (t) => {
  const { particles, camera } = setUp(t);
  const cases = [
    [() => particles.play(torch, { whenUnseen: 'pause' }), /whenUnseen is "pause"; use one of "play", "sleep"/],
    [() => particles.spawn(torch, { priority: 2 }), /priority is 2; use a number from 0 to 1/],
    [() => particles.play(torch, { rateFalloff: { near: 5, far: 5 } }), /rateFalloff.far is 5; use a distance beyond/],
    [() => (particles.rateFalloff = { near: 1, far: 2, min: 0 }), /rateFalloff.min is not a known key/],
    [() => (particles.budget = -1), /budget is -1/],
    [() => new World({ whenUnseen: true }), /whenUnseen is true/],
    [() => particles.play(torch, { whenOrphaned: 'stop' }), /whenOrphaned is "stop"/],
    [() => particles.world.setCameras(Array(17)), /at most 16/],
    [() => particles.world.setCameras([{ position: [0, 0, 0] }]), /camera.frustum/],
  ];
  for (const [call, message] of cases) assert.throws(call, message);
  assert.equal(particles.world.stats.instances, 0);
  const node = particles.play(torch, { whenUnseen: 'sleep' });
  assert.throws(() => particles.update(STEP), /camera is undefined; whenUnseen.*update\(seconds, camera\)/);
  particles.otherCameras = [{}];
  assert.throws(() => particles.update(STEP, camera), /otherCameras\[0\]/);
  node.dispose();
  particles.update(STEP);
});
