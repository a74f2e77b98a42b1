/** The element with this id, which the page's HTML must have. */
export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element as Kind;
}

/** Strings among the children become text, never markup. */
export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Shows a failure in the page's alert, or clears the alert. */
export function showAlert(error: unknown = ''): void {
  byId('alert').textContent = messageOf(error);
}

export function formatCount(count: number): string {
  return count.toLocaleString('en');
}

export const prefersStillness = matchMedia('(prefers-reduced-motion: reduce)').matches;
