import { type LoadingManager, type Material, type Object3D, ObjectLoader } from 'three';
import { EmitSubParticleSystem } from './behaviors.js';
import { loadInBackground } from './engine.js';
import { tellOnce } from './notices.js';
import { QuarksPrefab } from './prefab.js';
import { BatchedRenderer } from './renderer.js';
import { MeshSurfaceEmitter } from './shapes.js';
import { ParticleSystem } from './system.js';
import type { Untyped } from './types.js';
import { QuarksUtil } from './util.js';

/** The uuid of the node whose geometry a shape is waiting for. Old files name a mesh there, and not its geometry. */
const wantedMeshes = new WeakMap<object, string>();

/** Loads a three.quarks file as a tree of objects, in which each `ParticleEmitter` has its `system`. */
export class QuarksLoader extends ObjectLoader {
  readonly #renderer: BatchedRenderer | undefined;
  #depth = 0;

  /** Up to three.quarks 0.9 it took a renderer, and given one it adds each system that it loads to that. */
  constructor(manager?: LoadingManager | BatchedRenderer) {
    super(manager instanceof BatchedRenderer ? undefined : manager);
    if (manager instanceof BatchedRenderer) this.#renderer = manager;
    loadInBackground();
  }

  /** Reads a file's JSON at once, and calls `onLoad` when its images have loaded too. */
  override parse<Root extends Object3D>(json: Untyped, onLoad?: (root: Object3D) => void): Root {
    return super.parse(json, onLoad) as Root;
  }

  /** Turns the uuids in a tree's sub-emitter links into its emitters. Loading has done so already. */
  linkReference(root: Object3D): void {
    const nodes = new Map<unknown, Untyped>();
    root.traverse((node) => nodes.set(node.uuid, node));
    QuarksUtil.runOnAllParticleEmitters(root, (emitter) => {
      const { behaviors, emitterShape } = emitter.system as ParticleSystem;
      for (const link of behaviors) {
        if (!(link instanceof EmitSubParticleSystem) || typeof link.subParticleSystem !== 'string') continue;
        const uuid = link.subParticleSystem;
        link.subParticleSystem = nodes.get(uuid);
        if (uuid && !nodes.has(uuid)) tellOnce(`The sub-emitter ${uuid} is not in its file, and was skipped`);
      }
      if (emitterShape instanceof MeshSurfaceEmitter) {
        emitterShape.geometry ??= nodes.get(wantedMeshes.get(emitterShape))?.geometry;
      }
    });
  }

  /** Old files put "Buffer" in the names of geometries, which newer versions of three.js refuse. */
  override parseGeometries(list: Untyped, shapes?: Untyped): Untyped {
    const renamed = list?.map((json: Untyped) =>
      json.data ? json : { ...json, type: json.type.replace(/(?<=.)BufferGeometry$/, 'Geometry') },
    );
    return (super.parseGeometries as Untyped)(renamed, shapes);
  }

  /** Newer versions of three.js read `defines` on shader materials only. */
  override parseMaterials(list: Untyped, textures: Untyped): { [uuid: string]: Material } {
    const materials = super.parseMaterials(list, textures);
    for (const { uuid, defines } of list ?? []) if (defines) materials[uuid].defines ??= { ...defines };
    return materials;
  }

  override parseObject(data: Untyped, geometries: Untyped, materials: Untyped, textures: Untyped, clips: Untyped) {
    let node: Object3D;
    this.#depth++;
    try {
      const own = ownNodeOf(data, { geometries, materials, textures });
      node = super.parseObject(own ? { ...data, type: 'Object3D' } : data, geometries, materials, textures, clips);
      if (own) node = takeOver(own, node);
    } finally {
      this.#depth--;
    }
    // A scale of 0 leaves no rotation to be found in a matrix.
    if (Number.isNaN(node.quaternion.x)) node.quaternion.identity();
    if (node instanceof QuarksPrefab) node.resolveReferences(node);
    if (this.#depth === 0) this.linkReference(node);
    if (this.#depth === 0 && this.#renderer) QuarksUtil.addToBatchRenderer(node, this.#renderer);
    return node;
  }
}

function ownNodeOf(data: Untyped, assets: Untyped): Object3D | undefined {
  if (data.type === 'QuarksPrefab') return QuarksPrefab.fromJSON(data);
  if (data.type !== 'ParticleEmitter') return undefined;
  const { emitter, emitterShape } = ParticleSystem.fromJSON(data.ps ?? {}, assets);
  wantedMeshes.set(emitterShape, data.ps?.shape?.mesh);
  return emitter;
}

/** three.js reads what all nodes have into a plain one, and this moves it over. */
function takeOver(node: Object3D, plain: Object3D): Object3D {
  const { uuid, animations, userData } = plain;
  Object.assign(node.copy(plain, false), { uuid, animations, userData });
  for (const child of plain.children.slice()) node.add(child);
  return node;
}
