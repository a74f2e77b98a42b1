// Flattens the tree of nodes, with each one's place in the whole effect.
import { plain } from '../core/plain.js';
import { type Json, isObject } from '../shared/json.js';
import { refuse } from '../shared/refuse.js';
import { Part } from './part.js';
import { type Axes, type Frame, IDENTITY, combine, frameOf, matrixOf, within } from './space.js';

const MAX_DEPTH = 100;

export interface Node {
  part: Part;
  type: unknown;
  uuid: string | undefined;
  world: Frame;
  /** Of it and its ancestors, without any scale. */
  rotation: Axes;
  /** With its own scale, but without its ancestors'. */
  ownAxes: Axes;
  /** False if it or an ancestor is switched off. */
  isEnabled: boolean;
  /** What stands for it in the three.js tree. */
  copy: Json & { children: Json[] };
}

/** Each parent comes before its children. */
export function nodesOf(root: unknown, warnings: Set<string>): Node[] {
  const nodes: Node[] = [];
  const visit = (json: unknown, parent: Node | undefined, depth: number): void => {
    if (depth >= MAX_DEPTH) throw new Error(`the depth of nodes is too great; the limit is ${MAX_DEPTH}`);
    if (!isObject(json)) return;
    const part = new Part(json, JSON.stringify(String(json.name || json.uuid || '').slice(0, 60)), warnings);
    const local = frameOf(part);
    const outerRotation = parent?.rotation ?? IDENTITY.axes;
    const uuid = part.text('uuid');
    const visible = part.flag('visible', true);
    const node: Node = {
      part,
      type: json.type,
      uuid,
      world: within(parent?.world ?? IDENTITY, local),
      rotation: combine(outerRotation, local.rotation),
      ownAxes: combine(outerRotation, local.axes),
      isEnabled: visible && (parent?.isEnabled ?? true),
      copy: { type: 'Group', uuid, name: part.text('name'), matrix: matrixOf(local), visible, children: [] },
    };
    nodes.push(node);
    parent?.copy.children.push(node.copy);
    for (const child of part.list('children')) visit(child, node, depth + 1);
  };
  if (!isObject(root))
    refuse('object', root, 'this JSON holds no emitter; export the effect with a ParticleEmitter in it');
  visit((plain({ object: root }, '', 'userData') as Json).object, undefined, 0);
  return nodes;
}
