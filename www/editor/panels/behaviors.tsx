// An emitter's stack of behaviours.
import { ChevronRight, ClipboardPaste, Ellipsis, GripVertical, Plus } from 'lucide-react';
import { type PointerEvent, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { IconButton } from '../controls/icon-button';
import { Menu, type MenuItem } from '../controls/menu';
import { arrowOf, drag } from '../controls/drag';
import { Fields } from '../controls/fields';
import { BEHAVIOR_FAMILIES, STORABLE_BEHAVIORS, familyOf, modeNeededFor, newBehavior } from '../model/behaviors';
import type { Behavior, Doc } from '../model/document';
import { addSubEmitter } from '../model/emitters';
import { type Json, type Path, clamp } from '../model/json';
import { BEHAVIOR, formOf, labelOf, linkKeysOf, meaningOf, typeOf } from '../model/schema';
import { currentDoc, edit, say, setValue } from '../model/session';
import { Signal, useSignal } from '../model/signal';

const copied = new Signal<Behavior | undefined>(undefined);

function Card({ path, behaviors, place }: { path: Path; behaviors: Behavior[]; place: number }) {
  const [isOpen, setOpen] = useState(true);
  const behavior = behaviors[place];
  const form = formOf(BEHAVIOR, behavior);
  const name = labelOf(behavior.type);
  const write = (next: Behavior[]): unknown => setValue(path, next);
  const moveTo = (to: number): unknown =>
    write(behaviors.toSpliced(place, 1).toSpliced(clamp(to, 0, behaviors.length), 0, behavior));
  const links: Json = Object.fromEntries(linkKeysOf(behavior).map((key) => [key, behavior[key]]));
  const items = (): MenuItem[] => [
    { label: 'Move up', action: () => moveTo(place - 1) },
    { label: 'Move down', action: () => moveTo(place + 1) },
    { label: 'Duplicate', action: () => write(behaviors.toSpliced(place, 0, behavior)) },
    { label: 'Copy', action: () => (copied.value = behavior) },
    { label: 'Reset', action: () => write(behaviors.with(place, { ...newBehavior(form), ...links })) },
    { label: 'Remove', action: () => write(behaviors.toSpliced(place, 1)) },
  ];
  const reorder = (press: PointerEvent): void => {
    const cards = [...press.currentTarget.closest('ol')!.children].map((card) => card.getBoundingClientRect());
    const others = cards.filter((_, at) => at !== place);
    drag(press, ({ event }) => moveTo(others.filter(({ top, height }) => top + height / 2 < event.clientY).length));
  };
  return (
    <li
      className="card"
      aria-label={name}
      data-off={behavior.$off}
      data-timeless={!behavior.type.endsWith('Life') || undefined}
    >
      <header title={meaningOf(form)}>
        <button
          className="icon handle"
          aria-label={`Reorder ${name}`}
          onPointerDown={reorder}
          onKeyDown={(event) => arrowOf(event) && moveTo(place - arrowOf(event)![1])}
        >
          <GripVertical size={13} />
        </button>
        <input
          type="checkbox"
          aria-label={`${name} on`}
          checked={!behavior.$off}
          onChange={() => setValue([...path, place, '$off'], !behavior.$off || undefined)}
        />
        <button className="title" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {name}
          <ChevronRight size={12} />
        </button>
        <Menu label={`${name} actions`} className="icon" items={items}>
          <Ellipsis size={14} />
        </Menu>
      </header>
      {isOpen && <Fields form={form} path={[...path, place]} value={behavior} owner={name} />}
    </li>
  );
}

export function Behaviors({ index, behaviors }: { index: number; behaviors: Behavior[] }) {
  const path = ['emitters', index, 'behaviors'];
  const cards = useRef<HTMLOListElement>(null);
  const push = (behavior: Behavior): void => {
    const lacksTarget = linkKeysOf(behavior).some((key) => !(key in behavior));
    if (lacksTarget) return void edit((doc) => addSubEmitter(doc, index));
    const renderMode = modeNeededFor(behavior, currentDoc().emitters[index]);
    const switchMode = renderMode ? (doc: Doc) => (doc.emitters[index].renderMode = renderMode) : undefined;
    const isAdded = setValue(path, [...behaviors, behavior], switchMode);
    if (isAdded && renderMode)
      say(`${labelOf(behavior.type)} needs the render mode ${labelOf(renderMode)}, so that is now set.`);
  };
  const add = (behavior: Behavior): void => {
    flushSync(() => push(behavior));
    cards.current?.lastElementChild?.scrollIntoView({ block: 'nearest' });
  };
  const items = (): MenuItem[] => {
    const all = STORABLE_BEHAVIORS.map((form) => ({
      label: labelOf(typeOf(form)!),
      hint: meaningOf(form),
      group: familyOf(typeOf(form)!),
      action: () => add(newBehavior(form)),
    }));
    return BEHAVIOR_FAMILIES.flatMap((family) => all.filter(({ group }) => group === family));
  };
  const pasted = useSignal(copied);
  return (
    <>
      <ol ref={cards}>
        {behaviors.map((_, place) => (
          <Card key={place} path={path} behaviors={behaviors} place={place} />
        ))}
      </ol>
      <div className="line additions">
        <Menu label="Add behaviour" className="wide" layout="columns" items={items}>
          <Plus size={14} /> Add behaviour
        </Menu>
        {pasted && (
          <IconButton icon={ClipboardPaste} label={`Paste ${labelOf(pasted.type)}`} onClick={() => add(pasted)} />
        )}
      </div>
    </>
  );
}
