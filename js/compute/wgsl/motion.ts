// The twins of the behaviours that change velocities, positions and rotations before the step's move.
import { FlowKind } from '../../core/generated/emberwake.js';
import { ceilingOf } from '../dial.js';
import { bySpeed } from './appearance.js';
import type { Draft } from './draft.js';
import { ROTATIONS, number, sampleOf, value, vector } from './generators.js';
import { keyOf } from './maths.js';
import type { Setting } from './setting.js';
import { float, floats, when, whole } from './text.js';
import type { Twin, Twins } from './twin.js';

export const MOTION = /* wgsl */ `
var<private> speedModifier = 1.0;

fn orbit(centre: vec3f, axis: vec3f, angle: f32) {
  p.position = turned(p.position - centre, axis, angle) + centre;
}
// A change along the world's axes, in the space of a particle's run or of its emitter.
fn worldToOwn() -> mat3x3f {
  if (p.isAnchored == 1u) { return inverseOrZero(axesOf(p.anchor)); }
  return forceToLocal(act.matrix);
}
fn pushOf(field: Field, point: vec3f, velocity: vec3f, strength: f32) -> vec3f {
  let outward = point - field.position;
  let share = saturate(1.0 - length(outward) * field.falloff) * DT;
  let gain = share * field.strength;
  if (share == 0.0) { return ZERO; }
  switch (field.flow) {
    case ${FlowKind.Wind}u: { return (field.vector - velocity) * min(saturate(gain) * strength, 1.0); }
    case ${FlowKind.Attractor}u: { return unitOr(outward, ZERO) * -(gain * strength); }
    case ${FlowKind.Vortex}u: {
      let around = unitOr(cross(field.vector, outward), ZERO);
      return (around * gain + cross(field.vector, around) * (share * field.number)) * strength;
    }
    default: { return curl((outward - field.vector * act.elapsed) * field.number) * (gain * strength); }
  }
}
fn feelFields(layers: u32, strength: f32) {
  let space = spaceOf();
  var push = ZERO;
  for (var place = 0u; place < act.fieldCount; place++) {
    let field = readField(fieldAt(place));
    if ((field.layers & layers) != 0u) { push += pushOf(field, placed(space, p.position), axesOf(space) * p.velocity, strength); }
  }
  p.velocity += inverseOrZero(axesOf(space)) * push;
}`;

/** Three keys that end in X, Y and Z, as a vector. */
function axes(draft: Draft, behavior: Setting, keys: string[]): string {
  return `vec3f(${keys.map((key) => value(draft, behavior.at(key), 't')).join(', ')})`;
}

function forceAxes({ worldPositions }: Draft, behavior: Setting): string {
  if (behavior.word('space') === 'local') {
    const mirror = 'diagonal(vec3f(signum(scaleOf(act.matrix).x), 1.0, 1.0))';
    return worldPositions ? `unitAxesOf(act.matrix) * ${mirror}` : 'IDENTITY * (1.0 / act.motionScale)';
  }
  if (worldPositions) return 'IDENTITY';
  const skewed = 'transpose(unitAxesOf(act.matrix)) * diagonal(reciprocalOrZero(scaleOf(act.matrix)))';
  return behavior.flag('skewed') ? skewed : 'worldToOwn()';
}

function velocityOverLife(draft: Draft, behavior: Setting): Twin {
  const { worldPositions, mirrors, isAnchored } = draft;
  const isUsed = (key: string): boolean => behavior.at(key).json !== 0;
  const toOwn = isAnchored ? 'worldToOwn()' : 'inverseOrZero(axesOf(act.matrix))';
  const alongWorld = `${worldPositions ? 'IDENTITY' : toOwn} * act.motionScale`;
  const orbits = ['X', 'Y', 'Z'].map((axis, index) => {
    const speed = value(draft, behavior.at(`orbital${axis}`), 't');
    return when(isUsed(`orbital${axis}`), `orbit(centre, own[${index}] * sense, ${speed} * DT);`);
  });
  const radial = value(draft, behavior.at('radial'), 't');
  return {
    step: `let sense = ${worldPositions && mirrors ? 'signum(scaleOf(act.matrix).x)' : '1.0'};
    let own = ${worldPositions ? 'unitAxesOf(act.matrix) * diagonal(vec3f(sense, 1.0, 1.0))' : 'IDENTITY'};
    let linear = ${behavior.word('space') === 'local' ? 'own * lengthScale()' : alongWorld};
    p.position += linear * (${axes(draft, behavior, ['linearX', 'linearY', 'linearZ'])} * DT);
    let centre = ${worldPositions ? 'act.matrix[3]' : 'ZERO'} + own * (${vector(draft, behavior, 'orbitalOffset')} * lengthScale());
    ${orbits.join(' ')}
    ${when(isUsed('radial'), `p.position += unitOr(p.position - centre, ZERO) * (${radial} * DT * lengthScale());`)}`,
  };
}

function noise(draft: Draft, behavior: Setting): Twin {
  const read = (key: string): string => value(draft, behavior.at(key), 't');
  const offset = draft.column(`${behavior.path}.offset`, 'vec3f');
  const twist = draft.column(`${behavior.path}.twist`, 'vec4f', 'UNTURNED');
  const wobble = draft.column(`${behavior.path}.wobble`, 'f32');
  const twisting = `if (turning > 0.0) {
      let twist = unitTurn(curves * power);
      p.orientation = times(times(p.orientation, conjugate(${twist})), twist);
      ${twist} = twist;
    }`;
  const straying = `let stray = select(0.0, curves.w * power * turning, turning > 0.0);
    ${behavior.flag('wobble') ? `p.rotation += (stray - ${wobble}) * PI; ${wobble} = stray;` : 'p.rotation += stray * (PI * 60.0 * DT);'}`;
  const turns = ceilingOf(draft.parameters, behavior.at('rotationAmount')) > 0;
  return {
    step: `let curves = fourCurves(ageAt(p.steps) * ${read('frequency')}, bitcast<u32>(${sampleOf(behavior.path)}));
    let power = ${read('power')};
    let moving = ${read('positionAmount')};
    let turning = ${read('rotationAmount')};
    if (moving > 0.0) {
      let offset = curves.xyz * (power * moving * lengthScale());
      p.position += offset - ${offset};
      ${offset} = offset;
    }
    ${when(turns, draft.isMesh ? twisting : straying)}`,
  };
}

function turbulence(draft: Draft, behavior: Setting): Twin {
  const key = keyOf(behavior.path);
  return {
    step: `let frequency = reciprocalOrZero(${vector(draft, behavior, 'scale')});
    let starts = vec3f(unitFrom(bitsOf(0u, ${key})), unitFrom(bitsOf(1u, ${key})), unitFrom(bitsOf(2u, ${key}))) * frequency;
    let moments = (starts + (act.elapsed + DT)) * ${vector(draft, behavior, 'timeScale')};
    let place = noisePlace(vec4f((p.position - act.origin) * (frequency / lengthScale()), 0.0));
    let gains = ${vector(draft, behavior, 'velocityMultiplier')} * (DT * lengthScale());
    for (var axis = 0; axis < 3; axis++) {
      if (gains[axis] == 0.0) { continue; }
      let shifted = place + noisePlace(vec4f(ZERO, moments[axis]));
      p.velocity[axis] += gains[axis] * octavesAt(shifted, ${whole(behavior.number('octaves'))}, bitsOf(3u, ${key}));
    }`,
  };
}

function sequences(draft: Draft, behavior: Setting): Twin {
  const turn = draft.column(`${behavior.path}.turn`, 'u32');
  const begin = draft.column(`${behavior.path}.begin`, 'vec3f');
  const gliding = draft.column(`${behavior.path}.gliding`, 'u32', 'NONE');
  const list = behavior.items('sequencers');
  const glides = list.map((sequence, index) => {
    const [from, to] = sequence.numbers('range');
    const pattern = sequence.at('sequencer');
    const locations = pattern.items('locations').flatMap(({ json }) => [...(json as number[]), 0]);
    const table = draft.table(locations.length > 0 ? locations : [0, 0, 0]);
    const scale = floats([pattern.number('scaleX'), pattern.number('scaleY'), 0]);
    const location = `tableVector(${table} + ${turn} % ${Math.max(locations.length / 3, 1)}u * 3u)`;
    const next = list[index + 1]?.numbers('range')[0];
    return `${when(next !== undefined, `if (act.looped < ${float(next)})`)} {
      glide = ${index}u;
      share = (clock - ${float(from)}) / ${float(Math.max(to - from, 1e-9))};
      goal = (${vector(draft, pattern, 'position')} + ${location} * ${scale}) * lengthScale();
    }`;
  });
  return {
    birth: `${turn} = p.id - firstOfLoop(births.firstOfLoop);`,
    step: `let clock = act.looped + DT - f32(${turn}) * ${float(behavior.number('delay'))};
    var glide = NONE;
    var share = -1.0;
    var goal = ZERO;
    ${glides.join(' else ')}
    if (${gliding} != glide) { ${begin} = p.position - act.origin; }
    // A glide that is timed in whole steps must get to its end, however that is rounded.
    let isGliding = share >= 0.0 && share <= 1.0 + 1e-5;
    if (isGliding) { p.position = ${begin} + (goal - ${begin}) * smoothstep(0.0, 1.0, share) + act.origin; }
    ${gliding} = select(NONE, glide, isGliding);`,
  };
}

function spin(draft: Draft, behavior: Setting, x: string): string {
  const angle = `${value(draft, behavior.at('angularVelocity'), x)} * DT`;
  return draft.isMesh ? `turnBy(p.rotationAxis, ${angle});` : `p.rotation += ${angle};`;
}

export const MOTION_TWINS: Twins = {
  ApplyForce: (draft, behavior) => ({
    step: `p.velocity += ${vector(draft, behavior, 'direction')} * (DT * lengthScale()) * ${value(draft, behavior.at('magnitude'), '0.0')};`,
  }),
  ForceOverLife: (draft, behavior) => ({
    step: `let force = ${axes(draft, behavior, ['x', 'y', 'z'])}${when(behavior.has('multiplier'), ` * ${value(draft, behavior.at('multiplier'), 't')}`)};
    p.velocity += ${forceAxes(draft, behavior)} * (bounded(force) * (DT * act.motionScale));`,
  }),
  GravityForce: (draft, behavior) => ({
    step: `let scale = lengthScale();
    let toward = ${vector(draft, behavior, 'center')} * scale + act.origin - p.position;
    let squared = dot(toward, toward);
    let pull = ${number(draft, behavior, 'magnitude')} * DT * (scale * scale * scale);
    if (squared > 1e-12) { p.velocity += toward * (pull / (squared * sqrt(squared))); }`,
  }),
  SpeedOverLife: (draft, behavior) => ({ step: `speedModifier = ${value(draft, behavior.at('speed'), 't')};` }),
  LimitSpeedOverLife: (draft, behavior) => ({
    step: `let limit = ${value(draft, behavior.at('speed'), 't')} * lengthScale();
    let speed = length(p.velocity);
    let strength = 20.0 * DT * ${number(draft, behavior, 'dampen')};
    if (speed > max(limit, 0.0)) { p.velocity *= max(1.0 - (speed - limit) / speed * strength, 0.0); }`,
  }),
  Drag: (draft, behavior) => ({ step: `p.velocity *= exp(${value(draft, behavior.at('rate'), 't')} * -DT);` }),
  OrbitOverLife: (draft, behavior) => ({
    step: `let axis = ${vector(draft, behavior, 'axis')};
    let centre = ${behavior.word('center') === 'emitter' && draft.worldPositions ? 'act.matrix[3]' : 'act.origin'};
    orbit(centre, unitOr(axis, Y), ${value(draft, behavior.at('orbitSpeed'), 't')} * (length(axis) * DT));`,
  }),
  VelocityOverLife: velocityOverLife,
  InheritVelocity(draft, behavior) {
    const share = value(draft, behavior.at('multiplier'), 't');
    const isInitial = behavior.word('mode') === 'initial';
    return {
      // Each takes a whole step, of which the part before its birth is in its position already.
      birth: `let inherited = localised(births.velocity) * ${share};
    ${when(isInitial, 'p.velocity += inherited;')}
    p.position -= inherited * (DT * stepBeforeBirth);`,
      step: when(!isInitial, `p.position += localised(act.stepMove) * ${share};`),
    };
  },
  ChangeEmitDirection(draft, behavior) {
    const randomness = behavior.number('randomness');
    const blending = `let random = anyDirection(${keyOf(behavior.path, 1)}, ${keyOf(behavior.path, 2)});
    let speed = length(p.velocity);
    p.velocity = unitOr(p.velocity * ${float(1 - randomness)} + random * (speed * ${float(randomness)}), random) * speed;`;
    return {
      birth: `let heading = unitOr(p.velocity, Z);
    let hinge = turned(unitOr(cross(Z, heading), X), heading, ${sampleOf(behavior.path)} * TAU);
    p.velocity = turned(p.velocity, hinge, ${value(draft, behavior.at('angle'), 't')});
    ${when(randomness > 0, blending)}`,
    };
  },
  Noise: noise,
  TurbulenceField: turbulence,
  ApplySequences: sequences,
  ApplyFields: (draft, behavior) => ({
    step: `feelFields(${whole(behavior.number('layers'))}, ${value(draft, behavior.at('strength'), 't')});`,
  }),
  RotationOverLife: (draft, behavior) => ({ step: spin(draft, behavior, 't') }),
  RotationBySpeed: (draft, behavior) => ({ step: spin(draft, behavior, bySpeed(draft, behavior)) }),
  Rotation3DOverLife(draft, behavior) {
    const turn = behavior.at('angularVelocity');
    return { step: ROTATIONS[turn.type](draft, turn, 't', 'DT') };
  },
};
