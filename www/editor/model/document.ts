// What is being edited, and how it becomes a file and comes back from one.
import { type ColliderDescription, Effect, type FieldDescription, World } from 'emberwake';
import { type Json, type Path, isObject, sharing } from './json';
import { materialFaults } from './material';
import { type CameraPlace, type Preview, readPreview } from './preview';

export const METADATA = { type: 'EmberwakeEffect', version: 1 };

/** The keys with a `$` are the editor's own. A file has them under `preview`. */
export interface Behavior extends Json {
  type: string;
  $off?: boolean;
}

export interface Emitter extends Json {
  name?: string;
  behaviors: Behavior[];
  $muted?: boolean;
  $solo?: boolean;
}

export interface Assets extends Json {
  textures?: Json[];
  images?: Json[];
  materials?: Json[];
  geometries?: Json[];
}

/** Never changed in place. Its emitters are as the engine stores them, with every default filled in. */
export interface Doc {
  name: string;
  emitters: Emitter[];
  /** The rest of the stored format. */
  assets: Assets;
  preview: Preview;
  /** What was skipped or repaired when its first file was read. */
  notes: string[];
}

/** The place of the emitter that a path in a document leads into. */
export const emitterIndexIn = ([list, index]: Path): number | undefined =>
  list === 'emitters' ? Number(index) : undefined;

function withoutMarks({ $muted: _, $solo: __, behaviors, ...emitter }: Emitter): Emitter {
  return { ...emitter, behaviors: behaviors.map(({ $off: _off, ...behavior }) => behavior) };
}

/** The emitters as a game gets them. */
export function playedEmitters(doc: Doc): Emitter[] {
  return doc.emitters.map((emitter) =>
    withoutMarks({ ...emitter, behaviors: emitter.behaviors.filter(({ $off }) => !$off) }),
  );
}

export const isHeard = (doc: Doc, { $muted, $solo }: Emitter): boolean =>
  doc.emitters.some((other) => other.$solo) ? Boolean($solo) : !$muted;

function settledEmitters(emitters: unknown): Emitter[] {
  const effect = Effect.parse({ metadata: METADATA, emitters });
  try {
    return effect.toJSON().emitters as Emitter[];
  } finally {
    effect.dispose();
  }
}

export function addScenery(world: World, { colliders, fields }: Preview): void {
  for (const collider of colliders) world.addCollider(collider as ColliderDescription);
  for (const field of fields) world.addField(field as FieldDescription);
}

/** Has the engine check an edited document and fill it in. It throws the engine's error if that refuses it. */
export function settle(doc: Doc, previous?: Doc): Doc {
  let { emitters } = doc;
  if (emitters !== previous?.emitters) {
    emitters = settledEmitters(emitters.map(withoutMarks));
    doc.emitters.forEach(({ $muted, $solo, behaviors }, index) => {
      Object.assign(emitters[index], $muted && { $muted }, $solo && { $solo });
      behaviors.forEach(({ $off }, place) => Object.assign(emitters[index].behaviors[place], $off && { $off }));
    });
  }
  if (doc.preview.colliders !== previous?.preview.colliders || doc.preview.fields !== previous.preview.fields) {
    const world = new World();
    try {
      addScenery(world, doc.preview);
    } finally {
      world.dispose();
    }
  }
  return sharing(previous, { ...doc, emitters });
}

export function toFile(doc: Doc, camera?: CameraPlace): Json {
  const marked = (mark: '$muted' | '$solo'): number[] => doc.emitters.flatMap((item, at) => (item[mark] ? at : []));
  const switchedOff = doc.emitters.flatMap(({ behaviors }, emitter) =>
    behaviors.flatMap(({ $off, ...behavior }, place) => ($off ? { emitter, place, behavior } : [])),
  );
  const { name, notes, preview } = doc;
  return {
    metadata: METADATA,
    emitters: playedEmitters(doc),
    preview: { name, ...preview, camera, muted: marked('$muted'), solo: marked('$solo'), switchedOff, notes },
    ...doc.assets,
  };
}

/** Takes the stored format, and throws if anything in it is wrong. */
export function fromFile(file: Json, fallbackName: string, previous?: Doc): Doc {
  const { metadata: _, $schema: __, emitters: given, preview: scene, ...assets } = file;
  const [fault] = materialFaults(file);
  if (fault) throw new Error(fault.message);
  const emitters = settledEmitters(given);
  const preview = isObject(scene) ? scene : {};
  const listOf = (key: string): unknown[] => (Array.isArray(preview[key]) ? preview[key] : []);
  emitters.forEach((emitter, index) => {
    emitter.$muted = listOf('muted').includes(index);
    emitter.$solo = listOf('solo').includes(index);
  });
  for (const { emitter, place, behavior } of listOf('switchedOff').filter(isObject)) {
    emitters[Number(emitter)]?.behaviors.splice(Number(place), 0, { ...(behavior as Behavior), $off: true });
  }
  for (const list of ['textures', 'images', 'materials', 'geometries']) {
    const items = assets[list] ?? [];
    if (!Array.isArray(items) || !items.every(isObject)) throw new Error(`${list} is no list of objects; use one`);
  }
  const name = typeof preview.name === 'string' ? preview.name : fallbackName;
  return settle(
    { name, emitters, assets, preview: readPreview(preview), notes: listOf('notes').map(String) },
    previous,
  );
}
