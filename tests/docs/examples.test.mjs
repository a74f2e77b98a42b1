// Type-checks each example in the README and the manual against the built package, and runs those that Node can.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { Effect, init } from 'emberwake';
import ts from 'typescript';
import { ROOT } from '../../scripts/toolchain.mjs';
import { runInContext } from './context.mjs';
import { PAGES, blocksOf } from './markdown.mjs';

const STATED_OUTPUT = /^console\.log\(.*\); \/\/ (.*)$/gm;
const COMPILER_OPTIONS = {
  target: 'es2022',
  module: 'nodenext',
  jsx: 'react-jsx',
  types: [],
  strict: true,
  allowJs: true,
  checkJs: true,
  skipLibCheck: true,
  noEmit: true,
};

// Inside the checkout, `emberwake` resolves through the package's own exports, and `three` is installed.
mkdirSync(join(ROOT, 'test-results'), { recursive: true });
const folder = mkdtempSync(join(ROOT, 'test-results/examples-'));
after(() => rmSync(folder, { recursive: true }));

const blocks = PAGES.flatMap(blocksOf);
const examples = blocks
  .filter(({ language }) => ['js', 'ts', 'tsx'].includes(language))
  .map((block) => ({ ...block, path: join(folder, `${basename(block.page)}-${block.line}.${block.language}`) }));
for (const { path, code } of examples) writeFileSync(path, code);

test('no example escapes these tests by its language', () => {
  const known = ['js', 'ts', 'tsx', 'json', 'html', 'sh', 'text'];
  assert.deepEqual(
    blocks.filter(({ language }) => !known.includes(language)).map(({ page, line }) => `${page}:${line}`),
    [],
  );
});

test('the examples type-check, and a misspelt one does not', () => {
  const planted = join(folder, 'planted.js');
  writeFileSync(planted, "import { Effect } from 'emberwake';\nnew Effect({ startLief: 1 });");
  const files = [join(ROOT, 'tests/docs/context.d.ts'), planted, ...examples.map(({ path }) => path)];
  const program = ts.createProgram(files, ts.convertCompilerOptionsFromJson(COMPILER_OPTIONS, ROOT).options);
  const faults = ts
    .getPreEmitDiagnostics(program)
    .map(
      ({ file, messageText }) =>
        `${basename(file?.fileName ?? '')}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`,
    );
  assert.deepEqual(
    faults.map((fault) => fault.replace(/^planted\.js: .*startLief.*/s, 'the planted fault')),
    ['the planted fault'],
  );
});

for (const { page, line, path, code } of examples.filter((block) => block.language === 'js' && !block.needsBrowser)) {
  test(`${page}:${line} runs, and prints what it says`, async (t) => {
    const log = t.mock.method(console, 'log', () => {});
    await runInContext(pathToFileURL(path));
    const stated = [...code.matchAll(STATED_OUTPUT)].map(([, output]) => output);
    const printed = log.mock.calls.map((call) => call.arguments.join(' '));
    assert.deepEqual(printed.slice(0, stated.length), stated);
  });
}

for (const { page, line, code } of blocks.filter(({ language }) => language === 'json')) {
  test(`${page}:${line} is an effect`, async () => {
    await init();
    assert.deepEqual(Effect.parse(code).warnings, []);
  });
}
