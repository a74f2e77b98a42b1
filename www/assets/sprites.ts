// Single pictures. They are white or grey, so that a particle's colour tints them.
import { MathUtils } from 'three';
import { hash } from '../kit/noise';
import { type Painter, edgeFade } from '../kit/paint';
import { billows, mist } from './patterns';

const { clamp, euclideanModulo, lerp, smoothstep } = MathUtils;
const { abs, atan2, cos, exp, hypot, max, min, sin, sqrt, PI, SQRT1_2 } = Math;

/** The alpha of a sharp outline, at a depth that is positive within it. */
const inside = (depth: number): number => smoothstep(depth, -0.012, 0.012);
const bell = (distance: number, width: number): number => exp(-((distance / width) ** 2));
/** The angle in laps, from 0 to 1. */
const lap = (x: number, y: number): number => atan2(y, x) / (2 * PI) + 0.5;
/** The angle from the nearest of `count` spokes, of which one points up. */
const offSpoke = (x: number, y: number, count: number): number =>
  abs(euclideanModulo(atan2(x, y) + PI / count, (2 * PI) / count) - PI / count);

export const orb: Painter = (_x, _y, radius) => (bell(radius, 0.17) + 0.5 * exp(-radius * 3.5)) * edgeFade(radius, 0.2);

export const disc: Painter = (_x, _y, radius) => inside(0.92 - radius);

export const bokeh: Painter = (x, y, radius) => {
  const reach = radius * lerp(1, cos(offSpoke(x, y, 6)), 0.8);
  return (0.45 + 0.4 * smoothstep(reach, 0.5, 0.82)) * (1 - smoothstep(reach, 0.78, 0.85));
};

export const sparkle: Painter = (x, y, radius) => {
  const reach = sqrt(abs(x)) + sqrt(abs(y));
  return (1 - smoothstep(reach, 0.72, 1.02) + 0.35 * bell(radius, 0.4)) * edgeFade(radius, 0.7);
};

export const flare: Painter = (x, y, radius) => {
  const streak = exp(-abs(y) * (22 + 50 * abs(x))) * (1 - abs(x));
  const rays = exp(-radius * sin(offSpoke(x, y, 6)) * 60) * exp(-radius * 4.5) * 0.7;
  const halo = bell(radius - 0.5, 0.035) * 0.07;
  return (exp(-radius * 7) * 1.6 + streak + rays + halo) * edgeFade(radius, 0.7);
};

export const rays: Painter = (x, y, radius) => {
  const length = 0.2 + 0.95 * mist(lap(x, y) * 4, 0.3) ** 1.5;
  return (max(0, 1 - radius / length) ** 1.5 * 1.3 + bell(radius, 0.2)) * edgeFade(radius, 0.6);
};

export const impact: Painter = (x, y, radius) => {
  const spikes = 11;
  const along = lap(x, y) * spikes;
  const length = lerp(0.5, 0.98, hash(Math.floor(along) % spikes, 5));
  const outline = lerp(0.24, length, (1 - abs((along % 1) * 2 - 1)) ** 2.2);
  return (1 - smoothstep(radius / outline, 0.75, 1.05) + 0.3 * bell(radius, 0.5)) * edgeFade(radius, 0.8);
};

export const muzzle: Painter = (x, y, radius) => {
  const petals = 0.3 + 0.68 * (1 - offSpoke(x, y, 5) / (PI / 5)) ** 1.6;
  const fray = mist(lap(x, y) * 3, radius * 0.35);
  return smoothstep(1 - radius / petals + (fray - 0.5) * 0.9 * min(1, radius * 3), -0.15, 0.8) * edgeFade(radius, 0.8);
};

export const spark: Painter = (x, y) => {
  const width = max(1e-3, 1 - x * x);
  return (bell(y, 0.16 * width) + 0.3 * bell(y, 0.45 * width)) * width;
};

/** Its head is on the left, where that of a stretched particle is. */
export const streak: Painter = (x, y) => {
  const tail = (1 - x) / 2;
  const width = 0.03 + 0.2 * tail;
  const distance = hypot(min(0, x + 0.55), y);
  return (
    (1.5 * bell(distance, width * 0.7) + 0.4 * bell(distance, width * 1.6)) * tail ** 1.3 * smoothstep(x, -1, -0.8)
  );
};

export const halo: Painter = (_x, _y, radius) =>
  (bell(radius - 0.78, 0.022) + 0.4 * exp(-abs(radius - 0.78) * 14)) * edgeFade(radius, 0.85);

export const shockwave: Painter = (x, y, radius) => {
  const behind = 0.9 + (mist(lap(x, y) * 2, 0.6) - 0.5) * 0.02 - radius;
  const streaks = mist(lap(x, y) * 6, radius * 0.25);
  return (
    smoothstep(behind, -0.02, 0.02) *
    (0.8 * exp(-behind * 22) + streaks ** 2 * 1.4 * exp(-behind * 9)) *
    smoothstep(radius, 0.2, 0.6)
  );
};

export const swirl: Painter = (x, y, radius) => {
  const turn = lap(x, y) + radius * 0.75;
  const arms = (0.5 + 0.5 * cos(turn * 6 * PI)) ** 2 * (0.2 + 1.4 * mist(turn * 3, radius * 0.3));
  return (arms * smoothstep(radius, 0, 0.25) + bell(radius, 0.2)) * edgeFade(radius, 0.3);
};

/** The distance to the strokes of a made-up letter, which fills -1 to 1. */
function glyph(letter: number, x: number, y: number): number {
  const strokes = [abs(x), abs(y - 0.9), abs(y), abs(x - y) * 0.7, abs(x + y) * 0.7, abs(hypot(x, y + 0.3) - 0.6)];
  const chosen = strokes.filter((_, stroke) => stroke === letter % 5 || hash(letter, stroke) < 0.3);
  return max(min(...chosen), abs(x) - 0.75, abs(y) - 1);
}

export const runes: Painter = (x, y, radius) => {
  const letters = 24;
  const along = lap(x, y) * letters;
  const isLettered = radius > 0.72 && radius < 0.9;
  const distance = min(
    abs(radius - 0.94) - 0.005,
    abs(radius - 0.9),
    abs(radius - 0.72),
    abs(radius - 0.51),
    abs(radius - 0.16),
    abs(max(abs(x), abs(y)) - 0.51),
    abs((abs(x) + abs(y)) * SQRT1_2 - 0.51),
    abs(hypot(radius * cos(offSpoke(x, y, 4)) - 0.335, radius * sin(offSpoke(x, y, 4))) - 0.175),
    isLettered ? glyph(Math.floor(along), ((along % 1) - 0.5) * 4, (radius - 0.81) / 0.052) * 0.052 : 1,
  );
  return (bell(max(0, distance), 0.008) + 0.2 * exp(-distance * 35)) * edgeFade(radius, 0.95);
};

export const slash: Painter = (x, y, radius) => {
  const along = atan2(x, y) / (PI * 1.3) + 0.5;
  if (along <= 0 || along >= 1) return 0;
  const width = 0.42 * sin(PI * along ** 1.7);
  const depth = 0.92 - radius;
  const grain = 0.35 + 1.1 * mist(along * 0.12, radius * 2.2);
  const body = max(0, 1 - depth / width) ** 1.4 * grain + bell(depth, width * 0.14);
  return inside(depth) * body * smoothstep(along, 0, 0.4);
};

export const claws: Painter = (x, y, radius) => {
  const [along, across] = [(x + y) * SQRT1_2, (y - x) * SQRT1_2];
  const cuts = [-0.3, 0, 0.3].map((offset) => {
    const taper = max(1e-3, 1 - (along / (0.92 - abs(offset) * 0.6)) ** 2);
    const distance = abs(across - offset + along * along * 0.22 - 0.06);
    return (inside(0.06 * taper - distance) + 0.35 * exp(-distance * 16)) * min(1, taper * 3);
  });
  return max(...cuts) * edgeFade(radius, 0.85);
};

export const bubble: Painter = (x, y, radius) => {
  const film = 0.05 + 0.75 * (radius / 0.92) ** 9;
  const highlight = 1 - smoothstep(hypot((x + y) * 0.6, y - x - 0.85), 0.08, 0.17);
  const bounce = bell(radius - 0.72, 0.05) * smoothstep(x - y, 0.7, 1.05) * 0.5;
  return inside(0.92 - radius) * (film + highlight + bounce);
};

export const drop: Painter = (x, y) => {
  const height = clamp(y / 0.92, -1, 1);
  const width = 0.42 * sqrt(1 - height * height) * (1 - height);
  const highlight = bell(hypot(x + 0.22, (y + 0.35) * 0.55), 0.1);
  const edge = smoothstep(abs(x) / (width + 1e-3), 0.3, 1);
  return [inside(min(width - abs(x), 0.91 - abs(y))) * (0.6 + 0.35 * edge + highlight), 0.7 + 0.15 * edge + highlight];
};

export const leaf: Painter = (x, y) => {
  const across = x - 0.08 * sin(y * 2.2);
  const along = clamp((y + 0.68) / 1.62, 0, 1);
  const teeth = 0.025 * euclideanModulo(along * 11, 1);
  const blade = (0.5 + teeth) * sin(PI * along ** 0.72) ** 1.15 - abs(across) - 0.012;
  const stem = min(0.022 - abs(across), y + 0.94, -y);
  const rib = abs(euclideanModulo((y - abs(across) * 1.1) * 4, 1) - 0.5) / 4;
  const veins = max(bell(across, 0.022), 0.6 * bell(rib, 0.014));
  const shade = (across > 0 ? 0.56 : 0.72) + 0.25 * (mist(x * 0.4, y * 0.4) - 0.5) + rib * 0.6;
  return [inside(max(blade, stem)), lerp(shade, 1, veins)];
};

export const petal: Painter = (x, y) => {
  const height = clamp(y / 0.92, -1, 1);
  const width = 0.58 * sqrt(1 - height * height) * (1 + height * 0.45);
  const notch = 0.68 + abs(x) * 1.2 - y;
  const grain = mist((x / (y + 1.2)) * 0.9, y * 0.04);
  return [inside(min(width - abs(x), notch * 0.6, 0.91 + y)), 0.72 + 0.2 * height + 0.2 * grain];
};

/** A convex outline, given clockwise, with a facet from each edge to a peak near the middle. */
function faceted(corners: [number, number][], grain: number): Painter {
  const edges = corners.map(([fromX, fromY], index) => {
    const [toX, toY] = corners[(index + 1) % corners.length];
    const length = hypot(toX - fromX, toY - fromY);
    const [outX, outY] = [(fromY - toY) / length, (toX - fromX) / length];
    return { outX, outY, reach: outX * fromX + outY * fromY };
  });
  return (x, y) => {
    const depths = edges.map(({ outX, outY, reach }) => reach - outX * x - outY * y);
    const depth = min(...depths);
    const { outX, outY } = edges[depths.indexOf(depth)];
    const light = depth > 0.3 ? 0.75 : 0.62 + 0.36 * (outY * 0.6 - outX * 0.8);
    return [
      inside(depth),
      light + 0.3 * bell(depth, 0.03) * (1 - grain) + (mist(x * 0.7, y * 0.7) - 0.5) * grain * 0.6,
    ];
  };
}

// prettier-ignore
export const shard = faceted([[0.08, 0.95], [0.36, -0.25], [-0.04, -0.92], [-0.32, -0.05]], 0.2);

// prettier-ignore
export const rock = faceted([[-0.25, 0.82], [0.45, 0.68], [0.86, 0.02], [0.5, -0.7], [-0.3, -0.8], [-0.82, -0.3], [-0.76, 0.36]], 1);

export const square: Painter = (x, y) => inside(0.9 - max(abs(x), abs(y)));

export const plus: Painter = (x, y, radius) => {
  const [long, short] = [max(abs(x), abs(y)), min(abs(x), abs(y))];
  const distance = hypot(max(0, long - 0.45), max(0, short - 0.08)) - 0.09;
  return max(inside(-distance), 0.4 * exp(-distance * 7)) * edgeFade(radius, 0.65);
};

export const heart: Painter = (x, y) => {
  const [toLeft, toRight] = [(y + 0.85 - abs(x)) * SQRT1_2, (y + 0.85 + abs(x)) * SQRT1_2];
  const lobe = 0.52 - hypot(max(0, toRight - 1.04), toLeft - 0.52);
  return [inside(lobe), 0.78 + 0.1 * y + 0.4 * bell(hypot(x + 0.45, y - 0.42), 0.16)];
};

export const cloud: Painter = (x, y, radius) => {
  const lumps = billows(x * 0.3 + 0.2, y * 0.3);
  const relief = lumps - billows(x * 0.3 + 0.19, y * 0.3 + 0.018);
  const alpha = smoothstep(0.8 - radius + (lumps - 0.7) * 0.6, 0, 0.22) * edgeFade(radius, 0.85);
  return [alpha, 0.35 + lumps * 0.45 + relief * 1.6 + y * 0.22];
};

export const wisp: Painter = (x, y, radius) => {
  const curl = (mist(x * 0.08 + 0.3, y * 0.08) - 0.5) * 0.35;
  const strands = 1 - abs(mist(x * 0.17 + curl, y * 0.17 + 0.5 - curl) * 2 - 1);
  return (0.15 + strands ** 3 * 0.8) * edgeFade(radius + curl, 0.2) * edgeFade(radius, 0.6);
};

export const scorch: Painter = (x, y, radius) => {
  const reach = 0.45 + 0.5 * mist(lap(x, y) * 3, radius * 0.1) + 0.3 * (mist(x * 0.8, y * 0.8) - 0.5);
  return (1 - smoothstep(radius / reach, 0.35, 1.1)) * edgeFade(radius, 0.8);
};
