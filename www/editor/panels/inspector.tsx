import { ChevronRight } from 'lucide-react';
import { type ReactNode, type SyntheticEvent, useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { Field } from '../controls/field';
import { Fields } from '../controls/fields';
import { type Doc, type Emitter, emitterIndexIn } from '../model/document';
import { nameOf } from '../model/emitters';
import { type Json, type Path, getAt } from '../model/json';
import { PREVIEW, type SceneryList, sceneryKind } from '../model/preview';
import { EMITTER, type Schema, formsOf, hintsOf, keysOf, labelOf } from '../model/schema';
import { Signal, useSignal } from '../model/signal';
import { peakOf } from '../model/values';
import { time } from '../view/viewport';
import { Behaviors } from './behaviors';
import { Declarations } from './parameters';

const FIRST_OPEN = ['emission', 'birth', 'behaviors'];
const GROUPS = hintsOf(EMITTER).groups!;
/** The groups whose curves run over the emitter's loop. The others run over a particle's life. */
const OVER_THE_LOOP = ['emission', 'birth'];
/** Keys outside every group have a section to themselves, or share the last. */
const OWN_SECTIONS = ['behaviors', 'parameters'];
const UNGROUPED = keysOf(EMITTER).filter(
  (key) => !OWN_SECTIONS.includes(key) && !GROUPS.some(({ keys }) => keys.includes(key)),
);

const help = new Signal('');

function Help() {
  return (
    <p className="help">
      {useSignal(help) || 'Point at a setting to read about it. Drag a number, or click it and type.'}
    </p>
  );
}

/** Tells the curves where their playheads are, without rendering them again. */
function usePhases(emitter: Emitter | undefined) {
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const update = (): void => {
      const since = Math.max(0, time.value - peakOf(emitter?.startDelay));
      const phase = (period: number): string => `${((since / period) % 1 || 0) * 100}%`;
      for (const playhead of root.current?.querySelectorAll<HTMLElement>('.phase') ?? []) {
        playhead.style.left = phase(
          playhead.closest('.over-loop') ? Number(emitter?.duration) : peakOf(emitter?.startLife),
        );
      }
    };
    update();
    return time.subscribe(update);
  });
  return root;
}

function mentions(key: string, schema: Schema, words: string): boolean {
  const inner = formsOf(schema).flatMap((form) => (hintsOf(schema).control ? [] : keysOf(form)));
  return [key, ...(formsOf(schema).length > 1 && key !== 'shape' ? [] : inner)].some((name) =>
    `${labelOf(name)} ${name}`.toLowerCase().includes(words),
  );
}

function EmitterSections({ doc, index }: { doc: Doc; index: number }) {
  const [open, setOpen] = useState(FIRST_OPEN);
  const [filter, setFilter] = useState('');
  const emitter = doc.emitters[index];
  const path = ['emitters', index];
  const words = filter.trim().toLowerCase();
  const fields = (all: string[]): ReactNode => {
    const keys = all.filter((key) => !words || mentions(key, EMITTER.properties![key], words));
    return (
      keys.length > 0 && (
        <Fields key={index} form={EMITTER} keys={keys} path={path} value={emitter} isFlat={words !== ''} />
      )
    );
  };
  const sections: [name: string, content: ReactNode][] = GROUPS.map(({ name, keys }) => [name, fields(keys)]);
  const hasBehavior = !words || emitter.behaviors.some(({ type }) => labelOf(type).toLowerCase().includes(words));
  sections.splice(GROUPS.findIndex(({ name }) => name === 'birth') + 1, 0, [
    'behaviors',
    hasBehavior && <Behaviors key={index} index={index} behaviors={emitter.behaviors} />,
  ]);
  sections.push(
    ['parameters', 'parameters'.includes(words) && <Declarations doc={doc} index={index} />],
    ['other', fields(UNGROUPED)],
  );
  const shown = sections.filter(([, content]) => content);
  const titleOf = (name: string): string => labelOf(name).replace('Behaviors', 'Behaviours');
  const jumpTo = (name: string): void => {
    flushSync(() => setOpen([...open, name]));
    document.getElementById(`section-${name}`)?.scrollIntoView();
  };
  return (
    <>
      <div className="inspector-head">
        <div className="line">
          <h2>{nameOf(emitter, index)}</h2>
          <input
            type="search"
            aria-label="Find a setting"
            placeholder="Find a setting"
            value={filter}
            onChange={({ target }) => setFilter(target.value)}
          />
        </div>
        <nav aria-label="Sections">
          {shown.map(([name]) => (
            <button key={name} aria-label={`Go to ${titleOf(name)}`} onClick={() => jumpTo(name)}>
              {titleOf(name)}
            </button>
          ))}
        </nav>
      </div>
      <div className="scroll">
        {shown.map(([name, content]) => {
          const isOpen = open.includes(name) || words !== '';
          return (
            <section
              key={name}
              id={`section-${name}`}
              className={OVER_THE_LOOP.includes(name) ? 'over-loop' : undefined}
            >
              <h3>
                <button
                  aria-expanded={isOpen}
                  onClick={() => setOpen(isOpen ? open.filter((other) => other !== name) : [...open, name])}
                >
                  <ChevronRight size={12} />
                  {titleOf(name)}
                </button>
              </h3>
              {isOpen && <div className="rows">{content}</div>}
            </section>
          );
        })}
      </div>
    </>
  );
}

function SceneSections({ doc, path }: { doc: Doc; path: Path }) {
  const list = path[1] as SceneryList | undefined;
  const noun = list && labelOf(list.slice(0, -1));
  return (
    <>
      <div className="inspector-head">
        <h2>{noun ?? 'Scene'}</h2>
        <p className="muted">
          {list
            ? `It acts on emitters that have the behaviour ${list === 'fields' ? 'Apply fields' : 'Apply collision'}. `
            : ''}
          It is saved with the effect, for the preview. Games do not read it.
        </p>
      </div>
      <div className="scroll rows">
        {list ? (
          <Field schema={sceneryKind(list)} path={path} value={getAt(doc, path)} label={noun!} action={<span />} />
        ) : (
          <Fields form={PREVIEW} path={path} value={doc.preview as unknown as Json} />
        )}
      </div>
    </>
  );
}

export function Inspector({ doc, selected }: { doc: Doc; selected: Path }) {
  const index = emitterIndexIn(selected);
  const root = usePhases(index === undefined ? undefined : doc.emitters[index]);
  const explain = ({ target }: SyntheticEvent): void => {
    help.value = (target as Element).closest<HTMLElement>('[data-help]')?.dataset.help ?? help.value;
  };
  return (
    <div ref={root} className="inspector" onPointerOver={explain} onFocus={explain}>
      {index === undefined ? <SceneSections doc={doc} path={selected} /> : <EmitterSections doc={doc} index={index} />}
      <Help />
    </div>
  );
}
