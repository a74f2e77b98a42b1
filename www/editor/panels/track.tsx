// An emitter's bar on the timeline, which shows and changes its delay, its duration and its bursts.
import type { KeyboardEvent, PointerEvent } from 'react';
import { arrowOf, drag } from '../controls/drag';
import type { Emitter } from '../model/document';
import { nameOf } from '../model/emitters';
import { type Path, clamp, rounded } from '../model/json';
import { selection, setValue } from '../model/session';
import { peakOf } from '../model/values';

const MOST_MARKS = 60;
/** In seconds. */
const SNAP = 0.01;
const KEY_STEP = 0.05;

interface Burst {
  time: number;
  count: unknown;
  cycle: number;
  interval: number;
}

/** When its bursts fire, with their cycles and in each loop. */
function burstMoments(emitter: Emitter, length: number): number[] {
  const delay = peakOf(emitter.startDelay);
  const duration = Number(emitter.duration);
  const cyclesOf = ({ time, cycle, interval }: Burst): number[] => {
    // A cycle of 0 repeats without end.
    const count = Math.min(cycle || MOST_MARKS, MOST_MARKS);
    return Array.from({ length: count }, (_, repeat) => time + repeat * interval);
  };
  const bursts = (emitter.emissionBursts as Burst[]).slice(0, MOST_MARKS);
  const inOneLoop = bursts.flatMap(cyclesOf).filter((moment) => moment <= duration);
  const loops = emitter.looping && duration > 0 ? clamp(Math.ceil((length - delay) / duration), 1, MOST_MARKS) : 1;
  const starts = Array.from({ length: loops }, (_, loop) => delay + loop * duration);
  return starts.flatMap((start) => inOneLoop.map((moment) => start + moment)).slice(0, MOST_MARKS * 2);
}

export function Track({ emitter, index, length }: { emitter: Emitter; index: number; length: number }) {
  const path = ['emitters', index];
  const name = nameOf(emitter, index);
  const delay = peakOf(emitter.startDelay);
  const duration = Number(emitter.duration);
  const bursts = emitter.emissionBursts as Burst[];
  const share = (seconds: number): string => `${clamp(seconds / length, 0, 2) * 100}%`;
  /** Makes an element a slider for one of the emitter's times. */
  const slider = (label: string, key: Path, value: number, least: number, most = Infinity) => {
    const set = (seconds: number): unknown =>
      setValue([...path, ...key], rounded(clamp(Math.round(seconds / SNAP) * SNAP, least, most)));
    return {
      role: 'slider',
      title: `${label}: ${value} s`,
      'aria-label': `${name} ${label.toLowerCase()}`,
      'aria-valuenow': value,
      onKeyDown(event: KeyboardEvent) {
        const [right = 0] = arrowOf(event) ?? [];
        if (right !== 0) set(value + right * KEY_STEP);
      },
      onPointerDown(press: PointerEvent) {
        const { width } = press.currentTarget.parentElement!.getBoundingClientRect();
        selection.value = path;
        drag(press, ({ dx }) => set(value + (dx / width) * length));
      },
    };
  };
  const echoes = burstMoments(emitter, length);
  const rest = emitter.looping ? length : peakOf(emitter.startLife);
  return (
    <div className={emitter.onlyUsedByOther ? 'track linked' : 'track'}>
      <div
        className={emitter.looping ? 'rest loops' : 'rest'}
        style={{
          left: share(delay + duration),
          width: share(rest),
          backgroundSize: `${(duration / length) * 100}% 100%`,
        }}
      />
      {typeof emitter.startDelay === 'number' ? (
        <button
          className="bar"
          style={{ left: share(delay), width: share(duration) }}
          {...slider('Delay', ['startDelay'], delay, 0)}
        />
      ) : (
        <div className="bar" style={{ left: share(delay), width: share(duration) }} />
      )}
      <button
        className="end"
        style={{ left: share(Math.min(delay + duration, length)) }}
        {...slider('Duration', ['duration'], duration, SNAP)}
      />
      {echoes.map((moment, place) => (
        <i key={place} className="burst echo" style={{ left: share(moment) }} />
      ))}
      {bursts.slice(0, MOST_MARKS).map((burst, place) => (
        <button
          key={place}
          className="burst"
          style={{ left: share(delay + burst.time) }}
          {...slider(`Burst ${place + 1}`, ['emissionBursts', place, 'time'], burst.time, 0, duration)}
        />
      ))}
    </div>
  );
}
