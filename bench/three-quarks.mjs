// A scene in three.quarks, with pooled systems.
import { AdditiveBlending, DoubleSide, Group, MeshBasicMaterial, Scene } from 'three';
import { BatchedRenderer, ParticleSystem, QuarksLoader } from 'three.quarks';
import { direct } from './director.mjs';
import { QuarksPool } from './quarks-pool.mjs';
import { STEP } from './scenes.mjs';

/** Makes copies of a file that share its assets, and so its batches. A `clone()` would share its sub-emitters too. */
class CopyingLoader extends QuarksLoader {
  #rootArguments;

  parseObject(...list) {
    this.#rootArguments ??= list;
    return super.parseObject(...list);
  }

  copy() {
    const object = this.parseObject(...this.#rootArguments);
    this.linkReference(object);
    return object;
  }
}

function copierOfFile(file) {
  const loader = new CopyingLoader();
  loader.parse(structuredClone(file));
  return () => loader.copy();
}

function copierOfEmitters(descriptions) {
  const material = new MeshBasicMaterial({ transparent: true, blending: AdditiveBlending, side: DoubleSide });
  const assets = { geometries: {}, textures: {}, materials: { material } };
  return () => {
    const emitters = descriptions.map(
      (ps) => ParticleSystem.fromJSON({ ...ps, material: 'material' }, assets, {}).emitter,
    );
    return emitters.length === 1 ? emitters[0] : new Group().add(...emitters);
  };
}

export function threeQuarks(scene) {
  const renderer = new BatchedRenderer();
  const root = new Scene().add(renderer);
  const copiers = scene.files?.map(copierOfFile) ?? [copierOfEmitters(scene.emitters)];
  const pools = copiers.map((makeCopy) => new QuarksPool(makeCopy, root, renderer));
  const runGame = direct(scene, pools, (pool, place) => pool.play(place));
  return {
    frame() {
      runGame();
      renderer.update(STEP);
      if (scene.perFrame) for (const pool of pools) pool.reclaim();
      root.updateMatrixWorld();
    },
    count: () => [...renderer.systemToBatchIndex.keys()].reduce((sum, system) => sum + system.particleNum, 0),
  };
}
