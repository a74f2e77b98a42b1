// The rows of the benchmark, and how one is measured. This runs in the browser.
import { Effect, World, init } from 'emberwake';
import { emberwakeFrame, emberwakeStep, memoryCopy, quarks, withPlays } from './contenders.mjs';
import { median } from './median.mjs';
import { plainLoop } from './plain-loop.mjs';
import { fountain, scenes } from './scenes.mjs';
import { threeParticles } from './three-particles.mjs';

/** Steady state comes after 2.5 s; the rest lets the compilers finish. */
const WARM_FRAMES = 200;
const ROUNDS = 15;
const FRAMES_PER_ROUND = 8;

const fountains = (live, copies = 1) => ({ emitters: [fountain(live)], copies });
const frameRow = (title, scene, atLeast) => ({
  title,
  against: 'three.quarks',
  atLeast,
  ours: (sized) => emberwakeFrame(sized(scene)),
  other: (sized) => quarks(sized(scene)),
});
const stepRow = (live, against, atLeast, rival) => ({
  title: `fountain, ${live.toLocaleString('en')}, step only`,
  against,
  atLeast,
  ours: (sized) => emberwakeStep(sized(fountains(live))),
  other: (sized) => rival(sized(fountains(live))),
});
const scalingRow = (copies, atMost) => ({
  title: `${copies.toLocaleString('en')} fountains of 10`,
  against: `${copies / 10} of them`,
  atMost,
  unequal: true,
  ours: () => emberwakeFrame(fountains(10, copies)),
  other: () => emberwakeFrame(fountains(10, copies / 10)),
});
const liveIn = ({ emitters }) => emitters[0].emissionOverTime.value * 2;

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

/** `atLeast` rows show how many times faster Emberwake is; `atMost` rows how many times the other's cost it has. */
const ROWS = {
  step: stepRow(100_000, 'three.quarks', 40, (scene) => quarks(scene, { stepOnly: true })),
  fountain10k: frameRow('fountain, 10,000', scenes.fountain10k, 25),
  fountain100k: frameRow('fountain, 100,000', scenes.fountain100k, 50),
  manySmall: frameRow('500 fountains of 100', scenes.manySmall, 25),
  turbulence: frameRow('turbulence, 50,000', scenes.turbulence, 20),
  trails: frameRow('2,000 trails of 30 samples', scenes.trails, 15),
  churn: frameRow('20 new explosions a frame', scenes.churn, 20),
  churnWithPlays: {
    title: '20 new explosions a frame, with starting them',
    against: 'three.quarks',
    ours: () => withPlays(emberwakeFrame(scenes.churn)),
    other: () => withPlays(quarks(scenes.churn)),
  },
  threeParticles: {
    title: 'fountain, 100,000',
    against: '@newkrok/three-particles',
    atLeast: 15,
    ours: (sized) => emberwakeFrame(sized(scenes.fountain100k)),
    other: (sized) => threeParticles(liveIn(sized(scenes.fountain100k))),
  },
  plainLoop: stepRow(100_000, 'a plain JavaScript loop', 2, (scene) => plainLoop(liveIn(scene))),
  plainLoopInCache: stepRow(10_000, 'a plain JavaScript loop', undefined, (scene) => plainLoop(liveIn(scene))),
  million: {
    title: 'fountain, 1,000,000, step only',
    against: "one copy of the rows' bytes",
    atMost: 2,
    ours: (sized) => emberwakeStep(sized(fountains(1e6))),
    other: (sized) => memoryCopy(Math.round(rowBytes().perRow * liveIn(sized(fountains(1e6))))),
  },
  sorted: {
    title: 'fountain, 100,000, sorted',
    against: 'unsorted',
    atMost: 2.5,
    ours: (sized) => emberwakeFrame(sized(scenes.fountain100k), { sort: true }),
    other: (sized) => emberwakeFrame(sized(scenes.fountain100k)),
  },
  noStep: {
    title: 'fountain, 100,000, a frame with no step',
    against: 'a frame with one',
    atMost: 1,
    ours(sized) {
      const idle = emberwakeFrame(sized(scenes.fountain100k));
      for (let frame = 0; frame < WARM_FRAMES; frame++) idle.frame();
      return { ...idle, frame: () => idle.frame(0) };
    },
    other: (sized) => emberwakeFrame(sized(scenes.fountain100k)),
  },
  emitters: scalingRow(500, 10),
  manyEmitters: scalingRow(5000, 10),
  file: {
    title: 'reading a file of 500 emitters',
    against: 'one of 50',
    atMost: 10,
    ours: () => parsing(500),
    other: () => parsing(50),
  },
};

export const listRows = () => Object.entries(ROWS).map(([name, { title }]) => ({ name, title }));

const fullSize = (scene) => scene;

function runFrames({ prepare, frame }, frames, times = []) {
  for (let index = 0; index < frames; index++) {
    prepare?.();
    const start = performance.now();
    frame();
    times.push(performance.now() - start);
  }
}

const warmUp = (contender) => runFrames(contender, contender.warmFrames ?? WARM_FRAMES);

/** A hundredth of the particles, to check that the benchmark runs. */
function shrunk({ emitters, copies, ...rest }) {
  if (copies !== 1) return { emitters, copies: copies / 50 || 0, ...rest };
  const thin = (emitter) => ({
    ...emitter,
    emissionOverTime: { ...emitter.emissionOverTime, value: emitter.emissionOverTime.value / 100 },
  });
  return { emitters: emitters.map(thin), copies };
}

/** The two contenders take turns, so that a noisy moment falls on both. Times are medians per frame. */
export async function measure(name, isQuick) {
  await init();
  const { ours, other, ...row } = ROWS[name];
  const contenders = [ours, other].map((make) => make(isQuick ? shrunk : fullSize));
  const times = [[], []];
  contenders.forEach(warmUp);
  for (let round = 0; round < (isQuick ? 1 : ROUNDS); round++) {
    await new Promise((resume) => setTimeout(resume));
    contenders.forEach((contender, side) => runFrames(contender, FRAMES_PER_ROUND, times[side]));
  }
  return { ...row, milliseconds: times.map(median), counts: contenders.map(({ count }) => count?.()) };
}

/** Emberwake's side of a row in its steady state, for turns.mjs. */
export async function warmedUp(name) {
  await init();
  const contender = ROWS[name].ours(fullSize);
  warmUp(contender);
  return contender;
}

/** Bytes per row and per idle emitter, and what a steady frame allocates. */
export async function measureMemory() {
  await init();
  const { frame } = emberwakeFrame(fountains(100, 20));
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
