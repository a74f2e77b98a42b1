// No call traps for want of memory, however much is left, and all work again once there is room.
// The file has a process, and a memory, of its own.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setFlagsFromString } from 'node:v8';

setFlagsFromString('--wasm-max-mem-pages=2048');
setFlagsFromString('--expose-gc');
const { runInNewContext } = await import('node:vm');
const { ConstantValue, Effect, ParticleStore, World } = await import('emberwake');
const { ParticleRenderer } = await import('emberwake/three');
const { fillMemory } = await import('../support/ballast.mjs');
const { hashOf } = await import('../support/columns.mjs');
const { STEP, times, translation } = await import('../support/simulation.mjs');

/** From nothing to 16 MB, each half as much again as the one before. */
const SPARED = [0, ...times(17, (index) => 25_000 * 1.5 ** index)];
const REFUSAL = /^memory is full; dispose of|^capacity is \d+; that much memory is not available/;

/** False if the call is refused. */
function attempt(call) {
  try {
    call();
    return true;
  } catch (error) {
    if (!REFUSAL.test(error.message)) throw error;
    return false;
  }
}

/** Only the garbage collector frees effects and generators. */
async function collectGarbage() {
  runInNewContext('gc')();
  await new Promise((resolve) => setTimeout(resolve));
}

const link = (mode) => ({ type: 'EmitSubParticleSystem', subParticleSystem: 'child', mode });
const child = { name: 'child', emissionOverTime: 0, emissionBursts: [{ count: 2 }], duration: 0.05, startLife: 0.05 };
const rain = { emissionOverTime: 300_000, startLife: [0.02, 0.1], worldSpace: true };
const fading = [{ type: 'SizeOverLife', size: [1, 2] }];
const trail = { renderMode: 'trail', rendererEmitterSettings: { startLength: 30 } };

/** Each with the number of its plays. */
const LOADS = {
  'one large emitter': [new Effect({ ...rain, emissionOverTime: 1e6, behaviors: fading }), 1],
  'many small plays': [new Effect(times(40, () => ({ ...rain, emissionOverTime: 120, behaviors: fading }))), 30],
  trails: [new Effect({ ...rain, ...trail, emissionOverTime: 3e4, behaviors: [{ type: 'WidthOverLength' }] }), 2],
  'sub-emitter runs': [
    new Effect([{ ...rain, behaviors: [{ type: 'ApplyCollision' }, link('death'), link('collision')] }, child]),
    1,
  ],
  scripts: [new Effect({ ...rain, behaviors: [({ position }, count) => position.fill(1, 0, count)] }), 3],
};

function stage([effect, copies]) {
  const world = new World({ seed: 1 });
  const floor = world.addCollider({ type: 'plane' });
  const list = world.createDrawList();
  list.setView({ sortAlong: [0, 0, 1] });
  const batch = list.addBatch(effect.looks[0]);
  const plays = times(copies, () => world.play(effect));
  for (const play of plays) {
    effect.looks.forEach((_, index) => list.route(play, index, batch));
    for (const type of ['death', 'collision']) play.on(type, () => {});
  }
  const run = (frames) => {
    for (let frame = 0; frame < frames; frame++) {
      for (const play of plays) play.setMatrix(translation(frame));
      world.update(2 * STEP);
    }
  };
  return { world, plays, batch, list, floor, run };
}

for (const [name, load] of Object.entries(LOADS)) {
  test(`${name}: nothing throws while playing, and it plays as new once there is room`, () => {
    const replay = ({ world, plays, batch, run }) => {
      for (const play of plays) {
        play.teleport(translation(0));
        play.restart();
      }
      const { dropped } = world.stats;
      run(1);
      return [plays.map((play) => hashOf(play)), batch.count, world.stats.dropped - dropped];
    };
    const fresh = stage(load);
    const expected = replay(fresh);
    fresh.world.dispose();
    const drops = SPARED.map((spared) => {
      const scene = stage(load);
      const { world, plays, list, run } = scene;
      const freeMemory = fillMemory(spared);
      run(3);
      plays[0].seek(0.2);
      plays[0].emitters[0].emit(20_000, { position: new Float32Array(60_000) });
      plays[0].getBounds();
      list.fill();
      assert.equal(
        world.count,
        plays.reduce((sum, { count }) => sum + count, 0),
      );
      freeMemory();
      const { dropped } = world.stats;
      assert.deepEqual(replay(scene), expected, `with ${spared} bytes`);
      world.dispose();
      return dropped;
    });
    assert.ok(drops[0] > 0 && new Set(drops).size > 1, drops.join());
  });

  test(`${name}: a snapshot or a restore is whole or refused, and plays can end with no memory at all`, () => {
    const { world, plays, run } = stage(load);
    run(1);
    const saved = world.snapshot();
    const counts = () => plays.map(({ count }) => count);
    const before = counts();
    const outcomes = SPARED.flatMap((spared) => {
      world.restore(saved);
      run(1);
      const after = counts();
      const freeMemory = fillMemory(spared);
      const hasCopied = attempt(() => world.snapshot().dispose());
      const hasRestored = attempt(() => world.restore(saved));
      freeMemory();
      assert.deepEqual(counts(), hasRestored ? before : after);
      return [hasCopied, hasRestored];
    });
    assert.deepEqual([outcomes[0], outcomes[1], outcomes.at(-1)], [false, false, true]);

    world.restore(saved);
    const freeMemory = fillMemory();
    for (const play of plays) play.stop();
    times(60, () => world.update(STEP));
    freeMemory();
    assert.deepEqual([world.count, world.stats.instances], [0, 0]);
    saved.dispose();
    world.dispose();
  });
}

const emitterNode = (ps, index) => ({ type: 'ParticleEmitter', uuid: `node${index}`, name: `emitter ${index}`, ps });
const fileOf = (emitters, more, root) => ({ object: { children: emitters.map(emitterNode), ...root }, ...more });
const surfaceFile = (geometry) =>
  fileOf([{ shape: { type: 'mesh_surface', geometry: 'g' } }], { geometries: [{ uuid: 'g', ...geometry }] });
const numbers = (length) => new Float32Array(length).map((_, index) => index % 7);
const sequencers = [{ range: [0, 1], sequencer: { locations: times(10_000, (x) => [x, 0]) } }];
const tracks = times(5000, () => ({ type: 'ps', targetUUID: 'nowhere' }));

const READS = {
  emitters: () => new Effect(times(300, () => ({ behaviors: [{ type: 'Noise' }] }))),
  bursts: () => new Effect({ emissionBursts: times(5000, () => ({})) }),
  'burst cycles': () => new Effect(times(8, () => ({ emissionBursts: [{ cycle: 10_000, interval: 0 }] }))),
  triangles: () => new Effect({ shape: { type: 'mesh_surface', triangles: numbers(450_000) } }),
  pixels: () => new Effect({ shape: { type: 'image', columns: 300, rows: 300, pixels: numbers(360_000) } }),
  locations: () => new Effect({ behaviors: [{ type: 'ApplySequences', sequencers }] }),
  'a long name': () => new Effect({ name: 'é'.repeat(400_000) }),
  "a file's emitters": () => Effect.parse(fileOf(times(300, () => ({ emissionBursts: [{}], duration: '2' })))),
  "a file's nodes": () => Effect.parse({ object: { children: [emitterNode({}), ...times(30_000, () => ({}))] } }),
  "a file's warnings": () => Effect.parse(fileOf([{}], {}, { type: 'QuarksPrefab', animationData: tracks })),
  "a file's sphere": () =>
    Effect.parse(surfaceFile({ type: 'SphereGeometry', widthSegments: 99, heightSegments: 200 })),
  "a file's mesh": () => {
    const data = { attributes: { position: { array: numbers(21) } }, index: { array: numbers(90_000) } };
    return Effect.parse(surfaceFile({ data }));
  },
};

for (const [name, read] of Object.entries(READS)) {
  test(`reading ${name} is whole or refused`, async () => {
    const contents = (effect) => JSON.stringify([effect, effect.warnings]);
    const expected = contents(read());
    const outcomes = [];
    for (const spared of SPARED) {
      await collectGarbage();
      const freeMemory = fillMemory(spared);
      outcomes.push(attempt(() => assert.ok(contents(read()) === expected, `with ${spared} bytes`)));
      freeMemory();
    }
    assert.deepEqual([outcomes[0], outcomes.at(-1)], [false, true]);
  });
}

const small = new Effect([{}, {}]);
const heights = numbers(300 * 300);
const skeleton = { positions: numbers(90), matrices: numbers(16 * 1000) };
const onMesh = new Effect({ shape: { type: 'mesh' } });

/** Each can be repeated without end. */
const MAKERS = {
  plays: (world) => () => world.play(small),
  snapshots: (world) => () => world.snapshot(),
  worlds: () => () => new World(),
  stores: () => () => new ParticleStore(0),
  colliders: (world) => () => world.addCollider({ type: 'box' }),
  'height fields': (world) => () => world.addCollider({ type: 'heightField', columns: 300, rows: 300, heights }),
  'mesh colliders': (world) => () => world.addCollider({ type: 'mesh', triangles: numbers(900) }),
  'plays on meshes': (world) => () => world.play(onMesh, { mesh: skeleton }),
  fields: (world) => () => world.addField({ type: 'wind' }),
  'draw lists': (world) => () => world.createDrawList(),
  batches(world) {
    const list = world.createDrawList();
    return () => list.addBatch(small.looks[0]);
  },
  generators: () => () => {
    const generator = new ConstantValue(1);
    generator.genValue([]);
    return generator;
  },
};

for (const [name, makerFor] of Object.entries(MAKERS)) {
  test(`${name} are refused when memory is full, and made again once there is room`, async () => {
    await collectGarbage();
    const world = new World();
    const play = world.play(small);
    const make = makerFor(world);
    const made = [];
    const freeMemory = fillMemory(2e6);
    while (attempt(() => made.push(make())));
    for (let again = 0; again < 3000; again++) attempt(() => name !== 'height fields' && made.push(make()));
    world.update(STEP);
    freeMemory();
    made.push(make());
    world.update(8 * STEP);
    assert.deepEqual([made.length > 1, play.count > 0], [true, true]);
    for (const item of [...made, world]) item.dispose?.();
  });
}

test('a node that is refused leaves nothing behind, from the frame loop or from a script', async () => {
  await collectGarbage();
  const particles = new ParticleRenderer();
  const nodes = () => particles.children.filter(({ instance }) => instance).length;
  let script;
  particles.play(new Effect({ behaviors: [() => script?.()] }));
  const wide = new Effect(times(30, () => ({})));
  for (const spared of SPARED.slice(0, 12)) {
    const freeMemory = fillMemory(spared);
    const plays = [];
    while (attempt(() => plays.push(particles.play(wide))));
    while (attempt(() => plays.push(particles.play(small))));
    const spawned = [];
    while (attempt(() => spawned.push(particles.spawn(small))));
    script = () => plays.push(...times(20, () => particles.play(wide)));
    assert.equal(
      attempt(() => particles.update(STEP)),
      false,
    );
    const live = plays.filter(({ instance }) => !instance.disposed).length + 1;
    assert.deepEqual([nodes(), particles.world.stats.instances], [live, live + spawned.length]);
    for (const play of [...plays, ...spawned]) play.dispose();
    freeMemory();
  }
  script = undefined;
  const node = particles.play(small);
  particles.update(8 * STEP);
  assert.ok(node.count > 0);
  particles.dispose();
});
