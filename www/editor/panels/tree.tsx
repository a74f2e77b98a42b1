// The emitters, each under the one that starts it, and the things of the preview scene.
import { ArrowDown, ArrowUp, Copy, Eye, EyeOff, Headphones, Pencil, Plus, Trash2 } from 'lucide-react';
import { type KeyboardEvent, useState } from 'react';
import { IconButton } from '../controls/icon-button';
import { Menu, type MenuItem } from '../controls/menu';
import { TextField } from '../controls/text-field';
import { arrowOf } from '../controls/drag';
import { type Doc, isHeard } from '../model/document';
import { firstScenery } from '../model/first-values';
import type { Path } from '../model/json';
import { SCENERY_LISTS, sceneryKind } from '../model/preview';
import { formsOf, labelOf, meaningOf, typeOf } from '../model/schema';
import { emitterAt, selection, setValue } from '../model/session';
import {
  addNewEmitter,
  addNewSubEmitter,
  addToScene,
  duplicateSelected,
  moveSelected,
  removeSelected,
} from './commands';
import { itemsOf } from './tree-items';

const additions = (): MenuItem[] => [
  { label: 'Emitter', group: 'Emitters', hint: 'Another source of particles.', action: addNewEmitter },
  {
    label: 'Sub-emitter',
    group: 'Emitters',
    hint: "Starts where the selected emitter's particles die.",
    action: addNewSubEmitter,
  },
  ...SCENERY_LISTS.flatMap((list) =>
    formsOf(sceneryKind(list)).map((form) => {
      return {
        label: `${labelOf(typeOf(form)!)} ${list.slice(0, -1)}`,
        group: labelOf(list),
        hint: meaningOf(form),
        action: () => addToScene(list, firstScenery(form)),
      };
    }),
  ),
];

export function Tree({ doc, selected }: { doc: Doc; selected: Path }) {
  const [isRenaming, setRenaming] = useState(false);
  const items = itemsOf(doc);
  const isEmitter = selected[0] === 'emitters';
  const byKeyboard = (event: KeyboardEvent, place: number): void => {
    if (event.target !== event.currentTarget) return;
    const [, up = 0] = arrowOf(event) ?? [];
    const to = { Home: 0, End: items.length - 1 }[event.key] ?? place - up;
    if (event.key === 'F2' || event.key === 'Enter') setRenaming(isEmitter);
    else if (event.altKey && up) moveSelected(-up);
    else if (to !== place) (event.currentTarget.parentElement!.children[to] as HTMLElement | undefined)?.focus();
    else return;
    event.preventDefault();
  };
  return (
    <div className="outline">
      <div className="line tools">
        <Menu label="Add" layout="columns" items={additions}>
          <Plus size={14} /> Add
        </Menu>
        <span className="gap" />
        <IconButton
          icon={ArrowUp}
          label="Move up"
          shortcut="Alt+↑"
          disabled={!isEmitter}
          onClick={() => moveSelected(-1)}
        />
        <IconButton
          icon={ArrowDown}
          label="Move down"
          shortcut="Alt+↓"
          disabled={!isEmitter}
          onClick={() => moveSelected(1)}
        />
        <IconButton
          icon={Pencil}
          label="Rename"
          shortcut="F2"
          disabled={!isEmitter}
          onClick={() => setRenaming(true)}
        />
        <IconButton
          icon={Copy}
          label="Duplicate"
          shortcut="Ctrl+D"
          disabled={selected.length < 2}
          onClick={duplicateSelected}
        />
        <IconButton
          icon={Trash2}
          label="Delete"
          shortcut="Del"
          disabled={selected.length < 2}
          onClick={removeSelected}
        />
      </div>
      <ul role="tree" aria-label="Emitters and scene" className="scroll">
        {items.map(({ path, name, level, icon: Icon, remark }, place) => {
          const isSelected = path.join() === selected.join();
          const emitter = emitterAt(path);
          const toggle = (mark: '$muted' | '$solo'): unknown => setValue([...path, mark], !emitter![mark] || undefined);
          return (
            <li
              key={path.join()}
              role="treeitem"
              aria-label={name}
              aria-level={level}
              aria-selected={isSelected}
              tabIndex={isSelected ? 0 : -1}
              className={path.length === 1 ? 'scene' : emitter && !isHeard(doc, emitter) ? 'silent' : undefined}
              style={{ paddingLeft: level * 12 - 2 }}
              onFocus={({ target, currentTarget }) =>
                target === currentTarget && !isSelected && (selection.value = path)
              }
              onKeyDown={(event) => byKeyboard(event, place)}
            >
              <Icon size={13} aria-hidden />
              {isSelected && isRenaming && emitter ? (
                <TextField
                  label="Emitter name"
                  autoFocus
                  value={name}
                  onChange={(text) => setValue([...path, 'name'], text)}
                  onFocus={({ target }) => target.select()}
                  onBlur={() => setRenaming(false)}
                  onKeyDown={({ key, currentTarget: { parentElement } }) =>
                    ['Enter', 'Escape'].includes(key) && setTimeout(() => parentElement!.focus())
                  }
                />
              ) : (
                <span className="name" onDoubleClick={() => setRenaming(emitter !== undefined)}>
                  {name} <small>{remark}</small>
                </span>
              )}
              {emitter && (
                <>
                  <IconButton
                    icon={Headphones}
                    label={`Solo ${name}`}
                    tabIndex={isSelected ? 0 : -1}
                    aria-pressed={Boolean(emitter.$solo)}
                    onClick={() => toggle('$solo')}
                  />
                  <IconButton
                    icon={emitter.$muted ? EyeOff : Eye}
                    label={`Mute ${name}`}
                    tabIndex={isSelected ? 0 : -1}
                    aria-pressed={Boolean(emitter.$muted)}
                    onClick={() => toggle('$muted')}
                  />
                </>
              )}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
