import { byId } from '../dom';

const NAMES = ['source', 'edit'] as const;
type TabName = (typeof NAMES)[number];

const tabOf = (name: TabName): HTMLButtonElement => byId(`${name}-tab`);

export function selectTab(selected: TabName): void {
  for (const name of NAMES) {
    Object.assign(tabOf(name), { ariaSelected: String(name === selected), tabIndex: name === selected ? 0 : -1 });
    byId(`${name}-panel`).hidden = name !== selected;
  }
}

/** An opened file has no source code, only a description. */
export function offerSourceTab(isOffered: boolean): void {
  tabOf('source').hidden = !isOffered;
  if (!isOffered) selectTab('edit');
}

export function connectTabs(): void {
  NAMES.forEach((name, index) => {
    const other = NAMES[1 - index];
    tabOf(name).addEventListener('click', () => selectTab(name));
    tabOf(name).addEventListener('keydown', ({ key }) => {
      if ((key !== 'ArrowLeft' && key !== 'ArrowRight') || tabOf(other).hidden) return;
      selectTab(other);
      tabOf(other).focus();
    });
  });
}
