import { byId, formatCount } from '../dom';
import type { Frame } from '../stage/stage';

/** Browsers blur their clocks, so one frame's time says little. */
const FRAMES_AVERAGED = 30;

/** The live figures over the picture. */
export class Readouts {
  #updateTimes: number[] = [];

  reset(): void {
    this.#updateTimes = [];
  }

  show({ particles, drawCalls, updateMilliseconds }: Frame): void {
    const times = this.#updateTimes;
    if (updateMilliseconds !== undefined && times.push(updateMilliseconds) > FRAMES_AVERAGED) times.shift();
    const mean = times.reduce((sum, time) => sum + time, 0) / times.length;
    byId('count').textContent = formatCount(particles);
    byId('update-time').textContent = times.length > 0 ? `${mean.toFixed(2)} ms` : '–';
    byId('draw-calls').textContent = String(drawCalls);
  }
}
