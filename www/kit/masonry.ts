// Buildings and a shield, for the effects that light, shade or bend their surroundings.
import {
  BoxGeometry,
  BufferGeometry,
  Color,
  CylinderGeometry,
  Float32BufferAttribute,
  IcosahedronGeometry,
  type Mesh,
  Vector3,
} from 'three';
import { hash } from './noise';
import { joined, solid } from './props';

const shadeOf = (color: string, x: number, y: number): Color => new Color(color).multiplyScalar(0.7 + hash(x, y) * 0.5);

/** Uneven blocks whose faces are at about z = 0. */
export function wall(color: string, columns: number, rows: number): Mesh {
  const blocks = Array.from({ length: columns * rows }, (_, index) => {
    const [column, row] = [index % columns, Math.floor(index / columns)];
    const x = (column - columns / 2 + 0.25 + (row % 2) / 2) * 0.62;
    const place: [number, number, number] = [x, 0.15 + row * 0.31, hash(index, 1) * 0.05 - 0.2];
    const block = solid(new BoxGeometry(0.59, 0.28, 0.34), shadeOf(color, index, 2), place);
    return block.rotateY((hash(index, 3) - 0.5) * 0.09).rotateX((hash(index, 4) - 0.5) * 0.12);
  });
  const mortar = solid(new BoxGeometry((columns - 0.6) * 0.62, rows * 0.31, 0.2), '#2a2420', [0, rows * 0.155, -0.2]);
  return joined(mortar, ...blocks);
}

/** A torch in a bracket on that wall, with its head at `[x, y, 0.45]`. */
export function sconce(x: number, y: number): Mesh {
  return joined(
    solid(new CylinderGeometry(0.04, 0.025, 0.8, 6), '#5a3820', [x, y - 0.42, 0.3]).rotateX(0.35),
    solid(new CylinderGeometry(0.1, 0.055, 0.16, 7), '#38302c', [x, y - 0.07, 0.43]).rotateX(0.35),
    solid(new BoxGeometry(0.05, 0.04, 0.34), '#38302c', [x, y - 0.45, 0.14]),
    solid(new BoxGeometry(0.16, 0.26, 0.04), '#38302c', [x, y - 0.45, 0.03]),
  );
}

/** A round floor of flagstones, with their tops at about height 0. */
export function paving(color: string, radius: number): Mesh {
  const stones = [solid(new CylinderGeometry(radius - 1, radius - 1, 0.1), '#181618', [0, -0.11, 0])];
  for (let x = -radius; x <= radius; x++) {
    for (let z = -radius; z <= radius; z++) {
      if (Math.hypot(x, z) > radius + hash(z, x) - 0.5) continue;
      stones.push(solid(new BoxGeometry(0.93, 0.2, 0.93), shadeOf(color, x, z), [x, -0.1 - hash(x, ~z) * 0.02, z]));
    }
  }
  return Object.assign(joined(...stones), { castShadow: false, receiveShadow: true });
}

/** A half circle of broken columns behind the origin. */
export function columns(color: string, radius: number, count = 9): Mesh {
  const parts = Array.from({ length: count }, (_, index) => {
    const { x, z } = new Vector3().setFromCylindricalCoords(radius, 1.45 + (index / (count - 1)) * 3.4, 0);
    const height = 2.2 + hash(index, 5) * 2.6;
    return [
      solid(new CylinderGeometry(0.27, 0.33, height, 10), color, [x, height / 2, z]),
      solid(new BoxGeometry(0.85, 0.3, 0.85), color, [x, 0.15, z]),
    ];
  });
  return joined(...parts.flat());
}

/**
 * A ball of hexagons. `uv` runs from the middle of a cell to its border, and up the ball. `uv1` is nearly the same all
 * over a cell, so that a mask on it takes the cells one by one.
 */
export function cellDome(): BufferGeometry {
  const { position } = new IcosahedronGeometry(1, 5).attributes;
  const [points, uvs, cellUvs]: number[][] = [[], [], []];
  for (let first = 0; first < position.count; first += 3) {
    const corners = [0, 1, 2].map((corner) => new Vector3().fromBufferAttribute(position, first + corner));
    const middle = corners[0].clone().add(corners[1]).add(corners[2]).normalize();
    corners.forEach((cell, corner) => {
      const [next, last] = [1, 2].map((on) =>
        cell
          .clone()
          .add(corners[(corner + on) % 3])
          .normalize(),
      );
      for (const point of [cell, next, middle, cell, middle, last]) {
        const { x, y, z } = cell.clone().lerp(point, 0.25);
        points.push(...point.toArray());
        uvs.push(point === cell ? 0.01 : 0.99, point.y / 2);
        cellUvs.push(x + y / 2, z - y / 2);
      }
    });
  }
  return new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(points, 3))
    .setAttribute('normal', new Float32BufferAttribute(points, 3))
    .setAttribute('uv', new Float32BufferAttribute(uvs, 2))
    .setAttribute('uv1', new Float32BufferAttribute(cellUvs, 2));
}
