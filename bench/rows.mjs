// The rows of the benchmark, and how one is measured. This runs in the browser.
import { Effect, World, init } from 'emberwake';
import * as quarks from 'three.quarks';
import { BABYLON_SCRIPT, BATTLE_FILES, DROP_IN_SCRIPT } from './addresses.mjs';
import { battleEffects } from './battle-effects.mjs';
import { emberwakeFrame, emberwakeStep, memoryCopy } from './contenders.mjs';
import { dropIn } from './drop-in.mjs';
import { median } from './median.mjs';
import { MESH_ROWS } from './meshes.mjs';
import { plainLoop } from './plain-loop.mjs';
import { battleOf, fountain, scenes } from './scenes.mjs';
import { threeParticles } from './three-particles.mjs';
import { threeQuarks } from './three-quarks.mjs';
import { IN_VIEW, torches } from './torches.mjs';

/** Steady state comes after 2.5 s; the rest lets the compilers finish. */
const WARM_FRAMES = 200;
const MAX_ROUNDS = 15;
const MIN_ROUNDS = 5;
/** A row with a slow rival stops taking turns after this long, which keeps a full run short. */
const ROW_MILLISECONDS = 5000;
const FRAMES_PER_ROUND = 8;

const fountains = (live, copies = 1) => ({ emitters: [fountain(live)], copies });
const liveIn = ({ emitters }) => emitters[0].emissionOverTime.value * 2;
const loadBattle = async () => battleOf(await (await fetch(BATTLE_FILES)).json());

const RIVALS = {
  quarks: { against: 'three.quarks', make: threeQuarks },
  babylon: { against: 'babylon.quarks', make: async (scene) => (await import(BABYLON_SCRIPT)).babylonQuarks(scene) },
  threeParticles: { against: '@newkrok/three-particles', make: (scene) => threeParticles(liveIn(scene)) },
  plainLoop: { against: 'a plain JavaScript loop', make: (scene) => plainLoop(liveIn(scene)) },
};

const frameRow = (title, scene, { against, make } = RIVALS.quarks) => ({
  title,
  against,
  ours: (sized) => emberwakeFrame(sized(scene)),
  other: (sized) => make(sized(scene)),
});
/** Each side gets its own copy of the game's code, as it would in a game. The release has no such entry. */
const dropInRow = (title, way, load = () => battleOf(battleEffects().map(({ file }) => file))) => ({
  title: `battle, drop-in: ${title}`,
  against: RIVALS.quarks.against,
  isNew: true,
  ours: async (sized) => (await import(DROP_IN_SCRIPT)).emberwakeDropIn(sized(await load()), way),
  other: async (sized) => dropIn(quarks, sized(await load()), way),
});
const addedRow = (what, keys) => ({
  title: `fountain, 100,000, with ${what}`,
  against: 'without',
  isCost: true,
  isNew: true,
  ours: (sized) => emberwakeFrame(sized({ emitters: [fountain(100_000, keys)], copies: 1 })),
  other: (sized) => emberwakeFrame(sized(scenes.fountain100k)),
});
const scalingRow = (copies) => ({
  title: `${copies.toLocaleString('en')} fountains of 10`,
  against: `${copies / 10} of them`,
  isCost: true,
  unequal: true,
  ours: (sized) => emberwakeFrame(sized(fountains(10, copies))),
  other: (sized) => emberwakeFrame(sized(fountains(10, copies / 10))),
});

const torchRow = (title, start) => ({
  title,
  against: `those ${IN_VIEW} alone, with no sleep`,
  isCost: true,
  unequal: true,
  isNew: true,
  ours: () => torches(1000, start, { whenUnseen: 'sleep' }),
  other: () => torches(IN_VIEW, start),
});

function parsing(emitters) {
  const children = Array.from({ length: emitters }, (_, index) => ({
    type: 'ParticleEmitter',
    uuid: `${index}`,
    ps: fountain(10),
  }));
  const text = JSON.stringify({ object: { type: 'Group', children } });
  return { frame: () => Effect.parse(text), warmFrames: 5 };
}

function rowBytes() {
  const world = new World();
  const { store } = world.play(new Effect(fountain(1))).emitters[0];
  const idle = world.stats.bytes;
  store.ensureCapacity(1e6);
  const perRow = (world.stats.bytes - idle) / 1e6;
  world.dispose();
  return { idle, perRow };
}

/**
 * A row shows how many times faster Emberwake is, or with `isCost` how many times the other's cost it has.
 * One that `isNew` uses what the release lacks.
 */
const ROWS = {
  battle: {
    title: 'battle, two effects started a frame',
    against: RIVALS.quarks.against,
    ours: async (sized) => emberwakeFrame(sized(await loadBattle())),
    other: async (sized) => threeQuarks(sized(await loadBattle())),
  },
  dropInClone: dropInRow('a clone per shot', 'clone', loadBattle),
  dropInNew: dropInRow('new systems per shot', 'new'),
  dropInOwnCode: dropInRow("the game's own behaviour", 'ownCode'),
  churn: frameRow('20 new explosions a frame', scenes.churn),
  churnNodes: frameRow('20 new explosions a frame, with nodes', { ...scenes.churn, withNodes: true }),
  manySmall: frameRow('500 fountains of 100', scenes.manySmall),
  moving: frameRow('500 moving fountains of 100', scenes.moving),
  fountain10k: frameRow('fountain, 10,000', scenes.fountain10k),
  fountain100k: frameRow('fountain, 100,000', scenes.fountain100k),
  cone: frameRow('plain cone, 100,000', scenes.cone),
  turbulence: frameRow('turbulence, 50,000', scenes.turbulence),
  trails: frameRow('2,000 trails of 30 samples', scenes.trails),
  timedTrails: {
    title: '2,000 trails timed in seconds',
    against: 'plain ones',
    isCost: true,
    isNew: true,
    ours: (sized) => emberwakeFrame(sized(scenes.timedTrails)),
    other: (sized) => emberwakeFrame(sized(scenes.trails)),
  },
  babylon: frameRow('plain cone, 100,000', scenes.cone, RIVALS.babylon),
  threeParticles: frameRow('fountain, 100,000', scenes.fountain100k, RIVALS.threeParticles),
  plainLoop: frameRow('fountain, 100,000', scenes.fountain100k, RIVALS.plainLoop),
  plainLoopInCache: frameRow('fountain, 10,000', scenes.fountain10k, RIVALS.plainLoop),
  million: {
    title: 'fountain, 1,000,000, step only',
    against: "one copy of the rows' bytes",
    isCost: true,
    ours: (sized) => emberwakeStep(sized(fountains(1e6))),
    other: (sized) => memoryCopy(Math.round(rowBytes().perRow * liveIn(sized(fountains(1e6))))),
  },
  sorted: {
    title: 'fountain, 100,000, sorted',
    against: 'unsorted',
    isCost: true,
    ours: (sized) => emberwakeFrame(sized(scenes.fountain100k), { sort: true }),
    other: (sized) => emberwakeFrame(sized(scenes.fountain100k)),
  },
  lights: addedRow('a light from each', { light: { intensity: [1, 2] } }),
  customData: addedRow('two values for a shader', { customData: { heat: [0, 1], size: 2 } }),
  noStep: {
    title: 'fountain, 100,000, a frame with no step',
    against: 'a frame with one',
    isCost: true,
    async ours(sized) {
      const idle = await emberwakeFrame(sized(scenes.fountain100k));
      for (let frame = 0; frame < WARM_FRAMES; frame++) idle.frame();
      return { ...idle, frame: () => idle.frame(0) };
    },
    other: (sized) => emberwakeFrame(sized(scenes.fountain100k)),
  },
  parameters: {
    title: '1,000 fountains of 20, a parameter set on each',
    against: 'never set',
    isCost: true,
    isNew: true,
    ours: (sized) => emberwakeFrame(sized({ ...scenes.throttled, sets: 'power' })),
    other: (sized) => emberwakeFrame(sized(scenes.throttled)),
  },
  ...MESH_ROWS,
  emitters: scalingRow(500),
  manyEmitters: scalingRow(5000),
  torches: torchRow('1,000 torches, 50 in view', 'spawn'),
  torchNodes: torchRow('1,000 torches, 50 in view, with nodes', 'play'),
  file: {
    title: 'reading a file of 500 emitters',
    against: 'one of 50',
    isCost: true,
    ours: () => parsing(500),
    other: () => parsing(50),
  },
};

export const listRows = () =>
  Object.entries(ROWS).map(([name, { ours: _ours, other: _other, ...row }]) => ({ name, ...row }));

const fullSize = (scene) => scene;

function runFrames({ frame }, frames, times = []) {
  for (let index = 0; index < frames; index++) {
    const start = performance.now();
    frame();
    times.push(performance.now() - start);
  }
}

const warmUp = (contender) => runFrames(contender, contender.warmFrames ?? WARM_FRAMES);

/** A small part of the particles, to check that the benchmark runs. */
function shrunk(scene) {
  const { emitters, copies, perFrame } = scene;
  if (perFrame) return { ...scene, perFrame: perFrame / 10 };
  if (copies > 1) return { ...scene, copies: copies / 50 };
  const thin = (emitter) => ({
    ...emitter,
    emissionOverTime: { ...emitter.emissionOverTime, value: emitter.emissionOverTime.value / 100 },
  });
  return { emitters: emitters.map(thin), copies };
}

/** The two contenders take turns, so that a noisy moment falls on both. Times are medians per frame. */
export async function measure(name, isQuick) {
  await init();
  const { ours, other, isCost } = ROWS[name];
  const contenders = [];
  for (const make of [ours, other]) contenders.push(await make(isQuick ? shrunk : fullSize));
  const times = [[], []];
  contenders.forEach(warmUp);
  const end = performance.now() + ROW_MILLISECONDS;
  for (let round = 0; round < (isQuick ? 1 : MAX_ROUNDS); round++) {
    if (round >= MIN_ROUNDS && performance.now() > end) break;
    await new Promise((resume) => setTimeout(resume));
    contenders.forEach((contender, side) => runFrames(contender, FRAMES_PER_ROUND, times[side]));
  }
  const [ourTime, otherTime] = times.map(median);
  return {
    ratio: isCost ? ourTime / otherTime : otherTime / ourTime,
    milliseconds: [ourTime, otherTime],
    counts: contenders.map(({ count }) => count?.()),
  };
}

/** For each of the battle's files, why one of the engines cannot play it, if so. */
export async function findUnplayable() {
  await init();
  const { files, maxFrames } = await loadBattle();
  const faultOf = async (file) => {
    for (const [engine, make] of Object.entries({ Emberwake: emberwakeFrame, 'three.quarks': threeQuarks })) {
      try {
        runFrames(await make({ files: [file], copies: 1 }), maxFrames);
      } catch (error) {
        return `${engine} fails with "${error.message}"`;
      }
    }
    return undefined;
  };
  return Promise.all(files.map(faultOf));
}

/** Emberwake's side of a row in its steady state, for turns.mjs. */
export async function warmedUp(name) {
  await init();
  const contender = await ROWS[name].ours(fullSize);
  warmUp(contender);
  return contender;
}

/** Bytes per row and per idle emitter, and what a steady frame allocates. */
export async function measureMemory() {
  await init();
  const { frame } = await emberwakeFrame(fountains(100, 20));
  const probe = new World().play(new Effect()).emitters[0].store;
  const frames = 20_000;
  for (let round = 0; round < 5; round++) {
    for (let index = 0; index < frames / 2; index++) frame();
    await new Promise((resume) => setTimeout(resume, 50));
  }
  globalThis.gc();
  const sizes = () => [performance.memory.usedJSHeapSize, probe.position.buffer.byteLength];
  const before = sizes();
  for (let index = 0; index < frames; index++) frame();
  const [script, wasm] = sizes().map((size, index) => (size - before[index]) / frames);
  return { ...rowBytes(), script, wasm };
}
