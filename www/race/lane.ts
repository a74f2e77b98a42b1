import type { Scene } from 'three';
import { byId, formatCount } from '../dom';
import { Pane } from '../pane';
import type { Runner } from './runners';

const STEP = 1 / 60;

/** One engine's side of the race: its picture, its stopwatch and its figures. */
export class Lane {
  readonly #id: string;
  readonly #pane: Pane;
  readonly #start: (scene: Scene, particles: number) => Runner;
  #runner: Runner | undefined;
  #milliseconds = 0;
  #timedUpdates = 0;

  constructor(id: string, start: (scene: Scene, particles: number) => Runner) {
    this.#id = id;
    this.#pane = new Pane(`${id}-picture`, 17);
    this.#start = start;
  }

  /** A mean, because a browser's clock may tick more slowly than one update takes, and a median would then be 0. */
  get meanMilliseconds(): number {
    return this.#milliseconds / Math.max(1, this.#timedUpdates);
  }

  reset(particles: number): void {
    this.#runner?.dispose();
    this.#runner = this.#start(this.#pane.scene, particles);
    this.#milliseconds = this.#timedUpdates = 0;
  }

  warmUp(steps: number): void {
    for (let step = 0; step < steps; step++) this.#runner!.update(STEP);
  }

  timeUpdate(): void {
    const start = performance.now();
    this.#runner!.update(STEP);
    this.#milliseconds += performance.now() - start;
    this.#timedUpdates++;
  }

  /** `slowest` is the time that fills the bar. */
  show(slowest: number): void {
    const mean = this.meanMilliseconds;
    this.#pane.render();
    byId(`${this.#id}-count`).textContent = formatCount(this.#runner!.count());
    byId(`${this.#id}-time`).textContent = this.#timedUpdates > 0 ? mean.toFixed(2) : '–';
    byId(`${this.#id}-bar`).style.scale = `${mean / slowest || 0} 1`;
  }
}
