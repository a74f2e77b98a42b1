import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { clamp } from '../model/json';
import { complain } from '../model/session';
import { arrowOf } from './drag';
import { Thumbnail } from './thumbnail';

export interface MenuItem {
  label: string;
  hint?: string;
  picture?: string | (() => string);
  action(): unknown;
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
