// Edits of the list of emitters, which keep the links between them true. Each changes a draft of the document.
import { Effect } from 'emberwake';
import { current } from 'immer';
import { UP, colorOverLife } from '../../kit/shorthand';
import type { Doc, Emitter } from './document';
import { type Json, eachObject, uniqueName } from './json';
import { linkKeysOf } from './schema';

export const nameOf = (emitter: Emitter, index: number): string => emitter.name || `Emitter ${index + 1}`;

/** A link is stored as a name, a uuid or a place. */
export function targetOf(emitters: readonly Emitter[], link: unknown): number {
  if (typeof link === 'number') return link;
  const byUuid = emitters.findLastIndex(({ uuid }) => uuid === link);
  return byUuid >= 0 ? byUuid : emitters.findIndex(({ name }) => name === link);
}

export function linksOf(emitters: readonly Emitter[]): { from: number; to: number; behavior: Json; key: string }[] {
  return emitters.flatMap(({ behaviors }, from) =>
    behaviors.flatMap((behavior) =>
      linkKeysOf(behavior).map((key) => ({ from, to: targetOf(emitters, behavior[key]), behavior, key })),
    ),
  );
}

/** An emitter emits by itself again once nothing links to it, and stops doing so when something first does. */
export function followLinks(before: readonly Emitter[], emitters: Emitter[]): void {
  const [was, is] = [before, emitters].map((list) => new Set(linksOf(list).map(({ to }) => to)));
  emitters.forEach((emitter, index) => {
    if (was.has(index) !== is.has(index)) emitter.onlyUsedByOther = is.has(index);
  });
}

/** Runs a change of names or places. A link to an emitter that has gone goes with it. */
function keepingLinks({ emitters }: Doc, change: () => void): void {
  const links = linksOf(emitters).map((link) => ({ ...link, owner: emitters[link.from], target: emitters[link.to] }));
  change();
  for (const { owner, target, behavior, key } of links) {
    const isStillLinked = links.some((link) => link.target === target && emitters.includes(link.owner));
    if (!isStillLinked) target.onlyUsedByOther = false;
    if (emitters.includes(target)) behavior[key] = emitters.indexOf(target);
    else owner.behaviors = owner.behaviors.filter((other) => other !== behavior);
  }
}

/** Emitters from code, whose defaults differ from a file's. */
export function storedEmitters(description: Json): Emitter[] {
  const effect = new Effect(description);
  const emitters = effect.toJSON().emitters as Emitter[];
  effect.dispose();
  return emitters;
}

const namesIn = (doc: Doc): unknown[] => doc.emitters.map(({ name }) => name);

const fadeOut = () => colorOverLife(['#fff', '#fff'], [1, 0]);

const NEW_EMITTER = {
  name: 'Emitter',
  rotation: UP,
  worldSpace: true,
  duration: 2,
  shape: { type: 'cone', radius: 0.2, angle: Math.PI / 9 },
  emissionOverTime: 60,
  startLife: [1, 2],
  startSpeed: [1, 2],
  startSize: [0.15, 0.3],
  behaviors: [fadeOut()],
};

export function addEmitter(doc: Doc): void {
  doc.emitters.push(...storedEmitters({ ...NEW_EMITTER, name: uniqueName('Emitter', namesIn(doc)) }));
}

export function addSubEmitter(doc: Doc, parent: number): void {
  const [child] = storedEmitters({
    name: uniqueName('Sub-emitter', namesIn(doc)),
    worldSpace: true,
    looping: false,
    onlyUsedByOther: true,
    shape: { type: 'point' },
    emissionOverTime: 0,
    emissionBursts: [{ count: 8 }],
    startLife: [0.3, 0.6],
    startSize: 0.08,
    behaviors: [fadeOut()],
  });
  const subParticleSystem = doc.emitters.push(child) - 1;
  doc.emitters[parent].behaviors.push({ type: 'EmitSubParticleSystem', subParticleSystem, mode: 'death' });
}

/** The copy goes last, since an emitter's seed follows from its place. */
export function duplicateEmitter(doc: Doc, index: number): void {
  const { uuid: _, ...copy } = structuredClone(current(doc.emitters[index]));
  doc.emitters.push({ ...copy, name: uniqueName(nameOf(copy, index), namesIn(doc)), parameters: {} });
}

export function removeEmitter(doc: Doc, index: number): void {
  if (doc.emitters.length === 1) throw new Error('An effect needs an emitter; add another first.');
  keepingLinks(doc, () => {
    const [{ parameters }] = doc.emitters.splice(index, 1);
    // Other emitters may use what it declared.
    Object.assign(doc.emitters[0].parameters as Json, parameters);
  });
}

export function moveEmitter(doc: Doc, index: number, to: number): void {
  keepingLinks(doc, () => doc.emitters.splice(to, 0, ...doc.emitters.splice(index, 1)));
}

export function renameEmitter(doc: Doc, index: number, name: string): void {
  keepingLinks(doc, () => (doc.emitters[index].name = name));
}

export interface Declaration extends Json {
  type: 'number' | 'vector' | 'color';
  default: number | number[];
  min?: number;
  max?: number;
}

export function parametersOf({ emitters }: Doc): Map<string, Declaration> {
  return new Map(emitters.flatMap(({ parameters }) => Object.entries(parameters as Record<string, Declaration>)));
}

export function renameParameter(doc: Doc, from: string, to: string): void {
  for (const values of [doc.preview.parameters, ...doc.emitters.map(({ parameters }) => parameters as Json)]) {
    if (!Object.hasOwn(values, from)) continue;
    values[to] = values[from];
    delete values[from];
  }
  eachObject(doc.emitters, (object) => {
    const [name, ...part] = String(object.name).split('.');
    if (object.type === 'Parameter' && name === from) object.name = [to, ...part].join('.');
  });
}
