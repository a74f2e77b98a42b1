import type { Json } from '../../shared/json.js';

/** One value of a settled description. Its path names its samples and columns, as it does in the core. */
export class Setting {
  constructor(
    readonly json: unknown,
    readonly path = '',
  ) {}

  get isGiven(): boolean {
    return this.json != null;
  }

  /** `''` for a number, a list or a plain object. */
  get type(): string {
    return this.word('type');
  }

  #value(key: string): unknown {
    return (this.json as Json | undefined)?.[key];
  }

  at(key: string): Setting {
    return new Setting(this.#value(key), this.path ? `${this.path}.${key}` : key);
  }

  has(key: string): boolean {
    return this.#value(key) != null;
  }

  word(key: string): string {
    return (this.#value(key) as string | undefined) ?? '';
  }

  flag(key: string): boolean {
    return this.#value(key) === true;
  }

  number(key: string, otherwise = 0): number {
    return (this.#value(key) as number | undefined) ?? otherwise;
  }

  /** A number stands for three. */
  numbers(key: string): number[] {
    const value = this.#value(key) ?? [];
    return typeof value === 'number' ? [value, value, value] : (value as number[]);
  }

  items(key: string): Setting[] {
    const { json, path } = this.at(key);
    return ((json ?? []) as unknown[]).map((item, index) => new Setting(item, `${path}[${index}]`));
  }

  /** Of an emitter. Each is counted within its type. */
  get behaviors(): Setting[] {
    const counts = new Map<string, number>();
    return this.items('behaviors').map(({ json, type }) => {
      const earlier = counts.get(type) ?? 0;
      counts.set(type, earlier + 1);
      return new Setting(json, `behaviors.${type}[${earlier}]`);
    });
  }
}
