// Shaped trails, blades, ribbons and beams, by their records.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect, Gradient, init } from 'emberwake';
import { STEP, assertNear, drawn, flying, pose, still } from '../support/records.mjs';

await init();

const trail = (settings, rest) => flying(6, { renderMode: 'trail', rendererEmitterSettings: settings, ...rest });
const blade = (settings, rest) => ({ renderMode: 'blade', rendererEmitterSettings: settings, ...rest });
const beam = (settings, rest) => ({ renderMode: 'beam', rendererEmitterSettings: settings, ...rest });
const ribbon = (rest) => ({ ...still(), emissionBursts: [], looping: true, renderMode: 'ribbon', ...rest });
const line = (p0, p3) => ({
  type: 'PiecewiseBezier',
  functions: [{ function: { p0, p1: (2 * p0 + p3) / 3, p2: (p0 + 2 * p3) / 3, p3 } }],
});
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

/** The points of a batch with one strip, from the tail on, each with its width. */
const pointsOf = ({ read }) => [read('trailStart')[0], ...read('trailEnd')];
const lengthsOf = ({ read }) => read('trailStart').map((start, index) => distance(start, read('trailEnd')[index]));
const lengthOf = (set) => lengthsOf(set).reduce((sum, length) => sum + length, 0);

/** The places of a blade's hilt and tip along its trail. */
function edgesOf(set) {
  const sides = [set.read('trailStartSide')[0], ...set.read('trailEndSide')];
  const edge = (sign) =>
    pointsOf(set).map(([x, y, z, width], at) =>
      [x, y, z].map((part, axis) => part + (sign * sides[at][axis] * width) / 2),
    );
  return { hilts: edge(1), tips: edge(-1) };
}

test('a plain trail keeps its small records, and each setting that shapes it asks for larger ones', () => {
  const kindOf = (...parts) => new Effect(trail(...parts)).looks[0].recordKind;
  assert.equal(kindOf({ startLength: 9 }, { behaviors: [{ type: 'WidthOverLength' }] }), 'trail');
  const shaping = { lifetime: 1, maxLength: 1, minVertexDistance: 1, taper: 1, tessellation: 1, textureScale: 2 };
  for (const flag of ['colorFromParticle', 'dieWithParticle', 'recordWorldSpace', 'uvFromHead']) shaping[flag] = true;
  for (const key in shaping) assert.equal(kindOf({ [key]: shaping[key] }), 'ribbon', key);
  assert.equal(kindOf({ sideAxis: [1, 0, 0] }), 'blade');
});

for (const [step, frame] of [
  [STEP, STEP],
  [1 / 240, 1 / 50],
  [1 / 30, 1 / 144],
]) {
  for (const settings of [{ lifetime: 0.21 }, { lifetime: 2 }, { maxLength: 1.3 }, { maxLength: 11, lifetime: 2 }]) {
    test(`a trail with ${JSON.stringify(settings)} is that long, at ${1 / step} steps and ${1 / frame} frames`, (t) => {
      const set = drawn(t, trail(settings), { step });
      set.run(3 / frame, frame);
      for (let again = 0; again < 12; again++) {
        set.run(1, frame);
        assertNear(lengthOf(set), Math.min(settings.maxLength ?? 99, 6 * (settings.lifetime ?? 99)), 2e-3);
      }
      assert.ok(set.batch.count <= 30);
    });
  }
}

test('a timed trail runs out after its particle, unless it dies with it', (t) => {
  const set = drawn(t, trail({ lifetime: 0.5 }, { duration: 0.1, startLife: 1.01 }));
  set.run(75);
  assertNear(lengthOf(set), 1.5, 1e-3);
  set.run(17);
  assert.ok(set.play.finished);
  const abrupt = drawn(t, trail({ lifetime: 0.5, dieWithParticle: true }, { duration: 0.1, startLife: 1.01 }));
  abrupt.run(62);
  assert.ok(abrupt.play.finished);
});

test('minVertexDistance spaces the points, and the head stays at the particle', (t) => {
  const set = drawn(t, trail({ minVertexDistance: 0.45 }));
  set.run(18);
  assertNear(lengthsOf(set), [0.5, 0.5, 0.5, 0.2]);
});

test('colour, width and taper run from the head to the tail, under the tint and size scale', (t) => {
  const color = new Gradient(
    [
      [[1, 0, 0], 0],
      [[0, 0, 1], 1],
    ],
    [
      [1, 0],
      [0, 1],
    ],
  );
  const behaviors = [
    { type: 'ColorOverLength', color },
    { type: 'WidthOverLength', width: line(1, 3), absolute: false },
  ];
  const set = drawn(t, trail({ lifetime: 4 * STEP, taper: 0.5 }, { behaviors, startSize: 0.1 }));
  set.play.tint = [0.5, 1, 1, 1];
  set.play.sizeScale = 10;
  set.run(5);
  assertNear(
    set.read('trailEndColor'),
    [0.75, 0.5, 0.25, 0].map((at) => [(1 - at) / 2, 0, at, 1 - at]),
  );
  assertNear(
    pointsOf(set).map((point) => point[3]),
    [1, 0.75, 0.5, 0.25, 0].map((at) => (1 + 2 * at) * (1 - at / 2)),
  );
});

test('colorFromParticle gives the whole trail the present colour', (t) => {
  const behaviors = [
    {
      type: 'ColorOverLife',
      color: new Gradient(
        [],
        [
          [1, 0],
          [0, 1],
        ],
      ),
    },
  ];
  const alphas = (colorFromParticle) => {
    const set = drawn(t, trail({ colorFromParticle }, { behaviors, startLife: 1 }));
    set.run(10);
    return new Set(set.read('trailStartColor').map((color) => color[3])).size;
  };
  assert.deepEqual([alphas(false), alphas(true)], [9, 1]);
});

test('a stretched texture follows the distance, and a tiled one stays where it was laid', (t) => {
  const behaviors = [{ type: 'ApplyForce', direction: [0, 0, 1], magnitude: 20 }];
  const stretched = drawn(t, trail({ textureMode: 'stretch', uvFromHead: true, textureScale: 2 }, { behaviors }));
  stretched.run(20);
  const head = pointsOf(stretched).at(-1)[2];
  const expected = stretched.read('trailStart').map(([, , z]) => (2 * (head - z)) / lengthOf(stretched));
  assertNear(
    stretched.read('trailU').map(([u]) => u),
    expected,
  );

  const tiled = drawn(t, trail({ textureMode: 'tile', textureScale: 0.5, lifetime: 0.2 }));
  tiled.run(5);
  for (let frame = 0; frame < 200; frame++) {
    tiled.run(1, 1 / 144);
    // The first point was laid 0.1 along.
    const slips = tiled.read('trailU').map(([u], at) => (u - (tiled.read('trailStart')[at][2] - 0.1) * 0.5) / 2);
    assertNear(slips, slips.map(Math.round), 1e-3);
  }
});

test('recordWorldSpace leaves the trail of a local particle behind, through a shift of the origin too', (t) => {
  const set = drawn(t, trail({ recordWorldSpace: true }, { startSpeed: 0 }));
  set.run();
  set.run(3, STEP, (time) => set.play.setMatrix(pose([60 * time])));
  set.world.shiftOrigin([0, 5, 0]);
  set.list.fill();
  assertNear(
    pointsOf(set),
    [0, 1, 2, 3].map((x) => [x, 5, 0, 1]),
  );
});

for (const rate of [30, 60, 75, 144]) {
  test(`a blade that swings 40° a step draws its arc and ends at the blade, at ${rate} frames a second`, (t) => {
    const set = drawn(t, blade({ hilt: [0.5, 0, 0], tip: [2, 0, 0], lifetime: 0.1 }));
    const speed = ((40 * Math.PI) / 180) * 60;
    set.run(3, 1 / rate);
    set.run(rate / 3, 1 / rate, (time) => {
      if (time > 0.15) {
        const { hilts, tips } = edgesOf(set);
        const angle = speed * (time - 1 / rate);
        assertNear(tips.at(-1), [2 * Math.cos(angle), 2 * Math.sin(angle), 0]);
        assertNear(
          tips.map((tip) => Math.hypot(...tip)),
          tips.map(() => 2),
          0.02,
        );
        assertNear(
          hilts.map((hilt) => Math.hypot(...hilt)),
          tips.map(() => 0.5),
          0.02,
        );
        assertNear(lengthOf(set), 1.25 * speed * 0.1, 0.05);
      }
      set.play.setMatrix(pose([], speed * time));
    });
  });
}

test('a blade never runs ahead of a sword that stops dead', (t) => {
  const set = drawn(t, blade({ tip: [0, 1, 0] }));
  set.run(2, 1 / 144);
  for (let frame = 1; frame < 40; frame++) {
    set.play.setMatrix(pose([Math.min(frame, 13)]));
    set.run(1, 1 / 144);
    assert.ok(set.read('trailEnd').every(([x]) => x <= Math.min(frame, 13) + 1e-4));
  }
  assert.ok(set.batch.count > 0);
});

test('a blade scales with its play, narrows towards its tip, and leaves no streak after a teleport', (t) => {
  const set = drawn(t, blade({ tip: [0, 1, 0], taper: 1 }, { worldSpace: true }), { matrix: pose([], 0, 2) });
  set.run();
  assert.equal(set.batch.count, 0);
  set.run(4, STEP, (time) => set.play.setMatrix(pose([60 * time], 0, 2)));
  const { hilts, tips } = edgesOf(set);
  assertNear(
    [hilts[0], tips[0], hilts.at(-1), tips.at(-1)],
    [
      [0, 2, 0],
      [0, 2, 0],
      [4, 0, 0],
      [4, 2, 0],
    ],
  );
  set.play.teleport(pose([100]));
  set.list.fill();
  assert.ok(lengthOf(set) < 5);
  set.run();
  assert.equal(set.batch.count, 0);
});

test('a blade or beam with no emission keys is one, until it is stopped or for its duration', (t) => {
  for (const make of [blade, beam]) {
    const endless = drawn(t, make({}));
    endless.run(400);
    assert.equal(endless.play.count, 1);
    endless.play.stop();
    endless.run(32);
    assert.ok(endless.play.finished);
    const brief = drawn(t, make({}, { duration: 0.2, looping: false }));
    brief.run(45);
    assert.ok(brief.play.finished);
  }
});

for (const rate of [30, 600]) {
  test(`a ribbon joins ${rate} particles in the order of their births, however they die`, (t) => {
    const set = drawn(t, ribbon({ emissionOverTime: rate, startLife: [0.5, 1.5], worldSpace: true }));
    set.run();
    set.run(120, STEP, (time) => set.play.setMatrix(pose([time * 10])));
    const xs = pointsOf(set).map(([x]) => x);
    assert.equal(xs.length, set.play.count);
    assert.deepEqual(
      xs,
      xs.toSorted((a, b) => a - b),
    );
    assert.deepEqual(set.read('trailStart').slice(1), set.read('trailEnd').slice(0, -1));
  });
}

test('a ribbon can end at its emitter, and breaks at a teleport', (t) => {
  const rendererEmitterSettings = { attachToEmitter: true };
  const set = drawn(t, ribbon({ emissionOverDistance: 1, worldSpace: true, rendererEmitterSettings }));
  set.run();
  set.run(9, STEP, (time) => set.play.setMatrix(pose([time * 23])));
  assertNear(pointsOf(set).at(-1), [3.45, 0, 0, 1]);
  set.play.teleport(pose([100]));
  set.run(2);
  set.run(9, STEP, (time) => set.play.setMatrix(pose([100 + time * 23])));
  assert.ok(Math.max(...lengthsOf(set)) < 1.01 && set.batch.count >= 5, `${lengthsOf(set)}`);
});

test('each run of a sub-emitter has a ribbon of its own', (t) => {
  const link = { type: 'EmitSubParticleSystem', subParticleSystem: 'smoke', mode: 'birth' };
  const shells = still({ emissionBursts: [{ count: 20 }], shape: { type: 'sphere', thickness: 0 }, startSpeed: 6 });
  const set = drawn(t, [
    { ...shells, behaviors: [link] },
    ribbon({ name: 'smoke', emissionOverTime: 30, worldSpace: true }),
  ]);
  set.run(40);
  assert.equal(set.batch.count, set.play.emitters[1].count - 20);
  assert.ok(Math.max(...lengthsOf(set)) < 0.31);
});

test('a beam runs between points of the emitter, the world or its particle, and sags', (t) => {
  const matrix = pose([10], Math.PI / 2);
  const set = drawn(t, beam({ from: [1, 0, 0], to: [14, 1, 0], toSpace: 'world', segments: 4, sag: 2 }), { matrix });
  set.run();
  assertNear(
    pointsOf(set),
    [
      [14, 1],
      [13, -0.5],
      [12, -1],
      [11, -0.5],
      [10, 1],
    ].map(([x, y]) => [x, y, 0, 1]),
  );
  assertNear([set.read('trailU')[0][0], set.read('trailU').at(-1)[1]], [1, 0]);
  const { min, max } = set.play.getBounds();
  assertNear(
    [min, max].map(({ x, y }) => [x, y]),
    [
      [9.5, -1.5],
      [14.5, 1.5],
    ],
  );

  const arc = drawn(t, flying(60, beam({ to: [0, 0, 0], toSpace: 'particle', segments: 1 })), { matrix });
  arc.run(3);
  assertNear(pointsOf(arc), [
    [10, 0, 3, 1],
    [10, 0, 0, 1],
  ]);
});

test("a beam's noise leaves its ends, goes to the sides, differs by particle, and changes at its speed", (t) => {
  const bolts = (noiseSpeed) => {
    const set = drawn(
      t,
      beam({ to: [8, 0, 0], noise: 0.5, noiseSpeed }, { ...still(), emissionBursts: [{ count: 2 }] }),
    );
    return [1, 2].map(() => (set.run(6), set.read('trailEnd')));
  };
  const [now, later] = bolts(10);
  assertNear(
    now.map(([x]) => x),
    now.map((_, at) => 7.75 - (at % 32) / 4),
  );
  assertNear(now[31], [0, 0, 0, 1]);
  const stray = Math.max(...now.map(([, y, z]) => Math.max(Math.abs(y), Math.abs(z))));
  assert.ok(stray > 0.3 && stray < 1, `${stray}`);
  assert.notDeepEqual(now.slice(0, 32), now.slice(32));
  assert.notDeepEqual(now, later);
  assert.deepEqual(...bolts(0));
});

const EACH = {
  trail: trail({ lifetime: 0.3, textureMode: 'tile', tessellation: 2, sideAxis: [1, 0, 0] }, { worldSpace: true }),
  blade: blade({ lifetime: 0.3, minVertexDistance: 0.1 }),
  ribbon: ribbon({ emissionOverTime: 200, startLife: [0.2, 0.5], startSpeed: 1, worldSpace: true }),
  beam: beam({ noise: 1, tessellation: 1 }),
};
for (const [name, description] of Object.entries(EACH)) {
  test(`a ${name} repeats bit for bit after a rollback and from its stored form, and batches across plays`, (t) => {
    const swing = (set, from) => {
      set.run(20, 1 / 50, (time) => set.play.setMatrix(pose([from + time], 9 * (from + time))));
      return set.batch.records.slice(0, set.batch.count * set.batch.layout.stride);
    };
    const set = drawn(t, description);
    swing(set, 0);
    const snapshot = set.world.snapshot();
    const first = swing(set, 0.4);
    assert.ok(first.length > 0 && first.every(Number.isFinite));
    set.world.restore(snapshot);
    assert.deepEqual(swing(set, 0.4), first);

    const text = JSON.stringify(set.effect);
    assert.equal(JSON.stringify(Effect.parse(text)), text);
    const pair = drawn(t, JSON.parse(text).emitters);
    pair.start({ matrix: pose([50]) });
    swing(pair, 0);
    assert.deepEqual(swing(pair, 0.4).slice(0, first.length), first);
  });
}

test('settings of another mode get a warning, and behaviours for strips an error', () => {
  assert.deepEqual(new Effect(beam({ lifetime: 1 })).warnings, [
    'rendererEmitterSettings.lifetime has no effect unless renderMode is "trail" or "blade"',
  ]);
  assert.throws(() => new Effect({ behaviors: [{ type: 'ColorOverLength' }] }), /set renderMode to "trail"/);
  assert.throws(() => new Effect(beam({ segments: 0 })), /segments is 0; use a number from 1 to 2048/);
});

test("each segment of a ribbon has its own particle's frame and progress", (t) => {
  const behaviors = [{ type: 'FrameOverLife', fps: 60, frameCount: 0 }];
  const set = drawn(t, ribbon({ emissionOverTime: 60, startSpeed: 1, behaviors, customData: { glow: 1 } }));
  set.run(5);
  assertNear(set.read('particleAge'), [4 * STEP, 3 * STEP, 2 * STEP]);
  assertNear(
    set.read('trailBefore').map((point) => point[3]),
    [3, 2, 1],
  );
});

test('the ends of a beam follow their parameters in the same frame', (t) => {
  const to = { type: 'Parameter', name: 'target' };
  const set = drawn(t, beam({ to, segments: 1 }, { parameters: { target: [1, 0, 0] } }));
  set.run();
  set.play.set('target', [0, 7, 0]);
  set.run(1, STEP / 10);
  assertNear(pointsOf(set)[0], [0, 7, 0, 1]);
});

for (const rate of [30, 60, 144]) {
  test(`a blade whose tip is a parameter draws an arc at ${rate} frames a second`, (t) => {
    const tip = { type: 'Parameter', name: 'tip' };
    const set = drawn(t, blade({ tip, lifetime: 0.2 }, { parameters: { tip: [2, 0, 0] } }));
    set.run(rate / 2, 1 / rate, (time) => set.play.set('tip', [2 * Math.cos(20 * time), 2 * Math.sin(20 * time), 0]));
    const radii = edgesOf(set).tips.map((point) => Math.hypot(...point));
    assertNear([Math.min(...radii), Math.max(...radii)], [2, 2], 0.02);
  });
}

test('a live edit keeps a timed trail, and starts one afresh that was plain', (t) => {
  const set = drawn(t, trail({ lifetime: 0.2 }));
  set.run(30);
  set.play.setEffect(new Effect(trail({ lifetime: 0.1, startLength: 9 })));
  set.list.route(set.play, 0, set.batch);
  set.run();
  assertNear(lengthOf(set), 0.6, 1e-3);
  const plain = set.world.play(new Effect(trail({ startLength: 7 })));
  set.run(30);
  plain.setEffect(set.effect);
  set.list.route(plain, 0, set.batch);
  set.play.dispose();
  set.run(3);
  assertNear(lengthOf(set), 0.2, 1e-3);
});
