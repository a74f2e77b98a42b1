// The ways in which work leaves the editor.
import { create, messageOf } from '../../dom';
import { toFile } from '../model/document';
import type { Json } from '../model/json';
import { camera, complain, currentDoc, message, say, unreadText } from '../model/session';
import { Signal } from '../model/signal';
import { codeOf } from './code';
import { missingImages } from './images';
import { linkTo } from './share';

const URL_LIFE = 60_000;

/** Text to show, so that it can be copied by hand where the clipboard is closed to the page. */
export const shownText = new Signal<{ title: string; text: string; note: string } | undefined>(undefined);

export function download(blob: Blob, ending: string): string {
  const href = URL.createObjectURL(blob);
  const name = `${currentDoc().name || 'effect'}${ending}`;
  create('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFE);
  return name;
}

/** With what is still being typed, or else it throws the reason. */
function latestFile(): Json {
  const field = document.activeElement;
  if (field instanceof HTMLInputElement) {
    const before = message.value;
    field.blur();
    field.focus();
    if (message.value !== before && message.value?.isError) throw new Error(message.value.text);
  }
  if (unreadText.value) throw new Error(`the JSON view has a mistake; mend or revert it. ${unreadText.value.error}`);
  return toFile(currentDoc(), camera.value);
}

async function attempt(failure: string, action: (file: Json) => unknown): Promise<void> {
  try {
    await action(latestFile());
  } catch (error) {
    complain(`${failure}: ${messageOf(error)}`);
  }
}

export function save(): Promise<void> {
  return attempt('Not saved', (file) => {
    const name = download(new Blob([JSON.stringify(file)], { type: 'application/json' }), '.emberwake.json');
    const { assets, preview } = currentDoc();
    const missing = missingImages(assets).join(', ');
    const remarks = [
      missing && `It lacks the images ${missing}.`,
      preview.bloom > 0 && "The bloom is the preview's: a game without it shows the effect duller.",
      preview.colliders.length + preview.fields.length > 0 &&
        'Its colliders and fields are for the preview: a game adds its own, as Copy as code shows.',
    ];
    say([`Saved ${name}.`, ...remarks].filter(Boolean).join(' '));
  });
}

async function offer(title: string, text: string): Promise<void> {
  const isCopied = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  shownText.value = { title, text, note: isCopied ? 'Copied to the clipboard.' : 'Copy it from here.' };
}

export const share = (): Promise<void> => attempt('Not shared', async (file) => offer('Link', await linkTo(file)));
export const copyAsCode = (): Promise<void> => attempt('Not copied', () => offer('Code', codeOf(currentDoc())));
