// One particle, and the ordinary Mesh that it should look like.
import { Effect } from 'emberwake';
import { AmbientLight, DirectionalLight, Mesh, PlaneGeometry } from 'three';
import { stage, still } from './stage.mjs';

/** Plays one still particle of a size per axis. Code may not start with a negative one, so it is set after the birth. */
export function playSized({ particles, advance }, description, size, options) {
  const node = particles.play(new Effect(still(description)), options);
  advance();
  const { store } = node.emitters[0];
  for (const column of ['startSize', 'size', 'previousSize']) store.column(column).set(size);
}

/**
 * Draws `material` on a particle, or else on a Mesh. With a `geometry`, the particle is a mesh too. `prepare` may change
 * the stage, and the remaining settings are the stage's.
 */
export async function drawTwin(backend, isParticle, twin) {
  const { material, geometry, size = [2, 1.4, 0.8], rotation = [0, 0, 0], description, prepare, ...settings } = twin;
  const set = await stage(backend, { background: [0.1, 0.1, 0.1], ...settings });
  if (isParticle) {
    const shape = geometry && { renderMode: 'mesh', instancingGeometry: geometry };
    playSized(set, { material, rotation, ...shape, ...description }, size);
  } else {
    const mesh = Object.assign(new Mesh(geometry ?? new PlaneGeometry(), material), description);
    mesh.scale.fromArray(size);
    mesh.rotation.fromArray(rotation);
    set.scene.add(mesh);
  }
  set.scene.add(new DirectionalLight().translateZ(1), new AmbientLight(0xffffff, 0.3));
  await prepare?.(set);
  return set.advance().draw();
}
