// A whole file in a link. It stands after the `#`, so no server sees it.
import type { Assets } from '../model/document';
import type { Json } from '../model/json';
import { dataUrlOf } from './images';
import { builtInOf, paintingOf } from './library';

export const SHARE_MARK = '#effect=';
const BUILT_IN = 'built-in:';
/** Browsers refuse addresses not much longer. */
const LONGEST_LINK = 1_000_000;
const MAX_UNPACKED_BYTES = 64 * 2 ** 20;

/** Built-in textures travel by name. */
function shortened(file: Json & Assets): Json {
  const images = file.images?.map((image) => {
    const builtIn = builtInOf(file.textures?.find((texture) => texture.image === image.uuid) ?? {});
    return builtIn && paintingOf(builtIn).url === image.url ? { ...image, url: BUILT_IN + builtIn.name } : image;
  });
  return { ...file, images };
}

export async function linkTo(file: Json): Promise<string> {
  const packed = new Blob([JSON.stringify(shortened(file))]).stream().pipeThrough(new CompressionStream('deflate'));
  const [, base64] = (await dataUrlOf(await new Response(packed).blob())).split(',');
  if (base64.length > LONGEST_LINK)
    throw new Error('Its images or meshes are too large for a link; save it as a file.');
  const text = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return new URL(location.pathname + SHARE_MARK + text, location.href).href;
}

export async function fileInLink(hash: string): Promise<Json> {
  let size = 0;
  const bounded = new TransformStream<Uint8Array>({
    transform: (chunk, stream) =>
      (size += chunk.length) > MAX_UNPACKED_BYTES ? stream.error() : stream.enqueue(chunk),
  });
  try {
    const base64 = hash.slice(SHARE_MARK.length).replaceAll('-', '+').replaceAll('_', '/');
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')).pipeThrough(bounded);
    const file = (await new Response(unpacked).json()) as Assets;
    for (const image of file.images ?? []) {
      const builtIn =
        String(image.url).startsWith(BUILT_IN) && builtInOf({ name: String(image.url).slice(BUILT_IN.length) });
      if (builtIn) image.url = paintingOf(builtIn).url;
    }
    return file;
  } catch (cause) {
    throw new Error('the link is damaged or cut short; ask for it again', { cause });
  }
}
