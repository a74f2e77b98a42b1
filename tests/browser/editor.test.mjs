// Uses the built editor as an artist would, in Chromium and in Firefox. It opens paused, as reduced motion asks.
import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, afterEach, before, describe, test } from 'node:test';
import { Effect, World, init } from 'emberwake';
import { build } from 'vite';
import { launchChromium, serve } from '../../scripts/browser.mjs';
import { ROOT } from '../../scripts/toolchain.mjs';
import { EditorPage } from './editor-page.mjs';
import { launchFirefox } from './firefox.mjs';

const SUB_PATH = 'some/folder';
const MARKUP = '<img src=x onerror=alert(1)>';
const METADATA = { type: 'EmberwakeEffect', version: 1 };
const VIEWPORT = { width: 900, height: 560 };

const stored = (emitters, rest) =>
  JSON.stringify({ metadata: METADATA, emitters, preview: { bloom: 0, length: 2 }, ...rest });
const puff = (count, keys) => ({
  name: 'puff',
  emissionOverTime: 0,
  emissionBursts: [{ count }],
  looping: false,
  startSize: 0.2,
  ...keys,
});
const withImages = (...urls) =>
  stored(
    urls.map((_, at) => puff(3, { name: `puff ${at}`, material: { map: `t${at}` } })),
    {
      textures: urls.map((_, at) => ({ uuid: `t${at}`, image: `i${at}` })),
      images: urls.map((url, at) => ({ uuid: `i${at}`, url })),
    },
  );

let folder, server, address, editor, page;

before(async () => {
  folder = await mkdtemp(join(tmpdir(), 'emberwake-editor-'));
  await build({ root: join(ROOT, 'www'), logLevel: 'error', build: { outDir: join(folder, SUB_PATH) } });
  [server] = await Promise.all([serve({ root: folder }), init()]);
  address = `${server.url}/${SUB_PATH}/editor.html`;
});

after(async () => {
  server?.close();
  await rm(folder, { recursive: true, force: true });
});

const openPuff = (count, keys) => editor.openFile('puff.json', stored([puff(count, keys)]));
const savedEmitter = async () => (await editor.save()).emitters[0];
const undo = () => editor.click('button', 'Undo');
const COUNT = 'Emission bursts 1 count';

async function replaceJson(text) {
  await editor.get('textbox', 'The effect as JSON').focus();
  await page.keyboard.press('Control+a');
  await page.evaluate((data) => document.execCommand('insertText', false, data), text);
}

function everywhere() {
  test('an edit shows at the same moment, a drag is one step, and each step can be undone', async () => {
    await openPuff(7);
    await editor.seek(0.5);
    await editor.type(COUNT, 20);
    assert.equal(await editor.particles(), 20);
    assert.match(await editor.get('timer', 'Clock').textContent(), /^0\.50/);
    await editor.drag(editor.get('spinbutton', 'Start speed'), 40);
    assert.equal(await editor.number('Start speed'), 3);
    await undo();
    assert.deepEqual([await editor.number('Start speed'), await editor.particles()], [1, 20]);
    await page.keyboard.press('Control+z');
    assert.equal(await editor.particles(), 7);
    assert.ok(await editor.get('button', 'Undo').isDisabled());
    await editor.click('button', 'Redo');
    assert.equal(await editor.particles(), 20);
  });

  test('a save holds what is still being typed, plays in a game, and opens again the same', async () => {
    await openPuff(7);
    await editor.drop({ name: 'red.png', color: 'red' });
    await editor.sees('[role=status]', 'Added red.png');
    await editor.choose('Add', 'Plane collider');
    await editor.click('treeitem', 'puff');
    await editor.choose('Add behaviour', 'Drag');
    await editor.get('checkbox', 'Drag on').uncheck();
    await editor.beginTyping(COUNT, 11);
    const file = await editor.save();
    assert.match(file.images[0].url, /^data:image\/png/);
    assert.equal(file.preview.colliders[0].type, 'plane');
    assert.deepEqual(
      file.emitters[0].behaviors.map(({ type }) => type),
      ['ApplyCollision'],
    );
    const world = new World();
    world.play(Effect.parse(file));
    world.update(0.1);
    assert.equal(world.count, 11);
    await editor.openFile('again.json', JSON.stringify(file));
    assert.deepEqual(await editor.save(), file);
    assert.equal(await editor.get('checkbox', 'Drag on').isChecked(), false);
  });

  test('a draft survives a reload with its history, opening something else, Back, and a second tab', async () => {
    await openPuff(7);
    await editor.type(COUNT, 21);
    await editor.draftIsSaved();
    await editor.go(page.url());
    assert.equal(await editor.particles(), 21);
    await undo();
    assert.equal(await editor.particles(), 7);
    await editor.type(COUNT, 22);
    await openPuff(5);
    await page.evaluate(() => history.back());
    await editor.sees('dd[aria-label=particles]', '22');

    const other = await EditorPage.open(page.context(), page.url());
    await other.type(COUNT, 31);
    await other.draftIsSaved();
    const otherAddress = other.page.url();
    await other.page.close();
    await editor.type(COUNT, 32);
    await editor.draftIsSaved();
    const ownAddress = page.url();
    await editor.go(otherAddress);
    assert.equal(await editor.particles(), 31);
    await editor.go(ownAddress);
    assert.equal(await editor.particles(), 32);
  });

  test('a link holds the whole effect', async () => {
    await openPuff(13);
    const file = await editor.save();
    await editor.click('button', 'Share');
    const link = await editor.get('textbox', 'Link').inputValue();
    await editor.click('button', 'Close');
    await editor.go(link);
    assert.deepEqual(await editor.save(), file);
  });

  test('the JSON view plays a good text, marks a bad one in place, and keeps it from being saved', async () => {
    await openPuff(7);
    await editor.click('tab', 'JSON');
    await replaceJson(stored([puff(9)]));
    await editor.sees('dd[aria-label=particles]', '9');
    const mistakes = [
      [stored([puff(1, { startLfie: 1 })]), /startLfie.*startLife/, '"startLfie":1'],
      [stored([puff(1, { material: { opacity: '0,5' } })]), /opacity is "0,5"/, '"opacity":"0,5"'],
      [stored([puff(1, { material: { color: 'zzz' } })]), /color is "zzz"/, '"color":"zzz"'],
      ['{ "emitters": [{ "name": "a }] }', /Line 1, column 26.*quote/, '"'],
    ];
    for (const [text, explanation, marked] of mistakes) {
      await replaceJson(text);
      await editor.sees('.json [role=status]', explanation);
      assert.equal((await page.locator('.cm-lintRange-error').allTextContents()).join(''), marked);
    }
    await editor.click('button', 'Save');
    await editor.sees('[role=alert]', /Not saved.*Line 1/);
    assert.equal(await editor.particles(), 9);
    await editor.click('button', 'Revert');
    assert.equal((await savedEmitter()).emissionBursts[0].count, 9);
    await editor.click('tab', 'Inspector');
  });
}

function onceIsEnough() {
  test('the JSON view completes keys from the schema', async () => {
    await editor.click('tab', 'JSON');
    await replaceJson('{ "emitters": [{ "shape": { "type": "donut", ');
    await page.keyboard.type('"donu');
    await editor.sees('.cm-tooltip-autocomplete', 'donutRadius');
    await editor.click('button', 'Revert');
    await editor.click('tab', 'Inspector');
  });

  test('every behaviour and shape of the schema can be chosen, and has a control for each key', async () => {
    const { definitions } = JSON.parse(await readFile(join(ROOT, 'js/schema.json'), 'utf8'));
    const variants = (union) => definitions[union].oneOf.map(({ $ref }) => definitions[$ref.split('/').at(-1)]);
    const behaviors = variants('behaviour-object').filter(({ properties }) => properties.type.const !== 'Script');
    await openPuff(1);
    // Within the page, since a hundred round trips would take long.
    const { shown, refusals } = await page.evaluate(
      async (types) => {
        const find = (selector) => document.querySelector(selector);
        const until = async (selector) => {
          while (!find(selector)) await new Promise((resume) => setTimeout(resume));
        };
        const seen = { shown: [], refusals: [] };
        const note = async (selector) => {
          await new Promise((resume) => setTimeout(resume));
          seen.shown.push(Array.from(document.querySelectorAll(selector), ({ dataset }) => dataset.path.split('.')[2]));
          if (find('[role=alert]')) seen.refusals.push(find('[role=alert]').textContent);
          find('[aria-label=Undo]').click();
          await new Promise((resume) => setTimeout(resume));
        };
        for (const type of types) {
          find('button[aria-label="Add behaviour"]').click();
          await until('[role=menu][aria-label="Add behaviour"] button');
          const items = [...document.querySelectorAll('[role=menu][aria-label="Add behaviour"] button')];
          items.find(({ ariaLabel }) => ariaLabel.replaceAll(' ', '').toLowerCase() === type.toLowerCase()).click();
          await note('.card [data-path]');
        }
        for (const { value } of find('[aria-label="Shape type"]').options) {
          Object.assign(find('[aria-label="Shape type"]'), { value }).dispatchEvent(
            new Event('change', { bubbles: true }),
          );
          await note('[data-path^="emitters[0].shape."]');
        }
        return seen;
      },
      behaviors.map(({ properties }) => properties.type.const),
    );
    assert.deepEqual(refusals, []);
    [...behaviors, ...variants('shape-object')].forEach((variant, place) => {
      const missing = variant['x-editor'].keys.filter((key) => !shown[place].includes(key));
      assert.deepEqual(missing, [], variant.properties.type.const);
    });
  });

  test('one field becomes a range, a curve and a parameter, and curves and gradients take the pointer', async () => {
    await openPuff(7);
    const setMode = (label) => editor.get('combobox', 'Start speed mode').selectOption({ label });
    await setMode('Range');
    assert.deepEqual((await savedEmitter()).startSpeed, [0.5, 1]);
    await setMode('Curve');
    await editor.drag(editor.get('slider', 'Start speed key 2'), 0, 40);
    await page.dblclick('.graph');
    const [first, second] = (await savedEmitter()).startSpeed.functions;
    assert.ok(first.function.p0 === 1 && second.function.p3 < 0.8 && Math.abs(second.start - 0.5) < 0.02);
    await setMode('Parameter');
    await editor.get('slider', 'startSpeed').fill('2');
    assert.deepEqual((await editor.save()).preview.parameters, { startSpeed: 2 });

    await editor.choose('Add behaviour', 'Color over life');
    await editor.drag(editor.get('slider', 'Color over life color color key 1'), 60);
    await editor.type('Color over life color key intensity', 4);
    const [key] = (await savedEmitter()).behaviors[0].color.color.keys;
    assert.ok(key.pos > 0.1);
    assert.deepEqual(key.value, [4, 4, 4, 1]);
  });

  test('links follow renames and deletions, and the timeline and the handles change the emitter', async () => {
    await openPuff(7, { shape: { type: 'circle' } });
    await editor.choose('Add', 'Sub-emitter');
    await editor.click('button', 'Rename');
    await editor.type('Emitter name', 'child', 'textbox');
    assert.equal(await editor.get('treeitem', 'child').getAttribute('aria-level'), '2');
    assert.equal((await savedEmitter()).behaviors[0].subParticleSystem, 'child');
    await editor.click('button', 'Delete');
    await editor.click('button', 'Mute puff');
    await editor.sees('.reason', 'muted');
    await editor.drag(editor.get('slider', 'puff duration'), -30);
    await editor.drag(editor.get('slider', 'Radius handle'), 20);
    const { behaviors, visible, duration, shape } = await savedEmitter();
    assert.deepEqual([behaviors, visible], [[], true]);
    assert.ok(duration < 0.9 && shape.radius > 1, `${duration}, ${shape.radius}`);
  });

  test('an image serves one file, and images of one name are not confused', async () => {
    const urls = async () => (await editor.save()).images.map(({ url }) => url.slice(0, 10));
    await editor.openFile('one.json', withImages('art/t.png'), { name: 't.png', color: 'red' });
    assert.deepEqual(await urls(), ['data:image']);
    await editor.openFile('two.json', withImages('art/t.png'));
    await editor.sees('[aria-label=Warnings]', 'art/t.png could not be loaded');
    await editor.openFile('both.json', withImages('a/t.png', 'b/t.png'), { name: 't.png', color: 'red' });
    assert.deepEqual(await urls(), ['a/t.png', 'b/t.png']);
    await editor.drop({ name: 'a/t.png', color: 'red' }, { name: 'b/t.png', color: 'blue' });
    await editor.sees('[role=status]', 'Added');
    const [a, b] = (await editor.save()).images;
    assert.ok(a.url.startsWith('data:') && b.url.startsWith('data:') && a.url !== b.url);
  });

  test('a babylon.quarks file opens with its linked mesh and its image, and its warnings are kept', async () => {
    const ps = {
      renderMode: 2,
      instancingGeometry: 'g',
      material: 'm',
      seed: 7,
      looping: false,
      emissionOverTime: { type: 'ConstantValue', value: 0 },
      emissionBursts: [{ time: 0, count: { type: 'ConstantValue', value: 6 } }],
    };
    const effect = {
      metadata: { quarksFormat: 3 },
      geometries: [{ uuid: 'g', type: 'QuarksGeometry', url: 'meshes/sliver.json' }],
      materials: [{ uuid: 'm', type: 'QuarksMaterial', texture: 't' }],
      textures: [{ uuid: 't', image: 'i' }],
      images: [{ uuid: 'i', url: 'art/rust.png' }],
      object: { type: 'ParticleEmitter', name: 'Slivers', ps },
    };
    const mesh = { name: 'sliver.json', text: JSON.stringify({ positions: [0, 0, 0, 1, 0, 0, 0, 1, 2] }) };
    // The mesh comes first, so the effect is not simply the first file.
    await editor.openFiles(
      mesh,
      { name: 'slivers.json', text: JSON.stringify(effect) },
      { name: 'rust.png', color: 'red' },
    );
    assert.equal(await editor.particles(), 6);
    await editor.type(COUNT, 9);
    const file = await editor.save();
    assert.deepEqual(file.geometries[0].data.attributes.position.array, [0, 0, 0, 1, 0, 0, 0, 1, -2]);
    assert.match(file.images[0].url, /^data:image\/png/);
    await editor.openFile('again.json', JSON.stringify(file));
    await editor.sees('[aria-label=Warnings]', 'seed is 7');
    assert.equal(await editor.particles(), 9);
    assert.deepEqual(await editor.save(), file);
  });

  test('a render mode shows only its own settings, and a texture that was only tried is not saved', async () => {
    await openPuff(7);
    await editor.click('button', 'Go to Look');
    await editor.get('combobox', 'Render mode').selectOption({ label: 'Stretched' });
    assert.equal(await editor.number('Mode settings length factor'), 1);
    assert.equal(await editor.get('spinbutton', 'Mode settings taper').count(), 0);
    await editor.choose('Texture', 'glow');
    await editor.choose('Texture', 'orb');
    const { textures, images } = await editor.save();
    assert.deepEqual([textures.map(({ name }) => name), images.length], [['orb'], 1]);
  });

  test("it frames a sub-emitter's particles where they are drawn, not where its emitter stands", async () => {
    const link = { type: 'EmitSubParticleSystem', subParticleSystem: 'child', mode: 'death' };
    const shot = puff(1, {
      shape: { type: 'cone', radius: 0, angle: 0 },
      startSpeed: 100,
      startLife: 0.5,
      behaviors: [link],
    });
    const child = puff(50, { name: 'child', shape: { type: 'point' }, onlyUsedByOther: true, worldSpace: false });
    await editor.openFile('shot.json', stored([shot, child]));
    const [, , depth] = (await editor.save()).preview.camera.at;
    assert.ok(Math.abs(depth - 50) < 3, `it looks at z = ${depth}`);
  });

  test('a dropped glTF mesh becomes the particles', async () => {
    const corners = Buffer.from(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]).buffer);
    const gltf = {
      asset: { version: '2.0' },
      scenes: [{ nodes: [0] }],
      nodes: [{ mesh: 0, scale: [2, 2, 2] }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 0] }],
      bufferViews: [{ buffer: 0, byteLength: 36 }],
      buffers: [{ byteLength: 36, uri: `data:application/octet-stream;base64,${corners.toString('base64')}` }],
    };
    await openPuff(7);
    await editor.drop({ name: 'shard.gltf', text: JSON.stringify(gltf) });
    await editor.sees('[role=status]', 'Added shard.gltf');
    const { emitters, geometries } = await editor.save();
    assert.deepEqual([emitters[0].renderMode, emitters[0].instancingGeometry], ['mesh', geometries[0].uuid]);
    assert.deepEqual(geometries[0].data.attributes.position.array, [0, 0, 0, 2, 0, 0, 0, 2, 0]);
  });

  test('text from a file stays text, a broken file changes nothing, and a huge value does not stall the page', async () => {
    await editor.openFile(`${MARKUP}.json`, stored([puff(7, { name: MARKUP })]));
    await editor.sees('[role=treeitem]', MARKUP);
    await editor.drop({ name: `${MARKUP}.json`, text: '{\n"emitters": [{ "name": "a }]\n}' });
    await editor.sees('[role=alert]', `${MARKUP}.json: Line 2, column 24`);
    assert.equal(await page.locator('img[onerror]').count(), 0);
    await editor.type('Start size', '0,5');
    await editor.sees('[role=alert]', 'use a number');
    await editor.seek(0.1);
    await editor.type('Start size', 1e6);
    await editor.type(COUNT, 1e9);
    await editor.sees('.reason', 'stall the page');
    await editor.sees('[aria-label=Warnings]', 'drops further births');
  });

  test('it records a sprite sheet and a video, and copies code that makes the same effect', async () => {
    await openPuff(30);
    await editor.choose('Export', 'Sprite sheet…');
    await editor.type('Frame size', 32);
    const png = await editor.downloadOf(() => editor.click('button', 'Record'));
    const alphas = await page.evaluate(async () => {
      const image = await createImageBitmap(await (await fetch(await window.handed)).blob());
      const context = new OffscreenCanvas(128, 128).getContext('2d');
      context.drawImage(image, 0, 0);
      return [...context.getImageData(0, 0, 128, 128).data].filter((_, at) => at % 4 === 3);
    });
    assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20), alphas[0]], [128, 128, 0]);
    assert.ok(alphas.some((alpha) => alpha > 100));

    await editor.choose('Export', 'Video…');
    for (const [name, value] of Object.entries({ Width: 64, Height: 64 })) await editor.type(name, value);
    const video = await editor.downloadOf(() => editor.click('button', 'Record'));
    assert.ok(video.includes('webm') && video.length > 500);

    await editor.choose('Export', 'Copy as code');
    const code = await editor.get('textbox', 'Code').inputValue();
    await editor.click('button', 'Close');
    const module = code.replace("'emberwake'", JSON.stringify(import.meta.resolve('emberwake')));
    const { effect } = await import(`data:text/javascript,${encodeURIComponent(module)}`);
    assert.deepEqual(effect.toJSON().emitters, (await editor.save()).emitters);
  });

  test('a gallery effect comes with its floor, and keeps it when saved and opened again', async () => {
    await editor.go(`${address}?effect=sparks`);
    const file = await editor.save();
    assert.deepEqual(
      file.preview.colliders.map(({ type }) => type),
      ['plane', 'sphere'],
    );
    const count = await editor.particles();
    await editor.openFile('sparks.json', JSON.stringify(file));
    await editor.get('treeitem', 'Plane').waitFor();
    assert.ok(count > 0);
    assert.deepEqual(await editor.save(), file);
  });
}

const BROWSERS = {
  async Chromium() {
    const browser = await launchChromium();
    return {
      context: await browser.newContext({ viewport: VIEWPORT, reducedMotion: 'reduce' }),
      close: () => browser.close(),
    };
  },
  Firefox: () => launchFirefox(VIEWPORT),
};

for (const [name, launch] of Object.entries(BROWSERS)) {
  describe(`the editor in ${name}`, () => {
    let browser;
    before(async () => {
      browser = await launch();
      editor = await EditorPage.open(browser.context, `${address}?starter=Blank`);
      ({ page } = editor);
    });
    afterEach(() => assert.deepEqual(editor.errors.splice(0), []));
    after(() => browser?.close());
    everywhere();
    if (name === 'Chromium') onceIsEnough();
  });
}
