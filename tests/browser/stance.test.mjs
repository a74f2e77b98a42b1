// The shaders of js/three/features/{stance,screen-size,strip}.ts, against plain meshes and sprites that look the same.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAlike, assertColor, onEachBackend } from './harness.mjs';

onEachBackend((run, backend) => {
  test('a pivot, a flip and an alignment give what a moved, mirrored and turned mesh does', async () => {
    const results = await run(async ({ THREE, Effect, compare, stage, still }, name) => {
      const map = new THREE.DataTexture(
        new Uint8Array([255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 0, 255]),
        2,
        2,
      );
      map.needsUpdate = true;
      const box = new THREE.BoxGeometry(1, 0.6, 0.4);
      const turned = { startSize: 1.4, startRotation: 0.4, pivot: [0.2, 0.5, 0.3] };
      const inView = (mesh, camera) => mesh.quaternion.premultiply(camera.quaternion);
      const cases = [
        [{ ...turned, renderAlignment: 'world', flip: [1, 0] }, (mesh) => (mesh.scale.x *= -1)],
        [{ ...turned, renderMode: 'mesh', instancingGeometry: box, renderAlignment: 'view' }, inView],
        [{ ...turned, flip: [0, 1] }, (mesh, camera) => (inView(mesh, camera), (mesh.scale.y *= -1))],
      ];
      const compared = [];
      for (const [description, pose] of cases) {
        const [ours, plain] = [await stage(name), await stage(name)];
        for (const set of [ours, plain]) set.lookFrom(3, 2, 3);
        const shape = (description.instancingGeometry ?? new THREE.PlaneGeometry()).clone();
        const material = new THREE.MeshBasicMaterial({ map, side: THREE.DoubleSide });
        ours.particles.play(new Effect(still({ ...description, material }))).rotation.y = 1;
        const mesh = new THREE.Mesh(shape.translate(...turned.pivot), material);
        mesh.scale.setScalar(1.4);
        mesh.rotation.z = 0.4;
        pose(mesh, plain.camera);
        plain.scene.add(mesh);
        compared.push(compare(await ours.advance(2).draw(), await plain.draw()));
      }
      return compared;
    }, backend);
    results.forEach(assertAlike);
  });

  test('a lit mesh that faces the camera has its normals turned too', async () => {
    const result = await run(async ({ THREE, Effect, compare, stage, still }, name) => {
      const [shape, material] = [new THREE.BoxGeometry().rotateY(0.6).rotateX(0.5), new THREE.MeshLambertMaterial()];
      const [ours, plain] = [await stage(name), await stage(name)];
      for (const { lookFrom, scene } of [ours, plain]) {
        lookFrom(4, 1, -2);
        scene.add(new THREE.DirectionalLight('#fff', 1).translateX(2));
      }
      ours.particles.play(
        new Effect(still({ renderMode: 'mesh', instancingGeometry: shape, material, renderAlignment: 'view' })),
      );
      const mesh = new THREE.Mesh(shape, material);
      mesh.scale.setScalar(2);
      mesh.quaternion.copy(plain.camera.quaternion);
      plain.scene.add(mesh);
      return compare(await ours.advance().draw(), await plain.draw());
    }, backend);
    assertAlike(result);
  });

  test('a stretched quad that is flipped covers the same place, the other way round', async () => {
    const [plain, flipped] = await run(async ({ THREE, Effect, colorAt, stage, still }, name) => {
      const map = new THREE.DataTexture(new Uint8Array([255, 0, 0, 255, 0, 255, 0, 255]), 2, 1);
      map.needsUpdate = true;
      const ends = [];
      for (const chance of [0, 1]) {
        const set = await stage(name, { flat: true });
        const heading = {
          shape: { type: 'cone', angle: 0, radius: 0 },
          rotation: [0, Math.PI / 2, 0],
          startSpeed: 0.01,
        };
        set.particles.play(
          new Effect(
            still({ ...heading, startSize: 1, renderMode: 'stretched', material: { map }, flip: [chance, 0] }),
          ),
        );
        const picture = await set.advance().draw();
        ends.push([0.05, 0.45, 0.55].map((x) => colorAt(picture, x)));
      }
      return ends;
    }, backend);
    const [red, green, none] = [
      [255, 0, 0],
      [0, 255, 0],
      [0, 0, 0],
    ];
    assert.deepEqual(
      [plain, flipped],
      [
        [green, red, none],
        [red, green, none],
      ],
    );
  });

  test('sizes and widths are held between shares of the viewport', async () => {
    const extents = await run(async ({ THREE, Effect, extentOf, stage, still }, name) => {
      const limits = { minParticleSize: 0.25, maxParticleSize: 0.5, material: new THREE.MeshBasicMaterial() };
      const beam = { renderMode: 'beam', rendererEmitterSettings: { from: [-9, 0, 0], to: [9, 0, 0] } };
      const found = [];
      for (const [flat, rest] of [
        [true, {}],
        [false, {}],
        [false, beam],
      ]) {
        const set = await stage(name, { flat, width: 96 });
        for (const startSize of [0.01, flat ? 1.5 : 1.5 * 2.5 * Math.tan(Math.PI / 8), 9]) {
          const node = set.particles.play(new Effect(still({ ...limits, ...rest, startSize })));
          found.push(extentOf(await set.advance().draw())[1]);
          node.dispose();
        }
      }
      return found;
    }, backend);
    assert.deepEqual(extents, [16, 24, 32, 16, 24, 32, 16, 24, 32]);
  });

  test('with minSizeFades, what is enlarged gives the light that it would have', async () => {
    const greys = await run(async ({ Effect, colorAt, stage, still }, name) => {
      const set = await stage(name, { flat: true, linear: true });
      const look = { minParticleSize: 0.25, minSizeFades: true, srgbColor: true };
      const beam = { renderMode: 'beam', rendererEmitterSettings: { from: [-9, 0, 0], to: [9, 0, 0] } };
      const found = [];
      for (const keys of [{ startSize: 0.5 }, { startSize: 0.5, ...beam }, { startSize: 2 }]) {
        const node = set.particles.play(new Effect(still({ ...look, ...keys })));
        found.push(Math.round(colorAt(await set.advance().draw())[0] / 64));
        node.dispose();
      }
      return found;
    }, backend);
    assert.deepEqual(greys, [1, 2, 4]);
  });

  test('each particle is one of several meshes, as often as that is listed, in one draw call and when stored', async () => {
    const { counts, batches, stored } = await run(async ({ THREE, Effect, colorAt, compare, stage, still }, name) => {
      const painted = (shape, color) => {
        const colors = Array.from({ length: shape.attributes.position.count }, () => color).flat();
        return shape.setAttribute('color', new THREE.Float32BufferAttribute(colors, 3));
      };
      const [red, green] = [
        painted(new THREE.PlaneGeometry(), [1, 0, 0]),
        painted(new THREE.CircleGeometry(0.5).toNonIndexed(), [0, 1, 0]),
      ];
      const material = { vertexColors: true, blending: 'additive', transparent: true };
      const effect = new Effect(
        still({ renderMode: 'mesh', instancingGeometry: [red, green, red, red], material, startSize: 0.3 }),
      );
      const draw = async (played) => {
        const set = await stage(name, { flat: true });
        for (let cell = 0; cell < 64; cell++) {
          set.particles.spawn(played, { position: [(cell % 8) / 2 - 1.75, (cell >> 3) / 2 - 1.75, 0], seed: cell });
        }
        return [await set.advance().draw(), set.particles.children.length];
      };
      const [picture, drawn] = await draw(effect);
      const seen = {};
      for (let cell = 0; cell < 64; cell++) {
        const color = colorAt(picture, ((cell % 8) + 0.5) / 8, ((cell >> 3) + 0.5) / 8);
        seen[color] = (seen[color] ?? 0) + 1;
      }
      return {
        counts: seen,
        batches: drawn,
        stored: compare((await draw(Effect.parse(JSON.stringify(effect))))[0], picture),
      };
    }, backend);
    assert.equal(counts['255,0,0'] + counts['0,255,0'], 64);
    assert.ok(Math.abs(counts['0,255,0'] - 16) < 9, JSON.stringify(counts));
    assert.equal(batches, 1);
    assertAlike(stored);
  });

  test('a blade is the surface that it has swept, from either side, with the tip at the top of its texture', async () => {
    const results = await run(async ({ THREE, Effect, compare, stage }, name) => {
      const map = new THREE.DataTexture(new Uint8Array([255, 0, 0, 255, 0, 255, 0, 255]), 1, 2);
      map.needsUpdate = true;
      const material = new THREE.MeshBasicMaterial({ map });
      const rendererEmitterSettings = { hilt: [0.6, 0, 0], tip: [1.8, 0, 0], tessellation: 7 };
      const [ours, plain] = [
        await stage(name, { width: 96, height: 96 }),
        await stage(name, { width: 96, height: 96 }),
      ];
      const node = ours.particles.play(new Effect({ renderMode: 'blade', rendererEmitterSettings, material }));
      for (let frame = 0; frame <= 6; frame++) {
        node.rotation.z = frame * 0.7;
        ours.advance();
      }
      for (const [inner, color] of [
        [0.6, '#f00'],
        [1.2, '#0f0'],
      ]) {
        const ring = new THREE.RingGeometry(inner, inner + 0.6, 48, 1, 0, 4.2);
        plain.scene.add(new THREE.Mesh(ring, new THREE.MeshBasicMaterial({ color, side: THREE.DoubleSide })));
      }
      const compared = [];
      for (const place of [
        [0, 0, 5],
        [3, 2, -4],
        [-2, 5, 2],
      ]) {
        for (const set of [ours, plain]) set.lookFrom(...place);
        compared.push(compare(await ours.draw(), await plain.draw()));
      }
      return compared;
    }, backend);
    results.forEach(assertAlike);
  });

  test('a beam tiles its texture by the unit, and says so if the texture does not repeat', async () => {
    const { colors, warnings } = await run(async ({ THREE, Effect, colorAt, stage }, name) => {
      const map = new THREE.DataTexture(new Uint8Array([255, 0, 0, 255, 0, 255, 0, 255]), 2, 1);
      map.needsUpdate = true;
      const rendererEmitterSettings = { from: [-2, 0, 0], to: [2, 0, 0], textureMode: 'tile', textureScale: 0.5 };
      const beam = (texture) => new Effect({ renderMode: 'beam', rendererEmitterSettings, material: { map: texture } });
      const set = await stage(name, { flat: true });
      const clamped = beam(map.clone());
      set.particles.play(clamped).dispose();
      map.wrapS = THREE.RepeatWrapping;
      set.particles.play(beam(map));
      const picture = await set.advance().draw();
      return { colors: [1, 3, 5, 7].map((eighths) => colorAt(picture, eighths / 8)), warnings: clamped.warnings };
    }, backend);
    colors.forEach((color, index) => assertColor(color, index % 2 ? [0, 255, 0] : [255, 0, 0]));
    assert.match(warnings.join(), /wrapS to RepeatWrapping/);
  });

  test('a sorting bias moves a batch past what is near it, and no further', async () => {
    const colors = await run(async ({ THREE, Effect, colorAt, stage, still }, name) => {
      const material = new THREE.MeshBasicMaterial({ transparent: true });
      const found = [];
      for (const sortingFudge of [0, -0.5, -2, -50]) {
        const set = await stage(name);
        set.particles.play(new Effect(still({ material, startColor: '#f00', sortingFudge })));
        set.particles.play(
          new Effect(still({ material, startColor: '#0f0', sortingFudge: 0.01, position: [0, 0, 1] })),
        );
        found.push(colorAt(await set.advance().draw())[0]);
      }
      return found;
    }, backend);
    assert.deepEqual(colors, [0, 0, 255, 255]);
  });
});
