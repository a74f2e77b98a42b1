// Every render mode keeps its size and shape, whatever the camera.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAlike, assertColor, onEachBackend } from './harness.mjs';

/** Draws a scene through an odd camera, and through a plain one whose picture is then changed to match. */
async function throughBoth({ THREE, compare, drawScene }, [backend, scene, oddity]) {
  /** Gives the camera a view matrix with a scale, as an XR rig does, and a projection that cancels it. */
  const scaleView = (camera, x, y, z) => {
    camera.updateMatrixWorld();
    camera.matrixWorld.scale(new THREE.Vector3(x, y, z));
    camera.matrixWorldInverse.copy(camera.matrixWorld).invert();
    camera.projectionMatrix.multiply(new THREE.Matrix4().makeScale(x, y, z));
    camera.updateMatrixWorld = camera.updateWorldMatrix = camera.updateProjectionMatrix = () => {};
  };
  const { change, source = (x, y) => [x, y] } = {
    'a scaled rig': { change: (camera) => scaleView(camera, 0.25, 0.25, 0.25) },
    'an unevenly scaled rig': { change: (camera) => scaleView(camera, 3, 0.5, 1) },
    'a rolled camera': { change: (camera) => camera.rotateZ(Math.PI / 2), source: (x, y) => [y, 63 - x] },
    'a mirrored projection': {
      change: (camera) => (camera.projectionMatrix.elements[0] *= -1),
      source: (x, y) => [63 - x, y],
    },
  }[oddity];
  const plain = await drawScene(backend, scene, { linear: true });
  const odd = await drawScene(backend, scene, { linear: true }, async (set) => {
    // WebGPURenderer makes a camera's projection anew when it first sees it.
    await set.draw();
    change(set.camera);
  });
  const expected = new ImageData(64, 64);
  for (let pixel = 0; pixel < 64 * 64; pixel++) {
    const [x, y] = source(pixel % 64, Math.floor(pixel / 64));
    expected.data.set(plain.data.subarray((y * 64 + x) * 4, (y * 64 + x + 1) * 4), pixel * 4);
  }
  return compare(odd, expected);
}

const FLAT_MODES = ['stretched', 'trail', 'horizontal', 'vertical'];
const SCENES_BY_ODDITY = {
  'a scaled rig': ['billboard', 'mesh', ...FLAT_MODES],
  'an unevenly scaled rig': ['billboard', ...FLAT_MODES],
  // A billboard is the one mode that rolls with the camera.
  'a rolled camera': ['mesh', ...FLAT_MODES],
  'a mirrored projection': ['billboard', ...FLAT_MODES],
};

onEachBackend((run, backend) => {
  for (const [oddity, scenes] of Object.entries(SCENES_BY_ODDITY)) {
    for (const scene of scenes) {
      test(`${scene} through ${oddity}`, async () => assertAlike(await run(throughBoth, [backend, scene, oddity])));
    }
  }

  test('soft particles fade over world units in a scaled rig', async () => {
    const color = await run(async ({ THREE, Effect, colorAt, stage, still }, name) => {
      const set = await stage(name, { linear: true });
      const { camera } = set;
      camera.matrixWorld.makeScale(2, 2, 2).setPosition(0, 0, 5);
      camera.matrixWorldInverse.copy(camera.matrixWorld).invert();
      camera.updateMatrixWorld = () => {};
      set.scene.add(new THREE.Mesh(new THREE.PlaneGeometry(9, 9), new THREE.MeshBasicMaterial({ color: 0 })));
      const soft = {
        softParticles: true,
        softFarFade: 5,
        material: new THREE.MeshBasicMaterial({ transparent: true }),
      };
      set.particles.play(new Effect(still(soft)), { position: [0, 0, 1] });
      set.captureDepth();
      return colorAt(await set.advance().draw());
    }, backend);
    assertColor(color, [51, 51, 51]);
  });

  for (const renderMode of ['trail', 'stretched']) {
    test(`${renderMode}: a ribbon that runs under the camera lies as a strip on the ground does`, async () => {
      const result = await run(
        async ({ THREE, Effect, compare, stage, still }, [name, mode]) => {
          const material = new THREE.MeshBasicMaterial();
          const flown = await stage(name);
          const flight = { shape: { type: 'cone', angle: 0, radius: 0 }, startSpeed: -240, worldSpace: true };
          const stretch = mode === 'stretched' && { rendererEmitterSettings: { speedFactor: 0, lengthFactor: 60 } };
          const effect = new Effect(still({ ...flight, ...stretch, renderMode: mode, startSize: 0.6, material }));
          flown.particles.play(effect, { position: [0, -0.5, 14] });
          const picture = await flown.advance(8).draw();
          const built = await stage(name);
          built.scene.add(
            new THREE.Mesh(new THREE.PlaneGeometry(0.6, 60), material).translateY(-0.5).rotateX(-Math.PI / 2),
          );
          return compare(picture, await built.draw());
        },
        [backend, renderMode],
      );
      assertAlike(result);
    });
  }

  test('a wide trail round a circle is a belt when seen along its plane, and a ring from above', async () => {
    const seen = await run(async ({ THREE, Effect, colorAt, extentOf, stage, still }, name) => {
      const drawFrom = async (...eye) => {
        const set = await stage(name, { flat: true });
        set.camera.position.set(...eye);
        set.camera.lookAt(0, 0, 0);
        const rendererEmitterSettings = { followLocalOrigin: true, startLength: 41 };
        const material = new THREE.MeshBasicMaterial();
        const trail = still({ renderMode: 'trail', startSize: 1, rendererEmitterSettings, material });
        const node = set.particles.play(new Effect(trail));
        for (let step = 0; step < 50; step++) {
          node.position.setFromCylindricalCoords(1, (step * Math.PI) / 20 + 0.3, 0);
          set.advance();
        }
        const picture = await set.draw();
        return [...extentOf(picture), colorAt(picture)[0]];
      };
      return [await drawFrom(0, 0, 5), await drawFrom(0, 0.5, 5), await drawFrom(0, 5, 0)];
    }, backend);
    // A unit is 16 pixels. A star would reach half the trail's width beyond the circle, to 48.
    assertColor(seen[0], [32, 16, 255], 'along its plane');
    assertColor(seen[1], [32, 19, 255], 'from a little above');
    assertColor(seen[2], [48, 48, 0], 'from above');
  });

  test('each view of an ArrayCamera, as in XR, has billboards turned to itself', async () => {
    const extents = await run(async ({ THREE, Effect, extentOf, pictureOf, stage, still }, name) => {
      const { renderer, scene, particles, advance } = await stage(name, { width: 128, options: {} });
      particles.play(new Effect(still({ material: new THREE.MeshBasicMaterial() })));
      advance();
      const eyes = [0, 1].map((eye) => {
        const camera = new THREE.PerspectiveCamera(90, 1, 0.5, 20).rotateY((eye * Math.PI) / 2).translateZ(4);
        camera.updateMatrixWorld();
        return Object.assign(camera, { viewport: new THREE.Vector4(eye * 64, 0, 64, 64) });
      });
      renderer.render(scene, new THREE.ArrayCamera(eyes));
      return extentOf(pictureOf(renderer.domElement));
    }, backend);
    assert.deepEqual(extents, [32, 16]);
  });
});
