import { init } from 'emberwake';
import { byId, prefersStillness } from '../dom';
import { showFailedStart } from '../failure';
import { Comparison } from './comparison';

async function start(): Promise<void> {
  await init();
  const rate = byId<HTMLSelectElement>('rate');
  const comparison = new Comparison(Number(rate.value));
  let request: number | undefined;

  function advance(seconds: number): void {
    comparison.advance(seconds);
    byId('fraction').textContent = comparison.stepFraction.toFixed(2).replace(/^\d/, '+$&');
  }

  function playFrom(previous?: number): void {
    request = requestAnimationFrame((now) => {
      advance((now - (previous ?? now)) / 1000);
      playFrom(now);
    });
  }

  function setPaused(paused: boolean): void {
    if (request !== undefined) cancelAnimationFrame(request);
    request = undefined;
    if (!paused) playFrom();
    byId('pause').textContent = paused ? 'Play' : 'Pause';
  }

  byId('pause').addEventListener('click', () => setPaused(request !== undefined));
  byId('next-frame').addEventListener('click', () => {
    setPaused(true);
    advance(1 / 60);
  });
  rate.addEventListener('change', () => {
    comparison.setRate(Number(rate.value));
    advance(0);
  });
  advance(0);
  setPaused(prefersStillness);
}

start().catch(showFailedStart);
