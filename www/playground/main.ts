import { init } from 'emberwake';
import { byId, prefersStillness, showAlert } from '../dom';
import { showFailedStart } from '../failure';
import { openInEditor } from '../hand-over';
import type { BackendName } from '../stage/backend';
import { watchForFiles } from './file-input';
import { gallery, showGallery } from './gallery';
import { Playground } from './playground';

function connectBackendSwitch(playground: Playground): void {
  const select = byId<HTMLSelectElement>('backend');
  // Switches take turns, because WebGPU starts slowly and must not overtake a later choice.
  let switching = Promise.resolve();
  select.addEventListener('change', () => {
    const wanted = select.value as BackendName;
    select.ariaBusy = 'true';
    switching = switching.then(async () => {
      const used = await playground.useBackend(wanted);
      if (select.value === wanted) Object.assign(select, { value: used, ariaBusy: 'false' });
    });
  });
}

async function start(): Promise<void> {
  await init();
  const query = new URLSearchParams(location.search);
  const playground = new Playground(query);
  playground.transport.setPaused(query.has('paused') || prefersStillness);

  showGallery((exhibit) => playground.showExhibit(exhibit));
  playground.showExhibit(gallery.find(({ name }) => name === query.get('effect')) ?? gallery[0]);
  connectBackendSwitch(playground);
  byId('controls').inert = false;
  watchForFiles(
    (files) =>
      void openInEditor(files).catch(() =>
        showAlert('This browser cannot pass files on. Open them in the editor itself.'),
      ),
  );
}

start().catch(showFailedStart);
