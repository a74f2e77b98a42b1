// One emitter in babylon.quarks, under Babylon's NullEngine, which draws nothing.
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Scene } from '@babylonjs/core/scene.js';
import { BatchedRenderer, ParticleSystem } from 'babylon.quarks';
import { STEP } from './scenes.mjs';

export function babylonQuarks({ emitters: [description] }) {
  const scene = new Scene(new NullEngine());
  const renderer = new BatchedRenderer('particles', scene);
  const system = ParticleSystem.fromJSON(description, { geometries: {}, textures: {}, materials: {} }, {}, scene);
  renderer.addSystem(system);
  return {
    frame() {
      renderer.update(STEP);
      // What rendering would do in place of three.js's `scene.updateMatrixWorld`.
      scene.incrementRenderId();
      for (const node of scene.transformNodes) node.computeWorldMatrix();
      for (const mesh of scene.meshes) mesh.computeWorldMatrix();
    },
    count: () => system.particleNum,
  };
}
