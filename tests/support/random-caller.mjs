// Makes random calls on a world, also from listeners and scripts, on disposed objects and with bad arguments.
import { Effect, World } from 'emberwake';
import { BUSY } from './busy-scene.mjs';
import { burst, link } from './descriptions.mjs';
import { STEP, seededRandom, times, translation } from './simulation.mjs';

export const MAX_PARTICLES = 300;
const ODD = [0, -1, 1e-30, 1e4, 1e16, -1e16, 1e300, NaN, Infinity, undefined, null, '1', {}, []];

/** With `renews`, one of the calls replaces the world. */
export function randomCaller(seed, { renews }) {
  let random = seededRandom(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const number = (most = 2) => (random() < 0.04 ? pick(ODD) : random() * most);
  const vector = () => times(3, () => number());
  const matrix = () => (random() < 0.7 ? translation(...vector()) : times(16, () => number()));
  const tally = { calls: 0, nested: 0, refused: 0 };
  const faults = [];
  const snapshots = [];
  let instances = [];
  let scenery = [];
  let world;
  /** Every play of this world. A restore can bring back one that has left `instances`. */
  let plays;
  let allowance = 0;

  const meddle = () => {
    if (allowance > 0 && random() < 0.3) {
      allowance--;
      tally.nested++;
      call();
    }
  };
  const brief = { looping: false, duration: 0.05, startLife: [0, 0.1] };
  const effects = [
    BUSY.slice(0, 3),
    burst(3, brief),
    burst(3, { ...brief, behaviors: [{ type: 'Script', update: meddle, columns: { heat: 2 } }, meddle] }),
    burst(2, {
      ...brief,
      name: 'a',
      onlyUsedByOther: false,
      behaviors: [link('a', 'death'), { type: 'ApplyCollision' }],
    }),
    {
      prewarm: true,
      duration: 0.1,
      renderMode: 'trail',
      rendererEmitterSettings: { followLocalOrigin: true },
      behaviors: [meddle],
    },
  ].map((description) => new Effect(description));
  const keep = (list, item, most) => list.push(item) > most && list.shift().dispose();
  const instance = () => pick(instances);
  const emitter = () => pick(instance().emitters);
  const renew = () => {
    world?.dispose();
    world = new World({ seed: tally.calls, maxParticles: MAX_PARTICLES });
    plays = [];
  };
  const start = () => {
    const played = world.play(pick(effects), { matrix: matrix(), autoDispose: random() < 0.6 });
    plays.push(played);
    keep(instances, played, 6);
    played.on(pick(['end', 'death', 'collision']), meddle);
  };

  const actions = [
    ...times(5, () => () => world.update(random() < 0.9 ? STEP : number(0.1))),
    ...times(3, () => start),
    ...['pause', 'resume', 'stop', 'clearParticles', 'restart', 'detach', 'getBounds', 'dispose'].map(
      (name) => () => instance()[name](),
    ),
    ...['timeScale', 'rateScale', 'sizeScale'].map((name) => () => (instance()[name] = number())),
    () => (instance().tint = times(4, () => number())),
    () => instance()[pick(['setMatrix', 'teleport'])](matrix()),
    () => instance().seek(number(0.2)),
    () => instance()[pick(['time', 'count', 'finished', 'ended', 'stepFraction', 'tint', 'paused'])],
    () =>
      emitter().emit(
        pick([0, 1, 5, 1e12, -1]),
        pick([{}, { position: vector(), velocity: vector() }, { life: number(), size: number(), color: vector() }]),
      ),
    () => emitter().store[pick(['keepProgress', 'keepPreviousVelocity', 'ensureCapacity'])](pick([40, 500, -1])),
    () => emitter().store.particle(pick([0, 3, 900])).memory,
    () =>
      keep(
        scenery,
        world.addCollider({ type: pick(['plane', 'sphere', 'box']), position: vector(), bounce: number() }),
        4,
      ),
    () =>
      keep(
        scenery,
        world.addField({ type: pick(['wind', 'attractor', 'vortex', 'curlNoise']), strength: number() }),
        4,
      ),
    () => pick(scenery)?.set({ position: vector() }),
    () => world.shiftOrigin(vector()),
    () => keep(snapshots, world.snapshot(), 2),
    () => random() < 0.3 && world.restore(pick(snapshots)),
    () => pick([...scenery, ...snapshots])?.dispose(),
    () => renews && random() < 0.05 && renew(),
  ];
  function call() {
    tally.calls++;
    try {
      pick(actions)();
    } catch (error) {
      // A trap is a RuntimeError, a slip in the wrapper a TypeError or RangeError, and neither gives a remedy.
      if (error.constructor !== Error || !error.message.includes('; ')) faults.push(error);
      tally.refused++;
    }
  }

  renew();
  instances.push(world.play(effects[0]));
  plays.push(instances[0]);
  return {
    tally,
    world: () => world,
    /** The plays of the present world that are not disposed. */
    usable: () => plays.filter(({ disposed }) => !disposed),
    /** Makes one call, and up to four more from the listeners and scripts that it sets off. */
    callOnce() {
      allowance = 4;
      call();
      if (faults.length > 0) throw faults[0];
    },
    /** Returns a function that puts the caller, though not its world, back here, to make the same calls again. */
    bookmark(nextSeed) {
      const held = { instances: [...instances], scenery: [...scenery], plays: [...plays] };
      return () => {
        random = seededRandom(nextSeed);
        instances = [...held.instances];
        scenery = [...held.scenery];
        plays = [...held.plays];
        // A restore does not bring back a disposed snapshot, so the calls get only those that they take themselves.
        for (const snapshot of snapshots.splice(0)) snapshot.dispose();
      };
    },
  };
}
