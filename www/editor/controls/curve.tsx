// Edits a curve: its graph, the numbers of the chosen key, and presets.
import { Trash2 } from 'lucide-react';
import { memo, useState } from 'react';
import { CURVE_PRESETS, type CurveKey, keyAt, keysOf, piecesOf, presetCurve, scaledKey, trace } from '../model/curves';
import { clamp, rounded, tidy } from '../model/json';
import { type Piece, peakOf } from '../model/values';
import { CurveGraph, pointsOf } from './curve-graph';
import { IconButton } from './icon-button';
import { NumberField, type NumberTraits } from './number-field';

const CLOSEST_KEYS = 0.005;

const PresetIcon = memo(({ name }: { name: string }) => (
  <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden>
    <polyline points={pointsOf(trace(presetCurve(name, 1)))} />
  </svg>
));

interface Props extends NumberTraits {
  label: string;
  pieces: Piece[];
  onChange(pieces: Piece[]): unknown;
}

export function CurveEditor({ label, pieces, onChange, unit, range = [-Infinity, Infinity] }: Props) {
  const keys = keysOf(pieces);
  const [lastChosen, choose] = useState(0);
  const chosen = Math.min(lastChosen, keys.length - 1);
  const peak = tidy(peakOf(keys.map(({ value }) => value)) || 1);
  // The two keys at the ends can be neither moved in time nor removed.
  const isInner = (place: number): boolean => place > 0 && place < keys.length - 1;

  const write = (next: CurveKey[]): unknown => onChange(piecesOf(next));
  const allowedTime = (place: number, t: number): number =>
    isInner(place)
      ? rounded(clamp(t, keys[place - 1].t + CLOSEST_KEYS, keys[place + 1].t - CLOSEST_KEYS))
      : keys[place].t;
  const change = (place: number, changes: Partial<CurveKey>): void => {
    const key = { ...keys[place], ...changes };
    write(keys.with(place, { ...key, t: allowedTime(place, key.t), value: clamp(key.value, ...range) }));
  };
  const add = (t: number): void => {
    const place = keys.findIndex((other) => other.t > t);
    const isCrowded = keys.some((other) => Math.abs(other.t - t) < CLOSEST_KEYS);
    if (place < 1 || isCrowded) return;
    write(keys.toSpliced(place, 0, keyAt(pieces, t)));
    choose(place);
  };
  const remove = (place: number): void => {
    if (isInner(place)) write(keys.toSpliced(place, 1));
  };
  const rescale = (newPeak: number): void => {
    // A peak of 0 would lose the curve's shape.
    if (newPeak !== 0) write(keys.map((key) => scaledKey(key, newPeak / peak)));
  };

  return (
    <div className="curve" role="group" aria-label={`${label} curve`}>
      <CurveGraph
        label={label}
        unit={unit}
        pieces={pieces}
        keys={keys}
        chosen={chosen}
        onChoose={choose}
        onChange={change}
        onAdd={add}
        onRemove={remove}
      />
      <div className="line">
        <NumberField
          label={`${label} key time`}
          letter="t"
          value={keys[chosen].t}
          range={[0, 1]}
          onChange={(t) => change(chosen, { t })}
        />
        <NumberField
          label={`${label} key value`}
          letter="Value"
          unit={unit}
          value={keys[chosen].value}
          range={range}
          onChange={(value) => change(chosen, { value })}
        />
        <NumberField label={`${label} peak`} letter="Peak" unit={unit} value={peak} range={range} onChange={rescale} />
        <IconButton
          icon={Trash2}
          label={`Remove ${label} key`}
          disabled={!isInner(chosen)}
          onClick={() => remove(chosen)}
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
