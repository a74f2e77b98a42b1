// What the whole page listens to: gestures, shortcuts and dropped files.
import { droppedFiles } from './files/given-files';
import { chooseEffect, openFiles } from './files/opening';
import { save } from './files/saving';
import { beginGesture, complain, endGesture, redo, undo } from './model/session';
import { duplicateSelected, removeSelected } from './panels/commands';
import { TOOLS } from './panels/stage';
import { tool } from './view/handles';
import { type Viewport, paused } from './view/viewport';

/** All that happens between a press and its release is one step of the history. */
function watchGestures(): void {
  let isPressed = false;
  const press = (isDown: boolean) => (): void => {
    isPressed = isDown;
    if (isDown) beginGesture();
    else endGesture();
  };
  addEventListener('pointerdown', press(true), true);
  for (const type of ['pointerup', 'pointercancel']) addEventListener(type, press(false));
  // A press elsewhere ends the typing in a field, which is a step of its own.
  addEventListener('focusout', ({ target }) => {
    if ((target as Element).matches?.('input:not([type=range]), .cm-content')) press(isPressed)();
  });
}

/** As the tables of shortcuts spell it, such as `ctrl+shift+z`. */
function shortcutOf({ ctrlKey, metaKey, shiftKey, key }: KeyboardEvent): string {
  const name = key.toLowerCase();
  if (!ctrlKey && !metaKey) return name;
  return shiftKey ? `ctrl+shift+${name}` : `ctrl+${name}`;
}

/** Whether the focused element has a use of its own for a plain key. */
function keepsKey(target: Element, name: string): boolean {
  if (target.matches('input:not([type=range], [type=checkbox]), select, .cm-editor *, [role=menu] *')) return true;
  if (name === ' ') return target.matches('button:not([role=slider]), input[type=checkbox], summary');
  return name === 'delete' && target.closest('.right') !== null;
}

function watchKeys(viewport: Viewport): void {
  const anywhere: Record<string, () => unknown> = { 'ctrl+s': save, 'ctrl+o': chooseEffect };
  const unlessTyping: Record<string, () => unknown> = {
    'ctrl+z': undo,
    'ctrl+shift+z': redo,
    'ctrl+y': redo,
    'ctrl+d': duplicateSelected,
  };
  const outsideFields: Record<string, () => unknown> = {
    ...Object.fromEntries(TOOLS.map(({ key, mode }) => [key.toLowerCase(), () => (tool.value = mode)])),
    f: () => viewport.frame(),
    ' ': () => (paused.value = !paused.value),
    ',': () => viewport.step(-1),
    '.': () => viewport.step(1),
    home: () => viewport.seek(0),
    delete: removeSelected,
  };
  addEventListener('keydown', (event) => {
    const target = event.target as Element;
    if (event.defaultPrevented || event.altKey || target.closest('dialog')) return;
    const name = shortcutOf(event);
    const isTyping = target.matches('[data-typing], [type=search], .cm-editor *');
    let action = anywhere[name];
    if (!isTyping) action ??= unlessTyping[name];
    if (!keepsKey(target, name)) action ??= outsideFields[name];
    if (!action) return;
    event.preventDefault();
    action();
  });
}

function watchDrops(): void {
  const hint = (isShown: boolean): unknown => document.body.classList.toggle('dropping', isShown);
  const holdsFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;
  addEventListener('dragover', (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    hint(true);
  });
  addEventListener('dragleave', ({ relatedTarget }) => {
    const hasLeftPage = relatedTarget === null;
    if (hasLeftPage) hint(false);
  });
  const drop = (event: DragEvent): void => {
    hint(false);
    if (!holdsFiles(event)) return;
    event.preventDefault();
    // The JSON view would paste the file's text.
    event.stopPropagation();
    droppedFiles(event.dataTransfer!).then(openFiles).catch(complain);
  };
  addEventListener('drop', drop, true);
}

export function watchInput(viewport: Viewport): void {
  watchGestures();
  watchKeys(viewport);
  watchDrops();
}
