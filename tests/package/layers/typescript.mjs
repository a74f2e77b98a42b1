// The one-way layers of js/. Imports of types count too.
import { posix } from 'node:path';
import ts from 'typescript';
import { cycleFaults } from './graph.mjs';

/** A file of js/core uses only those before it. */
const CORE = [
  [
    'generated/emberwake',
    'notations',
    'columns',
    'observer',
    'remote',
    'visit',
    'plain',
    'runtime',
    'bounds',
    'events',
  ],
  ['arguments', 'overrides', 'parameters'],
  ['detail', 'particle', 'generators', 'lost-code'],
  ['store'],
  ['picture', 'shape-sources', 'mesh-parts'],
  ['script', 'description', 'shading', 'attachments', 'look', 'effect-file', 'stored-form', 'draft', 'effect'],
  ['call-queue', 'reports', 'engine'],
  ['model', 'mesh-binding'],
  ['roster', 'emitter', 'playback', 'instance'],
  ['draw-batch', 'draw-list', 'scenery', 'snapshot', 'world'],
  ['wasm-source', 'init', 'index'],
].flatMap((layer) => layer.map((name) => `js/core/${name}.ts`));

/** These two name each other in the public API. */
const ALLOWED = 'js/core/emitter.ts js/core/instance.ts';

/** What each folder may use outside itself. */
const FOLDERS = {
  shared: [],
  core: ['js/shared/'],
  inline: ['js/core/index.ts', 'js/core/wasm-source.ts'],
  babylon: ['js/shared/', 'js/core/plain.ts'],
  three: ['js/shared/', 'js/core/index.ts', 'js/babylon/index.ts'],
  cli: ['js/shared/', 'js/core/index.ts', 'js/babylon/index.ts', 'js/three/index.ts'],
  webgpu: ['js/shared/', 'js/core/index.ts', 'js/three/'],
  // It reads the core's orders, which no other renderer needs.
  compute: ['js/shared/', 'js/core/', 'js/three/'],
  quarks: ['js/shared/', 'js/core/index.ts', 'js/three/index.ts'],
  react: ['js/shared/', 'js/core/index.ts', 'js/three/'],
};

const folderOf = (path) => path.split('/')[1];

function importsOf(path, text) {
  const names = ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName);
  const local = names.filter((name) => name.startsWith('.'));
  return [...new Set(local.map((name) => posix.join(posix.dirname(path), name).replace(/\.js$/, '.ts')))];
}

function mayUse(from, to) {
  const folder = folderOf(from);
  if (folder !== folderOf(to)) return FOLDERS[folder]?.some((allowed) => to.startsWith(allowed));
  return folder !== 'core' || CORE.indexOf(to) < CORE.indexOf(from);
}

export function typeScriptFaults(tree) {
  const edges = [...tree]
    .flatMap(([path, text]) => importsOf(path, text).map((to) => [path, to]))
    .filter((edge) => edge.join(' ') !== ALLOWED);
  const isPlaced = (path) => (folderOf(path) === 'core' ? CORE.includes(path) : folderOf(path) in FOLDERS);
  return [
    ...[...tree.keys()].filter((path) => !isPlaced(path)).map((path) => `${path} has no place in the order`),
    ...edges.filter(([from, to]) => !mayUse(from, to)).map(([from, to]) => `${from} may not use ${to}`),
    ...cycleFaults(edges.filter(([from, to]) => folderOf(from) === folderOf(to) && folderOf(from) !== 'core')),
  ];
}
