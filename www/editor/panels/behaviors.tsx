// An emitter's stack of behaviours.
import { ChevronRight, Ellipsis, GripVertical, Plus } from 'lucide-react';
import { type PointerEvent, useState } from 'react';
import { Menu, type MenuItem } from '../controls/menu';
import { arrowOf, drag } from '../controls/drag';
import { Fields } from '../controls/fields';
import { STORABLE_BEHAVIORS, modeNeededFor, newBehavior } from '../model/behaviors';
import type { Behavior, Doc } from '../model/document';
import { addSubEmitter } from '../model/emitters';
import { type Json, type Path, clamp } from '../model/json';
import { BEHAVIOR, formOf, labelOf, linkKeysOf, typeOf } from '../model/schema';
import { currentDoc, edit, say, setValue } from '../model/session';

let copied: Behavior | undefined;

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
    { label: 'Copy', action: () => (copied = behavior) },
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
      <header title={form.description?.replaceAll('`', '')}>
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
  const add = (behavior: Behavior): void => {
    const lacksTarget = linkKeysOf(behavior).some((key) => !(key in behavior));
    if (lacksTarget) return void edit((doc) => addSubEmitter(doc, index));
    const renderMode = modeNeededFor(behavior, currentDoc().emitters[index]);
    const switchMode = renderMode ? (doc: Doc) => (doc.emitters[index].renderMode = renderMode) : undefined;
    const isAdded = setValue(path, [...behaviors, behavior], switchMode);
    if (isAdded && renderMode)
      say(`${labelOf(behavior.type)} needs the render mode ${labelOf(renderMode)}, so that is now set.`);
  };
  const items = (): MenuItem[] => [
    ...(copied ? [{ label: `Paste ${labelOf(copied.type)}`, action: () => add(copied!) }] : []),
    ...STORABLE_BEHAVIORS.map((form) => ({
      label: labelOf(typeOf(form)!),
      hint: form.description?.replaceAll('`', ''),
      action: () => add(newBehavior(form)),
    })),
  ];
  return (
    <>
      <ol>
        {behaviors.map((_, place) => (
          <Card key={place} path={path} behaviors={behaviors} place={place} />
        ))}
      </ol>
      <Menu label="Add behaviour" className="wide" items={items}>
        <Plus size={14} /> Add behaviour
      </Menu>
    </>
  );
}
