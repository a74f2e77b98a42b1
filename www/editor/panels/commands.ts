// What buttons and shortcuts do to the selection.
import { addEmitter, addSubEmitter, duplicateEmitter, moveEmitter, removeEmitter } from '../model/emitters';
import { type Json, getAt } from '../model/json';
import type { SceneryList } from '../model/preview';
import { currentDoc, edit, selectedEmitter, selection, setValue } from '../model/session';

function selectLastEmitter(): void {
  selection.value = ['emitters', currentDoc().emitters.length - 1];
}

export function addNewEmitter(): void {
  if (edit(addEmitter)) selectLastEmitter();
}

export function addNewSubEmitter(): void {
  if (edit((doc) => addSubEmitter(doc, selectedEmitter() ?? 0))) selectLastEmitter();
}

/** Unless an emitter has the behaviour by which it notices such things, the selected one gets it. */
export function addToScene(list: SceneryList, item: Json): void {
  const type = list === 'colliders' ? 'ApplyCollision' : 'ApplyFields';
  const isAdded = edit(({ preview, emitters }) => {
    const isNoticed = emitters.some(({ behaviors }) => behaviors.some((behavior) => behavior.type === type));
    if (!isNoticed) emitters[selectedEmitter() ?? 0].behaviors.push({ type });
    preview[list].push(item);
  });
  if (isAdded) selection.value = ['preview', list, currentDoc().preview[list].length - 1];
}

export function duplicateSelected(): void {
  const index = selectedEmitter();
  const path = selection.value;
  if (index === undefined) {
    if (path.length > 1) addToScene(path[1] as SceneryList, getAt(currentDoc(), path) as Json);
  } else if (edit((doc) => duplicateEmitter(doc, index))) selectLastEmitter();
}

export function removeSelected(): void {
  const index = selectedEmitter();
  if (index !== undefined) edit((doc) => removeEmitter(doc, index));
  else if (selection.value.length > 1) setValue(selection.value, undefined);
}

export function moveSelected(by: number): void {
  const index = selectedEmitter();
  if (index === undefined || !currentDoc().emitters[index + by]) return;
  if (edit((doc) => moveEmitter(doc, index, index + by))) selection.value = ['emitters', index + by];
}
