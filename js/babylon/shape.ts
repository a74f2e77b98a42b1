// Shapes. Babylon's face +Z, which the mirror turns into -Z.
import type { Json } from '../shared/json.js';
import type { Part } from './part.js';
import { type Vector, axesOf, isUniform, mirror, mirrorTurn, product, sum, turn } from './space.js';
import type { System } from './system.js';
import { times } from './values.js';

const MAX_TRIANGLES = 500_000;
/** A scale of 0 would lose its sign, which says which way a shape faces. */
const LEAST_SCALE = 1e-6;
const FACING_BACK = [1, 1, -1];

interface Form {
  keys: Json;
  /** What is applied before the file's own transform. */
  scale?: Vector;
  shift?: Vector;
  /** It heads along one axis, which no scale bends. */
  isStraight?: boolean;
}

function sweep(shape: Part, { pace }: System): Json {
  return { ...shape.pick('mode', 'spread'), speed: times(shape.any('speed') ?? 1, pace) };
}

function filled(shape: Part, system: System): Json {
  return { ...sweep(shape, system), thickness: shape.share('thickness', 1), evenFill: true };
}

function round(shape: Part, system: System): Json {
  return { ...filled(shape, system), ...shape.pick('arc'), radius: shape.any('radius') ?? 10 };
}

/** It gives each birth the whole of its speed, as Emberwake's own point does not. */
const POINT: Form = { keys: { type: 'sphere', radius: 0 } };

function cone(shape: Part, system: System): Form {
  const length = shape.any('length') ?? 5;
  const isVolume = shape.choice('emitFrom', ['base', 'volume']) === 'volume';
  const angle = Math.min(Math.max(shape.number('angle', Math.PI / 6), 0), Math.PI / 2);
  return { keys: { ...round(shape, system), angle, fromTip: true, ...(isVolume && { length }) }, scale: FACING_BACK };
}

function box(shape: Part): Form {
  const size = ['width', 'height', 'depth'].map((key) => Math.abs(shape.number(key, 1)) || LEAST_SCALE);
  const emitFrom = shape.choice('emitFrom', ['volume', 'faces', 'edges']);
  const boxThickness = shape.numbers('boxThickness', [0, 0, 0]);
  if (emitFrom !== 'volume' && boxThickness.some(Boolean)) {
    shape.warnOf('boxThickness', 'all births sink in, where half of them should sink twice as far');
  }
  // A stretched cube has as many births on each face, whatever its area.
  return { keys: { emitFrom, boxThickness }, scale: product(size, FACING_BACK), isStraight: true };
}

function grid(shape: Part): Form {
  const [width, height] = [shape.number('width', 1), shape.number('height', 1)];
  const [column, row] = ['column', 'row'].map((key) => Math.max(shape.number(key, 10), 1));
  if (shape.number('sampling', 0) !== 0) shape.warnOf('sampling', 'cells are picked at random, not in turn');
  const shift = [width / column / 2, height / row / 2, 0];
  return { keys: { width, height, column, row }, scale: FACING_BACK, shift, isStraight: true };
}

function surface(shape: Part, { file }: System): Form {
  const node = file.nodes.get(shape.text('mesh'));
  const geometry = shape.any('geometry') ?? node?.part.any('geometry') ?? shape.any('mesh');
  const mesh = file.geometries.find(geometry, shape, 'has no surface, so births are at its origin');
  if (!mesh) return { keys: {}, scale: FACING_BACK };
  file.triangles += mesh.indices.length / 3;
  if (file.triangles > MAX_TRIANGLES) {
    throw new Error(`the number of mesh_surface triangles is too great; the limit is ${MAX_TRIANGLES} per file`);
  }
  return { keys: { triangles: mesh.indices.flatMap((vertex) => mesh.positions.slice(vertex * 3, vertex * 3 + 3)) } };
}

function formOf(shape: Part, system: System): Form {
  switch (shape.any('type') ?? 'sphere') {
    case 'point':
      return POINT;
    case 'sphere':
    case 'circle':
      return { keys: round(shape, system) };
    case 'hemisphere':
      return { keys: round(shape, system), scale: FACING_BACK };
    case 'donut':
      return { keys: { ...round(shape, system), ...shape.pick('donutRadius') } };
    case 'cone':
      return cone(shape, system);
    case 'rectangle':
      return { keys: { ...filled(shape, system), width: shape.any('width') ?? 10, height: shape.any('height') ?? 10 } };
    case 'edge':
      return { keys: { ...sweep(shape, system), radius: shape.any('radius') ?? 1 }, isStraight: true };
    case 'box':
      return box(shape);
    case 'grid':
      return grid(shape);
    case 'mesh_surface':
      return surface(shape, system);
    default:
      return shape.skip('type', 'read as point') ?? POINT;
  }
}

export function shapeOf(system: System): Json {
  const shape = system.ps.part('shape');
  const { keys, scale: formScale = [1, 1, 1], shift = [0, 0, 0], isStraight } = formOf(shape, system);
  const transform = shape.part('transform');
  const rotation = mirrorTurn(transform.numbers('rotation', [0, 0, 0, 1]));
  const axes = axesOf(rotation);
  const ownScale = transform.numbers('scale', [1, 1, 1]);
  const offset = sum(mirror(transform.numbers('position', [0, 0, 0])), turn(axes, product(shift, ownScale)));

  // The node's scale comes after the rotation. Each of the shape's axes takes as much of it as lies along that axis.
  const { shapeScale } = system;
  const stretch = axes.map((axis) => Math.hypot(...product(axis, shapeScale)));
  if (!isUniform(shapeScale) && axes.flat().some((part) => Math.abs(part * (1 - Math.abs(part))) > 1e-3)) {
    shape.warn('is turned within an uneven scale, and is stretched without being skewed');
  }
  const sizes = product(ownScale, stretch);
  const scale = formScale.map((part, axis) => {
    const sign = Math.sign(part) * (sizes[axis] < 0 ? -1 : 1);
    return sign * Math.max(Math.abs(part * sizes[axis]), LEAST_SCALE);
  });
  const position = product(offset, shapeScale);
  return {
    type: shape.any('type') ?? 'sphere',
    ...keys,
    ...(position.some(Boolean) && { position }),
    ...(rotation.slice(0, 3).some(Boolean) && { rotation }),
    ...(scale.some((part) => part !== 1) && { scale }),
    ...(!isStraight && !isUniform(sizes.map(Math.abs)) && { scaleHeadings: true }),
  };
}
