import * as textures from '../kit/textures';

const LINE_WIDTH = 68;
const LONGEST_STRING = 500;
const LONGEST_LIST = 300;
const STAND_IN = /^@[\w-]+$/;

/** What kind of thing a value is, if it is too bulky to edit or is not data at all. */
function bulkyKind(value: unknown): string | undefined {
  if (typeof value === 'string') {
    if (value.length > LONGEST_STRING) return value.startsWith('data:image') ? 'image' : 'text';
    // A name that looks like a stand-in has to become one, to come back unchanged.
    return STAND_IN.test(value) ? 'text' : undefined;
  }
  if (Array.isArray(value)) return value.length > LONGEST_LIST && typeof value[0] === 'number' ? 'numbers' : undefined;
  if (typeof value !== 'object' || value === null) return undefined;
  if ('isTexture' in value) return 'texture';
  if ('isMaterial' in value) return 'material';
  return 'isBufferGeometry' in value ? 'geometry' : undefined;
}

/** JSON that keeps whatever fits on one line. `used` is the width already taken by its key. */
function layOut(value: unknown, indent = '', used = 0): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const isList = Array.isArray(value);
  const inner = `${indent}  `;
  const items = Object.entries(value).map(([key, item]) => {
    const label = isList ? '' : `${JSON.stringify(key)}: `;
    return label + layOut(item, inner, label.length);
  });
  const line = isList ? `[${items.join(', ')}]` : `{ ${items.join(', ')} }`;
  if (isList && value.every((item) => typeof item === 'number')) return line;
  if (indent.length + used + line.length <= LINE_WIDTH && !line.includes('\n')) return line;
  return `${isList ? '[' : '{'}\n${inner}${items.join(`,\n${inner}`)}\n${indent}${isList ? ']' : '}'}`;
}

/** A description as editable JSON. Textures, meshes and other bulk appear as stand-ins such as "@glow". */
export class Draft {
  readonly text: string;
  readonly #standIns = new Map<string, unknown>(Object.values(textures).map((map) => [`@${map.name}`, map]));

  constructor(description: unknown) {
    this.text = layOut(this.#toData(description));
  }

  /** The description that an edited text stands for. */
  read(text: string): unknown {
    return JSON.parse(text, (key, value: unknown) => {
      if (typeof value !== 'string' || !STAND_IN.test(value)) return value;
      if (this.#standIns.has(value)) return this.#standIns.get(value);
      throw new Error(`${key} is "${value}"; use one of ${[...this.#standIns.keys()].join(', ')}`);
    });
  }

  #toData(value: unknown): unknown {
    const kind = bulkyKind(value);
    if (kind) return this.#standInFor(value, kind);
    if (typeof value !== 'object' || value === null) return value ?? null;
    if (Array.isArray(value)) return value.map((item) => this.#toData(item));
    if ('toJSON' in value && typeof value.toJSON === 'function') return this.#toData(value.toJSON());
    const entries = Object.entries(value).filter(([, item]) => item !== undefined);
    return Object.fromEntries(entries.map(([key, item]) => [key, this.#toData(item)]));
  }

  #standInFor(value: unknown, kind: string): string {
    for (const [name, known] of this.#standIns) if (known === value) return name;
    const name = `@${kind}-${[...this.#standIns.keys()].filter((other) => other.startsWith(`@${kind}-`)).length + 1}`;
    this.#standIns.set(name, value);
    return name;
  }
}
