// The open document, its history and the selection. Every edit passes through here.
import { produce, setAutoFreeze } from 'immer';
import { messageOf } from '../../dom';
import { type Doc, type Emitter, emitterIndexIn, settle } from './document';
import { followLinks, renameEmitter } from './emitters';
import { suitRenderMode } from './first-values';
import { type Path, getAt, setAt } from './json';
import type { CameraPlace } from './preview';
import { Signal } from './signal';

// Freezing would walk every vertex of every mesh.
setAutoFreeze(false);

export interface History {
  past: Doc[];
  doc: Doc;
  future: Doc[];
}

/** All that a draft keeps. */
export interface Work extends History {
  camera?: CameraPlace;
  unreadText?: UnreadText;
}

/** Text in the JSON view that is not yet part of the document, and why not. */
export interface UnreadText {
  text: string;
  error: string;
}

export const history = new Signal<History>(undefined!);
export const camera = new Signal<CameraPlace | undefined>(undefined);
export const unreadText = new Signal<UnreadText | undefined>(undefined);
/** `['emitters', 2]`, `['preview', 'colliders', 0]` or `['preview']`. */
export const selection = new Signal<Path>(['emitters', 0]);
export const message = new Signal<{ text: string; isError: boolean } | undefined>(undefined);
/** Counts the documents that have been opened. */
export const openings = new Signal(0);

/** Throws if a document cannot be drawn. The viewport provides it. */
let checkDrawable: (doc: Doc) => void = () => {};
/** Edits within one gesture are one step of the history. */
let gesture: { stepOf?: Doc } | undefined;

export function onCheck(check: typeof checkDrawable): void {
  checkDrawable = check;
}

export const currentDoc = (): Doc => history.value.doc;
export const selectedEmitter = (): number | undefined => emitterIndexIn(selection.value);

/** The emitter that a path leads into, if it leads into one. */
export function emitterAt(path: Path): Emitter | undefined {
  const index = emitterIndexIn(path);
  return index === undefined ? undefined : currentDoc().emitters[index];
}

export function say(text: string): void {
  message.value = { text, isError: false };
}

export function complain(error: unknown): void {
  message.value = { text: messageOf(error), isError: true };
}

export function beginGesture(): void {
  gesture = {};
}

export function endGesture(): void {
  gesture = undefined;
}

function show(next: History): void {
  history.value = next;
  if (!getAt(next.doc, selection.value)) selection.value = ['emitters', next.doc.emitters.length - 1];
}

export function open(work: Work): void {
  checkDrawable(work.doc);
  endGesture();
  selection.value = ['emitters', 0];
  camera.value = work.camera;
  unreadText.value = work.unreadText;
  message.value = undefined;
  show({ past: work.past, doc: work.doc, future: work.future });
  openings.value++;
}

/** Takes a settled document, or throws. */
export function commit(next: Doc): void {
  const { past, doc } = history.value;
  if (next === doc) return;
  checkDrawable(next);
  const continues = gesture?.stepOf === doc;
  if (gesture) gesture.stepOf = next;
  message.value = undefined;
  show({ past: continues ? past : [...past, doc], doc: next, future: [] });
}

/** An edit that the engine refuses changes nothing, and its reason is shown. */
export function edit(change: (draft: Doc) => unknown): boolean {
  const doc = currentDoc();
  try {
    const edited = produce(doc, (draft) => void change(draft));
    commit(settle(edited, doc));
    return true;
  } catch (error) {
    complain(error);
    return false;
  }
}

/** Sets one value, or removes it. `also` makes a further change in the same step. */
export function setValue(path: Path, value: unknown, also?: (draft: Doc) => void): boolean {
  const [list, index, key] = path;
  return edit((draft) => {
    if (list === 'emitters' && key === 'name') return renameEmitter(draft, Number(index), String(value ?? ''));
    also?.(draft);
    setAt(draft, path, value);
    if (key === 'renderMode') suitRenderMode(draft.emitters[Number(index)]);
    if (key === 'behaviors') followLinks(currentDoc().emitters, draft.emitters);
  });
}

export function undo(): void {
  const { past, doc, future } = history.value;
  if (past.length > 0) show({ past: past.slice(0, -1), doc: past.at(-1)!, future: [doc, ...future] });
}

export function redo(): void {
  const { past, doc, future } = history.value;
  if (future.length > 0) show({ past: [...past, doc], doc: future[0], future: future.slice(1) });
}
