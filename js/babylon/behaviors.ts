// The list of behaviours, and those of them that change a particle's looks or start a sub-emitter.
import type { Json } from '../shared/json.js';
import { MOTIONS, type Translation } from './motion.js';
import type { Part } from './part.js';
import type { System } from './system.js';
import { angleAboutZ, atStart, isZero, mirrorRotation, times } from './values.js';

const MAX_BEHAVIORS = 64;

function bySpeed(behavior: Part, system: System): Json {
  if (system.behaviorsOf('SpeedOverLife').length > 0) behavior.warn('reads the speed without what SpeedOverLife does');
  return { speedRange: times(behavior.any('speedRange') ?? [0, 1], system.pace), speedSource: 'current' };
}

const RotationOverLife = (rotation: Part, { spin, pace }: System): Json => ({
  ...rotation.pick('dynamic'),
  angularVelocity: times(angleAboutZ(rotation.any('angularVelocity') ?? 0), spin * pace),
});

/** Adding to Euler angles is a plain turn if only the innermost angle that is not 0 changes. */
function isPlainTurn(rates: Json, start: unknown): boolean {
  const { type, eulerOrder = rates.eulerOrder ?? 'XYZ', ...angles } = { ...(start as Json) };
  const order = [...String(eulerOrder)].map((axis) => `angle${axis}`);
  const changing = order.filter((angle) => !isZero(rates[angle]));
  if (changing.length !== 1) return changing.length === 0;
  const inner = order.slice(order.indexOf(changing[0]) + 1);
  return type === 'Euler' ? inner.every((angle) => isZero(angles[angle])) : type !== 'RandomQuat' && isZero(start);
}

const Rotation3DOverLife: Translation = (rotation, system) => {
  const addsAngles = rotation.choice('integration', ['turn', 'angles']) === 'angles';
  const rates = system.mode === 'mesh' && mirrorRotation(rotation.any('angularVelocity'));
  if (!rates) return { type: 'RotationOverLife', ...RotationOverLife(rotation, system) };
  if (addsAngles && !isPlainTurn(rates, system.ps.any('startRotation'))) {
    rotation.warnOf('integration', 'meshes turn about their own axes at those rates, and so tumble along other paths');
  }
  return { ...rotation.pick('dynamic'), angularVelocity: times(rates, system.pace) };
};

const FrameOverLife: Translation = (flipbook, { pace }) => {
  const fps = flipbook.any('fps');
  const timing = { fps: times(fps, pace), ...flipbook.pick('loop', 'random') };
  return {
    frame: 0,
    frameCount: 0,
    rowLength: 0,
    rowCount: 1,
    ...flipbook.pick('frame', 'cycles', 'frameCount', 'rowLength', 'rowCount', 'row', 'randomRow'),
    startFrame: atStart(flipbook.any('startFrame')),
    ...(!isZero(fps) && timing),
  };
};

const EmitSubParticleSystem: Translation = (link, { file, mode: renderMode }) => {
  const target = file.systems.get(link.text('subParticleSystem'));
  if (!target) return link.skip('subParticleSystem', 'no emitter has that uuid, so the sub-emitter was skipped');
  const mode = link.any('mode') === undefined ? 'frame' : link.choice('mode', ['death', 'birth', 'frame']);
  const keys = {
    ...link.pick('emitProbability', 'inherit'),
    subParticleSystem: target.node.uuid,
    mode,
    endWithParent: mode === 'birth',
    lookAlongVelocity: link.flag('useVelocityAsBasis') || renderMode === 'trail',
    lateBirths: false,
  };
  return target.node.isEnabled ? keys : undefined;
};

const ifColored =
  (translation: Translation): Translation =>
  (behavior, system) => {
    const keys = translation(behavior, system);
    return system.hasColor ? keys : undefined;
  };

const ifTrail =
  (translation: Translation): Translation =>
  (behavior, system) =>
    system.mode === 'trail'
      ? translation(behavior, system)
      : behavior.skip('type', 'only trails have it, so it was skipped');

const TRANSLATIONS: Record<string, Translation> = {
  ...MOTIONS,
  RotationOverLife,
  Rotation3DOverLife,
  FrameOverLife,
  EmitSubParticleSystem,
  RotationBySpeed: (rotation, system) => ({ ...RotationOverLife(rotation, system), ...bySpeed(rotation, system) }),
  SizeOverLife: (size) => size.pick('size'),
  SizeBySpeed: (size, system) => ({ ...size.pick('size'), ...bySpeed(size, system) }),
  ColorOverLife: ifColored((color) => color.pick('color')),
  ColorBySpeed: ifColored((color, system) => ({ ...color.pick('color'), ...bySpeed(color, system) })),
  ColorOverLength: ifTrail(
    ifColored((color, { ps }) => {
      const keys = color.pick('color');
      return (ps.any('rendererEmitterSettings') as Json | undefined)?.colorFromParticle ? undefined : keys;
    }),
  ),
  WidthOverLength: ifTrail((width) => {
    const absolute = width.flag('absolute', true);
    return { ...width.pick('width'), absolute, includesHead: !absolute };
  }),
};

export function behaviorsOf(system: System): Json[] {
  return system.ps.parts('behaviors', MAX_BEHAVIORS).flatMap((behavior) => {
    const type = String(behavior.any('type'));
    const keys = Object.hasOwn(TRANSLATIONS, type)
      ? TRANSLATIONS[type](behavior, system)
      : behavior.skip('type', 'that behaviour is unknown and was skipped');
    return keys ? [{ type, ...keys }] : [];
  });
}
