import { byId } from '../dom';
import type { Setting } from '../stage/demo';
import type { Stage } from '../stage/stage';

const DEFAULT_LENGTH = 10;
const HALF_A_STEP = 1 / 120;

/** Pause, step, restart and the scrubber. */
export class Transport {
  readonly #stage: Stage;
  readonly #scrubber = byId<HTMLInputElement>('scrubber');
  #length = DEFAULT_LENGTH;
  #opensAt = 0;

  constructor(stage: Stage) {
    this.#stage = stage;
    const actions = {
      pause: () => this.setPaused(!stage.paused),
      step: () => stage.step(),
      restart: () => {
        this.#scrubber.max = this.#length.toFixed(2);
        stage.restart();
      },
    };
    for (const [id, action] of Object.entries(actions)) byId(id).addEventListener('click', action);
    const shortcuts: Record<string, () => void> = { ' ': actions.pause, '.': actions.step, r: actions.restart };
    byId('picture').addEventListener('keydown', (event) => {
      if (!shortcuts[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      shortcuts[event.key]();
    });
    this.#scrubber.addEventListener('input', () => {
      this.setPaused(true);
      stage.seek(this.#scrubber.valueAsNumber);
    });
  }

  /** Where the show goes on after a change. One that has been running for long is not worth the wait of a replay. */
  get position(): number {
    const { time, paused } = this.#stage;
    return paused || time <= this.#length ? time : this.#opensAt;
  }

  reset({ length = DEFAULT_LENGTH, opensAt = 0 }: Setting): void {
    this.#length = length;
    this.#opensAt = opensAt;
    this.#scrubber.max = length.toFixed(2);
  }

  setPaused(paused: boolean): void {
    this.#stage.paused = paused;
    this.refreshButton();
  }

  refreshButton(): void {
    const label = this.#stage.paused ? 'Play' : 'Pause';
    // Replacing the text in every frame would swallow clicks in Safari.
    if (byId('pause').textContent !== label) byId('pause').textContent = label;
  }

  /** `replayed` is the share of the way that a seek has got, while the picture is not yet that of `time`. */
  showTime(time: number, replayed?: number): void {
    const scrubber = this.#scrubber;
    const seconds = time.toFixed(2);
    // The scrubber grows with the clock, and keeps that length while the thumb is dragged back.
    if (time > Number(scrubber.max) + HALF_A_STEP)
      scrubber.max = (Math.ceil(time / this.#length) * this.#length).toFixed(2);
    scrubber.value = seconds;
    byId('time').textContent = scrubber.ariaValueText = `${seconds} s`;
    byId('replay').hidden = replayed === undefined;
    if (replayed !== undefined)
      byId('replay').textContent = `Replaying to ${seconds} s: ${Math.floor(replayed * 100)}%`;
    this.refreshButton();
  }
}
