// TurbulenceField's noise has the statistics that release 0.1.0 gave it, whatever its hash and arithmetic.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as emberwake from 'emberwake';
import { turbulenceFigures } from '../support/turbulence-figures.mjs';

/** Room for chance. The relation between axes rests on only three samples a play. */
const TOLERANCES = { strength: 0.004, kurtosis: 0.08, betweenAxes: 0.06, otherwise: 0.015 };

const RELEASED = [
  {
    keys: { octaves: 1 },
    values: { mean: 0, strength: 0.296, kurtosis: 3.39, betweenAxes: 0.146 },
    overSpace: { nearX: 0.924, midY: 0.597, farZ: 0.074, apart: 0.005 },
    overTime: { soon: 0.924, later: 0.598, muchLater: 0.073 },
  },
  {
    keys: { octaves: 3, scale: [2, 1, 3] },
    values: { mean: 0, strength: 0.341, kurtosis: 3.199, betweenAxes: 0.215 },
    overSpace: { nearX: 0.957, midY: 0.471, farZ: 0.685, apart: 0.001 },
    overTime: { soon: 0.854, later: 0.472, muchLater: 0.054 },
  },
  {
    keys: { scale: 8 },
    values: { mean: -0.003, strength: 0.298, kurtosis: 3.359, betweenAxes: 0.823 },
    overSpace: { nearX: 0.999, midY: 0.992, farZ: 0.97, apart: 0.121 },
    overTime: { soon: 0.925, later: 0.605, muchLater: 0.074 },
  },
];

for (const { keys, values, overSpace, overTime } of RELEASED) {
  test(`turbulence of ${JSON.stringify(keys)} has the released strength, feature size and pace`, () => {
    const figures = turbulenceFigures(emberwake, keys);
    for (const [name, released] of Object.entries({ ...values, ...overSpace, ...overTime })) {
      const tolerance = TOLERANCES[name] ?? TOLERANCES.otherwise;
      assert.ok(Math.abs(figures[name] - released) < tolerance, `${name} is ${figures[name]}, not ${released}`);
    }
  });
}
