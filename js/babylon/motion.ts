// The behaviours that move particles. Each gets the mirror, the emitter's scale and its pace worked into its numbers.
import type { Json } from '../shared/json.js';
import type { Part } from './part.js';
import { type Vector, dot, mirror, mirrorTurn, product, scaled, turn, unit } from './space.js';
import type { System } from './system.js';
import { atStart, isConstant, isZero, mapValue, mean, outputsOf, times } from './values.js';

export type Translation = (behavior: Part, system: System) => Json | undefined;

const XYZ = ['X', 'Y', 'Z'];
const STEPS_PER_SECOND = 60;
/** babylon.quarks takes `dampen` of the excess speed this often per second, and Emberwake at this rate. */
const DAMPINGS_PER_SECOND = 30;
const BRAKING_RATE = 20;

/** The axes of a force, and what multiplies each of its parts. */
function forceFrame(force: Part, system: System): { space: string; factors: Vector } {
  const space = force.choice('space', ['world', 'local']);
  const { scale, isWorldSpace, pace } = system;
  const grows = force.flag('scaleWithEmitter', true);
  let factors = grows ? scale : [1, 1, 1];
  if (space === 'world') factors = factors.map(() => mean(factors));
  // In local space the emitter's matrix scales it later.
  else if (!isWorldSpace) factors = scale.map((part) => (grows ? 1 : 1 / (part || 1)));
  return { space, factors: scaled(mirror(factors), pace ** 2) };
}

const ApplyForce: Translation = (force, system) => {
  const { space, factors } = forceFrame(force, system);
  const direction = product(force.numbers('direction', [0, 0, 0]), factors);
  const older = force.any('force');
  const magnitude = atStart(force.any('magnitude') ?? older ?? 0);
  if ((space === 'world') === system.isWorldSpace) return { direction, magnitude };
  // A constant force has a faster kernel.
  const outputs = outputsOf(magnitude);
  const isFixed = outputs.length === 1;
  const [x, y, z] = isFixed ? scaled(direction, outputs[0]) : direction;
  return { type: 'ForceOverLife', x, y, z, space, skewed: false, ...(!isFixed && { multiplier: magnitude }) };
};

const ForceOverLife: Translation = (force, system) => {
  const { space, factors } = forceFrame(force, system);
  const [x, y, z] = ['x', 'y', 'z'].map((key, axis) => times(force.any(key) ?? 0, factors[axis]));
  if (force.flag('randomized') && ![x, y, z].every(isConstant)) {
    force.warnOf('randomized', 'each particle draws its force once, not on every step');
  }
  return { x, y, z, space, skewed: false };
};

const GravityForce: Translation = (gravity, { pace }) => ({
  center: mirror(gravity.numbers('center', [0, 0, 0])),
  magnitude: gravity.number('magnitude', 1) * pace ** 2,
});

const VelocityOverLife: Translation = (velocity, { scale, isWorldSpace, pace }) => {
  const space = velocity.choice('space', ['local', 'world']);
  const ownScale = isWorldSpace ? scale : [1, 1, 1];
  const linear = scaled(mirror(space === 'local' ? ownScale : [1, 1, 1]), pace);
  const orbital = mirrorTurn([pace, pace, pace]);
  const speeds = (kind: string, factors: Vector): Json =>
    Object.fromEntries(XYZ.map((axis, at) => [kind + axis, times(velocity.any(kind + axis) ?? 0, factors[at])]));
  return {
    ...speeds('linear', linear),
    ...speeds('orbital', orbital),
    space,
    radial: times(velocity.any('radial') ?? 0, pace),
    orbitalOffset: product(mirror(velocity.numbers('orbitalOffset', [0, 0, 0])), ownScale),
  };
};

const OrbitOverLife: Translation = (orbit, { node, isWorldSpace, pace }) => {
  const isAboutWorld = orbit.choice('space', ['local', 'world']) === 'world';
  const axis = unit(mirrorTurn(orbit.numbers('axis', [0, 1, 0])));
  const orbitSpeed = times(orbit.any('orbitSpeed') ?? 0, pace);
  if (isAboutWorld === isWorldSpace) return { orbitSpeed, axis, center: isAboutWorld ? 'origin' : 'emitter' };
  if (isAboutWorld) {
    orbit.warnOf(
      'space',
      "the axis passes through the emitter, not through the world's origin, and turns with the play",
    );
    return { orbitSpeed, axis: node.rotation.map((own) => dot(own, axis)), center: 'emitter' };
  }
  const along = axis.findIndex((part) => Math.abs(part) === 1);
  if (along >= 0) return { type: 'VelocityOverLife', [`orbital${XYZ[along]}`]: times(orbitSpeed, axis[along]) };
  if (axis.some(Boolean)) orbit.warnOf('axis', 'in world space it does not turn when the play does');
  return { orbitSpeed, axis: turn(node.rotation, axis), center: 'emitter' };
};

const LimitSpeedOverLife: Translation = (limit, { pace }) => {
  let speed = limit.any('speed') ?? 0;
  limit.any('space');
  if ((speed as Json).type === 'Vector3Function') {
    limit.warnOf('speed', 'the whole speed is held to the largest limit, not each axis to its own');
    speed = outputsOf(speed).reduce((most, output) => Math.max(most, output), 0);
  }
  const kept = 1 - limit.share('dampen', 1);
  const sharePerStep = 1 - kept ** ((DAMPINGS_PER_SECOND * pace) / STEPS_PER_SECOND);
  return { speed: times(speed, pace), dampen: (sharePerStep * STEPS_PER_SECOND) / BRAKING_RATE };
};

const Noise: Translation = (noise, { mode, pace }) => {
  // Each particle has curves of its own, so scrolling them only runs through them faster.
  const scroll = mean(outputsOf(atStart(noise.any('scrollSpeed'))));
  const frequency = mapValue(noise.any('frequency') ?? 0, (output) => (output + scroll) * pace);
  if (noise.any('remap')) noise.warnOf('remap', 'the noise is used as it is');
  if (mode === 'mesh' && !isZero(noise.any('rotationAmount'))) {
    noise.warnOf('rotationAmount', 'meshes turn freely, not just by that much');
  }
  return { ...noise.pick('power', 'positionAmount', 'rotationAmount'), frequency, wobble: true };
};

const TurbulenceField: Translation = (field, { pace }) => {
  // No two engines share a field of noise, whatever its seed.
  field.any('seed');
  return {
    ...field.pick('scale', 'octaves'),
    velocityMultiplier: times(field.any('velocityMultiplier') ?? 1, pace ** 2),
    timeScale: times(field.any('timeScale') ?? 1, pace),
  };
};

const ApplySequences: Translation = (sequences, { pace }) => ({
  delay: sequences.number('delay', 0) / pace,
  sequencers: sequences.parts('sequencers', 256).map((glide) => {
    const pattern = glide.part('sequencer');
    const position = mirror(pattern.numbers('position', [0, 0, 0]));
    return {
      range: times(glide.any('range'), 1 / pace),
      sequencer: { ...pattern.pick('type', 'scaleX', 'scaleY', 'locations'), position },
    };
  }),
});

const ApplyCollision: Translation = (collision, system) => {
  const { ps, scale } = system;
  if (collision.list('planes').length > 0) {
    collision.warn("has planes of its own, which were skipped; it hits the world's colliders, so add them there");
  }
  const friction = collision.share('dampen', 0);
  const loss = collision.number('lifetimeLoss', 0);
  if (loss > 0 && loss < 1) collision.warnOf('lifetimeLoss', 'a hit takes none of a life, or at 1 all of it');
  const size = ps.any('startSize') ?? 1;
  const radius = (collision.number('radiusScale', 1) * mean(outputsOf(size)) * mean(scale)) / 2;
  if (radius > 0 && (!isConstant(size) || system.behaviorsOf('SizeOverLife', 'SizeBySpeed').length > 0)) {
    collision.warn('gives all particles one radius, from their mean start size');
  }
  return { bounce: collision.number('bounce', 1) * (1 - friction), friction, kill: loss >= 1, radius };
};

export const MOTIONS: Record<string, Translation> = {
  ApplyForce,
  ForceOverLife,
  GravityForce,
  VelocityOverLife,
  OrbitOverLife,
  LimitSpeedOverLife,
  Noise,
  TurbulenceField,
  ApplySequences,
  ApplyCollision,
  SpeedOverLife: (speed) => speed.pick('speed'),
  InheritVelocity: (inherit) => inherit.pick('multiplier', 'mode'),
  ChangeEmitDirection: (change) => ({ angle: atStart(change.any('angle')) }),
  RandomizeDirection: (random) => ({
    type: 'ChangeEmitDirection',
    randomness: random.share('amount', 1),
  }),
};
