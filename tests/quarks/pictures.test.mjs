// The same programs, drawn by both packages.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAlike, inBrowser } from '../browser/harness.mjs';
import { GAMES, PACKAGES, bundleOf } from './games.mjs';

const routes = {};
for (const game of GAMES) {
  for (const [side, name] of PACKAGES.entries()) routes[`/${game}-${side}.mjs`] = await bundleOf(game, name);
}

/**
 * Draws one frame of each `[script, seed]`. Returns the first's comparison with the second pixel by pixel, and how far
 * each picture is from the next: the root mean square of the differences between the means of 8 × 8 pixels.
 */
const draw = async ({ THREE, compare, pictureOf }, plays) => {
  const [SIDE, BLOCK] = [96, 8];
  const canvas = (window.gameCanvas ??= new THREE.WebGLRenderer());
  canvas.setSize(SIDE, SIDE);
  const camera = new THREE.PerspectiveCamera(45, 1, 0.5, 20);
  camera.position.set(0, 1, 5);
  camera.lookAt(0, 0, 0);
  const pictures = [];
  for (const [script, seed] of plays) {
    const { game, api } = await import(script);
    THREE.MathUtils.seededRandom(seed);
    Math.random = () => THREE.MathUtils.seededRandom();
    const renderer = new api.BatchedRenderer();
    const scene = Object.assign(new THREE.Scene().add(renderer), { background: new THREE.Color(0) });
    const runGame = game({ scene, renderer, note() {} });
    for (let frame = 0; frame < 56; frame++) {
      runGame(frame);
      renderer.update(1 / 60);
      scene.updateMatrixWorld();
    }
    canvas.render(scene, camera);
    pictures.push(pictureOf(canvas.domElement));
  }
  const distance = ({ data }, other) => {
    const gaps = new Float32Array(data.length / BLOCK ** 2);
    data.forEach((level, at) => {
      const [x, y] = [(at >> 2) % SIDE, (at >> 2) / SIDE].map((place) => Math.floor(place / BLOCK));
      gaps[4 * (x + (y * SIDE) / BLOCK) + (at % 4)] += (level - other.data[at]) / BLOCK ** 2;
    });
    return Math.hypot(...gaps) / Math.sqrt(gaps.length);
  };
  const distances = pictures.slice(1).map((picture, index) => distance(pictures[index], picture));
  return { ...compare(pictures[0], pictures.at(1) ?? pictures[0]), distances };
};

/** Ours, and then three.quarks' with three seeds. */
const playsOf = (ours, theirs) => [[`/${ours}-0.mjs`, 1], ...[1, 2, 3].map((seed) => [`/${theirs}-1.mjs`, seed])];

function assertAlikeButForChance({ drawn, distances: [ours, ...own] }) {
  assert.ok(drawn >= 100, `only ${drawn} pixels were drawn`);
  assert.ok(ours <= 1.5 * Math.max(...own), `the pictures are ${ours} apart, and those of three.quarks ${own}`);
}

inBrowser(
  (run) => {
    for (const game of GAMES) {
      test(`${game} looks the same`, async () =>
        (game === 'clockwork' ? assertAlike : assertAlikeButForChance)(await run(draw, playsOf(game, game))));
    }

    test('two games do not', async () => {
      const result = await run(draw, playsOf('engine-room', 'shooter'));
      assert.throws(() => assertAlikeButForChance(result), /apart/);
    });
  },
  { routes, versions: ['three'] },
);

// three.quarks 0.17.1 asks for a newer three.js than this, so there is nothing to compare with.
inBrowser(
  (run) => {
    test('every game runs and draws on the oldest three.js', async () => {
      for (const game of GAMES) {
        const { drawn } = await run(draw, [[`/${game}-0.mjs`, 1]]);
        assert.ok(drawn > 300, `${game} drew ${drawn} pixels`);
      }
    });
  },
  { routes, versions: ['three-oldest-webgl'] },
);
