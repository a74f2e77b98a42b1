import { byId } from '../dom';
import type { Stage } from '../stage/stage';

const DEFAULT_LENGTH = 10;

/** Pause, step, restart and the scrubber. */
export class Transport {
  readonly #stage: Stage;
  readonly #scrubber = byId<HTMLInputElement>('scrubber');
  #length = DEFAULT_LENGTH;

  constructor(stage: Stage) {
    this.#stage = stage;
    const actions = {
      pause: () => this.setPaused(!stage.paused),
      step: () => stage.step(),
      restart: () => stage.seek(0),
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

  /** The stage's time, wrapped to the scrubber's length, so that replaying up to it is never a long wait. */
  get position(): number {
    const { time } = this.#stage;
    return time > this.#length + 0.01 ? time % this.#length : time;
  }

  setLength(seconds = DEFAULT_LENGTH): void {
    this.#length = seconds;
    this.#scrubber.max = String(seconds);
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

  showTime(time: number): void {
    this.#scrubber.valueAsNumber = this.position;
    byId('time').textContent = `${time.toFixed(2)} s`;
    this.refreshButton();
  }
}
