// Checks of numbers in [0, 1) that should be random. Each counts them in cells, as the eye would in a scatter plot.
import assert from 'node:assert/strict';

/** Five standard deviations either way: too even a spread is a pattern too. */
function assertPoisson(cells, cellCount, what) {
  const counts = new Float64Array(cellCount);
  for (const cell of cells) counts[cell]++;
  const expected = cells.length / cellCount;
  const chiSquared = counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
  const deviations = (chiSquared - (cellCount - 1)) / Math.sqrt(2 * (cellCount - 1));
  assert.ok(Math.abs(deviations) < 5, `${what}: χ² is ${deviations.toFixed(1)} deviations off, in ${cellCount} cells`);
}

export function assertEven(samples, what) {
  const cells = samples.map((sample) => Math.floor(sample * 256));
  assertPoisson(cells, 256, what);
}

/** The picture of one against the other has no pattern, coarse or fine, and they are not correlated. */
export function assertIndependent(xs, ys, what) {
  for (const side of [8, 32, 128].filter((cells) => xs.length >= 4 * cells ** 2)) {
    const cells = xs.map((x, index) => Math.floor(x * side) * side + Math.floor(ys[index] * side));
    assertPoisson(cells, side ** 2, what);
  }
  const correlation = (12 * xs.reduce((sum, x, index) => sum + (x - 0.5) * (ys[index] - 0.5), 0)) / xs.length;
  assert.ok(Math.abs(correlation) < 5 / Math.sqrt(xs.length), `${what}: the correlation is ${correlation}`);
}
