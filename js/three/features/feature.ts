// What a feature of the built-in shaders is. Each has a file in this folder, with its GLSL and its TSL half side by side
// as two exports. ../glsl-features.ts lists the one kind and js/webgpu/features.ts the other, so a bundle holds only the
// halves that it runs. A TSL half is handed `three/tsl`, of which this folder imports nothing but types.
//
// A half is called once per material. It does nothing unless the look asks for it, and otherwise adds to some stages:
//
// | Stage    | GLSL statements change             | It is                                                          |
// | -------- | ---------------------------------- | -------------------------------------------------------------- |
// | corner   | vec3 corner                        | The geometry's vertex, before it is sized, turned and placed   |
// | turned   | vec3 v                             | A mesh's offset, normal or tangent, once it has been turned    |
// | placed   | vec3 placed                        | That vertex in the world                                       |
// | shapeUv  | vec2 at                            | The place within a tile                                        |
// | sheetUv  | vec2 at                            | The place within the whole sheet, of the material's textures   |
// | mapShift | vec2 mapShift                      | What each fragment adds to that place                          |
// | texel    | vec4 diffuseColor, tint            | The textures' colour and the particle's, yet to be multiplied  |
// | fade     | float fade                         | A factor of alpha. What cannot blend, as a shadow, is dithered |
// | light    | vec3 outgoingLight                 | The colour after lighting, and before fog                      |
// | output   | vec4 gl_FragColor                  | What an unlit material gives to the blend                      |
//
// GLSL ships as written, so it holds no comments: the TSL half beside it gives the names and reasons.
import type { Texture } from 'three';
import type * as TSL from 'three/tsl';
import type { Node } from 'three/webgpu';
import type { Look } from '../look.js';

export type Float = Node<'float'>;
export type Vec2 = Node<'vec2'>;
export type Vec3 = Node<'vec3'>;
export type Vec4 = Node<'vec4'>;

/** The stages above, those for declarations, and `start`, which opens the fragment's `main`. */
export type GlslStage = keyof TslStages | 'vertexHead' | 'fragmentHead' | 'vertexEnd' | 'start' | 'normal';

export interface GlslSite {
  readonly look: Look;
  /** The material is that of a shadow pass, whose camera is a light's. */
  readonly isShadow: boolean;
  /** Code that the stage has already is not added again. */
  add(stage: GlslStage, code: string): void;
  /** Declares a uniform, and returns its name. A function is asked for the value before each draw. */
  uniform(value: number | readonly number[] | Texture | (() => unknown), type?: string): string;
  /** Hands a vertex's value to its fragments, and returns its name there. */
  varying(type: string, expression: string): string;
  /** The texture is freed with the material. */
  own(texture: Texture): Texture;
}

export type GlslFeature = (site: GlslSite) => void;

/** What the vertex stage gives a particle's material. */
export interface ParticleVertex {
  /** In world space. */
  position: Vec3;
  /** -1 if the particle's sizes mirror it, or else 1. */
  handedness: Float;
  color: Vec4;
  tile: Float;
  /** Within the tile. */
  uv: Vec2;
}

export interface TslStages {
  corner: Vec3;
  turned: Vec3;
  placed: Vec3;
  shapeUv: Vec2;
  sheetUv: Vec2;
  mapShift: Vec2;
  texel: { texel: Vec4; tint: Vec4 };
  fade: Float;
  light: Vec3;
  output: Vec4;
}

/** How a look takes light, in view space. */
export interface Lighting {
  normal: Vec3;
  /** Called before any light is, and gives the share that it takes of a light from some direction. */
  prepare(): (direction: Vec3) => Float;
}

/** What a stage's function may read. That of `corner`, `placed` or `shapeUv` comes too early for `vertex`. */
export interface TslSite {
  readonly look: Look;
  readonly tsl: typeof TSL;
  /** The helpers of js/webgpu/view.ts. */
  readonly view: {
    unitOrZero(vector: Vec3): Vec3;
    signOf(number: Float): Float;
    viewScale(): Vec3;
    toView(vector: Vec3, w: number): Vec3;
    fromView(offset: Vec3): Vec3;
    viewRay(point: Vec3): Vec3;
  };
  readonly vertex: ParticleVertex;
  /** WebGPU allows a shader 16 varyings, however small, so the features share these. */
  readonly varyings: {
    /** `vertex.uv`. */
    spot: Vec2;
    /** The `sheetUv` of the present tile and of the next, and the share of the next. */
    present: Vec2;
    next: Vec2;
    share: Float;
    /** `particleRandom`, or 0 if the records have none. */
    random: Float;
    /** A mesh particle's normal, in view space. */
    meshNormal: Vec3;
  };
  /** The product of the `texel` stage, for the stages after it. */
  readonly color: Vec4;
  /** `isShadow` is true when `placed` or `fade` is built a second time, for shadows. */
  on<Stage extends keyof TslStages>(
    stage: Stage,
    change: (value: TslStages[Stage], isShadow: boolean) => TslStages[Stage],
  ): void;
  /** The place of a vertex within a tile of the sheet, before the `sheetUv` stage. */
  tileUv(tile: Float): Vec2;
  /** The colour of the scene behind, at a place on screen from -1 to 1. */
  sceneColor(place: Vec2): Vec3;
  /** How far behind the fragment the scene is there, if the look is soft and that is known. */
  sceneGap(place: Vec2): Float | undefined;
  own(texture: Texture): Texture;
  /** Makes an unlit material take light. */
  lighting?: () => Lighting;
}

export type TslFeature = (site: TslSite) => void;
