// npm run generate: writes what follows from the description's tables. A test fails if this would change anything.
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { ROOT, ensureRust } from './toolchain.mjs';

const SECTION = /(<!-- generated: (.+) -->\n)[\s\S]*?(<!-- end -->)/g;

/** @returns {{ files: Record<string, string>, sections: Record<string, string> }} */
function fromTables() {
  ensureRust();
  const command = ['run', '--quiet', '--bin', 'generate', '--features', 'generate'];
  return JSON.parse(execFileSync('cargo', command, { cwd: ROOT, encoding: 'utf8' }));
}

/**
 * The pages of the manual that have generated sections, with those filled in.
 * @param {Record<string, string>} sections
 * @returns {[path: string, text: string][]}
 */
function pagesWith(sections) {
  const unused = new Set(Object.keys(sections));
  const paths = readdirSync(join(ROOT, 'docs')).flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : []));
  /** @type {[string, string][]} */
  const pages = [];
  for (const path of paths) {
    const before = unused.size;
    const text = readFileSync(join(ROOT, path), 'utf8').replace(SECTION, (_, opening, name, closing) => {
      if (!unused.delete(name)) throw new Error(`${path} has a section "${name}", which is unknown or stands twice`);
      return `${opening}\n${sections[name]}\n\n${closing}`;
    });
    if (unused.size < before) pages.push([path, text]);
  }
  if (unused.size > 0) throw new Error(`No page of the manual has the sections ${[...unused].join(', ')}`);
  return pages;
}

/** @returns {Promise<Map<string, string>>} The text that each path should hold. */
export async function generatedFiles() {
  const { files, sections } = fromTables();
  const formatted = new Map();
  for (const [path, text] of [...Object.entries(files), ...pagesWith(sections)]) {
    const filepath = join(ROOT, path);
    formatted.set(path, await format(text, { ...(await resolveConfig(filepath)), filepath }));
  }
  return formatted;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [path, text] of await generatedFiles()) writeFileSync(join(ROOT, path), text);
}
