// How particles are drawn: the render mode with its settings, and how a sprite stands on its place.
import type { Json } from '../shared/json.js';
import { isUnitQuad } from './geometry.js';
import type { Part } from './part.js';
import { mirror } from './space.js';
import type { System } from './system.js';
import { atStart, times } from './values.js';

/** The layers that a Babylon camera sees unless it is told otherwise. */
const USUAL_LAYERS = 0x0fffffff;
/** What one rendering group counts for, in render order. */
const GROUP_ORDER = 10_000;
const TRAIL_KEYS = [
  'followLocalOrigin',
  'uvFromHead',
  'colorFromParticle',
  'dieWithParticle',
  'recordWorldSpace',
  'tessellation',
  'curveTension',
  'textureMode',
  'textureScale',
  'minVertexDistance',
];

function trail(settings: Part, { pace }: System): Json {
  return {
    textureMode: 'stretch',
    ...settings.pick(...TRAIL_KEYS),
    startLength: times(settings.any('startLength') ?? 30, 1 / pace),
    lifetime: Math.max(settings.number('lifetime', 0), 0) / pace,
    ...(settings.any('sideAxis') !== undefined && { sideAxis: mirror(settings.numbers('sideAxis', [1, 0, 0])) }),
  };
}

interface Stretch {
  keys: Json;
  /** -1 if the quad reaches out on the side to which the speed factor alone would not. */
  sense: number;
}

function stretch(settings: Part, system: System): Stretch {
  const speedFactor = settings.number('speedFactor', system.ps.number('speedFactor', 0)) / system.pace;
  // A negative speed factor turns the whole length round here, but only its own part of it in babylon.quarks.
  const lengthFactor = settings.number('lengthFactor', 2) * (speedFactor < 0 ? -1 : 1) + 0;
  const followsPath = system.behaviorsOf('VelocityOverLife', 'OrbitOverLife').length > 0;
  const keys = { speedFactor, lengthFactor, absoluteSpeed: speedFactor !== 0, ...(followsPath && { followsPath }) };
  return { keys, sense: lengthFactor < 0 ? -1 : 1 };
}

function sprite(settings: Part, system: System, isAligned: boolean): Json {
  const { ps, mode } = system;
  const flip = ps.numbers('flip', [0, 0]).map((chance) => Math.min(Math.max(chance, 0), 1));
  const pivot = ps.numbers('pivot', [0, 0, 0]);
  let rendererEmitterSettings: Json | undefined;
  let isUpsideDown = mode === 'horizontal';
  if (mode === 'stretched') {
    const { keys, sense } = stretch(settings, system);
    rendererEmitterSettings = { ...keys, ...(pivot[0] !== 0 && { headOffset: -pivot[0] * sense }) };
    pivot[0] = pivot[2] = 0;
    // Its width lies along a cross product, which the mirror reverses.
    isUpsideDown = sense > 0;
  }
  if (isAligned) pivot[2] = 0 - pivot[2];
  // A flip takes the pivot along here, and leaves it alone in babylon.quarks.
  flip.forEach((chance, axis) => {
    if (chance > 0.5) pivot[axis] = 0 - pivot[axis];
    if (chance % 1 && pivot[axis]) ps.warnOf('flip', 'some particles have their pivot mirrored too');
  });
  if (isUpsideDown) flip[1] = 1 - flip[1];
  return {
    rendererEmitterSettings,
    ...ps.pick('minParticleSize', 'maxParticleSize'),
    ...(flip.some(Boolean) && { flip }),
    ...(pivot.some(Boolean) && { pivot }),
  };
}

function modeKeys(system: System): Json {
  const { ps, mode } = system;
  const settings = ps.part('rendererEmitterSettings');
  const alignment = ps.choice('renderAlignment', ['simulation', 'view', 'world', 'local']);
  const isAligned = alignment !== 'simulation' && (mode === 'mesh' || (mode === 'billboard' && alignment !== 'view'));
  const alignsToDirection = ps.flag('alignToDirection');
  if (alignsToDirection && mode !== 'trail' && (mode !== 'mesh' || alignment === 'world')) {
    ps.warnOf('alignToDirection', mode === 'mesh' ? "the emitter's turn is left out" : 'only meshes are turned by it');
  }
  // Each mode passes over the others' keys.
  ps.pick('pivot', 'flip', 'minParticleSize', 'maxParticleSize', 'speedFactor');
  settings.pick(...TRAIL_KEYS, 'startLength', 'lifetime', 'sideAxis', 'speedFactor', 'lengthFactor');
  const aligned = isAligned && { renderAlignment: alignment };
  if (mode === 'trail') return { rendererEmitterSettings: trail(settings, system) };
  if (mode === 'mesh') {
    return { ...aligned, alignToDirection: alignsToDirection, ...(system.tumbles && { rotationAxis: 'emission' }) };
  }
  if (mode !== 'beam') return { ...aligned, ...sprite(settings, system, isAligned) };
  ps.warnOf('renderMode', 'a file holds no end for its beams, so they end at the emitter; set `to` with derive');
  return { rendererEmitterSettings: { fromSpace: 'particle', to: [0, 0, 0], segments: 1 } };
}

export function lookOf(system: System): Json {
  const { ps, mode, file, node } = system;
  const geometry = ps.any('instancingGeometry');
  const hasShape = geometry !== undefined && mode !== 'trail' && mode !== 'beam';
  const mesh = hasShape ? file.geometries.find(geometry, ps, 'is drawn as a quad') : undefined;
  const isMesh = mode === 'mesh';
  const uuid = typeof geometry === 'object' ? `geometry of ${node.uuid}` : String(geometry);
  const layers = ps.number('layers', USUAL_LAYERS);
  const group = ps.number('renderingGroupId', 0);
  if (group !== 0) ps.warnOf('renderingGroupId', 'it is drawn later, but still hidden by what is in front of it');
  const sortMode = ps.choice('sortMode', ['none', 'distance', 'oldestInFront', 'youngestInFront']);
  return {
    renderMode: mode,
    ...modeKeys(system),
    ...(mesh && (isMesh || !isUnitQuad(mesh)) && { instancingGeometry: file.geometries.draw(mesh, uuid) }),
    ...file.surfaces.ofSystem(ps, isMesh, isMesh && system.hasColor && mesh?.colors !== undefined),
    softFarFade: 1,
    ...ps.pick(
      'uTileCount',
      'vTileCount',
      'blendTiles',
      'softParticles',
      'softNearFade',
      'softFarFade',
      'sortingFudge',
    ),
    startTileIndex: atStart(ps.any('startTileIndex')),
    sortMode: sortMode === 'distance' ? 'none' : sortMode,
    renderOrder: ps.number('renderOrder', 0) + group * GROUP_ORDER,
    // What the usual camera sees there, the usual camera sees here.
    layers: layers === USUAL_LAYERS ? 1 : (layers | Number((layers & USUAL_LAYERS) !== 0)) >>> 0,
    visible: node.isEnabled,
  };
}
