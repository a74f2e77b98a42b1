// The twins of the behaviours that amend the step's move. As in src/behavior/steering.rs, each sees it as a `flight`.
import type { Draft } from './draft.js';
import { value, vector } from './generators.js';
import type { Setting } from './setting.js';
import { sampledPath } from './spline.js';
import { float, floats, when } from './text.js';
import type { Twin, Twins } from './twin.js';

export const STEERING = /* wgsl */ `
// From a behaviour's point, and in its space.
struct Flight { start: vec3f, end: vec3f, velocity: vec3f, dt: f32, scale: f32, jump: vec3f, stops: bool, dies: bool }
// The point in simulation space, and the ways between that and the behaviour's.
struct Passage { origin: vec3f, there: mat3x3f, back: mat3x3f }
var<private> flight: Flight;

fn intoEmitter(point: vec3f) -> Passage {
  return Passage(placed(act.matrix, point), inverseOrZero(axesOf(act.matrix)), axesOf(act.matrix));
}
fn intoWorld(point: vec3f) -> Passage {
  let space = sourceMatrix();
  let inward = inverseOrZero(axesOf(space));
  return Passage(inward * (point - space[3]), axesOf(space), inward);
}
fn takeOff(passage: Passage, scale: f32) -> Flight {
  let start = passage.there * (p.previous - passage.origin);
  let end = passage.there * (p.position - passage.origin);
  flight = Flight(start, end, passage.there * p.velocity, speedModifier * DT, scale, ZERO, false, false);
  return flight;
}
// Makes the move as if it had had this velocity.
fn redirect(velocity: vec3f) {
  flight.end += (velocity - flight.velocity) * flight.dt;
  flight.velocity = velocity;
}
// Only changes are taken back, so that rounding moves nothing that a behaviour has left alone.
fn land(passage: Passage, planned: Flight) {
  let jump = bounded(passage.back * flight.jump);
  p.position += bounded(passage.back * (flight.end - planned.end + flight.jump));
  p.velocity += bounded(passage.back * (flight.velocity - planned.velocity));
  p.previous = select(p.previous + jump, p.position, flight.stops);
  if (any(jump != ZERO)) { carryTrail(jump); }
}`;

/** Wraps statements that work on `flight`. `point` is in the emitter's space, or in the world. */
function steer(draft: Draft, isInWorld: boolean, point: string, code: string): string {
  const crossing = `${isInWorld ? 'intoWorld' : 'intoEmitter'}(${point})`;
  return `let passage = ${isInWorld === draft.worldPositions ? `Passage(${point}, IDENTITY, IDENTITY)` : crossing};
    let planned = takeOff(passage, ${isInWorld ? 'act.motionScale' : '1.0'});
    ${code}
    land(passage, planned);
    ${when(code.includes('flight.dies'), 'if (flight.dies) { kill(); }')}`;
}

/** The same, about the point at one of a behaviour's keys. */
function steerAbout(draft: Draft, behavior: Setting, key: string, code: string): Twin {
  const isInWorld = behavior.word('space') === 'world';
  // The game moves a parameter. A point that is written down moves with the world's origin.
  const isFixed = isInWorld && behavior.at(key).type !== 'Parameter';
  return { steer: steer(draft, isInWorld, vector(draft, behavior, key) + when(isFixed, ' + act.worldOrigin'), code) };
}

/** Leaves in `wasThere` whether it had arrived before this step. */
function arrival(draft: Draft, behavior: Setting, isThere: string): string {
  const column = draft.column(`${behavior.path}.arrival`, 'u32');
  return `let wasThere = ${column} == 1u;
    flight.stops = !wasThere && ${isThere} && isAlive();
    ${when(behavior.flag('kill'), 'flight.dies = flight.stops;')}
    ${column} = u32(wasThere || flight.stops);`;
}

function homing(draft: Draft, behavior: Setting): Twin {
  const read = (key: string): string => value(draft, behavior.at(key), 't');
  const code = `let speed = ${read('speed')} * flight.scale;
    let radius = ${read('radius')} * flight.scale;
    let isHoming = ageAt(p.steps) >= ${read('delay')};
    let away = length(flight.start);
    let outward = unitOr(flight.start, ZERO);
    let needed = max(length(flight.velocity), speed) * flight.dt * 3.0 / max(away, 1e-30);
    let share = select(0.0, max(1.0 - exp(${read('steering')} * -DT), saturate(needed)), isHoming);
    redirect(flight.velocity - (outward * speed + flight.velocity) * share);
    let closing = max(dot(flight.start - flight.end, outward), 0.0);
    ${arrival(draft, behavior, 'isHoming && away - radius <= closing * 1.5')}
    if (flight.stops || wasThere) { flight.end = outward * min(away, radius); }
    if (wasThere) { flight.velocity = ZERO; }`;
  return steerAbout(draft, behavior, 'target', code);
}

function followPath(draft: Draft, behavior: Setting): Twin {
  const isClosed = behavior.flag('closed');
  const { samples, length } = sampledPath(
    behavior.items('points').map(({ json }) => json as number[]),
    isClosed,
  );
  const spans = samples.length - 1;
  const pathAt = draft.define(
    'path',
    `(share: f32) -> vec3f {
  let span = clamp(floor(share * ${spans}.0), 0.0, ${spans - 1}.0);
  let at = ${draft.table(samples.flat())} + u32(span) * 3u;
  return tableVector(at) + (tableVector(at + 3u) - tableVector(at)) * (share * ${spans}.0 - span);
}`,
  );
  const covered = draft.column(`${behavior.path}.covered`, 'f32');
  const start = value(draft, behavior.at('start'), 't');
  const bySpeed = `${covered} + ${value(draft, behavior.at('speed'), 't')} * flight.dt / ${float(Math.max(length, 1e-30))}`;
  const code = `let reached = ${behavior.has('speed') ? bySpeed : `${start} + (ageAt(p.steps) + DT) / p.life`};
    let now = ${isClosed ? 'fract' : 'saturate'}(reached);
    let way = ${pathAt}(now) - ${pathAt}(${covered});
    ${covered} = now;
    redirect(ZERO);
    flight.end += way;
    flight.velocity = way / DT;
    ${when(!isClosed, arrival(draft, behavior, 'now >= 1.0 - 1e-6'))}`;
  return {
    birth: steer(draft, false, 'ZERO', `${covered} = saturate(${start}); flight.jump = ${pathAt}(${covered});`),
    steer: steer(draft, false, 'ZERO', code),
  };
}

function conform(draft: Draft, behavior: Setting): Twin {
  const read = (key: string): string => value(draft, behavior.at(key), 't');
  const code = `let away = length(flight.start);
    let rise = (${read('radius')} * flight.scale - away) * saturate(1.0 - exp(${read('rate')} * -DT));
    let upBefore = unitOr(flight.start, unitOr(flight.end, Y));
    redirect(across(flight.velocity, upBefore));
    let up = unitOr(flight.end, upBefore);
    flight.end = up * (away + rise);
    flight.velocity = unitOr(across(flight.velocity, up), ZERO) * length(flight.velocity) + up * (rise / DT);`;
  return steerAbout(draft, behavior, 'center', code);
}

function vectorField(draft: Draft, behavior: Setting): Twin {
  const [columns, rows] = behavior.numbers('resolution');
  const change = behavior.word('mode') === 'force' ? 'sum * gain' : '(sum - flight.velocity) * (1.0 - exp(-gain))';
  const code = `let size = abs(${vector(draft, behavior, 'size')}) * flight.scale;
    if (all(abs(flight.start) <= size * 0.5) && all(size > ZERO)) {
      let lines = ${floats(behavior.numbers('resolution'))} - 1.0;
      let spot = (flight.start / size + 0.5) * lines;
      let first = clamp(floor(spot), ZERO, lines - 1.0);
      var sum = ZERO;
      for (var corner = 0u; corner < 8u; corner++) {
        let stride = (vec3u(corner) >> vec3u(0u, 1u, 2u)) & vec3u(1u);
        let shares = select(1.0 - (spot - first), spot - first, stride == vec3u(1u));
        let at = dot(vec3u(first) + stride, vec3u(1u, ${columns}u, ${columns * rows}u));
        sum += tableVector(${draft.table(behavior.numbers('vectors'))} + at * 3u) * (shares.x * shares.y * shares.z * flight.scale);
      }
      let gain = ${value(draft, behavior.at('strength'), 't')} * DT;
      redirect(flight.velocity + ${change});
    }`;
  return steerAbout(draft, behavior, 'center', code);
}

function killVolume(draft: Draft, behavior: Setting): Twin {
  const isBox = behavior.word('shape') === 'box';
  const outside = `flight.dies = ${isBox ? 'largest(abs(end))' : 'dot(end, end)'} > 1.0;`;
  const entering = `let entry = ${isBox ? 'sweepBox(vec3f(1.0)' : 'sweepSphere(1.0'}, start, end - start).fraction;
    flight.dies = entry <= 1.0;
    flight.stops = flight.dies;
    if (flight.dies) { flight.end = flight.start + (flight.end - flight.start) * entry; }`;
  const code = `let halves = max(abs(${vector(draft, behavior, 'size')}) * (0.5 * flight.scale), vec3f(1e-6));
    let start = flight.start / halves;
    let end = flight.end / halves;
    ${behavior.flag('outside') ? outside : entering}`;
  return steerAbout(draft, behavior, 'center', code);
}

function wrap(draft: Draft, behavior: Setting): Twin {
  const followed = behavior.word('around') === 'camera' ? 'act.camera' : 'act.matrix[3]';
  const code = `let size = abs(${vector(draft, behavior, 'size')}) * act.motionScale;
    flight.jump = round(flight.end * reciprocalOrZero(size)) * -size;`;
  return { steer: steer(draft, true, `${followed} + ${vector(draft, behavior, 'offset')} * act.motionScale`, code) };
}

export const STEERING_TWINS: Twins = {
  Homing: homing,
  FollowPath: followPath,
  ConformToSphere: conform,
  VectorField: vectorField,
  KillVolume: killVolume,
  Wrap: wrap,
};
