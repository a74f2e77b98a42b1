import { useEffect, useState } from 'react';
import { messageOf } from '../../dom';
import { NumberField, type NumberTraits } from '../controls/number-field';
import { download } from '../files/saving';
import { currentDoc, say } from '../model/session';
import { type Take, recordSheet, recordVideo } from '../view/recorder';
import type { Viewport } from '../view/viewport';
import { Dialog } from './dialogs';

export type Recording = 'sheet' | 'video';

interface Setting extends NumberTraits {
  usual: number;
}

const whole = (usual: number, least: number, most: number): Setting => ({ usual, range: [least, most], isWhole: true });

const TITLES = { sheet: 'Sprite sheet', video: 'Video' };
const SIZES: Record<Recording, Record<string, Setting>> = {
  sheet: { Columns: whole(4, 1, 16), Rows: whole(4, 1, 16), 'Frame size': whole(256, 16, 512) },
  video: { Width: whole(1280, 64, 3840), Height: whole(720, 64, 2160) },
};

function settingsFor(kind: Recording): [name: string, setting: Setting][] {
  const { length } = currentDoc().preview;
  const moment = (usual: number): Setting => ({ usual, range: [0, length], unit: 's' });
  return Object.entries({ From: moment(0), To: moment(length), ...SIZES[kind] });
}

export function RecordDialog({ kind, viewport, onClose }: { kind: Recording; viewport: Viewport; onClose(): void }) {
  const settings = settingsFor(kind);
  const [values, setValues] = useState(Object.fromEntries(settings.map(([name, { usual }]) => [name, usual])));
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
      const [, ending] = blob.type.split('/');
      say(`Saved ${download(blob, `.${ending}`)}.`);
      onClose();
    } catch (error) {
      setProgress(undefined);
      setFailure(`Not recorded: ${messageOf(error)}`);
    }
  };
  return (
    <Dialog title={TITLES[kind]} onClose={onClose}>
      {settings.map(([name, { usual: _, ...traits }]) => (
        <div className="row" key={name}>
          <span className="label">{name}</span>
          <NumberField
            {...traits}
            label={name}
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
