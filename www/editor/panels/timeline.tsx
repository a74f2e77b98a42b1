// The transport, and a bar per emitter that shows and changes its delay, its duration and its bursts.
import { Pause, Play, Repeat, SkipBack, StepBack, StepForward } from 'lucide-react';
import { type KeyboardEvent, type PointerEvent, memo } from 'react';
import { IconButton } from '../controls/icon-button';
import { NumberField } from '../controls/number-field';
import { arrowOf, drag } from '../controls/drag';
import { type Doc, type Emitter, isHeard } from '../model/document';
import { nameOf } from '../model/emitters';
import { type Path, clamp, rounded } from '../model/json';
import { PREVIEW } from '../model/preview';
import { rangeOf } from '../model/schema';
import { selection, setValue } from '../model/session';
import { useSignal } from '../model/signal';
import { peakOf } from '../model/values';
import { STEP } from '../view/player';
import { type Viewport, paused, speed, time } from '../view/viewport';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2];
const MOST_MARKS = 60;
const SNAP = 0.01;
const KEY_STEP = 0.05;

interface Burst {
  time: number;
  count: unknown;
  cycle: number;
  interval: number;
}

function Track({ emitter, index, length }: { emitter: Emitter; index: number; length: number }) {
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
      onKeyDown: (event: KeyboardEvent) => arrowOf(event)?.[0] && set(value + arrowOf(event)![0] * KEY_STEP),
      onPointerDown(press: PointerEvent) {
        const { width } = press.currentTarget.parentElement!.getBoundingClientRect();
        selection.value = path;
        drag(press, ({ dx }) => set(value + (dx / width) * length));
      },
    };
  };
  const loops = emitter.looping && duration > 0 ? clamp(Math.ceil((length - delay) / duration), 1, MOST_MARKS) : 1;
  const echoes = Array.from({ length: loops }, (_, loop) =>
    bursts.slice(0, MOST_MARKS).flatMap(({ time: first, cycle, interval }) =>
      Array.from({ length: Math.min(cycle || MOST_MARKS, MOST_MARKS) }, (_, count) => first + count * interval)
        .filter((moment) => moment <= duration)
        .map((moment) => delay + loop * duration + moment),
    ),
  )
    .flat()
    .slice(0, MOST_MARKS * 2);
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

const MemoTrack = memo(Track);

function Clock({ length }: { length: number }) {
  return (
    <span className="clock" role="timer" aria-label="Clock">
      <b>{useSignal(time).toFixed(2)}</b> / {length} s
    </span>
  );
}

function Scrubber({ length, viewport }: { length: number; viewport: Viewport }) {
  const now = useSignal(time);
  const scrub = (seconds: number): void => {
    paused.value = true;
    viewport.seek(seconds);
  };
  return (
    <>
      <input
        type="range"
        aria-label="Time"
        aria-valuetext={`${now.toFixed(2)} s`}
        max={length}
        step="any"
        value={now}
        onChange={({ target }) => scrub(target.valueAsNumber)}
        onKeyDown={(event) => {
          if (!arrowOf(event)) return;
          event.preventDefault();
          scrub(now + (arrowOf(event)![0] + arrowOf(event)![1]) * STEP * (event.shiftKey ? 10 : 1));
        }}
      />
      <div className="playhead" style={{ left: `${(now / length) * 100}%` }} />
    </>
  );
}

function ticksOf(length: number): number[] {
  const gap = [0.02, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30].find((seconds) => length / seconds <= 12) ?? 60;
  return Array.from({ length: Math.ceil(length / gap - 0.3) }, (_, count) => rounded(count * gap));
}

export function Timeline({ doc, selected, viewport }: { doc: Doc; selected: Path; viewport: Viewport }) {
  const { length, loop, seed } = doc.preview;
  const isPaused = useSignal(paused);
  return (
    <section className="timeline" aria-label="Timeline">
      <div className="line tools">
        <IconButton icon={SkipBack} label="Restart" shortcut="Home" onClick={() => viewport.seek(0)} />
        <IconButton icon={StepBack} label="Step back" shortcut="," onClick={() => viewport.step(-1)} />
        <IconButton
          className="icon primary"
          icon={isPaused ? Play : Pause}
          label={isPaused ? 'Play' : 'Pause'}
          shortcut="Space"
          onClick={() => (paused.value = !isPaused)}
        />
        <IconButton icon={StepForward} label="Step" shortcut="." onClick={() => viewport.step(1)} />
        <IconButton
          icon={Repeat}
          label="Loop"
          aria-pressed={loop}
          onClick={() => setValue(['preview', 'loop'], !loop)}
        />
        <select
          aria-label="Playback speed"
          value={useSignal(speed)}
          onChange={({ target }) => (speed.value = Number(target.value))}
        >
          {SPEEDS.map((factor) => (
            <option key={factor} value={factor}>
              {factor}×
            </option>
          ))}
        </select>
        <Clock length={length} />
        <span className="gap" />
        <NumberField
          label="Timeline length"
          letter="Length"
          value={length}
          range={rangeOf(PREVIEW.properties!.length)}
          onChange={(seconds) => setValue(['preview', 'length'], seconds)}
        />
        <NumberField
          label="Preview seed"
          letter="Seed"
          isWhole
          value={seed}
          range={[0, 2 ** 32 - 1]}
          onChange={(next) => setValue(['preview', 'seed'], next)}
        />
      </div>
      <div className="ruler">
        {ticksOf(length).map((tick) => (
          <span key={tick} style={{ left: `${(tick / length) * 100}%` }}>
            {tick}
          </span>
        ))}
        <Scrubber length={length} viewport={viewport} />
      </div>
      <div className="scroll">
        {doc.emitters.map((emitter, index) => (
          <div
            key={index}
            className={isHeard(doc, emitter) ? 'strip' : 'strip silent'}
            aria-current={selected.join() === `emitters,${index}`}
            onClick={() => (selection.value = ['emitters', index])}
          >
            <span className="name">{nameOf(emitter, index)}</span>
            <MemoTrack emitter={emitter} index={index} length={length} />
          </div>
        ))}
      </div>
    </section>
  );
}
