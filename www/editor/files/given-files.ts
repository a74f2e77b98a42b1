// Files that the user drops or chooses, and which of them an address in an effect means.
import { complain } from '../model/session';

/** A file that the user gave, with the folders above it if it came in one. */
export interface GivenFile {
  path: string;
  file: File;
}

async function filesIn(entry: FileSystemEntry): Promise<GivenFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    return [{ path: entry.fullPath, file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: GivenFile[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
}

/** Folders keep their paths, by which images of one name are told apart. */
export async function droppedFiles({ items }: DataTransfer): Promise<GivenFile[]> {
  const lists = Array.from(items, (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : file ? [{ path: file.name, file }] : [];
  });
  return (await Promise.all(lists)).flat();
}

export function chooseFiles(accept: string, onFiles: (files: GivenFile[]) => unknown, isFolder = false): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept, multiple: true });
  input.webkitdirectory = isFolder;
  input.addEventListener('change', () => {
    const files = Array.from(input.files!, (file) => ({ path: file.webkitRelativePath || file.name, file }));
    Promise.resolve(onFiles(files)).catch(complain);
  });
  input.click();
}

function partsOf(path: string): string[] {
  const decoded = path.replace(/(%[\da-f]{2})+/gi, (run) => new URLSearchParams(`=${run}`).get('')!);
  return decoded.toLowerCase().split(/[/\\]/).reverse();
}

/** How many parts two paths share, from the file's name upward. */
function likeness(a: string, b: string): number {
  const [first, second] = [partsOf(a), partsOf(b)];
  const differing = first.findIndex((part, place) => part !== second[place]);
  return differing < 0 ? first.length : differing;
}

function likest(path: string, others: string[]): string | undefined {
  const best = Math.max(1, ...others.map((other) => likeness(path, other)));
  const found = others.filter((other) => likeness(path, other) === best);
  return found.length === 1 ? found[0] : undefined;
}

/** Pairs an address with a file only if each is the other's one best match, so `a/t.png` never gets `b/t.png`'s. */
export function matchFiles(urls: string[], files: GivenFile[]): Map<string, GivenFile> {
  const wanted = [...new Set(urls)];
  const paths = files.map(({ path }) => path);
  const pairs = wanted.flatMap((url) => {
    const path = likest(url, paths);
    return path !== undefined && likest(path, wanted) === url ? [[url, files[paths.indexOf(path)]] as const] : [];
  });
  return new Map(pairs);
}
