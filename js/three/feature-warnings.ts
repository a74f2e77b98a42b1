import { ClampToEdgeWrapping } from 'three';
import type { TextureLayout } from '../core/index.js';
import { FEATURE_KEYS } from '../shared/shading-keys.js';
import type { Look } from './look.js';

/** Warns of each key of the materials page that cannot take effect in this look. */
export function warnOfIdleFeatures(look: Look): void {
  const { spec, kind, material } = look;
  const { uv, uvDistortion, colorRamp, dissolve, refraction, sixWay } = spec;
  const warn = (key: string, isIdle: unknown, reason: string): void => look.warnOfNoEffect(isIdle ? [key] : [], reason);
  if (kind === 'custom') {
    const given = [...FEATURE_KEYS, 'minParticleSize' as const, 'maxParticleSize' as const].filter((key) => spec[key]);
    return look.warnOfNoEffect(given, 'your own shader is used as it is');
  }
  const needsMap = 'give it a map';
  warn('refraction', refraction && !look.refracts, 'use an unlit material');
  warn('sixWay', sixWay && !look.sixWayMaps, 'give it both maps, lit, and an unlit material');
  warn('uv', uv && look.isRound, 'give the material a map');
  warn('uvDistortion', uvDistortion && !uvDistortion.map, needsMap);
  warn('colorRamp', colorRamp && !colorRamp.map && !colorRamp.color, `${needsMap} or a color`);
  const layouts = { uv, uvDistortion, dissolve, refraction };
  for (const [key, layout] of Object.entries<(TextureLayout & { map?: object | string }) | undefined>(layouts)) {
    const map = key === 'uv' ? (material.map ?? material.alphaMap) : look.texture(layout?.map);
    const isClamped = (wrap: number, axis: number): boolean =>
      wrap === ClampToEdgeWrapping &&
      (layout!.randomOffset || layout!.tiling[axis] > 1 || (layout!.clock === 'play' && layout!.scroll[axis] !== 0));
    const reason = "set its texture's wrapS and wrapT to RepeatWrapping";
    warn(`repeating in ${key}`, layout && map && [map.wrapS, map.wrapT].some(isClamped), reason);
  }
}
