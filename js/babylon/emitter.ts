// One particle system as an emitter description: its place, its clock and its start values.
import type { Json } from '../shared/json.js';
import { behaviorsOf } from './behaviors.js';
import { lookOf } from './look.js';
import { shapeOf } from './shape.js';
import { isUniform, matrixOf } from './space.js';
import type { System } from './system.js';
import { angleAboutZ, atStart, isZero, mean, mirrorRotation, times } from './values.js';

const MAX_BURSTS = 10_000;
/** From this format on, a key that is missing is at its default. */
const SPARSE_SINCE = 3;

function emissionOf(system: System): Json {
  const { ps, pace, node, file } = system;
  const looping = ps.flag('looping', true);
  const prewarm = ps.flag('prewarm');
  const duration = ps.number('duration', 1);
  const prewarmTime = ps.number('prewarmTime', 0);
  if (prewarm && prewarmTime > 0 && prewarmTime !== duration) ps.warnOf('prewarmTime', 'one loop is prewarmed');
  const delay = atStart(ps.any('startDelay') ?? 0);
  const isTarget = ps.flag('onlyUsedByOther', file.format < SPARSE_SINCE && system.parent !== undefined);
  return {
    looping,
    prewarm,
    duration: duration / pace,
    startDelay: prewarm && looping ? 0 : times(delay, 1 / pace),
    emissionOverTime: times(ps.any('emissionOverTime') ?? 10, pace),
    ...ps.pick('emissionOverDistance', 'maxParticles'),
    emissionBursts: ps.parts('emissionBursts', MAX_BURSTS).map((burst) => ({
      time: burst.number('time', 0) / pace,
      count: burst.any('count') ?? 0,
      cycle: burst.number('cycle', burst.number('cycleCount', 1)),
      interval: burst.number('interval', 0.1) / pace,
      ...burst.pick('probability'),
    })),
    // Nothing links to one that is switched off, so it never emits.
    onlyUsedByOther: isTarget || !node.isEnabled,
    prewarmSubEmitters: true,
    readStartInSeconds: false,
    wholeStepClock: false,
    readAtStepEnd: true,
  };
}

/** In world space, babylon.quarks scales a start velocity as it does a start position. */
function startSpeedOf({ ps, pace, isWorldSpace, parent, scale: ownScale }: System): unknown {
  const speed = ps.any('startSpeed') ?? 0;
  const scale = parent ? (parent.isWorldSpace ? [1, 1, 1] : parent.scale) : ownScale;
  if (!isWorldSpace) return times(speed, pace);
  if (!isUniform(scale) && !isZero(speed)) ps.warn('has an uneven scale in world space; speeds take the mean of it');
  return times(speed, pace * mean(scale));
}

function startValuesOf(system: System): Json {
  const { ps, pace, mode, spin, hasColor } = system;
  const rotation = ps.any('startRotation') ?? 0;
  const startColor = ps.any('startColor');
  return {
    ...ps.pick('startSize'),
    ...(hasColor && { startColor }),
    startLife: times(ps.any('startLife') ?? 5, 1 / pace),
    startSpeed: startSpeedOf(system),
    startRotation: (mode === 'mesh' && mirrorRotation(rotation)) || times(angleAboutZ(rotation), spin),
  };
}

export function emitterOf(system: System): Json {
  const { ps, node, axes, isWorldSpace } = system;
  // These concern the host: a play has options for them.
  ps.pick('version', 'autoDestroy', 'stopAction', 'cullingMode', 'ringBufferLoopRange');
  if (ps.any('seed') !== undefined) ps.warnOf('seed', 'it was skipped; give the play a seed');
  if (ps.choice('ringBufferMode', ['disabled', 'pauseUntilReplaced', 'loopUntilReplaced']) !== 'disabled') {
    ps.warnOf('ringBufferMode', 'particles die at the end of their life, and none replaces another');
  }
  const emitter = {
    name: node.part.text('name'),
    uuid: node.uuid,
    matrix: matrixOf({ axes, origin: node.world.origin }),
    worldSpace: isWorldSpace,
    mirrors: true,
    ...emissionOf(system),
    shape: shapeOf(system),
    ...startValuesOf(system),
    ...lookOf(system),
    behaviors: behaviorsOf(system),
  };
  ps.warnOfRest();
  return emitter;
}
