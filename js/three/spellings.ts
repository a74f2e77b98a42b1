// Material and texture settings as files and plain objects spell them. three.js' own readers assign a value of the
// wrong type as it is, and pass over keys that they do not know.
import {
  AdditiveBlending,
  BackSide,
  type Color,
  CustomBlending,
  DoubleSide,
  FrontSide,
  type Material,
  type MeshBasicMaterial,
  MultiplyBlending,
  NoBlending,
  NormalBlending,
  SubtractiveBlending,
  Texture,
} from 'three';
import type { Effect } from '../core/index.js';
import type { Json } from '../shared/json.js';
import { warnOfUnused } from './unused-settings.js';

export const BLENDINGS: Json = {
  none: NoBlending,
  normal: NormalBlending,
  additive: AdditiveBlending,
  subtract: SubtractiveBlending,
  multiply: MultiplyBlending,
};
/** Also as three.js names its constants, less the last word. */
const NAMED: Record<string, Json | undefined> = {
  blending: { ...BLENDINGS, no: NoBlending, subtractive: SubtractiveBlending, custom: CustomBlending },
  side: { front: FrontSide, back: BackSide, double: DoubleSide },
};
/** Keys that are no settings, or that some version of three.js writes whether or not they matter. */
const PASSED_OVER = /^(uuid|name|type|metadata|image|wrap|defines|linearColors|allowOverride|envMap.+|refl.+|refr.+)$/;
const LINEAR_ENCODING = 3000;

/** The number or flag that a value stands for, if any. */
function readLike(usual: unknown, key: string, value: unknown): number | boolean | undefined {
  const text = String(value).trim().toLowerCase();
  const named = NAMED[key]?.[text.replace(key, '')] ?? { true: 1, false: 0 }[text];
  const number = Number(named ?? (text || NaN));
  if (Number.isFinite(number)) return typeof usual === 'boolean' ? number !== 0 : number;
}

/** Mends what three.js made of `json`, and returns the settings that could not be read. `blank` has the defaults. */
export function respell(built: object, json: Json, blank: object): string[] {
  const target = built as Json;
  const unread: string[] = [];
  for (const [key, value] of Object.entries(json)) {
    if (PASSED_OVER.test(key) || (key === 'encoding' && value === LINEAR_ENCODING)) continue;
    const usual = (blank as Json)[key];
    let isRead = true;
    if (usual === undefined) {
      // For a three.js that has no `colorSpace`, it is read as an `encoding`.
      isRead = !value || key === 'colorSpace';
    } else if ((usual as Color | null)?.isColor) {
      const color = target[key] as Color;
      if (Array.isArray(value)) color.fromArray(value);
      else if (typeof value === 'string') color.set((readLike(0, key, value) as number | undefined) ?? value);
      else if (typeof value === 'object') color.copy({ ...(usual as Color), ...value } as Color);
    } else if (typeof usual === 'number' || typeof usual === 'boolean') {
      const wasPassedOver = target[key] === usual && typeof value === typeof usual;
      if (wasPassedOver || typeof target[key] !== typeof usual) {
        const read = wasPassedOver ? value : readLike(usual, key, value);
        // Some, such as a texture's size, can only be read.
        Reflect.set(target, key, read ?? usual);
        isRead = read !== undefined || value === null;
      }
      if (NAMED[key]) isRead &&= Object.values(NAMED[key]).includes(target[key]);
    } else if (/map$/i.test(key)) {
      isRead = !value || Boolean(target[key]);
    }
    if (!isRead) unread.push(`${key} ${JSON.stringify(value)?.slice(0, 40)}`);
  }
  return unread;
}

export function warnOfUnread(effect: Effect, owner: string, unread: string[]): void {
  if (unread.length > 0)
    effect.addWarning(`The ${owner} is drawn without ${unread.join(', ')}, which three.js cannot read`);
}

/** Mends a file's materials and textures, and warns of what has no effect. */
export function reviewFile(
  effect: Effect,
  materials: Record<string, Material>,
  textures: Record<string, Texture>,
): void {
  if (!effect.assets) return;
  for (const json of effect.assets.textures ?? []) {
    const texture = textures[String(json.uuid)];
    const [wrapS, wrapT] = Array.isArray(json.wrap) ? json.wrap : [];
    const spelled = wrapT === undefined ? json : { ...json, wrapS, wrapT };
    if (texture)
      warnOfUnread(effect, `texture "${String(json.name || json.uuid)}"`, respell(texture, spelled, new Texture()));
  }
  for (const json of effect.assets.materials ?? []) {
    const material = materials[String(json.uuid)];
    if (!material) continue;
    const blank = new (material.constructor as typeof Material)();
    warnOfUnread(effect, `material "${String(json.name || json.uuid)}"`, respell(material, json, blank));
  }
  for (const spec of effect.looks) {
    const material = typeof spec.material === 'string' && materials[spec.material];
    if (material) warnOfUnused(effect, spec, material as MeshBasicMaterial);
  }
}
