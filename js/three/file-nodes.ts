// Checks the nodes of a file once, so that no play of it hangs, throws or logs while three.js builds them.
import { wholeIn } from '../shared/checks.js';
import { type Json, isObject } from '../shared/json.js';
import { refuse } from '../shared/refuse.js';
import type { EffectAssets } from './assets.js';
import { listOf } from './file-budget.js';

const MAX_BLUR_SAMPLES = 64;
const CUBE_FACES = 6;

/** Throws if a mesh, line, sprite or light cannot be shown. */
export function checkNode(node: Json, { materials, budget }: EffectAssets, skeletons: Json[]): void {
  for (const uuid of [node.material ?? []].flat()) {
    if (!materials[String(uuid)]) refuse('its material', uuid, 'the file lacks it');
  }
  if (node.type === 'SkinnedMesh' && !skeletons.some(({ uuid }) => uuid === node.skeleton)) {
    refuse('its skeleton', node.skeleton, 'the file lacks it, or one of its bones');
  }
  let instances = 1;
  if (node.type === 'InstancedMesh') {
    instances = listOf('instanceMatrix.array', (node.instanceMatrix as Json | undefined)?.array).length / 16;
    if (node.instanceColor) listOf('instanceColor.array', (node.instanceColor as Json).array);
  }
  wholeIn('count', node.count ?? 0, 0, instances);
  if (String(node.type).endsWith('Light')) budget.spend('lights', 1);
  if (node.castShadow && isObject(node.shadow)) {
    const [width, height] = listOf<number>('shadow.mapSize', node.shadow.mapSize ?? [0, 0]);
    wholeIn('shadow.blurSamples', node.shadow.blurSamples ?? 0, 0, MAX_BLUR_SAMPLES);
    budget.spend('texels', width * height * (node.type === 'PointLight' ? CUBE_FACES : 1));
  }
}
