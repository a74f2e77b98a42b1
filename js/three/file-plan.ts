// Sorts out once what of a file's nodes and clips can be shown, so that no play of it hangs, throws or logs.
import { AnimationClip, type Object3D, ObjectLoader, PropertyBinding } from 'three';
import type { Effect } from '../core/index.js';
import { type Json, eachNode, isObject } from '../shared/json.js';
import { EffectAssets, skipped } from './assets.js';
import { sum } from './file-budget.js';
import { checkNode } from './file-nodes.js';

const EDITOR_LEFTOVERS = /Helper|Gizmo|TransformControls|Batch/;
const VISIBLE_KINDS = /^(Mesh|SkinnedMesh|InstancedMesh|Line|LineLoop|LineSegments|Points|Sprite|.*Light)$/;

/** Each track gets a copy of its clip, in which a property to animate weighs as much as this many keyframe values. */
const VALUES_PER_PROPERTY = 1000;

/** A clip on a prefab's timeline. */
export interface Track {
  clip: AnimationClip;
  targetUUID?: string;
  startTime?: number;
  duration?: number;
  loop?: boolean;
}

interface Plan {
  tree: Json;
  skeletons: Json[];
  tracks: Track[];
}

/** By an effect's `assets`, which the effects that are derived from it share. */
const plans = new WeakMap<object, Plan | undefined>();

/** The result of `work`, or `undefined` and a warning. */
function attempt<Result>(effect: Effect, noun: string, json: Json, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    effect.addWarning(skipped(noun, json, error));
    return undefined;
  }
}

/** A copy of a node, or nothing if an editor left it there. */
function withoutLeftovers(node: unknown): Json[] {
  if (!isObject(node)) return [];
  let isKept = !EDITOR_LEFTOVERS.test(String(node.type));
  if (!isKept) eachNode(node, ({ type }) => (isKept ||= type === 'ParticleEmitter'));
  if (!isKept) return [];
  const children = Array.isArray(node.children) ? node.children.flatMap(withoutLeftovers) : [];
  return [{ ...node, children, animations: [] }];
}

function completeSkeletons(tree: Json, skeletons: readonly Json[] = []): Json[] {
  const present = new Set<unknown>();
  eachNode(tree, ({ type, uuid }) => type === 'Bone' && present.add(uuid));
  return skeletons.filter(({ bones }) => Array.isArray(bones) && bones.every((bone) => present.has(bone)));
}

export function buildNodes({ tree, skeletons }: Plan, assets: EffectAssets): Object3D {
  const parser = new ObjectLoader();
  const root = parser.parseObject(tree, assets.geometries, assets.materials, assets.textures, assets.animations);
  parser.bindSkeletons(root, parser.parseSkeletons(skeletons, root));
  // Older versions of three.js read no targets of lights.
  parser.bindLightTargets?.(root);
  return root;
}

function checkProperty(target: Object3D, path: string): true {
  const values: number[] = [];
  // A binding that finds nothing reads nothing.
  (new PropertyBinding(target, path) as PropertyBinding & { getValue(into: number[], at: number): void }).getValue(
    values,
    0,
  );
  if (values.length === 0) throw new Error('the file has no such node or property');
  return true;
}

function trackOf(effect: Effect, json: Json, root: Object3D): Track {
  const { animations, budget } = EffectAssets.of(effect);
  const target = root.getObjectByProperty('uuid', json.targetUUID ?? '');
  const whole = animations[String(json.clipUUID)];
  if (!target || !whole) throw new Error('the file lacks the clip or its target');
  const values = sum(whole.tracks, (keys) => keys.times.length + keys.values.length + VALUES_PER_PROPERTY);
  budget.spend('keyframe values', values + VALUES_PER_PROPERTY);
  const bound = whole.tracks.filter(({ name }) =>
    attempt(effect, 'animation of', { name }, () => checkProperty(target, name)),
  );
  return { ...json, clip: new AnimationClip(whole.name, whole.duration, bound, whole.blendMode) };
}

function makePlan(effect: Effect): Plan | undefined {
  const assets = EffectAssets.of(effect);
  const [tree] = withoutLeftovers(effect.assets?.object);
  const plan: Plan = { tree, skeletons: completeSkeletons(tree, effect.assets?.skeletons), tracks: [] };
  const timeline: Json[] = [];
  let showsSomething = false;
  eachNode(tree, (node) => {
    const isShown =
      VISIBLE_KINDS.test(String(node.type)) &&
      attempt(effect, 'node', node, () => checkNode(node, assets, plan.skeletons));
    if (isShown) showsSomething = true;
    else Object.assign(node, { type: node.type === 'Bone' ? 'Bone' : 'Object3D', shadow: undefined });
    for (const entry of [node.animationData].flat())
      if (isObject(entry) && entry.type === 'three') timeline.push(entry);
  });
  if (!showsSomething && timeline.length === 0) return undefined;

  const root = buildNodes(plan, assets);
  for (const json of timeline) {
    const track = attempt(effect, 'track of the clip', { uuid: json.clipUUID }, () => trackOf(effect, json, root));
    if (track) plan.tracks.push(track);
  }
  return plan;
}

/** `undefined` if the file has nothing to show or animate. */
export function planOf(effect: Effect): Plan | undefined {
  const file = effect.assets ?? effect;
  if (!plans.has(file)) {
    try {
      plans.set(file, makePlan(effect));
    } catch (error) {
      plans.set(file, undefined);
      effect.addWarning(`The file's meshes were skipped: ${(error as Error).message}`);
    }
  }
  return plans.get(file);
}
