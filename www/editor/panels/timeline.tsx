// The transport, the ruler, and a track per emitter.
import { Pause, Play, Repeat, SkipBack, StepBack, StepForward } from 'lucide-react';
import { memo } from 'react';
import { IconButton } from '../controls/icon-button';
import { NumberField } from '../controls/number-field';
import { arrowOf } from '../controls/drag';
import { type Doc, isHeard } from '../model/document';
import { nameOf } from '../model/emitters';
import { type Path, rounded } from '../model/json';
import { PREVIEW } from '../model/preview';
import { rangeOf } from '../model/schema';
import { selection, setValue } from '../model/session';
import { useSignal } from '../model/signal';
import { STEP } from '../view/player';
import { type Viewport, paused, speed, time } from '../view/viewport';
import { Track } from './track';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2];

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
          const arrow = arrowOf(event);
          if (!arrow) return;
          event.preventDefault();
          const [right, up] = arrow;
          scrub(now + (right + up) * STEP * (event.shiftKey ? 10 : 1));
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
