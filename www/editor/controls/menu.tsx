import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { clamp } from '../model/json';
import { complain } from '../model/session';
import { arrowOf } from './drag';
import { Thumbnail } from './thumbnail';

/** In pixels: from the window's edges, and from the button. */
const MARGIN = 6;
const GAP = 2;

export interface MenuItem {
  label: string;
  hint?: string;
  /** The heading of its column, in a menu of columns. */
  group?: string;
  picture?: string | (() => string);
  action(): unknown;
}

interface Props {
  label: string;
  /** Called only when it opens. */
  items(): MenuItem[];
  /** What the button shows. */
  children: ReactNode;
  className?: string;
  layout?: 'list' | 'tiles' | 'columns';
}

function placeUnder(button: HTMLElement, { style, offsetWidth, offsetHeight }: HTMLElement): void {
  const { left, bottom } = button.getBoundingClientRect();
  style.left = `${clamp(left, MARGIN, innerWidth - offsetWidth - MARGIN)}px`;
  style.top = `${clamp(bottom + GAP, MARGIN, innerHeight - offsetHeight - MARGIN)}px`;
}

function moveFocus(event: KeyboardEvent): void {
  const arrow = arrowOf(event);
  if (!arrow) return;
  event.preventDefault();
  const [right, up] = arrow;
  const buttons = [...event.currentTarget.querySelectorAll('button')];
  const place = buttons.indexOf(event.target as HTMLButtonElement);
  buttons[place + right - up]?.focus();
}

export function Menu({ label, items, children, className, layout = 'list' }: Props) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const popover = useRef<HTMLDivElement>(null);
  const [shown, setShown] = useState<MenuItem[]>();
  const [hint, setHint] = useState<string>();
  useEffect(() => {
    if (!shown) return;
    placeUnder(button.current!, popover.current!);
    popover.current!.querySelector('button')?.focus({ preventScroll: true });
  }, [shown]);

  const choose = ({ action }: MenuItem): void => {
    popover.current!.hidePopover();
    Promise.resolve().then(action).catch(complain);
  };
  const entry = (item: MenuItem, place: number): ReactNode => (
    <button
      key={place}
      role="menuitem"
      aria-label={item.label}
      aria-description={item.hint}
      onClick={() => choose(item)}
      onFocus={() => setHint(item.hint)}
      onPointerEnter={() => setHint(item.hint)}
    >
      {item.picture && <Thumbnail picture={item.picture} />}
      <span>{item.label}</span>
    </button>
  );
  const columns = (all: MenuItem[]): ReactNode => (
    <>
      {[...new Set(all.map(({ group }) => group))].map((group) => (
        <div key={group} role="group" aria-label={group}>
          <h3 aria-hidden>{group}</h3>
          {all.filter((item) => item.group === group).map(entry)}
        </div>
      ))}
      <p aria-hidden>{hint}</p>
    </>
  );
  return (
    <>
      <button
        ref={button}
        className={className}
        popoverTarget={id}
        aria-haspopup="menu"
        aria-label={label}
        title={label}
      >
        {children}
      </button>
      <div
        ref={popover}
        id={id}
        popover="auto"
        role="menu"
        aria-label={label}
        className={`menu ${layout}`}
        onToggle={({ newState }) => setShown(newState === 'open' ? items() : undefined)}
        onKeyDown={moveFocus}
      >
        {shown && (layout === 'columns' ? columns(shown) : shown.map(entry))}
      </div>
    </>
  );
}
