import { Trash2 } from 'lucide-react';
import { type KeyboardEvent, type MouseEvent, type PointerEvent, useMemo, useRef, useState } from 'react';
import { CURVE_PRESETS, type CurveKey, keyAt, keysOf, piecesOf, presetCurve, samplerOf } from '../model/curves';
import { clamp, rounded, tidy } from '../model/json';
import { type Piece, peakOf } from '../model/values';
import { IconButton } from './icon-button';
import { NumberField, type NumberTraits, shownUnit } from './number-field';
import { arrowOf, drag, placeIn } from './drag';

const SAMPLES = 96;
const CLOSEST_KEYS = 0.005;
/** A tangent's handle, as a share of the graph's width, and the graph's width over its height. */
const [ARM, ASPECT] = [0.13, 2.8];

function trace(pieces: Piece[]): number[] {
  const sample = samplerOf(pieces);
  return Array.from({ length: SAMPLES + 1 }, (_, step) => sample(step / SAMPLES));
}

const pointsOf = (values: number[], height: (value: number) => number): string =>
  values.map((value, step) => `${(step / SAMPLES) * 100},${100 - height(value) * 100}`).join(' ');

const presetPoints = new Map<string, string>();

function PresetIcon({ name }: { name: string }) {
  if (!presetPoints.has(name))
    presetPoints.set(
      name,
      pointsOf(trace(presetCurve(name, 1)), (value) => value),
    );
  return (
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden>
      <polyline points={presetPoints.get(name)} />
    </svg>
  );
}

interface Props extends NumberTraits {
  label: string;
  pieces: Piece[];
  onChange(pieces: Piece[]): unknown;
}

export function CurveEditor({ label, pieces, onChange, unit, range = [-Infinity, Infinity] }: Props) {
  const graph = useRef<HTMLDivElement>(null);
  const keys = keysOf(pieces);
  const values = useMemo(() => trace(pieces), [pieces]);
  const [chosen, choose] = useState(0);
  // The axis holds still during a drag, or the key would run from the pointer.
  const [heldAxis, holdAxis] = useState<[number, number]>();
  const [least, most] = [Math.min(0, ...values), Math.max(0, ...values)];
  const [low, high] = heldAxis ?? [least, most > least ? most : 1];
  const height = (value: number): number => (value - low) / (high - low);
  const place = Math.min(chosen, keys.length - 1);
  const key = keys[place];
  const isInner = (at: number): boolean => at > 0 && at < keys.length - 1;

  const change = (at: number, changes: Partial<CurveKey>): void => {
    const next = { ...keys[at], ...changes };
    next.t = isInner(at)
      ? rounded(clamp(next.t, keys[at - 1].t + CLOSEST_KEYS, keys[at + 1].t - CLOSEST_KEYS))
      : keys[at].t;
    next.value = clamp(next.value, ...range);
    onChange(piecesOf(keys.with(at, next)));
  };
  const remove = (at: number): unknown => isInner(at) && onChange(piecesOf(keys.toSpliced(at, 1)));
  const grab = (press: PointerEvent, move: (t: number, value: number, isAlone: boolean) => void): void => {
    const box = graph.current!.getBoundingClientRect();
    holdAxis([low, high]);
    addEventListener('pointerup', () => holdAxis(undefined), { once: true });
    drag(press, ({ event }) => {
      const [x, y] = placeIn(box, event);
      move(x, tidy(low + (Math.round(y * 100) / 100) * (high - low)), event.altKey);
    });
  };
  const turn = (side: 'slopeIn' | 'slopeOut', slope: number, isAlone: boolean): void =>
    change(place, isAlone ? { [side]: slope } : { slopeIn: slope, slopeOut: slope });
  const addAt = (t: number): void => {
    const at = keys.findIndex((other) => other.t > t);
    if (at < 1 || keys.some((other) => Math.abs(other.t - t) < CLOSEST_KEYS)) return;
    onChange(piecesOf(keys.toSpliced(at, 0, keyAt(pieces, t))));
    choose(at);
  };
  const add = (event: MouseEvent): void => addAt(rounded(placeIn(graph.current!.getBoundingClientRect(), event)[0]));
  const byKeyboard = (event: KeyboardEvent, at: number): void => {
    const [x, y] = arrowOf(event) ?? [];
    if (x !== undefined)
      change(at, { t: keys[at].t + x * 0.02, value: tidy(keys[at].value + y! * (high - low) * 0.05) });
    else if (event.key === 'Delete' || event.key === 'Backspace') remove(at);
    else if (event.key === 'Enter') addAt(rounded((keys[at].t + (keys[at + 1] ?? keys[at - 1]).t) / 2));
    else return;
    event.preventDefault();
  };
  const arms = (['slopeIn', 'slopeOut'] as const).flatMap((side) => {
    const sign = side === 'slopeIn' ? -1 : 1;
    const rise = key[side] / (high - low);
    const run = (sign * ARM) / Math.hypot(1, rise / ASPECT);
    return keys[place + sign] ? { side, sign, x: key.t + run, y: height(key.value) + run * rise } : [];
  });
  const at = (x: number, y: number) => ({ left: `${x * 100}%`, bottom: `${y * 100}%` });
  const [suffix, factor] = shownUnit(unit);
  const peak = tidy(peakOf(keys.map(({ value }) => value)) || 1);
  const rescale = (to: number): unknown =>
    to !== 0 &&
    onChange(
      piecesOf(
        keys.map(
          ({ t, ...rest }) =>
            ({
              t,
              ...Object.fromEntries(Object.entries(rest).map(([name, part]) => [name, tidy((part * to) / peak, 6)])),
            }) as CurveKey,
        ),
      ),
    );

  return (
    <div className="curve" role="group" aria-label={`${label} curve`}>
      <div className="frame" onDoubleClick={add} title="Double-click to add a key. Alt moves one tangent alone.">
        <small className="high">
          {tidy(high * factor, 3)} {suffix}
        </small>
        <small className="low">{tidy(low * factor, 3)}</small>
        <div ref={graph} className="graph">
          <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden>
            <polygon points={`0,${100 - height(0) * 100} ${pointsOf(values, height)} 100,${100 - height(0) * 100}`} />
            <polyline points={pointsOf(values, height)} />
            {arms.map(({ side, x, y }) => (
              <line key={side} x1={key.t * 100} y1={100 - height(key.value) * 100} x2={x * 100} y2={100 - y * 100} />
            ))}
          </svg>
          <div className="phase" />
          {arms.map(({ side, sign, x, y }) => (
            <button
              key={side}
              className="tangent"
              role="slider"
              aria-label={`${label} tangent ${sign < 0 ? 'in' : 'out'}`}
              aria-valuenow={key[side]}
              style={at(x, y)}
              onKeyDown={(event) =>
                arrowOf(event) &&
                (event.preventDefault(),
                turn(side, key[side] + sign * arrowOf(event)![1] * (high - low) * 0.2, event.altKey))
              }
              onPointerDown={(press) =>
                grab(press, (t, value, isAlone) =>
                  turn(side, tidy((value - key.value) / (sign * Math.max(0.01, sign * (t - key.t)))), isAlone),
                )
              }
            />
          ))}
          {keys.map(({ t, value }, index) => (
            <button
              key={index}
              className="key"
              role="slider"
              aria-label={`${label} key ${index + 1}`}
              aria-valuenow={value}
              aria-valuetext={`${tidy(value)} at ${tidy(t)}`}
              aria-current={index === place}
              style={at(t, height(value))}
              onFocus={() => choose(index)}
              onKeyDown={(event) => byKeyboard(event, index)}
              onDoubleClick={(event) => {
                event.stopPropagation();
                remove(index);
              }}
              onPointerDown={(press) => {
                choose(index);
                grab(press, (to, level) => change(index, { t: to, value: level }));
              }}
            />
          ))}
        </div>
      </div>
      <div className="line">
        <NumberField
          label={`${label} key time`}
          letter="t"
          value={key.t}
          range={[0, 1]}
          onChange={(t) => change(place, { t })}
        />
        <NumberField
          label={`${label} key value`}
          letter="Value"
          unit={unit}
          value={key.value}
          range={range}
          onChange={(value) => change(place, { value })}
        />
        <NumberField label={`${label} peak`} letter="Peak" unit={unit} value={peak} range={range} onChange={rescale} />
        <IconButton
          icon={Trash2}
          label={`Remove ${label} key`}
          disabled={!isInner(place)}
          onClick={() => remove(place)}
        />
      </div>
      <div className="line presets">
        {CURVE_PRESETS.map((name) => (
          <button
            key={name}
            title={name}
            aria-label={`${label} preset: ${name}`}
            onClick={() => onChange(presetCurve(name, peak))}
          >
            <PresetIcon name={name} />
          </button>
        ))}
      </div>
    </div>
  );
}
