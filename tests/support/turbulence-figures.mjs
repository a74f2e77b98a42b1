// Sums up TurbulenceField's noise in figures that do not depend on its hash.
import { STEP, mean, seededRandom, times } from './simulation.mjs';

const POINTS = 500;
const SEEDS = 80;
/** Each point is probed where it is, and this far off, in feature widths. */
const OFFSETS = { here: [0, 0, 0], nearX: [0.1, 0, 0], midY: [0, 0.25, 0], farZ: [0, 0, 0.5], apart: [3, 2, 1] };
/** At a `timeScale` of 3, the noise moves on by 0.05 a step. */
const LATER_STEPS = { soon: 2, later: 5, muchLater: 10 };

const product = (first, second) => mean(first.map((value, index) => value * second[index]));
const correlation = (first, second) =>
  product(first, second) / Math.sqrt(product(first, first) * product(second, second));

function figuresOfSeed({ Effect, World }, seed, keys) {
  const world = new World({ seed });
  const behaviors = [{ type: 'TurbulenceField', timeScale: 3, ...keys }];
  const [emitter] = world.play(new Effect({ worldSpace: true, emissionOverTime: 0, behaviors })).emitters;
  const random = seededRandom(seed);
  const points = times(POINTS, () => times(3, () => random() * 60 - 30));
  const probes = Object.values(OFFSETS).flatMap((offset) =>
    points.flatMap((point) => point.map((part, axis) => part + offset[axis])),
  );
  emitter.emit(probes.length / 3, { life: 100 });
  const accelerations = times(LATER_STEPS.muchLater + 1, () => {
    emitter.store.position.set(probes);
    emitter.store.velocity.fill(0);
    world.update(STEP);
    return emitter.store.velocity.slice(0, probes.length).map((speed) => speed / STEP);
  });
  world.dispose();

  const probe = (index, step = 0) => accelerations[step].subarray(index * POINTS * 3, (index + 1) * POINTS * 3);
  const here = probe(0);
  const squares = here.map((value) => value * value);
  const axis = (index) => here.filter((_, at) => at % 3 === index);
  return {
    mean: mean(here),
    strength: Math.sqrt(mean(squares)),
    kurtosis: product(squares, squares) / mean(squares) ** 2,
    ...Object.fromEntries(Object.keys(OFFSETS).map((name, index) => [name, correlation(here, probe(index))])),
    ...Object.fromEntries(Object.entries(LATER_STEPS).map(([name, step]) => [name, correlation(here, probe(0, step))])),
    betweenAxes: mean(times(3, (index) => correlation(axis(index), axis((index + 1) % 3)))),
  };
}

/** `emberwake` is a build's core entry. */
export function turbulenceFigures(emberwake, keys) {
  const plays = times(SEEDS, (seed) => figuresOfSeed(emberwake, seed + 1, keys));
  return Object.fromEntries(Object.keys(plays[0]).map((name) => [name, mean(plays.map((play) => play[name]))]));
}
