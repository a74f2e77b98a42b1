// Generated from the tables in src/ by `npm run generate`. Change those instead.
import type {
  ColorGeneratorLike,
  ColorLike,
  GeneratorLike,
  MatrixLike,
  OrientationLike,
  ParameterValue,
  SizeLike,
  TextureLike,
  ValueLike,
  VectorLike,
} from './notations.js';
import type { ScriptFunction } from './script.js';

/** Where particles are born. Shapes face +Z. */
export type ShapeDescription<Reference = never> =
  | {
      /** Births at the origin, heading any way at a random share of the speed, which fills a ball evenly. */
      type: 'point';
      /** Moves it. (in units) */
      position?: VectorLike | Reference;
      /** Turns it, and its headings. (in rad) */
      rotation?: OrientationLike;
      /** Stretches it along its own axes. Speeds stay as they are. */
      scale?: number | VectorLike | Reference;
      /** An uneven `scale` bends the headings too. */
      scaleHeadings?: boolean;
    }
  | {
      /** Births in a ball, heading outward. */
      type: 'sphere';
      /** From the axis to the rim. (in units; 0 or more; default `1`) */
      radius?: number | Reference;
      /** How much of a full turn it covers. (in rad; default 2π) */
      arc?: number | Reference;
      /** 1 fills the shape, and 0 keeps to its rim. (from 0 to 1; default `1`) */
      thickness?: number | Reference;
      /** Spreads births evenly over the area or volume, where otherwise they crowd the middle. */
      evenFill?: boolean;
      /** At random; round and round; back and forth; or each burst spaced evenly. (default `'random'`) */
      mode?: 'random' | 'loop' | 'pingPong' | 'burst' | number;
      /** Above 0, snaps places to multiples of this. (in laps; 0 or more; default `0`) */
      spread?: number;
      /** The pace of `'loop'` and `'pingPong'`. (in laps/s; default `1`) */
      speed?: ValueLike;
      /** Moves it. (in units) */
      position?: VectorLike | Reference;
      /** Turns it, and its headings. (in rad) */
      rotation?: OrientationLike;
      /** Stretches it along its own axes. Speeds stay as they are. */
      scale?: number | VectorLike | Reference;
      /** An uneven `scale` bends the headings too. */
      scaleHeadings?: boolean;
    }
  | {
      /** Births in the +Z half of a ball, heading outward. */
      type: 'hemisphere';
      /** From the axis to the rim. (in units; 0 or more; default `1`) */
      radius?: number | Reference;
      /** How much of a full turn it covers. (in rad; default 2π) */
      arc?: number | Reference;
      /** 1 fills the shape, and 0 keeps to its rim. (from 0 to 1; default `1`) */
      thickness?: number | Reference;
      /** Spreads births evenly over the area or volume, where otherwise they crowd the middle. */
      evenFill?: boolean;
      /** At random; round and round; back and forth; or each burst spaced evenly. (default `'random'`) */
      mode?: 'random' | 'loop' | 'pingPong' | 'burst' | number;
      /** Above 0, snaps places to multiples of this. (in laps; 0 or more; default `0`) */
      spread?: number;
      /** The pace of `'loop'` and `'pingPong'`. (in laps/s; default `1`) */
      speed?: ValueLike;
      /** Moves it. (in units) */
      position?: VectorLike | Reference;
      /** Turns it, and its headings. (in rad) */
      rotation?: OrientationLike;
      /** Stretches it along its own axes. Speeds stay as they are. */
      scale?: number | VectorLike | Reference;
      /** An uneven `scale` bends the headings too. */
      scaleHeadings?: boolean;
    }
  | {
      /** Births on a disc, heading outward in its plane. */
      type: 'circle';
      /** From the axis to the rim. (in units; 0 or more; default `1`) */
      radius?: number | Reference;
      /** How much of a full turn it covers. (in rad; default 2π) */
      arc?: number | Reference;
      /** 1 fills the shape, and 0 keeps to its rim. (from 0 to 1; default `1`) */
      thickness?: number | Reference;
      /** Spreads births evenly over the area or volume, where otherwise they crowd the middle. */
      evenFill?: boolean;
      /** At random; round and round; back and forth; or each burst spaced evenly. (default `'random'`) */
      mode?: 'random' | 'loop' | 'pingPong' | 'burst' | number;
      /** Above 0, snaps places to multiples of this. (in laps; 0 or more; default `0`) */
      spread?: number;
      /** The pace of `'loop'` and `'pingPong'`. (in laps/s; default `1`) */
      speed?: ValueLike;
      /** Moves it. (in units) */
      position?: VectorLike | Reference;
      /** Turns it, and its headings. (in rad) */
      rotation?: OrientationLike;
      /** Stretches it along its own axes. Speeds stay as they are. */
      scale?: number | VectorLike | Reference;
      /** An uneven `scale` bends the headings too. */
      scaleHeadings?: boolean;
    }
  | {
      /** Births on a disc, heading along +Z and leaning out more toward the rim. */
      type: 'cone';
      /** From the axis to the rim. (in units; 0 or more; default `1`) */
      radius?: number | Reference;
      /** How much of a full turn it covers. (in rad; default 2π) */
      arc?: number | Reference;
      /** 1 fills the shape, and 0 keeps to its rim. (from 0 to 1; default `1`) */
      thickness?: number | Reference;
      /** Spreads births evenly over the area or volume, where otherwise they crowd the middle. */
      evenFill?: boolean;
      /** At random; round and round; back and forth; or each burst spaced evenly. (default `'random'`) */
      mode?: 'random' | 'loop' | 'pingPong' | 'burst' | number;
      /** Above 0, snaps places to multiples of this. (in laps; 0 or more; default `0`) */
      spread?: number;
      /** The pace of `'loop'` and `'pingPong'`. (in laps/s; default `1`) */
      speed?: ValueLike;
      /** Moves it. (in units) */
      position?: VectorLike | Reference;
      /** Turns it, and its headings. (in rad) */
      rotation?: OrientationLike;
      /** Stretches it along its own axes. Speeds stay as they are. */
      scale?: number | VectorLike | Reference;
      /** An uneven `scale` bends the headings too. */
      scaleHeadings?: boolean;
      /** The lean at the rim. (in rad; default π/6) */
      angle?: number | Reference;
      /** With it, births fill the cone evenly up to this far along Z. (in units; 0 or more) */
      length?: number | Reference;
      /** Births head straight away from the cone's tip, at their whole speed. `length` then moves each along its heading. */
      fromTip?: boolean;
    }
  | {
      /** Births in a ring-shaped tube, heading out of the tube. */
      type: 'donut';
      /** From the axis to the rim. (in units; 0 or more; default `1`) */
      radius?: number | Reference;
      /** How much of a full turn it covers. (in rad; default 2π) */
      arc?: number | Reference;
      /** 1 fills the shape, and 0 keeps to its rim. (from 0 to 1; default `1`) */
      thickness?: number | Reference;
      /** Spreads births evenly over the area or volume, where otherwise they crowd the middle. */
      evenFill?: boolean;
      /** At random; round and round; back and forth; or each burst spaced evenly. (default `'random'`) */
      mode?: 'random' | 'loop' | 'pingPong' | 'burst' | number;
      /** Above 0, snaps places to multiples of this. (in laps; 0 or more; default `0`) */
      spread?: number;
      /** The pace of `'loop'` and `'pingPong'`. (in laps/s; default `1`) */
      speed?: ValueLike;
      /** Moves it. (in units) */
      position?: VectorLike | Reference;
      /** Turns it, and its headings. (in rad) */
      rotation?: OrientationLike;
      /** Stretches it along its own axes. Speeds stay as they are. */
      scale?: number | VectorLike | Reference;
      /** An uneven `scale` bends the headings too. */
      scaleHeadings?: boolean;
      /** The tube's own radius. By default, a fifth of `radius`. (in units; 0 or more) */
      donutRadius?: number | Reference;
    }
  | {
      /** Births on or within an outline, heading outward in its plane. */
      type: 'rectangle';
      /** Along X. (in units; 0 or more; default `1`) */
      width?: number | Reference;
      /** Along Y. (in units; 0 or more; default `1`) */
      height?: number | Reference;
      /** 1 fills the shape, and 0 keeps to its rim. (from 0 to 1; default `1`) */
      thickness?: number | Reference;
      /** Spreads births evenly over the area or volume, where otherwise they crowd the middle. */
      evenFill?: boolean;
      /** At random; round and round; back and forth; or each burst spaced evenly. (default `'random'`) */
      mode?: 'random' | 'loop' | 'pingPong' | 'burst' | number;
      /** Above 0, snaps places to multiples of this. (in laps; 0 or more; default `0`) */
      spread?: number;
      /** The pace of `'loop'` and `'pingPong'`. (in laps/s; default `1`) */
      speed?: ValueLike;
      /** Moves it. (in units) */
      position?: VectorLike | Reference;
      /** Turns it, and its headings. (in rad) */
      rotation?: OrientationLike;
      /** Stretches it along its own axes. Speeds stay as they are. */
      scale?: number | VectorLike | Reference;
      /** An uneven `scale` bends the headings too. */
      scaleHeadings?: boolean;
    }
  | {
      /** Births along X, heading along +Y. */
      type: 'edge';
      /** Half its length. (in units; 0 or more; default `1`) */
      radius?: number | Reference;
      /** At random; round and round; back and forth; or each burst spaced evenly. (default `'random'`) */
      mode?: 'random' | 'loop' | 'pingPong' | 'burst' | number;
      /** Above 0, snaps places to multiples of this. (in laps; 0 or more; default `0`) */
      spread?: number;
      /** The pace of `'loop'` and `'pingPong'`. (in laps/s; default `1`) */
      speed?: ValueLike;
      /** Moves it. (in units) */
      position?: VectorLike | Reference;
      /** Turns it, and its headings. (in rad) */
      rotation?: OrientationLike;
      /** Stretches it along its own axes. Speeds stay as they are. */
      scale?: number | VectorLike | Reference;
      /** An uneven `scale` bends the headings too. */
      scaleHeadings?: boolean;
    }
  | {
      /** Births at random points of a grid, heading along +Z. */
      type: 'grid';
      /** Along X. (in units; 0 or more; default `1`) */
      width?: number | Reference;
      /** Along Y. (in units; 0 or more; default `1`) */
      height?: number | Reference;
      /** Points along X. (from 1 to 1000000; default `10`) */
      column?: number;
      /** Points along Y. (from 1 to 1000000; default `10`) */
      row?: number;
      /** Moves it. (in units) */
      position?: VectorLike | Reference;
      /** Turns it, and its headings. (in rad) */
      rotation?: OrientationLike;
      /** Stretches it along its own axes. Speeds stay as they are. */
      scale?: number | VectorLike | Reference;
      /** An uneven `scale` bends the headings too. */
      scaleHeadings?: boolean;
    }
  | {
      /** Births in or on a box, heading along +Z. */
      type: 'box';
      /** Along X. (in units; 0 or more; default `1`) */
      width?: number | Reference;
      /** Along Y. (in units; 0 or more; default `1`) */
      height?: number | Reference;
      /** Along Z. (in units; 0 or more; default `1`) */
      depth?: number | Reference;
      /** The part that births are spread over. (default `'volume'`) */
      emitFrom?: 'volume' | 'faces' | 'edges' | number;
      /** How far faces and edges reach toward the centre, from 0 to 1. (default `0`) */
      boxThickness?: number | VectorLike | Reference;
      /** Moves it. (in units) */
      position?: VectorLike | Reference;
      /** Turns it, and its headings. (in rad) */
      rotation?: OrientationLike;
      /** Stretches it along its own axes. Speeds stay as they are. */
      scale?: number | VectorLike | Reference;
      /** An uneven `scale` bends the headings too. */
      scaleHeadings?: boolean;
    }
  | {
      /** Births spread evenly over a surface, heading along its faces' normals. */
      type: 'mesh_surface';
      /** A `BufferGeometry`, from which `triangles` is made. */
      geometry?: object;
      /** Nine numbers per triangle. (default `[]`) */
      triangles?: ArrayLike<number>;
      /** Moves it. (in units) */
      position?: VectorLike | Reference;
      /** Turns it, and its headings. (in rad) */
      rotation?: OrientationLike;
      /** Stretches it along its own axes. Speeds stay as they are. */
      scale?: number | VectorLike | Reference;
      /** An uneven `scale` bends the headings too. */
      scaleHeadings?: boolean;
    }
  | {
      /** Births spread evenly over the play's `mesh` as it is posed now, heading along its faces' normals. */
      type: 'mesh';
      /** Multiplies each particle's `startColor` by the material's colour, its map and the vertex colours. (default `false`) */
      inheritColor?: boolean;
      /** The share of the surface's own velocity that is added. (default `0`) */
      inheritVelocity?: number | Reference;
    }
  | {
      /** Births on an image, the more the more opaque a pixel is, heading along +Z. */
      type: 'image';
      /** A loaded texture, image or canvas, or `ImageData`, from which the next three keys are made. */
      image?: object;
      /** Pixels along X. (from 1 to 512; default `1`) */
      columns?: number;
      /** Pixels along Y. (from 1 to 512; default `1`) */
      rows?: number;
      /** sRGB and alpha from 0 to 255, row by row from the top. */
      pixels?: ArrayLike<number>;
      /** Along X. (in units; 0 or more; default `1`) */
      width?: number | Reference;
      /** Along Y. By default, what keeps its pixels square. (in units; 0 or more) */
      height?: number | Reference;
      /** Pixels that are less opaque than this have no births. (from 0 to 1; default `0`) */
      threshold?: number;
      /** Multiplies each particle's `startColor` by the colour of its pixel. (default `false`) */
      inheritColor?: boolean;
      /** Moves it. (in units) */
      position?: VectorLike | Reference;
      /** Turns it, and its headings. (in rad) */
      rotation?: OrientationLike;
      /** Stretches it along its own axes. Speeds stay as they are. */
      scale?: number | VectorLike | Reference;
      /** An uneven `scale` bends the headings too. */
      scaleHeadings?: boolean;
    }
  | {
      /** Births spread evenly along a line. */
      type: 'curve';
      /** A three.js `Curve`, from which `points` is made. */
      curve?: object;
      /** Joined by straight lines. To close it, end with the first. (default `[]`) */
      points?: readonly VectorLike[];
      /** Makes it a filled tube. (in units; 0 or more; default `0`) */
      radius?: number | Reference;
      /** Toward its end, or away from it on all sides. (default `'along'`) */
      heading?: 'along' | 'outward';
      /** At random; round and round; back and forth; or each burst spaced evenly. (default `'random'`) */
      mode?: 'random' | 'loop' | 'pingPong' | 'burst' | number;
      /** Above 0, snaps places to multiples of this. (in laps; 0 or more; default `0`) */
      spread?: number;
      /** The pace of `'loop'` and `'pingPong'`. (in laps/s; default `1`) */
      speed?: ValueLike;
      /** Moves it. (in units) */
      position?: VectorLike | Reference;
      /** Turns it, and its headings. (in rad) */
      rotation?: OrientationLike;
      /** Stretches it along its own axes. Speeds stay as they are. */
      scale?: number | VectorLike | Reference;
      /** An uneven `scale` bends the headings too. */
      scaleHeadings?: boolean;
    };

/** What changes particles after birth. Order matters. */
export type BehaviorDescription<Reference = never> =
  | ScriptFunction
  | {
      /** Accelerates by `direction × magnitude`. */
      type: 'ApplyForce';
      /** In simulation space. Its length counts. (default `[0, -1, 0]`) */
      direction?: VectorLike | Reference;
      /** It is read at 0; `ForceOverLife` follows a curve. (in units/s²; default `1`) */
      magnitude?: ValueLike;
    }
  | {
      /** Accelerates along the world's axes, or the emitter's. */
      type: 'ForceOverLife';
      /** Along X. (in units/s²; default `0`) */
      x?: ValueLike;
      /** Along Y. (in units/s²; default `0`) */
      y?: ValueLike;
      /** Along Z. (in units/s²; default `0`) */
      z?: ValueLike;
      /** In local space, lets an uneven scale or a sub-emitter run's turn bend it. In a stored effect it is true by default. (default `false`) */
      skewed?: boolean;
      /** Whose axes it follows. By default the world's. */
      space?: 'world' | 'local';
      /** Multiplies all three. A random one keeps the force's direction. */
      multiplier?: ValueLike;
    }
  | {
      /** Accelerates toward a point by `magnitude / distance²`. */
      type: 'GravityForce';
      /** In simulation space. (in units; default `[0, 0, 0]`) */
      center?: VectorLike | Reference;
      /** The acceleration at a distance of 1. (in units/s²; default `1`) */
      magnitude?: number | Reference;
    }
  | {
      /** Multiplies how far the velocity moves a particle. */
      type: 'SpeedOverLife';
      /** The multiplier. (default `1`) */
      speed?: ValueLike;
    }
  | {
      /** Brakes by `20 × dampen` times the speed above a limit, per second. */
      type: 'LimitSpeedOverLife';
      /** The limit. (in units/s; default `1`) */
      speed?: ValueLike;
      /** How hard it brakes. (0 or more; default `1`) */
      dampen?: number | Reference;
    }
  | {
      /** Slows a particle: after `s` seconds, its velocity is `e^(-rate × s)` of what it was. */
      type: 'Drag';
      /** How fast the velocity decays. (in 1/s; 0 or more; default `1`) */
      rate?: ValueLike;
    }
  | {
      /** Turns a particle's position about an axis. */
      type: 'OrbitOverLife';
      /** How fast it circles. (in rad/s; default `1`) */
      orbitSpeed?: ValueLike;
      /** In simulation space. Its length scales the speed. (default `[0, 1, 0]`) */
      axis?: VectorLike | Reference;
      /** The axis passes through the emitter, or through the origin of simulation space. (default `'emitter'`) */
      center?: 'emitter' | 'origin';
    }
  | {
      /** Moves a particle along the axes, then around the emitter's axes, then outward. Its velocity stays as it is. */
      type: 'VelocityOverLife';
      /** Along X. (in units/s; default `0`) */
      linearX?: ValueLike;
      /** Along Y. (in units/s; default `0`) */
      linearY?: ValueLike;
      /** Along Z. (in units/s; default `0`) */
      linearZ?: ValueLike;
      /** Whose axes the linear part follows: the emitter's or the world's. (default `'local'`) */
      space?: 'local' | 'world';
      /** Around X. (in rad/s; default `0`) */
      orbitalX?: ValueLike;
      /** Around Y. (in rad/s; default `0`) */
      orbitalY?: ValueLike;
      /** Around Z. (in rad/s; default `0`) */
      orbitalZ?: ValueLike;
      /** Away from the centre. (in units/s; default `0`) */
      radial?: ValueLike;
      /** The centre, relative to the emitter. (in units; default `[0, 0, 0]`) */
      orbitalOffset?: VectorLike | Reference;
    }
  | {
      /** Passes the emitter's motion on to its particles. */
      type: 'InheritVelocity';
      /** The share that is passed on. In mode `'initial'` it is read at 0. (default `1`) */
      multiplier?: ValueLike;
      /** Adds the emitter's velocity at birth, or its movement on each step. (default `'initial'`) */
      mode?: 'initial' | 'current';
    }
  | {
      /** At birth, tilts the velocity toward a random side. */
      type: 'ChangeEmitDirection';
      /** The exact tilt. It is read at 0. (in rad; default `0`) */
      angle?: ValueLike;
      /** Then blends its direction this far toward a random one, keeping the speed. (from 0 to 1) */
      randomness?: number;
    }
  | {
      /** Each particle wanders by itself, up to about `power × positionAmount` from its path. */
      type: 'Noise';
      /** How fast it changes course. (in 1/s; default `1`) */
      frequency?: ValueLike;
      /** Multiplies both amounts. (default `1`) */
      power?: ValueLike;
      /** How far it strays. (in units; default `1`) */
      positionAmount?: ValueLike;
      /** How much it turns. (default `0`) */
      rotationAmount?: ValueLike;
      /** A sprite's angle strays by up to `π × power × rotationAmount`, where otherwise that is added on each step. */
      wobble?: boolean;
    }
  | {
      /** Accelerates by noise that neighbouring particles share. */
      type: 'TurbulenceField';
      /** The width of its features. (in units; default `1`) */
      scale?: number | VectorLike | Reference;
      /** Each one adds detail of half the width and strength. (from 0 to 16; default `1`) */
      octaves?: number;
      /** Its strength. (in units/s²; default `1`) */
      velocityMultiplier?: number | VectorLike | Reference;
      /** How fast it changes. (in 1/s; default `1`) */
      timeScale?: number | VectorLike | Reference;
    }
  | {
      /** In each loop, particles glide one after another to their places in a pattern. */
      type: 'ApplySequences';
      /** Between one particle and the next. (in s; default `0`) */
      delay?: number;
      /** The glides, in order of time. (default `[]`) */
      sequencers: readonly {
        /** When it begins and ends, within each loop. (in s; default `[0, 1]`) */
        range: readonly [number, number] | { a: number; b: number };
        /** Where it leads. */
        sequencer: {
          /** Multiplies each location's `x`. (default `1`) */
          scaleX?: number;
          /** Multiplies each location's `y`. (default `1`) */
          scaleY?: number;
          /** Is added to each location. (in units; default `[0, 0, 0]`) */
          position?: VectorLike | Reference;
          /** Points in the XY plane. (default `[]`) */
          locations: readonly (readonly number[] | { x: number; y: number })[];
        };
      }[];
    }
  | {
      /** Flies to a target, and arrives there without overshooting it. */
      type: 'Homing';
      /** Where to. Make it a parameter to follow something. (in units; default `[0, 0, 0]`) */
      target?: VectorLike | Reference;
      /** Whether that lies in the world, or goes with the emitter. (default `'world'`) */
      space?: 'local' | 'world';
      /** It must be above the target's own to catch it. (in units/s; 0 or more; default `5`) */
      speed?: ValueLike;
      /** How fast it takes on that speed and heading. Near the target it turns as hard as it must. (in 1/s; 0 or more; default `5`) */
      steering?: ValueLike;
      /** The age until which it flies freely. (in s; 0 or more; default `0`) */
      delay?: ValueLike;
      /** It arrives at this distance from the target. (in units; 0 or more; default `0`) */
      radius?: ValueLike;
      /** Arriving ends the particle's life. Otherwise it stays there. (default `true`) */
      kill?: boolean;
    }
  | {
      /** Moves a particle along a smooth path, in place of its velocity. It keeps the offset that its shape has given it. */
      type: 'FollowPath';
      /** The path leads through them. They are relative to the emitter. (in units; default `[]`) */
      points: readonly VectorLike[];
      /** Joins the last point to the first. Particles then go round, and never arrive. (default `false`) */
      closed?: boolean;
      /** Without it, a particle takes its life for the length of the path. (in units/s) */
      speed?: ValueLike;
      /** The share of the path that lies behind a particle at its birth. It is read at 0. (from 0 to 1; default `0`) */
      start?: ValueLike;
      /** Arriving ends the particle's life. Otherwise it stays there. (default `true`) */
      kill?: boolean;
    }
  | {
      /** Draws a particle onto a sphere's surface, from inside or outside. It glides on there at the speed it has along it. */
      type: 'ConformToSphere';
      /** From the centre to the surface. (in units; 0 or more; default `1`) */
      radius?: ValueLike;
      /** After `s` seconds, its distance from the surface is `e^(-rate × s)` of what it was. (in 1/s; 0 or more; default `5`) */
      rate?: ValueLike;
      /** Its middle. (in units; default `[0, 0, 0]`) */
      center?: VectorLike | Reference;
      /** Whether it goes with the emitter, or stands in the world. (default `'local'`) */
      space?: 'local' | 'world';
    }
  | {
      /** Pushes a particle by a grid of vectors that fills a box. Outside the box it does nothing. */
      type: 'VectorField';
      /** Samples along each axis. The outermost lie on the faces of the box. (from 2 to 128; default `2`) */
      resolution: number | VectorLike;
      /** Three numbers per sample. X runs fastest, then Y, then Z, as in a `Data3DTexture`. */
      vectors: ArrayLike<number>;
      /** The full extent of the box. (in units; 0 or more; default `1`) */
      size?: number | VectorLike | Reference;
      /** The vectors are accelerations, or velocities that particles are dragged toward. (default `'force'`) */
      mode?: 'force' | 'velocity';
      /** Multiplies an acceleration. For velocities, it is how fast the difference decays, per second. (default `1`) */
      strength?: ValueLike;
      /** Its middle. (in units; default `[0, 0, 0]`) */
      center?: VectorLike | Reference;
      /** Whether it goes with the emitter, or stands in the world. (default `'local'`) */
      space?: 'local' | 'world';
    }
  | {
      /** Ends a particle's life where it enters a volume. Each step's whole path is tested. */
      type: 'KillVolume';
      /** A sphere fills the box of its `size`. (default `'box'`) */
      shape?: 'box' | 'sphere';
      /** Its full extent: for a sphere, twice the radius. (in units; 0 or more; default `1`) */
      size?: number | VectorLike | Reference;
      /** Ends the lives of those that are outside it instead. (default `false`) */
      outside?: boolean;
      /** Its middle. (in units; default `[0, 0, 0]`) */
      center?: VectorLike | Reference;
      /** Whether it goes with the emitter, or stands in the world. (default `'local'`) */
      space?: 'local' | 'world';
    }
  | {
      /** Keeps particles in a box around the camera: one that leaves by a face comes in by the opposite one. */
      type: 'Wrap';
      /** Its full extent along the world's axes. With 0, an axis does not wrap. (in units; 0 or more; default `20`) */
      size?: number | VectorLike | Reference;
      /** What the box follows. (default `'camera'`) */
      around?: 'camera' | 'emitter';
      /** From that to the middle of the box, along the world's axes. (in units; default `[0, 0, 0]`) */
      offset?: VectorLike | Reference;
    }
  | {
      /** Sets the colour to the start colour times a generator. */
      type: 'ColorOverLife';
      /** The multiplier. (default `[1, 1, 1, 1]`) */
      color?: ColorGeneratorLike;
    }
  | {
      /** Sets the colour to the start colour times a generator that is read at the speed. */
      type: 'ColorBySpeed';
      /** The multiplier. (default `[1, 1, 1, 1]`) */
      color?: ColorGeneratorLike;
      /** The speeds at which `t` is 0 and 1. (in units/s; default `[0, 1]`) */
      speedRange?: readonly [number, number] | { a: number; b: number };
      /** `'start'` takes the speed at birth, and does not clamp it to the range. (default `'current'`) */
      speedSource?: 'current' | 'start';
    }
  | {
      /** Sets the size to the start size times a generator. */
      type: 'SizeOverLife';
      /** The multiplier. (0 or more; default `1`) */
      size?: SizeLike;
    }
  | {
      /** Sets the size to the start size times a generator that is read at the speed. */
      type: 'SizeBySpeed';
      /** The multiplier. (0 or more; default `1`) */
      size?: SizeLike;
      /** The speeds at which `t` is 0 and 1. (in units/s; default `[0, 1]`) */
      speedRange?: readonly [number, number] | { a: number; b: number };
      /** `'start'` takes the speed at birth, and does not clamp it to the range. (default `'current'`) */
      speedSource?: 'current' | 'start';
    }
  | {
      /** Spins a particle about Z. */
      type: 'RotationOverLife';
      /** How fast it turns. (in rad/s; default `0`) */
      angularVelocity?: ValueLike;
    }
  | {
      /** Spins a particle about Z, at a rate that is read at its speed. */
      type: 'RotationBySpeed';
      /** How fast it turns. (in rad/s; default `0`) */
      angularVelocity?: ValueLike;
      /** The speeds at which `t` is 0 and 1. (in units/s; default `[0, 1]`) */
      speedRange?: readonly [number, number] | { a: number; b: number };
      /** `'start'` takes the speed at birth, and does not clamp it to the range. (default `'current'`) */
      speedSource?: 'current' | 'start';
    }
  | {
      /** Tumbles a particle. Meshes only. */
      type: 'Rotation3DOverLife';
      /** The turn that it makes in a second. */
      angularVelocity: GeneratorLike;
    }
  | {
      /** Sets the sprite-sheet frame. */
      type: 'FrameOverLife';
      /** Its number, from 0. By default 0, or with `cycles` and no `fps` all the frames in turn. */
      frame?: ValueLike;
      /** Adds frames by the particle's age, whatever its life. (in 1/s; 0 or more) */
      fps?: ValueLike;
      /** Without `fps`: how often `frame` is run through in one life. By default once. (0 or more) */
      cycles?: number;
      /** Is added to the frame. It is read at 0. */
      startFrame?: ValueLike;
      /** The frames after which it starts over; 0 for never. By default those of a row, or else of the sheet. (0 or more) */
      frameCount?: number;
      /** Without it, `fps` stops at the last frame. (default `true`) */
      loop?: boolean;
      /** With `fps`, each frame is picked at random. (default `false`) */
      random?: boolean;
      /** Keeps to this row, from 0 at the top. (0 or more) */
      row?: number;
      /** Each particle keeps to a row of its own. (default `false`) */
      randomRow?: boolean;
      /** The frames in a row; 0 for no rows. By default `uTileCount` if a row is asked for. (0 or more) */
      rowLength?: number;
      /** The rows that `randomRow` picks from. By default `vTileCount`. (0 or more) */
      rowCount?: number;
    }
  | {
      /** Sets the width of a trail, blade, ribbon or beam along its length. */
      type: 'WidthOverLength';
      /** It is read from 0 at the head to 1 at the tail. (in units; default `1`) */
      width?: ValueLike;
      /** Sets the width at the head too, which otherwise is the particle's size. (default `true`) */
      includesHead?: boolean;
      /** Without it, `width` multiplies the particle's size. By default true for a trail, and false for the others. */
      absolute?: boolean;
    }
  | {
      /** Tints a trail, blade, ribbon or beam along its length. */
      type: 'ColorOverLength';
      /** The multiplier, from 0 at the head to 1 at the tail. */
      color?: GeneratorLike;
    }
  | {
      /** Starts a run of another emitter at a particle. */
      type: 'EmitSubParticleSystem';
      /** The other emitter's name. */
      subParticleSystem: string;
      /** When a run starts; `'frame'` is on every step. (default `'frame'`) */
      mode?: 'death' | 'birth' | 'frame' | 'collision' | 'arrival' | number;
      /** The chance that it does. (from 0 to 1; default `1`) */
      emitProbability?: number;
      /** The run's Z axis is the particle's velocity, length included. That is always so for trails. (default `false`) */
      useVelocityAsBasis?: boolean;
      /** In place of that, the run's -Z axis points along the velocity, and nothing is stretched. */
      lookAlongVelocity?: boolean;
      /** What the run's particles take from the particle, as it is at their birth. (default `[]`) */
      inherit?: readonly ('color' | 'size' | 'rotation' | 'velocity' | 'lifetime')[];
      /** The run ends when the particle dies. Until then it loops, if its emitter is `looping`. (default `false`) */
      endWithParent?: boolean;
      /** Children of a target listed before its parent show their start values for one step. (default `false`) */
      lateBirths?: boolean;
    }
  | {
      /** Your own behaviour. A function alone stands for one that has only `update`. */
      type: 'Script';
      /** Called once per emitter and step. */
      update: ScriptFunction;
      /** In Rust, the name that the world was given the `Behavior` under. */
      name?: string;
      /** Extra f32 columns, by name, with their values per row. They start at 0. (from 1 to 4) */
      columns?: Record<string, number>;
      /** Each becomes a column that holds the generator's value at the particle's age. */
      generators?: Record<string, ValueLike>;
    }
  | {
      /** Feels the world's fields. */
      type: 'ApplyFields';
      /** Multiplies their effect. (default `1`) */
      strength?: ValueLike;
      /** A mask: it feels the fields that share a bit with it. (default every bit) */
      layers?: number;
    }
  | {
      /** Hits the world's colliders. Its `bounce` and `friction` apply on top of theirs. */
      type: 'ApplyCollision';
      /** The share of speed into the surface that comes back out. (from 0 to 10; default `1`) */
      bounce?: number;
      /** The share of speed along the surface that a hit takes away. (from 0 to 1; default `0`) */
      friction?: number;
      /** A hit ends the particle's life. (default `false`) */
      kill?: boolean;
      /** Makes each particle a ball. (in units; 0 or more; default `0`) */
      radius?: number;
      /** A mask: it meets the colliders that share a bit with it. (default every bit) */
      layers?: number;
    };

/** A set of births at one moment of each loop. */
export interface BurstDescription {
  /** Its moment within the loop. (in s; 0 or more; default `0`) */
  time?: number;
  /** It is rounded up. (0 or more; default `1`) */
  count?: ValueLike;
  /** The chance that it fires. (0 or more; default `1`) */
  probability?: number;
  /** How many times it fires, as far as they fit into the loop. (from 0 to 1000000000; default `1`) */
  cycle?: number;
  /** The wait between those. (in s; 0 or more; default `0.1`) */
  interval?: number;
}

/** How particles are drawn. */
export type RenderMode =
  | 'billboard'
  | 'stretched'
  | 'mesh'
  | 'trail'
  | 'horizontal'
  | 'vertical'
  | (('beam' | 'ribbon' | 'blade') & { readonly isStrip?: never });

/** One emitter. Every key is optional. */
export interface EmitterDescription<Reference = never> {
  /** How `emitter(name)` and sub-emitters refer to it. */
  name?: string;
  /** The uuid of its node in a file. Sub-emitters may refer to that too. */
  uuid?: string;
  /** In place of `position`, `rotation` and `scale`. */
  matrix?: MatrixLike;
  /** Relative to the playing instance. (in units; default `[0, 0, 0]`) */
  position?: VectorLike;
  /** Shapes face +Z until this turns them. (in rad) */
  rotation?: OrientationLike;
  /** Scales the shape and the particles. (default `1`) */
  scale?: number | VectorLike;
  /** Leaves particles behind when the emitter moves, instead of carrying them along. (default `false`) */
  worldSpace?: boolean;
  /** The play's scale multiplies speeds, forces and all other lengths too. If one emitter has it, the whole effect does. (default `false`) */
  scaleMotion?: boolean;
  /** A negative scale mirrors meshes and world-space velocities, not only positions. In a stored effect it is false by default. (default `true`) */
  mirrors?: boolean;
  /** This emitter's own cap. The world's applies too. (from 0 to 8000000; default `8000000`) */
  maxParticles?: number;
  /** The length of one loop. (in s; 0 or more; default `1`) */
  duration?: number;
  /** Without it, births end after `duration`. (default `true`) */
  looping?: boolean;
  /** A looping emitter starts with one loop already played. (default `false`) */
  prewarm?: boolean;
  /** Its sub-emitters play during that loop as well. (default `true`) */
  prewarmSubEmitters?: boolean;
  /** The wait before the first loop, or before each sub-emitter run. It is read at 0. (in s; 0 or more; default `0`) */
  startDelay?: ValueLike;
  /** Births by time. (in 1/s; 0 or more; default `10`) */
  emissionOverTime?: ValueLike;
  /** Births by the distance that the emitter moves. (in 1/unit; 0 or more; default `0`) */
  emissionOverDistance?: ValueLike;
  /** Births at given moments. (default `[]`) */
  emissionBursts?: readonly BurstDescription[];
  /** With tracks, it emits only during them. (default `[]`) */
  timeline?: readonly {
    /** When it restarts the emitter. (in s; 0 or more; default `0`) */
    startTime?: number;
    /** How much later it stops it. With 0, that is the emitter's own duration. (in s; 0 or more; default `0`) */
    duration?: number;
  }[];
  /** It emits only as a sub-emitter. By default, true for the target of one, and in a stored effect false. */
  onlyUsedByOther?: boolean;
  /** Reads `startColor` and burst counts at the loop's time in seconds, not at its fraction. (default `false`) */
  readStartInSeconds?: boolean;
  /** Behaviours read their curves at the age that a particle has when the step ends, not when it begins. */
  readAtStepEnd?: boolean;
  /** Loops, rates and bursts start and end on whole steps: a burst in a loop's last step is lost, and a rate runs up to a step too long. In a stored effect it is true by default. (default `false`) */
  wholeStepClock?: boolean;
  /** Where it is born, and which way it heads. (default a sphere) */
  shape?: ShapeDescription<Reference>;
  /** Its colour. (default `[1, 1, 1, 1]`) */
  startColor?: ColorGeneratorLike;
  /** Along the shape's heading. (in units/s; default `1`) */
  startSpeed?: ValueLike;
  /** How long it lives. (in s; 0 or more; default `5`) */
  startLife?: ValueLike;
  /** A sprite's or trail's width, or a mesh's scale. (in units; 0 or more; default `1`) */
  startSize?: SizeLike;
  /** The sprite-sheet frame. It is read at 0. (default `0`) */
  startTileIndex?: ValueLike;
  /** An angle about Z, or for meshes a rotation. (in rad; default `0`) */
  startRotation?: ValueLike;
  /** What a mesh's angle turns it about: Z, or an axis across both Z and its heading, so that debris tumbles forward. */
  rotationAxis?: 'z' | 'emission';
  /** Turns a mesh's -Z along its heading, after its start rotation. By default, some shapes turn a mesh that has none. */
  alignToDirection?: boolean;
  /** What each particle is drawn as. (default `'billboard'`) */
  renderMode?: RenderMode | number;
  /** That mode's settings. */
  rendererEmitterSettings?: {
    /** Mode `'stretched'`. A stretched quad is `size × (speed × speedFactor + lengthFactor)` long. (in s/unit; default `0`) */
    speedFactor?: number;
    /** Mode `'stretched'`. By default 0, or in code 2 if there is no `speedFactor`. */
    lengthFactor?: number;
    /** Mode `'stretched'`. `speed × speedFactor` is a length by itself, which the size does not multiply. */
    absoluteSpeed?: boolean;
    /** Mode `'stretched'`. It lies along the way that the particle has moved, which orbits and noise change, and not along its velocity. */
    followsPath?: boolean;
    /** Mode `'stretched'`. Moves the quad forward. (in particle sizes) */
    headOffset?: number;
    /** Modes `'trail'`, `'blade'`. The points that it keeps: one for each step, unless they must spread over a `lifetime` or `maxLength`. (in steps; 0 or more; default `30`) */
    startLength?: ValueLike;
    /** Mode `'trail'`. Pins a trail's head to the emitter. (default `false`) */
    followLocalOrigin?: boolean;
    /** Modes `'trail'`, `'blade'`. How long each of its points lasts; 0 for no limit. (in s; 0 or more; default `0`) */
    lifetime?: number;
    /** Modes `'trail'`, `'blade'`, `'ribbon'`. It is cut off this far behind its head; 0 for no limit. (in units; 0 or more; default `0`) */
    maxLength?: number;
    /** Modes `'trail'`, `'blade'`. The head leaves a point behind only after going this far. (in units; 0 or more; default `0`) */
    minVertexDistance?: number;
    /** Modes `'trail'`, `'blade'`. All of it takes the particle's present colour. (default `false`) */
    colorFromParticle?: boolean;
    /** Modes `'trail'`, `'blade'`. It vanishes when its particle dies. (default `false`) */
    dieWithParticle?: boolean;
    /** Mode `'trail'`. A local-space particle leaves its trail behind in the world. (default `false`) */
    recordWorldSpace?: boolean;
    /** Mode `'blade'`. The inner end of the blade, in the emitter's space. (default `[0, 0, 0]`) */
    hilt?: VectorLike | Reference;
    /** Mode `'blade'`. Its outer end. (default `[0, 1, 0]`) */
    tip?: VectorLike | Reference;
    /** Mode `'ribbon'`. It goes on from the youngest particle to the emitter. (default `false`) */
    attachToEmitter?: boolean;
    /** Mode `'beam'`. Where it begins. (default `[0, 0, 0]`) */
    from?: VectorLike | Reference;
    /** Mode `'beam'`. What `from` is relative to: the emitter, the world or the beam's particle. (default `'local'`) */
    fromSpace?: 'local' | 'world' | 'particle';
    /** Mode `'beam'`. Where it ends. (default `[0, 0, 1]`) */
    to?: VectorLike | Reference;
    /** Mode `'beam'`. The same for `to`. (default `'local'`) */
    toSpace?: 'local' | 'world' | 'particle';
    /** Mode `'beam'`. The straight pieces that it is made of. (from 1 to 2048; default `32`) */
    segments?: number;
    /** Mode `'beam'`. How far its middle hangs down. A negative one arches. (in units; default `0`) */
    sag?: number | Reference;
    /** Mode `'beam'`. About how far it strays to the sides. (in units; default `0`) */
    noise?: number | Reference;
    /** Mode `'beam'`. The noise's largest bends, by length. (in 1/unit; 0 or more; default `1`) */
    noiseFrequency?: number;
    /** Mode `'beam'`. How often the noise takes a new shape. (in 1/s; 0 or more; default `10`) */
    noiseSpeed?: number;
    /** Mode `'beam'`. Layers of noise, each twice as fine and half as strong. 1 is a smooth wave. (from 1 to 16; default `4`) */
    noiseOctaves?: number;
    /** Modes `'trail'`, `'ribbon'`, `'beam'`. Its width lies along this axis of the emitter, and does not turn to the camera. */
    sideAxis?: VectorLike;
    /** Modes `'trail'`, `'blade'`, `'ribbon'`, `'beam'`. The share of its width that it has lost at the tail. (from 0 to 1; default `0`) */
    taper?: number;
    /** Modes `'trail'`, `'blade'`, `'ribbon'`, `'beam'`. Points that are added between each two, along a smooth curve. By default 0, or 8 for a blade. (from 0 to 16) */
    tessellation?: number;
    /** Modes `'trail'`, `'blade'`, `'ribbon'`, `'beam'`. Straightens that curve. (from 0 to 1; default `0`) */
    curveTension?: number;
    /** Modes `'trail'`, `'blade'`, `'ribbon'`, `'beam'`. How the texture is laid along it. (default `'distributePerSegment'`) */
    textureMode?: 'distributePerSegment' | 'stretch' | 'tile' | 'repeatPerSegment';
    /** Modes `'trail'`, `'blade'`, `'ribbon'`, `'beam'`. Repeats of the texture: in all, or per unit when tiled, or per segment. (default `1`) */
    textureScale?: number;
    /** Modes `'trail'`, `'blade'`, `'ribbon'`. `u` rises from the head to the tail. (default `false`) */
    uvFromHead?: boolean;
  };
  /** A three.js material, or the settings of an unlit one. By default, a round additive sprite. */
  material?: object;
  /** A `BufferGeometry`, or a list from which each particle picks one. By default, a 1 × 1 quad. */
  instancingGeometry?: object | readonly object[];
  /** Modes `'billboard'`, `'stretched'`, `'mesh'`, `'horizontal'`, `'vertical'`. Moves the shape off the point about which it turns and grows. With `[0, 0.5, 0]` a quad stands on that point. (in particle sizes) */
  pivot?: VectorLike;
  /** Modes `'billboard'`, `'stretched'`, `'mesh'`, `'horizontal'`, `'vertical'`. The chances that a particle is mirrored in X, and in Y. */
  flip?: readonly number[] | { x: number; y: number };
  /** Modes `'billboard'`, `'mesh'`. The axes that its rotation starts from. By default `'auto'`. */
  renderAlignment?: 'auto' | 'view' | 'world' | 'local' | 'velocity';
  /** The least size or width on screen. (in viewport heights; 0 or more; default `0`) */
  minParticleSize?: number;
  /** What `minParticleSize` enlarges gets as much fainter, and so gives the light that it would have. */
  minSizeFades?: boolean;
  /** The greatest. By default there is none. (in viewport heights; 0 or more) */
  maxParticleSize?: number;
  /** Draws an emitter's particles in the order of their births, whatever their distance. (default `'none'`) */
  sortMode?: 'none' | 'oldestInFront' | 'youngestInFront';
  /** A sorting bias: its draw call is ordered as if it lay so much further from the camera. (in units; default `0`) */
  sortingFudge?: number;
  /** The columns of a sprite sheet. Frame 0 is at its top left. (from 1 to 65536; default `1`) */
  uTileCount?: number;
  /** Its rows. (from 1 to 65536; default `1`) */
  vTileCount?: number;
  /** Cross-fades between frames. (default `false`) */
  blendTiles?: boolean;
  /** Fades near the scene, given its depth. (default `false`) */
  softParticles?: boolean;
  /** The distance in front of the scene at which it is invisible. (in units; default `0`) */
  softNearFade?: number;
  /** The distance at which it is fully visible. (in units; default `1`) */
  softFarFade?: number;
  /** Takes alpha from the red channel, for textures that have none. (default `false`) */
  colorAsAlpha?: boolean;
  /** Draws as three.quarks does: no material colour, opacity, fog or conversion to the output colour space. (default `false`) */
  rawColor?: boolean;
  /** As on any three.js object. (default `0`) */
  renderOrder?: number;
  /** A mask of three.js layers. (default `1`) */
  layers?: number;
  /** A hidden emitter still simulates. (default `true`) */
  visible?: boolean;
  /** As on a mesh. (default `false`) */
  castShadow?: boolean;
  /** As on a mesh. By default, whether it is `lit`. */
  receiveShadow?: boolean;
  /** Tiles and scrolls the material's textures. */
  uv?: {
    /** What it lies on, as for an overlay. (default `'sheet'`) */
    channel?: 'sheet' | 'shape' | 'uv1';
    /** How often it repeats. (default `[1, 1]`) */
    tiling?: readonly number[] | { x: number; y: number };
    /** Where it begins. (default `[0, 0]`) */
    offset?: readonly number[] | { x: number; y: number };
    /** How fast the offset grows. (in 1/s; default `[0, 0]`) */
    scroll?: readonly number[] | { x: number; y: number };
    /** Whether it scrolls by the play's time or by the particle's age. (default `'play'`) */
    clock?: 'play' | 'age';
    /** Gives each particle a further offset of its own. (default `false`) */
    randomOffset?: boolean;
  };
  /** Shifts the material's `map` and `alphaMap` by a second texture's red and green, where a half is no shift. */
  uvDistortion?: {
    /** The largest shift, in widths of the texture. (default `0.05`) */
    strength?: number;
    /** The texture. */
    map?: TextureLike;
    /** What it lies on: the present tile of the sprite sheet, the whole quad or ribbon, or the geometry's `uv1`. (default `'shape'`) */
    channel?: 'sheet' | 'shape' | 'uv1';
    /** How often it repeats. (default `[1, 1]`) */
    tiling?: readonly number[] | { x: number; y: number };
    /** Where it begins. (default `[0, 0]`) */
    offset?: readonly number[] | { x: number; y: number };
    /** How fast the offset grows. (in 1/s; default `[0, 0]`) */
    scroll?: readonly number[] | { x: number; y: number };
    /** Whether it scrolls by the play's time or by the particle's age. (default `'play'`) */
    clock?: 'play' | 'age';
    /** Gives each particle a further offset of its own. (default `false`) */
    randomOffset?: boolean;
  };
  /** Replaces the texture's colours with those along a ramp. */
  colorRamp?: {
    /** The ramp as a gradient. */
    color?: GeneratorLike;
    /** The ramp as a texture, from left to right. */
    map?: TextureLike;
    /** The part of the texel that picks a colour. (default `'luminance'`) */
    from?: 'luminance' | 'r' | 'g' | 'b' | 'a';
  };
  /** Eats a particle away, beginning where the overlay's red is least, or without one the texture's alpha. */
  dissolve?: {
    /** From 0, whole, to 1, gone, over life. Without it that is 1 less the particle's alpha, which then no longer fades. */
    amount?: ValueLike;
    /** The range of the mask over which it fades out. (0 or more; default `0.05`) */
    softness?: number;
    /** The range of the mask, next to that, which glows. (0 or more; default `0`) */
    edgeWidth?: number;
    /** The light that the edge adds. (default `[1, 1, 1, 1]`) */
    edgeColor?: ColorLike;
    /** The texture. */
    map?: TextureLike;
    /** What it lies on: the present tile of the sprite sheet, the whole quad or ribbon, or the geometry's `uv1`. (default `'shape'`) */
    channel?: 'sheet' | 'shape' | 'uv1';
    /** How often it repeats. (default `[1, 1]`) */
    tiling?: readonly number[] | { x: number; y: number };
    /** Where it begins. (default `[0, 0]`) */
    offset?: readonly number[] | { x: number; y: number };
    /** How fast the offset grows. (in 1/s; default `[0, 0]`) */
    scroll?: readonly number[] | { x: number; y: number };
    /** Whether it scrolls by the play's time or by the particle's age. (default `'play'`) */
    clock?: 'play' | 'age';
    /** Gives each particle a further offset of its own. (default `false`) */
    randomOffset?: boolean;
  };
  /** Multiplies the colour. Beyond 1, a bloom pass makes it glow. (from 0 to 10000) */
  intensity?: number;
  /** Lights or fades a surface by how far it turns from the camera. */
  rim?: {
    /** Adds the colour at the outline, blends to it, fades out the middle, or fades out the outline. (default `'add'`) */
    mode?: 'add' | 'mix' | 'fade' | 'soften';
    /** For `'add'` and `'mix'`. (default `[1, 1, 1, 1]`) */
    color?: ColorLike;
    /** The higher, the thinner the rim. (0 or more; default `2`) */
    power?: number;
    /** How much of the effect shows. (0 or more; default `1`) */
    strength?: number;
  };
  /** Fades out near the camera. */
  cameraFade?: {
    /** The distance in front of the camera at which it is invisible. (in units; default `0.5`) */
    near?: number;
    /** The distance at which it is fully visible. (in units; default `2`) */
    far?: number;
  };
  /** Draws the scene behind it, bent along the overlay's red and green, or without one away from the middle. */
  refraction?: {
    /** How far the scene seems to move, at the particle's distance and at an alpha of 1. (in units; default `0.1`) */
    strength?: number;
    /** The texture. */
    map?: TextureLike;
    /** What it lies on: the present tile of the sprite sheet, the whole quad or ribbon, or the geometry's `uv1`. (default `'shape'`) */
    channel?: 'sheet' | 'shape' | 'uv1';
    /** How often it repeats. (default `[1, 1]`) */
    tiling?: readonly number[] | { x: number; y: number };
    /** Where it begins. (default `[0, 0]`) */
    offset?: readonly number[] | { x: number; y: number };
    /** How fast the offset grows. (in 1/s; default `[0, 0]`) */
    scroll?: readonly number[] | { x: number; y: number };
    /** Whether it scrolls by the play's time or by the particle's age. (default `'play'`) */
    clock?: 'play' | 'age';
    /** Gives each particle a further offset of its own. (default `false`) */
    randomOffset?: boolean;
  };
  /** Mode `'mesh'`. Lights meshes by one white light of its own, whatever the scene has. */
  fixedLight?: {
    /** The way that it shines, in the world. Its length is its strength. (default `[0, -1, 0]`) */
    direction?: VectorLike;
    /** The light that reaches every side. (default `0.35`) */
    ambient?: number;
  };
  /** Its colours and textures are sRGB numbers, which are multiplied as they stand and made linear afterwards. */
  srgbColor?: boolean;
  /** The particle's alpha multiplies its colour, as a blend with a texture of premultiplied alpha needs. */
  premultipliedTexture?: boolean;
  /** Each is read at the particle's age, and becomes a `float` attribute of that name for your own shader. */
  customData?: Record<string, ValueLike>;
  /** Lights it with the scene's lights and shadows. `true` stands for an object of defaults. */
  lit?:
    | boolean
    | {
        /** At 0 a sprite is lit as a card; at 1 as a ball, and a ribbon as a tube. (from 0 to 1; default `1`) */
        roundness?: number;
        /** The share of light that reaches it from any side, as in thin smoke. (from 0 to 1; default `0.25`) */
        translucency?: number;
        /** A normal map in tangent space, in place of the roundness. It has the sprite sheet's tiles. */
        normalMap?: TextureLike;
      };
  /** Lights it by two maps that show it lit from six sides. It implies `lit`. */
  sixWay?: {
    /** The smoke as lit from the right, from above and from behind in red, green and blue, and its alpha. */
    positiveMap?: TextureLike;
    /** As lit from the left, from below and from the front, and in alpha where it glows. */
    negativeMap?: TextureLike;
    /** The colour of that glow. (default `[0, 0, 0, 1]`) */
    emissive?: ColorLike;
  };
  /** Makes its particles light the scene. */
  light?: {
    /** Each particle's, over its life. It is multiplied by the particle's colour and alpha. (in candela; 0 or more; default `1`) */
    intensity?: ValueLike;
    /** Where the light ends; at 0 it has no end. (in units; 0 or more; default `0`) */
    range?: number;
    /** Joins the light of all its particles into one at their middle, as for a flame. (default `false`) */
    merged?: boolean;
    /** How long a light takes to come on and to go out. (in s; 0 or more; default `0.1`) */
    fade?: number;
  };
  /** What the game can set on a play, by name. All emitters of an effect share them. */
  parameters?: Record<
    string,
    | ParameterValue
    | {
        /** Its value until it is set: a number, a vector or a plain colour. */
        default?: ParameterValue;
        /** By default it follows from `default`, and from whether it first stands for a colour. */
        type?: 'number' | 'vector' | 'color';
        /** Lower values are raised to this; those of a vector or a colour part by part. */
        min?: number;
        /** Higher values are lowered to this. */
        max?: number;
      }
  >;
  /** They run in order on each step. (default `[]`) */
  behaviors?: readonly BehaviorDescription<Reference>[];
  /** Ignored, so that three.quarks descriptions can be pasted. `play` has an `autoDispose` option. */
  autoDestroy?: boolean;
}

/** A solid that emitters with `ApplyCollision` bounce off. */
export type ColliderDescription =
  | {
      /** Everything behind a plane. */
      type: 'plane';
      /** Points out of the solid. (default `[0, 1, 0]`) */
      normal?: VectorLike;
      /** In world space. (in units; default `[0, 0, 0]`) */
      position?: VectorLike;
      /** The share of speed into the surface that comes back out. (from 0 to 10; default `1`) */
      bounce?: number;
      /** The share of speed along the surface that a hit takes away. (from 0 to 1; default `0`) */
      friction?: number;
      /** A hit ends the particle's life. (default `false`) */
      kill?: boolean;
      /** A mask: it meets the emitters whose behaviour shares a bit with it. (default `1`) */
      layers?: number;
    }
  | {
      /** A ball. */
      type: 'sphere';
      /** From its centre to its surface. (in units; 0 or more; default `1`) */
      radius?: number;
      /** In world space. (in units; default `[0, 0, 0]`) */
      position?: VectorLike;
      /** The share of speed into the surface that comes back out. (from 0 to 10; default `1`) */
      bounce?: number;
      /** The share of speed along the surface that a hit takes away. (from 0 to 1; default `0`) */
      friction?: number;
      /** A hit ends the particle's life. (default `false`) */
      kill?: boolean;
      /** A mask: it meets the emitters whose behaviour shares a bit with it. (default `1`) */
      layers?: number;
    }
  | {
      /** A box. */
      type: 'box';
      /** Its full extent. (in units; default `1`) */
      size?: number | VectorLike;
      /** About its centre. (in rad) */
      rotation?: OrientationLike;
      /** In world space. (in units; default `[0, 0, 0]`) */
      position?: VectorLike;
      /** The share of speed into the surface that comes back out. (from 0 to 10; default `1`) */
      bounce?: number;
      /** The share of speed along the surface that a hit takes away. (from 0 to 1; default `0`) */
      friction?: number;
      /** A hit ends the particle's life. (default `false`) */
      kill?: boolean;
      /** A mask: it meets the emitters whose behaviour shares a bit with it. (default `1`) */
      layers?: number;
    }
  | {
      /** A cylinder along Y with round ends, as `CapsuleGeometry` draws it. */
      type: 'capsule';
      /** From its axis to its surface. (in units; 0 or more; default `1`) */
      radius?: number;
      /** Between the centres of its ends. (in units; 0 or more; default `1`) */
      height?: number;
      /** About its centre. (in rad) */
      rotation?: OrientationLike;
      /** In world space. (in units; default `[0, 0, 0]`) */
      position?: VectorLike;
      /** The share of speed into the surface that comes back out. (from 0 to 10; default `1`) */
      bounce?: number;
      /** The share of speed along the surface that a hit takes away. (from 0 to 1; default `0`) */
      friction?: number;
      /** A hit ends the particle's life. (default `false`) */
      kill?: boolean;
      /** A mask: it meets the emitters whose behaviour shares a bit with it. (default `1`) */
      layers?: number;
    }
  | {
      /** Ground: a grid of heights over XZ, centred on `position` and solid below. */
      type: 'heightField';
      /** Samples along X. (from 2 to 4096; default `2`) */
      columns: number;
      /** Samples along Z. (from 2 to 4096; default `2`) */
      rows: number;
      /** Its extent along X. (in units; from 0.000001 to 1000000000; default `1`) */
      width?: number;
      /** Its extent along Z. (in units; from 0.000001 to 1000000000; default `1`) */
      depth?: number;
      /** Row by row from -Z, each from -X. (in units) */
      heights: ArrayLike<number>;
      /** In world space. (in units; default `[0, 0, 0]`) */
      position?: VectorLike;
      /** The share of speed into the surface that comes back out. (from 0 to 10; default `1`) */
      bounce?: number;
      /** The share of speed along the surface that a hit takes away. (from 0 to 1; default `0`) */
      friction?: number;
      /** A hit ends the particle's life. (default `false`) */
      kill?: boolean;
      /** A mask: it meets the emitters whose behaviour shares a bit with it. (default `1`) */
      layers?: number;
    }
  | {
      /** Triangles, which stop particles from both sides. */
      type: 'mesh';
      /** A `BufferGeometry`. */
      geometry?: object;
      /** In place of `geometry`: nine numbers per triangle. */
      triangles?: ArrayLike<number>;
      /** In place of `rotation` and `scale`, such as a mesh's `matrixWorld`. `position` is added to it. */
      matrix?: MatrixLike;
      /** About its origin. (in rad) */
      rotation?: OrientationLike;
      /** Of its geometry. (default `1`) */
      scale?: number | VectorLike;
      /** In world space. (in units; default `[0, 0, 0]`) */
      position?: VectorLike;
      /** The share of speed into the surface that comes back out. (from 0 to 10; default `1`) */
      bounce?: number;
      /** The share of speed along the surface that a hit takes away. (from 0 to 1; default `0`) */
      friction?: number;
      /** A hit ends the particle's life. (default `false`) */
      kill?: boolean;
      /** A mask: it meets the emitters whose behaviour shares a bit with it. (default `1`) */
      layers?: number;
    };

/** A force on emitters with `ApplyFields`. */
export type FieldDescription =
  | {
      /** Drags velocities toward its own. */
      type: 'wind';
      /** The velocity of the air. (in units/s; default `[1, 0, 0]`) */
      velocity?: VectorLike;
      /** In world space. (in units; default `[0, 0, 0]`) */
      position?: VectorLike;
      /** An acceleration; for wind, the share of the difference in velocity that is closed per second. (default `1`) */
      strength?: number;
      /** The distance at which the strength has fallen to nothing. With 0 it reaches everywhere. (in units; 0 or more; default `0`) */
      radius?: number;
      /** A mask: it acts on the emitters whose behaviour shares a bit with it. (default `1`) */
      layers?: number;
    }
  | {
      /** Accelerates toward its position. A negative strength repels. */
      type: 'attractor';
      /** In world space. (in units; default `[0, 0, 0]`) */
      position?: VectorLike;
      /** An acceleration; for wind, the share of the difference in velocity that is closed per second. (default `1`) */
      strength?: number;
      /** The distance at which the strength has fallen to nothing. With 0 it reaches everywhere. (in units; 0 or more; default `0`) */
      radius?: number;
      /** A mask: it acts on the emitters whose behaviour shares a bit with it. (default `1`) */
      layers?: number;
    }
  | {
      /** Accelerates around an axis. */
      type: 'vortex';
      /** It passes through `position`. (default `[0, 1, 0]`) */
      axis?: VectorLike;
      /** An acceleration toward the axis. (in units/s²; default `0`) */
      pull?: number;
      /** In world space. (in units; default `[0, 0, 0]`) */
      position?: VectorLike;
      /** An acceleration; for wind, the share of the difference in velocity that is closed per second. (default `1`) */
      strength?: number;
      /** The distance at which the strength has fallen to nothing. With 0 it reaches everywhere. (in units; 0 or more; default `0`) */
      radius?: number;
      /** A mask: it acts on the emitters whose behaviour shares a bit with it. (default `1`) */
      layers?: number;
    }
  | {
      /** Accelerates along swirls that neither gather nor scatter particles. */
      type: 'curlNoise';
      /** The size of the swirls. (in units; from 0.000001 to 1000000000; default `1`) */
      scale?: number;
      /** Their velocity. (in units/s; default `[0, 0, 0]`) */
      scroll?: VectorLike;
      /** In world space. (in units; default `[0, 0, 0]`) */
      position?: VectorLike;
      /** An acceleration; for wind, the share of the difference in velocity that is closed per second. (default `1`) */
      strength?: number;
      /** The distance at which the strength has fallen to nothing. With 0 it reaches everywhere. (in units; 0 or more; default `0`) */
      radius?: number;
      /** A mask: it acts on the emitters whose behaviour shares a bit with it. (default `1`) */
      layers?: number;
    };
