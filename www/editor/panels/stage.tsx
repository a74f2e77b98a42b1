// The picture, and what lies over it.
import { Maximize, MousePointer2, Move, Rotate3d, Scaling, Sun, X } from 'lucide-react';
import { useState } from 'react';
import { formatCount } from '../../dom';
import { IconButton } from '../controls/icon-button';
import type { Doc } from '../model/document';
import { PREVIEW } from '../model/preview';
import { message, setValue } from '../model/session';
import { useSignal } from '../model/signal';
import { tool } from '../view/handles';
import { type Viewport, figures } from '../view/viewport';
import { ParameterSliders } from './parameters';

export const TOOLS = [
  { mode: 'none', icon: MousePointer2, label: 'No handles', key: 'Q' },
  { mode: 'translate', icon: Move, label: 'Move tool', key: 'W' },
  { mode: 'rotate', icon: Rotate3d, label: 'Rotate tool', key: 'E' },
  { mode: 'scale', icon: Scaling, label: 'Scale tool', key: 'R' },
] as const;

function Figures() {
  const { particles, milliseconds, drawCalls, reason } = useSignal(figures);
  const shown = { particles: formatCount(particles), 'ms a step': milliseconds.toFixed(2), 'draw calls': drawCalls };
  return (
    <>
      <dl className="figures">
        {Object.entries(shown).map(([name, figure]) => (
          <div key={name}>
            <dt>{String(figure) === '1' ? name.replace(/s$/, '') : name}</dt>
            <dd aria-label={name}>{figure}</dd>
          </div>
        ))}
      </dl>
      {reason && <p className="reason">{reason}</p>}
    </>
  );
}

function Message() {
  const shown = useSignal(message);
  return (
    <div role={shown?.isError ? 'alert' : 'status'} className="message" hidden={!shown}>
      <span>{shown?.text}</span>
      <IconButton icon={X} label="Dismiss" onClick={() => (message.value = undefined)} />
    </div>
  );
}

/** Switches back to the strength that it had. */
function BloomSwitch({ bloom }: { bloom: number }) {
  const [strength, setStrength] = useState(PREVIEW.properties!.bloom.default);
  const toggle = (): void => {
    if (bloom > 0) setStrength(bloom);
    setValue(['preview', 'bloom'], bloom > 0 ? 0 : strength);
  };
  return (
    <IconButton
      icon={Sun}
      label="Bloom"
      title="Bloom. Switch it off to see the effect as a game without post-processing does."
      aria-pressed={bloom > 0}
      onClick={toggle}
    />
  );
}

export function Stage({ doc, viewport }: { doc: Doc; viewport: Viewport }) {
  const chosen = useSignal(tool);
  const adoptPicture = (host: HTMLElement | null): void => {
    if (viewport.element.parentElement !== host) host?.prepend(viewport.element);
  };
  return (
    <section className="stage" ref={adoptPicture}>
      <div role="toolbar" aria-label="Viewport tools" className="line">
        {TOOLS.map(({ mode, icon, label, key }) => (
          <IconButton
            key={mode}
            icon={icon}
            label={label}
            shortcut={key}
            aria-pressed={chosen === mode}
            onClick={() => (tool.value = mode)}
          />
        ))}
        <IconButton icon={Maximize} label="Frame the effect" shortcut="F" onClick={() => viewport.frame()} />
        <BloomSwitch bloom={doc.preview.bloom} />
      </div>
      <Figures />
      <ParameterSliders doc={doc} />
      <Message />
    </section>
  );
}
