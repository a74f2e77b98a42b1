// Writes a document as JavaScript for a game.
import { Effect } from 'emberwake';
import { MAP_KEY } from '../../../js/shared/shading-keys';
import { type Doc, METADATA, playedEmitters } from '../model/document';
import { type Json, eachObject, isEqual, isObject } from '../model/json';
import { EMITTER, type Schema, formOf, schemaAt } from '../model/schema';
import { imageOf } from './images';
import { type Notation, layOut } from './json-text';

function withoutDefaults(schema: Schema | undefined, value: unknown): unknown {
  if (!schema || typeof value !== 'object' || value === null) return value;
  const child = (key: string | number): Schema | undefined => schemaAt(schema, value, [key]);
  if (Array.isArray(value)) return value.map((item, index) => withoutDefaults(child(index), item));
  if (!formOf(schema, value).properties) return value;
  const entries = Object.entries(value).filter(([key, item]) => !isEqual(child(key)?.default, item));
  return Object.fromEntries(entries.map(([key, item]) => [key, withoutDefaults(child(key), item)]));
}

/** Code is held to narrower ranges than a file, and has no way to name a file's materials, meshes and nodes. */
function fitsInCode(doc: Doc, emitters: unknown[]): boolean {
  const { materials, object, images = [] } = doc.assets;
  if (materials || object || images.some(({ url }) => isObject(url))) return false;
  if (doc.emitters.some(({ instancingGeometry }) => instancingGeometry)) return false;
  try {
    const bare = JSON.stringify(emitters, (key, value: unknown) => (MAP_KEY.test(key) ? undefined : value));
    new Effect(JSON.parse(bare)).dispose();
    return true;
  } catch {
    return false;
  }
}

export function codeOf(doc: Doc): string {
  const emitters = playedEmitters(doc);
  const short = emitters.map((emitter) => withoutDefaults(EMITTER, emitter));
  const isShort = fitsInCode(doc, short);
  const used = new Set<unknown>();
  eachObject(emitters, (object) => Object.values(object).forEach((value) => used.add(value)));
  const textures = isShort ? (doc.assets.textures ?? []).filter(({ uuid }) => used.has(uuid)) : [];
  const notation: Notation = {
    key: (key) => (/^[a-z]\w*$/i.test(key) ? key : JSON.stringify(key)),
    special(value) {
      const place = textures.findIndex(({ uuid }) => uuid === value);
      return place < 0 ? undefined : `textures[${place}]`;
    },
  };
  const code = (value: unknown): string => layOut(value, notation);
  const load = ({ uuid, colorSpace, flipY, wrap, repeat, offset }: Json): string => {
    const [wrapS, wrapT] = Array.isArray(wrap) ? wrap : [];
    const moves = Object.entries({ repeat, offset }).filter(([, pair]) => Array.isArray(pair));
    const vectors = moves.map(([key, pair]) => `, { ${key}: new Vector2(...${JSON.stringify(pair)}) }`).join('');
    const url = JSON.stringify(imageOf(doc.assets, uuid)?.url);
    return `  Object.assign(new TextureLoader().load(${url}), ${JSON.stringify({ colorSpace, flipY, wrapS, wrapT })}${vectors}),`;
  };
  const { colliders, fields } = doc.preview;
  const lines = isShort
    ? [
        "import { Effect } from 'emberwake';",
        ...(textures.length > 0
          ? ["import { TextureLoader, Vector2 } from 'three';", '', 'const textures = [', ...textures.map(load), '];']
          : []),
        '',
        `export const effect = new Effect(${code(short)});`,
      ]
    : [
        "import { EffectLoader } from 'emberwake/three';",
        '',
        `export const effect = await new EffectLoader().parseAsync(${code({ metadata: METADATA, emitters, ...doc.assets })});`,
      ];
  const scenery = [
    ...colliders.map((collider) => `  world.addCollider(${layOut(collider, notation, '  ')});`),
    ...fields.map((field) => `  world.addField(${layOut(field, notation, '  ')});`),
  ];
  if (scenery.length > 0)
    lines.push('', '// Call it with `particles.world`.', 'export function addScenery(world) {', ...scenery, '}');
  return `${lines.join('\n')}\n`;
}
