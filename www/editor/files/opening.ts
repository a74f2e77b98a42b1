// The ways in which something comes into the editor: by its address, as a starter, or as files.
import { Effect } from 'emberwake';
import { STARTERS } from '../../assets/starters';
import { messageOf } from '../../dom';
import { takeHandedFiles } from '../../hand-over';
import type { Demo } from '../../stage/demo';
import type { Doc } from '../model/document';
import { type Work, complain, currentDoc, edit, history, openings, say, selectedEmitter } from '../model/session';
import { holdsEffect } from './dialects';
import { keepDraft, listDrafts, openDraft, switchTo } from './drafts';
import { type GivenFile, chooseFiles } from './given-files';
import { addTexture, isImage, missingImages, readImage } from './images';
import { addGeometry, applyTexture } from './library';
import { isModel, readModel } from './models';
import { embed, imagesFor, readEffect, workFrom } from './read-effect';
import { SHARE_MARK, fileInLink } from './share';

const BLANK = 'Blank';
const FIRST_SHOWN = 'Magic';

const demos = import.meta.glob<Demo>('../../effects/*.ts', { import: 'default' });

/** Rises with each opening, so that a slow one never replaces a later one. */
let latest = 0;

async function openLatest(work: Work | Promise<Work>, address?: string): Promise<boolean> {
  const turn = ++latest;
  const ready = await work;
  if (turn === latest) switchTo(ready, address);
  return turn === latest;
}

function starter(name: string): Work {
  const found = STARTERS.find((other) => other.name === name);
  if (!found) throw new Error(`there is no starter "${name}"`);
  const effect = new Effect(found.emitters());
  const work = workFrom(effect, name === BLANK ? 'Untitled' : name, {});
  const { emitters, preview } = work.doc;
  const collides = emitters.some(({ behaviors }) => behaviors.some(({ type }) => type === 'ApplyCollision'));
  const emitsByDistance = emitters.some(({ emissionOverDistance }) => emissionOverDistance);
  if (collides) preview.colliders = [{ type: 'plane' }];
  if (emitsByDistance) preview.motion = 'eight';
  effect.dispose();
  return work;
}

export function openStarter(name: string): void {
  openLatest(starter(name), `?starter=${encodeURIComponent(name)}`).catch(complain);
}

async function demo(name: string): Promise<Work> {
  const load = demos[`../../effects/${name}.ts`];
  if (!load) throw new Error(`the gallery has no effect "${name}"`);
  const [{ readDemo }, found] = await Promise.all([import('./read-demo'), load()]);
  return readDemo(found, name[0].toUpperCase() + name.slice(1));
}

async function followAddress(): Promise<unknown> {
  const query = new URLSearchParams(location.search);
  if (location.hash.startsWith(SHARE_MARK)) return openLatest(readEffect(await fileInLink(location.hash), 'Shared'));
  if (query.has('effect')) return openLatest(demo(query.get('effect')!));
  if (query.has('starter')) return openLatest(starter(query.get('starter')!));
  if (query.has('files')) {
    await openLatest(starter(BLANK));
    return openFiles((await takeHandedFiles()).map((file) => ({ path: file.name, file })));
  }
  const id = query.get('draft') ?? (await listDrafts()).at(0)?.id;
  if (id === undefined) return openLatest(starter(FIRST_SHOWN));
  if (!(await openDraft(id)))
    throw new Error('that draft is in another browser, or was deleted. To pass work on, use Share');
}

export async function openAddress(): Promise<void> {
  try {
    await followAddress();
  } catch (error) {
    if (!history.value) await openLatest(starter(BLANK));
    complain(`Could not open this address: ${messageOf(error)}`);
  }
}

/** Fills in missing images, and adds the other images and the meshes. One alone goes onto the selected emitter. */
async function addAssets(files: GivenFile[]): Promise<void> {
  const opening = openings.value;
  const models = files.filter(isModel);
  const images = models.length > 0 ? [] : files.filter(isImage);
  const found = await imagesFor(currentDoc().assets, images);
  const fresh = images.filter((image) => !found.has(image));
  const urls = await Promise.all(fresh.map(({ file }) => readImage(file)));
  const geometries = await Promise.all(models.map((model) => readModel(model, files)));
  if (opening !== openings.value) return;
  const isAwaited = missingImages(currentDoc().assets).length > 0;
  const index = files.length === 1 || models.length === 1 ? selectedEmitter() : undefined;
  const isAdded = edit((doc: Doc) => {
    embed(doc.assets, found.values());
    const [texture] = fresh.map(({ file }, at) => addTexture(doc.assets, file.name, urls[at]));
    const [instancingGeometry] = models.map(({ file }, at) => addGeometry(doc.assets, file.name, geometries[at]));
    if (index === undefined) return;
    if (texture && !isAwaited) applyTexture(doc, ['emitters', index, 'material', 'map'], texture);
    if (instancingGeometry) Object.assign(doc.emitters[index], { renderMode: 'mesh', instancingGeometry });
  });
  if (isAdded) say(`Added ${[...images, ...models].map(({ file }) => file.name).join(', ')}.`);
}

const isAsset = (given: GivenFile): boolean => isImage(given) || isModel(given) || /\.bin$/i.test(given.path);

/** The effect among the files. Of several in a folder, it is the uppermost. */
async function mainFileOf(files: GivenFile[]): Promise<GivenFile | undefined> {
  const others = files.filter((given) => !isAsset(given));
  if (others.length <= 1) return others[0];
  const depth = ({ path }: GivenFile): number => path.split('/').length;
  const candidates = others.filter(({ path }) => /\.json$/i.test(path)).sort((a, b) => depth(a) - depth(b));
  for (const candidate of candidates) {
    if (await holdsEffect(candidate)) return candidate;
  }
  return candidates[0] ?? others[0];
}

export async function openFiles(files: GivenFile[]): Promise<void> {
  if (files.length === 0) return;
  const main = await mainFileOf(files);
  try {
    if (!main) return await addAssets(files);
    const name = main.file.name.replace(/(\.emberwake)?\.json$/i, '');
    const companions = files.filter((given) => given !== main);
    if (await openLatest(readEffect(main.file, name, companions), '?')) keepDraft();
  } catch (error) {
    complain(`Could not open ${(main ?? files[0]).file.name}: ${messageOf(error)}`);
  }
}

export const chooseEffect = (): void => chooseFiles('.json,image/*,.glb,.gltf,.bin', openFiles);
