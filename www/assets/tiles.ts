// Pictures that repeat. Masks are opaque and repeat both ways; beams repeat along X, as a ribbon's texture does.
import { MathUtils } from 'three';
import { type Painter, edgeFade } from '../kit/paint';
import * as patterns from './patterns';

const { smoothstep } = MathUtils;
const { abs, exp, sin, PI } = Math;
const { mist } = patterns;

export const noise: Painter = (x, y) => [1, mist(x / 2, y / 2)];

export const billows: Painter = (x, y) => [1, patterns.billows(x / 2, y / 2) ** 2];

export const cells: Painter = (x, y) => [1, patterns.cells(x / 2, y / 2) ** 0.7];

export const fibres: Painter = (x, y) => [1, (mist(x / 2, y * 2) + mist(x / 2 + 0.4, y * 3.5)) * 0.8 - 0.3];

/** Red and green are a shift along X and Y, where a half is none. */
export const distortion: Painter = (x, y) => [1, mist(x / 2, y / 2), mist(y / 2 + 0.37, x / 2 + 0.61), 0.5];

export const caustics: Painter = (x, y) => {
  const wall = patterns.cells(x / 2 + 0.02 * sin(y * 4 * PI), y / 2 + 0.02 * sin(x * 3 * PI));
  return exp(-wall * 11) * (0.4 + mist(x / 2, y / 2));
};

export const beam: Painter = (_x, y) => (exp(-60 * y * y) + 0.45 * exp(-abs(y) * 3)) * edgeFade(abs(y), 0.3);

export const energyBeam: Painter = (x, y) => {
  const strand = (turns: number, phase: number): number => {
    const angle = x * PI * turns + phase;
    return exp(-abs(y - 0.45 * sin(angle)) * 22) * (0.55 + 0.35 * Math.cos(angle));
  };
  const haze = exp(-5 * y * y) * mist(x / 2, y * 0.9) ** 2;
  return (exp(-110 * y * y) + strand(1, 0) + strand(1, PI) + 0.6 * strand(2, 1) + haze) * edgeFade(abs(y), 0.5);
};

export const electricBeam: Painter = (x, y) => {
  const arc = (line: number, sway: number): number => abs(y - (mist(x / 2, line) - 0.5) * sway);
  const main = exp(-arc(0.13, 1.2) * 30) * 1.7 + exp(-arc(0.13, 1.2) * 4) * 0.3;
  return (main + 0.7 * exp(-arc(0.47, 1.9) * 45) + 0.5 * exp(-arc(0.8, 2) * 50)) * edgeFade(abs(y), 0.6);
};

export const smokeTrail: Painter = (x, y) => {
  const density = mist(x / 2, y * 0.35);
  const alpha = smoothstep(0.8 - abs(y) + (density - 0.5) * 1.1, 0, 0.9) * edgeFade(abs(y), 0.7);
  return [alpha * (0.5 + 0.6 * mist(x / 2 + 0.5, y * 0.8)), 0.6 + density * 0.5];
};

export const windTrail: Painter = (x, y) => smoothstep(mist(x / 2, y * 2.5), 0.35, 0.85) * edgeFade(abs(y), 0.1);
