// What emberwake/quarks does that cannot be held against three.quarks 0.17.1.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect } from 'emberwake';
import * as Q from 'emberwake/quarks';
import { DataTexture, Group, MeshBasicMaterial, Scene, Vector4 } from 'three';
import { quarks as upstream } from '../support/upstream.mjs';
import { STEP, burst, said, stage } from './support.mjs';

await Q.init();

const value = (number) => new Q.ConstantValue(number);
const once = (count, more) => ({ looping: false, emissionOverTime: value(0), emissionBursts: [burst(count)], ...more });
const meshesOf = (renderer) => renderer.getObjectsByProperty('name', 'ParticleBatch');
const drawn = (renderer) => meshesOf(renderer).reduce((sum, { geometry }) => sum + geometry.instanceCount, 0);
const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-4, `${actual} is not ${expected}`);

test('equal systems share one effect, even with a material each, and numbers that vary become parameters', (t) => {
  const compiles = t.mock.method(Effect, 'parse');
  const { add, run, renderer } = stage();
  for (let shot = 0; shot < 50; shot++) add(once(3, { material: new MeshBasicMaterial() }));
  run();
  assert.deepEqual([compiles.mock.callCount(), meshesOf(renderer).length, drawn(renderer)], [1, 1, 150]);
  const shots = Array.from({ length: 50 }, (_, shot) => add(once(shot, { startSize: value(shot / 7) })));
  run();
  assert.ok(compiles.mock.callCount() <= 5, `${compiles.mock.callCount()} effects were compiled`);
  shots.forEach((shot, index) => assert.equal(shot.particleNum, index));
  near(shots[21].particles[0].size.x, 3);
});

test('among many systems, an edit by assignment applies at once, and one to a kept object soon', () => {
  const { add, run } = stage();
  const rates = Array.from({ length: 300 }, () => value(0));
  const shared = value(0);
  const systems = [...rates, ...Array(300).fill(shared)].map((emissionOverTime) => add({ emissionOverTime }));
  run(2);
  systems[7].emissionOverTime.value = 60;
  shared.value = 60;
  run(2);
  assert.deepEqual([systems[7].particleNum, systems[300].particleNum, systems[599].particleNum], [1, 1, 1]);
  rates[8].value = 60;
  run(11);
  const before = systems[8].particleNum;
  assert.ok(before > 0);
  rates[8].value = 600;
  run(2);
  assert.equal(systems[8].particleNum, before + 11);
});

test("a clone's sub-emitters are its own, and it keeps prewarm and an orbit's axis", () => {
  const { add, run, scene, renderer } = stage();
  const [shell, sparks] = [add(once(2, { startLife: value(0.1) })), add(once(5))];
  shell.addBehavior(new Q.EmitSubParticleSystem(shell, false, sparks.emitter, Q.SubParticleEmitMode.Death));
  const template = new Group().add(new Group().add(shell.emitter), sparks.emitter);
  const copies = [template.clone(), template.clone().clone()];
  for (const system of [shell, sparks]) renderer.deleteSystem(system);
  for (const copy of copies) Q.QuarksUtil.addToBatchRenderer(scene.add(copy) && copy, renderer);
  run(20);
  assert.deepEqual([...copies.map(({ children }) => children[1].system.particleNum), sparks.particleNum], [10, 10, 0]);
  assert.equal(drawn(renderer), 20);

  const orbit = new Q.OrbitOverLife(value(1), new Q.Vector3(1, 0, 0));
  const copy = add({ prewarm: true, behaviors: [orbit] }).clone();
  assert.deepEqual([copy.prewarm, copy.behaviors[0].axis.x], [true, 1]);
});

test('clones and their original can each be edited without touching the others', () => {
  const { add, run, scene, renderer } = stage();
  const count = value(1);
  const original = add(once(0, { emissionBursts: [{ ...burst(0), count }] }));
  const copies = [original.clone(), original.clone()];
  count.value = 2;
  copies.push(original.clone(), copies[1].clone());
  copies[1].emissionBursts[0].count.value = 3;
  for (const copy of copies) renderer.addSystem(scene.add(copy.emitter) && copy);
  run();
  assert.deepEqual(
    [original, ...copies].map(({ particleNum }) => particleNum),
    [2, 1, 3, 2, 1],
  );
});

test('the particles of a sub-emitter outlive a parent that has destroyed itself, and go with their own system', () => {
  const { add, run, renderer } = stage();
  const sparks = add(once(5));
  const shells = [1, 2].map((count) => add(once(count, { duration: 0.1, startLife: value(0.2), autoDestroy: true })));
  for (const shell of shells) shell.addBehavior(new Q.EmitSubParticleSystem(shell, false, sparks.emitter, 0));
  run(30);
  assert.deepEqual([renderer.systemToBatchIndex.size, sparks.particleNum, drawn(renderer)], [1, 15, 15]);
  sparks.dispose();
  run();
  assert.equal(drawn(renderer), 0);
});

test('stopping a tree removes the particles of its sub-emitters, whichever comes first in it', () => {
  for (const order of [1, -1]) {
    const { add, run, renderer, scene } = stage();
    const [shell, sparks] = [add(once(2, { startLife: value(0.1) })), add(once(5))];
    shell.addBehavior(new Q.EmitSubParticleSystem(shell, false, sparks.emitter, Q.SubParticleEmitMode.Death));
    if (order < 0) scene.add(shell.emitter);
    run(20);
    assert.equal(drawn(renderer), 10);
    Q.QuarksUtil.stop(scene);
    run();
    assert.equal(drawn(renderer), 0);
  }
});

test("an emitter's matrices are those of any object, also when the game has kept one", () => {
  const { add, scene, run } = stage();
  const [asked, kept, parent] = [add(), add(), add()].map(({ emitter }) => emitter);
  const [{ matrixWorld }, child] = [kept, new Group()];
  parent.add(child);
  run();
  scene.position.y = 1;
  for (const emitter of [asked, kept, parent]) emitter.position.x = 2;
  scene.updateMatrixWorld();
  const places = [asked.matrix, asked.matrixWorld, matrixWorld, child.matrixWorld].map(({ elements }) =>
    elements.slice(12, 14),
  );
  assert.deepEqual(places, [
    [2, 0],
    [2, 1],
    [2, 1],
    [2, 1],
  ]);
});

test('older spellings play', () => {
  const { run, renderer, scene } = stage();
  const texture = new DataTexture();
  const ramp = new Q.Gradient([[new Q.ColorRange(new Vector4(1, 0, 0, 1), new Vector4(0, 0, 1, 0)), 0]]);
  const system = new Q.ParticleSystem(renderer, {
    texture,
    blending: 2,
    maxParticle: 10,
    renderMode: Q.RenderMode.StretchedBillBoard,
    speedFactor: 0.25,
    startTileIndex: 3,
    startLife: value(1),
    startSpeed: { type: 'function', genValue: (t) => 2 + t },
    emissionOverTime: value(0),
    emissionBursts: [{ time: 0, count: 4, probability: 1 }],
    behaviors: [new Q.ColorOverLife(ramp)],
  });
  scene.add(system.emitter);
  run(15);
  const [{ color, uvTile, velocity }] = system.particles;
  assert.deepEqual([system.clone().emissionBursts[0].count, system.particleNum, uvTile], [4, 4, 3]);
  assert.deepEqual([system.texture, system.blending, system.rendererEmitterSettings.speedFactor], [texture, 2, 0.25]);
  [color.x, color.z, color.w].forEach((part, index) => near(part, [0.75, 0.25, 0.75][index]));
  assert.ok(Math.abs(velocity.length() - 2) < 0.05);
  near(new Q.PiecewiseBezier().genValue(0.25), 0.25);

  const loaded = new Q.QuarksLoader(renderer).parse(new Q.ParticleSystem({}).emitter.toJSON());
  assert.ok(renderer.systemToBatchIndex.has(loaded.system));
});

test('the objects of quarks.core itself play, on the slower path', () => {
  const { add, run } = stage();
  const force = new upstream.ApplyForce(new upstream.Vector3(0, 1, 0), new upstream.ConstantValue(60));
  const system = add(once(2, { startLife: new upstream.ConstantValue(2), behaviors: [force] }));
  run(9);
  near(system.particles[1].velocity.y, 10);
  assert.equal(system.particles[1].life, 2);
});

test('particles can be read and changed, and their deaths heard', () => {
  const { add, run } = stage();
  const system = add(once(3, { startLife: value(0.2) }));
  system.emitter.position.x = 5;
  const deaths = [];
  system.addEventListener('particleDied', ({ particle }) => deaths.push(particle));
  run();
  const [first] = system.particles;
  first.velocity.set(0, 6, 0);
  system.particleNum = 2;
  run();
  assert.deepEqual([system.particleNum, deaths.length], [2, 1]);
  near(first.position.y, 0.1);
  run(15);
  assert.ok(deaths.length === 3 && deaths.includes(first) && first.died);
  near(first.position.x, 0);
});

test('setting the clock or owing births keeps the live particles', () => {
  const { add, run } = stage();
  const system = add(once(3, { duration: 2 }));
  run(10);
  system.time = 0;
  run();
  assert.equal(system.particleNum, 6);
  system.emissionState.waitEmiting = 4;
  run();
  assert.equal(system.particleNum, 10);
  system.restart();
  assert.equal(system.particleNum, 0);
});

test('a system that is stepped by hand needs no renderer', () => {
  const system = new Q.ParticleSystem(once(3, { startLife: value(0.5), duration: 0.1, autoDestroy: true }));
  const scene = new Scene().add(system.emitter);
  system.update(STEP);
  assert.equal(system.particleNum, 3);
  for (let step = 0; step < 40; step++) system.update(STEP);
  assert.deepEqual([system.particleNum, scene.children.length], [0, 0]);
});

for (const hertz of [30, 144]) {
  test(`at ${hertz} frames a second, a shot is born, ends and is freed on time`, () => {
    const { add, run, renderer } = stage();
    const system = add(once(5, { duration: 0.25, startLife: value(0.5), autoDestroy: true }));
    const events = [];
    for (const type of ['emitEnd', 'destroy']) system.addEventListener(type, () => events.push(type));
    run(1, 1 / hertz);
    assert.equal(drawn(renderer), 5);
    run(0.4 * hertz, 1 / hertz);
    assert.deepEqual([events, system.particleNum], [['emitEnd'], 5]);
    run(0.15 * hertz, 1 / hertz);
    assert.deepEqual([events, meshesOf(renderer).length], [['emitEnd', 'destroy'], 0]);
  });
}

test("a batch's visibility and order apply, and a patch to its shader gets a warning", (t) => {
  const { add, run, renderer } = stage();
  const system = add(once(3));
  const batch = renderer.batches[renderer.systemToBatchIndex.get(system)];
  run();
  batch.renderOrder = 7;
  batch.material.depthTest = false;
  run();
  const [{ renderOrder, material }] = meshesOf(renderer).filter(({ visible }) => visible);
  assert.deepEqual([renderOrder, material.depthTest, [...batch.systems]], [7, false, [system]]);
  batch.visible = false;
  batch.material.onBeforeCompile = () => {};
  assert.match(said(t, () => run(30)).join('\n'), /^[^\n]*material\.onBeforeCompile has no effect[^\n]*$/);
  assert.deepEqual([drawn(renderer), system.particleNum], [0, 3]);
});

test('each way of tearing down frees the particles, and the renderer plays on afterwards', () => {
  const ways = [
    ({ renderer }) => renderer.systemToBatchIndex.clear(),
    ({ renderer }) => renderer.dispose(),
    ({ scene }) => scene.remove(scene.children[1]),
    ({ renderer }, system) => renderer.deleteSystem(system),
  ];
  for (const tearDown of ways) {
    const set = stage();
    const system = set.add();
    set.run(5);
    tearDown(set, system);
    set.run();
    assert.equal(drawn(set.renderer), 0, String(tearDown));
    set.add(once(2));
    set.run();
    assert.equal(drawn(set.renderer), 2, String(tearDown));
  }
});

test('what is not supported throws, with its name and a way forward', () => {
  assert.throws(() => Q.loadPlugin({ id: 'wind' }), /plugins, such as "wind"; give its behaviours/);
  assert.throws(() => new Q.NodeVFX({}), /node graphs.*use a ParticleSystem/);
  assert.throws(() => Q.EmitterFromJSON({ type: 'star' }, {}), /"star"; add an entry/);
  assert.throws(() => new Q.TrailParticle().previous, /trail's points; shape the trail/);
  assert.throws(() => new Q.Noise(value(1), value(1)).update({}, STEP), /Noise in JavaScript; add a plain one/);
  assert.throws(() => stage().renderer.addSystem(new Group()), /system is an object; pass a ParticleSystem/);
  Q.loadPlugin(Q.MeshSurfaceEmitterPlugin);
});

test('bad numbers are reported once, stop no other system, and can be mended', (t) => {
  const { add, run, renderer } = stage();
  const [bad, lost, good] = [add({ duration: NaN }), add(), add()];
  bad.emitter.name = 'smoke';
  lost.emitter.position.x = NaN;
  const lines = said(t, () => [-1, undefined, STEP, STEP, STEP].forEach((delta) => renderer.update(delta)));
  assert.equal(lines.length, 3, lines.join('\n'));
  for (const pattern of [/"smoke".*duration/, /matrix is not finite/, /given undefined/])
    assert.match(lines.join(), pattern);
  assert.deepEqual([bad.particleNum, lost.particleNum, good.particleNum], [0, 2, 2]);
  bad.duration = 1;
  run(2);
  assert.ok(bad.particleNum > 0);
});

test("a file's unknown behaviour is named, and one that the game has registered plays", (t) => {
  const file = new Q.ParticleSystem(once(1)).emitter.toJSON();
  file.object.ps.behaviors = [{ type: 'Lift', height: 2 }];
  assert.match(said(t, () => new Q.QuarksLoader().parse(file)).join(), /"Lift" was skipped; add an entry/);
  Q.BehaviorTypes.Lift = { loadJSON: ({ height }) => ({ update: ({ position }) => (position.y = height) }) };
  t.after(() => delete Q.BehaviorTypes.Lift);
  const { scene, renderer, run } = stage();
  const emitter = new Q.QuarksLoader(renderer).parse(file);
  scene.add(emitter);
  run();
  assert.equal(emitter.system.particles[0].position.y, 2);
});

test('sequences, noise and turbulence reach the core, and a sequencer of the game glides alike', () => {
  const { add, run } = stage();
  const pattern = new Q.TextureSequencer(2, 2, new Q.Vector3(0, 0, 1));
  pattern.locations.push(new Q.Vector2(1, 2));
  const glides = [pattern, { transform: (target) => target.set(2, 4, 1) }].map((sequencer) => {
    const sequences = new Q.ApplySequences(0);
    sequences.appendSequencer(new Q.IntervalValue(0.11, 0.91), sequencer);
    return add(once(1, { behaviors: [sequences] }));
  });
  const ones = new Q.Vector3(1, 1, 1);
  const rising = { type: 'function', startGen() {}, genValue: (_memory, t) => 1 + t };
  const wanders = [
    new Q.Noise(value(2), value(1)),
    new Q.Noise(value(2), rising),
    new Q.TurbulenceField(ones, 2, ones, ones),
  ];
  const wanderers = wanders.map((behavior) =>
    add(once(1, { behaviors: [behavior], shape: new Q.SphereEmitter({ radius: 1e-3 }) })),
  );
  run(30);
  const [core, own] = glides.map(({ particles }) => particles[0].position);
  assert.ok(core.y > 1 && core.distanceTo(own) < 1e-4, `${[...core]} and ${[...own]}`);
  for (const { particles } of wanderers) assert.ok(particles[0].position.length() > 0.002);
});
