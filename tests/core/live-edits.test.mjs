// Giving a play another effect, deriving effects, and freeing them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { Effect, World } from 'emberwake';
import { BUSY, addScenery } from '../support/busy-scene.mjs';
import { hashOf } from '../support/columns.mjs';
import { BLACK_TO_WHITE, GRAVITY, burst, idle, link, quarksFile, ramp } from '../support/descriptions.mjs';
import { STEP, assertFinite, assertNear, facingX, particlesOf, play, times } from '../support/simulation.mjs';

const SPRAY = { name: 'spray', emissionOverTime: 60, startLife: [1, 2], startSpeed: [1, 3] };
const SHRINK = { type: 'SizeOverLife', size: ramp(1, 0) };
const FADE = { type: 'ColorOverLife', color: BLACK_TO_WHITE };
const pick = (emitter, key) => particlesOf(emitter).map((particle) => particle[key]);

function recordsOf(world, instance) {
  const list = world.createDrawList();
  const batches = instance.effect.looks.map((look) => list.addBatch(look));
  batches.forEach((batch, index) => list.route(instance, index, batch));
  list.fill();
  const records = batches.map(({ records: all, count, layout }) => [...all.subarray(0, count * layout.stride)]);
  list.dispose();
  return records;
}

for (const isViewed of [false, true]) {
  test(`an equal effect on every frame changes no bit, ${isViewed ? 'with' : 'without'} views`, () => {
    const run = (isEdited) => {
      const world = new World({ seed: 3 });
      addScenery(world);
      const instance = world.play(new Effect(BUSY));
      if (isViewed) hashOf(instance);
      for (let frame = 0; frame < 150; frame++) {
        instance.setMatrix([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, Math.sin(frame / 9), 1, 0, 1]);
        if (isEdited) instance.setEffect(instance.effect.derive(() => {}));
        world.update(1 / 75);
      }
      assert.ok(instance.count > 50);
      return [recordsOf(world, instance), hashOf(instance), instance.time, world.count, world.stats.dropped];
    };
    assert.deepEqual(run(true), run(false));
  });
}

test('live particles stay, new behaviours act on them, and new births follow the new description', () => {
  const { instance, emitter, step } = play(SPRAY).step(30);
  const before = particlesOf(emitter);
  const next = new Effect({ ...SPRAY, startSize: 5, behaviors: [GRAVITY] });
  instance.setEffect(next);
  assert.equal(instance.effect, next);
  assert.equal(instance.emitters[0], emitter);
  assert.deepEqual([particlesOf(emitter), instance.time], [before, 0.5]);
  const after = particlesOf(step(6).emitter);
  assertNear(after[0].velocity[1], before[0].velocity[1] - 1);
  assert.deepEqual([after[0].size[0], after.at(-1).size[0], after.length], [1, 5, before.length + 6]);
});

test('a new random key gives each live particle the sample that it would have had from the start', () => {
  const edited = { ...SPRAY, behaviors: [{ type: 'SizeOverLife', size: [1, 9] }] };
  const late = play(SPRAY).step(20);
  late.instance.setEffect(new Effect(edited));
  assert.deepEqual(pick(late.step().emitter, 'size'), pick(play(edited).step(21).emitter, 'size'));
});

test('a paused play shows a new look at once, and its start values when that goes', () => {
  const { world, instance } = play(SPRAY).step(30);
  const plain = recordsOf(world, instance);
  instance.pause();
  instance.setEffect(new Effect({ ...SPRAY, behaviors: [SHRINK, FADE] }));
  const [oldest] = particlesOf(instance.emitters[0]);
  assertNear([oldest.size[0], oldest.color[0]], [1 - oldest.age / oldest.life, oldest.age / oldest.life]);
  instance.setEffect(new Effect(SPRAY));
  assert.deepEqual(recordsOf(world, instance), plain);
});

test('emitters are matched by name, wherever they stand, and their listeners stay with them', () => {
  const [a, b, c] = ['a', 'b', 'c'].map((name, index) => burst(index + 1, { name, startLife: 0.2 }));
  const { world, instance, step } = play([a, b]).step(2);
  const [first, second] = instance.emitters;
  const heard = [];
  second.on('death', ({ emitter, count }) => heard.push(`own ${emitter.name} ${count}`));
  instance.on('death', ({ emitter, count }) => heard.push(`all ${emitter.name} ${count}`));
  instance.setEffect(new Effect([c, { ...b, startSize: 2 }].toReversed()));
  assert.deepEqual([instance.emitters.indexOf(second), first.count, second.count, world.count], [0, 0, 2, 2]);
  assert.throws(() => first.emit(1), /the emitter is "a"; the effect that its play has now lacks it/);
  step(30);
  assert.deepEqual(heard, ['own b 2', 'all b 2', 'all c 3']);
});

test('sub-emitter runs go on following their particles when the emitters change places', () => {
  const parent = burst(1, { name: 'parent', startSpeed: 6, behaviors: [link('tail', 'birth')] });
  const tail = idle({ name: 'tail', worldSpace: true, startSpeed: 0, emissionOverTime: 60 });
  const { instance, step } = play([parent, tail]).step(10);
  instance.setEffect(new Effect([idle({ name: 'extra' }), tail, parent]));
  step(20);
  const expected = play([parent, tail]).step(30).instance;
  assert.deepEqual(pick(instance.emitter('tail'), 'position'), pick(expected.emitter('tail'), 'position'));
});

test('an effect that has ended goes on when it is made to loop, and ends again when it is not', () => {
  const once = new Effect(burst(5, { duration: 0.5, startLife: 0.2, looping: false }));
  const { instance, step } = play(once).step(60);
  let ends = 0;
  instance.on('end', () => ends++);
  instance.setEffect(once.derive(([emitter]) => (emitter.looping = true)));
  assert.deepEqual([step(2).instance.count, step(31).instance.count, instance.finished], [5, 5, false]);
  instance.setEffect(once);
  assert.deepEqual([step(60).instance.finished, ends], [true, 1]);
});

test('bursts that have passed do not fire again, and a shorter loop does not catch up', () => {
  const { instance, step } = play(burst(5, { duration: 10 })).step(60);
  const bursts = [0, 0.5, 1.5].map((time) => ({ time, count: 5 }));
  instance.setEffect(new Effect(burst(0, { duration: 10, emissionBursts: bursts })));
  assert.deepEqual([step(10).instance.count, step(30).instance.count], [5, 10]);
  instance.setEffect(new Effect(burst(5, { duration: 0.3 })));
  assert.deepEqual([step(2).instance.count, step(10).instance.count], [10, 15]);
});

test('a stopped play stays stopped', () => {
  const { instance, step } = play(SPRAY).step(10);
  instance.stop();
  const { count } = instance;
  instance.setEffect(new Effect([SPRAY, { name: 'more' }]));
  assert.equal(step(20).instance.count, count);
});

test('particles keep their places in the world when their space changes', () => {
  const matrix = facingX().with(13, 4);
  const { world, instance } = play(SPRAY, { matrix }).step(20);
  const [local] = recordsOf(world, instance);
  for (const worldSpace of [true, false]) {
    instance.setEffect(new Effect({ ...SPRAY, worldSpace }));
    assertNear(recordsOf(world, instance)[0], local);
    assert.equal(instance.emitters[0].worldSpace, worldSpace);
  }
});

test('before its first step, it becomes a plain play of the other effect, prewarm and all', () => {
  const next = [idle(), { ...SPRAY, prewarm: true }];
  const { instance, step } = play(SPRAY);
  instance.setEffect(new Effect(next));
  assert.equal(hashOf(step(5).instance), hashOf(play(next).step(5).instance));
});

test('a parameter that was set is kept, and one that was not takes the new default', () => {
  const { instance } = play({ parameters: { a: 1, b: 2, c: 3 } }).step();
  instance.set('a', 8);
  instance.set('c', 8);
  instance.setEffect(new Effect({ parameters: { c: [0, 1, 0], b: 5, a: { default: 0, max: 6 } } }));
  assert.deepEqual([instance.get('a'), instance.get('b'), instance.get('c')], [6, 5, [0, 1, 0]]);
});

test("a script's columns are carried over, and its own edit waits for the end of the round", () => {
  const counting = (by) => ({
    type: 'Script',
    columns: { total: 1 },
    update({ total }) {
      total[0] += by;
      if (total[0] === 3) instance.setEffect(next);
    },
  });
  const next = new Effect(burst(1, { behaviors: [counting(10)] }));
  const { world, instance, store } = play(burst(1, { behaviors: [counting(1)] }));
  world.update(5 * STEP);
  assert.equal(store.total[0], 23);
  instance.setEffect(new Effect(burst(1)));
  assert.equal(store.total, undefined);
});

test('a restore brings the earlier effect back, with its emitters and its routes', () => {
  const { world, instance, emitter, step } = play(SPRAY).step(10);
  const list = world.createDrawList();
  const batch = list.addBatch(instance.effect.looks[0]);
  list.route(instance, 0, batch);
  const [first, saved] = [instance.effect, world.snapshot()];
  const expected = hashOf(step(10).instance);
  instance.setEffect(new Effect([{ name: 'other', renderMode: 'mesh' }, idle()]));
  assert.equal(step(30) && batch.count, 0);
  world.restore(saved);
  assert.deepEqual([instance.effect === first, instance.emitters[0] === emitter], [true, true]);
  assert.deepEqual([hashOf(step(10).instance), batch.count], [expected, emitter.count]);
});

test('any chain of edits keeps the counts true and the columns finite, and all is given back at the end', () => {
  const emitterOf = (name, target) =>
    fc.record({
      name: fc.constant(name),
      worldSpace: fc.boolean(),
      looping: fc.boolean(),
      duration: fc.constantFrom(0, 0.05, 1),
      maxParticles: fc.constantFrom(3, 500),
      emissionOverTime: fc.constant(90),
      startLife: fc.constant([0.05, 0.3]),
      renderMode: fc.constantFrom('billboard', 'stretched', 'mesh', 'trail'),
      behaviors: fc.subarray([
        SHRINK,
        FADE,
        { type: 'Noise', rotationAmount: 1 },
        { type: 'ApplyCollision' },
        ...(target ? [link(target, 'death'), link(target, 'birth', { endWithParent: true, inherit: ['size'] })] : []),
      ]),
    });
  const effects = fc
    .tuple(emitterOf('a', 'b'), emitterOf('b'), emitterOf('c', 'b'), fc.shuffledSubarray([0, 1, 2]))
    .map(([a, b, c, order]) => [...new Set([...order, 1])].map((index) => [a, b, c][index]));
  const property = fc.property(fc.array(effects, { minLength: 2, maxLength: 6 }), (chain) => {
    const world = new World({ seed: 1 });
    world.addCollider({ type: 'plane' });
    const instance = world.play(new Effect(chain[0]), { matrix: facingX(2), autoDispose: false });
    for (const description of chain) {
      instance.setEffect(new Effect(description));
      assert.ok(recordsOf(world, instance).flat().every(Number.isFinite));
      times(9, () => world.update(STEP));
      assert.equal(world.count, instance.count);
    }
    assertFinite(instance);
    instance.stop();
    times(200, () => world.update(STEP));
    assert.deepEqual([instance.finished, world.count], [true, 0]);
    world.dispose();
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test("a derived file keeps the file's habits, and leaves the original alone", () => {
  const original = Effect.parse(quarksFile({ ...burst(3), startLife: -1, looping: false }, burst(2)));
  const before = original.toJSON();
  assert.deepEqual(original.derive(() => {}).toJSON(), before);
  const changed = original.derive((emitters) => {
    emitters[0].looping = true;
    emitters[1].behaviors.push({ type: 'ForceOverLife', y: 1 });
    emitters.push({ name: 'new' });
  });
  const { emitters } = changed.toJSON();
  assert.deepEqual([emitters[0].looping, emitters[0].wholeStepClock], [true, before.emitters[0].wholeStepClock]);
  assert.deepEqual([emitters[1].behaviors[0].skewed, emitters[2].wholeStepClock], [false, false]);
  assert.deepEqual(original.toJSON(), before);
  assert.throws(() => original.derive(([emitter]) => (emitter.loop = true)), /\[0\]\.loop is not a known key/);
  assert.throws(() => original.derive((all) => all.splice(0)), /keep at least one emitter/);
  assert.throws(() => original.derive({ looping: true }), /edit is .*; pass a function/);
});

test('a derived effect keeps scripts', () => {
  let calls = 0;
  const derived = new Effect(burst(1, { behaviors: [() => calls++] })).derive(([{ behaviors }]) =>
    behaviors.unshift(GRAVITY),
  );
  play(derived).step(4);
  assert.equal(calls, 4);
});

test('a disposed effect begins no more plays, and those it has go on', () => {
  const effect = new Effect(SPRAY);
  const world = new World();
  const instance = world.play(effect);
  effect.dispose();
  effect.dispose();
  times(30, () => world.update(STEP));
  assert.equal(instance.emitter('spray').count, 29);
  for (const use of [() => world.play(effect), () => effect.toJSON(), () => effect.derive(() => {})]) {
    assert.throws(use, /this effect was disposed/);
  }
});

test('a script may play an effect and dispose of it at once', () => {
  const script = () => {
    const effect = new Effect(burst(3));
    world.play(effect);
    effect.dispose();
  };
  const { world, step } = play(burst(1, { behaviors: [script] }));
  assert.equal(step(2).world.count, 4);
});

test('a slider that disposes of each effect needs no more memory as it goes', () => {
  const { world, instance, store } = play(BUSY).step(30);
  const list = world.createDrawList();
  const slide = () => {
    const { effect } = instance;
    instance.setEffect(effect.derive(([emitter]) => (emitter.startSize = Math.random())));
    list.setVisible(instance, true);
    effect.dispose();
  };
  times(50, slide);
  const bytes = store.position.buffer.byteLength;
  times(Math.ceil(bytes / 30_000), slide);
  assert.equal(store.position.buffer.byteLength, bytes);
});

test('sprites that become trails have their colour and width, under the tint of the play', () => {
  const world = new World();
  const sprites = { ...SPRAY, startSize: 3 };
  const instance = Object.assign(world.play(new Effect(sprites)), { tint: [1, 0.5, 0.25, 1] });
  world.update(5 * STEP);
  instance.setEffect(new Effect({ ...sprites, renderMode: 'trail' }));
  world.update(3 * STEP);
  const { attributes } = world.createDrawList().addBatch(instance.effect.looks[0]).layout;
  const [records] = recordsOf(world, instance);
  const read = ({ offset, size }) => records.slice(offset, offset + size);
  assert.deepEqual([read(attributes.trailStartColor), read(attributes.trailStart)[3]], [[1, 0.5, 0.25, 1], 3]);
});
