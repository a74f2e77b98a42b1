// What all shapes share.
import { sampleOf } from './generators.js';
import type { Setting } from './setting.js';
import { float } from './text.js';

export interface Launch {
  /** It finds `place` at the origin and `heading` along Z. */
  code: string;
  /** The column that an unturned mesh is turned along. */
  facing?: 'position' | 'velocity';
}

/** A birth's share of its shape's arc. The core has worked out that of a loop. */
export function alongArc(shape: Setting): string {
  const spread = shape.number('spread');
  // A share that is a whole number of spreads must not fall below that by rounding.
  const snapped = (share: string): string =>
    spread > 1e-12 ? `floor(${share} / ${float(spread)} * (1.0 + 2e-7)) * ${float(spread)}` : share;
  const mode = shape.word('mode');
  if (mode === 'random') return `(${snapped(sampleOf('shape.arc'))})`;
  if (mode !== 'burst') return 'births.swept';
  return `select(births.swept, ${snapped('f32(birthNumber) / births.burst')}, births.burst > 0.0)`;
}
