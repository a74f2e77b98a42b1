import { Gradient } from 'emberwake';
import { Trash2 } from 'lucide-react';
import { type KeyboardEvent, useMemo, useState } from 'react';
import { Color } from 'three';
import { clamp, rounded } from '../model/json';
import { type GradientJson, type GradientKey, WHITE } from '../model/values';
import { IconButton } from './icon-button';
import { NumberField } from './number-field';
import { ColorPicker, cssOf, hexOf } from './color';
import { arrowOf, drag, placeIn } from './drag';

type Lane = 'color' | 'alpha';
type Key = GradientKey<number | number[]>;

const STOPS = 48;

/** Colours, each with its intensity, and alphas. Both are evenly spaced. */
const PRESETS: Record<string, [colors: [string, number][], alphas: number[]]> = {
  'Fade out': [[['#fff', 1]], [1, 0]],
  'Fade in and out': [[['#fff', 1]], [0, 1, 0.7, 0.3, 0]],
  Fire: [
    [
      ['#ffd890', 3],
      ['#ff7a1a', 2],
      ['#d42a08', 1],
      ['#401008', 1],
    ],
    [0, 0.9, 0.6, 0.25, 0],
  ],
  Embers: [
    [
      ['#ffe0a0', 6],
      ['#ff8a24', 5],
      ['#ff3008', 2],
    ],
    [1, 1, 1, 0],
  ],
  Ice: [
    [
      ['#e8faff', 3],
      ['#48b8ff', 2],
      ['#2038d0', 1],
    ],
    [0, 1, 0.8, 0.4, 0],
  ],
  Magic: [
    [
      ['#70f0ff', 3],
      ['#a050ff', 3],
      ['#ff3090', 1.5],
    ],
    [0, 1, 0.8, 0.5, 0],
  ],
  Poison: [
    [
      ['#f0ff90', 2],
      ['#40e040', 1.5],
      ['#085030', 1],
    ],
    [0, 1, 0.7, 0.3, 0],
  ],
  Smoke: [
    [
      ['#8a8a92', 1],
      ['#38383e', 1],
    ],
    [0, 0.5, 0.35, 0.15, 0],
  ],
};

function presetOf(name: string): GradientJson {
  const [colors, alphas] = PRESETS[name];
  const spaced = <Value,>(values: Value[]) => ({
    keys: values.map((value, at) => ({ value, pos: rounded(at / (values.length - 1 || 1)) })),
  });
  const linear = colors.map(([hex, intensity]) => [
    ...new Color(hex).multiplyScalar(intensity).toArray().map(rounded),
    1,
  ]);
  return { type: 'Gradient', color: spaced(linear), alpha: spaced(alphas) };
}

/** The engine's own generator, so that what is drawn is what plays. */
function samplerOf({ color, alpha }: GradientJson): (t: number) => number[] {
  const pairs = <Value,>(keys: GradientKey<Value>[] = []) => keys.map(({ value, pos }) => [value, pos] as const);
  const gradient = new Gradient(pairs(color?.keys), pairs(alpha?.keys));
  return (t) => gradient.genColor([], [...WHITE], t);
}

function backgroundOf(gradient: GradientJson, css = cssOf): string {
  const sample = samplerOf(gradient);
  return `linear-gradient(90deg, ${Array.from({ length: STOPS + 1 }, (_, stop) => css(sample(stop / STOPS)))})`;
}

let presetBackgrounds: string[] | undefined;

export function GradientEditor({
  label,
  value,
  onChange,
}: {
  label: string;
  value: GradientJson;
  onChange(value: GradientJson): unknown;
}) {
  const [chosen, choose] = useState<{ lane: Lane; place: number }>();
  const [blended, opaque] = useMemo(() => [backgroundOf(value), backgroundOf(value, hexOf)], [value]);
  const keysIn = (lane: Lane): Key[] => value[lane]?.keys ?? [];
  const key = chosen && keysIn(chosen.lane)[chosen.place];
  presetBackgrounds ??= Object.keys(PRESETS).map((name) => backgroundOf(presetOf(name)));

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
    if (arrowOf(event)) move(lane, place, keysIn(lane)[place].pos + arrowOf(event)![0] * 0.02);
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
        onClick={(event) =>
          add(lane, event.detail === 0 ? 0.5 : placeIn(event.currentTarget.getBoundingClientRect(), event)[0])
        }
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
        {Object.keys(PRESETS).map((name, place) => (
          <button
            key={name}
            title={name}
            aria-label={`${label} preset: ${name}`}
            style={{ backgroundImage: presetBackgrounds![place] }}
            onClick={() => onChange(presetOf(name))}
          />
        ))}
      </div>
    </div>
  );
}
