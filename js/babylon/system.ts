// What every part of one particle system's import needs to know.
import type { Geometries } from './geometry.js';
import type { Node } from './nodes.js';
import type { Part } from './part.js';
import { type Axes, type Vector, lengthOf } from './space.js';
import type { Surfaces } from './surfaces.js';

const MODES = ['billboard', 'stretched', 'mesh', 'trail', 'horizontal', 'vertical', 'beam'] as const;
/** From this format on, a system has a `scalingMode`. */
const SCALING_MODES_SINCE = 2;
const LEAST_PACE = 1e-3;

export interface File {
  format: number;
  nodes: Map<unknown, Node>;
  systems: Map<unknown, System>;
  geometries: Geometries;
  surfaces: Surfaces;
  /** Of the `mesh_surface` shapes so far. */
  triangles: number;
}

export class System {
  readonly ps: Part;
  readonly mode: (typeof MODES)[number];
  readonly isWorldSpace: boolean;
  /** How much faster than the effect it runs. That is worked into each of its times and rates. */
  readonly pace: number;
  /** With the scale that its scaling mode lets act. */
  readonly axes: Axes;
  /** The scale that acts on its shape alone. */
  readonly shapeScale: Vector;
  /** Its meshes turn about an axis across their heading. */
  readonly tumbles: boolean;
  /** -1 if the mirror reverses the sense of its angles. */
  readonly spin: number;
  readonly hasColor: boolean;
  /** The first system that starts runs of it. */
  parent: System | undefined;

  constructor(
    readonly node: Node,
    readonly file: File,
    ps: Part,
  ) {
    this.ps = ps;
    this.mode = ps.choice('renderMode', MODES);
    this.isWorldSpace = ps.flag('worldSpace');
    const pace = ps.number('playbackSpeed', 1);
    if (pace < LEAST_PACE) ps.warnOf('playbackSpeed', `read as ${LEAST_PACE}`);
    this.pace = Math.max(pace, LEAST_PACE);
    const chosen = ps.choice('scalingMode', ['local', 'hierarchy', 'shape']);
    const scaling = file.format < SCALING_MODES_SINCE ? 'hierarchy' : chosen;
    this.axes = { local: node.ownAxes, hierarchy: node.world.axes, shape: node.rotation }[scaling];
    this.shapeScale = scaling === 'shape' ? node.world.axes.map(lengthOf) : [1, 1, 1];
    this.tumbles = ps.choice('rotationAxis', ['z', 'emission']) === 'emission' && this.mode === 'mesh';
    this.spin = this.tumbles || this.mode === 'horizontal' ? -1 : 1;
    this.hasColor = ps.flag('particleColor', true);
  }

  /** Of the emitter, along its own axes. */
  get scale(): Vector {
    // Turning alone changes a length by its rounding.
    return this.axes.map((axis) => Number(lengthOf(axis).toPrecision(6)));
  }

  /** Its behaviours of these types, as the file has them. */
  behaviorsOf(...types: string[]): Record<string, unknown>[] {
    const behaviors = this.ps.list('behaviors') as (Record<string, unknown> | null)[];
    return behaviors.filter((behavior) => types.includes(behavior?.type as string)) as Record<string, unknown>[];
  }
}
