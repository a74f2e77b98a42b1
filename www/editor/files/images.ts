// A document's images. They belong to it alone, and none is ever fetched from the network.
import { EffectLoader } from 'emberwake/three';
import { LoadingManager, MathUtils, RepeatWrapping } from 'three';
import type { Assets } from '../model/document';
import type { Json } from '../model/json';

/** Fails to load without a request, which gives the loader's warning about a missing image. */
const NO_IMAGE = 'data:,';

export const isEmbedded = (url: unknown): boolean => typeof url !== 'string' || url.startsWith('data:');

export const loader = new EffectLoader(
  new LoadingManager().setURLModifier((url) => (isEmbedded(url) ? url : NO_IMAGE)),
);

/** A file that the user gave, with the folders above it if it came in one. */
export interface GivenFile {
  path: string;
  file: File;
}

export const isImage = ({ file }: GivenFile): boolean =>
  file.type.startsWith('image/') || /\.(png|jpe?g|webp|avif|gif)$/i.test(file.name);

export function dataUrlOf(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener('load', () => resolve(reader.result as string));
    reader.addEventListener('error', () => reject(reader.error));
    reader.readAsDataURL(blob);
  });
}

/** Some systems and archives give a file no type, and a saved effect should name that of each image. */
function typed(file: File): Blob {
  if (file.type.startsWith('image/')) return file;
  const ending = file.name.split('.').at(-1)!.toLowerCase();
  return new Blob([file], { type: `image/${ending === 'jpg' ? 'jpeg' : ending}` });
}

export async function readImage(file: File): Promise<string> {
  const src = await dataUrlOf(typed(file));
  await Object.assign(new Image(), { src })
    .decode()
    .catch(() => Promise.reject(new Error(`${file.name} is no image that this browser can read`)));
  return src;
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

export const missingImages = ({ images = [] }: Assets): string[] =>
  images.flatMap(({ url }) => (isEmbedded(url) ? [] : String(url)));

export function imageOf(assets: Assets, texture: unknown): Json | undefined {
  const { image } = assets.textures?.find(({ uuid }) => uuid === texture) ?? {};
  return assets.images?.find(({ uuid }) => uuid === image);
}

/** Returns its uuid. */
export function addTexture(assets: Assets, name: string, url: string, settings: Json = {}): string {
  const uuid = String(settings.uuid ?? MathUtils.generateUUID());
  (assets.images ??= []).push({ uuid: `${uuid}-image`, url });
  const wrap = [RepeatWrapping, RepeatWrapping];
  (assets.textures ??= []).push({ uuid, name, image: `${uuid}-image`, wrap, colorSpace: 'srgb', ...settings });
  return uuid;
}
