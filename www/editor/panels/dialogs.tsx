import { Trash2, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { IconButton } from '../controls/icon-button';
import { type DraftEntry, deleteDrafts, listDrafts, openDraft } from '../files/drafts';
import { shownText } from '../files/saving';
import { complain } from '../model/session';
import { useSignal } from '../model/signal';

export function Dialog({ title, onClose, children }: { title: string; onClose(): void; children: ReactNode }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current!.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <div className="line">
        <h2>{title}</h2>
        <IconButton icon={X} label="Close" onClick={() => dialog.current!.close()} />
      </div>
      {children}
    </dialog>
  );
}

export function TextDialog() {
  const shown = useSignal(shownText);
  return (
    shown && (
      <Dialog title={shown.title} onClose={() => (shownText.value = undefined)}>
        <textarea
          readOnly
          aria-label={shown.title}
          value={shown.text}
          wrap={shown.text.includes('\n') ? 'off' : 'soft'}
          onFocus={({ target }) => target.select()}
        />
        <p className="muted">{shown.note}</p>
      </Dialog>
    )
  );
}

export function DraftsDialog({ onClose }: { onClose(): void }) {
  const [drafts, setDrafts] = useState<DraftEntry[]>();
  const [doomed, setDoomed] = useState<string>();
  const refresh = (): void => void listDrafts().then(setDrafts, complain);
  useEffect(refresh, []);
  return (
    <Dialog title="Drafts" onClose={onClose}>
      <ul className="scroll drafts">
        {drafts?.map(({ id, name, savedAt }) => (
          <li className="line" key={id}>
            <button className="chooser" onClick={() => openDraft(id, `?draft=${id}`).then(onClose, complain)}>
              <span>{name}</span>
              <small>{new Date(savedAt).toLocaleString()}</small>
            </button>
            {doomed === id ? (
              <button onClick={() => deleteDrafts([id]).then(refresh, complain)}>Delete for good</button>
            ) : (
              <IconButton icon={Trash2} label={`Delete the draft ${name}`} onClick={() => setDoomed(id)} />
            )}
          </li>
        ))}
      </ul>
      <p className="muted">
        {drafts?.length === 0 ? 'There are none yet. ' : ''}Whatever you edit is kept here, in this browser alone.
      </p>
    </Dialog>
  );
}
