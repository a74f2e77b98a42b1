// An effect's settled description, in the form that `Effect.derive` hands out for editing, and back.
import { type Json, isObject } from '../shared/json.js';
import type { Attachments } from './attachments.js';
import type { BehaviorDescription, BurstDescription, EmitterDescription } from './description.js';
import type { ParameterReference } from './notations.js';

/** An emitter's description with its defaults filled in, to be edited. */
export interface EmitterDraft extends EmitterDescription<ParameterReference> {
  behaviors: BehaviorDescription<ParameterReference>[];
  emissionBursts: BurstDescription[];
  /** A three.js material is the very object. A file's is `{ base }`, and takes settings that replace its own. */
  material?: object & { base?: string; [setting: string]: unknown };
}

/** Puts back what the core does not hold. */
export function draftOf(emitter: Json, attached?: Attachments): EmitterDraft {
  const { scripts = [], textures, ...objects } = attached ?? {};
  const draft: Json = { ...emitter, ...objects };
  for (const key in textures) Object.assign(draft[key] as Json, textures[key]);
  const { material } = draft;
  if (typeof material === 'string') draft.material = { base: material };
  else if (isObject(material) && !material.isMaterial) draft.material = { ...material };
  const declared = (emitter.behaviors as Json[]).filter(({ type }) => type === 'Script');
  declared.forEach((script, index) => (script.update = scripts[index]));
  return draft as unknown as EmitterDraft;
}

/** A file's material that was left alone is named by its uuid again. */
export function withoutBareBase(draft: unknown): unknown {
  const material = isObject(draft) && draft.material;
  const isBare = isObject(material) && 'base' in material && Object.keys(material).length === 1;
  return isBare ? { ...(draft as Json), material: material.base } : draft;
}
