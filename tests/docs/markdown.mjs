// Reads the README and the manual.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/toolchain.mjs';

const FENCE = /^```(.*)\n([\s\S]*?)^```$/gm;

/** Paths from the root of the checkout. */
export const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

export function textOf(page) {
  return readFileSync(join(ROOT, page), 'utf8').replaceAll('\r\n', '\n');
}

export function proseOf(page) {
  return textOf(page).replace(FENCE, '');
}

/** A page's code blocks. The word `browser` after the language marks one that Node cannot run. */
export function blocksOf(page) {
  const text = textOf(page);
  return [...text.matchAll(FENCE)].map(({ 1: info, 2: code, index }) => {
    const [language, mark] = info.split(' ');
    return { page, line: text.slice(0, index).split('\n').length, language, needsBrowser: mark === 'browser', code };
  });
}

export function firstBlock(page, language) {
  return blocksOf(page).find((block) => block.language === language).code;
}
