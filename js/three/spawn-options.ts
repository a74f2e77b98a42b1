import { Matrix4, Quaternion, Vector3 } from 'three';
import type { MatrixLike, MeshLike, ParameterValues, PlayDetailOptions, VectorLike } from '../core/index.js';
import { checkOptions, elementsOf, isList, numberIn, vectorOf } from '../shared/checks.js';
import { refuse } from '../shared/refuse.js';
import type { Processor } from './gpu.js';

/** Where an effect is spawned, relative to the renderer. */
export interface SpawnOptions extends PlayDetailOptions {
  position?: VectorLike;
  /** `[x, y, z, w]` or a `Quaternion`. */
  quaternion?: ArrayLike<number> | { x: number; y: number; z: number; w: number };
  /** One number, or one per axis. */
  scale?: number | VectorLike;
  /** The space that the other three are in, such as an object's `matrixWorld`. */
  matrix?: MatrixLike;
  seed?: number;
  /** Whether its scale multiplies its speeds, forces and all other lengths too. Defaults to its effect's `scaleMotion`. */
  scaleMotion?: boolean;
  /** Values in place of the defaults of the effect's parameters. */
  parameters?: ParameterValues;
  /** What its `mesh` shapes bear particles on. */
  mesh?: MeshLike | null;
  /** Where it is simulated. Anything but `'cpu'` needs a renderer with a `gpu`. */
  on?: Processor;
}

const KEYS = [
  'position',
  'quaternion',
  'scale',
  'matrix',
  'seed',
  'parameters',
  'mesh',
  'whenUnseen',
  'rateFalloff',
  'priority',
  'scaleMotion',
  'on',
];

const place = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();
const size = /* @__PURE__ */ new Vector3();
const space = /* @__PURE__ */ new Matrix4();

function quaternionOf(value: unknown): number[] {
  const { x, y, z, w } = (value ?? {}) as Record<string, unknown>;
  const parts = isList(value) ? Array.from(value) : [x, y, z, w];
  if (parts.length !== 4 || parts.includes(undefined)) refuse('quaternion', value, 'use [x, y, z, w] or a Quaternion');
  return parts.map((part, index) => numberIn(`quaternion.${'xyzw'[index]}`, part));
}

/** Checks the options, and writes the matrix that they stand for. */
export function spawnMatrix(options: SpawnOptions, target: Matrix4): Matrix4 {
  checkOptions('options', options, KEYS);
  const { position, quaternion, scale = 1, matrix } = options;
  if (position === undefined) place.setScalar(0);
  else place.fromArray(vectorOf('position', position));
  if (quaternion === undefined) turn.identity();
  else turn.fromArray(quaternionOf(quaternion));
  if (typeof scale === 'number') size.setScalar(numberIn('scale', scale));
  else size.fromArray(vectorOf('scale', scale));
  target.compose(place, turn, size);
  return matrix === undefined ? target : target.premultiply(space.fromArray(elementsOf(matrix)));
}
