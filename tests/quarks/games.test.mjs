// Game-like programs, run against three.quarks and against emberwake/quarks with nothing changed but the import.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { init } from 'emberwake/quarks';
import { Scene } from 'three';
import ts from 'typescript';
import { ROOT } from '../../scripts/toolchain.mjs';
import { seededRandom } from '../support/simulation.mjs';
import { assertSameDistribution } from '../support/upstream.mjs';
import { FOLDER, GAMES, PACKAGES, importGame } from './games.mjs';
import { STEP, said } from './support.mjs';

await init();
const FRAMES = 75;

const MEASURES = {
  ...Object.fromEntries(
    ['position', 'velocity', 'size', 'color'].flatMap((field) =>
      [...'xyz'].map((axis) => [`${field}.${axis}`, (particle) => particle[field][axis]]),
    ),
  ),
  ...Object.fromEntries(['age', 'life', 'uvTile'].map((field) => [field, (particle) => particle[field]])),
  alpha: ({ color }) => color.w,
  rotation: ({ rotation = 0 }) => Math.abs(rotation.w ?? rotation),
  reach: ({ position }) => position.length(),
  speed: ({ velocity }) => velocity.length(),
};

/** Each frame's notes and counts, and the particles of the last, all by the names of their emitters. */
function play({ game, api }) {
  Math.random = seededRandom(1);
  const renderer = new api.BatchedRenderer();
  const scene = new Scene().add(renderer);
  const frames = [{ notes: [] }];
  const runGame = game({ scene, renderer, note: (...facts) => frames.at(-1).notes.push(facts.join()) });
  const byName = (read) => {
    const lists = {};
    for (const system of renderer.systemToBatchIndex.keys()) (lists[system.emitter.name] ??= []).push(read(system));
    return lists;
  };
  for (let frame = 0; frame < FRAMES; frame++) {
    frames.push({ notes: [] });
    runGame(frame);
    renderer.update(STEP);
    scene.updateMatrixWorld();
    frames.at(-1).notes.sort();
    frames.at(-1).counts = byName(({ particleNum }) => particleNum);
  }
  return { frames, particles: byName(({ particles, particleNum }) => particles.slice(0, particleNum)) };
}

function assertSameParticles(ours, theirs) {
  let compared = 0;
  for (const name of Object.keys(theirs)) {
    const [own, wanted] = [ours[name].flat(), theirs[name].flat()];
    if (wanted.length < 1000) continue;
    compared++;
    for (const [label, measure] of Object.entries(MEASURES)) {
      assertSameDistribution(own.map(measure), wanted.map(measure), `${name}'s ${label}`);
    }
  }
  return compared;
}

for (const name of GAMES) {
  test(`${name}: the same counts, events and state in every frame, and particles that are distributed alike`, async (t) => {
    const programs = await Promise.all(PACKAGES.map((from) => importGame(name, from)));
    let ours;
    assert.deepEqual(
      said(t, () => (ours = play(programs[0]))),
      [],
    );
    const theirs = play(programs[1]);
    theirs.frames.forEach((wanted, frame) => assert.deepEqual({ frame, ...ours.frames[frame] }, { frame, ...wanted }));
    // That one has too few particles, and is compared pixel by pixel.
    assert.ok(assertSameParticles(ours.particles, theirs.particles) > 0 || name === 'clockwork');
  });
}

test("the built-in shapes and behaviours do in JavaScript what three.quarks' do", async () => {
  const [ours, theirs] = await Promise.all(PACKAGES.map((from) => importGame('gallery', from)));
  // A part whose method has been replaced is the game's own code.
  const disown = (part, method) => (part[method] = part[method].bind(part));
  const game = (stage) => {
    const runGame = ours.game(stage);
    for (const system of stage.renderer.systemToBatchIndex.keys()) {
      disown(system.emitterShape, 'initialize');
      disown(system.startColor, 'genColor');
      for (const key of ['startLife', 'startSize', 'startRotation', 'startTileIndex']) disown(system[key], 'genValue');
      for (const behavior of system.behaviors) if (behavior.type !== 'WidthOverLength') disown(behavior, 'update');
    }
    return runGame;
  };
  assert.equal(assertSameParticles(play({ ...ours, game }).particles, play(theirs).particles), 10);
});

test('the programs type-check against both packages, and a misspelt one against neither', () => {
  const planted = join(FOLDER, 'planted.ts');
  const text = "import { ConeEmitter } from 'three.quarks';\nnew ConeEmitter({ radios: 1 });";
  for (const paths of [{ 'three.quarks': [join(ROOT, 'dist/quarks/index.d.ts')] }, {}]) {
    const settings = { target: 'es2022', module: 'preserve', types: [], strict: true, skipLibCheck: true, paths };
    const { options } = ts.convertCompilerOptionsFromJson({ ...settings, noEmit: true }, ROOT);
    const host = ts.createCompilerHost(options);
    host.readFile = (path) => (path === planted ? text : ts.sys.readFile(path));
    const program = ts.createProgram([planted, ...GAMES.map((name) => join(FOLDER, `${name}.ts`))], options, host);
    const faults = ts.getPreEmitDiagnostics(program).map((fault) => ts.formatDiagnostic(fault, host));
    assert.deepEqual(
      faults.map((fault) => fault.replace(/.*planted\.ts.*radios.*/s, 'the planted fault')),
      ['the planted fault'],
    );
    const readsTheirs = program.getSourceFiles().some(({ fileName }) => fileName.includes('/quarks.core/'));
    assert.equal(readsTheirs, !paths['three.quarks']);
  }
});
