// A level full of looping effects, of which the camera sees few.
import { Effect } from 'emberwake';
import { ParticleRenderer } from 'emberwake/three';
import { PerspectiveCamera, Scene } from 'three';
import { between, constant } from './generators.mjs';
import { STEP, fountain } from './scenes.mjs';

export const IN_VIEW = 50;

const layer = (rate, life, more) =>
  fountain(0, {
    shape: { type: 'sphere', radius: 0.1 },
    emissionOverTime: constant(rate),
    startLife: between(life / 2, life),
    startSpeed: between(0.1, 0.5),
    startSize: between(0.1, 0.3),
    ...more,
  });

/** Flames, embers and smoke: about 40 particles, which fall 5 units at most. */
const TORCH = [
  layer(40, 0.7),
  layer(15, 1, { renderMode: 1, rendererEmitterSettings: { speedFactor: 0.1, lengthFactor: 1 } }),
  layer(10, 1, { material: { blending: 'normal' } }),
];

/** Rows of ten: the first five before the camera, and the rest behind it. */
function placeOf(index) {
  const row = Math.floor(index / 10);
  return [(index % 10) - 5, 0, index < IN_VIEW ? -20 - row : 20 + row];
}

/** A whole frame of so many torches. `start` is `play` or `spawn`. */
export function torches(count, start, options) {
  const particles = new ParticleRenderer({ seed: 1, ...options });
  const camera = new PerspectiveCamera();
  const root = new Scene().add(particles);
  const effect = new Effect(TORCH);
  // Those in view lie scattered among the others, as they would after the camera has turned.
  const spacing = count / IN_VIEW;
  for (let seen = 0, unseen = IN_VIEW; seen < IN_VIEW; seen++) {
    particles[start](effect, { position: placeOf(seen) });
    for (let other = 1; other < spacing; other++) particles[start](effect, { position: placeOf(unseen++) });
  }
  return {
    frame() {
      particles.update(STEP, camera);
      root.updateMatrixWorld();
    },
    count: () => particles.world.count,
  };
}
