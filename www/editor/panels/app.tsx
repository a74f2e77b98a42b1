import { ChevronDown, Download, FolderOpen, History, Redo2, Share2, TriangleAlert, Undo2 } from 'lucide-react';
import { type ReactNode, Suspense, lazy, useState } from 'react';
import { STARTERS } from '../../assets/starters';
import { IconButton } from '../controls/icon-button';
import { Menu } from '../controls/menu';
import { TextField } from '../controls/text-field';
import { arrowOf } from '../controls/drag';
import { draftState } from '../files/drafts';
import { chooseFiles, openFiles, openStarter } from '../files/opening';
import { copyAsCode, save, share } from '../files/saving';
import { missingImages } from '../files/images';
import type { Doc } from '../model/document';
import * as session from '../model/session';
import { useSignal } from '../model/signal';
import { type Viewport, warnings } from '../view/viewport';
import { Assets } from './assets';
import { DraftsDialog, RecordDialog, TextDialog } from './dialogs';
import { Inspector } from './inspector';
import { Stage } from './stage';
import { Timeline } from './timeline';
import { Tree } from './tree';

const JsonView = lazy(() => import('./json-view'));

export const chooseEffect = (): void => chooseFiles('.json,image/*,.glb,.gltf,.bin', openFiles);

function Tabs({ label, panels, first }: { label: string; panels: Record<string, ReactNode>; first?: string }) {
  const names = Object.keys(panels);
  const [chosen, choose] = useState(first ?? names[0]);
  return (
    <>
      <div role="tablist" aria-label={label}>
        {names.map((name) => (
          <button
            key={name}
            role="tab"
            aria-selected={name === chosen}
            tabIndex={name === chosen ? 0 : -1}
            onClick={() => choose(name)}
            onFocus={() => choose(name)}
            onKeyDown={(event) =>
              arrowOf(event)?.[0] &&
              (
                (event.currentTarget.nextElementSibling ?? event.currentTarget.previousElementSibling) as HTMLElement
              ).focus()
            }
          >
            {name}
          </button>
        ))}
      </div>
      <div role="tabpanel" aria-label={chosen}>
        {panels[chosen]}
      </div>
    </>
  );
}

function Warnings({ doc }: { doc: Doc }) {
  const live = useSignal(warnings);
  const all = [...new Set([...live, ...doc.notes])];
  return (
    all.length > 0 && (
      <details className="warnings" open>
        <summary>
          <TriangleAlert size={13} /> {all.length} {all.length === 1 ? 'warning' : 'warnings'}
        </summary>
        <ul aria-label="Warnings" className="scroll" tabIndex={0}>
          {missingImages(doc.assets).length > 0 && (
            <li className="muted">Drop the missing images, or their folder, onto the page.</li>
          )}
          {all.map((text) => (
            <li key={text}>{text}</li>
          ))}
        </ul>
      </details>
    )
  );
}

function DraftState() {
  return <span className="muted draft-state">{useSignal(draftState).text}</span>;
}

export function App({ viewport }: { viewport: Viewport }) {
  const { past, doc, future } = useSignal(session.history);
  const selected = useSignal(session.selection);
  const [dialog, setDialog] = useState<'drafts' | 'sheet' | 'video'>();
  const close = (): void => setDialog(undefined);
  const starters = STARTERS.map(({ name: label }) => ({ label, action: () => openStarter(label) }));
  const exports = [
    { label: 'Copy as code', action: copyAsCode },
    { label: 'Sprite sheet…', action: () => setDialog('sheet') },
    { label: 'Video…', action: () => setDialog('video') },
  ];
  return (
    <>
      <title>{`${doc.name} · Emberwake editor`}</title>
      <header className="top line">
        <a className="brand" href="./" title="To the playground">
          <img src="icon.svg" alt="" />
          Emberwake
        </a>
        <Menu label="New" items={() => starters}>
          New <ChevronDown size={12} />
        </Menu>
        <IconButton icon={FolderOpen} label="Open" shortcut="Ctrl+O" showsLabel onClick={chooseEffect} />
        <IconButton icon={History} label="Drafts" showsLabel onClick={() => setDialog('drafts')} />
        <hr />
        <IconButton icon={Undo2} label="Undo" shortcut="Ctrl+Z" disabled={past.length === 0} onClick={session.undo} />
        <IconButton
          icon={Redo2}
          label="Redo"
          shortcut="Ctrl+Shift+Z"
          disabled={future.length === 0}
          onClick={session.redo}
        />
        <span className="gap" />
        <TextField
          label="Effect name"
          className="effect-name"
          value={doc.name}
          onChange={(name) => session.setValue(['name'], name)}
        />
        <DraftState />
        <span className="gap" />
        <Menu label="Export" items={() => exports}>
          Export <ChevronDown size={12} />
        </Menu>
        <IconButton icon={Share2} label="Share" showsLabel onClick={share} />
        <IconButton icon={Download} label="Save" shortcut="Ctrl+S" showsLabel className="primary" onClick={save} />
      </header>
      <aside className="left" aria-label="Contents">
        <Tabs
          label="Contents"
          panels={{ Emitters: <Tree doc={doc} selected={selected} />, Assets: <Assets doc={doc} /> }}
        />
        <Warnings doc={doc} />
      </aside>
      <main>
        <Stage doc={doc} viewport={viewport} />
        <Timeline doc={doc} selected={selected} viewport={viewport} />
      </main>
      <aside className="right" aria-label="Settings">
        <Tabs
          label="Settings"
          first={session.unreadText.value && 'JSON'}
          panels={{
            Inspector: <Inspector doc={doc} selected={selected} />,
            JSON: (
              <Suspense>
                <JsonView />
              </Suspense>
            ),
          }}
        />
      </aside>
      <TextDialog />
      {dialog === 'drafts' && <DraftsDialog onClose={close} />}
      {dialog && dialog !== 'drafts' && <RecordDialog kind={dialog} viewport={viewport} onClose={close} />}
    </>
  );
}
