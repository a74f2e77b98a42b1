// emberwake/react in a real browser, always under StrictMode.
import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { build } from 'esbuild';
import { assertColor, inBrowser } from './harness.mjs';

// The React layer is bundled, and shares the page's core and three.js layer.
const sharedLayers = {
  name: 'shared layers',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\.\.\/(core|three)\// }, ({ path }) => ({
      path: `/dist${path.slice(2)}`,
      external: true,
    })),
};

async function bundleWith(alias) {
  const { outputFiles } = await build({
    entryPoints: [`${import.meta.dirname}/page/react-kit.mjs`],
    external: ['three'],
    alias,
    plugins: [sharedLayers],
    define: { 'process.env.NODE_ENV': '"development"' },
    bundle: true,
    format: 'esm',
    write: false,
  });
  return outputFiles[0].text;
}

const OLDEST = { react: 'react-oldest', 'react-dom': 'react-dom-oldest', '@react-three/fiber': 'fiber-oldest' };
/** The bundle that goes with each three.js. */
const bundles = { three: await bundleWith({}), 'three-oldest-webgl': await bundleWith(OLDEST) };

const STORED = {
  object: {
    type: 'ParticleEmitter',
    ps: { shape: { type: 'point' }, startColor: { type: 'ConstantColor', color: { r: 0, g: 1, b: 0, a: 1 } } },
  },
};
let bundle;
let downloads = 0;
const routes = {
  '/react.js': (_, response) => response.writeHead(200, { 'content-type': 'text/javascript' }).end(bundle),
  '/green.json': (_, response) => (downloads++, response.end(JSON.stringify(STORED))),
};

inBrowser(
  (run, _errors, version) => {
    before(() => {
      bundle = bundles[version];
      downloads = 0;
    });

    test('it runs on the React that goes with this three.js', async () => {
      const major = await run(async () => parseInt((await import('/react.js')).version));
      assert.equal(major, version === 'three' ? 19 : 18);
    });

    test('sleep, falloff, priority, the budget and scaleMotion follow their props', async () => {
      const states = await run(async ({ Effect }) => {
        const { ParticleEffect, createRef, h, mountCanvas } = await import('/react.js');
        const app = await mountCanvas();
        const ref = createRef();
        const effect = new Effect({ worldSpace: true, shape: { type: 'point' }, startLife: 0.3, startSpeed: 1 });
        const show = async (props, providerProps) => {
          await app.show(h(ParticleEffect, { effect, ref, position: [0, 0, 55], scale: 3, ...props }), providerProps);
          app.frames(30);
          const { asleep, birthShare, priority, emitters } = ref.current;
          const speed = Math.round(Math.hypot(...emitters[0].store.velocity.subarray(0, 3)));
          return [asleep, birthShare, priority, speed, app.particles.budget];
        };
        const seen = [
          await show({}, { whenUnseen: 'sleep' }),
          await show({ whenUnseen: 'play', priority: 1 }, { whenUnseen: 'sleep', budget: 5 }),
          await show({ rateFalloff: { near: 0, far: 100 }, scaleMotion: true }),
        ];
        await app.unmount();
        return seen;
      });
      assert.deepEqual(states, [
        [true, 1, 0.5, 1, null],
        [false, 1, 1, 1, 5],
        [false, 0.5, 0.5, 3, null],
      ]);
    });

    test('parameters follow their prop, and keepParticles keeps the play through a change of effect', async () => {
      const seen = await run(async ({ Effect, colorAt, still }) => {
        const { ParticleEffect, createRef, h, mountCanvas } = await import('/react.js');
        const app = await mountCanvas({ orthographic: true, camera: { zoom: 16 } });
        const color = { type: 'Parameter', name: 'team' };
        const description = still({ parameters: { team: '#ff0000' }, behaviors: [{ type: 'ColorOverLife', color }] });
        const [effect, next] = [
          new Effect(description),
          new Effect({ ...description, parameters: { team: '#0000ff' } }),
        ];
        const ref = createRef();
        const [colors, nodes] = [[], new Set()];
        for (const props of [{ effect, parameters: { team: '#00ff00' } }, { effect }, { effect: next }]) {
          await app.show(h(ParticleEffect, { ref, keepParticles: true, ...props }));
          colors.push(colorAt(app.frames(), 0.5));
          nodes.add(ref.current);
        }
        await app.unmount();
        return { colors, plays: nodes.size };
      });
      assertColor(seen.colors[0], [0, 255, 0]);
      assertColor(seen.colors[1], [255, 0, 0]);
      assertColor(seen.colors[2], [0, 0, 255]);
      assert.equal(seen.plays, 1);
    });

    test('an effect plays once, at its place, and leaves on unmount', async () => {
      const seen = await run(async ({ Effect, colorAt, still }) => {
        const { ParticleEffect, h, mountCanvas } = await import('/react.js');
        const app = await mountCanvas({ orthographic: true, camera: { zoom: 16 } });
        await app.show(h(ParticleEffect, { effect: new Effect(still({ startColor: 0xff0000 })), position: [1, 0, 0] }));
        const shown = [colorAt(app.frames(), 0.75), app.particles.world.engine.instances.size];
        await app.show(null);
        const gone = [colorAt(app.frames(), 0.75), app.particles.world.engine.instances.size];
        await app.unmount();
        return { shown, gone, isDisposed: app.particles.world.disposed };
      });
      assertColor(seen.shown[0], [255, 0, 0]);
      assert.deepEqual([seen.shown[1], seen.gone, seen.isDisposed], [1, [[0, 0, 0], 0], true]);
    });

    test('a mesh may be a ref, bears the colours of its canvas, and can be taken away', async () => {
      const seen = await run(async ({ Effect, THREE, still }) => {
        const { ParticleEffect, createRef, h, mountCanvas } = await import('/react.js');
        const app = await mountCanvas();
        const canvas = Object.assign(document.createElement('canvas'), { width: 1024, height: 1024 });
        const context = canvas.getContext('2d');
        ['#f00', '#00f'].forEach((fillStyle, half) =>
          Object.assign(context, { fillStyle }).fillRect(0, half * 512, 1024, 512),
        );
        const material = new THREE.MeshBasicMaterial({ map: new THREE.CanvasTexture(canvas) });
        const effect = new Effect(
          still({ shape: { type: 'mesh', inheritColor: true }, emissionBursts: [{ count: 50 }] }),
        );
        const [ref, mesh] = [createRef(), createRef()];
        const surface = h('mesh', { ref: mesh, material, position: [0, 0, 2] }, h('planeGeometry'));
        await app.show(h('group', null, h(ParticleEffect, { effect, ref, mesh }), surface));
        app.frames();
        const { position, color, count } = ref.current.emitters[0].store;
        const births = Array.from({ length: count }, (_, row) =>
          [
            position[row * 3 + 1] > 0,
            position[row * 3 + 2],
            Math.round(color[row * 4]),
            Math.round(color[row * 4 + 2]),
          ].join(),
        );
        await app.show(h('group', null, h(ParticleEffect, { effect, ref }), surface));
        const after = ref.current.mesh;
        await app.unmount();
        return [[...new Set(births)].sort(), after];
      });
      assert.deepEqual(seen, [['false,2,0,1', 'true,2,1,0'], null]);
    });

    test('props hold from the first frame, change live, and the ref is set for a parent’s effects', async () => {
      const seen = await run(async ({ Effect, still }) => {
        const { ParticleEffect, h, mountCanvas, useEffect, useRef } = await import('/react.js');
        const app = await mountCanvas();
        const effect = new Effect(still());
        const read = (node) => [node.paused, node.timeScale, node.rateScale, node.sizeScale, node.tint];
        let ref, atMount;
        function Parent(props) {
          ref = useRef(null);
          useEffect(() => void (atMount = ref.current && read(ref.current)), []);
          return h(ParticleEffect, { effect, ref, ...props });
        }
        await app.show(h(Parent, { paused: true, timeScale: 2, rateScale: 3, sizeScale: 4, tint: 0xff0000 }));
        const first = ref.current;
        await app.show(h(Parent));
        const changed = [ref.current === first, read(ref.current)];
        await app.show(h(Parent, { seed: 9, timeScale: 5 }));
        const replayed = [first.finished, ref.current.timeScale];
        await app.unmount();
        return { atMount, changed, replayed, last: ref.current };
      });
      assert.deepEqual(seen, {
        atMount: [true, 2, 3, 4, [1, 0, 0, 1]],
        changed: [true, [false, 1, 1, 1, [1, 1, 1, 1]]],
        replayed: [true, 5],
        last: null,
      });
    });

    test('particles follow what useFrame moves in the same frame, and rendering stays automatic', async () => {
      const seen = await run(async ({ Effect, colorAt, still }) => {
        const { ParticleEffect, h, mountCanvas, useFrame, useRef } = await import('/react.js');
        const app = await mountCanvas({ orthographic: true, camera: { zoom: 16 } });
        const effect = new Effect(still());
        let x = -1;
        function Ship() {
          const ref = useRef(null);
          useFrame(() => (ref.current.position.x = x));
          return h('group', { ref }, h(ParticleEffect, { effect }));
        }
        await app.show(null);
        await app.show(h(Ship));
        app.frames(2);
        x = 1;
        const picture = app.frames();
        await app.unmount();
        return [colorAt(picture, 0.25)[0], colorAt(picture, 0.75)[0]];
      });
      assertColor(seen, [0, 255]);
    });

    test('particles step once a frame whoever renders, and however often', async () => {
      const seen = await run(async ({ THREE, Effect, colorAt, still }) => {
        const { ParticleEffect, createRef, h, mountCanvas, useFrame } = await import('/react.js');
        const app = await mountCanvas({ orthographic: true, camera: { zoom: 16 } });
        const [ref, ship] = [createRef(), createRef()];
        const effect = new Effect(still());
        const mirror = new THREE.WebGLRenderTarget(4, 4);
        let x = -1;
        let renders = 0;
        const Mirror = () =>
          useFrame(({ gl, scene, camera }) => {
            gl.setRenderTarget(mirror);
            gl.render(scene, camera.clone());
            gl.setRenderTarget(null);
          });
        const Mover = () => useFrame(() => (ship.current.position.x = x));
        const Composer = () =>
          useFrame(({ gl, scene, camera }) => {
            for (let pass = 0; pass < renders; pass++) gl.render(scene, camera);
          }, 1);
        const playing = h('group', { ref: ship, key: 'ship' }, h(ParticleEffect, { effect, ref }));
        await app.show(null);
        await app.show([playing, ...[Mirror, Mover, Composer].map((type, key) => h(type, { key }))]);
        app.frames(10);
        [x, renders] = [1, 3];
        const picture = app.frames();
        const steps = Math.round(ref.current.time * 60);
        await app.unmount();
        return [steps, colorAt(picture, 0.25)[0], colorAt(picture, 0.75)[0] > 250];
      });
      assert.deepEqual(seen, [11, 0, true]);
    });

    test('a portal’s effects are drawn in its scene alone, and its renderer lasts as long as they do', async () => {
      const seen = await run(async ({ THREE, Effect, colorAt, pictureOf, still }) => {
        const { ParticleEffect, createPortal, h, mountCanvas, useEffect, useParticles } = await import('/react.js');
        const app = await mountCanvas({ orthographic: true, camera: { zoom: 16 } });
        const hud = new THREE.Scene();
        const [red, green, blue] = [0xff0000, 0x00ff00, 0x0000ff].map(
          (startColor) => new Effect(still({ startColor, startSize: 9, startLife: 0.5, duration: 0.1 })),
        );
        let inPortal;
        function OneShot() {
          inPortal = useParticles();
          useEffect(() => void inPortal.play(blue), []);
          return null;
        }
        const colors = (frames) => {
          const main = colorAt(app.frames(frames));
          app.three.gl.render(hud, app.three.get().camera);
          return [main, colorAt(pictureOf(app.three.gl.domElement))].map((color) =>
            color.map((part) => Number(part > 200)).join(''),
          );
        };
        const own = h(ParticleEffect, { key: 'own', effect: red });
        const Portal = () =>
          createPortal([h(ParticleEffect, { key: 0, effect: green, playOut: true }), h(OneShot, { key: 1 })], hud);
        await app.show([own, h(Portal, { key: 'portal' })], { sort: true });
        const result = { mounted: colors(2), isSorted: inPortal.sort };
        await app.show([own]);
        result.playingOut = colors(2);
        result.after = [...colors(40), hud.children.length, inPortal.world.disposed];
        await app.show([own, h(Portal, { key: 'portal' })]);
        result.again = colors(2);
        await app.render(null);
        result.left = hud.children.length;
        await app.unmount();
        return result;
      });
      assert.deepEqual(seen, {
        mounted: ['100', '011'],
        isSorted: true,
        playingOut: ['100', '011'],
        after: ['000', '000', 0, true],
        again: ['000', '011'],
        left: 0,
      });
    });

    test('a portal to an object of the same scene shares the provider’s world', async () => {
      const count = await run(async ({ THREE, Effect, still }) => {
        const { ParticleEffect, createPortal, h, mountCanvas } = await import('/react.js');
        const app = await mountCanvas();
        const [hand, effect] = [new THREE.Group(), new Effect(still())];
        const Portal = () => createPortal(h(ParticleEffect, { effect }), hand);
        await app.show([h('primitive', { key: 0, object: hand }), h(Portal, { key: 1 }), h(Portal, { key: 2 })]);
        await app.show([h('primitive', { key: 0, object: hand }), h(Portal, { key: 1 }), h(Portal, { key: 3 })]);
        app.frames();
        const particles = app.particles.world.count;
        await app.unmount();
        return particles;
      });
      assert.equal(count, 2);
    });

    test('StrictMode leaves no second play of an effect that prewarms and plays out', async () => {
      const stats = await run(async ({ Effect, still }) => {
        const { ParticleEffect, h, mountCanvas } = await import('/react.js');
        const app = await mountCanvas();
        await app.show(null);
        await app.show(
          h(ParticleEffect, { effect: new Effect(still({ looping: true, prewarm: true })), playOut: true }),
        );
        app.frames(2);
        const { instances } = app.particles.world.stats;
        await app.unmount();
        return instances;
      });
      assert.equal(stats, 1);
    });

    test('onEnd fires once, and playOut lets particles finish where they were', async () => {
      const seen = await run(async ({ Effect, colorAt, still }) => {
        const { ParticleEffect, h, mountCanvas } = await import('/react.js');
        const app = await mountCanvas({ orthographic: true, camera: { zoom: 16 } });
        const effect = new Effect(still({ duration: 0.1, startLife: 0.2 }));
        let ends = 0;
        await app.show(h(ParticleEffect, { effect, onEnd: () => ends++ }));
        app.frames(30);
        await app.show(h('group', { position: [1, 0, 0] }, h(ParticleEffect, { effect, playOut: true })));
        app.frames(2);
        const { count } = app.particles.world;
        await app.show(null);
        const [lingering] = colorAt(app.frames(2), 0.75);
        app.frames(20);
        const left = app.particles.children.length;
        await app.unmount();
        return [ends, count, lingering > 250, left];
      });
      assert.deepEqual(seen, [1, 1, true, 0]);
    });

    test('a URL suspends, loads once for all its users, and spares what is playing', async () => {
      const before = downloads;
      const seen = await run(async ({ Effect, colorAt, still }) => {
        const { ParticleEffect, Suspense, createRef, h, mountCanvas, useEffect } = await import('/react.js');
        const app = await mountCanvas();
        let hasWaited = false;
        const Fallback = () => useEffect(() => void (hasWaited = true), []) ?? null;
        const ref = createRef();
        const playing = h(ParticleEffect, { effect: new Effect(still()), ref, position: [50, 0, 0] });
        const loading = h(ParticleEffect, { effect: '/green.json' });
        await app.show(h(Suspense, { fallback: h(Fallback) }, playing));
        app.frames(6);
        await app.show(h(Suspense, { fallback: h(Fallback) }, playing, loading, loading));
        await app.until(() => app.particles.world.engine.instances.size === 3);
        const color = colorAt(app.frames(3));
        const { count } = ref.current;
        await app.unmount();
        return { hasWaited, color, count };
      });
      assert.deepEqual(seen, { hasWaited: true, color: [0, 255, 0], count: 1 });
      assert.equal(downloads - before, 1);
    });

    test('a failed load and a missing provider reach an error boundary', async () => {
      const messages = await run.noisy(async ({ Effect }) => {
        const { ParticleEffect, boundary, h, mountCanvas } = await import('/react.js');
        const app = await mountCanvas();
        const caught = [];
        await app.render(boundary(caught, h(ParticleEffect, { effect: new Effect() })));
        await app.show(boundary(caught, h(ParticleEffect, { effect: '/none.json' })));
        await app.until(() => caught.join().includes('none.json'));
        await app.unmount();
        return [caught[0], caught.at(-1)];
      });
      assert.match(messages[0], /need a <ParticleProvider>/);
      assert.match(messages[1], /none\.json.*404/);
    });

    test('a new seed starts a new world; other props of the provider do not', async () => {
      const seen = await run(async ({ Effect, still }) => {
        const { ParticleEffect, h, mountCanvas } = await import('/react.js');
        const app = await mountCanvas();
        const child = h(ParticleEffect, { effect: new Effect(still()) });
        const wasm = () => new URL('/dist/core/emberwake.wasm', location.href);
        await app.show(child, { wasm: wasm() });
        const first = app.particles;
        await app.show(child, { wasm: wasm(), sort: true });
        const kept = [app.particles === first, first.sort];
        await app.show(child, { seed: 2 });
        app.frames();
        const replaced = [first.world.disposed, first.parent, app.particles.world.count];
        await app.unmount();
        return { kept, replaced };
      });
      assert.deepEqual(seen, { kept: [true, true], replaced: [true, null, 1] });
    });

    test('the provider loads the wasm module itself, and a failure reaches an error boundary', async () => {
      const seen = await run.noisy(async () => {
        // A frame has its own copy of every module, in which nothing has called init().
        const frame = Object.assign(document.createElement('iframe'), { src: location.href });
        await new Promise((loaded) => document.body.appendChild(frame).addEventListener('load', loaded));
        const { ParticleProvider, boundary, h, mountCanvas } = await frame.contentWindow.eval("import('/react.js')");
        const app = await mountCanvas();
        const caught = [];
        await app.render(boundary(caught, h(ParticleProvider, { wasm: '/none.wasm' })));
        await app.until(() => caught.length > 0);
        await app.show(null);
        await app.until(() => app.particles);
        const { count } = app.particles.world;
        await app.unmount();
        frame.remove();
        return { message: caught[0], count };
      });
      assert.match(seen.message, /none\.wasm/);
      assert.equal(seen.count, 0);
    });

    test('it draws with WebGPURenderer', { skip: version !== 'three' && 'this three.js has none' }, async () => {
      const color = await run(async ({ Effect, colorAt, still }) => {
        const { ParticleEffect, h, mountCanvas } = await import('/react.js');
        const [{ WebGPURenderer }, { ParticleRenderer }] = await Promise.all([
          import('three/webgpu'),
          import('emberwake/webgpu'),
        ]);
        const app = await mountCanvas({ gl: ({ canvas }) => new WebGPURenderer({ canvas }).init() });
        const effect = new Effect(still({ startSize: 9, startColor: 0x0000ff }));
        await app.show(h(ParticleEffect, { effect }), { renderer: ParticleRenderer });
        const picture = app.frames();
        await app.unmount();
        return colorAt(picture);
      });
      assertColor(color, [0, 0, 255]);
    });

    for (const part of ['an effect', 'a provider']) {
      // Each provider compiles its shaders anew.
      const isSlow = part === 'a provider' && version !== 'three';
      test(
        `mounting and unmounting ${part} 200 times leaks nothing`,
        { skip: isSlow && 'the newest is enough' },
        async () => {
          const { early, late, drawn } = await run(async ({ Effect, ParticleStore, colorAt, still }, withProvider) => {
            const { ParticleEffect, h, mountCanvas } = await import('/react.js');
            const app = await mountCanvas({ gl: { antialias: false } });
            const effect = new Effect(still({ emissionBursts: [{ count: 500 }], startSize: 0.01 }));
            const marker = new Effect(still());
            const probe = new ParticleStore(1);
            const { gl, scene, internal } = app.three;
            const result = { drawn: 0 };
            for (let mount = 1; mount <= 200; mount++) {
              await app.show([effect, marker].map((played, key) => h(ParticleEffect, { key, effect: played })));
              result.drawn += Number(colorAt(app.frames())[0] > 200);
              await (withProvider ? app.render(null) : app.show(null));
              let objects = 0;
              scene.traverse(() => objects++);
              result[mount <= 10 ? 'early' : 'late'] = {
                objects,
                wasm: probe.position.buffer.byteLength,
                ...gl.info.memory,
                programs: gl.info.programs.length,
                callbacks: app.three.get().internal.subscribers.length + internal.priority,
                instances: app.particles.world.engine.instances.size,
              };
            }
            probe.dispose();
            await app.unmount();
            return result;
          }, part === 'a provider');
          assert.deepEqual([drawn, late.instances, late.geometries], [200, 0, 0]);
          assert.deepEqual(late, early);
        },
      );
    }
  },
  { routes, versions: Object.keys(bundles) },
);
