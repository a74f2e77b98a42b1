// The fountain as one careful JavaScript loop over typed arrays: the same columns and the same work as the core's
// step, but with the effect written into the code, one fused pass that also fills the draw buffer, and nothing allocated.
import { Object3D, Scene } from 'three';
import { STEP } from './scenes.mjs';

/** What a sprite's shader needs: position and rotation, size and tile, and colour. */
const RECORD_FLOATS = 12;

export function plainLoop(live) {
  const capacity = Math.ceil(live * 1.1);
  const columns = (count, width) => Array.from({ length: count }, () => new Float32Array(capacity * width));
  const [position, velocity, size, startSize, previousPosition, previousSize] = columns(6, 3);
  const [color, startColor, previousColor] = columns(3, 4);
  const [rotation, previousRotation, spin] = columns(3, 1);
  const scalars = new Float64Array(capacity * 3);
  const records = new Float32Array(capacity * RECORD_FLOATS);
  // Stands for the mesh that would draw the records.
  const root = new Scene().add(new Object3D());
  let count = 0;
  let owed = 0;

  function bear(row) {
    const z = Math.random() * 2 - 1;
    const ring = Math.sqrt(1 - z * z);
    const angle = Math.random() * 2 * Math.PI;
    const depth = Math.random();
    const speed = 1 + 4 * Math.random();
    const startWidth = 0.1 + Math.random();
    for (let axis = 0; axis < 3; axis++) {
      const heading = axis === 2 ? z : ring * (axis === 0 ? Math.cos(angle) : Math.sin(angle));
      position[row * 3 + axis] = heading * depth;
      velocity[row * 3 + axis] = heading * speed;
      size[row * 3 + axis] = startSize[row * 3 + axis] = startWidth;
    }
    color[row * 4] = color[row * 4 + 3] = startColor[row * 4] = startColor[row * 4 + 3] = 1;
    color[row * 4 + 1] = startColor[row * 4 + 1] = Math.random();
    color[row * 4 + 2] = startColor[row * 4 + 2] = 0;
    rotation[row] = scalars[row * 3] = 0;
    spin[row] = Math.random() * 2 - 1;
    scalars[row * 3 + 1] = 1.5 + Math.random();
    scalars[row * 3 + 2] = 1;
  }

  /** The row that fills the gap has not been stepped yet, so its previous values need not come along. */
  function move(from, to) {
    for (let axis = 0; axis < 3; axis++) {
      position[to * 3 + axis] = position[from * 3 + axis];
      velocity[to * 3 + axis] = velocity[from * 3 + axis];
      size[to * 3 + axis] = size[from * 3 + axis];
      startSize[to * 3 + axis] = startSize[from * 3 + axis];
      scalars[to * 3 + axis] = scalars[from * 3 + axis];
    }
    for (let part = 0; part < 4; part++) {
      color[to * 4 + part] = color[from * 4 + part];
      startColor[to * 4 + part] = startColor[from * 4 + part];
    }
    rotation[to] = rotation[from];
    spin[to] = spin[from];
  }

  function stepRows(rows) {
    for (let row = 0; row < rows; row++) {
      const x = row * 3;
      const r = row * 4;
      const age = scalars[x];
      const life = scalars[x + 1];
      if (age + STEP >= life) {
        move(--rows, row--);
        continue;
      }
      const t = age / life;
      const travel = scalars[x + 2] * STEP;
      scalars[x] = age + STEP;
      velocity[x + 1] -= 9.8 * STEP;
      // Each result goes to its column and its record at once, so no second pass has to read it back.
      const out = row * RECORD_FLOATS;
      records[out] = position[x] = (previousPosition[x] = position[x]) + velocity[x] * travel;
      records[out + 1] = position[x + 1] = (previousPosition[x + 1] = position[x + 1]) + velocity[x + 1] * travel;
      records[out + 2] = position[x + 2] = (previousPosition[x + 2] = position[x + 2]) + velocity[x + 2] * travel;
      records[out + 3] = rotation[row] = (previousRotation[row] = rotation[row]) + spin[row] * STEP;

      const shrink = 1 + t * (-0.3 + t * (-0.9 + t * 0.2));
      previousSize[x] = size[x];
      previousSize[x + 1] = size[x + 1];
      previousSize[x + 2] = size[x + 2];
      records[out + 4] = size[x] = startSize[x] * shrink;
      records[out + 5] = size[x + 1] = startSize[x + 1] * shrink;
      records[out + 6] = size[x + 2] = startSize[x + 2] * shrink;

      // The two ramps of the gradient, without a branch that the processor could not predict.
      const late = (t - 0.4 + Math.abs(t - 0.4)) * 0.5;
      const early = t - late;
      previousColor[r] = color[r];
      previousColor[r + 1] = color[r + 1];
      previousColor[r + 2] = color[r + 2];
      previousColor[r + 3] = color[r + 3];
      records[out + 8] = color[r] = startColor[r] * (1 - late * (0.8 / 0.6));
      records[out + 9] = color[r + 1] = startColor[r + 1] * (1 - early * 1.25 - late * (0.5 / 0.6));
      records[out + 10] = color[r + 2] = startColor[r + 2] * (1 - early * 2.5);
      records[out + 11] = color[r + 3] = startColor[r + 3] * (1 - t);
    }
    return rows;
  }

  return {
    frame() {
      for (; owed > 0; owed--) bear(count++);
      owed += (live / 2) * STEP;
      count = stepRows(count);
      root.updateMatrixWorld();
    },
    count: () => count,
    records,
  };
}
