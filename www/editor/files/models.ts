// Meshes from glTF files.
import { BufferAttribute, BufferGeometry, LoadingManager, type Mesh } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { type GivenFile, matchFiles } from './given-files';
import { dataUrlOf } from './images';

const ATTRIBUTES = { position: 3, normal: 3, uv: 2 };
const MAX_VERTICES = 1_500_000;

export const isModel = ({ file }: GivenFile): boolean => /\.(glb|gltf)$/i.test(file.name);

/** As plain floats with no index, which is what can be joined and stored. */
function flattened({ geometry, matrixWorld }: Mesh): BufferGeometry {
  const flat = new BufferGeometry();
  const { index, attributes } = geometry;
  const { count } = index ?? attributes.position;
  if (count > MAX_VERTICES) throw new Error(`a mesh has ${count} vertices; the limit is ${MAX_VERTICES}`);
  for (const [name, width] of Object.entries(ATTRIBUTES)) {
    const source = attributes[name];
    const numbers = new Float32Array(count * width);
    for (let corner = 0; source && corner < count; corner++) {
      const vertex = index ? index.getX(corner) : corner;
      for (let part = 0; part < width; part++) numbers[corner * width + part] = source.getComponent(vertex, part);
    }
    flat.setAttribute(name, new BufferAttribute(numbers, width));
  }
  if (!attributes.normal) flat.computeVertexNormals();
  return flat.applyMatrix4(matrixWorld);
}

/** All the meshes of a file as one geometry. A `.gltf` finds its buffers among `others`. */
export async function readModel({ file }: GivenFile, others: GivenFile[]): Promise<BufferGeometry> {
  const { GLTFLoader } = await import('three/addons/loaders/GLTFLoader.js');
  const urls = await Promise.all(others.map((other) => dataUrlOf(other.file)));
  const find = (url: string): string =>
    /^(data|blob):/.test(url) ? url : (urls[others.indexOf(matchFiles([url], others).get(url)!)] ?? 'data:,');
  const { scene } = await new GLTFLoader(new LoadingManager().setURLModifier(find)).parseAsync(
    await file.arrayBuffer(),
    '',
  );
  const parts: BufferGeometry[] = [];
  scene.updateMatrixWorld(true);
  scene.traverse((object) => 'isMesh' in object && parts.push(flattened(object as Mesh)));
  if (parts.length === 0) throw new Error('it holds no mesh');
  return mergeGeometries(parts);
}
