// The TSL halves of the features, and what they add to one material.
import * as TSL from 'three/tsl';
import type { MeshBasicMaterial, Texture } from 'three/webgpu';
import { tslCameraFade } from '../three/features/camera-fade.js';
import { tslColorRamp } from '../three/features/color-ramp.js';
import { tslDissolve } from '../three/features/dissolve.js';
import type { Lighting, ParticleVertex, TslFeature, TslSite, TslStages } from '../three/features/feature.js';
import { tslIntensity } from '../three/features/intensity.js';
import { tslLit } from '../three/features/lit.js';
import { tslRefraction } from '../three/features/refraction.js';
import { tslRim } from '../three/features/rim.js';
import { tslScreenSize } from '../three/features/screen-size.js';
import { tslSoftShadow } from '../three/features/soft-shadow.js';
import { tslFixedLight, tslSrgb } from '../three/features/srgb.js';
import { tslStance } from '../three/features/stance.js';
import { tslStrip } from '../three/features/strip.js';
import { tslUvDistortion } from '../three/features/uv-distortion.js';
import { tslUv } from '../three/features/uv.js';
import type { Look } from '../three/look.js';
import { wrapsTiles } from '../three/surface.js';
import { type SceneGap, sceneColor } from './scene.js';
import { particleNormal, particleVertex, tileUv } from './vertex.js';
import {
  type Float,
  type Vec2,
  type Vec3,
  type Vec4,
  fromView,
  signOf,
  toView,
  unitOrZero,
  viewRay,
  viewScale,
} from './view.js';

/** In the order in which they add to a stage, which is that of js/three/glsl-features.ts. */
const FEATURES: TslFeature[] = [
  tslStrip,
  tslStance,
  tslScreenSize,
  tslUv,
  tslUvDistortion,
  tslFixedLight,
  tslIntensity,
  tslLit,
  tslColorRamp,
  tslDissolve,
  tslRim,
  tslSrgb,
  tslCameraFade,
  tslSoftShadow,
  tslRefraction,
];

type Change<Value> = (value: Value, isShadow: boolean) => Value;

export class Features implements TslSite {
  readonly tsl = TSL;
  readonly view = { unitOrZero, signOf, viewScale, toView, fromView, viewRay };
  readonly vertex: ParticleVertex;
  readonly varyings: TslSite['varyings'];
  /** What is freed with the material. */
  readonly owned: { dispose(): void }[] = [];
  color!: Vec4;
  lighting?: () => Lighting;
  readonly #changes: { [Stage in keyof TslStages]?: Change<TslStages[Stage]>[] } = {};
  readonly #wraps: Float;

  /** `maps` are the textures that the look takes from its material. */
  constructor(
    readonly look: Look,
    readonly maps: Pick<MeshBasicMaterial, 'map' | 'alphaMap'>,
    readonly sceneGap: SceneGap,
  ) {
    this.#wraps = TSL.uniform(0).onObjectUpdate(() => Number(wrapsTiles(maps, look)));
    for (const feature of FEATURES) feature(this);
    const vertex = particleVertex(look.shapeMode, (stage, value) => this.run(stage, value));
    this.vertex = { ...vertex, uv: this.run('shapeUv', vertex.uv) };
    this.varyings = this.#sharedVaryings();
  }

  /** One that is never read is in no shader. */
  #sharedVaryings(): TslSite['varyings'] {
    const { attribute, normalGeometry, varying, vec4 } = TSL;
    const { tile, uv, handedness } = this.vertex;
    const present = this.sheetUv(tile.floor());
    const tiles = varying(vec4(present, this.look.spec.blendTiles ? this.sheetUv(tile.ceil()) : present));
    const random = this.look.readsProgress ? attribute<'float'>('particleRandom', 'float') : 0;
    const packed = varying(vec4(uv, tile.fract(), random));
    const normal = this.run('turned', particleNormal('mesh', normalGeometry, handedness));
    return {
      spot: packed.xy,
      present: tiles.xy,
      next: tiles.zw,
      share: packed.z,
      random: packed.w,
      meshNormal: varying(toView(normal, 0)),
    };
  }

  readonly on: TslSite['on'] = (stage, change) => {
    ((this.#changes[stage] ??= []) as (typeof change)[]).push(change);
  };

  has(stage: keyof TslStages): boolean {
    return stage in this.#changes;
  }

  /** Passes a value through what the features have added to a stage. */
  run<Stage extends keyof TslStages>(stage: Stage, value: TslStages[Stage], isShadow = false): TslStages[Stage] {
    const changes: Change<TslStages[Stage]>[] = this.#changes[stage] ?? [];
    return changes.reduce((soFar, change) => change(soFar, isShadow), value);
  }

  tileUv(tile: Float): Vec2 {
    return this.look.isRound ? this.vertex.uv : tileUv(this.look.spec, this.vertex.uv, tile, this.#wraps);
  }

  sheetUv(tile: Float): Vec2 {
    return this.run('sheetUv', this.tileUv(tile));
  }

  sceneColor(place: Vec2): Vec3 {
    return sceneColor(place, this.owned);
  }

  own(texture: Texture): Texture {
    this.owned.push(texture);
    return texture;
  }
}
