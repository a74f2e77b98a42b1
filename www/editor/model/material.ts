// The engine passes a material's settings on to three.js unread, so their controls and checks are described here.
import { Color } from 'three';
import type { Doc } from './document';
import { type Json, type Path, isObject, pathText } from './json';
import type { Schema } from './schema';

const BLENDINGS = ['none', 'normal', 'additive', 'subtract', 'multiply'];
const flag = (description: string): Schema => ({ type: 'boolean', description });
const share = (description: string): Schema => ({ type: 'number', minimum: 0, maximum: 1, description });
const texture = (description: string): Schema => ({ description, 'x-editor': { control: 'texture' } });

export const MATERIAL: Schema = {
  type: 'object',
  properties: {
    map: texture('The picture on each particle. Without one it is a soft dot.'),
    blending: { enum: BLENDINGS, description: 'Additive suits light and fire, and normal suits smoke.' },
    color: { description: "Multiplies each particle's colour.", 'x-editor': { control: 'hex' } },
    opacity: share("Multiplies each particle's alpha."),
    transparent: flag('Without it, normal blending is opaque.'),
    alphaMap: texture('Its green channel multiplies alpha.'),
    alphaTest: share('Pixels that are less opaque are left out.'),
    side: {
      enum: [0, 1, 2],
      description: 'The faces that are drawn.',
      'x-editor': { labels: ['front', 'back', 'both'] },
    },
    depthTest: flag('Lets the scene hide particles.'),
    depthWrite: flag('Lets particles hide what is drawn after them.'),
  },
};
for (const key of ['transparent', 'alphaMap', 'alphaTest', 'side', 'depthTest', 'depthWrite']) {
  const schema = MATERIAL.properties![key];
  schema['x-editor'] = { ...schema['x-editor'], rare: true };
}

/** What an emitter's material amounts to where it says nothing. `base` is one of the file's own. */
function materialDefaults(emitter: Json, base?: Json): Json {
  const common = { color: '#ffffff', opacity: 1, alphaTest: 0, depthTest: true };
  if (!base) {
    const isSolid = emitter.renderMode === 'mesh' && !emitter.rawColor;
    const blending = isSolid || emitter.lit ? 'normal' : 'additive';
    return { ...common, blending, side: 2, transparent: !isSolid, depthWrite: isSolid };
  }
  return { ...common, blending: 1, side: 0, transparent: false, depthWrite: true, ...base };
}

/** Files number the blendings. */
const shownSetting = (key: string, value: unknown): unknown =>
  key === 'blending' && typeof value === 'number' ? BLENDINGS[value] : value;

/** An emitter's own settings, and the file's material on which they build, if there is one. */
export function materialOf({ assets }: Doc, { material }: Json): { settings: Json; base?: Json } {
  const settings = typeof material === 'string' ? { base: material } : { ...(material as Json) };
  return { settings, base: assets.materials?.find(({ uuid }) => uuid === settings.base) };
}

/** What a setting is if the emitter leaves it out. */
export function usualSetting(doc: Doc, emitter: Json, key: string): unknown {
  return shownSetting(key, materialDefaults(emitter, materialOf(doc, emitter).base)[key]);
}

/** What a setting is, whoever gives it. */
export function materialSetting(doc: Doc, emitter: Json, key: string): unknown {
  return shownSetting(key, materialOf(doc, emitter).settings[key]) ?? usualSetting(doc, emitter, key);
}

function isColor(value: unknown): boolean {
  if (Array.isArray(value)) return value.length >= 3 && value.every(Number.isFinite);
  if (typeof value !== 'string') return Number.isFinite(value) || isObject(value);
  return /^(#([\da-f]{3}){1,2}|\d+|(rgb|hsl)a?\([\d\s.,%]+\))$/i.test(value) || value.toLowerCase() in Color.NAMES;
}

function remedyFor(key: string, value: unknown): string | undefined {
  if (key === 'color' || key === 'emissive') return isColor(value) ? undefined : 'use a colour such as "#ff8800"';
  const isNumber = typeof value === 'number' || (typeof value === 'string' && Number.isFinite(Number(value || NaN)));
  return MATERIAL.properties![key]?.type === 'number' && !isNumber ? 'use a number such as 0.5' : undefined;
}

/** The settings of a file's materials that three.js would take without a word, and draw wrongly. */
export function materialFaults(file: Json): { path: Path; message: string }[] {
  const listOf = (key: string): unknown[] => (Array.isArray(file[key]) ? file[key] : []);
  const materials: [Path, unknown][] = [
    ...listOf('emitters').map((item, at): [Path, unknown] => [['emitters', at, 'material'], (item as Json)?.material]),
    ...listOf('materials').map((item, at): [Path, unknown] => [['materials', at], item]),
  ];
  return materials.flatMap(([owner, material]) =>
    Object.entries(isObject(material) ? material : {}).flatMap(([key, value]) => {
      const remedy = remedyFor(key, value);
      const path = [...owner, key];
      return remedy ? { path, message: `${pathText(path)} is ${JSON.stringify(value)}; ${remedy}` } : [];
    }),
  );
}
