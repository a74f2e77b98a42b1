// Gathers the declarations that a kernel reaches, so that no twin has to list what it uses.

/** A declaration begins at the start of a line, and all its further lines but a closing brace are indented. */
const DECLARATION = /^(?:fn|struct|const|var<\w+>) (\w+).*(?:\n[ }].*|\n(?=\n+ ))*/gm;
/** Not that of a field, where it is used or declared. */
const NAME = /(?<![.\w])[A-Za-z]\w*\b(?!:)/g;
const COMMENT = /\/\/.*/g;

export class Library {
  readonly #declarations = new Map<string, string>();

  constructor(...sources: string[]) {
    for (const source of sources) this.add(source);
  }

  /** A later declaration takes the place of an earlier one of its name. */
  add(source: string): void {
    for (const [text, name] of source.matchAll(DECLARATION)) this.#declarations.set(name, text.replace(COMMENT, ''));
  }

  /** All that `code` needs, as one text. */
  link(code: string): string {
    const needed = new Set<string>([code]);
    for (const text of needed) {
      for (const [name] of text.matchAll(NAME)) {
        const declaration = this.#declarations.get(name);
        if (declaration) needed.add(declaration);
      }
    }
    needed.delete(code);
    return [...needed].join('\n');
  }
}
