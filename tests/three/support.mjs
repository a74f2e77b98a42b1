// A ParticleRenderer with no GPU, and the records it would upload.
import { init } from 'emberwake';
import { ParticleRenderer } from 'emberwake/three';
import { PerspectiveCamera, Scene } from 'three';

await init();

export const STEP = 1 / 60;

/** The camera looks along -Z from z = 10. */
export function setUp(context, options) {
  const particles = new ParticleRenderer({ seed: 1, ...options });
  context.after(() => particles.dispose());
  const camera = new PerspectiveCamera(45, 1, 0.1, 100).translateZ(10);
  const advance = (frames = 1, seconds = STEP) => {
    for (let frame = 0; frame < frames; frame++) particles.update(seconds, camera);
  };
  return { particles, camera, advance, scene: new Scene().add(particles) };
}

/** The description of one particle that stands still at its emitter. */
export function still(description) {
  const once = { looping: false, emissionOverTime: 0, emissionBursts: [{ count: 1 }] };
  return { ...once, shape: { type: 'point' }, startSpeed: 0, startLife: 100, ...description };
}

export function batchesOf(particles) {
  return particles.children.filter(({ name }) => name === 'ParticleBatch');
}

/** An attribute's value in every record that would be drawn. */
export function drawn(particles, name = 'particlePosition') {
  return batchesOf(particles).flatMap(({ visible, geometry }) =>
    Array.from({ length: visible ? geometry.instanceCount : 0 }, (_, record) => {
      const attribute = geometry.attributes[name];
      return Array.from({ length: attribute.itemSize }, (__, part) => attribute.getComponent(record, part) + 0);
    }),
  );
}
