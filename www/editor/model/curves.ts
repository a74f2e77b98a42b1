// A stored curve is cubic pieces. An artist edits keys with a slope on each side.
import { Bezier, PiecewiseBezier } from 'emberwake';
import { rounded, tidy } from './json';
import { type Piece, piece } from './values';

const TRACE_STEPS = 96;
/** Half the stretch of time over which a slope is measured. */
const NEAR = 0.002;

export interface CurveKey {
  t: number;
  value: number;
  /** How far the piece before it ends from its value, which is 0 unless the curve jumps here. */
  jump: number;
  slopeIn: number;
  slopeOut: number;
}

export function keysOf(pieces: Piece[]): CurveKey[] {
  const all = pieces.length > 0 ? pieces : [piece(0, 0, 0, 0, 0)];
  const startOf = (place: number): number => all[place]?.start ?? 1;
  const slope = (place: number, rise: number): number => (3 * rise) / (startOf(place + 1) - startOf(place) || 1);
  return Array.from({ length: all.length + 1 }, (_, place) => {
    const before = all[place - 1]?.function;
    const after = all[place]?.function;
    const value = after?.p0 ?? before.p3;
    const slopeIn = before && slope(place - 1, before.p3 - before.p2);
    const slopeOut = after && slope(place, after.p1 - after.p0);
    return {
      t: startOf(place),
      value,
      jump: (before?.p3 ?? value) - value,
      slopeIn: slopeIn ?? slopeOut,
      slopeOut: slopeOut ?? slopeIn,
    };
  });
}

export function piecesOf(keys: CurveKey[]): Piece[] {
  const short = (value: number): number => Number(value.toFixed(8)) + 0;
  return keys.slice(1).map((to, place) => {
    const from = keys[place];
    const third = (to.t - from.t) / 3;
    const end = to.value + to.jump;
    return piece(
      from.t,
      from.value,
      short(from.value + from.slopeOut * third),
      short(end - to.slopeIn * third),
      short(end),
    );
  });
}

/** The engine's own generator, so that what is drawn is what plays. */
function samplerOf(pieces: Piece[]): (t: number) => number {
  const curve = new PiecewiseBezier(
    pieces.map(({ start, function: { p0, p1, p2, p3 } }) => [new Bezier(p0, p1, p2, p3), start]),
  );
  return (t) => curve.genValue([], t);
}

/** Its values at even steps from 0 to 1. */
export function trace(pieces: Piece[]): number[] {
  const sample = samplerOf(pieces);
  return Array.from({ length: TRACE_STEPS + 1 }, (_, step) => sample(step / TRACE_STEPS));
}

export function scaledKey({ t, value, jump, slopeIn, slopeOut }: CurveKey, factor: number): CurveKey {
  const scaled = (part: number): number => tidy(part * factor, 6);
  return { t, value: scaled(value), jump: scaled(jump), slopeIn: scaled(slopeIn), slopeOut: scaled(slopeOut) };
}

/** A key on the curve as it is. */
export function keyAt(pieces: Piece[], t: number): CurveKey {
  const sample = samplerOf(pieces);
  const slope = rounded((sample(t + NEAR) - sample(t - NEAR)) / (2 * NEAR));
  return { t, value: rounded(sample(t)), jump: 0, slopeIn: slope, slopeOut: slope };
}

const PRESETS: Record<string, [t: number, value: number, slope: number][]> = {
  Flat: [
    [0, 1, 0],
    [1, 1, 0],
  ],
  Rise: [
    [0, 0, 1],
    [1, 1, 1],
  ],
  Fall: [
    [0, 1, -1],
    [1, 0, -1],
  ],
  'Ease in': [
    [0, 0, 0],
    [1, 1, 2.5],
  ],
  'Ease out': [
    [0, 0, 3],
    [1, 1, 0],
  ],
  'Hold and fall': [
    [0, 1, 0],
    [1, 0, -3],
  ],
  Bell: [
    [0, 0, 0],
    [0.5, 1, 0],
    [1, 0, 0],
  ],
  Pop: [
    [0, 0, 12],
    [0.2, 1, 0],
    [1, 0, -1.2],
  ],
};

export const CURVE_PRESETS = Object.keys(PRESETS);

export function presetCurve(name: string, peak: number): Piece[] {
  return piecesOf(
    PRESETS[name].map(([t, value, slope]) => ({
      t,
      value: value * peak,
      jump: 0,
      slopeIn: slope * peak,
      slopeOut: slope * peak,
    })),
  );
}
