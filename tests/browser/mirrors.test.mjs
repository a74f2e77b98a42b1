// A node with a negative scale draws its mesh particles as a Mesh with that scale.
import { test } from 'node:test';
import { assertAlike, onEachBackend } from './harness.mjs';

async function underMirror({ THREE, Effect, compare, stage, still }, [backend, worldSpace]) {
  const instancingGeometry = new THREE.TorusKnotGeometry(0.9, 0.3, 32, 6);
  const material = new THREE.MeshLambertMaterial();
  const draw = async (make) => {
    const set = await stage(backend);
    const object = make(set);
    object.scale.set(1.2, -1.2, 1.2);
    object.rotation.set(0.5, 0.7, 0.2);
    set.scene.add(object, new THREE.DirectionalLight(0xffffff, 1).translateZ(1).translateX(1));
    return set.advance().draw();
  };
  const effect = new Effect(still({ renderMode: 'mesh', instancingGeometry, material, worldSpace, startSize: 1 }));
  const particle = await draw(({ particles }) => particles.play(effect));
  const mesh = await draw(() => new THREE.Mesh(instancingGeometry, material));
  return compare(particle, mesh);
}

onEachBackend((run, backend) => {
  for (const worldSpace of [false, true]) {
    test(`a lit mesh particle in ${worldSpace ? 'world' : 'local'} space is mirrored with its node`, async () =>
      assertAlike(await run(underMirror, [backend, worldSpace])));
  }
});
