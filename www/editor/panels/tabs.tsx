import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { arrowOf } from '../controls/drag';

function moveFocus(event: KeyboardEvent): void {
  const [right = 0] = arrowOf(event) ?? [];
  const tabs = [...event.currentTarget.querySelectorAll('button')];
  const place = tabs.indexOf(event.target as HTMLButtonElement);
  if (right !== 0) tabs.at((place + right) % tabs.length)!.focus();
}

export function Tabs({ label, panels, first }: { label: string; panels: Record<string, ReactNode>; first?: string }) {
  const names = Object.keys(panels);
  const [chosen, choose] = useState(first ?? names[0]);
  return (
    <>
      <div role="tablist" aria-label={label} onKeyDown={moveFocus}>
        {names.map((name) => (
          <button
            key={name}
            role="tab"
            aria-selected={name === chosen}
            tabIndex={name === chosen ? 0 : -1}
            onClick={() => choose(name)}
            onFocus={() => choose(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div role="tabpanel" aria-label={chosen}>
        {panels[chosen]}
      </div>
    </>
  );
}
