// Lists what a built package offers: its entry points, their exports, and the members of each export.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import ts from 'typescript';

const COMPILER_OPTIONS = { target: 'es2022', module: 'nodenext', types: [], strict: true, skipLibCheck: true };

/** The members of one export. Those of a union are listed under their `type`, such as `cone.angle`. */
function membersOf(checker, symbol, isOwn) {
  const namesIn = (type) =>
    checker
      .getPropertiesOfType(type)
      .filter(isOwn)
      .map((member) => checker.symbolToString(member))
      .filter((name) => !name.startsWith('#'));
  const casesOf = (type) => (type.isUnion() ? type.types : [type]);
  const wordsOf = (type) => casesOf(type).flatMap((part) => (part.isStringLiteral() ? [part.value] : []));

  if (!(symbol.flags & ts.SymbolFlags.Type)) return [];
  const declared = checker.getDeclaredTypeOfSymbol(symbol);
  const members = casesOf(declared).flatMap((part) => {
    if (!(part.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)) || checker.isTupleType(part)) return [];
    const tag = part.getProperty('type');
    const kinds = tag ? wordsOf(checker.getTypeOfSymbol(tag)) : [];
    return kinds.length > 0 ? kinds.flatMap((kind) => namesIn(part).map((name) => `${kind}.${name}`)) : namesIn(part);
  });
  const statics = symbol.flags & ts.SymbolFlags.Class ? namesIn(checker.getTypeOfSymbol(symbol)) : [];
  return [
    ...members,
    ...wordsOf(declared).map((word) => `'${word}'`),
    ...statics.filter((name) => name !== 'prototype').map((name) => `static ${name}`),
  ];
}

/**
 * By entry point: `values`, which exist at run time, and `declarations`, each with its members.
 * What a class inherits from three.js or the standard library is theirs to keep, and is left out.
 */
export async function surfaceOf(root) {
  const { exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const files = Object.values(exports).flatMap(({ types }) => (types ? [join(root, types)] : []));
  const program = ts.createProgram(files, ts.convertCompilerOptionsFromJson(COMPILER_OPTIONS, root).options);
  const checker = program.getTypeChecker();
  const isForeign = (file) => program.isSourceFileFromExternalLibrary(file) || program.isSourceFileDefaultLibrary(file);
  const isOwn = ({ declarations = [] }) =>
    declarations.length === 0 || declarations.some((node) => !isForeign(node.getSourceFile()));

  const surface = {};
  for (const [entry, target] of Object.entries(exports)) {
    surface[entry] = { values: [], declarations: {} };
    if (!target.types) continue;
    surface[entry].values = Object.keys(await import(pathToFileURL(join(root, target.default))));
    const module = checker.getSymbolAtLocation(program.getSourceFile(join(root, target.types)));
    for (const exported of checker.getExportsOfModule(module)) {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      surface[entry].declarations[exported.name] = [...new Set(membersOf(checker, symbol, isOwn))].toSorted();
    }
  }
  return surface;
}
