// Games clone a template for each shot, and seldom look into the clone. Until one does, all share one copy of its parts.
import { isLink } from './family.js';
import type { Member } from './member.js';
import { type Parts, copyOfParts } from './settings.js';
import { copyOfTape, record, tapeEquals } from './tape.js';

const copies = new WeakMap<Member, { parts: Parts; tape: number[] }>();

/** `undefined` if each clone needs parts of its own: for links to other systems, or for the state of a game's code. */
export function sharedPartsOf(template: Member): Parts | undefined {
  if (template.settings.behaviors.some(isLink) || !record([template])) return undefined;
  const known = copies.get(template);
  if (known && tapeEquals(known.tape)) return known.parts;
  const copy = { tape: copyOfTape(), parts: copyOfParts(template.settings) };
  copies.set(template, copy);
  return copy.parts;
}
