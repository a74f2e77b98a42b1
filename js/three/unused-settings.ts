import {
  ClampToEdgeWrapping,
  Material,
  type MeshBasicMaterial,
  type MeshStandardMaterial,
  ObjectSpaceNormalMap,
  type Texture,
} from 'three';
import type { Effect, EmitterLook } from '../core/index.js';
import { blankMaterial, kindOf, settingText, settingsOf, unlitSettingsOf } from './settings.js';

/** The names of the callbacks that the user has given a material. */
export function hooksOf(material: Material): string[] {
  return (['onBeforeCompile', 'onBeforeRender'] as const).filter((hook) => material[hook] !== Material.prototype[hook]);
}

export function nameOf(effect: Effect, spec: EmitterLook): string {
  return `"${spec.name || effect.looks.indexOf(spec)}"`;
}

export function warnOfNoEffect(effect: Effect, spec: EmitterLook, keys: string[], reason: string): void {
  if (keys.length > 0) effect.addWarning(`${nameOf(effect, spec)} is drawn without ${keys.join(', ')}: ${reason}`);
}

/** The settings by which a material's `map` is moved. */
function movesOf(map?: Texture | null): string[] {
  if (!map) return [];
  const moves = {
    repeat: map.repeat.x !== 1 || map.repeat.y !== 1,
    offset: map.offset.length() > 0,
    rotation: map.rotation !== 0,
    matrix: !map.matrixAutoUpdate,
  };
  return Object.entries(moves).flatMap(([key, isSet]) => (isSet ? `map.${key}` : []));
}

/** Warns of each setting that is not at its default, and that this emitter's look does not take. */
export function warnOfUnused(effect: Effect, spec: EmitterLook, material: MeshBasicMaterial): void {
  const warn = (keys: string[], reason: string): void => warnOfNoEffect(effect, spec, keys, reason);
  const kind = kindOf(material, spec);
  if (spec.repeatsTexture && material.map?.wrapS === ClampToEdgeWrapping) {
    warn(['repeating its map'], "set the texture's wrapS to RepeatWrapping");
  }
  if (kind !== 'unlit') {
    const asked = (['softParticles', 'colorAsAlpha'] as const).filter((key) => spec[key]);
    warn(asked, 'use an unlit material');
    const { normalMapType } = material as Material as MeshStandardMaterial;
    if (normalMapType === ObjectSpaceNormalMap) warn(['turning its normalMap'], 'use one in tangent space');
    return;
  }

  const basic = blankMaterial();
  const usual = material.isMeshBasicMaterial ? basic : new (material.constructor as typeof Material)();
  const taken = unlitSettingsOf(material, spec);
  // These two are off under rawColor, so turning them off loses nothing.
  if (spec.rawColor) taken.push('fog', material.transparent ? 'depthWrite' : '');
  const unused = settingsOf(usual).filter(
    (key) => !taken.includes(key) && settingText(material, key) !== settingText(usual, key),
  );
  const unlessRaw = spec.rawColor ? unlitSettingsOf(material, { ...spec, rawColor: false }) : [];
  const prefixed = (keys: string[]): string[] => keys.map((key) => `material.${key}`);
  warn(
    prefixed(unused.filter((key) => !unlessRaw.includes(key))),
    `a ${material.type} is drawn as a MeshBasicMaterial here`,
  );
  if (!spec.rawColor) return;

  warn(
    prefixed([...unused.filter((key) => unlessRaw.includes(key)), ...movesOf(material.map), ...hooksOf(material)]),
    'three.quarks ignores that too; set rawColor to false to use it',
  );
}
