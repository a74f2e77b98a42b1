import type { Object3D } from 'three';
import type { ParticleEmitter } from './emitter.js';
import type { BatchedRenderer } from './renderer.js';

const isEmitter = (object: Object3D): object is ParticleEmitter => object.type === 'ParticleEmitter';

/** Controls all the systems in a tree at once. */
export class QuarksUtil {
  /** As in three.quarks, a root that is an emitter itself is visited a second time, at the end. */
  static runOnAllParticleEmitters(root: Object3D, visit: (emitter: ParticleEmitter) => void): void {
    const emitters: ParticleEmitter[] = [];
    root.traverse((object) => isEmitter(object) && emitters.push(object));
    if (isEmitter(root)) emitters.push(root);
    for (const emitter of emitters) visit(emitter);
  }

  static addToBatchRenderer(root: Object3D, renderer: BatchedRenderer): void {
    QuarksUtil.runOnAllParticleEmitters(root, ({ system }) => renderer.addSystem(system));
  }

  static setAutoDestroy(root: Object3D, autoDestroy: boolean): void {
    QuarksUtil.runOnAllParticleEmitters(root, ({ system }) => (system.autoDestroy = autoDestroy));
  }

  static play(root: Object3D): void {
    QuarksUtil.runOnAllParticleEmitters(root, ({ system }) => system.play());
  }

  static pause(root: Object3D): void {
    QuarksUtil.runOnAllParticleEmitters(root, ({ system }) => system.pause());
  }

  static stop(root: Object3D): void {
    QuarksUtil.runOnAllParticleEmitters(root, ({ system }) => system.stop());
  }

  static restart(root: Object3D): void {
    QuarksUtil.runOnAllParticleEmitters(root, ({ system }) => system.restart());
  }

  static endEmit(root: Object3D): void {
    QuarksUtil.runOnAllParticleEmitters(root, ({ system }) => system.endEmit());
  }
}
