import { byId } from '../dom';
import type { Programme } from '../stage/show';
import { keepInAddress } from './address';

const MAX_SEED = 2 ** 32 - 1;

/** The seed, amount and points controls. The first two are kept in the page's address. */
export class Options {
  readonly #seed = byId<HTMLInputElement>('seed');
  readonly #amount = byId<HTMLInputElement>('amount');
  readonly #points = byId<HTMLInputElement>('points');

  constructor(query: URLSearchParams, onChange: () => void) {
    this.#seed.value = query.get('seed') ?? '1';
    this.#amount.value = query.get('amount')?.match(/^\d+$/)?.[0] ?? '100';
    this.#tidy();
    for (const input of [this.#seed, this.#amount, this.#points]) {
      input.addEventListener('change', () => {
        this.#tidy();
        this.keepInAddress();
        onChange();
      });
    }
  }

  get values(): Pick<Programme, 'seed' | 'amount' | 'asPoints'> {
    const seed = Math.min(Math.max(Math.trunc(this.#seed.valueAsNumber) || 0, 0), MAX_SEED);
    return { seed, amount: this.#amount.valueAsNumber / 100, asPoints: this.#points.checked };
  }

  keepInAddress(): void {
    const amount = this.#amount.value;
    keepInAddress({ seed: this.#seed.value, amount: amount === '100' ? undefined : amount });
  }

  /** An effect that is written for raw columns has no other way to be drawn, unless it is on the GPU. */
  resetPoints(isForced: boolean, isOnGpu = false): void {
    this.#points.disabled = isForced;
    this.#points.checked = isForced && !isOnGpu;
  }

  #tidy(): void {
    this.#seed.valueAsNumber = this.values.seed;
    byId('amount-shown').textContent = `${this.#amount.value}%`;
  }
}
