import { init } from 'emberwake';
import { byId, formatCount, prefersStillness, showAlert } from '../dom';
import { showFailedStart, showFailure } from '../failure';
import { Lane } from './lane';
import { startEmberwake, startQuarks } from './runners';

/** The fountain takes 150 steps to fill, which also lets the JIT compile both engines. */
const WARM_UP_FRAMES = 30;
const WARM_UP_STEPS_PER_FRAME = 5;
const TIMED_FRAMES = 90;

function verdictOn([emberwake, quarks]: Lane[], particles: number): string {
  const ratio = quarks.meanMilliseconds / emberwake.meanMilliseconds;
  if (!(ratio > 0 && ratio < Infinity)) return 'That was too quick for this browser’s clock. Try more particles.';
  const [winner, factor] = ratio >= 1 ? ['Emberwake', ratio] : ['three.quarks', 1 / ratio];
  return `${winner} was ${factor.toFixed(1)} times as fast with ${formatCount(particles)} particles.`;
}

async function race(lanes: Lane[], particles: number, signal: AbortSignal): Promise<void> {
  const frames = WARM_UP_FRAMES + TIMED_FRAMES;
  for (const lane of lanes) lane.reset(particles);
  for (let frame = 0; frame < frames; frame++) {
    if (frame === 0) byId('verdict').textContent = 'Filling both fountains…';
    if (frame === WARM_UP_FRAMES) byId('verdict').textContent = 'Timing…';
    await new Promise(requestAnimationFrame);
    if (signal.aborted) return;
    // Neither engine always gets the cache as the other left it.
    for (const lane of frame % 2 === 0 ? lanes : lanes.toReversed()) {
      if (frame < WARM_UP_FRAMES) lane.warmUp(WARM_UP_STEPS_PER_FRAME);
      else lane.timeUpdate();
    }
    const slowest = Math.max(...lanes.map((lane) => lane.meanMilliseconds));
    for (const lane of lanes) lane.show(slowest);
    byId<HTMLProgressElement>('progress').value = (frame + 1) / frames;
  }
  byId('verdict').textContent = verdictOn(lanes, particles);
}

async function start(): Promise<void> {
  await init();
  const lanes = [new Lane('emberwake', startEmberwake), new Lane('quarks', startQuarks)];
  const startButton = byId<HTMLButtonElement>('start');
  const stopButton = byId<HTMLButtonElement>('stop');
  const size = byId<HTMLSelectElement>('size');
  let running: AbortController | undefined;

  /** Ends the race in progress, and puts `next` in its place. */
  function setRunning(next: AbortController | undefined): void {
    running?.abort();
    running = next;
    const [offered, withdrawn] = next ? [stopButton, startButton] : [startButton, stopButton];
    offered.disabled = false;
    if (document.activeElement === withdrawn) offered.focus({ preventScroll: true });
    withdrawn.disabled = true;
    if (!next) startButton.textContent = 'Race again';
  }

  async function begin(): Promise<void> {
    const own = new AbortController();
    setRunning(own);
    showAlert();
    await race(lanes, Number(size.value), own.signal).catch((error) => {
      byId('verdict').textContent = '';
      showFailure('The race could not be run. Try fewer particles, or reload the page.', error);
    });
    if (running === own) setRunning(undefined);
  }

  startButton.disabled = false;
  startButton.addEventListener('click', begin);
  stopButton.addEventListener('click', () => {
    setRunning(undefined);
    byId('verdict').textContent = 'Stopped before the finish.';
  });
  size.addEventListener('change', () => running && begin());
  if (!prefersStillness) await begin();
}

start().catch(showFailedStart);
