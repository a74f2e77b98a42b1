// Edits a gradient: alpha keys above it, colour keys below it, and presets.
import { Trash2 } from 'lucide-react';
import { type KeyboardEvent, type MouseEvent, useMemo, useState } from 'react';
import { GRADIENT_PRESETS, samplerOf } from '../model/gradients';
import { clamp, rounded } from '../model/json';
import type { GradientJson, GradientKey } from '../model/values';
import { IconButton } from './icon-button';
import { NumberField } from './number-field';
import { ColorPicker, cssOf, hexOf } from './color';
import { arrowOf, drag, placeIn } from './drag';

type Lane = 'color' | 'alpha';
type Key = GradientKey<number | number[]>;

const STOPS = 48;
const KEY_STEP = 0.02;

function backgroundOf(gradient: GradientJson, css = cssOf): string {
  const sample = samplerOf(gradient);
  return `linear-gradient(90deg, ${Array.from({ length: STOPS + 1 }, (_, stop) => css(sample(stop / STOPS)))})`;
}

/** From 0 to 1 along a lane. A click by the keyboard has no place, and takes the middle. */
function clickedAt(event: MouseEvent): number {
  const [pos] = placeIn(event.currentTarget.getBoundingClientRect(), event);
  return event.detail === 0 ? 0.5 : pos;
}

interface Props {
  label: string;
  value: GradientJson;
  onChange(value: GradientJson): unknown;
}

export function GradientEditor({ label, value, onChange }: Props) {
  const [chosen, choose] = useState<{ lane: Lane; place: number }>();
  const blended = useMemo(() => backgroundOf(value), [value]);
  const opaque = useMemo(() => backgroundOf(value, hexOf), [value]);
  const presetBackgrounds = useMemo(() => Object.values(GRADIENT_PRESETS).map((preset) => backgroundOf(preset)), []);
  const keysIn = (lane: Lane): Key[] => value[lane]?.keys ?? [];
  const key = chosen && keysIn(chosen.lane)[chosen.place];

  /** Replaces or removes one key, or with no place adds one. */
  const put = (lane: Lane, place: number | undefined, next?: Key): void => {
    const others = keysIn(lane).filter((_, at) => at !== place);
    const keys = next ? others.toSpliced(place ?? others.length, 0, next).sort((a, b) => a.pos - b.pos) : others;
    onChange({ ...value, [lane]: { keys } });
    choose(next && { lane, place: keys.indexOf(next) });
  };
  const move = (lane: Lane, place: number, pos: number): void =>
    put(lane, place, { ...keysIn(lane)[place], pos: rounded(clamp(pos, 0, 1)) });
  const add = (lane: Lane, pos: number): void => {
    const [r, g, b, alpha] = samplerOf(value)(pos).map(rounded);
    put(lane, undefined, { pos: rounded(clamp(pos, 0, 1)), value: lane === 'alpha' ? alpha : [r, g, b, 1] });
  };
  const byKeyboard = (event: KeyboardEvent, lane: Lane, place: number): void => {
    const [right = 0] = arrowOf(event) ?? [];
    if (right !== 0) move(lane, place, keysIn(lane)[place].pos + right * KEY_STEP);
    else if (event.key === 'Delete' || event.key === 'Backspace') put(lane, place);
    else return;
    event.preventDefault();
  };
  const laneOf = (lane: Lane) => (
    <div className={`lane ${lane}`}>
      <button
        className="add"
        title={`Click to add a ${lane} key`}
        aria-label={`Add ${label} ${lane} key`}
        onClick={(event) => add(lane, clickedAt(event))}
      />
      {keysIn(lane).map(({ pos, value: level }, place) => (
        <button
          key={place}
          className="stop"
          role="slider"
          aria-label={`${label} ${lane} key ${place + 1}`}
          aria-valuenow={pos}
          aria-valuemin={0}
          aria-valuemax={1}
          aria-current={chosen?.lane === lane && chosen.place === place}
          style={{
            left: `${clamp(pos, 0, 1) * 100}%`,
            background: typeof level === 'number' ? `hsl(0 0% ${level * 100}%)` : hexOf(level),
          }}
          onFocus={() => choose({ lane, place })}
          onKeyDown={(event) => byKeyboard(event, lane, place)}
          onDoubleClick={() => put(lane, place)}
          onPointerDown={(press) => {
            const box = press.currentTarget.parentElement!.getBoundingClientRect();
            choose({ lane, place });
            drag(press, ({ event }) => move(lane, place, placeIn(box, event)[0]));
          }}
        />
      ))}
    </div>
  );

  return (
    <div className="gradient" role="group" aria-label={`${label} gradient`}>
      {laneOf('alpha')}
      <div className="ramp">
        <div style={{ background: blended }} />
        <div style={{ background: opaque }} />
        <div className="phase" />
      </div>
      {laneOf('color')}
      {chosen && key && (
        <>
          <div className="line">
            <NumberField
              label={`${label} key time`}
              letter="t"
              value={key.pos}
              range={[0, 1]}
              onChange={(pos) => move(chosen.lane, chosen.place, pos)}
            />
            {typeof key.value === 'number' && (
              <NumberField
                label={`${label} key alpha`}
                letter="Alpha"
                value={key.value}
                range={[0, 1]}
                onChange={(alpha) => put('alpha', chosen.place, { ...key, value: alpha })}
              />
            )}
            <IconButton icon={Trash2} label={`Remove ${label} key`} onClick={() => put(chosen.lane, chosen.place)} />
          </div>
          {Array.isArray(key.value) && (
            <ColorPicker
              label={`${label} key`}
              hasAlpha={false}
              value={key.value}
              onChange={(color) => put('color', chosen.place, { ...key, value: color })}
            />
          )}
        </>
      )}
      <div className="line presets">
        {Object.entries(GRADIENT_PRESETS).map(([name, preset], place) => (
          <button
            key={name}
            title={name}
            aria-label={`${label} preset: ${name}`}
            style={{ backgroundImage: presetBackgrounds[place] }}
            onClick={() => onChange(preset)}
          />
        ))}
      </div>
    </div>
  );
}
