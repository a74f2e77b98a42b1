// Sampling a stored gradient, and gradients to start from.
import { Gradient } from 'emberwake';
import { Color } from 'three';
import { rounded } from './json';
import { type GradientJson, type GradientKey, WHITE } from './values';

/** The engine's own generator, so that what is drawn is what plays. */
export function samplerOf({ color, alpha }: GradientJson): (t: number) => number[] {
  const pairs = <Value>(keys: GradientKey<Value>[] = []) => keys.map(({ value, pos }) => [value, pos] as const);
  const gradient = new Gradient(pairs(color?.keys), pairs(alpha?.keys));
  return (t) => gradient.genColor([], [...WHITE], t);
}

function linear(hex: string, intensity = 1): number[] {
  const { r, g, b } = new Color(hex).multiplyScalar(intensity);
  return [r, g, b, 1].map(rounded);
}

function evenlySpaced<Value>(values: Value[]): { keys: GradientKey<Value>[] } {
  return { keys: values.map((value, place) => ({ value, pos: rounded(place / (values.length - 1)) })) };
}

export function gradientOf(colors: number[][], alphas: number[]): GradientJson {
  return { type: 'Gradient', color: evenlySpaced(colors), alpha: evenlySpaced(alphas) };
}

export const GRADIENT_PRESETS: Record<string, GradientJson> = {
  'Fade out': gradientOf([WHITE, WHITE], [1, 0]),
  'Fade in and out': gradientOf([WHITE, WHITE], [0, 1, 0.7, 0.3, 0]),
  Fire: gradientOf(
    [linear('#ffd890', 3), linear('#ff7a1a', 2), linear('#d42a08'), linear('#401008')],
    [0, 0.9, 0.6, 0.25, 0],
  ),
  Embers: gradientOf([linear('#ffe0a0', 6), linear('#ff8a24', 5), linear('#ff3008', 2)], [1, 1, 1, 0]),
  Ice: gradientOf([linear('#e8faff', 3), linear('#48b8ff', 2), linear('#2038d0')], [0, 1, 0.8, 0.4, 0]),
  Magic: gradientOf([linear('#70f0ff', 3), linear('#a050ff', 3), linear('#ff3090', 1.5)], [0, 1, 0.8, 0.5, 0]),
  Poison: gradientOf([linear('#f0ff90', 2), linear('#40e040', 1.5), linear('#085030')], [0, 1, 0.7, 0.3, 0]),
  Smoke: gradientOf([linear('#8a8a92'), linear('#38383e')], [0, 0.5, 0.35, 0.15, 0]),
};
