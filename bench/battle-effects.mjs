// The battle's effects: one-shots of a few emitters and a few dozen particles each, as games have them.
import { between, burstOf, colorRange, constant, curve, gradient, solid } from './generators.mjs';
import { RenderMode, quarksFile } from './quarks-file.mjs';

const TURN = 2 * Math.PI;
const WHITE = [1, 1, 1];
const AMBER = [1, 0.6, 0.15];
const EMBER = [0.5, 0.05, 0];
const ASH = [0.3, 0.3, 0.32];
const ICE = [0.4, 0.7, 1];
const LEAF = [0.3, 1, 0.45];
const SubEmit = { onDeath: 0, onBirth: 1 };

const round = (type, radius, more) => ({ type, radius, arc: TURN, thickness: 1, ...more });
const cone = (radius, angle) => round('cone', radius, { angle });

const sizeOver = (...pieces) => ({ type: 'SizeOverLife', size: curve(...pieces) });
const shrink = sizeOver([1, 0.9, 0.4, 0]);
const swell = sizeOver([0.2, 0.9, 1, 1]);
const pulse = sizeOver([0, 0.7, 1, 1], [1, 1, 0.5, 0]);
const fade = (...colors) => ({
  type: 'ColorOverLife',
  color: gradient(
    colors.map((color, index) => [index / (colors.length - 1), color]),
    [
      [0, 0],
      [0.1, 1],
      [0.6, 0.8],
      [1, 0],
    ],
  ),
});
const force = (x, y, z) => ({ type: 'ForceOverLife', x: constant(x), y: constant(y), z: constant(z) });
const gravity = force(0, -9.8, 0);
const drag = (speed, dampen) => ({ type: 'LimitSpeedOverLife', speed: constant(speed), dampen });
const slow = { type: 'SpeedOverLife', speed: curve([1, 0.4, 0.15, 0.1]) };
const spin = { type: 'RotationOverLife', angularVelocity: between(-2, 2) };
const tumble = {
  type: 'Rotation3DOverLife',
  angularVelocity: { type: 'AxisAngle', axis: { x: 0.6, y: 0.8, z: 0 }, angle: between(2, 9) },
};
const flipbook = { type: 'FrameOverLife', frame: curve([0, 5, 10, 15]) };
const wander = {
  type: 'Noise',
  frequency: constant(2),
  power: constant(0.4),
  positionAmount: constant(1),
  rotationAmount: constant(0),
};
const circle = { type: 'OrbitOverLife', orbitSpeed: between(2, 4), axis: [0, 0, 1] };
const emits = (subParticleSystem, mode) => ({
  type: 'EmitSubParticleSystem',
  subParticleSystem,
  mode,
  useVelocityAsBasis: false,
  emitProbability: 1,
});

const sheet = { uTileCount: 4, vTileCount: 4 };
const once = (count, time) => ({ emissionBursts: [burstOf(count, time)] });

const flash = (size, color) => ({
  ...once(1),
  duration: 0.3,
  worldSpace: false,
  startLife: constant(0.22),
  startSize: constant(size),
  behaviors: [pulse, fade(WHITE, color)],
});
const groundRing = (size, color) => ({
  ...once(1),
  renderMode: RenderMode.horizontal,
  startLife: constant(0.62),
  startSize: constant(size),
  behaviors: [swell, fade(WHITE, color)],
});
const sparks = (count, shape, color) => ({
  ...once(count),
  duration: 0.5,
  shape,
  renderMode: RenderMode.stretched,
  rendererEmitterSettings: { speedFactor: 0.08, lengthFactor: 1 },
  startLife: between(0.25, 0.7),
  startSpeed: between(6, 14),
  startSize: between(0.04, 0.1),
  behaviors: [gravity, drag(2, 0.1), shrink, fade(WHITE, color)],
});
const smoke = (count) => ({
  ...once(count, 0.09),
  ...sheet,
  material: 'smoke',
  shape: round('hemisphere', 0.5),
  startLife: between(0.9, 1.6),
  startSpeed: between(0.5, 2),
  startSize: between(0.8, 1.6),
  startRotation: between(0, TURN),
  behaviors: [force(0.2, 0.8, 0), drag(0.5, 0.05), swell, spin, flipbook, fade(ASH, ASH)],
});
const flames = {
  ...sheet,
  material: 'flames',
  shape: round('sphere', 0.4),
  startLife: between(0.4, 0.8),
  startSpeed: between(1, 3),
  startSize: between(0.7, 1.4),
  startRotation: between(0, TURN),
  behaviors: [slow, swell, flipbook, fade(WHITE, AMBER, EMBER)],
};
const debris = (count, ...more) => ({
  ...once(count),
  duration: 1.5,
  shape: cone(0.3, 0.7),
  renderMode: RenderMode.mesh,
  instancingGeometry: 'chunk',
  material: 'stone',
  startLife: between(0.7, 1.2),
  startSpeed: between(4, 8),
  startSize: between(0.1, 0.3),
  startRotation: { type: 'RandomQuat' },
  startColor: colorRange(ASH, EMBER),
  behaviors: [gravity, tumble, shrink, ...more],
});
const streaks = (count, shape, color, ...more) => ({
  ...once(count),
  shape,
  renderMode: RenderMode.trail,
  rendererEmitterSettings: { startLength: constant(14), followLocalOrigin: false },
  startLife: between(0.5, 0.9),
  startSpeed: between(4, 9),
  startSize: between(0.05, 0.12),
  behaviors: [fade(WHITE, color), { type: 'WidthOverLength', width: curve([1, 0.7, 0.3, 0]) }, ...more],
});

const EFFECTS = {
  grenade: {
    flash: flash(5, AMBER),
    fireball: { ...flames, ...once(14) },
    sparks: sparks(40, round('sphere', 0.2), AMBER),
    smoke: smoke(12),
    debris: debris(8),
    ring: groundRing(7, AMBER),
  },
  ricochet: {
    flash: flash(0.8, AMBER),
    sparks: sparks(14, cone(0.02, 0.6), AMBER),
    dust: smoke(2),
  },
  shieldHit: {
    flash: flash(2, ICE),
    dome: {
      ...once(1),
      worldSpace: false,
      renderMode: RenderMode.mesh,
      instancingGeometry: 'dome',
      startLife: constant(0.42),
      startSize: constant(3),
      behaviors: [swell, fade(WHITE, ICE)],
    },
    arcs: streaks(6, round('sphere', 1), ICE, drag(1, 0.15)),
  },
  clusterShell: {
    flash: flash(2, AMBER),
    // Its duration outlasts its particles, since three.quarks drops the sub-emissions of a finished system.
    shells: { ...streaks(5, cone(0.1, 0.5), AMBER, gravity, emits('crackle', SubEmit.onDeath)), duration: 1.2 },
    crackle: { ...sparks(12, round('sphere', 0.1), EMBER), duration: 0.1, onlyUsedByOther: true },
  },
  heal: {
    ring: groundRing(3, LEAF),
    beam: {
      ...once(1),
      renderMode: RenderMode.vertical,
      startLife: constant(0.92),
      startSize: constant(2.5),
      startColor: solid(LEAF),
      behaviors: [pulse, fade(WHITE, WHITE)],
    },
    motes: {
      worldSpace: false,
      shape: round('circle', 0.8),
      emissionOverTime: curve([70, 60, 30, 0]),
      startLife: between(0.6, 1),
      startSize: between(0.05, 0.18),
      startColor: colorRange(LEAF, WHITE),
      behaviors: [force(0, 3, 0), circle, wander, pulse, fade(WHITE, LEAF)],
    },
  },
  muzzle: {
    flash: flash(1.2, AMBER),
    jet: {
      ...flames,
      duration: 0.2,
      worldSpace: false,
      shape: cone(0.05, 0.15),
      emissionOverTime: constant(60),
      startLife: between(0.1, 0.25),
    },
    casing: debris(1),
  },
  wreck: {
    fire: { ...flames, shape: cone(0.6, 0.2), emissionOverTime: constant(30) },
    embers: {
      shape: round('donut', 0.7, { donutRadius: 0.2 }),
      emissionBursts: [burstOf(12), burstOf(8, 0.31), burstOf(8, 0.61)],
      worldSpace: false,
      startLife: between(0.6, 1.2),
      startSpeed: between(0.5, 2),
      startSize: between(0.03, 0.08),
      behaviors: [force(0, 2, 0), wander, fade(AMBER, EMBER)],
    },
    plates: debris(3, emits('soot', SubEmit.onBirth)),
    soot: {
      ...smoke(0),
      duration: 0.6,
      emissionBursts: [],
      emissionOverTime: constant(15),
      startLife: between(0.4, 0.7),
      onlyUsedByOther: true,
    },
  },
};

export const battleEffects = () =>
  Object.entries(EFFECTS).map(([name, emitters]) => ({ name, file: quarksFile(emitters) }));
