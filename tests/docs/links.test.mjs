// Links and paths in the README and the manual lead somewhere.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../../scripts/toolchain.mjs';
import { PAGES, proseOf } from './markdown.mjs';

/** As GitHub names them. */
function anchorsOf(page) {
  const headings = [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) => heading.toLowerCase());
  return headings.map((heading) => heading.replace(/[^\w -]/g, '').replaceAll(' ', '-'));
}

function linksOf(page) {
  const targets = [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)];
  return targets.map(([, path, anchor]) => ({ file: path ? posix.join(posix.dirname(page), path) : page, anchor }));
}

for (const page of PAGES) {
  test(`the links and source paths in ${page} resolve`, () => {
    const paths = [...proseOf(page).matchAll(/`((?:src|js|tests|scripts|bench|www)\/[\w/.-]+)`/g)];
    const broken = [...linksOf(page), ...paths.map(([, file]) => ({ file }))].filter(
      ({ file, anchor }) => !existsSync(join(ROOT, file)) || (anchor && !anchorsOf(file).includes(anchor)),
    );
    assert.deepEqual(broken, []);
  });
}

test('the README links to every page', () => {
  const linked = linksOf('README.md').map(({ file }) => file);
  assert.deepEqual(
    PAGES.filter((page) => page !== 'README.md' && !linked.includes(page)),
    [],
  );
});
