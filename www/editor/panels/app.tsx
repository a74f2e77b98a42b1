import { Suspense, lazy, useState } from 'react';
import * as session from '../model/session';
import { useSignal } from '../model/signal';
import type { Viewport } from '../view/viewport';
import { Assets } from './assets';
import { DraftsDialog, TextDialog } from './dialogs';
import { Inspector } from './inspector';
import { RecordDialog } from './record-dialog';
import { Stage } from './stage';
import { Tabs } from './tabs';
import { Timeline } from './timeline';
import { type DialogName, TopBar } from './top-bar';
import { Tree } from './tree';
import { Warnings } from './warnings';

const JsonView = lazy(() => import('./json-view'));

export function App({ viewport }: { viewport: Viewport }) {
  const { doc } = useSignal(session.history);
  const selected = useSignal(session.selection);
  const [dialog, setDialog] = useState<DialogName>();
  const close = (): void => setDialog(undefined);
  return (
    <>
      <title>{`${doc.name} · Emberwake editor`}</title>
      <TopBar onDialog={setDialog} />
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
