import { wholeIn } from '../shared/checks.js';
import { type Json, isObject } from '../shared/json.js';
import { refuse } from '../shared/refuse.js';
import type { EffectAssets } from './assets.js';
import { listOf } from './file-budget.js';

const MAX_BLUR_SAMPLES = 64;
const CUBE_FACES = 6;

/** True if a mesh, line, sprite or light can be shown. Otherwise it throws the reason. */
export function checkNode(node: Json, { geometries, materials, budget }: EffectAssets, skeletons: Json[]): true {
  const isLight = String(node.type).endsWith('Light');
  if (!isLight && node.type !== 'Sprite' && !geometries[String(node.geometry)]) {
    refuse('its geometry', node.geometry, 'the file lacks it');
  }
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
  if (isLight) budget.spend('lights', 1);
  if (node.castShadow && isObject(node.shadow)) {
    const [width, height] = listOf<number>('shadow.mapSize', node.shadow.mapSize ?? [0, 0]);
    wholeIn('shadow.blurSamples', node.shadow.blurSamples ?? 0, 0, MAX_BLUR_SAMPLES);
    budget.spend('texels', width * height * (node.type === 'PointLight' ? CUBE_FACES : 1));
  }
  return true;
}
