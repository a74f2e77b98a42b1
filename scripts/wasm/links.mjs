// Shortens the names by which the module and its glue know each other, which both would otherwise spell out.
import { createHash } from 'node:crypto';

const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';

/** a, b, … Z, aa, ab, … */
const shortName = (index) =>
  (index < LETTERS.length ? '' : shortName(Math.floor(index / LETTERS.length) - 1)) + LETTERS[index % LETTERS.length];

/** Renames them in the module, and returns the glue to go with it. */
export function shortenLinks({ imports, exports }, glue) {
  const replace = (pattern, replacement) => (glue = glue.replaceAll(pattern, replacement));
  // Short names would let a module from another build link, and then call the wrong functions. This one does not.
  const names = [...imports, ...exports].map(({ name }) => name);
  const build = createHash('sha256').update(names.join()).digest('hex').slice(0, 6);

  imports.forEach((link, index) => {
    replace(`"${link.module}":`, `"${build}":`);
    replace(` ${link.name}: function`, ` ${shortName(index)}: function`);
    Object.assign(link, { module: build, name: shortName(index) });
  });
  // js/core asks for the memory by name.
  const renamed = exports.filter(({ name }) => name !== 'memory');
  const short = new Map(renamed.map(({ name }, index) => [name, shortName(index)]));
  replace(/\bwasm\.(\w+)/g, (_, name) => `wasm.${short.get(name) ?? name}`);
  for (const link of renamed) link.name = short.get(link.name);
  return glue;
}
