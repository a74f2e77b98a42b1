// Every name of three.quarks and quarks.core is there, and those that compute give the same results.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import * as ours from 'emberwake/quarks';
import * as core from 'quarks.core';
import { Group, MeshBasicMaterial, PlaneGeometry } from 'three';
import ts from 'typescript';
import { battleEffects } from '../../bench/battle-effects.mjs';
import { ROOT } from '../../scripts/toolchain.mjs';
import { quarks as theirs } from '../support/upstream.mjs';

/** Public in their declarations, but scratch space or drawing internals that mean nothing here. */
const SCRATCH = /^(_[a-zA-Z0-9]+|temp\w*|\w+_|generator|timeOffset|buildExpandableBuffers|maxParticles)$/;
const STATE = ['OrbitOverLife.rotation', 'Noise.duration', 'ChangeEmitDirection.memory'];

const plain = (json) => JSON.parse(JSON.stringify(json));

test('every export is there, and is of the same sort', () => {
  const wanted = Object.entries({ ...core, ...theirs });
  assert.ok(wanted.length > 100);
  assert.deepEqual(
    wanted.filter(([name, value]) => typeof ours[name] !== typeof value).map(([name]) => name),
    [],
  );
  const constants = wanted.filter(([name, value]) => typeof value === 'number' || name.endsWith('Mode'));
  for (const [name, value] of constants) if (typeof value !== 'function') assert.deepEqual(ours[name], value, name);
  assert.equal(ours.BatchedParticleRenderer, ours.BatchedRenderer);
});

test('every type and every public member is declared, and every method exists', () => {
  const entries = ['dist/quarks/index.d.ts', 'node_modules/three.quarks/dist/types/index.d.ts'];
  const paths = entries.map((entry) => join(ROOT, entry));
  const program = ts.createProgram(paths, { module: ts.ModuleKind.Preserve, types: [] });
  const checker = program.getTypeChecker();
  const isPublic = ({ valueDeclaration: node }) =>
    !node || !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier);
  const [own, wanted] = paths.map((path) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path))).flatMap((exported) => {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      const hasMembers = symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface | ts.SymbolFlags.TypeAlias);
      const sides = hasMembers ? [checker.getDeclaredTypeOfSymbol(symbol), checker.getTypeOfSymbol(symbol)] : [];
      const members = sides.filter((type) => !type.isUnion()).flatMap((type) => type.getProperties().filter(isPublic));
      const names = members.map(({ name }) => name).filter((name) => !SCRATCH.test(name) && !name.startsWith('__@'));
      return [exported.name, ...names.map((name) => `${exported.name}.${name}`)];
    }),
  );
  assert.ok(wanted.includes('ParticleSystem.endEmit') && wanted.includes('Behavior.frameUpdate'));
  const isExcused = (name) => STATE.includes(name) || name.startsWith('NodeParticle.');
  assert.deepEqual(
    wanted.filter((name) => !own.includes(name) && !isExcused(name)),
    [],
  );

  const methodsOf = (holder) =>
    Object.getOwnPropertyNames(holder).filter(
      (key) => typeof Object.getOwnPropertyDescriptor(holder, key).value === 'function',
    );
  const missing = Object.entries(theirs).flatMap(([name, Class]) => {
    const lacks = (holder, other) => methodsOf(other).filter((key) => !(key in holder));
    const keys = Class.prototype ? [...lacks(ours[name].prototype, Class.prototype), ...lacks(ours[name], Class)] : [];
    return keys.map((key) => `${name}.${key}`).filter((member) => wanted.includes(member) && !isExcused(member));
  });
  assert.deepEqual(missing, []);
});

const curve = (Q) =>
  new Q.PiecewiseBezier([
    [new Q.Bezier(0, 2, 1, 3), 0.1],
    [new Q.Bezier(3, 1, 5, 4), 0.6],
  ]);
const gradient = (Q) =>
  new Q.Gradient(
    [0.1, 0.4, 0.9].map((t) => [new Q.Vector3(t, 1 - t, 2), t]),
    [0, 0.5].map((t) => [t + 0.2, t]),
  );

/** One of each generator, and for each what it writes into. */
function generators(Q) {
  const [a, b] = [new Q.Vector4(1, 2, 3, 4), new Q.Vector4(0, 0.5, 1, 0.25)];
  const values = [new Q.ConstantValue(3), new Q.IntervalValue(2, 5), curve(Q), new Q.PiecewiseBezier()];
  const colors = [new Q.ConstantColor(a), new Q.ColorRange(a, b), new Q.RandomColor(a, b), gradient(Q)];
  colors.push(new Q.RandomColorBetweenGradient(gradient(Q), new Q.Gradient([[new Q.Vector3(1, 0, 1), 0]])));
  const turns = [new Q.AxisAngleGenerator(new Q.Vector3(0, 0.6, 0.8), curve(Q))];
  turns.push(new Q.EulerGenerator(values[0], values[1], values[2], 'ZXY'));
  const size = new Q.Vector3Function(values[0], values[1], values[2]);
  return [
    ...values.map((value) => [value, (memory, t) => [value.genValue(memory, t)]]),
    ...colors.map((color) => [color, (memory, t) => color.genColor(memory, new Q.Vector4(), t).toArray()]),
    ...turns.map((turn) => [turn, (memory, t) => turn.genValue(memory, new Q.Quaternion(), 0.5, t).toArray()]),
    [size, (memory, t) => size.genValue(memory, new Q.Vector3(), t).toArray()],
  ];
}

const rounded = (data) => JSON.stringify(data, (_, value) => (typeof value === 'number' ? +value.toFixed(9) : value));

function assertAgree(work) {
  assert.deepEqual(JSON.parse(rounded(work(ours))), JSON.parse(rounded(work(theirs))));
}

test('generators give the same values', (t) => {
  t.mock.method(Math, 'random', () => 0.3);
  assertAgree((Q) =>
    generators(Q).map(([generator, read]) => {
      const memory = [];
      generator.startGen(memory);
      return [
        generator.type,
        generator.clone().toJSON(),
        [-1, 0, 0.1, 0.35, 0.6, 0.95, 1, 2].map((x) => read(memory, x)),
      ];
    }),
  );
});

test("curves' tools give the same results", () => {
  assertAgree((Q) => {
    const piece = new Q.Bezier(1, 4, -2, 3);
    const facts = [piece.getSlope(0.3), piece.hull(0.3), piece.split(0.3), piece.derivativeCoefficients(piece.p)];
    piece.controlCurve(2, 5);
    const edited = curve(Q);
    edited.insertFunction(0.3, piece);
    edited.setStartX(0, 0.05);
    edited.setEndX(1, 0.7);
    edited.setEndX(2, 0.9);
    const svg = new Q.PiecewiseBezier([[new Q.Bezier(1, 0, 0, 1), 0]]).toSVG(8, 2);
    return [facts, edited.toJSON(), edited.findFunction(0.5), edited.removeFunction(0), edited.numOfFunctions, svg];
  });
});

test('the extra methods of the maths classes give the same results', () => {
  assertAgree((Q) => {
    const turned = new Q.Matrix4().setRotationFromQuaternion(new Q.Quaternion(0, 0.6, 0, 0.8));
    const moved = new Q.Matrix4().extractPosition(new Q.Matrix4().setPosition(1, 2, 3));
    return [turned.elements, moved.clone().elements, new Q.Vector3(-1, 2, -3).clone().abs().toArray()];
  });
});

test('shapes have the same defaults, and read and write the same JSON', () => {
  assertAgree((Q) =>
    Object.keys(theirs.EmitterShapes).map((type) => {
      const fresh = new Q.EmitterShapes[type].constructor();
      const read = Q.EmitterFromJSON({ type, radius: 2, width: 3, mode: 2, row: 4 }, { geometries: {} });
      return [fresh.type, fresh.toJSON(), read.clone().toJSON()];
    }),
  );
});

test('behaviours take the same arguments, and read and write the same JSON', () => {
  assertAgree((Q) => {
    const samples = {
      vec3: () => new Q.Vector3(0, 1, 0),
      number: () => 2,
      range: () => new Q.IntervalValue(1, 3),
      value: () => new Q.ConstantValue(4),
      colorFunc: () => gradient(Q),
      rotationFunc: () => new Q.RandomQuatGenerator(),
      boolean: () => true,
    };
    return Object.values(theirs.BehaviorTypes).map(({ type, params }) => {
      const made = new Q[type](...params.map(([, [kind]]) => samples[kind]?.()));
      const read = Q.BehaviorFromJSON(plain(made.clone().toJSON()));
      const fields = Q.BehaviorTypes[type].params.map(([name]) => [name, name in made]);
      return [made.type, made.toJSON(), read instanceof Q[type], { ...read.toJSON(), subParticleSystem: '' }, fields];
    });
  });
});

test('a system has the same defaults and JSON, also after each change of render mode', () => {
  const [material, instancingGeometry] = [new MeshBasicMaterial(), new PlaneGeometry()];
  assertAgree((Q) => {
    const system = new Q.ParticleSystem({ material, instancingGeometry });
    const { autoDestroy, paused, particleNum, time, emissionState, texture, blending, layers } = system;
    const facts = [[autoDestroy, paused, particleNum, time, emissionState, texture, blending, layers, system.toJSON()]];
    for (const mode of [1, 2, 3, 4, 2, 0]) {
      system.renderMode = mode;
      facts.push({ ...system.clone().toJSON(), instancingGeometry: system.instancingGeometry === instancingGeometry });
    }
    return facts;
  });
});

test('a loaded file is the same tree, and is written back the same', () => {
  for (const { file } of battleEffects()) {
    const withoutImages = {
      ...file,
      images: [],
      textures: [],
      materials: file.materials.map(({ map: _map, ...rest }) => rest),
    };
    const [own, wanted] = [ours, theirs].map((Q) => new Q.QuarksLoader().parse(structuredClone(withoutImages)));
    assert.ok(own instanceof Group && own.children.every((node) => node instanceof ours.ParticleEmitter));
    assert.deepEqual(plain(own.toJSON()), plain(wanted.toJSON()));
    assert.deepEqual(plain(own.children[0].toJSON().object), plain(wanted.children[0].toJSON().object));
  }
});
