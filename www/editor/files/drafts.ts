// Keeps work in the browser as it is done. A draft has one writer, so that two tabs never overwrite each other: a page
// that edits a draft which it has loaded writes a new one, and hides the old from the list.
import { createStore, delMany, entries, get, getMany, setMany, update } from 'idb-keyval';
import { MathUtils } from 'three';
import { messageOf } from '../../dom';
import * as session from '../model/session';
import { Signal } from '../model/signal';

const KEPT_STEPS = 100;
const CAMERA_PAUSE = 400;
const HIDDEN_DRAFTS_LAST = 30 * 24 * 3600 * 1000;

export interface DraftEntry {
  id: string;
  name: string;
  savedAt: number;
  isContinued?: boolean;
}

const works = createStore('emberwake-drafts', 'works');
const index = createStore('emberwake-draft-index', 'entries');

export const draftState = new Signal<{ text: string; isUnsafe?: boolean }>({ text: '' });

let ownId: string | undefined;
let loaded: DraftEntry | undefined;
let isOpening = false;
let writes = 0;
let isStale = false;
let cameraTimer = 0;

function write(): void {
  isStale = false;
  const { past, doc, future } = session.history.value;
  const work: session.Work = {
    past: past.slice(-KEPT_STEPS),
    doc,
    future: future.slice(0, KEPT_STEPS),
    camera: session.camera.value,
    unreadText: session.unreadText.value,
  };
  const origin = ownId ? undefined : loaded;
  const id = (ownId ??= MathUtils.generateUUID());
  if (location.search !== `?draft=${id}`) history.replaceState(null, '', `?draft=${id}`);
  const finish = (state: typeof draftState.value): void => {
    if (--writes > 0) return;
    if (isStale) write();
    else draftState.value = state;
  };
  writes++;
  draftState.value = { text: 'Saving draft…', isUnsafe: true };
  Promise.all([setMany([[id, work]], works), setMany([[id, { id, name: doc.name, savedAt: Date.now() }]], index)])
    .then(() => origin && hide(origin))
    .then(
      () => finish({ text: 'Draft saved' }),
      (error) => {
        finish({ text: 'Draft not saved', isUnsafe: true });
        session.complain(`The browser would not keep a draft (${messageOf(error)}); save a file instead.`);
      },
    );
}

/** Unless another tab has gone on with it. */
function hide(origin: DraftEntry): Promise<void> {
  const hidden = (entry = origin): DraftEntry => ({ ...entry, isContinued: entry.savedAt === origin.savedAt });
  return update(origin.id, hidden, index);
}

/** A drag makes edits faster than they can be written, so they wait for the write that is under way. */
export function keepDraft(): void {
  if (isOpening) return;
  if (writes > 0) isStale = true;
  else write();
}

function flush(): void {
  if (isStale) write();
}

/** Leaves the present draft as it is, and shows other work at another address. */
export function switchTo(work: session.Work, address?: string, from?: DraftEntry): void {
  flush();
  isOpening = true;
  try {
    session.open(work);
  } finally {
    isOpening = false;
  }
  clearTimeout(cameraTimer);
  ownId = undefined;
  loaded = from;
  if (writes === 0) draftState.value = { text: from ? 'Draft saved' : '' };
  if (address !== undefined) history.pushState(null, '', address);
}

export async function openDraft(id: string, address?: string): Promise<boolean> {
  const [work, [entry]] = await Promise.all([get<session.Work>(id, works), getMany<DraftEntry>([id], index)]);
  if (work) switchTo(work, address, entry);
  return work !== undefined;
}

export async function deleteDrafts(ids: string[]): Promise<void> {
  await Promise.all([delMany(ids, works), delMany(ids, index)]);
}

/** The latest first. */
export async function listDrafts(): Promise<DraftEntry[]> {
  const all = (await entries<string, DraftEntry>(index)).map(([, entry]) => entry);
  const expired = all.filter(({ isContinued, savedAt }) => isContinued && Date.now() - savedAt > HIDDEN_DRAFTS_LAST);
  await deleteDrafts(expired.map(({ id }) => id));
  return all.filter(({ isContinued }) => !isContinued).sort((a, b) => b.savedAt - a.savedAt);
}

export function watchForEdits(): void {
  session.history.subscribe(keepDraft);
  session.unreadText.subscribe(keepDraft);
  session.camera.subscribe(() => {
    clearTimeout(cameraTimer);
    // Looking around is no reason to begin a draft.
    if (ownId) cameraTimer = window.setTimeout(keepDraft, CAMERA_PAUSE);
  });
  addEventListener('pagehide', flush);
  addEventListener('beforeunload', (event) => {
    (document.activeElement as HTMLElement | null)?.blur();
    flush();
    if (draftState.value.isUnsafe) event.preventDefault();
  });
}
