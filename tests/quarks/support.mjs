import { BatchedRenderer, ConstantValue, ParticleSystem, PointEmitter } from 'emberwake/quarks';
import { MeshBasicMaterial, Scene } from 'three';

export const STEP = 1 / 60;

export const burst = (count, time = 0) => ({ time, count: new ConstantValue(count), probability: 1 });

export function stage() {
  const renderer = new BatchedRenderer();
  const scene = new Scene().add(renderer);
  const material = new MeshBasicMaterial();
  return {
    renderer,
    scene,
    /** By default, one particle a step that lives for long. */
    add(parameters) {
      const rate = new ConstantValue(60);
      const system = new ParticleSystem({ material, shape: new PointEmitter(), emissionOverTime: rate, ...parameters });
      scene.add(system.emitter);
      renderer.addSystem(system);
      return system;
    },
    run(frames = 1, delta = STEP) {
      for (let frame = 0; frame < frames; frame++) renderer.update(delta);
    },
  };
}

/** Runs `work`, and returns what it wrote to the console. */
export function said(t, work) {
  const mocks = ['warn', 'error'].map((level) => t.mock.method(console, level, () => {}));
  work();
  const lines = mocks.flatMap(({ mock }) => mock.calls.map((call) => call.arguments.join(' ')));
  for (const { mock } of mocks) mock.restore();
  return lines;
}
