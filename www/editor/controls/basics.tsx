// Buttons, menus, and the fields for numbers and text.
import type { LucideIcon } from 'lucide-react';
import { type ComponentProps, type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { clamp, tidy } from '../model/json';
import { complain } from '../model/session';
import { arrowOf, drag } from './drag';

interface IconButtonProps extends ComponentProps<'button'> {
  icon: LucideIcon;
  label: string;
  shortcut?: string;
  showsLabel?: boolean;
}

export function IconButton({ icon: Icon, label, shortcut, showsLabel, ...rest }: IconButtonProps) {
  return (
    <button
      className={showsLabel ? '' : 'icon'}
      aria-label={label}
      title={shortcut ? `${label} (${shortcut})` : label}
      {...rest}
    >
      <Icon size={14} aria-hidden />
      {showsLabel && label}
    </button>
  );
}

export interface MenuItem {
  label: string;
  hint?: string;
  picture?: string | (() => string);
  action(): unknown;
}

let painting = Promise.resolve();

/** A picture that has to be painted waits its turn, so that a page of them does not hold up the editor. */
export function Thumbnail({ picture }: { picture: string | (() => string) }) {
  const paint = (image: HTMLImageElement | null): void => {
    if (!image || image.src || typeof picture === 'string') return;
    painting = painting.then(async () => {
      await new Promise((resume) => setTimeout(resume));
      if (image.isConnected) image.src ||= picture();
    });
  };
  return <img ref={paint} src={typeof picture === 'string' ? picture : undefined} alt="" draggable={false} />;
}

const MENU_MARGIN = 6;

/** `items` is called only when it opens. */
export function Menu(props: {
  label: string;
  items: () => MenuItem[];
  children: ReactNode;
  className?: string;
  isGrid?: boolean;
}) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const [items, setItems] = useState<MenuItem[]>();
  useEffect(() => {
    if (!items) return;
    const { left, bottom } = button.current!.getBoundingClientRect();
    const { style, offsetWidth, offsetHeight } = list.current!;
    style.left = `${clamp(left, MENU_MARGIN, innerWidth - offsetWidth - MENU_MARGIN)}px`;
    style.top = `${clamp(bottom + 2, MENU_MARGIN, innerHeight - offsetHeight - MENU_MARGIN)}px`;
    list.current!.querySelector('button')?.focus({ preventScroll: true });
  }, [items]);
  const moveFocus = (event: KeyboardEvent): void => {
    const [x, y] = arrowOf(event) ?? [0, 0];
    if (x === y) return;
    event.preventDefault();
    const next = (event.target as Element)[x > y ? 'nextElementSibling' : 'previousElementSibling'];
    (next as HTMLElement | null)?.focus();
  };
  return (
    <>
      <button
        ref={button}
        className={props.className}
        popoverTarget={id}
        aria-haspopup="menu"
        aria-label={props.label}
        title={props.label}
      >
        {props.children}
      </button>
      <div
        ref={list}
        id={id}
        popover="auto"
        role="menu"
        aria-label={props.label}
        className={props.isGrid ? 'menu tiles' : 'menu'}
        onToggle={({ newState }) => setItems(newState === 'open' ? props.items() : undefined)}
        onKeyDown={moveFocus}
      >
        {items?.map(({ label, hint, picture, action }, place) => (
          <button
            key={place}
            role="menuitem"
            aria-label={label}
            title={hint}
            onClick={() => {
              list.current!.hidePopover();
              Promise.resolve().then(action).catch(complain);
            }}
          >
            {picture && <Thumbnail picture={picture} />}
            <span>{label}</span>
            {hint && <small>{hint}</small>}
          </button>
        ))}
      </div>
    </>
  );
}

interface TextProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  label: string;
  value: string;
  onChange(text: string): unknown;
}

/** What is typed counts on Enter or on leaving the field, and Escape takes it back. */
export function TextField({ label, value, onChange, onKeyDown, onBlur, ...rest }: TextProps) {
  const [typed, setTyped] = useState<string>();
  const finish = (): void => {
    setTyped(undefined);
    if (typed !== undefined && typed !== value) onChange(typed);
  };
  return (
    <input
      aria-label={label}
      spellCheck={false}
      autoComplete="off"
      data-typing={typed !== undefined || undefined}
      value={typed ?? value}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={(event) => {
        finish();
        onBlur?.(event);
      }}
      onKeyDown={(event) => {
        if (event.key === 'Enter') finish();
        if (event.key === 'Escape') setTyped(undefined);
        onKeyDown?.(event);
      }}
      {...rest}
    />
  );
}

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

/** Drag it sideways, with Shift for finer steps, or click and type. */
export function NumberField({
  label,
  letter,
  value,
  onChange,
  unit,
  range = [-Infinity, Infinity],
  isWhole,
}: NumberProps) {
  const [suffix, factor] = shownUnit(unit);
  const [low, high] = range.map((end) => end * factor);
  const shown = isWhole ? (value ?? 0) : tidy((value ?? 0) * factor, 5);
  const span =
    high - low <= 10 ? (high - low) / 200 : 10 ** Math.floor(Math.log10(Math.max(Math.abs(shown), 0.5))) / 20;
  const perPixel = factor !== 1 ? 1 : isWhole ? Math.max(span, 0.1) : span;
  const give = (number: number): unknown => onChange(clamp(isWhole ? Math.round(number) : number, low, high) / factor);
  const nudge = (amount: number): unknown => give(Number((shown + amount).toFixed(6)));
  const read = (text: string): void => {
    const number = Number(text.trim() || NaN);
    if (!Number.isFinite(number)) complain(`${label} is "${text}"; use a number such as 0.5`);
    else if (number < low || number > high)
      complain(
        `${label} is ${text}; use ${high < Infinity ? `a number from ${tidy(low)} to ${tidy(high)}` : `${tidy(low)} or more`}`,
      );
    else give(number);
  };
  const fill = high - low <= 10 && value !== undefined ? `${((shown - low) / (high - low)) * 100}%` : '0';
  return (
    <span className="number" style={{ backgroundSize: `${fill} 100%` }}>
      {letter && <b data-letter={letter}>{letter}</b>}
      <TextField
        label={label}
        role="spinbutton"
        inputMode="decimal"
        placeholder="auto"
        aria-valuenow={value === undefined ? undefined : shown}
        aria-valuemin={Number.isFinite(low) ? low : undefined}
        aria-valuemax={Number.isFinite(high) ? high : undefined}
        value={value === undefined ? '' : String(shown)}
        onChange={read}
        onKeyDown={(event) => {
          const [, up = 0] = arrowOf(event) ?? [];
          if (up === 0) return;
          event.preventDefault();
          nudge(up * Math.max(perPixel * 2, Number(isWhole ?? 0)) * (event.shiftKey ? 10 : 1));
        }}
        onPointerDown={(event) => {
          const input = event.currentTarget;
          if (document.activeElement === input) return;
          event.preventDefault();
          (document.activeElement as HTMLElement | null)?.blur();
          const type = (): void => {
            input.focus();
            input.select();
          };
          drag(event, ({ dx, event: { shiftKey } }) => nudge(Math.round(dx) * perPixel * (shiftKey ? 0.1 : 1)), type);
        }}
      />
      {suffix && !letter && <i>{suffix}</i>}
    </span>
  );
}
