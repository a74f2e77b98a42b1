import type { Matrix4 } from 'three';
import { sampleOf } from './describe.js';
import type { Player } from './player.js';
import type { EmissionState } from './types.js';

/** One step of an emission whose clock the game keeps. */
export function emitByHand(player: Player, delta: number, state: EmissionState, matrix: Matrix4): void {
  const { settings, memory, system } = player;
  const { duration, emissionBursts: bursts } = settings;
  // Updates advance the system's own clock, and the core fires its bursts.
  const isOwnClock = state === system.emissionState;
  if (!isOwnClock && state.time > duration && settings.looping) {
    state.time -= duration;
    state.burstIndex = 0;
  }
  let count = Math.ceil(state.waitEmiting);
  state.waitEmiting -= count;
  while (!isOwnClock && bursts[state.burstIndex]?.time <= state.time) {
    const burst = bursts[state.burstIndex++];
    if (Math.random() < burst.probability) count += Math.ceil(sampleOf(burst.count, memory, system.emissionState.time));
  }
  player.spawn(count, matrix);
  if (!player.emitEnded)
    state.waitEmiting += delta * sampleOf(settings.emissionOverTime, memory, state.time / duration);
  if (!isOwnClock) state.time += delta;
}
