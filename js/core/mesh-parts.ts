// What a play's `mesh` is made of: the meshes under a three.js object, or one that is plain data.
import { isList } from '../shared/checks.js';
import { refuse } from '../shared/refuse.js';
import { type Attribute, type Geometry, numbersOf, stampOf } from '../shared/triangles.js';

/** A mesh without three.js. `matrices` and `influences` are read on every update, and the rest once. */
export interface MeshData {
  /** 3 per vertex. */
  positions: ArrayLike<number>;
  /** 3 per triangle. By default, every three vertices are one. */
  indices?: ArrayLike<number>;
  /** 4 per vertex: linear RGBA. */
  colors?: ArrayLike<number>;
  /** 4 per vertex: places among `matrices`. By default, every vertex follows the first. */
  joints?: ArrayLike<number>;
  /** 4 per vertex: the share of each joint. */
  weights?: ArrayLike<number>;
  /** For each morph target, 3 per vertex: what it adds to `positions`. */
  morphs?: readonly ArrayLike<number>[];
  /** 16 per joint, column by column: from `positions` into the world. */
  matrices: ArrayLike<number>;
  /** 1 per morph target. */
  influences?: ArrayLike<number>;
}

/** A three.js `Mesh` or `SkinnedMesh`, any object with such meshes under it, or plain data. */
export type MeshLike = { readonly isObject3D: true } | MeshData;

interface Matrix {
  elements: number[];
  clone(): Matrix;
  multiplyMatrices(first: Matrix, second: Matrix): Matrix;
  determinant(): number;
}

/** @internal */
export interface Texture {
  image: unknown;
  flipY: boolean;
  wrapS: number;
  wrapT: number;
  channel?: number;
  colorSpace?: string;
  encoding?: number;
  matrix: { elements: number[] };
  matrixAutoUpdate: boolean;
  updateMatrix(): void;
}

/** @internal */
export interface Material {
  color?: { r: number; g: number; b: number };
  map?: Texture | null;
  vertexColors?: boolean;
  transparent?: boolean;
  alphaTest?: number;
}

interface Object3D {
  parent: Object3D | null;
  children: Object3D[];
  visible: boolean;
  matrixWorld: Matrix;
  updateWorldMatrix(parents: boolean, children: boolean, force?: boolean): void;
}

interface Mesh extends Object3D {
  geometry: Geometry;
  material: Material | Material[];
  morphTargetInfluences?: number[];
  skeleton?: { bones: Object3D[]; boneInverses: Matrix[] };
  bindMode: string;
  bindMatrix: Matrix;
  bindMatrixInverse: Matrix;
}

/** @internal */
export interface Vertices extends Omit<MeshData, 'matrices'> {
  /** Which triangles have which material. Without it, all have the first. */
  groups?: Geometry['groups'];
  uvsFor?(map: Texture): ArrayLike<number> | undefined;
}

/** @internal One mesh. */
export interface Part {
  /** Parts with one stamp have the same vertices and maps. Its model is kept for as long as the owner is. */
  stamp: string;
  owner: object;
  jointCount: number;
  morphCount: number;
  materials: Material[];
  /** How it is stretched, which decides the areas of its triangles. */
  scale: number[];
  /** Whose `influences` or `morphTargetInfluences` it has. */
  source: { influences?: ArrayLike<number>; morphTargetInfluences?: number[] };
  read(): Vertices;
  /** Writes its joints' world matrices. */
  pose(numbers: Float32Array, offset: number): void;
  isMirrored(): boolean;
}

function plainPart(data: MeshData): Part {
  for (const key of ['positions', 'matrices'] as const) {
    if (!isList(data[key])) refuse('mesh', data, 'use a three.js object, or data with `positions` and `matrices`');
  }
  const { positions, indices, colors, joints, weights, morphs = [], matrices } = data;
  const jointCount = Math.floor(matrices.length / 16);
  return {
    stamp: stampOf(positions, indices, colors, joints, weights, ...morphs, jointCount),
    owner: positions,
    jointCount,
    morphCount: morphs.length,
    materials: [{ transparent: true }],
    scale: [1, 1, 1],
    source: data,
    read: () => data,
    pose(numbers, offset) {
      for (let index = 0; index < jointCount * 16; index++) numbers[offset + index] = data.matrices[index];
    },
    isMirrored: () => false,
  };
}

function threePart(mesh: Mesh): Part {
  const { geometry, skeleton, matrixWorld } = mesh;
  const { attributes, index, morphAttributes, groups } = geometry;
  const materials = [mesh.material].flat().map((material) => material ?? {});
  const color = materials.some((material) => material.vertexColors) ? attributes.color : undefined;
  const targets = morphAttributes.position ?? [];
  const bones = attributes.skinIndex && skeleton?.bones.slice();
  const binds = bones?.map((_, bone) =>
    matrixWorld.clone().multiplyMatrices(skeleton!.boneInverses[bone], mesh.bindMatrix),
  );
  const joint = matrixWorld.clone();
  const maps = materials.map(({ map }) => map);
  for (const map of maps) if (map?.matrixAutoUpdate) map.updateMatrix();
  const mapSettings = maps.flatMap((map) => (map ? [map.wrapS, map.wrapT, ...map.matrix.elements] : []));
  const quads = (attribute?: Attribute): Float32Array | undefined => attribute && numbersOf(attribute, 4);
  return {
    stamp: stampOf(
      geometry,
      ...Object.values(attributes),
      index,
      color,
      ...targets,
      ...maps,
      ...mapSettings,
      bones?.length,
    ),
    owner: geometry,
    jointCount: bones?.length ?? 1,
    morphCount: targets.length,
    materials,
    scale: [0, 4, 8].map((column) => Math.hypot(...matrixWorld.elements.slice(column, column + 3))),
    source: mesh,
    read() {
      const positions = numbersOf(attributes.position!, 3);
      const relative = (number: number, place: number): number =>
        number - (geometry.morphTargetsRelative ? 0 : positions[place]);
      return {
        positions,
        indices: index ? numbersOf(index, 1) : undefined,
        colors: quads(color),
        joints: bones && quads(attributes.skinIndex),
        weights: bones && quads(attributes.skinWeight),
        morphs: targets.map((target) => numbersOf(target, 3).map(relative)),
        groups: Array.isArray(mesh.material) ? groups : undefined,
        uvsFor: ({ channel }) => quads(attributes[`uv${channel || ''}`]),
      };
    },
    pose(numbers, offset) {
      if (!bones) return numbers.set(matrixWorld.elements, offset);
      for (let bone = 0; bone < bones.length; bone++) {
        joint.multiplyMatrices(bones[bone].matrixWorld, binds![bone]);
        // When it is attached, these two undo each other.
        if (mesh.bindMode === 'detached')
          joint.multiplyMatrices(matrixWorld, joint.multiplyMatrices(mesh.bindMatrixInverse, joint));
        numbers.set(joint.elements, offset + bone * 16);
      }
    },
    isMirrored: () => matrixWorld.determinant() < 0,
  };
}

/** Leaves out hidden descendants, particles and what is drawn in many places. */
function meshesIn(object: Object3D): Mesh[] {
  if ('instance' in object) return [];
  const { geometry } = object as Partial<Mesh>;
  const isInstanced =
    'isInstancedMesh' in object || 'isBatchedMesh' in object || (geometry && 'instanceCount' in geometry);
  const own = 'isMesh' in object && geometry!.attributes.position && !isInstanced ? [object as unknown as Mesh] : [];
  return own.concat(...object.children.filter((child) => child.visible).map(meshesIn));
}

/** Returns the function that brings the world matrices of these objects up to date, each once. */
function updaterOf(root: Object3D, objects: Object3D[]): () => void {
  const ordered = new Set<Object3D>();
  const add = (object: Object3D | null): void => {
    if (!object || ordered.has(object)) return;
    add(object.parent);
    ordered.add(object);
  };
  objects.forEach(add);
  const list = [...ordered];
  const parents = list.map(({ parent }) => parent);
  let wasInScene = false;
  return () => {
    let top = root;
    while (top.parent) top = top.parent;
    const isInScene = 'isScene' in top;
    wasInScene ||= isInScene;
    // What has been taken out of its scene stays where it was last.
    if (wasInScene && !isInScene) return;
    for (let index = 0; index < list.length; index++) {
      list[index].updateWorldMatrix(list[index].parent !== parents[index], false, true);
    }
  };
}

/** @internal `update` comes before each use of the parts' poses. */
export function partsOf(mesh: MeshLike): { parts: Part[]; update?: () => void } {
  if (!(mesh as { isObject3D?: true }).isObject3D) return { parts: [plainPart(mesh as MeshData)] };
  const root = mesh as unknown as Object3D;
  const meshes = meshesIn(root);
  const update = updaterOf(
    root,
    meshes.flatMap((each) => [each, ...(each.skeleton?.bones ?? [])]),
  );
  update();
  return { parts: meshes.map(threePart), update };
}
