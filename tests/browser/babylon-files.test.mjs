// How babylon.quarks files are drawn and loaded.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { build } from 'esbuild';
import { ROOT } from '../../scripts/toolchain.mjs';
import { about, fileOf, group, system } from '../babylon/support.mjs';
import { assertColor, inBrowser } from './harness.mjs';

const constant = (value) => ({ type: 'ConstantValue', value });
const color = (r, g, b, a) => ({ type: 'ConstantColor', color: { r, g, b, a } });

/** Three faces of a corner, which no turn makes into their mirror image. Each has its normals on Babylon's front. */
const CORNER = {
  position: [0, 0, 0, 1, 0, 0, 0, 1.5, 0, 0, 0, 0, 0, 0, -0.7, 1, 0, 0, 0, 0, 0, 0, 1.5, 0, 0, 0, -0.7],
  normal: [0, 0, -1, 0, 0, -1, 0, 0, -1, 0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0],
};

/** One particle with every key that babylon.quarks 0.17.4 needs. */
function still(uuid, position, ps, node) {
  const start = {
    startSpeed: constant(1e-3),
    startSize: constant(1),
    startRotation: constant(0.5),
    startLife: constant(99),
  };
  const rates = { duration: 1, emissionOverTime: constant(0), emissionOverDistance: constant(0), behaviors: [] };
  const looks = { renderMode: 0, startColor: color(1, 0.8, 0.6, 0.9), startTileIndex: 0, material: 'flag' };
  return system({ ...start, ...rates, ...looks, ...ps }, { uuid, name: uuid, position, ...node });
}

const EVERY_MODE = fileOf(
  group([
    still('billboard', [-1.3, 1, 1]),
    still('horizontal', [1, -1.2, -0.5], { renderMode: 4 }),
    still('vertical', [-1.2, -0.8, -1], { renderMode: 5 }),
    still(
      'stretched',
      [1.4, 1.3, 0.5],
      {
        renderMode: 1,
        startSpeed: constant(0.12),
        startSize: constant(0.6),
        rendererEmitterSettings: { speedFactor: 0, lengthFactor: 2 },
      },
      { quaternion: about([0, 1, 0], 1) },
    ),
    still('mesh', [0, -0.5, 0], {
      renderMode: 2,
      material: 'solid',
      instancingGeometry: 'corner',
      startColor: color(0.7, 0.7, 0.7, 1),
      startRotation: {
        type: 'Euler',
        angleX: constant(0.2),
        angleY: constant(0.4),
        angleZ: constant(0.3),
        eulerOrder: 'YXZ',
      },
    }),
  ]),
  {
    geometries: [
      {
        uuid: 'corner',
        type: 'BufferGeometry',
        data: {
          attributes: {
            position: { array: CORNER.position },
            normal: { array: CORNER.normal },
            uv: { array: Array(18).fill(0) },
          },
        },
      },
    ],
    materials: [
      { uuid: 'flag', type: 'QuarksMaterial', alphaMode: 2, map: 't' },
      { uuid: 'solid', type: 'QuarksMaterial', alphaMode: 2, transparent: false, depthWrite: true },
    ],
    textures: [{ uuid: 't', image: 'i', wrap: [1001, 1001] }],
  },
);

const swatchFile = (material, ps) =>
  fileOf(system({ startSize: 4, startColor: color(0.8, 0.4, 0.2, 0.5), material: 'm', ...ps }), {
    materials: [{ uuid: 'm', type: 'QuarksMaterial', ...material }],
  });

const SOLID = { renderMode: 2, instancingGeometry: 'g', startColor: color(1, 1, 1, 1) };
const LINKED = {
  ...swatchFile({ transparent: false, lighting: 'unlit' }, SOLID),
  geometries: [{ uuid: 'g', type: 'QuarksGeometry', url: 'shapes/wall.json' }],
};
/** Its front is toward Babylon's -Z, where the camera is. */
const WALL = { positions: [-1, -1, 0, 1, -1, 0, 0, 1, 0], colors: Array(3).fill([0.214, 1, 0, 1]).flat() };

const entryPoints = [join(ROOT, 'tests/browser/page/babylon-quarks.mjs')];
const routes = {
  '/babylon-quarks.js': (await build({ entryPoints, bundle: true, format: 'esm', write: false })).outputFiles[0].text,
  '/fx/linked.json': JSON.stringify(LINKED),
  '/fx/shapes/wall.json': JSON.stringify(WALL),
};

inBrowser(
  (run) => {
    test('the importer is fetched by the first such file, and linked geometries from beside that', async () => {
      const seen = await run(async ({ EffectLoader, colorAt, stage }) => {
        const hasImporter = () =>
          performance.getEntriesByType('resource').some(({ name }) => name.includes('dist/babylon'));
        await new EffectLoader().parseAsync({ object: { type: 'ParticleEmitter' } });
        const before = hasImporter();
        const effect = await new EffectLoader().loadAsync('/fx/linked.json');
        const set = await stage('webgl', { flat: true });
        set.particles.play(effect);
        return {
          fetched: [before, hasImporter()],
          shown: colorAt(await set.advance().draw()),
          warnings: effect.warnings,
        };
      });
      assert.deepEqual([seen.fetched, seen.warnings], [[false, true], []]);
      assertColor(seen.shown, [127, 255, 0]);
    });

    test('each render mode looks as in babylon.quarks, and would not if it were mirrored', async () => {
      const { same, mirrored } = await run(async ({ compare, stage }, file) => {
        const flag = Object.assign(document.createElement('canvas'), { width: 64, height: 64 });
        const pen = flag.getContext('2d');
        ['#f00', '#0f0', '#48f', '#fff'].forEach((fill, at) => {
          pen.fillStyle = fill;
          pen.fillRect((at % 2) * 32, Math.floor(at / 2) * 32, 32, 32);
        });
        file.images = [{ uuid: 'i', url: flag.toDataURL() }];
        const { drawWithBabylon } = await import('/babylon-quarks.js');
        const expected = await drawWithBabylon(file, [0, 3, -6], 192);
        const set = await stage('webgl', { width: 192, height: 192 });
        set.camera.position.set(0, 3, 6);
        set.camera.lookAt(0, 0, 0);
        const node = await set.load(file);
        const picture = await set.advance().draw();
        node.scale.z = -1;
        return { same: compare(picture, expected, 12), mirrored: compare(await set.advance().draw(), expected, 12) };
      }, EVERY_MODE);
      assert.ok(same.drawn > 3000 && same.differing < same.drawn * 0.03, JSON.stringify(same));
      assert.ok(mirrored.differing > same.drawn * 0.5, JSON.stringify(mirrored));
    });

    const colorsOf = (backend, files) =>
      run(
        async ({ THREE, colorAt, stage }, given) => {
          const colors = [];
          for (const file of given.files) {
            const set = await stage(given.backend, { flat: true });
            set.scene.background = new THREE.Color('#808080');
            const { effect } = await set.load(file);
            colors.push([...colorAt(await set.advance().draw()), ...effect.warnings]);
          }
          return colors;
        },
        { backend, files },
      );
    const assertColors = (seen, expected) =>
      expected.forEach((parts, at) => {
        assert.equal(seen[at].length, 3, `${seen[at]}`);
        assertColor(
          seen[at],
          parts.map((part) => part * 255),
          `colour ${at}`,
        );
      });

    test('each blend mode gives what its factors do, with (0.8, 0.4, 0.2) at half alpha over a grey of 0.5', async () => {
      const modes = [
        [{ alphaMode: 0 }, [0.8, 0.4, 0.2]],
        [{ alphaMode: 1 }, [0.9, 0.7, 0.6]],
        [{ alphaMode: 2 }, [0.65, 0.45, 0.35]],
        [{ alphaMode: 3 }, [0.3, 0.4, 0.45]],
        [{ alphaMode: 4 }, [0.45, 0.35, 0.3]],
        [{ alphaMode: 6 }, [0.9, 0.7, 0.6]],
        [{ alphaMode: 7 }, [0.65, 0.45, 0.35]],
        [{ alphaMode: 7 }, [0.65, 0.45, 0.35], { premultipliedMap: true }],
        [{ alphaMode: 10 }, [0.7, 0.6, 0.55]],
        [{ alphaMode: 1 }, [0.6, 0.6, 0.5], { materialColor: [1, 2, 0, 1], materialColorScale: 0.5 }],
      ];
      const seen = await colorsOf(
        'webgl',
        modes.map(([material, , ps]) => swatchFile(material, ps)),
      );
      assertColors(
        seen,
        modes.map(([, expected]) => expected),
      );
    });

    for (const backend of ['webgl', 'webgpu']) {
      test(`on ${backend}, colours are sRGB, and a mesh has the fixed light and the front that it has in Babylon`, async () => {
        const normals = [0, 0, -1, 0, 0, -1, 0, 0, -1];
        const geometries = [{ uuid: 'g', type: 'QuarksGeometry', positions: WALL.positions, normals }];
        const wall = (renderFace) => ({ ...swatchFile({ transparent: false }, { ...SOLID, renderFace }), geometries });
        const prop = { type: 'Mesh', uuid: 'prop', geometry: 'g' };
        const files = [
          swatchFile({ alphaMode: 7 }, { premultipliedMap: true, startColor: color(0.8, 0.4, 0.2, 1) }),
          wall('front'),
          wall('back'),
          fileOf(group([system({ startSize: 0 }), prop]), { geometries }),
        ];
        // The light travels along (0.4, -1, 0.6). A mesh node takes the scene's lights, of which there are none.
        const lit = 0.35 + 0.6 / Math.sqrt(1.52);
        assertColors(await colorsOf(backend, files), [
          [0.8, 0.4, 0.2],
          [lit, lit, lit],
          [0.5, 0.5, 0.5],
          [0, 0, 0],
        ]);
      });
    }
  },
  { routes, versions: ['three'] },
);
