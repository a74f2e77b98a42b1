import type { Emitter } from 'emberwake';
import type { BatchedRenderer } from 'emberwake/three';
import type { Camera, Object3D, Scene } from 'three';
import type { Setting } from './demo';

export type BackendName = 'webgl' | 'webgpu';

/** All that differs between WebGL and WebGPU. */
export interface Backend {
  readonly name: BackendName;
  readonly canvas: HTMLCanvasElement;
  /** Resolves if the browser takes the GPU away for good. A WebGL context comes back by itself. */
  readonly lost?: Promise<void>;
  createParticles(): BatchedRenderer;
  /** Draws an emitter straight from its columns. */
  createPoints(emitter: Emitter, setting: Setting): Object3D;
  resize(width: number, height: number, pixelRatio: number): void;
  /** Returns the scene's draw calls, without those of the bloom. */
  render(scene: Scene, camera: Camera, blooms: boolean): number;
  dispose(): void;
}

export const BLOOM = { strength: 0.14, radius: 0.25, threshold: 0.8 };

/** Without it three.js would fall back to WebGL without a word, and the switch would then say something untrue. */
export async function hasWebGPU(): Promise<boolean> {
  const { gpu } = navigator as { gpu?: { requestAdapter(): Promise<unknown> } };
  return Boolean(await gpu?.requestAdapter().catch(() => null));
}

/** Runs `render`, and returns how far a renderer's counter rose while it was drawing `scene`. */
export function countDrawCalls(scene: Scene, counter: () => number, render: () => void): number {
  let [before, after] = [0, 0];
  scene.onBeforeRender = () => void (before = counter());
  scene.onAfterRender = () => void (after = counter());
  render();
  return after - before;
}
