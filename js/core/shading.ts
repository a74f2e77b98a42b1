// The keys of a look that say how it is shaded and lit, as the core settles them. Each is missing unless it was given.

/** The very object that the description gave, or the uuid of one of the effect's `assets.textures`. */
type Map = object | string;
type Numbers = readonly number[];

/** Where a texture lies on a particle. */
export interface TextureLayout {
  readonly channel: 'sheet' | 'shape' | 'uv1';
  readonly tiling: Numbers;
  readonly offset: Numbers;
  readonly scroll: Numbers;
  readonly clock: 'play' | 'age';
  readonly randomOffset: boolean;
}

/** A second texture, and where it lies. */
export interface TextureOverlay extends TextureLayout {
  readonly map?: Map;
}

/** The keys of docs/materials.md. Colours are linear RGBA, and generators are JSON. */
export interface LookShading {
  readonly uv?: TextureLayout;
  readonly uvDistortion?: TextureOverlay & { readonly strength: number };
  readonly colorRamp?: { readonly color?: object; readonly map?: Map; readonly from: string };
  readonly dissolve?: TextureOverlay & {
    readonly amount?: unknown;
    readonly softness: number;
    readonly edgeWidth: number;
    readonly edgeColor: Numbers;
  };
  readonly intensity?: number;
  readonly rim?: {
    readonly mode: 'add' | 'mix' | 'fade' | 'soften';
    readonly color: Numbers;
    readonly power: number;
    readonly strength: number;
  };
  readonly cameraFade?: { readonly near: number; readonly far: number };
  readonly refraction?: TextureOverlay & { readonly strength: number };
  readonly customData?: Readonly<Record<string, unknown>>;
  readonly lit?: false | { readonly roundness: number; readonly translucency: number; readonly normalMap?: Map };
  readonly sixWay?: { readonly positiveMap?: Map; readonly negativeMap?: Map; readonly emissive: Numbers };
  readonly fixedLight?: { readonly direction: Numbers; readonly ambient: number };
  readonly srgbColor?: boolean;
  readonly premultipliedTexture?: boolean;
  readonly light?: object;
}

/** The names of the values that end a look's records, in the core's order. `undefined` if it sends none. */
export function valueNamesOf({ customData, dissolve }: LookShading): string[] | undefined {
  const names = customData && Object.keys(customData);
  return dissolve?.amount === undefined ? names : [...(names ?? []), 'particleDissolve'];
}
