// Emberwake's side of the rows. A contender has `frame()`, which is timed, and `count()`, its live particles.
import { Effect, World } from 'emberwake';
import { EffectLoader, ParticleRenderer } from 'emberwake/three';
import { PerspectiveCamera, Scene } from 'three';
import { direct } from './director.mjs';
import { STEP } from './scenes.mjs';

const effectsOf = ({ files, emitters }) =>
  files ? Promise.all(files.map((file) => new EffectLoader().parseAsync(file))) : [new Effect(emitters)];

/** A whole frame: the game's plays, the step, the frame pass, and the matrices that rendering would update. */
export async function emberwakeFrame(scene, { sort = false } = {}) {
  const particles = new ParticleRenderer({ seed: 1, sort });
  const camera = new PerspectiveCamera();
  camera.position.set(0, 0, 80);
  const root = new Scene().add(particles);
  // The release has no `spawn`.
  const start = scene.moves || scene.withNodes || !particles.spawn ? 'play' : 'spawn';
  const runGame = direct(scene, await effectsOf(scene), (effect, position) => particles[start](effect, { position }));
  return {
    frame(seconds = STEP) {
      runGame();
      particles.update(seconds, camera);
      root.updateMatrixWorld();
    },
    count: () => particles.world.count,
  };
}

/** `world.update`: the step alone, for one play. */
export function emberwakeStep({ emitters }) {
  const world = new World({ seed: 1 });
  world.play(new Effect(emitters));
  return { frame: () => world.update(STEP), count: () => world.count };
}

/** One plain copy of so many bytes. */
export function memoryCopy(bytes) {
  const [from, to] = [new Uint8Array(bytes).fill(1), new Uint8Array(bytes)];
  return { frame: () => to.set(from) };
}
