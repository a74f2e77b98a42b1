// A document's images. They belong to it alone, and none is ever fetched from the network.
import { EffectLoader } from 'emberwake/three';
import { LoadingManager, MathUtils, RepeatWrapping } from 'three';
import type { Assets } from '../model/document';
import type { Json } from '../model/json';
import type { GivenFile } from './given-files';

/** Fails to load without a request, which gives the loader's warning about a missing image. */
const NO_IMAGE = 'data:,';

export const isEmbedded = (url: unknown): boolean => typeof url !== 'string' || url.startsWith('data:');

export const loader = new EffectLoader(
  new LoadingManager().setURLModifier((url) => (isEmbedded(url) ? url : NO_IMAGE)),
);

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
