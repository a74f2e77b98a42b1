// Turns a file of any dialect into a document.
import type { Effect } from 'emberwake';
import { importWarningsOf } from '../../../js/shared/dialect';
import { type Assets, type Doc, METADATA, fromFile } from '../model/document';
import { type Json, isObject, setAt } from '../model/json';
import { materialFaults } from '../model/material';
import { readCamera } from '../model/preview';
import type { Work } from '../model/session';
import { peakOf } from '../model/values';
import { jsonIn, translated } from './dialects';
import { type GivenFile, matchFiles } from './given-files';
import { isImage, loader, missingImages, readImage } from './images';

const LONGEST_FIRST_TIMELINE = 20;

/** Long enough for one whole play, or for a loop to fill up and come round. */
export function lengthFor({ emitters, assets }: Doc): number {
  const ends = emitters.map(({ startDelay, duration, startLife, looping, onlyUsedByOther }) => {
    const end = peakOf(startDelay) + Number(duration) + peakOf(startLife);
    return looping && !onlyUsedByOther ? Math.max(end * 2, 8) : end;
  });
  const length = Math.max(...ends, Number(assets.timelineDuration) || 0, 1);
  return Math.min(Math.ceil(length * 2) / 2, LONGEST_FIRST_TIMELINE);
}

/** Puts the images that the assets lack into them, and returns those of the given ones that were used. */
export async function imagesFor(assets: Assets, images: GivenFile[]): Promise<Map<GivenFile, [string, string]>> {
  const pairs = [...matchFiles(missingImages(assets), images)];
  const read = pairs.map(
    async ([url, given]) => [given, [url, await readImage(given.file)]] as [GivenFile, [string, string]],
  );
  return new Map(await Promise.all(read));
}

export function embed(assets: Assets, found: Iterable<[address: string, dataUrl: string]>): void {
  const urls = new Map<unknown, string>(found);
  for (const image of assets.images ?? []) image.url = urls.get(image.url) ?? image.url;
}

export function workFrom(effect: Effect, name: string, preview: unknown, notes: string[] = []): Work {
  const file: Json = { ...effect.toJSON(), preview };
  const faults = materialFaults(file);
  for (const { path } of faults) setAt(file, path, undefined);
  const doc = fromFile(file, name);
  const repairs = faults.map(({ message }) => `${message}. It was left out.`);
  doc.notes = [...new Set([...doc.notes, ...notes, ...repairs])];
  if (!isObject(preview) || !preview.length) doc.preview.length = lengthFor(doc);
  return { past: [], doc, future: [], camera: readCamera(isObject(preview) && preview.camera) };
}

/** `companions` are the files that came with it: its images, and the geometries that it links to. */
export async function readEffect(source: Blob | Json, name: string, companions: GivenFile[] = []): Promise<Work> {
  const json = await translated(source instanceof Blob ? await jsonIn(source) : source, companions);
  const effect = loader.parse(json);
  try {
    const isStored = isObject(json.metadata) && json.metadata.type === METADATA.type;
    // A stored file's other warnings come up again whenever it is played.
    const notes = isStored ? importWarningsOf(json) : effect.warnings;
    // Other editors have no bloom.
    const work = workFrom(effect, name, json.preview ?? { bloom: 0 }, notes);
    const images = await imagesFor(work.doc.assets, companions.filter(isImage));
    embed(work.doc.assets, images.values());
    return work;
  } finally {
    effect.dispose();
  }
}
