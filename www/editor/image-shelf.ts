import type { Effect } from 'emberwake';
import { EffectLoader } from 'emberwake/three';
import { LoadingManager } from 'three';

/** Fails to load without a request, which gives the loader's warning about a missing image. */
const NO_IMAGE = 'data:,';

export function isImage(file: File): boolean {
  return file.type.startsWith('image/') || /\.(png|jpe?g|webp|avif|gif)$/i.test(file.name);
}

function readAsDataUrl(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener('load', () => resolve(reader.result as string));
    reader.addEventListener('error', () => reject(reader.error));
    reader.readAsDataURL(file);
  });
}

function fileNameOf(url: string): string {
  const name = url.split(/[/\\]/).at(-1)!.toLowerCase();
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** The images that the visitor has opened. An effect file finds them by name, and never reaches the network. */
export class ImageShelf {
  readonly loader = new EffectLoader(new LoadingManager().setURLModifier((url) => this.#find(url) ?? NO_IMAGE));
  readonly #dataUrls = new Map<string, string>();

  async add(file: File): Promise<void> {
    this.#dataUrls.set(fileNameOf(file.name), await readAsDataUrl(file));
  }

  /** An effect's stored form, with its images inside it. */
  pack(effect: Effect): object {
    const stored = effect.toJSON();
    for (const image of (stored.images ?? []) as { url?: unknown }[]) {
      if (typeof image.url === 'string') image.url = this.#find(image.url) ?? image.url;
    }
    return stored;
  }

  #find(url: string): string | undefined {
    return url.startsWith('data:') ? url : this.#dataUrls.get(fileNameOf(url));
  }
}
