// Which systems a system emits through.
import type { Object3D } from 'three';
import { EmitSubParticleSystem } from './behaviors.js';
import { type Member, targetOf } from './member.js';
import type { Behavior, Untyped } from './types.js';

/** The emitter that each cloned one was made from. */
export const ORIGINAL = Symbol('original');

function contains(ancestor: Object3D, object: Object3D | null): boolean {
  return object !== null && (object === ancestor || contains(ancestor, object.parent));
}

/** A clone of a tree is made node by node, so its links lead into the original until the whole is there. */
export function relink({ system, settings }: Member): void {
  const emitter: Untyped = system.emitter;
  if (!emitter[ORIGINAL]) return;
  for (const link of settings.behaviors) {
    if (!(link instanceof EmitSubParticleSystem) || link.particleSystem === system || !targetOf(link)) continue;
    const target: Untyped = link.subParticleSystem;
    let original: Object3D | null = emitter[ORIGINAL];
    let copy: Object3D | null = emitter;
    while (original && copy && !contains(original, target)) [original, copy] = [original.parent, copy.parent];
    // Where both hang under one parent, the target was not cloned along.
    if (original && copy !== original) {
      copy?.traverse((node: Untyped) => node[ORIGINAL] === target && (link.subParticleSystem = node));
    }
    link.particleSystem = system;
  }
}

export const isLink = (behavior: Behavior): boolean => behavior instanceof EmitSubParticleSystem;

/** The system itself, and all that its links reach. `undefined` if it has none. */
export function familyOf<Kind extends Member>(parent: Kind): Kind[] | undefined {
  if (!parent.settings.behaviors.some(isLink)) return undefined;
  const members = [parent];
  for (const member of members) {
    relink(member);
    for (const link of member.settings.behaviors.filter(isLink)) {
      const target = targetOf(link) as Kind | undefined;
      if (target && !members.includes(target)) members.push(target);
    }
  }
  return members;
}
