// WidthOverLength against a scalar statement of its formula.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ramp } from '../support/descriptions.mjs';
import { times } from '../support/simulation.mjs';
import { drawn } from '../three/support.mjs';
import { ARCH, arch, assertRow, onlySample, scatter } from './support.mjs';

const START_SIZE = 7;

/** `widthAt(x, particle)` is the width at the share `x` of the length `lengthOf(particle)`, counted from the head. */
function checkWidths(context, { width, includesHead, startLength, widthAt, lengthOf = () => startLength }) {
  const { particles, advance, rows } = scatter(context, {
    renderMode: 'trail',
    startSize: START_SIZE,
    rendererEmitterSettings: { startLength },
    behaviors: [{ type: 'WidthOverLength', width, includesHead }],
  });
  advance();
  // Trails first grow, and then wrap around in their rings.
  for (let steps = 2; steps <= 14; steps++) {
    advance();
    const [starts, ends] = ['trailStart', 'trailEnd'].map((name) => drawn(particles, name).map((point) => point[3]));
    rows().forEach((particle, row) => {
      const length = lengthOf(particle);
      const samples = Math.min(steps, Math.floor(length));
      const fromHead = times(samples, (behind) =>
        behind > 0 || includesHead ? widthAt(behind / length, particle) : START_SIZE,
      );
      const fromTail = fromHead.toReversed();
      assertRow(row, starts.splice(0, samples - 1), fromTail.slice(0, -1));
      assertRow(row, ends.splice(0, samples - 1), fromTail.slice(1));
    });
    assert.equal(starts.length, 0);
  }
}

for (const includesHead of [true, false]) {
  test(`WidthOverLength reads its curve from head to tail, with includesHead ${includesHead}`, (t) => {
    checkWidths(t, { width: ramp(2, 0.5), includesHead, startLength: 8, widthAt: (x) => 2 - 1.5 * x });
  });
}

test("WidthOverLength spreads its curve over each trail's own length", (t) => {
  const lengthOf = (particle) => Math.fround(3 + 8 * onlySample(particle));
  checkWidths(t, { width: ARCH, includesHead: true, startLength: [3, 11], widthAt: arch, lengthOf });
});

test("WidthOverLength blends two curves by each trail's own sample", (t) => {
  const width = { type: 'RandomBetweenCurves', curve1: ramp(1, 0), curve2: ARCH };
  const widthAt = (x, particle) => 1 - x + (arch(x) - (1 - x)) * onlySample(particle);
  checkWidths(t, { width, includesHead: true, startLength: 6, widthAt });
});
