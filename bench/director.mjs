// The game's part of a frame: starting, moving and ending plays. Every engine gets the same calls.
import { STEP } from './scenes.mjs';

const PLACES = Array.from({ length: 500 }, (_, index) => [(index % 25) - 12, 0, -Math.floor(index / 25)]);
const ORBIT_RADIUS = 2;
const ORBIT_RADIANS_PER_SECOND = 3;

const placeOf = (index) => PLACES[index % PLACES.length];

function orbit(plays, frame) {
  for (let index = 0; index < plays.length; index++) {
    const place = placeOf(index);
    const angle = index + frame * STEP * ORBIT_RADIANS_PER_SECOND;
    const { position } = plays[index];
    position.x = place[0] + ORBIT_RADIUS * Math.cos(angle);
    position.z = place[2] + ORBIT_RADIUS * Math.sin(angle);
  }
}

function throttle(plays, name, frame) {
  for (let index = 0; index < plays.length; index++) plays[index].set(name, ((index + frame) % 100) / 50);
}

/**
 * Starts a scene, and returns what to do in each frame. The `effects` are played in turn, with `play(effect, place)`,
 * which returns something with a `position` and a `dispose()` that may come after the play has ended.
 */
export function direct({ copies = 0, perFrame = 0, moves = false, sets, maxFrames }, effects, play) {
  let started = 0;
  let frame = 0;
  const start = () => play(effects[started % effects.length], placeOf(started++));
  const standing = Array.from({ length: copies }, start);
  // A ring with one list per frame, which comes round again when that frame's plays have had their time.
  const ring = Array.from({ length: maxFrames ?? 0 }, () => []);

  return () => {
    frame++;
    if (moves) orbit(standing, frame);
    if (sets) throttle(standing, sets, frame);
    const due = maxFrames ? ring[frame % maxFrames] : undefined;
    while (due?.length) due.pop().dispose();
    while (started < copies + frame * perFrame) {
      const newest = start();
      due?.push(newest);
    }
  };
}
