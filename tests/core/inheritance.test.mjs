// What a sub-emitter's particles take from their parent, and runs that end with it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect } from 'emberwake';
import { hashOf } from '../support/columns.mjs';
import { BLACK_TO_WHITE, burst, idle, link, ramp } from '../support/descriptions.mjs';
import { assertNear, facingX, particlesOf, play } from '../support/simulation.mjs';

const ALL = ['color', 'size', 'rotation', 'velocity', 'lifetime'];
const PARENT = {
  startLife: 1,
  startSpeed: 3,
  startSize: [2, 3, 4],
  startRotation: 0.5,
  startColor: [1, 0.5, 0.25, 0.5],
};
const CHILD = {
  name: 'child',
  worldSpace: true,
  startLife: 8,
  startSpeed: 0,
  startSize: 0.5,
  startRotation: 0.25,
  startColor: [2, 2, 2],
};

function family(mode, options, { parent, child } = {}) {
  const behaviors = [...(parent?.behaviors ?? []), link('child', mode, options)];
  return [burst(1, { ...PARENT, ...parent, behaviors }), burst(1, { ...CHILD, ...child })];
}

const childrenOf = ({ instance }) => particlesOf(instance.emitter('child'));
const traitsOf = ({ startColor, startSize, rotation, velocity, life }) => ({
  color: startColor,
  size: startSize,
  rotation,
  velocity,
  lifetime: life,
});

test('each trait is taken alone, at the moment of the birth', () => {
  const halfway = { child: { emissionBursts: [{ time: 0.48, count: 1 }] } };
  const after = (inherit) => traitsOf(childrenOf(play(family('birth', { inherit }, halfway)).step(40))[0]);
  const own = { color: [2, 2, 2, 1], size: [0.5, 0.5, 0.5], rotation: 0.25, velocity: [0, 0, 0], lifetime: 8 };
  const taken = { color: [2, 1, 0.5, 0.5], size: [1, 1.5, 2], rotation: 0.75, velocity: [0, 0, 3], lifetime: 4 };
  assertNear(Object.values(after([])), Object.values(own));
  for (const trait of ALL) assertNear(Object.values(after([trait])), Object.values({ ...own, [trait]: taken[trait] }));
});

test('colour and size are the present ones, without the tint and the size scale', () => {
  const parent = {
    behaviors: [
      { type: 'ColorOverLife', color: BLACK_TO_WHITE },
      { type: 'SizeOverLife', size: ramp(1, 0) },
    ],
  };
  for (const renderMode of ['billboard', 'trail']) {
    const playing = play(
      family(
        'birth',
        { inherit: ALL },
        { parent: { ...parent, renderMode }, child: { emissionBursts: [{ time: 0.74, count: 1 }] } },
      ),
    );
    Object.assign(playing.instance, { tint: [3, 3, 3], sizeScale: 5 });
    const [{ startColor, startSize }] = childrenOf(playing.step(50));
    assertNear([startColor[0], startSize[0]], [2 * 0.75, 0.25]);
  }
});

test('a death hands on the last values, and the whole life', () => {
  const [child] = childrenOf(play(family('death', { inherit: ALL }), { matrix: facingX() }).step(65));
  assertNear(Object.values(traitsOf(child)), [[2, 1, 0.5, 0.5], [1, 1.5, 2], 0.75, [3, 0, 0], 8]);
});

test('a hit that kills hands on the colour', () => {
  const playing = play(
    family('collision', { inherit: ['color'] }, { parent: { behaviors: [{ type: 'ApplyCollision', kill: true }] } }),
  );
  playing.world.addCollider({ type: 'plane', position: [0, 0, 1], normal: [0, 0, -1] });
  assertNear(childrenOf(playing.step(30))[0].startColor, [2, 1, 0.5, 0.5]);
});

for (const worldSpace of [true, false]) {
  test(`a mesh in ${worldSpace ? 'world' : 'local'} space takes a mesh's orientation, whatever the run's axes`, () => {
    const turn = { type: 'AxisAngle', axis: [1, 0, 0], angle: 1 };
    const parent = { renderMode: 'mesh', startRotation: turn, rotation: [0, 0.7, 0] };
    const child = { renderMode: 'mesh', startRotation: 0, worldSpace };
    const { world, instance, step } = play(
      family('birth', { inherit: ['rotation'], useVelocityAsBasis: true }, { parent, child }),
    );
    const list = world.createDrawList();
    const batch = list.addBatch(instance.effect.looks[0]);
    for (const index of [0, 1]) list.route(instance, index, batch);
    step(5);
    const { stride, attributes } = batch.layout;
    const quaternionOf = (record) => [
      ...batch.records.subarray(record * stride + attributes.particleQuaternion.offset).subarray(0, 4),
    ];
    assert.equal(batch.count, 2);
    assertNear(quaternionOf(1), quaternionOf(0));
  });
}

test('a tail that ends with its parent bears nothing at the wall, and one that does not burns on', () => {
  const bornAfterHit = (endWithParent) => {
    const parent = { behaviors: [{ type: 'ApplyCollision', kill: true }] };
    const playing = play(family('birth', { endWithParent }, { parent, child: { emissionOverTime: 60 } }));
    playing.world.addCollider({ type: 'plane', position: [0, 0, 1], normal: [0, 0, -1] });
    while (playing.step().emitter.count > 0);
    const { count } = playing.instance;
    assert.ok(count > 15);
    return playing.step(30).instance.count - count;
  };
  assert.deepEqual([bornAfterHit(true), bornAfterHit(false)], [0, 30]);
});

test('until then it loops, if its emitter does', () => {
  const born = (looping) => {
    const child = { duration: 0.25, looping, emissionOverTime: 60, emissionBursts: [{ time: 0.1, count: 100 }] };
    const { instance } = play(family('birth', { endWithParent: true }, { parent: { looping: false }, child })).step(
      120,
    );
    return instance.count;
  };
  assert.deepEqual([born(true), born(false)], [4 * 100 + 58, 100 + 15]);
});

test('the play ends when the last child has, and a restore repeats it all', () => {
  const child = { emissionOverTime: 60, startLife: 0.5, duration: 0.1 };
  const description = family(
    'birth',
    { inherit: ALL, endWithParent: true },
    { parent: { looping: false, duration: 0.1 }, child },
  );
  const { world, step } = play(Effect.parse(new Effect(description))).step(20);
  const saved = world.snapshot();
  const expected = hashOf(step(20).instance);
  assert.equal(step(55).instance.finished, true);
  world.restore(saved);
  assert.equal(hashOf(step(20).instance), expected);
});

test('a wrong trait is refused, and an ending that cannot act is warned of', () => {
  const effectOf = (mode, options) =>
    new Effect([{ behaviors: [link('child', mode, options)] }, idle({ name: 'child' })]);
  assert.throws(() => effectOf('birth', { inherit: ['colour'] }), /inherit\[0\] is "colour"; did you mean "color"/);
  assert.throws(() => effectOf('birth', { inherit: 'color' }), /inherit is "color"; use a list/);
  assert.match(effectOf('death', { endWithParent: true }).warnings.join(), /endWithParent has no effect unless mode/);
});
