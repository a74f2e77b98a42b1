// The kernels that turn meshes, against scalar statements of their formulas.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Euler, Quaternion, Vector3 } from 'three';
import { STEP, length } from '../support/simulation.mjs';
import { ARCH, ROWS, arch, assertRow, onlySample, scatter } from './support.mjs';

const about = (axis, angle) => new Quaternion().setFromAxisAngle(new Vector3(...axis), angle);
const tumble = (angularVelocity) => ({ type: 'Rotation3DOverLife', angularVelocity });

/** `turnOf` gives a particle's turn in one step, about its own axes. */
function checkTurn(context, behavior, turnOf) {
  const { eachStep } = scatter(context, { renderMode: 'mesh', behaviors: [behavior] });
  eachStep(2, (before, after, row) => {
    assertRow(row, after.quaternion.toArray(), before.quaternion.clone().multiply(turnOf(before)).toArray());
  });
}

test('Rotation3DOverLife turns a mesh about an axis of its own', (t) => {
  const axis = [0.6, 0, 0.8];
  checkTurn(t, tumble({ type: 'AxisAngle', axis, angle: ARCH }), (particle) => about(axis, arch(particle.t) * STEP));
});

for (const eulerOrder of ['XYZ', 'YXZ', 'ZXY', 'ZYX', 'YZX', 'XZY']) {
  test(`Rotation3DOverLife combines three turns as a Euler in ${eulerOrder} order does`, (t) => {
    checkTurn(t, tumble({ type: 'Euler', angleX: [10, 30], angleY: -15, angleZ: ARCH, eulerOrder }), (particle) => {
      const angles = [10 + 20 * onlySample(particle), -15, arch(particle.t)].map((speed) => speed * STEP);
      return new Quaternion().setFromEuler(new Euler(...angles, eulerOrder));
    });
  });
}

test('Rotation3DOverLife with RandomQuat gives each mesh a turn of its own, the same on every step', (t) => {
  const { eachStep } = scatter(t, { renderMode: 'mesh', behaviors: [tumble({ type: 'RandomQuat' })] });
  const turns = [];
  eachStep(3, (before, after, row) => {
    turns[row] ??= before.quaternion.clone().invert().multiply(after.quaternion).normalize();
    assertRow(row, after.quaternion.toArray(), before.quaternion.clone().multiply(turns[row]).toArray());
  });
  assert.ok(new Set(turns.map(({ w }) => w.toFixed(4))).size > 0.9 * ROWS);
});

test('RotationOverLife turns a mesh about its own Z', (t) => {
  const spin = (angularVelocity) => ({ type: 'RotationOverLife', angularVelocity });
  checkTurn(t, spin(ARCH), (particle) => about([0, 0, 1], arch(particle.t) * STEP));
  checkTurn(t, spin([-4, 6]), (particle) => about([0, 0, 1], (10 * onlySample(particle) - 4) * STEP));
});

test('RotationBySpeed turns a mesh about its own Z', (t) => {
  const behavior = { type: 'RotationBySpeed', angularVelocity: ARCH, speedRange: [0, 4] };
  checkTurn(t, behavior, ({ velocity }) => about([0, 0, 1], arch(length(velocity) / 4) * STEP));
});
