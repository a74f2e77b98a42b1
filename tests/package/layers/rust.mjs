// The one-way layers of src/. A path is followed through re-exports to the file that defines the item.
import { posix } from 'node:path';
import { cycleFaults } from './graph.mjs';

/** A top-level module uses only those before it. */
const ORDER = [
  ['platform', 'error', 'limits', 'memory', 'json', 'simd', 'random', 'noise', 'placement', 'leg'],
  ['store'],
  ['schema'],
  ['generator', 'shape', 'collision'],
  ['behavior'],
  ['effect'],
  ['import'],
  ['emitter'],
  ['world'],
  ['frame'],
  ['wasm', 'generate'],
].flat();

const COMMENTS_AND_LITERALS = /\/\/.*|\/\*[\s\S]*?\*\/|\br(#*)"[\s\S]*?"\1|"(?:\\[\s\S]|[^"\\])*"|'(?:\\.|[^'\\])'/g;
/** Unit tests end a file, and may use any layer. */
const UNIT_TESTS = /^#\[cfg\(test\)\]\s*mod \w+ \{[\s\S]*/m;

const codeOf = (text) => text.replace(COMMENTS_AND_LITERALS, '').replace(UNIT_TESTS, '');
const isIndex = (file) => /\/(mod|lib)\.rs$/.test(file);
const moduleOf = (file) => file.replace(/(\/mod|\/lib)?\.rs$/, '');
const layerOf = (file) => moduleOf(file).split('/')[1];

/** Each `{ path, name }` of the path or `use` tree that `text` begins with. */
function leavesOf(text) {
  const tokens = text.slice(0, 2000).match(/\w+|::|\S/g);
  const skip = (token) => tokens[0] === token && Boolean(tokens.shift());
  const read = (prefix) => {
    const token = tokens.shift();
    if (token === '{') {
      const leaves = [];
      while (tokens.length > 0 && !skip('}')) if (!skip(',')) leaves.push(...read(prefix));
      return leaves;
    }
    const path = token === 'self' ? prefix : [...prefix, token];
    if (skip('::')) return read(path);
    return [{ path, name: skip('as') ? tokens.shift() : path.at(-1) }];
  };
  return read([]);
}

function leavesAt(code, pattern) {
  return [...code.matchAll(pattern)].flatMap(({ index }) => leavesOf(code.slice(index)));
}

function edgesOf(tree) {
  const files = new Map([...tree.keys()].map((file) => [moduleOf(file), file]));
  const code = new Map([...tree].map(([file, text]) => [file, codeOf(text)]));
  const resolve = (module, [step, ...rest]) => {
    if (step === 'crate') return resolve('src', rest);
    if (step === 'super') return resolve(posix.dirname(module), rest);
    if (files.has(`${module}/${step}`)) return resolve(`${module}/${step}`, rest);
    const file = files.get(module);
    const uses = isIndex(file) ? leavesAt(code.get(file), /(?<=\buse )/g) : [];
    const reexport = uses.find(({ name, path }) => name === step && path[0] !== step);
    return reexport ? resolve(module, [...reexport.path, ...rest]) : file;
  };
  return [...code].flatMap(([file, text]) => {
    const paths = leavesAt(text, /(?<!::)\b(?=(crate|super)::)/g).map(({ path }) => path);
    const used = new Set(paths.map((path) => resolve(moduleOf(file), path)));
    return [...used].filter((other) => other !== file).map((other) => [file, other]);
  });
}

export function rustFaults(wholeTree) {
  // A binary is a crate of its own.
  const tree = new Map([...wholeTree].filter(([file]) => !file.startsWith('src/bin/')));
  const edges = edgesOf(tree);
  const layers = new Set([...tree.keys()].map(layerOf).filter(Boolean));
  const isBack = ([from, to]) => {
    const [user, used] = [from, to].map((file) => ORDER.indexOf(layerOf(file)));
    return user >= 0 && used > user;
  };
  const areSiblings = ([from, to]) => posix.dirname(from) === posix.dirname(to) && !isIndex(from) && !isIndex(to);
  return [
    ...[...layers].filter((layer) => !ORDER.includes(layer)).map((layer) => `src/${layer} has no place in the order`),
    ...edges.filter(isBack).map(([from, to]) => `${from} may not use ${to}`),
    ...cycleFaults(edges.filter(areSiblings)),
  ];
}
