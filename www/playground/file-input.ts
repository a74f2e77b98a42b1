import { byId } from '../dom';

/** Reports the files that are picked with the Open button or dropped anywhere on the page. */
export function watchForFiles(onFiles: (files: File[]) => void): void {
  const picker = byId<HTMLInputElement>('files');
  byId('open').addEventListener('click', () => picker.click());
  picker.addEventListener('change', () => {
    onFiles([...picker.files!]);
    // Otherwise picking the same file again would be no change.
    picker.value = '';
  });

  const hint = byId('drop-hint');
  const holdsFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;
  addEventListener('dragover', (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    hint.hidden = false;
  });
  addEventListener('dragleave', (event) => (hint.hidden ||= event.relatedTarget === null));
  addEventListener('drop', (event) => {
    hint.hidden = true;
    if (!holdsFiles(event)) return;
    event.preventDefault();
    onFiles([...event.dataTransfer!.files]);
  });
}
