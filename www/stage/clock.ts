import type { Vector3 } from 'three';
import type { Show } from './show';

/** Takes a show through time so that a moment looks the same whether it was played to or sought, at any frame rate. */
export class Clock {
  readonly #show: Show;
  /** Where the pointer was at each step that was played, so that a replay steers as the visitor did. */
  readonly #pointerTrack: (Vector3 | undefined)[];
  /** How far the show has got. It has a fraction only while a show that is not steered is playing. */
  #steps = 0;
  /** The part of a step by which a steered show is behind the display, or ahead of it. */
  #owed = 0;

  constructor(show: Show, pointerTrack: (Vector3 | undefined)[]) {
    this.#show = show;
    this.#pointerTrack = pointerTrack;
    show.advance(0, 0);
  }

  get time(): number {
    return this.#steps * this.#show.world.step;
  }

  /** Returns whether the show has moved on. */
  play(seconds: number, pointer?: Vector3): boolean {
    const steps = seconds / this.#show.world.step;
    if (!this.#show.isSteered) {
      this.#advanceTo(this.#steps + steps);
      return steps > 0;
    }
    // A script that moves the effect has to be asked at the same moments in every run.
    const whole = Math.floor(this.#owed + steps + 0.5);
    this.#owed += steps - whole;
    return this.step(whole, pointer);
  }

  /** Completes the step in progress, and then takes `count` more. Returns whether it took any. */
  step(count: number, pointer?: Vector3): boolean {
    this.#completeStep();
    for (let taken = 0; taken < count; taken++) {
      if (this.#show.isSteered) {
        this.#pointerTrack.length = this.#steps;
        this.#pointerTrack.push(pointer);
      }
      this.#advanceTo(this.#steps + 1, pointer);
    }
    return count > 0;
  }

  /** Replays to the step nearest to `time`, or until `performance.now()` is at `deadline`. Returns whether it got there. */
  seek(time: number, deadline: number): boolean {
    const wanted = Math.round(time / this.#show.world.step);
    this.#completeStep();
    if (wanted < this.#steps) {
      this.#show.rewind();
      this.#steps = 0;
    }
    while (this.#steps < wanted) {
      this.#advanceTo(this.#steps + 1, this.#pointerTrack[this.#steps]);
      if (this.#steps < wanted && performance.now() > deadline) return false;
    }
    return true;
  }

  #completeStep(): void {
    if (!Number.isInteger(this.#steps)) this.#advanceTo(Math.ceil(this.#steps));
  }

  #advanceTo(steps: number, pointer?: Vector3): void {
    this.#show.advance(this.#steps, steps, pointer);
    this.#steps = steps;
  }
}
