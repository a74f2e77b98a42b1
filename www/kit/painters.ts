// The sprites that the gallery and the editor's built-in textures have in common.
import { MathUtils } from 'three';
import { clouds } from './noise';
import { type Painter, edgeFade } from './paint';

const { clamp, smoothstep } = MathUtils;

export const glow: Painter = (_x, _y, radius) => Math.exp(-6 * radius * radius) * edgeFade(radius, 0.5);

export const star: Painter = (x, y, radius) => {
  const rays = Math.exp(-Math.abs(x) * 40) + Math.exp(-Math.abs(y) * 40);
  return (Math.exp(-radius * 8) * 1.5 + rays * 0.7) * edgeFade(radius, 0);
};

export const ring: Painter = (x, y, radius) => {
  const wave = Math.exp((radius - 0.9) * 14) * edgeFade(radius, 0.88);
  return wave * (0.3 + clouds(x * 5, y * 5));
};

export const smoke: Painter = (x, y, radius) => {
  const density = clouds(x * 2.5 + 7, y * 2.5);
  // Brighter where the density falls off upward, as if lit from above.
  const relief = density - clouds(x * 2.5 + 7, y * 2.5 + 0.2);
  const alpha = smoothstep(1 - radius + (density - 0.5) * 0.9, 0.05, 0.7) * edgeFade(radius, 0.75);
  return [alpha, clamp(0.3 + density * 0.75 + relief * 1.2, 0, 1)];
};

export const flame: Painter = (x, y) => {
  const sway = (clouds(x * 1.5 + 3, y * 1.8) - 0.5) * (y + 1.2) * 0.7;
  const body = 1 - Math.hypot((x + sway) / (0.52 - y * 0.3), y);
  return smoothstep(body, 0, 0.55) * smoothstep(clouds((x + sway) * 5, y * 1.6 + 9), 0.2, 0.75);
};

export const flake: Painter = (x, y, radius) => {
  const sector = Math.PI / 3;
  const angle = Math.abs(MathUtils.euclideanModulo(Math.atan2(y, x), sector) - sector / 2);
  const [along, across] = [radius * Math.cos(angle), radius * Math.sin(angle)];
  const twigs = [0.25, 0.48, 0.68].map((root) =>
    across < 0.36 - root * 0.32 ? Math.abs(along - root - across * 0.7) : 1,
  );
  return (1 - smoothstep(Math.min(across, ...twigs), 0.02, 0.07)) * edgeFade(radius, 0.85);
};

/** For a blade: the head is on the right and the tip at the top. Its streaks thin out towards the tail. */
export const sweep: Painter = (x, y) => {
  const [fresh, outward] = [(x + 1) / 2, (y + 1) / 2];
  const streaks = clouds(x * 0.5 + 4, y * 9);
  const body = smoothstep(streaks + fresh * 0.55 + outward * 0.35, 0.8, 1.3) * outward ** 1.5;
  const edge = Math.exp(-(((outward - 0.93) * 22) ** 2));
  return (body * 0.55 + edge) * edgeFade(outward, 0.95) * smoothstep(fresh, 0, 0.4);
};

/** For a beam: a bright core with a faint halo, which is the same all along. */
export const ray: Painter = (_x, y) =>
  (Math.exp(-60 * y * y) + 0.16 * Math.exp(-5 * y * y)) * edgeFade(Math.abs(y), 0.5);
