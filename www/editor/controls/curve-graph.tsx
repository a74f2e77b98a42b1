// A curve as a picture, with keys and tangents to drag.
import { type KeyboardEvent, type MouseEvent, type PointerEvent, useMemo, useRef, useState } from 'react';
import { type CurveKey, trace } from '../model/curves';
import { rounded, tidy } from '../model/json';
import type { Piece } from '../model/values';
import { arrowOf, drag, placeIn } from './drag';
import { shownUnit } from './number-field';

/** A tangent's handle, as a share of the graph's width. */
const ARM = 0.13;
/** The graph's width over its height, as its style sets it. */
const ASPECT = 2.8;
/** A dragged key snaps to this many heights, so that it can hit round values. */
const LEVELS = 100;
/** Keeps a tangent from turning over. */
const SHORTEST_RUN = 0.01;
/** What an arrow key changes, as shares of the axes. */
const KEY_STEPS = { time: 0.02, value: 0.05, slope: 0.2 };

const SIDES = [
  { slope: 'slopeIn', name: 'in', sign: -1 },
  { slope: 'slopeOut', name: 'out', sign: 1 },
] as const;
type Side = (typeof SIDES)[number];

interface Axis {
  low: number;
  high: number;
}

function axisFor(values: number[]): Axis {
  const low = Math.min(0, ...values);
  const high = Math.max(0, ...values);
  return { low, high: high > low ? high : 1 };
}

/** Evenly spaced heights from 0 to 1, as points in a view box of 100 by 100. */
export function pointsOf(heights: number[]): string {
  return heights.map((height, step) => `${(step / (heights.length - 1)) * 100},${100 - height * 100}`).join(' ');
}

const styleAt = (x: number, y: number) => ({ left: `${x * 100}%`, bottom: `${y * 100}%` });

interface Props {
  label: string;
  unit?: string;
  pieces: Piece[];
  keys: CurveKey[];
  /** The place of the key that shows its tangents. */
  chosen: number;
  onChoose(place: number): void;
  onChange(place: number, changes: Partial<CurveKey>): void;
  onAdd(t: number): void;
  onRemove(place: number): void;
}

export function CurveGraph({ label, unit, pieces, keys, chosen, onChoose, onChange, onAdd, onRemove }: Props) {
  const graph = useRef<HTMLDivElement>(null);
  const values = useMemo(() => trace(pieces), [pieces]);
  // The axis holds still during a drag, or the key would run from the pointer.
  const [heldAxis, holdAxis] = useState<Axis>();
  const { low, high } = heldAxis ?? axisFor(values);
  const span = high - low;
  const heightOf = (value: number): number => (value - low) / span;
  const key = keys[chosen];

  const grab = (press: PointerEvent, move: (t: number, value: number, event: MouseEventInit) => void): void => {
    const box = graph.current!.getBoundingClientRect();
    holdAxis({ low, high });
    addEventListener('pointerup', () => holdAxis(undefined), { once: true });
    drag(press, ({ event }) => {
      const [x, y] = placeIn(box, event);
      move(x, tidy(low + (Math.round(y * LEVELS) / LEVELS) * span), event);
    });
  };
  const addUnderPointer = (event: MouseEvent): void => {
    const [t] = placeIn(graph.current!.getBoundingClientRect(), event);
    onAdd(rounded(t));
  };

  const keyByKeyboard = (event: KeyboardEvent, place: number): void => {
    const { t, value } = keys[place];
    const neighbour = keys[place + 1] ?? keys[place - 1];
    const [right, up] = arrowOf(event) ?? [0, 0];
    if (right || up)
      onChange(place, { t: t + right * KEY_STEPS.time, value: tidy(value + up * span * KEY_STEPS.value) });
    else if (event.key === 'Delete' || event.key === 'Backspace') onRemove(place);
    else if (event.key === 'Enter') onAdd(rounded((t + neighbour.t) / 2));
    else return;
    event.preventDefault();
  };

  const turn = (side: Side, slope: number, isAlone = false): void =>
    onChange(chosen, isAlone ? { [side.slope]: slope } : { slopeIn: slope, slopeOut: slope });
  const tangentByKeyboard = (event: KeyboardEvent, side: Side): void => {
    const [, up = 0] = arrowOf(event) ?? [];
    if (up === 0) return;
    event.preventDefault();
    turn(side, key[side.slope] + side.sign * up * span * KEY_STEPS.slope, event.altKey);
  };
  const tangentByPointer = (press: PointerEvent, side: Side): void =>
    grab(press, (t, value, { altKey }) => {
      const run = side.sign * Math.max(SHORTEST_RUN, side.sign * (t - key.t));
      turn(side, tidy((value - key.value) / run), altKey);
    });
  const arms = SIDES.filter(({ sign }) => keys[chosen + sign]).map((side) => {
    const steepness = key[side.slope] / span;
    const run = (side.sign * ARM) / Math.hypot(1, steepness / ASPECT);
    return { side, x: key.t + run, y: heightOf(key.value) + run * steepness };
  });

  const [suffix, factor] = shownUnit(unit);
  const line = pointsOf(values.map(heightOf));
  const baseline = 100 - heightOf(0) * 100;
  return (
    <div
      className="frame"
      onDoubleClick={addUnderPointer}
      title="Double-click to add a key. Alt moves one tangent alone."
    >
      <small className="high">
        {tidy(high * factor, 3)} {suffix}
      </small>
      <small className="low">{tidy(low * factor, 3)}</small>
      <div ref={graph} className="graph">
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden>
          <polygon points={`0,${baseline} ${line} 100,${baseline}`} />
          <polyline points={line} />
          {arms.map(({ side, x, y }) => (
            <line
              key={side.name}
              x1={key.t * 100}
              y1={100 - heightOf(key.value) * 100}
              x2={x * 100}
              y2={100 - y * 100}
            />
          ))}
        </svg>
        <div className="phase" />
        {arms.map(({ side, x, y }) => (
          <button
            key={side.name}
            className="tangent"
            role="slider"
            aria-label={`${label} tangent ${side.name}`}
            aria-valuenow={key[side.slope]}
            style={styleAt(x, y)}
            onKeyDown={(event) => tangentByKeyboard(event, side)}
            onPointerDown={(press) => tangentByPointer(press, side)}
          />
        ))}
        {keys.map(({ t, value }, place) => (
          <button
            key={place}
            className="key"
            role="slider"
            aria-label={`${label} key ${place + 1}`}
            aria-valuenow={value}
            aria-valuetext={`${tidy(value)} at ${tidy(t)}`}
            aria-current={place === chosen}
            style={styleAt(t, heightOf(value))}
            onFocus={() => onChoose(place)}
            onKeyDown={(event) => keyByKeyboard(event, place)}
            onDoubleClick={(event) => {
              event.stopPropagation();
              onRemove(place);
            }}
            onPointerDown={(press) => {
              onChoose(place);
              grab(press, (time, level) => onChange(place, { t: time, value: level }));
            }}
          />
        ))}
      </div>
    </div>
  );
}
