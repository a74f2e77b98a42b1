// The batches of three.quarks, as games meet them. Each stands for one look; the `ParticleRenderer` does the drawing.
import {
  BufferGeometry,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshPhysicalMaterial,
  MeshStandardMaterial,
  type Texture,
} from 'three';
import { tellOnce } from './notices.js';
import { type VFXBatchSettings, layersOf } from './settings.js';
import { type IParticleSystem, RenderMode, type Untyped } from './types.js';

/** A batch's own copy of the settings that it was made for. */
export interface StoredBatchSettings extends VFXBatchSettings {}

/** What a description needs of a batch. There is one object for each state that the batch has been in. */
export interface Look {
  id: number;
  visible: boolean;
  /** The keys that a file could hold, and the rest. */
  fileKeys: object;
  codeKeys: object;
}

/** All that three.quarks reads of an unlit material. */
const MATERIAL_KEYS = [
  'map',
  'blending',
  'side',
  'transparent',
  'depthTest',
  'alphaTest',
  'premultipliedAlpha',
  'blendSrc',
  'blendDst',
  'blendEquation',
] as const;
const SHEET_KEYS = ['uTileCount', 'vTileCount', 'blendTiles', 'softParticles', 'softNearFade', 'softFarFade'] as const;
/** Games set these on a batch's shader material. */
const SHADER_KEYS = ['onBeforeCompile', 'vertexShader', 'fragmentShader', 'depthWrite', 'toneMapped', 'colorWrite'];
const SHADER_CHECK_FRAMES = 30;
/** A game that animates a batch's `alphaTest` makes a new look in each frame. */
const KNOWN_LOOKS = 16;

let looks = 0;

function pick(source: Untyped, keys: readonly string[]): Untyped {
  return Object.fromEntries(keys.map((key) => [key, source[key]]));
}

function isLit({ renderMode, material }: VFXBatchSettings): boolean {
  return renderMode === RenderMode.Mesh && 'isMeshStandardMaterial' in material;
}

function takesColorAsAlpha({ defines }: Material): boolean {
  return defines?.USE_COLOR_AS_ALPHA !== undefined;
}

/** Compares the {@link MATERIAL_KEYS}. It is spelled out because it runs for each shot, and each batch in each frame. */
function drawsAlike(one: Untyped, other: Untyped): boolean {
  return (
    // A ShaderMaterial has no map.
    (one.map ?? null) === (other.map ?? null) &&
    one.blending === other.blending &&
    one.side === other.side &&
    one.transparent === other.transparent &&
    one.depthTest === other.depthTest &&
    one.alphaTest === other.alphaTest &&
    one.premultipliedAlpha === other.premultipliedAlpha &&
    one.blendSrc === other.blendSrc &&
    one.blendDst === other.blendDst &&
    one.blendEquation === other.blendEquation &&
    takesColorAsAlpha(one) === takesColorAsAlpha(other)
  );
}

function tellOfShader(key: string): void {
  tellOnce(`A batch's material.${key} has no effect; for a look of your own, use an Effect and emberwake/three`);
}

function unlitCopy(source: Material): Material {
  const keys = MATERIAL_KEYS.filter((key) => (source as Untyped)[key] !== undefined);
  const copy = new MeshBasicMaterial({ ...pick(source, keys), depthWrite: !source.transparent });
  copy.defines = { ...source.defines };
  const uniforms = {};
  return Object.defineProperty(copy, 'uniforms', { get: () => (tellOfShader('uniforms'), uniforms) });
}

/**
 * The systems that share one look. Its `visible`, `renderOrder`, `layers`, shadow flags and the settings of its
 * `material` that three.quarks reads all apply to them. Its geometry is empty, and it is not in the scene.
 */
export abstract class VFXBatch extends Mesh {
  override type = 'VFXBatch';
  systems = new Set<IParticleSystem>();
  settings: StoredBatchSettings;
  /** @internal */
  look!: Look;
  /** What the look was made from. */
  #seen: Untyped;
  #unpatched: object | undefined;
  #updates = 0;
  readonly #looks = new Map<string, Look>();

  constructor(settings: VFXBatchSettings) {
    super(new BufferGeometry());
    const material = isLit(settings) ? settings.material : unlitCopy(settings.material);
    this.settings = { ...settings, material, layers: layersOf(settings.layers.mask) };
    this.renderOrder = settings.renderOrder;
    this.frustumCulled = false;
    this.rebuildMaterial();
  }

  addSystem(system: IParticleSystem): void {
    this.systems.add(system);
  }

  removeSystem(system: IParticleSystem): void {
    this.systems.delete(system);
  }

  getVisibleSystems(): IParticleSystem[] {
    return [...this.systems].filter(({ emitter }) => emitter.visible);
  }

  /** Takes over what you have changed in {@link settings}. */
  rebuildMaterial(): void {
    const { material, layers } = this.settings;
    this.material = isLit(this.settings) ? material : unlitCopy(material);
    this.#unpatched = pick(this.material, SHADER_KEYS);
    this.layers.mask = layers.mask;
    this.#takeLook();
  }

  /** Notices changes to the batch. Its renderer calls it in each update. */
  update(): void {
    const seen = this.#seen;
    const isAsSeen =
      this.visible === seen.visible &&
      this.renderOrder === seen.renderOrder &&
      this.layers.mask === seen.layers &&
      this.castShadow === seen.castShadow &&
      this.receiveShadow === seen.receiveShadow;
    if (!isAsSeen || !drawsAlike(this.material, seen.material)) this.#takeLook();
    if (this.#updates++ % SHADER_CHECK_FRAMES === 0 && !isLit(this.settings)) this.#tellOfPatches();
  }

  #tellOfPatches(): void {
    const [material, own]: Untyped[] = [this.material, this.#unpatched];
    for (const key of SHADER_KEYS) if (material[key] !== own[key]) tellOfShader(key);
  }

  #takeLook(): void {
    const { settings, visible, renderOrder, castShadow, receiveShadow } = this;
    const material = this.material as Material;
    const { renderMode, instancingGeometry } = settings;
    const unlit = pick(material, MATERIAL_KEYS);
    const layers = this.layers.mask;
    this.#seen = { visible, renderOrder, layers, castShadow, receiveShadow, material: unlitCopy(material) };

    const fileKeys = { ...pick(settings, SHEET_KEYS), renderMode, renderOrder };
    const flags = { layers: layers >>> 0, castShadow, receiveShadow, colorAsAlpha: takesColorAsAlpha(material) };
    const key = JSON.stringify([visible, fileKeys, flags, instancingGeometry.id, { ...unlit, map: unlit.map?.id }]);
    const codeKeys = { ...flags, instancingGeometry, material: isLit(settings) ? material : unlit };
    this.look = this.#looks.get(key) ?? { id: ++looks, visible, fileKeys, codeKeys };
    if (this.#looks.size >= KNOWN_LOOKS) this.#looks.clear();
    this.#looks.set(key, this.look);
  }

  /** @internal */
  suits(other: VFXBatchSettings): boolean {
    const own = this.settings;
    return (
      own.renderMode === other.renderMode &&
      own.instancingGeometry === other.instancingGeometry &&
      own.renderOrder === other.renderOrder &&
      own.layers.mask === other.layers.mask &&
      (isLit(own) || isLit(other) ? own.material === other.material : drawsAlike(own.material, other.material)) &&
      own.uTileCount === other.uTileCount &&
      own.vTileCount === other.vTileCount &&
      own.blendTiles === other.blendTiles &&
      own.softParticles === other.softParticles &&
      own.softNearFade === other.softNearFade &&
      own.softFarFade === other.softFarFade
    );
  }

  /** The renderer's depth texture serves all its batches, so this only says so. */
  applyDepthTexture(_texture: Texture | null): void {
    tellOnce("A batch's applyDepthTexture has no effect; call setDepthTexture on its BatchedRenderer");
  }

  /** There is nothing to do: buffers are made when they are needed. */
  setupBuffers(): void {}

  /** There is nothing to do: buffers grow by themselves. */
  expandBuffers(_particles: number): void {}

  /** There is nothing to do: buffers are freed with the last system that plays in them. */
  override dispose(): void {}
}

/** A batch of sprites or meshes. */
export class SpriteBatch extends VFXBatch {}

/** A batch of trails. */
export class TrailBatch extends VFXBatch {}

/** An ordinary `MeshStandardMaterial`, which mesh particles take as it is. */
export class ParticleMeshStandardMaterial extends MeshStandardMaterial {}

/** An ordinary `MeshPhysicalMaterial`, which mesh particles take as it is. */
export class ParticleMeshPhysicsMaterial extends MeshPhysicalMaterial {}

/** There is nothing to do: Emberwake's shaders need no chunks of their own. */
export function registerShaderChunks(): void {}
