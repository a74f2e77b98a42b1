// The folder `program` is a user's code, written against release 0.1.0. If it breaks, mend the package and not it.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { init } from 'emberwake';
import { build } from 'esbuild';
import ts from 'typescript';
import { ROOT } from '../../scripts/toolchain.mjs';

const COMPILER_OPTIONS = {
  target: 'es2023',
  module: 'nodenext',
  jsx: 'react-jsx',
  types: [],
  strict: true,
  noImplicitOverride: true,
  verbatimModuleSyntax: true,
  skipLibCheck: true,
  noEmit: true,
};
/** These hold no cases: one is the others' support, and the other needs a browser and is only compiled. */
const NOT_RUN = ['expect.ts', 'browser.tsx'];

const program = join(ROOT, 'tests/released/program');
const files = readdirSync(program).map((name) => join(program, name));

// Inside the checkout, `emberwake` resolves through the package's own exports, and `three` is installed.
mkdirSync(join(ROOT, 'test-results'), { recursive: true });
const folder = mkdtempSync(join(ROOT, 'test-results/released-'));
after(() => rmSync(folder, { recursive: true }));

const entryPoints = files.filter((path) => !NOT_RUN.includes(basename(path)));
await build({ entryPoints, outdir: folder, bundle: true, packages: 'external', format: 'esm', target: 'es2022' });
await init();
const modules = await Promise.all(
  readdirSync(folder).map(async (name) => [basename(name, '.js'), await import(pathToFileURL(join(folder, name)))]),
);

test("the released program compiles against today's types, and a wrong one does not", () => {
  const planted = join(folder, 'planted.ts');
  writeFileSync(planted, "import { World } from 'emberwake';\nnew World({ step: 'short' });");
  const { options } = ts.convertCompilerOptionsFromJson(COMPILER_OPTIONS, ROOT);
  const faults = ts.getPreEmitDiagnostics(ts.createProgram([planted, ...files], options)).map((fault) => {
    const name = basename(fault.file?.fileName ?? '');
    if (name === 'planted.ts') return 'the planted fault';
    const line = fault.file?.getLineAndCharacterOfPosition(fault.start).line + 1;
    return `${name}:${line}: ${ts.flattenDiagnosticMessageText(fault.messageText, '\n')}`;
  });
  assert.deepEqual(faults, ['the planted fault']);
});

// Each export of a file is one case, which throws if the package does not answer as the release did.
for (const [file, cases] of modules) {
  for (const [name, run] of Object.entries(cases)) test(`the released program runs: ${file}, ${name}`, () => run());
}
