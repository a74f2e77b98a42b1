import type { ColorLike, MatrixLike, OrientationLike, VectorLike } from './notations.js';
import type { ParticleStore } from './store.js';

/** A generator as a class instance or as its JSON. */
export type GeneratorLike = { toJSON(): unknown } | { type: string; [key: string]: unknown };
/** A constant, an interval `[a, b]` or a generator. */
export type ValueLike = number | readonly number[] | GeneratorLike;
/** A value for all axes, one per axis, or a `Vector3Function`. */
export type SizeLike = ValueLike | readonly [ValueLike, ValueLike, ValueLike];
/** A colour, a random blend of two, or a generator. */
export type ColorGeneratorLike = ColorLike | readonly [ColorLike, ColorLike] | GeneratorLike;

interface Swept {
  /** Which part of the arc each birth takes. Default `'random'`. */
  mode?: 'random' | 'loop' | 'pingPong' | 'burst' | number;
  /** Snaps births to multiples of this fraction of the arc. */
  spread?: number;
  /** Arcs per second, in the loop and ping-pong modes. */
  speed?: ValueLike;
}

interface Round extends Swept {
  radius?: number;
  /** Radians. Default a full turn. */
  arc?: number;
  /** From 0, the rim only, to 1, the default, which is all of the inside. */
  thickness?: number;
}

/** Where particles are born. Shapes face +Z. */
export type ShapeDescription =
  | { type: 'point' }
  | ({ type: 'sphere' | 'hemisphere' | 'circle' } & Round)
  | ({ type: 'cone'; angle?: number } & Round)
  | ({ type: 'donut'; donutRadius?: number } & Round)
  | ({ type: 'rectangle'; width?: number; height?: number; thickness?: number } & Swept)
  | ({ type: 'edge'; radius?: number } & Swept)
  | { type: 'grid'; width?: number; height?: number; column?: number; row?: number }
  | { type: 'mesh_surface'; geometry?: object; triangles?: ArrayLike<number> }
  | {
      type: 'box';
      width?: number;
      height?: number;
      depth?: number;
      emitFrom?: 'volume' | 'faces' | 'edges' | number;
      boxThickness?: number | VectorLike;
    };

/** A store, with the columns and generators that the emitter's scripts declare under their names. */
export type ScriptColumns = ParticleStore & Record<string, Float32Array>;
/** Your own behaviour, called once per emitter and step. `dt` is the step in seconds. */
export type ScriptFunction = (columns: ScriptColumns, count: number, dt: number) => void;

interface BySpeed {
  /** The speeds at which the generator is read at 0 and at 1. */
  speedRange?: readonly [number, number] | { a: number; b: number };
  /** `'start'` reads the speed at birth and does not clamp it, as three.quarks does. */
  speedSource?: 'current' | 'start';
}

/** What changes particles after birth. Order matters. */
export type BehaviorDescription =
  | ScriptFunction
  | { type: 'ApplyForce'; direction?: VectorLike; magnitude?: ValueLike }
  | { type: 'ForceOverLife'; x?: ValueLike; y?: ValueLike; z?: ValueLike }
  | { type: 'GravityForce'; center?: VectorLike; magnitude?: number }
  | { type: 'SpeedOverLife'; speed?: ValueLike }
  | { type: 'LimitSpeedOverLife'; speed?: ValueLike; dampen?: number }
  | { type: 'OrbitOverLife'; orbitSpeed?: ValueLike; axis?: VectorLike; center?: 'emitter' | 'origin' }
  | { type: 'ChangeEmitDirection'; angle?: ValueLike }
  | { type: 'ColorOverLife'; color?: ColorGeneratorLike }
  | ({ type: 'ColorBySpeed'; color?: ColorGeneratorLike } & BySpeed)
  | { type: 'SizeOverLife'; size?: SizeLike }
  | ({ type: 'SizeBySpeed'; size?: SizeLike } & BySpeed)
  | { type: 'RotationOverLife'; angularVelocity?: ValueLike }
  | ({ type: 'RotationBySpeed'; angularVelocity?: ValueLike } & BySpeed)
  | { type: 'Rotation3DOverLife'; angularVelocity: GeneratorLike }
  | { type: 'FrameOverLife'; frame?: ValueLike }
  | { type: 'WidthOverLength'; width?: ValueLike; includesHead?: boolean }
  | { type: 'Noise'; frequency?: ValueLike; power?: ValueLike; positionAmount?: ValueLike; rotationAmount?: ValueLike }
  | {
      type: 'TurbulenceField';
      scale?: number | VectorLike;
      octaves?: number;
      velocityMultiplier?: number | VectorLike;
      timeScale?: number | VectorLike;
    }
  | {
      type: 'EmitSubParticleSystem';
      /** The `name` of another emitter of the effect. */
      subParticleSystem: string;
      mode?: 'death' | 'birth' | 'frame' | 'collision' | number;
      useVelocityAsBasis?: boolean;
      emitProbability?: number;
      /** Children of a target listed earlier show their start values for a step, as in three.quarks. */
      lateBirths?: boolean;
    }
  | { type: 'ApplyCollision'; bounce?: number; friction?: number; kill?: boolean; radius?: number; layers?: number }
  | { type: 'ApplyFields'; strength?: ValueLike; layers?: number }
  | {
      type: 'ApplySequences';
      delay?: number;
      sequencers: readonly {
        range: readonly [number, number] | { a: number; b: number };
        sequencer: {
          scaleX?: number;
          scaleY?: number;
          position?: VectorLike;
          locations: readonly (readonly number[] | { x: number; y: number })[];
        };
      }[];
    }
  | ({ type: 'VelocityOverLife'; radial?: ValueLike; orbitalOffset?: VectorLike; space?: 'local' | 'world' } & {
      [Key in `${'linear' | 'orbital'}${'X' | 'Y' | 'Z'}`]?: ValueLike;
    })
  | { type: 'InheritVelocity'; multiplier?: ValueLike; mode?: 'initial' | 'current' }
  | {
      type: 'Script';
      update: ScriptFunction;
      /** Extra f32 columns, by name, with 1 to 4 values per row. They start at 0. */
      columns?: Record<string, number>;
      /** Each becomes a column that holds the generator's value at the particle's age. */
      generators?: Record<string, ValueLike>;
    };

/** A set of births at one moment of each loop. */
export interface BurstDescription {
  /** Seconds into the loop. */
  time?: number;
  count?: ValueLike;
  probability?: number;
  /** How many times it fires, `interval` seconds apart. */
  cycle?: number;
  interval?: number;
}

/** How particles are drawn. */
export type RenderMode = 'billboard' | 'stretched' | 'mesh' | 'trail' | 'horizontal' | 'vertical';

/** One emitter. Every key is optional; docs/effects.md gives the units and defaults. */
export interface EmitterDescription {
  name?: string;
  uuid?: string;
  position?: VectorLike;
  rotation?: OrientationLike;
  scale?: number | VectorLike;
  /** In place of `position`, `rotation` and `scale`. */
  matrix?: MatrixLike;
  /** Particles stay where they were born when the emitter moves. */
  worldSpace?: boolean;
  maxParticles?: number;

  /** Seconds per loop. */
  duration?: number;
  looping?: boolean;
  /** A looping emitter starts as if one loop had passed. */
  prewarm?: boolean;
  /** Whether its sub-emitters' particles age during that loop too. */
  prewarmSubEmitters?: boolean;
  startDelay?: ValueLike;
  /** Births per second. */
  emissionOverTime?: ValueLike;
  /** Births per unit moved. */
  emissionOverDistance?: ValueLike;
  emissionBursts?: readonly BurstDescription[];
  /** Restarts the emitter at each `startTime`, and stops it `duration` later. */
  timeline?: readonly { startTime?: number; duration?: number }[];
  /** Defaults to true for the target of a sub-emitter. */
  onlyUsedByOther?: boolean;
  /** Reads the start colour and burst counts at the clock in seconds, as three.quarks does. */
  readStartInSeconds?: boolean;

  shape?: ShapeDescription;
  /** Seconds. */
  startLife?: ValueLike;
  startSpeed?: ValueLike;
  startSize?: SizeLike;
  /** Radians, or a rotation generator for meshes. */
  startRotation?: ValueLike;
  startColor?: ColorGeneratorLike;
  startTileIndex?: ValueLike;
  behaviors?: readonly BehaviorDescription[];

  renderMode?: RenderMode | number;
  rendererEmitterSettings?: {
    speedFactor?: number;
    lengthFactor?: number;
    /** A trail's length, in steps. */
    startLength?: ValueLike;
    followLocalOrigin?: boolean;
  };
  /** A three.js material, or the settings of an unlit one. The core passes it through unread. */
  material?: object;
  /** A three.js geometry. The core passes it through unread. */
  instancingGeometry?: object;
  renderOrder?: number;
  /** A mask of three.js layers. */
  layers?: number;
  visible?: boolean;
  uTileCount?: number;
  vTileCount?: number;
  blendTiles?: boolean;
  softParticles?: boolean;
  softNearFade?: number;
  softFarFade?: number;
  /** Uses the red channel as alpha, for textures that have none. */
  colorAsAlpha?: boolean;
  /** Draws as three.quarks does: no material colour, opacity, fog or conversion to the output colour space. */
  rawColor?: boolean;
  castShadow?: boolean;
  receiveShadow?: boolean;
  /** Accepted so that three.quarks descriptions can be pasted; see the `autoDispose` option of `play`. */
  autoDestroy?: boolean;
}
