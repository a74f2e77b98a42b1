import { Object3D } from 'three';
import { walk } from './walks.js';

/** An object whose `dispose` takes it out of the scene, even from within `traverse`. */
export abstract class DisposableObject extends Object3D {
  #hasToldOfDisposal = false;

  override traverse(callback: (object: Object3D) => unknown): void {
    walk(this, super.traverse, callback);
  }

  override traverseVisible(callback: (object: Object3D) => unknown): void {
    walk(this, super.traverseVisible, callback);
  }

  /** Fires the `dispose` event, the first time. */
  override dispose(): void {
    if (this.#hasToldOfDisposal) return;
    this.#hasToldOfDisposal = true;
    this.dispatchEvent({ type: 'dispose' });
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
