// Runs an example of the manual among the globals that context.d.ts declares.
import { Object3D, PerspectiveCamera, Scene } from 'three';
import { Effect, init } from 'emberwake';
import { ParticleRenderer } from 'emberwake/three';

/** Imports a module, and then plays two seconds so that its scripts and listeners run too. */
export async function runInContext(url) {
  await init();
  const [particles, player, camera] = [new ParticleRenderer({ seed: 1 }), new Object3D(), new PerspectiveCamera()];
  const scene = new Scene().add(particles, player);
  Object.assign(globalThis, { scene, camera, player, particles, world: particles.world, effect: new Effect() });
  try {
    await import(url);
    for (let frame = 0; frame < 120; frame++) particles.update(1 / 60, camera);
  } finally {
    particles.dispose();
  }
}
