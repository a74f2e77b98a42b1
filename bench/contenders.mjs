// What the benchmark times. A contender has `frame()`, which is timed, `prepare()`, which is not, and `count()`.
import { Effect, World } from 'emberwake';
import { ParticleRenderer } from 'emberwake/three';
import { AdditiveBlending, DoubleSide, MeshBasicMaterial, PerspectiveCamera, Scene } from 'three';
import { BatchedRenderer, ParticleSystem } from 'three.quarks';

export const STEP = 1 / 60;

function repeat(times, action) {
  for (let index = 0; index < times; index++) action(index);
}

const placeOf = (index) => [(index % 25) - 12, 0, -Math.floor(index / 25)];

/** Starts a scene's effects with `play(position)`, and returns what to do before each frame. */
function populate({ copies = 0, perFrame = 0 }, play) {
  repeat(copies, (index) => play(placeOf(index)));
  return () => repeat(perFrame, (index) => play(placeOf(index)));
}

/** `ParticleRenderer.update`: the step and the frame pass. */
export function emberwakeFrame(scene, { sort = false } = {}) {
  const particles = new ParticleRenderer({ seed: 1, sort });
  const camera = new PerspectiveCamera();
  camera.position.set(0, 0, 80);
  new Scene().add(particles);
  const effect = new Effect(scene.emitters);
  return {
    prepare: populate(scene, (position) => particles.play(effect, { position })),
    frame: (seconds = STEP) => particles.update(seconds, camera),
    count: () => particles.world.count,
  };
}

/** `world.update`: the step alone. */
export function emberwakeStep(scene) {
  const world = new World({ seed: 1 });
  const effect = new Effect(scene.emitters);
  return {
    world,
    prepare: populate(scene, () => world.play(effect)),
    frame: () => world.update(STEP),
    count: () => world.count,
  };
}

/** `BatchedRenderer.update`, or with `stepOnly` each system's own update. */
export function quarks(scene, { stepOnly = false } = {}) {
  const renderer = new BatchedRenderer();
  const root = new Scene().add(renderer);
  const material = new MeshBasicMaterial({ transparent: true, blending: AdditiveBlending, side: DoubleSide });
  const assets = { geometries: {}, textures: {}, materials: { material } };
  const systems = () => root.children.flatMap(({ system }) => system ?? []);
  const play = (position) => {
    for (const description of scene.emitters) {
      const system = ParticleSystem.fromJSON({ ...description, material: 'material' }, assets, {});
      system.emitter.position.fromArray(position);
      root.add(system.emitter);
      if (!stepOnly) renderer.addSystem(system);
    }
  };
  return {
    prepare: populate(scene, play),
    frame: stepOnly ? () => systems().forEach((system) => system.update(STEP)) : () => renderer.update(STEP),
    count: () => systems().reduce((sum, system) => sum + system.particleNum, 0),
  };
}

/** A contender whose plays are timed along with its frames. */
export function withPlays({ prepare, frame, count }) {
  return { frame: () => (prepare(), frame()), count };
}

/** One plain copy of so many bytes. */
export function memoryCopy(bytes) {
  const [from, to] = [new Uint8Array(bytes).fill(1), new Uint8Array(bytes)];
  return { frame: () => to.set(from) };
}
