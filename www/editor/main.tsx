import { init } from 'emberwake';
import { createRoot } from 'react-dom/client';
import { byId } from '../dom';
import { showFailedStart, showFailure } from '../failure';
import { watchForEdits } from './files/drafts';
import { openAddress } from './files/opening';
import { watchInput } from './input';
import { App } from './panels/app';
import { Viewport } from './view/viewport';

const root = byId('editor');

async function start(): Promise<void> {
  await init();
  const viewport = new Viewport();
  watchForEdits();
  await openAddress();
  addEventListener('popstate', () => void openAddress());
  const alert = byId('alert');
  const onUncaughtError = (error: unknown): void => {
    // A reload would come back to the same draft.
    history.pushState(null, '', '?starter=Blank');
    root.after(alert);
    showFailure('The editor could not show this effect. Your work is kept under Drafts.', error);
  };
  createRoot(root, { onUncaughtError }).render(<App viewport={viewport} />);
  watchInput(viewport);
}

start().catch(showFailedStart);
