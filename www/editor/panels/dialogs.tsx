import { Trash2, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { messageOf } from '../../dom';
import { IconButton } from '../controls/icon-button';
import { NumberField } from '../controls/number-field';
import { type DraftEntry, deleteDrafts, listDrafts, openDraft } from '../files/drafts';
import { download, shownText } from '../files/saving';
import { complain, currentDoc, say } from '../model/session';
import { useSignal } from '../model/signal';
import { type Take, recordSheet, recordVideo } from '../view/recorder';
import type { Viewport } from '../view/viewport';

function Dialog({ title, onClose, children }: { title: string; onClose(): void; children: ReactNode }) {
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

const SETTINGS = {
  sheet: { Columns: [4, 1, 16], Rows: [4, 1, 16], 'Frame size': [256, 16, 512] },
  video: { Width: [1280, 64, 3840], Height: [720, 64, 2160] },
} satisfies Record<string, Record<string, [usual: number, least: number, most: number]>>;

export function RecordDialog({
  kind,
  viewport,
  onClose,
}: {
  kind: keyof typeof SETTINGS;
  viewport: Viewport;
  onClose(): void;
}) {
  const { length } = currentDoc().preview;
  const settings = Object.entries({ From: [0, 0, length], To: [length, 0, length], ...SETTINGS[kind] });
  const [values, setValues] = useState(Object.fromEntries(settings.map(([name, [usual]]) => [name, usual])));
  const [isClear, setClear] = useState(true);
  const [progress, setProgress] = useState<number>();
  const [failure, setFailure] = useState('');
  const [stopping] = useState(() => new AbortController());
  useEffect(() => () => stopping.abort(), [stopping]);
  const record = async (): Promise<void> => {
    const take: Take = { from: values.From, to: values.To, signal: stopping.signal, onProgress: setProgress };
    try {
      if (take.to <= take.from) throw new Error('"To" must be later than "From"');
      setProgress(0);
      const blob = await (kind === 'sheet'
        ? recordSheet(viewport, take, values.Columns, values.Rows, values['Frame size'], isClear)
        : recordVideo(viewport, take, values.Width, values.Height));
      say(`Saved ${download(blob, `.${blob.type.split('/')[1]}`)}.`);
      onClose();
    } catch (error) {
      setProgress(undefined);
      setFailure(`Not recorded: ${messageOf(error)}`);
    }
  };
  return (
    <Dialog title={kind === 'sheet' ? 'Sprite sheet' : 'Video'} onClose={onClose}>
      {settings.map(([name, [, least, most]], place) => (
        <div className="row" key={name}>
          <span className="label">{name}</span>
          <NumberField
            label={name}
            unit={place < 2 ? 's' : ''}
            isWhole={place >= 2}
            range={[least, most]}
            value={values[name]}
            onChange={(value) => setValues({ ...values, [name]: value })}
          />
        </div>
      ))}
      {kind === 'sheet' && (
        <label className="row">
          <span className="label">Transparent</span>
          <input type="checkbox" checked={isClear} onChange={() => setClear(!isClear)} />
        </label>
      )}
      <p className={failure ? 'error' : 'muted'}>{failure || "It is seen through the viewport's camera."}</p>
      {progress === undefined ? (
        <button className="primary wide" onClick={record}>
          Record
        </button>
      ) : (
        <progress value={progress} aria-label="Recording" />
      )}
    </Dialog>
  );
}
