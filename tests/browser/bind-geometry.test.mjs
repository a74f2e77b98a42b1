// Geometries whose attributes are a store's columns, and the points that draw them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertColor, inBrowser } from './harness.mjs';

inBrowser((run) => {
  test('attributes are the wasm memory, and writing through one changes the simulation', async () => {
    const seen = await run(async ({ Effect, ParticleStore, bindGeometry, stage, still }) => {
      const set = await stage('webgl');
      const [emitter] = set.particles.world.play(new Effect(still())).emitters;
      const { attributes } = bindGeometry(emitter, { attributes: { velocity: 'heading' } });
      set.advance();
      const other = new ParticleStore(1);
      const shared = Object.values(attributes).map(({ array }) => array.buffer === other.position.buffer);
      other.dispose();
      attributes.heading.setXYZ(0, 60, 0, 0);
      set.advance(2);
      return { names: Object.keys(attributes), shared, x: Math.round(emitter.store.particle(0).position.x) };
    });
    assert.deepEqual(seen, { names: ['position', 'color', 'size', 'heading'], shared: [true, true, true, true], x: 2 });
  });

  for (const [backend, kind] of [
    ['webgl', 'points'],
    ['webgl', 'instances'],
    ['webgpu', 'instances'],
  ]) {
    test(`${backend} ${kind} follow births, growth, another world’s growth, restores and disposal`, async () => {
      const seen = await run(
        async ({ THREE, Effect, ParticlePoints, World, bindGeometry, colorAt, stage, still }, [name, isPoints]) => {
          const set = await stage(name, { flat: true });
          const { world } = set.particles;
          const instance = world.play(new Effect(still({ emissionBursts: [], looping: true, startSize: 0.9 })));
          const [emitter] = instance.emitters;
          const instanced = async () => {
            const geometry = bindGeometry(emitter, new THREE.InstancedBufferGeometry().copy(new THREE.PlaneGeometry()));
            if (name === 'webgl') {
              const vertexShader = `attribute vec3 instancePosition; void main() {
                gl_Position = projectionMatrix * modelViewMatrix * vec4(position + instancePosition, 1.); }`;
              const fragmentShader = 'void main() { gl_FragColor = vec4(1.); }';
              return new THREE.Mesh(geometry, new THREE.ShaderMaterial({ vertexShader, fragmentShader }));
            }
            const { attribute, positionGeometry } = await import('three/tsl');
            const positionNode = positionGeometry.add(attribute('instancePosition', 'vec3'));
            return new THREE.Mesh(geometry, new (await import('three/webgpu')).MeshBasicNodeMaterial({ positionNode }));
          };
          set.scene.add(isPoints ? new ParticlePoints(emitter) : await instanced());
          const rows = [];
          const look = async () => {
            const picture = await set.draw();
            rows.push([1, 3, 5, 7].map((eighth) => (colorAt(picture, eighth / 8)[0] > 250 ? '#' : '.')).join(''));
          };
          const add = (x, count = 1) => (emitter.emit(count, { position: [x, 0, 0] }), set.advance());

          // Bounds that were computed once, out of view, would cull all that follows.
          add(50);
          await look();
          add(-1.5);
          await look();
          const snapshot = world.snapshot();
          add(50, emitter.store.capacity * 4);
          add(-0.5);
          await look();

          add(0.5);
          const old = emitter.store.position;
          const other = new World();
          const [hog] = other.play(new Effect(still())).emitters;
          hog.store.ensureCapacity(Math.ceil(old.buffer.byteLength / 100));
          const grew = old.length === 0;
          await look();
          other.dispose();

          world.restore(snapshot);
          snapshot.dispose();
          await look();
          instance.dispose();
          await look();
          return { grew, rows };
        },
        [backend, kind === 'points'],
      );
      assert.deepEqual(seen, { grew: true, rows: ['....', '#...', '##..', '###.', '#...', '....'] });
    });
  }

  test('only live rows are uploaded', async () => {
    const uploads = await run(async ({ THREE, Effect, bindGeometry, stage, still }) => {
      const set = await stage('webgl', { options: {} });
      const [emitter] = set.particles.world.play(new Effect(still({ emissionBursts: [{ count: 5 }] }))).emitters;
      emitter.store.ensureCapacity(1000);
      set.scene.add(new THREE.Points(bindGeometry(emitter)));
      await set.advance().draw();
      const lengths = [];
      set.renderer.getContext().bufferSubData = (...parts) => lengths.push(parts[4]);
      await set.advance(3).draw();
      return lengths;
    });
    assert.deepEqual(uploads, [15, 20, 15]);
  });

  test('points have their colour, their size in world units, and their emitter’s place', async () => {
    const seen = await run(async ({ THREE, Effect, ParticlePoints, colorAt, extentOf, stage, still }) => {
      const set = await stage('webgl', { flat: true });
      const matrix = new THREE.Matrix4().makeScale(2, 2, 2).setPosition(1, 0, 0);
      const instance = set.particles.world.play(new Effect(still({ startSize: 0.5, startColor: 0xff8000 })), {
        matrix,
      });
      set.scene.add(new ParticlePoints(instance.emitters[0]));
      const picture = await set.advance().draw();
      return { color: colorAt(picture, 0.75), extent: extentOf(picture) };
    });
    assertColor(seen.color, [255, 128, 0]);
    assert.deepEqual(seen.extent, [16, 16]);
  });

  test('points move evenly between steps', async () => {
    const places = await run(async ({ Effect, ParticlePoints, colorAt, stage, still }) => {
      const set = await stage('webgl', { flat: true });
      const instance = set.particles.world.play(new Effect(still({ emissionBursts: [], startSize: 0.25 })));
      set.scene.add(new ParticlePoints(instance.emitters[0]));
      instance.emitters[0].emit(1, { position: [-2, 0, 0], velocity: [60, 0, 0] });
      set.advance();
      const edges = [];
      for (let frame = 0; frame < 6; frame++) {
        set.particles.world.update(1 / 160);
        const picture = await set.draw();
        edges.push(Array.from({ length: 64 }, (_, x) => colorAt(picture, x / 64)[0]).findIndex((red) => red > 200));
      }
      return edges;
    });
    assert.deepEqual(places, [21, 27, 33, 39, 45, 51]);
  });

  test('bad input is refused by name', async () => {
    const messages = await run(async ({ ParticleStore, bindGeometry }) => {
      const store = new ParticleStore(4);
      const refusal = async (...parts) => bindGeometry(...parts);
      const options = [
        { geometry: {} },
        { smoth: true },
        { smooth: 'yes' },
        { attributes: ['velocity'] },
        { attributes: { speed: true } },
        { attributes: { scalars: true } },
        { attributes: { velocity: 3 } },
      ];
      const calls = [refusal({}), ...options.map((given) => refusal(store, given))];
      store.dispose();
      return Promise.all([...calls, refusal(store)].map((call) => call.then(() => 'accepted', String)));
    });
    const named = [/source/, /geometry/, /smoth/, /smooth/, /attributes/, /speed/, /scalars/, /velocity/, /disposed/];
    named.forEach((pattern, index) => assert.match(messages[index], pattern));
  });
});
