// Flips, alignment, the order of births and flipbooks, by their records.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect, init } from 'emberwake';
import { Quaternion, Vector3 } from 'three';
import { STEP, assertNear, drawn, flying, pose, still } from '../support/records.mjs';

await init();

const crowd = (count, rest) => still({ emissionBursts: [{ count }], ...rest });
const turned = (set, axis) =>
  new Vector3(...axis).applyQuaternion(new Quaternion(...set.read('particleQuaternion')[0])).toArray();

test('each axis flips by its own chance, once for life', (t) => {
  const set = drawn(t, crowd(4000, { flip: [0.25, 0.5] }));
  set.run();
  const sizes = set.read('particleSize');
  const share = (holds) => sizes.filter(holds).length / sizes.length;
  assertNear(
    [share(([x]) => x < 0), share(([, y]) => y < 0), share(([x, y]) => x < 0 && y < 0)],
    [0.25, 0.5, 0.125],
    0.025,
  );
  set.run(5);
  assert.deepEqual(set.read('particleSize'), sizes);
  assert.throws(() => new Effect({ flip: [2, 0] }), /flip is 2; use a number from 0 to 1/);
});

for (const renderMode of ['billboard', 'mesh']) {
  for (const worldSpace of [false, true]) {
    test(`a ${renderMode} in ${worldSpace ? 'world' : 'local'} space keeps to the axes it is aligned with`, (t) => {
      const xAxisOf = (renderAlignment) => {
        const description = still({ renderMode, worldSpace, renderAlignment, startRotation: 0.25 });
        const set = drawn(t, description, { matrix: pose([], 1) });
        set.run();
        set.play.setMatrix(pose([], 2));
        set.run();
        return turned(set, [1, 0, 0]);
      };
      assertNear(xAxisOf('world'), [Math.cos(0.25), Math.sin(0.25), 0]);
      assertNear(xAxisOf('local'), [Math.cos(2.25), Math.sin(2.25), 0]);
    });

    test(`a ${renderMode} in ${worldSpace ? 'world' : 'local'} space turns its +Z the way it moves`, (t) => {
      const behaviors = [{ type: 'VelocityOverLife', linearX: 4 }];
      const set = drawn(t, flying(3, { renderMode, worldSpace, renderAlignment: 'velocity', behaviors }), {
        matrix: pose([], Math.PI / 2),
      });
      set.run(2);
      assertNear(turned(set, [0, 0, 1]), [0, 0.8, 0.6]);
    });
  }
}

test('a pivot widens the bounds', (t) => {
  const set = drawn(t, still({ pivot: [0, 3, 4] }));
  set.run();
  assertNear(set.play.getBounds().max.y, 5 + Math.SQRT1_2);
  set.list.route(set.play, 0, null);
  assertNear(set.play.getBounds().max.y, 5 + Math.SQRT1_2);
});

for (const rate of [40, 6000]) {
  for (const [sortMode, sign] of [
    ['oldestInFront', 1],
    ['youngestInFront', -1],
  ]) {
    test(`${sortMode} orders ${rate} particles by birth, and whole plays by distance when the list sorts`, (t) => {
      const stream = { looping: true, emissionOverTime: rate, emissionBursts: [], startLife: [0.5, 1.5], sortMode };
      const set = drawn(t, flying(1, stream));
      set.run(90);
      const zs = () => set.read('particlePosition').map(([, , z]) => z);
      const inOrder = zs().toSorted((a, b) => (a - b) * sign);
      assert.equal(inOrder.length, set.play.count);
      assert.deepEqual(zs(), inOrder);

      const further = set.start({ matrix: pose([0, 0, -10]) });
      further.seek(1);
      set.list.setView({ sortAlong: [0, 0, -1] });
      set.list.fill();
      assert.deepEqual(zs().slice(further.count), inOrder);
    });
  }
}

test('trails are drawn in the order of their births too', (t) => {
  const stream = { looping: true, emissionOverTime: 20, emissionBursts: [], startLife: [0.3, 1], renderMode: 'trail' };
  const rendererEmitterSettings = { startLength: 2, dieWithParticle: true };
  const set = drawn(t, flying(1, { ...stream, rendererEmitterSettings, sortMode: 'oldestInFront' }));
  set.run(90);
  const zs = set.read('trailEnd').map(([, , z]) => z);
  assert.ok(zs.length > 5);
  assert.deepEqual(
    zs,
    zs.toSorted((a, b) => a - b),
  );
});

/** The whole frames of each particle, step by step, on a sheet of 4 by 3. */
function framesOf(t, flipbook, steps, rest) {
  const behaviors = [{ type: 'FrameOverLife', ...flipbook }];
  const set = drawn(t, still({ uTileCount: 4, vTileCount: 3, behaviors, ...rest }));
  const text = JSON.stringify(set.effect);
  assert.equal(JSON.stringify(Effect.parse(text)), text);
  return Array.from({ length: steps }, () => (set.run(), set.read('particleTile').map(Math.floor)));
}

test('a flipbook runs by frames per second, from its start frame, and loops or holds', (t) => {
  assert.deepEqual(framesOf(t, { fps: 30, startFrame: 10 }, 6).flat(), [10, 10, 11, 11, 0, 0]);
  assert.deepEqual(framesOf(t, { fps: 60, startFrame: 9, loop: false }, 5).flat(), [9, 10, 11, 11, 11]);
  assert.deepEqual(framesOf(t, { fps: 60, frame: 5, frameCount: 2 }, 4).flat(), [5, 6, 5, 6]);
});

test('a flipbook runs through its row so many times in a life', (t) => {
  const frames = framesOf(t, { cycles: 2, row: 1 }, 7, { startLife: 8 * STEP });
  assert.deepEqual(frames.flat(), [4, 5, 6, 7, 4, 5, 6]);
});

test('each particle keeps a random row, and random frames last as long as any other', (t) => {
  const many = { emissionBursts: [{ count: 60 }] };
  const [first, second] = framesOf(t, { fps: 60, randomRow: true }, 2, many);
  assert.deepEqual(new Set(first), new Set([0, 4, 8]));
  assert.deepEqual(
    second,
    first.map((frame) => frame + 1),
  );
  const [a, b, c] = framesOf(t, { fps: 30, random: true }, 3, many);
  assert.deepEqual(a, b);
  assert.notDeepEqual(b, c);
  assert.deepEqual([Math.min(...a, ...c), Math.max(...a, ...c)], [0, 11]);
});
