import { Effect, type EmitterDescription } from 'emberwake';
import { ParticleRenderer } from 'emberwake/three';
import { AdditiveBlending, MeshBasicMaterial, PlaneGeometry, type Scene } from 'three';
import { BatchedRenderer, ParticleSystem } from 'three.quarks';
import { fountain } from '../../bench/scenes.mjs';
import { glow } from '../kit/textures';

/** One engine, playing the benchmark's fountain. */
export interface Runner {
  count(): number;
  /** Simulates, and fills the buffers that are drawn. */
  update(seconds: number): void;
  dispose(): void;
}

const HEIGHT = 3;
const material = new MeshBasicMaterial({ map: glow, blending: AdditiveBlending, transparent: true });
const quad = new PlaneGeometry();

/** More particles are smaller ones, so that the picture stays readable and the GPU is not what is tested. */
function describe(particles: number): object {
  const size = 34 / Math.sqrt(particles);
  return fountain(particles, { startSize: { type: 'IntervalValue', a: size / 2, b: size } });
}

export function startEmberwake(scene: Scene, particles: number): Runner {
  const renderer = new ParticleRenderer();
  const effect = new Effect({ ...(describe(particles) as EmitterDescription), material, rawColor: true });
  scene.add(renderer);
  renderer.play(effect, { position: [0, HEIGHT, 0] });
  return {
    count: () => renderer.world.count,
    update: (seconds) => renderer.update(seconds),
    dispose: () => renderer.dispose(),
  };
}

export function startQuarks(scene: Scene, particles: number): Runner {
  type Arguments = Parameters<typeof ParticleSystem.fromJSON>;
  const json = { ...describe(particles), version: '3.0', material: 'glow', instancingGeometry: 'quad' };
  const assets = { textures: {}, materials: { glow: material }, geometries: { quad } };
  const system = ParticleSystem.fromJSON(json as Arguments[0], assets, {});
  const renderer = new BatchedRenderer();
  system.emitter.position.y = HEIGHT;
  scene.add(renderer, system.emitter);
  renderer.addSystem(system);
  return {
    count: () => system.particleNum,
    update: (seconds) => renderer.update(seconds),
    dispose() {
      system.dispose();
      for (const batch of renderer.batches) batch.dispose();
      renderer.removeFromParent();
    },
  };
}
