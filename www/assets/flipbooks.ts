// Animations. Each takes a frame's time, from 0 to 1, and gives that frame's painter.
import { MathUtils } from 'three';
import { hash } from '../kit/noise';
import { type Painter, edgeFade } from '../kit/paint';
import { billows, cells, mist } from './patterns';

const { clamp, lerp, smoothstep } = MathUtils;
const { abs, cos, exp, max, min, sin, sqrt } = Math;

export type Animation = (time: number) => Painter;

/** The sRGB of a flame: black at a heat of 0, then red, orange and yellow, and near white at 1. */
const fireRed = (heat: number): number => smoothstep(heat, -0.08, 0.42);
const fireGreen = (heat: number): number => smoothstep(heat, 0.05, 1);
const fireBlue = (heat: number): number => 0.8 * smoothstep(heat, 0.5, 1.25);

/** It loops, since each pattern scrolls by a whole number of its lengths. */
export const fire: Animation = (time) => (x, y) => {
  const height = (y + 0.9) / 1.8;
  const sway = (mist(x * 0.16 + 0.3, y * 0.2 - time) - 0.5) * (0.12 + height * 0.75);
  const across = x + sway;
  const tongues = mist(across * 0.5, y * 0.22 - time + 0.4);
  const body = 1 - sqrt((across / (0.74 - height * 0.36)) ** 2 + ((y + 0.5) / (y > -0.5 ? 1.5 : 0.45)) ** 2);
  const heat = body * 1.25 + (tongues - 0.55) * (0.35 + height * 1.4);
  const alpha = smoothstep(heat, 0.04, 0.4) * edgeFade(max(abs(x), abs(y)), 0.85);
  return [alpha, fireRed(heat + 0.15), fireGreen(heat * 0.9 + 0.05), fireBlue(heat)];
};

/** The lumps on a ball of smoke with a radius of 1. They roll from its middle to its outline. */
function lumpsAt(x: number, y: number, time: number): number {
  const bulge = (0.27 - time * 0.09) * (1 + 0.22 * (x * x + y * y));
  const stir = (mist(x * 0.2 + time * 0.15, y * 0.2 - time * 0.2) - 0.5) * (0.03 + time * 0.09);
  return billows(x * bulge + 0.62 + stir, y * bulge + 0.3 - time * 0.1 - stir);
}

/** A puff that swells to `size` and wears away from `wearsFrom` on. `shade` colours it. */
function puff(
  time: number,
  size: number,
  wearsFrom: number,
  shade: (alpha: number, light: number, lumps: number, reach: number) => ReturnType<Painter>,
): Painter {
  const wear = smoothstep(time, wearsFrom, 1.15);
  return (x, y, radius) => {
    const reach = radius / size;
    if (reach > 1.25) return 0;
    const lumps = lumpsAt(x / size, y / size, time);
    const relief = lumps - lumpsAt(x / size - 0.035, y / size + 0.06, time);
    const rags = mist(x * 0.35 + 0.1, y * 0.35 - time * 0.15);
    const thickness = min(1 - reach + (lumps - 0.72) * 0.75, 0.55) - wear * (1.25 - rags * 1.1);
    const alpha = smoothstep(thickness, 0, 0.1 + time * 0.4) * edgeFade(radius, 0.88) * edgeFade(time, 0.75);
    return shade(alpha, clamp(0.2 + lumps * 0.55 + relief * 1.7 + (y / size) * 0.2, 0, 1), lumps, reach);
  };
}

export const smoke: Animation = (time) =>
  puff(time, lerp(0.92, 0.4, exp(-time * 3.5)), 0.15, (alpha, light) => [
    alpha,
    lerp(0.25 + light * 0.85, 0.8, time * 0.6),
  ]);

export const explosion: Animation = (time) =>
  puff(time, lerp(0.9, 0.22, exp(-time * 7)), 0.45, (alpha, light, lumps, reach) => {
    // The outside cools first, and the fire shows longest in the folds.
    const fresh = exp(-time * 6);
    const folds = lerp(0.85 - lumps, light - 0.6, fresh);
    const heat = max(0, 1.25 - time * 1.9 - reach * reach * 0.55 + folds * 1.25);
    const soot = (0.08 + light * (0.25 + time * 0.3)) * (1 - min(1, heat * 1.5));
    return [
      alpha,
      soot + fireRed(heat) * min(1, heat * 8),
      soot * 0.95 + fireGreen(heat),
      soot * 0.92 + fireBlue(heat),
    ];
  });

interface Point {
  x: number;
  y: number;
}

/** Halves a line again and again, and moves each new point aside. */
function zigzag(from: Point, to: Point, seed: number, halvings: number): Point[] {
  if (halvings === 0) return [from];
  const aside = (hash(seed, halvings) - 0.5) * 0.5;
  const middle = { x: (from.x + to.x) / 2 + (to.y - from.y) * aside, y: (from.y + to.y) / 2 - (to.x - from.x) * aside };
  return [...zigzag(from, middle, seed * 2, halvings - 1), ...zigzag(middle, to, seed * 2 + 1, halvings - 1)];
}

function distanceToLine(points: Point[], x: number, y: number): number {
  let nearest = Infinity;
  for (let index = 1; index < points.length; index++) {
    const from = points[index - 1];
    const alongX = points[index].x - from.x;
    const alongY = points[index].y - from.y;
    const share = clamp(((x - from.x) * alongX + (y - from.y) * alongY) / (alongX * alongX + alongY * alongY), 0, 1);
    nearest = min(nearest, (x - from.x - alongX * share) ** 2 + (y - from.y - alongY * share) ** 2);
  }
  return sqrt(nearest);
}

/** Each frame is another bolt from top to bottom, so any order will do. */
export const lightning: Animation = (time) => {
  const seed = Math.round(time * 997);
  const trunk = zigzag({ x: 0, y: 0.95 }, { x: 0, y: -1 }, seed, 5);
  const forks = [6, 13, 19].map((root, fork) => {
    const from = trunk[root];
    const side = ((seed + fork) % 2 ? 1 : -1) * (0.25 + hash(seed, root) * 0.35);
    return { from, points: zigzag(from, { x: from.x + side, y: from.y - 0.6 }, seed + root, 3) };
  });
  return (x, y) => {
    const distance = distanceToLine(trunk, x, y);
    let light = exp(-distance * 60) * 1.9 + exp(-distance * 9) * 0.3;
    for (const { from, points } of forks) {
      const below = from.y - y;
      if (below > -0.1 && below < 0.6) light += exp(-distanceToLine(points, x, y) * 70) * min(1, 1.2 - below * 2);
    }
    return light * edgeFade(max(abs(x), abs(y)), 0.85);
  };
};

/** Seen from the side: a fan of water rises from near the bottom edge, tears, and falls as drops. */
export const splash: Animation = (time) => {
  const [floor, rise, fall] = [-0.82, 1 - exp(-time * 4.5 - 0.2), time * time * 0.95];
  const drops = Array.from({ length: 36 }, (_, drop) => {
    const angle = (hash(drop, 1) - 0.5) * 1.5;
    const reach = rise * lerp(0.9, 1.85, hash(drop, 2)) * cos(angle);
    const size = lerp(0.018, 0.045, hash(drop, 3) ** 2) * min(1, time * 6) * (1 - time * 0.5);
    return { x: sin(angle) * reach * (0.8 + time * 0.3), y: floor + cos(angle) * reach - fall, size };
  });
  return (x, y) => {
    // Where this water would be, had it not fallen.
    const lifted = y - floor + 0.18 + fall * 0.8;
    const angle = Math.atan2(x, lifted);
    const jets = mist(angle * 0.55, 0.21) ** 1.5;
    const reach = sqrt(x * x + lifted * lifted) / (0.2 + rise * (0.55 + jets * 1.4) * max(0, cos(angle)));
    const holes = cells(angle * 0.45, reach * 0.35) + 0.4 * (mist(x, y) - 0.5);
    const sheet =
      edgeFade(reach, 0.93) * edgeFade(abs(angle) / 0.85, 0.85) * smoothstep(0.95 - time * 1.35 - holes, 0, 0.12);
    const foam = mist(angle * 1.3, reach * 0.15) * 0.6 + reach ** 4 * 0.5;
    let alpha = sheet * (0.25 + foam);
    for (const drop of drops) {
      if (abs(x - drop.x) > drop.size) continue;
      alpha = max(alpha, edgeFade(sqrt((x - drop.x) ** 2 + ((y - drop.y) * 0.75) ** 2) / (drop.size + 1e-6), 0.5));
    }
    const fade = smoothstep(y, floor - 0.08, floor + 0.1) * edgeFade(time, 0.7) * edgeFade(max(abs(x), abs(y)), 0.9);
    return [alpha * fade, 0.8 + 0.2 * alpha];
  };
};
