// Sums up what an effect does in figures that do not depend on which particle drew which random number.
import { length, mean, particlesOf, play, translation } from './simulation.mjs';

const STEPS = 70;

const meanOfLists = (lists) => lists[0].map((_, part) => mean(lists.map((list) => list[part])));

function figuresOf(emitter) {
  const particles = particlesOf(emitter);
  const average = (figures) => (particles.length > 0 ? meanOfLists(particles.map(figures)) : []);
  const centre = average(({ position }) => position);
  return {
    count: [particles.length],
    position: centre,
    spread: average(({ position }) => position.map((part, axis) => Math.abs(part - centre[axis]))),
    velocityAndSpeed: average(({ velocity }) => [...velocity, length(velocity)]),
    size: average(({ size }) => size),
    color: average(({ color }) => color),
    ageAndLife: average(({ age, life }) => [age, life]),
    rotationAndTile: average(({ rotation, uvTile }) => [rotation, uvTile]),
  };
}

/** Each emitter's figures after a drift along X, over a floor and in a wind that are both on layers 1 and 2. */
export function figuresAfterPlay(effect, seed) {
  const { world, instance, step } = play(effect, { seed });
  world.addCollider({ type: 'plane', position: [0, -1, 0], layers: 3 });
  world.addField({ type: 'wind', velocity: [0, 0, 2], layers: 3 });
  for (let steps = 1; steps <= STEPS; steps++) {
    instance.setMatrix(translation(steps * world.step));
    step();
  }
  const figures = instance.emitters.map(figuresOf);
  world.dispose();
  return figures;
}

/** The mean of those figures over one play per seed. */
export function meanFigures(effect, seeds) {
  const plays = seeds.map((seed) => figuresAfterPlay(effect, seed));
  return plays[0].map((figures, emitter) =>
    Object.fromEntries(
      Object.keys(figures).map((name) => [name, meanOfLists(plays.map((played) => played[emitter][name]))]),
    ),
  );
}
