// three.js writes a material's colours as 8-bit sRGB, which rounds them and clips a glow. A stored effect adds the rest.
import { vectorOf } from './checks.js';
import { type Json, isObject } from './json.js';

interface Color {
  r: number;
  g: number;
  b: number;
  fromArray(parts: number[]): unknown;
}

/** A material's own colours by their names, and those of its uniforms as `uniforms.name`. */
function colorsOf(material: object): [string, Color][] {
  const uniforms = Object.entries({ ...(material as { uniforms?: Record<string, Json | undefined> }).uniforms });
  const values = [
    ...Object.entries(material),
    ...uniforms.map(([name, uniform]) => [`uniforms.${name}`, uniform?.value]),
  ];
  return values.filter(([, value]) => isObject(value) && value.isColor) as [string, Color][];
}

export function linearColorsOf(material: object): Record<string, number[]> {
  return Object.fromEntries(colorsOf(material).map(([name, { r, g, b }]) => [name, [r, g, b]]));
}

export function restoreColors(material: object, stored: unknown): void {
  if (!isObject(stored)) return;
  for (const [name, color] of colorsOf(material)) {
    if (stored[name]) color.fromArray(vectorOf(`linearColors.${name}`, stored[name]));
  }
}
