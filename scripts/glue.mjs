// Trims what wasm-bindgen writes, since every byte of it is downloaded. Its version is pinned, so the text is known.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stop } from './toolchain.mjs';

/** Takes the place of the loader, which can also fetch and stream: js/core/init.ts does that, with better errors. */
const INSTANTIATE = `export async function instantiate(module) {
    return __wbg_finalize_init(await WebAssembly.instantiate(module, __wbg_get_imports()), module);
}
`;

const SCRIPT_EDITS = [
  [/^export const \w+ = Object\.freeze\(\{[^}]*\}\);$/gm, ''],
  [/^if \(Symbol\.dispose\) .*$/gm, ''],
  // Every browser with wasm SIMD has these two.
  [/\(typeof FinalizationRegistry === 'undefined'\)\s+\? .*\s+: /g, ''],
  [/^if \(!\('encodeInto' in cachedTextEncoder\)\) \{[\s\S]*?^\}$/m, ''],
  // Every caller passes `realloc`, and js/core passes only the classes that the signatures name.
  [/^ +if \(realloc === undefined\) \{[^}]*\}$/m, ''],
  [/^ +_assertClass\(.*$/gm, ''],
  [/^async function __wbg_load\([\s\S]*/m, INSTANTIATE],
];

const DECLARATION_EDITS = [
  // The compiler then writes each member's number where it is used, and no enum object is needed.
  [/^export enum /gm, 'export const enum '],
  [/^\s*\[Symbol\.dispose\]\(\): void;$/gm, ''],
  [
    /^export type SyncInitInput[\s\S]*/m,
    'export function instantiate(module: WebAssembly.Module): Promise<InitOutput>;\n',
  ],
];

function edit(path, edits) {
  let text = readFileSync(path, 'utf8');
  for (const [pattern, replacement] of edits) {
    if (text.search(pattern) < 0) stop(`${path} has no ${pattern}; bring scripts/glue.mjs in line with wasm-bindgen.`);
    text = text.replace(pattern, replacement);
  }
  writeFileSync(path, text);
}

export function trimGlue(folder) {
  edit(join(folder, 'emberwake.js'), SCRIPT_EDITS);
  edit(join(folder, 'emberwake.d.ts'), DECLARATION_EDITS);
}
