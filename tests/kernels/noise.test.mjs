// Noise against a scalar statement of its formula.
import { test } from 'node:test';
import { Quaternion } from 'three';
import { STEP, times } from '../support/simulation.mjs';
import { ARCH, arch, assertRow, onlySample, scatter } from './support.mjs';

const SKEW = (Math.sqrt(3) - 1) / 2;
const UNSKEW = (3 - Math.sqrt(3)) / 6;
/** The engine works in f32, in which an age times a frequency is about a millionth off. */
const TOLERANCE = 2e-4;

/** A particle's noise is seeded by the bits of its sample. */
const seedOf = (particle) => new Uint32Array(Float32Array.of(onlySample(particle)).buffer)[0];

function cornerHash(column, row, seed) {
  // The bits of the float 1.5 · 2²³, to which the engine adds a coordinate to make it an integer.
  const bias = 0x4b400000;
  let bits = (Math.imul(bias + column, 0x8da6b343) + Math.imul(bias + row, 0xd8163841) + seed) | 0;
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return bits ^ (bits >>> 16);
}

/** Two bits give the signs, and the rest picks X, the diagonal or Y. */
function gradientOf(bits) {
  const third = Math.floor((3 * ((bits << 2) >>> 0)) / 2 ** 32);
  return [third < 2 ? (bits < 0 ? -1 : 1) : 0, third > 0 ? (bits << 1 < 0 ? -1 : 1) : 0];
}

/** 2D simplex noise at `(0, y)`. Each of the four curves reads another byte of the corners' hashes. */
function simplex(y, seed, curve) {
  const [column, row] = [Math.floor(y * SKEW), Math.floor(y + y * SKEW)];
  const offsetFrom = (i, j) => [(i + j) * UNSKEW - i, y + (i + j) * UNSKEW - j];
  const [firstX, firstY] = offsetFrom(column, row);
  const middle = firstX > firstY ? [column + 1, row] : [column, row + 1];
  let sum = 0;
  for (const corner of [[column, row], middle, [column + 1, row + 1]]) {
    const [dx, dy] = offsetFrom(...corner);
    const [gx, gy] = gradientOf(cornerHash(...corner, seed) << (8 * curve));
    sum += Math.max(0, 0.5 - dx * dx - dy * dy) ** 4 * (gx * dx + gy * dy);
  }
  return 70 * sum;
}

const curvesOf = (particle, frequency) =>
  times(4, (curve) => simplex(particle.age * frequency, seedOf(particle), curve));

test('Noise holds a particle off its path by three curves, and spins a sprite by the fourth', (t) => {
  const noise = { type: 'Noise', frequency: 2.5, power: ARCH, positionAmount: 0.75, rotationAmount: 0.125 };
  const offsets = [];
  scatter(t, { behaviors: [noise] }).eachStep(3, (before, after, row) => {
    const [x, y, z, w] = curvesOf(before, 2.5).map((value) => value * arch(before.t));
    const path = before.position.map((part, axis) => part - (offsets[row]?.[axis] ?? 0) + before.velocity[axis] * STEP);
    offsets[row] = [x, y, z].map((value) => value * 0.75);
    const position = path.map((part, axis) => part + offsets[row][axis]);
    assertRow(row, [after.position, after.rotation], [position, before.rotation + w * 0.125 * Math.PI], TOLERANCE);
    assertRow(row, [after.previousPosition, after.velocity], [before.position, before.velocity], 0);
  });
});

test('Noise holds a mesh off its rotation by the quaternion of all four curves', (t) => {
  const noise = { type: 'Noise', frequency: ARCH, positionAmount: 0, rotationAmount: 1 };
  const { rows, eachStep } = scatter(t, { renderMode: 'mesh', startSpeed: 0, behaviors: [noise] });
  const born = rows();
  eachStep(3, (before, after, row) => {
    assertRow(row, after.position, before.position, 0);
    const twist = new Quaternion(...curvesOf(before, arch(before.t)));
    // Near a zero of all four curves, rounding decides the direction.
    const tolerance = TOLERANCE / Math.max(twist.length(), TOLERANCE);
    const expected = born[row].quaternion.clone().multiply(twist.normalize());
    assertRow(row, after.quaternion.toArray(), expected.toArray(), tolerance);
  });
});
