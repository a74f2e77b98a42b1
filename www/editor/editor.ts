import { byId, create, messageOf } from '../dom';
import { Draft } from './draft';

const TYPING_PAUSE = 250;

/** Plays an edited description and gives its warnings, or throws. It must not play once `isStale` says so. */
type Apply = (description: unknown, isStale: () => boolean) => Promise<string[]>;

/** The JSON text box, and the list of what is wrong with its text. */
export class Editor {
  readonly #box = byId<HTMLTextAreaElement>('description');
  readonly #apply: Apply;
  #draft = new Draft([]);
  /** Rises with every change, so that a slow result never replaces a newer one. */
  #revision = 0;

  constructor(apply: Apply) {
    this.#apply = apply;
    this.#box.addEventListener('input', () => {
      const revision = ++this.#revision;
      setTimeout(() => void this.#submit(revision), TYPING_PAUSE);
    });
    byId('revert').addEventListener('click', () => {
      this.#box.value = this.#draft.text;
      this.resubmit();
    });
  }

  load(description: unknown, warnings: string[]): void {
    this.#revision++;
    this.#draft = new Draft(description);
    this.#box.value = this.#draft.text;
    this.#box.scrollTop = 0;
    this.#report(warnings);
  }

  resubmit(): void {
    void this.#submit(++this.#revision);
  }

  async #submit(revision: number): Promise<void> {
    const isStale = (): boolean => revision !== this.#revision;
    if (isStale()) return;
    try {
      const warnings = await this.#apply(this.#draft.read(this.#box.value), isStale);
      if (!isStale()) this.#report(warnings);
    } catch (error) {
      if (!isStale()) this.#report([], messageOf(error));
    }
  }

  #report(warnings: string[], error?: string): void {
    const items = warnings.map((warning) => create('li', { className: 'warning' }, warning));
    if (error) {
      items.push(create('li', { className: 'error' }, error));
      items.push(create('li', {}, 'The last good version is still playing.'));
    }
    this.#box.ariaInvalid = String(error !== undefined);
    byId('problems').replaceChildren(...items);
  }
}
