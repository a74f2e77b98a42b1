import type { Effect } from './effect.js';
import type { Engine } from './engine.js';
import type { MeshLike } from './mesh-parts.js';
import { type Model, type PlacedPart, modelOf, needsMaps } from './model.js';
import type { InstanceObserver, InstanceState } from './observer.js';
import { heap } from './runtime.js';

/** What a binding needs of its instance. */
interface Host {
  readonly id: number;
  readonly engine: Engine;
  readonly effect: Effect;
  readonly state: InstanceState;
  control(action: () => void): void;
  observe(observer: InstanceObserver): unknown;
}

let memory = new Float32Array(0);

/** Writes a part's share of the pose that `src/shape/posed.rs` describes. */
function writePose(part: PlacedPart, start: number): void {
  part.pose(memory, start + part.firstJoint * 4);
  for (let index = 0; index < part.materials.length; index++) {
    const { color, transparent, alphaTest } = part.materials[index];
    const at = start + part.firstMaterial * 4 + index * 8;
    memory[at] = color ? color.r : 1;
    memory[at + 1] = color ? color.g : 1;
    memory[at + 2] = color ? color.b : 1;
    memory[at + 3] = 1;
    memory[at + 4] = part.isMirrored() ? -1 : 1;
    memory[at + 5] = transparent || alphaTest ? 0 : 1;
  }
  const influences = part.source.influences ?? part.source.morphTargetInfluences;
  for (let lane = 0; lane < part.morphCount * 4; lane++) {
    memory[start + part.firstMorph * 4 + lane] = influences ? influences[lane >> 2] : 0;
  }
}

/** Hands a play the pose of its mesh before each update, and before any births in between. */
export class MeshBinding implements InstanceObserver {
  readonly #host: Host;
  #model: Model | undefined;

  constructor(host: Host) {
    this.#host = host;
    host.observe(this);
  }

  get mesh(): MeshLike | undefined {
    return this.#model?.mesh;
  }

  bind(mesh: MeshLike | null): void {
    const model = mesh == null ? undefined : modelOf(mesh, this.#host.effect);
    this.#host.control(() => {
      this.#model = model;
      this.onStateChange();
    });
    this.jump();
  }

  jump(): void {
    const host = this.#host;
    host.control(() => {
      host.engine.raw.remove_mesh(host.id);
      this.pose(0);
    });
  }

  /** Another effect may need more of the mesh, such as its colours, and may have new emitters. */
  followEffect(effect: Effect): void {
    const mesh = this.mesh;
    if (mesh) this.#model = modelOf(mesh, effect);
  }

  /** A restore has gone back to before it was made. */
  forget(): void {
    this.#model = undefined;
  }

  /** With 0 seconds, no time passes on the way to the pose. */
  pose(seconds: number): void {
    if (!this.#model) return;
    const { raw, parts, update } = this.#model;
    update?.();
    // Growing the wasm memory empties its views.
    if (memory.length === 0) memory = new Float32Array(heap());
    const start = raw.pose_address() / Float32Array.BYTES_PER_ELEMENT;
    for (let index = 0; index < parts.length; index++) writePose(parts[index], start);
    this.#host.engine.raw.pose_mesh(this.#host.id, raw, seconds);
  }

  onMatrixNeeded(): void {
    if (!this.#host.engine.mustWait) this.pose(0);
  }

  onStateChange(): void {
    const { engine, effect, state } = this.#host;
    const { meshes } = engine;
    const place = meshes.indexOf(this);
    if (place >= 0) meshes.splice(place, 1);
    if (!this.#model || state !== 'live') return;
    meshes.push(this);
    // Another effect may ask for the maps, which are only read for those that do.
    if (!this.#model.withMaps && needsMaps(effect)) this.#model = modelOf(this.#model.mesh, effect);
  }

  onSnapshot(): () => void {
    const model = this.#model;
    return () => void (this.#model = model);
  }
}
