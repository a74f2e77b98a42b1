import type { KeyboardEvent, PointerEvent } from 'react';
import { clamp, tidy } from '../model/json';
import { complain } from '../model/session';
import { type Move, arrowOf, drag } from './drag';
import { TextField } from './text-field';

export interface NumberTraits {
  unit?: string;
  range?: [low: number, high: number];
  isWhole?: boolean;
}

interface NumberProps extends NumberTraits {
  label: string;
  /** Shown before the number. */
  letter?: string;
  value: number | undefined;
  onChange(value: number): unknown;
}

const DEGREES = 180 / Math.PI;

/** The unit that is shown, and how many of it make one of the stored unit. */
export function shownUnit(unit = ''): [unit: string, factor: number] {
  return unit.startsWith('rad') ? [unit.replace('rad', '°'), DEGREES] : [unit.replace(/units?/, 'u'), 1];
}

/** A range no wider than this is shown as a bar, and crossed by a drag of `BAR_PIXELS`. */
const WIDEST_BAR = 10;
const BAR_PIXELS = 200;
/** Otherwise, a drag this long adds one in the number's first digit. */
const DIGIT_PIXELS = 20;
const SMALLEST_DIGIT = 0.1;
/** With Shift, drags are this much finer and arrow keys this much coarser. */
const SHIFT_FACTOR = 10;

function stepPerPixel(shown: number, width: number): number {
  if (width <= WIDEST_BAR) return width / BAR_PIXELS;
  const firstDigit = 10 ** Math.floor(Math.log10(Math.abs(shown) || 1));
  return Math.max(firstDigit, SMALLEST_DIGIT) / DIGIT_PIXELS;
}

/** A drag is even for this many pixels, and then doubles in pace every `DOUBLING_PIXELS`. */
const EVEN_PIXELS = 40;
const DOUBLING_PIXELS = 40;
const MOST_DOUBLINGS = 5;
const HASTY_DIGITS = 2;

/** The inspector lies at the screen's edge, so there is little room to drag a number far. */
function hastened(pixels: number): number {
  const doublings = clamp((Math.abs(pixels) - EVEN_PIXELS) / DOUBLING_PIXELS, 0, MOST_DOUBLINGS);
  return pixels * 2 ** doublings;
}

function rangeText(low: number, high: number): string {
  return high < Infinity ? `a number from ${tidy(low)} to ${tidy(high)}` : `${tidy(low)} or more`;
}

/** Drag it sideways, with Shift for finer steps, or click and type. */
export function NumberField(props: NumberProps) {
  const { label, letter, value, onChange, unit, range = [-Infinity, Infinity], isWhole = false } = props;
  const [suffix, factor] = shownUnit(unit);
  const [low, high] = range.map((end) => end * factor);
  const isBar = high - low <= WIDEST_BAR;
  const isSet = value !== undefined;
  const shown = isWhole ? (value ?? 0) : tidy((value ?? 0) * factor, 5);
  const perPixel = factor === DEGREES ? 1 : Math.max(stepPerPixel(shown, high - low), isWhole ? 0.1 : 0);

  const give = (number: number): unknown => onChange(clamp(isWhole ? Math.round(number) : number, low, high) / factor);
  const nudge = (amount: number): unknown => give(Number((shown + amount).toFixed(6)));
  const read = (text: string): void => {
    const number = Number(text.trim() || NaN);
    if (!Number.isFinite(number)) complain(`${label} is "${text}"; use a number such as 0.5`);
    else if (number < low || number > high) complain(`${label} is ${text}; use ${rangeText(low, high)}`);
    else give(number);
  };
  const byKeyboard = (event: KeyboardEvent): void => {
    const [, up = 0] = arrowOf(event) ?? [];
    if (up === 0) return;
    event.preventDefault();
    const step = Math.max(perPixel * 2, isWhole ? 1 : 0);
    nudge(up * step * (event.shiftKey ? SHIFT_FACTOR : 1));
  };
  const byPointer = (press: PointerEvent<HTMLElement>): void => {
    const input = press.currentTarget.querySelector('input')!;
    if (document.activeElement === input) return;
    press.preventDefault();
    (document.activeElement as HTMLElement | null)?.blur();
    const beginTyping = (): void => {
      input.focus();
      input.select();
    };
    const follow = ({ dx, event }: Move): void => {
      const isEven = isBar || factor === DEGREES || Math.abs(dx) <= EVEN_PIXELS;
      if (event.shiftKey) nudge((Math.round(dx) * perPixel) / SHIFT_FACTOR);
      else if (isEven) nudge(Math.round(dx) * perPixel);
      else give(tidy(shown + hastened(dx) * perPixel, HASTY_DIGITS));
    };
    drag(press, follow, beginTyping);
  };

  const filled = isSet && isBar ? (shown - low) / (high - low) : 0;
  return (
    <span className="number" style={{ backgroundSize: `${filled * 100}% 100%` }} onPointerDown={byPointer}>
      {letter && <b data-letter={letter}>{letter}</b>}
      <TextField
        label={label}
        role="spinbutton"
        inputMode="decimal"
        placeholder="auto"
        aria-valuenow={isSet ? shown : undefined}
        aria-valuemin={Number.isFinite(low) ? low : undefined}
        aria-valuemax={Number.isFinite(high) ? high : undefined}
        value={isSet ? String(shown) : ''}
        onChange={read}
        onKeyDown={byKeyboard}
      />
      {suffix && !letter && <i>{suffix}</i>}
    </span>
  );
}
