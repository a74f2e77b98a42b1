import { paint } from './paint';
import * as painters from './painters';

export const glow = paint('glow', painters.glow);
export const star = paint('star', painters.star);
export const ring = paint('ring', painters.ring, 256);
export const smoke = paint('smoke', painters.smoke);
export const flame = paint('flame', painters.flame);
export const flake = paint('flake', painters.flake);
export const sweep = paint('sweep', painters.sweep, 256);
export const ray = paint('ray', painters.ray);
