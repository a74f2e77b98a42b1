import { BufferGeometry, Float32BufferAttribute, LineBasicMaterial, LineSegments, MathUtils } from 'three';

/** In cells, from the centre to where it has faded out. */
const REACH = 12;
const AXIS_ALPHA = 0.9;
const LINE_ALPHA = 0.35;

/** A grid of unit cells that fades toward its rim. Each side of a cell is a segment, so that the fade can be round. */
export function fadingGrid(): LineSegments<BufferGeometry, LineBasicMaterial> {
  const positions: number[] = [];
  const colors: number[] = [];
  const addEnd = (x: number, z: number, alpha: number): void => {
    positions.push(x, 0, z);
    colors.push(1, 1, 1, alpha * (1 - MathUtils.smoothstep(Math.hypot(x, z), REACH / 4, REACH)));
  };
  for (let line = -REACH; line <= REACH; line++) {
    const alpha = line === 0 ? AXIS_ALPHA : LINE_ALPHA;
    for (let cell = -REACH; cell < REACH; cell++) {
      addEnd(line, cell, alpha);
      addEnd(line, cell + 1, alpha);
      addEnd(cell, line, alpha);
      addEnd(cell + 1, line, alpha);
    }
  }
  const geometry = new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('color', new Float32BufferAttribute(colors, 4));
  return new LineSegments(
    geometry,
    new LineBasicMaterial({ vertexColors: true, transparent: true, depthWrite: false }),
  );
}
