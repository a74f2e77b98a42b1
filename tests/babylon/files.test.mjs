// Recognising, repairing and refusing babylon.quarks files, and their materials and geometries.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect } from 'emberwake';
import { loadBabylon } from 'emberwake/babylon';
import { EffectLoader } from 'emberwake/three';
import { build } from 'esbuild';
import { hashAfter, times } from '../support/simulation.mjs';
import { burst, cleanly, fileOf, group, interval, line, read, system } from './support.mjs';

const TRIANGLE = { positions: [0, 0, 1, 1, 0, 1, 0, 1, 1], indices: [0, 1, 2] };
const MESH = system({ renderMode: 2, instancingGeometry: 'g' });
const withGeometry = (geometry, rest) =>
  fileOf(MESH, { geometries: [{ uuid: 'g', type: 'QuarksGeometry', ...geometry }], ...rest });
const withMaterial = (material, ps) =>
  fileOf(system({ material: 'm', ...ps }), { materials: [{ uuid: 'm', type: 'QuarksMaterial', ...material }] });
const RICH = fileOf(
  system({
    ...burst(20),
    shape: { type: 'cone', radius: 1, emitFrom: 1, transform: { scale: [1, 0, 2] } },
    startSpeed: interval(1, 2),
    behaviors: [
      { type: 'ForceOverLife', z: line(0, 2), space: 'local' },
      { type: 'RandomizeDirection', amount: 0.3 },
    ],
  }),
);

test('without the importer a file of any age is refused, with the remedy', async () => {
  const files = [
    fileOf(system()),
    { ...withMaterial({}), metadata: {} },
    withGeometry(TRIANGLE, { metadata: undefined }),
  ];
  for (const file of files) {
    assert.throws(() => Effect.parse(file), /from babylon\.quarks; .*fromBabylon of 'emberwake\/babylon'/);
    assert.throws(() => new EffectLoader().parse(JSON.stringify(file)), /from babylon\.quarks/);
    assert.deepEqual((await new EffectLoader().parseAsync(file)).warnings, []);
  }
});

test('the importer is a chunk of its own, which needs neither the engine nor three.js', async () => {
  const bundle = async (entry) => {
    const stdin = { contents: `export * from '${entry}'`, resolveDir: import.meta.dirname };
    const options = { bundle: true, splitting: true, format: 'esm', outdir: 'out', write: false, external: ['three'] };
    return (await build({ stdin, ...options })).outputFiles;
  };
  const holders = (await bundle('emberwake/three')).filter(({ text }) => text.includes('scaleWithEmitter'));
  assert.equal(holders.length, 1);
  assert.doesNotMatch(holders[0].text, /class EffectLoader|EffectLoader = class/);
  assert.doesNotMatch((await bundle('emberwake/babylon'))[0].text, /from "three"|WebAssembly/);
});

test('what was imported is stored and plays again bit for bit, and the file is left as it was', () => {
  const before = JSON.stringify(RICH);
  const effect = cleanly(RICH);
  assert.equal(hashAfter(30, Effect.parse(JSON.stringify(effect))), hashAfter(30, effect));
  assert.equal(
    hashAfter(
      30,
      effect.derive(() => {}),
    ),
    hashAfter(30, effect),
  );
  assert.equal(JSON.stringify(RICH), before);
});

test('numbers that were saved as text are read, with warnings', () => {
  const effect = read(JSON.stringify(RICH, (_, value) => (typeof value === 'number' ? String(value) : value)));
  assert.equal(hashAfter(30, effect), hashAfter(30, cleanly(RICH)));
  assert.ok(effect.warnings.includes('"Spark".behaviors[1].amount is "0.3"; read as 0.3'), effect.warnings.join('\n'));
});

test('what is skipped or approximated is one warning that names the emitter', () => {
  const behaving = (behavior) => ({ behaviors: [behavior] });
  const cases = [
    [{ glitter: 1 }, 'glitter'],
    [{ shape: { type: 'teapot', spout: 1 } }, 'read as point'],
    [{ shape: { type: 'grid', sampling: 1 } }, 'sampling'],
    [{ shape: { type: 'mesh_surface', mesh: 'gone' } }, 'the file lacks it'],
    [{ ringBufferMode: 'loopUntilReplaced' }, 'ringBufferMode'],
    [{ prewarm: true, prewarmTime: 3 }, 'prewarmTime'],
    [{ renderMode: 6 }, 'beams'],
    [{ material: 'gone' }, 'the file lacks it'],
    [{ blending: 5 }, 'blend mode 5'],
    [{ startSize: { type: 'Plugin' } }, 'read as 0'],
    [behaving({ type: 'constructor', power: 1 }), 'that behaviour is unknown'],
    [behaving({ type: 'Script' }), 'that behaviour is unknown'],
    [behaving({ type: 'EmitSubParticleSystem', subParticleSystem: 'gone', mode: 0 }), 'no emitter has that uuid'],
    [behaving({ type: 'ApplyCollision', planes: [{ position: [0, 0, 0] }] }), 'planes'],
    [behaving({ type: 'ForceOverLife', x: interval(-1, 1), randomized: true }), 'randomized'],
    [behaving({ type: 'LimitSpeedOverLife', speed: { type: 'Vector3Function', x: 1, y: 2, z: 3 } }), 'each axis'],
    [behaving({ type: 'Noise', frequency: 1, power: 1, remap: line(0, 1) }), 'remap'],
  ];
  for (const [ps, words] of cases) {
    const { warnings } = read(fileOf(system(ps)));
    assert.ok(
      warnings.length === 1 && warnings[0].startsWith('"Spark"') && warnings[0].includes(words),
      `${words}: ${warnings}`,
    );
  }
  assert.match(read(fileOf(system(), { metadata: { quarksFormat: 4 } })).warnings[0], /quarksFormat is 4; .*update/);
});

test('a broken file is refused with the field and the remedy', () => {
  const deep = times(101, () => 0).reduce((node) => group([node]), system());
  const loop = group([]);
  loop.children.push(loop);
  const cases = [
    [JSON.stringify(RICH).slice(0, 99), /truncated JSON/],
    [fileOf(undefined), /holds no emitter/],
    [fileOf(group([])), /holds no emitter/],
    [fileOf({ ...system(), ps: 7 }), /"Spark"\.ps is 7; use an object/],
    [fileOf(system({ duration: 'long' })), /"Spark"\.duration is "long"; use a number/],
    [fileOf(system({ startLife: 'long' })), /"Spark"\.startLife is "long"/],
    [fileOf(system({ behaviors: {} })), /"Spark"\.behaviors is an object; use a list/],
    [fileOf(system({ behaviors: times(65, () => ({ type: 'Noise' })) })), /behaviors is a list of 65; the limit is 64/],
    [fileOf(group(times(1025, () => system()))), /the number of emitters is 1025; the limit is 1024/],
    [fileOf(deep), /the depth of nodes is too great; the limit is 100/],
    [fileOf(loop), /contains itself/],
  ];
  for (const [file, message] of cases) assert.throws(() => read(file), message);
});

test('no wrong value anywhere in a file gets past the checks', () => {
  const file = structuredClone({
    ...withGeometry(TRIANGLE),
    ...withMaterial({ erosion: { maskUV: {} } }, { ...MESH.ps, ...RICH.object.ps }),
  });
  const visit = (owner) => {
    for (const [key, usual] of Object.entries(owner)) {
      for (const wrong of [null, 'x', -1, 1e300, [], [null], {}, true]) {
        owner[key] = wrong;
        try {
          hashAfter(2, read(file), { maxParticles: 100 });
        } catch (error) {
          assert.ok(error.constructor === Error && error.message.includes('; '), `${key} as ${wrong}: ${error.stack}`);
        }
      }
      owner[key] = usual;
      if (typeof usual === 'object') visit(usual);
    }
  };
  visit(file);
});

test('a geometry is mirrored, and in an old file is wound as its normals say', () => {
  const shown = (geometry, quarksFormat) => {
    const { attributes, index } = cleanly(withGeometry(geometry, { metadata: { quarksFormat } })).assets.geometries[0]
      .data;
    return [attributes.position.array[2], attributes.normal.array[2], index.array];
  };
  const normals = [0, 0, 1, 0, 0, 1, 0, 0, 1];
  assert.deepEqual(shown({ ...TRIANGLE, normals }, 3), [-1, -1, [0, 1, 2]]);
  assert.deepEqual(shown({ ...TRIANGLE, normals }, 2), [-1, -1, [2, 1, 0]]);
  assert.deepEqual(shown({ type: 'PlaneGeometry' }, 3), [0, -1, [3, 2, 0, 2, 1, 0]]);
});

test('a geometry that cannot be built is a warning, and the emitter draws quads', () => {
  const cases = [
    [{ ...TRIANGLE, indices: [0, 1, 3] }, /indices is 3; use a whole number below 3/],
    [{ type: 'SphereGeometry', widthSegments: 1e9 }, /generated vertices/],
    [{ url: 'rock.json' }, /the linked file rock\.json was not read; pass it to fromBabylon/],
  ];
  for (const [geometry, reason] of cases) {
    const { warnings, looks } = read(withGeometry(geometry));
    assert.match(warnings.join(), new RegExp(`^"Spark" is drawn as a quad: .*${reason.source}`));
    assert.equal(looks[0].instancingGeometry, undefined);
  }
});

test('linked geometries are given, or fetched once each', async () => {
  const file = withGeometry({ url: 'rock.json' });
  file.geometries.push({ ...file.geometries[0], uuid: 'twin' });
  const inline = cleanly(withGeometry(TRIANGLE)).assets.geometries;
  assert.deepEqual(read(file, { 'rock.json': JSON.stringify(TRIANGLE) }).assets.geometries, inline);
  const asked = [];
  assert.deepEqual((await loadBabylon(file, async (url) => asked.push(url) && TRIANGLE)).geometries, inline);
  assert.deepEqual(asked, ['rock.json']);
  const failed = await loadBabylon(file, () => Promise.reject(new Error('it is gone')));
  assert.match(Effect.parse(failed).warnings[0], /rock\.json was not read; it is gone/);
});

test("a blend mode is the material's, by Babylon's numbers unless three.js wrote the material", () => {
  const [NORMAL, ADDITIVE] = [1, 2];
  const blendingOf = (file) => cleanly(file).looks[0].material.blending;
  assert.equal(blendingOf(fileOf(system())), ADDITIVE);
  assert.equal(blendingOf(fileOf(system({ blending: 2 }))), NORMAL);
  assert.equal(blendingOf(withMaterial({ alphaMode: 1 }, { blending: 2 })), ADDITIVE);
  assert.equal(blendingOf(withMaterial({ blending: 1 })), ADDITIVE);
  assert.equal(blendingOf(withMaterial({ type: 'MeshBasicMaterial', blending: 1 })), NORMAL);
  assert.equal(blendingOf(withMaterial({})), NORMAL);
});

test("a material's extras become keys of the emitter, and textures repeat by default", () => {
  const extras = {
    mapUV: { channel: 1, scroll: [1, 0] },
    uvDistortion: { map: 't' },
    gradientMap: { ramp: 't', channel: 'a' },
    erosion: { mask: 't', edgeWidth: 0.1 },
    rim: { mode: 'fade' },
  };
  const file = {
    ...withMaterial(extras, { renderMode: 2 }),
    textures: [{ uuid: 't', noMipmap: true, samplingMode: 1 }],
  };
  const { looks, assets } = cleanly(file);
  const { uv, uvDistortion, colorRamp, dissolve, rim } = looks[0];
  assert.deepEqual(
    [uv.channel, uv.scroll, uvDistortion.scroll, colorRamp.from, dissolve.map, dissolve.channel, rim.mode],
    ['uv1', [1, 0], [0, 0.5], 'a', 't', 'sheet', 'fade'],
  );
  const [{ wrap, minFilter, flipY }] = assets.textures;
  assert.deepEqual([wrap, minFilter, flipY], [[1000, 1000], 1003, true]);
});
