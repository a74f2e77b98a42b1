// The benchmark's command line.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { stop } from '../scripts/toolchain.mjs';

const USAGE = 'npm run bench -- [ROW…] [--runs N] [--files DIR] [--quick] [--chart] [--release] [--self]';
const FLAG = { type: 'boolean', default: false };
const OPTIONS = {
  runs: { type: 'string', default: '1' },
  files: { type: 'string' },
  quick: FLAG,
  chart: FLAG,
  release: FLAG,
  self: FLAG,
};

function parse() {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  if (!/^[1-9]\d*$/.test(values.runs)) throw new Error(`--runs takes a whole number from 1, not "${values.runs}"`);
  // npm runs its scripts in the package's folder, and says in INIT_CWD where it was called.
  const files = values.files === undefined ? undefined : resolve(process.env.INIT_CWD ?? '', values.files);
  if (files && !statSync(files, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${files} is not a folder`);
  return { ...values, runs: Number(values.runs), files, wanted: positionals };
}

export function readOptions() {
  try {
    return parse();
  } catch (error) {
    return stop(`${error.message}\nUsage: ${USAGE}`);
  }
}
