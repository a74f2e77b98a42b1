// The command `emberwake`, on files of each dialect.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, test } from 'node:test';
import { Effect } from 'emberwake';
import { ROOT } from '../../scripts/toolchain.mjs';
import { hashAfter } from '../support/simulation.mjs';
import { burst, fileOf, read, system } from './support.mjs';

const { bin, version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const ROCK = { metadata: { type: 'QuarksGeometry' }, positions: [0, 0, 1, 1, 0, 1, 0, 1, 1] };
const UNITY = fileOf(system({ ...burst(7), startSpeed: 1, renderMode: 2, instancingGeometry: 'g', material: 'm' }), {
  geometries: [{ uuid: 'g', type: 'QuarksGeometry', url: 'shared/rock.json' }],
  materials: [{ uuid: 'm', type: 'QuarksMaterial', texture: 't' }],
  textures: [{ uuid: 't', image: 'i' }],
  images: [{ uuid: 'i', url: 'shared/rock.png' }],
});
const FILES = {
  'fx/unity.json': UNITY,
  'fx/shared/rock.json': ROCK,
  'fx/shared/rock.png': '',
  'fx/quarks.json': { object: system({ ...burst(3), behaviors: [{ type: 'Glitter' }] }) },
  'fx/stored.json': new Effect({ looping: false, emissionOverTime: 0, ...burst(5) }),
  'broken.json': fileOf(system({ duration: 'long' })),
};

const folder = mkdtempSync(join(tmpdir(), 'emberwake-'));
after(() => rmSync(folder, { recursive: true }));
for (const [name, json] of Object.entries(FILES)) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), JSON.stringify(json));
}
const run = (...args) =>
  spawnSync(process.execPath, [join(ROOT, bin.emberwake), ...args], { cwd: folder, encoding: 'utf8' });

test('it has help and a version', () => {
  assert.match(run('--help').stdout, /emberwake check .*\n.*emberwake convert/);
  assert.equal(run('-v').stdout, `${version}\n`);
});

test('check gives the dialect, peak, cost and warnings of each file in a folder', () => {
  const { status, stdout } = run('check', 'fx', '--json');
  const results = JSON.parse(stdout);
  assert.deepEqual(
    [status, results.map(({ dialect, peakParticles, warnings }) => [dialect, peakParticles, warnings.length])],
    [
      0,
      [
        ['three.quarks', 3, 1],
        ['Emberwake', 5, 0],
        ['babylon.quarks', 7, 0],
      ],
    ],
  );
  assert.ok(results.every(({ meanMsPerFrame }) => meanMsPerFrame > 0));
});

test('an error gives the status 1, and the other files are still checked', () => {
  const { status, stdout, stderr } = run('check', 'broken.json', 'gone.json', 'fx/unity.json');
  assert.equal(status, 1);
  assert.match(
    stderr,
    /broken\.json:\n {2}error: "Spark"\.duration is "long".*\ngone\.json:\n {2}error: there is no such file/,
  );
  assert.match(stdout, /peak: 7 particles.*\n {2}cost: [\d.]+ ms per frame/);
  assert.equal(run('check', 'fx/quarks.json', '--strict').status, 1);
  assert.equal(run('check', 'fx/unity.json', '--max-particles', '6').status, 1);
});

test('convert writes an effect that needs no importer, and still finds its images', () => {
  assert.equal(run('convert', 'fx', '--out-dir', 'public/effects').status, 0);
  const effect = Effect.parse(readFileSync(join(folder, 'public/effects/unity.json')));
  assert.equal(hashAfter(9, effect), hashAfter(9, read(UNITY, { 'shared/rock.json': ROCK })));
  assert.deepEqual([effect.assets.images[0].url, effect.assets.geometries.length], ['../../fx/shared/rock.png', 1]);
  assert.equal(JSON.parse(run('convert', 'fx/quarks.json').stdout).metadata.type, 'EmberwakeEffect');
});

test('a wrong command gives the status 2, and replaces no input', () => {
  const cases = [
    [['chekc', 'fx'], /use check or convert/],
    [['check', 'fx', '--seconds', 'ten'], /--seconds is "ten"/],
    [['convert', 'fx'], /several files need --out-dir/],
    [['convert', 'fx', '--out-dir', 'fx'], /would replace an input/],
  ];
  for (const [args, message] of cases) {
    const { status, stderr } = run(...args);
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});
