// Materials and textures, in three.js' terms. Its constants are spelled out, since this entry does not import it.
import type { Json } from '../shared/json.js';
import { Part, byUuid } from './part.js';
import { mirror, scaled, unit } from './space.js';

const BLENDING = { none: 0, normal: 1, additive: 2, subtractive: 3, multiply: 4, custom: 5 };
const FACTOR = { one: 201, oneMinusSourceColor: 203, oneMinusSourceAlpha: 205 };
const SIDE = { front: 0, back: 1, both: 2 };
const FILTER = { nearest: 1003, nearestMipmaps: 1005, linear: 1006, linearMipmap: 1007, linearMipmaps: 1008 };
const REPEAT = 1000;

const ALPHA_MODE = { none: 0, add: 1, alpha: 2, subtract: 3, multiply: 4, oneOne: 6, premultiplied: 7, screen: 10 };

const custom = (blendDst: number): Json => ({
  blending: BLENDING.custom,
  blendSrc: FACTOR.one,
  blendDst,
  blendSrcAlpha: FACTOR.one,
  blendDstAlpha: FACTOR.oneMinusSourceAlpha,
});

/** The modes that take a colour whole have it multiplied by its alpha first, which makes two of them common ones. */
const BLENDS: Record<number, Json | undefined> = {
  [ALPHA_MODE.none]: { blending: BLENDING.none },
  [ALPHA_MODE.add]: { blending: BLENDING.additive },
  [ALPHA_MODE.alpha]: { blending: BLENDING.normal },
  [ALPHA_MODE.subtract]: { blending: BLENDING.subtractive, premultipliedAlpha: true },
  [ALPHA_MODE.multiply]: { blending: BLENDING.multiply, premultipliedAlpha: true },
  [ALPHA_MODE.oneOne]: { blending: BLENDING.additive },
  [ALPHA_MODE.premultiplied]: { blending: BLENDING.normal },
  [ALPHA_MODE.screen]: { ...custom(FACTOR.oneMinusSourceColor), premultipliedAlpha: true },
};

/** Where the light of meshes travels, in Babylon's axes. */
const FIXED_LIGHT = { direction: unit(mirror([0.4, -1, 0.6])), ambient: 0.35 };

function alphaModeOf(material: Part | undefined, ps: Part): number {
  const own = ps.number('blending', ps.number('blendMode', ALPHA_MODE.add));
  if (!material) return own;
  const blending = material.number('blending', BLENDING.normal);
  // three.js has the numbers of these two the other way round.
  const swapped = { [BLENDING.normal]: ALPHA_MODE.alpha, [BLENDING.additive]: ALPHA_MODE.add }[blending] ?? blending;
  const implied = material.any('type') === 'QuarksMaterial' ? blending : swapped;
  return material.number('alphaMode', material.any('blending') === undefined ? ALPHA_MODE.alpha : implied);
}

function layoutOf(owner: Part, key: string, scroll = [0, 0]): Json {
  const layout = owner.part(key);
  return { channel: layout.choice('channel', ['sheet', 'uv1']), scroll, ...layout.pick('tiling', 'offset', 'scroll') };
}

function textureOf(texture: Part, uuid: string): Json {
  const sampling = texture.number('samplingMode', 3);
  const magFilter = sampling === 1 ? FILTER.nearest : FILTER.linear;
  const withMipmaps = { 1: FILTER.nearestMipmaps, 2: FILTER.linearMipmap }[sampling] ?? FILTER.linearMipmaps;
  const [wrapS] = texture.numbers('wrap', [REPEAT]);
  return {
    ...texture.pick('name', 'image', 'rotation'),
    uuid,
    wrap: texture.numbers('wrap', [REPEAT, wrapS]),
    repeat: texture.numbers('repeat', [1, 1]),
    offset: texture.numbers('offset', [0, 0]),
    flipY: texture.flag('invertY', true),
    magFilter,
    minFilter: texture.flag('noMipmap') ? magFilter : withMipmaps,
  };
}

/** A file's materials and textures. */
export class Surfaces {
  /** As three.js JSON: those that are used. */
  readonly textures = new Map<string, Json>();
  readonly materials = new Map<string, Json>();
  readonly #given: Record<'materials' | 'textures', Map<string, Json>>;

  constructor(materials: unknown[], textures: unknown[]) {
    this.#given = { materials: byUuid(materials), textures: byUuid(textures) };
  }

  /** The keys of an emitter that say how it is shaded. */
  ofSystem(ps: Part, isMesh: boolean, vertexColors: boolean): Json {
    const found = this.#material(ps);
    const material = found ?? new Part({}, ps.path, ps.warnings);
    const settings = this.#settings(found, ps);
    const isMapWeighted = ps.flag('premultipliedMap') && alphaModeOf(found, ps) === ALPHA_MODE.premultiplied;
    const color = ps.numbers('materialColor', [1, 1, 1, 1], 'rgba');
    const [red, green, blue, opacity] = scaled(color, ps.number('materialColorScale', 1));
    const face = ps.choice('renderFace', ['both', 'front', 'back']);
    const shading = {
      material: {
        ...settings,
        ...(isMapWeighted && custom(FACTOR.oneMinusSourceAlpha)),
        color: [red, green, blue],
        opacity,
        vertexColors,
        side: SIDE[isMesh ? face : 'both'],
        fog: ps.flag('applyFog', true),
        toneMapped: ps.flag('applyImageProcessing', true),
      },
      rawColor: false,
      srgbColor: true,
      ...(isMapWeighted && { premultipliedTexture: true }),
      ...this.#overlays(material),
      ...lightingOf(material, isMesh),
    };
    material.pick('uuid', 'name', 'type', 'side');
    if (material.json.type === 'QuarksMaterial') material.warnOfRest();
    return shading;
  }

  /** The uuid of a three.js material for a mesh node. */
  ofMesh(node: Part): string {
    const uuid = `${node.text('material') ?? 'default'} for meshes`;
    const found = this.#material(node);
    const settings = found && this.#settings(found, new Part({}, node.path, node.warnings), 'srgb');
    const side = found?.number('side', SIDE.both) === SIDE.both ? SIDE.both : SIDE.front;
    this.materials.set(uuid, { uuid, type: 'MeshLambertMaterial', ...settings, side });
    return uuid;
  }

  #material(user: Part): Part | undefined {
    const [uuid] = [user.any('material')].flat();
    if (uuid === undefined) return undefined;
    const json = this.#given.materials.get(String(uuid));
    if (!json) user.warnOf('material', 'the file lacks it, so the default is used');
    return json && new Part(json, `${user.path}.material`, user.warnings);
  }

  /** The material's values beat those on `ps`. */
  #settings(material: Part | undefined, ps: Part, colorSpace?: string): Json {
    const ownerOf = (key: string): Part => (ps.any(key), material?.any(key) === undefined ? ps : material);
    const transparent = ownerOf('transparent').flag('transparent', true);
    const mode = alphaModeOf(material, ps);
    if (!BLENDS[mode]) ps.warn(`has the blend mode ${mode}, which is drawn as alpha blending`);
    const older = material?.any('map') !== undefined && material.any('texture') === undefined;
    const owner = ownerOf('texture');
    const map = older ? this.#texture(material, 'map', colorSpace) : this.#texture(owner, 'texture', colorSpace);
    return {
      ...(transparent ? (BLENDS[mode] ?? BLENDS[ALPHA_MODE.alpha]) : BLENDS[ALPHA_MODE.none]),
      ...(map && { map }),
      transparent,
      depthTest: ownerOf('depthTest').flag('depthTest', true),
      depthWrite: ownerOf('depthWrite').flag('depthWrite', !transparent),
      alphaTest: ownerOf('alphaTest').number('alphaTest', 0),
    };
  }

  /** Particles take a texture's numbers as they stand, so only a mesh node's copy has a colour space. */
  #texture(user: Part, key: string, colorSpace?: string): string | undefined {
    const given = user.text(key);
    if (given === undefined) return undefined;
    const json = this.#given.textures.get(given);
    if (!json) return void user.warnOf(key, 'the file lacks that texture');
    const uuid = colorSpace ? `${given} for meshes` : given;
    const texture = new Part(json, `${user.path}.${key}`, user.warnings);
    if (texture.number('rotation', 0) !== 0) texture.warnOf('rotation', 'it turns about its corner, not its middle');
    this.textures.set(uuid, { ...textureOf(texture, uuid), colorSpace });
    return uuid;
  }

  #overlays(material: Part): Json {
    const keys: Json = {};
    if (material.any('mapUV')) keys.uv = layoutOf(material, 'mapUV');
    if (material.any('uvDistortion')) {
      const distortion = material.part('uvDistortion');
      const layout = layoutOf(distortion, 'mapUV', [0, 0.5]);
      keys.uvDistortion = { ...layout, ...distortion.pick('strength'), map: this.#texture(distortion, 'map') };
    }
    if (material.any('gradientMap')) {
      const gradient = material.part('gradientMap');
      const from = gradient.choice('channel', ['r', 'g', 'b', 'a', 'luminance']);
      const map = this.#texture(gradient, 'ramp');
      if (map) keys.colorRamp = { map, from };
    }
    if (material.any('erosion')) {
      const erosion = material.part('erosion');
      const edge = erosion.pick('softness', 'edgeWidth', 'edgeColor');
      keys.dissolve = { ...layoutOf(erosion, 'maskUV'), ...edge, map: this.#texture(erosion, 'mask') };
    }
    return keys;
  }
}

function lightingOf(material: Part, isMesh: boolean): Json {
  const lighting = material.choice('lighting', ['fixed', 'unlit', 'scene']);
  const { rim, reflectionAtlas } = material.pick('rim', 'reflectionAtlas', 'reflectionLevel');
  if (!isMesh) return {};
  if (reflectionAtlas) material.warnOf('reflectionAtlas', 'reflections were skipped');
  return {
    ...(lighting === 'fixed' && { fixedLight: FIXED_LIGHT }),
    ...(lighting === 'scene' && { lit: { roundness: 0, translucency: 0 } }),
    ...(rim !== undefined && { rim: material.part('rim').pick('mode', 'color', 'power', 'strength') }),
  };
}
