// What the games share. They are written for three.quarks, and the tests change nothing but that import.
import { AdditiveBlending, DataTexture, DoubleSide, MeshBasicMaterial, type Scene } from 'three';
import {
  type BatchedRenderer,
  type BurstParameters,
  ConstantColor,
  ConstantValue,
  ParticleSystem,
  type ParticleSystemParameters,
  PointEmitter,
  Vector4,
} from 'three.quarks';

export interface Stage {
  scene: Scene;
  renderer: BatchedRenderer;
  /** Both packages must make the same notes, in the same frames. */
  note(...facts: unknown[]): void;
}

/** Sets up, and returns what to do before each frame's update. */
export type Game = (stage: Stage) => (frame: number) => void;

export const burst = (count: number, time = 0): BurstParameters => {
  return { time, count: new ConstantValue(count), cycle: 1, interval: 0.01, probability: 1 };
};

export const color = (r: number, g: number, b: number, a = 1) => new ConstantColor(new Vector4(r, g, b, a));

/** A 2 × 2 sheet of red, green, blue and white. */
export function sheet(): DataTexture {
  const texels = [255, 60, 60, 255, 60, 255, 60, 255, 60, 60, 255, 255, 255, 255, 255, 255];
  const texture = new DataTexture(new Uint8Array(texels), 2, 2);
  texture.needsUpdate = true;
  return texture;
}

export const glow = (map: DataTexture | null = null) =>
  new MeshBasicMaterial({ map, blending: AdditiveBlending, transparent: true, side: DoubleSide });

export function add({ scene, renderer }: Stage, name: string, given: Partial<ParticleSystemParameters>) {
  const system = new ParticleSystem({
    shape: new PointEmitter(),
    startLife: new ConstantValue(0.51),
    startSize: new ConstantValue(0.1),
    // Dim, so that many layers add up without reaching white.
    startColor: color(0.02, 0.02, 0.02),
    emissionOverTime: new ConstantValue(0),
    material: glow(),
    ...given,
  });
  system.emitter.name = name;
  scene.add(system.emitter);
  renderer.addSystem(system);
  return system;
}
