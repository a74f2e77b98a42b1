// Passes files from the playground to the editor, which is another page.
import { del, get, set } from 'idb-keyval';

const KEY = 'emberwake-handed-files';

export async function openInEditor(files: File[]): Promise<void> {
  await set(KEY, files);
  location.href = 'editor.html?files';
}

export async function takeHandedFiles(): Promise<File[]> {
  const files = await get<File[]>(KEY);
  await del(KEY);
  return files ?? [];
}
