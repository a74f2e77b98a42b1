import { Effect, type Instance, World } from 'emberwake';
import { ParticlePointsMaterial, bindGeometry } from 'emberwake/three';
import { AdditiveBlending, Points } from 'three';
import { colorOverLife, sizeOverLife } from '../kit/shorthand';
import { Pane } from '../pane';

const pinwheel = new Effect({
  shape: { type: 'circle', radius: 0.2, spread: 0.2 },
  emissionOverTime: 220,
  startLife: 3,
  startSpeed: [0.9, 1.15],
  startSize: [0.08, 0.26],
  behaviors: [
    { type: 'OrbitOverLife', axis: [0, 0, 1], orbitSpeed: [0.8, 0.9] },
    colorOverLife(['#ffe2a0', '#ff8a3c', '#ff3d7f', '#5a6bff'], [0, 0.9, 0.9, 0.9, 0]),
    sizeOverLife(0.3, 1, 1.2, 0.6),
  ],
});

/** One simulation, drawn in two panes that differ only in `smooth`. */
export class Comparison {
  readonly #views = [true, false].map((smooth) => {
    const pane = new Pane(smooth ? 'smooth-picture' : 'stepped-picture', 9);
    const points = new Points(undefined, new ParticlePointsMaterial({ blending: AdditiveBlending }));
    pane.scene.add(points);
    return { smooth, pane, points };
  });
  #playing!: { world: World; instance: Instance };

  constructor(stepsPerSecond: number) {
    this.setRate(stepsPerSecond);
  }

  get stepFraction(): number {
    return this.#playing.instance.stepFraction;
  }

  /** A world's step is fixed for life, so this starts a new world. */
  setRate(stepsPerSecond: number): void {
    const world = new World({ seed: 1, step: 1 / stepsPerSecond });
    const instance = world.play(pinwheel);
    instance.seek(4);
    for (const { smooth, points } of this.#views) {
      points.geometry.dispose();
      points.geometry = bindGeometry(instance.emitters[0], { smooth });
    }
    this.#playing?.world.dispose();
    this.#playing = { world, instance };
  }

  advance(seconds: number): void {
    this.#playing.world.update(seconds);
    for (const { pane } of this.#views) pane.render();
  }
}
