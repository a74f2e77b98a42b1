// The rows of the tree, from top to bottom.
import { Box, CornerDownRight, Globe, type LucideIcon, Sparkles, Wind } from 'lucide-react';
import type { Doc } from '../model/document';
import { linksOf, nameOf } from '../model/emitters';
import type { Path } from '../model/json';
import { SCENERY_LISTS } from '../model/preview';
import { labelOf } from '../model/schema';

interface Item {
  path: Path;
  name: string;
  level: number;
  icon: LucideIcon;
  remark?: string;
}

/** An emitter that several start stands under the first. */
function emitterItems({ emitters }: Doc): Item[] {
  const links = linksOf(emitters);
  const listed = new Set<number>();
  const branch = (index: number, level: number): Item[] => {
    if (listed.has(index) || !emitters[index]) return [];
    listed.add(index);
    const remark = links
      .filter(({ to }) => to === index)
      .map(({ behavior }) => `on ${behavior.mode}`)
      .join(', ');
    const item = {
      path: ['emitters', index],
      name: nameOf(emitters[index], index),
      level,
      icon: level > 1 ? CornerDownRight : Sparkles,
      remark,
    };
    return [item, ...links.flatMap(({ from, to }) => (from === index ? branch(to, level + 1) : []))];
  };
  const places = [...emitters.keys()];
  const roots = places.filter((index) => !links.some(({ to }) => to === index));
  return [...roots, ...places].flatMap((index) => branch(index, 1));
}

function sceneItems({ preview }: Doc): Item[] {
  const things = SCENERY_LISTS.flatMap((list) =>
    preview[list].map(({ type }, index) => ({
      path: ['preview', list, index],
      name: labelOf(String(type)),
      level: 2,
      icon: list === 'fields' ? Wind : Box,
      remark: list.slice(0, -1),
    })),
  );
  return [{ path: ['preview'], name: 'Scene', level: 1, icon: Globe }, ...things];
}

export const itemsOf = (doc: Doc): Item[] => [...emitterItems(doc), ...sceneItems(doc)];
